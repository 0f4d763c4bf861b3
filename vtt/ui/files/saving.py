"""Saying at once when the campaign is not being saved, and not letting it be closed like that unawares."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from vtt.storage.campaign_file.file_store import FileStore
from vtt.ui import drafts
from vtt.ui.files import opening, recent
from vtt.ui.files.file_dialogs import time_text
from vtt.ui.files.start import troubles
from vtt.ui.shell.window import MainWindow

_ELSEWHERE = "files.copies:save_elsewhere"


class SavingWatch(QObject):
    _changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self._shown: tuple[object, ...] = ()
        self._changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        window.closing.happened.connect(self.document.watch_saving(self._changed.emit))
        window.closing.happened.connect(self._keep_drafts)
        window.closing.checks.append(self._may_close)
        # There is nothing to save, but hands will try.
        QShortcut(QKeySequence.StandardKey.Save, window).activated.connect(self._reassure)
        self._refresh()
        if trouble := troubles.pop(self.document, None):
            opening.tell_trouble(window, *trouble)
        self._offer_unsaved_play()

    def _offer_unsaved_play(self) -> None:
        store = self.document.store
        if isinstance(store, FileStore) and not store.read_only and (backup := store.backup_ahead()):
            text = (
                "Play went on while this file was not being saved. "
                f"A backup has all of it, up to {time_text(backup.time)}."
            )
            restore = partial(opening.restore_backup, self.window, store.path, backup)
            self.window.banners.put("unsaved play", text, [("Restore that to a copy", restore)], dismiss="Dismiss")

    def _keep_drafts(self) -> None:
        drafts.keep_all(self.window)

    def _reassure(self) -> None:
        seat = self.window.seat
        self._keep_drafts()
        seat.say(seat.save_error or seat.read_only or f"Every step is saved as you play, in {seat.path}")

    def _refresh(self) -> None:
        window, document = self.window, self.document
        state = (document.path, document.save_error, document.read_only, document.store.backup_error)
        if state == self._shown:
            return
        self._shown = state
        if document.path:
            recent.remember(document.path)
        elsewhere = partial(window.parts.call, _ELSEWHERE)
        if document.save_error:
            kept = "Every step goes to a backup on this computer instead."
            if document.store.backup_error or not document.store.backs_up:
                kept = "There is no backup either, so everything is kept only while this window stays open."
            text = f"{document.save_error} {kept}"
            window.banners.put("saving", text, [("Save elsewhere…", elsewhere)])
        elif document.read_only and document.path:
            again = partial(opening.open_file, window, document.path)
            text = f"Read-only. {document.read_only} You can look, but not change anything."
            window.banners.put("saving", text, [("Try again", again), ("Play on in a copy…", elsewhere)])
        elif document.store.backup_error:
            text = f"{document.store.backup_error.rstrip('.')}. The campaign itself is being saved."
            window.banners.put("saving", text, dismiss="Dismiss")
        else:
            window.banners.take("saving")

    def _may_close(self) -> bool:
        self._keep_drafts()
        self.document.store.flush()
        while self.document.save_error:
            from vtt.ui.files.dialogs import NotSaved

            answer = NotSaved(self.window, self.document.save_error).exec()
            if answer != NotSaved.SAVE:
                return answer == NotSaved.CLOSE
            self.window.parts.call(_ELSEWHERE)
        return True
