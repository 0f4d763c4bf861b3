"""Finished steps: recording them, undo and redo by scene, rewinding, and the log."""

import time
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, Literal

from vtt.document.merge import merge, scenes_touched
from vtt.document.note_typing import typed_in, without_typing
from vtt.engine import Ruleset
from vtt.engine.party.evenings import with_times
from vtt.errors import Refused
from vtt.model import Campaign, Change, Key
from vtt.model.changes import apply, diff
from vtt.notes.links import with_former_names
from vtt.storage.campaign_file.records import Damaged, decode, encode
from vtt.storage.campaign_file.steps import JOURNAL, Future, Step, Top, Track
from vtt.storage.campaign_file.store import Report, Store, unreported
from vtt.storage.references import faults

Way = Literal["undo", "redo"]

_WORTH_KEEPING = 5
"""The fewest undone steps that are kept as a future, like those that were rewound past."""
_TYPING_IN_A_STEP = 400
"""The characters up to which typing goes on in one step: about a paragraph for each undo."""


def only_notes(changes: Sequence[Change]) -> bool:
    return bool(changes) and all(change.key[:1] in (("notes",), ("former_names",)) for change in changes)


class History:
    """A working copy of the store's state. Nothing counts until the document commits it."""

    def __init__(self, ruleset: Ruleset, store: Store) -> None:
        self._ruleset = ruleset
        self._store = store
        self.campaign, position, self.tracks = store.contents
        self.last = position.last
        self.fresh: dict[int, Step] = {}

    def fork(self) -> "History":
        fork = copy(self)
        fork.fresh = dict(self.fresh)
        return fork

    def step(self, number: int) -> Step | None:
        return self.fresh.get(number) or self._store.step(number)

    def track(self, name: str) -> Track:
        return self.tracks.get(name) or Track()

    def head(self, name: str) -> Step | None:
        """A track's last step that is not undone."""
        top = self.track(name).undo
        return self.step(top.id) if top else None

    def _set(self, name: str, **fields: Any) -> None:
        self.tracks = {**self.tracks, name: self.track(name).but(**fields)}

    def record(self, after: Campaign, outline: Step) -> None:
        """Add the step that led to `after`. The outline gives its label, scene, events and progress."""
        now = time.time()
        if after.evenings is not self.campaign.evenings:
            after = with_times(after, now)
        changes = list(diff(self.campaign, after))
        if (remembering := with_former_names(self.campaign, after, changes)) is not after:
            after, changes = remembering, [*changes, *diff(after, remembering)]
        if not changes and not outline.events and not outline.reopens:
            return
        if not after.scenes:
            raise Refused("A campaign needs at least one scene.")
        for fault in faults(after, changes):
            raise RuntimeError(f"{outline.label!r} left a reference to nothing. {fault}")
        if only_notes(changes):
            name, scenes = JOURNAL, {JOURNAL}
        else:
            name = self._track_for(after, outline)
            scenes = {name, outline.scene, *scenes_touched(changes)}
        for other, track in self.tracks.items():
            if track.redo and (other == name or scenes.intersection(track.redo.scenes)):
                self._abandon(other)
        step = outline.but(track=name, scenes=tuple(sorted(scenes)), origin=self.last + 1, time=now)
        self._push("undo", step, after, changes)
        self._set(name, tip=self.last)

    def type_on(self, after: Campaign, label: str) -> bool:
        """Make some typing part of the newest step, if that is typing too and has room. Returns whether it did."""
        head = self.head(JOURNAL)
        if not (head and head.typed and head.origin == self.last):
            return False
        if with_former_names(self.campaign, after, diff(self.campaign, after)) is not after:
            return False
        typed = typed_in(list(diff(without_typing(self.campaign, head.typed)[0], after)))
        if not 0 < sum(len(each.old) + len(each.new) for each in typed) <= _TYPING_IN_A_STEP:
            return False
        self.fresh[head.id] = step = head.but(typed=typed, label=label)
        self.campaign = after
        self._set(JOURNAL, undo=step.top)
        return True

    def _track_for(self, after: Campaign, outline: Step) -> str:
        """A new scene's making is its own first step, so that undo elsewhere never takes a built scene away."""
        made = sorted(after.scenes.keys() - self.campaign.scenes.keys())
        if made and not outline.reopens:
            return made[0]
        return outline.scene if outline.scene in after.scenes else after.scenes_in_order()[0].id

    def _abandon(self, name: str) -> None:
        """Empty a track's redo stack, keeping it as a future if it would be missed."""
        track, head = self.track(name), self.head(name)
        futures, tip = track.futures, self.step(track.tip)
        count = tip.depth - (head.depth if head else 0) if tip else 0
        if tip and count > 0 and (track.rewound or count >= _WORTH_KEEPING):
            futures = (*futures, Future(tip=tip.id, label=tip.label, steps=count, time=tip.time))
        self._set(name, redo=None, rewound=False, futures=futures, tip=head.id if head else 0)

    def _push(self, way: Way, step: Step, after: Campaign, changes: list[Change]) -> None:
        beneath: Top | None = getattr(self.track(step.track), way)
        typed = typed_in(changes) if step.track == JOURNAL else ()
        whole = () if typed else changes
        records = tuple((key, encode(old) if old else None, encode(new) if new else None) for key, old, new in whole)
        for key, _, new in records:
            # Rules make records without validating them, and one that can't be read back would shut the file.
            try:
                if new is not None:
                    decode(key, new)
            except Damaged as error:
                raise Refused(f"That can't be saved: {error}") from error
        self.last += 1
        step = step.but(id=self.last, parent=beneath.id if beneath else 0, records=records, typed=typed)
        if way == "undo":
            head = self.head(step.track)
            earlier = 0
            if head and step.track in (*self.campaign.scenes, JOURNAL):
                earlier = head.id if head.events and not step.reopens else head.earlier
            step = step.but(depth=head.depth + 1 if head else 1, earlier=earlier)
        self.fresh[step.id] = step
        self.campaign = after
        self._set(step.track, **{way: step.top})

    def next(self, way: Way, scene: str) -> tuple[str, Top] | None:
        """The track and the step that undo or redo would take from this scene."""
        tops = ((name, getattr(track, way)) for name, track in self.tracks.items())
        return max(
            (
                (name, top)
                for name, top in tops
                if top and scene in top.scenes and (way == "redo" or name == JOURNAL or name in self.campaign.scenes)
            ),
            key=lambda found: found[1].id,
            default=None,
        )

    def turn(self, way: Way, name: str) -> tuple[Step, list[Key]]:
        """Undo or redo a track's top step. Returns it, and the records that later steps had changed."""
        top: Top | None = getattr(self.track(name), way)
        step = self.step(top.id) if top else None
        if step is None:
            raise Refused(f"There is nothing to {way}.")
        if step.typed:
            after, clashes = without_typing(self.campaign, step.typed)
        else:
            after, clashes = merge(self._ruleset, self.campaign, [change.undone() for change in step.changes()])
        beneath = self.step(step.parent)
        self._set(name, **{way: beneath.top if beneath else None})
        self._push("redo" if way == "undo" else "undo", step, after, list(diff(self.campaign, after)))
        return step, clashes

    def rewind(self, name: str, number: int, report: Report = unreported) -> list[Key]:
        """Undo a track back to just after this step."""
        clashes, start = [], self.last
        while (head := self.head(name)) and head.id > number:
            report(start - head.id, start - number)
            clashes += self.turn("undo", name)[1]
        if head is None or head.id != number:
            raise Refused("That step is no longer in this scene's history.")
        self._set(name, rewound=self.track(name).redo is not None)
        return clashes

    def recover(self, name: str, future: Future, report: Report = unreported) -> None:
        """Go back to where a future branched off, and on to its end. What is left becomes a future in turn."""
        if future not in self.track(name).futures:
            raise Refused("That future is no longer there.")
        path: list[Step] = []
        wanted, head = self.step(future.tip), self.head(name)
        while (wanted or head) and not (wanted and head and wanted.origin == head.origin):
            report(0, future.steps)
            if wanted and (head is None or wanted.depth >= head.depth):
                path.append(wanted)
                wanted = self.step(wanted.parent)
            else:
                self.turn("undo", name)
                head = self.head(name)
        self._set(name, rewound=True, futures=tuple(other for other in self.track(name).futures if other != future))
        self._abandon(name)
        for done, step in enumerate(reversed(path)):
            report(done, len(path))
            after, _ = merge(self._ruleset, self.campaign, step.changes())
            self._push("undo", step, after, list(diff(self.campaign, after)))
        self._set(name, tip=self.last)

    def before_last_action(self, name: str) -> tuple[Campaign, list[Key]]:
        """The campaign without a track's last action, however often that was reopened."""
        campaign, step, clashes = self.campaign, self.head(name), []
        while step:
            campaign, some = merge(self._ruleset, campaign, [change.undone() for change in step.changes()])
            clashes += some
            if not step.reopens:
                return campaign, clashes
            step = self.step(step.parent)
        raise Refused("That action is no longer in the history.")

    def timeline(self, name: str) -> Iterator[Step]:
        """A track's steps that are not undone, newest first, back to the making of its scene."""
        step = self.head(name)
        while step:
            yield step
            if any(key == ("scenes", name) and old is None for key, old, _ in step.records):
                return
            step = self.step(step.parent)

    def state_at(self, number: int) -> Campaign:
        """The table as it was just after a step. The journal is no part of that, and stays as it is today."""
        if not self._store.contents.position.horizon < number <= self.last:
            raise Refused("That step is no longer in the history.")
        then: dict[Key, Change] = {}
        for step in filter(None, map(self.step, self._store.first_to_touch(number))):
            for key, old, _ in step.records:
                if key not in then and key[:1] != ("notes",):
                    then[key] = Change(key, None, None if old is None else decode(key, old))
        return apply(self.campaign, then.values())
