"""Asking who travels, where to, in what, and how long it takes."""

from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from vtt.campaign.scenes import has_heroes, title_of
from vtt.campaign.travel import Travel, landings, left_behind, party, setting_out, travellers, whereabouts
from vtt.engine import Play
from vtt.engine.realm.islands import altitude_after, days_left, island_of, scenes_on
from vtt.engine.realm.routes import boarded_in, days_between, leagues_between, speed_of, usual_vessel
from vtt.model import Island, Scene
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import FlagInput, NumberInput
from vtt.ui.people.places import PlacesInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, called, column, default_button, label, row, tell, ticked
from vtt.ui.widgets.dialog import Dialog
from vtt.words import counted

_WHO = Qt.ItemDataRole.UserRole


class Journey(Dialog):
    def __init__(self, seat: QtSeat, to: str | None, parent: QWidget) -> None:
        super().__init__(parent, "Travel")
        self.seat, self.campaign = seat, seat.play.campaign
        scenes = {scene.id: self._place_name(scene) for scene in self.campaign.scenes_in_order()}
        self.scene = ChoiceInput(letters=24).offer(scenes, to or self._likeliest_scene()).on_change(self._fill)
        self.span = ChoiceInput(letters=24)
        self.vessel = ChoiceInput(letters=24).on_change(lambda _: self._time())
        self.moor = FlagInput("Moor it on the map there", "It is also taken off the maps that the party leaves.")
        self.days = NumberInput(0, 10_000, suffix=" days", specialValueText="Less than a day")
        self.days.valueChanged.connect(lambda days: self.days.setSuffix(" day" if days == 1 else " days"))
        self.who, self.people = QListWidget(), PlacesInput()
        self.distance, self.places, self.note = label(role="muted"), label(), label("", "muted", wrap=True)
        self.warning = label("", "error", wrap=True)
        self.go = default_button("Travel", self._travel)
        self.anyway = button("Go anyway", lambda: self._travel(waive=True), about="Waive the check. The log notes it.")
        form = QFormLayout()
        for name, field in (("To", self.scene), ("Arriving in", self.span), ("In", self.vessel)):
            form.addRow(name, called(name, field))
        form.addRow("", self.moor.set_value(True))
        form.addRow("Taking", row(called("Taking", self.days), self.distance, None))
        form.addRow("Who", column(called("Who", self.who), self.people, self.places))
        for vessels_only in (self.vessel, self.moor):
            form.setRowVisible(vessels_only, bool(self.campaign.vessels))
        buttons = row(self.anyway, None, button("Cancel", self.reject), self.go)
        self.setLayout(column(form, self.warning, self.note, buttons, margin=16, spacing=10))
        self.resize(theme.px(500), theme.px((490 if self.campaign.vessels else 400) + 130 * bool(self.campaign.people)))
        self.who.itemChanged.connect(self._check)
        self.people.changed.connect(self._check)
        self.days.changed.connect(self._check)
        self._fill(self.scene.value())

    def _place_name(self, scene: Scene) -> str:
        island, name = island_of(self.campaign, scene), title_of(scene)[:60]
        if island and island.name != scene.name:
            name += f"  ·  {island.title[:40]}"
        return name + " (gone under)" * bool(island and island.sunk)

    def _likeliest_scene(self) -> str:
        """The first on the island that the table has chosen; else the one in view, or after the heroes' own."""
        here = self.seat.play
        if self.campaign.course and (chosen := scenes_on(self.campaign, self.campaign.course)):
            return chosen[0].id
        order = [scene.id for scene in self.campaign.scenes_in_order()]
        leaving = has_heroes(here.campaign, here.scene)
        return order[(order.index(here.scene_id) + leaving) % len(order)]

    def _ends(self) -> tuple[Island, Island] | None:
        """The islands that the journey lies between; None when it stays on one."""
        start = setting_out(self.campaign, ticked(self.who))
        end = island_of(self.campaign, self.campaign.scenes[self.scene.value()])
        return (start, end) if start and end and start.id != end.id else None

    def _fill(self, to: str) -> None:
        scene = self.campaign.scenes[to]
        self.span.offer({span.id: span.title[:60] for span in landings(self.campaign, scene)})
        self.who.clear()
        going = travellers(self.campaign, scene)
        for creature in party(self.campaign):
            scenes = whereabouts(self.campaign, creature.id)
            item = QListWidgetItem(f"{creature.name}  ·  {title_of(scenes[0]) if scenes else 'in no scene'}")
            item.setData(_WHO, creature.id)
            item.setCheckState(Qt.CheckState.Checked if creature.id in going else Qt.CheckState.Unchecked)
            self.who.addItem(item)
        ends, chart = self._ends(), self.seat.realm()
        usual = ends and (boarded_in(self.campaign, ends[0], scene) or usual_vessel(self.campaign, ends[0]))
        vessels = {key: f"{each.vessel.title[:40]}  ·  {each.words}" for key, each in chart.vessels.items()}
        none = "No vessel of theirs: they beg a passage" if ends else "No vessel: on foot"
        self.vessel.offer({"": none} | vessels, usual.id if usual else "")
        self._time()

    def _time(self) -> None:
        """Suggest the days that the distance gives."""
        ends, speed = self._ends(), speed_of(self.campaign, self.campaign.vessels.get(self.vessel.value()))
        if ends and boarded_in(self.campaign, ends[0], self.campaign.scenes[self.scene.value()]):
            ends = None
        self.days.set_value(days_between(*ends, speed) if ends else 0)
        self.days.setSuffix(" day" if self.days.value() == 1 else " days")
        self.distance.setText(f"{counted(leagues_between(*ends), 'league')}, at {speed} a day" if ends else "")
        self._check()

    def _command(self) -> Travel:
        return Travel(
            who=ticked(self.who),
            span=self.span.value() or "",
            days=self.days.value(),
            vessel=self.vessel.value() or "",
            moor=self.moor.value(),
            people=self.people.value(),
        )

    def _check(self) -> None:
        there = Play(self.seat.play.ruleset, self.campaign, self.scene.value())
        passengers = self._command().passengers(there)
        self.people.offer(there, passengers.waiting(), passengers.usual())
        self.people.setVisible(bool(self.people.inputs))
        command = self._command()
        bar, left = command.barred(there), left_behind(there, command.who)
        self.go.setEnabled(bar is None)
        self.anyway.setVisible(bool(bar and bar.waivable))
        self.warning.setText(bar.reason[:600] if bar and bar.waivable else "")
        self.warning.setVisible(bool(self.warning.text()))
        vessel, taken = self.campaign.vessels.get(command.vessel), command.places(there)
        self.moor.setEnabled(vessel is not None)
        self.places.setVisible(vessel is not None)
        if vessel:
            tell(self.places, f"{taken} of {vessel.capacity} places", "error" if taken > vessel.capacity else "good")
        lying = f" Left behind: {shorten(', '.join(left), 300, placeholder=' …')}." if left else ""
        usual = f"{self._time_left(there.scene, command.days)}They keep their wounds and their gear.{lying}"
        self.note.setText(bar.reason if bar and not bar.waivable else usual)

    def _time_left(self, scene: Scene, days: int) -> str:
        island = island_of(self.campaign, scene)
        left = island and days_left(island.but(altitude=altitude_after(island, days)))
        return f"{island.title[:60]} will have {counted(left, 'day')} left. " if island and left else ""

    def _travel(self, waive: bool = False) -> None:
        if self.seat.show_scene(self.scene.value()) and self.seat.do(self._command(), waive):
            self.accept()


def ask_to_travel(seat: QtSeat, docks: Docks, to: str | None = None) -> None:
    dialog = Journey(seat, to, docks.window)
    if seat.in_realm:
        dialog.accepted.connect(lambda: seat.set_in_realm(False))
    if not seat.building:
        # They have arrived, and play goes on: the round was behind the atlas.
        dialog.accepted.connect(lambda: docks.hide("atlas"))
    dialog.open()
