"""The parts of a sheet as strips of print."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.engine.display.sheet import Block, Score, SheetItem, SheetTrack
from vtt.ui.printing import drawing
from vtt.ui.printing.drawing import BODY, CAPTION, SMALL, STRONG, TextStyle
from vtt.ui.printing.paper import Strip
from vtt.ui.widgets import CENTRE, RIGHT

_SCORES_IN_A_ROW = 4
RULED = Strip(16, lambda painter, box: drawing.rule(painter, box.left(), box.right(), box.bottom()), spare=True)


def masthead(title: str, subtitle: str, game: str, accent: str, token: QImage | None = None, aside: str = "") -> Strip:
    """The top of a page."""
    side = 66.0 if token else 0.0

    def paint(painter: QPainter, box: QRectF) -> None:
        if token:
            painter.drawImage(QRectF(box.left(), box.top() - 2, side, side), token)
        left = box.left() + side * 1.18
        width = box.right() - left
        drawing.write(painter, QRectF(left, box.top(), width, 10), game.upper(), CAPTION._replace(colour=accent))
        drawing.write(painter, QRectF(left, box.top(), width, 10), aside, SMALL, RIGHT)
        drawing.write(painter, QRectF(left, box.top() + 12, width, 32), title, TextStyle(25, bold=True, serif=True))
        drawing.write(
            painter, QRectF(left, box.top() + 46, width, 14), subtitle, TextStyle(10, drawing.GREY, serif=True)
        )
        drawing.rule(painter, box.left(), box.right(), box.bottom() - 12, accent, 1.1)

    return Strip(84 if token else 80, paint)


def running_head(title: str, accent: str) -> Strip:
    def paint(painter: QPainter, box: QRectF) -> None:
        drawing.write(painter, box.adjusted(0, 0, 0, -16), f"{title}, continued", TextStyle(12, bold=True, serif=True))
        drawing.rule(painter, box.left(), box.right(), box.bottom() - 12, accent, 1.1)

    return Strip(34, paint)


def heading(title: str, accent: str) -> Strip:
    def paint(painter: QPainter, box: QRectF) -> None:
        band = box.adjusted(0, 0, 0, -5)
        drawing.outline(painter, None, accent)
        notch = QPointF(band.right() - 6, band.center().y())
        painter.drawPolygon([band.topLeft(), band.topRight(), notch, band.bottomRight(), band.bottomLeft()])
        drawing.write(painter, band.adjusted(6, 0, -10, 0), title.upper(), TextStyle(7.6, "white", True, True, True))

    return Strip(19, paint, keep=True)


def paragraph(text: str, style: TextStyle, width: float, indent: float = 0, keep: bool = False) -> Iterator[Strip]:
    def paint(line: str, painter: QPainter, box: QRectF) -> None:
        drawing.write(painter, box.adjusted(indent, 0, 2, 0), line, style)

    for line in drawing.wrapped(text, style, width - indent):
        yield Strip(style.leading, partial(paint, line), keep)


def amount(track: SheetTrack) -> str:
    return str(track.value) if track.most is None else f"{track.value} / {track.most}"


def _scores(scores: Sequence[Score], accent: str) -> Strip:
    def paint(painter: QPainter, box: QRectF) -> None:
        width = (box.width() + 6) / len(scores)
        for index, score in enumerate(scores):
            cell = QRectF(box.left() + index * width, box.top(), width - 6, 38)
            if score.die:
                drawing.die(painter, cell.center(), 19, score.die, score.value, accent)
            else:
                drawing.outline(painter, drawing.RULE, drawing.WASH)
                painter.drawRoundedRect(cell, 5, 5)
                drawing.write(
                    painter, cell.adjusted(3, 0, -3, 0), score.value, TextStyle(18, bold=True, serif=True), CENTRE
                )
            under = QRectF(cell.left() - 2, cell.bottom() + 3, cell.width() + 4, 9)
            drawing.write(painter, under, score.label.upper(), CAPTION._replace(colour=drawing.INK), CENTRE)
            drawing.write(painter, under.translated(0, 8.5), score.note, TextStyle(6, drawing.GREY), CENTRE)

    return Strip(63 if any(score.note for score in scores) else 55, paint)


def _track(track: SheetTrack, accent: str) -> Strip:
    colour = drawing.METERS.get(track.colour, accent)

    def paint(painter: QPainter, box: QRectF) -> None:
        drawing.write(
            painter, QRectF(box.left(), box.top(), 60, box.height()), track.label, STRONG._replace(colour=colour)
        )
        start = QPointF(box.left() + 64, box.center().y())
        drawing.pips(painter, start, box.width() - 100, track.value, track.most or 0, colour, 11)
        drawing.write(painter, box, amount(track), BODY, RIGHT)

    return Strip(19, paint)


def item_strips(item: SheetItem, width: float, accent: str) -> Iterator[Strip]:
    indent = 22 if item.die else 0
    # A detail too long to stand beside the name goes beneath it.
    beside = item.detail if STRONG.width(item.name) + SMALL.width(item.detail) + indent + 10 < width else ""
    names = drawing.wrapped(item.name, STRONG, width - indent) or [""]
    below = "\n".join(part for part in (item.detail if not beside else "", item.text) if part)

    def paint(painter: QPainter, box: QRectF) -> None:
        if item.die:
            drawing.die(painter, QPointF(box.left() + 9, box.center().y()), 8, item.die, str(item.die), accent)
        drawing.write(painter, box.adjusted(indent, 0, 0, 0), names[0], STRONG)
        drawing.write(painter, box, beside, SMALL._replace(colour=accent), RIGHT)

    yield Strip(16 if item.die else 12, paint, keep=bool(below))
    yield from paragraph("\n".join(names[1:]), STRONG, width, indent)
    yield from paragraph(below, SMALL, width, indent)
    yield Strip(4 if below else 2)


def block_strips(block: Block, width: float, accent: str) -> Iterator[Strip]:
    if not block.parts and not block.blank_lines:
        return
    yield heading(block.title, accent)._replace(spare=not block.parts)
    for index, (_, run) in enumerate(groupby(block.parts, key=type)):
        yield Strip(6 if index else 0, keep=not index)
        parts = list(run)
        scores = [part for part in parts if isinstance(part, Score)]
        for start in range(0, len(scores), _SCORES_IN_A_ROW):
            yield _scores(scores[start : start + _SCORES_IN_A_ROW], accent)
        for part in parts:
            if isinstance(part, SheetTrack):
                yield _track(part, accent)
            elif isinstance(part, SheetItem):
                yield from item_strips(part, width, accent)
    yield from [RULED] * block.blank_lines
    yield Strip(12 if block.blank_lines else 7)
