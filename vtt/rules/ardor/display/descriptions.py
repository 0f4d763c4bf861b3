"""Each command as it is offered: its name, its cost, its fields and its rule."""

from dataclasses import replace

from vtt.engine import Action, Choice, Command, Field, Play
from vtt.engine.conditions.words import modifier_words
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import Describe, Injure, PoolAttack
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.actions.close_in import MoveAndAttack
from vtt.rules.ardor.actions.compels import CheckAmmunition, Compel, Declare
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate, StandUp
from vtt.rules.ardor.actions.moves import Dash, QuickMove
from vtt.rules.ardor.actions.subterfuge import SlipPast
from vtt.rules.ardor.character.ranks import in_words
from vtt.rules.ardor.character.sheet import Trait, sheet_of
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.rounds import (
    BeginConflict,
    EndConflict,
    NextRound,
    PassTurn,
    Reorder,
    TakeBreather,
    fallen,
    heroes_in,
)
from vtt.rules.ardor.combat.state import conflict_of, span_name
from vtt.rules.ardor.content.catalog import rule, skill_of
from vtt.rules.ardor.rolls.pool import brief, pool_of

CARDS = ("Attack", "Test", "Maneuver", "Move", "Aspect")
_CARD_OF = {
    **dict.fromkeys(("attack", "close-in"), "Attack"),
    **dict.fromkeys(("test", "heal", "slip-past"), "Test"),
    **dict.fromkeys(("maneuver", "negate"), "Maneuver"),
    **dict.fromkeys(("dash", "stand-up", "quick-move"), "Move"),
    **dict.fromkeys(("compel", "declare"), "Aspect"),
}
_TARGET = Field("target", "Target", "number", low=1, high=20, gm_only=True)


def card_name(play: Play, card: str) -> str:
    conflict = conflict_of(play)
    return "Argue" if card == "Attack" and conflict and conflict.kind == "parley" else card


