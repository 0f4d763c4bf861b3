"""Applying a step's changes to a campaign that may have moved on elsewhere since."""

from collections.abc import Iterable

from vtt.engine import Play, Ruleset, drive
from vtt.engine.requests import unasked
from vtt.errors import Refused
from vtt.model import Campaign, Change, Key, Record
from vtt.model.changes import apply, diff, head, record_at
from vtt.storage.campaign_file.records import decode, encode
from vtt.storage.references import faults, mended


def _now(campaign: Campaign, key: Key) -> Record | None:
    record = record_at(campaign, key)
    return record and head(record)


def _same(key: Key, now: Record | None, saved: Record | None) -> bool:
    # A computed record may hold a list where its saved self holds a tuple.
    return now == saved or (now is not None and saved is not None and decode(key, encode(now)) == saved)


def _merged(change: Change, now: Record | None) -> Record | None:
    """A record with only the change's own fields set, so that later changes to the others survive."""
    key, before, after = change
    if before is None or after is None or _same(key, now, before):
        return after
    return now and now.but(**{name: value for name, value in after if value != getattr(before, name)})


def merge(ruleset: Ruleset, campaign: Campaign, changes: list[Change]) -> tuple[Campaign, list[Key]]:
    """The campaign with the changes made, and the records that were not as the changes expected."""
    clashes = [key for key, before, _ in changes if not _same(key, _now(campaign, key), before)]
    if clashes:
        changes = [change._replace(after=_merged(change, _now(campaign, change.key))) for change in changes]
    result = apply(campaign, changes)
    if not result.scenes:
        raise Refused("That would remove the campaign's only scene.")
    if clashes or any(faults(result, changes)):
        result = settled(ruleset, mended(result), campaign)
    expected = {change.key for change in changes}
    return result, clashes + [change.key for change in diff(campaign, result) if change.key not in expected]


def settled(ruleset: Ruleset, campaign: Campaign, before: Campaign) -> Campaign:
    """Let the ruleset put right what the merge disturbed, such as a hold on someone who is gone."""
    for scene_id in sorted(scenes_touched(diff(before, campaign)) & campaign.scenes.keys()):
        play = Play(ruleset, campaign, scene_id, narrate=False)
        drive(ruleset.settle(play, before), unasked)
        campaign = play.campaign
    return campaign


def scenes_touched(changes: Iterable[Change]) -> set[str]:
    return {key[1] for key, _, _ in changes if key[:1] == ("scenes",)}


def clash_text(campaign: Campaign, clashes: list[Key], verb: str) -> str | None:
    """What to tell the user before an undo or a redo that would reach into later work."""
    names = list(dict.fromkeys(_name(campaign, key) for key in clashes))
    if not names:
        return None
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    return f"A later step elsewhere also changed {listed}. {verb} may take back part of that too."


def _name(campaign: Campaign, key: Key) -> str:
    if not key:
        return "the campaign's settings"
    record = record_at(campaign, ("creatures", key[-1]) if key[-2] == "placements" else key[:2])
    return getattr(record, "name", "") or getattr(record, "title", "") or key[-1]
