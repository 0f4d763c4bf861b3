"""Commands with which creatures play themselves. Each is one step of history, however many turns it holds."""

from collections.abc import Collection, Coroutine, Generator, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any, ClassVar

from vtt.engine.command import Command, CreatureCommand, Giver, Refusal, perform
from vtt.engine.events import Event, Line, plain
from vtt.engine.play import Play
from vtt.engine.requests import PASS, Choose, Option, Reply, Request
from vtt.engine.standing_orders import standing_answer, worth_asking
from vtt.engine.tactics import SPEND, Plan, Planner, Tactics
from vtt.errors import Refused

MOST_TURNS = 40
"""The turns that one step may play. A whole army at once would make a step too long to follow."""


def tactics_of(play: Play) -> Tactics:
    tactics = play.ruleset.tactics
    if tactics is None:
        raise Refused(f"{play.ruleset.name} has no autopilot, and so no forecast.")
    return tactics


def decide(play: Play, planner: Planner, request: Choose, played: Collection[str]) -> str | None:
    """The option that one of the played creatures takes; None when they all pass. Standing orders come first."""
    own = tuple(option for option in request.options if option.by in played)
    if not own:
        return None
    if request.late:
        allowed = [option for option in own if play.creature(option.by or "").orders.get(option.offer) != "never"]
        for who in dict.fromkeys(option.by for option in allowed):
            if taken := planner.reopen(play, request, [option for option in allowed if option.by == who]):
                return taken.id
        return None
    if request.default == PASS and any(play.creature(option.by or "").orders for option in own):
        theirs = replace(request, options=own)
        if (ordered := standing_answer(play.campaign, theirs)) is not None:
            return None if ordered == PASS else ordered
        own = tuple(worth_asking(play.campaign, theirs))
    for who in dict.fromkeys(option.by for option in own):
        if taken := planner.react(play, request, [option for option in own if option.by == who]):
            return taken.id
    return request.default if any(option.id == request.default for option in own) else None


def left_to_others(request: Choose, played: Collection[str]) -> Choose | None:
    """The request once the played creatures have passed; None when nobody else has a say."""
    if request.late:
        return request
    others = tuple(option for option in request.options if option.by not in played)
    return replace(request, options=others) if others else None


class _Piloted:
    """Awaits a procedure, and keeps from the table the choices of the creatures that it plays."""

    def __init__(self, play: Play, procedure: Coroutine[Any, Any, None], played: Collection[str]) -> None:
        self.play, self.procedure, self.played = play, procedure, played

    def __await__(self) -> Generator[Request, Any, None]:
        reply: Reply | None = None
        try:
            while True:
                request: Request = self.procedure.send(reply)
                if not isinstance(request, Choose):
                    reply = yield request
                elif (reply := decide(self.play, tactics_of(self.play), request, self.played)) is None:
                    rest = left_to_others(request, self.played)
                    reply = (yield rest) if rest else request.default
        except StopIteration:
            return
        finally:
            self.procedure.close()


async def take_turn(play: Play, who: str, plan: Plan) -> None:
    """Carry out a plan as far as the rules allow: it was made without what the creature can't know."""
    for step, tried in zip_longest(plan.steps, plan.tried):
        before, heard = play.campaign, len(play.events)
        known = tried if tried and tried.allowed_on is before else None
        if not (known or _all_here(play, (who, *step.involves()))):
            break
        try:
            if known and known.result:
                await _go_on_from(play, known.result)
            else:
                await perform(play, step, allowed=known is not None)
        except Refused:
            if play.campaign is not before or len(play.events) != heard:
                raise
            break
    if _all_here(play, (who,)) and (idle := tactics_of(play).idle(play, who)):
        await perform(play, idle)


async def _go_on_from(play: Play, result: Play) -> None:
    """Take over a step's result from the fork that it was tried on. A fork knows nothing of clocks and triggers."""
    play.campaign = result.campaign
    play.entered += result.entered
    await play.ruleset.fire_triggers(play)


def _all_here(play: Play, creatures: tuple[str, ...]) -> bool:
    placed = play.scene.placements
    return all(who in placed for who in creatures)


async def _approved(play: Play, who: str) -> Plan | None:
    """A foe's plan. One with a cost is shown to the GM first, who may have a free one played instead."""
    tactics = tactics_of(play)
    plan = tactics.plan(play, who)
    if not (plan.cost and play.narrate):
        return plan
    option, before = Option(who, SPEND, "Do it", plan.cost), play.campaign

    def options() -> list[Option]:
        return [option] if play.campaign is before else []

    if await play.offer(SPEND, plan.reason, options, pass_label="Spend nothing", secret=True):
        return plan
    if play.campaign is before:
        return tactics.free_plan(play, who)
    # The GM has edited the table, and the plan may no longer fit.
    return await _approved(play, who) if who in tactics.waiting(play) else None


