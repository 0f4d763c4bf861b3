"""Build mode's tools for roads and lettering, the eraser, and placing a piece of the GM's own."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from vtt.engine import Command
from vtt.geometry import plane
from vtt.geometry.markings import paved
from vtt.mapping.edits.base import MapEdit
from vtt.mapping.edits.scenery import AddMarking, EraseMarkings
from vtt.mapping.edits.terrain import AddPiece
from vtt.mapping.free_space import room_in
from vtt.mapping.pieces import terrain_words
from vtt.model import Point, Spot
from vtt.model.scenery import MOST_POINTS, Marking, OwnPiece
from vtt.ui.build import drawing
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.build.tools.base import BuildTool
from vtt.ui.build.tools.drags import Drag
from vtt.ui.build.tools.placing import PiecePlacer
from vtt.ui.map.input.tool import Pointer, Projection
from vtt.ui.map.scenery.paints import pen
from vtt.ui.own_scenery.marked import lettering_shape
from vtt.ui.own_scenery.pointing import level_of, markings_at, smoothed
from vtt.ui.widgets.keys import key_name

ROADS = {
    "Road": (1 / 6, "#b08850"),
    "Path": (1 / 14, "#9a7446"),
    "Paved street": (1 / 4, "#a5a29c"),
}
"""Each kind's width in spans, and its colour."""
_ON_THE_MAP = "Draw on the map itself, not on the side view."


class OwnPlacer(PiecePlacer):
    def __init__(self, build: BuildState, own: OwnPiece) -> None:
        super().__init__(build, "rocks")
        self.own, self.title = own, own.name
        self.about = f"{own.name}: {terrain_words(own)}"
        self.hint = f"{self.about}. Click a span to place it. Right-click its tile to change or remove it."

    def command_at(self, spot: Spot) -> Command | None:
        command = super().command_at(spot)
        return command.but(own=self.own) if isinstance(command, AddPiece) else None


class _MarkingTool(BuildTool):
    cursor = Qt.CursorShape.CrossCursor

    def press(self, pointer: Pointer) -> bool:
        if pointer.view.side and aim.is_left(pointer):
            self.build.seat.say(_ON_THE_MAP)
            return False
        return super().press(pointer)

    def _selected_points(self) -> list[tuple[str, Point]]:
        scene = self.build.scene
        return [(key, room_in(scene, key)) for key in self.build.selection.spans if scene.spans[key].outline]


class _Paving(Drag):
    def __init__(self, tool: "RoadTool", start: Pointer) -> None:
        super().__init__(tool.build, start)
        self.tool, self.line = tool, [start.position]

    def edit(self, pointer: Pointer) -> MapEdit | None:
        if pointer.shift:
            self.line = [self.start.position, pointer.position]
        elif aim.apart(self.line[-1], pointer.position) > 10:
            self.line.append(pointer.position)
        return None

    def drop(self, edit: MapEdit | None) -> None:
        self.tool.lay(smoothed([*self.line, self.last.position]))

    def paint(self, painter: QPainter, view: Projection) -> None:
        painter.setPen(pen(ROADS[self.tool.kind][1], self.tool.width * view.scale * 0.8, 0.75))
        painter.drawPolyline([*self.line, self.last.position])


class RoadTool(_MarkingTool):
    title = "Road"
    kind = "Road"
    hint = (
        f"Drag to lay a road; with {key_name('Shift')} it runs straight. "
        "R makes it a path or a paved street. It changes no rule."
    )

    @property
    def width(self) -> float:
        return ROADS[self.kind][0] * self.build.scene.span_metres

    def begin(self, pointer: Pointer) -> Drag | None:
        return _Paving(self, pointer)

    def hover(self, pointer: Pointer) -> None:
        self.words = self.kind

    def turn(self, degrees: float) -> None:
        self.words = self.kind = [*ROADS, *ROADS][[*ROADS].index(self.kind) + 1]
        self.refresh()

    def click(self, pointer: Pointer) -> None:
        self.build.seat.say("Drag along the way that the road takes.")

    def enter(self) -> None:
        ends, scene = self._selected_points(), self.build.scene
        if len(ends) < 2:
            self.build.seat.say("Select the spans that the road joins, or drag along its way.")
        else:
            self.lay([self.build.map_view.to_screen(at, scene.spans[span].level) for span, at in ends])

    def lay(self, line: list[QPointF]) -> None:
        """Along a line on the screen, on whatever ground is seen there."""
        build, view, points = self.build, self.build.map_view, []
        pixels = max(3, self.width * view.board_painter.scale * 0.6)
        last: tuple[str, Point] | None = None
        for x, y in paved([(at.x(), at.y()) for at in line], pixels):
            ground = aim.footing(build.scene, view.pointer_at(QPointF(x, y)))
            here = (ground.span.id, ground.at) if ground and not ground.span.bridge else None
            joined = here and last and build.scene.spans[last[0]].level == build.scene.spans[here[0]].level
            if here and last and joined:
                points += [(here[0], at) for at in paved([last[1], here[1]], self.width)][1:]
            elif here:
                points.append(here)
            last = here
        if len(points) < 2:
            build.seat.say("A road needs ground to lie on.")
        elif len(points) > MOST_POINTS:
            build.seat.say("That is too long for one road. Lay it in parts.")
        else:
            road = Marking(id="", kind="road", points=tuple(points), width=self.width, colour=ROADS[self.kind][1])
            build.do(AddMarking(marking=road))


