"""A player's own hero. The game has no rule for that, so these ranks are ours: near those of the sample's party."""

from typing import ClassVar

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.commands.creatures import add_creature
from vtt.model import Creature, Text
from vtt.rules.ardor.character.sheet import ArdorSheet, Aspect, Tool, key, shortened
from vtt.rules.ardor.content.catalog import skill_list
from vtt.words import counted

SKILL_RANKS = {10: 1, 8: 2, 6: 5}
"""How many skills a new hero has at each rank."""
ASPECT_RANK = 8
TOOL_RANKS = (8, 6)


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

    async def run(self, play: Play) -> None:
        tools = zip(map(shortened, self.tools), TOOL_RANKS, self.made_for, strict=True)
        sheet = ArdorSheet(
            concept=shortened(self.concept),
            skills=dict(self.skills),
            aspects=tuple(Aspect(name=shortened(name), rank=ASPECT_RANK) for name in self.aspects),
            tools=tuple(Tool(name=name, rank=rank, skills=(skill,)) for name, rank, skill in tools if name),
        )
        add_creature(play, Creature(id="", name=shortened(self.name), side="heroes", sheet=sheet, art=self.art), None)
