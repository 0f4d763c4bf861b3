"""A note to read: its title, its picture and its text."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter, QPaintEvent, QResizeEvent, qGray
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser, QToolTip, QWidget

from vtt.model import Note
from vtt.notes.links import LinkIndex, NoteLink, links_in
from vtt.notes.markup import TextRun
from vtt.ui import theme
from vtt.ui.journal.markdown import NoteDocument, formatted
from vtt.ui.journal.search import what_it_is
from vtt.ui.pictures.decoding import decode_later
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, called, column, label, tip
from vtt.ui.widgets.keys import key_name

_LONGEST = 3000
_LONGEST_EMBEDDED, _MOST_EMBEDDED = 1200, 40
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


class _Text(QTextBrowser):
    """It opens nothing by itself: a click on a link or on dice is only told."""

    def __init__(self, about: Callable[[str], str]) -> None:
        super().__init__(openLinks=False)
        self._about = about

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self._about(self.anchorAt(event.pos()))), self)
            return True
        return super().viewportEvent(event)


class NoteReader(QWidget):
    """Follows a note of the seat's campaign, and so shows players only one that is shared."""

    clicked = Signal(object)
    """The TextRun of a link or of dice."""

    def __init__(self, seat: QtSeat, scale: float = 1.0, *, live: bool = False) -> None:
        """Links and dice are buttons only where it is `live`."""
        super().__init__()
        self.seat, self._scale = seat, scale
        self.note_id: str | None = None
        self._shown = Note(id="")
        self._live, self._dead = live, set[NoteLink]()
        """The links that lead nowhere."""
        self._embedded: dict[str, QImage] = {}
        self._buttons: list[TextRun] = []
        self._rewriting = QTimer(self, singleShot=True, interval=30)
        self._rewriting.timeout.connect(self._set_type)
        self.title = label(wrap=True)
        self.picture = PictureView(seat)
        self.text = called("Note", _Text(self._about))
        self.text.anchorClicked.connect(self._click)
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

    def note(self) -> Note:
        return self.seat.play.campaign.notes.get(self.note_id or "") or Note(id="")

    def _follow(self) -> None:
        was, note = self._shown, self.note()
        self._shown = note
        index = LinkIndex(self.seat.play.campaign)
        dead = {link for link in links_in(note.text) if self._live and not index.find(link, note)}
        if note.embedded != was.embedded:
            self._embedded = {}
            for name, picture in list(note.embedded.items())[:_MOST_EMBEDDED]:
                arrived = partial(self._arrived, name, picture)
                decode_later(self.seat.picture(picture) or b"", _LONGEST_EMBEDDED, self, arrived)
        if note.id != was.id:
            self.text.verticalScrollBar().setValue(0)
        if (note.title, note.text, note.picture, dead) != (was.title, was.text, was.picture, self._dead):
            self._dead = dead
            self.title.setText(note.title[:300])
            self.title.setVisible(bool(note.title))
            self.picture.show_picture(note.picture)
            self.text.setVisible(bool(note.text.strip()) or note.picture is None)
            self._set_type()

    def _arrived(self, name: str, picture: str, image: QImage | None) -> None:
        if image and self._shown.embedded.get(name) == picture:
            self._embedded[name] = image
            self._rewriting.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._embedded and event.size().width() != event.oldSize().width():
            self._rewriting.start()

    def _button(self, address: str) -> TextRun | None:
        return self._buttons[int(address.partition(":")[2])] if address else None

    def _click(self, address: QUrl) -> None:
        self.clicked.emit(self._button(address.toString()))

    def _about(self, address: str) -> str:
        run, campaign, gm = self._button(address), self.seat.play.campaign, not self.seat.for_players
        if run is None:
            return ""
        if run.link is None:
            ways = ("in the open", "privately") if self._shown.shared else ("privately", "in the open")
            return f"Roll {run.dice} {ways[0]}. With {key_name('Shift')}, {ways[1]}." if gm else f"Roll {run.dice}"
        found = [
            f"{each.name}: {what_it_is(campaign, each)}" for each in LinkIndex(campaign).find(run.link, self._shown)
        ]
        return "\n".join(found[:8]) or f"Nothing is called {run.link.name}. Click to write a note of that name."

    def _laid_out(self, size: float, width: int) -> NoteDocument:
        leads = (lambda link: link not in self._dead) if self._live else None
        return formatted(self._shown.text, theme.font(size), leads, self._embedded, max(40, width - theme.px(36)))

    def _set_type(self) -> None:
        self._write(13.5 * self._scale)

    def _write(self, size: float) -> None:
        self.title.setStyleSheet(f"font: bold {theme.px(size * 1.5)}px '{theme.font(12, serif=True).family()}'")
        old, document = self.text.document(), self._laid_out(size, self._column.contentsRect().width())
        self._buttons, scrolled = document.buttons, self.text.verticalScrollBar().value()
        document.setDocumentMargin(0)
        document.setParent(self.text)
        mine = old.parent() is self.text
        self.text.setDocument(document)
        self.text.verticalScrollBar().setValue(scrolled)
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
        document = self._laid_out(size, width)
        document.setTextWidth(width)
        return document.size().height()
