"""The side view: the spans on one line across the map, with a row for each vertical span."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QHideEvent, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QMenu

from vtt.ui import theme
from vtt.ui.map.core import captions
from vtt.ui.map.core.labels import Box, Label
from vtt.ui.map.core.view import BoardView
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.side.ground import ground_key, paint_ground
from vtt.ui.map.side.painter import SidePainter
from vtt.ui.map.side.section import axis_of
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, caption, frame, row
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.popups import passing_menu

_LONGEST_MENU = 25


class SideView(BoardView):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self._profile: SidePainter | None = None
        self._ground: tuple[object, QPixmap] = None, QPixmap()
        self._painted: SidePainter | None = None
        self.setAccessibleName("Side view")
        self.setMinimumSize(theme.px(200), theme.px(84))

    def offer_controls(self, fold: Callable[[], None]) -> None:
        """Put buttons beside its title."""
        flat = partial(button, "", role="flat")
        self.buttons = [
            flat(partial(self.turn, -1), icon="turn-left", about="Turn the side view's line left"),
            flat(partial(self.turn, 1), icon="turn-right", about="Turn the side view's line right"),
            flat(
                self.run_through_selection,
                icon="pin",
                about="Run the line through the selected creature, or put it back",
            ),
            flat(fold, icon="close", about=f"Fold the side view away ({key_name('Ctrl+Shift+V')})"),
        ]
        bar = frame(row(*self.buttons, spacing=0))
        bar.setParent(self)
        bar.move(theme.px(104), 0)
        bar.show()

    def turn(self, eighths: int = 1) -> None:
        turns, through = self.state.side_line
        self.state.set_side_line(turns + eighths, through)

    def run_through_selection(self) -> None:
        board, (turns, through) = self.state.board, self.state.side_line
        point = board.homes[board.selected].point if board.selected else None
        if point is None and through is None:
            self.seat.say("Select a creature first, and the side view's line will run through it.")
        self.state.set_side_line(turns, None if point == through else point)

    def showEvent(self, event: QShowEvent) -> None:
        self.state.set_side_shown(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self.state.set_side_shown(False)

    @property
    def profile(self) -> SidePainter:
        board_painter = self.board_painter
        assert isinstance(board_painter, SidePainter)
        return board_painter

    def _look(self) -> SidePainter:
        board, last = self.state.board, self._profile
        # The picture holds still under a gesture that began in it.
        if last and self._pressed and last.board is board and last.scene is board.scene and last.size == self.size():
            return last
        make = last.again if last else SidePainter
        self._profile = make(board, axis_of(board, self.state.turn), self.size(), self.label_style)
        return self._profile

    def _ground_key(self) -> object:
        return ground_key(self.profile)

    def _end_gesture(self) -> None:
        self._invalidate()

    def _paint_ground(self, painter: QPainter, within: Box) -> None:
        profile = self.profile
        for each in self.state.motions:
            profile = each.in_section(profile, each.share_at(time.monotonic()))
        if profile is not self._painted and (key := ground_key(profile)) != self._ground[0]:
            self._ground = key, blank(self.width(), self.height(), profile.label_style.ratio)
            with QPainter(self._ground[1]) as kept:
                paint_ground(kept, profile)
        self._painted = profile
        painter.drawPixmap(0, 0, self._ground[1])

    def _click_label(self, label: Label) -> bool:
        if label is not self.profile.sign:
            return False
        self._list_missing().popup(self.mapToGlobal(QPoint(label.x, label.y + label.pill.high)))
        return True

    def _list_missing(self) -> QMenu:
        board, menu = self.state.board, passing_menu(self, self.seat.changed)
        missing = sorted(self.profile.missing, key=board.play.name)
        for start in range(0, len(missing), _LONGEST_MENU):
            some = missing[start : start + _LONGEST_MENU]
            title = caption(f"{board.play.name(some[0])} to {board.play.name(some[-1])}")
            page = menu.addMenu(title) if len(missing) > _LONGEST_MENU else menu
            for who in some:
                where = captions.spot_words(board, board.scene.placements[who])
                page.addAction(caption(f"{board.play.name(who)} · {where}"), partial(self.seat.click, who))
        return menu
