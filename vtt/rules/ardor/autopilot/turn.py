"""A character's turn: whom to go for, with what, and whether to spend Ardor on it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from vtt.engine import Command, Play
from vtt.engine.commands.doors import door_to, with_doors_open
from vtt.engine.tactics import Plan
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.compels import CheckAmmunition
from vtt.rules.ardor.actions.maneuvers import PRONE, StandUp
from vtt.rules.ardor.actions.moves import QuickMove, next_spans
from vtt.rules.ardor.character.sheet import able, named, sheet_of
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.combat.state import conflict_of, current_stage, span_name
from vtt.rules.ardor.content.catalog import sample_injuries, skill_of
from vtt.rules.ardor.display.action_list import attack_skills, dash, maneuver
from vtt.rules.ardor.rolls.aspects import find
from vtt.rules.ardor.rolls.chances import Threat, mean_successes
from vtt.rules.ardor.rolls.pool import out_of_ammunition, pool_of, usual, with_free_invokes
from vtt.rules.ardor.rolls.reaction_window import reaction_edge, suggested_reaction

_WORTH_A_DASH = 2.5
"""How many times better an attack in the next span must be than the best from here."""


class _Opening(NamedTuple):
    worth: float
    """The share of the target's Vigor that the attack is likely to take."""
    attack: PoolAttack


def _opponents(play: Play, who: str) -> list[str]:
    """Those in the conflict whom a character knows of and is against. In a parley, that includes bystanders."""
    actor, conflict = play.creature(who), conflict_of(play)
    talking = conflict is not None and conflict.kind == "parley"
    others = (play.creature(other) for other in (conflict.order if conflict else turns.everyone(play)))
    against = (each.id for each in others if actor.opposes(each) or (talking and each.in_party != actor.in_party))
    return [other for other in against if able(play, other) and not (play.staged(other) and actor.in_party)]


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
            vigor = sheet_of(play, target).vigor if known else 3
            yield _Opening(mean / vigor, PoolAttack(who=who, other=target, pool=choices))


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


def _readied(play: Play, attack: PoolAttack) -> PoolAttack:
    """An attack with its free invokes. A foe also names the injury, so that the table is not left to."""
    target = str(attack.other)
    attack = attack.but(pool=with_free_invokes(play, attack.who, [target], attack.pool))
    if play.creature(attack.who).in_party:
        return attack
    samples, conflict = sample_injuries(attack.harm(play), 8), conflict_of(play)
    number = len(sheet_of(play, target).injuries) + (3 * conflict.round if conflict else 0) + len(target)
    return attack.but(injury=samples[number % len(samples)].name)


def _in_words(play: Play, attack: PoolAttack) -> str:
    return f"{attack.doing(play)} with {attack.pool.tool or skill_of(play, attack.pool.skill).name}"


def _strike(play: Play, plain: PoolAttack, spare: int) -> Plan:
    """An attack, a check of what it shoots, and with Ardor to spare a second one, when the free reaction is gone."""
    who, sheet = plain.who, sheet_of(play, plain.who)
    supply = next((each for each in sheet.ammunition if each.feeds(plain.pool.tool, plain.pool.skill)), None)
    first = _readied(play, plain)
    steps: list[Command] = [first, *([CheckAmmunition(who=who, name=supply.name)] if supply else [])]
    reason = f"{play.name(who)} {_in_words(play, plain)}, the best opening in reach"
    if spare > 0 and conflict_of(play):
        steps.append(first.but(pool=plain.pool))
        reason += ", and if they hold out pays 1 Ardor to do it again"
    return Plan(tuple(steps), f"{reason}.")


def _close_in(play: Play, attack: PoolAttack, links: int, span: str, spare: int) -> Plan:
    who, target = attack.who, str(attack.other)
    if conflict_of(play) is None:
        walk = QuickMove(who=who, to=Spot(span=play.place(target).span))
        return Plan((walk, _readied(play, attack)), f"{play.name(who)} walks up and {_in_words(play, attack)}.")
    run, reason = dash(play, who, Spot(span=span)), f"{play.name(who)} dashes for {span_name(play, span)}"
    if links == 1 and spare > 0:
        reason += f", and on getting there pays 1 Ardor and {_in_words(play, attack)}."
        return Plan((run, _readied(play, attack)), reason)
    return Plan((run,), f"{reason}, to close with {play.name(target)}.")


def _contest(play: Play, who: str, spare: int) -> Plan:
    openings = sorted(_openings(play, who), key=lambda each: -each.worth)
    near = next((each for each in openings if not each.attack.out_of_reach(play, str(each.attack.other))), None)
    if openings and (near is None or openings[0].worth > near.worth * _WORTH_A_DASH):
        ways = _first_steps(with_doors_open(play), who)
        far = [(each, way) for each in openings if (way := ways.get(play.place(str(each.attack.other)).span))]
        best = max((pair for pair in far if pair[1][0]), key=lambda pair: pair[0].worth / pair[1][0], default=None)
        engaged = near and play.scene.same_span(play.place(who), play.place(str(near.attack.other)))
        if best and not engaged and (near is None or best[0].worth > near.worth * _WORTH_A_DASH):
            plan = _close_in(play, best[0].attack, *best[1], spare)
            return plan._replace(steps=(*door_to(play, who, best[1][1]), *plan.steps))
    return _strike(play, near.attack, spare) if near else Plan((), f"{play.name(who)} can get at nobody, and waits.")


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


def plan_turn(play: Play, who: str, kept: int) -> Plan:
    """`kept` is the Ardor that the character holds back for reactions."""
    sheet, conflict = sheet_of(play, who), conflict_of(play)
    plan = _before_a_stage(play, who) if conflict and conflict.intruders else _contest(play, who, sheet.ardor - kept)
    return plan._replace(steps=(StandUp(who=who), *plan.steps)) if named(sheet.aspects, PRONE) else plan
