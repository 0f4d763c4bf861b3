"""Showing the map at the start, while the panels are still to be made."""

import time

from PySide6.QtCore import QCoreApplication, QEventLoop
from PySide6.QtWidgets import QWidget

from vtt.ui.map import MapView, SideView

_PATIENCE = 0.15
"""Seconds to wait for the system to put the window on the screen. One that starts minimised never gets there."""


def show_map_first(window: QWidget, map_view: MapView, side_view: SideView) -> None:
    """Input waits meanwhile, so nobody can reach a half-made window."""
    map_view.early = side_view.early = True
    window.show()
    end = time.monotonic() + _PATIENCE
    while not map_view.painted and time.monotonic() < end:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    for view in (map_view, side_view):
        view.early = False
        view.update()
