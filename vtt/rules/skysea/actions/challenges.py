"""Challenges that take a turn: the GM's own, Strike First, resisting death, and saving others."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from vtt.engine import Choice, Field, Outcome, Play
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ActionRule, TakeAction, state_words
from vtt.rules.skysea.actions.moves import MARKS, best_die
from vtt.rules.skysea.character.sheet import sheet_of, stats, write
from vtt.rules.skysea.combat.damage import FREE, SPIRIT, Cost, change, friendly
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.combat.state import find, held_by
from vtt.rules.skysea.combat.strike_first import strike_first
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.space.movement import flies, go, pinned
from vtt.rules.skysea.terms import ACTION_DICE, ActionDie, Soul

FIRST_AID = "first-aid"


class TakeChallenge(ActionRule):
    id, name, rank, form = "challenge", "Challenge", 59, True
    text = "Roll the die that the GM names. Beat the difficulty for a success, or the threat for a partial."

    def bar(self, play: Play, act: TakeAction) -> str | None:
        if act.difficulty < act.threat:
            return "The difficulty can't be below the threat."
        return held_by(play, act.who) if act.die in (None, "maneuver") else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = Check(play, act.who, act.die or "maneuver", self.id, options=act.options)
        return (check.as_challenge(Marks(act.threat, act.difficulty)),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(die="maneuver"),)

    def verb(self, play: Play, act: TakeAction) -> str:
        return "{0} tries " + (f"“{act.text.strip()}”" if act.text.strip() else "a challenge")

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        dice = stats(play, act.who).dice
        picks = tuple(Choice(die, f"{die.title()} (d{dice[die]})") for die in ACTION_DICE)
        return Field("text", "What", "text"), Field("die", "Die", "one", picks), *MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        await self.checks(play, act)[0].make(self.verb(play, act))


class StrikeFirstAlone(ActionRule):
    """One creature's roll, which starts no round. The table's is `rounds.StrikeFirst`."""

    id, name, does, stealthy = "strike-first", "Strike First", "{0} tries to strike first", True
    flags: ClassVar[dict[str, str]] = {"fixed": "Against the given threat and difficulty"}

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return ()

    async def run(self, play: Play, act: TakeAction) -> None:
        await strike_first(play, [act.who], Marks(act.threat, act.difficulty) if "fixed" in act.options else None)


class Resisting(ActionRule):
    rank = 0
    flags: ClassVar[dict[str, str]] = {"spirit": "Pay 1 Spirit to add Will"}
    soul: Soul
    die: ActionDie
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]]

    def unable(self, play: Play, act: TakeAction) -> str | None:
        return None

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        soul = sheet_of(play, act.who).soul
        return (
            None
            if soul == self.soul
            else f"{play.name(act.who)} {state_words(play, act.who) if soul else 'has Life left'}."
        )

    def price(self, play: Play, act: TakeAction) -> Cost:
        return SPIRIT if "spirit" in act.options else FREE

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = Check(play, act.who, self.die, self.id, options=act.options)
        check.add("Will", sheet_of(play, act.who).will * ("spirit" in act.options))
        return (check.as_challenge(Marks(act.threat, act.difficulty)),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(options=("spirit",)), act) if sheet_of(play, act.who).soul == self.soul else ()

    def card(self, play: Play, act: TakeAction) -> str:
        return "spirit" if "spirit" in act.options else ""

    def title(self, play: Play, act: TakeAction) -> str:
        return f"{self.name} with Spirit" if "spirit" in act.options else self.name

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        soul, said = self.fates[await self.checks(play, act)[0].make(self.does)]
        if not sheet_of(play, act.who).life:
            write(play, act.who, soul=soul)
            remark(play, act.who, said)


class Survive(Resisting):
    id, name, does, soul, die = "survive", "Survive", "{0} fights to survive", "dying", "brace"
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]] = {
        "success": ("stable", "{0} is stable, but unconscious"),
        "partial": ("dying", "{0} is still dying"),
        "failure": ("detached", "{0}'s soul leaves the body"),
    }
    text = (
        "Roll Brace against 2 and 5. A success makes you stable, a partial leaves you dying, and a failure detaches "
        "your soul."
    )


class Return(Resisting):
    id, name, does, soul, die = "return", "Return", "{0}'s soul tries to return", "detached", "compel"
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]] = {
        "success": ("dying", "{0}'s soul is back, and must Survive again"),
        "partial": ("detached", "{0}'s soul lingers"),
        "failure": ("gone", "{0}'s soul drifts away. The GM may offer a bargain with Mot"),
    }
    text = (
        "Roll Compel against 2 and 5. After a success you are dying again, after a partial you try again, and after a"
        " failure you are gone."
    )


class FirstAid(ActionRule):
    id, name, does, rank, aims, maneuver = "first-aid", "First Aid", "{0} tends {1}", 8, "friend", True
    text = "A house rule. Roll Maneuver against 2 and 5; a success makes a dying ally stable."

    def suits_fallen(self, play: Play, target: str) -> bool:
        return play.place(target).stance != "plunging"

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if sheet_of(play, act.aim).soul == "dying" else f"{play.name(act.aim)} is not dying."

    def bar(self, play: Play, act: TakeAction) -> str | None:
        return None if play.house_rule(FIRST_AID) else "The First Aid house rule is off."

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (Check(play, act.who, "maneuver", self.id, options=act.options).as_challenge(Marks()),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        dying = act.target and sheet_of(play, act.target).soul == "dying"
        return (act,) if dying and play.house_rule(FIRST_AID) else ()

    async def run(self, play: Play, act: TakeAction) -> None:
        if await self.checks(play, act)[0].make("{0} tends " + play.name(act.aim)) == "success":
            write(play, act.aim, soul="stable")
            remark(play, act.aim, "{0} is stable")


class Rescue(ActionRule):
    id, name, does, rank, aims = "rescue", "Rescue", "{0} tries to rescue {1}", 1, "anyone"
    text = (
        "From a span beside the sky that they fell into, or flying in it, roll Brace or Maneuver against 2 and 5. A "
        "success brings them back, and so does a partial, for 1 Stamina."
    )

    def landing(self, play: Play, act: TakeAction) -> Spot | None:
        scene, here, sky = play.scene, play.place(act.who).span, play.place(act.aim).span
        shores = [here, *play.graph.ways(sky), *play.graph.ways(here)] if flies(play, act.who) else [here]
        return next((Spot(span=span) for span in shores if not scene.spans[span].sky), None)

    def suits_fallen(self, play: Play, target: str) -> bool:
        return True

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        here, sky = play.place(act.who).span, play.place(target).span
        near = here == sky or sky in play.graph.ways(here) or sky in play.scene.spans[here].over
        return None if near else f"Get to the edge where {play.name(target)} fell."

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        if not find(play, "plunging", act.aim):
            return f"{play.name(act.aim)} is not plunging."
        return None if self.landing(play, act) else "There is no ground to bring them to."

    def bar(self, play: Play, act: TakeAction) -> str | None:
        return pinned(play, act.who)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        die = act.die or best_die(play, act.who, ("maneuver", "brace"))
        return (
            Check(play, act.who, die, self.id, options=act.options).as_challenge(Marks(act.threat, act.difficulty)),
        )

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
