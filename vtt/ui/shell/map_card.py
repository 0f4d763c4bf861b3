"""A card that lies over the map until it is dealt with. Play can go on round it."""

from PySide6.QtCore import QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QStyle

from vtt.ui import theme
from vtt.ui.map import MapView


class MapCard(QFrame):
    """It keeps to the foot of the map, so that the island shows above it."""

    def __init__(self, view: MapView, name: str, width: int) -> None:
        super().__init__(view)
        self._view, self._width = view, theme.px(width)
        self.setProperty("role", "notice")
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        view.installEventFilter(self)
        self.hide()

    def dismiss(self) -> None:
        raise NotImplementedError

    def wanted_height(self, width: int) -> int:
        return self.heightForWidth(width)

    def arrange(self) -> None:
        room = self._view.rect() - QMargins(1, 1, 1, 1) * theme.px(10)
        width = min(self._width, room.width())
        size = QSize(width, min(self.wanted_height(width), room.height()))
        foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        self.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, foot, size, room))
        self.raise_()

    def showEvent(self, event: QShowEvent) -> None:
        self.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self.arrange()
        return False
