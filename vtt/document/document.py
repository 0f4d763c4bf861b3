"""The open campaign: commands in, changes out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from vtt.document.history import Way
from vtt.document.mending import mending
from vtt.document.merge import clash_text
from vtt.document.progress import OptionalAnswerer, late_offers
from vtt.document.rewinding import Jump, recover, redo_all, rewind
from vtt.document.slow_play import SlowPlay, Thinker, sets_off_thought
from vtt.document.transaction import Transaction
from vtt.engine import Adjustment, Choose, Command, Event, IssuedCommand, Play, Progress, Reply, Request, Roll, Run
from vtt.engine.adjustment import OpenRoll
from vtt.engine.commands.mending import Mend
from vtt.errors import Refused, UserError
from vtt.model import Campaign, Key
from vtt.model.changes import diff
from vtt.rules import ruleset_named
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.file_store import FileStore
from vtt.storage.campaign_file.rows import Batch, Contents, picture_hash
from vtt.storage.campaign_file.steps import Future, ScreenState, Step, Top
from vtt.storage.campaign_file.store import Report, Store, unreported


@dataclass(frozen=True, slots=True)
class ChangeSet:
    """What one call to a document changed."""

    keys: frozenset[Key] = frozenset()
    events: tuple[Event, ...] = ()
    """The new events only: none after an undo."""
    everything: bool = False
    """Whether another scene is in view."""
    scene: str = ""
    """Where the events happened."""


class Logged(NamedTuple):
    step: int | None
    """The step's id; None while its action is unfinished."""
    event: Event


