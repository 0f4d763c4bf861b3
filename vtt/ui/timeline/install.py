"""Clicks on the log, the Timeline menu, and the log's export."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow
    from vtt.ui.timeline.bar import TimeBar


def _export(window: "MainWindow", last_evening: bool, players: bool) -> None:
    from vtt.document.campaign_log import log_markdown
    from vtt.ui.files.save_as import save_as

    def content() -> bytes:
        return log_markdown(document, players=players, last_evening=last_evening).encode()

    document = window.seat.document
    name = f"{document.campaign.name[:40]} log{' for players' * players}"
    save_as(window, window.seat, "Export the log", name, ("Markdown", ".md"), content)


def _add_export(window: "MainWindow") -> None:
    menu = window.menus["File"].addMenu("Export the log as Markdown")
    window.keep_for_gm(menu.menuAction())
    for last_evening, what in ((True, "This evening"), (False, "The whole campaign")):
        menu.addAction(f"{what}…", partial(_export, window, last_evening, False))
        menu.addAction(f"{what}, for players…", partial(_export, window, last_evening, True))


def install(window: "MainWindow") -> None:
    seat = window.seat

    @cache
    def bar() -> "TimeBar":
        from vtt.ui.timeline.bar import TimeBar

        made, layout = TimeBar(window), window.banners.layout()
        assert layout is not None
        layout.addWidget(made)
        return made

    def fill_futures() -> None:
        from vtt.ui.timeline import rewinding

        rewinding.fill_futures(futures, seat)

    window.log.entry_clicked.connect(lambda step: bar().look_at(step))
    menu = window.menus["Table"].addMenu("Timeline")
    window.keep_for_gm(menu.menuAction())
    back = menu.addAction("Step back", QKeySequence("Alt+Left"), lambda: bar().step_back())
    window.keep_for_gm(back)
    in_the_past = (
        menu.addAction("Step forward", QKeySequence("Alt+Right"), lambda: bar().step_forward()),
        menu.addAction("Play or pause", lambda: bar().toggle_playing()),
        menu.addAction("Return to the present", QKeySequence("Alt+End"), lambda: bar().leave()),
        menu.addAction("Rewind to here", lambda: bar().rewind_here()),
    )
    menu.addSeparator()
    futures = menu.addMenu("Bring back")
    futures.aboutToShow.connect(fill_futures)

    def refresh() -> None:
        for action in in_the_past:
            action.setEnabled(seat.past is not None)

    seat.changed.connect(refresh)
    refresh()
    _add_export(window)
