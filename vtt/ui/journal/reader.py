"""A note to read: its title, its picture and its text."""

import math
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, qGray
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit, QWidget

from vtt.model import Note
from vtt.ui import theme
from vtt.ui.journal.markdown import formatted
from vtt.ui.pictures.decoding import decode_later
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, called, column, label

_LONGEST = 3000
_FILLS_ANY_SCREEN = 10_000


def _backing(image: QImage) -> QColor:
    """What shows through a picture's clear parts: paper behind dark ink, and slate behind light."""
    mean = image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
    return QColor("#f6f0e1" if qGray(mean.rgb()) < 140 else "#151a23")


class PictureView(QWidget):
    """A stored picture, as large as fits."""

    def __init__(self, seat: QtSeat) -> None:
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
                decode_later(self._seat.picture(name) or b"", _LONGEST, self, partial(self._arrived, name))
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
            painter.fillRect(box, _backing(self._fitted))
            painter.drawImage(box, self._fitted)


class NoteReader(QWidget):
    """Follows a note of the seat's campaign, and so shows players only one that is shared."""

    def __init__(self, seat: QtSeat, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._scale = seat, scale
        self.note_id: str | None = None
        self._shown = Note(id="")
        self.title = label(wrap=True)
        self.picture = PictureView(seat)
        self.text = called("Note", QTextEdit(readOnly=True))
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        self._column = column(self.title, spacing=8)
        self._column.addWidget(self.picture, 3)
        self._column.addWidget(self.text, 2)
        self.setLayout(self._column)
        self.title.hide()
        seat.changed.connect(self._follow)

    def show_note(self, note_id: str | None) -> None:
        self.note_id = note_id
        self._follow()

    def _follow(self) -> None:
        was, note = self._shown, self.seat.play.campaign.notes.get(self.note_id or "") or Note(id="")
        self._shown = note
        if (note.title, note.text, note.picture) != (was.title, was.text, was.picture):
            self.title.setText(note.title[:300])
            self.title.setVisible(bool(note.title))
            self.picture.show_picture(note.picture)
            self.text.setVisible(bool(note.text.strip()) or note.picture is None)
            self._set_type()

    def _set_type(self) -> None:
        self._write(13.5 * self._scale)

    def _write(self, size: float) -> None:
        self.title.setStyleSheet(f"font: bold {theme.px(size * 1.5)}px '{theme.font(12, serif=True).family()}'")
        old, document = self.text.document(), formatted(self._shown.text, theme.font(size))
        document.setDocumentMargin(0)
        document.setParent(self.text)
        mine = old.parent() is self.text
        self.text.setDocument(document)
        if mine:
            old.deleteLater()


class Handout(NoteReader):
    """A note for the whole table to read at once: in the middle, and in the largest type that fits."""

    def minimumSizeHint(self) -> QSize:
        """Its margins follow its size, and so must not keep it from shrinking."""
        return QSize(theme.px(200), theme.px(160))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()

    def _set_type(self) -> None:
        note, edge = self._shown, self.height() // 20
        side = (
            edge if note.picture and not note.text.strip() else max(edge, (self.width() - self.height() * 5 // 4) // 2)
        )
        self._column.setContentsMargins(side, edge, side, edge)
        self.title.setAlignment(CENTRE)
        self._column.setSpacing(edge // 2)
        least = 13.5 * self._scale
        size = max(least, self.height() / 22 * 100 / theme.px(100))
        # A picture takes three fifths of what the title leaves.
        room = (self.height() - 2.5 * edge - 2 * theme.px(size) * bool(note.title)) * (0.37 if note.picture else 1)
        while size > least and self._height_at(size, self.width() - 2 * side) > room:
            size = max(least, size * 0.9)
        self._write(size)

    def _height_at(self, size: float, width: int) -> float:
        if len(self._shown.text) > _FILLS_ANY_SCREEN:
            return math.inf
        document = formatted(self._shown.text, theme.font(size))
        document.setTextWidth(width)
        return document.size().height()
