"""Small builders for Qt's widgets. They keep users' text as text, where Qt would guess at markup."""

import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QListView,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from vtt.ui import theme
from vtt.words import one_line

Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
Item = QWidget | QLayout | None
"""What a row or column holds. None is a stretch."""
Index = QModelIndex | QPersistentModelIndex

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TIP = textwrap.TextWrapper(width=72, break_on_hyphens=False)


@lru_cache(maxsize=512)
def tip(text: str) -> str:
    """Text for `setToolTip`: wrapped, and shown as typed. Never markup, which screen readers get raw."""
    # An unseen character keeps Qt from taking a user's text for markup.
    plain = text[:2000].replace("<", "<\N{WORD JOINER}").replace("&lt;", "&\N{WORD JOINER}lt;")
    return "\n".join(_TIP.fill(line) if len(line) > _TIP.width else line for line in plain.split("\n"))


def caption(text: str) -> str:
    """Text for a button, tab or menu entry, where Qt takes & for a mnemonic and a tab for a shortcut."""
    line = one_line(text)
    return (line if len(line) <= 120 else line[:119] + "…").replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


class Elided(QLabel):
    """A one-line label that ends in … rather than widening its panel."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(one_line(text, 500))
            self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = self.palette().color(self.foregroundRole())
            write(painter, self.contentsRect(), self.text(), self.font(), ink, self.alignment())


def clickable(widget: QWidget) -> None:
    """Have a widget follow the pointer, show the hand, and take the focus from Tab but not from a click."""
    widget.setAttribute(Qt.WidgetAttribute.WA_Hover)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)


def default_button(text: str, slot: Callable[[], object]) -> QPushButton:
    """The button of a dialog that Enter presses."""
    made = button(text, slot, "primary")
    made.setDefault(True)
    return made


def button(
    text: str, slot: Callable[[], object] | None = None, role: str = "", *, icon: str = "", about: str = ""
) -> QPushButton:
    """A push button. `about` is its tooltip, and the accessible name of one that has only an icon."""
    made = QPushButton(caption(text))
    made.setProperty("role", role)
    made.setToolTip(tip(about))
    made.setAccessibleName(text or about)
    made.setAutoDefault(False)
    clickable(made)
    if icon:
        made.setIcon(theme.icon(icon))
        made.setIconSize(QSize(theme.px(16), theme.px(16)))
    if slot is not None:
        made.clicked.connect(lambda: slot())
    return made


def called(name: str, widget: Widget) -> Widget:
    """The widget, with its accessible name."""
    widget.setAccessibleName(name)
    return widget


def table(name: str, headings: Sequence[str]) -> QTreeWidget:
    """Rows under headings, each column as wide as its text."""
    made = QTreeWidget()
    made.setAccessibleName(name)
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.setHeaderLabels(headings)
    made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return made


def as_cards(view: QListView, name: str) -> None:
    """Set up a list whose delegate paints each row as a card."""
    view.setProperty("role", "bare")
    view.setAccessibleName(name)
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def ticked(view: QListWidget) -> tuple[str, ...]:
    """The `UserRole` data of the items that have a tick, in order."""
    items = map(view.item, range(view.count()))
    return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked)


def _filled(box: Box, items: tuple[Item, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(*[theme.px(margin)] * 4)
    box.setSpacing(theme.px(spacing))
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def on_map(layout: QLayout) -> QFrame:
    """A plate that lies on the map. A click on it is not a click on the map."""
    made = frame(layout, "plate")
    made.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    made.setCursor(Qt.CursorShape.ArrowCursor)
    return made


def scrolling(widget: QWidget) -> QScrollArea:
    """The widget in an area that scrolls up and down when it is too short."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    return area


def set_role(widget: QWidget, role: str) -> None:
    """Change the role of a widget that may be on show already."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def tell(line: QLabel, text: str, role: str) -> None:
    """Put a message in a label, in the colour of its role."""
    line.setText(text)
    set_role(line, role)


def discard(widget: QWidget) -> None:
    """Out of sight now, and deleted once the signal that is being handled has returned."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    """Delete all that a layout holds."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            discard(widget)
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


def write(
    painter: QPainter, box: QRect | QRectF, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Paint one line of text, shortened to fit."""
    painter.setFont(font)
    painter.setPen(ink)
    line = QFontMetrics(font).elidedText(text[:500], Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(QRectF(box), align | Qt.TextFlag.TextSingleLine, line)


def plate(painter: QPainter, box: QRect | QRectF, fill: str, edge: str = "edge", radius: float = 8) -> None:
    """Paint a rounded card in theme colours."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(theme.colour(fill))
    painter.setPen(theme.colour(edge))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), theme.px(radius), theme.px(radius))
