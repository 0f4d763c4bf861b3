"""The atlas's side panel."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from vtt.ui.atlas import actions
from vtt.ui.atlas.cards import ID, SceneList
from vtt.ui.atlas.journey import ask_to_travel
from vtt.ui.atlas.realm import show_realm
from vtt.ui.pictures.sources import Source, has_source, take_drop
from vtt.ui.widgets import button, column, row
from vtt.ui.widgets.popups import passing_menu

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


class Atlas(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.setAcceptDrops(True)
        self.scenes = SceneList(window.seat)
        self.scenes.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.scenes.customContextMenuRequested.connect(self._menu_at)
        self.new = button("New scene", self.add_scene, "primary", about="Add an empty scene, and build in it")
        importing = "Add a picture, a Universal VTT map or an exported scene"
        self.more = button("", self._menu_of_current, icon="more", about="More for the scene in view")
        self.travel = button("Travel…", lambda: ask_to_travel(window), about="Take the party to another scene")
        self.realm = button("Realm", lambda: show_realm(window), about="The islands at their altitudes, day by day")
        self.setLayout(
            column(
                row(self.new, button("Import…", lambda: actions.import_file(window), about=importing)),
                self.scenes,
                row(self.travel, self.realm, self.more),
                margin=9,
                spacing=8,
            )
        )
        self.realm.setHidden(not window.seat.play.ruleset.in_the_sky)
        self.more.setFixedWidth(self.more.sizeHint().width())

    def add_scene(self) -> None:
        seat = self._window.seat
        if actions.add_empty(seat):
            seat.set_building(True)
            self._window.show_dock("atlas")
            self.scenes.rename(seat.play.scene_id)

    def scene_menu(self, scene: str) -> QMenu:
        menu = passing_menu(self, self._window.seat.changed)
        menu.addAction("Rename", lambda: self.scenes.rename(scene))
        actions.fill_scene_menu(menu, self._window, scene)
        return menu

    def _menu_at(self, at: QPoint) -> None:
        if item := self.scenes.itemAt(at):
            self.scene_menu(item.data(ID)).popup(self.scenes.viewport().mapToGlobal(at))

    def _menu_of_current(self) -> None:
        self.scene_menu(self._window.seat.play.scene_id).popup(self.more.mapToGlobal(self.more.rect().topRight()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_source(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        take_drop(self, event, self._import)

    def _import(self, sources: list[Source]) -> None:
        for source in sources:
            actions.import_file(self._window, source)
