"""The slider and the buttons that lie on the map."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout, QSlider

from vtt.ui import theme
from vtt.ui.map.core.camera import TILTED
from vtt.ui.widgets import button, row, tip
from vtt.ui.widgets.keys import key_name

if TYPE_CHECKING:
    from vtt.ui.map.plan.view import MapView

ZOOM_STEP = 1.25


class Controls(QFrame):
    def __init__(self, view: "MapView") -> None:
        super().__init__(view)
        self._view = view
        self.setProperty("role", "segments")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setSingleStep(5)
        self.slider.setPageStep(25)
        self.slider.setAccessibleName("Tilt")
        self.slider.setToolTip(tip("From the plan to the tilted view"))
        self.slider.setFixedWidth(theme.px(90))
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(lambda value: view.set_tilt(value / 100))
        flat = partial(button, role="flat")
        layout = row(
            flat("Plan", partial(view.swing, 0.0), about=f"Look straight down ({key_name('Ctrl+T')})"),
            self.slider,
            flat(
                "Tilt", partial(view.swing, TILTED), about=f"Look from a slant, to see heights ({key_name('Ctrl+T')})"
            ),
            flat("", partial(view.turn, -1), icon="turn-left", about="Turn left (,)"),
            flat("", partial(view.turn, 1), icon="turn-right", about="Turn right (.)"),
            flat("", partial(view.zoom, 1 / ZOOM_STEP), icon="zoom-out", about=f"Zoom out ({key_name('Ctrl+-')})"),
            flat("", partial(view.zoom, ZOOM_STEP), icon="zoom-in", about=f"Zoom in ({key_name('Ctrl++')})"),
            flat("", view.fit, icon="fit", about="Fit all (0)"),
            margin=2,
            spacing=1,
        )
        layout.setContentsMargins(theme.px(9), theme.px(2), theme.px(9), theme.px(2))
        # Other parts add buttons after the first frame.
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        view.camera_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(self._view.tilt * 100))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click between two buttons is not a click on the map."""
