"""What the views of one seat share, so that they always agree."""

import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vtt.model import Note, Point, Scene
from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.group.members import Group
from vtt.ui.map.core.board import AT_ONCE, Board
from vtt.ui.map.core.captions import joined
from vtt.ui.map.input.drop_preview import DropPreview
from vtt.ui.odds.adviser import Adviser
from vtt.ui.seat import QtSeat

if TYPE_CHECKING:
    from vtt.ui.map.core.motion import Motion

_FRAME_MS = 16
_PAUSE_MS = 250
"""The summaries that a step is unlikely to have changed wait until the window has shown it."""


class MapState(QObject):
    changed = Signal()
    """The board has."""
    stirred = Signal()
    """An animation has moved on."""
    previewed = Signal()
    advised = Signal()
    """There are new odds."""
    looked = Signal()
    """Another floor is in view, or the side view has another line."""
    note_clicked = Signal(str)

    @staticmethod
    def of(seat: QtSeat) -> "MapState":
        found = seat.findChild(MapState, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return found or MapState(seat)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self.group = Group.of(seat)
        self.turn = 0
        """The map's quarter turns, which the side view follows."""
        self.preview: DropPreview | None = None
        self.carried: str | None = None
        """The token that is being dropped."""
        self.motions: list[Motion] = []
        self._focus: str | None = None
        self._floors: dict[str, int | None] = {}
        """The floor in view in each scene."""
        self._followed: object = None
        self._bearings: dict[tuple[str, bool], float] = {}
        """The way that each scene's island ran when it was first seen, so that no edit turns the side view."""
        self._lines: dict[tuple[str, bool], tuple[int, Point | None]] = {}
        """The eighth turns that the user has given the side view in each scene, and a point on its line."""
        self.side_shown = False
        self.keeps_all_labels = self._holds_all_labels = False
        self._notes: tuple[Note, ...] = ()
        self._heat: tuple[str, Mapping[str, float], str] = "", {}, ""
        self._adviser: Adviser | None = None
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self._read_on)
        self.board = self._fresh_board()
        self._mark_board()
        seat.changed.connect(self._on_change)
        seat.selection_changed.connect(self._announce)
        seat.mode_changed.connect(self._announce)
        self.group.changed.connect(self._announce)

    def _fresh_board(self) -> Board:
        seat = self.seat
        return Board(seat.play, seat.summary, seat.picture, seat.for_players, seat.round.acted)

    def _on_change(self, change: ChangeSet) -> None:
        from vtt.ui.map.core.motion import Glide, motions_of, stilled

        board, seat = self.board, self.seat
        self.preview = None
        if change.everything or board.for_players != seat.for_players or board.scene.id != seat.play.scene_id:
            self.board, self.motions = self._fresh_board(), []
        else:
            homes, looks, places, scene = board.homes, board.looks, board.places, board.scene
            named = (who for event in change.events for who in (event.actor or "", *event.targets))
            board.update(seat.play, seat.round.acted, named)
            fresh = motions_of(board, homes, looks, change.events, self.carried)
            fresh = fresh if theme.animations() else stilled(fresh)
            if board.places is not places:
                fresh = [each for each in fresh if type(each) is not Glide]
                self.motions = [each for each in self.motions if each.who]
            if theme.animations() and (changes := {event.ground for event in change.events if event.ground}):
                from vtt.ui.map.upheaval.changes import with_upheaval

                fresh = with_upheaval(board, scene, homes, changes, fresh)
            # A token that has moved again is no longer on its way to where it was.
            kept = [each for each in self.motions if board.homes.get(each.who or "") == homes.get(each.who or "")]
            self.motions = [*kept, *fresh]
        if self.motions:
            self._frames.start()
        if self.board.unread:
            self._reading.start(_PAUSE_MS)
        self._announce()

    def _mark_board(self) -> None:
        seat, board = self.seat, self.board
        placed = board.homes
        # While a question waits, the map keeps to those whom it is about, whosever sheet is open.
        asked = seat.prompt.about[:2] if seat.prompt and seat.prompt.here and not seat.building else ()
        chosen = seat.selected, seat.target
        who, target, *_ = chosen if set(asked) <= set(chosen) else (*asked, None)
        board.selected = who if who in placed else None
        board.target = target if board.selected and target in placed else None
        board.group = self.group.members
        board.building = seat.building
        board.all_labels = seat.building or self.wants_all_labels
        board.focus = self._focus if seat.building and self._focus in board.scene.spans else None
        self._follow_selection()
        turns, board.side_through = self.side_line
        if board.places.floors.spans:
            key = board.scene.id, board.for_players
            self._bearings[key] = self._bearings[key] if key in self._bearings else board.places.long_axis[1]
        first = self._bearings.get((board.scene.id, board.for_players))
        board.side_bearing = (board.places.long_axis[1] if first is None else first) + 45 * turns
        known = seat.play.campaign.notes
        board.notes = tuple(known[note.id] for note in self._notes if note.id in known)
        scene, heat, board.heat_caption = self._heat
        shown = scene == board.scene.id and not seat.for_players
        board.heat = {span: share for span, share in heat.items() if shown and span in board.scene.spans}
        if seat.adviser is not self._adviser:
            self._adviser = seat.adviser
            seat.adviser.ready.connect(self._on_advice)
        board.aim = self._aim()

    def _follow_selection(self) -> None:
        """Go to the floor of whoever has just been selected, or has changed spans."""
        board, floor = self.board, self._floors.get(self.board.scene.id)
        spans = [
            board.homes[who].span
            for who in (board.target, board.selected, *board.group[:1])
            if who and who in board.homes
        ]
        if (followed := (board.selected, spans, board.focus)) != self._followed:
            self._followed = followed
            for span in [board.focus] if board.focus else spans:
                floor = board.places.floors.showing(span, floor)
        board.floor = self._floors[board.scene.id] = board.places.floors.nearest(floor)

    @property
    def floor(self) -> int | None:
        """The level that the map is cut away to; None from outside, and in a scene with no floors."""
        return self.board.floor

    def set_floor(self, floor: int | None) -> None:
        """A floor that this seat's scene lacks changes nothing."""
        if floor != self.floor and floor in self.board.places.floors.choices:
            self._floors[self.board.scene.id] = floor
            self._announce()

    def step_floor(self, up: int) -> None:
        choices = self.board.places.floors.choices
        self.set_floor(choices[min(len(choices) - 1, max(0, choices.index(self.floor) - up))])

    @property
    def side_line(self) -> tuple[int, Point | None]:
        return self._lines.get((self.board.scene.id, self.board.for_players), (0, None))

    def set_side_line(self, turns: int, through: Point | None) -> None:
        if (turns % 4, through) != self.side_line:
            self._lines[self.board.scene.id, self.board.for_players] = turns % 4, through
            self._announce()
            self.looked.emit()

    def set_side_shown(self, shown: bool) -> None:
        """The map marks the side view's line only while that view is open."""
        if shown != self.side_shown:
            self.side_shown = shown
            self.changed.emit()

    @property
    def wants_all_labels(self) -> bool:
        return self.keeps_all_labels or self._holds_all_labels

    def keep_all_labels(self, kept: bool) -> None:
        if kept != self.keeps_all_labels:
            self.keeps_all_labels = kept
            self._announce()

    def hold_all_labels(self, held: bool) -> None:
        self._holds_all_labels = held
        self._announce()

    def _aim(self) -> str:
        who, target = self.board.selected, self.board.target
        if not (who and target):
            return ""
        return joined(self.board.relation(target), self.seat.adviser.on_aim(who, target) if self.seat.sees_odds else "")

    def _announce(self) -> None:
        # Others who follow the seat may call before the board has heard of a change. It is announced then.
        if self.board.play is self.seat.play:
            was = self.floor
            self._mark_board()
            self.changed.emit()
            if self.floor != was:
                self.looked.emit()

    def _on_advice(self) -> None:
        if self.board.play is self.seat.play and self._aim() != self.board.aim:
            self._announce()
        self.advised.emit()

    def _read_on(self) -> None:
        if self.board.catch_up(AT_ONCE):
            self.changed.emit()
        if self.board.unread:
            self._reading.start(_FRAME_MS)

    def settle(self) -> None:
        """Finish all that is under way."""
        self.motions = []
        self.board.catch_up()
        self._frames.stop()
        self._reading.stop()
        self.changed.emit()

    def set_notes(self, notes: Iterable[Note]) -> None:
        """Show a pin for each that names a span of the scene, or a creature in it."""
        self._notes = tuple(notes)
        self._announce()

    def set_heat(self, heat: Mapping[str, float], caption: str = "") -> None:
        """Tint spans of the scene in view, each by a share from 0 to 1. Players never see it."""
        self._heat = self.seat.play.scene_id, dict(heat), caption
        self._announce()

    def set_focus(self, span: str | None) -> None:
        """In Build mode, have the side view's line run through a span."""
        was, self._focus = self._focus, span
        if span != was:
            self._announce()

    def set_turn(self, turn: int) -> None:
        if turn != self.turn:
            self.turn = turn
            self.changed.emit()

    def show(self, preview: DropPreview | None) -> None:
        if preview != self.preview:
            self.preview = preview
            self.previewed.emit()

    def ping(self, point: Point, elevation: float) -> None:
        from vtt.ui.map.core.motion import Ping

        self.animate(Ping(1.8, None, time.monotonic(), point=point, elevation=elevation, still=not theme.animations()))

    def animate(self, motion: "Motion") -> None:
        self.motions.append(motion)
        self._frames.start()
        self.stirred.emit()

    @property
    def drawn(self) -> Scene:
        """The scene whose ground the map paints: the board's, less what an animation is moving."""
        return next((each.ground for each in self.motions if each.ground), self.board.scene)

    def _next_frame(self) -> None:
        now, count, drawn = time.monotonic(), len(self.motions), self.drawn
        self.motions = [each for each in self.motions if now - each.began < each.seconds]
        if self.drawn is not drawn:
            self.changed.emit()
        if not self.motions:
            self._frames.stop()
        if theme.animations() or len(self.motions) != count:
            self.stirred.emit()
