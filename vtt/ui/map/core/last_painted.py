"""What a view last painted, so that after a step it paints only what differs."""

from collections.abc import Mapping
from typing import NamedTuple

from vtt.ui.map.core.labels import Box, square
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.tokens.painting import REACH, TokenLook

_MOST_BOXES = 40


class LastPainted(NamedTuple):
    board_painter: BoardPainter
    looks: Mapping[str, TokenLook]
    ground: object
    marks: object
    """All that the lines and rings under the tokens depend on."""

    @staticmethod
    def of(board_painter: BoardPainter, ground: object) -> "LastPainted":
        board = board_painter.board
        ties = {who: tying for who, some in board.badges.items() if (tying := [each for each in some if each.toward])}
        marks = (
            board.homes,
            board_painter.centres,
            board_painter.hidden,
            board_painter.radii,
            board.calls,
            board.all_labels,
            board.selected,
            board.target,
            ties,
        )
        return LastPainted(board_painter, board.looks, ground, (*marks, board.heat, board.span_badges))

    def differences(self, was: "LastPainted") -> list[Box] | None:
        """The areas that need painting again; None when it is simpler to paint it all."""
        if self.ground is None or (self.ground, self.marks) != (was.ground, was.marks):
            return None
        board_painter, old = self.board_painter, was.looks
        changed = (who for who in board_painter.centres if self.looks[who] != old[who])
        boxes = [square(board_painter.centres[who], board_painter.radii[who] * REACH + 4) for who in changed]
        before, after = ({(label.box, label.pill.text) for label in each.board_painter.labels} for each in (was, self))
        boxes += [box for box, _ in before ^ after]
        return boxes if len(boxes) <= _MOST_BOXES else None
