"""The inputs that say what winning means in the scene."""

from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.engine.commands.creatures import Edit
from vtt.model.scene import MOST_TO_WIN
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import label

_WAYS = {"beating": "Beat every foe", "holding": "Hold out for", "saving": "Get aboard"}


class VictoryInputs(QWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.way = ChoiceInput(_WAYS, 0).describe("What winning means", "It is saved with the scene.")
        self.count = NumberInput(1, MOST_TO_WIN, keyboardTracking=False).describe("How many")
        self.way.on_change(lambda way: self._save(win_by=way))
        self.count.on_change(lambda count: self._save(win_count=count))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label("To win"), 0, 0)
        layout.addWidget(self.way, 0, 1)
        layout.addWidget(self.count, 1, 1)
        layout.setColumnStretch(1, 1)
        seat.changed.connect(self.refresh)
        self.refresh()

    def _save(self, **values: object) -> None:
        self.seat.do(Edit(key=("scenes", self.seat.play.scene_id), values=values, title="Say what winning means"))
        self.refresh()

    def refresh(self) -> None:
        scene = self.seat.play.scene
        self.way.set_value(scene.win_by)
        self.count.setSuffix(" rounds" if scene.win_by == "holding" else " people")
        self.count.set_value(scene.win_count)
        self.count.setVisible(scene.win_by != "beating")
