"""One change to a document while it is being made: the history so far, and the action in progress."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from vtt.document.history import History, Way, only_notes
from vtt.document.merge import scenes_touched
from vtt.engine import Answered, Choose, Command, Event, Issued, Line, Misfit, Play, Progress, Roll, Ruleset, Run
from vtt.engine.orders import standing_answer, uses_real_dice
from vtt.engine.requests import Reply, Request
from vtt.errors import BadInput, Refused, UserError
from vtt.model import Campaign, Key
from vtt.model.changes import apply, diff
from vtt.storage.encoding import validated
from vtt.storage.steps import JOURNAL, Pending, Step, Top
from vtt.storage.store import Store

FirstSay = Callable[[Request], Reply | None]
"""Answers requests ahead of the dice and the standing orders; None leaves a request to them."""

MOST_ANSWERS = 20_000
"""An action that asks more than this without stopping for a person will never end."""


def late_offers(run: Run) -> list[tuple[str, Choose]]:
    entries = run.progress.entries
    return [
        (name, request)
        for name, request, index in run.asked
        if isinstance(request, Choose)
        and request.late
        and entries[index] == Answered(request=name, reply=request.default)
    ]


def read_progress(data: object) -> Progress:
    return validated(Progress.model_validate, data, "the saved action")


def _dice_in(progress: Progress) -> dict[str, tuple[int, ...]]:
    answers = (entry for entry in progress.entries if isinstance(entry, Answered))
    return {answer.request: answer.reply for answer in answers if isinstance(answer.reply, tuple)}


def _edits_in(entries: Sequence[Answered | Issued]) -> Iterator[tuple[Issued, list[Reply]]]:
    """Each interjected edit, with the replies that came after it; the first of them answer its own requests."""
    for index, entry in enumerate(entries):
        if isinstance(entry, Issued):
            yield entry, [later.reply for later in entries[index + 1 :] if isinstance(later, Answered)]


def _fits(request: Request, reply: Reply) -> bool:
    try:
        request.check(reply)
    except BadInput:
        return False
    return True


def _repeating(replies: list[Reply]) -> FirstSay:
    def say(request: Request) -> Reply | None:
        return replies.pop(0) if replies and _fits(request, replies[0]) else None

    return say


class Draft:
    """Throw it away after an error, and the document is as it was; only `run` must then be replayed."""

    def __init__(self, ruleset: Ruleset, store: Store, run: Run | None, random: Random) -> None:
        self.ruleset = ruleset
        self.history = History(ruleset, store)
        self.scene = store.contents.position.scene
        self.pending = store.contents.position.pending
        self.run = run
        self.news: list[Event] = []
        self.finished: Run | None = None
        """The run behind the newest step, so that its late offers need no replay."""
        self._random = random
        self._heard = len(run.play.events) if run else 0

    @property
    def campaign(self) -> Campaign:
        return self.run.play.campaign if self.run else self.history.campaign

    def issue(self, issued: Issued, answerer: FirstSay | None = None) -> None:
        command = issued.command
        assert isinstance(command, Command)
        if self.run is None:
            label = command.label(Play(self.ruleset, self.campaign, issued.scene))
            self.run, self._heard = Run(self.ruleset, self.campaign, issued), 0
            self._go_on(self._opened(label, issued.scene), answerer)
        elif not command.is_edit:
            raise Refused(f"“{self._waiting.label}” is waiting for an answer. Answer it, or cancel it.")
        elif not self._made_aside(command, issued):
            try:
                self.run.interject(issued)
                self._go_on(self._waiting, answerer)
            except Misfit as misfit:
                self._abandon(self.run.progress, str(misfit))

    @property
    def _waiting(self) -> Pending:
        if self.run is None or self.pending is None:
            raise Refused("Nothing is being asked.")
        return self.pending

    def _opened(self, label: str, scene: str) -> Pending:
        head = self.history.head(scene)
        after = head.origin if head else 0
        return Pending(label=label, scene=scene, progress={}, stops=(0,), reached=0, after=after)

    def _made_aside(self, command: Command, issued: Issued) -> bool:
        """Make an edit that has nothing to do with the waiting action a step of its own.

        Otherwise undoing the action would eat a note, or preparation in another scene.
        """
        assert self.run is not None
        live, scene = self.campaign, self._waiting.scene
        trial = Run(self.ruleset, live, issued)
        changes = list(diff(live, trial.play.campaign))
        if trial.request or (issued.scene == scene and not only_notes(changes) and not scenes_touched(changes)):
            return False
        shared: set[Key] = {(), *(("creatures", who) for who in live.scenes[scene].placements)}
        shared.update(change.key for change in diff(self.history.campaign, live))
        if scene in scenes_touched(changes) or any(change.key in shared for change in changes):
            return False
        label = command.label(Play(self.ruleset, live, issued.scene))
        self._record(apply(self.history.campaign, changes), label, issued.scene, True, trial.play.events)
        self.news += trial.play.events
        self.resume()
        return True

    def answer(self, reply: Reply, answerer: FirstSay | None = None) -> None:
        pending, run = self._waiting, self.run
        assert run is not None and run.request is not None
        run.request.check(reply)
        try:
            run.answer(reply)
            self._go_on(pending, answerer)
        except UserError as error:
            self._abandon(run.progress, str(error))

    def _go_on(self, pending: Pending, answerer: FirstSay | None = None) -> None:
        """Answer all that needs no person; then wait for one, or record the step."""
        run = self.run
        assert run is not None
        while (request := run.request) and (reply := self._unasked(run, request, pending, answerer)) is not None:
            if len(run.asked) > MOST_ANSWERS:
                raise Misfit(f"It had not ended after {MOST_ANSWERS:,} rolls and choices.")
            run.answer(reply)
        self.news += run.play.events[self._heard :]
        self._heard = len(run.play.events)
        if run.request:
            stops = (*pending.stops[: pending.reached], len(run.progress.entries))
            progress, dice = run.progress.model_dump(mode="json"), pending.dice | _dice_in(run.progress)
            self.pending = pending.but(progress=progress, stops=stops, reached=len(stops), dice=dice)
            return
        command = run.progress.issued.command
        assert isinstance(command, Command)
        kept = run.progress.model_dump(mode="json") if late_offers(run) else None
        # An action that holds a GM's edit is not the players' to undo.
        is_edit = command.is_edit or any(_edits_in(run.progress.entries))
        self.run, self.finished = None, run
        if self.pending and (self.pending.reached or self.pending.scene == pending.scene):
            self.pending = None
        self._record(
            run.play.campaign,
            pending.label,
            pending.scene,
            is_edit,
            run.play.events,
            progress=kept,
            reopens=pending.reopens,
            involves=command.involves(),
        )

    def _unasked(self, run: Run, request: Request, pending: Pending, answerer: FirstSay | None) -> Reply | None:
        if answerer and (reply := answerer(request)) is not None:
            return reply
        if isinstance(request, Choose):
            return standing_answer(run.play.campaign, request)
        rolled = pending.dice.get(run.request_id)
        if rolled is not None and _fits(request, rolled):
            return rolled
        return None if uses_real_dice(run.play.campaign, request) else request.at_random(self._random)

    def _record(
        self,
        after: Campaign,
        label: str,
        scene: str,
        is_edit: bool,
        events: Sequence[Event],
        **more: object,
    ) -> None:
        draft = Step(id=0, origin=0, time=0, track="", scenes=(), label=label, scene=scene, is_edit=is_edit)
        self.history.record(after, draft.but(events=tuple(events), **more))

    def resume(self) -> None:
        """Replay the saved action up to its prompt, or abandon it if it no longer fits."""
        pending, self.run = self.pending, None
        if pending is None or not pending.reached:
            return
        progress = None
        try:
            progress = read_progress(pending.progress)
            progress = progress.but(entries=progress.entries[: pending.stops[: pending.reached][-1]])
            before = self.history.before_last_action(pending.scene)[0] if pending.reopens else self.history.campaign
            run = Run.replay(self.ruleset, before, progress)
            if run.request is None:
                raise Misfit("The rules no longer ask what it was waiting for.")
        except UserError as error:
            self._abandon(progress, str(error))
        else:
            self.run, self._heard = run, len(run.play.events)

    def _abandon(self, progress: Progress | None, reason: str) -> None:
        """Go back to the state before the action, and say so. The GM's edits are made again."""
        assert self.pending is not None
        pending, self.pending, self.run = self.pending, None, None
        dice = _dice_in(progress) if progress else pending.dice
        lines = (Line(text=reason), *(Line(text=self._rolled(name, faces)) for name, faces in dice.items()))
        involved = (
            progress.issued.command.involves() if progress and isinstance(progress.issued.command, Command) else ()
        )
        event = Event(text=f"“{pending.label}” can't go on, and is taken back", lines=lines, kind="gm")
        event = event.but(targets=involved, private=not involved)
        self._record(self.history.campaign, f"Take back: {pending.label}", pending.scene, True, [event])
        self.news.append(event)
        if progress:
            self._make_again(progress.entries[pending.opening :])

    def _rolled(self, request_id: str, faces: tuple[int, ...]) -> str:
        who, _, dice = request_id.rpartition("#")[0].rpartition(":")
        creature = self.history.campaign.creatures.get(who)
        sides = (die.rpartition("/")[2] for die in dice.split("+"))
        shown = ", ".join(f"{face} on d{side}" for side, face in zip(sides, faces, strict=False))
        return f"{creature.name if creature else 'The GM'} had rolled {shown}"

    def _make_again(self, entries: Sequence[Answered | Issued]) -> None:
        for issued, replies in _edits_in(entries):
            run, pending = self.run, self.pending
            try:
                self.issue(issued, _repeating(replies))
            except UserError:
                # It rested on something that the action had done.
                self.pending = pending
                if run:
                    self.resume()
                else:
                    self.run = None

    def cancel(self) -> None:
        """Drop what is asking: an interjected edit, or else the whole action."""
        pending, run = self._waiting, self.run
        assert run is not None
        if run.interrupted:
            while self.run and self.run.interrupted:
                self.turn_in_chain("undo")
        elif any(_edits_in(run.progress.entries[pending.opening :])):
            self.pending = self.run = None
            self._make_again(run.progress.entries[pending.opening :])
        else:
            self.pending, self.run = pending.but(reached=0), None

    def in_chain(self, way: Way) -> bool:
        """Whether undo or redo here would move between the prompts of an unfinished action."""
        pending = self.pending
        if pending is None or pending.scene != self.scene:
            return False
        if pending.reached:
            return way == "undo" or pending.reached < len(pending.stops)
        head = self.history.head(pending.scene)
        return way == "redo" and pending.after == (head.origin if head else 0)

    def turn_in_chain(self, way: Way) -> None:
        assert self.pending is not None
        self.pending = self.pending.but(reached=self.pending.reached + (1 if way == "redo" else -1))
        self.resume()

    def next_in_chain(self, way: Way) -> Top:
        pending = self.pending
        assert pending is not None
        stop = pending.reached - 1 if way == "undo" else pending.reached
        command, label = self._command_of(pending, stop), pending.label
        if stop and command:
            label = f"Edit during “{label}”"
        elif stop:
            label = f"Answer in “{label}”"
        action = command or self._command_of(pending, 0)
        is_edit, involves = (action.is_edit, action.involves()) if action else (True, ())
        return Top(id=0, label=label, is_edit=is_edit, scenes=(pending.scene,), involves=involves)

    @staticmethod
    def _command_of(pending: Pending, stop: int) -> Command | None:
        """The command that led to a prompt; None if an answer did."""
        try:
            progress = read_progress(pending.progress)
            entry = progress.entries[pending.stops[stop - 1]] if stop else progress.issued
        except (UserError, IndexError):
            return None
        return entry.command if isinstance(entry, Issued) and isinstance(entry.command, Command) else None

    def next_step(self, way: Way, journal: bool) -> tuple[str, Top] | None:
        """The track and the finished step that undo or redo would take. None of a waiting action's scene."""
        found = self.history.next(way, JOURNAL if journal else self.scene)
        return None if found and self.run and self._waiting.scene in found[1].scenes else found

    def turn(self, way: Way, journal: bool) -> None:
        if not journal and self.in_chain(way):
            self.turn_in_chain(way)
        elif found := self.next_step(way, journal):
            before = self.history.campaign
            step, _ = self.history.turn(way, found[0])
            scenes = self.history.campaign.scenes
            touched = scenes_touched(diff(before, self.history.campaign))
            # Follow a party back to where it set out from, and show a scene that comes back.
            if way == "undo" and step.scene in scenes and (step.scene in touched or self.scene not in scenes):
                self.scene = step.scene
            elif way == "redo" and not journal and step.track not in before.scenes:
                self.scene = step.track
            if way == "redo":
                self.news += step.events
            self.resume()

    def shelve(self) -> None:
        """Undo the unfinished action, if it is in this scene."""
        if self.pending and self.pending.scene == self.scene:
            self.pending, self.run = self.pending.but(reached=0), None

    def last_run(self) -> Run | None:
        """The last action of the scene in view, played again, if a late offer can still reopen it."""
        head = self.history.head(self.scene)
        if head is None or head.progress is None:
            return None
        try:
            before, clashes = self.history.before_last_action(self.scene)
            run = Run.replay(self.ruleset, before, read_progress(head.progress))
        except UserError:
            return None
        return None if clashes or run.request else run

    def reopen(self, request_id: str, option: str) -> None:
        """Play the action again with the same dice, and this time take a late offer."""
        run = self.run or self.last_run()
        if run is None or request_id not in dict(late_offers(run)):
            raise Refused("That roll can no longer be reopened.")
        index = next(index for name, _, index in run.asked if name == request_id)
        if self.run:
            # Undo steps back through the prompts before the offer; the later ones may never come again.
            pending = self._waiting
            pending = pending.but(reached=sum(stop <= index for stop in pending.stops[: pending.reached]))
        else:
            head = self.history.head(self.scene)
            assert head is not None
            pending = self._opened(head.label, self.scene).but(reopens=True, dice=_dice_in(run.progress))
            pending = pending.but(opening=index)
        entries = run.progress.entries
        self.run = Run.replay(self.ruleset, run.before, run.progress.but(entries=entries[:index]))
        self._heard = len(self.run.play.events)
        self.run.answer(option)
        self._go_on(pending)
        self._make_again(entries[index:])

    def roll_for_me(self) -> None:
        request = self.run and self.run.request
        if not isinstance(request, Roll):
            raise Refused("No dice are being asked for.")
        self.answer(request.at_random(self._random))
