"""The plan and tilted views: what is painted while the camera moves, and what once it rests."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, QSize, QTimer
from PySide6.QtGui import (
    QImage,
    QPainter,
    QPixmap,
    QRegion,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.map.core import captions, marks
from vtt.ui.map.core.backdrops import BackdropLoading, loading
from vtt.ui.map.core.camera import Camera, Lens
from vtt.ui.map.core.labels import Box, Label, overlap, pill, square
from vtt.ui.map.plan.arrangement import Arrangement
from vtt.ui.map.plan.camera_view import CameraView, first_camera
from vtt.ui.map.plan.controls import Controls
from vtt.ui.map.plan.floor_control import FloorControl
from vtt.ui.map.plan.frozen_panels import freeze
from vtt.ui.map.plan.ground_cache import GroundCache, Land
from vtt.ui.map.plan.opening_view import OpeningView
from vtt.ui.map.plan.painter import PlanPainter, fitted
from vtt.ui.map.plan.section_line import SectionLine
from vtt.ui.map.plan.snapshot import MANY_TOKENS, Crowd, PanSnapshot
from vtt.ui.map.scenery.drawn import land_of
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.sky import sky
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.side.section import Axis, axis_of
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.held_key import HeldKey
from vtt.ui.widgets.keys import key_name
from vtt.words import one_line

# The first frame does without these two.
if TYPE_CHECKING:
    from vtt.ui.map.plan.arranger import Arranger
    from vtt.ui.map.scenery.build import Builder

_REST_MS = 110
"""The camera has stopped when it has been still for so long."""
_SLICE = 0.008
"""Seconds of sharpening between two looks at the input."""
_MOST_KEPT = 600
"""Painting the first picture of more items of scenery than this would hold up closing."""
_NO_PICTURE: list[QImage] = []


class MapView(CameraView):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.inset = QMargins()
        """The top and the bottom that panels cover, which a fitted camera leaves clear."""
        self._builder: Builder | None = None
        self._built: tuple[object, Scenery] | None = None
        self._backdrop: BackdropLoading | None = None
        self._ground = GroundCache()
        self.find_opening_view: Callable[[object], OpeningView | None] | None = None
        """Gives what `opening_view` gave in an earlier run for the same `first_look`."""
        self._kept: OpeningView | None = None
        self._arranged: Arrangement | None = None
        self._sprites: tuple[object, int, dict[str, QPixmap]] = None, 0, {}
        """The figures, with what they were painted for and their radius."""
        self._snapshot = PanSnapshot(self, self._crowd_at_rest)
        self._frozen = False, False
        """Whether the panels are shown as pictures, and the controls with them."""
        self._sliding = False
        """The camera is moving, but neither tilting nor turning."""
        self._came_from = self._camera
        self._jumped = False
        """The camera has moved only once since it rested, which is not worth any new pictures."""
        self._section = SectionLine()
        self._frame: tuple[Camera, QSize] | None = None
        self._rest = QTimer(self, interval=_REST_MS, singleShot=True)
        self._rest.timeout.connect(self._come_to_rest)
        self._preparing: Iterator[None] | None = None
        self._sharpening = QTimer(self, interval=0, singleShot=True)
        self._sharpening.timeout.connect(self._sharpen)
        self.controls, self.floor_control = Controls(self), FloorControl(self.state, self)
        self.overlays: list[QWidget] = [self.controls, self.floor_control]
        """The widgets that lie on the map, which labels keep clear of."""
        self._label_key = HeldKey("L", self)
        self._label_key.held.connect(self.state.hold_all_labels)
        self.setMinimumSize(theme.px(320), theme.px(160))
        self._on_board()

    def show_frame(self, camera: Camera | None, size: QSize) -> None:
        """Outline what the players' screen shows."""
        frame = (camera, QSize(size)) if camera else None
        if frame != self._frame:
            self._frame = frame
            self._invalidate()

    def show_controls(self, shown: bool) -> None:
        self.controls.setVisible(shown)
        self.floor_control.refresh(shown)
        self._invalidate()

    def set_inset(self, inset: QMargins) -> None:
        if inset != self.inset:
            self.inset, self._fitted, self._arranged = inset, None, None
            self._snapshot.forget()
            self._invalidate()

    def _fit(self, camera: Camera) -> Camera:
        board, scenery, inset = self.state.board, self._scenery(camera.turn), self.inset

        def within(left: int = 0) -> Lens:
            room = self.size().shrunkBy(inset).expandedTo(self.size() / 2)
            lens = Lens(fitted(board, scenery, camera, room, self.label_style, left), self.size(), scenery.rise)
            return Lens(lens.panned(QPointF(0, (inset.top() - inset.bottom()) / 2)), self.size(), scenery.rise)

        # The floor control and the gauge lie down the left side, and must cover nobody.
        lens, near = within(), QMargins(1, 1, 1, 1) * theme.px(16)
        boxes = [each.geometry() + near for each in self.overlays[1:] if not each.isHidden()]
        boxes = [box for box in boxes if box.right() < self.width() / 3]
        feet = [lens.to_screen(home.point, home.elevation).toPoint() for home in board.homes.values()] if boxes else []
        left = max((box.right() for box in boxes if any(map(box.contains, feet))), default=0)
        return (within(left - theme.px(30)) if left else lens).camera

    def _moved(self, was: Camera) -> None:
        turned, tilted = was.turn != self._camera.turn, was.tilt != self._camera.tilt
        self._sliding = not (turned or tilted) and (self._sliding or not self._rest.isActive())
        self._ground.stop(keep_draft=not turned)
        self._preparing = None
        self._snapshot.put_off()
        self._came_from = was
        if turned:
            self._on_rest()
        else:
            self._jumped = not self._rest.isActive()
            self._freeze_panels(not self._jumped or self._snapshot.is_taken)
            self._rest.start(_REST_MS)
            self._invalidate()

    def _freeze_panels(self, frozen: bool) -> None:
        if (state := (frozen, frozen and self._sliding)) != self._frozen:
            self._frozen = state
            for panel in self.overlays:
                freeze(panel, frozen and (self._sliding or panel is not self.controls))

    def _scenery(self, turn: int) -> Scenery:
        board = self.state.board
        walls = board.building and bool(board.scene.walls)
        key = (land_of(self.state.drawn), turn, board.floor, board.for_players, walls)
        if self._built is None or self._built[0] != key:
            if self._builder is None or self._builder.for_players != board.for_players:
                from vtt.ui.map.scenery.build import Builder

                self._builder = Builder(board.for_players)
            self._kept = None if self._built else self._kept
            self._built = key, self._builder.build(self.state.drawn, turn, board.floor, show_walls=board.building)
        return self._built[1]

    @cached_property
    def _arranger(self) -> "Arranger":
        from vtt.ui.map.plan.arranger import Arranger

        return Arranger()

    def _land(self) -> Land:
        board = self.state.board
        sizes = self._backdrop.sizes if self._backdrop else _NO_PICTURE
        return Land(
            self._scenery(self.camera.turn),
            (board.scene.id, board.for_players, board.floor),
            board.scene.backdrop,
            sizes,
        )

    def _on_board(self) -> None:
        board = self.state.board
        picture = board.scene.backdrop and board.scene.backdrop.picture
        if picture != (self._backdrop and self._backdrop.name):
            self._backdrop = loading(board.pictures, picture) if picture else None
            if self._backdrop:
                self._backdrop.loaded.connect(self.update)
        self._arranged, self._sprites, self._preparing = None, (None, 0, {}), None
        self._snapshot.forget()
        self._label_key.shortcut.setEnabled(not board.building)
        self._freeze_panels(False)
        self._ground.stop()
        self.floor_control.refresh(not self.controls.isHidden())
        self.setAccessibleName(captions.joined("Map", one_line(board.scene.name), by=" of "))
        super()._on_board()
        if board.scene.id != self._scene:
            self._enter_scene(board.scene.id)

    def _reserved(self) -> list[Box]:
        boxes = [QRectF(each.geometry()) for each in self.overlays if not each.isHidden()]
        framed = self._framed()
        return [(box.left(), box.top(), box.right(), box.bottom()) for box in boxes] + (
            [framed[1].box] if framed else []
        )

    def _look(self) -> PlanPainter:
        board, lens, label_style = self.state.board, self.lens, self.label_style
        scenery = self._scenery(lens.camera.turn)
        if self._arranged is None or not self._rest.isActive():
            self._preparing = None
            self._arranged = self._arranger.arrange(board, scenery, lens, label_style, self._reserved())
        board_painter, last = PlanPainter(board, scenery, lens, label_style, self._arranged), self._sprites
        if last[:2] == (key := ((self._arranged, label_style), board_painter.radius)):
            board_painter.sprites = last[2]
        elif self._rest.isActive() and len(board.homes) > MANY_TOKENS:
            # Figures painted in haste must not outlast the movement, so they are not kept.
            board_painter.deadline = time.perf_counter() + _SLICE / 2
            return board_painter
        self._sprites = *key, board_painter.sprites
        return board_painter

    def _ground_key(self) -> object:
        board = self.state.board
        at_rest = not self._rest.isActive()
        return (self._land(), self.lens.key, self.label_style, board.building, self._side_line()) if at_rest else None

    def _paint_sky(self, painter: QPainter, hidden: QRegion | None = None) -> None:
        style, whole = self.label_style, self.rect()
        picture = sky(self.width(), self.height(), style.ratio, self.state.board.scene, style.theme)
        # Copying round a small hole takes longer than copying it all.
        if hidden is None or (hidden.boundingRect() & whole).width() < 0.6 * whole.width():
            painter.drawPixmap(0, 0, picture)
            return
        to_pixels = QTransform.fromScale(style.ratio, style.ratio)
        for box in map(QRectF, cast(Iterable[QRect], QRegion(whole) - hidden)):
            painter.drawPixmap(box, picture, to_pixels.mapRect(box))

    def _crowd(self) -> Crowd | None:
        """What a snapshot would show; None when there is no call for one."""
        state, arranged = self.state, self._arranged
        if not arranged or len(arranged.seats) <= MANY_TOKENS or state.motions or state.preview or self.tool:
            return None
        return Crowd(state.board, self._land(), self._ground, arranged, self.label_style, self._sprites[1:])

    def _crowd_at_rest(self) -> tuple[Crowd, Lens] | None:
        if len(self.state.board.homes) <= MANY_TOKENS or not self.isVisible():
            self._snapshot.release()
        elif self.state.motions or self._sharpening.isActive():
            self._snapshot.put_off()
        elif not self._rest.isActive():
            self._board_painter = self._board_painter or self._look()
            crowd, lens = self._crowd(), self.lens
            if crowd and self._ground.finished(crowd.land, lens, self.devicePixelRatioF()):
                return crowd, lens
        return None

    def _paint_board(self, painter: QPainter, within: Box) -> None:
        crowd, lens, snapshot = self._crowd() if self._sliding else None, self.lens, self._snapshot
        if crowd and snapshot.has(crowd, lens, None if self._jumped else self._came_from):
            self._paint_sky(painter, self._ground.solid(crowd.land, lens))
            snapshot.draw(painter, lens)
            self._paint_frame(painter)
        else:
            super()._paint_board(painter, within)

    def _paint_ground(self, painter: QPainter, within: Box) -> None:
        land, lens, ratio, moving = self._land(), self.lens, self.devicePixelRatioF(), self._rest.isActive()
        kept = self._kept_view()
        if kept and kept.agrees(lens) and not self._ground.finished(land, lens, ratio):
            painter.drawImage(0, 0, kept.ground)
        else:
            self._kept = None
            self._paint_sky(painter)
            self._paint_moving_ground(painter, behind=True)
            self._ground.paint(painter, land, lens, ratio, moving)
        self._section.paint(painter, self.state.board, self._side_line(), lens, within)
        self._paint_frame(painter)
        if self._ground.askew(land, lens) if moving else not self._ground.finished(land, lens, ratio):
            self._sharpening.start()

    # The next start

    def first_look(self) -> object:
        """All but the campaign that `opening_view` depends on."""
        board, size = self.state.board, self.window().size().toTuple()
        return board.scene.id, board.for_players, board.floor, board.building, size, self.label_style

    def _kept_view(self) -> OpeningView | None:
        if self.find_opening_view:
            self._kept, self.find_opening_view = self.find_opening_view(self.first_look()), None
            if self._kept:
                self._kept.ground.setDevicePixelRatio(self.devicePixelRatioF())
        return self._kept

    def _paint_early(self) -> bool:
        kept, board = self._kept_view(), self.state.board
        if not (kept and kept.suits(board)):
            return False
        if kept.size != self.size():
            super()._paint_early()
        with QPainter(self) as painter:
            kept.paint(painter, board, self.label_style)
        return True

    def opening_view(self) -> OpeningView | None:
        """The scene as it opens. A backdrop takes its time in any case, so it gets none."""
        board, ratio = self.state.board, self.devicePixelRatioF()
        land = self._land()._replace(scenery=self._scenery(0))
        if land.backdrop or len(land.scenery) > _MOST_KEPT:
            return None
        lens, picture = self.first_lens(), blank(self.width(), self.height(), ratio)
        self._ground.stop()
        self._ground.work(land, lens, ratio, math.inf)
        with QPainter(picture) as painter:
            self._paint_sky(painter)
            self._ground.paint(painter, land, lens, ratio, False)
        arranged = self._arranger.arrange(board, land.scenery, lens, self.label_style)
        return OpeningView(picture.toImage(), lens.camera, lens.size, Arrangement(arranged.seats, arranged.hidden))

    def first_lens(self) -> Lens:
        return Lens(self._fit(first_camera(self.state.board.scene)), self.size(), self.lens.rise)

    # Coming to rest

    def _prepare(self) -> Iterator[None]:
        """Seat the tokens, place the labels and paint the figures for the camera as it now is."""
        board, lens, label_style = self.state.board, self.lens, self.label_style
        view = board, self._scenery(lens.camera.turn), lens, label_style
        yield from self._arranger.prepare(*view, self._reserved())
        arranged = self._arranger.arrange(*view, self._reserved())
        board_painter = PlanPainter(*view, arranged)
        for who, at in board_painter.centres.items():
            if overlap(square(at, board_painter.radius), board_painter.whole):
                board_painter.sprites[who] = board_painter.sprite(who)
                yield
        self._sprites = (arranged, label_style), board_painter.radius, board_painter.sprites

    def _come_to_rest(self) -> None:
        """The camera has stopped. The picture counts as moving until the next one is ready, and input gets through."""
        end = time.perf_counter() + _SLICE
        self._preparing = self._preparing or self._prepare()
        if any(time.perf_counter() > end for _ in self._preparing):
            self._rest.start(0)
        else:
            self._on_rest()

    def _on_rest(self) -> None:
        self._rest.stop()
        self._preparing = None
        self._sliding = False
        self._snapshot.forget()
        self._freeze_panels(False)
        self._invalidate()

    def _sharpen(self) -> None:
        land, lens, ratio, moving = self._land(), self.lens, self.devicePixelRatioF(), self._rest.isActive()
        if self._ground.work(land, lens, ratio, _SLICE / 4 if moving else _SLICE, moving):
            self.update()
        elif self._ground.askew(land, lens) if moving else not self._ground.finished(land, lens, ratio):
            self._sharpening.start()

    def settle(self) -> None:
        if self._flying:
            self._flight.stop()
            self._move(self._route[1])
        if self._backdrop:
            self._backdrop.finish()
        super().settle()
        self._on_rest()
        self._ground.stop()
        self._ground.work(self._land(), self.lens, self.devicePixelRatioF(), math.inf)
        self._sharpening.stop()
        self._snapshot.get_ready(math.inf)

    def _paint_over(self, painter: QPainter) -> None:
        board = self.state.board
        if self._backdrop and not self._backdrop.sizes:
            self._notice(painter, "The backdrop can't be read" if self._backdrop.done else "Loading the backdrop…")
        elif not board.scene.spans and not board.scene.backdrop and not board.for_players:
            what = "an island" if board.scene.open_sky else "a place"
            how = (
                f"Draw {what}, generate one,"
                if board.building
                else f"Choose Build ({key_name('Ctrl+B')}) to draw or generate {what},"
            )
            self._notice(painter, f"Nothing here yet\n{how}\nor drop a map's picture here.")
        super()._paint_over(painter)

    def _notice(self, painter: QPainter, text: str) -> None:
        words = pill(text, "notice", self.label_style)
        painter.drawPixmap((self.width() - words.wide) // 2, (self.height() - words.high) // 2, words.pixmap)

    def _framed(self) -> tuple[QRectF, Label] | None:
        """The players' frame and its label. One that takes in all of this view lies just inside its edge."""
        if self._frame is None:
            return None
        (camera, size), mine = self._frame, self.lens
        theirs, corners = Lens(camera, size, mine.rise), (QPointF(), QPointF(size.width(), size.height()))
        box = QRectF(*(mine.to_screen(theirs.to_plan(at, camera.level), camera.level) for at in corners)).normalized()
        box &= QRectF(self.rect()).adjusted(3, 3, -3, -3)
        words = pill("Players' screen", "terrain", self.label_style)
        return None if box.isEmpty() else (box, Label(round(box.right()) - words.wide - 4, round(box.top()) + 4, words))

    def _side_line(self) -> Axis | None:
        return axis_of(self.state.board, self.state.turn) if self.state.side_shown else None

    def _paint_frame(self, painter: QPainter) -> None:
        if framed := self._framed():
            marks.frame(painter, framed[0].toRect())
            painter.drawPixmap(framed[1].x, framed[1].y, framed[1].pill.pixmap)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.adjustSize()
        self.controls.move(theme.px(12), self.height() - self.controls.height() - theme.px(12))
        self._ground.stop()
        self._freeze_panels(False)
        self._snapshot.forget()
        self._arranged = None
        if self.fitting:
            self._flight.stop()
        self.camera_changed.emit()
