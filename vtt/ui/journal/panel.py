"""The journal's side panel."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QSizePolicy, QStackedWidget, QWidget

from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.dice import RollFormula
from vtt.engine.commands.journal import DeleteNote, heading_of
from vtt.geometry import plane
from vtt.model import fresh_id
from vtt.notes.links import Linked, LinkIndex, NoteLink
from vtt.notes.markup import TextRun
from vtt.seats import Way
from vtt.seats.gm_seat import GMSeat
from vtt.storage import formats
from vtt.storage.disk import free_name, safe_name
from vtt.ui.background import wait_for
from vtt.ui.files.importing import import_source
from vtt.ui.files.save_as import save_as
from vtt.ui.journal.index import IndexPage
from vtt.ui.journal.markdown import anchor_of
from vtt.ui.journal.page import NotePage
from vtt.ui.journal.search import SearchResult, hit_of, what_it_is
from vtt.ui.map import MapView
from vtt.ui.panels.log import Log
from vtt.ui.pictures.sources import Source, ask_for_file, has_source, sources_in, store, take_drop
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, caption, column, frame, row, tip
from vtt.ui.widgets.popups import passing_menu

_WAYS: tuple[Way, Way] = ("undo", "redo")


class Journal(QWidget):
    def __init__(self, gm: GMSeat, view: MapView, log: Log, docks: Docks, screen: ScreenControls) -> None:
        super().__init__()
        self.seat, self._view, self._log, self._docks = view.seat, view, log, docks
        self._screen = screen
        self._trail: list[str] = []
        """The notes whose links led to the open one."""
        self.setAcceptDrops(True)
        self.index, self.page = IndexPage(self.seat), NotePage(self.seat, gm)
        self.new = button("New note", self.add_note, "primary")
        self.handout = button("Handout…", self.add_handout, about="Add a picture. Dropping or pasting one works too.")
        self.undo, self.redo = button("", self._undo, "flat", icon="undo"), button("", self._redo, "flat", icon="redo")
        for small in (self.undo, self.redo):
            small.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tools = frame(row(self.new, self.handout, self.undo, self.redo))
        self._contents = frame(column(self._tools, self.index, spacing=8))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._contents)
        self._pages.addWidget(self.page)
        self.setLayout(column(self._pages, margin=9))
        self.index.chosen.connect(self._go)
        self.page.left.connect(self._back)
        self.page.note_wanted.connect(self._turn_to)
        self.page.export_wanted.connect(self._export_note)
        self.page.reader.clicked.connect(self._click)
        self.page.show_wanted.connect(screen.show_handout)
        self.page.picture_wanted.connect(self._change_picture)
        self.page.delete_wanted.connect(self._delete)
        self.seat.changed.connect(self._refresh)
        # What the GM was searching for is a secret too.
        self.seat.mode_changed.connect(self.index.query.clear)
        self._refresh()

    def open(self, note: str | None) -> None:
        """Turn to a note, or with None to the list."""
        self._trail = []
        self._show(note)

    def _show(self, note: str | None) -> None:
        self.page.open(note)
        self.page.back.setText("Back" if self._trail else "Notes")
        self._pages.setCurrentWidget(self.page if self.page.note else self._contents)

    def _turn_to(self, note: str) -> None:
        if self.page.note_id not in (None, note):
            self._trail.append(self.page.note_id or "")
        self._show(note)

    def _back(self) -> None:
        self._trail = [note for note in self._trail if note in self.seat.play.campaign.notes]
        self._show(self._trail.pop() if self._trail else None)

    def bring_up(self, note: str | None) -> None:
        self._docks.show("journal")
        self.open(note)

    def take_over(self, old: "Journal") -> None:
        old.page.save()
        self.index.query.setText(old.index.query.text())
        self.open(old.page.note_id)
        self.page.set_writing(old.page.writing)

    def begin_search(self) -> None:
        self.bring_up(None)
        self.index.query.setFocus()
        self.index.query.selectAll()

    def _add(self, name: str, **values: Any) -> bool:
        key = fresh_id(name, self.seat.play.campaign.notes)
        if made := self.seat.do(Edit(key=("notes", key), values=values, title=f"Add a {name}")):
            self.bring_up(key)
        return made

    def add_note(self, creature: str | None = None) -> None:
        """A note pinned to a creature, or else to the scene in view."""
        if self._add("note", creature=creature, scene=None if creature else self.seat.play.scene_id):
            self.page.set_writing(True)

    def add_handout(self, source: Source | None = None) -> None:
        source = source or ask_for_file(self, "Choose a handout")
        if source and (stored := store(self, self.seat, source)):
            name = source.title
            self._add("handout", title=name, file_name=name, picture=stored[0], scene=self.seat.play.scene_id)

    def _change_picture(self, note: str, source: Source | None = None) -> None:
        source = source or ask_for_file(self, "Choose a picture")
        if source and (stored := store(self, self.seat, source)):
            self.page.change("Set a note's picture", picture=stored[0])

    def _delete(self, note: str) -> None:
        self.page.save()
        if self.seat.do(DeleteNote(note=note)):
            self.seat.say("The note is deleted. The journal's own undo button brings it back.")

    def _undo(self) -> None:
        self.seat.turn("undo", journal=True)

    def _redo(self) -> None:
        self.seat.turn("redo", journal=True)

    def _refresh(self) -> None:
        seat = self.seat
        self._tools.setVisible(not seat.for_players)
        for way, control in zip(_WAYS, (self.undo, self.redo), strict=True):
            step = seat.step_label(way, journal=True)
            control.setEnabled(step is not None)
            control.setAccessibleName(f"{way.title()}: {step}" if step else f"Nothing to {way} in the journal")
            control.setToolTip(tip(control.accessibleName()))

    def _click(self, run: TextRun) -> None:
        note, seat = self.page.note, self.seat
        if note is None:
            return
        if run.link is None:
            shift = bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
            seat.do(RollFormula(formula=run.dice, private=not seat.for_players and note.shared == shift))
            return
        campaign = seat.play.campaign
        things = LinkIndex(campaign).find(run.link, note)
        if len(things) == 1:
            self._follow_link(things[0], run.link)
        elif things:
            menu = passing_menu(self, seat.changed)
            for thing in things:
                words = caption(f"{thing.name[:60]} · {what_it_is(campaign, thing)}")
                menu.addAction(words, partial(self._follow_link, thing, run.link))
            menu.popup(QCursor.pos())
        elif self._add("note", title=run.link.name, scene=note.scene):
            self._trail = [note.id]
            self._show(self.page.note_id)
            self.page.set_writing(True)

    def _follow_link(self, thing: Linked, link: NoteLink) -> None:
        if thing.kind == "note":
            self._turn_to(thing.id)
            self.page.reader.text.scrollToAnchor(anchor_of(link.heading))
            return
        hit = hit_of(self.seat.play, thing)
        # Looking something up must not put another scene on the players' screen, or on their phones.
        if hit.scene not in (None, self.seat.play.scene_id) and not self.seat.screen.scene:
            self._screen.toggle_hold()
        self._go(hit)

    def _go(self, hit: SearchResult) -> None:
        seat = self.seat
        if hit.kind == "note":
            self.open(hit.key)
        elif hit.kind == "entry":
            seat.say(f"{hit.title}. {getattr(seat.play.campaign.library[hit.key].content, 'text', '')}")
        elif hit.scene is None:
            seat.say(f"{hit.title} is in no scene.")
        elif seat.show_scene(hit.scene):
            self._point_out(hit)

    def _point_out(self, hit: SearchResult) -> None:
        """Looked for in the past, it may be gone by now."""
        scene, view = self.seat.play.scene, self._view
        if hit.kind == "log":
            self._log.entry_clicked.emit(int(hit.key))
        elif hit.kind == "creature" and hit.key in scene.placements:
            self.seat.select(hit.key)
            view.show_creature(hit.key)
        elif hit.kind == "span" and hit.key in scene.spans:
            view.ping(plane.middle(scene.spans[hit.key].outline), scene.spans[hit.key].level)
        elif hit.kind == "terrain" and hit.key in scene.features:
            view.ping(scene.features[hit.key].at, scene.spans[scene.features[hit.key].span].level)

    def import_notes(self, source: Source | None = None) -> None:
        """A Markdown file or a folder of them. A lone note is opened."""
        source = source or ask_for_file(self, "Import a note", formats.dialog_filter(formats.MARKDOWN))
        if source:
            before = self.seat.play.campaign.notes
            import_source(self.seat, self, source, "notes")
            if added := list(self.seat.play.campaign.notes.keys() - before.keys()):
                self.bring_up(added[0] if len(added) == 1 else None)

    def import_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Import a folder of notes", str(Path.home())):
            self.import_notes(Source(Path(folder)))

    def export_notes(self, players: bool = False) -> None:
        self.page.save()
        with self.seat.telling():
            write = self.seat.export(players).notes()
            chosen = QFileDialog.getExistingDirectory(self, "Where to put the folder of notes", str(Path.home()))
            if chosen and callable(write):
                name = safe_name(f"{self.seat.play.campaign.name} {'shared ' * players}notes", "Notes", 80)
                folder = free_name(Path(chosen, name.replace(".", "")))
                wait_for(self, f"Saving {folder.name}…", partial(write, folder, False))
                self.seat.say(f"Saved as {folder}")

    def _export_note(self, key: str) -> None:
        self.page.save()
        export = self.seat.export()
        name = heading_of(export.play.campaign.notes[key])
        save_as(self, self.seat, "Export the note", name, formats.MARKDOWN, partial(export.note, key))

    def _take(self, sources: list[Source]) -> None:
        """Markdown as new notes. Pictures for the open note, or as new handouts."""
        notes = [s for s in sources if s.path and (s.path.is_dir() or formats.format_named(s.path) is formats.MARKDOWN)]
        for source in notes:
            self.import_notes(source)
        sources = [source for source in sources if source not in notes]
        if self.page.note and len(sources) == 1:
            self._change_picture(self.page.note.id, sources[0])
        else:
            for source in sources:
                self.add_handout(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and not self.seat.for_players:
            self._take(sources_in(QGuiApplication.clipboard().mimeData()))
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_source(event.mimeData()) and not self.seat.for_players)

    def dropEvent(self, event: QDropEvent) -> None:
        take_drop(self, event, self._take)