class Document:
    """Every change goes through here, is saved, and can be undone. A call that raises has changed nothing.

    A method that takes a `scene` works by default in the one that the GM has in view.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.ruleset = ruleset_named(store.contents.campaign.ruleset)
        self.random = Random()
        self.thinker: Thinker | None = None
        """A window's way with slow commands. With one, `do` and `answer` may return before the change is made."""
        self._run: Run | None = None
        self.declined: frozenset[str] = frozenset()
        """The creatures whose players have passed on the open request, while others have yet to decide."""
        self._late: dict[str, Run | None] = {}
        self._subscribers: list[Callable[[ChangeSet], None]] = []
        transaction = self._transaction()
        transaction.resume()
        if transaction.history.fresh:
            self._commit(transaction)
        self._run = transaction.run

    @classmethod
    def in_memory(cls, campaign: Campaign, scene_id: str | None = None) -> Self:
        return cls(Store(Contents.new(campaign, scene_id)))

    @classmethod
    def create(
        cls,
        path: Path | str,
        campaign: Campaign,
        scene_id: str | None = None,
        *,
        pictures: Mapping[str, bytes] | None = None,
        backups: bool = False,
    ) -> Self:
        """Make a campaign file, and open it. Never overwrites. It starts in the first scene, unless told."""
        batch = Batch.between(None, Contents.new(campaign, scene_id))
        batch.pictures = {picture_hash(data): data for data in (pictures or {}).values()}
        database.create(Path(path), [batch])
        return cls.open(path, backups=backups)

    @classmethod
    def open(cls, path: Path | str, *, read_only: bool = False, backups: bool = False) -> Self:
        """Open a campaign file; read-only if it is open elsewhere. One that can't be opened is left untouched."""
        store = FileStore(Path(path), read_only=read_only, backups=backups)
        try:
            return cls(store)
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Reading

    @property
    def campaign(self) -> Campaign:
        """The campaign as it stands, with what an unfinished action has done so far."""
        return self._run.play.campaign if self._run else self.store.contents.campaign

    @property
    def scene_id(self) -> str:
        scene = self.store.contents.position.scene
        return scene if scene in self.campaign.scenes else self.campaign.scenes_in_order()[0].id

    @property
    def screen(self) -> ScreenState:
        return self.store.contents.position.screen

    def play(self, scene_id: str | None = None) -> Play:
        """The table, to read. Changing it changes nothing here."""
        return Play(self.ruleset, self.campaign, scene_id or self.scene_id)

    @property
    def request(self) -> Request | None:
        """What a person is being asked."""
        return self._run.request if self._run else None

    @property
    def pending(self) -> bool:
        """Whether an action waits for an answer."""
        return self._run is not None

    @property
    def pending_scene(self) -> str | None:
        """The scene in which it waits, which need not be the one in view."""
        return self._run.progress.issued.scene if self._run else None

    @property
    def unfinished(self) -> tuple[Campaign, Progress] | None:
        """The state before the waiting action, and its answers so far: enough to try out what might follow."""
        return (self._run.before, self._run.progress) if self._run else None

    def last_part(self) -> tuple[Campaign, Progress] | None:
        """Like `unfinished`, but a foes' round is given from the start of the turn under way."""
        return self._run.last_part() if self._run else None

    def log(self, limit: int | None = None, before: int | None = None, scene: str | None = None) -> list[Logged]:
        """A scene's newest entries, oldest first, in whole steps: at least `limit`, if there are so many."""
        history = self._transaction().history
        start, unfinished = self.end_of_log(scene or self.scene_id)
        if before is not None:
            later = history.step(before)
            start, unfinished = later.earlier if later else 0, ()
        newest_first = [Logged(None, event) for event in reversed(unfinished)]
        while (limit is None or len(newest_first) < limit) and (step := history.step(start)):
            newest_first += [Logged(step.id, event) for event in reversed(step.events)]
            start = step.earlier
        return newest_first[::-1]

    def end_of_log(self, scene: str) -> tuple[int, tuple[Event, ...]]:
        """The last step in a scene's log, and the entries of an unfinished action that follow it."""
        run, pending, head = self._run, self.store.contents.position.pending, self._transaction().history.head(scene)
        if run and pending and pending.scene == scene:
            return (head.earlier if pending.reopens else head.id) if head else 0, tuple(run.play.events)
        return head.id if head else 0, ()

    def time_of(self, step: int) -> float | None:
        """When a step was first made, in seconds since 1970."""
        found = self.store.step(step)
        return found.time if found else None

    def steps(self) -> Iterator[Step]:
        """The steps of the scene in view, newest first, read as they are taken."""
        return self._transaction().history.timeline(self.scene_id)

    def state_at(self, step: int) -> Campaign:
        """The table as it was just after a step of the log, with today's notes."""
        return self._transaction().history.state_at(step)

    def mending(self, step: int) -> Mend:
        """The command that takes back just that step's losses and gains. Raises Refused, with the reason."""
        return mending(self._transaction().history, self.play(), step)

    def picture(self, name: str) -> bytes | None:
        """The bytes under a hash; None if there are none. May be called from any thread."""
        return self.store.picture(name)

    # Playing

    def show_scene(self, scene_id: str) -> None:
        if scene_id not in self.campaign.scenes:
            raise Refused("That scene is no longer in the campaign.")
        if scene_id != self.scene_id:
            with self._changing(looking=True) as transaction:
                transaction.scene = scene_id

    def set_screen(self, screen: ScreenState) -> None:
        """Save what the players are shown. It is no step, and a read-only campaign keeps it only while open."""
        campaign, position, tracks = self.store.contents
        self.store.commit(Contents(campaign, position.but(screen=screen), tracks), (), ())
        self._announce(ChangeSet())

    def do(
        self,
        command: Command,
        waive: bool = False,
        *,
        answerer: OptionalAnswerer | None = None,
        scene: str | None = None,
    ) -> None:
        """Run a command, until it ends or a person must answer `request`."""
        if not (waive or answerer) and sets_off_thought(self._run, command) and self._handed_over(command, scene):
            return
        with self._changing(scene) as transaction:
            transaction.issue(IssuedCommand(command=command, scene=transaction.scene, waive=waive), answerer)

    def _handed_over(self, given: Command | Reply, scene: str | None) -> bool:
        if self.thinker is None or scene not in (None, self.scene_id):
            return False
        self._refuse_if_read_only()
        self.thinker(SlowPlay(self, given))
        return True

    def answer(self, reply: Reply, *, answerer: OptionalAnswerer | None = None) -> None:
        if (run := self._run) and run.request and run.is_slow and not answerer:
            run.request.check(reply)
            if self._handed_over(reply, self.pending_scene):
                return
        with self._changing(self.pending_scene) as transaction:
            transaction.answer(reply, answerer)

    def decline(self, creatures: Iterable[str]) -> None:
        self.declined = self.declined.union(creatures)
        self._announce(ChangeSet())

    def roll_for_me(self) -> None:
        """Let the program roll the real dice that are being asked for."""
        if not isinstance(self.request, Roll):
            raise Refused("No dice are being asked for.")
        self.answer(self.request.at_random(self.random))

    def cancel(self) -> None:
        """Take back the unfinished action. Edits made while it waited stay."""
        with self._changing(self.pending_scene) as transaction:
            transaction.cancel()

    def late_offers(self, scene: str | None = None) -> list[tuple[str, Choose]]:
        """The offers that can still reopen a roll of the last action, each with its request's id."""
        run = self._last_run(scene or self.scene_id)
        return late_offers(run) if run else []

    def open_rolls(self, scene: str | None = None) -> list[OpenRoll]:
        """The rolls of the last action that `adjust` can still add to."""
        run = self._last_run(scene or self.scene_id)
        return run.open_rolls() if run else []

    def _last_run(self, scene: str) -> Run | None:
        if self._run:
            return self._run if self.pending_scene == scene else None
        if scene not in self._late:
            self._late[scene] = self._transaction(scene).last_run()
        return self._late[scene]

    def adjust(self, roll_id: str, adjustment: Adjustment, *, scene: str | None = None) -> None:
        """Add to an open roll, with the same dice. Undo then gives the first result back."""
        with self._changing(scene) as transaction:
            transaction.adjust(roll_id, adjustment)

    def reopen(self, request_id: str, option_id: str, *, scene: str | None = None) -> None:
        """Take a late offer, with the same dice. Undo then gives the first result back."""
        with self._changing(scene) as transaction:
            transaction.reopen(request_id, option_id)

    def add_picture(self, data: bytes) -> str:
        """Keep a picture in the campaign, and return its hash."""
        self._refuse_if_read_only()
        return self.store.add_picture(data)

    # History

    def undo(self, *, journal: bool = False, scene: str | None = None) -> None:
        """Take back the last step of a scene, or of the journal. Does nothing when there is none."""
        self._turn("undo", journal, scene)

    def redo(self, *, journal: bool = False, scene: str | None = None) -> None:
        self._turn("redo", journal, scene)

    @property
    def undo_label(self) -> str | None:
        top = self.next_step("undo")
        return top.label if top else None

    @property
    def redo_label(self) -> str | None:
        top = self.next_step("redo")
        return top.label if top else None

    def next_step(self, way: Way, *, journal: bool = False, scene: str | None = None) -> Top | None:
        """What undo or redo would take."""
        transaction = self._transaction(scene)
        if not journal and transaction.in_chain(way):
            return transaction.next_in_chain(way)
        found = transaction.next_step(way, journal)
        return found[1] if found else None

    def conflict(self, way: Way, *, journal: bool = False, scene: str | None = None) -> str | None:
        """What to say before an undo or a redo, when a later step elsewhere touched the same records."""
        transaction = self._transaction(scene)
        found = None if not journal and transaction.in_chain(way) else transaction.next_step(way, journal)
        if found is None:
            return None
        try:
            return clash_text(self.campaign, transaction.history.turn(way, found[0])[1], f"{way.title()}ing")
        except UserError:
            return None

    def _turn(self, way: Way, journal: bool, scene: str | None) -> None:
        if self.next_step(way, journal=journal, scene=scene):
            with self._changing(scene) as transaction:
                transaction.turn(way, journal)

    def rewinding(self, step: int, report: Report = unreported) -> Jump:
        """Work out undoing this scene back to just after a step. Like `returning`, it may run on any thread."""
        return rewind(self._transaction(), step, report)

    def returning(self, future: Future | None, report: Report = unreported) -> Jump:
        """Work out the return to an abandoned future or, with None, redoing all that can be."""
        if future is None:
            return redo_all(self._transaction, report)
        return recover(self._transaction(), future, report)

    def jump(self, jump: Jump) -> None:
        if jump.transaction.start is not self.store.contents:
            raise Refused("The campaign changed in the meantime. Try again.")
        with self._changing(made=jump.transaction):
            pass

    def rewind(self, step: int) -> None:
        self.jump(self.rewinding(step))

    def futures(self) -> list[Future]:
        """This scene's abandoned futures, newest first."""
        return list(reversed(self._transaction().history.track(self.scene_id).futures))

    def recover(self, future: Future) -> None:
        self.jump(self.returning(future))

    # Saving

    @property
    def path(self) -> Path | None:
        return self.store.path

    @property
    def saved(self) -> bool:
        """Whether every step is on the disk."""
        return self.store.saved

    @property
    def save_error(self) -> str | None:
        """Why the file is not being written. Nothing is lost while the document stays open."""
        return self.store.error

    @property
    def read_only(self) -> str | None:
        """Why changes are refused, when they are."""
        return self.store.read_only

    def flush(self) -> None:
        """Wait until every step is on the disk. Raises UserError if that can't be."""
        self.store.flush()
        if self.store.error:
            raise UserError(self.store.error)

    def watch_saving(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Have a function called, FROM ANOTHER THREAD, when `saved` or `save_error` changes. Returns what ends that."""
        self.store.watchers.append(watcher)
        return lambda: self.store.watchers.remove(watcher)

    def subscribe(self, subscriber: Callable[[ChangeSet], None]) -> Callable[[], None]:
        """Have a function called after every change. Returns what ends that."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    # The one way through

    def _transaction(self, scene: str | None = None) -> Transaction:
        transaction = Transaction(self.ruleset, self.store, self._run, self.random)
        transaction.scene = scene or self.scene_id
        return transaction

    def _refuse_if_read_only(self) -> None:
        if self.store.read_only:
            raise Refused(self.store.read_only)
        if self.store.busy:
            raise Refused("The campaign is being written to a new file. Try again in a moment.")

    @contextmanager
    def _changing(
        self, where: str | None = None, *, looking: bool = False, made: Transaction | None = None
    ) -> Iterator[Transaction]:
        if not looking:
            self._refuse_if_read_only()
        campaign, scene, transaction = self.campaign, self.scene_id, made or self._transaction(where)
        where = where or scene
        run, progress = self._run, self._run.progress if self._run else None
        try:
            yield transaction
            if where != scene:
                transaction.scene = scene
            self._commit(transaction)
        except BaseException:
            if run and progress and run.progress is not progress:
                self._run = Run.replay(self.ruleset, run.before, progress)
            raise
        if not looking:
            self.declined = frozenset()
        keys = frozenset(change.key for change in diff(campaign, self.campaign))
        self._announce(ChangeSet(keys, tuple(transaction.new_events), everything=self.scene_id != scene, scene=where))

    def refresh(self) -> None:
        """Have every view drawn afresh, after the store was compacted."""
        self._late = {}
        self._announce(ChangeSet(everything=True))

    def _announce(self, change: ChangeSet) -> None:
        # One view that fails must not leave the others stale.
        with ExitStack() as calls:
            for subscriber in reversed(self._subscribers):
                calls.callback(subscriber, change)

    def _commit(self, transaction: Transaction) -> None:
        history, (campaign, position, _) = transaction.history, self.store.contents
        now = transaction.campaign
        scene = transaction.scene if transaction.scene in now.scenes else now.scenes_in_order()[0].id
        position = position.but(scene=scene, last=history.last, pending=transaction.pending)
        contents = Contents(history.campaign, position, history.tracks)
        self.store.commit(contents, diff(campaign, history.campaign), history.fresh.values())
        self._run, self._late = transaction.run, {}
        if transaction.finished and history.last in history.fresh and history.fresh[history.last].progress:
            self._late[transaction.finished.progress.issued.scene] = transaction.finished
