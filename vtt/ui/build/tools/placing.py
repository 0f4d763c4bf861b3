"""The tools of the palette: each puts one kind of thing on the map, by a click, a drag from its tile, or Enter."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from vtt.engine import Command
from vtt.geometry import plane
from vtt.mapping.commands import AddLink, AddPiece, AddRoom, AddToken, Launch
from vtt.mapping.edits.base import MapEdit
from vtt.mapping.floors import ground_at
from vtt.mapping.free_space import room_beside, room_in, span_across
from vtt.mapping.pieces import BUILDINGS, PIECES, RoomKind, Vessel, terrain_words
from vtt.mapping.selection import Selection
from vtt.model import Creature, LinkKind, Side, Spot, link_id
from vtt.ui import theme
from vtt.ui.build import drawing
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.build.tools.base import BuildTool
from vtt.ui.build.tools.drags import Drag
from vtt.ui.map.input.tool import Pointer, Projection
from vtt.ui.map.tokens.painting import token_pixmap

ROOM_WORDS: dict[RoomKind, tuple[str, str]] = {
    "inside": ("Add the inside", "Click a house, a tower or a temple to give it a room inside, and a door."),
    "storey": ("Add a storey", "Click a building, a room or a span to add a floor above it, with stairs."),
    "cellar": ("Add a cellar", "Click a building, a room or a span to dig a cellar beneath it, with stairs."),
    "cave": ("Add a cave", "Click a span or a room to hollow out a cave beneath it, with a ladder."),
}
"""Each kind of room's entry in the menus, and its tool's hint."""


class _Carrying(Drag):
    """The button is down, and the thing goes where it is let go."""

    def __init__(self, tool: "Placer", start: Pointer) -> None:
        super().__init__(tool.build, start)
        self.tool = tool

    def edit(self, pointer: Pointer) -> MapEdit | None:
        command = self.tool.command_for(pointer)
        return command if isinstance(command, MapEdit) else None

    def drop(self, edit: MapEdit | None) -> None:
        self.tool.click(self.last)


class Placer(BuildTool, ABC):
    cursor = Qt.CursorShape.CrossCursor
    about = ""
    """What the thing is to the rules."""
    needs = "That needs ground to stand on."

    @abstractmethod
    def command_at(self, spot: Spot) -> Command | None:
        """The command that places the thing; None where it can't go."""

    def spot_for(self, pointer: Pointer) -> Spot | None:
        ground = aim.footing(self.build.scene, pointer)
        return Spot(span=ground.span.id, at=ground.at) if ground else None

    def command_for(self, pointer: Pointer) -> Command | None:
        spot = self.spot_for(pointer)
        return self.command_at(spot) if spot else None

    def hover(self, pointer: Pointer) -> None:
        command = self.command_for(pointer)
        self.show(command if isinstance(command, MapEdit) else None)
        self.words = self.about if command else ""

    def begin(self, pointer: Pointer) -> Drag | None:
        return _Carrying(self, pointer) if self.command_for(pointer) else None

    def press(self, pointer: Pointer) -> bool:
        taken = super().press(pointer)
        if not taken and aim.is_left(pointer):
            self.build.seat.say(self.needs)
        return taken

    def click(self, pointer: Pointer) -> None:
        self.place(self.command_for(pointer))

    def place(self, command: Command | None) -> None:
        if command is None:
            self.build.seat.say(self.needs)
        else:
            self.build.make(command)

    def enter(self) -> None:
        span = self.build.selection.home(self.build.scene)
        if span is None:
            self.build.seat.say("Select a span first, or click one.")
        else:
            self.place(self.command_at(Spot(span=span, at=room_in(self.build.scene, span))))


