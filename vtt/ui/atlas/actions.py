"""What the GM does to scenes, from the atlas and from the Scene menu alike."""

from typing import Any

from PySide6.QtWidgets import QWidget

from vtt.campaign.scenes import AddScene, Bundle, DeleteScene, DuplicateScene, title_of
from vtt.engine import Command, Play
from vtt.engine.commands.creatures import Edit
from vtt.model import Scene
from vtt.storage.formats import scene_file
from vtt.ui.atlas.imports import land, read_arrival
from vtt.ui.background import wait_for
from vtt.ui.files.save_as import save_as
from vtt.ui.pictures.sources import PATTERNS, Source, about, ask_for_file
from vtt.ui.seat import QtSeat

_MAPS = " ".join(f"*{suffix}" for suffix in (*scene_file.MAP_SUFFIXES, scene_file.SUFFIX))


def edit_scene(seat: QtSeat, scene: str, title: str, **values: Any) -> bool:
    return scene in seat.play.campaign.scenes and seat.do(Edit(key=("scenes", scene), values=values, title=title))


def _make(seat: QtSeat, command: Command) -> bool:
    """Run a command that makes a scene, and go there."""
    before = seat.play.campaign.scenes
    return seat.do(command) and seat.show_scene(min(seat.play.campaign.scenes.keys() - before.keys()))


def add_empty(seat: QtSeat) -> bool:
    scene = Scene(
        id="scene", name="New scene", altitude=seat.play.scene.altitude, open_sky=seat.play.ruleset.in_the_sky
    )
    return _make(seat, AddScene(bundle=Bundle(scene=scene)))


def duplicate(seat: QtSeat, scene: str = "") -> None:
    _make(seat, DuplicateScene(scene=scene or seat.play.scene_id))


def delete(seat: QtSeat, scene: str = "") -> None:
    scene = scene or seat.play.scene_id
    name = title_of(seat.play.campaign.scenes[scene])
    if seat.do(DeleteScene(scene=scene)):
        seat.say(f"{name} is deleted. Undo brings it back.")


def import_file(seat: QtSeat, window: QWidget, source: Source | None = None) -> None:
    """Add a picture, a map or an exported scene as a new scene, and go there."""
    kinds = f"Pictures, maps and scenes ({PATTERNS} {_MAPS})"
    chosen = source or ask_for_file(window, "Import a scene", kinds)
    if chosen is None:
        return
    play = seat.play
    with seat.telling():
        with about(chosen.name):
            doing = f"Reading {chosen.name}…"
            arrival = wait_for(
                window, doing, lambda report: read_arrival(chosen.read(), chosen.title, play, report), only_reads=True
            )
        if land(seat, arrival):
            seat.show_scene(seat.play.campaign.scenes_in_order()[-1].id)
            if arrival.notices:
                seat.say(" ".join(arrival.notices))


def export(seat: QtSeat, parent: QWidget, scene: str = "") -> None:
    play = Play(seat.play.ruleset, seat.play.campaign, scene or seat.play.scene_id)
    kind = "Skysea scenes", scene_file.SUFFIX
    save_as(
        parent, seat, "Export the scene", title_of(play.scene), kind, lambda: scene_file.scene_bytes(play, seat.picture)
    )
