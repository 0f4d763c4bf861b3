"""The atlas's side panel."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from vtt.campaign.scenes import MoveScene
from vtt.ui.atlas import actions
from vtt.ui.atlas.cards import ID, SceneList
from vtt.ui.atlas.journey import ask_to_travel
from vtt.ui.pictures.sources import Source, has_source, take_drop
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, column, row
from vtt.ui.widgets.popups import passing_menu


class Atlas(QWidget):
    def __init__(self, seat: QtSeat, docks: Docks) -> None:
        super().__init__()
        self.seat, self._docks = seat, docks
        self.setAcceptDrops(True)
        self.scenes = SceneList(seat)
        self.scenes.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.scenes.customContextMenuRequested.connect(self._menu_at)
        self.new = button("New scene", self.add_scene, "primary", about="Add an empty scene, and build in it")
        importing = "Add a picture, a Universal VTT map or an exported scene"
        self.more = button("", self._menu_of_current, icon="more", about="More for the scene in view")
        self.travel = button("Travel…", lambda: ask_to_travel(seat, docks), about="Take the party to another scene")
        self.setLayout(
            column(
                row(self.new, button("Import…", lambda: actions.import_file(seat, self.window()), about=importing)),
                self.scenes,
                row(self.travel, self.more),
                margin=9,
                spacing=8,
            )
        )
        self.more.setFixedWidth(self.more.sizeHint().width())

    def add_scene(self) -> None:
        seat = self.seat
        if actions.add_empty(seat):
            seat.set_building(True)
            self.rename_scene()

    def rename_scene(self) -> None:
        self._docks.show("atlas")
        self.scenes.rename(self.seat.play.scene_id)

    def scene_menu(self, scene: str) -> QMenu:
        menu = passing_menu(self, self.seat.changed)
        menu.addAction("Rename", lambda: self.scenes.rename(scene))
        seat, order = self.seat, [each.id for each in self.seat.play.campaign.scenes_in_order()]
        place = order.index(scene)
        menu.addAction("Duplicate", lambda: actions.duplicate(seat, scene))
        for text, to in (("Move up", place - 1), ("Move down", place + 1)):
            move = menu.addAction(text, partial(self._move, scene, to))
            move.setEnabled(0 <= to < len(order))
        menu.addSeparator()
        menu.addAction("Travel here…", lambda: ask_to_travel(seat, self._docks, scene))
        if seat.play.ruleset.in_the_sky:
            actions.list_islands(menu.addMenu("Put it on"), seat, scene)
        menu.addAction("Export…", lambda: actions.export(seat, self.window(), scene))
        menu.addSeparator()
        menu.addAction("Delete", lambda: actions.delete(seat, scene)).setEnabled(len(order) > 1)
        return menu

    def _move(self, scene: str, to: int) -> None:
        self.seat.do(MoveScene(scene=scene, to=to))

    def _menu_at(self, at: QPoint) -> None:
        if item := self.scenes.itemAt(at):
            self.scene_menu(item.data(ID)).popup(self.scenes.viewport().mapToGlobal(at))

    def _menu_of_current(self) -> None:
        self.scene_menu(self.seat.play.scene_id).popup(self.more.mapToGlobal(self.more.rect().topRight()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_source(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        take_drop(self, event, self._import)

    def _import(self, sources: list[Source]) -> None:
        for source in sources:
            actions.import_file(self.seat, self.window(), source)