class PiecePlacer(Placer):
    def __init__(self, build: BuildState, piece: str) -> None:
        super().__init__(build)
        self.piece, self.angle = piece, 0.0
        self.title = PIECES[piece].name
        self.about = f"{self.title}: {terrain_words(PIECES[piece])}"
        beside = " Beside a border, it bars that way." if piece == "gate" else " R turns it."
        self.hint = f"{self.about}. Click a span to place it.{beside}"

    def command_at(self, spot: Spot) -> Command | None:
        if self.build.scene.spans[spot.span].sky:
            return None
        return AddPiece(piece=self.piece, span=spot.span, at=spot.at, angle=self.angle)

    def turn(self, degrees: float) -> None:
        if self.preview is None or self.pointer is None:
            super().turn(degrees)
        else:
            self.angle += degrees
            self.move(self.pointer)


class RoomPlacer(Placer):
    def __init__(self, build: BuildState, kind: RoomKind) -> None:
        super().__init__(build)
        self.kind, self.title = kind, kind.capitalize()
        self.about, self.hint = ROOM_WORDS[kind]
        if kind == "inside":
            self.needs = "Only a house, a tower or a temple has an inside."

    def spot_for(self, pointer: Pointer) -> Spot | None:
        """On a floor under ground, a click on the rock digs there, from the ground above."""
        spot, floor, at = super().spot_for(pointer), self.build.floor, plane.tidy(pointer.plan)
        if spot or floor is None or pointer.span or self.kind not in ("cellar", "cave"):
            return spot
        above = [span for span in ground_at(self.build.scene, at) if span.level > floor and not span.bridge]
        return Spot(span=above[-1].id, at=at) if above else None

    def _for_building(self, piece: str | None) -> Command | None:
        found = self.build.scene.features.get(piece or "")
        fits = found is not None and found.piece in BUILDINGS
        return AddRoom(what=Selection.of("features", piece), kind=self.kind) if fits and piece else None

    def command_for(self, pointer: Pointer) -> Command | None:
        return self._for_building(pointer.feature) or super().command_for(pointer)

    def command_at(self, spot: Spot) -> Command | None:
        if building := self._for_building(spot.feature or spot.threshold):
            return building
        if self.kind == "inside" or self.build.scene.spans[spot.span].sky:
            return None
        return AddRoom(what=Selection.of("spans", spot.span), kind=self.kind, at=spot.at)

    def place(self, command: Command | None) -> None:
        if command is None:
            self.build.seat.say(self.needs)
        else:
            self.build.add_room(command)

    def enter(self) -> None:
        if what := self.build.selection.but(links=(), creatures=()):
            self.place(AddRoom(what=what, kind=self.kind))
        else:
            self.build.seat.say("Select a span or a building first, or click one.")


class VesselPlacer(Placer):
    def __init__(self, build: BuildState, kind: Vessel) -> None:
        super().__init__(build)
        self.kind = kind
        self.title = kind.capitalize()
        self.about = f"{self.title}: a span that moves"
        self.hint = f"Click in the sky to moor a {kind} level with the nearest ground, or over a span to fly it above."

    def command_for(self, pointer: Pointer) -> Command | None:
        """In the side view the vessel goes at the pointer's height."""
        at = plane.tidy(pointer.plan_at(aim.level_near(self.build.scene, pointer)))
        if not pointer.view.side:
            return Launch(kind=self.kind, at=at)
        ground = self.build.scene.spans.get(pointer.span or "")
        level = round(pointer.elevation)
        return Launch(kind=self.kind, at=at, level=max(level, ground.level + 1) if ground else level)

    def command_at(self, spot: Spot) -> Command | None:
        return Launch(kind=self.kind, at=spot.at or plane.position(self.build.scene, spot))

    def enter(self) -> None:
        build = self.build
        at = room_beside(build.scene, build.selection, build.map_view.camera.centre, spans=0.8)
        self.place(Launch(kind=self.kind, at=at))


class _Spanning(Drag):
    """A drag from one span to another."""

    def __init__(self, tool: "LinkPlacer", start: Pointer, ground: aim.GroundPoint) -> None:
        super().__init__(tool.build, start)
        self.tool, self.ground = tool, ground

    def edit(self, pointer: Pointer) -> MapEdit | None:
        end = aim.footing(self.build.scene, pointer)
        if end is None or end.span.id == self.ground.span.id:
            self.words = "Drag to another span"
            return None
        self.words = f"{self.ground.span.name} – {end.span.name}"
        return AddLink(a=self.ground.span.id, b=end.span.id, kind=self.tool.kind, ends=(self.ground.at, end.at))

    def drop(self, edit: MapEdit | None) -> None:
        self.tool.place(edit)

    def paint(self, painter: QPainter, view: Projection) -> None:
        drawing.line(painter, [self.start.position, self.last.position], drawing.HOVERED, 1, Qt.PenStyle.DashLine)


