"""The four ways to begin, offered over the island. Each makes a new file, so nothing is ever overwritten."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton

from vtt.model import Campaign
from vtt.rules import DEFAULT
from vtt.storage.samples import from_the_start, sample
from vtt.ui import theme
from vtt.ui.bindings import PLAYERS_SCREEN, RULES
from vtt.ui.guide import progress
from vtt.ui.map import MapView
from vtt.ui.shell.map_card import MapCard
from vtt.ui.shell.map_panels import MapPanels
from vtt.ui.shell.parts import Parts
from vtt.ui.story.start import StoryControls
from vtt.ui.widgets import button, column, label, row, set_role
from vtt.ui.widgets.keys import key_name


def _begin(parts: Parts, view: MapView, campaign: Campaign) -> None:
    with view.seat.telling():
        parts.call("files.opening:open_new", campaign=campaign)


def begin_lesson(parts: Parts, view: MapView) -> None:
    progress.restart_lesson()
    _begin(parts, view, sample(DEFAULT, progress.LESSON))


class Welcome(MapCard):
    def __init__(self, view: MapView, panels: MapPanels, story: StoryControls, parts: Parts) -> None:
        super().__init__(view, panels, "Welcome", alone=True)
        self._story, self._revision = story, 0
        self.title, self._line = label(role="title"), label(role="muted")
        self.leave = button("", self.dismiss, "flat", icon="close", about="Close this, and play the scene behind it")
        self._ways = QGridLayout()
        self._ways.setSpacing(theme.px(10))
        begin = partial(_begin, parts, view)
        self.lesson = self._add(
            "Learn with an easy fight",
            "Five minutes, one step at a time. Nobody dies.",
            partial(begin_lesson, parts, view),
        )
        self.adventure = self._add(
            "Start the adventure",
            "The Fall of Jeribo: a short campaign, three ready heroes.",
            lambda: begin(from_the_start(sample(DEFAULT))),
        )
        self.new = self._add(
            "A new campaign…", "Your own islands and heroes, in either game.", partial(parts.call, "files.opening:new")
        )
        self.ardor = self._add(
            "Play Ardor", "The second game: a rescue from a keep, with hints.", lambda: begin(sample("ardor"))
        )
        head = row(self.title, self._line, None, self.leave, spacing=14)
        self.setLayout(column(head, self._ways, margin=14, spacing=10))
        for signal in (view.seat.mode_changed, story.toggled):
            signal.connect(self._give_way)
        view.seat.changed.connect(self._follow)

    def _add(self, title: str, about: str, run: Callable[[], object]) -> QPushButton:
        made, words = button(title, run), label(about, "muted", wrap=True)
        made.setAccessibleDescription(about)
        made.setStyleSheet(f"font-size: {theme.px(15)}px; font-weight: bold")
        made.setMinimumHeight(theme.px(38))
        words.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        line, place = divmod(self._ways.count(), 2)
        self._ways.addLayout(column(made, words, spacing=3), line, place)
        self._ways.setColumnStretch(place, 1)
        return made

    def open(self) -> None:
        self._offer("Welcome to Skysea", "Help › Welcome brings this back.", self.lesson)

    def after_lesson(self) -> None:
        more = f"{key_name(RULES)} has the rules, and {key_name(PLAYERS_SCREEN)} puts the map on a TV."
        self._offer("That is all it takes", more, self.adventure)

    def _offer(self, title: str, line: str, likeliest: QPushButton) -> None:
        self.title.setText(title)
        self._line.setText(line)
        for each in (self.lesson, self.adventure):
            set_role(each, "primary" if each is likeliest else "")
        self._revision = self._view.seat.revision
        self._story.hold(True)
        self.put_up(True)
        self.setFocus()

    def take_over(self, old: "Welcome") -> None:
        if not old.isHidden():
            self.open()

    def dismiss(self) -> None:
        progress.end_welcome()
        self._view.setFocus()
        self.put_up(False)
        self._story.hold(False)

    def _follow(self) -> None:
        """Whoever plays on behind the welcome has answered it."""
        if self._view.seat.revision != self._revision:
            self._give_way()

    def _give_way(self) -> None:
        if not self.isHidden():
            self.dismiss()
