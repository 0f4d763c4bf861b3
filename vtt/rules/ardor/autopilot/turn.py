"""A character's turn: whom to go for, with what, and whether to spend Ardor on it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vtt.engine import Command, Play
from vtt.engine.commands.doors import door_to, with_doors_open
from vtt.engine.tactics import Plan
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.actions.compels import CheckAmmunition
from vtt.rules.ardor.actions.maneuvers import PRONE, StandUp
from vtt.rules.ardor.actions.moves import QuickMove, next_spans
from vtt.rules.ardor.autopilot.aspects import endured, invoked
from vtt.rules.ardor.character.sheet import STARTING_VIGOR, able, injury_of, named, sheet_of, swapped, write
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.state import conflict_of, current_stage, span_name
from vtt.rules.ardor.content.catalog import sample_injuries, skill_of
from vtt.rules.ardor.display.action_list import attack_skills, dash, healings, maneuver
from vtt.rules.ardor.rolls.aspects import find
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES, Threat, mean_successes
from vtt.rules.ardor.rolls.pool import out_of_ammunition, pool_of, usual, with_free_invokes
from vtt.rules.ardor.rolls.reaction_window import reaction_edge, suggested_reaction
from vtt.words import listed

_WORTH_A_DASH = 2.5
"""How many times better an attack in the next span must be than the best from here."""
_WORTH_PAYING_FOR = 0.3
"""The successes that an attack must promise before Ardor is spent on it. A lone d4 does not."""
_GOOD_HEALING, _SURE_HEALING = 0.6, 0.8
"""The chance at which a healing is tried, and that at which it needs no invoke."""


class _Opening(NamedTuple):
    worth: float
    """The share of the target's Vigor that the attack is likely to take."""
    attack: PoolAttack
    successes: float


def _opponents(play: Play, who: str) -> list[str]:
    """Those in the conflict whom a character knows of and is against. In a parley, that includes bystanders."""
    actor, conflict = play.creature(who), conflict_of(play)
    talking = conflict is not None and conflict.kind == "parley"
    others = (play.creature(other) for other in (conflict.order if conflict else turns.everyone(play)))
    against = (each.id for each in others if actor.opposes(each) or (talking and each.in_party != actor.in_party))
    return [other for other in against if able(play, other) and not (play.staged(other) and actor.in_party)]


def _vigor(play: Play, who: str, target: str) -> int:
    """The target's Vigor, as far as a character knows."""
    known = not play.creature(who).in_party or play.numbers_known(target)
    return sheet_of(play, target).vigor if known else STARTING_VIGOR


def _openings(play: Play, who: str) -> Iterator[_Opening]:
    """Every attack on every opponent, in reach or not. Secret numbers are not looked at: those count as ordinary."""
    targets = [other for other in _opponents(play, who) if not play.in_ambush(other)]
    in_party = play.creature(who).in_party
    for skill in attack_skills(play):
        choices = usual(play, who, skill.id)
        choices = choices.but(tool=None) if out_of_ammunition(play, who, choices) else choices
        threat = Threat(pool_of(play, who, choices).sides)
        for target in targets:
            known = not in_party or play.numbers_known(target)
            mean = mean_successes(threat)
            if known and not turns.reaction_cost(play, target):
                reaction = pool_of(play, target, suggested_reaction(play, target, skill.id)).sides
                mean = min(mean, mean_successes(threat, reaction, reaction_edge(play, target)))
            yield _Opening(mean / _vigor(play, who, target), PoolAttack(who=who, other=target, pool=choices), mean)


def _first_steps(play: Play, who: str) -> dict[str, tuple[int, str]]:
    """For each span that a character can get to: how many links away it is, and the span to make for first."""
    start = play.place(who).span
    found, queue = {start: (0, start)}, deque([start])
    while queue:
        here = queue.popleft()
        for there in next_spans(play, who, here):
            if there not in found:
                found[there] = found[here][0] + 1, there if here == start else found[here][1]
                queue.append(there)
    return found


