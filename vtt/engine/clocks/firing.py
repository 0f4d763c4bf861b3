"""After each command: tick the clocks, see what has fired, and ask the GM whether it happens now."""

from collections.abc import Iterator

from vtt.engine.clocks.ticking import clocks_of, filled_to, is_here, put_at, scheduled_at, scheduled_in, triggers_of
from vtt.engine.clocks.words import moment, sentence, title_of
from vtt.engine.effects.base import Cause, apply_effects, creature_names, effects_in_words, is_ground, span_title
from vtt.engine.events import Event, Line
from vtt.engine.people.following import follow_people
from vtt.engine.people.town import meet_raid
from vtt.engine.play import Play
from vtt.engine.requests import Option
from vtt.engine.reveal import explore_entered
from vtt.model import Clock, Key, Trigger
from vtt.words import capitalised

MOST_FIRINGS = 60
"""Clocks that tick each other may never stop. After so many in one step, the rest wait for the GM."""


async def fire_triggers(play: Play) -> None:
    """Follow up all that has happened since `play.watched`, and then all that this sets off in turn."""
    await meet_raid(play)
    follow_people(play)
    campaign, scene = play.campaign, play.scene
    if not (scene.triggers or scene.clocks or campaign.clocks or campaign.day != play.watched.day):
        play.watched = campaign
        return
    queue = _fired(play)
    for _ in range(MOST_FIRINGS):
        if not queue:
            return
        await _ask(play, queue.pop(0))
        follow_people(play)
        queue = list(dict.fromkeys(queue + _fired(play)))


def _fired(play: Play) -> list[Key]:
    """Mark what has fired as waiting. Returns those of them that are here, to be asked about."""
    was, entered = Play(play.ruleset, play.watched, play.scene_id), play.entered
    if play.scene_id not in was.campaign.scenes:
        was = play
    rules, campaign = play.ruleset.effects, play.campaign
    old, new, days = rules.round_number(was), rules.round_number(play), campaign.day - was.campaign.day
    new_round = new if new != old else 0
    due: list[Key] = []
    if new_round or days > 0:
        due += [key for key, each in scheduled_in(play).items() if each.state == "waiting"]
    for key, clock in clocks_of(campaign, *(campaign.scenes if days > 0 else [play.scene_id])).items():
        # A round counts once it is over.
        by = days if clock.ticks == "day" else new - old if clock.ticks == "round" and old and is_here(play, key) else 0
        if by > 0 and clock.state != "spent":
            put_at(play, key, clock := filled_to(clock, clock.filled + by))
        if clock.state == "armed" and clock.filled >= clock.segments:
            due += _fill(play, key, clock)
    for trigger in play.scene.triggers.values():
        if trigger.state != "spent" and (who := _set_off_by(was, play, trigger, new_round, entered)) is not None:
            due.append(("scenes", play.scene_id, "triggers", trigger.id))
            put_at(play, due[-1], trigger.but(state="waiting", by=who))
    play.watched, play.entered = play.campaign, []
    return list(dict.fromkeys(due))


def _set_off_by(
    was: Play, play: Play, trigger: Trigger, new_round: int, entered: list[tuple[str, str]]
) -> tuple[str, ...] | None:
    """Those who have set a trigger off, which may be nobody; None when it has not fired."""
    match trigger.when:
        case "round" if new_round >= trigger.round:
            return ()
        case "enters" if entered and is_ground(play, trigger.span):
            came = dict.fromkeys(who for who, span in entered if span == trigger.span and who in play.scene.placements)
            return tuple(who for who in came if _counts(play, trigger, who)) or None
        case "drops" if _standing(play, trigger.creature) is False and _standing(was, trigger.creature):
            return (trigger.creature,)
    return None


def _counts(play: Play, trigger: Trigger, who: str) -> bool:
    creature = play.creature(who)
    return {"party": creature.in_party, "foes": creature.side == "foes", "anyone": True}[trigger.side]


def _standing(play: Play, who: str) -> bool | None:
    """None for a marker, and for someone who is not in the scene."""
    place = play.scene.placements.get(who)
    if place is None or play.creature(who).sheet is None:
        return None
    return place.stance != "plunging" and play.ruleset.life(play, who) > 0


def _fill(play: Play, key: Key, clock: Clock) -> list[Key]:
    """A clock is full. Its effects, and the triggers on it, wait in their own scenes."""
    rest = clock.filled - clock.segments
    if clock.effects:
        put_at(play, key, clock.but(state="waiting", filled=rest if clock.repeats else clock.filled))
    else:
        put_at(play, key, clock.but(filled=rest % clock.segments) if clock.repeats else clock.but(state="spent"))
    play.log(Event(text=f"“{clock.title}” is full", kind="round", private=clock.secret or not is_here(play, key)))
    scenes = play.campaign.scenes
    watching = [key[1]] if key[0] == "scenes" else [name for name in scenes if clock.id not in scenes[name].clocks]
    due = [key] if clock.effects else []
    for other, trigger in triggers_of(play.campaign, *watching).items():
        if trigger.when == "clock" and trigger.clock == clock.id and trigger.state != "spent":
            put_at(play, other, trigger.but(state="waiting"))
            due.append(other)
    for scene in dict.fromkeys(each[1] for each in due if not is_here(play, each)):
        text = f"The effects of {clock.title} wait in {scenes[scene].name or 'another scene'}"
        play.log(Event(text=text, kind="gm", private=True))
    return [each for each in due if is_here(play, each)]


def _question(play: Play, record: Clock | Trigger) -> str:
    what = moment(play, record)
    if isinstance(record, Trigger):
        if record.when == "enters" and record.by:
            what = f"{creature_names(play, record.by)} entered {span_title(play, record.span)}"
        elif record.when == "round":
            what = f"round {play.ruleset.effects.round_number(play) or record.round}"
        what = f"{record.name} ({what})" if record.name else what
    return f"{capitalised(what)} → {effects_in_words(play, record.effects)}"


async def _ask(play: Play, key: Key) -> None:
    def options() -> Iterator[Option]:
        if (record := scheduled_at(play, key)) and record.state == "waiting":
            yield Option(None, "now", "Now", tip=sentence(play, record) if play.narrate else "")
            yield Option(None, "later", "Later", "next round or day", "It also waits among the clocks and triggers.")
            yield Option(None, "never", "Never", "disarm it", "It can be armed again among the clocks and triggers.")

    record = scheduled_at(play, key)
    question = _question(play, record) if record and play.narrate else ""
    answer = await play.offer("trigger", question, options, must=True, secret=True)
    if answer is None or (record := scheduled_at(play, key)) is None:
        return
    if answer.offer == "now":
        before = play.campaign
        await fire(play, key, record)
        await play.ruleset.settle(play, before)
        explore_entered(play, before)
    elif answer.offer == "never":
        put_at(play, key, record.but(state="spent"))


async def fire(play: Play, key: Key, record: Clock | Trigger) -> None:
    """Let the effects happen."""
    done = record.but(state="armed" if record.repeats else "spent")
    if isinstance(record, Clock):
        put_at(play, key, done)
        cause = Cause("" if record.secret else record.name)
    else:
        put_at(play, key, done.but(by=()))
        cause = Cause(by=record.by)
    if play.narrate:
        lines = (Line(text=sentence(play, record)),)
        play.log(Event(text=f"Set off: {title_of(play, record)}", lines=lines, kind="gm", private=True))
    await apply_effects(play, record.effects, cause)
