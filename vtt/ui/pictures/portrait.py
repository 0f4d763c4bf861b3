"""Choosing a picture for a token, and the round part of it to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSlider, QWidget

from vtt.errors import UserError
from vtt.ui.pictures.crop import MOST_ZOOM, RoundCrop
from vtt.ui.pictures.decoding import png
from vtt.ui.pictures.sources import Source, ask_for_file, has_source, load, sources_in, take_drop
from vtt.ui.widgets import button, column, label, row, tell

PORTRAIT_SIDE = 512
_WORKING_SIDE = 4096


class PortraitDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Portrait")
        self.setAcceptDrops(True)
        self.crop = RoundCrop()
        self.message = label("", "muted", wrap=True)
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(100, int(MOST_ZOOM * 100))
        self.zoom.setEnabled(False)
        self.zoom.setSingleStep(10)
        self.zoom.setAccessibleName("Zoom")
        self.zoom.valueChanged.connect(self._slid)
        self.crop.zoomed.connect(self._zoomed)
        self.use = button("Use portrait", self.accept, "primary")
        self.use.setEnabled(False)
        self.use.setDefault(True)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self.paste)
        buttons = row(
            button("Choose a file…", self._browse),
            button("Paste", self.paste),
            None,
            button("Cancel", self.reject),
            self.use,
        )
        layout = column(self.crop, row(label("Zoom"), self.zoom), self.message, buttons, margin=14, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def take(self, source: Source | None) -> None:
        try:
            picture = load(self, source, _WORKING_SIDE) if source else None
        except UserError as error:
            tell(self.message, str(error), "error")
            return
        if picture:
            self.crop.show_image(picture.preview)
            self.use.setEnabled(True)
            self.zoom.setEnabled(True)
            notices = " ".join(picture.facts.notices) or "Drag the picture to place it, and scroll to zoom."
            tell(self.message, notices, "muted")

    def paste(self) -> None:
        if sources := sources_in(QGuiApplication.clipboard().mimeData()):
            self.take(sources[0])
        else:
            tell(self.message, "The clipboard holds no picture.", "error")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_source(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        take_drop(self, event, lambda sources: self.take(next(iter(sources), None)))

    def _browse(self) -> None:
        self.take(ask_for_file(self, "Choose a portrait"))

    def _slid(self, percent: int) -> None:
        if percent != round(self.crop.zoom * 100):
            self.crop.set_zoom(percent / 100)

    def _zoomed(self, zoom: float) -> None:
        self.zoom.setValue(round(zoom * 100))


def choose_portrait(parent: QWidget, source: Source | None = None) -> bytes | None:
    """A square PNG, to be shown round; None when the user cancels."""
    dialog = PortraitDialog(parent)
    try:
        dialog.open()
        dialog.take(source)
        return png(dialog.crop.cropped(PORTRAIT_SIDE)) if dialog.exec() else None
    finally:
        dialog.deleteLater()
