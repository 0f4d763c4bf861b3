"""Challenges that take a turn: the GM's own, and Rescue."""

from collections.abc import Iterable, Sequence

from vtt.engine import Choice, Field, Play
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.actions.moves import MARKS, best_die
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.damage import change
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.state import find, held_by
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.space.movement import flies, go, pinned
from vtt.rules.skysea.space.range import friendly, overlooks
from vtt.rules.skysea.terms import ACTION_DICE


class TakeChallenge(ActionRule):
    id, name, rank, form = "challenge", "Challenge", 59, True
    text = "Roll the die that the GM names. Beat the difficulty for a success, or the threat for a partial."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if act.difficulty < act.threat:
            return "The difficulty can't be below the threat."
        return held_by(play, act.who) if act.die in (None, "maneuver") else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.challenge(play, act, act.die or "maneuver"),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(die="maneuver"),)

    def verb(self, play: Play, act: TakeAction) -> str:
        return "{0} tries " + (f"“{act.text.strip()}”" if act.text.strip() else "a challenge")

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        dice = stats(play, act.who).dice
        choices = tuple(Choice(die, f"{die.title()} (d{dice[die]})") for die in ACTION_DICE)
        return Field("text", "What", "text"), Field("die", "Die", "one", choices), *MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        await self.checks(play, act)[0].make(self.verb(play, act))


class Rescue(ActionRule):
    id, name, does, rank, aims = "rescue", "Rescue", "{0} tries to rescue {1}", 1, "anyone"
    text = (
        "From a span beside the sky that they fell into, or flying in it, roll Brace or Maneuver against 2 and 5. A "
        "success brings them back, and so does a partial, for 1 Stamina."
    )

    def landing(self, play: Play, act: TakeAction) -> Spot | None:
        scene, here, sky = play.scene, play.place(act.who).span, play.place(act.aim).span
        shores = [here, *play.graph.ways(sky), *play.graph.ways(here)] if flies(play, act.who) else [here]
        known = (span for span in shores if span == here or not (scene.spans[span].roofed or scene.spans[span].secret))
        return next((Spot(span=span) for span in known if not scene.spans[span].sky), None)

    def suits_fallen(self, play: Play, target: str) -> bool:
        return True

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        here, sky = play.place(act.who).span, play.place(target).span
        near = here == sky or overlooks(play, here, sky)
        return None if near else f"Get to the edge where {play.name(target)} fell."

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        if not find(play, "plunging", act.aim):
            return f"{play.name(act.aim)} is not plunging."
        return None if self.landing(play, act) else "There is no ground to bring them to."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return pinned(play, act.who)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        die = act.die or best_die(play, act.who, ("maneuver", "brace"))
        return (self.challenge(play, act, die),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        me = play.creature(act.who)
        falling = [row.on for row in find(play, "plunging")]
        return [act.but(target=who) for who in falling if who == act.target or friendly(me, play.creature(who))]

    def card(self, play: Play, act: TakeAction) -> str:
        return act.target or ""

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        outcome = await self.checks(play, act)[0].make("{0} tries to rescue " + play.name(act.aim))
        if outcome == "partial":
            change(play, act.who, stamina=-1)
        if outcome != "failure" and (landing := self.landing(play, act)):
            say(play, "{0} is hauled back", act.aim, kind="move", path=go(play, act.aim, landing, "standing"))
