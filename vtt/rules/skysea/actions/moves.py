"""Reposition, diving, Run/Climb, and taking up a place in or behind a threshold."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from vtt.engine import Choice, CreatureCommand, Field, Giver, Option, Play, Refusal
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.costs import PAY, Cost, cant_pay, choose_pool, usual_pay
from vtt.rules.skysea.combat.damage import change, is_up, leave_threshold
from vtt.rules.skysea.combat.log import say, spans
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import fight_of
from vtt.rules.skysea.combat.turns import MOVE, has_moved, out_of_turn, reach_stage
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.movement import (
    around,
    cant_hold_threshold,
    cant_step,
    flies,
    go,
    next_hold,
    pinned,
    spot_words,
    steps_from,
)
from vtt.rules.skysea.space.range import features_in, friendly
from vtt.rules.skysea.space.roaming import way_to
from vtt.rules.skysea.terms import ActionDie, Defense
from vtt.words import capitalised

_IN_A_FIGHT = "A fight is under way."


def _destinations(play: Play, act: TakeAction, *, climbing: bool) -> Field:
    start = act.via or play.place(act.who)
    spots = list(around(play, act.who, start, climbing=climbing))
    spots += [act.to] if act.to and act.to not in spots else []
    choices = []
    for to in spots:
        refusal, words = cant_step(play, act.who, start, to, climbing=climbing), spot_words(play, start, to)
        if to == act.to or not refusal or (to.span != start.span and not play.scene.spans[to.span].sky):
            choices.append(Choice(to, capitalised(words), barred=(refusal or "").rstrip(".")))
    alike = [choice.label for choice in choices]
    for n, label in enumerate(alike):
        if alike.count(label) > 1:
            choices[n] = replace(choices[n], label=f"{label} ({alike[: n + 1].count(label)})")
    return Field("to", "Where", "one", tuple(choices))


def _cant_reposition(play: Play, act: TakeAction, to: Spot) -> str | None:
    if act.free:
        reason = pinned(play, act.who) or cant_step(play, act.who, play.place(act.who), to)
        return _IN_A_FIGHT if fight_of(play) else reason
    if has_moved(play, act.who):
        return "Has repositioned already: Run/Climb goes further."
    who, pool = act.who, act.pay or usual_pay(play, act.who)
    return pinned(play, who) or cant_step(play, who, play.place(who), to) or cant_pay(play, who, {pool: 1})


async def _reposition(play: Play, act: TakeAction, to: Spot) -> None:
    pool = await choose_pool(play, act.who, act.pay, usual_pay(play, act.who))
    words = spot_words(play, play.place(act.who), to) if play.narrate else ""
    say(play, "{0} repositions " + words, act.who, kind="move", path=go(play, act.who, to))
    change(play, act.who, **{str(pool): -1})
    reach_stage(play, act.who, MOVE, "moved")


class Going(ActionRule):
    form, group, climbing = True, "Move", False

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if act.to else "There is nowhere to go."

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(to=next(iter(steps_from(play, act.who, climbing=self.climbing)), None)),)

    def verb(self, play: Play, act: TakeAction) -> str:
        known = act.to and not act.not_there(play)
        return self.does + (f" {spot_words(play, play.place(act.who), act.to)}" if act.to and known else "")


class Reposition(Going):
    id, name, does, rank, stage = "reposition", "Reposition", "{0} repositions", 55, MOVE
    text = (
        "Before you act, pay 1 Guard or Awareness to cross one link: on the level, by stairs, or one level down. A "
        "flier or floater can rise by one instead. Dragging the token does the same."
    )

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        assert act.to is not None
        return _cant_reposition(play, act, act.to)

    def remarks(self, play: Play, act: TakeAction) -> str:
        return "free outside a fight" if act.free else f"costs 1 {(act.pay or usual_pay(play, act.who)).title()}"

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return super().offered(play, act.but(free=not fight_of(play)))

    def stage_of(self, play: Play, act: TakeAction) -> int | None:
        return None if act.free else self.stage

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return _destinations(play, act, climbing=False), *([] if act.free else [Field("pay", "Pay", "one", PAY)])

    async def run(self, play: Play, act: TakeAction) -> None:
        assert act.to is not None
        await (Walk(who=act.who, to=act.to).run(play) if act.free else _reposition(play, act, act.to))


class Dive(ActionRule):
    id, name, does, rank, stage, group, form = "dive", "Dive", "{0} dives", 54, 0, "Move", True
    text = "A flier comes down any distance for free, before it acts."

    def end(self, play: Play, act: TakeAction) -> Spot:
        place = play.place(act.who)
        return act.to or Spot(span=place.span, at=place.at, height=place.height - act.amount)

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        place, to = play.place(act.who), self.end(play, act)
        if to.span != place.span or to.height >= place.height:
            return "A dive goes down."
        lowest = -10_000 if play.scene.spans[to.span].sky else 0
        return f"The ground is {spans(place.height)} down." if to.height < lowest else None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if not flies(play, act.who):
            return "Only a flier can dive."
        return pinned(play, act.who) or cant_hold_threshold(play, act.who, self.end(play, act))

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        height = play.place(act.who).height
        return (act.but(amount=max(1, height - 1)),) if height > 0 and flies(play, act.who) else ()

    def remarks(self, play: Play, act: TakeAction) -> str:
        return "free"

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return (Field("amount", "Spans down", "number", low=1, high=max(1, play.place(act.who).height)),)

    async def run(self, play: Play, act: TakeAction) -> None:
        to = self.end(play, act)
        text = "{0} dives " + spans(play.place(act.who).height - to.height)
        say(play, text, act.who, kind="move", path=go(play, act.who, to))


def best_die(play: Play, who: str, dice: Sequence[ActionDie]) -> ActionDie:
    return max(dice, key=stats(play, who).dice.__getitem__)


class RunClimb(Going):
    id, name, does, rank, climbing = "run-climb", "Run/Climb", "{0} runs or climbs", 56, True
    only_moves = True
    text = (
        "Roll Brace or Maneuver against 2 and 5 to cross one more link, or go one vertical span up or down. After a "
        "partial it costs 1 Stamina (Brace) or 1 Awareness (Maneuver). A failure is not a fall."
    )

    def end(self, play: Play, act: TakeAction) -> Spot:
        assert act.to is not None
        return next_hold(play, act.who, act.via or play.place(act.who), act.to)

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return (
            "Run/Climb takes Brace or Maneuver." if act.die in ("attack", "compel") else super().impossible(play, act)
        )

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        start, to = act.via or play.place(act.who), self.end(play, act)
        return (_cant_reposition(play, act, act.via) if act.via else pinned(play, act.who)) or cant_step(
            play, act.who, start, to, climbing=True
        )

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        die = act.die or best_die(play, act.who, ("maneuver", "brace"))
        return (self.challenge(play, act, die),)

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        dice = stats(play, act.who).dice
        either = (Choice(die, f"{die.title()} (d{dice[die]})") for die in ("brace", "maneuver"))
        choices = Choice(None, "The better"), *either
        return _destinations(play, act, climbing=True), Field("die", "Die", "one", choices), *MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        who, to = act.who, self.end(play, act)
        if act.via:
            await _reposition(play, act, act.via)
        check, start = self.checks(play, act)[0], play.place(who)
        verb = "run" if play.scene.elevation(to) == play.scene.elevation(start) else "climb"
        words = spot_words(play, start, to) if play.narrate else ""
        outcome = await check.make(f"{{0}} tries to {verb} {words}")
        pool: Defense = "stamina" if check.die == "brace" else "awareness"

        async def advance(cost: Cost) -> None:
            if not act.not_there(play):
                say(play, f"{{0}} {verb}s {words}", who, kind="move", path=go(play, who, to))
                change(play, who, **{str(name): -amount for name, amount in cost.items()})

        def offers() -> Iterator[Offer]:
            if not cant_pay(play, who, {pool: 1}):
                tip = "A partial Run/Climb gets there only at a cost."
                yield Offer(Option(who, "advance", "Advance", f"1 {pool.title()}", tip), lambda: advance({pool: 1}))

        if outcome == "success" or (outcome == "partial" and "sure-climb" in stats(play, who).gifts):
            await advance({})
        elif outcome == "partial":
            await window(
                play, "advance", lambda: f"{play.name(who)} can get there, at a cost", offers, pass_label="Stay"
            )


MARKS = Field("threat", "Threat", "number", gm_only=True), Field("difficulty", "Difficulty", "number", gm_only=True)


class Threshold(ActionRule):
    id, name, does, rank, stage, group = "threshold", "Hold the threshold", "{0} takes up a place", 57, None, "Move"
    text = (
        "Takes no action, on your own turn. On a link you are in reach of both sides, and enemies can't cross it on "
        "foot. No melee passes between them and those behind you. You can't Evade or Outflank there, or be "
        "outflanked. A successful Shove pushes you out."
    )
    remark = "no action"

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        place = play.place(act.who)
        if act.to and (act.to.span, act.to.height) != (place.span, place.height):
            return "Come down first." if act.to.span == place.span else "That threshold is not in this span."
        unable = out_of_turn(play, act.who) or pinned(play, act.who)
        return unable or (cant_hold_threshold(play, act.who, act.to) if act.to else None)

    def offered(self, play: Play, act: TakeAction) -> Iterator[TakeAction]:
        scene, place = play.scene, play.place(act.who)
        if place.threshold:
            yield act
        for gate in (each for span in (place.span, *play.graph.ways(place.span)) for each in features_in(play, span)):
            link = scene.links.get(gate.link or "")
            if (
                gate.threshold
                and gate.id != place.threshold
                and play.knows(act.who, gate)
                and (link is None or play.knows(act.who, link))
                and place.span in ((link.a, link.b) if link else (gate.span,))
            ):
                at = gate.at if gate.span == place.span else place.at
                yield act.but(to=Spot(span=place.span, at=at, threshold=gate.id))

    def card(self, play: Play, act: TakeAction) -> str:
        return act.to.threshold or "" if act.to else ""

    def title(self, play: Play, act: TakeAction) -> str:
        gate = play.scene.features.get(self.card(play, act))
        return f"Stand in the {(gate.name or 'threshold').lower()}" if gate else "Leave the threshold"

    async def run(self, play: Play, act: TakeAction) -> None:
        leave_threshold(play, act.who)
        if act.to:
            play.put(play.place(act.who).moved(act.to))
        say(play, "{0} stands in the threshold" if act.to else "{0} leaves the threshold", act.who, kind="move")


class Shelter(ActionRule):
    id, name, does, rank, stage, group = "shelter", "Get behind", "{0} gets behind {1}", 58, None, "Move"
    aims = "friend"
    text = "Takes no action, on your own turn. While your ally holds the threshold, no melee passes to or from you."
    remark = "no action"

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        held = act.aim != act.who and play.place(act.aim).threshold
        return None if held else f"{play.name(act.aim)} is not in a threshold."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if not friendly(play.creature(act.who), play.creature(act.aim)):
            return f"{play.name(act.aim)} is not an ally."
        in_one = play.place(act.who).threshold
        unable = out_of_turn(play, act.who) or pinned(play, act.who)
        return unable or (f"{play.name(act.who)} is in a threshold." if in_one else None)

    def offered(self, play: Play, act: TakeAction) -> Iterator[TakeAction]:
        here, me = play.place(act.who), play.creature(act.who)
        for place in play.scene.placements.values():
            if (
                place.threshold
                and play.scene.same_span(place, here)
                and place is not here
                and friendly(me, play.creature(place.id))
            ):
                yield act.but(target=place.id)

    def card(self, play: Play, act: TakeAction) -> str:
        return act.target or ""

    def title(self, play: Play, act: TakeAction) -> str:
        return "Step out" if play.place(act.who).behind == act.target else self.name

    async def run(self, play: Play, act: TakeAction) -> None:
        place = play.place(act.who)
        leaving = place.behind == act.target
        play.put(place.but(behind=None if leaving else act.target))
        say(play, "{0} steps out from behind {1}" if leaving else self.does, act.who, act.aim, kind="move")


class Walk(CreatureCommand):
    """A move that costs nothing: within a span, outside a fight, or by a token that flies freely."""

    tag: ClassVar[str] = "skysea.walk"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    to: Spot

    def label(self, play: Play) -> str:
        return f"Move {play.name(self.who)}"

    def stays(self, play: Play) -> bool:
        place = play.place(self.who)
        return (place.span, place.height) == (self.to.span, self.to.height)

    def barred(self, play: Play) -> Refusal | None:
        who, to = self.who, self.to
        if absent := TakeAction(who=who, action="reposition", to=to).not_there(play):
            return Refusal(absent, waivable=False)
        reason = cant_hold_threshold(play, who, to)
        if to.threshold != play.place(who).threshold or not self.stays(play):
            reason = reason or pinned(play, who) or (None if is_up(play, who) else f"{play.name(who)} can't move.")
        if to.threshold != play.place(who).threshold:
            reason = reason or out_of_turn(play, who)
        if not reason and not self.stays(play) and not role_of(play, who).flies_freely:
            if fight_of(play):
                reason = _IN_A_FIGHT
            elif way_to(play, who, to) is None:
                reason = "No way leads there."
        return Refusal(reason) if reason else None

    async def run(self, play: Play) -> None:
        who, to, was = self.who, self.to, play.place(self.who)
        if to.threshold != was.threshold:
            leave_threshold(play, who)
        if not self.stays(play):
            play.entered += [(who, span) for span in way_to(play, who, to) or ()]
            say(play, "{0} moves " + spot_words(play, was, to), who, kind="move", path=go(play, who, to))
            return
        play.put(was.moved(to).but(behind=None if to.threshold else was.behind))
        if to.threshold != was.threshold:
            say(play, "{0} stands in the threshold" if to.threshold else "{0} leaves the threshold", who, kind="move")
