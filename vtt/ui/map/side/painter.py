"""The side view's picture of the board, and what is under the pointer in it."""

import math
from collections import defaultdict
from copy import copy

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPolygonF

from vtt.geometry import plane
from vtt.model import Feature, Point, Spot
from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.labels import Label, LabelSpace, LabelStyle, beside, overlap, pill
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.places import Home
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.scenery.drawn import kind_of, land_of
from vtt.ui.map.scenery.pieces import reach, tallness
from vtt.ui.map.scenery.sketch import STOREY
from vtt.ui.map.side.nearby import insets, is_near, near_spans
from vtt.ui.map.side.section import Axis, Rows, Slab, cuts, whole
from vtt.ui.map.tokens.painting import BODY
from vtt.ui.map.tokens.spreading import clear_of, fanned

_FEW_SPANS = 16
"""In a scene with more than these, the ground beside the line is drawn only where someone stands."""
_APART = 0.7
"""The spans of air between the main picture and each place that is set apart from it."""
_NARROWEST = 70
"""The fewest pixels to a span's width. Of a longer scene, only a part is shown."""
_TIGHTEST = 0.9
"""The least distance between two tokens of a row, in radii."""
_WIDEST = 1.4
"""No token is larger than this beside a person's, or it would hide the rows."""


def _is_built(slab: Slab) -> bool:
    """Rooms and bridges are drawn whole, wherever the line meets them."""
    return slab.span.roofed or slab.span.bridge


def _basis(board: Board, axis: Axis, size: QSize, label_style: LabelStyle) -> object:
    """All that decides where the ground, the tokens and the names are."""
    chosen = board.selected, board.target, board.focus
    return board, board.places, land_of(board.scene), board.homes, board.widths, chosen, axis, size, label_style


