"""One note, to read, write, pin and share."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QSizePolicy, QWidget

from vtt.campaign.scenes import title_of
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.journal import heading_of
from vtt.errors import UserError
from vtt.model import Note
from vtt.notes.links import LinkIndex
from vtt.seats.gm_seat import GMSeat
from vtt.ui.drafts import Draft
from vtt.ui.journal.editor import NoteEditor
from vtt.ui.journal.reader import NoteReader
from vtt.ui.journal.search import pin_of
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, caption, column, frame, row
from vtt.ui.widgets.popups import drop_down, passing_menu
from vtt.words import counted, name_order

_PAUSE_MS, _LONGEST_MS = 700, 5000
"""What is typed is saved after a pause, every few seconds without one, and whenever the page is left."""


class NotePage(QWidget):
    left = Signal()
    show_wanted = Signal(str)
    picture_wanted = Signal(str)
    delete_wanted = Signal(str)
    export_wanted = Signal(str)
    note_wanted = Signal(str)

    def __init__(self, seat: QtSeat, gm: GMSeat) -> None:
        super().__init__()
        self.seat, self._gm = seat, gm
        self.note_id: str | None = None
        self._draft = Draft(self, self.save)
        self._continues = False
        """Whether the note has been saved since its editor opened, so that more typing can join that step."""
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._deadline = QTimer(self, singleShot=True, interval=_LONGEST_MS)
        for timer in (self._timer, self._deadline):
            timer.timeout.connect(self.save)
        self.reader = NoteReader(seat, live=True)
        self._build_editor()
        self.back = button(
            "Notes", self.left.emit, "flat", icon="back", about="Back to the note before, or to all notes"
        )
        self.edit = button("Edit", lambda: self.set_writing(self._editor.isHidden()))
        self.more = button("", self._show_menu, icon="more", about="More for this note")
        self.pinned = Elided(role="muted")
        self.pin = button("Pin…", self._show_pins, icon="pin", about="Pin it to a scene, a span or a creature")
        self.shared = QCheckBox("Shared")
        self.shared.setToolTip("Players can read it in their journal")
        self.shared.clicked.connect(self._share)
        self.present = button("Show to players", self._show, "primary", about="Share it, and put it on their screen")
        self.backlinks = button("", self._show_backlinks, "flat", about="The notes that link to this one")
        for small in (self.backlinks, self.back, self.edit, self.more, self.pin):
            small.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        layout = column(row(self.back, None, self.backlinks, self.edit, self.more), spacing=8)
        layout.addWidget(self.reader, 1)
        layout.addWidget(self._editor, 1)
        layout.addLayout(row(self.pinned, self.pin))
        layout.addLayout(row(self.shared, None, self.present))
        self.setLayout(layout)
        seat.changed.connect(self._follow)

    def _build_editor(self) -> None:
        self.title = QLineEdit(placeholderText="Title")
        self.title.setProperty("role", "title")
        self.title.setAccessibleName("Title")
        self.text = NoteEditor(self.seat)
        self.title.returnPressed.connect(self.text.setFocus)
        self.title.textEdited.connect(self._typed)
        self.text.textChanged.connect(self._typed)
        self._editor = frame(column(self.title, self.text))
        self._editor.hide()

    @property
    def note(self) -> Note | None:
        return self.seat.play.campaign.notes.get(self.note_id or "")

    @property
    def writing(self) -> bool:
        return not self._editor.isHidden()

    def open(self, note_id: str | None) -> None:
        self.set_writing(False)
        self.note_id = note_id
        self.reader.show_note(note_id)
        self._follow()

    def set_writing(self, writing: bool) -> None:
        self.save()
        self.text.popup.hide()
        note = self.note if writing else None
        self.title.setText(note.title if note else "")
        self.text.setPlainText(note.text if note else "")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self._draft.end()
        self._continues = False
        if self.text.hasFocus() or self.title.hasFocus():
            self.edit.setFocus()
        self._editor.setVisible(writing)
        self.reader.setVisible(not writing)
        self.edit.setText("Done" if writing else "Edit")
        self.edit.setAccessibleName(self.edit.text())
        if note:
            (self.text if note.title else self.title).setFocus()

    def _typed(self) -> None:
        if not self._draft.waiting:
            self._deadline.start()
        self._draft.begin()
        self._timer.start()

    def save(self) -> None:
        """Through the GM's own seat: the window's may have turned to the players, or to the past, meanwhile."""
        if not self._draft.waiting:
            return
        self._draft.end()
        note = self._gm.play.campaign.notes.get(self.note_id or "")
        values = {"title": self.title.text(), "text": self.text.toPlainText()}
        if note and values != {"title": note.title, "text": note.text}:
            title = f"Write {heading_of(note)}"
            try:
                self._gm.do(Edit(key=("notes", note.id), values=values, title=title, continues=self._continues))
                self._continues = True
            except UserError as error:
                self._draft.begin()
                self.seat.say(str(error))

    def change(self, title: str, **values: Any) -> bool:
        self.save()
        note = self.note
        return note is not None and self.seat.do(Edit(key=("notes", note.id), values=values, title=title))

    def _follow(self) -> None:
        note, seat = self.note, self.seat
        may_write = not seat.for_players and seat.past is None and not seat.read_only
        if not may_write and not self._editor.isHidden():
            # Not from within the change that is being announced: saving makes another.
            self._editor.hide()
            QTimer.singleShot(0, self, lambda: self.set_writing(False))
        for control in (self.edit, self.more, self.pin, self.shared, self.present):
            control.setVisible(may_write)
        if note is None:
            self.pinned.setText("")
            if self.note_id is not None:
                self.left.emit()
            return
        place = pin_of(seat.play.campaign, note)
        self.pinned.setText(place or ("Not pinned" if may_write else ""))
        self.shared.setChecked(note.shared)
        count = len(self._linking())
        self.backlinks.setText(counted(count, "link"))
        self.backlinks.setAccessibleName(f"Linked from {counted(count, 'note')}")
        self.backlinks.setVisible(count > 0)

    def _linking(self) -> list[Note]:
        index = LinkIndex(self.seat.play.campaign)
        return index.leading_to(lambda each: (each.kind, each.id) == ("note", self.note_id))

    def _show_backlinks(self) -> None:
        menu = self._menu()
        for note in sorted(self._linking(), key=lambda each: name_order(heading_of(each))):
            menu.addAction(caption(heading_of(note)[:80]), partial(self.note_wanted.emit, note.id))
        drop_down(menu, self.backlinks)

    def _share(self, shared: bool) -> None:
        self.change("Share a note" if shared else "Keep a note private", shared=shared)
        self._follow()

    def _show(self) -> None:
        if self.change("Share a note", shared=True):
            self.show_wanted.emit(self.note_id)

    def _menu(self) -> QMenu:
        return passing_menu(self, self.seat.mode_changed)

    def pin_menu(self) -> QMenu:
        play, menu = self.seat.play, self._menu()

        def offer(under: QMenu, text: str, **pin: str) -> None:
            values = {"scene": None, "span": None, "creature": None, **pin}
            under.addAction(caption(text), partial(self.change, "Pin a note", **values))

        offer(menu, "This scene", scene=play.scene_id)
        spans, creatures, scenes = menu.addMenu("A span"), menu.addMenu("A creature"), menu.addMenu("Another scene")
        for span in sorted(play.scene.spans.values(), key=lambda span: name_order(span.name)):
            if not span.sky:
                offer(spans, span.title, scene=play.scene_id, span=span.id)
        for creature in sorted(play.campaign.creatures.values(), key=lambda creature: name_order(creature.name)):
            if creature.in_party or creature.id in play.scene.placements:
                offer(creatures, creature.name, creature=creature.id)
        for scene in play.campaign.scenes_in_order():
            if scene.id != play.scene_id:
                offer(scenes, title_of(scene), scene=scene.id)
        for submenu in (spans, creatures, scenes):
            submenu.setEnabled(not submenu.isEmpty())
        menu.addSeparator()
        offer(menu, "Nothing")
        return menu

    def more_menu(self) -> QMenu:
        menu, pictured = self._menu(), bool(self.note and self.note.picture)
        menu.addAction(
            "Change the picture…" if pictured else "Add a picture…", lambda: self.picture_wanted.emit(self.note_id)
        )
        if pictured:
            menu.addAction("Remove the picture", partial(self.change, "Remove a note's picture", picture=None))
        menu.addAction("Export as Markdown…", lambda: self.export_wanted.emit(self.note_id))
        menu.addSeparator()
        menu.addAction("Delete the note", lambda: self.delete_wanted.emit(self.note_id))
        return menu

    def _show_pins(self) -> None:
        drop_down(self.pin_menu(), self.pin)

    def _show_menu(self) -> None:
        drop_down(self.more_menu(), self.more)
