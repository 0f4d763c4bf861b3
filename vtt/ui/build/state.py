"""What Build mode's tools and panels share: the selection, the current tool, and its settings."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QMainWindow

from vtt.engine import Command
from vtt.engine.commands.creatures import Edit
from vtt.mapping.faults import unreachable
from vtt.mapping.selection import Kind, Selection
from vtt.model import Point, Scene
from vtt.ui.map import MapView, SideView
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.menus import Menus
from vtt.words import one_line

if TYPE_CHECKING:
    from vtt.ui.build.tools.base import BuildTool


class BuildState(QObject):
    selection_changed = Signal()
    settings_changed = Signal()
    """The tool, the ground, or one of the switches."""
    menu_wanted = Signal(QPoint)
    rename_wanted = Signal(bool)
    """Carries True when the renaming was asked for in the side view."""

    def __init__(self, window: QMainWindow, map_view: MapView, side_view: SideView, menus: Menus, docks: Docks) -> None:
        super().__init__(window)
        self.window, self.seat, self.menus, self.docks = window, map_view.seat, menus, docks
        self.map_view, self.side_view = map_view, side_view
        self.selection = Selection()
        self.tools: dict[str, BuildTool] = {}
        self.tool_name = "select"
        self.ground = "grass"
        self.show_graph = False
        self.pointed: Point | None = None
        """Where the pointer is on the plan, while it is over the map."""
        self._scene_id = self.scene.id
        self._cut_off: tuple[Scene, list[str]] | None = None
        self.selection_changed.connect(self._bring_forward)
        self.seat.changed.connect(self._follow_scene)
        self.seat.selection_changed.connect(self._follow_token)

    @property
    def scene(self) -> Scene:
        return self.seat.play.scene

    @property
    def tool(self) -> "BuildTool":
        return self.tools[self.tool_name]

    @property
    def has_ground(self) -> bool:
        return any(not span.sky for span in self.scene.spans.values())

    @property
    def floor(self) -> int | None:
        """The level that the map is cut away to; None from outside."""
        return self.map_view.state.floor

    @property
    def room_floor(self) -> int | None:
        """The floor in view if new ground there is a room: one with cellars, caves or storeys of their own shape."""
        floor = self.floor
        return floor if any(s.host and not s.piece and s.level == floor for s in self.scene.spans.values()) else None

    @property
    def cut_off(self) -> list[str]:
        """The spans that nobody can reach on foot."""
        if self._cut_off is None or self._cut_off[0] is not self.scene:
            self._cut_off = self.scene, unreachable(self.scene)
        return self._cut_off[1]

    def view(self, side: bool = False) -> MapView | SideView:
        return self.side_view if side else self.map_view

    def title(self, what: Selection) -> str:
        return what.title(self.seat.play.campaign, self.scene)

    # The current tool

    def take(self, name: str) -> None:
        self.tool.cancel()
        self.tool_name = name
        self.give_tool_to_views()
        self.settings_changed.emit()

    def give_tool_to_views(self) -> None:
        """Give the views the tool, or take it away when building stops."""
        for view in (self.map_view, self.side_view):
            view.set_tool(self.tool if self.seat.building else None)

    def choose_ground(self, ground: str) -> None:
        self.ground = ground
        self.take(self.tool_name if self.tool.lays_ground else "paint")

    def set_graph(self, shown: bool) -> None:
        self.show_graph = shown
        self.settings_changed.emit()
        self.tool.refresh()

    # The selection

    def select(self, what: Selection) -> None:
        what = what.within(self.scene)
        if what != self.selection:
            self.selection = what
            self.seat.select(what.creatures[0] if len(what.items) == 1 and what.creatures else None)
            self.selection_changed.emit()
            self.tool.refresh()

    def toggle(self, what: Selection) -> None:
        self.select(self.selection.minus(what) if self.selection.holds(what) else self.selection.plus(what))

    def _bring_forward(self) -> None:
        """The side view cuts through a selected span, which can then be dragged up and down there. Its floor shows."""
        what, home = self.selection, self.selection.home(self.scene)
        on_another_floor = what.creatures and home and not self.map_view.board_painter.shows(home)
        if what.spans or what.features or on_another_floor or not self.seat.building:
            self.side_view.state.set_focus(home)

    def _follow_token(self) -> None:
        if self.seat.building and self.seat.selected:
            self.select(Selection.of("creatures", self.seat.selected))

    def _follow_scene(self) -> None:
        if not self.seat.building:
            return
        same, self._scene_id = self.scene.id == self._scene_id, self.scene.id
        self.tool.cancel()
        self.select(self.selection if same else Selection())
        if not same:
            self.take("select" if self.has_ground else "draw")

    def resume(self) -> None:
        """Building starts or stops. The selected token carries over from play."""
        self._scene_id, who = self.scene.id, self.seat.selected
        if self.seat.building:
            self.select(Selection.of("creatures", who) if who else Selection())
        elif self.selection:
            self.selection = Selection()
            self.selection_changed.emit()
        self.take("select" if self.has_ground else "draw")

    # Changes

    def do(self, command: Command) -> bool:
        return self.seat.do(command)

    def make(self, command: Command) -> bool:
        """Run a command, and select what it added."""
        before = self.scene
        if not self.do(command):
            return False
        after = self.scene
        spans = tuple(span.id for span in after.spans.values() if span.id not in before.spans and not span.sky)
        pieces = tuple(f.id for f in after.features.values() if f.id not in before.features and f.span not in spans)
        tokens = tuple(who for who in after.placements if who not in before.placements)
        self.select(Selection(spans=spans, features=pieces, creatures=tokens))
        return True

    def add_room(self, command: Command) -> None:
        """Run a command that adds rooms, and select the last of each chain, which brings its floor into view."""
        if self.make(command):
            hosts = {self.scene.spans[span].host for span in self.selection.spans}
            self.select(Selection.of("spans", *(span for span in self.selection.spans if span not in hosts)))

    def name_of(self, kind: Kind | str, item: str) -> str:
        table = self.seat.play.campaign.creatures if kind == "creatures" else getattr(self.scene, kind)
        return str(table[item].name)

    def rename(self, kind: Kind | str, item: str, name: str) -> None:
        """Name a span, a piece, a token, or with the kind 'bodies' an island."""
        table = self.scene.placements if kind == "creatures" else getattr(self.scene, kind)
        name = one_line(name)
        if item in table and name != (old := self.name_of(kind, item)) and (name or kind != "creatures"):
            key = (kind, item) if kind == "creatures" else ("scenes", self.scene.id, kind, item)
            self.do(Edit(key=key, values={"name": name}, title=f"Rename {old}" if old else f"Name {name}"))