class LinkPlacer(Placer):
    def __init__(self, build: BuildState, kind: LinkKind, noun: str) -> None:
        super().__init__(build)
        self.kind, self.title = kind, kind.capitalize()
        self.about = (
            f"{noun.capitalize()}: {'a narrow span between two others' if kind == 'bridge' else 'joins two spans'}"
        )
        self.needs = f"A {noun} needs two spans. Drag from one to another."
        self.hint = f"Drag from one span to another to join them with a {noun}, or click near where it goes."

    def command_at(self, spot: Spot) -> Command | None:
        scene = self.build.scene
        other = span_across(scene, spot.span, plane.position(scene, spot), climbing=self.kind == "ladder")
        return AddLink(a=spot.span, b=other, kind=self.kind) if other else None

    def begin(self, pointer: Pointer) -> Drag | None:
        ground = aim.footing(self.build.scene, pointer)
        return _Spanning(self, pointer, ground) if ground else None

    def place(self, command: Command | None) -> None:
        if not isinstance(command, AddLink):
            self.build.seat.say(self.needs)
        elif self.kind == "bridge":
            self.build.make(command)
        elif self.build.do(command):
            self.build.select(Selection.of("links", link_id(command.a, command.b)))

    def enter(self) -> None:
        spans = self.build.selection.spans
        if len(spans) == 2:
            self.place(AddLink(a=spans[0], b=spans[1], kind=self.kind))
        else:
            super().enter()


class TokenPlacer(Placer):
    """A new token: an ordinary person of one side, or with no side a marker."""

    needs = "Draw some ground first: a token needs a span to be in."

    def __init__(self, build: BuildState, title: str, side: Side | None) -> None:
        super().__init__(build)
        self.title, self.about, self.side = title, title, side
        what = "A marker takes no part in the rules." if side is None else "It has an ordinary person's numbers."
        self.hint = f"{title}: click the ground, high ground or the air. {what}"

    @property
    def creature(self) -> Creature:
        sheet = self.build.seat.play.ruleset.blank_sheet() if self.side else None
        return Creature(id="", name=self.title, side=self.side or "neutral", sheet=sheet)

    def spot_for(self, pointer: Pointer) -> Spot | None:
        # Stairs take a dragged token to their other floor, but a new one belongs on the floor in view.
        if pointer.spot and pointer.span and pointer.link and pointer.spot.span != pointer.span:
            return super().spot_for(pointer)
        return pointer.spot

    def command_at(self, spot: Spot) -> Command | None:
        return AddToken(creature=self.creature, at=spot, unseen=self.build.seat.placing_unseen)

    def paint_own(self, painter: QPainter, view: Projection) -> None:
        pointer, size = self.pointer, theme.px(34)
        if pointer and pointer.spot and pointer.view.side == view.side and (self.words or self.drag):
            picture = token_pixmap(self.creature, size, ratio=painter.device().devicePixelRatioF())
            half = picture.deviceIndependentSize() / 2
            painter.setOpacity(0.75)
            painter.drawPixmap(pointer.position - QPointF(half.width(), half.height()), picture)
            painter.setOpacity(1)


class RosterPlacer(TokenPlacer):
    """Someone of the campaign who is not in this scene."""

    def __init__(self, build: BuildState, creature: Creature) -> None:
        super().__init__(build, creature.name, creature.side)
        self._creature = creature
        self.hint = f"Click where {creature.name} is to be."

    @property
    def creature(self) -> Creature:
        return self._creature

    def place(self, command: Command | None) -> None:
        super().place(command)
        if self._creature.id in self.build.scene.placements:
            self.build.take("select")
