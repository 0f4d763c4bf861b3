"""Sizing up the enemy: whom to go for, from where, and with what."""

from typing import NamedTuple

from vtt.engine import Play
from vtt.model import Placement, Spot
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.autopilot.edges import DROP, push_worth
from vtt.rules.skysea.autopilot.scoring import Outline, Ranked, Stances, Tie, ranked
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats_of
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.state import state_of
from vtt.rules.skysea.space.falling import lands_softly
from vtt.rules.skysea.space.movement import flies
from vtt.rules.skysea.space.range import sheltered, spot_range

_TIES = frozenset({"hidden", "held", "grip", "wind", "spellbound", "afloat", "commanded"})
_MOST_GROUPS = 6
_FARTHEST = 8


class Enemy(NamedTuple):
    toughness: float
    id: str
    place: Placement
    sheet: Sheet
    outline: Outline
    push: float = 0
    """What a successful Shove on it would gain."""


class ScoredAttack(NamedTuple):
    """An act on an enemy, with what it is worth."""

    worth: float
    act: TakeAction
    enemy: Enemy


def enemies_of(play: Play, who: str) -> list[Enemy]:
    """The easiest to drop first, so that a side gangs up on one."""
    campaign, me, found = play.campaign, play.creature(who), []
    eased = {
        row.on: 2 if row.kind == "held" else -row.amount
        for row in state_of(play).lasting
        if row.kind in ("held", "evading")
    }
    for other, place in play.scene.placements.items():
        creature = campaign.creatures[other]
        sheet = creature.sheet
        if type(sheet) is Sheet and sheet.life and me.opposes(creature) and is_up(play, other) and not sheet.wielder:
            theirs = stats_of(campaign, sheet)
            bulk = (
                sheet.life + 0.8 * sheet.guard + 1.5 * theirs.armor + 0.3 * sheet.agility - 0.3 * theirs.dice["attack"]
            )
            found.append(Enemy(bulk - eased.get(other, 0), other, place, sheet, Outline.of(sheet, theirs.armor)))
    found.sort(key=lambda enemy: enemy.toughness)
    return found


def any_shoot(play: Play, enemies: list[Enemy]) -> bool:
    return any(shoots(arm) for enemy in enemies for arm in stats_of(play.campaign, enemy.sheet).held)


def marks_among(play: Play, who: str, enemies: list[Enemy]) -> list[Enemy]:
    """The enemies worth a look: the weakest in each of the nearest places, and any in a hold with this creature."""
    locked = {
        row.by if row.on == who else row.on
        for row in state_of(play).lasting
        if row.kind in ("held", "grip") and who in (row.on, row.by)
    }
    found: dict[object, Enemy] = {}
    for enemy in enemies:
        place = enemy.place
        shielded = place.behind and sheltered(play, who, enemy.id)
        group = place.span, place.height, place.threshold, shielded and place.behind
        found.setdefault(enemy.id if enemy.id in locked else group, enemy)
    marks, here = list(found.values()), play.place(who)
    if len(marks) > _MOST_GROUPS:
        marks.sort(key=lambda enemy: spot_range(play, here, enemy.place) or 99)
    return [
        enemy._replace(push=push_worth(play, enemy.id)) if (spot_range(play, here, enemy.place) or 99) <= 2 else enemy
        for enemy in marks[:_MOST_GROUPS]
    ]


def _ties(play: Play, who: str, other: str) -> tuple[Tie, ...]:
    ties: tuple[Tie, ...] = ()
    for row in state_of(play).lasting:
        if row.kind in _TIES and who in (row.on, row.by) and {row.on, row.by} <= {who, other}:
            ties += ((row.kind, row.on == who, row.by == who, row.traits),)
    return ties


