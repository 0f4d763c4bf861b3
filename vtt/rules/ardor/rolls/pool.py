"""A pool: the dice that a character's choices add up to, and the Ardor that they cost or earn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from vtt.engine import Die, Play, Refusal
from vtt.errors import Refused
from vtt.model import Record, Text
from vtt.rules.ardor.character.ranks import UNSKILLED, in_words
from vtt.rules.ardor.character.sheet import MOST_TRAITS, Aspect, Trait, change_ardor, named, sheet_of
from vtt.rules.ardor.content.catalog import sample_maneuver, skill_of
from vtt.rules.ardor.rolls.aspects import Ref, find, found_out, is_free, of_creature, put_aspect, within_call

NO_CAP = "no-cap"

Use = Literal["invoke", "endure", "ignore"]
USES: tuple[Use, ...] = ("invoke", "endure", "ignore")
Refs = Annotated[tuple[Ref, ...], Field(max_length=MOST_TRAITS)]


class Choices(Record):
    """What a character brings to a roll."""

    skill: str = ""
    substitute: Text | None = None
    """One of the character's aspects, rolled in place of the skill."""
    tool: Text | None = None
    invoke: Refs = ()
    endure: Refs = ()
    ignore: Refs = ()
    """Penalties that the character pays not to endure."""


@dataclass(frozen=True, slots=True)
class PoolDie:
    source: str
    sides: int
    lost: str = ""
    """Why the die is not rolled; empty when it is."""


@dataclass(frozen=True, slots=True)
class Pool:
    dice: tuple[PoolDie, ...]
    """The dice, largest first, with those that the cap or a penalty took."""
    costs: tuple[str, ...]
    """What each point of Ardor is spent on."""
    penalty: Trait | None
    earns: int

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(die.sides for die in self.dice if not die.lost)

    @property
    def to_roll(self) -> tuple[Die, ...]:
        return tuple(Die("pool", sides) for sides in self.sides)

    def in_words(self) -> str:
        """Each die with its source: 'Strike d8, Sword d8 (lost to Sprain)'."""
        return ", ".join(f"{die.source} d{die.sides}" + (f" ({die.lost})" if die.lost else "") for die in self.dice)


def _trait(play: Play, ref: Ref) -> Trait:
    trait = find(play, ref)
    if trait is None:
        raise Refused(f"There is no {ref.name} to call on")
    return trait


def _basis(play: Play, who: str, choices: Choices) -> tuple[list[PoolDie], list[Ref]]:
    """The skill die and the tool die, and the traits that they use up."""
    used, dice = [], []
    if choices.substitute is None:
        dice.append(PoolDie(skill_of(play, choices.skill).name, sheet_of(play, who).skill(choices.skill)))
    else:
        used.append(Ref(section="aspects", holder=who, name=choices.substitute))
    if choices.tool is not None:
        used.append(Ref(section="tools", holder=who, name=choices.tool))
    traits = [_trait(play, ref) for ref in used]
    return [*dice, *(PoolDie(trait.name, trait.rank) for trait in traits)], used


def _once_each(refs: list[Ref]) -> None:
    seen = set()
    for ref in refs:
        if ref.identity in seen:
            raise Refused(f"{ref.name} can count only once in a roll")
        seen.add(ref.identity)


def _endured(dice: list[PoolDie], penalty: Trait) -> tuple[list[PoolDie], int]:
    """The dice after a penalty, and the Ardor that it earns."""
    rolled = [index for index, die in enumerate(dice) if not die.lost]
    hit = next((index for index in rolled if dice[index].sides <= penalty.rank), None)
    if hit is None or (len(rolled) == 1 and dice[hit].sides == UNSKILLED):
        return dice, 0
    die = dice[hit]
    after = [*dice[:hit], PoolDie(die.source, die.sides, f"lost to {penalty.name}"), *dice[hit + 1 :]]
    return ([*after, PoolDie("Last die", UNSKILLED)] if len(rolled) == 1 else after), 1


def pool_of(play: Play, who: str, choices: Choices) -> Pool:
    """Raises Refused when the choices name something that isn't there, or count something twice."""
    dice, used = _basis(play, who, choices)
    _once_each([*used, *choices.invoke])
    _once_each(list(choices.ignore))
    invoked = [_trait(play, ref) for ref in choices.invoke]
    dice += [PoolDie(trait.name, trait.rank) for trait in invoked]
    dice.sort(key=lambda die: -die.sides)
    if not play.house_rule(NO_CAP):
        cap = max(1, sheet_of(play, who).vigor)
        dice[cap:] = [PoolDie(die.source, die.sides, "beyond Vigor") for die in dice[cap:]]
    tool = named(sheet_of(play, who).tools, choices.tool or "")
    costs = [f"put {tool.name} to another use"] if tool and not tool.serves(choices.skill) else []
    costs += [f"invoke {trait.name}" for trait in invoked if not is_free(trait)]
    costs += [f"ignore {_trait(play, ref).name}" for ref in choices.ignore]
    ignored = {ref.identity for ref in choices.ignore}
    penalties = [_trait(play, ref) for ref in choices.endure if ref.identity not in ignored]
    penalty = max(penalties, key=lambda trait: trait.rank, default=None)
    dice, earns = _endured(dice, penalty) if penalty else (dice, 0)
    return Pool(tuple(dice), tuple(costs), penalty, earns)


