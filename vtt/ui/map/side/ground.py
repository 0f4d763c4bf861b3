"""Painting what stands still in the side view: its rows, the ground and the terrain."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QFont, QPainter, QPixmap

from vtt.model import Feature, Link
from vtt.ui import theme
from vtt.ui.map.core.camera import Camera, Lens
from vtt.ui.map.scenery import paints
from vtt.ui.map.scenery.coast import chance
from vtt.ui.map.scenery.drawn import kind_of, land_of
from vtt.ui.map.scenery.faces import Canvas, polygon_of
from vtt.ui.map.scenery.paints import NO_PEN, brush, fade, pen
from vtt.ui.map.scenery.pieces import drawn_as, piece, tallness
from vtt.ui.map.scenery.sketch import STOREY
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.side import structures
from vtt.ui.map.side.painter import SidePainter
from vtt.ui.map.side.section import Slab
from vtt.ui.widgets import CENTRE, LEFT, RIGHT, write

_AIR = (("#22324b", "#33283e"), ("#cfe0ee", "#f1dcc8"), ("#000000", "#000000"))
"""The air's colours from top to bottom, in each theme."""
_ROCK = ((0, "#8b6f4e"), (0.55, "#65504a"), (1, "#453850"))
_NEARLY_LEVEL = 1.42
"""The tilt at which terrain is drawn."""


def ground_key(view: SidePainter) -> object:
    """Equal for profiles whose ground looks alike."""
    frame = (view.x(0), view.scale, view.rows.levels, view.size.toTuple(), view.label_style)
    return (
        view.slabs,
        view.terrain,
        view.breaks,
        view.axis,
        view.board.for_players,
        land_of(view.board.scene),
        bool(view.centres),
        frame,
    )


def paint_ground(painter: QPainter, view: SidePainter) -> None:
    top, bottom = _AIR[view.label_style.theme]
    painter.fillRect(0, 0, view.size.width(), view.size.height(), fade((0, top, 1), (1, bottom, 1)))
    _rows(painter, view)
    painter.save()
    painter.setClipRect(QRectF(view.left - 4, 0, view.size.width(), view.size.height()))
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    _breaks(painter, view)
    scene, on_line = view.board.scene, view.on_line | {slab.span.id for slab in view.slabs if slab.cut}
    # Lower ground is always drawn in front, so that every surface shows, and whoever is on it.
    for slab in sorted(view.slabs, key=lambda slab: (-slab.span.level, slab.span.id in on_line, slab.cut)):
        if slab.span.bridge:
            structures.paint_bridge(painter, view, slab)
        elif kind_of(scene, slab.span) == "balloon":
            if not (slab.cut and slab.span.id in view.on_line):
                structures.paint_basket(painter, view, slab)
        elif not slab.span.roofed:
            _slab(painter, view, slab, 0.0 if slab.span.id in on_line else 0.5)
            _turf(painter, view, slab)
    opened = {slab.span.piece for slab in view.rooms}
    for feature in sorted(view.terrain, key=lambda feature: (feature.span in on_line, view.axis.across(feature.at))):
        if feature.id not in opened and not scene.spans[feature.span].roofed:
            painter.setOpacity(1 if feature.span in on_line else 0.75)
            _terrain(painter, view, feature)
    painter.setOpacity(1)
    for slab in sorted(view.rooms, key=lambda slab: (slab.span.id in on_line, -slab.span.level)):
        structures.paint_room(painter, view, slab)
    for feature in (each for each in view.terrain if scene.spans[each.span].roofed):
        _terrain(painter, view, feature)
    _links(painter, view)
    _drops(painter, view)
    for slab in (each for each in view.slabs if each.span.secret):
        structures.paint_secret(painter, view.room_box(slab) if slab.span.roofed else view.surface(slab))
    for feature in (each for each in view.terrain if each.secret):
        structures.paint_secret(painter, view.feature_box(feature))
    painter.restore()


def _breaks(painter: QPainter, view: SidePainter) -> None:
    """A torn edge before each place that is far from the line."""
    high, scale, muted = view.size.height(), view.label_style.scale, theme.colour("muted")
    if view.breaks:
        box = QRectF(view.breaks[0], 0, view.size.width() - view.breaks[0], high)
        painter.fillRect(box, brush(muted.name(), 0.1))
        box = QRectF(box.left() + 10 * scale, 3 * scale, box.width() - 12 * scale, 16 * scale)
        write(painter, box, "ELSEWHERE", _type(view, 10, True), muted, LEFT)
    painter.setPen(pen(muted.name(), 1.5))
    for x in view.breaks:
        painter.drawPolyline(polygon_of((x + (n % 2 * 6 - 3) * scale, high * n / 16) for n in range(17)))


