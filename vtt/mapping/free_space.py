"""Finding room for something that is placed by keyboard, with no pointer to say where."""

import math

from vtt.geometry import plane
from vtt.mapping.selection import Selection
from vtt.model import Point, Scene


def room_beside(
    scene: Scene, what: Selection, otherwise: Point, spans: float = 0.42, floor: int | None = None
) -> Point:
    """A point so many spans clear of all ground, or of one floor's rooms, near the selection or else another point."""
    start, clear = what.centre(scene) if what else otherwise, spans * scene.span_metres
    outlines = [
        s.outline for s in scene.ground_spans() if s.outline and (floor is None or (s.host and s.level == floor))
    ]
    outlines.sort(key=lambda outline: math.dist(outline[0], start))
    metres = 0.0
    while True:
        for degrees in range(0, 360, 30):
            point = plane.tidy(plane.toward(start, degrees, metres))
            if all(plane.distance(outline, point) >= clear for outline in outlines):
                return point
        metres += scene.span_metres / 8


def room_in(scene: Scene, span: str) -> Point:
    """The point of a span that is farthest from its edge, its pieces and its tokens."""
    outline = scene.spans[span].outline
    if not outline:
        return (0.0, 0.0)
    taken = [feature.at for feature in scene.features_in(span)]
    taken += [plane.position(scene, place) for place in scene.placements.values() if place.span == span]
    (west, north), (east, south) = plane.bounds(outline)
    grid = [(west + (east - west) * x / 10, north + (south - north) * y / 10) for x in range(10) for y in range(10)]

    def clearance(point: Point) -> float:
        edge = math.dist(plane.nearest_on(plane.edges(outline), point), point)
        return min([2 * edge, *(math.dist(point, other) for other in taken)])

    inside = (point for point in grid if plane.contains(outline, point))
    return plane.tidy(max(inside, key=clearance, default=plane.middle(outline)))


def span_across(scene: Scene, span: str, point: Point, *, climbing: bool) -> str | None:
    """The likeliest far end of a ladder or a bridge from a point: another level, or ground that is not yet joined."""
    own = scene.spans[span]

    def fitness(other: str) -> tuple[bool, float]:
        link, far = scene.link(span, other), scene.spans[other]
        useful = far.level != own.level if climbing else link is None or link.added or link.kind == "gap"
        return not (useful and (link is not None or far.body != own.body)), gaps[other]

    others = (other for other in scene.ground_spans() if other.outline and other.id != span and not other.bridge)
    # Indoors a ladder goes to another floor; outdoors, neither a ladder nor a bridge leads into a room.
    others = (other for other in others if not other.host or (climbing and own.host))
    gaps = {other.id: plane.distance(other.outline, point) for other in others}
    near = [other for other, gap in gaps.items() if gap <= 2 * scene.span_metres]
    return None if own.sky else min(near, key=fitness, default=None)
