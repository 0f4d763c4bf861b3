"""What a scene keeps: its aspects, the stages that the GM has planned, and the conflict."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from vtt.engine import Play
from vtt.model import Record, TaggedRecord, Text
from vtt.rules.ardor.character.sheet import Aspect, Name

Kind = Literal["combat", "parley", "subterfuge"]
KINDS: tuple[Kind, ...] = ("combat", "parley", "subterfuge")
StakesRank = Literal[0, 8, 12]
EVERYWHERE = ""
"""The scene as a whole, in place of a span's id."""


class Stage(Record):
    """One post that intruders must get past."""

    name: Name
    guards: tuple[str, ...] = ()
    beyond: str | None = None
    """The span that the intruders reach by passing the stage."""


class Turn(Record):
    """The turn that was begun last. It stays open, for extra actions, until another begins."""

    who: str
    acted: bool = False
    extras: int = 0
    dashed: bool = False
    """The turn's last action was a successful Dash."""


class Conflict(Record):
    kind: Kind = "combat"
    round: int = 1
    order: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    """Who has begun a turn in this round."""
    turn: Turn | None = None
    reacted: tuple[str, ...] = ()
    """Who has used the free reaction since their own last turn."""
    stakes: Text = ""
    stakes_rank: StakesRank = 0
    """The injury that each loser takes; 0 for none."""
    intruders: tuple[str, ...] = ()
    """The intruders of a subterfuge in stages."""
    stage: int = 0
    spotted: bool = False


class SceneState(TaggedRecord):
    tag: ClassVar[str] = "ardor-scene"
    aspects: dict[str, tuple[Aspect, ...]] = Field(default_factory=dict)
    """The scene's aspects, by span or under EVERYWHERE."""
    stages: tuple[Stage, ...] = ()
    conflict: Conflict | None = None


def state_of(play: Play) -> SceneState:
    rules = play.scene.rules
    return rules if isinstance(rules, SceneState) else SceneState()


def keep(play: Play, **changes: Any) -> None:
    play.put(play.scene.but(rules=state_of(play).but(**changes)))


def conflict_of(play: Play) -> Conflict | None:
    return state_of(play).conflict


def change_conflict(play: Play, **changes: Any) -> None:
    if conflict := conflict_of(play):
        keep(play, conflict=conflict.but(**changes))


def current_stage(play: Play) -> Stage | None:
    """The stage that is to be decided next."""
    conflict, stages = conflict_of(play), state_of(play).stages
    if conflict and conflict.intruders and not conflict.spotted and conflict.stage < len(stages):
        return stages[conflict.stage]
    return None


def span_name(play: Play, span: str) -> str:
    if span == EVERYWHERE:
        return "the scene"
    found = play.scene.spans.get(span)
    if found is None or not (found.known or found.sky):
        return "an unexplored place"
    return found.name or ("the open sky" if found.sky else "an unnamed place")
