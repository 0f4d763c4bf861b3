"""What an act is worth, found by playing it out under the real rules, for every fall of the dice.

That is too slow to do on every turn. So it is done once, on a bare floor, against a dummy with the foe's numbers.
An estimate depends on nothing but its key: that is why a forecast doesn't depend on which process played which fight.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from vtt.engine import Answerer, Choose, Play, drive
from vtt.engine.branches import branches
from vtt.model import Creature, Feature, Link, Placement, Scene, Span, Stance, link_id
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.autopilot.edges import DROP
from vtt.rules.skysea.autopilot.kept_scores import DUMMY_ARM, keep_and_share, scores_of
from vtt.rules.skysea.autopilot.usual_reactions import follow_up
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, stats_of
from vtt.rules.skysea.combat.state import Lasting, State, state_of
from vtt.rules.skysea.combat.turns import ACTION
from vtt.rules.skysea.display.action_list import offers
from vtt.rules.skysea.terms import OPPOSED_BY, Defense

ME, FOE = "me", "foe"
WORTH: dict[Defense, float] = {"guard": 0.5, "stamina": 0.2, "spirit": 0.1, "awareness": 0.12}
"""What a point of each defense is worth, in points of Life."""
WORTH_A_PUSH = 1.0
"""The gain from a Shove at which a Grab is followed by one."""
_CONDITIONS = {"held": 0.6, "spellbound": 1.0, "afloat": 0.7, "commanded": 1.2, "boon": 0.4}
_PROVOKED = 0.2
_LEAP = 0.7
"""What a jump gives up: the height, and a fall that any reaction can turn back on the jumper."""
_EXCESS = {False: 0.15, True: 0.4}
"""A point of Guard above the maximum: one that goes next turn, and one that the wind keeps."""
_UNWEIGHED = frozenset(
    {"deceive", "persuade", "hide", "forego", "challenge", "run-climb", "equip", "bolster", "fetch", "untether"}
)
_LIFE = 30
_MOST_RUNS = 500
_BUILD = (
    "agility", "strength", "will", "intellect", "origin", "calling", "held", "stowed", "worn", "items", "abilities",
    "flies", "clay", "stamina_spent", "overrides",
)  # fmt: skip

Tie = tuple[str, bool, bool, tuple[str, ...]]
"""Something that lasts between the two: its kind, whether it is on me, whether it is by me, and its traits."""
Chances = tuple[tuple[int, float], ...]


class Stances(NamedTuple):
    """How the two stand to each other."""

    steps: int
    rise: int
    """How far I am above the foe."""
    flying: bool = False
    ties: tuple[Tie, ...] = ()
    larger: bool = False
    """The foe is larger than I am."""
    push: float = 0
    """What a successful Shove would gain, over an edge or out of a gate."""


class Outline(NamedTuple):
    """An enemy's numbers. Most are rounded, so that there are fewer estimates to make."""

    life: int = 4
    armor: int = 1
    agility: int = 1
    guard: int = 3
    strength: int = 1
    stamina: int = 2
    will: int = 1
    spirit: int = 2
    intellect: int = 1
    awareness: int = 2

    @classmethod
    def of(cls, sheet: Sheet, armor: int) -> "Outline":
        physical = sheet.agility, _GUARDS[min(sheet.guard, 10)], sheet.strength | 1, _coarse(sheet.stamina)
        mental = sheet.will | 1, _coarse(sheet.spirit), sheet.intellect | 1, _coarse(sheet.awareness)
        return cls(min(sheet.life, 8), armor, *physical, *mental)


_GUARDS = (1, 1, 3, 3, 3, 5, 5, 8, 8, 8, 12)


def _coarse(defense: int) -> int:
    return 2 if defense < 4 else 5


class Estimate(NamedTuple):
    """What an act does, on average."""

    act: TakeAction
    dealt: Chances
    taken: Chances
    """The chance of each loss of Life, the foe's and my own."""
    gain: float
    """All else that the act does to the foe."""
    cost: float
    """All else that the act does to me."""
    pushes: float = 0
    """The chance of a Shove that could send the foe over an edge."""

    def harm(self, life: int) -> float:
        return self.gain + _expected_loss(self.dealt, life)

    def risk(self, life: int) -> float:
        return self.cost + _expected_loss(self.taken, life)


Ranked = list[tuple[float, Estimate]]


def _expected_loss(losses: Chances, life: int) -> float:
    return sum([chance * (life + DROP if loss >= life else loss) for loss, chance in losses])


