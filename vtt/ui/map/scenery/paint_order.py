"""Scenery in painting order, and what is seen at a point.

Along any line of sight from above, whatever is higher is nearer. So the land is painted from the lowest part up.
What stands on it follows, from far to near, each cut by the higher land that is in front of it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF

from vtt.model import Point
from vtt.ui.map.core.camera import Slant
from vtt.ui.map.scenery.faces import Box, Canvas, Floor, SceneryItem

_FAR = 9.0
"""With fewer pixels than this to a vertical span, details would be specks."""
_MOST_STRIPS = 200


def _outermost(boxes: list[Box]) -> list[Box]:
    """The few that can be at the edge of the picture at some tilt."""
    if not boxes:
        return []
    found = [min(boxes, key=lambda box: box.left), max(boxes, key=lambda box: box.right)]
    highest, lowest = -math.inf, math.inf
    for box in sorted(boxes, key=lambda box: box.far):
        if box.high > highest:
            highest = box.high
            found.append(box)
    for box in sorted(boxes, key=lambda box: -box.near):
        if box.low < lowest:
            lowest = box.low
            found.append(box)
    return found


def _extent(boxes: list[Box], slant: Slant) -> QRectF:
    if not boxes:
        return QRectF()
    top = min(box.far * slant.squash - box.high * slant.lift for box in boxes)
    bottom = max(box.near * slant.squash - box.low * slant.lift for box in boxes)
    return QRectF(QPointF(boxes[0].left, top), QPointF(boxes[1].right, bottom))


class Scenery:
    def __init__(self, lying: list[SceneryItem], standing: list[SceneryItem], rise: float) -> None:
        self.lying = sorted(lying, key=lambda item: (item.z, item.top is not None, item.v))
        self.standing = sorted(standing, key=lambda item: (item.v, item.z))
        self.rise = rise
        self.tops: dict[str, Floor] = {item.span: item.top for item in lying if item.span and item.top}
        self.pieces = {item.feature: item for item in standing if item.feature}
        self.exits = [item for item in standing if item.leads]
        self._covers: dict[SceneryItem, list[SceneryItem]] = {}
        items = (*lying, *standing)
        wide = max((item.box.right for item in items), default=0) - min((item.box.left for item in items), default=0)
        self._strip = max(rise * 1.5, wide / _MOST_STRIPS)

    def __len__(self) -> int:
        return len(self.lying) + len(self.standing)

    def bounds(self, slant: Slant) -> QRectF:
        """All that it covers when flat."""
        return _extent(self._outermost[0], slant)

    def framed(self, slant: Slant) -> QRectF:
        """The same, less the foot of the rock beneath, which a view can do without."""
        return _extent(self._outermost[1], slant)

    @cached_property
    def _outermost(self) -> tuple[list[Box], list[Box]]:
        items = (*self.lying, *self.standing)
        trimmed = [
            item.box._replace(low=item.box.high - (item.box.high - item.box.low) * (0.3 if item.beneath else 1))
            for item in items
            if not item.distant
        ]
        return _outermost([item.box for item in items]), _outermost(trimmed)

    def _strips(self, item: SceneryItem) -> range:
        return range(math.floor(item.box.left / self._strip), math.floor(item.box.right / self._strip) + 1)

    def _index(self, items: list[SceneryItem]) -> dict[int, list[SceneryItem]]:
        """Solid items by upright strip of the screen, which no tilt changes; the last painted first."""
        index = defaultdict(list)
        for item in reversed(items):
            for strip in self._strips(item) if item.solid else ():
                index[strip].append(item)
        return dict(index)

    @cached_property
    def _lying_at(self) -> dict[int, list[SceneryItem]]:
        return self._index(self.lying)

    @cached_property
    def _standing_at(self) -> dict[int, list[SceneryItem]]:
        return self._index(self.standing)

    def _in_front(self, thing: SceneryItem) -> list[SceneryItem]:
        """The higher land that could hide part of something at some tilt."""
        if thing not in self._covers:
            left, right, far, near, _, _ = thing.box
            self._covers[thing] = list(
                dict.fromkeys(
                    item
                    for strip in self._strips(thing)
                    for item in self._lying_at.get(strip, ())
                    if item.z > thing.z + 0.1
                    and (item.box.near > far if item.top else item.v > thing.v)
                    and item.box.far - near < (item.z - thing.z) * 1.8
                    and item.box.left < right
                    and item.box.right > left
                )
            )
        return self._covers[thing]

    def _hiding(self, thing: SceneryItem, slant: Slant) -> Iterator[QPolygonF]:
        top, bottom = thing.rows(slant)
        for item in self._in_front(thing):
            first, last = item.rows(slant)
            if item.top:
                # Above this row, the thing itself is higher than that ground.
                first = thing.v * slant.squash - item.z * slant.lift if thing.box.high > item.z else top
                first = max(first, top) if slant.lift > 0.05 else top
                below = QRectF(thing.box.left, first, thing.box.right - thing.box.left, bottom - first)
                if (
                    last > first
                    and bottom > first
                    and (cut := item.top.flat(slant).intersected(QPolygonF(below))).size()
                ):
                    yield cut
            elif first < bottom and last > top:
                yield from (face.flat(slant) for face in item.solid)

    def paint(self, canvas: Canvas) -> Iterator[None]:
        """Paint all that is in view, pausing after each item."""
        window, (squash, lift) = canvas.lens.window, canvas.slant
        west, east, north, south = window.left(), window.right(), window.top(), window.bottom()
        rough = canvas.draft or canvas.lens.scale * self.rise < _FAR
        for items in (self.lying, self.standing):
            cut = items is self.standing and not canvas.draft
            for item in items:
                left, right, far, near, low, high = item.box
                if (
                    left > east
                    or right < west
                    or far * squash - high * lift > south
                    or near * squash - low * lift < north
                ):
                    continue
                faces = item.rough if rough else item.faces
                hiding = list(self._hiding(item, canvas.slant)) if cut and faces else None
                if hiding:
                    canvas.painter.save()
                    self._cut_out(canvas, item, hiding)
                for face in faces:
                    face.draw(canvas)
                if hiding:
                    canvas.painter.restore()
                yield

    @staticmethod
    def _cut_out(canvas: Canvas, item: SceneryItem, shapes: list[QPolygonF]) -> None:
        top, bottom = item.rows(canvas.slant)
        box = QRectF(item.box.left, top, item.box.right - item.box.left, bottom - top)
        for shape in shapes:
            if shape.boundingRect().intersects(box):
                path = QPainterPath()
                path.addRect(box)
                path.addPolygon(shape)
                canvas.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)

    def _near(self, index: dict[int, list[SceneryItem]], point: Point, slant: Slant) -> Iterator[SceneryItem]:
        """The items whose bounds hold a flat point."""
        (x, y), (squash, lift) = point, slant
        for item in index.get(math.floor(x / self._strip), ()):
            left, right, far, near, low, high = item.box
            if far * squash - high * lift <= y <= near * squash - low * lift and left <= x <= right:
                yield item

    def at(self, point: Point, slant: Slant) -> Iterator[SceneryItem]:
        """All that is at a flat point, the nearest first, apart from the rock beneath."""
        hidden, at = [], QPointF(*point)
        for thing in self._near(self._standing_at, point, slant):
            if not thing.holds(at, slant):
                continue
            if any(shape.containsPoint(at, Qt.FillRule.OddEvenFill) for shape in self._hiding(thing, slant)):
                hidden.append(thing)
            else:
                yield thing
        yield from (
            item for item in self._near(self._lying_at, point, slant) if not item.beneath and item.holds(at, slant)
        )
        yield from hidden

    def hides(self, point: Point, v: float, z: float, slant: Slant, own: str | None) -> bool:
        """Whether something at depth v and height z, seen at a flat point, is behind land or a piece not its `own`."""
        at = QPointF(*point)
        for item in self._near(self._lying_at, point, slant):
            if item.z > z and (item.top or item.v > v) and item.holds(at, slant):
                return True
        return any(
            thing.feature not in (None, own)
            and thing.v > v + self.rise / 4
            and thing.box.high > z
            and thing.holds(at, slant)
            for thing in self._near(self._standing_at, point, slant)
        )
