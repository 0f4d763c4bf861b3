"""Taking a hero from one campaign to another, in any game."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vtt.storage.formats import HERO
from vtt.ui.files.file_dialogs import ask_source, usual_folder
from vtt.ui.files.importing import import_source
from vtt.ui.files.save_as import save_as
from vtt.ui.panels.creature_menu import SHEET
from vtt.ui.pictures.sources import Source
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption
from vtt.ui.widgets.popups import submenu


def list_heroes(menu: QMenu, seat: QtSeat, parent: QWidget) -> None:
    for hero in seat.play.campaign.creatures.values():
        if hero.in_party and hero.sheet:
            menu.addAction(caption(hero.name) + "…", partial(export_hero, seat, parent, hero.id))


def add_export_entry(menu: QMenu, who: str, seat: QtSeat, parent: QWidget) -> None:
    hero = seat.play.creature(who)
    if hero.in_party and hero.sheet and not seat.for_players:
        submenu(menu, SHEET).addAction("Export this hero…", partial(export_hero, seat, parent, who))


def export_hero(seat: QtSeat, parent: QWidget, who: str) -> None:
    name, content = seat.play.name(who), partial(seat.export().hero, who)
    save_as(parent, seat, "Export a hero", name, HERO, content, f"Exported {name} to {{path}}")


def import_hero(seat: QtSeat, parent: QWidget) -> None:
    with seat.telling():
        import_source(seat, parent, Source(ask_source(parent, "Import a hero", usual_folder(seat.path), HERO)), "hero")
