"""Saving a view of the map as a PNG, for the GM or for the players."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFormLayout, QLabel

from vtt.engine import Choice
from vtt.seats.files import Export
from vtt.storage import formats
from vtt.ui import theme
from vtt.ui.files.save_as import save_as
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput
from vtt.ui.map import MapView
from vtt.ui.map.render import render
from vtt.ui.pictures.decoding import png
from vtt.ui.widgets import button, column, default_button, row
from vtt.ui.widgets.dialog import Dialog

_VIEWS = {"screen": "As on the screen", "tilt": "Tilted", "plan": "Plan", "side": "Side view"}
SIZES = (QSize(1920, 1080), QSize(3840, 2160), QSize(1280, 720))
_PREVIEW = QSize(1280, 720)


def map_image(export: Export, view: str, size: QSize, **options: Any) -> QImage:
    return render(export.play, export.picture, view, size, for_players=export.players, **options)


class ExportDialog(Dialog):
    def __init__(self, shown: MapView) -> None:
        super().__init__(shown.window(), "Export the map")
        self._shown, self.seat = shown, shown.seat
        audiences = {True: "The players: no secrets"} | ({} if self.seat.for_players else {False: "The GM: everything"})
        self.view, self.audience = ChoiceInput(_VIEWS, 0), ChoiceInput(audiences, 0)
        self.pixels = ChoiceInput([Choice(size, f"{size.width()} × {size.height()}") for size in SIZES], 0)
        self.labels, self.tokens = FlagInput("Labels").set_value(True), FlagInput("Tokens").set_value(True)
        self.preview = QLabel()
        self.preview.setAccessibleName("Preview")
        self.preview.setFixedSize(theme.px(512), theme.px(288))
        form = QFormLayout()
        for title, choice in (("View", self.view), ("For", self.audience), ("Size", self.pixels)):
            form.addRow(title, choice.describe(title))
        form.addRow("Show", row(self.labels, self.tokens, None, spacing=16))
        for each in (self.view, self.audience, self.labels, self.tokens):
            each.changed.connect(self._show_preview)
        self.save = default_button("Save…", self._save)
        self.setLayout(
            column(self.preview, form, row(None, button("Cancel", self.reject), self.save), margin=14, spacing=12)
        )
        self._show_preview()

    def _export(self) -> Export:
        return self.seat.export(self.audience.value())

    def picture(self, size: QSize) -> QImage:
        export, shown, view = self._export(), self._shown, self.view.value()
        in_view = view in ("screen", "side") and export.play.scene_id == self.seat.play.scene_id
        camera = shown.camera.resized(shown.size(), size) if in_view else None
        labels, tokens = self.labels.value(), self.tokens.value()
        floor = shown.state.floor if export.play.scene_id == self.seat.play.scene_id else None
        return map_image(
            export,
            view,
            size,
            labels=labels,
            tokens=tokens,
            camera=camera,
            fit=shown.fitting,
            floor=floor,
            side_turns=shown.state.side_line[0],
        )

    def _show_preview(self) -> None:
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        pixmap = QPixmap.fromImage(self.picture(_PREVIEW).scaledToWidth(round(self.preview.width() * ratio), smooth))
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)

    def _save(self) -> None:
        size, name = self.pixels.value(), self._export().play.scene.name
        if save_as(self, self.seat, "Export the map", name, formats.PNG, lambda: png(self.picture(size))):
            self.accept()
