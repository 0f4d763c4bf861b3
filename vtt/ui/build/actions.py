"""What can be done to the selection, for the menus, the keys and the inspector's buttons alike."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine import Command
from vtt.mapping.commands import AddRoom, Conceal, Delete, Divide, FitDoors, KeepSecret, Merge, Paint, Raise, SetLinks
from vtt.mapping.edits.terrain import thresholds_on
from vtt.mapping.floors import inside_of
from vtt.mapping.pieces import BUILDINGS, GROUNDS, ROOM_KINDS, RoomKind
from vtt.mapping.selection import Selection
from vtt.model import LinkKind
from vtt.ui.bindings import DOWN, UP
from vtt.ui.build import clipboard
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools.base import TURN
from vtt.ui.build.tools.placing import ROOM_WORDS
from vtt.ui.build.tools.tool_list import ToolList
from vtt.ui.clocks.dialogs import TriggerDialog
from vtt.ui.widgets import tip
from vtt.ui.widgets.keys import shortcuts
from vtt.ui.widgets.popups import add_tick, passing_menu

LINK_RULES: dict[LinkKind, str] = {
    "open": "Anyone crosses on the level or one level down. Going up is a climb.",
    "stairs": "Anyone walks up and down.",
    "ladder": "Anyone goes up and down, as on stairs.",
    "bridge": "Opens a chasm along a border, and lays a bridge across: a narrow span of its own.",
    "gap": "Missiles and fliers cross, but nobody on foot.",
    "wall": "Nothing passes, except above it.",
}
THRESHOLD_RULE = "A gate on the link. Whoever stands in it keeps their enemies from crossing."
DOORS: dict[Literal["open", "shut"] | None, str] = {None: "No door", "open": "Open door", "shut": "Shut door"}
DOOR_RULE = "A shut door is a wall. In Play, a click opens and shuts it."
SECRET_RULE = "For the players it does not exist, in any view, until you reveal it."


class Actions(QObject):
    def __init__(self, build: BuildState, kit: ToolList) -> None:
        super().__init__(build)
        self.build = build
        self._when: dict[QAction, Callable[[], object]] = {}
        window = build.window
        self._menu = QMenu("&Build", window)
        window.menuBar().insertMenu(build.menus.named["Table"].menuAction(), self._menu)
        self._add_edits(build.menus.named["Edit"])
        self._add_tools(kit)
        self._add_changes(self._menu)
        build.menu_wanted.connect(self._pop_up)
        for signal in (build.selection_changed, build.settings_changed, build.seat.mode_changed, build.seat.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _add(
        self, menu: QMenu, text: str, keys: str, slot: Callable[[], object], when: Callable[[], object] = lambda: True
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(shortcuts(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: self._run(slot))
        self._when[action] = when
        return action

    def _run(self, slot: Callable[[], object]) -> None:
        self.build.tool.finish_wheel()
        slot()

    def listen_in(self, *widgets: QWidget) -> None:
        """The keys work while one of these has the focus, and so leave other panels their own."""
        for widget in widgets:
            widget.addActions(list(self._when))

    def _add_edits(self, menu: QMenu) -> None:
        build, add = self.build, partial(self._add, menu)

        def things() -> Selection:
            return build.selection.but(links=())

        self.cut = add("Cut", "Ctrl+X", self._cut, things)
        self.copy = add("Copy", "Ctrl+C", lambda: clipboard.copy(build), things)
        self.paste = add("Paste", "Ctrl+V", lambda: clipboard.paste(build))
        self.duplicate = add("Duplicate", "Ctrl+D", lambda: clipboard.duplicate(build), things)
        self.delete = add("Delete", "Del Backspace", self._delete, lambda: build.selection)
        self.rename = add(
            "Rename", "F2 Ctrl+Shift+N", lambda: build.rename_wanted.emit(False), lambda: len(things().items) == 1
        )
        self.select_all = add("Select all", "Ctrl+A", self._select_all)
        self.whole = add(
            "Select the whole island",
            "Ctrl+I",
            lambda: build.select(build.selection.with_bodies(build.scene)),
            lambda: build.selection,
        )

    def _add_tools(self, kit: ToolList) -> None:
        for name, tool in kit.editing_tools.items():
            self._add(self._menu, f"{tool.title} tool", tool.shortcut, partial(self._take, name))
        for title, tools in (
            ("Place terrain", kit.terrain),
            ("Place a room", kit.rooms),
            ("Roads and lettering", kit.markings),
            ("Place a token", kit.tokens),
        ):
            menu = self._menu.addMenu(title)
            for name, placer in tools.items():
                self._add(menu, placer.title, "", partial(self._take, name))
        self._menu.addSeparator()

    def _add_changes(self, menu: QMenu) -> None:
        build, add = self.build, partial(self._add, menu)

        def spans() -> Sequence[str]:
            return build.selection.spans

        self.raise_ = add("Raise", UP, lambda: self.lift(1), spans)
        self.lower = add("Lower", DOWN, lambda: self.lift(-1), spans)
        self.turn_right = add("Turn clockwise", "R", lambda: build.tool.turn(TURN))
        self.turn_left = add("Turn anticlockwise", "Shift+R", lambda: build.tool.turn(-TURN))
        self.split = add("Split", "X", lambda: build.do(Divide(what=build.selection)), spans)
        self.merge = add("Merge", "M", lambda: build.do(Merge(what=build.selection)), lambda: len(spans()) > 1)
        self.conceal = add("Hidden from the players", "H", self._conceal, self._concealable)
        self.conceal.setCheckable(True)
        self.secret = add("Secret", "Shift+H", self._keep_secret, lambda: build.selection.but(creatures=()))
        self.secret.setCheckable(True)
        self.secret.setToolTip(tip(SECRET_RULE))
        menu.addSeparator()
        self.rooms = {
            kind: add(ROOM_WORDS[kind][0], "", partial(self._add_room, kind), partial(self.hosts, kind))
            for kind in ROOM_KINDS
        }
        menu.addSeparator()
        self.graph = add("Show the rules' graph", "G", lambda: build.set_graph(not build.show_graph))
        self.graph.setCheckable(True)

    def _refresh(self) -> None:
        build = self.build
        building = build.seat.building
        self._menu.menuAction().setVisible(building)
        for action, when in self._when.items():
            action.setVisible(building)
            action.setEnabled(building and bool(when()))
        self.graph.setChecked(build.show_graph)
        self.conceal.setChecked(self._concealed())
        self.secret.setChecked(all(secrets := self.secrets()) and bool(secrets))

    def _take(self, name: str) -> None:
        self.build.take(name)
        self.build.map_view.setFocus()

    def lift(self, by: int) -> None:
        what = Selection.of("spans", *self.build.selection.spans)
        self.build.do(Raise(what=what, by=by, whole=what.is_whole(self.build.scene)))

    def _delete(self) -> None:
        self.build.do(Delete(what=self.build.selection))

    def _cut(self) -> None:
        clipboard.copy(self.build)
        self._delete()

    def _select_all(self) -> None:
        scene = self.build.scene
        everything = Selection(spans=tuple(scene.spans), features=tuple(scene.features))
        self.build.select(everything.but(creatures=tuple(scene.placements)))

    def _concealable(self) -> Selection:
        play, what = self.build.seat.play, self.build.selection.within(self.build.scene)
        return Selection(spans=what.spans, creatures=tuple(w for w in what.creatures if not play.creature(w).in_party))

    def _concealed(self) -> bool:
        scene, what = self.build.scene, self._concealable()
        hidden = [not scene.spans[span].explored for span in what.spans]
        return bool(what) and all(hidden + [scene.placements[who].unseen for who in what.creatures])

    def _conceal(self) -> None:
        self.build.do(Conceal(what=self._concealable(), hidden=not self._concealed()))
        self._refresh()

    def secrets(self) -> list[bool]:
        """Whether each selected span, piece and link is secret."""
        scene = self.build.scene
        what = self.build.selection.within(scene).but(creatures=())
        return [getattr(scene, kind)[item].secret for kind, item in what.items]

    def _keep_secret(self) -> None:
        self.build.do(KeepSecret(what=self.build.selection.but(creatures=()), secret=not all(self.secrets())))
        self._refresh()

    def hosts(self, kind: RoomKind) -> Selection:
        """The selected spans and buildings that can be given such a room."""
        scene, what = self.build.scene, self.build.selection.within(self.build.scene)
        buildings = [piece for piece in what.features if scene.features[piece].piece in BUILDINGS]
        if kind != "inside":
            return Selection(spans=tuple(s for s in what.spans if not scene.spans[s].bridge), features=tuple(buildings))

        def lacks_a_way_in(piece: str) -> bool:
            room = inside_of(scene, piece)
            return room is None or scene.link(room.id, scene.features[piece].span) is None

        return Selection.of("features", *filter(lacks_a_way_in, buildings))

    def _add_room(self, kind: RoomKind) -> None:
        self.build.add_room(AddRoom(what=self.hosts(kind), kind=kind))

    # The menu at the pointer

    def _pop_up(self, at: QPoint) -> None:
        build, what = self.build, self.build.selection
        menu = passing_menu(build.window, build.seat.changed)
        menu.setToolTipsVisible(True)
        if what and not what.but(links=()):
            self._fill_for_links(menu, what)
        elif what:
            self._fill_for_things(menu, what)
        else:
            menu.addActions([self.paste, self.select_all, self.graph])
        # The pointer leaves the map for the menu, and a paste belongs where it was.
        menu.aboutToHide.connect(partial(setattr, build, "pointed", build.pointed))
        menu.popup(at)

    def _fill_for_things(self, menu: QMenu, what: Selection) -> None:
        groups = (
            (self.rename, self.whole),
            (self.raise_, self.lower, self.turn_right, self.turn_left, self.split, self.merge),
            tuple(self.rooms.values()),
            (self.conceal, self.secret),
            (self.cut, self.copy, self.paste, self.duplicate, self.delete),
        )
        if what.spans:
            grounds = menu.addMenu("Ground")
            for ground in GROUNDS:
                grounds.addAction(ground.capitalize(), partial(self.build.do, Paint(what=what, ground=ground)))
        for group in groups:
            menu.addActions([action for action in group if action.isEnabled()])
            menu.addSeparator()
        if what.spans:
            build = self.build
            menu.addAction("Add a trigger…", lambda: TriggerDialog(build.seat, build.window, span=what.spans[0]).open())

    def _fill_for_links(self, menu: QMenu, what: Selection) -> None:
        scene = self.build.scene
        links = [scene.links[link] for link in what.links]

        def entry(text: str, rule: str, ticked: bool, command: Command) -> None:
            add_tick(menu, text, partial(self.build.do, command), ticked).setToolTip(tip(rule))

        for kind, rule in LINK_RULES.items():
            entry(kind.capitalize(), rule, all(link.kind == kind for link in links), SetLinks(what=what, kind=kind))
        menu.addSeparator()
        gated = all(thresholds_on(scene, link.id) for link in links)
        entry("Threshold", THRESHOLD_RULE, gated, SetLinks(what=what, kind="no-threshold" if gated else "threshold"))
        menu.addSeparator()
        for door, text in DOORS.items():
            entry(text, DOOR_RULE, all(link.door == door for link in links), FitDoors(what=what, door=door))
        menu.addSeparator()
        menu.addAction(self.secret)
        if any(link.added for link in links):
            menu.addSeparator()
            menu.addAction(self.delete)
