"""Where the map is seen from, and the way between the plan and the screen."""

import math
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QTransform

from vtt.model import Point, Scene

TILTED = 0.85
"""The tilt of the tilted view, until the slider is moved."""
STEEPEST = math.radians(60)
NEAREST, FARTHEST = 400.0, 0.01
RISE = 0.28
"""How tall a vertical span is drawn, beside a span's width."""


def level_metres(scene: Scene) -> float:
    """How tall a vertical span is drawn."""
    return scene.span_metres * RISE


def turned(point: Point, turn: int) -> Point:
    """A plan point after so many clockwise quarter turns."""
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turn % 4]


class Slant(NamedTuple):
    """What a tilt does: depth is shortened by `squash`, and height shows by `lift`."""

    squash: float
    lift: float

    @staticmethod
    def of(tilt: float) -> "Slant":
        return Slant(math.cos(tilt * STEEPEST), math.sin(tilt * STEEPEST))


@dataclass(frozen=True, slots=True)
class Camera:
    """A point of view. It suits a view of any size."""

    centre: Point = (0.0, 0.0)
    level: float = 0.0
    """The level of `centre`, the place in the middle of the view, round which it tilts and turns."""
    scale: float = 10.0
    """Pixels to the metre."""
    tilt: float = TILTED
    """How far the view is tilted: from 0, the plan, to 1."""
    turn: int = 0
    """Quarter turns clockwise."""

    def resized(self, was: QSize, now: QSize) -> "Camera":
        """The camera that shows in a view of one size all that this shows in another."""
        ratio = min(now.width() / max(1, was.width()), now.height() / max(1, was.height()))
        return replace(self, scale=max(FARTHEST, self.scale * ratio))


class Lens:
    """A camera in a view of some size.

    Scenery is projected to *flat* coordinates, in metres, which only tilt and turn affect.
    Panning and zooming are then one transform from flat to screen.
    """

    def __init__(self, camera: Camera, size: QSize, rise: float) -> None:
        self.camera = camera
        self.size = self.whole = QSize(size)
        """Of the part in hand, and of all the view."""
        self.rise = rise
        self.scale = camera.scale
        self.slant = Slant.of(camera.tilt)
        x, y = self.flat(camera.centre, camera.level)
        # Whole pixels, so that a pan moves the picture without resampling it.
        self.left = round(size.width() / 2 - x * self.scale)
        self.top = round(size.height() / 2 - y * self.scale)

    @property
    def key(self) -> tuple[Camera, int, int, float]:
        """Equal for lenses that draw alike."""
        return self.camera, self.size.width(), self.size.height(), self.rise

    @property
    def transform(self) -> QTransform:
        """The transform from flat coordinates to the screen's."""
        return QTransform(self.scale, 0, 0, self.scale, self.left, self.top)

    @property
    def rect(self) -> QRectF:
        """The whole view, on the screen."""
        return QRectF(0, 0, self.size.width(), self.size.height())

    @property
    def window(self) -> QRectF:
        """What is in view, in flat coordinates."""
        x, y = self.unscreen(QPointF())
        return QRectF(x, y, self.size.width() / self.scale, self.size.height() / self.scale)

    def within(self, box: QRect) -> "Lens":
        """The lens of a view that shows only a part of this one, or reaches past it."""
        part = copy(self)
        part.size, part.left, part.top = box.size(), self.left - box.left(), self.top - box.top()
        return part

    def flat(self, point: Point, elevation: float = 0.0) -> Point:
        u, v = turned(point, self.camera.turn)
        return u, v * self.slant.squash - elevation * self.rise * self.slant.lift

    def unscreen(self, position: QPointF) -> Point:
        """Turn the screen's coordinates into flat ones."""
        return (position.x() - self.left) / self.scale, (position.y() - self.top) / self.scale

    def xy(self, point: Point, elevation: float = 0.0) -> Point:
        """Like `to_screen`, as plain numbers."""
        x, y = self.flat(point, elevation)
        return x * self.scale + self.left, y * self.scale + self.top

    def to_screen(self, point: Point, elevation: float = 0.0) -> QPointF:
        return QPointF(*self.xy(point, elevation))

    def to_plan(self, position: QPointF, elevation: float = 0.0) -> Point:
        """The plan point that is seen there, if it is at that elevation."""
        x, y = self.unscreen(position)
        return turned((x, (y + elevation * self.rise * self.slant.lift) / self.slant.squash), -self.camera.turn)

    def panned(self, by: QPointF) -> Camera:
        """The camera after the picture is dragged so many pixels."""
        east, south = turned((by.x() / self.scale, by.y() / self.scale / self.slant.squash), -self.camera.turn)
        x, y = self.camera.centre
        return replace(self.camera, centre=(x - east, y - south))

    def zoomed(self, factor: float, about: QPointF) -> Camera:
        """The camera after a zoom that leaves one screen point where it is."""
        scale = min(NEAREST, max(FARTHEST, self.scale * factor))
        middle = QPointF(self.size.width() / 2, self.size.height() / 2)
        return replace(self.panned((middle - about) * (1 - self.scale / scale)), scale=scale)
