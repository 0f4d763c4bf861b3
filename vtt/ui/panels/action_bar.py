"""What the selected creature can do, each with its cost and odds, or why it is barred."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QEnterEvent,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip, QWidget

from vtt.engine import Action
from vtt.engine.advice import Chance
from vtt.ui import theme
from vtt.ui.map.scenery.textures import unpainted
from vtt.ui.panels.action_menu import fill_menu
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, button, clickable, label, plate, row, tip, write
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.lines import wrapped, write_lines
from vtt.ui.widgets.odds_bar import paint_odds_line
from vtt.ui.widgets.popups import passing_menu

MOST_CARDS = 9
_LAST, _NOTHING = "Anything", "Nothing now"


class _CardLook(NamedTuple):
    kind: str
    title: str
    note: str
    chances: tuple[Chance, ...]
    barred: bool
    lit: bool
    has_options: bool


class ActionCard(QAbstractButton):
    """One kind of action. A click runs its likeliest use, ▾ opens the rest, and a right click the options."""

    def __init__(self, seat: QtSeat, number: int, kind: str) -> None:
        super().__init__()
        self.seat, self.number, self.kind = seat, number, kind
        self.action: Action | None = None
        self.chances: tuple[Chance, ...] = ()
        self._pointed_at: Action | None = None
        """The action whose tooltip is wanted. Only for that is all that is at stake worked out."""
        self.rest: Sequence[Action] = ()
        # A step leaves most cards as they were, or as they were in the last round.
        self._picture = lru_cache(maxsize=12)(self._painted)
        self.options = button("", self._open_options, "flat", icon="options", about="Options")
        self.opener = button(
            "▾", self.open_rest, "flat", about=f"{kind}: all the choices ({key_name(f'Alt+{number}')})"
        )
        self.opener.setAccessibleName(f"{kind}: all the choices")
        for each in (self.options, self.opener):
            each.setParent(self)
            each.setFixedSize(theme.px(22), theme.px(22))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        clickable(self)
        self.setMouseTracking(True)
        self.clicked.connect(self._run)

    def offer(self, action: Action | None, rest: Sequence[Action]) -> None:
        was = self.action, self.chances
        self.action, self.rest, self.chances = action, rest, ()
        texts = [self.kind, _NOTHING, "", ""]
        if action:
            advice = None
            if self.seat.sees_odds and not action.refusal:
                self.chances = self.seat.adviser.chances(action.command)
                advice = self.seat.adviser.on_action(action.command) if action is self._pointed_at else None
            texts = [action.label, action.note, advice.tip if advice else "", action.tip]
        self.options.setVisible(bool(action and action.fields and not action.form))
        self.opener.setVisible(bool(rest))
        self.setEnabled(bool(action or rest))
        self.setAccessibleName(texts[0])
        self.setAccessibleDescription(texts[1])
        old_tip = self.toolTip()
        self.setToolTip(tip("\n\n".join(text for text in texts if text)))
        if self.toolTip() != old_tip and QToolTip.isVisible() and QToolTip.text() == old_tip:
            QToolTip.showText(QCursor.pos(), self.toolTip(), self)
        if was[0] is not action or was[1] != self.chances:
            self.update()

    def _want_tip(self) -> None:
        if self._pointed_at is not self.action:
            self._pointed_at = self.action
            self.offer(self.action, self.rest)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._want_tip()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The card may have changed under the pointer. Qt shows a tooltip only after a move."""
        self._want_tip()
        super().mouseMoveEvent(event)

    def _inner(self) -> QRect:
        return self.rect().adjusted(theme.px(9), theme.px(4), -theme.px(7), -theme.px(3))

    def texts(self, action: Action) -> tuple[str, str]:
        """The title and the note. A target that doesn't fit in the title moves down, unless the user chose it."""
        title, note = action.label, action.note
        verb, _, target = title.partition(" → ")
        room = self._inner().width()
        if target and QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(title) >= room:
            chosen = self.seat.target and self.seat.play.name(self.seat.target) == target
            title, note = verb, note if chosen or action.refusal else f"→ {target} · {note}"
        # Of several reasons, the first says enough. The tooltip has them all.
        while ". " in note and action.refusal and len(wrapped(note, theme.font(11.5), room, 4)) > 3:
            note = note.rpartition(". ")[0] + "."
        return title, note

    def _run(self) -> None:
        if self.action:
            self.seat.act(self.action)
        else:
            self.open_rest()

    def open_rest(self) -> None:
        if self.rest:
            menu = passing_menu(self, self.seat.changed)
            fill_menu(menu, self.seat, self.rest, at_once=self.kind != _LAST)
            menu.popup(self.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))

    def _open_options(self) -> None:
        if self.action and self.action.fields:
            self.seat.show_form(self.action)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_options()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.opener.move(self.width() - self.opener.width() - 1, 1)
        self.options.move(self.opener.x() - self.options.width(), 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        action, play = self.action, self.seat.play
        look = _CardLook(
            f"{self.number} · {play.ruleset.card_name(play, self.kind)}",
            *(self.texts(action) if action else ("", _NOTHING)),
            chances=self.chances,
            barred=action is None or action.refusal is not None,
            lit=self.isEnabled() and (self.underMouse() or self.hasFocus()),
            has_options=self.options.isVisible(),
        )
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture(look, self.width(), self.height(), self.devicePixelRatioF()))

    def _painted(self, look: _CardLook, width: int, height: int, ratio: float) -> QPixmap:
        picture, px, inner, barred = unpainted(QSize(width, height), ratio), theme.px, self._inner(), look.barred
        picture.fill(theme.colour("panel"))
        with QPainter(picture) as painter:
            edge = "bronze" if look.lit or (self.number == 1 and not barred) else "line" if barred else "edge"
            plate(painter, self.rect(), "panel" if barred else "hover" if look.lit else "card", edge)
            kind = QRect(inner.left(), inner.top(), inner.width() - px(34 if look.has_options else 14), px(16))
            write(painter, kind, look.kind, theme.font(11), theme.colour("muted"))
            inner.setTop(kind.bottom() + px(2))
            if look.chances:
                line = QRectF(inner.left(), inner.bottom() - px(13), inner.width(), px(14))
                paint_odds_line(painter, line, look.chances)
                inner.setBottom(inner.bottom() - px(14))
            heading = inner.adjusted(0, 0, 0, -px(14))
            heading.setHeight(min(heading.height(), px(32)))
            ink = theme.colour("muted" if barred else "ink")
            inner.setTop(inner.top() + write_lines(painter, heading, look.title, theme.font(13, bold=True), ink))
            write_lines(painter, inner, look.note, theme.font(11.5), theme.colour("muted"))
        return picture


