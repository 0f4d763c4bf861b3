"""The list of people: in this scene, with the party, settled, or all."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vtt.engine.people.census import heads, lore_in_words, regard_of, where_in_words
from vtt.model import Person
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import LineInput
from vtt.ui.people.dialogs import CommunitiesDialog, PersonDialog, add_people
from vtt.ui.people.menu import fill_people_menu
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, called, column, label, row, tip
from vtt.ui.widgets.popups import passing_menu
from vtt.words import capitalised, counted, has_words, one_line

_MOST_LISTED = 150
_WHO = Qt.ItemDataRole.UserRole
_LISTS = {
    "scene": "In this scene",
    "with-party": "With the party",
    "settled": "Settled",
    "in-danger": "In danger",
    "lost": "Lost",
    "all": "Everyone",
}


class PeoplePanel(QWidget):
    def __init__(self, seat: QtSeat, docks: Docks) -> None:
        super().__init__()
        self.seat, self._docks = seat, docks
        self._shown: tuple[object, ...] = ()
        self.which = called("Which people", ChoiceInput(_LISTS, letters=12))
        self.search = called("Search people", LineInput("Name or lore"))
        self.people, self.total = called("People", QListWidget()), label(role="muted", wrap=True)
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.people.setWordWrap(True)
        self.people.setSpacing(2)
        self.people.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.people.customContextMenuRequested.connect(lambda at: self._menu(self.people.viewport().mapToGlobal(at)))
        self.people.itemClicked.connect(lambda _: self._with_chosen(self._select))
        self.people.itemActivated.connect(lambda _: self._with_chosen(self._edit))
        self.more = button("", self._menu_under_button, icon="more", about="What happens to those who are chosen")
        self.people.currentRowChanged.connect(lambda number: self.more.setEnabled(number >= 0))
        add = button("+ People", lambda: add_people(seat, docks).open())
        self._gms = (add, button("Communities…", lambda: CommunitiesDialog(seat, self).open()), self.more)
        self.setLayout(column(row(self.which, self.search), self.people, self.total, row(*self._gms), margin=10))
        for signal in (seat.changed, self.which.changed, self.search.changed):
            signal.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        play, which, query = self.seat.play, self.which.value(), self.search.value()
        campaign = play.campaign
        tables = (campaign.people, campaign.communities, campaign.islands, campaign.vessels, campaign.town)
        shown = (*tables, play.scene_id, which, query, self.seat.for_players)
        if not self.isVisible() or shown == self._shown:
            return
        self._shown, chosen = shown, self._chosen()

        def home_scene(person: Person) -> str:
            return campaign.town.scene if campaign.town and person.fate == "settled" else person.scene

        people = [
            each
            for each in campaign.people.values()
            if (which in ("all", each.fate) or (which == "scene" and home_scene(each) == play.scene_id))
            and (not query or has_words(" ".join((each.name, *each.lore)).replace("-", " "), query))
        ]
        people.sort(key=lambda each: (each.fate != "in-danger", each.fate == "lost", each.name))
        self.people.clear()
        for person in people[:_MOST_LISTED]:
            self.people.addItem(item := self._item(person))
            if chosen and person.id == chosen.id:
                self.people.setCurrentItem(item)
        rest = len(people) > _MOST_LISTED
        self.total.setText(counted(heads(people), "person", "people") + ". Search for those not listed." * rest)
        self.more.setEnabled(self.people.currentRow() >= 0)
        for each in self._gms:
            each.setVisible(not self.seat.for_players)

    def _item(self, person: Person) -> QListWidgetItem:
        play = self.seat.play
        state = [where_in_words(play.campaign, person), regard_of(play.campaign, person)]
        state += ["panicked"] * person.panicked + ["can't walk"] * person.helpless
        name = " · ".join([one_line(person.title, 60), *lore_in_words(play, person.lore)])
        item = QListWidgetItem(f"{name}\n{capitalised(', '.join(state))}")
        item.setData(_WHO, person.id)
        community = play.campaign.communities.get(person.community)
        item.setToolTip(tip("\n".join(filter(None, (community.name if community else "", person.notes[:600])))))
        return item

    def _chosen(self) -> Person | None:
        chosen = self.people.selectedItems()
        return self.seat.play.campaign.people.get(chosen[0].data(_WHO)) if chosen else None

    def _with_chosen(self, do: Callable[[Person], None]) -> None:
        if person := self._chosen():
            do(person)

    def _select(self, person: Person) -> None:
        if person.id in self.seat.play.scene.placements:
            self.seat.select(person.id)

    def _edit(self, person: Person) -> None:
        if not self.seat.for_players:
            PersonDialog(self.seat, self, person).open()

    def _menu_under_button(self) -> None:
        self._menu(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _menu(self, at: QPoint) -> None:
        if person := self._chosen():
            menu = passing_menu(self, self.seat.changed)
            fill_people_menu(menu, self.seat, self._docks, person)
            if not menu.isEmpty():
                menu.popup(at)
