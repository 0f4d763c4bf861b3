"""A layout that wraps like words. Qt has one only as an example."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from vtt.ui import theme


class Flow(QLayout):
    def __init__(self, gap: int = 4, *, centred: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self._centred = theme.px(gap), centred
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def insert(self, index: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(index, self._items.pop())

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(80), max((item.sizeHint().height() for item in self._items), default=0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        boxes = self._boxes(area.width())
        ends = {box.top(): box.right() for _, box in boxes}
        for item, box in boxes:
            indent = (area.width() - ends[box.top()]) // 2 if self._centred else 0
            item.setGeometry(box.translated(area.left() + indent, area.top()))

    def _boxes(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        boxes, x, y, bottom = [], 0, 0, 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if x and x + size.width() > width:
                x, y = 0, bottom + self._gap
            boxes.append((item, QRect(QPoint(x, y), size)))
            x, bottom = x + size.width() + self._gap, max(bottom, y + size.height())
        return boxes
