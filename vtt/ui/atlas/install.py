"""The atlas's panel, and its entries in the Scene menu."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from types import ModuleType

    from vtt.ui.atlas.panel import Atlas
    from vtt.ui.shell.window import MainWindow


def _actions() -> "ModuleType":
    from vtt.ui.atlas import actions

    return actions


def install(window: "MainWindow") -> None:
    seat = window.seat

    def make() -> QWidget:
        from vtt.ui.atlas.panel import Atlas

        return Atlas(window)

    def atlas() -> "Atlas":
        from vtt.ui.atlas.panel import Atlas

        panel = window.show_dock("atlas")
        assert isinstance(panel, Atlas)
        return panel

    def travel() -> None:
        from vtt.ui.atlas.journey import ask_to_travel

        ask_to_travel(window)

    window.add_dock("atlas", "Atlas", make, "left", shortcut="Ctrl+Shift+A")
    window.add_action("Scene", "New scene", lambda: atlas().add_scene())
    window.add_action("Scene", "Import a picture, map or scene…", lambda: _actions().import_file(window))
    window.add_action("Scene", "Rename scene", lambda: atlas().scenes.rename(seat.play.scene_id))
    window.add_action("Scene", "Duplicate scene", lambda: _actions().duplicate(seat, seat.play.scene_id))
    window.add_action("Scene", "Export scene…", lambda: _actions().export(window, seat.play.scene_id))
    window.add_action("Scene", "Delete scene", lambda: _actions().delete(seat, seat.play.scene_id))
    window.menus["Scene"].addSeparator()
    window.add_action("Scene", "Travel…", travel)
    if seat.play.ruleset.in_the_sky:
        window.add_action("Scene", "Realm view…", lambda: atlas().realm.click())
    window.menus["Scene"].addSeparator()
