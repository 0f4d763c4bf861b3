"""The link as a QR code, for the GM's dialog and for the players' screen."""

from io import BytesIO

import segno
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QWidget

from vtt.ui.widgets import CENTRE, column, label


def join_code(link: str, side: int, ratio: float) -> QPixmap:
    """At most `side` wide, in whole pixels to a square. Black on white in every theme, as cameras expect."""
    code, data, pixmap = segno.make_qr(link, error="m"), BytesIO(), QPixmap()
    code.save(data, kind="png", scale=max(1, int(side * ratio // code.symbol_size()[0])))
    pixmap.loadFromData(data.getvalue())
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


class JoinNotice(QFrame):
    """Lies over the middle of the players' screen."""

    def __init__(self, screen: QWidget, link: str) -> None:
        super().__init__(screen)
        self._screen, self.link = screen, link
        self.setProperty("role", "notice")
        self._code = label()
        self._code.setAccessibleName("The QR code to join by")
        lines = label("Join on your phone", "title"), self._code, label("Use the room's Wi-Fi, and scan this.")
        for line in lines:
            line.setAlignment(CENTRE)
        self.setLayout(column(*lines, margin=20, spacing=12))
        screen.installEventFilter(self)
        self._fit()
        self.show()

    def _fit(self) -> None:
        room = self._screen.rect()
        self._code.setPixmap(join_code(self.link, min(room.width(), room.height()) // 2, self.devicePixelRatioF()))
        self.adjustSize()
        self.move(room.center() - self.rect().center())
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        elif event.type() == QEvent.Type.UpdateRequest and self._screen.children()[-1] is not self:
            # The screen raises each page that it turns to.
            self.raise_()
        return False
