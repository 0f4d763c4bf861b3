"""Foes from a spreadsheet's file or a paste, shown as they were read before anything is added."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTreeWidgetItem, QWidget

from vtt.engine import Command
from vtt.engine.commands.library import KeepEntries
from vtt.errors import BadInput, about
from vtt.model import with_rows
from vtt.rules.skysea.character.sheet import Sheet, muster, stats_of
from vtt.rules.skysea.content.foe_csv import COLUMNS
from vtt.rules.skysea.content.schema import Foe
from vtt.rules.skysea.terms import ATTRIBUTES
from vtt.storage.formats import CSV, WORKBOOKS, dialog_filter
from vtt.storage.formats.foe_csv import FoeFile, foes_from_text, read_foe_file
from vtt.storage.formats.spreadsheet import MOST_BYTES
from vtt.storage.text import CODE_PAGES
from vtt.ui import theme
from vtt.ui.files.file_dialogs import usual_folder
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import button, column, frame, label, row, table, tell, tip
from vtt.ui.widgets.dialog import CommandDialog, ask_to_open
from vtt.words import one_line

EXAMPLE = (
    "Name, Agility, Strength, Will, Intellect, Life, Armor, Weapon\n"
    "Harbor thug, 1, 2, 1, 0, 4, 0, Club\n"
    "Roof slinger, 2, 0, 1, 1, 3, 1, Sling\n"
)
_HEADINGS = ("Name", "Agility", "Strength", "Will", "Intellect", "Life", "Guard", "Armor", "Attack", "In hand", "Notes")
_MOST_SHOWN = 200


class FoeImport(CommandDialog):
    def __init__(self, sources: LibrarySource, parent: QWidget) -> None:
        super().__init__(sources.seat, parent, "Import foes", "Import")
        self.sources = sources
        self._read: KeepEntries | None = None
        self.text = QPlainTextEdit(
            placeholderText=f"Paste rows here, under a header:\n\n{EXAMPLE}", tabChangesFocus=True
        )
        self.text.setAccessibleName("Rows to import")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setPixelSize(theme.px(13))
        self.text.setFont(fixed)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self.read)
        self.text.textChanged.connect(self._pause.start)
        self._path: Path | None = None
        self.encoding = ChoiceInput({name: f"{words} ({name})" for name, words in CODE_PAGES.items()}, 0)
        self.sheet, self.assumed = ChoiceInput((), 0), label(wrap=True)
        self.encoding.describe("Encoding").on_change(lambda name: self._read_file(encoding=name))
        self.sheet.describe("Sheet").on_change(lambda name: self._read_file(sheet=name))
        self._encoding_row = frame(row(self.assumed, label("Encoding"), self.encoding, spacing=10))
        self.assumed.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._sheet_row = frame(row(label("Sheet"), self.sheet, None))
        self.report = label(wrap=True)
        self.table = table("The foes as they were read", _HEADINGS)
        self.open_file, self.paste = button("Open a file…", self._browse), button("Paste", self._paste)
        columns = label("Any separator, case or order. Point here for all the columns.", "muted")
        columns.setToolTip(tip(", ".join(COLUMNS)))
        buttons = row(self.open_file, self.paste, button("An example", lambda: self._take(EXAMPLE)), None, columns)
        self.lay_out(
            column(buttons, self._encoding_row, self._sheet_row, self.text, self.report, self.table, spacing=8),
            900,
            620,
        )
        self._forget_file()
        self.text.setFocus()
        self.read()

    def _browse(self) -> None:
        folder = usual_folder(self.seat.path)
        if path := ask_to_open(self, "Import foes", folder, dialog_filter(CSV, *WORKBOOKS)):
            self.load(path)

    def load(self, path: Path) -> None:
        self._forget_file()
        self._path = path
        if (file := self._read_file()) is None:
            return
        self.sheet.offer({name: name for name in file.sheets}, file.sheet)
        self._sheet_row.setVisible(len(file.sheets) > 1)
        self.encoding.set_value(file.encoding if file.assumed else None)
        self._encoding_row.setVisible(bool(file.assumed))
        self.assumed.setText(
            "This file is not Unicode, so its encoding is a guess. If names look wrong, choose another."
        )

    def _read_file(self, encoding: str | None = None, sheet: str | None = None) -> FoeFile | None:
        assert self._path
        try:
            with about(self._path.name):
                file = read_foe_file(self._path, COLUMNS, encoding, sheet)
        except BadInput as error:
            if encoding:
                self._show_text("")
            self._tell(str(error), "error")
            return None
        self._show_text(file.text)
        return file

    def _forget_file(self) -> None:
        self._encoding_row.hide()
        self._sheet_row.hide()

    def _paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._take(text[: MOST_BYTES + 1])
        else:
            self._tell("The clipboard holds no text. Copy the cells in your spreadsheet first.", "error")

    def _take(self, text: str) -> None:
        self._forget_file()
        self._show_text(text)

    def _show_text(self, text: str) -> None:
        self.text.setPlainText(text)
        self.read()

    def _tell(self, text: str, role: str) -> None:
        tell(self.report, "\n".join(line[:300] for line in text.split("\n")[:12]), role)

    def read(self) -> None:
        self._pause.stop()
        self.table.clear()
        self._read, play, text = None, self.seat.play, self.text.toPlainText()
        try:
            self._read = foes_from_text(play.ruleset, play.campaign, text, self.sources.entries)
        except BadInput as error:
            self._tell(str(error) if text.strip() else "", "error")
        else:
            self._tell("\n".join(self._read.notes), "muted")
            self._show_foes(self._read)
        self.go.setText(self._read.title if self._read else "Import")
        self.go.setEnabled(self._read is not None)

    def _show_foes(self, read: KeepEntries) -> None:
        campaign = self.sources.campaign.but(library=with_rows(self.sources.campaign.library, *read.entries))
        for foe in (entry.content for entry in read.entries[:_MOST_SHOWN]):
            if isinstance(foe, Foe) and isinstance(sheet := muster(campaign, foe).sheet, Sheet):
                stats = stats_of(campaign, sheet)
                numbers = *(getattr(foe, name) for name in ATTRIBUTES), sheet.life, sheet.guard, stats.armor
                held = ", ".join(arm.name for arm in stats.held)
                QTreeWidgetItem(
                    self.table,
                    [foe.name[:60], *map(str, numbers), f"d{stats.dice['attack']}", held, one_line(foe.text)[:80]],
                )
        if len(read.entries) > _MOST_SHOWN:
            QTreeWidgetItem(self.table, [f"and {len(read.entries) - _MOST_SHOWN:,} more"])

    def command(self) -> Command:
        self.read()
        if self._read is None:
            raise BadInput("Nothing was imported.")
        return self._read
