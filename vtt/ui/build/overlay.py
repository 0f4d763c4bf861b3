"""What every tool shows over the map: the selection, the scale, and the graph that the rules use."""

import math
from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from vtt.geometry import plane
from vtt.mapping.edits.terrain import thresholds_on
from vtt.mapping.selection import Selection
from vtt.model import Link, Scene, Span
from vtt.ui import theme
from vtt.ui.build import drawing
from vtt.ui.map.core.labels import Box, LabelSpace
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.input.tool import Projection, polygon
from vtt.ui.map.scenery.paints import tint
from vtt.ui.widgets import CENTRE, LEFT, write

USUAL_METRES = (10, 20)
"""How wide a span usually is."""
LINK_COLOURS = {
    "open": "#ffffff",
    "stairs": "#7ee8b0",
    "ladder": "#7ee8b0",
    "bridge": "#7ee8b0",
    "gap": "#8fd0ff",
    "wall": drawing.WRONG,
}
_SKY = "#cfe8ff"
_SMALL = 10
_NEARBY = ((0, 0), (0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1))


def size_words(outline: plane.Outline) -> str:
    """How wide some ground is, and what to make of that."""
    across, (least, most) = round(plane.width(outline)), USUAL_METRES
    if across > most:
        return f"{across} m across: room for {max(2, round((across / 16) ** 2))} spans"
    return f"{across} m across" + (": small for a span" if across < least else "")


def link_words(scene: Scene, link: Link) -> str:
    gated = thresholds_on(scene, link.id)
    if link.door:
        return f"{'Secret' if link.secret else link.door.capitalize()} door" + (" · threshold" if gated else "")
    if link.kind != "open":
        return link.kind.capitalize() + (" · threshold" if gated else "")
    rise = abs(scene.spans[link.a].level - scene.spans[link.b].level)
    return "Threshold" if gated else f"Cliff {rise}" if rise else ""


def ground_links(scene: Scene) -> list[Link]:
    return [link for link in scene.links.values() if not scene.to_sky(link)]


def outline_things(painter: QPainter, view: Projection, scene: Scene, what: Selection, colour: str) -> None:
    width = 3 if colour == drawing.CHOSEN else 1
    for shape in (*map(view.span_shape, what.spans), *map(view.feature_shape, what.features)):
        drawing.patch(painter, shape, colour, width=width)
    for link in what.links:
        drawing.line(painter, drawing.link_line(view, scene, scene.links[link]), colour, width + 2)


