"""What all of Build mode's tools do alike: previews, the wheel, the keys and the overlay."""

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter

from vtt.mapping.commands import Move, Raise
from vtt.mapping.edits.base import MapEdit
from vtt.mapping.selection import Selection
from vtt.model import Point
from vtt.ui import theme
from vtt.ui.build import drawing, overlay
from vtt.ui.build.preview import EditPreview
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.build.tools.drags import Drag, raise_words
from vtt.ui.map.core.camera import turned
from vtt.ui.map.input.tool import MapTool, Pointer, Projection
from vtt.ui.widgets import ENTER
from vtt.ui.widgets.keys import rise_of

TURN = 15.0
"""Degrees to one press of the key."""
WHEEL_PAUSE = 300
"""Milliseconds after which the notches so far count as one edit."""
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class BuildTool(MapTool):
    title = ""
    hint = ""
    """How it is used, for the bar under the map."""
    shortcut = ""
    lays_ground = False

    def __init__(self, build: BuildState) -> None:
        super().__init__()
        self.build = build
        self.pointer: Pointer | None = None
        self.drag: Drag | None = None
        self.preview: EditPreview | None = None
        self.lit = Selection()
        """What a click would take."""
        self.words = ""
        self._wheeled: Raise | None = None
        self.pause = QTimer(build, singleShot=True, interval=WHEEL_PAUSE)
        self.pause.timeout.connect(self.finish_wheel)

    # What each tool decides

    def advice(self) -> str:
        """The hint that suits the selection."""
        return self.hint

    def begin(self, pointer: Pointer) -> Drag | None:
        """What a press of the left button starts; None leaves it to the view."""
        return Drag(self.build, pointer)

    def click(self, pointer: Pointer) -> None:
        """The button was let go where it was pressed."""

    def hover(self, pointer: Pointer) -> None:
        """Set `preview`, `lit` and `words`, which have just been cleared."""

    def enter(self) -> None:
        """Do by keyboard, to the selection, what a click does."""

    def lifts(self, pointer: Pointer) -> Raise | None:
        """What the wheel raises here; None lets it zoom."""
        if pointer.shift and pointer.span:
            return Raise(what=self.with_selection(pointer.span), by=0)
        return None

    def turn(self, degrees: float) -> None:
        if self.build.selection:
            self.build.do(Move(what=self.build.selection, degrees=degrees))

    def paint_own(self, painter: QPainter, view: Projection) -> None:
        """Draw what only this tool shows."""

    # The pointer

    def with_selection(self, span: str) -> Selection:
        """A span, and the other selected ones if it is one of them."""
        chosen = self.build.selection.spans
        return Selection.of("spans", *(chosen if span in chosen else (span,)))

    def show(self, edit: MapEdit | None) -> None:
        self.preview = EditPreview(self.build, edit) if edit else None

    def press(self, pointer: Pointer) -> bool:
        self.finish_wheel()
        self.pointer = pointer
        self.drag = self.begin(pointer) if aim.is_left(pointer) else None
        return self.drag is not None

    def right_click(self, pointer: Pointer) -> bool:
        """Whether the tool used the click. False leaves a lone token to its own menu."""
        build, thing = self.build, aim.thing_at(self.build.scene, pointer)
        if not (thing and build.selection.holds(thing)):
            build.select(thing)
        if build.selection == thing and thing.creatures:
            return False
        self.open_menu(pointer)
        return True

    def open_menu(self, pointer: Pointer) -> None:
        view = self.build.view(pointer.view.side)
        self.build.menu_wanted.emit(view.mapToGlobal(pointer.position.toPoint()))

    def move(self, pointer: Pointer) -> bool:
        self.pointer = pointer
        self.build.pointed = pointer.plan
        if self.drag is not None:
            self.show(self.drag.follow(pointer))
            self.lit, self.words = Selection(), self.drag.words
        elif self._wheeled is None:
            self._look(pointer)
        self.refresh()
        return self.drag is not None

    def _look(self, pointer: Pointer | None) -> None:
        self.preview, self.lit, self.words = None, Selection(), ""
        if pointer is not None and pointer.button == Qt.MouseButton.NoButton:
            self.hover(pointer)

    def release(self, pointer: Pointer) -> bool:
        drag, self.drag = self.drag, None
        if drag is None:
            return False
        edit = drag.follow(pointer)
        self._look(None)
        if drag.moved:
            drag.drop(edit)
        else:
            self.click(drag.start)
        return True

    def wheel(self, pointer: Pointer, notches: int) -> bool:
        edit = self._wheeled or (None if pointer.control or self.drag else self.lifts(pointer))
        if edit is None:
            return False
        self.pointer, self._wheeled = pointer, edit.but(by=edit.by + notches)
        self.show(self._wheeled)
        self.words = raise_words(self.build, self._wheeled) if self._wheeled.by else ""
        self.pause.start()
        return True

    def finish_wheel(self) -> None:
        edit, self._wheeled = self._wheeled, None
        if edit is not None:
            self._look(None)
            if edit.by:
                self.build.do(edit)
            self.refresh()

    def leave(self) -> None:
        self.build.pointed = None
        if self.drag is None and self._wheeled is None:
            self.pointer = None
            self._look(None)
            self.refresh()

    def cancel(self) -> None:
        self.drag = self._wheeled = None
        self._look(None)
        self.refresh()

    # The keys

    def key(self, event: QKeyEvent) -> bool:
        build, key = self.build, event.key()
        if key == Qt.Key.Key_Escape:
            if self.drag or self._wheeled:
                self.cancel()
            elif build.tool_name != "select":
                build.take("select")
            else:
                build.select(Selection())
        elif key in ENTER:
            self.enter()
        elif key in _ARROWS and not rise_of(event) and build.selection.but(links=()):
            metres = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            x, y = turned(_ARROWS[key], -build.map_view.camera.turn)
            build.do(Move(what=build.selection, by=(x * metres, y * metres)))
        else:
            return False
        return True

    # The overlay

    def paint_under(self, painter: QPainter, view: Projection) -> None:
        build, scene = self.build, self.build.scene
        chosen = build.selection.within(scene)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if build.show_graph and not view.side:
            overlay.paint_graph(painter, view, scene, build.cut_off)
        overlay.outline_things(painter, view, scene, self.lit.within(scene).minus(chosen), drawing.HOVERED)
        overlay.outline_things(painter, view, scene, chosen, drawing.CHOSEN)

    def paint(self, painter: QPainter, view: Projection) -> None:
        build, board_painter = self.build, self.build.view(view.side).board_painter
        chosen = build.selection
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if build.show_graph and not view.side:
            overlay.paint_link_names(painter, board_painter, build.scene)
            overlay.flag_cut_off(painter, view, build.scene, build.cut_off)
        for who in chosen.creatures if len(chosen.items) > 1 else ():
            if who in board_painter.centres:
                drawing.ring(
                    painter, QPointF(*board_painter.centres[who]), board_painter.radii[who] * 1.3, drawing.CHOSEN
                )
        if self.preview:
            self.preview.paint(painter, view)
        self.paint_own(painter, view)
        if not view.side:
            overlay.paint_scale(painter, view)
        if self.pointer is None or self.pointer.view.side != view.side:
            return
        if self.drag:
            self.drag.paint(painter, view)
        beside = self.pointer.position + QPointF(0, theme.px(-26 if view.side else 38))
        if self.preview and self.preview.refusal:
            drawing.warning(painter, beside, self.preview.refusal)
        elif self.words:
            drawing.pill(painter, beside, self.words)
