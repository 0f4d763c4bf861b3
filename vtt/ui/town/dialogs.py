"""Founding the town, and editing a building."""

from PySide6.QtWidgets import QWidget

from vtt.campaign.scenes import title_of
from vtt.campaign.town import FoundTown, PutBuilding
from vtt.campaign.town_board import BENEFITS
from vtt.engine import Command
from vtt.engine.realm.islands import island_of
from vtt.mapping.pieces import PIECES
from vtt.model import TownBuilding
from vtt.ui.forms.choices import ChipsInput, ChoiceInput
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.forms.groups import Form, ScoresInput
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.people.dialogs import lore_input
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import column, frame, label, scrolling
from vtt.ui.widgets.dialog import CommandDialog


class FoundingDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        play, town = seat.play, seat.play.campaign.town
        super().__init__(seat, parent, "The town" if town else "Found the town", "Save" if town else "Found it")
        self.form = Form()
        self.form.add("name", "Name", LineInput(longest=200))
        scenes = {scene.id: title_of(scene) for scene in play.campaign.scenes_in_order()}
        self.form.add("scene", "Its map", ChoiceInput(scenes))
        island = island_of(play.campaign, play.scene)
        self.form.set_value(dict(town) if town else {"name": island.name if island else "", "scene": play.scene_id})
        self.form.changed.connect(self.check)
        about = "Its buildings stand on this map. People whom the party brings to its island settle there."
        self.lay_out(column(self.form, label(about, "muted", wrap=True)), 440, 190)

    def command(self) -> Command:
        return FoundTown(**self.form.value())


class BuildingDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, building: TownBuilding) -> None:
        super().__init__(seat, parent, building.name or "New building", "Save")
        play, self._building = seat.play, building
        self.form = form = Form(margin=4)
        form.add("name", "Name", LineInput(longest=100))
        form.add("text", "Description", LineInput())
        form.add("lore", "Needs lore", lore_input(play))
        form.add_across("Needs", {"hands": NumberInput(0, 1000), "days": NumberInput(1, 1000)})
        others = {key: each.name for key, each in play.campaign.buildings.items() if key != building.id}
        form.add("after", "Comes after", ChipsInput(others))
        pieces = ChipsInput({key: piece.name for key, piece in PIECES.items()}, repeats=True)
        form.add("pieces", "On the map", pieces, "These are laid out when work begins.")
        about = "\n".join(
            f"{key.title()}: {text.format(days='days', leagues='leagues')}" for key, text in BENEFITS.items()
        )
        form.add("gives", "Gives", ScoresInput({key: NumberInput(0, 1000) for key in BENEFITS}), about)
        form.add("service", "A hero can have one of", EffectsInput(play, lambda: {"whom": "cause"}))
        form.add("every", "Once in", NumberInput(0, 1000, suffix=" days"))
        form.add("raid", "In a raid", EffectsInput(play, lambda: {"whom": "foes"}))
        form.set_value(dict(building))
        form.changed.connect(self.check)
        self.lay_out(column(scrolling(frame(column(form, None)))), 720, 680)

    def command(self) -> Command:
        return PutBuilding(building=self._building.checked(**self.form.value()))
