"""Ardor's panels."""

from functools import partial

from vtt.ui.ardor.opening import ArdorDialogs
from vtt.ui.ardor.scene_panel import ScenePanel
from vtt.ui.ardor.sheet import ArdorSheetPanel
from vtt.ui.shell.docks import Docks
from vtt.ui.tracker.bar import Tracker


def sheet_panel(dialogs: ArdorDialogs) -> ArdorSheetPanel:
    return ArdorSheetPanel(dialogs.seat, dialogs.edit)


def add_scene_panel(dialogs: ArdorDialogs, tracker: Tracker, docks: Docks) -> None:
    panel = ScenePanel(dialogs.seat, dialogs.scene_aspects, partial(docks.show, "cast"), partial(dialogs.new, "heroes"))
    tracker.notes.addWidget(panel)
    tracker.tools.addLayout(panel.buttons)
    panel.refresh()
