"""One change to a document while it is being made: the history so far, and the action in progress."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from vtt.document.history import History, Way, only_notes
from vtt.document.merge import scenes_touched
from vtt.document.progress import (
    Entries,
    OptionalAnswerer,
    dice_in,
    edits_in,
    fits,
    late_offers,
    read_progress,
    repeating,
    taken_back,
    way_to,
    without_typed_dice,
)
from vtt.engine import (
    Adjustment,
    Choose,
    Command,
    Event,
    IssuedCommand,
    Play,
    Progress,
    ReplayError,
    Ruleset,
    Run,
)
from vtt.engine.commands.creatures import Edit
from vtt.engine.requests import Reply, Request
from vtt.engine.standing_orders import standing_answer, uses_real_dice
from vtt.errors import Refused, UserError
from vtt.model import Campaign, Key
from vtt.model.changes import apply, diff
from vtt.storage.campaign_file.steps import JOURNAL, Pending, Step, Top
from vtt.storage.campaign_file.store import Store
from vtt.storage.error_log import log_if_unexpected
from vtt.storage.references import faults

MOST_ANSWERS = 20_000
"""An action that asks more than this without stopping for a person will never end."""


class Transaction:
    """One change to a document. Dropped after an error, it leaves all as it was, but `run` must be replayed."""

    def __init__(self, ruleset: Ruleset, store: Store, run: Run | None, random: Random) -> None:
        self.ruleset = ruleset
        self.start = store.contents
        self.history = History(ruleset, store)
        self.scene = store.contents.position.scene
        self.pending = store.contents.position.pending
        self.run = run
        self.new_events: list[Event] = []
        self.finished: Run | None = None
        """The run behind the newest step, so that its late offers need no replay."""
        self._random = random
        self._events_told = len(run.play.events) if run else 0

    @property
    def campaign(self) -> Campaign:
        return self.run.play.campaign if self.run else self.history.campaign

    def issue(self, issued: IssuedCommand, answerer: OptionalAnswerer | None = None) -> None:
        command = issued.command
        assert isinstance(command, Command)
        if self.run is None:
            label = command.label(Play(self.ruleset, self.campaign, issued.scene))
            self.run, self._events_told = Run(self.ruleset, self.campaign, issued), 0
            self._go_on(self._opened(label, issued.scene), answerer)
        elif not command.is_edit:
            raise Refused(f"“{self._waiting.label}” is waiting for an answer. Answer it, or cancel it.")
        elif not self._made_aside(command, issued):
            self._interject(self.run, command.label(Play(self.ruleset, self.campaign, issued.scene)), issued, answerer)

    def _interject(self, run: Run, label: str, issued: IssuedCommand, answerer: OptionalAnswerer | None) -> None:
        """Make an edit in the middle of the action. If the action can't bear it, the edit wins."""
        try:
            run.interject(issued)
            # The answerer came with the edit, and has no say in the action.
            self._answer_unasked(self._waiting, lambda asked: answerer(asked) if answerer and run.interrupted else None)
            # Where the edit ends the action, undo takes back the edit, and so returns to the prompt.
            ended = self._waiting.but(label=label, instead_of=self._waiting.so_far, since=0)
            self._go_on(self._waiting if run.request else ended)
        except Exception as error:
            if run.interrupted and not isinstance(error, ReplayError):
                raise
            self._abandon(run.progress, error, label)

    @property
    def _waiting(self) -> Pending:
        if self.run is None or self.pending is None:
            raise Refused("Nothing is being asked.")
        return self.pending

    def _opened(self, label: str, scene: str) -> Pending:
        head = self.history.head(scene)
        after = head.origin if head else 0
        return Pending(label=label, scene=scene, progress={}, stops=(0,), reached=0, after=after)

    def _made_aside(self, command: Command, issued: IssuedCommand) -> bool:
        """Make an edit that has nothing to do with the waiting action a step of its own.

        Otherwise undoing the action would eat a note, or preparation in another scene.
        """
        assert self.run is not None
        live, scene = self.campaign, self._waiting.scene
        trial = Run(self.ruleset, live, issued)
        changes, so_far = list(diff(live, trial.play.campaign)), list(diff(self.history.campaign, live))
        makes_a_scene = trial.play.campaign.scenes.keys() - live.scenes.keys()
        if trial.request or not (issued.scene != scene or only_notes(changes) or makes_a_scene):
            return False
        shared: set[Key] = {(), *(("creatures", who) for who in live.scenes[scene].placements)}
        shared.update(change.key for change in so_far)
        if scenes_touched(changes) & {scene, *scenes_touched(so_far)} or any(key in shared for key, _, _ in changes):
            return False
        after = apply(self.history.campaign, changes)
        if any(faults(after, changes)):
            return False
        label = command.label(Play(self.ruleset, live, issued.scene))
        if trial.play.events or not self._typed_on(command, after, label):
            self._record(after, label, issued.scene, True, trial.play.events)
        self.new_events += trial.play.events
        self.resume()
        return True

    def _typed_on(self, command: Command, after: Campaign, label: str) -> bool:
        return isinstance(command, Edit) and command.continues and self.history.type_on(after, label)

    def answer(self, reply: Reply, answerer: OptionalAnswerer | None = None) -> None:
        pending, run = self._waiting, self.run
        assert run is not None and run.request is not None
        run.request.check(reply)
        try:
            run.answer(reply)
            self._go_on(without_typed_dice(pending), answerer)
        except Exception as error:
            # No rule can foresee every edit. Without one, an unexpected error leaves the prompt as it was.
            if not (isinstance(error, UserError) or any(edits_in(run.progress.entries))):
                raise
            self._abandon(run.progress, error, f"Take back: {pending.label}")

    def _answer_unasked(self, pending: Pending, answerer: OptionalAnswerer | None) -> None:
        run = self.run
        assert run is not None
        while (request := run.request) and (reply := self._unasked(run, request, pending, answerer)) is not None:
            if len(run.asked) > MOST_ANSWERS:
                raise ReplayError(f"It had not ended after {MOST_ANSWERS:,} rolls and choices.")
            run.answer(reply)

    def _go_on(self, pending: Pending, answerer: OptionalAnswerer | None = None) -> None:
        """Answer all that needs no person; then wait for one, or record the step."""
        self._answer_unasked(pending, answerer)
        run = self.run
        assert run is not None
        if run.request:
            stops = (*pending.stops[: pending.reached], len(run.progress.entries))
            progress, dice = run.progress.model_dump(mode="json"), pending.dice | dice_in(run.progress.entries)
            self.pending = pending.but(progress=progress, stops=stops, reached=len(stops), dice=dice)
        else:
            self._finish(run, pending)
        self.new_events += run.play.events[self._events_told :]
        self._events_told = len(run.play.events)

    def _finish(self, run: Run, pending: Pending) -> None:
        command = run.progress.issued.command
        assert isinstance(command, Command)
        fired = any(isinstance(request, Choose) and request.secret for _, request, _ in run.asked)
        # An action that holds a GM's edit or adjustment, or a trigger, is not the players' to undo.
        by_the_gm = fired or any(edits_in(run.progress.entries)) or bool(run.progress.issued.adjusted)
        if run.play.events or not self._typed_on(command, run.play.campaign, pending.label):
            self._record(
                run.play.campaign,
                pending.label,
                pending.scene,
                command.is_edit or command.given_by == "gm" or by_the_gm,
                run.play.events,
                progress=run.progress.model_dump(mode="json") if run.play.rolls or late_offers(run) else None,
                reopens=pending.reopens,
                interrupted=None if pending.since else pending.instead_of,
                involves=command.involves(),
            )
        self.run, self.finished = None, run
        if self.pending and (self.pending.reached or self.pending.scene == pending.scene):
            self.pending = None

    def _unasked(self, run: Run, request: Request, pending: Pending, answerer: OptionalAnswerer | None) -> Reply | None:
        if answerer and (reply := answerer(request)) is not None:
            return reply
        if isinstance(request, Choose):
            return standing_answer(run.play.campaign, request)
        rolled = pending.dice.get(run.request_id)
        if rolled is not None and fits(request, rolled):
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
        outline = Step(id=0, origin=0, time=0, track="", scenes=(), label=label, scene=scene, is_edit=is_edit)
        self.history.record(after, outline.but(events=tuple(events), **more))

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
                raise ReplayError("The rules no longer ask what it was waiting for.")
        except Exception as error:
            self._abandon(progress, error, None)
        else:
            self.run, self._events_told = run, len(run.play.events)

    def _abandon(self, progress: Progress | None, error: Exception, gesture: str | None) -> None:
        """Take the action back, and say why. `gesture` names what the user did, if that was the cause."""
        assert self.pending is not None
        self._take_back(progress, [taken_back(self.history.campaign, self.pending, progress, error)], gesture)

    def _take_back(self, progress: Progress | None, events: list[Event], gesture: str | None) -> None:
        """Go back to the state before the action, and make the GM's edits again.

        Taking back is one step, and undoing a gesture's step brings the prompt back.
        """
        assert self.pending is not None
        pending, self.pending, self.run = self.pending, None, None
        start, earlier_events, label = (
            self.history.fork(),
            len(self.new_events),
            gesture or f"Take back: {pending.label}",
        )
        self._record(self.history.campaign, label, pending.scene, True, events)
        self.new_events += events
        self._make_again(progress.entries[pending.opening :] if progress else ())
        if not self.pending:
            after, self.history = self.history.campaign, start
            prompt = pending.so_far if gesture else None
            self._record(after, label, pending.scene, True, self.new_events[earlier_events:], interrupted=prompt)

    def _make_again(self, entries: Entries) -> None:
        for issued, replies in edits_in(entries):
            run, pending = self.run, self.pending
            try:
                self.issue(issued, repeating(replies))
            except Exception as error:
                # The edit rested on something that the action had done.
                log_if_unexpected(error)
                self.run, self.pending = None, pending
                if run:
                    self.resume()

    def cancel(self) -> None:
        """Drop what is asking: an interjected edit, or else the whole action."""
        pending, run = self._waiting, self.run
        assert run is not None
        if run.interrupted:
            while self.run and self.run.interrupted:
                self.turn_in_chain("undo")
        elif any(edits_in(run.progress.entries[pending.opening :])):
            self._take_back(run.progress, [], f"Cancel: {pending.label}")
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
        pending = self.pending
        assert pending is not None
        if way == "undo" and pending.instead_of and pending.reached == pending.since:
            self.pending = pending.instead_of.but(dice=pending.dice | pending.instead_of.dice)
        else:
            self.pending = pending.but(reached=pending.reached + (1 if way == "redo" else -1))
        self.resume()

    def next_in_chain(self, way: Way) -> Top:
        assert self.pending is not None
        return way_to(self.pending, self.pending.reached - (way == "undo"))

    def next_step(self, way: Way, journal: bool) -> tuple[str, Top] | None:
        """The track and the finished step that undo or redo would take. None of a waiting action's scene."""
        found = self.history.next(way, JOURNAL if journal else self.scene)
        if found and self.run and self._waiting.scene in found[1].scenes:
            step = self.history.step(found[1].id)
            return found if way == "redo" and step and step.interrupted == self.pending else None
        return found

    def turn(self, way: Way, journal: bool) -> list[Key]:
        """Undo or redo. Returns the records that later steps had changed."""
        clashes: list[Key] = []
        if not journal and self.in_chain(way):
            self.turn_in_chain(way)
        elif found := self.next_step(way, journal):
            before = self.history.campaign
            step, clashes = self.history.turn(way, found[0])
            scenes = self.history.campaign.scenes
            touched = scenes_touched(diff(before, self.history.campaign))
            # Follow a party back to where it set out from. Show a scene that comes back, unless more awaits redo here.
            if way == "undo" and step.scene in scenes and (step.scene in touched or self.scene not in scenes):
                self.scene = step.scene
            elif way == "redo" and step.track not in (JOURNAL, *before.scenes) and not self.next_step(way, False):
                self.scene = step.track
            if way == "redo":
                self.new_events += step.events
                self.pending = None if self.pending == step.interrupted else self.pending
            elif step.interrupted and not self.run:
                self.pending = step.interrupted
            self.resume()
        return clashes

    def set_aside(self) -> None:
        """Undo the unfinished action, if it is in this scene."""
        if self.pending and self.pending.scene == self.scene:
            self.pending, self.run = self.pending.but(reached=0), None

    def last_run(self) -> Run | None:
        """The last action of the scene in view, played again, if one of its rolls can still be reopened."""
        head = self.history.head(self.scene)
        if head is None or head.progress is None:
            return None
        try:
            before, clashes = self.history.before_last_action(self.scene)
            run = Run.replay(self.ruleset, before, read_progress(head.progress))
        except Exception as error:
            # The result stands. It just can't be played again under today's rules.
            log_if_unexpected(error)
            return None
        return None if clashes or run.request else run

    def reopen(self, request_id: str, option: str) -> None:
        """Play the action again with the same dice, and this time take a late offer."""
        run = self.run or self.last_run()
        if run is None or request_id not in dict(late_offers(run)):
            raise Refused("That roll can no longer be reopened.")
        index = next(index for name, _, index in run.asked if name == request_id)
        self._play_again(run, run.progress.issued, index, option)

    def adjust(self, roll_id: str, adjustment: Adjustment) -> None:
        """Play the action again with the same dice, and this time add to one of its rolls."""
        run = self.run or self.last_run()
        roll = next((each for each in run.open_rolls() if each.id == roll_id), None) if run else None
        if run is None or roll is None:
            raise Refused("That roll can no longer be reopened.")
        issued, index = run.progress.issued, len(run.progress.entries) if roll.answers is None else roll.answers
        self._play_again(run, issued.but(adjusted=issued.adjusted | {roll_id: adjustment}), index, None)

    def _play_again(self, run: Run, issued: IssuedCommand, index: int, option: str | None) -> None:
        """Keep the first `index` entries, take an option there, and go on with the dice that were rolled."""
        if self.run:
            # Undo steps back through the prompts before the offer; the later ones may never come again.
            old = self._waiting.so_far
            pending = old.but(reached=sum(stop <= index for stop in old.stops), instead_of=old, since=0)
        else:
            head = self.history.head(self.scene)
            assert head is not None
            pending = self._opened(head.label, self.scene).but(reopens=True, dice=dice_in(run.progress.entries))
        entries = run.progress.entries
        start = self.history.fork()
        self.run = again = Run.replay(self.ruleset, run.before, Progress(issued=issued, entries=entries[:index]))
        # The entries that come out as they did are not news.
        same = takewhile(lambda pair: pair[0] == pair[1], zip(run.play.events, again.play.events, strict=False))
        self._events_told = len(list(same)) if option is None else len(again.play.events)
        if option is not None:
            again.answer(option)
        self._go_on(pending)
        self._make_again(entries[index:])
        steps = list(self.history.fresh.values())
        waits = self.run is not None
        if steps and (waits or steps[0].interrupted != pending.instead_of):
            raise Refused("That roll can't be reopened: the GM has changed too much since.")
        if len(steps) > 1:
            events = [event for step in steps for event in step.events]
            after, self.history = self.history.campaign, start
            self.history.record(after, steps[0].but(is_edit=True, events=tuple(events), progress=None))
        elif waits:
            # One gesture leads to one prompt, however many edits were made again on the way.
            stops = (*pending.stops[: pending.reached], self._waiting.stops[-1])
            mark = {"since": len(stops)} if pending.instead_of else {"opening": stops[-1]}
            self.pending = self._waiting.but(stops=stops, reached=len(stops), **mark)
