"""What a character, or the table, might do next. Each command starts with sensible choices."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from vtt.engine import Action, Command, Play
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import Describe, Injure, PoolAttack, undescribed
from vtt.rules.ardor.actions.base import PoolAction, SkillTest, steps_between
from vtt.rules.ardor.actions.close_in import MoveAndAttack
from vtt.rules.ardor.actions.compels import CheckAmmunition, Compel, Declare
from vtt.rules.ardor.actions.maneuvers import PRONE, Maneuver, Negate, StandUp
from vtt.rules.ardor.actions.moves import Dash, QuickMove, marches, next_spans
from vtt.rules.ardor.actions.subterfuge import SlipPast, slip_past, suggested_stages
from vtt.rules.ardor.character.sheet import Aspect, able, has_sheet, named, sheet_of
from vtt.rules.ardor.combat.recovery import HEALED_BY, Heal
from vtt.rules.ardor.combat.rounds import (
    BeginConflict,
    EndConflict,
    NextRound,
    PassTurn,
    Reorder,
    TakeBreather,
    beaten,
    fallen_of_the_party,
)
from vtt.rules.ardor.combat.state import KINDS, Kind, conflict_of, current_stage, span_name, state_of
from vtt.rules.ardor.combat.turns import everyone, waiting
from vtt.rules.ardor.content.catalog import Skill, book, on_the_list, sample_injuries, sample_maneuver, skill_list
from vtt.rules.ardor.display.descriptions import describe
from vtt.rules.ardor.rolls.aspects import Ref, find, within_call
from vtt.rules.ardor.rolls.pool import Choices, aptitude, out_of_ammunition, usual, with_free_invokes

_DEFENCES = ("fend", "heal", "will", "empathy")
"""Skills that are not suggested for an attack, though the pool builder allows them."""
_MOST_ATTACKS = 2
_MARCH = "Move the party"


def _choices(play: Play, who: str, skill: str) -> Choices:
    """The usual pool for a skill, or for the character's best if the list no longer has it."""
    if not on_the_list(play, skill):
        skill = max(skill_list(play), key=lambda each: sheet_of(play, who).skill(each.id)).id
    return usual(play, who, skill)


def nearest_opponent(play: Play, who: str) -> str | None:
    actor = play.creature(who)
    conflict = conflict_of(play)

    def distance(other: str) -> tuple[bool, int]:
        steps = steps_between(play, who, other)
        return bool(conflict and other not in conflict.order), len(play.scene.spans) if steps is None else steps

    opponents = (each.id for each in play.present() if actor.opposes(each) and able(play, each.id))
    return min((other for other in opponents if not play.in_ambush(other)), key=distance, default=None)


def attack_skills(play: Play) -> list[Skill]:
    """Words in a parley, and weapons otherwise."""
    conflict = conflict_of(play)
    group = "social" if conflict and conflict.kind == "parley" else "combat"
    skills = [each for each in skill_list(play) if each.group == group and each.id not in _DEFENCES]
    return skills or list(skill_list(play))


def attacks(play: Play, who: str, target: str | None) -> list[PoolAttack]:
    """The character's ways to attack, the best first."""
    skills = sorted(attack_skills(play), key=lambda each: (aptitude(play, who, each.id), each.close), reverse=True)
    pools = [with_free_invokes(play, who, [target] if target else [], usual(play, who, skill.id)) for skill in skills]
    made = [PoolAttack(who=who, other=target, pool=pool) for pool in pools]
    trained = sheet_of(play, who).skills

    def drawback(attack: PoolAttack) -> tuple[bool, bool, bool]:
        empty = bool(out_of_ammunition(play, who, attack.pool))
        return empty, attack.pool.skill not in trained, bool(target and attack.out_of_reach(play, target))

    return sorted(made, key=drawback)


def sample_for(play: Play, who: str, other: str | None, aspect: str) -> Maneuver:
    """One of the sheet's maneuvers, on whom and with what it is usually made."""
    sample = sample_maneuver(aspect)
    assert sample is not None
    foe = other if other and not _friends(play, who, other) else nearest_opponent(play, who)
    friend = other if other and _friends(play, who, other) else who
    holder = {"foe": other or foe or who, "friend": friend, "self": who}[sample.on]
    return Maneuver(
        who=who,
        pool=_choices(play, who, sample.skill),
        aspect=Ref(section="aspects", holder=holder, name=sample.aspect),
        other=None if sample.on == "friend" else foe if holder == who else holder,
    )


