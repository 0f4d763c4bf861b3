"""Hold and Shove, however they come about."""

from collections.abc import Iterator, Sequence
from functools import partial

from vtt.engine import Option, Outcome, Play
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.damage import change, is_up, leave_threshold
from vtt.rules.skysea.combat.log import remark
from vtt.rules.skysea.combat.state import Lasting, find, start, stop
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer
from vtt.rules.skysea.space.falling import fall, offer_edge
from vtt.rules.skysea.space.range import airborne
from vtt.rules.skysea.terms import Trait

HOLD = (
    "Roll Brace to hold them until your next turn; a success also takes 1 Guard and 1 Life. A failure costs you "
    "1 Guard. The held can't counter, move or maneuver, and attacks on them gain your Strength."
)
BREAK_FREE = "Held from afar: Shove to break free."
SHOVE = "Roll Brace. A success takes 2 Guard and a partial 1, and either ends a hold. A failure costs you 1 Guard."


def no_hand(play: Play, who: str) -> str | None:
    mine = stats(play, who)
    return None if mine.free_hands or "bite" in mine.gifts else "Needs a free hand."


def too_large(play: Play, who: str, target: str) -> str | None:
    larger = sheet_of(play, target).size > sheet_of(play, who).size
    return f"{play.name(target)} is too large to hold." if larger else None


async def hold(check: Check, *traits: Trait) -> Outcome:
    """One roll against one or several; its failure is paid for once."""
    play, who = check.play, check.by
    check.names += traits
    outcome = await check.make("{0} tries to hold {1}")
    for target, result in check.outcomes.items():
        if result == "failure" or target not in play.scene.placements:
            continue
        stop(play, "held", by=target)
        if result == "success":
            change(play, target, life=-1, guard=-2 if "fated" in traits else -1)
        if sheet_of(play, target).life and is_up(play, who):
            start(play, Lasting(kind="held", on=target, by=who, traits=traits))
            remark(play, target, "{0} is held")
    if "failure" in check.outcomes.values():
        change(play, who, guard=-1)
    return outcome


async def slam_down(check: Check) -> None:
    """After a Hold that weighs on its targets, those in the air fall twice as hard."""
    play = check.play
    for target, outcome in check.outcomes.items():
        place = play.scene.placements.get(target)
        if outcome != "failure" and place and airborne(play, place) and place.stance != "plunging":
            remark(play, target, "{0} is slammed down, for twice the falling damage")
            await fall(play, target, times=2)


async def shove(check: Check, *, edge: bool = True) -> Outcome:
    play, who, target = check.play, check.by, check.target
    outcome = await check.make("{0} shoves {1}")
    if outcome == "failure":
        change(play, who, guard=-1)
        return outcome
    change(play, target, guard=-2 if outcome == "success" else -1)
    if stop(play, "held", by=target) | stop(play, "held", target, who):
        remark(play, target, "The hold ends")
    if outcome == "success" and target in play.scene.placements:
        if play.place(target).threshold:
            leave_threshold(play, target)
            remark(play, target, "{0} is pushed out of the threshold")
        if edge:
            await offer_edge(play, target)
    return outcome


def shove_offer(
    play: Play, who: str, target: str, label: str = "Shove", chain: tuple[str, ...] = ()
) -> Iterator[Offer]:
    """A free Shove, while both are up."""
    if is_up(play, who) and is_up(play, target):
        check = Check(play, who, "brace", "shove", (target,), chain=chain)
        yield Offer(Option(who, "shove", label, "free", SHOVE, on=target), partial(shove, check))


def wrestle(play: Play, who: str, name: str, target: str, edge: Sequence[Modifier], options: Sequence[str]) -> Check:
    return Check(play, who, "brace", name, (target,), edge=edge, options=options)


def held_afar(play: Play, who: str) -> bool:
    return any("afar" in row.traits for row in find(play, "held", who))


def in_magic_hold(play: Play, who: str) -> bool:
    """Whether a creature is held by its own weight, which leaves it no action but to break free."""
    return any("two-handed" in row.traits or "weighed" in row.traits for row in find(play, "held", who))
