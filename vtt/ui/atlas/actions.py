"""What the GM does to scenes, from the atlas and from the Scene menu alike."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from vtt.campaign.islands import PutSceneOn
from vtt.campaign.scenes import AddScene, Bundle, DeleteScene, DuplicateScene, title_of
from vtt.engine import Command
from vtt.engine.commands.creatures import Edit
from vtt.engine.realm.islands import scenes_on
from vtt.model import Scene
from vtt.storage import formats
from vtt.ui.atlas.imports import SCENES
from vtt.ui.files.importing import import_source
from vtt.ui.files.save_as import save_as
from vtt.ui.pictures.sources import Source, ask_for_file
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.popups import add_tick
from vtt.words import name_order


def edit_scene(seat: QtSeat, scene: str, title: str, **values: Any) -> bool:
    return scene in seat.play.campaign.scenes and seat.do(Edit(key=("scenes", scene), values=values, title=title))


def _make(seat: QtSeat, command: Command) -> bool:
    """Run a command that makes a scene, and go there."""
    before = seat.play.campaign.scenes
    return seat.do(command) and seat.show_scene(min(seat.play.campaign.scenes.keys() - before.keys()))


def add_empty(seat: QtSeat, island: str = "") -> bool:
    """A scene on an island: by default, that of the scene in view."""
    scene = Scene(
        id="scene", name="New scene", island=island or seat.play.scene.island, open_sky=seat.play.ruleset.in_the_sky
    )
    return _make(seat, AddScene(bundle=Bundle(scene=scene)))


def duplicate(seat: QtSeat, scene: str = "") -> None:
    _make(seat, DuplicateScene(scene=scene or seat.play.scene_id))


def delete(seat: QtSeat, scene: str = "") -> None:
    scene = scene or seat.play.scene_id
    name = title_of(seat.play.campaign.scenes[scene])
    if seat.do(DeleteScene(scene=scene)):
        seat.say(f"{name} is deleted. Undo brings it back.")


def list_islands(menu: QMenu, seat: QtSeat, scene: str) -> None:
    """The islands that a scene could be put on."""
    campaign = seat.play.campaign
    own = campaign.scenes[scene].island
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    alone = menu.addAction("An island of its own", partial(seat.do, PutSceneOn(scene=scene)))
    alone.setEnabled(len(scenes_on(campaign, own)) > 1)
    menu.addSeparator()
    for island in sorted(campaign.islands.values(), key=lambda each: name_order(each.title)):
        add_tick(menu, island.title, partial(seat.do, PutSceneOn(scene=scene, island=island.id)), island.id == own)


def import_file(seat: QtSeat, window: QWidget, source: Source | None = None) -> None:
    """Add a picture, a map or an exported scene as a new scene, and go there."""
    kinds = formats.dialog_filter(*SCENES, title="Pictures, maps and scenes")
    if chosen := source or ask_for_file(window, "Import a scene", kinds):
        import_source(seat, window, chosen, "scene")


def export(seat: QtSeat, parent: QWidget, scene: str = "") -> None:
    export = seat.export(scene=scene)
    save_as(parent, seat, "Export the scene", title_of(export.play.scene), formats.SCENE, export.scene)