def _friends(play: Play, who: str, other: str) -> bool:
    return play.creature(who).in_party == play.creature(other).in_party


def maneuver(play: Play, who: str, other: str | None) -> Maneuver:
    """The sample maneuver that the character is best at, of those that fit the conflict and the target."""
    conflict = conflict_of(play)
    kind = conflict.kind if conflict else "combat"
    samples = [each for each in book().maneuvers if kind in each.kinds]
    if other and _friends(play, who, other):
        samples = [each for each in book().maneuvers if each.on == "friend"]
    made = [sample_for(play, who, other, each.aspect) for each in samples]

    def promise(each: Maneuver) -> tuple[bool, bool, bool, tuple[int, int]]:
        new = find(play, each.aspect) is None
        return each.waivable(play) is None, new, each.aspect.holder == other, aptitude(play, who, each.pool.skill)

    return max(made, key=promise)


def put_on(play: Play, pool_action: Maneuver, section: str, holder: str) -> Maneuver:
    """The maneuver with another holder. An opponent who is to bear the aspect is the one to resist it."""
    resists = section == "aspects" and not _friends(play, pool_action.who, holder)
    other = holder if resists else pool_action.other if (section, holder) == ("aspects", pool_action.who) else None
    return pool_action.but(aspect=pool_action.aspect.but(section=section, holder=holder), other=other)


def removable(play: Play, who: str, other: str | None) -> list[Ref]:
    """The temporary aspects that a maneuver could remove: those in the character's way first."""
    refs = [ref for ref in within_call(play, who, other) if isinstance(a := find(play, ref), Aspect) and a.temporary]
    return sorted(refs, key=lambda ref: (not _in_the_way(play, who, ref), ref.holder != other))


def removable_elsewhere(play: Play, who: str) -> list[Ref]:
    """A voice or a sharp eye can undo an aspect in another span."""
    marked = [other for other in everyone(play) if any(each.temporary for each in sheet_of(play, other).aspects)]
    return [ref for other in marked for ref in removable(play, who, other) if ref.holder == other]


def _in_the_way(play: Play, who: str, ref: Ref) -> bool:
    """A friend's setback, an opponent's edge, or whatever can't be told from its name."""
    sample = sample_maneuver(ref.name)
    return ref.section == "scene" or sample is None or (sample.on == "foe") == _friends(play, who, ref.holder)


def negate(play: Play, who: str, ref: Ref) -> Negate:
    sample = sample_maneuver(ref.name)
    opposed = ref.section != "scene" and not _friends(play, who, ref.holder)
    pool = _choices(play, who, sample.undone_by if sample else "sense")
    return Negate(who=who, pool=pool, aspect=ref, other=ref.holder if opposed else None)


def healings(play: Play, who: str, first: str | None = None) -> list[Heal]:
    """A Heal for each injury of the character, their friends, and `first`: the nearest and worst first."""
    here = play.place(who).span
    patients = [other for other in everyone(play) if other == first or _friends(play, who, other)]
    cases = [(patient, injury) for patient in patients for injury in sheet_of(play, patient).injuries]
    cases.sort(key=lambda case: (case[0] != first, play.place(case[0]).span != here, case[0] == who, -case[1].rank))
    return [
        Heal(
            who=who,
            other=None if patient == who else patient,
            injury=injury.name,
            pool=_choices(play, who, max(HEALED_BY[injury.harm], key=sheet_of(play, who).skill)),
        )
        for patient, injury in cases
    ]


def healer_for(play: Play, patient: str, injury: str, may_ask: Callable[[str], bool]) -> Heal | None:
    """The best try at one injury: by a friend who can make it now, the most skilled first."""
    healers = [who for who in everyone(play) if _friends(play, who, patient) and may_ask(who)]
    tries = [
        each for who in healers for each in healings(play, who) if (each.patient, each.injury) == (patient, injury)
    ]
    return max(tries, key=lambda each: (not each.barred(play), aptitude(play, each.who, each.pool.skill)), default=None)


def dash(play: Play, who: str, to: Spot) -> Dash:
    return Dash(who=who, to=to, pool=_choices(play, who, "dash"))