@lru_cache(maxsize=256)
def _floor(steps: int, rise: int, flying: bool) -> Scene:
    """A row of spans, with me at one end and the foe by an edge at the other. Whoever is higher is on a tower."""
    names = [f"span-{number}" for number in range(steps + 1)]
    links = [Link(id=link_id(a, b), a=a, b=b) for a, b in pairwise((*names, "sky"))]
    tower = Feature(id="tower", span=names[0 if rise > 0 else -1], height=abs(rise))
    stance: Stance = "flying" if flying else "standing"
    under_me = "tower" if rise > 0 and not flying else None
    placements = (
        Placement(id=FOE, span=names[-1], height=max(0, -rise), feature="tower" if rise < 0 else None),
        Placement(id=ME, span=names[0], height=max(0, rise), feature=under_me, stance=stance),
    )
    return Scene(
        id="floor",
        spans={name: Span(id=name, sky=name == "sky") for name in (*names, "sky")},
        links={link.id: link for link in links},
        features={tower.id: tower},
        placements={place.id: place for place in placements},
    )


_BLANK = Sheet()
_DUMMY = Sheet(life=_LIFE, held=(DUMMY_ARM,), overrides={"attack": 8})
_STARTED = Lasting(kind="turn", on=ME, by=ME)
_CAST = {ME: Creature(id=ME, name=ME, side="allies"), FOE: Creature(id=FOE, name=FOE)}


def _fresh(play: Play, sheet: Sheet, guard: int | None = None) -> Sheet:
    """A copy that can pay for anything, with the Guard of someone in the thick of a fight."""
    mine = stats_of(play.campaign, sheet)
    charges = {gear.id: 9 for gear in (*mine.held, *mine.items) if gear.charges}
    values = {name: getattr(sheet, name) for name in _BUILD} | {str(pool): most for pool, most in mine.most.items()}
    values |= {"life": _LIFE, "guard": min(mine.most["guard"], 4) if guard is None else guard}
    return _BLANK.but(**values, charges=charges)


def _trial_table(play: Play, me: Sheet, foe: Sheet, stances: Stances) -> Play:
    rows = tuple(
        Lasting.model_validate({"kind": kind, "on": ME if on_me else FOE, "by": ME if by_me else FOE, "traits": traits})
        for kind, on_me, by_me, traits in stances.ties
    )
    scene = _floor(*stances[:3]).but(rules=State(lasting=(_STARTED, *rows)))
    creatures = {FOE: _CAST[FOE].but(sheet=foe.but(size=int(stances.larger))), ME: _CAST[ME].but(sheet=me)}
    return Play(play.ruleset, play.campaign.but(creatures=creatures, scenes={scene.id: scene}), scene.id, narrate=False)


def _standing(play: Play, who: str) -> float:
    """How well off a creature is, Life apart."""
    sheet, total, windy = sheet_of(play, who), 0.0, False
    for row in state_of(play).lasting:
        if row.on == who and row.by != who:
            total -= _CONDITIONS.get(row.kind, 0)
        elif row.on == who:
            windy = windy or row.kind == "wind"
            total += row.amount * 0.1 if row.kind == "evading" else 0.3 * (row.kind != "turn")
    excess = max(0, sheet.guard - stats(play, who).most["guard"])
    total += excess * (_EXCESS[windy] - WORTH["guard"]) + 0.5 * len(sheet.held) + max(0, sheet.life - _LIFE)
    return total + sum([getattr(sheet, pool) * worth for pool, worth in WORTH.items()])


def _play_out(start: Play, act: TakeAction, *, pushing: bool = False) -> Estimate:
    """The foe takes no reaction; a counterattack that it is offered counts as a small cost."""
    table = start

    def trial(answerer: Answerer) -> Play:
        nonlocal table
        table = start.fork()
        drive(act.run(table), answerer)
        return table

    def choose(request: Choose) -> str:
        if any(option.by == FOE and option.offer == "counterattack" for option in request.options):
            table.results["provoked"] = 1
        if request.about == "edge":
            table.results["pushed"] = 1
        taken = follow_up(table, request, [option for option in request.options if option.by == ME], pushes=pushing)
        return taken.id if taken else request.default

    dealt: dict[int, float] = {}
    taken: dict[int, float] = {}
    gain, cost, covered, pushes = 0.0, 0.0, 0.0, 0.0
    for end in islice(branches(trial, choose), _MOST_RUNS):
        if end:
            chance = end.ways / end.out_of
            covered += chance
            pushes += chance * ("pushed" in end.play.results)
            gain -= chance * _standing(end.play, FOE)
            cost -= chance * (_standing(end.play, ME) - _PROVOKED * ("provoked" in end.play.results))
            for who, losses in ((FOE, dealt), (ME, taken)):
                if (loss := _LIFE - sheet_of(end.play, who).life) > 0:
                    losses[loss] = losses.get(loss, 0) + chance
    gain, cost = gain + covered * _standing(start, FOE), cost + covered * _standing(start, ME)
    cost += _LEAP * (act.action == "jump-attack")
    return Estimate(act, tuple(dealt.items()), tuple(taken.items()), gain, cost, pushes)


