"""The buttons of the reaction strip, in one row, or in two when there are many."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from vtt.ui import theme
from vtt.ui.widgets import LEFT, RIGHT, Elided, caption, clickable, discard, plate, write
from vtt.words import one_line


class QuestionLabel(Elided):
    """One line in large type; or two in small type, rather than lose the end of the sentence."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setFont(theme.font(12, bold=True))
            painter.setPen(theme.colour("ink"))
            fits = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, int(self.width() * 1.8))
            painter.drawText(self.rect(), LEFT | Qt.TextFlag.TextWordWrap, fits)


class OfferButton(QPushButton):
    """What may be done, over what it costs and buys. A stripe gives the player's colour."""

    def __init__(
        self, title: str, note: str = "", number: int = 0, *, suggested: bool = False, colour: str = ""
    ) -> None:
        super().__init__()
        self.title, self.note = one_line(title), note
        self._key = str(number) if 0 < number < 10 else ""
        self._suggested, self._colour = suggested, colour
        self.setText(caption(title))
        self.setAccessibleName(title)
        self.setAccessibleDescription(note)
        self.setAutoDefault(False)
        clickable(self)

    def sizeHint(self) -> QSize:
        title = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(self.title) + theme.px(16) * bool(self._key)
        note = QFontMetrics(theme.font(12)).horizontalAdvance(self.note)
        return QSize(min(max(title, note) + theme.px(28), theme.px(380)), theme.px(52))

    def paintEvent(self, event: QPaintEvent) -> None:
        px, lit = theme.px, self.underMouse() or self.hasFocus()
        low = self.height() < px(44)
        line, size = (px(14), 11.5) if low else (px(19), 13)
        top = (self.height() - line * (2 if self.note else 1)) // 2
        box = QRect(px(11), top, self.width() - px(19), line)
        with QPainter(self) as painter:
            plate(painter, self.rect(), "hover" if lit else "panel", "bronze" if lit or self._suggested else "line", 7)
            if self._colour:
                painter.fillRect(QRect(px(1), px(6), px(3), self.height() - px(12)), self._colour)
            write(painter, box, self._key, theme.font(11), theme.colour("bronze"), RIGHT)
            title = box.adjusted(0, 0, -px(10) * bool(self._key), 0)
            write(painter, title, self.title, theme.font(size, bold=True), theme.colour("ink"))
            write(painter, box.translated(0, line), self.note, theme.font(size - 1), theme.colour("muted"))


class Offers(QScrollArea):
    """The row of offers. It shortens its buttons before it scrolls, so that no offer is out of sight without need."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[OfferButton] = []
        self._holder = QWidget()
        self.setWidget(self._holder)
        self._holder.setAutoFillBackground(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def put(self, buttons: list[OfferButton]) -> None:
        for old in self.buttons:
            discard(old)
        self.buttons = buttons
        for new in buttons:
            new.setParent(self._holder)
            new.show()
        self._arrange()

    def _arrange(self) -> None:
        gap, room, height = theme.px(5), self.width(), self.height()
        widths = [button.sizeHint().width() for button in self.buttons]
        if sum(widths) + gap * len(widths) <= room:
            x, tall = 0, min(height, theme.px(52))
            for button, width in zip(self.buttons, widths, strict=True):
                button.setGeometry(x, (height - tall) // 2, width, tall)
                x += width + gap
            self._holder.resize(x, height)
            return
        columns = (len(widths) + 1) // 2
        step = max(room // columns, theme.px(125))
        if step * columns > room:
            height -= self.horizontalScrollBar().sizeHint().height()
        for index, button in enumerate(self.buttons):
            button.setGeometry(index // 2 * step, index % 2 * (height // 2 + 1), step - gap, height // 2 - 1)
        self._holder.resize(step * columns, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)
