"""Taking a hero from one campaign to another, in any game."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.commands.library import entrance
from vtt.storage.disk import write_whole
from vtt.storage.formats.hero_file import ENDING, hero_bytes, read_hero
from vtt.ui.files.file_dialogs import ask_source, ask_target, path_for, usual_folder
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption


def list_heroes(menu: QMenu, seat: QtSeat, parent: QWidget) -> None:
    for hero in seat.play.campaign.creatures.values():
        if hero.in_party and hero.sheet:
            menu.addAction(caption(hero.name) + "…", partial(export_hero, seat, parent, hero.id))


def add_export_entry(menu: QMenu, who: str, seat: QtSeat, parent: QWidget) -> None:
    hero = seat.play.creature(who)
    if hero.in_party and hero.sheet and not seat.for_players:
        menu.addAction("Export this hero…", partial(export_hero, seat, parent, who))


def export_hero(seat: QtSeat, parent: QWidget, who: str) -> None:
    play = seat.play
    with seat.telling():
        path, _ = ask_target(parent, "Export a hero", path_for(play.name(who), usual_folder(seat.path), ENDING))
        write_whole(path, hero_bytes(play.ruleset, play.campaign, who, seat.picture))
        seat.say(f"Exported {play.name(who)} to {path}")


def import_hero(seat: QtSeat, parent: QWidget, path: Path | None = None) -> None:
    """Add the hero in a file to the scene, beside the others."""
    with seat.telling():
        path = path or ask_source(parent, "Import a hero", usual_folder(seat.path), ENDING)
        play = seat.play
        hero, before = read_hero(play.ruleset, play.campaign, path), play.campaign.creatures
        command = hero.arrival(play.campaign, seat.add_picture, entrance(play, hero.creature.side))
        if seat.do(command):
            seat.select(next((who for who in seat.play.scene.placements if who not in before), seat.selected))
            seat.say(" ".join((f"Imported {hero.creature.name}.", *command.notes)))
