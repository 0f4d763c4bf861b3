"""The map's entries in the menus."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from vtt.ui.map.plan.controls import ZOOM_STEP

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    view = window.map_view
    add = partial(window.add_action, "View", gm_only=False)
    window.menus["View"].addSeparator()
    add("Fit all", view.fit, "0")
    add("Zoom in", partial(view.zoom, ZOOM_STEP)).setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    add("Zoom out", partial(view.zoom, 1 / ZOOM_STEP), "Ctrl+-")
    add("Plan or tilted view", view.toggle_tilt, "Ctrl+T")
    add("Turn left", partial(view.turn, -1), ",")
    add("Turn right", partial(view.turn, 1), ".")
    window.menus["View"].addSeparator()
    creatures = window.menus["Table"].addMenu("On the map")
    for text, keys, slot in (
        ("Select the next creature", "N", partial(_step, window, 1, False)),
        ("Select the previous creature", "Shift+N", partial(_step, window, -1, False)),
        ("Target the next creature", "T", partial(_step, window, 1, True)),
        ("Target the previous creature", "Shift+T", partial(_step, window, -1, True)),
        ("Move the selected creature by keyboard", "W", view.move_by_keyboard),
        ("Ping the selected creature", "B", view.ping_selection),
    ):
        creatures.addAction(text, slot).setShortcut(keys)
    window.add_action("Scene", "Export the map as a picture…", partial(_export, window), gm_only=False)


def _step(window: "MainWindow", by: int, aiming: bool) -> None:
    """Go round the scene: the party first when selecting, and opponents first when aiming."""
    seat = window.seat
    actor = seat.play.creature(seat.selected) if aiming and seat.selected else None
    others = [each for each in seat.play.present() if each is not actor]
    order = [each.id for each in sorted(others, key=lambda each: not (actor.opposes(each) if actor else each.in_party))]
    if not order:
        seat.say("There is nobody else in this scene.")
        return
    current = seat.target if actor else seat.selected
    who = order[(order.index(current) + by) % len(order)] if current in order else order[min(0, by)]
    (seat.aim if actor else seat.select)(who)
    window.map_view.show_creature(who)


def _export(window: "MainWindow") -> None:
    from vtt.ui.map.export import ExportDialog

    ExportDialog(window).open()
