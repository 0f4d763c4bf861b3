"""Falls of a whole group, when the ground goes from under it. Each question is put once, for all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from vtt.engine import Option, Play
from vtt.engine.footing import LostFooting, set_down
from vtt.model import Spot
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import names, say, span_name
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.falling import catch_hold, fall, fall_words, handhold, hold_option, plunge
from vtt.rules.skysea.space.movement import flies, go

ALL_HOLD = "all-catch-hold"


async def lose_footing(play: Play, falls: Sequence[LostFooting], *, certain: bool = False) -> None:
    """Those who can fly take wing. The rest land, or have their chance to catch hold."""
    falling = []
    for each in falls:
        if type(play.creature(each.who).sheet) is not Sheet:
            set_down(play, [each], certain=certain)
        elif not (flies(play, each.who) and is_up(play, each.who)):
            falling.append(each)
        elif certain or each.drop is None:
            go(play, each.who, play.place(each.who).spot, "flying")
            say(play, "{0} takes to the air", each.who)
        else:
            play.put(play.place(each.who).moved(each.landing))
    spots = {each.who: play.place(each.who).spot for each in falling}

    def left(some: Sequence[LostFooting]) -> list[LostFooting]:
        """Those whom no edit by the GM has moved in the meantime."""
        places, spans = play.scene.placements, play.scene.spans
        return [e for e in some if e.who in places and places[e.who].spot == spots[e.who] and e.landing.span in spans]

    if not certain and not await play.offer(
        "footing",
        _lost_words(play, falling),
        lambda: _fall_option(play, left(falling)),
        pass_label="Set them down" if any(each.drop for each in falling) else "Leave them afloat",
    ):
        for each in left(falling):
            play.put(play.place(each.who).moved(_landing(play, each)))
        return
    for each in falling:
        if each.drop is not None and left([each]):
            await fall(play, each.who, _landing(play, each))
    hanging = [each for each in falling if each.drop is None]

    async def grab(*tries: tuple[LostFooting, Spot]) -> None:
        for each, hold in tries:
            if left([each]):
                hanging.remove(each)
                if not await catch_hold(play, each.who, hold):
                    plunge(play, each.who, each.landing)

    def offers() -> Iterator[Offer]:
        able = [(each, holds) for each in left(hanging) if (holds := _holds(play, each))]
        willing = [(e, holds[0]) for e, holds in able if play.creature(e.who).orders.get("catch-hold") != "never"]
        if len(willing) > 1:
            tip = "Each rolls Maneuver against 2 and 5, for the nearest edge."
            yield Offer(
                Option(None, ALL_HOLD, "All catch hold", f"{len(willing)} rolls", tip, urgent=True),
                partial(grab, *willing),
            )
        for each, holds in able:
            for hold in holds:
                option = hold_option(each.who)
                if len(holds) > 1:
                    option = replace(option, variant=hold.span, variant_label=f"To {span_name(play, hold.span)}")
                yield Offer(option, partial(grab, (each, hold)))

    while await window(
        play,
        "no-bottom",
        lambda: _hanging_words(play, left(hanging)),
        offers,
        pass_label="Let them fall" if len(hanging) > 1 else "Fall",
    ):
        pass
    for each in left(hanging):
        plunge(play, each.who, each.landing)


def _landing(play: Play, each: LostFooting) -> Spot:
    """Where a fall ends, even if the GM has taken that perch away in the meantime."""
    return each.landing if play.scene.has(each.landing) else Spot(span=each.landing.span)


def _holds(play: Play, each: LostFooting) -> list[Spot]:
    if not is_up(play, each.who):
        return []
    spans = play.scene.spans
    holds = [hold for hold in each.holds if hold.span in spans and not spans[hold.span].sky]
    return holds or ([hold] if (hold := handhold(play, each.who)) else [])


def _seen(play: Play, falls: Sequence[LostFooting]) -> list[str]:
    """Those whom a question may name, since the players read it too."""
    return [each.who for each in falls if not (play.staged(each.who) or play.ruleset.unnoticed(play, each.who))]


def _hanging_words(play: Play, falls: Sequence[LostFooting]) -> str:
    seen = _seen(play, falls)
    return f"{names(play, seen) or 'Someone'} {'are falling' if len(seen) > 1 else 'is falling, with no ground below'}"


def _lost_words(play: Play, falls: Sequence[LostFooting]) -> str:
    if not (play.narrate and falls):
        return ""
    return f"{names(play, (each.who for each in falls))} {'have' if len(falls) > 1 else 'has'} lost their footing"


def _fall_option(play: Play, falls: Sequence[LostFooting]) -> list[Option]:
    if not falls:
        return []
    costs = {each.who: fall_words(play, each.who, each.landing) for each in falls}
    label = "They all fall" if len(falls) > 1 else f"{play.name(falls[0].who)} falls"
    tip = "\n".join(f"{play.name(who)}: {cost}" for who, cost in costs.items()) if len(falls) > 1 else ""
    alike = set(costs.values())
    return [Option(None, "fall", label, alike.pop() if len(alike) == 1 else "", tip)]