class ActionBar(QWidget):
    """A card for each of the game's kinds of action, always in the same place, and a last one that opens to all."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.offered: list[Action] = []
        kinds = (*seat.play.ruleset.cards, _LAST)
        self.cards = [ActionCard(seat, number, kind) for number, kind in enumerate(kinds, 1)]
        self.more = self.cards[-1].opener
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(CENTRE)
        layout = row(*self.cards, self.hint, margin=5, spacing=5)
        for index in range(layout.count()):
            layout.setStretch(index, 1)
        self._row = layout
        self._keyed: list[tuple[QAbstractButton, Callable[[], None]]] = [(card, card.open_rest) for card in self.cards]
        self.setLayout(layout)
        self.setAccessibleName("Actions")
        self._basis: object = None
        seat.settled.connect(self.refresh)
        seat.selection_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        seat, play, who = self.seat, self.seat.play, self.seat.selected
        # A change of the table often changes the selection too, and one list serves both.
        basis = id(play), seat.revision, seat.viewed, seat.target
        if basis == self._basis:
            return
        self._basis, self.offered = basis, []
        if seat.past is not None:
            hint = "You are looking at the past."
        elif who is None and seat.viewed:
            how = "Right-click a span to bring them." if play.scene.spans else "Draw some ground in Build mode first."
            hint = f"{play.name(seat.viewed)} is not on this map. {'' if seat.for_players else how}"
        elif not play.scene.placements:
            hint = "Nobody is on this map. Add heroes and foes with the buttons above, or place tokens in Build mode."
        elif who is None:
            hint = "Click a token to see what it can do, then click its target. Drag a token to move it."
        elif play.creature(who).sheet is None and who in play.campaign.people:
            hint = "People take no turns. A hero in their span can lead, carry or calm them."
        elif play.creature(who).sheet is None:
            hint = "A marker takes no actions. Drag it wherever you like."
        elif not seat.may_play(who):
            hint = f"The GM plays {play.name(who)}."
        elif seat.prompt:
            # The strip is in the bar's place.
            hint = seat.prompt.waiting
        else:
            self.offered = seat.actions(who, seat.target)
            hint = "" if any(not action.danger for action in self.offered) else f"{play.name(who)} can do nothing now."
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.deal()

    def deal(self) -> None:
        """Put the likeliest action of each kind on its card."""
        kinds = self.seat.play.ruleset.cards
        for card in self.cards:
            last = card is self.cards[-1]
            own = [each for each in self.offered if (each.card not in kinds if last else each.card == card.kind)]
            # A slip of the finger must not throw anyone off the island: falls are in the menu only.
            card.offer(next((each for each in own if not each.danger), None), self.offered if last else own)
            card.setVisible(self.hint.isHidden() or bool(card.rest))

    def keep(self, edited: Action) -> None:
        """Show an action with the options that were just ticked, until the table changes."""
        self.offered = [replace(edited, card=each.card) if each.id == edited.id else each for each in self.offered]
        self.deal()

    def add_last(self, card: QAbstractButton, open_rest: Callable[[], None], after: QWidget) -> None:
        """Add a card that is there whoever is selected. It has the next number."""
        self._keyed.append((card, open_rest))
        self._row.addWidget(card)
        self._row.addWidget(after)

    def press(self, number: int, *, opening: bool = False) -> None:
        for card, open_rest in self._keyed[number - 1 : number]:
            if card.isVisible():
                (open_rest if opening else card.click)()
