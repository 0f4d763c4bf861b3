"""Moving a token in a view, by pointer or by keyboard, from picking it up to putting it down."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer

from vtt.model import Spot
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.state import MapState
from vtt.ui.map.input.drop_preview import DropPreview, destination, move_of, neighbour, preview_of
from vtt.ui.map.input.tool import Pointer


class TokenMove:
    def __init__(self, state: MapState, who: str, lingering: QTimer) -> None:
        """`lingering` is started at each new place. The odds are worked out only where the pointer stays."""
        self.lingering = lingering
        self.state, self.seat, self.who = state, state.seat, who
        self.places = state.board.places
        self.pointer: Pointer | None = None
        self.rise = 0
        self.shift = False
        self.spot: Spot | None = None
        self._asked: tuple[object, DropPreview] | None = None

    @property
    def placing(self) -> bool:
        seat = self.seat
        return not seat.for_players and (self.shift or seat.building or seat.play.creature(self.who).sheet is None)

    @property
    def level(self) -> float:
        """The elevation at which it is held over open sky."""
        return self.state.board.homes[self.who].elevation

    def point(self, pointer: Pointer) -> None:
        self.pointer, self.shift = pointer, pointer.shift
        self.spot = destination(self.state.board, self.who, pointer, self.rise, self.placing)
        self.show()

    def hold_shift(self, held: bool) -> None:
        if self.pointer:
            keys = Qt.KeyboardModifier
            self.point(replace(self.pointer, modifiers=keys.ShiftModifier if held else keys.NoModifier))

    def lift(self, by: int) -> None:
        """Raise or lower it; turning on past the limit stores nothing up."""
        was = self.spot
        self.rise += by
        if self.pointer:
            self.point(self.pointer)
        if self.spot == was:
            self.rise -= by

    def step(self, board_painter: BoardPainter, way: tuple[int, int]) -> None:
        """Go to the next place in some direction on the screen."""
        board = self.state.board
        here = self.spot or board.scene.placements[self.who].spot.but(at=board.homes[self.who].point)
        if there := neighbour(board, board_painter, here, way):
            level = board.scene.spans[there.span].level
            self.point(
                Pointer(
                    board_painter,
                    board_painter.to_screen(there.at or (0, 0)),
                    there.at or (0, 0),
                    max(level, self.level),
                    spot=there,
                )
            )

    def stay(self, board_painter: BoardPainter) -> None:
        """Start from where it is."""
        board = self.state.board
        home = board.homes[self.who]
        spot = board.scene.placements[self.who].spot.but(at=home.point)
        self.point(Pointer(board_painter, board_painter.to_screen(home.point), home.point, home.elevation, spot=spot))

    def show(self, with_odds: bool = False) -> None:
        """The rules are asked again only when the place differs for them, not for every pixel."""
        spot = self.spot
        if spot is None:
            self.state.show(None)
            return
        question = (spot.but(at=None), self.placing, self.seat.play)
        fresh = self._asked is None or self._asked[0] != question
        if self._asked is None or fresh or with_odds:
            self._asked = question, preview_of(self.seat, self.state.board, self.who, spot, self.placing, with_odds)
        if fresh:
            self.lingering.start()
        answer = self._asked[1]
        self.state.show(replace(answer, spot=spot) if answer.spot.span == spot.span else answer)

    def drop(self) -> None:
        state, seat, spot = self.state, self.seat, self.spot
        state.show(None)
        # Not at the start of the drag, which would stutter while the panels fill.
        if seat.selected != self.who:
            seat.select(self.who)
        if spot is None:
            seat.say("There is no span there.")
            return
        place, home = seat.play.place(self.who), state.board.homes[self.who]
        if spot.but(at=None) == place.spot.but(at=None) and (home.piece or spot.at == home.point):
            return
        action = move_of(seat, self.who, spot, self.placing)
        state.carried = self.who
        try:
            if action.refusal:
                seat.do(action.command)
            else:
                seat.act(action)
        finally:
            state.carried = None
