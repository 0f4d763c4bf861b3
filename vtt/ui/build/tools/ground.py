"""The tools that make and shape ground: drawing, stamping, cutting and painting."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPolygonF

from vtt.geometry import plane
from vtt.mapping.commands import Cut, Divide, Draw, Paint, Stamp
from vtt.mapping.edits.base import MapEdit
from vtt.mapping.free_space import room_beside
from vtt.mapping.selection import Selection
from vtt.model import Point
from vtt.ui.build import drawing, overlay
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.build.tools.base import BuildTool
from vtt.ui.build.tools.drags import Drag
from vtt.ui.map.input.tool import Pointer, Projection, polygon
from vtt.ui.map.scenery.paints import ground_colour, tint

_MOST_POINTS = 10_000
_OPEN = 0.62
"""A stroke whose ends are farther apart than this share of its length is a line, not a loop."""


class FreehandDrag(Drag):
    """A freehand line. As a loop it lies at one level; as a cut it follows the ground up and down."""

    def __init__(self, build: BuildState, start: Pointer, *, cuts_only: bool) -> None:
        super().__init__(build, start)
        self.cuts_only = cuts_only
        self.floor = build.room_floor
        self.level = aim.level_near(build.scene, start) if self.floor is None else self.floor
        self.trail: list[tuple[Pointer, aim.GroundPoint | None]] = []
        self.loop: list[Point] = []
        self._add(start)

    def _add(self, pointer: Pointer) -> None:
        if len(self.trail) < _MOST_POINTS:
            self.trail.append((pointer, aim.footing(self.build.scene, pointer)))
            self.loop.append(plane.tidy(pointer.plan_at(self.level)))

    @property
    def cuts(self) -> bool:
        line = math.dist(self.loop[0], self.loop[-1]) > _OPEN * plane.length(self.loop)
        return self.cuts_only or (line and any(ground for _, ground in self.trail))

    def edit(self, pointer: Pointer) -> MapEdit | None:
        if aim.apart(pointer.position, self.trail[-1][0].position) >= 2:
            self._add(pointer)
        self.words = "Cut" if self.cuts else overlay.size_words(tuple(self.loop)) if len(self.loop) > 2 else ""
        return None

    def _cut(self) -> Cut:
        """Off the ground, a point is taken at the level of the ground that comes next or last."""
        on = [n for n, (_, ground) in enumerate(self.trail) if ground]
        grounds = [ground for _, ground in self.trail if ground]
        if not grounds:
            return Cut(stroke=tuple(self.loop), floor=self.floor)
        before = (pointer.plan_at(grounds[0].span.level) for pointer, _ in self.trail[: on[0]])
        after = (pointer.plan_at(grounds[-1].span.level) for pointer, _ in self.trail[on[-1] + 1 :])
        bodies = [ground.span.body for ground in grounds]
        stroke = (*before, *(ground.at for ground in grounds), *after)
        floor = self.floor if any(ground.span.host for ground in grounds) else None
        return Cut(stroke=tuple(map(plane.tidy, stroke)), body=max(bodies, key=bodies.count), floor=floor)

    def drop(self, edit: MapEdit | None) -> None:
        if self.cuts:
            self.build.do(self._cut())
        else:
            self.build.make(Draw(stroke=tuple(self.loop), ground=self.build.ground, floor=self.floor))

    def paint(self, painter: QPainter, view: Projection) -> None:
        line = polygon(view, self.loop, self.level)
        if self.cuts:
            drawing.line(painter, line, drawing.HOVERED, 2, Qt.PenStyle.DashLine)
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint(ground_colour(self.build.ground), 0.6))
        painter.drawPolygon(line, Qt.FillRule.WindingFill)
        drawing.line(painter, QPolygonF([line.last(), line.first()]), drawing.HOVERED, 1, Qt.PenStyle.DotLine)
        drawing.line(painter, line, drawing.HOVERED)


class _NoStroke(Drag):
    """A stroke needs both of the plan's directions, and the side view has one."""

    def drop(self, edit: MapEdit | None) -> None:
        self.build.seat.say("Draw in the map above. In the side view, Select and Raise drag spans up and down.")


