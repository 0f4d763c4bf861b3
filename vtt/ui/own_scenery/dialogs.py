"""The forms for a piece of the GM's own, and for lettering."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QWidget

from vtt.engine import Command
from vtt.errors import BadInput
from vtt.mapping.edits.scenery import AddMarking, DropPiece, EraseMarkings, KeepPiece
from vtt.model.scenery import Marking, OwnPiece
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput
from vtt.ui.own_scenery.pictured import LONGEST, image_of, load_pictures
from vtt.ui.pictures.decoding import png
from vtt.ui.pictures.sources import Source, ask_for_file, load
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, button, column, label, row
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import capitalised, one_line

LETTER_COLOURS = {"#f6ecd4": "Ivory", "#2b2233": "Black", "#e0a94e": "Gold", "#e8483c": "Red", "#4aa3e8": "Blue"}


def fitted_picture(name: str, width: int, height: int, ratio: float) -> QPixmap:
    image = (image_of(name) or QImage()).scaled(
        QSize(width, height) * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)


class _SceneryDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(seat, parent, title, verb)
        self.form = Form()
        self.form.changed.connect(self.check)
        seat.mode_changed.connect(self.reject)

    def _remover(self, text: str, command: Command) -> QWidget:
        return button(text, lambda: self.accept() if self.seat.do(command) else None)


class PieceDialog(_SceneryDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, piece: OwnPiece) -> None:
        super().__init__(seat, parent, "A piece of your own", "Keep it")
        self.piece, form = piece, self.form
        load_pictures([piece.picture], seat.picture)
        preview = label()
        preview.setAlignment(CENTRE)
        preview.setFixedWidth(theme.px(170))
        preview.setPixmap(fitted_picture(piece.picture, theme.px(160), theme.px(200), self.devicePixelRatioF()))
        form.add("name", "Name", LineInput(longest=60))
        about = "From the side, it stands up. From above, it lies on the ground."
        form.add("piece", "It is seen", SegmentsInput({"upright": "From the side", "overhead": "From above"}), about)
        form.add("size", "Size", NumberInput(50, 500, suffix="%", singleStep=25), "100% is about a house.")
        form.add("cover", "Cover", FlagInput("Cover"), "Someone can hide behind it.")
        form.add("height", "High ground", NumberInput(0, 100), "In vertical spans.")
        form.add("stairs", "Stairs", FlagInput("It can be walked up"))
        form.add("threshold", "Threshold for", NumberInput(0, 100), "How many creatures it holds; 0 for none.")
        form.set_value(piece.model_dump() | {"size": round(piece.size * 100)})
        extras = [self._remover("Remove from the palette", DropPiece(piece=piece.id))] if piece.id else []
        self.lay_out(row(preview, form, spacing=14), 560, 330, *extras)

    def command(self) -> Command:
        values = self.form.value()
        if not (name := one_line(values["name"])):
            raise BadInput("Give it a name.")
        return KeepPiece(piece=self.piece.checked(**values | {"name": name, "size": values["size"] / 100}))


def ask_for_piece(seat: QtSeat, window: QWidget, source: Source | None = None) -> PieceDialog | None:
    """Read a picture, and ask what it is to the rules."""
    source = source or ask_for_file(window, "Choose a picture for a piece")
    with seat.telling():
        if source and (picture := load(window, source, LONGEST)):
            name = capitalised(one_line(source.title.replace("_", " ").replace("-", " "), 60))
            return PieceDialog(seat, window, OwnPiece(id="", name=name, picture=seat.add_picture(png(picture.preview))))
    return None


class LetteringDialog(_SceneryDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, marking: Marking) -> None:
        super().__init__(seat, parent, "Lettering", "Letter it")
        self.marking, self._usual, form = marking, usual_letters(seat), self.form
        form.add("text", "Words", LineInput(longest=200))
        form.add("width", "Size", NumberInput(20, 1000, suffix="%", singleStep=20))
        form.add("angle", "Turned by", NumberInput(-90, 90, suffix="°", singleStep=15), "Degrees clockwise.")
        form.add("colour", "Colour", ChoiceInput(LETTER_COLOURS))
        shown = {"width": round(marking.width / self._usual * 100), "angle": round((marking.angle + 90) % 180 - 90)}
        form.set_value(marking.model_dump() | shown)
        extras = [self._remover("Erase", EraseMarkings(markings=(marking.id,)))] if marking.id else []
        self.lay_out(column(form), 420, 210, *extras)

    def command(self) -> Command:
        values = self.form.value()
        if not (text := one_line(values["text"])):
            raise BadInput("Type the words.")
        width = values["width"] / 100 * self._usual
        return AddMarking(marking=self.marking.checked(**values | {"text": text, "width": width}))


def usual_letters(seat: QtSeat) -> float:
    """How tall lettering is at 100%, in metres."""
    return seat.play.scene.span_metres / 9
