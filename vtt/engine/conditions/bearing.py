"""Gaining a condition, counting its rounds off, and ending it."""

from collections.abc import Iterable

from vtt.engine.conditions.words import length_words, modifier_words, what_it_does
from vtt.engine.effects.base import Cause, apply_effects
from vtt.engine.events import Event, Line, plain
from vtt.engine.play import Play
from vtt.model.condition import ActiveCondition
from vtt.words import capitalised


def borne(play: Play, who: str, key: str) -> ActiveCondition | None:
    creature = play.campaign.creatures.get(who)
    return next((each for each in creature.active_conditions if each.key == key), None) if creature else None


def _put(play: Play, who: str, condition: ActiveCondition) -> None:
    creature = play.creature(who)
    held = {each.key: each for each in (*creature.active_conditions, condition)}
    play.put(creature.but(active_conditions=tuple(held.values())))


def as_players_know(condition: ActiveCondition) -> ActiveCondition:
    """Of what it does each turn they know its bearer's losses and gains. Anything else may name a secret."""
    own = (each for each in condition.each_turn if each.tag == "effect.number" and dict(each)["whom"] == "cause")
    return condition.but(each_turn=tuple(own))


def give(play: Play, who: str, condition: ActiveCondition) -> None:
    """It replaces one of the same name, and starts with its bearer's next turn."""
    _put(play, who, condition.but(counted=play.ruleset.effects.last_turn(play, who)))
    if play.narrate:
        does, known = (capitalised(what_it_does(play, each)) for each in (condition, as_players_know(condition)))
        text = f"{play.name(who)}: {condition.name}, {length_words(condition.length)}"
        play.log(Event(text=text, lines=(Line(text=does, safe=known or None),) if does else (), actor=who))


def end(play: Play, who: str, key: str) -> None:
    if condition := borne(play, who, key):
        creature = play.creature(who)
        play.put(creature.but(active_conditions=tuple(each for each in creature.active_conditions if each.key != key)))
        play.log(Event(text=f"{condition.name} ends for {creature.name}", actor=who))


def end_by_rest(play: Play, everyone: Iterable[str]) -> None:
    """A rest outlasts any number of rounds too."""
    for who in everyone:
        for condition in play.creature(who).active_conditions:
            if condition.length != "removed":
                end(play, who, condition.key)


def roll_modifier(play: Play, who: str) -> tuple[int, tuple[Line, ...]]:
    """What a creature's conditions add to its roll, and the lines that name them."""
    found = [each for each in play.creature(who).active_conditions if each.modifier]
    lines = (plain(f"{play.name(who)}: {modifier_words(each)} {each.name}") for each in found)
    return sum(each.modifier for each in found), tuple(lines)


async def pass_round(play: Play, who: str, condition: ActiveCondition) -> None:
    """Let the condition have its effect, and count one round off."""
    before, left = play.campaign, None if condition.rounds is None else condition.rounds - 1
    _put(play, who, condition.but(length=left or condition.length))
    if condition.each_turn and (play.creature(who).in_party or _is_standing(play, who)):
        rest = "" if left is None else f", {length_words(left)} left" if left else ", for the last time"
        play.log(Event(text=f"{play.name(who)}: {condition.name}{rest}", actor=who))
        # A staged creature's condition has no name in the entries of those whom it touches.
        await apply_effects(play, condition.each_turn, Cause("" if play.staged(who) else condition.name, (who,)))
        await play.ruleset.settle(play, before)
    if left == 0:
        end(play, who, condition.key)


def _is_standing(play: Play, who: str) -> bool:
    creature = play.creature(who)
    return creature.status == "present" and (creature.sheet is None or play.ruleset.life(play, who) > 0)


async def count_rounds(play: Play) -> None:
    """After each command: the conditions of those whose turn is over take effect, and count down."""
    creatures = play.campaign.creatures
    held = [(who, each.key) for who in play.scene.placements for each in creatures[who].active_conditions]
    for who, key in held:
        # An earlier effect, or an edit while one was asking, may have changed anything.
        condition = borne(play, who, key) if who in play.scene.placements else None
        if condition is None or (turn := play.ruleset.effects.last_turn(play, who)) == condition.counted:
            continue
        if turn is None and condition.rounds:
            end(play, who, key)
        elif turn is None or condition.counted is None or turn < condition.counted:
            _put(play, who, condition.but(counted=turn))
        # A modifier holds for the whole of its last turn.
        elif not (condition.rounds == 1 and condition.modifier and play.ruleset.effects.may_act_again(play, who)):
            await pass_round(play, who, condition.but(counted=turn))
