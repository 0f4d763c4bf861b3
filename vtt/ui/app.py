"""Starting the program."""

import builtins
import gc
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

# pydantic takes a third of the time to import before PySide6 has installed its import hook.
import vtt.document  # noqa: F401
from vtt.errors import UserError
from vtt.ui.system import check_screen, explain_missing_qt

try:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    raise explain_missing_qt(error) from error

from vtt.ui import theme
from vtt.ui.files.handed_over import SkyseaApplication

if TYPE_CHECKING:
    from vtt.phones.address import Address


def application() -> QApplication:
    """The one QApplication, dressed as the settings say."""
    # A Mac hands over the command line's words as files too, unless Qt knows them. The options are not for Qt.
    app = QApplication.instance() or SkyseaApplication([each for each in sys.argv if not each.startswith("-")])
    assert isinstance(app, QApplication)
    app.setApplicationName("Skysea")
    app.setDesktopFileName("skysea")
    app.setWindowIcon(theme.icon("skysea"))
    theme.apply(app)
    return app


def headless() -> QApplication:
    """An application that needs no screen, for exports."""
    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return application()


def _after_start(app: QApplication) -> None:
    from vtt.ui.preloading import preload

    gc.freeze()
    gc.enable()
    QTimer.singleShot(500, lambda: preload(app))


def _receive(paths: list[Path]) -> None:
    from vtt.ui.files.drops import receive_from_system

    receive_from_system(paths)


def run(path: Path | None, phones: "Address | None" = None) -> int:
    """Open the window on a campaign, or on the last one, and return when it is closed."""
    # PySide6's import hook reads the source of every module, and serves only `from __feature__`.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from vtt.model.record import read_fields_directly

    read_fields_directly()
    from vtt.ui.files.shutdown import saving_at_the_end
    from vtt.ui.files.start import first_window
    from vtt.ui.first_picture import FirstPicture
    from vtt.ui.shell.window import MainWindow

    check_screen()
    app = application()
    # Dialogs may run before there is a window, so this is set going first.
    QTimer.singleShot(1000, lambda: _after_start(app))
    FirstPicture.wanted = True
    assert isinstance(app, SkyseaApplication)
    window = first_window(path or app.first_campaign(), partial(MainWindow, map_first=not phones))
    if phones:
        try:
            print(window.parts.call("phones.controls:PhoneControls.listen", address=phones), flush=True)
        except UserError:
            window.close()
            raise
    window.appear()
    app.hand_files_to(_receive)
    with saving_at_the_end(app):
        return app.exec()
