"""Adds Skysea's sheet, hero builder and library to the window."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.bestiary import foe_like
from vtt.ui.files.heroes import add_hero_menus
from vtt.ui.skysea import opening
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.sheet import SkyseaSheetPanel
from vtt.ui.widgets import button, frame, row

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    sources = LibrarySource(window.seat)
    window.set_sheet(lambda: SkyseaSheetPanel(sources))
    window.add_dock("library", "Library", partial(_library, window, sources), "right")
    window.menus["Table"].addSeparator()
    window.add_action("Table", "New hero…", partial(opening.build_hero, window, sources), "Ctrl+Shift+H")
    window.add_action("Table", "Gear and abilities…", partial(opening.edit_gear, sources, window), gm_only=False)
    window.add_action("Table", "Learn an ability with XP…", partial(opening.learn, sources, window), gm_only=False)
    window.add_action("Table", "Add a foe…", partial(_search_library, window), "Ctrl+L")
    window.add_action("Table", "Content packs…", partial(opening.show_packs, window, sources))
    add_hero_menus(window)
    window.add_action("File", "Import foes…", partial(opening.import_foes, window, sources))
    window.add_creature_menu(partial(_add_to_creature_menu, window, sources))
    window.add_to_tracker(_newcomers(window, sources))
    for signal in (sources.reloaded, window.seat.mode_changed):
        signal.connect(partial(_report_packs, window, sources))
    _report_packs(window, sources)


def _library(window: "MainWindow", sources: LibrarySource) -> QWidget:
    from vtt.ui.skysea.library.panel import LibraryPanel

    return LibraryPanel(window, sources)


def _search_library(window: "MainWindow") -> None:
    if panel := window.show_dock("library"):
        panel.setFocus()


def _newcomers(window: "MainWindow", sources: LibrarySource) -> QWidget:
    hero = button("+ Hero", partial(opening.build_hero, window, sources), "chip", about="Build a new hero")
    foe = button("+ Foe", partial(_search_library, window), "chip", about="Open the library of foes and ready heroes")
    bar = frame(row(hero, foe))
    window.seat.mode_changed.connect(lambda: bar.setVisible(not window.seat.for_players))
    return bar


def _add_to_creature_menu(window: "MainWindow", sources: LibrarySource, menu: QMenu, who: str) -> None:
    creature = window.seat.play.creature(who)
    if opening.has_open_sheet(sources, who):
        menu.addAction("Gear and abilities…", partial(opening.edit_gear, sources, window, who))
        if creature.in_party:
            menu.addAction("Learn an ability with XP…", partial(opening.learn, sources, window, who))
    if isinstance(creature.sheet, Sheet) and creature.side != "heroes" and not window.seat.for_players:
        foe = foe_like(creature, creature.sheet)
        menu.addAction("Keep it in the library…", partial(opening.edit_entry, window, sources, foe, new=True))


def _report_packs(window: "MainWindow", sources: LibrarySource) -> None:
    broken = [pack for pack in sources.packs if pack.faults]
    if not broken or window.seat.for_players:
        window.hide_banner("packs")
        return
    which = f"The pack {broken[0].name[:60]} was" if len(broken) == 1 else f"{len(broken)} packs were"
    buttons = (
        ("Details…", partial(opening.show_packs, window, sources)),
        ("Dismiss", partial(window.hide_banner, "packs")),
    )
    window.show_banner("packs", f"{which} not loaded. {broken[0].brief_faults[0][:240]}", buttons)