def _readied(play: Play, attack: PoolAttack, spare: int = 0, *, first: bool = True) -> PoolAttack:
    """An attack with its invokes and its penalty. A foe also names the injury, so that the table is not left to."""
    who, target = attack.who, str(attack.other)
    pool = endured(play, who, with_free_invokes(play, who, [target], attack.pool) if first else attack.pool)
    if spare > 0:
        pool = invoked(play, who, target, pool, min(MOST_SUCCESSES, _vigor(play, who, target)))
    attack = attack.but(pool=pool)
    if play.creature(who).in_party:
        return attack
    samples, conflict = sample_injuries(attack.harm(play), 8), conflict_of(play)
    number = len(sheet_of(play, target).injuries) + (3 * conflict.round if conflict else 0) + len(target)
    return attack.but(injury=samples[number % len(samples)].name)


def _bearing(play: Play, roll: PoolAction) -> str:
    """What a roll pays for and earns: ', paying 1 Ardor to invoke Old soldier'."""
    pool = pool_of(play, roll.who, roll.choices(play))
    parts = [f"paying 1 Ardor to {cost}" for cost in pool.costs]
    parts += [f"enduring {pool.penalty.name}, which earns 1"] if pool.penalty and pool.earns else []
    return f", {listed(parts)}" if parts else ""


def _in_words(play: Play, attack: PoolAttack) -> str:
    return f"{attack.doing(play)} with {attack.pool.tool or skill_of(play, attack.pool.skill).name}" + _bearing(
        play, attack
    )


def _strike(play: Play, plain: PoolAttack, spare: int) -> Plan:
    """An attack, and a check of what it shoots. Ardor goes first on a second one, when the free reaction is gone."""
    who, sheet = plain.who, sheet_of(play, plain.who)
    supply = next((each for each in sheet.ammunition if each.feeds(plain.pool.tool, plain.pool.skill)), None)
    again = spare > 0 and conflict_of(play) is not None
    first = _readied(play, plain, spare - again)
    steps: list[Command] = [first, *([CheckAmmunition(who=who, name=supply.name)] if supply else [])]
    reason = f"{play.name(who)} {_in_words(play, first)}."
    if again:
        steps.append(_readied(play, plain, first=False))
        reason += " If they hold out, 1 Ardor buys a second try."
    return Plan(tuple(steps), reason)


def _close_in(play: Play, plain: PoolAttack, span: str, spare: int) -> Plan:
    who, target = plain.who, str(plain.other)
    if conflict_of(play) is None:
        walk = QuickMove(who=who, to=Spot(span=play.place(target).span))
        attack = _readied(play.with_moved(who, walk.to), plain, spare)
        return Plan((walk, attack), f"{play.name(who)} walks up and {_in_words(play, attack)}.")
    run = dash(play, who, Spot(span=span))
    run = run.but(pool=endured(play, who, run.pool))
    reason = f"{play.name(who)} dashes for {span_name(play, span)}{_bearing(play, run)}"
    there = play.with_moved(who, run.to)
    if spare > 0 and not plain.out_of_reach(there, target):
        attack = _readied(there, plain, spare - 1)
        return Plan((run, attack), f"{reason}, and on getting there pays 1 Ardor and {_in_words(play, attack)}.")
    return Plan((run,), f"{reason}, to close with {play.name(target)}.")


def _tending(play: Play, who: str, spare: int, to_beat: float) -> Plan | None:
    """The likeliest healing within reach, if its chance is good, since a failure worsens the injury."""

    def chance(heal: Heal, most: int = 1) -> float:
        """With `most` above 1, the ranks that it is likely to mend."""
        injury = injury_of(play, heal.patient, heal.injury)
        return mean_successes(Threat(pool_of(play, who, heal.choices(play)).sides, most=most), (injury.rank,))

    fighting = conflict_of(play) is not None
    cases = (each for each in healings(play, who) if not fighting or able(play, each.patient))
    best = max((each for each in cases if not each.waivable(play)), key=chance, default=None)
    if best is None:
        return None
    richer = best.but(pool=invoked(play, who, None, best.pool)) if spare > 0 else best
    best = richer if chance(best) < _SURE_HEALING else best
    if chance(best) < _GOOD_HEALING or chance(best, MOST_SUCCESSES) < to_beat:
        return None
    return Plan((best,), f"{play.name(who)} {best.doing(play)}{_bearing(play, best)}.")