class SidePainter(BoardPainter):
    side = True
    squash = 0.2

    def __init__(self, board: Board, axis: Axis, size: QSize, label_style: LabelStyle) -> None:
        super().__init__(board, size, label_style)
        self.axis, self._basis = axis, _basis(board, axis, size, label_style)
        self._blocks: dict[str, tuple[float, float] | None] = {}
        self.left = 38 * label_style.scale
        homes, through = board.homes, cuts(board.places, axis)
        self.on_line = on_line = {slab.span.id for slab in through}
        near = [who for who in homes if is_near(board, who, axis)]
        self._aside = frozenset(who for who in homes if homes[who].span not in on_line)
        ground = [board.scene.spans[span] for span in sorted(near_spans(board.places, axis))]
        if len(board.places.floors.spans) > _FEW_SPANS:
            stood_on = {homes[who].span for who in near}
            ground = [span for span in ground if span.id in stood_on or span.roofed]
        # A span that the line only clips is drawn whole behind, so that those in it have ground to stand on.
        self.slabs = [*(whole(span, axis) for span in ground), *(slab for slab in through if not _is_built(slab))]
        self._shifts: dict[str, float] = {}
        """The metres by which each span that is set apart has been moved along."""
        self.adrift: dict[str, tuple[float, float]] = {}
        """How far along and up from its place each span is, while it is on its way there."""
        self.breaks: list[float] = []
        """Where each place that is set apart begins."""
        start, end = self._frame(near, insets(board, sorted(homes.keys() - set(near)), axis))
        shown = [who for who in near if start <= axis.along(homes[who].point) <= end]
        shown += [who for who, home in homes.items() if home.span in self._shifts and who not in shown]
        self.rooms = [slab for slab in self.slabs if slab.span.roofed]
        spans = dict.fromkeys(slab.span.id for slab in self.slabs)
        used = {homes[who].piece for who in shown}
        self.terrain = [
            feature
            for span in spans
            for feature in board.places.features_in[span]
            if self._stands_on_slab(feature)
            and (feature.piece != "object" or feature.height)
            and (span in on_line or feature.height or feature.link or feature.id in used)
        ]
        levels = {slab.span.level for slab in self.slabs} | {round(homes[who].elevation) for who in shown}
        levels |= {slab.span.level + 1 for slab in self.rooms}
        levels |= {board.scene.spans[each.span].level + each.height for each in self.terrain}
        top, bottom = (
            min(34 * label_style.scale, size.height() * 0.22),
            size.height() - min(27 * label_style.scale, size.height() / 5),
        )
        self.rows = Rows(
            levels or {0}, top, bottom, 11 * label_style.scale, max(40 * label_style.scale, size.height() / 9)
        )
        least = max(12, min(12 * label_style.scale, size.height() / 12))
        self.radius = round(min(max(self.rows.height * 0.44, least), 22 * label_style.scale))
        self.radii = {who: round(self.radius * min(_WIDEST, board.widths.get(who, 1))) for who in homes}
        self.missing: list[str] = []
        """Those for whom a sign stands."""
        self._seat(shown, list(homes))
        self._add_aim()

    def again(self, board: Board, axis: Axis, size: QSize, label_style: LabelStyle) -> "SidePainter":
        """The picture of the board as it is now. Most steps move nobody, and so keep this one's layout."""
        if _basis(board, axis, size, label_style) != self._basis:
            return SidePainter(board, axis, size, label_style)
        fresh = copy(self)
        fresh.scene, fresh.sprites = board.scene, {}
        fresh.forget_derived()
        fresh._add_aim()
        return fresh

    def _stands_on_slab(self, feature: Feature) -> bool:
        along = self.axis.along(feature.at) + self._shifts.get(feature.span, 0)
        return any(slab.span.id == feature.span and slab.start <= along <= slab.end for slab in self.slabs)

    def _frame(self, near: list[str], apart: list[list[Slab]]) -> tuple[float, float]:
        """Choose the stretch of the line to show, which is returned, and lay the far places out after it."""
        board, metres = self.board, self.board.scene.span_metres
        along = {who: self.axis.along(board.homes[who].point) for who in near}
        ends = [*along.values(), *(end for slab in self.slabs for end in (slab.start, slab.end))] or [0.0]
        start, end = min(ends) - metres * 0.45, max(ends) + metres * 0.45
        wide = max(1.0, self.size.width() - self.left)
        chosen = [along[who] for who in (board.selected, board.target) if who in along]
        longest = max(
            wide / (_NARROWEST * self.label_style.scale) * metres,
            max(chosen, default=0) - min(chosen, default=0) + metres,
        )
        if end - start > longest:
            middle = 0 if board.focus else sum(chosen) / len(chosen) if chosen else (start + end) / 2
            start = min(max(start, middle - longest / 2), end - longest)
            end = start + longest
        within = (slab for slab in self.slabs if slab.end > start and slab.start < end)
        self.slabs, last, breaks = [slab._replace(end=min(slab.end, end)) for slab in within], end, []
        for place in apart:
            shift = last + metres * _APART / 2 - min(slab.start for slab in place)
            self._shifts |= {slab.span.id: shift for slab in place}
            self.slabs += [s._replace(start=s.start + shift, end=s.end + shift) for s in place if not s.span.sky]
            breaks.append(last)
            last = max(slab.end for slab in place) + shift + metres * _APART / 2
        self.scale = wide / max(last - start, 3 * metres)
        self._zero = self.left + wide / 2 - (start + last) / 2 * self.scale
        self.breaks = [self.x(each) for each in breaks]
        return start, end

    def set_apart(self, span: str) -> bool:
        return span in self._shifts

    def on_span(self, span: str, point: Point, elevation: float) -> QPointF:
        return QPointF(self._over(span, point), self.rows.y(elevation))

    def _block(self, span: str) -> tuple[float, float] | None:
        """The part of a span that shows as its own, where the line runs well into it: not what is behind another."""
        if span not in self._blocks:
            own = [slab for slab in self.slabs if slab.span.id == span]
            main = max((slab for slab in own if slab.cut), key=lambda slab: slab.end - slab.start, default=None)
            longest = max((slab.end - slab.start for slab in own), default=0)
            shows = main and main.end - main.start > longest * 0.35
            self._blocks[span] = (self.x(main.start), self.x(main.end)) if main and shows else None
        return self._blocks[span]

    def _over(self, span: str, point: Point) -> float:
        """How far across a point of a span is drawn. On a slanting line it might otherwise be over a neighbour."""
        x, block = self.x(self.axis.along(point) + self._shifts.get(span, 0)), self._block(span)
        if block is None or block[0] <= x <= block[1]:
            return x
        inset = min(12 * self.label_style.scale, (block[1] - block[0]) / 2)
        return min(max(x, block[0] + inset), block[1] - inset)

    def centre_at(self, home: Home) -> Point:
        return self._over(home.span, home.point), super().centre_at(home)[1]

    def _footing(self, home: Home) -> tuple[float, float]:
        """How far left and right a token may be moved and still be over what it stands on."""
        x, body = self.centre_at(home)[0], self.radius * BODY
        piece = self.board.scene.features.get(home.piece or "")
        box = (
            self.feature_box(piece).adjusted(-body * 2, 0, body * 2, 0)
            if piece
            else self.span_shape(home.span).boundingRect()
        )
        left, right = (x - 4 * body, x + 4 * body) if box.isEmpty() else (box.left() + body, box.right() - body)
        if piece is None and (block := self._block(home.span)):
            left, right = block[0] + body, block[1] - body
        span = self.board.scene.spans[home.span]
        if piece is None and not box.isEmpty() and (span.roofed or kind_of(self.board.scene, span) == "balloon"):
            left, right = box.left() + body / 3, box.right() - body / 3
        return max(self.left + body / 2, min(left, x)), min(self.size.width() - body, max(right, x))

    def _seat(self, shown: list[str], everyone: list[str]) -> None:
        """Tokens make way along their own ground, and then overlap. The rest join the sign."""
        board, label_style, least = self.board, self.label_style, self.radius * _TIGHTEST
        first = (board.selected, board.target)
        groups: dict[tuple[str, str | None, float], list[str]] = defaultdict(list)
        for who in sorted(
            shown, key=lambda who: (who not in first, board.homes[who].piece is None, who in self._aside)
        ):
            home = board.homes[who]
            groups[home.span, home.piece, home.elevation].append(who)
        rows: dict[float, list[float]] = defaultdict(list)
        for (_, _, elevation), group in groups.items():
            (left, right), taken = self._footing(board.homes[group[0]]), rows[elevation]
            group = group[: max(0, int((right - left) / least)) + 1]
            wishes = sorted((*self.figure_at(who, board.homes[who]), who) for who in group)
            places = fanned([x for x, _, _ in wishes], left, right, 2 * self.radius * BODY)
            wanted = 2 * self.radius if taken else least
            for (_, y, who), wish in zip(wishes, places, strict=True):
                x = clear_of(wish, taken, left, right, least, wanted)
                if x is not None or who in first:
                    taken.append(wish if x is None else x)
                    self.centres[who] = taken[-1], y
        self.centres = dict(sorted(self.centres.items(), key=lambda each: (each[0] in first, each[1])))
        title = (0, 0, self.left + 190 * label_style.scale, 26 * label_style.scale)
        self.missing = [who for who in everyone if who not in self.centres]
        apart = [(x, 0, x + 90 * label_style.scale, 20 * label_style.scale) for x in self.breaks[:1]]
        room = LabelSpace(self.size, [title, *apart, *self.token_boxes()])
        if self.missing:
            words = pill(f"+{len(self.missing)} more…", "name", label_style)
            corner = (self.size.width() - words.wide / 2, words.high / 2 + 2)
            self.sign = room.place(words, ((corner[0] - n * 20, corner[1]) for n in range(60))) or Label(
                room.width - words.wide, 0, words
            )
            self.labels.append(self.sign)
        self._without_names = room.copy()
        self._name_spans(room)
        self._names = self.labels

    def _add_aim(self) -> None:
        """The words on the line to the target change often, so they go in last. A name under them gives way."""
        board, style, self.labels = self.board, self.label_style, self._names
        if board.aim and board.selected in self.centres and board.target in self.centres:
            path = marks.arc(self.centres[board.selected], self.centres[board.target])
            words, (x, y) = pill(board.aim, "aim", style._replace(scale=style.scale * 0.85)), path[len(path) // 2]
            if aim := self._without_names.find(words, beside((x, max(y, 0)), 2, words, 6)):
                self.labels = [*(each for each in self._names if not overlap(each.box, aim.box)), aim]

    def _name_spans(self, room: LabelSpace) -> None:
        named: set[str] = set()
        for slab in self.rooms:
            box, words = self.room_box(slab), pill(captions.span_name(slab.span), "aside", self.label_style)
            slack = (box.width() - words.wide) / 2 - 3
            spots = ((box.center().x() + side * slack, box.center().y()) for side in (0, -1, 1))
            if slack > 0 and box.height() > words.high - 3 and (label := room.place(words, spots)):
                self.labels.append(label)
            named.add(slab.span.id)
        for box in map(self.room_box, self.rooms):
            room.take((box.left(), box.top(), box.right(), box.bottom()))
        for slab in sorted(self.slabs, key=lambda slab: (not slab.cut, slab.start - slab.end)):
            span, (start, end) = slab.span, (max(self.left, self.x(slab.start)), min(room.width, self.x(slab.end)))
            if span.id in named or not (span.name or not span.explored):
                continue
            words = pill(captions.span_name(span), "section" if slab.cut else "aside", self.label_style)
            slack, under = (
                (end - start - words.wide) / 2,
                self.rows.y(span.level) + words.high / 2 + 5 * self.label_style.scale,
            )
            if slack > -words.wide * (0.1 if kind_of(self.board.scene, span) == "island" else 0.5):
                rows = [under] if slab.cut else [under - 3, under - words.high - 7]
                rows += [under + words.high, self.rows.y(self.keel(slab)) - words.high / 2]
                spots = (((start + end) / 2 + side * slack, y) for y in rows for side in (0, -0.9, 0.9))
                if label := room.place(words, spots):
                    self.labels.append(label)
                    named.add(span.id)

    def x(self, along: float) -> float:
        return self._zero + along * self.scale

    def xy(self, point: Point, elevation: float = 0.0) -> Point:
        return self.x(self.axis.along(point)), self.rows.y(elevation)

    def to_plan(self, position: QPointF, elevation: float = 0.0) -> Point:
        return self.axis.point((position.x() - self._zero) / self.scale)

    def surface(self, slab: Slab) -> QRectF:
        top = self.rows.y(slab.span.level)
        return QRectF(self.x(slab.start), top, (slab.end - slab.start) * self.scale, 5 * self.label_style.scale)

    def room_box(self, slab: Slab) -> QRectF:
        """The inside of a room. One under ground leaves that ground its thickness."""
        box, buried = self.surface(slab), slab.span.id in self.board.places.floors.buried
        top = self.rows.y(slab.span.level + 1) + min(7 * self.label_style.scale, self.rows.height / 4) * buried
        return QRectF(box.left(), top, box.width(), box.top() - top)

    def span_shape(self, span: str) -> QPolygonF:
        box = QRectF()
        for slab in self.slabs:
            if slab.span.id == span:
                box |= self.surface(slab)
        return QPolygonF() if box.isEmpty() else QPolygonF(box)

    def feature_box(self, feature: Feature) -> QRectF:
        level, half = self.board.scene.spans[feature.span].level, reach(feature) / STOREY * self.rows.height * 0.8
        along, up = self.adrift.get(feature.span, (0, 0))
        x, bottom = self._over(feature.span, feature.at) + along * self.scale, self.rows.y(level + up)
        top = self.rows.y(level + up + max(0.3, tallness(feature)))
        return QRectF(x - half, top, 2 * half, bottom - top)

    def feature_shape(self, feature: str) -> QPolygonF:
        return next((QPolygonF(self.feature_box(each)) for each in self.terrain if each.id == feature), QPolygonF())

    def pointer(self, position: QPointF, level: float = 0.0, links: bool = True) -> Pointer:
        elevation, at, creature = self.rows.elevation(position.y()), self.to_plan(position), self.token_at(position)
        inside = [slab for slab in self.rooms if self.room_box(slab).adjusted(0, 0, 0, 3).contains(position)]
        for feature in reversed(self.terrain):
            if inside and feature.span not in (slab.span.id for slab in inside):
                continue
            box = self.feature_box(feature)
            if box.adjusted(0, -self.rows.height * 0.7 * bool(feature.height), 0, 0).contains(position):
                spot = self._on_terrain(feature, elevation)
                return Pointer(self, position, feature.at, elevation, feature.span, feature.id, None, creature, spot)
        slab = max(inside, key=lambda each: each.span.id in self.on_line, default=None)
        slab = slab or self._slab_at(self.axis.along(at), elevation)
        if slab is None:
            apart = self.breaks and position.x() > self.breaks[0]
            sky = None if apart else self.board.places.in_the_sky(at, elevation - 0.25)
            return Pointer(self, position, at, elevation, creature=creature, spot=sky)
        span = slab.span
        if not slab.cut or span.id in self._shifts:
            at = self.axis.point(
                self.axis.along(at) - self._shifts.get(span.id, 0), self.axis.across(plane.middle(span.outline))
            )
        at = plane.tidy(self.board.places.inside(span.id, at))
        return Pointer(self, position, at, elevation, span.id, creature=creature, spot=Spot(span=span.id, at=at))

    def _on_terrain(self, feature: Feature, elevation: float) -> Spot:
        up = elevation - self.board.scene.spans[feature.span].level
        spot = Spot(span=feature.span, at=feature.at)
        if feature.threshold and (up < 0.6 or not feature.height):
            return spot.but(threshold=feature.id)
        height = min(feature.height, math.floor(up + 0.5))
        return spot.but(feature=feature.id, height=height) if height > 0 else spot

    def _slab_at(self, along: float, elevation: float) -> Slab | None:
        """The first surface under a point; for one inside an island, the surface over it."""
        here = [slab for slab in self.slabs if slab.start <= along <= slab.end and not slab.span.roofed]
        under = [slab for slab in here if slab.span.level <= elevation + 0.3]
        if under:
            return max(under, key=lambda slab: (slab.span.level, slab.cut))
        solid = [slab for slab in here if elevation >= self.keel(slab)]
        return min(solid, key=lambda slab: (not slab.cut, slab.span.level), default=None)

    def keel(self, slab: Slab) -> float:
        """The elevation down to which a slab is solid."""
        scene, span, floors = self.board.scene, slab.span, self.board.places.floors
        if span.bridge or span.id in floors.terraces:
            return span.level - 0.15
        beneath = (scene.spans[lower] for lower in span.over)
        afloat = kind_of(scene, span) != "island" or any(not (each.sky or each.roofed) for each in beneath)
        base = min(span.level, self.board.places.bases.get(span.body, span.level))
        thick = max(1.0, 26 * self.label_style.scale / self.rows.height)
        dug = (each for each in self.rooms if each.span.id in floors.buried and each.span.body == span.body)
        floor = [each.span.level - 0.5 for each in dug if each.start < slab.end and slab.start < each.end]
        return min([span.level - 0.8 if afloat else base - thick, *floor])
