"""Finding clocks and triggers by their keys, and ticking clocks."""

from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.engine.view_types import Choice
from vtt.model import Campaign, Change, Clock, Key, Scheduled, Trigger
from vtt.model.changes import apply, record_at


def scheduled_at(play: Play, key: Key) -> Clock | Trigger | None:
    record = record_at(play.campaign, key)
    return record if isinstance(record, Clock | Trigger) else None


def put_at(play: Play, key: Key, record: Scheduled | None) -> None:
    play.campaign = apply(play.campaign, [Change(key, None, record)])


def is_here(play: Play, key: Key) -> bool:
    """Whether it is the campaign's, or this scene's."""
    return key[0] != "scenes" or key[1] == play.scene_id


def clocks_of(campaign: Campaign, *scenes: str) -> dict[Key, Clock]:
    """The clocks of some scenes, and then the campaign's."""
    own: dict[Key, Clock] = {
        ("scenes", scene, "clocks", name): clock
        for scene in scenes
        for name, clock in campaign.scenes[scene].clocks.items()
    }
    return own | {("clocks", name): clock for name, clock in campaign.clocks.items()}


def triggers_of(campaign: Campaign, *scenes: str) -> dict[Key, Trigger]:
    return {
        ("scenes", scene, "triggers", name): trigger
        for scene in scenes
        for name, trigger in campaign.scenes[scene].triggers.items()
    }


def scheduled_in(play: Play) -> dict[Key, Clock | Trigger]:
    """The scene's clocks, the campaign's, and the scene's triggers."""
    return {**clocks_of(play.campaign, play.scene_id), **triggers_of(play.campaign, play.scene_id)}


def find_clock(play: Play, clock: str) -> Key | None:
    """The clock that this scene knows by an id: its own, or else the campaign's."""
    return next((key for key in clocks_of(play.campaign, play.scene_id) if key[-1] == clock), None)


def clock_title(play: Play, clock: str) -> str:
    found = play.scene.clocks.get(clock) or play.campaign.clocks.get(clock)
    return found.title if found else "a missing clock"


def missing_clock(play: Play, clock: str) -> str | None:
    if find_clock(play, clock):
        return None
    return "Its clock is gone." if clock else "Add a clock first."


def clock_choices(play: Play) -> tuple[Choice, ...]:
    return tuple(Choice(clock.id, clock.title) for clock in clocks_of(play.campaign, play.scene_id).values())


def filled_to(clock: Clock, filled: int) -> Clock:
    """The clock with so many segments filled. One that is turned back from full can fill again."""
    if clock.repeats:
        return clock.but(filled=max(0, filled))
    filled = max(0, min(filled, clock.segments))
    return clock.but(filled=filled, state=clock.state if filled == clock.segments else "armed")


def tick(play: Play, key: Key, by: int) -> None:
    """Tick a clock out of its usual course, which the log notes."""
    old = scheduled_at(play, key)
    if isinstance(old, Clock) and (new := filled_to(old, old.filled + by)) != old:
        put_at(play, key, new)
        if new.filled < new.segments:
            play.log(Event(text=f"{new.title}: {new.filled} of {new.segments}", kind="gm", private=new.secret))
