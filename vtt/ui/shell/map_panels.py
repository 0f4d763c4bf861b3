"""What lies on the map in play: the tracker along the top, small buttons at the foot, and clocks where it is clear."""

from PySide6.QtCore import QChildEvent, QEvent, QMargins, QObject, QPoint, QRect, QSize, QTimer
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.map.plan.covering import tokens_under
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import column, on_map

PLATE_WIDTH = 290
_GAP, _NOTES_WIDTH = 8, 250
_CHANGES = (QEvent.Type.LayoutRequest, QEvent.Type.ShowToParent, QEvent.Type.HideToParent)


def _size_of(plate: QWidget, width: int) -> QSize:
    return QSize(width, plate.heightForWidth(width) if plate.hasHeightForWidth() else plate.sizeHint().height())


class MapPanels(QObject):
    def __init__(self, view: MapView, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._tracker = view, tracker
        self._cards: dict[QWidget, bool] = {}
        self._slots: dict[QWidget, int] = {}
        """Which of its places each plate has."""
        self._shore: tuple[object, list[QPoint]] = None, []
        self._placements = view.seat.play.scene.placements
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self.arrange)
        self.extras, self.tools = on_map(column(tracker.extras, margin=7)), on_map(column(tracker.tools, margin=4))
        self.notes = on_map(column(tracker.notes, margin=7))
        for each in (tracker, self.notes, self.extras, self.tools, tracker.everyone):
            each.setParent(view)
            view.overlays.append(each)
        tracker.everyone.hide()
        for watched in (view, tracker, self.notes, self.extras, self.tools):
            watched.installEventFilter(self)
        view.seat.mode_changed.connect(self.arrange)
        view.seat.mode_changed.connect(self._soon.start)
        view.seat.changed.connect(self._follow_moves)
        tracker.everyone.model().modelReset.connect(self._soon.start)
        tracker.unfold.toggled.connect(self.arrange)

    def _follow_moves(self) -> None:
        if (placements := self._view.seat.play.scene.placements) != self._placements:
            self._placements = placements
            self._soon.start()

    def give_way(self, card: QWidget, shown: bool, *, tracker_too: bool) -> None:
        """Clear the foot of the map while a card lies there."""
        self._cards.pop(card, None)
        if shown:
            self._cards[card] = tracker_too
        self._view.controls.setVisible(not self._cards)
        self.arrange()

    def arrange(self) -> None:
        view, tracker, gap = self._view, self._tracker, theme.px(_GAP)
        room, playing = view.rect().adjusted(gap, gap, -gap, -gap), not view.seat.building
        playing = playing and not any(self._cards.values())
        tracker.setVisible(playing)
        tracker.everyone.setVisible(playing and tracker.unfold.isChecked())
        tracker.setGeometry(gap, gap, room.width(), tracker.heightForWidth(room.width()))
        view.set_inset(QMargins(0, tracker.geometry().bottom() if playing else 0, 0, 0))
        room.setTop(view.inset.top() + gap)
        view.floor_control.move(theme.px(12), room.top())
        room.setBottom(room.bottom() - theme.px(4))
        if self.tools.sizeHint().width() + view.controls.sizeHint().width() + 2 * gap > room.width():
            room.setBottom(room.bottom() - view.controls.sizeHint().height() - gap)
        unfolded = tracker.unfold.isChecked()
        self.tools.setVisible(playing and not (tracker.tools.isEmpty() or self._cards))
        self.notes.setVisible(playing and not (tracker.notes.isEmpty() or unfolded))
        self.extras.setVisible(playing and not (tracker.extras.isEmpty() or unfolded or self._cards))
        if not self.tools.isHidden():
            box = QRect(QPoint(), _size_of(self.tools, self.tools.sizeHint().width()))
            box.moveBottomRight(room.bottomRight())
            self.tools.setGeometry(box)
            room.setBottom(box.top() - gap)
        if not self.notes.isHidden():
            self._put(self.notes, self._along_the_top(room, _size_of(self.notes, theme.px(_NOTES_WIDTH))))
        if not self.extras.isHidden():
            box = QRect(QPoint(), _size_of(self.extras, theme.px(PLATE_WIDTH)))
            box.moveBottomRight(room.bottomRight())
            boxes = [box, *self._along_the_top(room, box.size())]
            if not self.notes.isHidden():
                boxes.append(QRect(boxes[-1].topLeft() + QPoint(0, self.notes.height() + gap), box.size()))
            self._put(self.extras, boxes, self.notes)
        listed = QRect(room.topLeft(), tracker.everyone.sizeHint().boundedTo(room.size()))
        listed.moveRight(room.right())
        tracker.everyone.setGeometry(listed)

    def _along_the_top(self, room: QRect, size: QSize) -> list[QRect]:
        lefts = [room.right() - size.width() + 1, room.center().x() - size.width() // 2]
        lefts += [room.left()] if self._view.floor_control.isHidden() else []
        return [QRect(QPoint(left, room.top()), size) for left in lefts]

    def _land(self) -> list[QPoint]:
        """Points on the edges of the spans."""
        lens, board = self._view.lens, self._view.state.board
        if (key := (board.places, lens.key)) != self._shore[0]:
            spans = [span for span in board.scene.ground_spans() if span.outline]
            corners = [(at, span.level) for span in spans for at in span.outline]
            self._shore = key, [lens.to_screen(*each).toPoint() for each in corners[:: len(corners) // 100 + 1]]
        return self._shore[1]

    def _put(self, plate: QWidget, boxes: list[QRect], other: QWidget | None = None) -> None:
        """In the place that covers the fewest tokens, and then the least land. It holds still under the pointer.

        Where it was breaks no tie, since a foe whom the table-safe view leaves out may have driven it there.
        """
        now, tokens, land = self._slots.get(plate), tokens_under(self._view, boxes), self._land()
        # Roofs and sails rise above their ground.
        below = QMargins(0, 0, 0, theme.px(70))

        def faults(slot: int) -> tuple[int, ...]:
            box, moves = boxes[slot], slot != now
            clash = bool(other and not other.isHidden() and box.intersects(other.geometry()))
            return clash, moves and plate.underMouse(), *tokens[slot], sum(map((box + below).contains, land))

        self._slots[plate] = slot = min(range(len(boxes)), key=faults)
        plate.setGeometry(boxes[slot])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._view:
            self.arrange()
        elif isinstance(event, QChildEvent) and event.added() and watched in (self.notes, self.extras, self.tools):
            # A hidden plate is not told when something in it is to be shown.
            event.child().installEventFilter(self)
        elif kind in _CHANGES:
            self._soon.start()
        return False
