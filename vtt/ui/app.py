"""Starting the program."""

import os
import sys
from pathlib import Path

# pydantic takes a third of the time to import before PySide6 has installed its import hook.
import vtt.document  # noqa: F401
from vtt.ui.system import check_screen, explain_missing_qt

try:
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    raise explain_missing_qt(error) from error

from vtt.ui import theme


def application() -> QApplication:
    """The one QApplication, dressed as the settings say."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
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


def run(path: Path | None) -> int:
    """Open the window on a campaign, or on the last one, and return when it is closed."""
    from vtt.ui.files.start import first_window
    from vtt.ui.window import MainWindow

    check_screen()
    app = application()
    first_window(path, MainWindow).appear()
    return app.exec()
