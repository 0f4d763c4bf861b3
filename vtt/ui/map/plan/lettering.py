"""Where each place's name is lettered. Only the land decides it, so no token, pan or zoom moves a name."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from vtt.model import Span
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Slant, turned
from vtt.ui.map.core.labels import Box, around, overlap
from vtt.ui.map.scenery.drawn import kind_of
from vtt.ui.map.scenery.faces import Vertex
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.pieces import FLAT, reach
from vtt.words import one_line

LETTER = 0.056
"""How high the letters are, in spans."""
_ADVANCE = 0.84
"""About how wide a letter is, for its height."""
_SHORT = 9
"""A name of so many letters is never broken."""
_TRIES = sorted(
    product((0.5, 0.38, 0.62, 0.26, 0.74), (0.91, 0.84, 0.76, 0.67, 0.56, 0.44, 0.3, 0.18)),
    key=lambda at: abs(at[0] - 0.5) / 2 - at[1],
)
"""Shares of a span's width and depth. The near edge comes first, since tokens gather in the middle."""


class NamePlace(NamedTuple):
    anchor: Vertex
    name: str
    """Broken into lines."""
    on_ground: bool
    box: Box
    """About what it covers, in flat coordinates."""


def _broken(name: str) -> str:
    """In two lines, as even as may be."""
    spaces = [n for n, letter in enumerate(name) if letter == " "]
    at = min(spaces, key=lambda n: abs(n - len(name) / 2), default=None)
    return name if at is None else f"{name[:at]}\n{name[at + 1 :]}"


class NamePlaces:
    """The places of the names in one scenery, at one tilt. Each is found when it is first wanted."""

    def __init__(self, scenery: Scenery, slant: Slant, turn: int) -> None:
        self.scenery, self.slant, self.turn = scenery, slant, turn
        self._found: dict[tuple[str, str], NamePlace] = {}

    def of(self, board: Board, span: Span) -> NamePlace:
        if (span.id, span.name) not in self._found:
            self._found[span.id, span.name] = self._find(board, span)
        return self._found[span.id, span.name]

    def _built(self, board: Board, span: Span) -> Iterator[Box]:
        """What terrain, walls and stairs cover, in flat coordinates."""
        (squash, lift), near = self.slant, (span.id, *board.play.graph.ways(span.id))
        for piece in (piece for each in near for piece in board.places.features_in[each]):
            if (item := self.scenery.pieces.get(piece.id)) and piece.piece not in FLAT:
                # Someone may stand on it.
                high = item.box.high + self.scenery.rise * 1.3 * (piece.piece == "tower")
                (u, v), half = turned(piece.at, self.turn), reach(piece) * board.places.unit * 0.8
                yield u - half, (v - half) * squash - high * lift, u + half, (v + half) * squash - item.z * lift
        for link in board.play.graph.ways(span.id).values():
            for ends in pairwise(link.border) if link.kind == "wall" else ():
                left, far, right, near_edge = around(turned(point, self.turn) for point in ends)
                floor = span.level * self.scenery.rise * lift
                yield left, far * squash - floor - self.scenery.rise * 0.6 * lift, right, near_edge * squash - floor
        for item in (item for item in self.scenery.exits if item.span in near):
            box = item.box
            yield box.left, box.far * squash - box.high * lift, box.right, box.near * squash - item.z * lift

    def _find(self, board: Board, span: Span) -> NamePlace:
        scenery, (squash, lift), name = self.scenery, self.slant, one_line(span.name)[:60]
        shape, z = scenery.tops[span.id].flat(self.slant), span.level * scenery.rise
        extent, letter = shape.boundingRect(), board.scene.span_metres * LETTER

        def anchor(x: float, y: float) -> Vertex:
            return x, (y + z * lift) / squash, z

        if span.bridge or kind_of(board.scene, span) != "island":
            under = extent.bottom() + scenery.rise * 0.75 * (not span.bridge) + letter
            return NamePlace(anchor(extent.center().x(), under), name, False, (0, 0, 0, 0))
        whole = extent.left(), extent.top(), extent.right(), extent.bottom()
        built, best = [box for box in self._built(board, span) if overlap(box, whole)], (99.0, extent, name)
        for text in dict.fromkeys((name, _broken(name) if len(name) > _SHORT else name)):
            lines = text.split("\n")
            box = QRectF(0, 0, max(4, *map(len, lines)) * letter * _ADVANCE, len(lines) * letter)
            for across, down in _TRIES:
                box.moveCenter(extent.topLeft() + QPointF(extent.width() * across, extent.height() * down))
                left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
                faults = 2 * sum(overlap((left, top, right, bottom), other) for other in built)
                corners = (box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight(), box.center())
                if faults < best[0]:
                    faults += sum(not shape.containsPoint(at, Qt.FillRule.OddEvenFill) for at in corners)
                if faults < best[0]:
                    ends = ((x, box.center().y()) for x in (left + letter, right - letter))
                    faults += sum(2 * scenery.hides(at, anchor(*at)[1], z + 0.1, self.slant, None) for at in ends)
                if faults < best[0]:
                    best = faults, QRectF(box), text
                if not best[0]:
                    break
            if not best[0]:
                break
        _, box, text = best
        return NamePlace(
            anchor(box.center().x(), box.center().y()), text, True, (box.left(), box.top(), box.right(), box.bottom())
        )
