"""The campaign's skill list, to add to, rename and prune."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.engine import Command
from vtt.errors import explain
from vtt.rules.ardor.character.edits import SetSkills
from vtt.rules.ardor.character.sheet import LONGEST_NAME
from vtt.rules.ardor.content.catalog import GROUPS, Skill, SkillList, book, new_skill_id, skill_list
from vtt.ui.ardor.choosers import ChoiceBox
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, clear, column, discard, frame, label, row, scrolling, tick_box, tip
from vtt.ui.widgets.dialog import CommandDialog

_ABOUT = (
    "Every character has each of these skills, at d4 until trained. A renamed skill keeps its ranks; "
    "one that is removed leaves every sheet. Social skills harm the mind, and the others the body."
)


class SkillLine(QWidget):
    def __init__(self, skill: Skill, others: tuple[Skill, ...], remove: Callable[["SkillLine"], object]) -> None:
        super().__init__()
        self.id = skill.id
        self.name = QLineEdit(skill.name, maxLength=LONGEST_NAME, placeholderText="Name of the skill")
        self.name.setAccessibleName("Name of the skill")
        self.group = ChoiceBox("Group", letters=8).offer(((group, group.capitalize()) for group in GROUPS), skill.group)
        meeting = [(None, "Met by itself"), *((other.id, f"Met by {other.name}") for other in others)]
        self.met_by = ChoiceBox("Met by", letters=13).offer(meeting, skill.met_by)
        self.met_by.setToolTip(tip("The skill that is suggested for reacting to it."))
        self.close_only = tick_box("Same span", "It reaches nobody in another span.", skill.close)
        self.remove = button("", partial(remove, self), "flat", icon="close", about="Remove the skill")
        line = row(self.name, self.group, self.met_by, self.close_only, self.remove)
        line.setStretch(0, 1)
        self.setLayout(line)


class SkillListEditor(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(seat, parent, "The skill list", "Save")
        self.lines: list[SkillLine] = []
        self._lines = column(spacing=4)
        self._area = scrolling(frame(column(self._lines, None)))
        self.add = button("+ Add skill", self._add_blank)
        self.restore = button("The starting list", lambda: self._show(book().skills))
        self.lay_out(column(label(_ABOUT, "muted", wrap=True), self._area), 700, 620, self.add, self.restore)
        self._show(skill_list(seat.play))

    def _show(self, skills: tuple[Skill, ...]) -> None:
        clear(self._lines)
        self.lines, self._known = [], skills
        for skill in skills:
            self._append(skill)
        self._check()

    def _append(self, skill: Skill) -> SkillLine:
        line = SkillLine(skill, self._known, self._remove)
        line.name.textChanged.connect(self._check)
        self.lines.append(line)
        self._lines.addWidget(line)
        return line

    def _add_blank(self) -> None:
        line = self._append(Skill.model_construct(id="", name=""))
        line.show()
        line.name.setFocus()
        QTimer.singleShot(30, line, partial(self._area.ensureWidgetVisible, line))

    def _remove(self, line: SkillLine) -> None:
        self.lines.remove(line)
        discard(line)
        self._check()

    def skills(self) -> SkillList:
        """A new line that was left blank doesn't count. Raises ValidationError."""
        lines = [line for line in self.lines if line.id or line.name.text().strip()]
        taken, skills = {line.id for line in lines}, []
        for line in lines:
            skill_id = line.id or new_skill_id(line.name.text(), taken)
            taken.add(skill_id)
            met_by = line.met_by.value if line.met_by.value in taken else None
            close = line.close_only.isChecked()
            skills.append(Skill(id=skill_id, name=line.name.text(), group=line.group.value, close=close, met_by=met_by))
        return SkillList(skills=tuple(skills))

    def _check(self) -> None:
        try:
            self.skills()
        except ValidationError as error:
            self.show_fault(explain(error))
        else:
            self.show_fault("")

    def command(self) -> Command | None:
        skills = self.skills()
        return None if skills.skills == skill_list(self.seat.play) else SetSkills(skills=skills)