def _type(view: SidePainter, size: float, bold: bool = False) -> QFont:
    font = theme.font(size, bold)
    font.setPixelSize(round(size * view.label_style.scale))
    return font


def _rows(painter: QPainter, view: SidePainter) -> None:
    rows, scale, muted = view.rows, view.label_style.scale, theme.colour("muted")
    write(
        painter, QRectF(view.left, 3 * scale, 200 * scale, 16 * scale), "SIDE VIEW", _type(view, 10, True), muted, LEFT
    )
    last = None
    for level in rows.levels:
        y = round(rows.y(level))
        painter.setPen(pen(muted.name(), alpha=0.2))
        painter.drawLine(QLineF(view.left - 4, y, view.size.width(), y))
        if last is None or last - y >= 10 * scale:
            box, last = QRectF(0, y - 8 * scale, view.left - 9, 16 * scale), y
            write(painter, box, str(level).replace("-", "−"), _type(view, 11 if abs(level) < 100 else 8), muted, RIGHT)
    painter.setPen(pen(muted.name()))
    for fold in rows.folds():
        painter.drawPolyline(
            polygon_of((view.left + (n * 3 - 8) * scale, fold + (n % 2 * 4 - 2) * scale) for n in range(7))
        )
    if not view.slabs and not view.centres:
        box = QRectF(0, 0, view.size.width(), view.size.height())
        write(painter, box, "Heights show here once the scene has ground.", _type(view, 12), muted, CENTRE)


def _slab(painter: QPainter, view: SidePainter, slab: Slab, haze: float) -> None:
    box, scene = view.surface(slab), view.board.scene
    box.setBottom(view.rows.y(view.keel(slab)))
    painter.setPen(NO_PEN)
    if kind_of(scene, slab.span) != "island":
        painter.setBrush(fade((0, paints.WOOD, 1), (1, paints.DARK_WOOD, 1)))
        # Only the ends of a vessel taper, however many spans its deck has.
        deck = [each for each in view.slabs if each.span.body == slab.span.body]
        stern = all(each.start > slab.start - view.board.places.unit for each in deck)
        bow = all(each.end < slab.end + view.board.places.unit for each in deck)
        hull = ((0, 0), (1, 0), (1 - 0.05 * bow, 0.6), (1 - 0.16 * bow, 1), (0.16 * stern, 1), (0.05 * stern, 0.6))
        painter.drawPolygon(polygon_of((box.left() + x * box.width(), box.top() + y * box.height()) for x, y in hull))
        return
    teeth = max(2, min(60, round(box.width() / 14)))
    under = [
        (
            box.right() - box.width() * n / teeth,
            box.bottom() - 7 * view.label_style.scale * chance((slab.start, n)) * (0 < n < teeth),
        )
        for n in range(teeth + 1)
    ]
    painter.setBrush(
        fade(*((at, paints.mix(colour, _AIR[view.label_style.theme][0], haze), 1) for at, colour in _ROCK))
    )
    painter.setPen(pen("#241c33", alpha=0.6))
    painter.drawPolygon(polygon_of([(box.left(), box.top()), (box.right(), box.top()), *under]))


def _turf(painter: QPainter, view: SidePainter, slab: Slab) -> None:
    box, span = view.surface(slab), slab.span
    if not slab.cut:
        box.setHeight(box.height() / 2)
    misted = view.board.for_players and not span.explored
    painter.fillRect(box, brush(paints.MIST if misted else paints.ground_colour(span.ground)))
    if not span.explored and not misted:
        painter.fillRect(box, QBrush(paints.tint("#1c2330"), Qt.BrushStyle.BDiagPattern))


@lru_cache(maxsize=128)
def _elevation(feature: Feature, pixels: float, ratio: float) -> QPixmap:
    """A piece from the side, with so many pixels to a vertical span. Its foot is half a span above the lower edge."""
    size = QSize(round(pixels * 2.6), round(pixels * (tallness(feature) + 1.2)))
    lens = Lens(Camera(scale=pixels / STOREY, tilt=_NEARLY_LEVEL), size, STOREY)
    lens.top = round(size.height() - pixels / 2)
    pixmap = blank(size.width(), size.height(), ratio)
    with QPainter(pixmap) as painter:
        canvas = Canvas(painter, lens)
        for face in piece(feature, 0, 0, STOREY, ()).faces:
            face.draw(canvas)
    return pixmap


def _terrain(painter: QPainter, view: SidePainter, feature: Feature) -> None:
    box, pixels = view.feature_box(feature), view.rows.height
    feature = drawn_as(feature, view.board.scene.spans[feature.span])
    feature = feature.but(at=(0.0, 0.0), angle=0.0, size=1.0, height=min(feature.height, 12))
    pixmap = _elevation(feature, round(pixels, 1), view.label_style.ratio)
    size, stretch = pixmap.deviceIndependentSize(), box.height() / (max(0.3, tallness(feature)) * pixels)
    top = box.bottom() - (size.height() - pixels / 2) * stretch
    painter.drawPixmap(
        QRectF(box.center().x() - size.width() / 2, top, size.width(), size.height() * stretch), pixmap, pixmap.rect()
    )


