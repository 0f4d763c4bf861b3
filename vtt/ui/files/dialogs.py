"""The File menu's small dialogs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextCursor
from PySide6.QtWidgets import (
    QButtonGroup,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QWidget,
)

from vtt.document.new_campaign import make_campaign
from vtt.engine.commands.creatures import Edit
from vtt.errors import UserError
from vtt.rules import NAMES
from vtt.storage.error_log import log_path
from vtt.ui import theme
from vtt.ui.files.file_dialogs import path_for, usual_folder
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, Item, button, caption, column, default_button, label, row
from vtt.ui.widgets.dialog import Dialog
from vtt.words import counted


class FileMenuDialog(Dialog):
    def lay_out(
        self, *items: Item, verb: str, act: Callable[[], object], leave: str = "Cancel", aside: Sequence[QWidget] = ()
    ) -> QPushButton:
        """The items over a row of buttons. Returns the one that acts."""
        go = default_button(verb, act)
        buttons = row(*aside, None, button(leave, self.reject), go)
        self.setLayout(column(label(self.windowTitle(), "title"), *items, buttons, margin=18, spacing=10))
        self.setMinimumWidth(theme.px(480))
        return go


def _choices(parent: QWidget, *texts: str) -> QButtonGroup:
    group = QButtonGroup(parent)
    for index, text in enumerate(texts):
        group.addButton(QRadioButton(caption(text)), index)
    group.button(0).setChecked(True)
    return group


def _name_field(text: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText="New campaign")
    field.setAccessibleName("The campaign's name")
    field.selectAll()
    return field


class NewCampaign(FileMenuDialog):
    made = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New campaign")
        self.folder = usual_folder(None)
        self.name = _name_field()
        self.rulesets = _choices(self, *NAMES.values())
        self.starts = _choices(self, "An empty scene", "The sample, ready to play")
        self.where, self.fault = Elided(role="muted"), label(role="error", wrap=True)
        self.fault.hide()
        place = row(self.where, button("Change…", self._choose_folder, about="Keep it in another folder"))
        place.setStretch(0, 1)
        self.create_button = self.lay_out(
            column(label("Name", "heading"), self.name),
            column(label("Game", "heading"), *self.rulesets.buttons()),
            column(label("Start from", "heading"), *self.starts.buttons()),
            column(label("Saved as you play, in", "heading"), place),
            self.fault,
            verb="Create",
            act=self._create,
        )
        self.name.textChanged.connect(self._show_path)
        self._show_path()

    def _path(self) -> Path:
        return path_for(self.name.text().strip() or self.name.placeholderText(), self.folder)

    def _show_path(self) -> None:
        path = self._path()
        self.where.setText(str(Path("…", *path.parts[-2:]) if len(path.parts) > 3 else path))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Keep the campaign in", str(self.folder)):
            self.folder = Path(folder)
            self._show_path()

    def _create(self) -> None:
        path, ruleset = self._path(), list(NAMES)[self.rulesets.checkedId()]
        try:
            make_campaign(path, ruleset, sample=self.starts.checkedId() == 1, name=self.name.text().strip())
        except UserError as error:
            self.fault.setText(str(error))
            self.fault.show()
        else:
            self.accept()
            self.made.emit(path)


class Rename(FileMenuDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent, "Rename the campaign")
        self.seat = seat
        self.name = _name_field(self.seat.play.campaign.name)
        self.lay_out(self.name, label("Its file keeps its name.", "muted"), verb="Rename", act=self._rename)

    def _rename(self) -> None:
        name = self.name.text().strip() or self.name.placeholderText()
        self.accept()
        self.seat.do(Edit(key=(), values={"name": name}, title="Rename the campaign"))


class Compact(FileMenuDialog):
    chosen = Signal(int)
    _KEEP = (1_000, 100, 0)

    def __init__(self, parent: QWidget, steps: int, size: str) -> None:
        super().__init__(parent, "Compact the campaign")
        about = (
            f"The file is {size}, with {counted(steps, 'step')} of history. Compacting drops older "
            "steps with their log entries, abandoned futures, and pictures that nothing uses any more."
        )
        self.keep = _choices(self, *(f"Keep the last {n:,} steps" if n else "Keep no history" for n in self._KEEP))
        self.compact_button = self.lay_out(
            label(about, wrap=True),
            column(*self.keep.buttons()),
            label("It can't be undone, so a backup is made first.", "muted"),
            verb="Compact",
            act=self._compact,
        )

    def _compact(self) -> None:
        self.accept()
        self.chosen.emit(self._KEEP[self.keep.checkedId()])


class NotSaved(FileMenuDialog):
    """The one question that the program asks, because no undo could answer it."""

    SAVE, CLOSE = 1, 2

    def __init__(self, parent: QWidget, why: str) -> None:
        super().__init__(parent, "The campaign is not saved")
        self.lay_out(
            label(why, wrap=True),
            label(
                "If you close it now, what is not saved is at best in a backup on this computer.", "error", wrap=True
            ),
            verb="Save elsewhere…",
            act=self.accept,
            leave="Keep playing",
            aside=[button("Close without saving", lambda: self.done(self.CLOSE))],
        )


class ErrorLog(FileMenuDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Error log")
        try:
            written = log_path().read_text(encoding="utf-8", errors="replace")[-200_000:]
        except OSError:
            written = ""
        self.text = QPlainTextEdit(written, readOnly=True, placeholderText="Nothing has gone wrong.")
        self.text.setAccessibleName("Error log")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        where = label(str(log_path()), "muted", wrap=True)
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = self.lay_out(where, self.text, verb="Copy it", act=self._copy, leave="Close")
        copy.setEnabled(bool(written))
        self.resize(theme.px(820), theme.px(520))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
