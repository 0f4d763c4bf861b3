"""The floors of a scene, and what is cut away to show one of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from vtt.geometry import plane
from vtt.model import Point, Scene, Span

_USUAL_SHARE = 0.3
"""Ground that is lower than all but this share of its island has been sunk into it, and doesn't thicken the rest."""


class Cutaway(NamedTuple):
    """What becomes of the spans with one floor in view."""

    floor: int | None = None
    """The level in view; None from outside, with every roof on."""
    opened: frozenset[str] = frozenset()
    """Rooms whose inside shows."""
    closed: frozenset[str] = frozenset()
    """Rooms under a roof, or under ground."""
    lifted: frozenset[str] = frozenset()
    """Spans that are taken off."""
    sliced: frozenset[str] = frozenset()
    """Ground of which only the rock at this level is left."""

    def shows(self, span: str) -> bool:
        """Whether a span's surface is in view."""
        return not (span in self.closed or span in self.lifted or span in self.sliced)


def usual_base(spans: Iterable[Span]) -> int:
    """The level that an island's rock hangs from."""
    areas = sorted((span.level, plane.area(span.outline)) for span in spans)
    left = sum(area for _, area in areas) * _USUAL_SHARE
    usual = next(level for level, area in areas if (left := left - area) <= 0)
    # Terraces rise from level 0, so it takes only two spans there to hold the rock down.
    return min(usual, max(0, areas[:2][-1][0]))


class Floors:
    """Which spans are rooms, and what lies over them. It goes by outlines, as the eye does."""

    def __init__(self, scene: Scene) -> None:
        self.spans = {key: span for key, span in scene.spans.items() if not span.sky and len(span.outline) > 2}
        self.rooms = {key: span for key, span in self.spans.items() if span.roofed}
        self._vessels = {key for key, body in scene.bodies.items() if body.kind != "island"}
        self._pictured = bool(scene.backdrop or scene.walls)
        self._cuts: dict[int | None, Cutaway] = {}

    @cached_property
    def _boxes(self) -> dict[str, tuple[Point, Point]]:
        return {key: plane.bounds(span.outline) for key, span in self.spans.items()}

    def stacked(self, a: Span, b: Span) -> bool:
        """Whether two spans share a part of the plan."""
        if a.id not in self.spans or b.id not in self.spans:
            return False
        (a_low, a_high), (b_low, b_high) = self._boxes[a.id], self._boxes[b.id]
        if any(a_high[n] <= b_low[n] or b_high[n] <= a_low[n] for n in (0, 1)):
            return False
        return any(plane.contains(one.outline, at) for one, other in ((a, b), (b, a)) for at in _probes(other))

    def above(self, span: Span) -> list[Span]:
        return [other for other in self.spans.values() if other.level > span.level and self.stacked(span, other)]

    @cached_property
    def terraces(self) -> frozenset[str]:
        """Open spans on top of a building, which itself stands on open ground."""
        land = [span for span in self.spans.values() if self.is_land(span)]
        return frozenset(
            top.id
            for room in self.rooms.values()
            for top in land
            if top.level == room.level + 1
            and plane.area(top.outline) < 1.3 * plane.area(room.outline)
            and self.stacked(top, room)
            and any(
                each.level <= room.level and plane.contains(each.outline, plane.middle(top.outline)) for each in land
            )
        )

    def is_land(self, span: Span) -> bool:
        return not (span.roofed or span.bridge or span.body in self._vessels)

    @cached_property
    def buried(self) -> dict[str, Span]:
        """Cellars, caves and holds, each with the ground or the deck over it."""
        found = {}
        for key, room in self.rooms.items():
            heart = plane.middle(room.outline)
            lids = [
                each
                for each in self.above(room)
                if not (each.roofed or each.bridge or each.id in self.terraces)
                and (each.body == room.body or (each.level == room.level + 1 and self.is_land(each)))
            ]
            if lids:
                found[key] = min(lids, key=lambda lid: (not plane.contains(lid.outline, heart), lid.level))
        return found

    @cached_property
    def choices(self) -> list[int | None]:
        """What can be in view, from the top down. With only one choice, the scene has no floors."""
        levels = {room.level for room in self.rooms.values() if not self._pictured or self.above(room)}
        for span in filter(self.is_land, self.spans.values()):
            lower = (self.spans.get(key) for key in span.over)
            levels |= {each.level for each in lower if each and self.is_land(each)}
        if len(self.rooms) < len(self.spans) or not self.rooms:
            return [None, *sorted(levels, reverse=True)]
        return [*sorted({room.level for room in self.rooms.values()}, reverse=True)]

    def nearest(self, floor: int | None) -> int | None:
        """That floor, or if the scene lacks it, the outside or the ground floor."""
        if floor in self.choices:
            return floor
        return min(self.choices, key=lambda each: -1 if each is None else abs(each))

    def cut(self, floor: int | None) -> Cutaway:
        floor = self.nearest(floor)
        if floor not in self._cuts:
            self._cuts[floor] = self._cut(floor)
        return self._cuts[floor]

    def _cut(self, floor: int | None) -> Cutaway:
        # A picture shows the inside of its rooms.
        bare = {key for key, room in self.rooms.items() if self._pictured and not self.above(room)}
        if floor is None:
            return Cutaway(None, frozenset(bare), frozenset(self.rooms.keys() - bare))
        here = [span for span in self.spans.values() if span.level == floor]
        higher = [span for span in self.spans.values() if span.level > floor]
        dug = {self.buried[span.id].body for span in here if span.id in self.buried}
        overhead = {top.body for top in higher for span in here if top.body != span.body and self.stacked(top, span)}
        sliced = {span.id for span in higher if span.body in dug and self.is_land(span)} - self.terraces
        rooms = [span for span in here if span.roofed]
        storeys = (span for span in higher if span.roofed or span.id in self.terraces)
        lifted = {span.id for span in storeys if any(self.stacked(span, room) for room in rooms)}
        lifted |= {span.id for span in higher if span.body in overhead | dug or len(self.rooms) == len(self.spans)}
        opened = {key for key, room in self.rooms.items() if room.level == floor} | (bare - lifted)
        closed = self.rooms.keys() - opened - lifted
        return Cutaway(floor, frozenset(opened), frozenset(closed), frozenset(lifted - sliced), frozenset(sliced))

    def showing(self, span: str, floor: int | None) -> int | None:
        """The floor to have in view for a span: the present one, if that will do."""
        found = self.spans.get(span)
        if found is None:
            return floor
        if found.level in self.choices and (found.roofed or any(map(self.is_land, self.above(found)))):
            return found.level
        return floor if self.cut(floor).shows(span) else self.nearest(None)


def _probes(span: Span) -> Iterator[Point]:
    """A few points well inside a span."""
    heart = plane.middle(span.outline)
    yield heart
    for corner in span.outline[:: max(1, len(span.outline) // 6)]:
        if plane.contains(span.outline, at := plane.between(heart, corner, 0.7)):
            yield at