def _meetings(view: SidePainter) -> Iterator[tuple[Slab, Slab]]:
    through = sorted(
        (slab for slab in view.slabs if slab.cut and not view.set_apart(slab.span.id)), key=lambda slab: slab.start
    )
    return ((a, b) for a in through for b in through if a is not b and abs(a.end - b.start) < view.board.places.unit)


def _links(painter: QPainter, view: SidePainter) -> None:
    """Where the line crosses a border: steps, a ladder, a wall or a gap. Then what the GM has slung between spans."""
    scene, row = view.board.scene, view.rows.height
    for a, b in _meetings(view):
        link, x = scene.link(a.span.id, b.span.id), view.x(a.end)
        low, high = sorted((view.rows.y(a.span.level), view.rows.y(b.span.level)), reverse=True)
        way = 1 if a.span.level > b.span.level else -1
        if link is None or link.added:
            continue
        if link.is_wall:
            painter.fillRect(QRectF(x - 3, high - row / 2, 6, row / 2), brush(paints.STONE))
        elif link.kind in ("gap", "bridge"):
            painter.fillRect(QRectF(x - 4, high, 8, low - high + row * 0.7), brush("#1b1626"))
            if link.kind == "bridge":
                _paint_rope_bridge(painter, QPointF(x - way * 9, high), QPointF(x + way * 9, low))
        elif link.kind == "ladder":
            _paint_rope_bridge(painter, QPointF(x + way * 2, high), QPointF(x + way * row * 0.35, low))
        elif link.kind == "stairs" and low > high:
            steps = [
                (x + way * row * 0.16 * (n + out), high + (low - high) * n / 5) for n in range(5) for out in (0, 1)
            ]
            painter.setPen(NO_PEN)
            painter.setBrush(brush(paints.STONE))
            painter.drawPolygon(polygon_of([*steps, (steps[-1][0], low), (x, low)]))
    shown = {slab.span.id for slab in view.slabs}
    for span in sorted(shown):
        for link in view.board.play.graph.ways(span).values():
            if link.added and link.a == span and link.b in shown and link.border and link.kind not in ("gap", "wall"):
                _added_link(painter, view, link)


def _added_link(painter: QPainter, view: SidePainter, link: Link) -> None:
    a, b = (view.board.scene.spans[end] for end in (link.a, link.b))
    start, end = view.on_span(a.id, link.border[0], a.level), view.on_span(b.id, link.border[-1], b.level)
    indoors = a.roofed or b.roofed
    if (a.level == b.level and (indoors or a.bridge or b.bridge)) or (
        not indoors and (view.set_apart(a.id) or view.set_apart(b.id))
    ):
        return
    if indoors and link.kind == "stairs":
        top, foot = (start, end) if a.level > b.level else (end, start)
        run, rise = view.rows.height * (0.9 if foot.x() >= top.x() else -0.9) / 5, (foot.y() - top.y()) / 5
        steps = [(top.x() + run * (n + out), top.y() + rise * n) for n in range(5) for out in (0, 1)]
        painter.setPen(NO_PEN)
        painter.setBrush(brush(paints.STONE, 0.85))
        painter.drawPolygon(polygon_of([*steps, (steps[-1][0], foot.y()), (top.x(), foot.y())]))
    else:
        _paint_rope_bridge(painter, start, end)


def _paint_rope_bridge(painter: QPainter, start: QPointF, end: QPointF) -> None:
    for stroke in (pen(paints.DARK_WOOD, 4), pen("#dfb374", 4, 1.0, (0.5, 0.7))):
        painter.setPen(stroke)
        painter.drawLine(start, end)


def _drops(painter: QPainter, view: SidePainter) -> None:
    """Say, where the ground ends, that there is nothing under it."""
    islands = [
        slab
        for slab in view.slabs
        if kind_of(view.board.scene, slab.span) == "island" and not view.set_apart(slab.span.id)
    ]
    if not islands or not view.board.scene.open_sky:
        return
    start, end = view.x(min(slab.start for slab in islands)), view.x(max(slab.end for slab in islands))
    ink, scale, high = theme.colour("failure"), view.label_style.scale, view.size.height()
    for left, right, align in (
        (view.left, start - 10, RIGHT),
        (end + 10, min([view.size.width(), *view.breaks]), LEFT),
    ):
        if right - left > 64 * scale:
            write(
                painter,
                QRectF(left, high - 20 * scale, right - left, 16 * scale),
                "no bottom",
                _type(view, 11),
                ink,
                align,
            )
