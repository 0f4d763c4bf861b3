"""Writing a scene's story."""

from PySide6.QtWidgets import QWidget

from vtt.campaign.scenes import title_of
from vtt.engine import Command
from vtt.engine.commands.creatures import Edit
from vtt.ui import theme
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, ParagraphInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import column
from vtt.ui.widgets.dialog import CommandDialog


class StoryEditor(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        self._scene = scene = seat.play.scene
        super().__init__(seat, parent, f"The story of {title_of(scene)}", "Save")
        self.read_aloud, self.goal = ParagraphInput(), LineInput("What the heroes are here to do", 300)
        self.read_aloud.setPlaceholderText("What the heroes see and hear as they arrive")
        self.read_aloud.setFixedHeight(theme.px(220))
        self._form = form = Form()
        form.add("read_aloud", "Read aloud", self.read_aloud, "The scene opens with this when the heroes first come.")
        form.add("goal", "Goal", self.goal, "It stays in the corner of the map.")
        form.add("story_shared", "", FlagInput("The players may see both"))
        self._start = {name: getattr(scene, name) for name in form.value()}
        form.set_value(self._start)
        self.lay_out(column(form), 620, 370)

    def command(self) -> Command | None:
        values = {name: value for name, value in self._form.value().items() if value != self._start[name]}
        title = f"Write the story of {title_of(self._scene)}"
        return Edit(key=("scenes", self._scene.id), values=values, title=title) if values else None
