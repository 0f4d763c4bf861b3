"""The library: search it, drag foes and heroes onto the map, and add to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu, QPushButton, QSplitter, QWidget

from vtt.engine import Command
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.commands.library import ForgetEntries, KeepEntries, entrance
from vtt.model import Entry, Spot
from vtt.rules.skysea.character.edits import EditSheet, LayArm
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.bestiary import ReadyHero, creature_of, side_of, with_gift
from vtt.rules.skysea.content.catalog import CORE
from vtt.rules.skysea.content.library import LIBRARY, entry_of
from vtt.rules.skysea.content.schema import Arm, Challenge, Content, Foe
from vtt.rules.skysea.content.search import OWN, SECTIONS, Listed, listing, search
from vtt.ui import theme
from vtt.ui.files.heroes import import_hero
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.panels.unseen_tick import UnseenTick
from vtt.ui.shell.docks import Docks
from vtt.ui.skysea import opening
from vtt.ui.skysea.forms import EDITABLE
from vtt.ui.skysea.library.preview import EntryPreview
from vtt.ui.skysea.library.rows import LibraryList
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import CENTRE, ENTER, button, called, caption, column, frame, label, row, scrolling, tip

EVERYTHING = "Everything"
_SOURCES = {"Ours": "Our own; not in the book", "Book": "From the book", OWN: "Made in this campaign"}


def _menu_button(text: str, entries: dict[str, Callable[[], object]]) -> QPushButton:
    made = button(text)
    made.setMenu(menu := QMenu(made))
    for title, slot in entries.items():
        menu.addAction(title, slot)
    return made


class LibraryPanel(QWidget):
    def __init__(self, sources: LibrarySource, docks: Docks) -> None:
        super().__init__()
        self._docks, self.sources, self.seat = docks, sources, sources.seat
        self._library: dict[str, Entry] | None = None
        self._listed: list[Listed] = []
        self.search = called("Search the library", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self.search.textChanged.connect(self._searched)
        self.search.installEventFilter(self)
        self.section = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.section.setMinimumContentsLength(8)
        self.section.setAccessibleName("Section")
        self.section.addItems([*SECTIONS, EVERYTHING])
        self.section.currentIndexChanged.connect(self._searched)
        self.rows, self.preview = LibraryList(self.carried), EntryPreview()
        self.rows.selectionModel().currentChanged.connect(self._show_current)
        self.rows.doubleClicked.connect(self._use)
        self.rows.installEventFilter(self)
        self.empty = label("Nothing has those words. Try fewer, or make it with New.", "muted", wrap=True)
        self.empty.setAlignment(CENTRE)
        self.use = button("", self._use, "primary")
        self.more = button("", icon="more", about="Edit, copy or delete it")
        self.more.setStyleSheet("::menu-indicator { image: none; }")
        self.more.setMenu(menu := QMenu(self.more))
        menu.aboutToShow.connect(partial(self._fill_more, menu))
        self._lay_out()
        self.setFocusProxy(self.search)
        self.seat.changed.connect(self._follow)
        self.seat.selection_changed.connect(self._show_use)
        sources.reloaded.connect(self._follow)
        self._follow()

    def _lay_out(self) -> None:
        window, sources = self._docks.window, self.sources
        kinds = {f"{noun.capitalize()}…": partial(self._make, kind) for kind, (noun, _) in EDITABLE.items()}
        self.new = _menu_button("New", {"Hero…": partial(opening.build_hero, sources, window), **kinds})
        imports: dict[str, Callable[[], object]] = {
            "Foes from a spreadsheet or a paste…": partial(opening.import_foes, sources, self._docks),
            "A hero…": partial(import_hero, self.seat, window),
        }
        self.imports = _menu_button("Import", imports)
        self.packs = button("Packs…", partial(opening.show_packs, sources, window), about="Your own content, in files")
        self.unseen = UnseenTick(self.seat)
        self._actions = row(self.use, self.unseen, self.more)
        self._actions.setStretch(0, 1)
        self._lower = frame(column(self._actions, scrolling(self.preview)))
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=theme.px(8))
        halves.setStyleSheet("QSplitter::handle { background: transparent; }")
        halves.addWidget(frame(column(self.empty, self.rows)))
        halves.addWidget(self._lower)
        halves.setSizes([theme.px(440), theme.px(420)])
        top = row(self.search, self.section)
        top.setStretch(0, 1)
        self.setLayout(column(row(self.new, self.imports, self.packs), top, halves, margin=8))

    def take_over(self, old: "LibraryPanel") -> None:
        self.section.setCurrentIndex(old.section.currentIndex())
        self.search.setText(old.search.text())
        self.rows.setCurrentIndex(self.rows.model().index(old.rows.currentIndex().row(), 0))

    # The list

    def _follow(self) -> None:
        """List again when the library has changed, and turn to whatever the GM has just added to it."""
        campaign = self.sources.campaign
        if campaign.library is not self._library:
            was = {each.id for each in self._listed}
            self._library, self._listed = campaign.library, listing(campaign)
            added = next((each for each in self._listed if was and each.source == OWN and each.id not in was), None)
            current = added or self.rows.current()
            if added:
                self.search.clear()
                self.section.setCurrentText(added.section)
            self._filter(current.id if current else None)
        self._show_use()

    def _searched(self) -> None:
        self._filter(None)

    def _filter(self, chosen: str | None) -> None:
        section, found = self.section.currentText(), search(self._listed, self.search.text())
        # A search that finds nothing in this section shows what the others have.
        self.rows.show_entries([each for each in found if section in (each.section, EVERYTHING)] or found, chosen)
        self.empty.setVisible(not found)
        self._show_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Arrows and Enter work from the search box, so that a foe is a few letters away."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        enter = event.key() in ENTER
        arrow = watched is self.search and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if event.type() == QEvent.Type.KeyPress and enter:
            self._use()
        elif event.type() == QEvent.Type.KeyPress and arrow:
            QApplication.sendEvent(self.rows, event)
        event.setAccepted(enter or arrow)
        return enter or arrow

    def _show_current(self) -> None:
        entry = self.rows.current()
        self._lower.setVisible(entry is not None)
        if entry is not None:
            source = _SOURCES.get(entry.source, f"From the pack {entry.source}")
            self.preview.show_entry(self.sources.campaign, entry.content, source)
        self._show_use()

    # Using an entry

    def _from_packs(self, content: Content, command: Command) -> Command:
        row = self.sources.campaign.library.get(entry_of(content).id)
        return self.sources.using(content, command, *([row] if row else []))

    def _arrival(self, entry: Foe | ReadyHero, at: Spot | None) -> Command:
        creature = creature_of(self.sources.campaign, entry)
        return self._from_packs(entry, AddCreature(creature=creature, at=at, unseen=self.seat.placing_unseen))

    def carried(self, entry: Foe | ReadyHero | Arm) -> Carried:
        if isinstance(entry, Arm):
            return Carried(entry.name, lambda at: self._from_packs(entry, LayArm(arm=entry.id, span=at.span, at=at.at)))
        return Carried(entry.name, partial(self._arrival, entry))

    def _run(self, challenge: Challenge) -> None:
        seat, name = self.seat, entry_of(challenge).id
        # The form reads the campaign's library, so a pack's challenge is copied there first.
        if name in self.sources.entries and name not in seat.play.campaign.library:
            needed = self.sources.entries[name], *self.sources.behind(challenge)
            if not seat.do(KeepEntries(needed=needed, title=f"Add {challenge.name} to the campaign")):
                return
        usual = next(each.command for each in seat.play.ruleset.table_actions(seat.play) if each.id == "challenge")
        seat.show_form(seat.describe(usual.but(challenge=challenge.id)))

    def _use_of(self, content: Content) -> tuple[str, str, Callable[[], object] | None]:
        """The button's text and tooltip, and what it does."""
        seat, who = self.seat, self.seat.selected
        if isinstance(content, Foe | ReadyHero):
            at = entrance(seat.play, side_of(content))
            about = "Or drag it from the list to where you want it." if at else "Draw some ground in Build first."
            return "Add to the scene", about, (lambda: seat.do(self._arrival(content, at))) if at else None
        if isinstance(content, Challenge):
            return "Run it…", "Choose who faces it.", partial(self._run, content)
        sheet = seat.play.creature(who).sheet if who else None
        if who is None or not isinstance(sheet, Sheet):
            return "Select someone to give it to", "", None
        if not (values := with_gift(sheet, content)):
            return f"Nothing to give {seat.play.name(who)}", "It is on the sheet already, or can't be given.", None
        give = self._from_packs(content, EditSheet(who=who, values=values))
        return (
            f"Give it to {seat.play.name(who)}",
            "At no cost. An arm can also be dragged onto the ground.",
            partial(seat.do, give),
        )

    def _show_use(self) -> None:
        if entry := self.rows.current():
            text, about, act = self._use_of(entry.content)
            self.use.setText(caption(text[:32]))
            self.use.setAccessibleName(text)
            self.use.setToolTip(tip(about))
            self.use.setEnabled(act is not None)
            self.unseen.setVisible(isinstance(entry.content, Foe))
            self.more.setVisible(type(entry.content) in EDITABLE or self._restoring(entry) is not None)

    def _use(self) -> None:
        if (entry := self.rows.current()) and (act := self._use_of(entry.content)[2]):
            act()

    # Changing the library

    def _make(self, kind: type[Content]) -> None:
        opening.edit_entry(self.sources, self._docks, kind(id="new", name=""), new=True)

    def _restoring(self, entry: Listed) -> tuple[str, Command] | None:
        """How to drop the campaign's own version: for the pack's, for the one that ships, or for good."""
        own, name = self.seat.play.campaign.library.get(entry.id), entry.content.name
        shipped = LIBRARY.shipped(entry.content.kind).get(entry.content.id)
        original = self.sources.entries.get(entry.id) or (
            entry_of(shipped, CORE) if isinstance(shipped, Content) else None
        )
        if own is None or (original and original.content == own.content):
            return None
        if original is None:
            return "Delete", ForgetEntries(entry=entry.id, name=name)
        text = "Go back to the original" if original.pack == CORE else f"Take the version in {original.pack}"
        return text, KeepEntries(
            entries=(original,), needed=self.sources.behind(original.content), title=f"Restore {name}"
        )

    def _fill_more(self, menu: QMenu) -> None:
        menu.clear()
        if (entry := self.rows.current()) is None:
            return
        edit = partial(opening.edit_entry, self.sources, self._docks)
        if type(entry.content) in EDITABLE:
            menu.addAction("Edit…", partial(edit, entry.content, new=False))
            copy = entry.content.but(name=f"{entry.content.name} (copy)")
            menu.addAction("Make another from it…", partial(edit, copy, new=True))
        if restoring := self._restoring(entry):
            menu.addAction(caption(restoring[0]), partial(self.seat.do, restoring[1]))
