"""The GM's controls for the players' screen: where it is, and what it looks at."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDialog, QMenu

from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.shell.window import MainWindow
from vtt.ui.widgets import button, caption, column, row
from vtt.ui.widgets.dialog import Dialog
from vtt.ui.widgets.popups import drop_down

if TYPE_CHECKING:
    from vtt.ui.players.screen import PlayersScreen


class ScreenControls(QObject):
    """What the screen shows is kept by the seats. This opens its window, and has it follow the GM's."""

    opened = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self._gm = window, window.gm_seat
        self.screen: PlayersScreen | None = None
        self._display: str | None = None
        """The name of the display that it fills; None for an ordinary window."""
        self._unplugged = False
        window.top_bar.add(window.menus.actions["screen"], "TV", "screen").setAccessibleName("Players' screen")
        self.options = button("", self._show_options, "flat", icon="options", about="Options for the players' screen")
        window.top_bar.add_widget(self.options)
        window.map_view.camera_changed.connect(self._follow_camera)
        window.map_view.pinged.connect(self._ping)
        window.map_view.state.changed.connect(self._follow_labels)
        window.seat.selection_changed.connect(self._follow_selection)
        window.seat.changed.connect(self._follow_scene)
        window.seat.mode_changed.connect(self._remind)
        window.closing.happened.connect(self._hand_over)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._display_removed)
        app.screenAdded.connect(self._display_added)
        self._remind()

    def _show_options(self) -> None:
        drop_down(self.window.menus.named["screen"], self.options)

    def list_displays(self, menu: QMenu) -> None:
        for number, display in enumerate(QGuiApplication.screens(), 1):
            size, mine = display.size(), " (this one)" if display is self.window.screen() else ""
            text = f"Display {number}: {display.name()}, {size.width()}×{size.height()}{mine}"
            menu.addAction(caption(text), partial(self.open, display.name()))
        menu.addAction("A window", partial(self.open, None))

    # Where it is

    def toggle(self) -> None:
        if self.screen:
            self.close()
            return
        others = [display.name() for display in QGuiApplication.screens() if display is not self.window.screen()]
        chosen = str(theme.settings().value("players/display"))
        self.open(chosen if chosen in others else next(iter(others), None))

    def open(self, name: str | None) -> None:
        """Fill the display of that name, or open as an ordinary window."""
        from vtt.ui.players.screen import PlayersScreen

        camera = self.screen.map_view.camera if self.screen else None
        self.close()
        display = next((each for each in QGuiApplication.screens() if each.name() == name), None)
        width = display.size().width() if display else min(theme.px(1200), self.window.screen().size().width())
        longest = max(width, display.size().height()) if display else width
        screen = self.screen = PlayersScreen(self.window.seat, max(1.0, longest / theme.px(960)))
        self._display = name if display else None
        screen.closed.connect(self.close)
        screen.seat.changed.connect(self._follow_action)
        screen.map_view.camera_changed.connect(self._show_frame)
        screen.map_view.installEventFilter(self)
        # Its keys work while it has the focus, which some systems give it as it opens.
        screen.addActions([self.window.menus.actions[name] for name in ("screen", "blank", "full-screen")])
        if display:
            theme.settings().setValue("players/display", name)
            screen.setScreen(display)
            screen.setGeometry(display.geometry())
            # Unlike `showFullScreen`, this leaves the keyboard with the GM's window.
            screen.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            screen.resize(width, width * 9 // 16)
        screen.show()
        if camera:
            screen.map_view.set_camera(camera)
        self._follow_scene()
        self.window.menus.refresh()
        self.opened.emit()

    def close(self) -> None:
        screen, self.screen, self._unplugged = self.screen, None, False
        if screen is not None:
            screen.seat.leave()
            screen.closed.disconnect(self.close)
            screen.close()
        self._follow_scene()
        self.window.menus.refresh()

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
        old, heir = self.screen, self.window.successor
        if old and heir:
            controls = heir.parts.get(ScreenControls)
            heir.gm_seat.set_screen(blank=self._gm.screen.blank or heir.seat.screen.blank)
            controls.open(self._display)
            if controls.screen and heir.document is self.window.document:
                controls.screen.map_view.take_over(old.map_view)
        self.close()

    # What it shows

    def _remind(self) -> None:
        """Tell the GM when the players are not looking at the same table."""
        state, banners, campaign = self._gm.screen, self.window.banners, self._gm.play.campaign
        self.options.setVisible(self.screen is not None and not self.window.seat.for_players)
        self.window.top_bar.refresh()
        handout = campaign.notes.get(state.handout or "")
        text, way_back, slot = "", "", self.toggle_blank
        if self.screen and state.blank:
            text, way_back = "The players' screen is blank.", "Show it again"
        elif self.screen and handout and handout.shared:
            text, way_back, slot = "The players' screen shows a handout.", "Back to the map", self.show_handout
        elif state.scene and not self.window.seat.for_players:
            name = campaign.scenes[state.scene].name if state.scene in campaign.scenes else "a scene that is deleted"
            text, way_back, slot = f"The players' screen stays on {name}.", "Bring them here", self.toggle_hold
        if not text:
            banners.take("players")
        elif "players" not in banners.shown or banners.shown["players"].accessibleName() != text:
            banners.put("players", text, [(way_back, slot)])

    def toggle_blank(self) -> None:
        self._gm.set_screen(blank=not self._gm.screen.blank)

    def toggle_side_view(self) -> None:
        self._gm.set_screen(side_view=not self._gm.screen.side_view)

    def toggle_log(self) -> None:
        self._gm.set_screen(log=not self._gm.screen.log)

    def toggle_hold(self) -> None:
        self._gm.set_screen(scene=None if self._gm.screen.scene else self._gm.play.scene_id)

    def show_handout(self, note: str | None = None) -> None:
        """Show a note on the players' screen, or with none open, over the main window."""
        if self.screen:
            self._gm.set_screen(handout=note, blank=False)
        elif note:
            _handout_dialog(self.window, note).show()

    def set_camera(self, mode: str) -> None:
        self._gm.set_screen(camera=mode)

    def alongside(self) -> "PlayersScreen | None":
        """The screen, if it is on the scene that the GM is looking at."""
        screen = self.screen
        return screen if screen and screen.seat.play.scene_id == self.window.seat.play.scene_id else None

    def _follow_scene(self) -> None:
        self._remind()
        self._follow_camera()
        self._follow_selection()
        self._show_frame()

    def _follow_camera(self) -> None:
        if self._gm.screen.camera == "gm" and (screen := self.alongside()):
            screen.map_view.follow(self.window.map_view)

    def _follow_selection(self) -> None:
        if screen := self.alongside():
            seat, seen = self.window.seat, screen.seat.play.scene.placements
            who = seat.selected if seat.selected in seen else None
            screen.seat.select(who, seat.target if who and seat.target in seen else None)

    def _follow_action(self, change: ChangeSet) -> None:
        if self.screen is None:
            return
        self._follow_scene()
        seen = self.screen.seat.play.scene.placements
        actor = next((event.actor for event in reversed(change.events) if event.actor in seen), None)
        if self._gm.screen.camera == "action" and actor:
            self.screen.map_view.show_creature(actor)

    def _show_frame(self) -> None:
        screen = self.alongside()
        view = screen.map_view if screen else self.window.map_view
        self.window.map_view.show_frame(view.camera if screen else None, view.size())

    def _follow_labels(self) -> None:
        if self.screen:
            self.screen.map_view.state.keep_all_labels(self.window.map_view.state.wants_all_labels)

    def _ping(self, point: tuple[float, float], elevation: float) -> None:
        if screen := self.alongside():
            screen.map_view.ping(point, elevation)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow_scene()
        return False


def _handout_dialog(window: MainWindow, note: str) -> QDialog:
    from vtt.ui.journal.reader import Handout

    dialog = Dialog(window, "Handout")
    seat = window.seat.for_shared_screen(dialog)
    dialog.finished.connect(seat.leave)
    window.closing.happened.connect(seat.leave)
    handout = Handout(seat, 1.3)
    handout.show_note(note)
    dialog.setLayout(column(handout, row(None, button("Close", dialog.accept, "primary")), margin=14))
    dialog.resize(window.size() * 0.85)
    return dialog
