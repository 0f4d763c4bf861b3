"""Adds Skysea's sheet, hero builder and library to the window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.bestiary import foe_like
from vtt.ui.files.heroes import add_hero_menus
from vtt.ui.skysea import opening
from vtt.ui.skysea.library_source import Shelf
from vtt.ui.skysea.sheet import SheetPanel
from vtt.ui.widgets import button, frame, row

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    shelf = Shelf(window.seat)
    window.set_sheet(lambda: SheetPanel(shelf))
    window.add_dock("library", "Library", partial(_library, window, shelf), "right")
    window.menus["Table"].addSeparator()
    window.add_action("Table", "New hero…", partial(opening.build_hero, window, shelf), "Ctrl+Shift+H")
    window.add_action("Table", "Gear and abilities…", partial(opening.edit_gear, shelf, window), gm_only=False)
    window.add_action("Table", "Learn an ability with XP…", partial(opening.learn, shelf, window), gm_only=False)
    window.add_action("Table", "Add a foe…", partial(_search_library, window), "Ctrl+L")
    window.add_action("Table", "Content packs…", partial(opening.show_packs, window, shelf))
    add_hero_menus(window)
    window.add_action("File", "Import foes…", partial(opening.import_foes, window, shelf))
    window.add_creature_menu(partial(_add_to_creature_menu, window, shelf))
    window.add_to_tracker(_newcomers(window, shelf))
    for signal in (shelf.reloaded, window.seat.mode_changed):
        signal.connect(partial(_report_packs, window, shelf))
    _report_packs(window, shelf)


def _library(window: "MainWindow", shelf: Shelf) -> QWidget:
    from vtt.ui.skysea.library.panel import LibraryPanel

    return LibraryPanel(window, shelf)


def _search_library(window: "MainWindow") -> None:
    if panel := window.show_dock("library"):
        panel.setFocus()


def _newcomers(window: "MainWindow", shelf: Shelf) -> QWidget:
    hero = button("+ Hero", partial(opening.build_hero, window, shelf), "chip", about="Build a new hero")
    foe = button("+ Foe", partial(_search_library, window), "chip", about="Open the library of foes and ready heroes")
    bar = frame(row(hero, foe))
    window.seat.mode_changed.connect(lambda: bar.setVisible(not window.seat.for_players))
    return bar


def _add_to_creature_menu(window: "MainWindow", shelf: Shelf, menu: QMenu, who: str) -> None:
    creature = window.seat.play.creature(who)
    if opening.has_open_sheet(shelf, who):
        menu.addAction("Gear and abilities…", partial(opening.edit_gear, shelf, window, who))
        if creature.in_party:
            menu.addAction("Learn an ability with XP…", partial(opening.learn, shelf, window, who))
    if isinstance(creature.sheet, Sheet) and creature.side != "heroes" and not window.seat.for_players:
        foe = foe_like(creature, creature.sheet)
        menu.addAction("Keep it in the library…", partial(opening.edit_entry, window, shelf, foe, new=True))


def _report_packs(window: "MainWindow", shelf: Shelf) -> None:
    broken = [pack for pack in shelf.packs if pack.faults]
    if not broken or window.seat.for_players:
        window.hide_banner("packs")
        return
    which = f"The pack {broken[0].name[:60]} was" if len(broken) == 1 else f"{len(broken)} packs were"
    buttons = (
        ("Details…", partial(opening.show_packs, window, shelf)),
        ("Dismiss", partial(window.hide_banner, "packs")),
    )
    window.show_banner("packs", f"{which} not loaded. {broken[0].brief_faults[0][:240]}", buttons)
