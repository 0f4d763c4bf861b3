"""The GM's forms for an island's words, a vessel, and a number of days."""

from PySide6.QtWidgets import QWidget

from vtt.campaign.calendar import PassDays
from vtt.campaign.islands import EditIsland
from vtt.campaign.vessels import DeleteVessel, EditVessel
from vtt.model import Island, Vessel
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput, ParagraphInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, label
from vtt.ui.widgets.dialog import CommandDialog


class DaysDialog(CommandDialog):
    """It shows its warning beforehand, so its button overrules that."""

    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(seat, parent, "Let days pass", "Let them pass")
        form = Form()
        self.days = form.add("days", "Days", NumberInput(1, 10_000).set_value(7))
        form.changed.connect(self.check)
        self.lay_out(column(form), 520, 130)
        self.check()

    def command(self) -> PassDays:
        return PassDays(days=self.days.value())

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault[:300])

    def waives(self) -> bool:
        return True


class IslandDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, island: Island) -> None:
        super().__init__(seat, parent, island.title, "Save")
        self._island, self.form = island, Form()
        self.form.add("name", "Name", LineInput())
        self.form.add("reason", "Reason to go", ParagraphInput(), "The players read this once the island is rumoured.")
        self.form.add("danger", "Danger", ParagraphInput(), "For you alone.")
        self.form.set_value(dict(island))
        self.lay_out(column(self.form), 520, 260)

    def command(self) -> EditIsland:
        return EditIsland(island=self._island.id, values=self.form.value(), title=f"Describe {self._island.title}")


class VesselDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, vessel: Vessel) -> None:
        super().__init__(seat, parent, vessel.title, "Save")
        self._vessel, self.form = vessel, Form()
        islands = {key: island.title for key, island in seat.play.campaign.islands.items()}
        self.form.add("name", "Name", LineInput())
        self.form.add("capacity", "Places", NumberInput(1, 10_000))
        self.form.add("speed", "Leagues a day", NumberInput(1, 1000))
        self.form.add("hull", "Wrecked at damage", NumberInput(1, 100), "At half of this, it goes at half speed.")
        self.form.add("damage", "Damage", NumberInput(0, 100))
        self.form.add("island", "Lies at", ChoiceInput({"": "Wherever the party is"} | islands))
        self.form.add("in_party", "The party's", FlagInput("The party's"), "The players' realm shows no other.")
        self.form.set_value(dict(vessel))
        ours = label("The book gives vessels no numbers. These are ours, and yours to change.", "muted", wrap=True)
        self.delete = button("Delete", self._delete, about="It stays on its maps, as scenery")
        self.lay_out(column(self.form, ours), 440, 380, self.delete)

    def command(self) -> EditVessel:
        return EditVessel(vessel=self._vessel.id, values=self.form.value(), title=f"Change {self._vessel.title}")

    def _delete(self) -> None:
        if self.seat.do(DeleteVessel(vessel=self._vessel.id)):
            self.accept()
