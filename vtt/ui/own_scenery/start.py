"""The pen's button. The pen itself loads when it is first taken up."""

from vtt.ui.map import MapView
from vtt.ui.shell.parts import Parts
from vtt.ui.widgets import button
from vtt.ui.widgets.keys import key_name


def add_pen_button(view: MapView, parts: Parts) -> None:
    about = f"Pen: draw on the map for the table to see ({key_name('Ctrl+Shift+P')})"
    pen = button("", lambda: parts.call("own_scenery.pen:PenBar.toggle"), "flat", icon="pen", about=about)
    if layout := view.controls.layout():
        layout.addWidget(pen)
