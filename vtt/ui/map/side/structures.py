"""Rooms in section, rope bridges and balloons, in the side view."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter

from vtt.ui.map.scenery import paints
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import DARK_WOOD, NO_BRUSH, brush, fade, pen
from vtt.ui.map.scenery.rooms import ROCK_WALL, TILES
from vtt.ui.map.scenery.vessels import envelope
from vtt.ui.map.side.painter import SidePainter
from vtt.ui.map.side.section import Slab


def paint_room(painter: QPainter, view: SidePainter, slab: Slab) -> None:
    """Its lamplit inside between walls and a floor, and a roof if nothing is over it. A piece's roof is flat."""
    box, room, floors, scale = view.room_box(slab), slab.span, view.board.places.floors, view.label_style.scale
    buried = room.id in floors.buried
    cave = buried and paints.is_cave(room)
    wall = ROCK_WALL if cave else paints.STONE if buried else paints.PLASTER
    if room.piece and not (buried or floors.above(room)):
        painter.fillRect(
            QRectF(box.left() - 3 * scale, box.top() - 3 * scale, box.width() + 6 * scale, 4 * scale), brush(wall)
        )
    elif not (buried or floors.above(room)):
        eaves, peak = (
            box.adjusted(-4 * scale, 0, 4 * scale, 0),
            box.top() - min(view.rows.height * 0.5, box.width() / 3),
        )
        ridge = [(box.left() + box.width() * share, peak) for share in (0.7, 0.3)]
        painter.setPen(pen(paints.OUTLINE))
        painter.setBrush(brush(TILES))
        painter.drawPolygon(polygon_of([(eaves.left(), box.top()), (eaves.right(), box.top()), *ridge]))
    painter.setPen(pen(wall, 2.5 * scale))
    painter.setBrush(fade((0, "#2a2030", 1), (1, "#6b4f3c", 1)))
    corner = box.height() * 0.4 * cave
    painter.drawRoundedRect(box, corner, corner)
    ground = QRectF(box.left() + corner / 2, box.bottom() - scale, box.width() - corner, 3 * scale)
    painter.fillRect(ground, brush(paints.ground_colour(room.ground)))
    if not room.explored:
        painter.fillRect(box, QBrush(paints.tint("#1c2330"), Qt.BrushStyle.BDiagPattern))


def paint_bridge(painter: QPainter, view: SidePainter, slab: Slab) -> None:
    box, scale = view.surface(slab), view.label_style.scale
    high, count = view.rows.height * 0.55, max(2, min(40, round(box.width() / (9 * scale))))
    rope = [
        (box.left() + box.width() * n / count, box.top() - high * (0.5 + 2 * (n / count - 0.5) ** 2))
        for n in range(count + 1)
    ]
    painter.setPen(pen(paints.ROPE, alpha=0.6))
    painter.drawLines([QLineF(x, y, x, box.top()) for x, y in rope])
    painter.setPen(pen(paints.ROPE, 1.5 * scale))
    painter.drawPolyline(polygon_of(rope))
    planks = QLineF(box.topLeft(), box.topRight()).translated(0, 2 * scale)
    for stroke in (pen(DARK_WOOD, 4 * scale), pen("#dfb374", 4 * scale, 1.0, (1.1, 0.4))):
        painter.setPen(stroke)
        painter.drawLine(planks)
    painter.setPen(pen(paints.WOOD, 3 * scale))
    painter.drawLines([QLineF(x, y, x, box.bottom()) for x, y in (rope[0], rope[-1])])


def paint_basket(painter: QPainter, view: SidePainter, slab: Slab) -> None:
    """A balloon, with a basket whose sides rise round its passengers."""
    floor, row = view.surface(slab), view.rows.height
    box = QRectF(floor.left(), floor.top() - row * 0.45, floor.width(), row * 0.7)
    headroom = box.top() - row * 0.5 - 22 * view.label_style.scale
    side = max(row, min(max(box.width() * 1.15, row * 1.6), headroom))
    bag = QRectF(box.center().x() - side / 2, box.top() - row * 0.5 - side, side, side)
    painter.setPen(pen(paints.ROPE, alpha=0.8))
    for corner, share in ((box.topLeft(), 0.1), (box.topRight(), 0.9)):
        painter.drawLine(corner, QPointF(bag.left() + side * share, bag.top() + side * 0.75))
    painter.drawPixmap(bag, envelope(128), QRectF(0, 0, 128, 128))
    painter.setPen(pen(DARK_WOOD, 1.5))
    painter.setBrush(fade((0, "#c9a262", 1), (1, "#8d6a38", 1)))
    painter.drawRoundedRect(box, 3, 3)


def paint_secret(painter: QPainter, box: QRectF) -> None:
    painter.setPen(pen(paints.SECRET, 1.5, 1.0, (3, 2)))
    painter.setBrush(NO_BRUSH)
    painter.drawRect(box.adjusted(-2, -2, 2, 2))
