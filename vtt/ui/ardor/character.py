"""The builder: a new character, or all of an old one's sheet."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.engine import Command
from vtt.engine.commands.library import entrance
from vtt.engine.library import FACE, token_art
from vtt.errors import UserError
from vtt.model import SIDE_MEMBERS, Creature, Spot
from vtt.rules.ardor.character.edits import AddCharacters, Looks, SetSheet, revised
from vtt.rules.ardor.character.ranks import UNSKILLED
from vtt.rules.ardor.character.sheet import MOST_POINTS, ArdorSheet, Aspect, Injury, Supply, Tool
from vtt.rules.ardor.content.catalog import GROUPS, Skill, skill_list, skills_of
from vtt.ui import theme
from vtt.ui.ardor.skills import SkillListEditor
from vtt.ui.ardor.traits import TraitList, rank_input
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.map.tokens.faces import new_face
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, clear, column, frame, heading, label, row, scrolling, set_role
from vtt.ui.widgets.dialog import CommandDialog

_ART = "ardor-"
_POINTS = {"vigor": "Vigor", "max_vigor": "of", "ardor": "Ardor"}


def _weight(rank: int) -> str:
    return "muted" if rank == UNSKILLED else ""


class CharacterBuilder(CommandDialog):
    """A creature with no id is a new one, to be put at `at`."""

    def __init__(self, seat: QtSeat, creature: Creature, parent: QWidget, at: Spot | None = None) -> None:
        self.new = not creature.id
        title = "New character" if self.new else f"{creature.name}'s sheet"
        super().__init__(seat, parent, title, "Add" if self.new else "Save")
        assert isinstance(creature.sheet, ArdorSheet)
        self.creature, self._sheet, self._at = creature, creature.sheet.but(veiled=False), at
        if self.new and not creature.art:
            self.creature = creature.but(art=new_face())
        self._skills, self._listed = dict(self._sheet.skills), skill_list(seat.play)
        self.ranks: dict[str, ChoiceInput] = {}
        self._names: dict[str, Elided] = {}
        self._grid = QGridLayout()
        self.trait_lists = {
            "tools": TraitList("Tools", Tool, lambda: {skill.id: skill.name for skill in self._all_skills()}),
            "aspects": TraitList("Aspects", Aspect),
            "injuries": TraitList("Injuries", Injury),
            "ammunition": TraitList("Ammunition", Supply, self._tool_names),
        }
        for section, traits in self.trait_lists.items():
            traits.show_traits(getattr(self._sheet, section))
            traits.changed.connect(self._check)
        self.skill_list = button("Edit the skill list…", self._edit_skill_list, "chip")
        skills = column(self._grid, row(self.skill_list, None), None)
        lists = row(scrolling(frame(skills)), scrolling(frame(column(*self.trait_lists.values(), None, spacing=14))))
        lists.setSpacing(theme.px(20))
        lists.setStretch(0, 4)
        lists.setStretch(1, 6)
        body = column(self._header(), lists, spacing=14)
        body.setStretch(1, 1)
        self.lay_out(body, 980, 660)
        self.skill_list.setVisible(not seat.for_players)
        self._show_skills()
        self._show_token()
        self._check()
        self.name.setFocus()

    def _header(self) -> QWidget:
        creature, sheet = self.creature, self._sheet
        self._token = label()
        self.name = LineInput("Name").describe("Name").set_value(creature.name)
        self.name.changed.connect(self._show_token)
        self.name.changed.connect(self._check)
        self.concept = LineInput("Who they are, in a few words").describe("Concept").set_value(sheet.concept)
        self.points = {
            field: NumberInput(int(field == "max_vigor"), MOST_POINTS).set_value(getattr(sheet, field))
            for field in _POINTS
        }
        self.points["max_vigor"].on_change(self._change_full_vigor)
        self.side = ChoiceInput(letters=7).offer(SIDE_MEMBERS, creature.side)
        self.side.describe("Side").on_change(partial(self._look, "side"))
        self.art = ChoiceInput(letters=9).describe("Drawing")
        # Choosing the same drawing again still takes the place of a portrait.
        self.art.activated.connect(lambda: self._draw(self.art.value()))
        self.art.setIconSize(QSize(theme.px(20), theme.px(20)))
        self._offer_drawings()
        another = button("Another face", self._reshuffle, about="Put another face together")
        self.portrait = button("Portrait…", self._choose_portrait, about="Use a picture of your own")
        names = row(self.name, self.concept)
        names.setStretch(0, 2)
        names.setStretch(1, 3)
        numbers = row(self.art, another, self.portrait, self.side, None)
        for field, spin in self.points.items():
            spin.setAccessibleName("Full Vigor" if field == "max_vigor" else _POINTS[field])
            numbers.addWidget(label(_POINTS[field], "muted"))
            numbers.addWidget(spin)
        if not self.new:
            self.side.hide()
        return frame(row(self._token, column(names, numbers), spacing=12))

    def _offer_drawings(self) -> None:
        creature = self.creature
        drawings = {"": "Own face" if creature.in_party else "Initial"}
        for art in (*(art for art in token_art() if art.startswith(_ART)), creature.art):
            drawings.setdefault(art, "This face" if FACE.fullmatch(art) else art.removeprefix(_ART).capitalize())
        self.art.offer(drawings, creature.art)
        for index, art in enumerate(drawings):
            self.art.setItemIcon(index, QIcon(token_pixmap(creature.but(art=art, portrait=None), 40)))

    def _reshuffle(self) -> None:
        self._draw(new_face())
        self._offer_drawings()

    def _change_full_vigor(self, full: int) -> None:
        """Someone who is unhurt stays so."""
        vigor = self.points["vigor"]
        if vigor.value() >= min(full, self._sheet.max_vigor):
            vigor.setValue(full)
        self._sheet = self._sheet.but(max_vigor=full)

    def _look(self, field: str, value: object) -> None:
        self.creature = self.creature.but(**{field: value})
        self._show_token()

    def _draw(self, art: str) -> None:
        self.creature = self.creature.but(portrait=None)
        self._look("art", art)

    def _choose_portrait(self) -> None:
        from vtt.ui.pictures.portrait import choose_portrait

        if picture := choose_portrait(self):
            with self.seat.telling():
                self._look("portrait", self.seat.add_picture(picture))

    def _show_token(self) -> None:
        shown, ratio = self.creature.but(name=self.name.value() or "?"), self.devicePixelRatioF()
        self._token.setPixmap(token_pixmap(shown, theme.px(68), pictures=self.seat.picture, ratio=ratio))

    def _all_skills(self) -> tuple[Skill, ...]:
        return skills_of(self.seat.play, self._sheet.but(skills=self._skills))

    def _tool_names(self) -> dict[str, str]:
        return {tool.name: tool.name for tool in self.trait_lists["tools"].traits()}

    def _show_skills(self) -> None:
        clear(self._grid)
        self.ranks, line, skills = {}, 0, self._all_skills()
        self._grid.setSpacing(theme.px(4))
        for group in GROUPS:
            members = [skill for skill in skills if skill.group == group]
            if members:
                self._grid.addWidget(heading(group), line, 0, 1, 2)
            for index, skill in enumerate(members):
                rank = self._skills.get(skill.id, UNSKILLED)
                self.ranks[skill.id] = rank_input(rank).describe(skill.name).on_change(partial(self._train, skill.id))
                self._names[skill.id] = Elided(skill.name, _weight(rank))
                cell = row(self.ranks[skill.id], self._names[skill.id])
                self._grid.addLayout(cell, line + 1 + index // 2, index % 2)
                self._grid.setColumnStretch(index % 2, 1)
            line += (len(members) + 3) // 2

    def _train(self, skill: str, rank: int) -> None:
        self._skills[skill] = rank
        set_role(self._names[skill], _weight(rank))

    def _edit_skill_list(self) -> None:
        editor = SkillListEditor(self.seat, self)
        editor.accepted.connect(self._follow_skill_list)
        editor.open()

    def _follow_skill_list(self) -> None:
        listed = skill_list(self.seat.play)
        gone = {skill.id for skill in self._listed} - {skill.id for skill in listed}
        self._skills = {skill: rank for skill, rank in self._skills.items() if skill not in gone}
        self._listed = listed
        self._show_skills()

    def sheet(self) -> ArdorSheet:
        """The sheet as edited. Raises BadInput."""
        sheet = revised(
            self._sheet,
            concept=self.concept.value(),
            skills={skill: rank for skill, rank in self._skills.items() if rank != UNSKILLED},
            **{field: spin.value() for field, spin in self.points.items()},
            **{section: traits.traits() for section, traits in self.trait_lists.items()},
        )
        return sheet.kept_to({skill.id for skill in self._all_skills()})

    def _check(self) -> None:
        try:
            self.sheet()
        except UserError as error:
            self.show_fault(str(error))
        else:
            self.show_fault("" if self.name.value() else "Give the character a name.")

    def command(self) -> Command | None:
        creature = self.creature
        looks = Looks(name=self.name.value(), art=creature.art, portrait=creature.portrait)
        made = creature.but(sheet=self.sheet(), name=looks.name)
        if self.new:
            at = self._at or entrance(self.seat.play, made.side)
            return AddCharacters(creature=made, at=at, unseen=self.seat.placing_unseen)
        if made == self.seat.play.campaign.creatures.get(creature.id):
            return None
        return SetSheet(who=creature.id, sheet=self.sheet(), looks=looks)
