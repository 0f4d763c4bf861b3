"""An action in progress.

A paused procedure can't be saved, but the state before it, its command and the answers so far can.
Replaying those gives undo within a chain, a save in mid-prompt, and reopening a roll with the same dice.
"""

from collections import Counter
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from vtt.engine.adjustment import Adjustment, OpenRoll
from vtt.engine.command import Command, perform
from vtt.engine.play import Play
from vtt.engine.requests import Choose, Reply, Request, words_of
from vtt.engine.ruleset import Ruleset
from vtt.errors import Refused, UserError
from vtt.model import AnyPart, Campaign, Record


class ReplayError(UserError):
    """The action can't go on, or its saved answers no longer fit. Go back to the state before it."""


class IssuedCommand(Record):
    """A command as it was given."""

    command: AnyPart
    scene: str
    waive: bool = False
    adjusted: dict[str, Adjustment] = Field(default_factory=dict)
    """What the GM added to its rolls while they were open, by `OpenRoll.id`."""


class Answered(Record):
    """The answer to one request. The id is the same in every replay that reaches the request."""

    request: str
    reply: tuple[int, ...] | str


class Progress(Record):
    """All that is needed, with the state before it, to bring an action back."""

    issued: IssuedCommand
    entries: tuple[Answered | IssuedCommand, ...] = ()
    """Answers, and the edits that the GM made between them."""


@dataclass
class _Frame:
    command: Command
    scene: str
    procedure: Coroutine[Any, Any, None]
    request: Request | None = None
    request_id: str = ""


class Run:
    """A command, run until it needs an answer. After any error but a rejected answer, discard it."""

    def __init__(self, ruleset: Ruleset, before: Campaign, issued: IssuedCommand) -> None:
        self.before = before
        self.play = Play(ruleset, before, issued.scene)
        self.play.adjusted = issued.adjusted
        self.progress = Progress(issued=issued)
        self.asked: list[tuple[str, Request, int]] = []
        """Each answered request, with its id and the index of its answer in `progress.entries`."""
        self._counts: Counter[str] = Counter()
        self._afresh: tuple[Campaign, int, Counter[str]] = before, 0, Counter()
        """The last `Play.afresh`, with the entries and the counts of requests that came before it."""
        self._frames: list[_Frame] = []
        self._begin(issued)

    @classmethod
    def replay(cls, ruleset: Ruleset, before: Campaign, progress: Progress) -> "Run":
        """Bring an action back to where it was. Raises ReplayError when that is no longer possible."""
        try:
            run = cls(ruleset, before, progress.issued)
            for entry in progress.entries:
                if isinstance(entry, IssuedCommand):
                    run.interject(entry)
                elif entry.request == run.request_id:
                    run.answer(entry.reply)
                else:
                    raise ReplayError("The rules now ask something else.")
        except UserError as error:
            raise ReplayError(str(error)) from error
        return run

    @property
    def request(self) -> Request | None:
        """What is being asked; None once the command has finished."""
        return self._frames[-1].request if self._frames else None

    @property
    def request_id(self) -> str:
        return self._frames[-1].request_id if self._frames else ""

    @property
    def interrupted(self) -> bool:
        """Whether the open request is an interjected edit's."""
        return len(self._frames) > 1

    @property
    def is_slow(self) -> bool:
        """Whether the open request is a slow command's."""
        return bool(self._frames) and self._frames[-1].command.is_slow

    def last_part(self) -> tuple[Campaign, Progress]:
        """The shortest replay that comes to the open request: of a foes' round, only the turn under way."""
        before, skipped, counts = self._afresh
        # What the GM added is filed by each roll's number in the whole command.
        if self.progress.issued.adjusted:
            return self.before, self.progress

        def renumbered(answer: Answered) -> Answered:
            key, _, number = answer.request.rpartition("#")
            return answer.but(request=f"{key}#{int(number) - counts[key]}")

        entries = (renumbered(each) if isinstance(each, Answered) else each for each in self.progress.entries[skipped:])
        return before, self.progress.but(entries=tuple(entries))

    def open_rolls(self) -> list[OpenRoll]:
        """The rolls so far, and then the next of each creature that the open question is about."""
        play, request, asked = self.play, self.request, []
        if isinstance(request, Choose):
            asked = [who for option in request.options for who in (option.by or option.on,) if who]
        coming = (play.next_roll(who) for who in dict.fromkeys(asked) if who in play.campaign.creatures)
        return [*play.rolls, *coming]

    def answer(self, reply: Reply) -> None:
        """Answer the request. An answer that it can't take raises BadInput and changes nothing."""
        request = self.request
        if request is None:
            raise Refused("Nothing is being asked.")
        request.check(reply)
        self.asked.append((self.request_id, request, len(self.progress.entries)))
        self._record(Answered(request=self.request_id, reply=reply))
        self._advance(reply)

    def interject(self, issued: IssuedCommand) -> None:
        """Make a GM's edit while the request waits. Raises ReplayError when it removes someone involved."""
        if self.request is None:
            raise Refused("Nothing is being asked.")
        self._record(issued)
        self._begin(issued)

    def _record(self, entry: Answered | IssuedCommand) -> None:
        for roll in self.play.rolls:
            if roll.landed and roll.answers is None:
                roll.answers = len(self.progress.entries)
        self.progress = self.progress.but(entries=(*self.progress.entries, entry))

    def _begin(self, issued: IssuedCommand) -> None:
        command = issued.command
        if not isinstance(command, Command) or issued.scene not in self.play.campaign.scenes:
            raise Refused("That command has no scene to run in.")
        procedure = perform(self.play, command, waive=issued.waive, interjected=bool(self._frames))
        self._frames.append(_Frame(command, issued.scene, procedure))
        self._advance(None)

    def _advance(self, reply: Reply | None) -> None:
        frame = self._frames[-1]
        self.play.scene_id = frame.scene
        try:
            request: Request = frame.procedure.send(reply)
        except StopIteration:
            self._frames.pop()
            if self._frames:
                self._resume(self._frames[-1])
            return
        if self.play.afresh is not None:
            self._afresh, self.play.afresh = (self.play.afresh, len(self.progress.entries), self._counts.copy()), None
        self._counts[request.key] += 1
        if mentions := self.play.mentions(words_of(request)):
            request = replace(request, mentions=mentions)
        frame.request, frame.request_id = request, f"{request.key}#{self._counts[request.key]}"

    def _resume(self, frame: _Frame) -> None:
        """Go back to the request that an edit interrupted."""
        self.play.scene_id = frame.scene
        scene = self.play.campaign.scenes.get(frame.scene)
        rolling = None if isinstance(frame.request, Choose | None) else frame.request.by
        needed = [*frame.command.involves(), *([rolling] if rolling else [])]
        if scene is None or any(who not in scene.placements for who in needed):
            raise ReplayError("Someone in the action has left the scene.")
        if isinstance(frame.request, Choose):
            self._advance(None)
