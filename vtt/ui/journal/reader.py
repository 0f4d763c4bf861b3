"""A note to read: its title, its picture and its text."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit, QWidget

from vtt.model import Note
from vtt.ui import theme
from vtt.ui.journal.markdown import formatted
from vtt.ui.pictures.work import decode_later
from vtt.ui.seat import Seat
from vtt.ui.widgets import CENTRE, column, label

_LONGEST = 3000


class PictureView(QWidget):
    """A stored picture, as large as fits."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._name: str | None = None
        self._damaged = False
        self.image = QImage()
        self._fitted = QImage()
        self.setAccessibleName("Handout")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(theme.px(70))
        self.hide()

    def show_picture(self, name: str | None) -> None:
        self.setVisible(name is not None)
        if name != self._name:
            self._name, self._damaged, self.image, self._fitted = name, False, QImage(), QImage()
            if name is not None:
                decode_later(self._seat.document.picture(name) or b"", _LONGEST, self, partial(self._arrived, name))
            self.update()

    def _arrived(self, name: str, image: QImage | None) -> None:
        if name == self._name:
            self._damaged, self.image = image is None, image or QImage()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.setPen(theme.colour("muted"))
                painter.drawText(self.rect(), CENTRE, "The picture can't be read." if self._damaged else "…")
                return
            ratio = self.devicePixelRatioF()
            size = self.image.size().scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio)
            if self._fitted.size() != (size := size.expandedTo(QSize(1, 1))):
                self._fitted = self.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            box = QRectF(0, 0, size.width() / ratio, size.height() / ratio)
            box.moveCenter(QRectF(self.rect()).center())
            painter.drawImage(box, self._fitted)


class NoteReader(QWidget):
    """Follows a note of the seat's campaign, and so shows players only one that is shared."""

    def __init__(self, seat: Seat, scale: float = 1.0, *, titled: bool = True) -> None:
        super().__init__()
        self.seat, self._scale, self._titled = seat, scale, titled
        self.note_id: str | None = None
        self._shown: Note | None = None
        self.title = label(wrap=True)
        self.title.setStyleSheet(f"font: bold {theme.px(20 * scale)}px '{theme.font(12, serif=True).family()}'")
        self.picture = PictureView(seat)
        self.text = QTextEdit(readOnly=True)
        self.text.setAccessibleName("Note")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        layout = column(self.title, spacing=8)
        layout.addWidget(self.picture, 3)
        layout.addWidget(self.text, 2)
        self.setLayout(layout)
        seat.changed.connect(self._follow)
        self._follow()

    def show_note(self, note_id: str | None) -> None:
        self.note_id = note_id
        self._follow()

    def _follow(self) -> None:
        note = self.seat.play.campaign.notes.get(self.note_id or "") or Note(id="")
        if note == self._shown:
            return
        if self._shown is None or note.text != self._shown.text:
            old, document = self.text.document(), formatted(note.text, theme.font(13.5 * self._scale))
            document.setParent(self.text)
            mine = old.parent() is self.text
            self.text.setDocument(document)
            if mine:
                old.deleteLater()
        self._shown = note
        self.title.setText(note.title[:300])
        self.title.setVisible(self._titled and bool(note.title))
        self.picture.show_picture(note.picture)
        self.text.setVisible(bool(note.text.strip()) or note.picture is None)
