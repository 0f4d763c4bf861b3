"""The campaign's skill list, to add to, rename and prune."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from vtt.engine import Command
from vtt.rules.ardor.character.edits import SetSkills
from vtt.rules.ardor.character.sheet import LONGEST_NAME
from vtt.rules.ardor.content.catalog import GROUPS, Skill, SkillList, book, new_skill_id, skill_list
from vtt.ui.forms.choices import ChoiceInput, id_choices
from vtt.ui.forms.inputs import FlagInput, LineInput
from vtt.ui.forms.lists import ListInput, ListRow
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog

_ABOUT = (
    "Every character has each of these skills, at d4 until trained. A renamed skill keeps its ranks; "
    "one that is removed leaves every sheet. Social skills harm the mind, and the others the body."
)


class SkillLine(ListRow):
    def __init__(self, others: tuple[Skill, ...]) -> None:
        super().__init__("the skill")
        self.name = self.hold("name", "Name of the skill", LineInput("Name of the skill", LONGEST_NAME))
        self.hold("group", "Group", ChoiceInput(id_choices(GROUPS), 8))
        meeting = {None: "Met by itself"} | {other.id: f"Met by {other.name}" for other in others}
        self.hold("met_by", "Met by", ChoiceInput(meeting, 13), "The skill that is suggested for reacting to it.")
        self.hold("close", "Same span", FlagInput("Same span"), "It reaches nobody in another span.")
        line = row(*self.inputs.values(), self.remove)
        line.setStretch(0, 1)
        self.setLayout(line)


class SkillListEditor(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(seat, parent, "The skill list", "Save")
        self._known = skill_list(seat.play)
        blank = dict(Skill.model_construct(id="", name=""))
        self.list = ListInput("skill", lambda: SkillLine(self._known), blank.copy, gap=4)
        self.list.changed.connect(self.check)
        self._area = scrolling(frame(column(self.list, None)))
        self.add = self.list.add
        self.add.setProperty("role", "")
        self.add.clicked.connect(self._scroll_to_new)
        self.restore = button("The starting list", lambda: self._show(book().skills))
        self.lay_out(column(label(_ABOUT, "muted", wrap=True), self._area), 700, 620, self.add, self.restore)
        self._show(self._known)

    def _show(self, skills: tuple[Skill, ...]) -> None:
        self._known = skills
        self.list.set_value(tuple(map(dict, skills)))
        self.check()

    def _scroll_to_new(self) -> None:
        line = self.list.rows[-1]
        QTimer.singleShot(30, line, partial(self._area.ensureWidgetVisible, line))

    def skills(self) -> SkillList:
        """The list as edited, without new lines that were left blank. Raises ValidationError."""
        lines = [line for line in self.list.value() if line["id"] or line["name"]]
        taken = {line["id"] for line in lines}
        for line in lines:
            line["id"] = line["id"] or new_skill_id(line["name"], taken)
            taken.add(line["id"])
            line["met_by"] = line["met_by"] if line["met_by"] in taken else None
        return SkillList(skills=tuple(Skill(**line) for line in lines))

    def command(self) -> Command | None:
        skills = self.skills()
        return None if skills.skills == skill_list(self.seat.play) else SetSkills(skills=skills)
