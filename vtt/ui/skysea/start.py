"""Skysea's buttons in the tracker, and its banner for packs that could not be loaded."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.ui.shell.docks import Docks
from vtt.ui.shell.notices import Banners
from vtt.ui.skysea import opening
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button, frame, row
from vtt.ui.widgets.keys import key_name


def add_newcomer_buttons(sources: LibrarySource, tracker: Tracker, docks: Docks) -> None:
    hero = button("+ Hero", partial(opening.build_hero, sources, tracker), "chip", about="Build a new hero")
    about = "Open the library of foes and ready heroes"
    foe = button("+ Foe", partial(opening.search_library, docks), "chip", about=about)
    about = f"After the fight: end it, recover, and award XP ({key_name('Ctrl+E')})"
    bar = frame(
        row(
            hero,
            foe,
            button("Rest…", partial(opening.after_fight, sources.seat, tracker), "chip", about=about),
            spacing=3,
        )
    )
    sources.seat.mode_changed.connect(lambda: bar.setVisible(not sources.seat.for_players))
    tracker.tools.addWidget(bar)
    bar.setVisible(not sources.seat.for_players)


def watch_packs(sources: LibrarySource, banners: Banners, window: QWidget) -> None:
    def report() -> None:
        broken = [pack for pack in sources.packs if pack.faults]
        guessed = [pack for pack in sources.packs if pack.notices]
        if not (broken or guessed) or sources.seat.for_players:
            banners.take("packs")
            return
        if broken:
            which = f"The pack {broken[0].name[:60]} was" if len(broken) == 1 else f"{len(broken)} packs were"
            text = f"{which} not loaded. {broken[0].brief_faults[0][:240]}"
        else:
            text = f"The pack {guessed[0].name[:60]} is not saved as Unicode, so some of its letters may be wrong."
        details = "Details…", partial(opening.show_packs, sources, window)
        banners.put("packs", text, [details], dismiss="Dismiss")

    sources.reloaded.connect(report)
    sources.seat.mode_changed.connect(report)
    report()
