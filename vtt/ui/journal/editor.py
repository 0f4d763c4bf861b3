"""Where a note is typed. After `[[` it offers the names that a link can have."""

import re

from PySide6.QtCore import QModelIndex, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from vtt.notes.links import Linked, LinkIndex
from vtt.ui import theme
from vtt.ui.journal.search import what_it_is
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import ENTER
from vtt.words import folded, has_words, one_line

_BEGUN = re.compile(r"\[\[([^\[\]|#]{0,80})$")
_MOST_OFFERED = 40


class NoteEditor(QPlainTextEdit):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__(placeholderText="Write in Markdown: # heading, **bold**, - list, > read aloud, [[link]], 2d6")
        self.setAccessibleName("Note text")
        self.setTabChangesFocus(True)
        self._seat = seat
        self._offered: list[Linked] = []
        self._names = QStringListModel(self)
        self.completer = QCompleter(self._names, self, maxVisibleItems=9)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.setWidget(self)
        self.completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        popup = self.completer.popup()
        assert popup
        self.popup = popup
        popup.setAccessibleName("Link to")
        # The list holds the GM's secrets.
        seat.mode_changed.connect(popup.hide)

    def _begun(self) -> tuple[QTextCursor, re.Match[str] | None]:
        """The link that is being typed, and a cursor that holds its line up to here."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor, _BEGUN.search(cursor.selectedText()[-90:])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.popup.isVisible() and event.key() in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            # The completer takes these.
            event.ignore()
            return
        super().keyPressEvent(event)
        if event.text() or self.popup.isVisible():
            self._offer()

    def _offer(self) -> None:
        play, begun = self._seat.play, self._begun()[1]
        typed = begun[1] if begun else ""

        def rank(thing: Linked) -> tuple[bool, bool, str]:
            away = thing.scene not in (None, play.scene_id)
            return not folded(thing.name).startswith(folded(typed)), away, folded(thing.name)

        things = LinkIndex(play.campaign).things if begun else ()
        found = (thing for thing in things if thing.name and has_words(thing.name, typed))
        self._offered = sorted(found, key=rank)[:_MOST_OFFERED]
        if not self._offered:
            self.popup.hide()
            return
        self._names.setStringList([f"{one_line(t.name, 60)} · {what_it_is(play.campaign, t)}" for t in self._offered])
        under = self.cursorRect()
        under.setLeft(0)
        under.setWidth(max(self.viewport().width(), theme.px(240)))
        self.completer.complete(under.translated(self.viewport().pos()).adjusted(0, -4, 0, 4))
        self.popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, chosen: QModelIndex) -> None:
        if not (begun := self._begun()[1]):
            return
        cursor = self.textCursor()
        cursor.beginEditBlock()
        # Qt counts in UTF-16.
        cursor.setPosition(cursor.position() - len(begun[0].encode("utf-16-le")) // 2)
        cursor.setPosition(self.textCursor().position(), QTextCursor.MoveMode.KeepAnchor)
        if all(self.document().characterAt(cursor.position() + n) == "]" for n in (0, 1)):
            cursor.setPosition(cursor.position() + 2, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(LinkIndex(self._seat.play.campaign).link_to(self._offered[chosen.row()]))
        cursor.endEditBlock()
        self.setTextCursor(cursor)
