"""What a held button can be doing. Each drag turns the pointer into the edit that letting go would make."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from vtt.geometry import plane
from vtt.mapping.commands import Move, Raise, Reshape, SetPieces
from vtt.mapping.edits.base import MapEdit
from vtt.mapping.selection import Selection
from vtt.model import Feature, Point, Scene
from vtt.ui import theme
from vtt.ui.build import drawing
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.map.input.tool import Pointer, Projection

COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_SLOP = 4
"""Pixels that a click may slip before it is a drag."""


class Drag:
    """A press and what follows it. The base class is a press that can only be a click."""

    def __init__(self, build: BuildState, start: Pointer) -> None:
        self.build, self.start, self.last = build, start, start
        self.moved = False
        self.words = ""
        """Shown beside the pointer."""

    def follow(self, pointer: Pointer) -> MapEdit | None:
        self.last = pointer
        self.moved = self.moved or aim.apart(pointer.position, self.start.position) > theme.px(_SLOP)
        return self.edit(pointer) if self.moved else None

    def edit(self, pointer: Pointer) -> MapEdit | None:
        return None

    def drop(self, edit: MapEdit | None) -> None:
        if edit is not None:
            self.build.do(edit)

    def paint(self, painter: QPainter, view: Projection) -> None:
        """Draw whatever the edit's preview doesn't show."""

    def shift(self, pointer: Pointer, level: float) -> Point:
        """How far the pointer has gone on the plan."""
        return plane.tidy(plane.offset(self.start.plan_at(level), pointer.plan_at(level)))


class Band(Drag):
    """A rubber band, which adds to the selection."""

    @property
    def box(self) -> QRectF:
        return QRectF(self.start.position, self.last.position).normalized()

    def drop(self, edit: MapEdit | None) -> None:
        build = self.build
        build.select(build.selection.plus(aim.things_in(build.scene, self.start.view, self.box)))

    def paint(self, painter: QPainter, view: Projection) -> None:
        if self.moved:
            drawing.patch(painter, QPolygonF(self.box), drawing.CHOSEN, width=1)


class Moving(Drag):
    def __init__(self, build: BuildState, start: Pointer, what: Selection, *, join: bool = True) -> None:
        super().__init__(build, start)
        self.what, self.join = what, join
        scene = build.scene
        self.piece = scene.features[what.features[0]] if what.features and len(what.items) == 1 else None

    def edit(self, pointer: Pointer) -> MapEdit | None:
        by = self._piece_shift(self.piece, pointer) if self.piece else self.shift(pointer, self.start.elevation)
        self.words = f"{math.hypot(*by):.0f} m"
        return Move(what=self.what, by=by, join=self.join) if any(by) else None

    def _piece_shift(self, piece: Feature, pointer: Pointer) -> Point:
        """A piece's foot goes with the pointer, up and down cliffs."""
        scene, view = self.build.scene, pointer.view
        level = scene.spans[piece.span].level
        foot = view.to_screen(piece.at, level) + pointer.position - self.start.position
        ground = aim.footing(scene, Pointer(view, foot, piece.at, level))
        return plane.tidy(plane.offset(piece.at, ground.at if ground else view.to_plan(foot, level)))


class Reshaping(Drag):
    def __init__(self, build: BuildState, start: Pointer, edge: aim.GroundPoint) -> None:
        super().__init__(build, start)
        self.edge = edge

    def edit(self, pointer: Pointer) -> MapEdit | None:
        by = self.shift(pointer, self.edge.span.level)
        return Reshape(span=self.edge.span.id, grip=self.edge.at, by=by) if any(by) else None


def raise_words(build: BuildState, edit: Raise) -> str:
    level = build.scene.spans[edit.what.spans[0]].level + edit.by
    one = len(edit.what.spans) == 1
    return f"{edit.label(build.seat.play)} " + (f"to {drawing.level_words(level)}" if one else f"by {abs(edit.by)}")


class Lifting(Drag):
    """Up and down: spans change their level, and high ground its height."""

    def __init__(self, build: BuildState, start: Pointer, what: Selection, *, whole: bool = False) -> None:
        super().__init__(build, start)
        self.what, self.whole = what, whole
        view = start.view
        # In the plan a level has no height on the screen.
        self.step = max(view.to_screen((0, 0), 0).y() - view.to_screen((0, 0), 1).y(), 1 if view.side else theme.px(24))

    def edit(self, pointer: Pointer) -> MapEdit | None:
        by, self.words = round((self.start.position.y() - pointer.position.y()) / self.step), ""
        if by and self.what.spans:
            edit = Raise(what=Selection.of("spans", *self.what.spans), by=by, whole=self.whole)
            self.words = raise_words(self.build, edit)
            return edit
        if by and self.what.features:
            height = max(0, min(100, self.build.scene.features[self.what.features[0]].height + by))
            self.words = f"High ground {height}" if height else "No high ground"
            return SetPieces(what=self.what, values={"height": height})
        return None


def facing_handle(view: Projection, scene: Scene, piece: Feature) -> tuple[QPointF, QPointF]:
    """The foot of a piece of cover, and the handle that turns its facing."""
    level = scene.spans[piece.span].level
    tip = plane.toward(piece.at, 90 if piece.facing is None else piece.facing, scene.span_metres * 0.36)
    return view.to_screen(piece.at, level), view.to_screen(tip, level)


class Facing(Drag):
    """Cover hides from the side that its handle is pulled to, or from all sides when it is pushed home."""

    def __init__(self, build: BuildState, start: Pointer, piece: Feature) -> None:
        super().__init__(build, start)
        self.piece = piece

    def edit(self, pointer: Pointer) -> MapEdit | None:
        scene = self.build.scene
        point = pointer.plan_at(scene.spans[self.piece.span].level)
        home = math.dist(point, self.piece.at) < scene.span_metres * 0.1
        facing = None if home else round(plane.bearing(self.piece.at, point) / 15) * 15.0 % 360
        self.words = "Hides from " + ("every side" if facing is None else f"the {COMPASS[round(facing / 45) % 8]}")
        return SetPieces(what=Selection.of("features", self.piece.id), values={"facing": facing})
