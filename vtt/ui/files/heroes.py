"""Taking a hero from one campaign to another, in any game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from vtt.engine.commands.library import entrance
from vtt.storage.disk import write_whole
from vtt.ui.files.file_dialogs import ask_source, ask_target, path_for, telling, usual_folder
from vtt.ui.widgets import caption

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow

_ENDING = ".hero"


def add_hero_menus(window: "MainWindow", menu: str = "File") -> None:
    """Import and export in a menu of the window, and export in each hero's own."""
    window.add_action(menu, "Import a hero…", partial(import_hero, window))
    heroes = window.menus[menu].addMenu("Export a hero")
    heroes.aboutToShow.connect(partial(_fill_heroes, window, heroes))
    window.keep_for_gm(heroes.menuAction())
    window.add_creature_menu(partial(_add_export, window))


def _fill_heroes(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    for hero in window.seat.play.campaign.creatures.values():
        if hero.in_party and hero.sheet:
            menu.addAction(caption(hero.name) + "…", partial(export_hero, window, hero.id))
    if menu.isEmpty():
        menu.addAction("No heroes yet").setEnabled(False)


def _add_export(window: "MainWindow", menu: QMenu, who: str) -> None:
    hero = window.seat.play.creature(who)
    if hero.in_party and hero.sheet and not window.seat.for_players:
        menu.addAction("Export this hero…", partial(export_hero, window, who))


def export_hero(window: "MainWindow", who: str) -> None:
    from vtt.storage.formats.hero_file import hero_bytes

    document, play = window.seat.document, window.seat.play
    with telling(window):
        path, _ = ask_target(window, "Export a hero", path_for(play.name(who), usual_folder(document.path), _ENDING))
        write_whole(path, hero_bytes(document.ruleset, play.campaign, who, document.picture))
        window.seat.say(f"Exported {play.name(who)} to {path}")


def import_hero(window: "MainWindow", path: Path | None = None) -> None:
    """Add the hero in a file to the scene, beside the others."""
    from vtt.storage.formats.hero_file import read_hero

    seat, document = window.seat, window.seat.document
    with telling(window):
        path = path or ask_source(window, "Import a hero", usual_folder(document.path), _ENDING)
        hero, before = read_hero(document.ruleset, document.campaign, path), document.campaign.creatures
        command = hero.arrival(document.campaign, document.add_picture, entrance(seat.play, hero.creature.side))
        if seat.do(command):
            seat.select(next((who for who in seat.play.scene.placements if who not in before), seat.selected))
            seat.say(" ".join((f"Imported {hero.creature.name}.", *command.notes)))
