"""The buttons of the reaction strip, in one row, or in two when there are many."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from vtt.ui import theme
from vtt.ui.widgets import LEFT, RIGHT, Elided, caption, clickable, discard, plate, write
from vtt.ui.widgets.lines import wrapped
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
        self, title: str, note: str = "", number: int = 0, *, suggested: bool = False, colour: str = "", does: str = ""
    ) -> None:
        super().__init__()
        self.title, self.note, self.does = one_line(title), note, does
        self._key = str(number) if 0 < number < 10 else ""
        self._suggested, self._colour = suggested, colour
        self.setText(caption(title))
        self.setAccessibleName(title)
        self.setAccessibleDescription(". ".join(filter(None, (note, does))))
        self.setAutoDefault(False)
        clickable(self)

    def sizeHint(self) -> QSize:
        title = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(self.title) + theme.px(16) * bool(self._key)
        note = QFontMetrics(theme.font(12)).horizontalAdvance(self.note)
        does = QFontMetrics(theme.font(12)).horizontalAdvance(self.does)
        return QSize(min(max(title, note, does) + theme.px(28), theme.px(560)), theme.px(60))

    def least_width(self) -> int:
        """Its title whole, and what it does on two lines."""
        return min(
            self.sizeHint().width(),
            max(QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(self.title) + theme.px(40), theme.px(170)),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        px, lit = theme.px, self.underMouse() or self.hasFocus()
        low = self.height() < px(44)
        line, size = (px(14), 11.5) if low else (px(15), 13)
        does, small = "" if low else self.does, theme.font(size - 1)
        room = (self.height() - px(2)) // line - 1 - bool(self.note)
        more = wrapped(does, small, self.width() - px(19), max(1, room)) if room else ()
        top = (self.height() - line * (1 + bool(self.note) + len(more))) // 2
        box = QRect(px(11), top, self.width() - px(19), line)
        with QPainter(self) as painter:
            plate(painter, self.rect(), "hover" if lit else "panel", "bronze" if lit or self._suggested else "line", 7)
            if self._colour:
                painter.fillRect(QRect(px(1), px(6), px(3), self.height() - px(12)), self._colour)
            write(painter, box, self._key, theme.font(11), theme.colour("bronze"), RIGHT)
            title = box.adjusted(0, 0, -px(10) * bool(self._key), 0)
            write(painter, title, self.title, theme.font(size, bold=True), theme.colour("ink"))
            for text in filter(None, (self.note, *more)):
                box.translate(0, line)
                write(painter, box, text, small, theme.colour("bronze" if text is self.note else "muted"))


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
        least = [button.least_width() for button in self.buttons]
        if (spare := room - gap * len(widths) - sum(least)) >= 0:
            share = min(1, spare / max(1, sum(widths) - sum(least)))
            widths = [low + int((high - low) * share) for low, high in zip(least, widths, strict=True)]
            x, tall = 0, min(height, theme.px(64))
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