def _traits(traits: tuple[Trait, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(trait.name, trait.title) for trait in traits)


def _people(play: Play, creatures: tuple[str, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(who, play.name(who)) for who in creatures)


def _dice_and_cost(play: Play, pool_action: PoolAction) -> str:
    """An action's cost and dice. The cost is first, since a narrow card cuts the end off."""
    try:
        choices = pool_action.choices(play)
        pool = pool_of(play, pool_action.who, choices)
    except Refused:
        return ""
    costs = (*pool_action.action_cost(play), *pool.costs)
    conditions = play.creature(pool_action.who).active_conditions
    parts = [
        costs and f"{len(costs)} Ardor: {', '.join(costs)}",
        brief(play, pool_action.who, choices),
        *(f"{modifier_words(each)} {each.name}" for each in conditions if each.modifier),
        pool_action.adjustment and f"{pool_action.adjustment.words} from the GM",
        pool.earns and f"earns {pool.earns} Ardor",
    ]
    return " · ".join(part for part in parts if part and isinstance(part, str))


def _pool_action(play: Play, pool_action: PoolAction) -> tuple[str, str, str]:
    """An action's id, its label, and the page with its rule."""
    at = (
        f" → {play.name(pool_action.other)}"
        if pool_action.other in play.campaign.creatures and pool_action.other
        else ""
    )
    match pool_action:
        case PoolAttack():
            # One click makes an attack, so its price is in the title, which no card cuts off.
            skill, price = pool_action.pool.skill, len(pool_action.action_cost(play))
            return f"attack:{skill}", skill_of(play, skill).name + f" · {price} Ardor" * bool(price) + at, "harm"
        case Maneuver():
            return "maneuver", f"Make {pool_action.aspect.name}", "maneuvers"
        case Negate():
            return "negate", f"Remove {pool_action.aspect.name}", "maneuvers"
        case Heal():
            return "heal", f"Heal {pool_action.injury}{at}", "healing"
        case Dash():
            return "dash", f"Dash to {span_name(play, pool_action.to.span)}", "moving"
        case SlipPast():
            return "slip-past", f"Slip past{at}", "subterfuge"
    return "test", "Build a pool", "pools"


def _move_and_attack(play: Play, both: MoveAndAttack) -> Action:
    """One click does it, so the price is in the title, as an attack's is."""
    dashing, where = conflict_of(play) is not None, span_name(play, both.to.span)
    title = f"{'Dash' if dashing else 'Move'} + {skill_of(play, both.pool.skill).name}"
    try:
        price, dice = len(both.costs(play)), brief(play, both.who, both.pool)
        way = f"{in_words(pool_of(play, both.who, both.dash_pool).sides)} to" if dashing else "To"
        label, detail = (
            title + f" · {price} Ardor" * bool(price) + f" → {play.name(both.other)}",
            f"{way} {where}, then {dice}",
        )
    except Refused:
        label, detail = title, ""
    paid = "The attack is made, and paid for, only if the Dash succeeds.\n\n" * dashing
    return Action("close-in", label, both, detail, tip=paid + rule("harm"))


def _personal(play: Play, command: Command) -> Action | None:
    match command:
        case MoveAndAttack():
            return _move_and_attack(play, command)
        case PoolAction():
            name, label, page = _pool_action(play, command)
            detail, form = _dice_and_cost(play, command), not isinstance(command, PoolAttack)
            return Action(name, label, command, detail, tip=rule(page), fields=(_TARGET,), form=form)
        case QuickMove(who=who, to=to):
            within = to.span == play.place(who).span
            label = "Quick move: free" if within else f"Walk to {span_name(play, to.span)}"
            return Action("quick-move", label, command, tip=rule("moving"))
        case StandUp():
            return Action("stand-up", "Stand up", command, "A quick move: free", tip=rule("moving"))
        case PassTurn():
            return Action("pass", "Pass", command, "Let the turn go by", tip=rule("turns"))
        case CheckAmmunition(name=name):
            detail = "Under 4, it drops a rank"
            return Action(f"ammunition:{name}", f"Check {name}", command, detail, tip=rule("ammunition"))
        case Compel(who=who):
            sheet = sheet_of(play, who)
            fields = (
                Field(
                    "aspect", "Plays on", "one", (*_traits((*sheet.aspects, *sheet.injuries)), Choice("", "The story"))
                ),
                Field("complication", "Complication", "text"),
            )
            detail = "Earn 1 Ardor, or pay 1 to reject it"
            return Action("compel", "Compel", command, detail, tip=rule("compels"), fields=fields, form=True)
        case Declare(who=who):
            fields = (
                Field("aspect", "By way of", "one", _traits(sheet_of(play, who).aspects)),
                Field("fact", "Fact", "text"),
            )
            detail = "1 Ardor: add a fact to the story"
            return Action("declare", "Declare", command, detail, tip=rule("declarations"), fields=fields, form=True)
    return None


def _of_injuries(play: Play, command: Command) -> Action | None:
    match command:
        case Injure():
            detail = "When the story calls for one"
            return Action("injure", "Take an injury", command, detail, tip=rule("injuries"), form=True)
        case Describe(who=who, injury=injury):
            label, detail = command.label(play), "Free for the attacker; 1 Ardor for the victim"
            return Action(f"describe:{who}:{injury}", label, command, detail, tip=rule("injuries"), form=True)
    return None


def _afterwards(play: Play, command: EndConflict, who: str) -> str:
    """How a hero comes out of the conflict: 'Mara: Vigor 1 → 3 · Ardor 2 · still Broken rib d8'."""
    sheet = sheet_of(play, who)
    vigor = sheet.recovered().vigor if command.recover and (who in command.revived or not sheet.out) else sheet.vigor
    pairs = {"Vigor": (sheet.vigor, vigor), "Ardor": (sheet.ardor, sheet.ardor + command.award)}
    numbers = [f"{name} {was}" + f" → {now}" * (was != now) for name, (was, now) in pairs.items()]
    return f"{play.name(who)}: " + " · ".join([*numbers, *(f"still {each.title}" for each in sheet.injuries)])


def _of_the_table(play: Play, command: Command) -> Action:
    label, conflict = command.label(play), conflict_of(play)
    match command:
        case BeginConflict(kind=kind):
            tip = rule("subterfuge" if kind == "subterfuge" else "conflicts")
            return Action(f"begin:{kind}", label, command, tip=tip, form=True)
        case EndConflict():
            asked = [Field("recover", "Vigor returns, and temporary aspects end", "flag")]
            if conflict and conflict.stakes_rank:
                losers = _people(play, conflict.order)
                asked.insert(
                    0, Field("losers", f"Losers, who take a d{conflict.stakes_rank} injury", "several", losers)
                )
            if command.recover and (out := fallen(play)):
                asked.append(
                    Field("revived", "Back on their feet; the rest stay beaten", "several", _people(play, out))
                )
            asked.append(Field("award", "Award each hero Ardor", "number"))
            detail = "\n".join(_afterwards(play, command, who) for who in heroes_in(play, conflict)) if conflict else ""
            return Action("end", label, command, detail, tip=rule("conflicts"), fields=tuple(asked), form=True)
        case Reorder():
            return Action("reorder", label, command, tip=rule("turns"), form=True)
        case NextRound():
            return Action("next-round", label, command, tip=rule("turns"))
        case TakeBreather():
            return Action("recover", label, command, "Vigor returns, and temporary aspects end", tip=rule("conflicts"))
    return Action(command.tag, label, command)


def describe(play: Play, command: Command) -> Action:
    action = _personal(play, command) or _of_injuries(play, command) or _of_the_table(play, command)
    return replace(action, refusal=command.barred(play), card=_CARD_OF.get(action.id.partition(":")[0], ""))
