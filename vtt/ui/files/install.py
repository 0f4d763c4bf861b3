"""The File menu's entries."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from vtt.ui.files import copies, error_banner, opening, recent
from vtt.ui.files.saving import SavingWatch
from vtt.ui.files.start import troubles
from vtt.ui.widgets import caption, tip

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow, Shortcut


def install(window: "MainWindow") -> None:
    def add(text: str, action: Callable[["MainWindow"], object], shortcut: "Shortcut" = None) -> None:
        window.add_action("File", text, partial(action, window), shortcut)

    menu, keys = window.menus["File"], QKeySequence.StandardKey
    add("New campaign…", opening.new, keys.New)
    add("Open…", opening.choose, keys.Open)
    last = menu.addMenu("Open recent")
    last.setToolTipsVisible(True)
    last.aboutToShow.connect(partial(_fill_recent, window, last))
    window.keep_for_gm(last.menuAction())
    add("Backups…", opening.browse_backups)
    add("Restore from JSON…", opening.restore_json)
    menu.addSeparator()
    add("Save a copy…", copies.save_a_copy, "Ctrl+Shift+S")
    add("Save a copy for players…", copies.save_for_players)
    add("Export the campaign as JSON…", copies.export_json)
    menu.addSeparator()
    add("Rename the campaign…", opening.rename)
    add("Compact…", copies.compact)
    menu.addSeparator()
    window.add_action("Help", "Error log…", partial(error_banner.show_log, window))
    SavingWatch(window)
    error_banner.watch(window)
    if trouble := troubles.pop(window.seat.document, None):
        opening.tell_trouble(window, *trouble)


def finish(window: "MainWindow") -> None:
    """What comes last in the File menu, once every package has added its entries."""
    window.menus["File"].addSeparator()
    window.add_action("File", "Quit", window.close, "Ctrl+Q", gm_only=False).setMenuRole(QAction.MenuRole.QuitRole)
    # There is nothing to save, but hands will try.
    QShortcut(QKeySequence.StandardKey.Save, window).activated.connect(partial(_reassure, window))


def _reassure(window: "MainWindow") -> None:
    document = window.seat.document
    window.seat.say(document.save_error or document.read_only or f"Every step is saved as you play, in {document.path}")


def _fill_recent(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    others = [path for path in recent.recent() if path != window.seat.document.path]
    for path in others:
        entry = menu.addAction(caption(f"{path.stem}  ({path.parent.name})"), partial(opening.open_file, window, path))
        entry.setToolTip(tip(str(path)))
    if others:
        menu.addSeparator()
        menu.addAction("Clear the list", recent.clear)
    else:
        menu.addAction("No other campaigns yet").setEnabled(False)
