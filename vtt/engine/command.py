"""A command is the only way to change a campaign."""

from abc import abstractmethod
from collections.abc import Coroutine
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from vtt.engine.adjustment import Adjustment, ExtraSides, FlatModifier
from vtt.engine.events import Event, Line
from vtt.engine.play import Play
from vtt.engine.requests import Answerer, Request
from vtt.engine.reveal import explore_entered, reveal_attacker
from vtt.errors import Refused
from vtt.model import TaggedRecord

T = TypeVar("T")
Giver = Literal["gm", "owner", "anyone"]


class Refusal(NamedTuple):
    """Why a command is not allowed."""

    reason: str
    waivable: bool = True
    """False when the command could not be carried out even on the GM's word."""


class Command(TaggedRecord):
    """One gesture or one action, as data, so that one in progress can be saved and replayed.

    `run` depends on nothing but the play, these fields, and the answers to its requests.
    """

    given_by: ClassVar[Giver] = "gm"
    """Who may give the command: the GM alone, also whoever plays those that it `acts_for`, or anyone."""
    is_edit: ClassVar[bool] = True
    """An edit may be made while a prompt is open. An action is play, and must wait."""
    is_slow: ClassVar[bool] = False
    """The command takes long thought, so a window has it played on a thread: see `SlowPlay`."""

    @abstractmethod
    def label(self, play: Play) -> str:
        """The command's name in the undo history, from the state before it: 'Chom stands fast'."""

    def barred(self, play: Play) -> Refusal | None:
        """The one legality check, for the action bar, the autopilot and running it alike."""
        return None

    def involves(self) -> tuple[str, ...]:
        """The creatures that the command can't go on without, the one who acts first."""
        return ()

    def takes_part(self, play: Play) -> tuple[str, ...]:
        """Those who will act or be acted on, and so come into view: by default, all whom it involves."""
        return self.involves()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        """The creatures that a player must play to give this command; None when only the GM may."""
        if self.given_by == "gm":
            return None
        return self.involves()[:1] or (() if self.given_by == "anyone" else None)

    @abstractmethod
    async def run(self, play: Play) -> None:
        """Carry the command out. Raising Refused abandons it, with nothing changed."""


class CreatureCommand(Command):
    """A command for one creature."""

    who: str

    def involves(self) -> tuple[str, ...]:
        return (self.who,)


class RollingCommand(Command):
    """A command to whose first roll the GM can add. The rule that rolls asks `Play.take_adjustment`."""

    modifier: FlatModifier = 0
    extra_die: ExtraSides | None = None

    @property
    def adjustment(self) -> Adjustment | None:
        return Adjustment(self.modifier, self.extra_die) if self.modifier or self.extra_die else None

    def rollers(self, play: Play) -> tuple[str, ...]:
        """In a command for a group, those who each get the adjustment. By default, only the first roll does."""
        return ()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return None if self.adjustment else super().acts_for(play)


def only_an_ambush_bars(play: Play, command: Command) -> bool:
    """Whether a command is barred, and would not be without the creatures that the GM has staged."""
    placed, without = play.scene.placements, play.fork()
    seen = {who: place for who, place in placed.items() if not play.staged(who)}
    if len(seen) == len(placed) or not (refusal := command.barred(play)) or not refusal.waivable:
        return False
    without.put(play.scene.but(placements=seen))
    try:
        return command.barred(without) is None
    except Refused:
        return False


async def perform(
    play: Play, command: Command, *, waive: bool = False, allowed: bool = False, interjected: bool = False
) -> None:
    """Check a command, run it, and let the ruleset put right what it disturbed.

    `allowed` skips the check, for a command that has just passed it on the same table. What an `interjected` edit sets
    off waits for the end of the action that it interrupts.
    """
    refusal = None if allowed else command.barred(play)
    if refusal and not (waive and refusal.waivable):
        raise Refused(refusal.reason)
    if refusal:
        waiver = Event(text="The GM waives a check", lines=(Line(text=refusal.reason),), kind="gm")
        if only_an_ambush_bars(play, command):
            waiver = waiver.but(text="Someone unseen lets it happen, and stays hidden", private=True)
        play.log(waiver.but(targets=command.involves()))
    before, was_waived, adjustments = play.campaign, play.waived, play.adjustments
    play.waived = refusal is not None
    if play.narrate and not command.is_edit:
        reveal_attacker(play, command.takes_part(play))
    # Not `isinstance`, which is slow on an abstract class.
    if adjustment := getattr(command, "adjustment", None):
        assert isinstance(command, RollingCommand)
        play.adjustments = dict.fromkeys(command.rollers(play) or (None,), adjustment)
    await command.run(play)
    play.waived, play.adjustments = was_waived, adjustments
    if not command.is_edit:
        play.springing = ()
    if play.scene_id in play.campaign.scenes:
        await play.ruleset.settle(play, before)
        if play.narrate:
            explore_entered(play, before)
        if (play.narrate or play.whole_fight) and not interjected:
            await play.ruleset.fire_triggers(play)


def drive(procedure: Coroutine[Any, Any, T], answerer: Answerer) -> T:
    """Run a procedure to its end, with a function that answers its requests."""
    try:
        request: Request = procedure.send(None)
        while True:
            request = procedure.send(answerer(request))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        procedure.close()
