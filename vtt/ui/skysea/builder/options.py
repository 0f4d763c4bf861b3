"""A question of the builder, as options to click. A barred one can still be pointed at, and says why."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLayout, QSizePolicy, QWidget

from vtt.rules.skysea.character.creation.steps import Answer
from vtt.ui import theme
from vtt.ui.widgets import CENTRE, ENTER, LEFT, button, clear, column, label, plate, tip, write
from vtt.ui.widgets.flow import Flow


class OptionButton(QAbstractButton):
    """A card with a line of detail, or without one a chip."""

    pointed = Signal(str, str)
    """Carries the rule of the option that is pointed at, and why it is barred."""

    def __init__(self, answer: Answer, card: bool) -> None:
        super().__init__()
        self.answer, self.card = answer, card
        self.count, self.bar = 0, ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCheckable(True)
        self.setAccessibleName(answer.label)
        self.setSizePolicy(QSizePolicy.Policy.Ignored if card else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.again = button("+1", about=f"Take another {answer.label.lower()}") if card else None
        if self.again:
            self.again.setAccessibleName(f"Another {answer.label}")
            self.again.setStyleSheet(f"padding: 0; font-size: {theme.px(11)}px")
            self.again.setParent(self)
            self.again.hide()

    def show_state(self, answer: Answer, count: int, bar: str, again: bool) -> None:
        """`bar` is why it can't be chosen, or why it shouldn't have been."""
        self.answer, self.count, self.bar = answer, count, bar
        self.setChecked(count > 0)
        self.setToolTip(tip("\n\n".join(filter(None, (bar, answer.tip)))))
        self.setAccessibleDescription(bar or answer.tip)
        self.setCursor(Qt.CursorShape.ForbiddenCursor if bar and not count else Qt.CursorShape.PointingHandCursor)
        if self.again:
            self.again.setVisible(again)
        self.update()

    def nextCheckState(self) -> None:
        """The draft decides what is checked."""

    def sizeHint(self) -> QSize:
        width = QFontMetrics(theme.font(12)).horizontalAdvance(self.answer.label[:60]) + theme.px(20)
        return QSize(width, theme.px(40 if self.card else 24))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.again:
            self.again.setGeometry(self.width() - theme.px(30), theme.px(3), theme.px(27), theme.px(19))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.pointed.emit(self.answer.tip or self.answer.label, self.bar)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        shut = bool(self.bar) and not self.count
        fill = "chosen" if self.count else "panel" if shut else "hover" if self.underMouse() else "ground"
        edge = ("failure" if self.bar else "bronze") if self.count else "panel" if shut else "line"
        ink = theme.colour("faint" if shut else "ink")
        with QPainter(self) as painter:
            plate(painter, self.rect(), fill, "ink" if self.hasFocus() else edge, 7 if self.card else 11)
            if not self.card:
                write(painter, self.rect(), self.answer.label, theme.font(12), ink, CENTRE)
                return
            box = QRectF(theme.px(9), theme.px(3), self.width() - theme.px(13), theme.px(19))
            name = self.answer.label + (f" ×{self.count}" if self.count > 1 else "")
            write(painter, box, name, theme.font(13, bold=bool(self.count)), ink, LEFT)
            under = theme.colour("failure" if self.answer.barred and self.count else "faint" if shut else "muted")
            detail = self.answer.barred.rstrip(".") if self.bar and self.answer.barred else self.answer.detail
            write(painter, box.translated(0, theme.px(16)), detail, theme.font(10.5), under, LEFT)


class Options(QWidget):
    """The answers to one question under a heading: cards in `columns`, or with none, chips."""

    picked = Signal(str)
    repeated = Signal(str)
    pointed = Signal(str, str)

    def __init__(self, columns: int = 0) -> None:
        super().__init__()
        self.columns = columns
        self.options: dict[str, OptionButton] = {}
        self.heading = label(role="heading")
        self._holder: QLayout = QGridLayout() if columns else Flow()
        self._holder.setSpacing(theme.px(4))
        self.setLayout(column(self.heading, self._holder, spacing=3))

    def offer(self, heading: str, answers: Sequence[Answer]) -> None:
        """Options are made anew only when they change, so that the pointer and the focus stay where they are."""
        self.heading.setText(heading.upper())
        self.heading.setVisible(bool(heading))
        self.setVisible(bool(answers))
        if [answer.id for answer in answers] == list(self.options):
            return
        clear(self._holder)
        self.options = {answer.id: OptionButton(answer, bool(self.columns)) for answer in answers}
        for index, (name, option) in enumerate(self.options.items()):
            option.clicked.connect(partial(self._announce, name, False))
            option.pointed.connect(self.pointed)
            if option.again:
                option.again.clicked.connect(partial(self._announce, name, True))
            if isinstance(self._holder, QGridLayout):
                self._holder.addWidget(option, *divmod(index, self.columns))
                self._holder.setColumnStretch(index % self.columns, 1)
            else:
                self._holder.addWidget(option)
            option.show()

    def _announce(self, name: str, again: bool) -> None:
        (self.repeated if again else self.picked).emit(name)
