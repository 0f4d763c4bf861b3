"""Typing a name on the map, where the thing is."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from vtt.geometry import plane
from vtt.mapping.selection import Kind, Selection
from vtt.ui import theme
from vtt.ui.build.state import BuildState
from vtt.ui.drafts import Draft
from vtt.ui.map import MapView, SideView
from vtt.ui.widgets import ENTER, discard


def rename_in_place(build: BuildState, in_side_view: bool = False) -> None:
    items = build.selection.but(links=()).items
    if len(items) == 1:
        NameBox(build, build.view(in_side_view), *items[0])


class NameBox(QLineEdit):
    """Enter keeps the name and Esc drops it. Tab keeps it and goes on to the next span."""

    def __init__(self, build: BuildState, view: MapView | SideView, kind: Kind, item: str) -> None:
        super().__init__(build.name_of(kind, item), view)
        self.build, self.kind, self.item, self._view = build, kind, item, view
        self._open = True
        self.textEdited.connect(Draft(self, self._keep).begin)
        self.setAccessibleName("Name")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resize(theme.px(190), self.sizeHint().height())
        corner, room = self._anchor() - self.rect().center(), view.size() - self.size()
        self.move(max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height())))
        self.selectAll()
        self.show()
        self.setFocus()
        build.seat.changed.connect(self._drop)
        build.seat.mode_changed.connect(self._drop)

    def _anchor(self) -> QPoint:
        view, scene, what = self._view, self.build.scene, Selection.of(self.kind, self.item)
        if self.item in view.board_painter.centres and self.kind == "creatures":
            return view.token_centre(self.item)
        span = scene.spans[what.home(scene) or ""]
        point = plane.middle(span.outline) if self.kind == "spans" else what.centre(scene)
        return view.to_screen(point, span.level).toPoint()

    def _drop(self) -> None:
        if self._open:
            self._open = False
            if self.hasFocus():
                self._view.setFocus()
            discard(self)

    def _keep(self) -> None:
        if self._open:
            self._drop()
            self.build.rename(self.kind, self.item, self.text())

    def _go_on(self, step: int) -> None:
        self._keep()
        spans = [span.id for span in self.build.scene.ground_spans()]
        spans.sort(key=lambda span: plane.middle(self.build.scene.spans[span].outline))
        if self.kind == "spans" and self.item in spans:
            following = spans[(spans.index(self.item) + step) % len(spans)]
            self.build.select(Selection.of("spans", following))
            NameBox(self.build, self._view, "spans", following)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
                self._go_on(1 if event.key() == Qt.Key.Key_Tab else -1)
            elif event.key() in ENTER:
                self._keep()
            elif event.key() == Qt.Key.Key_Escape:
                self._drop()
            else:
                super().event(event)
            # Whatever the box has no use for must not reach the map, where it would move things.
            event.accept()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._keep()
