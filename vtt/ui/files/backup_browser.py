"""Looking through backups, and choosing one to restore."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from vtt.document import Document
from vtt.errors import Cancelled, UserError
from vtt.storage.campaign_file import backups
from vtt.storage.disk import is_there
from vtt.ui import theme
from vtt.ui.background import wait_for
from vtt.ui.files.dialogs import FileMenuDialog
from vtt.ui.files.file_dialogs import time_text
from vtt.ui.map.render import render
from vtt.ui.widgets import CENTRE, Elided, button, column, frame, label, row, tip
from vtt.words import counted

_LOG_LINES = 4
_OCCASIONS = {
    "before upgrade": "before an upgrade",
    "before compacting": "before compacting",
    "not saved": "while not saved",
}


class BackupBrowser(FileMenuDialog):
    chosen = Signal(Path, object)
    """The campaign, and its backup."""
    folder_wanted = Signal(Path)
    """The campaign whose folder is to be shown."""

    def __init__(self, parent: QWidget, campaign: Path | None) -> None:
        super().__init__(parent, "Backups")
        self._campaigns = list(dict.fromkeys([*([campaign.resolve()] if campaign else []), *backups.campaigns()]))
        self._backups: list[backups.Backup] = []
        self.campaign = QComboBox()
        self.campaign.setAccessibleName("Campaign")
        for index, path in enumerate(self._campaigns):
            self.campaign.addItem(path.stem if is_there(path) else f"{path.stem} (its file is gone)")
            self.campaign.setItemData(index, tip(str(path)), Qt.ItemDataRole.ToolTipRole)
        self.list = QListWidget()
        self.list.setAccessibleName("Backups, newest first")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        index_pane = frame(column(self.campaign, self.list))
        index_pane.setFixedWidth(theme.px(370))
        self.picture = label(role="muted", wrap=True)
        self.picture.setAlignment(CENTRE)
        self.picture.setFixedSize(theme.px(480), theme.px(270))
        self.picture.setAccessibleName("Preview")
        self.heading, self.facts = Elided(role="strong"), Elided(role="muted")
        self.lines = [Elided() for _ in range(_LOG_LINES)]
        preview = frame(column(self.picture, self.heading, self.facts, *self.lines, None, spacing=4))
        preview.setFixedWidth(theme.px(480))
        self.show_folder = button("Show in folder", self._show_folder, about="Open the folder that the campaign is in")
        self.restore = self.lay_out(
            row(index_pane, preview, spacing=16),
            label("A backup is restored to a new file. Nothing is overwritten.", "muted"),
            verb="Restore to a copy",
            act=self._restore,
            leave="Close",
            aside=[self.show_folder],
        )
        self.setMinimumWidth(self.sizeHint().width())
        self.campaign.currentIndexChanged.connect(self._list)
        self.list.currentRowChanged.connect(self._preview)
        self._list(self.campaign.currentIndex())

    def _list(self, index: int) -> None:
        self.list.clear()
        self.show_folder.setEnabled(index >= 0 and is_there(self._campaigns[index].parent))
        self._backups = backups.listed(backups.folder_for(self._campaigns[index])) if index >= 0 else []
        for backup in self._backups:
            note = _OCCASIONS.get(backup.occasion)
            self.list.addItem(time_text(backup.time) + (f"  ·  {note}" if note else ""))
        self.list.setCurrentRow(0)
        if not self._backups:
            self._preview(-1)

    def _preview(self, index: int) -> None:
        for line in (self.heading, self.facts, *self.lines):
            line.clear()
        self.restore.setEnabled(False)
        self.picture.setText("No backups yet. One is made on opening, and then every five minutes of play.")
        if 0 <= index < len(self._backups):
            path = self._backups[index].path
            try:
                # One of an older format is upgraded in a copy, which goes through all of its history.
                with wait_for(self, "Reading the backup…", lambda _: Document.open(path, read_only=True)) as document:
                    self._show(document)
            except Cancelled:
                self.picture.clear()
            except UserError as error:
                self.picture.setText(f"This backup can't be opened. {error}")
            else:
                self.restore.setEnabled(True)

    def _show(self, document: Document) -> None:
        campaign, play, ratio = document.campaign, document.play(), self.devicePixelRatioF()
        image = render(play, document.picture, "tilt", QSize(self.picture.size() * ratio))
        image.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(image))
        self.heading.setText(f"{campaign.name} › {play.scene.name}")
        counts = {"scene": len(campaign.scenes), "creature": len(campaign.creatures), "note": len(campaign.notes)}
        counts["picture"] = len(document.store.picture_names())
        listed = ", ".join(counted(count, what) for what, count in counts.items())
        self.facts.setText(f"Day {campaign.day}, {listed}")
        for line, logged in zip(self.lines, document.log(_LOG_LINES)[-_LOG_LINES:], strict=False):
            line.setText(logged.event.text)

    def _show_folder(self) -> None:
        self.folder_wanted.emit(self._campaigns[self.campaign.currentIndex()])

    def _restore(self) -> None:
        self.accept()
        self.chosen.emit(self._campaigns[self.campaign.currentIndex()], self._backups[self.list.currentRow()])
