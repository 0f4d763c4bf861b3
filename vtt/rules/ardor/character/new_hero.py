"""A new hero, on a phone or in the builder. The game has no rule for that, so these ranks are ours."""

from typing import ClassVar, Self

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.commands.creatures import add_creature
from vtt.model import Creature, Text
from vtt.rules.ardor.character.sheet import AIM, ArdorSheet, Aspect, Supply, Tool, key, shortened
from vtt.rules.ardor.content.catalog import Archetype, book, on_the_list, skill_list
from vtt.words import counted

SKILL_RANKS = {10: 1, 8: 2, 6: 5}
"""How many skills a new hero has at each rank."""
ASPECT_RANK = 8
TOOL_RANKS = (8, 6)
_SHOTS = Supply(name="Shots", rank=8)


class MakeCharacter(Command):
    tag: ClassVar[str] = "ardor-make-character"
    given_by: ClassVar[Giver] = "gm"
    name: Text = ""
    concept: Text = ""
    art: str = ""
    skills: tuple[tuple[str, int], ...] = ()
    """Each skill with its rank."""
    aspects: tuple[Text, Text] = ("", "")
    tools: tuple[Text, Text] = ("", "")
    made_for: tuple[str, str] = ("", "")
    """The skill that each tool serves."""

    def at_rank(self, rank: int) -> tuple[str, ...]:
        return tuple(skill for skill, has in self.skills if has == rank)

    def label(self, play: Play) -> str:
        return f"Make {shortened(self.name)}"

    def barred(self, play: Play) -> Refusal | None:
        faults = ["Give the hero a name."] * (not shortened(self.name))
        unspent = len(skill_list(play)) > len(self.skills)
        for rank, count in SKILL_RANKS.items():
            left = count - len(self.at_rank(rank))
            if left < 0 or (left and unspent):
                faults.append(f"Choose {counted(count, 'skill')} at d{rank}.")
        for names, what in ((self.aspects, "aspects"), (self.tools, "tools")):
            given = [key(shortened(name)) for name in names if shortened(name)]
            faults += [f"The two {what} need different names."] * (len(set(given)) < len(given))
        faults += ["Name both aspects."] * (not all(map(shortened, self.aspects)))
        tools = zip(map(shortened, self.tools), self.made_for, strict=True)
        faults += [f"Say which skill {name} serves." for name, skill in tools if name and not skill]
        return Refusal(" ".join(faults), waivable=False) if faults else None

    def like(self, play: Play, archetype: Archetype) -> Self:
        """The hero made over as an archetype, with those of its skills that the campaign's list has."""
        ranks = (rank for rank, count in SKILL_RANKS.items() for _ in range(count))
        skills = zip((skill for skill in archetype.skills if on_the_list(play, skill)), ranks, strict=False)
        made_for = tuple(skill if on_the_list(play, skill) else "" for skill in archetype.made_for)
        traits = archetype.model_dump(include={"concept", "art", "aspects", "tools"})
        return self.but(skills=tuple(skills), made_for=made_for, **traits)

    def sheet(self) -> ArdorSheet:
        """A tool that is made for Aim comes with something to shoot."""
        written = zip(map(shortened, self.tools), TOOL_RANKS, self.made_for, strict=True)
        tools = tuple(Tool(name=name, rank=rank, skills=(use,) * bool(use)) for name, rank, use in written if name)
        helps = {each.aspects[0]: each.helps for each in book().archetypes}
        return ArdorSheet(
            concept=shortened(self.concept),
            skills=dict(self.skills),
            aspects=tuple(
                Aspect(name=shortened(name), rank=ASPECT_RANK, skills=helps.get(name, ())) for name in self.aspects
            ),
            tools=tools,
            ammunition=(_SHOTS,) * any(AIM in tool.skills for tool in tools),
        )

    async def run(self, play: Play) -> None:
        hero = Creature(id="", name=shortened(self.name), side="heroes", sheet=self.sheet(), art=self.art)
        add_creature(play, hero, None)
