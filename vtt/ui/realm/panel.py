"""The side panel of the Realm mode: the island that is chosen, and the vessels."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from vtt.campaign.islands import ChooseCourse, DeleteIsland, EditIsland, MergeIslands
from vtt.campaign.realm_effects import sinking_in
from vtt.campaign.vessels import AddVessel, RepairVessel
from vtt.engine.realm.chart import ChartedIsland, ChartedVessel, SceneGround
from vtt.engine.realm.islands import HIGHEST, days_left
from vtt.mapping.pieces import VESSELS
from vtt.ui import theme
from vtt.ui.atlas import actions
from vtt.ui.atlas.journey import ask_to_travel
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.forms.live import LiveForm
from vtt.ui.realm.dialogs import IslandDialog, VesselDialog
from vtt.ui.realm.page import RealmPage
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import Elided, button, caption, clear, column, discard, frame, heading, label, row, scrolling
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.popups import drop_down, passing_menu
from vtt.words import name_order, one_line

_KNOWLEDGE = {"known": "Known", "rumoured": "Rumoured", "secret": "Secret"}
_USUAL_DAYS = 7
_MOST_IN_A_MENU = "QMenu { menu-scrollable: 1; }"


class IslandForm(LiveForm):
    """One island's facts. The players read them, and the GM also sets them."""

    def __init__(self, seat: QtSeat, page: RealmPage, docks: Docks, island: str) -> None:
        super().__init__()
        self.seat, self._page, self._docks, self._id = seat, page, docks, island
        self.words(lambda: self.charted.words, "strong")
        self.words(lambda: self.charted.island.reason, "")
        if seat.for_players:
            self.words(lambda: "Only a rumour: nobody knows just where it lies." * self.charted.guessed)
        else:
            self.words(lambda: self.charted.island.danger and f"Danger: {self.charted.island.danger}")
        travel = [("Travel here…", self._travel)] * (not seat.for_players)
        self.buttons(("Go here next", self._choose), *travel)
        if not seat.for_players:
            self._add_settings()

    @property
    def charted(self) -> ChartedIsland:
        return self._page.view.chart.islands[self._id]

    def refresh(self) -> None:
        super().refresh()
        each, choose = self.charted, self.inputs["Go here next"]
        chosen = self._page.view.chart.course == self._id
        assert isinstance(choose, QPushButton)
        choose.setText("Think again" if chosen else "Go here next")
        if "Days left" in self.inputs:
            self._left.setSpecialValueText("Gone under" if each.island.sunk else "Not sinking")
        choose.setEnabled(chosen or each.can_be_chosen)

    def _add_settings(self) -> None:
        self.heading("The players")
        knowledge = SegmentsInput(_KNOWLEDGE)
        about = "Of a rumoured island they know the name, the reason to go, its days left and roughly where it lies."
        self.bind("Knowledge", knowledge, lambda: self.charted.island.knowledge, self._mark, about, wide=True)
        self.only_if(knowledge, lambda: not self.charted.here)
        self.heading("Height")
        for name, field, about in (
            ("Altitude", "altitude", f"The clouds lie at 0. {key_name('Shift')} and a drag on the map also sets it."),
            ("Sinks each day", "sinking", "A negative number makes it rise."),
        ):
            read = partial(lambda field: getattr(self.charted.island, field), field)
            self.number(name, -HIGHEST, HIGHEST, read, partial(self._set, field), about)
        self._left = self.number("Days left", 0, 100_000, lambda: days_left(self.charted.island) or 0, self._give_days)
        self.buttons(("Hold it steady", partial(self._give_days, 0)), ("Set it sinking", self._set_sinking))
        self.only_if(
            self.inputs["Hold it steady"], lambda: bool(self.charted.island.sinking) and not self.charted.island.sunk
        )
        self.only_if(self.inputs["Set it sinking"], lambda: not (self.charted.clock or self.charted.island.sunk))

    def _edit(self, title: str, **values: Any) -> None:
        self.seat.do(EditIsland(island=self._id, values=values, title=title.format(self.charted.island.title)))

    def _set(self, field: str, value: int) -> None:
        self._edit("Change the height of {}", **{field: value})

    def _mark(self, knowledge: str) -> None:
        self._edit(f"Make {{}} {knowledge}", knowledge=knowledge)

    def _give_days(self, days: int) -> None:
        if days:
            island = sinking_in(self.charted.island, min(days, HIGHEST))
            self._edit("Set {} sinking", altitude=island.altitude, sinking=island.sinking)
        else:
            self._edit("Hold {} steady", sinking=0)

    def _set_sinking(self) -> None:
        self._give_days(_USUAL_DAYS)

    def _choose(self) -> None:
        self.seat.do(ChooseCourse(island="" if self._page.view.chart.course == self._id else self._id))

    def _travel(self) -> None:
        if grounds := self.charted.grounds:
            ask_to_travel(self.seat, self._docks, grounds[0].id)
        else:
            self.seat.say("It has no scene to arrive in. Add one first.")


