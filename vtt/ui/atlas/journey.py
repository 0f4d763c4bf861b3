"""Asking who travels, where to, and how long it takes."""

from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from vtt.campaign.scenes import has_heroes, title_of
from vtt.campaign.travel import Travel, landings, left_behind, party, travellers, whereabouts
from vtt.engine import Play
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import button, called, column, default_button, label, row, ticked
from vtt.ui.widgets.dialog import Dialog

_WHO = Qt.ItemDataRole.UserRole


class Journey(Dialog):
    def __init__(self, seat: QtSeat, to: str | None, parent: QWidget) -> None:
        super().__init__(parent, "Travel")
        self.seat, self.campaign = seat, seat.play.campaign
        scenes = {scene.id: title_of(scene)[:60] for scene in self.campaign.scenes_in_order()}
        self.scene = ChoiceInput(letters=0).offer(scenes, to or self._likeliest_scene()).on_change(self._fill)
        self.span = ChoiceInput(letters=0)
        self.days = NumberInput(0, 10_000, suffix=" days", specialValueText="Less than a day")
        self.days.valueChanged.connect(lambda days: self.days.setSuffix(" day" if days == 1 else " days"))
        self.who = QListWidget()
        self.note = label("", "muted", wrap=True)
        self.go = default_button("Travel", self._travel)
        form = QFormLayout()
        for name, field in (("To", self.scene), ("Arriving in", self.span), ("Taking", self.days), ("Who", self.who)):
            form.addRow(name, called(name, field))
        self.setLayout(
            column(form, self.note, row(None, button("Cancel", self.reject), self.go), margin=16, spacing=10)
        )
        self.resize(theme.px(440), theme.px(400))
        self.who.itemChanged.connect(self._check)
        self._fill(self.scene.value())

    def _likeliest_scene(self) -> str:
        """The scene in view, or if the heroes are in it already, the next."""
        here = self.seat.play
        order = [scene.id for scene in self.campaign.scenes_in_order()]
        leaving = has_heroes(here.campaign, here.scene)
        return order[(order.index(here.scene_id) + leaving) % len(order)]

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
        self._check()

    def _command(self) -> Travel:
        return Travel(who=ticked(self.who), span=self.span.value() or "", days=self.days.value())

    def _check(self) -> None:
        there = Play(self.seat.play.ruleset, self.campaign, self.scene.value())
        command = self._command()
        bar, left = command.barred(there), left_behind(there, command.who)
        self.go.setEnabled(bar is None)
        lying = f" Left behind: {shorten(', '.join(left), 300, placeholder=' …')}." if left else ""
        self.note.setText(bar.reason if bar else f"They keep their wounds and their gear.{lying}")

    def _travel(self) -> None:
        if self.seat.show_scene(self.scene.value()) and self.seat.do(self._command()):
            self.accept()


def ask_to_travel(seat: QtSeat, docks: Docks, to: str | None = None) -> None:
    dialog = Journey(seat, to, docks.window)
    if not seat.building:
        # They have arrived, and play goes on: the round was behind the atlas.
        dialog.accepted.connect(lambda: docks.hide("atlas"))
    dialog.open()
