"""Creatures at a glance: a hero's card, and the small token of anyone else."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from vtt.engine import Meter
from vtt.ui import theme
from vtt.ui.group.members import Group
from vtt.ui.map.scenery.textures import blank
from vtt.ui.panels.portrait import paint_token, whereabouts
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.sweep import TrackerSweep, pick
from vtt.ui.widgets import RIGHT, clickable, plate, tip, write
from vtt.words import one_line

CARD_WIDTH, LEAST_WIDTH = 178, 134
_MOST_PIPS = 6


def in_words(seat: QtSeat, who: str) -> str:
    summary = seat.summary(who)
    meters = ", ".join(f"{meter.label} {meter.value}" for meter in (summary.life, *summary.meters) if meter)
    return "\n".join(filter(None, [seat.play.name(who), whereabouts(seat, who), meters]))


def paint_life(painter: QPainter, box: QRect, life: Meter) -> int:
    """Pips at the right of the box, or figures when they would be too many. Returns their width."""
    ink, most = theme.colour(life.colour), max(life.most or 0, life.value)
    if most > _MOST_PIPS:
        text, font = f"{life.value}/{most}", theme.font(12, bold=True)
        write(painter, box, text, font, ink, RIGHT)
        return QFontMetrics(font).horizontalAdvance(text)
    step = theme.px(10 if most <= 4 else 8)
    painter.setPen(QPen(ink, 1))
    for pip in range(most):
        painter.setBrush(ink if pip < life.value else Qt.BrushStyle.NoBrush)
        left, top = box.right() - (most - pip) * step + 2, box.center().y() - step // 2 + 2
        painter.drawEllipse(QRect(left, top, step - 2, step - 2))
    return most * step


class CreatureButton(QAbstractButton):
    """A creature's small token. A click opens its sheet."""

    menu_wanted = Signal(str, QPoint)

    def __init__(self, seat: QtSeat, who: str) -> None:
        super().__init__()
        self.seat, self.who = seat, who
        self._shown: object = None
        self._picture: tuple[object, QPixmap] = None, QPixmap()
        clickable(self)
        self.clicked.connect(lambda: pick(seat, self.who))
        self._group = Group.of(seat)
        TrackerSweep(seat, self, self._boxes)

    def _boxes(self) -> dict[str, QRect]:
        shown = (each for each in self.window().findChildren(CreatureButton) if each.isVisible())
        return {each.who: QRect(each.mapToGlobal(QPoint()), each.size()) for each in shown}

    def refresh(self) -> None:
        """Repaint only if it would look different: the map under it has to be painted too."""
        seat, who = self.seat, self.who
        words, turn = in_words(seat, who), (who in seat.round.waiting, who in seat.round.acted)
        creature = seat.play.creature(who)
        player = seat.play.campaign.players.get(creature.player or "")
        if (shown := (creature, seat.summary(who), player, words, turn, self._edge())) != self._shown:
            self._shown = shown
            self.setAccessibleName(words)
            self.setToolTip(tip(words))
            self.update()

    def _edge(self) -> str:
        seat = self.seat
        chosen = self.who == seat.viewed or self.who in self._group.members
        return "bronze" if chosen else "failure" if self.who == seat.target else ""

    def _lit(self) -> bool:
        return self.underMouse() or self.hasFocus()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(30), theme.px(30))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.seat.sheet_wanted.emit(self.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.who in self.seat.play.scene.placements:
            self.menu_wanted.emit(self.who, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt asks for this with every frame of the map under it, so the picture is kept."""
        ratio = self.devicePixelRatioF()
        if (key := (self._shown, self._lit(), self.size(), ratio, theme.signals.theme)) != self._picture[0]:
            self._picture = key, blank(self.width(), self.height(), ratio)
            self._paint(self._picture[1])
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture[1])

    def _paint(self, picture: QPixmap) -> None:
        seat, who, rim = self.seat, self.who, theme.px(2)
        with QPainter(picture) as painter:
            if edge := self._edge() or ("ink" if self._lit() else ""):
                plate(painter, self.rect(), edge, edge)
            painter.setOpacity(0.3 if seat.summary(who).down else 0.55 if who in seat.round.acted else 1)
            paint_token(painter, self.rect().adjusted(rim, rim, -rim, -rim), seat, who)


class HeroCard(CreatureButton):
    """A hero's face, Life and other numbers. It is blue while the hero has yet to act."""

    def __init__(self, seat: QtSeat, who: str, scale: float = 1.0) -> None:
        super().__init__(seat, who)
        self._scale = scale

    def sizeHint(self) -> QSize:
        return QSize(theme.px(CARD_WIDTH), theme.px(54)) * self._scale

    def _paint(self, picture: QPixmap) -> None:
        seat, who, px = self.seat, self.who, theme.px
        summary, creature = seat.summary(who), seat.play.creature(who)
        box = QRect(QPoint(0, 0), self.size() / self._scale)
        fill = "foe_tint" if summary.down else "hero_tint" if who in seat.round.waiting else "panel"
        with QPainter(picture) as painter:
            painter.scale(self._scale, self._scale)
            plate(painter, box, "hover" if self._lit() else fill, self._edge() or "edge")
            if player := seat.play.campaign.players.get(creature.player or ""):
                painter.fillRect(QRect(px(1), px(8), px(3), box.height() - px(16)), player.colour)
            paint_token(painter, QRect(px(6), px(4), px(30), px(30)), seat, who)
            name = QRect(px(41), px(3), box.width() - px(48), px(17))
            state, narrow = name.translated(0, px(15)), box.width() < px(CARD_WIDTH - 8)
            if summary.life:
                beside = state if narrow else name
                beside.setRight(beside.right() - paint_life(painter, beside, summary.life) - px(3))
            acted = who in seat.round.acted
            ink = theme.colour("muted" if acted else "ink")
            write(painter, name, one_line(creature.name), theme.font(13, bold=True), ink)
            write(
                painter,
                state,
                self._state(narrow),
                theme.font(12),
                theme.colour("failure" if summary.down else "muted"),
            )
            self._paint_meters(painter, QRect(px(6), px(35), box.width() - px(8), px(16)), summary.meters)

    def _state(self, narrow: bool) -> str:
        """What matters most about the hero now, in a word or two."""
        seat, who = self.seat, self.who
        if who not in seat.play.scene.placements:
            return "Away" if narrow else "Not on this map"
        if badges := [badge for badge in seat.summary(who).badges if not badge.for_good]:
            return badges[0].label + (f" +{len(badges) - 1}" if badges[1:] else "")
        if who in seat.round.acted:
            return "✓" if narrow else "✓ Has acted"
        return "" if narrow else whereabouts(seat, who)

    def _paint_meters(self, painter: QPainter, box: QRect, meters: tuple[Meter, ...]) -> None:
        plain, bold = theme.font(12), theme.font(12, bold=True)
        letters = 2 if len(meters) * theme.px(40) > box.width() else None
        texts = [
            piece
            for meter in meters
            for piece in ((meter.short[:letters], plain, meter.colour), (str(meter.value), bold, "ink"))
        ]
        widths = [QFontMetrics(font).horizontalAdvance(text) + 1 for text, font, _ in texts]
        gap = max(0, min(theme.px(4), (box.width() - sum(widths)) // max(1, 3 * len(meters))))
        left = box.left()
        if meters and meters[0].sign == "flame":
            side = box.height() - theme.px(2)
            theme.icon("condition-flame", meters[0].colour).paint(painter, QRect(left, box.top(), side, side))
            left += side + theme.px(2)
        for index, ((text, font, ink), width) in enumerate(zip(texts, widths, strict=True)):
            write(painter, QRect(left, box.top(), width, box.height()), text, font, theme.colour(ink))
            left += width + gap * (1 + index % 2)
