"""Typing in notes as history keeps it: only the words that came and went, however long the note."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence

from vtt.model import Campaign, Change, Key, Note
from vtt.model.changes import apply
from vtt.storage.campaign_file.steps import Typed


def _longest(most: int, same: Callable[[int], bool]) -> int:
    return bisect(range(1, most + 1), False, key=lambda length: not same(length))


def _difference(old: str, new: str) -> tuple[int, str, str]:
    """Where two texts part, and what each has from there until they end alike."""
    shorter = min(len(old), len(new))
    start = _longest(shorter, lambda length: old[:length] == new[:length])
    end = _longest(shorter - start, lambda length: old[-length:] == new[-length:])
    return start, old[start : len(old) - end], new[start : len(new) - end]


def typed_in(changes: Sequence[Change]) -> tuple[Typed, ...]:
    """The changes as typing; empty if they are anything more."""
    typed = []
    for _, before, after in changes:
        if not (isinstance(before, Note) and isinstance(after, Note)):
            return ()
        if before.but(title=after.title, text=after.text) != after:
            return ()
        for field in ("title", "text"):
            if (was := getattr(before, field)) != (now := getattr(after, field)):
                at, old, new = _difference(was, now)
                typed.append(Typed(note=after.id, field=field, at=at, old=old, new=new, length=len(now)))
    return tuple(typed)


def without_typing(campaign: Campaign, typed: Iterable[Typed]) -> tuple[Campaign, list[Key]]:
    """The campaign before some typing, and the notes that were not as it left them.

    Words that are no longer where they were typed stay, so that undo never cuts out others in their place.
    """
    clashes = []
    for each in typed:
        note = campaign.notes.get(each.note)
        text, end = getattr(note, each.field, ""), each.at + len(each.new)
        in_place = text[each.at : end] == each.new
        if note and in_place:
            before = note.but(**{each.field: text[: each.at] + each.old + text[end:]})
            campaign = apply(campaign, [Change(each.key, note, before)])
        if not (note and in_place and len(text) == each.length):
            clashes.append(each.key)
    return campaign, clashes