def _worth_trying(start: Play) -> Iterator[TakeAction]:
    for act in offers(start, ME, FOE):
        rule = ACTION_RULES[act.action]
        if act.action in _UNWEIGHED or rule.stage_of(start, act) != ACTION:
            continue
        act = act.but(using="rock") if act.action == "throw" else act
        if not act.barred(start):
            yield act
            # The action bar has cards for what can be declared with an attack, but not with a Hold.
            declarable = rule.declarable(start, act) if act.action == "hold" else ()
            yield from (act.but(options=(each.ability.id,)) for each in declarable)


def _possible_acts(play: Play, me: Sheet, stances: Stances) -> list[tuple[TakeAction, tuple[str, ...]]]:
    """The acts on a foe that these stances allow, each with the foe's numbers that it is rolled against."""
    start = _trial_table(play, _fresh(play, me), _DUMMY, stances)
    found = []
    for act in _worth_trying(start):
        if act.target == FOE:
            dice = dict.fromkeys(check.die for check in ACTION_RULES[act.action].checks(start, act))
            against = [name for die in dice for name in OPPOSED_BY[die]]
            found.append((act, (*against, *(["armor"] if "attack" in dice else []))))
    return found


def _dummy(numbers: dict[str, int]) -> Sheet:
    maxima = {name: value for name, value in numbers.items() if name == "armor" or name in WORTH}
    values = {name: value for name, value in numbers.items() if name != "armor"}
    return _DUMMY.but(**values, overrides={**_DUMMY.overrides, **maxima})


def ranked(play: Play, me: Sheet, foe: Outline, stances: Stances, *, rocks: bool = False) -> Ranked:
    """What I could do to this foe, the best first. Throwing a rock is a last resort, and left out unless asked for."""
    memo, life = scores_of(play.campaign, me), min(me.life, 4)
    found: Ranked | None = memo.get((foe, stances, life, rocks))
    if found is None:
        bare = stances._replace(push=0)
        if bare not in memo:
            memo[bare] = _possible_acts(play, me, bare)
        found = []
        for index, (act, against) in enumerate(memo[bare]):
            if act.action == "throw" and not rocks:
                continue
            numbers = {name: getattr(foe, name) for name in against}
            pushing = act.action == "grab" and stances.push >= WORTH_A_PUSH
            if pushing:
                numbers |= {name: getattr(foe, name) for name in OPPOSED_BY["brace"]}
            which = "estimate", bare, index, pushing, *numbers.values()
            estimate: Estimate | None = memo.get(which)
            if estimate is None:
                table = _trial_table(play, _fresh(play, me), _dummy(numbers), bare)
                estimate = _play_out(table, act, pushing=pushing)
                keep_and_share(play.campaign, me, which, estimate)
            found.append((estimate.harm(foe.life) + estimate.pushes * stances.push - estimate.risk(life), estimate))
        found.sort(key=lambda each: -each[0])
        memo[foe, stances, life, rocks] = found
    return found


def guarding(play: Play, me: Sheet, windy: bool) -> Ranked:
    """What I could do for myself, the best first."""
    memo, key = scores_of(play.campaign, me), ("guarding", me.guard, windy)
    found: Ranked | None = memo.get(key)
    if found is None:
        stances = Stances(0, 0, ties=(("wind", True, True, ()),) if windy else ())
        start = _trial_table(play, _fresh(play, me, guard=me.guard), _DUMMY, stances)
        acts = (act for act in _worth_trying(start) if not ACTION_RULES[act.action].aims_of(start, act))
        estimates = [_play_out(start, act) for act in acts]
        found = memo[key] = sorted(((-each.risk(_LIFE), each) for each in estimates), key=lambda each: -each[0])
    return found
