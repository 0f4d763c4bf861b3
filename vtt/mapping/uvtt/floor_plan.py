"""The walls, doors and furniture of a map that was drawn elsewhere, in metres."""

from typing import NamedTuple

from vtt.geometry.plane import between
from vtt.model import Point

Polyline = tuple[Point, ...]


class Portal(NamedTuple):
    """A door or a window, by its two ends."""

    start: Point
    end: Point
    window: bool = False

    @property
    def at(self) -> Point:
        return between(self.start, self.end)


class FloorPlan(NamedTuple):
    """The map reaches from (0, 0) to `size`. A cropped one has geometry beyond that."""

    size: Point
    walls: tuple[Polyline, ...] = ()
    objects: tuple[Polyline, ...] = ()
    portals: tuple[Portal, ...] = ()

    def holds(self, point: Point) -> bool:
        """Whether a point is on the map. Its very edge counts."""
        return all(-1e-6 <= value <= most + 1e-6 for value, most in zip(point, self.size, strict=True))
