"""The scenery as pictures that are kept, so that a pan or a zoom only moves pixels."""

import time
from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPixmap, QRegion

from vtt.model import Backdrop
from vtt.ui.map.camera import Lens
from vtt.ui.map.scenery.backdrop import hang
from vtt.ui.map.scenery.faces import Easel
from vtt.ui.map.scenery.stage import Scenery
from vtt.ui.map.scenery.textures import blank

_MARGIN = 0.15
"""How far past each edge of the view the sharp picture reaches."""
_WHOLE = QSize(1800, 1400)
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
        easel = Easel(painter, lens, draft=draft)
        if self.backdrop:
            hang(easel, self.backdrop, self.sizes)
        yield from self.scenery.paint(easel)

    def same(self, other: "Land") -> bool:
        return self.scenery is other.scenery and self.sizes is other.sizes

    def on_screen(self, lens: Lens) -> QRectF:
        return lens.transform.mapRect(self.scenery.bounds(lens.slant)).adjusted(-2, -2, 2, 2)


class _Shot(NamedTuple):
    pixmap: QPixmap
    lens: Lens
    land: Land
    whole: bool
    """It holds all of the scenery."""
    draft: bool = False

    def suits(self, land: Land, lens: Lens) -> bool:
        """Whether it can stand in, moved and scaled."""
        mine, theirs = self.lens.camera, lens.camera
        return (self.land.scene, mine.tilt, mine.turn) == (land.scene, theirs.tilt, theirs.turn)

    def on_screen(self, lens: Lens) -> QRectF:
        by = lens.scale / self.lens.scale
        size = self.pixmap.deviceIndependentSize()
        return QRectF(
            lens.left - self.lens.left * by, lens.top - self.lens.top * by, size.width() * by, size.height() * by
        )

    def draw(self, painter: QPainter, lens: Lens) -> None:
        box = self.on_screen(lens)
        if lens.scale == self.lens.scale:
            painter.drawPixmap(box.topLeft(), self.pixmap)
            return
        seen, by = box & QRectF(0, 0, lens.size.width(), lens.size.height()), self.pixmap.width() / box.width()
        if not seen.isEmpty():
            painter.drawPixmap(seen, self.pixmap, QRectF((seen.topLeft() - box.topLeft()) * by, seen.size() * by))


class Ground:
    """Paints at once from what it has, and makes the sharp picture bit by bit when it is given time."""

    def __init__(self) -> None:
        self._near: _Shot | None = None
        self._whole: _Shot | None = None
        self._work: Generator[None, None, None] | None = None

    def stop(self) -> None:
        """Give up the picture in the making."""
        if self._work:
            self._work.close()
        self._work = None

    def forget(self) -> None:
        self.stop()
        self._near = self._whole = None

    def paint(self, painter: QPainter, land: Land, lens: Lens, ratio: float, moving: bool) -> None:
        usable = self._near is not None and self._near.suits(land, lens)
        if moving and not usable:
            painter.save()
            for _ in land.paint(painter, lens, draft=True):
                pass
            painter.restore()
            return
        quick = len(land.scenery) <= _QUICK
        if not usable or (quick and not moving and self._near and not self._near.land.same(land)):
            self.stop()
            for _ in self._take_near(land, lens, ratio, draft=not quick):
                pass
        near, whole = self._near, self._whole
        assert near
        if not near.whole and whole and whole.suits(land, lens):
            view = QRectF(0, 0, lens.size.width(), lens.size.height())
            bare = QRegion(view.toRect()) - QRegion((near.on_screen(lens) & view).toRect())
            if not bare.isEmpty():
                painter.save()
                painter.setClipRegion(bare)
                whole.draw(painter, lens)
                painter.restore()
        near.draw(painter, lens)

    def _sharp(self, land: Land, lens: Lens, ratio: float) -> bool:
        near = self._near
        if near is None or near.draft or not (near.land.same(land) and near.suits(land, lens)):
            return False
        needed = land.on_screen(lens) & QRectF(0, 0, lens.size.width(), lens.size.height())
        covers = near.whole or needed.isEmpty() or near.on_screen(lens).contains(needed)
        return covers and near.lens.scale == lens.scale and near.pixmap.devicePixelRatio() == ratio

    def finished(self, land: Land, lens: Lens, ratio: float) -> bool:
        whole = self._whole
        return self._sharp(land, lens, ratio) and bool(whole and whole.land.same(land) and whole.suits(land, lens))

    def work(self, land: Land, lens: Lens, ratio: float, seconds: float) -> bool:
        """Carry on for some time. Returns whether there is a better picture to show."""
        end, before = time.perf_counter() + seconds, self._near
        while not self.finished(land, lens, ratio):
            if self._work is None:
                sharp = self._sharp(land, lens, ratio)
                self._work = self._take_whole(land, lens) if sharp else self._take_near(land, lens, ratio)
            for _ in self._work:
                if time.perf_counter() > end:
                    return self._near is not before
            self._work = None
        return self._near is not before

    def _take_near(self, land: Land, lens: Lens, ratio: float, draft: bool = False) -> Generator[None, None, None]:
        wide, high, all_of_it = lens.size.width(), lens.size.height(), land.on_screen(lens)
        around = QRectF(-wide * _MARGIN, -high * _MARGIN, wide * (1 + 2 * _MARGIN), high * (1 + 2 * _MARGIN))
        box = (around & all_of_it).toAlignedRect()
        part, pixmap = lens.within(box), blank(box.width(), box.height(), ratio)
        with QPainter(pixmap) as painter:
            yield from land.paint(painter, part, draft)
        self._near = _Shot(pixmap, part, land, around.contains(all_of_it), draft)
        if self._near.whole and not draft:
            self._whole = self._near

    def _take_whole(self, land: Land, lens: Lens) -> Generator[None, None, None]:
        bounds = land.scenery.bounds(lens.slant)
        scale = min(_WHOLE.width() / max(1, bounds.width()), _WHOLE.height() / max(1, bounds.height()))
        far = Lens(replace(lens.camera, scale=scale), lens.size, lens.rise)
        box: QRect = land.on_screen(far).toAlignedRect()
        part, pixmap = far.within(box), blank(box.width(), box.height())
        with QPainter(pixmap) as painter:
            yield from land.paint(painter, part)
        self._whole = _Shot(pixmap, part, land, True)