class _Sketching(BuildTool):
    cursor = Qt.CursorShape.CrossCursor
    cuts_only = False

    def begin(self, pointer: Pointer) -> Drag | None:
        if pointer.view.side:
            return _NoStroke(self.build, pointer)
        return FreehandDrag(self.build, pointer, cuts_only=self.cuts_only)

    def stamp_beside(self) -> None:
        build = self.build
        floor = build.room_floor
        at = room_beside(
            build.scene, build.selection, build.map_view.camera.centre, 0.42 if floor is None else 0.25, floor
        )
        build.make(Stamp(at=at, ground=build.ground, floor=floor))

    def advice(self) -> str:
        indoors = self.lays_ground and self.build.room_floor is not None
        return (
            f"{self.title} a room on this floor. Where it meets another, click the wall for a door."
            if indoors
            else self.hint
        )


class DrawTool(_Sketching):
    title, shortcut, lays_ground = "Draw", "D", True
    hint = "Draw a loop for an island, or beside one to add to it. Then draw lines across it to cut it into spans."

    def click(self, pointer: Pointer) -> None:
        if pointer.span:
            self.build.select(Selection.of("spans", pointer.span))
        else:
            self.build.seat.say("A click encloses no ground. Hold the button and draw a loop.")

    def enter(self) -> None:
        self.stamp_beside()


class CutTool(_Sketching):
    title, shortcut, cuts_only = "Cut", "C", True
    hint = "Draw a line from edge to edge to cut spans in two. A click divides a span into pieces of the usual size."

    def hover(self, pointer: Pointer) -> None:
        if pointer.span:
            self.words = overlay.size_words(self.build.scene.spans[pointer.span].outline)

    def click(self, pointer: Pointer) -> None:
        if pointer.span:
            self.build.do(Divide(what=Selection.of("spans", pointer.span)))

    def enter(self) -> None:
        if self.build.selection.spans:
            self.build.do(Divide(what=self.build.selection))


class _Stamping(Drag):
    def __init__(self, tool: "StampTool", start: Pointer) -> None:
        super().__init__(tool.build, start)
        self.tool = tool

    def edit(self, pointer: Pointer) -> MapEdit | None:
        return self.tool.stamp(pointer)

    def drop(self, edit: MapEdit | None) -> None:
        self.tool.click(self.last)


class StampTool(_Sketching):
    title, shortcut, lays_ground = "Stamp", "S", True
    hint = "Click to add a span of the usual size. It snaps to the spans beside it. Enter stamps beside the selection."

    def stamp(self, pointer: Pointer) -> Stamp:
        floor = self.build.room_floor
        at = pointer.plan_at(aim.level_near(self.build.scene, pointer) if floor is None else floor)
        return Stamp(at=plane.tidy(at), ground=self.build.ground, floor=floor)

    def hover(self, pointer: Pointer) -> None:
        self.show(self.stamp(pointer))

    def begin(self, pointer: Pointer) -> Drag | None:
        return _Stamping(self, pointer)

    def click(self, pointer: Pointer) -> None:
        self.build.make(self.stamp(pointer))

    def enter(self) -> None:
        self.stamp_beside()


class _Painting(Drag):
    def __init__(self, build: BuildState, start: Pointer) -> None:
        super().__init__(build, start)
        self.spans = [start.span]

    def edit(self, pointer: Pointer) -> MapEdit | None:
        self.spans.append(pointer.span)
        spans = dict.fromkeys(filter(None, self.spans))
        return Paint(what=Selection.of("spans", *spans), ground=self.build.ground)


class Brush(BuildTool):
    title, shortcut, lays_ground = "Paint", "P", True
    hint = "Choose a type of ground, then click spans or sweep across them."
    cursor = Qt.CursorShape.PointingHandCursor

    def hover(self, pointer: Pointer) -> None:
        if pointer.span:
            self.show(Paint(what=Selection.of("spans", pointer.span), ground=self.build.ground))
            self.words = self.build.ground.capitalize()

    def begin(self, pointer: Pointer) -> Drag | None:
        return _Painting(self.build, pointer) if pointer.span else None

    def click(self, pointer: Pointer) -> None:
        if pointer.span:
            self.build.do(Paint(what=Selection.of("spans", pointer.span), ground=self.build.ground))

    def enter(self) -> None:
        if self.build.selection.spans:
            self.build.do(Paint(what=self.build.selection, ground=self.build.ground))
