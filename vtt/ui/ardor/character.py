"""The builder: a new character, or all of an old one's sheet."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.engine import Command
from vtt.engine.commands.library import entrance
from vtt.engine.library import FACE, token_art
from vtt.errors import UserError
from vtt.model import SIDE_MEMBERS, Creature, Spot
from vtt.rules.ardor.character.edits import AddCharacters, Looks, SetSheet, revised
from vtt.rules.ardor.character.new_hero import ASPECT_RANK, TOOL_RANKS, MakeCharacter
from vtt.rules.ardor.character.sheet import MOST_POINTS, ArdorSheet, Aspect, Injury, Supply, Tool
from vtt.rules.ardor.content.catalog import Archetype, Skill, book, skill_list, skills_of
from vtt.ui import theme
from vtt.ui.ardor.chips import chip_flow
from vtt.ui.ardor.skill_ranks import SkillRanks
from vtt.ui.ardor.skills import SkillListEditor
from vtt.ui.ardor.traits import TraitList
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.map.tokens.faces import new_face
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog

_ART = "ardor-"
_POINTS = {"vigor": "Vigor", "max_vigor": "of", "ardor": "Ardor"}
_ALLOWANCE = (
    f"A new hero has two d{ASPECT_RANK} aspects, a d{TOOL_RANKS[0]} tool and a d{TOOL_RANKS[1]} one. "
    "These ranks are Skysea's own guide, and bind nobody here."
)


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
        self.skills, self._listed = SkillRanks(self._all_skills), skill_list(seat.play)
        self.archetypes: dict[str, QPushButton] = {}
        self.trait_lists = {
            "tools": TraitList("Tools", Tool, self._skill_names),
            "aspects": TraitList("Aspects", Aspect, self._skill_names),
            "injuries": TraitList("Injuries", Injury),
            "ammunition": TraitList("Ammunition", Supply, self._tool_names),
        }
        self._show_skills(self._sheet.skills)
        for section, traits in self.trait_lists.items():
            traits.show_traits(getattr(self._sheet, section))
            traits.changed.connect(self._check)
        self.skill_list = button("Edit the skill list…", self._edit_skill_list, "chip")
        skills = column(self.skills, row(self.skill_list, None), None)
        guide = [label(_ALLOWANCE, "muted", wrap=True)] if self.new and creature.side == "heroes" else []
        traits_column = column(*self.trait_lists.values(), *guide, None, spacing=14)
        lists = row(scrolling(frame(skills)), scrolling(frame(traits_column)))
        lists.setSpacing(theme.px(20))
        lists.setStretch(0, 4)
        lists.setStretch(1, 6)
        body = column(self._header(), *([self._archetype_row()] if self.new else []), lists, spacing=10)
        body.setStretch(body.count() - 1, 1)
        self.lay_out(body, 980, 660)
        self.skill_list.setVisible(not seat.for_players)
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
        return skills_of(self.seat.play, self._sheet.but(skills=self.skills.ranks))

    def _skill_names(self) -> dict[str, str]:
        return {skill.id: skill.name for skill in self._all_skills()}

    def _tool_names(self) -> dict[str, str]:
        return {tool.name: tool.name for tool in self.trait_lists["tools"].traits()}

    def _show_skills(self, ranks: Mapping[str, int]) -> None:
        self.skills.show_ranks(ranks, counted=self.new and self.creature.side == "heroes")

    def _archetype_row(self) -> QWidget:
        for each in book().archetypes:
            about = f"{each.concept}. Fills in the skills, tools and aspects below, all of which you can change."
            self.archetypes[each.name] = button(each.name, partial(self._start_from, each), "chip", about=about)
        return chip_flow([label("Start from", "muted"), *self.archetypes.values()])

    def _start_from(self, archetype: Archetype) -> None:
        sheet = MakeCharacter().like(self.seat.play, archetype).sheet()
        if self.concept.value() in ("", *(each.concept for each in book().archetypes)):
            self.concept.set_value(sheet.concept)
        if self.name.value() in ("", *self.archetypes):
            self.name.set_value(archetype.name).selectAll()
        self._show_skills(sheet.skills)
        for section in ("tools", "aspects", "ammunition"):
            self.trait_lists[section].show_traits(getattr(sheet, section))
        self._show_token()
        self._check()
        self.name.setFocus()

    def _edit_skill_list(self) -> None:
        editor = SkillListEditor(self.seat, self)
        editor.accepted.connect(self._follow_skill_list)
        editor.open()

    def _follow_skill_list(self) -> None:
        listed = skill_list(self.seat.play)
        gone = {skill.id for skill in self._listed} - {skill.id for skill in listed}
        self._listed = listed
        self._show_skills({skill: rank for skill, rank in self.skills.ranks.items() if skill not in gone})

    def sheet(self) -> ArdorSheet:
        """The sheet as edited. Raises BadInput."""
        sheet = revised(
            self._sheet,
            concept=self.concept.value(),
            skills=self.skills.ranks,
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
