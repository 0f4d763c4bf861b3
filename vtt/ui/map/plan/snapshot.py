"""Pictures that stand in while the camera moves: of a crowded map, and of the panels that lie on it."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsEffect, QWidget

from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Camera, Lens
from vtt.ui.map.core.labels import LabelStyle, around
from vtt.ui.map.plan.arrangement import Arrangement, centres_of
from vtt.ui.map.plan.ground_cache import GroundCache, GroundPicture, Land, widened
from vtt.ui.map.plan.painter import PlanPainter

MANY_TOKENS = 40
"""With more tokens than this, painting each of them in every frame would be slow."""
_MARGIN = 0.4
_FARTHEST_ZOOM = 2.6
_NEARER, _FARTHER = 1.7, 0.42
"""Zooming in, the margin just holds the view. Zooming out, the picture starts as coarse as it may ever be."""
_TRANSLUCENT = QImage.Format.Format_ARGB32_Premultiplied
_STRIP = 128
_LETTERING = 0.004
"""Seconds after which the remaining tokens go without their signs."""


class FrozenPanel(QGraphicsEffect):
    """Qt paints a panel, and all in it, with every frame of the map under it. This shows one picture instead."""

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._picture: QPixmap | None = None
        self._corner = QPoint()

    def draw(self, painter: QPainter) -> None:
        if self._picture is None:
            system = Qt.CoordinateSystem.LogicalCoordinates
            self._picture = self.sourcePixmap(system, self._corner, self.PixmapPadMode.NoPad)
        painter.drawPixmap(self._corner, self._picture)


def freeze(panel: QWidget, frozen: bool) -> None:
    frozen = frozen and not panel.isHidden()
    if frozen != (panel.graphicsEffect() is not None):
        panel.setGraphicsEffect(FrozenPanel(panel.parent()) if frozen else None)  # type: ignore[arg-type]


def ahead(was: Camera, lens: Lens) -> Lens:
    """Where a moving camera is heading, as far as a snapshot from there still serves here."""
    if lens.scale != was.scale:
        camera = lens.zoomed(_NEARER if lens.scale > was.scale else _FARTHER, lens.rect.center())
    else:
        step = lens.to_screen(was.centre, was.level) - lens.rect.center()
        share = max(abs(step.x()) / lens.size.width(), abs(step.y()) / lens.size.height())
        camera = lens.panned(step * (0.9 * _MARGIN / share if share else 0))
    return Lens(camera, lens.size, lens.rise)


def _drawn_into(box: QRect, other: QRect) -> QRect:
    """The box, moved no more than it takes to have as much of the other in it as can be."""

    def start(own: int, theirs: int, spare: int) -> int:
        return sorted((own, theirs, theirs + spare))[1]

    left = start(box.left(), other.left(), other.width() - box.width())
    return QRect(QPoint(left, start(box.top(), other.top(), other.height() - box.height())), box.size())


class PanSnapshot:
    """Ground, tokens and labels as one picture, a little larger than the view."""

    def __init__(self) -> None:
        self._shot: GroundPicture | None = None
        self._extent: Lens | None = None
        """The view that would hold all there is to paint."""
        self._pixmap = QPixmap()
        """Used again and again: the system takes longer to hand out so much memory than we take to paint it."""

    @property
    def is_taken(self) -> bool:
        return self._shot is not None

    def forget(self) -> None:
        self._shot = None

    def release(self) -> None:
        self._shot, self._pixmap = None, QPixmap()

    def serves(self, land: Land, lens: Lens) -> bool:
        shot = self._shot
        if not (shot and self._extent and shot.land.same(land) and shot.agrees(land, lens)):
            return False
        near_enough = 1 / _FARTHEST_ZOOM < lens.scale / shot.lens.scale < _FARTHEST_ZOOM
        needed = lens.rect & shot._replace(lens=self._extent).on_screen(lens)
        return near_enough and (needed.isEmpty() or shot.on_screen(lens).adjusted(-1, -1, 1, 1).contains(needed))

    def take(self, crowd: "Crowd", lens: Lens) -> Iterator[None]:
        """Paint it anew, with pauses."""
        self._shot, ratio = None, crowd.label_style.ratio
        all_of_it = crowd.extent(lens).toAlignedRect()
        room = _drawn_into(widened(lens, _MARGIN).toRect(), all_of_it)
        if (size := room.size() * ratio) != self._pixmap.size():
            # Not `blank`, which would clear it all at once.
            self._pixmap = QPixmap.fromImage(QImage(size, _TRANSLUCENT), Qt.ImageConversionFlag.NoOpaqueDetection)
        self._pixmap.setDevicePixelRatio(ratio)
        part = lens.within(room & all_of_it)
        for top in range(0, part.size.height(), _STRIP):
            with QPainter(self._pixmap) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(0, top, part.size.width(), _STRIP, Qt.GlobalColor.transparent)
            yield
        for layer in crowd.layers(part):
            with QPainter(self._pixmap) as painter:
                painter.setClipRect(part.rect)
                layer(painter)
            yield
        self._shot = GroundPicture(self._pixmap, part, crowd.land, room.contains(all_of_it))
        self._extent = lens.within(all_of_it)

    def draw(self, painter: QPainter, lens: Lens) -> None:
        assert self._shot
        self._shot.draw(painter, lens)


class Crowd(NamedTuple):
    """What a snapshot shows."""

    board: Board
    land: Land
    ground: GroundCache
    arranged: Arrangement
    label_style: LabelStyle
    sprites: tuple[int, dict[str, QPixmap]]
    """Figures that are painted already, with their radius."""

    def extent(self, lens: Lens) -> QRectF:
        """Where on the screen there is anything to paint."""
        left, top, right, bottom = around(centres_of(self.arranged.seats, lens, 0).values())
        margin = QMarginsF(1, 1, 1, 1) * 250 * self.label_style.scale
        return self.land.on_screen(lens) | (QRectF(left, top, right - left, bottom - top) + margin)

    def layers(self, lens: Lens) -> Iterator[Callable[[QPainter], None]]:
        yield lambda painter: self.ground.paint(painter, self.land, lens, self.label_style.ratio, True)
        tokens = PlanPainter(self.board, self.land.scenery, lens, self.label_style, self.arranged)
        if tokens.radius == self.sprites[0]:
            tokens.sprites = dict(self.sprites[1])
        yield from (tokens.paint_marks, tokens.paint_labels)
        tokens.deadline = time.perf_counter() + _LETTERING
        yield tokens.paint_tokens
