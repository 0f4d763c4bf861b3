"""What the GM does to scenes, from the atlas and from the Scene menu alike."""

from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QMenu

from vtt.campaign.scenes import AddScene, Bundle, DeleteScene, DuplicateScene, MoveScene, title_of
from vtt.engine import Command
from vtt.engine.commands.creatures import Edit
from vtt.errors import Cancelled, UserError
from vtt.model import Scene
from vtt.storage.formats import scene_file
from vtt.ui.atlas.imports import land, read_arrival
from vtt.ui.background import wait_for
from vtt.ui.files.save_as import save_as
from vtt.ui.pictures.sources import PATTERNS, Source, about, ask_for_file
from vtt.ui.seat import QtSeat

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow

_MAPS = " ".join(f"*{suffix}" for suffix in (*scene_file.MAP_SUFFIXES, scene_file.SUFFIX))


def go_to(seat: QtSeat, scene: str) -> bool:
    if seat.past is not None:
        seat.look_at(None)
    return seat.attempt(lambda: seat.document.show_scene(scene))


def edit_scene(seat: QtSeat, scene: str, title: str, **values: Any) -> bool:
    return scene in seat.play.campaign.scenes and seat.do(Edit(key=("scenes", scene), values=values, title=title))


def _make(seat: QtSeat, command: Command) -> bool:
    """Run a command that makes a scene, and go there."""
    before = seat.document.campaign.scenes
    return seat.do(command) and go_to(seat, min(seat.document.campaign.scenes.keys() - before.keys()))


def add_empty(seat: QtSeat) -> bool:
    scene = Scene(
        id="scene", name="New scene", altitude=seat.play.scene.altitude, open_sky=seat.play.ruleset.in_the_sky
    )
    return _make(seat, AddScene(bundle=Bundle(scene=scene)))


def duplicate(seat: QtSeat, scene: str) -> None:
    _make(seat, DuplicateScene(scene=scene))


def delete(seat: QtSeat, scene: str) -> None:
    name = title_of(seat.play.campaign.scenes[scene])
    if seat.do(DeleteScene(scene=scene)):
        seat.say(f"{name} is deleted. Undo brings it back.")


def import_file(window: "MainWindow", source: Source | None = None) -> None:
    """Add a picture, a map or an exported scene as a new scene, and go there."""
    kinds = f"Pictures, maps and scenes ({PATTERNS} {_MAPS})"
    seat, chosen = window.seat, source or ask_for_file(window, "Import a scene", kinds)
    if chosen is None:
        return
    play = seat.document.play()
    try:
        with about(chosen.name):
            doing = f"Reading {chosen.name}…"
            arrival = wait_for(
                window, doing, lambda report: read_arrival(chosen.read(), chosen.title, play, report), only_reads=True
            )
    except Cancelled:
        return
    except UserError as error:
        seat.say(str(error))
        return
    if seat.attempt(lambda: land(seat.document, arrival)):
        go_to(seat, seat.document.campaign.scenes_in_order()[-1].id)
        if arrival.notices:
            seat.say(" ".join(arrival.notices))


def export(window: "MainWindow", scene: str) -> None:
    document = window.seat.document
    play = document.play(scene)
    save_as(
        window,
        window.seat,
        "Export the scene",
        title_of(play.scene),
        ("Skysea scenes", scene_file.SUFFIX),
        lambda: scene_file.scene_bytes(play, document.picture),
    )


def fill_scene_menu(menu: QMenu, window: "MainWindow", scene: str) -> None:
    from vtt.ui.atlas.journey import ask_to_travel

    seat = window.seat
    order = [each.id for each in seat.play.campaign.scenes_in_order()]
    place = order.index(scene)
    menu.addAction("Duplicate", lambda: duplicate(seat, scene))
    menu.addAction("Move up", lambda: seat.do(MoveScene(scene=scene, to=place - 1))).setEnabled(place > 0)
    menu.addAction("Move down", lambda: seat.do(MoveScene(scene=scene, to=place + 1))).setEnabled(scene != order[-1])
    menu.addSeparator()
    menu.addAction("Travel here…", lambda: ask_to_travel(window, scene))
    menu.addAction("Export…", lambda: export(window, scene))
    menu.addSeparator()
    menu.addAction("Delete", lambda: delete(seat, scene)).setEnabled(len(order) > 1)