async def _pilot(play: Play, who: str, plan: Plan, played: Collection[str]) -> None:
    play.results.clear()
    # A foe's reasons would give away its temperament, and whom it has seen.
    private = not play.creature(who).in_party
    text = f"The autopilot plays {play.name(who)}"
    play.log(Event(text=text, lines=(Line(text=plan.reason),), kind="gm", actor=who, private=private))
    await _Piloted(play, take_turn(play, who, plan), played)


class PlayTurn(CreatureCommand):
    """The autopilot plays one creature's turn. Everyone else is asked as usual."""

    tag: ClassVar[str] = "play-turn"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    free: bool = False
    """The turn is the best that has no cost."""

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)}'s turn, on autopilot"

    def barred(self, play: Play) -> Refusal | None:
        tactics, name = tactics_of(play), play.name(self.who)
        if self.who not in play.scene.placements or tactics.fate(play, self.who) not in ("up", "dying"):
            return Refusal(f"{name} is not in the fight.", waivable=False)
        current = play.ruleset.round(play)
        if self.who in current.acted:
            return Refusal(f"{name} has acted in this round.", waivable=False)
        at_will = play.creature(self.who).side == "neutral" or play.staged(self.who)
        if current.side and self.who not in current.waiting and not at_will:
            return Refusal(f"It is not {name}'s round.", waivable=False)
        return None

    async def run(self, play: Play) -> None:
        tactics = tactics_of(play)
        await _pilot(play, self.who, (tactics.free_plan if self.free else tactics.plan)(play, self.who), (self.who,))


class PlayRound(Command):
    """The autopilot plays every foe who has yet to act, and then hands over to the heroes."""

    tag: ClassVar[str] = "play-round"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    is_slow: ClassVar[bool] = True

    def label(self, play: Play) -> str:
        return "The foes' round, on autopilot"

    def barred(self, play: Play) -> Refusal | None:
        tactics = tactics_of(play)
        if play.ruleset.round(play).side != "foes":
            return Refusal("It is not the foes' round.", waivable=False)
        return None if at_odds(play, tactics) else Refusal("The fight is decided.", waivable=False)

    async def run(self, play: Play) -> None:
        if not play.narrate:
            await self._play(play)
            return
        before, heading = play.fork(), Event(text="The foes' round", heads=True)
        play.log(heading)
        await self._play(play)
        if losses := " · ".join(_losses(before, play)):
            play.amend(play.events.index(heading), lines=(plain(losses),))
        elif at_odds(play, tactics_of(play)) and tactics_of(play).stand_off(play):
            advice = plain("End the fight, or give them a way across.")
            play.log(Event(text="Neither side can get at the other", lines=(advice,), kind="gm", private=True))

    async def _play(self, play: Play) -> None:
        tactics, had_turn = tactics_of(play), set[str]()
        while at_odds(play, tactics) and play.ruleset.round(play).side == "foes":
            who = next((who for who in tactics.waiting(play) if who not in had_turn and not play.staged(who)), None)
            if who is None:
                await perform(play, tactics.advance(play))
                return
            if len(had_turn) == MOST_TURNS:
                play.log(Event(text=f"The autopilot pauses after {MOST_TURNS} foes", kind="gm", private=True))
                return
            had_turn.add(who)
            play.afresh = play.campaign
            if plan := await _approved(play, who):
                await _pilot(play, who, plan, foes_of(play))
            if not play.narrate:
                # The odds of a reaction look no further than the turn in which it is offered.
                return


def _losses(before: Play, after: Play) -> Iterator[str]:
    """For each hero, the gravest loss between two tables: 'Wandu −1 Life'."""
    for hero in (each for each in before.present() if each.side == "heroes" and each.sheet):
        if hero.id in after.scene.placements and after.creature(hero.id).sheet:
            was, now = (table.ruleset.summary(table, hero.id) for table in (before, after))
            pairs = zip((was.life, *was.meters), (now.life, *now.meters), strict=False)
            lost = [
                f"−{old.value - new.value} {new.label}" for old, new in pairs if old and new and new.value < old.value
            ]
            yield from (f"{hero.name} {loss}" for loss in lost[:1])


def foes_of(play: Play) -> frozenset[str]:
    return frozenset(creature.id for creature in play.present() if creature.side == "foes")


def sides_up(play: Play, tactics: Tactics) -> tuple[bool, bool]:
    """Whether any of the party, and any of the foes, can still fight."""
    party = foes = False
    for creature in play.present():
        if creature.side == "foes":
            foes = foes or tactics.fate(play, creature.id) == "up"
        elif creature.side != "neutral":
            party = party or tactics.fate(play, creature.id) == "up"
    return party, foes


def at_odds(play: Play, tactics: Tactics) -> bool:
    return all(sides_up(play, tactics))
