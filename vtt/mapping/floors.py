"""What lies on which floor, and which rooms belong to what."""

from collections.abc import Collection

from vtt.geometry import plane
from vtt.model import Point, Scene, Span


def is_surface(span: Span) -> bool:
    """Whether a span is ground in its own right: no bridge, and no floor of another span."""
    return not (span.sky or span.bridge or span.host)


def same_floor(a: Span, b: Span) -> bool:
    """Whether two spans share out one surface, so that they can be merged and can't overlap."""
    if a.body != b.body or a.sky or b.sky or a.bridge or b.bridge:
        return False
    if a.roofed or b.roofed or a.host or b.host:
        return a.level == b.level and a.roofed == b.roofed
    return True


def with_rooms(scene: Scene, spans: Collection[str], pieces: Collection[str] = ()) -> list[str]:
    """Some spans, and all the rooms of those and of some pieces. Each room comes after its host."""
    rooms = [span for span in scene.spans.values() if span.host]
    found = dict.fromkeys(spans)
    more = [room.id for room in rooms if room.piece in pieces and is_ground_floor(scene, room)]
    while True:
        found |= dict.fromkeys(more)
        if not (more := [room.id for room in rooms if room.host in found and room.id not in found]):
            return list(found)


def is_ground_floor(scene: Scene, room: Span) -> bool:
    """Whether a span is the inside of a piece, and not a storey above that."""
    host = scene.spans.get(room.host or "")
    return room.piece is not None and (host is None or host.piece != room.piece)


def inside_of(scene: Scene, piece: str) -> Span | None:
    """A piece's ground floor, if it has one."""
    return next((room for room in scene.spans.values() if room.piece == piece and is_ground_floor(scene, room)), None)


def ground_at(scene: Scene, point: Point, floor: int | None = None) -> list[Span]:
    """The ground at a point, from the top down: as seen from outside, or with all above a floor cut away."""
    stack = [span for span in plane.spans_at(scene, point) if not span.sky]
    if floor is None:
        return [span for span in stack if not (span.host and span.roofed)]
    return sorted((span for span in stack if span.level <= floor), key=lambda span: (-span.level, not span.roofed))


def successor(before: Scene, scene: Scene, span: str, point: Point) -> Span | None:
    """The ground that holds a point of a span after an edit: itself, or another part of the same floor."""
    own = scene.spans.get(span)
    if own and (own is before.spans.get(span) or not own.outline or plane.contains(own.outline, point)):
        return own
    was = own or before.spans[span]
    beside = (s for s in scene.spans.values() if same_floor(s, was) or (is_surface(was) and is_surface(s)))
    return next((other for other in beside if other.body == was.body and plane.contains(other.outline, point)), None)
