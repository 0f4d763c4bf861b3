"""What the clocks and triggers will bring by the mere passing of rounds."""

from collections.abc import Iterator

from vtt.engine.effects.base import Effect, as_effects
from vtt.engine.play import Play
from vtt.model import Clock, Trigger


def _clock_of(play: Play, record: Clock | Trigger) -> Clock | None:
    if isinstance(record, Clock):
        return record
    return (
        play.scene.clocks.get(record.clock) or play.campaign.clocks.get(record.clock)
        if record.when == "clock"
        else None
    )


def rounds_until(play: Play, record: Clock | Trigger) -> int | None:
    """1 for what happens as the next round starts. None for what waits on something other than rounds."""
    if record.state != "armed":
        return 1 if record.state == "waiting" else None
    if isinstance(record, Trigger) and record.when == "round":
        return max(1, record.round - play.ruleset.effects.round_number(play))
    clock = _clock_of(play, record)
    running = clock and clock.ticks == "round" and clock.state == "armed"
    return max(1, clock.segments - clock.filled) if clock and running else None


def coming(play: Play, rounds: int, *, public: bool = False, repeating: bool = True) -> Iterator[Effect]:
    """The effects due within so many rounds. The `public` ones are those that a clock in plain view counts down to."""
    scene = play.scene
    records: list[Clock | Trigger] = [*scene.clocks.values(), *play.campaign.clocks.values(), *scene.triggers.values()]
    for record in records:
        wait = rounds_until(play, record)
        due = wait is not None and wait <= rounds and (repeating or not record.repeats)
        if due and (not public or ((clock := _clock_of(play, record)) and not clock.secret)):
            yield from as_effects(record.effects)
