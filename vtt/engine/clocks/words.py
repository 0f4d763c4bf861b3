"""Clocks and triggers in words, and as marks on the map."""

from collections.abc import Iterator, Mapping, Sequence

from vtt.engine.clocks.ticking import clock_title, missing_clock, scheduled_in
from vtt.engine.effects.base import (
    CreatureEffect,
    creature_names,
    effects_in,
    effects_in_words,
    is_ground,
    missing_span,
    span_title,
)
from vtt.engine.play import Play
from vtt.engine.view_types import Badge
from vtt.model import Clock, Trigger
from vtt.model.clock import Ticks
from vtt.words import capitalised

TICKS: dict[Ticks, str] = {"round": "each round", "day": "each day", "gm": "by the GM"}
SIDES = {"party": "one of the party", "foes": "a foe", "anyone": "anyone"}


def moment(play: Play, record: Clock | Trigger) -> str:
    """What sets it off, to follow 'when'."""
    if isinstance(record, Clock):
        return f"“{record.title}” fills"
    match record.when:
        case "round":
            return f"round {record.round}{', or any later one,' * record.repeats} starts"
        case "enters":
            return f"{SIDES[record.side]} enters {span_title(play, record.span)}"
        case "drops":
            return f"{creature_names(play, [record.creature])} drops"
        case "clock":
            return f"“{clock_title(play, record.clock)}” fills"


def title_of(play: Play, record: Clock | Trigger) -> str:
    return record.title if isinstance(record, Clock) else record.name or capitalised(moment(play, record))


def sentence(play: Play, record: Clock | Trigger) -> str:
    """The whole of it: 'When round 3 starts → Rope bridge collapses'."""
    effects = effects_in_words(play, record.effects)
    return f"When {moment(play, record)} → {effects}" if effects else ""


def fault_of(play: Play, record: Clock | Trigger) -> str | None:
    """Why it can never fire, or why one of its effects would be skipped."""
    own = None
    if isinstance(record, Trigger):
        if record.when == "enters":
            own = missing_span(play, record.span)
        elif record.when == "clock":
            own = missing_clock(play, record.clock)
        elif record.when == "drops" and record.creature not in play.campaign.creatures:
            own = "Its creature is gone." if record.creature else "Choose a creature."
    by_someone = isinstance(record, Trigger) and record.when in ("enters", "drops")
    if not by_someone and any(isinstance(each, CreatureEffect) and each.whom == "cause" for each in record.effects):
        own = own or "Nobody sets off a round or a clock. Choose whom the effect is for."
    faults = (f"{each.title}: {fault}" for each in effects_in(record.effects) if (fault := each.missing(play)))
    return own or next(faults, None)


def _live(play: Play) -> Iterator[Clock | Trigger]:
    return (each for each in scheduled_in(play).values() if each.state != "spent")


def _badge(play: Play, record: Clock | Trigger) -> Badge:
    kind = "Clock" if isinstance(record, Clock) else "Trigger"
    return Badge(f"{kind}:{record.id}", f"{kind}: {record.name}" if record.name else kind, sentence(play, record))


def with_span_marks(play: Play, badges: Mapping[str, Sequence[Badge]]) -> Mapping[str, Sequence[Badge]]:
    """The spans' badges, with one wherever something that is armed watches or acts. Players' plays hold none."""
    for record in _live(play):
        spans = {span for each in effects_in(record.effects) for span in each.places(play)}
        if isinstance(record, Trigger) and record.when == "enters":
            spans.add(record.span)
        for span in sorted(span for span in spans if is_ground(play, span)):
            badges = {**badges, span: [*badges.get(span, ()), _badge(play, record)]}
    return badges


def creature_marks(play: Play, who: str) -> list[Badge]:
    watching = (each for each in play.scene.triggers.values() if each.when == "drops" and each.state != "spent")
    return [_badge(play, each) for each in watching if each.creature == who]
