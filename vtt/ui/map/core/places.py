"""Where things are on the plan, which all views share."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from vtt.geometry import plane
from vtt.model import Feature, Placement, Point, Scene, Span, Spot
from vtt.ui.map.core.camera import level_metres
from vtt.ui.map.core.floors import Floors, usual_base
from vtt.ui.map.scenery.pieces import reach
from vtt.ui.map.scenery.sketch import STOREY

_FAVOURITES = 9
"""Tokens with no place of their own are dealt among so many of a span's most central places."""


class Home(NamedTuple):
    """Where a token's foot is."""

    point: Point
    elevation: float
    ground: int | None
    """The level of the ground beneath it; None over open sky."""
    span: str
    piece: str | None = None
    """The terrain that it is on or in."""

    @property
    def aloft(self) -> bool:
        return self.ground is None or (self.elevation > self.ground and self.piece is None)


class SpanCircle(NamedTuple):
    """A circle round a span."""

    centre: Point
    radius: float


def _basis(scene: Scene) -> tuple[object, ...]:
    return scene.spans, scene.features, scene.span_metres, scene.bodies, bool(scene.backdrop or scene.walls)


class Places:
    """Look-ups over a scene's spans and terrain. It lasts for as long as they are unchanged."""

    def __init__(self, scene: Scene) -> None:
        self.spans, self.features, self.span_metres = scene.spans, scene.features, scene.span_metres
        self.floors = Floors(scene)
        self._basis = _basis(scene)
        self.unit = level_metres(scene) / STOREY
        self.features_in: dict[str, list[Feature]] = defaultdict(list)
        for feature in scene.features.values():
            self.features_in[feature.span].append(feature)
        self._clearings: dict[str, list[Point]] = {}

    def fits(self, scene: Scene) -> bool:
        return _basis(scene) == self._basis

    @cached_property
    def rounds(self) -> dict[str, SpanCircle]:
        boxes = {span.id: plane.bounds(span.outline) for span in self.spans.values() if span.outline}
        return {span: SpanCircle(plane.between(*box), math.dist(*box) / 2) for span, box in boxes.items()}

    @cached_property
    def bases(self) -> dict[str | None, int]:
        """The level that each body's rock hangs from."""
        bodies: dict[str | None, list[Span]] = defaultdict(list)
        for span in self.floors.spans.values():
            if not (span.roofed or span.bridge or span.id in self.floors.terraces):
                bodies[span.body].append(span)
        return {body: usual_base(spans) for body, spans in bodies.items()}

    @cached_property
    def long_axis(self) -> tuple[Point, float]:
        """A point on the long axis of the island with the most spans, and its bearing to the nearest eighth turn."""
        ground = [span for span in self.spans.values() if not span.sky and span.outline]
        if not ground:
            return (0.0, 0.0), 0
        body = Counter(span.body for span in ground).most_common(1)[0][0]
        # Each edge counts by its length, however many corners the outline has.
        sides = [side for span in ground if span.body == body for side in plane.edges(span.outline)]
        points = [(*plane.between(a, b), math.dist(a, b)) for a, b in sides]
        total = sum(weight for _, _, weight in points) or 1
        mx, my = (sum(point[n] * point[2] for point in points) / total for n in (0, 1))
        skew = sum((x - mx) * (y - my) * weight for x, y, weight in points)
        # An island that is nearly round is cut from west to east, as the map shows it.
        spread = sum((1.6 * (x - mx) ** 2 - (y - my) ** 2) * weight for x, y, weight in points)
        return (mx, my), 45 * round(math.degrees(math.atan2(2 * skew, spread)) / 90)

    @cached_property
    def flat(self) -> bool:
        """Whether all the ground is on one level."""
        return len({span.level for span in self.floors.spans.values()}) < 2

    @cached_property
    def _skies(self) -> list[tuple[str, SpanCircle]]:
        return [(span, circle) for span, circle in self.rounds.items() if self.spans[span].sky]

    def in_the_sky(self, point: Point, elevation: float) -> Spot | None:
        """The place in open sky that is nearest to a point; None in a scene that has none."""
        near = [span for span, _ in nsmallest(4, self._skies, key=lambda each: math.dist(each[1].centre, point))]
        if not near:
            return None
        span = next((span for span in near if plane.contains(self.spans[span].outline, point)), near[0])
        height = max(-10_000, min(10_000, round(elevation)))
        return Spot(span=span, at=plane.tidy(self.inside(span, point)), height=height)

    def way_on(self, scene: Scene, point: Point) -> Spot | None:
        """The unexplored span with no shape that begins near a point, as the players have it."""
        found = [
            (math.dist(plane.nearest_on(pairwise(link.border), point), point), end)
            for link in scene.links.values()
            for end in (link.a, link.b)
            if not self.spans[end].outline and len(link.border) > 1
        ]
        gap, span = min(found, default=(math.inf, ""))
        return Spot(span=span, at=plane.tidy(point)) if gap < self.span_metres / 2 else None

    def inside(self, span: str, point: Point) -> Point:
        """The point itself, or one just within the span's nearest edge."""
        outline = self.spans[span].outline
        if plane.contains(outline, point):
            return point
        edge = plane.nearest_on(plane.edges(outline), point)
        # Straight on is nearly always right, and many times quicker than a search.
        ahead = plane.toward(edge, plane.bearing(point, edge), 0.8 * self.unit)
        return ahead if plane.contains(outline, ahead) else plane.step_inside(outline, edge)

    def clearings(self, span: str) -> list[Point]:
        """Places spread over a span, the most central first, and those that terrain takes up last."""
        if span not in self._clearings:
            found = self.spans[span]
            rooms = [each for each in self.floors.rooms.values() if each.level == found.level and each is not found]
            points = self._lattice(found.outline, self.features_in[span])
            outside = [at for at in points if not any(plane.contains(room.outline, at) for room in rooms)]
            self._clearings[span] = outside or points
        return self._clearings[span]

    def _lattice(self, outline: Sequence[Point], features: Sequence[Feature]) -> list[Point]:
        heart = plane.middle(outline)
        if len(outline) < 3:
            return [heart]
        step = max(3.4 * self.unit, plane.width(outline) / 6)
        around = [(heart[0] + (n + m % 2 / 2) * step, heart[1] + m * step) for m in range(-3, 4) for n in range(-4, 4)]
        rough = outline[:: math.ceil(len(outline) / 24)]
        # A point is well inside if one a little farther from the middle is inside too.
        inside = [at for at in around if all(plane.contains(rough, plane.between(heart, at, by)) for by in (1, 1.25))]

        def taken(at: Point) -> bool:
            return any(math.dist(at, each.at) < (reach(each) + 0.8) * self.unit for each in features)

        return sorted(inside, key=lambda at: (taken(at), round(math.dist(at, heart), 2))) or [heart]

    def home(self, spot: Spot, otherwise: Point | None = None) -> Home:
        span, piece = self.spans[spot.span], self.features.get(spot.feature or spot.threshold or "")
        point = piece.at if piece else spot.at or otherwise or self.clearings(span.id)[0]
        return Home(
            point, span.level + spot.height, None if span.sky else span.level, span.id, piece.id if piece else None
        )

    def homes(self, together: Sequence[Placement]) -> dict[str, Home]:
        """Where the tokens in one span stand. Each has a favourite place, so few move when another comes or goes."""
        homes = {each.id: self.home(each) for each in together if each.at or each.feature or each.threshold}
        if len(homes) == len(together):
            return homes
        every = self.clearings(together[0].span)
        free = [at for at in every if all(math.dist(at, home.point) > 2.6 * self.unit for home in homes.values())]
        favourites = every[: min(_FAVOURITES, math.ceil(len(every) / 2))]
        for each in together:
            if each.id not in homes:
                free = free or list(every)
                wish = favourites[crc32(each.id.encode()) % len(favourites)]
                homes[each.id] = self.home(each, free.pop(free.index(wish) if wish in free else 0))
        return homes
