"""What a scene keeps for the rules: the round, all that lasts, and arms on the ground."""

from collections.abc import Callable
from itertools import filterfalse
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from vtt.engine import Play
from vtt.model import Point, Record, Spot, TaggedRecord, Text
from vtt.rules.skysea.content.ability_schema import Boon
from vtt.rules.skysea.terms import Kind, Trait


class Lasting(Record):
    """Something that lasts `on` one creature because of another, or of itself. conditions.py says for how long."""

    kind: Kind
    on: str
    by: str
    """The cause; for hiding, the observer."""
    amount: Annotated[int, Field(ge=-99_999, le=99_999)] = 0
    traits: tuple[Trait, ...] = ()
    text: Text = ""
    spot: Spot | None = None
    """The footing that was left."""
    boon: Boon | None = None


class Lying(Record):
    """An armament on the ground."""

    arm: str
    span: str
    charges: int | None = None
    owner: str | None = None
    """The member of the party who will take the armament back after the fight."""
    at: Point | None = None
    """The point, only for drawing."""


class Fight(Record):
    """The round. `first` is the round of those who strike first."""

    round: int = 1
    side: Literal["first", "heroes", "foes"] = "heroes"
    waiting: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()


class State(TaggedRecord):
    tag: ClassVar[str] = "skysea.scene"
    fight: Fight | None = None
    lasting: tuple[Lasting, ...] = ()
    ground: tuple[Lying, ...] = ()
    engaged: tuple[tuple[str, str, int], ...] = ()
    """Who has traded melee with whom, and in which round."""


_EMPTY = State.model_construct()


def state_of(play: Play) -> State:
    rules = play.campaign.scenes[play.scene_id].rules
    return rules if type(rules) is State else _EMPTY


def set_state(play: Play, **changes: Any) -> None:
    play.put(play.scene.but(rules=state_of(play).but(**changes)))


def fight_of(play: Play) -> Fight | None:
    return state_of(play).fight


def find(play: Play, kind: Kind, on: str | None = None, by: str | None = None) -> list[Lasting]:
    # No comprehension and no `state_of`, since each is one more call, and every rule asks.
    found, rules = [], play.campaign.scenes[play.scene_id].rules
    for row in rules.lasting if type(rules) is State else ():
        if row.kind == kind and on in (None, row.on) and by in (None, row.by):
            found.append(row)
    return found


def start(play: Play, row: Lasting) -> None:
    """Add something that lasts, in place of its like between the same two."""
    key = row.kind, row.on, row.by, row.boon
    rest = (old for old in state_of(play).lasting if (old.kind, old.on, old.by, old.boon) != key)
    set_state(play, lasting=(*rest, row))


def stop_where(play: Play, over: Callable[[Lasting], bool]) -> None:
    rows = state_of(play).lasting
    if rows and len(kept := tuple(filterfalse(over, rows))) < len(rows):
        set_state(play, lasting=kept)


def stop(play: Play, kind: Kind, on: str | None = None, by: str | None = None) -> bool:
    """End what `find` would find. True if there was any."""
    if not find(play, kind, on, by):
        return False
    stop_where(play, lambda row: row.kind == kind and on in (None, row.on) and by in (None, row.by))
    return True


def still_lasts(play: Play, row: Lasting) -> bool:
    """Whether this very row lasts, and not an equal one that has taken its place."""
    return any(row is other for other in state_of(play).lasting)


def held_by(play: Play, who: str) -> str | None:
    """Why someone who is held can't move or maneuver."""
    rows = find(play, "held", who)
    return f"Held by {play.name(rows[0].by)}." if rows else None


def hidden_from(play: Play, who: str, observer: str) -> bool:
    if play.in_ambush(who) and play.creature(who).in_party != play.creature(observer).in_party:
        return True
    return bool(find(play, "hidden", who, observer))


def hiding_of(play: Play, who: str) -> list[Lasting]:
    """An action ends the hiding that it began with, and not any that it gave."""
    return [row for row in state_of(play).lasting if row.on == who and row.kind in ("hidden", "covered")]


def stop_these(play: Play, rows: list[Lasting]) -> None:
    stop_where(play, lambda row: any(row is each for each in rows))


def stop_hiding(play: Play, who: str) -> None:
    """End what a creature won by Hide. One that the GM has staged stays unseen."""
    stop_where(play, lambda row: row.on == who and row.kind in ("hidden", "covered"))


def come_out(play: Play, who: str) -> None:
    """Be seen by everyone."""
    stop_hiding(play, who)
    play.end_ambush(who)


def in_hold(play: Play, who: str) -> bool:
    """Whether a creature holds, or is held, at arm's length."""
    return any(who in (row.on, row.by) and "afar" not in row.traits for row in find(play, "held"))
