"""What lies on the map in play: the tracker along the top, and clocks and small buttons in the far corner."""

from PySide6.QtCore import QChildEvent, QEvent, QMargins, QObject, QRect, QTimer
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import column, on_map

_GAP, _CORNER = 8, 250
_CHANGES = (QEvent.Type.LayoutRequest, QEvent.Type.ShowToParent, QEvent.Type.HideToParent)


class MapPanels(QObject):
    def __init__(self, view: MapView, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._tracker = view, tracker
        self._cards: dict[QWidget, bool] = {}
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
        tracker.everyone.model().modelReset.connect(self._soon.start)
        tracker.unfold.toggled.connect(self.arrange)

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
        for plate, wanted in (
            (self.tools, not (tracker.tools.isEmpty() or self._cards)),
            (self.extras, not (tracker.extras.isEmpty() or unfolded or self._cards)),
            (self.notes, not (tracker.notes.isEmpty() or unfolded)),
        ):
            plate.setVisible(playing and wanted)
            if playing and wanted:
                width = plate.sizeHint().width() if plate is self.tools else theme.px(_CORNER)
                height = plate.heightForWidth(width) if plate.hasHeightForWidth() else plate.sizeHint().height()
                if plate is self.notes:
                    plate.setGeometry(self._clearest(room, width, height))
                else:
                    plate.setGeometry(room.right() - width + 1, room.bottom() - height + 1, width, height)
                    room.setBottom(plate.y() - gap)
        listed = QRect(room.topLeft(), tracker.everyone.sizeHint().boundedTo(room.size()))
        listed.moveRight(room.right())
        tracker.everyone.setGeometry(listed)

    def _clearest(self, room: QRect, width: int, height: int) -> QRect:
        """The place along the top that covers the fewest tokens. The one in use wins a tie, and so holds still."""
        view, reach = self._view, QMargins(1, 1, 1, 2) * theme.px(40)
        lefts = [room.right() - width + 1, room.center().x() - width // 2]
        lefts += [room.left()] if view.floor_control.isHidden() else []
        boxes = [QRect(left, room.top(), width, height) for left in lefts]
        lens = view.lens
        feet = [lens.to_screen(home.point, home.elevation).toPoint() for home in view.state.board.homes.values()]
        return min(boxes, key=lambda box: (sum(map((box + reach).contains, feet)), box.x() != self.notes.x()))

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