def _outline(painter: QPainter, view: Projection, build: BuildState, marking: Marking) -> None:
    scene = build.scene
    if marking.kind == "lettering":
        level = level_of(scene, marking, marking.span)
        corners = QPolygonF(lettering_shape(marking).boundingRect()).toList()
        line = [view.to_screen((at.x(), at.y()), level) for at in corners]
    else:
        line = [view.to_screen(at, level_of(scene, marking, span)) for span, at in marking.points]
    drawing.line(painter, line, drawing.HOVERED, 2, Qt.PenStyle.DashLine)


class _Shifting(Drag):
    """Lettering is dragged to another place."""

    def __init__(self, tool: "LetteringTool", start: Pointer, marking: Marking) -> None:
        super().__init__(tool.build, start)
        self.tool, self.marking = tool, marking

    def _moved(self) -> Marking:
        level = level_of(self.build.scene, self.marking, self.marking.span)
        middle = self.start.view.to_screen(self.marking.points[0][1], level) + self.last.position - self.start.position
        return self.tool.put(self.marking, self.build.map_view.pointer_at(middle))

    def drop(self, edit: MapEdit | None) -> None:
        self.build.do(AddMarking(marking=self._moved()))

    def paint(self, painter: QPainter, view: Projection) -> None:
        _outline(painter, view, self.build, self._moved())


class _Slanting(Drag):
    """New lettering runs along a drag."""

    def __init__(self, tool: "LetteringTool", start: Pointer) -> None:
        super().__init__(tool.build, start)
        self.tool = tool

    def drop(self, edit: MapEdit | None) -> None:
        middle = self.build.map_view.pointer_at(QLineF(self.start.position, self.last.position).center())
        angle = plane.bearing((0, 0), self.shift(self.last, middle.elevation))
        self.tool.ask(self.tool.put(self.tool.blank().but(angle=angle), middle))

    def paint(self, painter: QPainter, view: Projection) -> None:
        drawing.line(painter, [self.start.position, self.last.position], drawing.HOVERED, 1, Qt.PenStyle.DashLine)


class LetteringTool(_MarkingTool):
    title = "Lettering"
    hint = (
        "Click where the words go, or drag the way that they run. Click lettering to change it, and drag it to move it."
    )

    def _under(self, pointer: Pointer) -> Marking | None:
        return next(markings_at(self.build.scene, pointer, {"lettering"}), None)

    def blank(self) -> Marking:
        from vtt.ui.own_scenery.dialogs import LETTER_COLOURS, usual_letters

        width, colour = usual_letters(self.build.seat), next(iter(LETTER_COLOURS))
        angle = -90.0 * self.build.map_view.camera.turn
        return Marking(id="", kind="lettering", points=(("", (0, 0)),), width=width, colour=colour, angle=angle)

    def put(self, marking: Marking, pointer: Pointer) -> Marking:
        if ground := aim.footing(self.build.scene, pointer):
            return marking.but(points=((ground.span.id, ground.at),), level=0)
        level = aim.level_near(self.build.scene, pointer)
        return marking.but(points=(("", plane.tidy(pointer.plan_at(level))),), level=level)

    def ask(self, marking: Marking) -> None:
        from vtt.ui.own_scenery.dialogs import LetteringDialog

        LetteringDialog(self.build.seat, self.build.window, marking).open()

    def begin(self, pointer: Pointer) -> Drag | None:
        under = self._under(pointer)
        return _Shifting(self, pointer, under) if under else _Slanting(self, pointer)

    def hover(self, pointer: Pointer) -> None:
        self.words = "Click to change, drag to move" if self._under(pointer) else ""

    def click(self, pointer: Pointer) -> None:
        self.ask(self._under(pointer) or self.put(self.blank(), pointer))

    def enter(self) -> None:
        if points := self._selected_points():
            self.ask(self.blank().but(points=(points[0],)))
        else:
            self.build.seat.say("Select a span first, or click where the words go.")


class EraserTool(_MarkingTool):
    title = "Erase"
    hint = "Click a road, lettering or a stroke of the pen to erase it."
    _target: Marking | None = None

    def _under(self, pointer: Pointer) -> Marking | None:
        return next(markings_at(self.build.scene, pointer, {"road", "lettering", "stroke"}), None)

    def hover(self, pointer: Pointer) -> None:
        self._target = self._under(pointer)
        self.words = f"Erase the {self._target.kind}" if self._target else ""

    def click(self, pointer: Pointer) -> None:
        under = self._under(pointer)
        self.build.do(EraseMarkings(markings=(under.id,) if under else ()))

    def enter(self) -> None:
        spans, markings = self.build.selection.spans, self.build.scene.markings.values()
        self.build.do(EraseMarkings(markings=tuple(m.id for m in markings if any(s in spans for s, _ in m.points))))

    def paint_own(self, painter: QPainter, view: Projection) -> None:
        if self._target and self.words and not view.side:
            _outline(painter, view, self.build, self._target)
