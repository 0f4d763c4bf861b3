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
from vtt.storage import error_log
from vtt.ui.system import WINDOWLESS_PLATFORM, check_screen, explain_missing_qt

try:
    from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
    from PySide6.QtGui import QFontInfo
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    raise explain_missing_qt(error) from error

from vtt.ui import theme
from vtt.ui.files.handed_over import SkyseaApplication

if TYPE_CHECKING:
    from vtt.phones.address import Address


def _new_application() -> QApplication:
    """Qt aborts here if it can't load its platform's plugin, so its last words go to the error log."""

    def hear(kind: QtMsgType, context: QMessageLogContext, words: str) -> None:
        print(words, file=sys.stderr)
        if kind == QtMsgType.QtFatalMsg:
            error_log.report(RuntimeError(words))

    earlier = qInstallMessageHandler(hear)
    # A Mac hands over the command line's words as files too, unless Qt knows them. The options are not for Qt.
    words = [each for each in sys.argv if not each.startswith("-")]
    # `setStyle` would have PySide6 define all of QStyle's enums before the first frame.
    app = SkyseaApplication([*(words or ["skysea"]), "-style", "fusion"])
    qInstallMessageHandler(earlier)
    return app


def application() -> QApplication:
    """The one QApplication, dressed as the settings say."""
    app = (given := QApplication.instance()) or _new_application()
    assert isinstance(app, QApplication)
    if app is given and not app.styleSheet():
        app.setStyle("Fusion")
    app.setApplicationName("Skysea")
    app.setDesktopFileName("skysea")
    app.setWindowIcon(theme.icon("skysea"))
    theme.apply(app)
    return app


def headless() -> QApplication:
    """An application that opens no window, for exports. Raises UserError if it could not write a word."""
    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = WINDOWLESS_PLATFORM
    app = application()
    # With no font, Qt falls back on a nameless one that draws boxes.
    if not QFontInfo(app.font()).family():
        raise UserError("This system has no font, so the export would have no words. Install one, such as DejaVu Sans.")
    return app


def _after_start(app: QApplication) -> None:
    from vtt.ui.preloading import preload

    gc.freeze()
    gc.enable()
    # A frame asks for the interpreter's lock many times, and would wait 5 ms each time while a backup is written.
    sys.setswitchinterval(0.0005)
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
