"""What the map and the side view do alike: selecting, targeting, dragging and tools."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from vtt.ui.bindings import DOWN, UP
from vtt.ui.map.core import captions
from vtt.ui.map.core.labels import Label, overlap
from vtt.ui.map.core.overlay import Pointed
from vtt.ui.map.input.drops import DropPane
from vtt.ui.map.input.ground_clicks import (
    about_ground,
    door_at,
    door_command,
    fill_thing_menu,
    pointed_at,
    taker,
    thing_at,
)
from vtt.ui.map.input.selection_box import SelectionBox
from vtt.ui.map.input.token_move import TokenMove
from vtt.ui.map.input.tool import MapTool, Pointer
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import tip
from vtt.ui.widgets.keys import key_name, rise_of
from vtt.ui.widgets.popups import passing_menu

_LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_NOTCH = 120
_LINGER_MS = 120


class BoardView(DropPane):
    creature_menu_requested = Signal(str, QPoint)
    ground_menu_wanted = Signal(QMenu, object)
    """A menu to fill, and the Selection of what is under the pointer."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.token_move: TokenMove | None = None
        self._pressed: Pointer | None = None
        self._last = QPointF()
        self._gesture = ""
        """What the held button does: 'tool', 'pan', 'carry', 'box', 'spent', or nothing yet."""
        self._wheeled = 0
        self._box = SelectionBox(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._lingering = QTimer(self, interval=_LINGER_MS, singleShot=True)
        self._lingering.timeout.connect(self._on_advice)
        self.state.advised.connect(self._on_advice)
        seat.mode_changed.connect(self.cancel_gesture)

    # What each kind of view supplies

    def _pan(self, by: QPointF) -> None:
        """The background is dragged."""

    def _end_gesture(self) -> None:
        """A gesture is over."""

    def _add_view_entries(self, menu: QMenu, pointer: Pointer) -> None:
        """The view's own part of the menu for the ground."""

    def _click_label(self, label: Label) -> bool:
        if label.pill.note:
            self.state.note_clicked.emit(label.pill.note)
        return label.pill.note is not None

    # What others use

    def set_tool(self, tool: MapTool | None) -> None:
        if tool is self.tool:
            return
        if self.tool:
            self.tool.watchers.remove(self.update)
            self.tool.cancel()
        self.tool = tool
        self.cancel_gesture()
        if tool:
            tool.watchers.append(self.update)
        self._show_cursor()
        self.update()

    def pointer_at(self, position: QPoint | QPointF) -> Pointer:
        if self.token_move:
            return self.board_painter.pointer(QPointF(position), self.token_move.level, links=False)
        return super().pointer_at(position)

    def move_by_keyboard(self) -> None:
        who = self.seat.selected or next(iter(self.state.group.members), None)
        if who is None:
            self.seat.say("Select a creature first: N goes from one to the next.")
        elif self._may_move(who):
            self.setFocus()
            self.token_move = self._pick_up(who)
            self.token_move.stay(self.board_painter)
            height = f"{key_name(UP)} and {key_name(DOWN)}"
            self.seat.say(f"Arrows choose the place, {height} the height. Space moves, and Esc cancels.")

    def carry_group(self, at: QPointF) -> None:
        """Take up a drag of the group that began outside the view."""
        if members := self.state.group.members:
            self.setFocus()
            self._pressed = replace(self.pointer_at(at), button=_LEFT)
            self.token_move, self._gesture = self._pick_up(members[0]), "carry"

    def _pick_up(self, who: str) -> TokenMove:
        members = self.state.group.members
        if who in members and members[1:]:
            from vtt.ui.map.input.group_move import GroupMove

            return GroupMove(self.state, who, self._lingering, members)
        return TokenMove(self.state, who, self._lingering)

    def cancel_gesture(self) -> None:
        """Let go of whatever is held, with nothing changed."""
        self._box.hide()
        if self.token_move:
            self.token_move = None
            self.state.show(None)
        if self._pressed:
            self._gesture = "spent"
        self._show_cursor()

    # Following the board

    def _on_board(self) -> None:
        super()._on_board()
        board, token_move = self.state.board, self.token_move
        if token_move and (token_move.who not in board.homes or token_move.places is not board.places):
            self.cancel_gesture()
        elif token_move:
            token_move.show()

    def _on_advice(self) -> None:
        if self.token_move and not self._lingering.isActive():
            self.token_move.show(with_odds=True)

    def _show_cursor(self, clickable: bool = False) -> None:
        shape = Qt.CursorShape
        held = self.token_move is not None or self._gesture == "pan"
        usual = self.tool.cursor if self.tool else shape.PointingHandCursor if clickable else shape.ArrowCursor
        self.setCursor(shape.ClosedHandCursor if held else usual)

    # The pointer

    def _pointer(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        button = (
            event.button()
            if event.button() != Qt.MouseButton.NoButton
            else _LEFT
            if event.buttons() & _LEFT
            else event.button()
        )
        return replace(self.pointer_at(event.position()), button=button, modifiers=event.modifiers())

    def _label_at(self, position: QPointF) -> Label | None:
        here = (position.x(), position.y(), position.x() + 1, position.y() + 1)
        return next((label for label in self.board_painter.labels if overlap(label.box, here)), None)

    def _taken(self, taken: bool) -> bool:
        if taken and self.tool:
            self.tool.refresh()
        return taken

    def _may_move(self, who: str) -> bool:
        if not self.seat.may_play(who):
            self.seat.say("That is for the GM to move.")
        return self.seat.may_play(who)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.buttons() != event.button():
            if self._gesture == "carry":
                self.cancel_gesture()
            return
        self.cancel_gesture()
        pointer = self._pointer(event)
        self._pressed, self._last, self._gesture = pointer, event.position(), ""
        if event.button() == Qt.MouseButton.MiddleButton:
            self._gesture = "pan"
        elif self.tool and self._taken(self.tool.press(pointer)):
            self._pressed, self._gesture = pointer, "tool"
        elif event.button() != _LEFT:
            self._pressed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pressed, position = self._pressed, event.position()
        if pressed and not self._gesture:
            if (position - pressed.position).manhattanLength() < QApplication.startDragDistance() * 0.6:
                return
            self._begin(pressed)
        if pressed is None:
            self._hover(self._pointer(event))
        elif self._gesture == "pan":
            self._pan(position - self._last)
            self._last = position
        elif self._gesture == "box":
            self._box.stretch(pressed.position, position)
        elif self._gesture == "tool" and self.tool:
            self.tool.move(self._pointer(event))
            self._taken(True)
        elif self.token_move:
            self.token_move.point(self._pointer(event))

    def _begin(self, pressed: Pointer) -> None:
        who = pressed.creature
        if who is None or who not in self.state.board.homes:
            self._gesture = "box" if pressed.shift and not self.seat.building else "pan"
        elif self._may_move(who):
            self.token_move, self._gesture = self._pick_up(who), "carry"
        else:
            self._gesture = "spent"
        self._hovered = None
        self._show_cursor()

    def _hover(self, pointer: Pointer) -> None:
        if self.tool:
            self._taken(self.tool.move(pointer))
        label = self._label_at(pointer.position)
        if pointer.creature:
            pointed = Pointed(pointer.creature)
        elif label and label.pill.kind == "sign":
            pointed = Pointed(sign=label)
        else:
            pointed = Pointed(feature=pointer.feature) if pointer.feature else Pointed(span=pointer.span)
        if pointed != self._hovered:
            self._hovered = pointed
            self._update_overlay()
        view, at = self.board_painter, pointer.position
        usable = not self.tool and (thing_at(view, at) or door_at(view, at))
        self._show_cursor(
            bool(pointer.creature or usable or (label and (label.pill.note or label is self.board_painter.sign)))
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, gesture, token_move = self._pressed, self._gesture, self.token_move
        if pressed is None or event.button() != pressed.button:
            return
        pointer = self._pointer(event)
        self._pressed, self._gesture, self.token_move = None, "", None
        self._show_cursor()
        self._end_gesture()
        if gesture == "tool" and self.tool:
            self.tool.release(pointer)
            self._taken(True)
        elif token_move:
            token_move.point(pointer)
            if self.rect().contains(event.position().toPoint()):
                token_move.drop()
            self.state.show(None)
        elif gesture == "box":
            group = self.state.group
            group.choose([*group.members, *self._box.finish(self.board_painter.centres)])
        elif not gesture and not self.state.group.click(pointer.creature, pointer.shift):
            label = None if pointer.creature else self._label_at(pointer.position)
            if not ((label and self._click_label(label)) or self._click_ground(pointer)):
                self.seat.click(pointer.creature)

    def _click_ground(self, pointer: Pointer) -> bool:
        """Pick up a thing, or open or shut a door. Returns whether either was there."""
        if pointer.creature or self.seat.building:
            return False
        if thing := thing_at(self.board_painter, pointer.position):
            if action := taker(self.seat, thing):
                self.seat.do(action.command)
            else:
                self.menu_at(pointer.position).popup(self.mapToGlobal(pointer.position.toPoint()))
            return True
        door = door_at(self.board_painter, pointer.position)
        if door and (command := door_command(self.seat, door)):
            self.seat.do(command)
        return door is not None

    def menu_at(self, position: QPointF) -> QMenu:
        """The menu for the thing or the ground at a position."""
        pointer, menu = self.pointer_at(position), passing_menu(self, self.seat.changed)
        thing, door = thing_at(self.board_painter, position), door_at(self.board_painter, position)
        if thing:
            fill_thing_menu(menu, self.seat, thing)
            return menu
        self.ground_menu_wanted.emit(menu, pointed_at(pointer, door))
        menu.addSeparator()
        self._add_view_entries(menu, pointer)
        return menu

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if not (self.tool and self._taken(self.tool.double_click(pointer))):
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Accepts the event if a tool or a held token takes it."""
        if not (self.token_move or self.tool):
            event.ignore()
            return
        turned = event.angleDelta().y() or event.angleDelta().x()
        notches, self._wheeled = int((self._wheeled + turned) / _NOTCH), self._wheeled + turned
        self._wheeled -= notches * _NOTCH
        if self.token_move:
            self.token_move.lift(notches)
        elif not (self.tool and self._taken(self.tool.wheel(self._pointer(event), notches))):
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        if self.tool:
            self.tool.leave()
        if self.tool or self._hovered:
            self._hovered = None
            self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            who = self.seat.selected
            at = self.mapToGlobal(self.token_centre(who)) if who in self.board_painter.centres else event.globalPos()
        else:
            who, at = self.board_painter.token_at(QPointF(event.pos())), event.globalPos()
        # The pointer may leave by way of the menu, and the view would never hear of it.
        self._hovered = None
        self.update()
        if who and not self._gesture:
            self.creature_menu_requested.emit(who, at)
        elif not self._gesture and not (menu := self.menu_at(QPointF(event.pos()))).isEmpty():
            menu.popup(at)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            pointer = self.pointer_at(event.pos())
            usable = (
                "" if pointer.creature or self.tool else about_ground(self.seat, self.board_painter, pointer.position)
            )
            text = "" if self._pressed else usable or captions.about(self.state.board, pointer)
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, token_move = event.key(), self.token_move
        if token_move:
            self._key_while_moving(token_move, event)
        elif self.tool and self._taken(self.tool.key(event)):
            return
        elif key == Key.Key_Escape and self._gesture == "box":
            self.cancel_gesture()
        elif key == Key.Key_Escape and self.state.group.members:
            self.state.group.clear()
        elif key == Key.Key_Escape and self.seat.selected:
            self.seat.click(None)
        else:
            event.ignore()

    def _key_while_moving(self, token_move: TokenMove, event: QKeyEvent) -> None:
        key = event.key()
        if key == Key.Key_Escape:
            self.cancel_gesture()
        elif rise := rise_of(event):
            token_move.lift(rise)
        elif key == Key.Key_Shift:
            token_move.hold_shift(True)
        elif self._pressed is None and key in ARROWS:
            token_move.step(self.board_painter, ARROWS[key])
        elif self._pressed is None and key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            self.cancel_gesture()
            token_move.drop()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self.token_move and event.key() == Key.Key_Shift:
            self.token_move.hold_shift(False)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._keyboard_focus = True
            self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.token_move:
            self.cancel_gesture()
        if self._keyboard_focus:
            self._keyboard_focus = False
            self.update()
