"""One active tool gets a view's input. What it leaves unhandled selects, drags tokens and pans."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPolygonF

from vtt.model import Point, Spot


class Projection(Protocol):
    """How a view puts the scene on the screen."""

    @property
    def side(self) -> bool:
        """Whether this is the side view."""

    @property
    def scale(self) -> float:
        """Pixels to the metre."""

    def to_screen(self, point: Point, elevation: float = 0.0) -> QPointF: ...

    def to_plan(self, position: QPointF, elevation: float = 0.0) -> Point: ...

    def shows(self, span: str) -> bool:
        """Whether a span is in view, and not under a roof or cut away with the floors above."""

    def span_shape(self, span: str) -> QPolygonF:
        """A span's surface on the screen; empty if this view doesn't show it."""

    def feature_shape(self, feature: str) -> QPolygonF:
        """A terrain piece's outline on the screen; empty if this view doesn't show it."""


@dataclass(frozen=True, slots=True)
class Pointer:
    """The pointer, and all that is under it."""

    view: Projection
    position: QPointF
    plan: Point
    """The point on the surface under the pointer; over open sky, at the tool's `level`."""
    elevation: float
    """The elevation of `plan`. In the side view it is the pointer's own height, with its fraction."""
    span: str | None = None
    """A span of ground; None over open sky."""
    feature: str | None = None
    link: str | None = None
    """The link between two spans of ground whose border or bridge is within a few pixels."""
    creature: str | None = None
    spot: Spot | None = None
    """Where something dropped here would be: perhaps on high ground, in a threshold or in a sky span."""
    button: Qt.MouseButton = Qt.MouseButton.NoButton
    """The button pressed or released; in a move, the one that is held."""
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def control(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)

    def plan_at(self, elevation: float) -> Point:
        """The plan point under the pointer at a fixed elevation, which doesn't jump at a cliff."""
        return self.view.to_plan(self.position, elevation)


def polygon(view: Projection, points: Iterable[Point], elevation: float = 0.0) -> QPolygonF:
    """Plan points on the screen."""
    return QPolygonF([view.to_screen(point, elevation) for point in points])


class MapTool:
    """Override what you need, and return True from an input method to keep the event from the view.

    A tool that takes a press gets every move until the release. The middle button always pans.
    Views repaint after each event that the tool takes; at other times call `refresh`.
    """

    cursor = Qt.CursorShape.ArrowCursor
    level: float = 0.0
    """The elevation at which the pointer is taken to be while it is over open sky."""

    def __init__(self) -> None:
        self.watchers: list[Callable[[], None]] = []

    def refresh(self) -> None:
        """Repaint the overlay in every view that has this tool."""
        for watcher in self.watchers:
            watcher()

    def press(self, pointer: Pointer) -> bool:
        return False

    def move(self, pointer: Pointer) -> bool:
        """Called while hovering too."""
        return False

    def release(self, pointer: Pointer) -> bool:
        return False

    def double_click(self, pointer: Pointer) -> bool:
        return False

    def wheel(self, pointer: Pointer, notches: int) -> bool:
        """Positive is away from the user. A touchpad sends many events of 0 notches between whole ones."""
        return False

    def key(self, event: QKeyEvent) -> bool:
        return False

    def leave(self) -> None:
        """The pointer has left the view."""

    def cancel(self) -> None:
        """The tool is put down: drop any gesture in progress."""

    def paint_under(self, painter: QPainter, view: Projection) -> None:
        """Draw on the ground, under labels and tokens, in screen coordinates."""

    def paint(self, painter: QPainter, view: Projection) -> None:
        """Draw over the map, in screen coordinates."""
