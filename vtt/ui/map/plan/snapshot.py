"""The picture that stands in for a crowded map while the camera moves."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QObject, QPoint, QRect, QRectF, QTimer
from PySide6.QtGui import QPainter, QPixmap

from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import Camera, Lens
from vtt.ui.map.core.labels import LabelStyle, around
from vtt.ui.map.plan.arrangement import Arrangement, centres_of
from vtt.ui.map.plan.ground_cache import GroundCache, GroundPicture, Land, widened
from vtt.ui.map.plan.painter import PlanPainter
from vtt.ui.map.scenery.textures import clear, unpainted

MANY_TOKENS = 40
"""With more tokens than this, painting each of them in every frame would be slow."""
_MARGIN = 0.4
_FARTHEST_ZOOM = 2.6
_NEARER, _FARTHER = 1.7, 0.42
"""Zooming in, the margin just holds the view. Zooming out, the picture starts as coarse as it may ever be."""
_IDLE_MS, _SLICE = 250, 0.004
_LETTERING = 0.004
"""Seconds after which the remaining tokens go without their signs."""


class Crowd(NamedTuple):
    """What a snapshot shows."""

    board: Board
    land: Land
    ground: GroundCache
    arranged: Arrangement
    label_style: LabelStyle
    sprites: tuple[int, dict[str, QPixmap]]
    """Figures that are painted already, with their radius."""

    @property
    def look(self) -> object:
        return self.arranged, self.label_style

    def extent(self, lens: Lens) -> QRectF:
        """Where on the screen there is anything to paint."""
        left, top, right, bottom = around(centres_of(self.arranged.seats, lens, 0).values())
        margin = QMarginsF(1, 1, 1, 1) * 110 * self.label_style.scale
        return self.land.on_screen(lens) | (QRectF(left, top, right - left, bottom - top) + margin)

    def layers(self, lens: Lens) -> Iterator[Callable[[QPainter], None]]:
        yield lambda painter: self.ground.paint(painter, self.land, lens, self.label_style.ratio, True)
        tokens = PlanPainter(self.board, self.land.scenery, lens, self.label_style, self.arranged)
        if tokens.radius == self.sprites[0]:
            tokens.sprites = dict(self.sprites[1])
        yield from (tokens.paint_marks, tokens.paint_labels)
        tokens.deadline = time.perf_counter() + _LETTERING
        yield tokens.paint_tokens


def _ahead(was: Camera, lens: Lens) -> Lens:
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


class PanSnapshot(QObject):
    """Ground, tokens and labels as one picture, a little larger than the view."""

    def __init__(self, parent: QObject, at_rest: Callable[[], tuple[Crowd, Lens] | None]) -> None:
        """`at_rest` gives what to have a picture ready of, for when the camera next moves."""
        super().__init__(parent)
        self._at_rest = at_rest
        self._shot: GroundPicture | None = None
        self._look: object = None
        self._extent: Lens | None = None
        """The view that would hold all there is to paint."""
        self._pixmap = QPixmap()
        """Used again and again, since new memory takes longer to get than to paint."""
        self._made_for: object = None
        self._taking: Iterator[None] | None = None
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self.get_ready)

    @property
    def is_taken(self) -> bool:
        return self._shot is not None

    def forget(self) -> None:
        self._shot = None
        self.put_off()

    def put_off(self) -> None:
        """Give up the picture in the making, and begin another when all has been still for a while."""
        self._taking = None
        self._idle.start(_IDLE_MS)

    def release(self) -> None:
        self._shot, self._pixmap, self._made_for = None, QPixmap(), None

    def get_ready(self, seconds: float = _SLICE) -> None:
        end, wanted = time.perf_counter() + seconds, self._at_rest()
        if wanted and not self._serves(*wanted):
            wanted[0].ground.find_solid()
            self._taking = self._taking or self.take(*wanted)
            if any(time.perf_counter() > end for _ in self._taking):
                self._idle.start(0)
                return
        self._taking = None

    def has(self, crowd: Crowd, lens: Lens, came_from: Camera | None) -> bool:
        """Whether there is a picture to `draw`. One is taken at once for a camera that is on its way from somewhere."""
        if self._serves(crowd, lens):
            return True
        if came_from:
            deque(self.take(crowd, _ahead(came_from, lens)), 0)
        return self._serves(crowd, lens)

    def _serves(self, crowd: Crowd, lens: Lens) -> bool:
        shot, land = self._shot, crowd.land
        if not (shot and self._extent and shot.land.same(land) and shot.agrees(land, lens)):
            return False
        if self._look != crowd.look or not 1 / _FARTHEST_ZOOM < lens.scale / shot.lens.scale < _FARTHEST_ZOOM:
            return False
        needed = lens.rect & shot._replace(lens=self._extent).on_screen(lens)
        return needed.isEmpty() or shot.on_screen(lens).adjusted(-1, -1, 1, 1).contains(needed)

    def take(self, crowd: Crowd, lens: Lens) -> Iterator[None]:
        """Paint it anew, with pauses."""
        self._shot, ratio, all_of_it = None, crowd.label_style.ratio, crowd.extent(lens).toAlignedRect()
        room = _drawn_into(widened(lens, _MARGIN).toRect(), all_of_it)
        if self._made_for != (room.size(), ratio):
            self._pixmap, self._made_for = unpainted(room.size(), ratio), (room.size(), ratio)
        part = lens.within(room & all_of_it)
        yield from clear(self._pixmap, part.size)
        for layer in crowd.layers(part):
            with QPainter(self._pixmap) as painter:
                painter.setClipRect(part.rect)
                layer(painter)
            yield
        self._shot = GroundPicture(self._pixmap, part, crowd.land, room.contains(all_of_it))
        self._look, self._extent = crowd.look, lens.within(all_of_it)

    def draw(self, painter: QPainter, lens: Lens) -> None:
        assert self._shot
        self._shot.draw(painter, lens)
