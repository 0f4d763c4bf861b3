"""A tiny game that is neither of the two that ship, to prove that the shared code knows no game.

Everyone has Pluck. A jab rolls a d6, and on 4 or more costs the target 1 Pluck. After a miss the target may
riposte, which is a jab back. Luck, spent late, adds 2 to a roll.
"""

from typing import ClassVar

from pydantic import Field

from vtt.engine import (
    Action,
    Command,
    CreatureSummary,
    Die,
    Event,
    Line,
    Meter,
    Option,
    Refusal,
    Roll,
    Rolled,
    Round,
    Ruleset,
    ScenarioRules,
    Topic,
)
from vtt.engine.commands.creatures import Place
from vtt.errors import BadInput
from vtt.model import Campaign, Creature, Link, Placement, Scene, Span, TaggedRecord, link_id
from vtt.rules import register


class Pluck(TaggedRecord):
    tag: ClassVar[str] = "tiny.sheet"
    pluck: int = Field(default=3, ge=0)
    luck: int = Field(default=1, ge=0)


def sheet(play, who):
    return play.creature(who).sheet


def spend(play, who, number):
    old = sheet(play, who)
    play.put(play.creature(who).but(sheet=old.but(**{number: max(0, getattr(old, number) - 1)})))


async def jab(play, by, on):
    (face,) = await Roll(by, (Die("jab", 6),), f"to jab {play.name(on)}")
    total = face
    luck = Option(by, "luck", "Luck", cost="1 Luck")
    if await play.offer("luck", "Spend Luck?", lambda: [luck] if sheet(play, by).luck else [], late=True):
        spend(play, by, "luck")
        total += 2
    outcome = "success" if total >= 4 else "failure"
    play.results.setdefault("outcome", outcome)
    play.log(
        Event(
            text=f"{play.name(by)} {'jabs' if total >= 4 else 'misses'} {play.name(on)}",
            lines=(Line(text=f"{total} against 4"),),
            outcome=outcome,
            actor=by,
            targets=(on,),
            dice=(Rolled(sides=6, face=face, name="jab"),),
        )
    )
    if total >= 4:
        spend(play, on, "pluck")
        return
    riposte = Option(on, "riposte", "Riposte")
    if await play.offer("after-miss", f"{play.name(by)} missed.", lambda: [riposte] if sheet(play, on).pluck else []):
        await jab(play, on, by)


class Jab(Command):
    tag: ClassVar[str] = "tiny.jab"
    given_by: ClassVar[str] = "owner"
    is_edit: ClassVar[bool] = False
    by: str
    on: str | None

    def label(self, play):
        return f"{play.name(self.by)} jabs"

    def involves(self):
        return (self.by, self.on)

    def barred(self, play):
        if self.on in (None, self.by) or sheet(play, self.on) is None:
            return Refusal("Choose someone to jab.", waivable=False)
        if not sheet(play, self.by).pluck:
            return Refusal(f"{play.name(self.by)} has no Pluck left.")
        if play.place(self.by).span != play.place(self.on).span:
            return Refusal("Too far away.")
        return None

    async def run(self, play):
        await jab(play, self.by, self.on)


class TinyScenarioRules(ScenarioRules):
    dice = frozenset({"jab"})
    offers = frozenset({"luck", "riposte"})
    result_keys: ClassVar = {"outcome": None}

    def equip(self, play, who, data):
        play.put(play.creature(who).but(sheet=Pluck.model_validate(data)))

    def command(self, play, step):
        if step.get("do") != "jab":
            raise BadInput("do: the only action is 'jab'")
        return Jab(by=step["by"], on=step.get("on"))

    def report(self, play, who):
        return {**sheet(play, who).model_dump(), "span": play.place(who).span, "conditions": []}


class Tiny(Ruleset):
    id = "tiny"
    name = "Tiny"
    scenario_rules = TinyScenarioRules()

    def blank_sheet(self):
        return Pluck()

    def summary(self, play, who):
        own = sheet(play, who)
        return CreatureSummary(
            life=Meter("pluck", "Pluck", "P", own.pluck, 3, "life"),
            meters=(Meter("luck", "Luck", "L", own.luck, None, "bronze"),),
            down=not own.pluck,
        )

    def actions(self, play, who, target):
        return [self.describe(play, Jab(by=who, on=target))]

    def describe(self, play, command):
        return Action("jab", "Jab", command, detail="d6", refusal=command.barred(play))

    def move(self, play, who, to):
        command = Place(who=who, to=to)
        return Action("move", "Move", command, refusal=command.barred(play))

    def round(self, play):
        return Round("Scuffle")

    def relation(self, play, who, other):
        return "Near" if play.place(who).span == play.place(other).span else "Far"

    def reactions(self, play, who):
        return [Topic("riposte", "Riposte", "Jab back after a miss.")]


RULESET = Tiny()
register(RULESET)


def square(name, x):
    return Span(id=name, name=name.title(), outline=((x, 0.0), (x + 15, 0.0), (x + 15, 15.0), (x, 15.0)))


def campaign():
    """Ash and Birch in the yard of the inn, and an empty road."""
    border = Link(id=link_id("hall", "yard"), a="hall", b="yard", border=((15, 0), (15, 15)))
    inn = Scene(
        id="inn",
        name="The inn",
        spans={"hall": square("hall", 15.0), "yard": square("yard", 0.0)},
        links={border.id: border},
        placements={who: Placement(id=who, span="yard") for who in ("ash", "birch")},
    )
    road = Scene(id="road", name="The road", order=1, spans={"ford": square("ford", 0.0)})
    creatures = {
        "ash": Creature(id="ash", name="Ash", side="heroes", sheet=Pluck()),
        "birch": Creature(id="birch", name="Birch", sheet=Pluck()),
    }
    return Campaign(name="Scuffle", ruleset="tiny", creatures=creatures, scenes={"inn": inn, "road": road})
