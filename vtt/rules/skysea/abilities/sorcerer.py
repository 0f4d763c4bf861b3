"""Dark Magic: the grasp, Fate's Grasp, Untether and the slam. Its Guard is a bonus in the content."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from vtt.engine import Option, Play, Topic
from vtt.model import Spot
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.abilities.talismans import uncloak
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.conditions import Condition
from vtt.rules.skysea.combat.costs import AWARENESS, cant_pay, pay
from vtt.rules.skysea.combat.damage import is_up, leave_threshold
from vtt.rules.skysea.combat.holds import HOLD, SHOVE, hold, in_magic_hold, shove, slam_down, too_large, wrestle
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.combat.state import Lasting, find, held_by, start, stop
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.check_text import roll_title
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.falling import fall, ground_beneath
from vtt.rules.skysea.space.movement import go
from vtt.rules.skysea.space.range import airborne, friendly, other_span, overlooks

FATES_GRASP = "Add Intellect to the Hold. A success takes 1 Guard more, and attacks on the held also gain your Will."
UNTETHER = (
    "Add Intellect to the Shove. A success lifts them a span; they fall at the end of your next turn, unless you "
    "renew it."
)


@behaviour("dark-magic")
class DarkMagicOffers(Behaviour):
    holds_from_afar = True
    reactions = Topic("fates-grasp", "Fate's Grasp", FATES_GRASP), Topic("untether", "Untether", UNTETHER)


class Afloat(Condition):
    kind, name, label, upkeep, dismissal = "afloat", "floating", "Floating", True, "Release the untethered"
    text = "Weightless. Comes down at the end of the next turn of whoever lifted them, unless that is renewed."

    def holds(self, play: Play, row: Lasting) -> bool:
        return is_up(play, row.by) and play.place(row.on).stance == "floating"

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        if "due" not in row.traits:
            start(play, row.but(traits=(*row.traits, "due")))

    async def turn_ends(self, play: Play, row: Lasting) -> None:
        if "due" in row.traits:
            await self.end(play, row)

    async def calm(self, play: Play, row: Lasting) -> None:
        await self.end(play, row.but(traits=("willing",)))

    async def end(self, play: Play, row: Lasting) -> None:
        who, place = row.on, play.scene.placements.get(row.on)
        if place and place.stance == "floating":
            if "flight" in stats(play, who).gifts and sheet_of(play, who).life:
                play.put(place.but(stance="flying"))
            elif "willing" in row.traits and is_up(play, row.by) and not play.scene.spans[place.span].sky:
                say(
                    play, "{0} is set down", who, kind="move", path=go(play, who, ground_beneath(play, who), "standing")
                )
            else:
                await fall(play, who)
        stop(play, "afloat", who, row.by)


def lift(play: Play, who: str, target: str, rise: int = 1) -> None:
    """Make someone weightless, and `rise` spans higher."""
    place, willing = play.place(target), friendly(play.creature(who), play.creature(target))
    if "unshakable" in stats(play, target).gifts and not willing:
        remark(play, target, "{0} can't be lifted")
        return
    footing = next((row.spot for row in find(play, "afloat", target)), place.spot if place.feature else None)
    stop(play, "afloat", target)
    leave_threshold(play, target)
    path = go(play, target, Spot(span=place.span, at=place.at, height=min(10_000, place.height + rise)), "floating")
    start(play, Lasting(kind="afloat", on=target, by=who, traits=("willing",) if willing else (), spot=footing))
    say(play, "{0} drifts up, weightless" if rise else "{0} stays aloft", target, kind="move", path=path)


class Gravity(ActionRule):
    needs, in_magic_hold = "dark-magic", True

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return None if stats(play, act.who).free_hands == 2 else "Needs both hands free."

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return other_span(play, act.who, target)


class DarkMagic(Gravity):
    id, name, does = "dark-magic", "Dark Magic", "{0} reaches for {1} with Dark Magic"
    rank, aims, maneuver = 8, "foe", True

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        wrestling = (wrestle(play, act.who, name, act.aim, (), ()) for name in ("hold", "shove"))
        return self.check(play, act, "maneuver"), *wrestling

    async def run(self, play: Play, act: TakeAction) -> None:
        who, target, grasp = act.who, act.aim, self.check(play, act, "maneuver")
        outcome = await grasp.make(self.does)
        edge = [Modifier("weak grasp", -2)] if outcome == "partial" else []
        cost = "free, at −2" if edge else "free"

        def offers() -> Iterator[Offer]:
            if outcome != "failure" and is_up(play, who) and sheet_of(play, target).life:
                check = partial(wrestle, play, who, target=target, edge=edge, options=grasp.undeclared())
                if not too_large(play, who, target):
                    label = "Hold, and slam down" if airborne(play, play.place(target)) else "Hold"
                    yield Offer(Option(who, "hold", label, cost, HOLD), partial(_pin, check("hold")))
                yield Offer(Option(who, "shove", "Shove", cost, SHOVE), partial(_push, check("shove")))

        await window(
            play, "grasped", lambda: f"{play.name(who)} grasps {play.name(target)}", offers, pass_label="Let go"
        )


async def _empower(check: Check, offer: str, label: str, tip: str) -> bool:
    play, who = check.play, check.by

    async def empower() -> None:
        check.lines += pay(play, who, AWARENESS, label)
        check.add(label, sheet_of(play, who).intellect)

    def offers() -> Iterator[Offer]:
        if not cant_pay(play, who, AWARENESS):
            yield Offer(Option(who, offer, label, "1 Awareness", tip), empower)

    title = roll_title(check)
    return await window(play, "empower", lambda: f"Empower the {title}?", offers, pass_label=f"Plain {title}")


async def _pin(check: Check) -> None:
    fated = await _empower(check, "fates-grasp", "Fate's Grasp", FATES_GRASP)
    await (hold(check, "afar", "two-handed", "fated") if fated else hold(check, "afar", "two-handed"))
    await slam_down(check)


async def _push(check: Check) -> None:
    play, target = check.play, check.target
    untethered = await _empower(check, "untether", "Untether", UNTETHER)
    outcome = await shove(check, edge=not untethered)
    if untethered and (outcome == "success" or (outcome == "partial" and find(play, "afloat", target))):
        lift(play, check.by, target, int(outcome == "success"))


class Untether(Gravity):
    """Untether with no roll: on oneself, with no target, or on a willing ally."""

    id, name, rank, cost = "untether", "Untether", 44, AWARENESS
    flags: ClassVar[dict[str, str]] = {"stay": "Keep the height, and go no higher"}
    text = (
        "With no roll, float yourself or a willing ally one span up. Renew it each turn, or they are set down at the "
        "end of your next. From the edge, it also stops a friend who is plunging."
    )

    def aims_of(self, play: Play, act: TakeAction) -> str:
        return "" if act.target in (None, act.who) else "friend"

    def suits_fallen(self, play: Play, target: str) -> bool:
        return sheet_of(play, target).soul != "gone"

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        below = play.place(target)
        at_edge = below.stance == "plunging" and overlooks(play, play.place(act.who).span, below.span)
        return None if at_edge else super().too_far(play, act, target)

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        who = act.target or act.who
        if not friendly(play.creature(act.who), play.creature(who)):
            return f"{play.name(who)} is not willing."
        if "stay" in act.options and not airborne(play, play.place(who)):
            return f"{play.name(who)} is not in the air."
        held = None if who != act.who and in_magic_hold(play, act.who) else held_by(play, act.who)
        return held or super().waivable(play, act)

    def bare(self, play: Play, who: str) -> Iterable[TakeAction]:
        me, act = play.creature(who), TakeAction(who=who, action=self.id)
        ally = next((each.id for each in play.present() if each is not me and each.sheet and friendly(me, each)), None)
        return (act, act.but(target=ally)) if ally else (act,)

    def card(self, play: Play, act: TakeAction) -> str:
        return "ally" if self.aims_of(play, act) else ""

    def title(self, play: Play, act: TakeAction) -> str:
        return self.name if self.aims_of(play, act) else "Untether self"

    def verb(self, play: Play, act: TakeAction) -> str:
        return "{0} untethers {1}" if self.aims_of(play, act) else "{0} floats free"

    async def run(self, play: Play, act: TakeAction) -> None:
        who = act.target or act.who
        say(play, self.verb(play, act), act.who, *((who,) if who != act.who else ()))
        await uncloak(play, act.who)
        place = play.place(who)
        if place.stance == "plunging":
            lift(play, act.who, who, play.elevation(act.who) - place.height)
        else:
            lift(play, act.who, who, int("stay" not in act.options))