class RealmPanel(QWidget):
    def __init__(self, seat: QtSeat, page: RealmPage, docks: Docks) -> None:
        super().__init__()
        self.seat, self._page, self._view, self._docks = seat, page, page.view, docks
        self.islands = ChoiceInput(letters=8).describe("Island").on_change(page.view.choose)
        self.islands.setFont(theme.font(15, bold=True, serif=True))
        self.more = button(
            "", lambda: drop_down(self.island_menu(), self.more), icon="more", about="More for the island"
        )
        self.more.setFixedWidth(self.more.sizeHint().width())
        self.form: IslandForm | None = None
        self._formed: object = None
        self._listed: object = None
        self._holder, self.scenes, self.vessels = column(), column(spacing=3), column()
        body = frame(column(self._holder, self.scenes, self.vessels, None, spacing=12))
        self.setLayout(column(row(self.islands, self.more), scrolling(body), margin=9, spacing=8))
        page.view.shown.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        chart, chosen, for_players = self._view.chart, self._view.chosen, self.seat.for_players
        names = sorted((each.island.title, key) for key, each in chart.islands.items())
        self.islands.offer({key: name for name, key in names}, chosen)
        self.more.setVisible(bool(chosen) and not for_players)
        if self._formed != (chosen, for_players):
            if self.form:
                self.form.mute()
                discard(self.form)
            self._formed = chosen, for_players
            self.form = IslandForm(self.seat, self._page, self._docks, chosen) if chosen else None
            if self.form:
                self._holder.addWidget(self.form)
        if self.form:
            self.form.refresh()
        grounds = chart.islands[chosen].grounds if chosen else ()
        if self._listed != (listed := (self._formed, grounds, chart.vessels, names)):
            self._listed = listed
            self._list_scenes([each for each in grounds if each.name])
            self._list_vessels()

    def _list_scenes(self, grounds: list[SceneGround]) -> None:
        clear(self.scenes)
        if self.seat.for_players:
            if grounds:
                self.scenes.addWidget(heading("Where the party has been"))
                self.scenes.addWidget(label("\n".join(one_line(each.name, 60) for each in grounds), wrap=True))
        elif self._view.chosen:
            add = button("New scene", self._add_scene, "flat", about="Add an empty scene to it, and build there")
            self.scenes.addLayout(row(heading("Scenes"), None, add))
            for each in grounds:
                scene = button(each.name, partial(self._page.open_scene, each.id), about=f"Open {each.name}")
                scene.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                scene.setStyleSheet("text-align: left")
                move = button("", None, "flat", icon="more", about=f"Put {each.name} on another island")
                move.clicked.connect(partial(self._offer_islands, each.id, move))
                self.scenes.addLayout(line := row(scene, move, spacing=2))
                line.setStretch(0, 1)

    def _add_scene(self) -> None:
        if actions.add_empty(self.seat, self._view.chosen):
            self.seat.set_building(True)

    def _offer_islands(self, scene: str, under: QWidget) -> None:
        menu = passing_menu(self, self.seat.changed)
        actions.list_islands(menu, self.seat, scene)
        drop_down(menu, under)

    def island_menu(self) -> QMenu:
        seat, island = self.seat, self.seat.play.campaign.islands[self._view.chosen]
        menu = passing_menu(self, seat.changed)
        menu.addAction("Name, reason and danger…", lambda: IslandDialog(seat, self, island).open())
        onto = menu.addMenu("Merge onto")
        onto.setStyleSheet(_MOST_IN_A_MENU)
        for other in sorted(seat.play.campaign.islands.values(), key=lambda each: name_order(each.title)):
            if other.id != island.id:
                onto.addAction(caption(other.title), partial(self._merge, island.id, other.id))
        onto.setEnabled(not onto.isEmpty())
        menu.addSeparator()
        menu.addAction("Delete it and its scenes", partial(self._delete, island.id, island.title))
        return menu

    def _merge(self, island: str, onto: str) -> None:
        if self.seat.do(MergeIslands(island=island, onto=onto)):
            self._view.choose(onto)

    def _delete(self, island: str, name: str) -> None:
        if self.seat.do(DeleteIsland(island=island)):
            self.seat.say(f"{name} is deleted. Undo brings it back.")

    def _list_vessels(self) -> None:
        clear(self.vessels)
        vessels = self._view.chart.vessels.values()
        adding = [
            button(f"+ {kind.capitalize()}", partial(self.seat.do, AddVessel(kind=kind)), "flat")
            for kind in VESSELS
            if not self.seat.for_players
        ]
        if vessels or adding:
            self.vessels.addLayout(row(heading("Vessels"), None, *adding, spacing=0))
        for each in vessels:
            self.vessels.addWidget(self._vessel_card(each))

    def _vessel_card(self, each: ChartedVessel) -> QWidget:
        seat, vessel, berth = self.seat, each.vessel, self._view.chart.islands.get(each.berth)
        where = [f"{vessel.kind.capitalize()} at {berth.island.title}" if berth else vessel.kind.capitalize()]
        where += ["not the party's"] * (not vessel.in_party)
        top = row(Elided(vessel.title, "strong"), None, spacing=0)
        if not seat.for_players:
            if vessel.damage and not each.lost:
                repair = RepairVessel(vessel=vessel.id)
                top.addWidget(button("Repair", partial(seat.do, repair), "flat", about=repair.label(seat.play)))
            top.addWidget(button("Edit…", lambda: VesselDialog(seat, self, vessel).open(), "flat"))
        state = label(each.words, "error" if each.lost or vessel.wrecked else "", wrap=True)
        return frame(column(top, Elided(" · ".join(where), "muted"), state, margin=7, spacing=1), "card")
