"""The GM's controls for the players' screen: where it is, and what it looks at."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QScreen
from PySide6.QtWidgets import QDialog

from vtt.document import ChangeSet
from vtt.ui import theme
from vtt.ui.journal.reader import Handout
from vtt.ui.players.screen import PlayersScreen
from vtt.ui.seat import QtSeat
from vtt.ui.shell.window import MainWindow
from vtt.ui.widgets import button, caption, column, row
from vtt.ui.widgets.dialog import Dialog
from vtt.ui.widgets.popups import drop_down

_CAMERAS = {"gm": "Follow my camera", "action": "Follow the action", "locked": "Lock the camera"}


class ScreenControls(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.screen: PlayersScreen | None = None
        self.camera = "gm"
        self.note: str | None = None
        self._display: str | None = None
        """The name of the display that it fills; None for an ordinary window."""
        self._unplugged = False
        self._build_menu()
        window.map_view.camera_changed.connect(self._follow_camera)
        window.map_view.pinged.connect(self._ping)
        window.seat.selection_changed.connect(self._follow_selection)
        window.seat.changed.connect(self._follow_scene)
        window.handout_wanted.connect(self.show_handout)
        window.closing.connect(self._hand_over)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._display_removed)
        app.screenAdded.connect(self._display_added)

    def _build_menu(self) -> None:
        window = self.window
        self.toggle = window.add_action("Table", "Show the players' screen", self._toggled, "F5", gm_only=False)
        self.toggle.setCheckable(True)
        self.toggle.setToolTip("A second window with no secrets, full screen on another display if there is one (F5)")
        self.menu = window.menus["Table"].addMenu("Players' screen")
        window.keep_for_gm(self.menu.menuAction())
        self._displays = self.menu.addMenu("Show it on")
        self._displays.aboutToShow.connect(self._list_displays)
        self.menu.addSeparator()
        group = QActionGroup(self)
        self.cameras: dict[str, QAction] = {}
        for mode, text in _CAMERAS.items():
            self.cameras[mode] = group.addAction(self.menu.addAction(text, partial(self.set_camera, mode)))
            self.cameras[mode].setCheckable(True)
        self.cameras[self.camera].setChecked(True)
        self.menu.addSeparator()
        self.blank = self.menu.addAction("Blank it", self._present)
        self.blank.setShortcut("F6")
        self.hold = self.menu.addAction("Keep it on this scene while I prepare another", self._hold)
        for switch in (self.blank, self.hold):
            switch.setCheckable(True)
        window.top_bar.add(self.toggle, "Players' screen", "screen")
        self.options = button("", self._show_options, "flat", icon="options", about="Options for the players' screen")
        window.top_bar.add_widget(self.options)
        window.seat.mode_changed.connect(self._present)
        self._present()

    def _show_options(self) -> None:
        drop_down(self.menu, self.options)

    def _list_displays(self) -> None:
        self._displays.clear()
        for number, display in enumerate(QGuiApplication.screens(), 1):
            size, mine = display.size(), " (this one)" if display is self.window.screen() else ""
            text = f"Display {number}: {display.name()}, {size.width()}×{size.height()}{mine}"
            self._displays.addAction(caption(text), partial(self.open, display.name()))
        self._displays.addAction("A window", partial(self.open, None))

    # Where it is

    def _toggled(self) -> None:
        if not self.toggle.isChecked():
            self.close()
            return
        others = [display.name() for display in QGuiApplication.screens() if display is not self.window.screen()]
        chosen = str(theme.settings().value("players/display"))
        self.open(chosen if chosen in others else next(iter(others), None))

    def open(self, name: str | None) -> None:
        """Fill the display of that name, or open as an ordinary window."""
        old = self.screen
        held, camera = (old.seat.pinned_scene, old.map_view.camera) if old else (None, None)
        self.close()
        display = next((each for each in QGuiApplication.screens() if each.name() == name), None)
        width = display.size().width() if display else min(theme.px(1200), self.window.screen().size().width())
        screen = self.screen = PlayersScreen(self.window.seat.document, max(1.0, width / theme.px(1280)))
        self._display = name if display else None
        screen.closed.connect(self.close)
        screen.seat.changed.connect(self._follow_action)
        screen.map_view.camera_changed.connect(self._show_frame)
        screen.map_view.installEventFilter(self)
        self.toggle.setChecked(True)
        if held:
            screen.seat.pin_scene(held)
            self.hold.setChecked(True)
        self._present()
        if display:
            theme.settings().setValue("players/display", name)
            screen.setScreen(display)
            screen.setGeometry(display.geometry())
            screen.showFullScreen()
        else:
            screen.resize(width, width * 9 // 16)
            screen.show()
        if camera:
            screen.map_view.set_camera(camera)
        self._follow_scene()

    def close(self) -> None:
        screen, self.screen, self._unplugged = self.screen, None, False
        if screen is not None:
            screen.seat.leave()
            screen.closed.disconnect(self.close)
            screen.close()
        self.toggle.setChecked(False)
        self.hold.setChecked(False)
        self._present()
        self._show_frame()

    def _display_removed(self, display: QScreen) -> None:
        # Left alone, Qt would move it, full screen, over the GM's window.
        if self.screen and display.name() == self._display:
            self._unplugged = True
            self.screen.hide()
            self.window.seat.say("The players' display was unplugged. Their screen comes back when it does.")

    def _display_added(self, display: QScreen) -> None:
        if self._unplugged and display.name() == self._display:
            self.open(self._display)

    def _hand_over(self) -> None:
        """The TV stays on when the window is made anew, or shows another campaign."""
        was_open, heir = self.screen is not None, self.window.successor
        self.close()
        if was_open and heir and (screen_controls := heir.findChild(ScreenControls)):
            screen_controls.blank.setChecked(self.blank.isChecked())
            screen_controls.set_camera(self.camera)
            screen_controls.open(self._display)

    # What it shows

    def _present(self) -> None:
        screen = self.screen
        for control in (self.blank, self.hold, *self.cameras.values()):
            control.setEnabled(screen is not None)
        self.options.setVisible(screen is not None and not self.window.seat.for_players)
        self.window.top_bar.refresh()
        self.window.hide_banner("players")
        if screen is None:
            return
        screen.present(self.blank.isChecked(), self.note)
        if self.blank.isChecked():
            self.window.show_banner("players", "The players' screen is blank.", [("Show it again", self.blank.trigger)])
        elif self.note:
            back = [("Back to the map", partial(self.show_handout, None))]
            self.window.show_banner("players", "The players' screen shows a handout.", back)
        elif self.hold.isChecked():
            follow = [("Bring them here", self.hold.trigger)]
            self.window.show_banner("players", f"The players' screen stays on {screen.seat.play.scene.name}.", follow)

    def _hold(self) -> None:
        if self.screen:
            self.screen.seat.pin_scene(self.screen.seat.play.scene_id if self.hold.isChecked() else None)
        self._present()
        self._follow_scene()

    def show_handout(self, note: str | None) -> None:
        """On the players' screen, or with none open, over the main window."""
        self.note = note if self.screen else None
        self.blank.setChecked(False)
        self._present()
        if note and not self.screen:
            _handout_dialog(self.window, note).show()

    def set_camera(self, mode: str) -> None:
        self.camera = mode
        self.cameras[mode].setChecked(True)
        self._follow_camera()
        self._show_frame()

    def _alongside(self) -> PlayersScreen | None:
        """The screen, if it is on the scene that the GM is looking at."""
        screen = self.screen
        return screen if screen and screen.seat.play.scene_id == self.window.seat.play.scene_id else None

    def _follow_scene(self) -> None:
        self._follow_camera()
        self._follow_selection()
        self._show_frame()

    def _follow_camera(self) -> None:
        if self.camera == "gm" and (screen := self._alongside()):
            screen.map_view.follow(self.window.map_view)

    def _follow_selection(self) -> None:
        if screen := self._alongside():
            seat, seen = self.window.seat, screen.seat.play.scene.placements
            who = seat.selected if seat.selected in seen else None
            screen.seat.select(who, seat.target if who and seat.target in seen else None)

    def _follow_action(self, change: ChangeSet) -> None:
        if self.screen is None:
            return
        if self.note and self.note not in self.screen.seat.play.campaign.notes:
            self.show_handout(None)
        seen = self.screen.seat.play.scene.placements
        actor = next((event.actor for event in reversed(change.events) if event.actor in seen), None)
        if self.camera == "action" and actor:
            self.screen.map_view.show_creature(actor)

    def _show_frame(self) -> None:
        screen = self._alongside()
        view = screen.map_view if screen else self.window.map_view
        self.window.map_view.show_frame(view.camera if screen else None, view.size())

    def _ping(self, point: tuple[float, float], elevation: float) -> None:
        if screen := self._alongside():
            screen.map_view.ping(point, elevation)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow_scene()
        return False


def _handout_dialog(window: MainWindow, note: str) -> QDialog:
    dialog = Dialog(window, "Handout")
    seat = QtSeat(window.seat.document, for_players=True, parent=dialog)
    dialog.finished.connect(seat.leave)
    window.closing.connect(seat.leave)
    handout = Handout(seat, 1.3)
    handout.show_note(note)
    dialog.setLayout(column(handout, row(None, button("Close", dialog.accept, "primary")), margin=14))
    dialog.resize(window.size() * 0.85)
    return dialog