def _contest(play: Play, who: str, spare: int) -> Plan:
    openings = sorted(_openings(play, who), key=lambda each: -each.worth)
    near = next((each for each in openings if not each.attack.out_of_reach(play, str(each.attack.other))), None)
    if tending := _tending(play, who, spare, openings[0].successes if openings and conflict_of(play) else 0):
        return tending
    if openings and (near is None or openings[0].worth > near.worth * _WORTH_A_DASH):
        ways = _first_steps(with_doors_open(play), who)
        far = [(each, way) for each in openings if (way := ways.get(play.place(str(each.attack.other)).span))]
        best = max((pair for pair in far if pair[1][0]), key=lambda pair: pair[0].worth / pair[1][0], default=None)
        engaged = near and play.scene.same_span(play.place(who), play.place(str(near.attack.other)))
        if best and not engaged and (near is None or best[0].worth > near.worth * _WORTH_A_DASH):
            plan = _close_in(play, best[0].attack, best[1][1], spare)
            return plan._replace(steps=(*door_to(play, who, best[1][1]), *plan.steps))
    if near is None:
        return Plan((), f"{play.name(who)} can get at nobody, and waits.")
    if near.successes >= _WORTH_PAYING_FOR:
        return _strike(play, near.attack, spare)
    return _set_up(play, who, str(near.attack.other)) or _strike(play, near.attack, 0)


def _set_up(play: Play, who: str, target: str) -> Plan | None:
    """A maneuver with a trained skill, by one who is little use in the attack and has a friend to follow it up."""
    conflict, trick = conflict_of(play), maneuver(play, who, target)
    side = play.creature(who).in_party
    others = (each for each in (conflict.order if conflict else ()) if each != who and able(play, each))
    backed = any(play.creature(each).in_party == side for each in others)
    new = trick.aspect.holder == target and find(play, trick.aspect) is None
    if not (backed and new and trick.pool.skill in sheet_of(play, who).skills) or trick.waivable(play):
        return None
    return Plan((trick,), f"{play.name(who)} {trick.doing(play)}, for a free die in a friend's attack.")


def _before_a_stage(play: Play, who: str) -> Plan:
    """An intruder sets up a free invoke for the stage's roll. Guards only keep watch."""
    stage, conflict = current_stage(play), conflict_of(play)
    if not (stage and conflict and who in conflict.intruders):
        return Plan((), f"{play.name(who)} keeps watch." if stage else "The subterfuge is decided.")
    for guard in (each for each in stage.guards if each in _opponents(play, who)):
        trick = maneuver(play, who, guard)
        if trick.aspect.holder == guard and find(play, trick.aspect) is None and not trick.barred(play):
            return Plan((trick,), f"{play.name(who)} {trick.doing(play)}, for a free die when they slip past.")
    return Plan((), f"{play.name(who)} has no trick to add, and keeps still.")


def _cost(play: Play, who: str, steps: Sequence[Command]) -> int:
    """The Ardor that the steps take if all are carried out. In a conflict, each roll after the first costs 1."""
    rolls = [step for step in steps if isinstance(step, PoolAction)]
    extras = len(turns.action_cost(play, who)) + len(rolls) - 1 if rolls and conflict_of(play) else 0
    return extras + sum(len(pool_of(play, who, roll.choices(play)).costs) for roll in rolls)


def plan_turn(play: Play, who: str, kept: int) -> Plan:
    """`kept` is the Ardor that the character holds back for reactions."""
    sheet, conflict = sheet_of(play, who), conflict_of(play)
    if named(sheet.aspects, PRONE):
        standing = play.fork()
        write(standing, who, aspects=swapped(sheet.aspects, PRONE, None))
        plan = plan_turn(standing, who, kept)
        return plan._replace(steps=(StandUp(who=who), *plan.steps))
    plan = _before_a_stage(play, who) if conflict and conflict.intruders else _contest(play, who, sheet.ardor - kept)
    cost = _cost(play, who, plan.steps)
    return plan._replace(cost=f"{cost} Ardor" if cost else "")