def paint_scale(painter: QPainter, view: Projection) -> None:
    """A bar of 20 metres with a span's usual width marked on it; when that would not fit, a round length."""
    least, most = USUAL_METRES
    whole = theme.px(40) <= most * view.scale <= max(theme.px(160), painter.window().width() - theme.px(440))
    metres = most if whole else _round_length(theme.px(150) / view.scale)
    text = f"A span is {least} to {most} m"
    length, pad = metres * view.scale, theme.px(12)
    box = QRectF(0, 0, max(length + theme.px(14), theme.px(132)) + 2 * pad, theme.px(50))
    box.moveBottomRight(QPointF(painter.window().bottomRight()) - QPointF(theme.px(12), theme.px(12)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(drawing.DARK, 0.78))
    painter.drawRoundedRect(box, theme.px(10), theme.px(10))
    left, y, white = box.left() + pad, box.top() + theme.px(27), QColor("#efe8d8")
    write(painter, QRectF(left, box.top() + 3, box.width(), theme.px(18)), text, theme.font(11), white, LEFT)
    painter.fillRect(QRectF(left, y - 1, length, 2), white)
    if whole:
        painter.fillRect(
            QRectF(left + least * view.scale, y - 3, (most - least) * view.scale, 6), QColor(drawing.CHOSEN)
        )
    for mark in (0, least, most) if whole and length > theme.px(70) else (0, metres):
        x = left + mark * view.scale
        painter.fillRect(QRectF(x - 1, y - 5, 2, 10), white)
        words = f"{mark:,g} m" if mark == metres else f"{mark}"
        write(painter, QRectF(x - 50, y + 5, 100, theme.px(15)), words, theme.font(10), white, CENTRE)


def _round_length(most: float) -> float:
    power = 10.0 ** math.floor(math.log10(most))
    return max(step * power for step in (1, 2, 5) if step * power <= most * 1.0001)


def paint_graph(painter: QPainter, view: Projection, scene: Scene, cut_off: Collection[str]) -> None:
    """Spans as dots and links as lines, with what lies over what, and the spans that nobody can reach."""
    drawn = [span for span in scene.spans.values() if span.outline and view.shows(span.id)]
    floor = min((span.level for span in drawn if not span.sky), default=0)
    nodes = {s.id: view.to_screen(plane.middle(s.outline), floor if s.sky else s.level) for s in drawn}
    room = QRectF(painter.window())
    _paint_sky(painter, view, scene, [span for span in drawn if span.sky and room.contains(nodes[span.id])], floor)
    for shape in map(view.span_shape, cut_off):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(QColor(drawing.WRONG), Qt.BrushStyle.BDiagPattern))
        painter.drawPolygon(shape)
        drawing.patch(painter, shape, drawing.WRONG)
    links = [link for link in ground_links(scene) if link.a in nodes and link.b in nodes and link.border]
    for link in links:
        style = Qt.PenStyle.DotLine if link.kind in ("gap", "wall") else Qt.PenStyle.SolidLine
        path = [nodes[link.a], drawing.link_middle(view, scene, link), nodes[link.b]]
        drawing.line(painter, path, LINK_COLOURS[link.kind], 2, style)
    ground = [span for span in drawn if not span.sky]
    for span in ground:
        for lower in (lower for lower in span.over if not scene.spans[lower].sky and lower in nodes):
            drawing.line(painter, [nodes[span.id], nodes[lower]], _SKY, 2, Qt.PenStyle.DashLine)
            drawing.pill(painter, (nodes[span.id] + nodes[lower]) / 2, "Over", _SKY, size=_SMALL)
    for span in ground:
        drawing.knob(painter, nodes[span.id], drawing.WRONG if span.id in cut_off else drawing.HOVERED, 6)


def flag_cut_off(painter: QPainter, view: Projection, scene: Scene, cut_off: Collection[str]) -> None:
    for span in (scene.spans[span] for span in cut_off):
        at = view.to_screen(plane.middle(span.outline), span.level) - QPointF(0, theme.px(28))
        if painter.window().contains(at.toPoint()):
            drawing.warning(painter, at, "Nobody can reach this")


def _paint_sky(painter: QPainter, view: Projection, scene: Scene, sky: list[Span], floor: int) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(tint("#ffffff", 0.45), 1, Qt.PenStyle.DashLine))
    for span in sky:
        painter.drawPolygon(polygon(view, span.outline, floor))


def paint_link_names(painter: QPainter, board_painter: BoardPainter, scene: Scene) -> None:
    """A mark on every link between two spans of ground, named where that covers no label or token."""
    room = LabelSpace(
        board_painter.size, [*board_painter.token_boxes(), *(label.box for label in board_painter.labels)]
    )
    links = [x for x in ground_links(scene) if x.border and (board_painter.shows(x.a) or board_painter.shows(x.b))]
    for link in sorted(links, key=lambda link: link.kind == "open"):
        at, words, colour = (
            drawing.link_middle(board_painter, scene, link),
            link_words(scene, link),
            LINK_COLOURS[link.kind],
        )
        if not painter.window().contains(at.toPoint()):
            continue
        drawing.knob(painter, at, colour, 3)
        box = drawing.pill_box(painter, at, words, _SMALL)
        tries = (box.translated(x * box.width() * 0.6, y * box.height() * 1.1) for x, y in _NEARBY if words)
        if free := next((each for each in tries if room.free(_box(each))), None):
            room.take(_box(free))
            drawing.pill(painter, free.center(), words, colour, size=_SMALL)


def _box(rect: QRectF) -> Box:
    return rect.left(), rect.top(), rect.right(), rect.bottom()
