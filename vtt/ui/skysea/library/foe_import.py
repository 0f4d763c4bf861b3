"""Foes from a spreadsheet's file or a paste, shown as they were read before anything is added."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from vtt.engine import Command
from vtt.engine.commands.library import KeepEntries
from vtt.errors import BadInput
from vtt.model import with_rows
from vtt.rules.skysea.character.sheet import Sheet, muster, stats_of
from vtt.rules.skysea.content.foe_csv import COLUMNS
from vtt.rules.skysea.content.schema import Foe
from vtt.rules.skysea.terms import ATTRIBUTES
from vtt.storage.formats import CSV, dialog_filter
from vtt.storage.formats.foe_csv import foes_from_text
from vtt.storage.formats.spreadsheet import MOST_BYTES
from vtt.storage.text import decode, read_bytes
from vtt.ui import theme
from vtt.ui.files.file_dialogs import usual_folder
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import button, column, label, row, table, tell, tip
from vtt.ui.widgets.dialog import CommandDialog, ask_to_open

EXAMPLE = (
    "Name, Agility, Strength, Will, Intellect, Life, Armor, Weapon\n"
    "Harbor thug, 1, 2, 1, 0, 4, 0, Club\n"
    "Roof slinger, 2, 0, 1, 1, 3, 1, Sling\n"
)
_HEADINGS = ("Name", "Agility", "Strength", "Will", "Intellect", "Life", "Guard", "Armor", "Attack", "In hand")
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
        self.report = label(wrap=True)
        self.table = table("The foes as they were read", _HEADINGS)
        self.open_file, self.paste = button("Open a file…", self._browse), button("Paste", self._paste)
        columns = label("Any separator, case or order. Point here for all the columns.", "muted")
        columns.setToolTip(tip(", ".join(COLUMNS)))
        buttons = row(self.open_file, self.paste, button("An example", lambda: self._take(EXAMPLE)), None, columns)
        self.lay_out(column(buttons, self.text, self.report, self.table, spacing=8), 900, 620)
        self.text.setFocus()
        self.read()

    def _browse(self) -> None:
        folder = usual_folder(self.seat.path)
        if path := ask_to_open(self, "Import foes", folder, dialog_filter(CSV, title="Spreadsheets")):
            self.load(path)

    def load(self, path: Path) -> None:
        try:
            self._take(decode(read_bytes(path, MOST_BYTES)))
        except BadInput as error:
            self._tell(f"{path.name}: {error}", "error")

    def _paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._take(text[: MOST_BYTES + 1])
        else:
            self._tell("The clipboard holds no text. Copy the cells in your spreadsheet first.", "error")

    def _take(self, text: str) -> None:
        self.text.setPlainText(text)
        self.read()

    def _tell(self, text: str, role: str) -> None:
        tell(self.report, "\n".join(line[:200] for line in text.split("\n")[:11]), role)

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
                QTreeWidgetItem(self.table, [foe.name[:60], *map(str, numbers), f"d{stats.dice['attack']}", held])
        if len(read.entries) > _MOST_SHOWN:
            QTreeWidgetItem(self.table, [f"and {len(read.entries) - _MOST_SHOWN:,} more"])

    def command(self) -> Command:
        self.read()
        if self._read is None:
            raise BadInput("Nothing was imported.")
        return self._read
