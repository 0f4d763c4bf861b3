"""One start in a process of its own, for the window's benchmark: `bare`, `vtt`, or `open FILE`.

It prints an empty line once the map is painted. Once the whole window is, it prints the bytes of memory in use, and for
`open` the seconds that opening took.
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


def painted():
    print(flush=True)


def end(since=0.0):
    from PySide6.QtWidgets import QApplication

    print(resident(), time.perf_counter() - since, flush=True)
    # Closing keeps what the next start uses.
    for window in QApplication.topLevelWidgets():
        window.close()
    os._exit(0)


def after_painting(kind, *calls):
    """Patch a class of widget, so that the calls follow the frame in which one is next painted."""
    from PySide6.QtCore import QTimer

    usual = kind.paintEvent

    def paint(widget, event):
        usual(widget, event)
        QTimer.singleShot(0, lambda: [call() for call in calls])

    kind.paintEvent = paint


def bare():
    from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QMainWindow

    class View(QGraphicsView):
        pass

    after_painting(View, painted, end)
    app, window = QApplication([]), QMainWindow()
    window.setCentralWidget(View(QGraphicsScene(window)))
    window.resize(*WINDOW)
    window.show()
    app.exec()


def size_the_window():
    from vtt.ui.shell.window import MainWindow

    MainWindow._restore_geometry = lambda window: window.resize(*WINDOW)


def product():
    from vtt.cli import main, prepare_for_window

    # The command does this before it imports what is patched below.
    prepare_for_window()
    from vtt.ui import app

    usual = app.application

    def application():
        """By now the command has imported the window, in its own way."""
        from vtt.ui.guide.progress import end_welcome
        from vtt.ui.shell import window

        size_the_window()
        show, appear = window.show_map_first, window.MainWindow.appear

        def show_map_first(shown, map_view, side_view):
            show(shown, map_view, side_view)
            # The first launch of all makes the sample, and may outlast the wait.
            if not map_view.painted:
                map_view.repaint()
            painted()

        def appear_and_end(shown):
            appear(shown)
            for _ in range(2):
                app.QApplication.processEvents()
            end_welcome()
            end()

        window.show_map_first, window.MainWindow.appear = show_map_first, appear_and_end
        return usual()

    app.application = application
    main([])


def opening(path):
    from functools import partial
    from pathlib import Path

    from vtt.ui.app import application
    from vtt.ui.files.start import open_campaign
    from vtt.ui.map import MapView
    from vtt.ui.shell.window import MainWindow

    app = application()
    size_the_window()
    after_painting(MapView, painted, partial(end, time.perf_counter()))
    MainWindow(open_campaign(Path(path))).appear()
    app.exec()


if __name__ == "__main__":
    {"bare": bare, "vtt": product, "open": opening}[sys.argv[1]](*sys.argv[2:])
