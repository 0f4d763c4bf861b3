"""Pictures in the window: drops and pastes on the map, the Backdrop menu, and portraits."""

from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import Edit
from vtt.ui.map.input.tool import Pointer

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def _actions() -> ModuleType:
    from vtt.ui.pictures import actions

    return actions


class _Receiver(QObject):
    """Takes what is dropped on the map, and a paste there while the clipboard holds a picture."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        window.map_view.installEventFilter(self)
        for view in (window.map_view, window.side_view):
            view.files_dropped.connect(self._dropped)
            view.picture_dropped.connect(self._dropped)

    def _dropped(self, what: list[Path] | QImage, pointer: Pointer) -> None:
        from vtt.ui.pictures.sources import Source

        sources, on = [Source(each) for each in (what if isinstance(what, list) else [what])], pointer.creature
        # The program that the drag came from waits until the drop returns.
        QTimer.singleShot(0, self, lambda: _actions().receive(self.window, sources, on))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return False
        from vtt.ui.pictures.sources import has_source

        if not has_source(QGuiApplication.clipboard().mimeData()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            _actions().paste(self.window)
        event.accept()
        return True


def install(window: "MainWindow") -> None:
    seat = window.seat
    _Receiver(window)

    def remove_backdrop() -> None:
        from vtt.mapping.edits.backdrop import SetBackdrop

        seat.do(SetBackdrop(backdrop=None))

    def add_portrait(menu: QMenu, who: str) -> None:
        if not seat.for_players:
            menu.addAction("Portrait…", lambda: _actions().set_portrait(window, who))
            if seat.play.creature(who).portrait:
                title = f"Remove {seat.play.name(who)}'s portrait"
                edit = Edit(key=("creatures", who), values={"portrait": None}, title=title)
                menu.addAction("Remove the portrait", lambda: seat.do(edit))

    menu = window.menus["Scene"].addMenu("Backdrop")
    window.keep_for_gm(menu.menuAction())
    menu.addAction("Choose a picture…", lambda: _actions().lay_backdrop(window))
    menu.addAction("Paste a picture", lambda: _actions().paste(window))
    needing_one = (
        menu.addAction("Scale and position…", lambda: _actions().ask_for_scale(window)),
        menu.addAction("Remove the backdrop", remove_backdrop),
    )

    def refresh() -> None:
        for action in needing_one:
            action.setEnabled(seat.play.scene.backdrop is not None)

    seat.changed.connect(refresh)
    refresh()
    window.add_creature_menu(add_portrait)
