"""What phones need from the window, which alone can paint."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from vtt.engine import Play, Ruleset
from vtt.engine.realm.chart import RealmChart
from vtt.model import Creature, Point


class PaintedMap(Protocol):
    """The players' map without its tokens. A place on it is given as shares of its width and height."""

    name: str
    data: bytes
    size: tuple[int, int]
    labels: list[tuple[str, Point]]

    def shares(self, point: Point, elevation: float) -> Point: ...

    def point_at(self, shares: Point) -> tuple[Point, float]:
        """The plan point that is seen there, and its elevation."""

    def feet(self, play: Play) -> Mapping[str, Point]:
        """Where each creature stands."""


class PaintedRealm(NamedTuple):
    name: str
    data: bytes


class PhonePainter(Protocol):
    def token(self, creature: Creature) -> bytes: ...

    @property
    def handout(self) -> Callable[[str], bytes]:
        """Gives the picture under a hash, on any thread: empty if it is missing or damaged."""

    def realm(self, ruleset: Ruleset, chart: RealmChart) -> PaintedRealm | None:
        """None until its islands have been painted."""

    def map(self, play: Play, who: str | None) -> PaintedMap | None:
        """The map at the floor that a creature is on; None until it has been painted."""
