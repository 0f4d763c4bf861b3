"""A picture of the realm: the cyclone, the days from the party, the islands and their names."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath

from vtt.engine.realm.chart import ChartedIsland, RealmChart
from vtt.engine.realm.known import RUMOUR_LEAGUES
from vtt.ui import theme
from vtt.ui.build.art import thumbnail
from vtt.ui.clocks.dials import paint_dial
from vtt.ui.map.scenery.paints import NO_PEN, brush, pen
from vtt.ui.realm.cyclone import SLANT, SMOOTH, paint_air, paint_cloud, paint_cyclone
from vtt.ui.realm.layout import RealmLens, cyclone_leagues, fitted_lens, island_leagues
from vtt.ui.realm.pictures import IslandPictures, silhouette, veiled
from vtt.ui.widgets import CENTRE, plate, write
from vtt.words import counted, one_line

_INK, _GOLD = "#33304f", "#f2b84e"
_MOST_RINGS = 8
_ROUND_A_RING = [math.radians(way * turn) for turn in range(35, 180, 15) for way in (1, -1)]
_BESIDE = ((-0.58, 0.14), (0.58, 0.14), (-0.52, -0.26), (0.52, -0.26))
"""Where an island's further scenes hang, in its own widths from its middle."""
_SMALLEST_WITH_SCENES = 100


