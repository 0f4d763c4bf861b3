"""What scenery is made of. A face keeps its three dimensions, and is flattened each time it is painted.

A vertex is (u, v, z) in metres: rightward, toward the viewer, and up, after the camera's turn.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from vtt.model import Point
from vtt.ui.map.core.camera import Lens, Slant
from vtt.ui.map.scenery.paints import NO_BRUSH, NO_PEN
from vtt.ui.map.scenery.textures import tile

Vertex = tuple[float, float, float]
Paint = QBrush | str
"""A brush, or the name of a texture."""


def polygon_of(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


class Canvas:
    """A painter set up for one lens."""

    def __init__(self, painter: QPainter, lens: Lens, *, draft: bool = False) -> None:
        self.painter = painter
        self.lens = lens
        self.slant = lens.slant
        self.draft = draft
        self.pixels = lens.scale * painter.device().devicePixelRatioF()
        """Device pixels to the metre."""
        self.picture: Callable[[float], None] | None = None
        """Paints the backdrop at a height."""
        self._textures: dict[str, QBrush] = {}
        painter.setTransform(lens.transform, True)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, not draft)

    def brush(self, paint: Paint) -> QBrush:
        if not isinstance(paint, str):
            return paint
        if paint not in self._textures:
            self._textures[paint] = self._texture(paint)
        return self._textures[paint]

    def _texture(self, kind: str) -> QBrush:
        """Tiles are made at the size they are seen at, because Qt copies pixels far faster than it scales them."""
        side = self.lens.rise * 4.5 * self.pixels
        side /= 2 ** max(0, math.ceil(math.log2(max(1, side) / 900)))
        squash = 1 if kind == "cliff" else 0.75 if self.draft else round(self.slant.squash, 1)
        width = max(8, round(side / 8) * 8)
        made = QBrush(tile(kind, width, round(width * squash)))
        made.setTransform(QTransform.fromScale(1 / self.pixels, 1 / self.pixels))
        return made


class Face:
    """A polygon at any angle."""

    __slots__ = ("edge", "paint", "vertices")

    def __init__(self, vertices: Sequence[Vertex], paint: Paint = NO_BRUSH, edge: QPen = NO_PEN) -> None:
        self.vertices = vertices
        self.paint = paint
        self.edge = edge

    def flat(self, slant: Slant) -> QPolygonF:
        squash, lift = slant
        return QPolygonF([QPointF(u, v * squash - z * lift) for u, v, z in self.vertices])

    def draw(self, canvas: Canvas) -> None:
        painter = canvas.painter
        painter.setPen(self.edge)
        painter.setBrush(canvas.brush(self.paint))
        painter.drawPolygon(self.flat(canvas.slant))


def _corners(shape: QPolygonF, low: float, high: float) -> tuple[Vertex, Vertex]:
    box = shape.boundingRect()
    return (box.left(), box.top(), low), (box.right(), box.bottom(), high)


class Floor(Face):
    """A level polygon. Qt flattens it in one call, however many corners it has."""

    __slots__ = ("shape", "z")

    def __init__(self, shape: QPolygonF, z: float, paint: Paint = NO_BRUSH, edge: QPen = NO_PEN) -> None:
        super().__init__(_corners(shape, z, z), paint, edge)
        self.shape = shape
        self.z = z

    def flat(self, slant: Slant) -> QPolygonF:
        return QTransform(1, 0, 0, slant.squash, 0, -self.z * slant.lift).map(self.shape)


class UprightFace(Face):
    """An upright surface that hangs from a line."""

    __slots__ = ("back", "high", "line", "low")

    def __init__(self, line: Sequence[Point], low: float, high: float, paint: Paint, edge: QPen = NO_PEN) -> None:
        self.line, self.back = polygon_of(line), polygon_of(reversed(line))
        super().__init__(_corners(self.line, low, high), paint, edge)
        self.low, self.high = low, high

    def flat(self, slant: Slant) -> QPolygonF:
        squash, lift = slant
        shape = QTransform(1, 0, 0, squash, 0, -self.high * lift).map(self.line)
        shape.append(QTransform(1, 0, 0, squash, 0, -self.low * lift).map(self.back))  # type: ignore[call-overload]
        return shape


class Stroke(Face):
    """An open line."""

    __slots__ = ()

    def __init__(self, vertices: Sequence[Vertex], edge: QPen) -> None:
        super().__init__(vertices, NO_BRUSH, edge)

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.setPen(self.edge)
        canvas.painter.drawPolyline(self.flat(canvas.slant))


class Hatch(Stroke):
    """Many separate lines, each between a pair of vertices."""

    __slots__ = ()

    def draw(self, canvas: Canvas) -> None:
        squash, lift = canvas.slant
        canvas.painter.setPen(self.edge)
        canvas.painter.drawLines([QPointF(u, v * squash - z * lift) for u, v, z in self.vertices])


class Billboard(Face):
    """A picture that always faces the viewer. `make` is given the width wanted, in pixels."""

    __slots__ = ("centre", "high", "make", "wide")

    def __init__(self, centre: Vertex, wide: float, high: float, make: Callable[[int], QPixmap]) -> None:
        u, v, z = centre
        super().__init__(((u - wide / 2, v - high / 2, z - high / 2), (u + wide / 2, v + high / 2, z + high / 2)))
        self.centre, self.wide, self.high, self.make = centre, wide, high, make

    def _box(self, slant: Slant) -> QRectF:
        u, v, z = self.centre
        return QRectF(u - self.wide / 2, v * slant.squash - z * slant.lift - self.high / 2, self.wide, self.high)

    def flat(self, slant: Slant) -> QPolygonF:
        box = self._box(slant)
        return QPolygonF(box.adjusted(self.wide / 8, self.high / 8, -self.wide / 8, -self.high / 8))

    def draw(self, canvas: Canvas) -> None:
        pixmap = self.make(min(512, 8 << int(self.wide * canvas.pixels / 8).bit_length()))
        canvas.painter.drawPixmap(self._box(canvas.slant), pixmap, pixmap.rect())


class ClippedFaces(Face):
    """Faces that show only on some floors: shadows, which must not fall on the sky."""

    __slots__ = ("faces", "floors")

    def __init__(self, floors: Sequence[Floor], faces: Sequence[Face]) -> None:
        super().__init__([vertex for face in faces for vertex in face.vertices])
        self.floors, self.faces = floors, faces

    def draw(self, canvas: Canvas) -> None:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for floor in self.floors:
            path.addPolygon(floor.flat(canvas.slant))
        canvas.painter.save()
        canvas.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        for face in self.faces:
            face.draw(canvas)
        canvas.painter.restore()


class BackdropFace(Face):
    """The scene's backdrop, at a height."""

    __slots__ = ()

    def draw(self, canvas: Canvas) -> None:
        if canvas.picture:
            canvas.picture(self.vertices[0][2])