def dashes(play: Play, who: str, toward: str | None = None) -> list[Dash]:
    """One for each span that a Dash can reach, the nearest to a creature first."""
    goal = play.place(toward or who).span

    def distance(span: str) -> int:
        steps = play.graph.links_apart(span, goal)
        return len(play.scene.spans) if steps is None else steps

    return [dash(play, who, Spot(span=span)) for span in sorted(next_spans(play, who), key=distance)]


def closing_in(play: Play, attack: PoolAttack) -> MoveAndAttack | None:
    """The attack with a move that brings its target into reach; None when no one move does."""
    who, other = attack.who, str(attack.other)
    # Outside a conflict, a walk goes as far as there is a way.
    spans = [run.to.span for run in dashes(play, who, other)] if conflict_of(play) else [play.place(other).span]
    for span in spans:
        both = MoveAndAttack(
            who=who, other=other, to=Spot(span=span), dash_pool=_choices(play, who, "dash"), pool=attack.pool
        )
        if not (both.move(play).waivable(play) or attack.waivable(both.arrived(play))):
            return both
    return None


def skill_test(play: Play, who: str, other: str | None = None, skill: str = "") -> SkillTest:
    other = other if has_sheet(play, other) else None
    return SkillTest(who=who, other=other, pool=usual(play, who, skill) if skill else _choices(play, who, ""))


def roll_with(play: Play, who: str, target: str | None, skill: str) -> PoolAction:
    """What a click on a skill most likely means: an attack on a hostile target, if it is one for that, or a test."""
    conflict = conflict_of(play)
    if (
        target
        and has_sheet(play, target)
        and conflict
        and conflict.kind != "subterfuge"
        and not _friends(play, who, target)
    ):
        for attack in attacks(play, who, target):
            if attack.pool.skill == skill:
                return attack
    return skill_test(play, who, target, skill)


def stage_roll(play: Play) -> SlipPast | None:
    """The current stage's roll, with what the intruders' maneuvers have won them."""
    roll, stage = slip_past(play), current_stage(play)
    return roll.but(pool=with_free_invokes(play, roll.who, stage.guards, roll.pool)) if roll and stage else None


def pool_actions(play: Play, who: str, other: str | None) -> dict[type[PoolAction], PoolAction | None]:
    """A roll of each kind, as it is first suggested; None where there is nothing to roll for."""
    foe = other or nearest_opponent(play, who)
    gone, stage = removable(play, who, foe), stage_roll(play)
    return {
        **({SlipPast: stage} if stage and stage.who == who else {}),
        SkillTest: skill_test(play, who, other),
        PoolAttack: attacks(play, who, foe)[0],
        Maneuver: maneuver(play, who, other),
        Negate: negate(play, who, gone[0]) if gone else None,
        Heal: next(iter(healings(play, who, other)), None),
        Dash: next(iter(dashes(play, who, foe)), None),
    }


def worded(play: Play, blank: Describe) -> Describe:
    """A description that starts with the first example that fits."""
    injuries = sheet_of(play, blank.who).injuries
    injury = named(injuries, blank.injury)
    samples = sample_injuries(injury.harm, injury.rank) if injury else []
    return blank.but(description=next((each.name for each in samples if not named(injuries, each.name)), "Wound"))