def _fit(image: QImage, box: QRectF) -> QRectF:
    """As large as fits, resting on the box's foot."""
    fitted = QRectF(QPointF(), image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    fitted.moveCenter(box.center())
    fitted.moveBottom(box.bottom())
    return fitted


class RealmPainter:
    """After `paint`, `spots` says what is where, the topmost last."""

    def __init__(
        self,
        chart: RealmChart,
        pictures: IslandPictures,
        lens: RealmLens,
        type_scale: float = 1.0,
        chosen: str = "",
        *,
        names_only: bool = False,
    ) -> None:
        self.chart, self.lens, self._pictures, self._type, self._chosen = chart, lens, pictures, type_scale, chosen
        self._names_only = names_only
        self._leagues = island_leagues(chart)
        self.spots: list[tuple[QRectF, str, str]] = []
        """A box, its island, and its scene if it shows one."""

    def _px(self, length: float) -> int:
        return theme.px(length * self._type)

    def paint(self, painter: QPainter, room: QRectF) -> None:
        painter.setRenderHints(SMOOTH)
        paint_air(painter, room)
        paint_cyclone(painter, self.lens.eye, cyclone_leagues(self.chart) * self.lens.scale)
        rings = self._paint_rings(painter)
        near = room.adjusted(*[-self._leagues * self.lens.scale] * 2, *[self._leagues * self.lens.scale] * 2)
        islands = [each for each in self.chart.islands.values() if near.contains(self.lens.tip(each.island))]
        islands.sort(key=lambda each: (not each.island.sunk, each.island.at[1]))
        for each in islands:
            self._paint_footing(painter, each)
            # Asked for here, so that every island is drawn before any of the further scenes.
            self._image(each)
        for end in dict.fromkeys((self._chosen, self.chart.course)):
            self._paint_route(painter, end)
        for each in islands:
            self._paint_island(painter, each)
        self._paint_vessels(painter)
        self._paint_labels(painter, islands, room)
        self._name_rings(painter, rings, room)

    def _paint_rings(self, painter: QPainter) -> dict[int, QRectF]:
        """A ring on the clouds for each day from the party."""
        rings: dict[int, QRectF] = {}
        if (start := self.chart.islands.get(self.chart.start)) is None:
            return rings
        centre, day = self.lens.point(start.island.at), self.chart.speed * self.lens.scale
        every = max(1, math.ceil(self._px(70) / day))
        farthest = max(each.days_away or 0 for each in self.chart.islands.values())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for days in range(every, max(3, farthest) + every, every)[:_MOST_RINGS]:
            painter.setPen(pen(_INK, self._px(1), 0.3, (5, 6)))
            reach = QPointF(1, SLANT) * day * days
            rings[days] = QRectF(centre - reach, centre + reach)
            painter.drawEllipse(rings[days])
        return rings

    def _name_rings(self, painter: QPainter, rings: dict[int, QRectF], room: QRectF) -> None:
        """Each at the first place round it that is in view and clear of the islands and their labels."""
        font, taken = theme.font(11.5 * self._type, True, True), [box for box, _, _ in self.spots]
        for days, ring in rings.items():
            text = counted(days, "day")
            box = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + self._px(8), self._px(16))
            for turn in _ROUND_A_RING:
                box.moveCenter(
                    ring.center() + QPointF(math.sin(turn) * ring.width(), math.cos(turn) * ring.height()) / 2
                )
                if room.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    write(painter, box, text, font, QColor(_INK), CENTRE)
                    break

    def _paint_footing(self, painter: QPainter, each: ChartedIsland) -> None:
        """Its shadow on the clouds, and the drop to it, with a mark for each day of its sinking."""
        island, wide = each.island, self._leagues * self.lens.scale
        foot, tip = self.lens.point(island.at), self.lens.tip(island)
        reach = RUMOUR_LEAGUES * 0.7 * self.lens.scale if each.guessed else wide * 0.24
        painter.setPen(pen(_INK, self._px(1.4), 0.5, (1, 3)) if each.guessed else NO_PEN)
        painter.setBrush(brush(_INK, 0.08 if each.guessed else 0.22))
        painter.drawEllipse(foot, reach, reach * SLANT)
        if island.id in (self._chosen, self.chart.course):
            painter.setPen(pen(_GOLD, self._px(3)))
            painter.setBrush(brush(_GOLD, 0.2))
            painter.drawEllipse(foot, wide * 0.34, wide * 0.34 * SLANT)
        if not (each.guessed or island.sunk):
            painter.setPen(pen("#b8372a" if each.clock else _INK, self._px(1.6), 0.7, (2, 2.5)))
            painter.drawLine(foot, tip)

    def _paint_route(self, painter: QPainter, to: str) -> None:
        start, end = self.chart.islands.get(self.chart.start), self.chart.islands.get(to)
        if not (start and end) or start is end or end.island.sunk:
            return
        a, b = (self.lens.box(each.island, self._leagues).center() for each in (start, end))
        path = QPainterPath(a)
        path.quadTo((a + b) / 2 - QPointF(0, QLineF(a, b).length() * 0.22), b)
        agreed = to == self.chart.course
        painter.strokePath(path, pen(_INK, self._px(7 if agreed else 4), 0.35))
        colour = "#ff9d8f" if end.too_far else _GOLD if agreed else "#fffdf6"
        painter.strokePath(path, pen(colour, self._px(4 if agreed else 2.4), 1, (2.5, 2)))

    def _image(self, each: ChartedIsland, number: int = 0) -> QImage | None:
        image = self._pictures.of(each.grounds[number]) if each.grounds else None
        if image is None and not number:
            image = silhouette(self._pictures.ruleset)
        return veiled(image, "#382b55", 0.72) if image is not None and each.island.sunk else image

    def _pieces(self, each: ChartedIsland) -> Iterator[tuple[int, QRectF]]:
        """The further scenes first, since they hang behind."""
        box = self.lens.box(each.island, self._leagues * (0.8 if each.guessed else 1))
        if box.width() >= _SMALLEST_WITH_SCENES and not each.island.sunk:
            for number, (across, down) in reversed(list(enumerate(_BESIDE[: max(0, len(each.grounds) - 1)], 1))):
                small = QRectF(QPointF(), box.size() * 0.46)
                small.moveCenter(box.center() + QPointF(across, down) * box.width())
                yield number, small
        yield 0, box

    def _paint_island(self, painter: QPainter, each: ChartedIsland) -> None:
        island = each.island
        for number, box in self._pieces(each):
            if (image := self._image(each, number)) is not None:
                painter.setOpacity(0.55 if island.knowledge == "secret" else 0.8 if island.sunk else 1)
                painter.drawImage(drawn := _fit(image, box), image)
                self.spots.append((drawn, island.id, each.grounds[number].id if each.grounds else ""))
        painter.setOpacity(0.92)
        if island.sunk or island.knowledge == "rumoured":
            shade = "#b195ab" if island.sunk else "#b9cbe2"
            for variant, (across, down) in enumerate(((-0.24, 0.14), (0.24, 0.2), (0, 0.34))):
                at = box.center() + QPointF(across, down) * box.width()
                paint_cloud(painter, at, box.width() * 0.75, variant % 2, shade)
        painter.setOpacity(1)
        if each.guessed and not island.sunk:
            font = theme.font(13, True, True)
            font.setPixelSize(max(8, round(box.width() * 0.3)))
            write(painter, box.translated(0, -box.height() * 0.12), "?", font, QColor("#fffdf6"), CENTRE)

    def _paint_vessels(self, painter: QPainter) -> None:
        """The party's, each at the island where it lies."""
        berthed: dict[str, int] = {}
        for each in self.chart.vessels.values():
            berth = self.chart.islands.get(each.berth)
            if berth and each.vessel.in_party and not (each.lost or each.vessel.wrecked):
                berthed[each.berth] = count = berthed.get(each.berth, 0) + 1
                box = self.lens.box(berth.island, self._leagues)
                side = max(self._px(34), box.width() * 0.36)
                at = QRectF(box.center().x() + side * (count - 0.6), box.top() - side * 0.25, side, side)
                picture = thumbnail(each.vessel.kind, 160, 160, 1.0)
                painter.drawPixmap(at, picture, QRectF(picture.rect()))

    def _lines(self, each: ChartedIsland) -> tuple[str, str]:
        marked = each.island.knowledge if each.island.knowledge != "known" and not each.guessed else ""
        course = "Next" if each.island.id == self.chart.course else ""
        return one_line(each.island.title, 28), " · ".join(filter(None, (course, marked.capitalize(), each.words)))

    def _paint_labels(self, painter: QPainter, islands: list[ChartedIsland], room: QRectF) -> None:
        """Where there is no room for all of a label there may be for its name. The most pressing go first."""

        def urgency(each: ChartedIsland) -> tuple[bool, bool, bool, bool, int]:
            key = each.island.id
            return key != self._chosen, not each.here, key != self.chart.course, each.island.sunk, each.days_away or 0

        crowded, taken = self._leagues * self.lens.scale < self._px(80), list[QRectF]()
        for each in sorted(islands, key=urgency):
            name, words = self._lines(each)
            for line in ("",) if self._names_only or (crowded and all(urgency(each)[:3])) else (words, ""):
                box = self._label_box(each, name, line, room)
                if not any(box.intersects(other) for other in taken):
                    taken.append(box)
                    self._paint_label(painter, each, box, name, line)
                    self.spots.append((box, each.island.id, ""))
                    break

    def _label_box(self, each: ChartedIsland, name: str, words: str, room: QRectF) -> QRectF:
        px, tip = self._px, self.lens.tip(each.island)
        wide = QFontMetricsF(theme.font((14 if words else 11.5) * self._type, True, True)).horizontalAdvance(name)
        wide = max(wide, QFontMetricsF(theme.font(11.5 * self._type)).horizontalAdvance(words))
        high = px(40 if words else 20)
        wide += px(20 if words else 12) + (high * 0.8 if each.clock else 0)
        box = QRectF(tip.x() - wide / 2, tip.y() - high * 0.3, wide, high)
        if room.contains(tip):
            box.moveLeft(max(room.left() + 2, min(box.left(), room.right() - wide - 2)))
        return box

    def _paint_label(self, painter: QPainter, each: ChartedIsland, box: QRectF, name: str, words: str) -> None:
        picked = each.island.id in (self._chosen, self.chart.course)
        painter.setOpacity(0.94)
        plate(
            painter, box, "hero_tint" if each.here else "panel", "gold" if picked else "hero" if each.here else "line"
        )
        painter.setOpacity(1)
        if (clock := each.clock) and not words:
            # A dial this small can't be read, so the days left stand in its place.
            days = box.adjusted(box.height() * 0.12, 0, box.height() * 1.2 - box.width(), 0)
            left = str(min(99, clock.segments - clock.filled))
            write(painter, days, left, theme.font(11 * self._type, True), theme.colour("failure"), CENTRE)
            box = box.adjusted(box.height() * 0.85, 0, 0, 0)
        elif clock:
            side = box.height() * 0.72
            paint_dial(painter, QRectF(box.left() + side * 0.2, box.center().y() - side / 2, side, side), clock)
            box = box.adjusted(side * 1.05, 0, 0, 0)
        ink = theme.colour("muted" if each.island.sunk else "ink")
        top = box.adjusted(0, self._px(2), 0, -box.height() * 0.44) if words else box
        write(painter, top, name, theme.font((14 if words else 11.5) * self._type, True, True), ink, CENTRE)
        under = box.adjusted(0, box.height() * 0.48, 0, -self._px(3))
        ink = theme.colour("failure" if each.too_far else "ink" if each.here else "muted")
        write(painter, under, words, theme.font(11.5 * self._type), ink, CENTRE)


def render_realm(chart: RealmChart, pictures: IslandPictures, size: QSize, type_scale: float = 1.0) -> QImage:
    """All of a chart with no window, and only names on its labels.

    An island whose picture is not drawn yet is a silhouette: render again once `pictures` is no longer busy.
    """
    image = QImage(size, QImage.Format.Format_RGB32)
    room = QRectF(image.rect())
    lens = fitted_lens(chart, room.adjusted(12, 12, -12, -12))
    with QPainter(image) as painter:
        RealmPainter(chart, pictures, lens, type_scale, names_only=True).paint(painter, room)
    return image
