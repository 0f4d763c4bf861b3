"""Which reactions the autopilot takes."""

from collections.abc import Sequence

from vtt.engine import Choose, Option, Play
from vtt.rules.skysea.autopilot.edges import push_worth, worst_edge
from vtt.rules.skysea.autopilot.knowledge import known_to
from vtt.rules.skysea.autopilot.scoring import WORTH, WORTH_A_PUSH, Outline, Stances, ranked
from vtt.rules.skysea.autopilot.temperaments import temperament_of
from vtt.rules.skysea.autopilot.usual_reactions import follow_up
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.rolls.check import Marks
from vtt.rules.skysea.space.range import friendly

_IDEAL_DIE = "8"
"""The die is the GM's to award. The autopilot takes the middle one."""


def _worth_countering(play: Play, option: Option) -> bool:
    who, attacker = option.by or "", option.on
    temper = temperament_of(play, who)
    if option.cost == "free" or attacker is None or not temper.caution:
        return True
    view = known_to(play, who)
    if attacker not in view.scene.placements:
        return False
    foe = Outline.of(sheet_of(view, attacker), stats(view, attacker).armor)
    options = ranked(view, sheet_of(view, who), foe, Stances(0, 0))
    blow = next((worth for worth, each in options if each.act.action == "melee" and not each.act.options), 0)
    return blow > WORTH["guard"] * temper.defense


def react(play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
    counter = next((option for option in options if option.offer == "counterattack"), None)
    if counter and _worth_countering(play, counter):
        return counter
    grabbed = next((option.on for option in options if option.offer == "shove"), None)
    pushes = False
    if request.about == "grabbed" and grabbed:
        view = known_to(play, options[0].by or "")
        pushes = grabbed in view.scene.placements and push_worth(view, grabbed) >= WORTH_A_PUSH
    return follow_up(play, request, options, pushes=pushes)


def _in_mortal_danger(play: Play, who: str) -> bool:
    """Whether a creature, or a friend, is a blow or a roll away from death."""
    me = play.creature(who)
    return any(
        type(sheet) is Sheet and (sheet.soul in ("dying", "detached") or (sheet.life and sheet.life + sheet.guard <= 5))
        for sheet in (each.sheet for each in play.present() if friendly(me, each))
    )


def invoke_ideal(play: Play, options: Sequence[Option]) -> Option | None:
    """Anyone's Spirit goes to a roll that saves a life. With a life in danger, what can be spared goes to blows."""
    ideal = next((each for each in options if each.offer == "invoke" and each.variant == _IDEAL_DIE), None)
    if ideal is None or ideal.by is None or ideal.on is None or ideal.urgent:
        return ideal if ideal and ideal.urgent else None
    who = ideal.by
    # A Brace die too small to Survive by itself needs more than one try at an ideal's die.
    kept = 2 if play.creature(who).in_party and stats(play, who).dice["brace"] <= Marks().difficulty else 1
    spare = sheet_of(play, who).spirit > kept and play.creature(who).opposes(play.creature(ideal.on))
    return ideal if spare and _in_mortal_danger(play, who) else None


def push_over(play: Play, request: Choose) -> Option | None:
    ways = [option for option in request.options if option.offer == "over-the-edge"]
    harm, to = worst_edge(play, ways[0].on) if ways and ways[0].on else (0, None)
    if to is None or not harm:
        return None
    spans = play.scene.spans
    return next(
        (way for way in ways if way.variant == to.span or (spans[way.variant].sky and spans[to.span].sky)), None
    )
