"""Saving a view of the map as a PNG, for the GM or for the players."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel

from vtt.ui import theme
from vtt.ui.files.save_as import save_as
from vtt.ui.map import MapView
from vtt.ui.map.render import render
from vtt.ui.pictures.decoding import png
from vtt.ui.widgets import button, column, row
from vtt.ui.widgets.dialog import Dialog

_VIEWS = {"As on the screen": "screen", "Tilted": "tilt", "Plan": "plan", "Side view": "side"}
_SIZES = (QSize(1920, 1080), QSize(3840, 2160), QSize(1280, 720))
_PREVIEW = QSize(1280, 720)


class ExportDialog(Dialog):
    def __init__(self, shown: MapView) -> None:
        super().__init__(shown.window(), "Export the map")
        self._shown, self.seat = shown, shown.seat
        self.view, self.audience, self.pixels = QComboBox(), QComboBox(), QComboBox()
        self.view.addItems(list(_VIEWS))
        self.audience.addItems(["The players: no secrets"] + ["The GM: everything"] * (not self.seat.for_players))
        self.pixels.addItems([f"{size.width()} × {size.height()}" for size in _SIZES])
        self.labels, self.tokens = QCheckBox("Labels"), QCheckBox("Tokens")
        self.labels.setChecked(True)
        self.tokens.setChecked(True)
        self.preview = QLabel()
        self.preview.setAccessibleName("Preview")
        self.preview.setFixedSize(theme.px(512), theme.px(288))
        form = QFormLayout()
        for title, choice in (("View", self.view), ("For", self.audience), ("Size", self.pixels)):
            form.addRow(title, choice)
            choice.setAccessibleName(title)
        form.addRow("Show", row(self.labels, self.tokens, None, spacing=16))
        for signal in (
            self.view.currentIndexChanged,
            self.audience.currentIndexChanged,
            self.labels.toggled,
            self.tokens.toggled,
        ):
            signal.connect(self._show_preview)
        self.save = button("Save…", self._save, "primary")
        self.save.setDefault(True)
        self.setLayout(
            column(self.preview, form, row(None, button("Cancel", self.reject), self.save), margin=14, spacing=12)
        )
        self._show_preview()

    def picture(self, size: QSize) -> QImage:
        seat, shown, view = self.seat, self._shown, _VIEWS[self.view.currentText()]
        for_players = self.audience.currentIndex() == 0
        play = seat.shown_to_players() if for_players else seat.play
        in_view = view in ("screen", "side") and play.scene_id == seat.play.scene_id
        camera = shown.camera.resized(shown.size(), size) if in_view else None
        labels, tokens = self.labels.isChecked(), self.tokens.isChecked()
        return render(
            play,
            seat.picture,
            view,
            size,
            labels=labels,
            tokens=tokens,
            for_players=for_players,
            camera=camera,
            fit=shown.fitting,
        )

    def _show_preview(self) -> None:
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        pixmap = QPixmap.fromImage(self.picture(_PREVIEW).scaledToWidth(round(self.preview.width() * ratio), smooth))
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)

    def _save(self) -> None:
        size, name = _SIZES[self.pixels.currentIndex()], self.seat.play.scene.name
        if save_as(self, self.seat, "Export the map", name, ("PNG picture", ".png"), lambda: png(self.picture(size))):
            self.accept()