class Box(NamedTuple):
    left: float
    right: float
    far: float
    near: float
    low: float
    high: float


@dataclass(slots=True, eq=False)
class SceneryItem:
    """Faces that are painted together: a span's top, a stretch of cliff, a house."""

    z: float
    """The top of a part of the land; the foot of something that stands on it."""
    v: float
    span: str | None = None
    feature: str | None = None
    link: str | None = None
    leads: str | None = None
    """The span at the other end, if this is the way to another floor."""
    top: Floor | None = None
    """The surface of a span, if that is what this is."""
    beneath: bool = False
    """Whether the item is the rock under an island."""
    distant: bool = False
    """Whether the item is country round the map, which a view need not hold."""
    faces: list[Face] = field(default_factory=list)
    rough: list[Face] = field(default_factory=list)
    """The few faces that stand in while the view tilts, and from far away."""
    solid: list[Face] = field(default_factory=list)
    """The faces that can be pointed at, and that hide what is behind them."""
    box: Box = Box(0, 0, 0, 0, 0, 0)  # noqa: RUF009

    def add(self, face: Face) -> None:
        """A part of its body."""
        self.faces.append(face)
        self.rough.append(face)
        self.solid.append(face)

    def close(self, margin: float) -> "SceneryItem":
        """Work out its bounds, with room for the width of its lines."""
        us, vs, zs = zip(*(vertex for face in (*self.faces, *self.rough) for vertex in face.vertices), strict=True)
        self.box = Box(min(us) - margin, max(us) + margin, min(vs) - 2 * margin, max(vs) + 2 * margin, min(zs), max(zs))
        return self

    def rows(self, slant: Slant) -> tuple[float, float]:
        """The item's top and bottom when flat."""
        _, _, far, near, low, high = self.box
        return far * slant.squash - high * slant.lift, near * slant.squash - low * slant.lift

    def holds(self, point: QPointF, slant: Slant) -> bool:
        return any(face.flat(slant).containsPoint(point, Qt.FillRule.WindingFill) for face in self.solid)
