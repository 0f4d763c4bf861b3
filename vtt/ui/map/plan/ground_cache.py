"""The scenery as pictures that are kept, so that a pan or a zoom only moves pixels."""

import math
import time
from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBitmap, QColor, QImage, QPainter, QPixmap, QRegion, QTransform

from vtt.model import Backdrop
from vtt.ui.map.core.camera import Lens
from vtt.ui.map.scenery.backdrop import hang
from vtt.ui.map.scenery.faces import Canvas
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.textures import clear, unpainted

_MARGIN = 0.15
"""How far past each edge of the view the sharp picture reaches."""
_WHOLE = QSize(1800, 1400)
_CELL = 32
_QUICK = 160
"""Scenery of so few items is painted sharp without delay."""


class Land(NamedTuple):
    """What is to be painted."""

    scenery: Scenery
    scene: object
    """Pictures of one scene, for one audience, can stand in for each other."""
    backdrop: Backdrop | None
    sizes: list[QImage]

    def paint(self, painter: QPainter, lens: Lens, draft: bool = False) -> Generator[None, None, None]:
        canvas = Canvas(painter, lens, draft=draft)
        if self.backdrop:
            hang(canvas, self.backdrop, self.sizes)
        yield from self.scenery.paint(canvas)

    def same(self, other: "Land") -> bool:
        return self.scenery is other.scenery and self.sizes is other.sizes

    def on_screen(self, lens: Lens) -> QRectF:
        return lens.transform.mapRect(self.scenery.bounds(lens.slant)).adjusted(-2, -2, 2, 2)


def widened(lens: Lens, share: float) -> QRectF:
    """The view, and a share of it more on every side."""
    wide, high = lens.size.width(), lens.size.height()
    return QRectF(-wide * share, -high * share, wide * (1 + 2 * share), high * (1 + 2 * share))


class GroundPicture(NamedTuple):
    """A picture through one lens, which can stand in for one through another. Its pixmap may have room to spare."""

    pixmap: QPixmap
    lens: Lens
    land: Land
    whole: bool
    """Whether the picture holds all of the scenery."""
    draft: bool = False

    def suits(self, land: Land, lens: Lens) -> bool:
        return (self.land.scene, self.lens.camera.turn) == (land.scene, lens.camera.turn)

    def agrees(self, land: Land, lens: Lens) -> bool:
        """Whether the picture only needs moving and scaling."""
        return self.suits(land, lens) and self.lens.slant == lens.slant

    def on_screen(self, lens: Lens) -> QRectF:
        """At another tilt the picture is stretched, which is true for ground at the camera's level."""
        mine, size, z = self.lens, self.lens.size, lens.camera.level * lens.rise
        across = lens.scale / mine.scale
        down = across * lens.slant.squash / mine.slant.squash
        top = lens.top - z * lens.slant.lift * lens.scale - (mine.top - z * mine.slant.lift * mine.scale) * down
        return QRectF(lens.left - mine.left * across, top, size.width() * across, size.height() * down)

    def draw(self, painter: QPainter, lens: Lens) -> None:
        box, used = self.on_screen(lens), QRect(QPoint(), self.lens.size * self.pixmap.devicePixelRatio())
        if used.isEmpty():
            return
        if (lens.scale, lens.slant) == (self.lens.scale, self.lens.slant):
            painter.drawPixmap(QPoint(lens.left - self.lens.left, lens.top - self.lens.top), self.pixmap, used)
        elif not (seen := box & lens.rect).isEmpty():
            to_pixels = QTransform.fromScale(used.width() / box.width(), used.height() / box.height())
            painter.drawPixmap(seen, self.pixmap, to_pixels.mapRect(seen.translated(-box.topLeft())))

    def solid_cells(self) -> QRegion:
        """The squares of `_CELL` pixels that nothing shows through."""
        image, smooth = self.pixmap.toImage(), Qt.TransformationMode.SmoothTransformation
        cells = image.size() / _CELL
        alpha = image.copy(QRect(QPoint(), cells * _CELL)).scaled(cells, mode=smooth)
        with QPainter(alpha) as painter:
            # A little light comes through the seams between faces.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.fillRect(alpha.rect(), QColor(0, 0, 0, 3))
        alpha = alpha.convertToFormat(QImage.Format.Format_Alpha8).convertToFormat(QImage.Format.Format_ARGB32)
        return QRegion(QBitmap.fromImage(alpha.createMaskFromColor(0xFF000000, Qt.MaskMode.MaskOutColor)))