def options_on(
    play: Play, who: str, spot: Spot, enemy: Enemy, *, sheet: Sheet | None = None, rocks: bool = False
) -> Ranked:
    """What could be done to an enemy from a spot, the best first. `sheet` tries other arms."""
    reach = spot_range(play, spot, enemy.place)
    if reach is None or reach > _FARTHEST:
        return []
    scene = play.scene
    me, place = sheet or sheet_of(play, who), scene.placements[who]
    drop = scene.elevation(spot) - scene.elevation(enemy.place)
    # Below an enemy, or level with it, only the range counts.
    rise = 0 if drop <= 0 else 2 if drop > 1 and reach == 2 else 1
    steps = 0 if spot.span == enemy.place.span and (rise or 1) == reach else reach - 1
    flying = rise > 0 and spot.feature is None and spot.height > 0 and place.stance == "flying"
    ties = _ties(play, who, enemy.id)
    if ties and spot is not place:
        ties = tuple(tie for tie in ties if tie[0] != "hidden")
    if place.unseen and not play.creature(who).in_party:
        ties = (*ties, ("hidden", True, False, ()))
    stances = Stances(steps, rise, flying, ties, enemy.sheet.size > me.size, enemy.push if reach == 1 else 0)
    options = ranked(play, me, enemy.outline, stances, rocks=rocks)
    if rise and not _may_jump(play, who, spot, drop):
        return [option for option in options if option[1].act.action != "jump-attack"]
    return options


def _may_jump(play: Play, who: str, spot: Spot, drop: int) -> bool:
    """A flier dives for nothing and an archer keeps its perch. Nobody leaves a gate, or risks their last Life."""
    if spot.threshold or (spot.feature and any(map(shoots, stats_of(play.campaign, sheet_of(play, who)).held))):
        return False
    return lands_softly(play, who) or (not flies(play, who) and drop < min(3, sheet_of(play, who).life))


def danger_to(play: Play, who: str, enemies: list[Enemy]) -> float:
    """The harm that the enemies' weapons could do to a creature next round, from where they are or a step on."""
    sheet, place, total = sheet_of(play, who), play.place(who), 0.0
    me = Enemy(0, who, place, sheet, Outline.of(sheet, stats_of(play.campaign, sheet).armor))
    for enemy in enemies[:_MOST_GROUPS]:
        near = (spot_range(play, enemy.place, place) or 99) == 2 and not place.height
        options = options_on(play, enemy.id, Spot(span=place.span) if near else enemy.place, me)
        blows = (each.harm(sheet.life) for _, each in options if each.act.action in ("melee", "ranged"))
        total += max(blows, default=0) * (0.5 if near else 1)
    return min(total, sheet.life + DROP)


def best_strike(turn: PlannedTurn, marks: list[Enemy], flair: float, *, rocks: bool = False) -> ScoredAttack | None:
    """The best act that the rules allow from where the creature stands. `flair` is added for its own tricks."""
    play, who, here, candidates = turn.play, turn.who, turn.place, []
    for enemy in marks:
        for worth, estimate in options_on(play, who, here, enemy, rocks=rocks):
            act = estimate.act
            rule = ACTION_RULES[act.action]
            if rule.several or act.ability:
                act = act.but(who=who, target=enemy.id, others=None)
                struck = len(rule.targets(play, act))
                worth += 0.7 * (struck - 1) * estimate.harm(enemy.sheet.life)
            if (act.ability or rule.needs) and estimate.harm(enemy.sheet.life) > 0.05:
                worth += flair
            candidates.append(ScoredAttack(worth - 0.02 * enemy.toughness, act, enemy))
    candidates.sort(key=lambda strike: -strike.worth)
    for worth, act, enemy in candidates:
        act = act.but(who=who, target=enemy.id)
        if turn.allows(act) and not _hurts_friends(play, act):
            return ScoredAttack(worth + 0.02 * enemy.toughness, act, enemy)
    return None


def _hurts_friends(play: Play, act: TakeAction) -> bool:
    rule, me = ACTION_RULES[act.action], play.creature(act.who)
    return any(not me.opposes(play.creature(other)) for other in rule.others(play, act))