def cant_pay(play: Play, who: str, cost: int) -> Refusal | None:
    """Costs are paid before anything is earned."""
    sheet = sheet_of(play, who)
    if cost <= sheet.ardor:
        return None
    return Refusal(f"Needs {cost} Ardor; {play.name(who)} has {sheet.ardor or 'none'}")


def out_of_ammunition(play: Play, who: str, choices: Choices) -> Refusal | None:
    """Why a weapon of the pool can't shoot."""
    sheet = sheet_of(play, who)
    for tool in (choices.tool, *(ref.name for ref in choices.invoke if (ref.section, ref.holder) == ("tools", who))):
        spent = next((each for each in sheet.spent if each.feeds(tool, choices.skill)), None)
        if spent and not any(each.feeds(tool, choices.skill) for each in sheet.ammunition):
            return Refusal(f"No {spent.name} left for the {tool}")
    return None


def pay_for(play: Play, who: str, choices: Choices, pool: Pool, besides: int) -> None:
    """Spend and earn a pool's Ardor, and use up its free invokes. What the party invokes is no secret after."""
    change_ardor(play, who, -len(pool.costs) - besides)
    change_ardor(play, who, pool.earns)
    for ref in choices.invoke:
        trait = find(play, ref)
        if isinstance(trait, Aspect) and (trait.free or found_out(play, who, ref)):
            put_aspect(play, ref, trait.but(free=False, known=trait.known or found_out(play, who, ref)))


def usual(play: Play, who: str, skill: str) -> Choices:
    """A skill with the character's best tool for it."""
    tools = [tool for tool in sheet_of(play, who).tools if skill in tool.skills]
    best = max(tools, key=lambda tool: tool.rank, default=None)
    return Choices(skill=skill, tool=best.name if best else None)


def with_skill(play: Play, who: str, choices: Choices, skill: str) -> Choices:
    """The same pool on another skill. The tool gives way to one made for that skill, or goes if it doesn't serve."""
    held = named(sheet_of(play, who).tools, choices.tool or "")
    tool = usual(play, who, skill).tool or (held.name if held and held.serves(skill) else None)
    return with_tool(who, choices.but(skill=skill, substitute=None), tool)


def with_tool(who: str, choices: Choices, tool: str | None) -> Choices:
    return used_as(choices, Ref(section="tools", holder=who, name=tool or ""), None).but(tool=tool)


def with_substitute(who: str, choices: Choices, aspect: str | None) -> Choices:
    return used_as(choices, Ref(section="aspects", holder=who, name=aspect or ""), None).but(substitute=aspect)


def use_of(choices: Choices, ref: Ref) -> Use | None:
    return next((use for use in USES if any(each.identity == ref.identity for each in getattr(choices, use))), None)


def used_as(choices: Choices, ref: Ref, use: Use | None) -> Choices:
    """The pool with a trait put to one use, or with None to no use."""
    lists = {each: tuple(r for r in getattr(choices, each) if r.identity != ref.identity) for each in USES}
    return choices.but(**{each: (*refs, ref) if each == use else refs for each, refs in lists.items()})


def still_there(play: Play, who: str, other: str | None, choices: Choices) -> Choices:
    """The pool without what has gone, or is out of call, since it was chosen."""
    sheet, near = sheet_of(play, who), {ref.identity for ref in within_call(play, who, other)}
    return choices.but(
        tool=choices.tool if named(sheet.tools, choices.tool or "") else None,
        substitute=choices.substitute if named(sheet.aspects, choices.substitute or "") else None,
        **{use: tuple(ref for ref in getattr(choices, use) if ref.identity in near) for use in USES},
    )


def with_free_invokes(play: Play, who: str, opponents: Iterable[str], choices: Choices) -> Choices:
    """Add the free invokes that plainly help and that better the pool: the opponents' setbacks, one's own edges."""
    for ref in (ref for holder in (*opponents, who) for ref in of_creature(play, holder)):
        if ref.section != "aspects" or not is_free(find(play, ref)):
            continue
        sample = sample_maneuver(ref.name)
        helps_holder = sample is not None and sample.on != "foe"
        richer = used_as(choices, ref, "invoke")
        better = pool_of(play, who, richer).sides != pool_of(play, who, choices).sides
        if better and helps_holder == (ref.holder == who):
            choices = richer
    return choices


def aptitude(play: Play, who: str, skill: str) -> tuple[int, int]:
    """How good someone is at a skill, to compare: its rank, then the usual pool."""
    return sheet_of(play, who).skill(skill), sum(pool_of(play, who, usual(play, who, skill)).sides)


def brief(play: Play, who: str, choices: Choices) -> str:
    """A pool in short: 'Strike + Sword: d8, d8'."""
    names = [choices.substitute or skill_of(play, choices.skill).name, choices.tool, *(r.name for r in choices.invoke)]
    return f"{' + '.join(filter(None, names))}: {in_words(pool_of(play, who, choices).sides)}"
