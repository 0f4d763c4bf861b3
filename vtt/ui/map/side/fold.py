"""The side view is open where there is room and something to see. Otherwise it folds to the height gauge."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMainWindow

from vtt.ui import theme
from vtt.ui.map import MapView, SideView
from vtt.ui.map.side.gauge import HeightGauge

_ROOMY = 860
"""A window of this height has room for both views."""


class SideFold(QObject):
    def __init__(self, window: QMainWindow, map_view: MapView, side_view: SideView) -> None:
        super().__init__(window)
        self._window, self._map, self._side = window, map_view, side_view
        self._chosen: dict[bool, bool] = {}
        """What the user wants in Build mode and in Play, where that is not what would happen by itself."""
        self.gauge = HeightGauge(map_view, self.toggle)
        map_view.overlays.append(self.gauge)
        side_view.state.changed.connect(self._refresh)
        for widget in (window, map_view):
            widget.installEventFilter(self)
        self._refresh()

    def offer_controls(self) -> None:
        self._side.offer_controls(self.toggle)

    def take_over(self, old: "SideFold") -> None:
        self._chosen = old._chosen
        self._refresh()

    def _suits(self) -> bool:
        """Build mode's tools work in the side view, so there it is always of use."""
        board = self._side.state.board
        return board.building or (not board.places.flat and self._window.height() >= theme.px(_ROOMY))

    @property
    def is_open(self) -> bool:
        return self._chosen.get(self._side.state.board.building, self._suits())

    def toggle(self) -> None:
        building, wanted = self._side.state.board.building, not self.is_open
        self._chosen.pop(building, None)
        if wanted != self._suits():
            self._chosen[building] = wanted
        self._refresh()

    def _refresh(self) -> None:
        self._side.setVisible(self.is_open)
        self.gauge.setVisible(not self.is_open)
        if not self.is_open:
            self.gauge.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._refresh()
        return False
