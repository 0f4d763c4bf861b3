"""The GM's commands for clocks and triggers, each of which is known by its key."""

from typing import ClassVar

from vtt.engine.clocks.firing import fire
from vtt.engine.clocks.ticking import clocks_of, filled_to, is_here, put_at, scheduled_at, tick
from vtt.engine.clocks.words import fault_of, title_of
from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.effects.base import effects_in
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import Clock, Key, Trigger, fresh_id


class SetClock(Command):
    """Add a clock, or with `old` replace one, perhaps moving it between the scene and the campaign."""

    tag: ClassVar[str] = "set-clock"
    given_by: ClassVar[Giver] = "gm"
    clock: Clock
    old: Key | None = None
    in_campaign: bool = False

    def label(self, play: Play) -> str:
        return f"{'Edit' if self.old else 'Add'} the clock {self.clock.title}"

    def barred(self, play: Play) -> Refusal | None:
        if not self.clock.name.strip():
            return Refusal("Name the clock.", waivable=False)
        if self.in_campaign and any(each.needs_map or each.places(play) for each in effects_in(self.clock.effects)):
            return Refusal("A clock of the campaign can't name a span. Give the scene a trigger on it.", waivable=False)
        fault = fault_of(play, self.clock)
        return Refusal(fault, waivable=False) if fault else None

    async def run(self, play: Play) -> None:
        if self.old and isinstance(scheduled_at(play, self.old), Clock):
            put_at(play, self.old, None)
        taken = {key[-1] for key in clocks_of(play.campaign, *play.campaign.scenes)}
        table: Key = ("clocks",) if self.in_campaign else ("scenes", play.scene_id, "clocks")
        # It keeps its id, by which triggers know it, unless a move would put it in another clock's place.
        kept = self.old and scheduled_at(play, (*table, self.old[-1])) is None
        name = self.old[-1] if self.old and kept else fresh_id(self.clock.name, taken)
        put_at(play, (*table, name), filled_to(self.clock.but(id=name), self.clock.filled))


class SetTrigger(Command):
    """Add a trigger to the scene, or replace the one with its id."""

    tag: ClassVar[str] = "set-trigger"
    given_by: ClassVar[Giver] = "gm"
    trigger: Trigger

    def label(self, play: Play) -> str:
        return f"{'Edit' if self.trigger.id else 'Add'} the trigger {title_of(play, self.trigger)}"

    def barred(self, play: Play) -> Refusal | None:
        if not self.trigger.effects:
            return Refusal("Add an effect.", waivable=False)
        fault = fault_of(play, self.trigger)
        return Refusal(fault, waivable=False) if fault else None

    async def run(self, play: Play) -> None:
        name = self.trigger.id or fresh_id(title_of(play, self.trigger), play.scene.triggers)
        put_at(play, ("scenes", play.scene_id, "triggers", name), self.trigger.but(id=name))


class _ByKey(Command):
    given_by: ClassVar[Giver] = "gm"
    verb: ClassVar[str]
    key: Key

    def record(self, play: Play) -> Clock | Trigger:
        record = scheduled_at(play, self.key)
        if record is None or not is_here(play, self.key):
            raise Refused("That clock or trigger is no longer here.")
        return record

    def label(self, play: Play) -> str:
        return f"{self.verb} {title_of(play, self.record(play))}"


class TickClock(_ByKey):
    tag: ClassVar[str] = "tick-clock"
    verb: ClassVar[str] = "Tick"
    by: int = 1

    async def run(self, play: Play) -> None:
        tick(play, self.key, self.by)


class SetOff(_ByKey):
    """Let the effects happen now, whether or not their moment has come."""

    tag: ClassVar[str] = "set-off"
    verb: ClassVar[str] = "Set off"
    is_edit: ClassVar[bool] = False

    async def run(self, play: Play) -> None:
        await fire(play, self.key, self.record(play))


class DisarmScheduled(_ByKey):
    tag: ClassVar[str] = "disarm-scheduled"
    verb: ClassVar[str] = "Disarm"

    async def run(self, play: Play) -> None:
        put_at(play, self.key, self.record(play).but(state="spent"))


class ArmScheduled(_ByKey):
    """A clock that is full starts again."""

    tag: ClassVar[str] = "arm-scheduled"
    verb: ClassVar[str] = "Arm"

    async def run(self, play: Play) -> None:
        record = self.record(play).but(state="armed")
        full = isinstance(record, Clock) and record.filled >= record.segments
        put_at(play, self.key, record.but(filled=0) if full else record)


class DeleteScheduled(_ByKey):
    tag: ClassVar[str] = "delete-scheduled"
    verb: ClassVar[str] = "Delete"

    async def run(self, play: Play) -> None:
        put_at(play, self.key, None)