class GroundCache:
    """Paints at once from what it has, and makes a better picture bit by bit when it is given time."""

    def __init__(self) -> None:
        self._near: GroundPicture | None = None
        self._whole: GroundPicture | None = None
        self._work: Generator[None, None, None] | None = None
        self._drafting = False
        self._solid: tuple[GroundPicture, QRegion] | None = None

    def stop(self, *, keep_draft: bool = False) -> None:
        """Give up the picture in the making."""
        if self._work and not (keep_draft and self._drafting):
            self._work.close()
            self._work = None

    def askew(self, land: Land, lens: Lens) -> bool:
        """Whether what it has was painted at another tilt."""
        return self._near is not None and not self._near.agrees(land, lens) and len(land.scenery) > _QUICK

    def paint(self, painter: QPainter, land: Land, lens: Lens, ratio: float, moving: bool) -> None:
        quick, near = len(land.scenery) <= _QUICK, self._near
        if quick and moving and not (near and near.agrees(land, lens)):
            painter.save()
            for _ in land.paint(painter, lens, draft=True):
                pass
            painter.restore()
            return
        stale = near and quick and not moving and not (near.land.same(land) and near.agrees(land, lens))
        if stale or not (near and near.suits(land, lens)):
            self.stop()
            for _ in self._take_near(land, lens, ratio, draft=not quick):
                pass
        near, whole = self._near, self._whole
        assert near
        if not near.whole and whole and whole.suits(land, lens):
            view = lens.rect
            bare = QRegion(view.toRect()) - QRegion((near.on_screen(lens) & view).toRect())
            if not bare.isEmpty():
                painter.save()
                painter.setClipRegion(bare)
                whole.draw(painter, lens)
                painter.restore()
        near.draw(painter, lens)

    def find_solid(self) -> None:
        """Work out what `solid` needs, which is too slow for a frame."""
        if (whole := self._whole) and not (self._solid and self._solid[0] is whole):
            self._solid = whole, whole.solid_cells()

    def solid(self, land: Land, lens: Lens) -> QRegion:
        """Where on the screen the ground is known to hide the sky."""
        if self._solid is None or not (self._solid[0].land.same(land) and self._solid[0].agrees(land, lens)):
            return QRegion()
        whole, cells = self._solid
        box = whole.on_screen(lens)
        side = _CELL * box.width() / max(1, whole.pixmap.width())
        solid = QTransform(side, 0, 0, side, box.left(), box.top()).map(cells)
        return solid.translated(2, 2) & solid.translated(-2, -2)

    def _sharp(self, land: Land, lens: Lens, ratio: float) -> bool:
        near = self._near
        if near is None or near.draft or not (near.land.same(land) and near.agrees(land, lens)):
            return False
        needed = land.on_screen(lens) & lens.rect
        covers = near.whole or needed.isEmpty() or near.on_screen(lens).contains(needed)
        return covers and near.lens.scale == lens.scale and near.pixmap.devicePixelRatio() == ratio

    def finished(self, land: Land, lens: Lens, ratio: float) -> bool:
        whole = self._whole
        return self._sharp(land, lens, ratio) and bool(whole and whole.land.same(land) and whole.agrees(land, lens))

    def work(self, land: Land, lens: Lens, ratio: float, seconds: float, moving: bool = False) -> bool:
        """Carry on for some time. Returns whether there is a better picture to show."""
        end, before = time.perf_counter() + seconds, self._near
        while self._work or not self.finished(land, lens, ratio):
            if self._work is None:
                # While the view tilts, one rough picture follows another, each at the tilt of its beginning.
                self._drafting = self.askew(land, lens) and seconds < math.inf
                if moving and not self._drafting:
                    break
                sharp = self._sharp(land, lens, ratio)
                self._work = (
                    self._take_whole(land, lens) if sharp else self._take_near(land, lens, ratio, self._drafting)
                )
            for _ in self._work:
                if time.perf_counter() > end:
                    return self._near is not before
            self._work = None
            if moving:
                break
        return self._near is not before

    def _take_near(self, land: Land, lens: Lens, ratio: float, draft: bool = False) -> Generator[None, None, None]:
        all_of_it = land.on_screen(lens)
        around = widened(lens, 0 if draft else _MARGIN)
        box = (around & all_of_it).toAlignedRect()
        part, pixmap = lens.within(box), unpainted(box.size(), ratio)
        yield from clear(pixmap, box.size())
        with QPainter(pixmap) as painter:
            yield from land.paint(painter, part, draft)
        self._near = GroundPicture(pixmap, part, land, around.contains(all_of_it), draft)
        if self._near.whole and not draft:
            self._whole = self._near

    def _take_whole(self, land: Land, lens: Lens) -> Generator[None, None, None]:
        bounds = land.scenery.bounds(lens.slant)
        scale = min(_WHOLE.width() / max(1, bounds.width()), _WHOLE.height() / max(1, bounds.height()))
        far = Lens(replace(lens.camera, scale=scale), lens.size, lens.rise)
        box: QRect = land.on_screen(far).toAlignedRect()
        part, pixmap = far.within(box), unpainted(box.size(), 1)
        yield from clear(pixmap, box.size())
        with QPainter(pixmap) as painter:
            yield from land.paint(painter, part)
        self._whole = GroundPicture(pixmap, part, land, True)
