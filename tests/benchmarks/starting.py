"""One start in a process of its own, for the window's benchmark: `bare`, `vtt`, or `open FILE`.

Once the window is painted it prints the bytes of memory in use, and for `open` the seconds that opening took.
"""

import os
import sys
import time

WINDOW = (1920, 1080)


def resident():
    """Bytes of memory in use now; where the system doesn't say, the most so far."""
    try:
        with open("/proc/self/statm") as figures:  # noqa: PTH123
            return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def end_when_painted(kind, since=0.0):
    """Patch a class of widget, so that the process ends after the frame in which one is first painted."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    usual = kind.paintEvent

    def end():
        print(resident(), time.perf_counter() - since, flush=True)
        # Closing keeps what the next start uses.
        for window in QApplication.topLevelWidgets():
            window.close()
        os._exit(0)

    def paint(widget, event):
        usual(widget, event)
        QTimer.singleShot(0, end)

    kind.paintEvent = paint


def bare():
    from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QMainWindow

    class View(QGraphicsView):
        pass

    end_when_painted(View)
    app, window = QApplication([]), QMainWindow()
    window.setCentralWidget(View(QGraphicsScene(window)))
    window.resize(*WINDOW)
    window.show()
    app.exec()


def watch_the_map(since=0.0):
    from PySide6.QtCore import Qt

    from vtt.ui.map import MapView
    from vtt.ui.shell.window import MainWindow

    usual = MainWindow.appear

    def appear(window):
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*WINDOW)
        return usual(window)

    MainWindow.appear = appear
    end_when_painted(MapView, since)


def product():
    from vtt.cli import main
    from vtt.ui import app

    usual = app.application

    def application():
        """By now the command has imported the window, in its own way."""
        watch_the_map()
        return usual()

    app.application = application
    main([])


def opening(path):
    from pathlib import Path

    from vtt.ui.app import application
    from vtt.ui.files.start import open_campaign
    from vtt.ui.shell.window import MainWindow

    app = application()
    watch_the_map(time.perf_counter())
    MainWindow(open_campaign(Path(path))).appear()
    app.exec()


if __name__ == "__main__":
    {"bare": bare, "vtt": product, "open": opening}[sys.argv[1]](*sys.argv[2:])
