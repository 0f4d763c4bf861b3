"""Having a screen reader say what happens without the focus moving: selections, moves, results and questions."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from vtt.seats import ChangeSet
from vtt.ui.map import MapView
from vtt.ui.map.core import captions
from vtt.ui.realm.view import RealmView
from vtt.ui.screen_reader.words import creature_name, island_name, spoken
from vtt.words import counted

_MOST_RESULTS = 8
_MODES = {"play": "Play", "build": "Build", "realm": "The realm"}


class Announcer(QObject):
    """All that one key or click leads to is said together. It knows only what the window's seat shows."""

    def __init__(self, view: MapView, window: QWidget) -> None:
        super().__init__(view)
        self._seat, self._state, self._window = view.seat, view.state, window
        self._news: list[str] = []
        self._island = ""
        self._standing = self._how_it_stands()
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._announce)
        seat = view.seat
        seat.changed.connect(self._on_change)
        seat.said.connect(self._on_said)
        seat.mode_changed.connect(self._on_mode)
        for signal in (seat.selection_changed, view.state.previewed, view.state.group.changed):
            signal.connect(self._tell)

    def follow_realm(self, view: RealmView) -> None:
        view.shown.connect(partial(self._on_island, view))
        self._on_island(view)

    def _on_island(self, view: RealmView) -> None:
        each = view.chart.islands.get(view.chosen)
        self._island = island_name(each) if each else ""
        self._tell()

    def _tell(self, *news: str) -> None:
        self._news += news
        self._soon.start()

    def _on_said(self, text: str, waivable: object) -> None:
        # Results are also said over the map while the log is covered.
        self._tell(*(line for line in text[:900].split("\n") if line not in self._news))

    def _on_mode(self) -> None:
        # What was for the GM, and is not yet said, stays unsaid.
        self._news.clear()
        self._tell()

    def _on_change(self, change: ChangeSet) -> None:
        play, results = self._seat.play, []
        for event in change.events:
            results.append(event.text)
            results += [f"{play.name(who)}: {loss}" for who, loss in event.losses if who in play.campaign.creatures]
        earlier = len(results) - _MOST_RESULTS
        self._tell(f"{counted(earlier, 'earlier line')} in the log" * (earlier > 0), *results[-_MOST_RESULTS:])

    def _how_it_stands(self) -> dict[str, tuple[object, str]]:
        """For each thing that is told of when it changes: what to compare, and its words."""
        seat, board, preview = self._seat, self._state.board, self._state.preview
        mode = captions.joined(_MODES[seat.mode], "table-safe view" * seat.for_players)
        chosen = seat.selected if seat.selected in board.homes else None
        target = seat.target if chosen and seat.target in board.homes else None
        nobody = f"{counted(len(board.group), 'creature')} selected" if board.group else "Nobody is selected"
        place = question = ""
        if preview:
            where = captions.spot_words(board, preview.spot)
            place = spoken(where * (where not in preview.text), preview.text)
        if prompt := seat.prompt:
            offers = (captions.joined(f"{n}: {each.title}", each.cost) for n, each in enumerate(prompt.offers, 1))
            question = spoken(
                prompt.question or prompt.waiting, *offers, prompt.pass_label and f"Or {prompt.pass_label}"
            )
        return {
            "mode": (mode, mode),
            "scene": (board.scene.id, board.scene.name),
            "island": (self._island, self._island * seat.in_realm),
            "selected": ((chosen, board.group), self._about(chosen) if chosen else nobody),
            "target": (target, self._about(target) if target else ""),
            "place": (place, place),
            "question": (question, question),
        }

    def _about(self, who: str) -> str:
        board = self._state.board
        return spoken(creature_name(board, who), board.relation(who), *captions.state_of(board, who, rules=False))

    def _announce(self) -> None:
        if not QAccessible.isActive():
            self._news.clear()
            return
        was, self._standing = self._standing, self._how_it_stands()
        changed = [words for name, (value, words) in self._standing.items() if value != was[name][0]]
        text, self._news = spoken(*self._news, *changed), []
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))
