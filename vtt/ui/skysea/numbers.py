"""The numbers on a sheet: dice and figures that can be clicked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QDialog, QSizePolicy, QSpinBox

from vtt.ui import theme
from vtt.ui.dice import paint_die
from vtt.ui.widgets import CENTRE, LEFT, RIGHT, button, clickable, column, frame, label, plate, row, write

SECRET = "?"


class Figure(QAbstractButton):
    """A number, bronze when it overrides its formula, and a question mark when it is secret."""

    def __init__(self, name: str, short: str = "") -> None:
        super().__init__()
        self.name, self.short = name, short
        self.value: int | None = None
        self.overridden = False
        clickable(self)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred if short else QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed
        )
        self.setAccessibleName(name)

    def show_value(self, value: int | None, overridden: bool = False) -> None:
        self.value, self.overridden = value, overridden
        self.setText(SECRET if value is None else str(value))
        self.setAccessibleDescription(self.text())
        self.update()

    def sizeHint(self) -> QSize:
        number = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(self.text())
        if self.short:
            return QSize(
                number + QFontMetrics(theme.font(10)).horizontalAdvance(self.short) + theme.px(13), theme.px(24)
            )
        return QSize(max(number + theme.px(6), theme.px(20)), theme.px(20))

    def _box(self) -> QRect:
        return self.rect().adjusted(theme.px(5), 0, -theme.px(5), 0) if self.short else self.rect()

    def _lit(self) -> bool:
        return self.isEnabled() and (self.underMouse() or self.hasFocus())

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = theme.colour("bronze" if self.overridden else "faint" if self.value is None else "ink")
        with QPainter(self) as painter:
            if self._lit() or self.short:
                plate(
                    painter, self.rect(), "hover" if self._lit() else "ground", "bronze" if self._lit() else "edge", 5
                )
            box = self._box()
            write(painter, box, self.short, theme.font(10), theme.colour("muted"), LEFT)
            write(
                painter, box, self.text(), theme.font(13, bold=bool(self.short)), ink, RIGHT if self.short else CENTRE
            )


class Maximum(Figure):
    """The figure after the slash. It takes in the slash, so that no click between the two numbers is lost."""

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(theme.px(6), 0)

    def _box(self) -> QRect:
        return self.rect().adjusted(theme.px(6), 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            write(painter, self.rect().translated(theme.px(1), 0), "/", theme.font(13), theme.colour("muted"), LEFT)


class DieFigure(Figure):
    """An action die in its own shape, over its name."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} die", name)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(62), theme.px(54))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = theme.px(16)
        with QPainter(self) as painter:
            box = QRectF(0, 0, self.width(), self.height() - line - theme.px(1))
            text = SECRET if self.value is None else None
            paint_die(painter, box, self.value or 0, text, "lit" if self._lit() else "outline")
            ink = theme.colour("bronze" if self.overridden else "muted")
            write(painter, QRectF(0, self.height() - line, self.width(), line), self.short, theme.font(11), ink, CENTRE)


class NumberPopup(QDialog):
    """Sets one number. Clicking elsewhere keeps what was chosen, and Escape doesn't."""

    def __init__(self, figure: Figure, most: int, formula: int | None, put: Callable[[int | None], object]) -> None:
        super().__init__(figure, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._put, self._was = put, figure.value
        self.spin = QSpinBox(minimum=0, maximum=most, value=figure.value or 0)
        self.spin.setAlignment(CENTRE)
        self.spin.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.spin.setAccessibleName(figure.name)
        self.less, self.more = button("−", self.spin.stepDown), button("+", self.spin.stepUp)
        self.done_button = button("Set", self._keep, "primary")
        self.done_button.setDefault(True)
        body = column(label(figure.name, "muted"), row(self.less, self.spin, self.more, self.done_button), margin=10)
        if figure.overridden:
            body.addWidget(button(f"Back to the formula's {formula}", self._reset))
        self.setLayout(column(frame(body, "notice")))
        self.adjustSize()
        corner, screen = figure.mapToGlobal(figure.rect().bottomRight()), figure.screen().availableGeometry()
        self.move(max(screen.left(), corner.x() - self.width()), min(corner.y(), screen.bottom() - self.height()))
        self.spin.selectAll()
        self.spin.setFocus()

    def _keep(self) -> None:
        self.spin.interpretText()
        self.accept()
        if self.spin.value() != self._was:
            self._put(self.spin.value())

    def _reset(self) -> None:
        self.accept()
        self._put(None)

    def event(self, event: QEvent) -> bool:
        pressed = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress
        if pressed and isinstance(event, QMouseEvent) and not self.rect().contains(event.position().toPoint()):
            self._keep()
            return True
        return super().event(event)
