"""A card that lies over the map until it is dealt with. Play can go on round it."""

from PySide6.QtCore import QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QStyle

from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.shell.map_panels import MapPanels

_WIDTH = 770


class MapCard(QFrame):
    """It keeps to the foot of the map, so that the island shows above it. One that is `alone` puts the tracker away."""

    def __init__(self, view: MapView, panels: MapPanels, name: str, *, alone: bool = False) -> None:
        super().__init__(view)
        self._view, self._panels, self._alone = view, panels, alone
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
        width = min(theme.px(_WIDTH), room.width())
        size = QSize(width, min(self.wanted_height(width), room.height()))
        foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        self.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, foot, size, room))
        self.raise_()

    def put_up(self, up: bool) -> None:
        self.setVisible(up)
        self._panels.give_way(self, up, tracker_too=self._alone)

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