def _commands(play: Play, who: str, target: str | None) -> Iterator[Command]:
    sheet, conflict = sheet_of(play, who), conflict_of(play)
    other = target or nearest_opponent(play, who)
    sneaking = conflict is not None and conflict.kind == "subterfuge"
    yield from (worded(play, each) for each in undescribed(play) if who in each.involves())
    if (stage := stage_roll(play)) and stage.who == who:
        yield stage
    if named(sheet.aspects, PRONE):
        yield StandUp(who=who)
    # A shot that can't be made stays on offer, to say why.
    ranked = enumerate(attacks(play, who, other))
    strikes = [each for place, each in ranked if place < _MOST_ATTACKS or out_of_ammunition(play, who, each.pool)]
    hostile = not sneaking and (target or conflict) and other and not _friends(play, who, other)
    apart = other and not _friends(play, who, other) and strikes[0].out_of_reach(play, other)
    too_far, both = hostile and apart, closing_in(play, strikes[0]) if apart else None
    runs = dashes(play, who, other)[:1] if conflict else []
    supplies = [CheckAmmunition(who=who, name=supply.name) for supply in sheet.ammunition]
    has_acted = hostile and conflict and who in conflict.done
    tending = healings(play, who, None if hostile else target)[:1]
    yield from supplies if has_acted else ()
    yield from runs if too_far else ()
    yield from [both] if both and hostile else ()
    yield from strikes[:1] if hostile else ()
    yield from () if conflict else tending
    yield skill_test(play, who, target)
    yield maneuver(play, who, target)
    yield from (negate(play, who, ref) for ref in removable(play, who, other)[:1] if _in_the_way(play, who, ref))
    yield from tending if conflict else ()
    yield from strikes[1:] if hostile else ()
    yield from () if too_far else runs
    yield Compel(who=who, aspect=sheet.aspects[0].name if sheet.aspects else "")
    yield Declare(who=who, aspect=sheet.aspects[0].name if sheet.aspects else "")
    yield from () if has_acted else supplies
    if conflict:
        yield PassTurn(who=who)
    yield from [both] if both and not hostile else ()
    yield from () if hostile else strikes
    yield Injure(who=who)


def actions(play: Play, who: str, target: str | None) -> list[Action]:
    target = target if target != who and has_sheet(play, target) and target in play.scene.placements else None
    return [describe(play, command) for command in _commands(play, who, target)]


def move(play: Play, who: str, to: Spot) -> Action:
    to = play.scene.from_side(play.place(who), to)
    crosses = conflict_of(play) is not None and to.span != play.place(who).span
    action = describe(play, dash(play, who, to) if crosses else QuickMove(who=who, to=to))
    if action.refusal:
        return replace(action, label=action.refusal.reason, form=False)
    return replace(action, label=f"Needs a Dash · {action.detail}") if crosses else action


def beginning(play: Play, kind: Kind) -> BeginConflict:
    """A conflict of the party with whoever is near them."""
    cast = [who for who in everyone(play) if able(play, who)]
    party = tuple(who for who in cast if play.creature(who).in_party)
    if kind == "subterfuge":
        stages = suggested_stages(play, party)
        guards = [who for stage in stages for who in stage.guards if who in cast and who not in party]
        return BeginConflict(kind=kind, order=(*party, *dict.fromkeys(guards)), intruders=party, stages=stages)
    others = [who for who in cast if who not in party and (kind == "parley" or play.creature(who).side == "foes")]
    here = {play.place(who).span for who in party}
    beside = here | {
        span for each in here for span, link in play.graph.ways(each).items() if not (link.is_wall or link.secret)
    }
    rings = ([who for who in others if play.place(who).span in spans] for spans in (here, beside))
    near = next(filter(None, rings), others)
    return BeginConflict(kind=kind, order=(*party, *near))


def ending(play: Play) -> EndConflict:
    """The suggestion is that the party's fallen get up again, and nobody else."""
    conflict = conflict_of(play)
    losers = tuple(who for who in beaten(play, conflict) if who in conflict.order) if conflict else ()
    return EndConflict(losers=losers, revived=fallen_of_the_party(play))


def table_actions(play: Play) -> list[Action]:
    conflict = conflict_of(play)
    commands: list[Command] = [beginning(play, kind) for kind in KINDS]
    commands += [Reorder(order=conflict.order), NextRound(), ending(play)] if conflict else [TakeBreather()]
    # Not through `describe`, which would search the map again for each span.
    ways = [Action(f"march:{m.span}", f"To {span_name(play, m.span)}", m, group=_MARCH) for m in marches(play)]
    return [*(describe(play, command) for command in commands), *ways]


def advance(play: Play) -> Action:
    """The one button that moves the scene on."""
    conflict = conflict_of(play)
    if conflict is None:
        planned = state_of(play).stages
        return replace(
            describe(play, beginning(play, "subterfuge" if planned else "combat")), label="Begin a conflict…"
        )
    if stage := stage_roll(play):
        return replace(describe(play, stage), label="Slip past…")
    if beaten(play, conflict) or conflict.intruders:
        return describe(play, ending(play))
    if up := waiting(play, conflict):
        return replace(describe(play, PassTurn(who=up[0])), label=f"{play.name(up[0])} passes")
    return describe(play, NextRound())
