"""Importing, once the window is up, what a first right-click or collapse would otherwise wait for."""

from collections.abc import Generator
from importlib import import_module

from PySide6.QtCore import QObject

from vtt.ui.background import Job
from vtt.ui.idle_tasks import IdleTasks
from vtt.ui.manifest import MANIFEST

_IN_PLAY = ("ui.map.core.motion", "analysis.advice", "ui.forms.action_form", "ui.map.upheaval.changes")
_ON_A_THREAD = ("shapely", "shapely.affinity", "shapely.ops")
"""These take too long for a pause between frames, and have nothing to do with Qt or the records."""
_AFTER_THOSE = ("mapping.edits.resettle", "mapping.edits.wrecking", "mapping.edits.drifting")


def _import_each(*modules: str) -> Generator[None, None, None]:
    for module in modules:
        import_module(f"vtt.{module}")
        yield


def preload(parent: QObject) -> None:
    menus = (f"ui.{fill.partition(':')[0]}" for fill in (*MANIFEST.creature_menu, *MANIFEST.ground_menu))
    tasks = IdleTasks(parent)
    tasks.result("play", lambda: _import_each(*menus, *_IN_PLAY))
    job = Job(lambda _: list(map(import_module, _ON_A_THREAD)), parent)
    job.finished.connect(lambda: tasks.result("ground", lambda: _import_each(*_AFTER_THOSE)))
