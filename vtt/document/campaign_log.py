"""The log of every scene in the order that it happened, and as Markdown."""

import re
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import dropwhile, groupby
from typing import NamedTuple

from vtt.campaign.scenes import title_of
from vtt.document.document import Document
from vtt.engine import Event, Play
from vtt.engine.party.evenings import evenings_in_order
from vtt.engine.secrets import named_for_players, players_event
from vtt.model.party import Evening
from vtt.storage.campaign_file.rows import collecting_no_garbage
from vtt.storage.campaign_file.steps import LoggedStep
from vtt.storage.campaign_file.store import Report, unreported
from vtt.words import one_line

PAUSE = timedelta(hours=6)
"""Outside evenings, a pause this long divides the log."""
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", **{mark: f"\\{mark}" for mark in "\\`*_[]|~#$"}})
_LIST_MARK = re.compile(r"\d*(?=[-+.)](?:[ -]|$))")


class CampaignLogEntry(NamedTuple):
    time: datetime
    scene: str
    event: Event


class LogPart(NamedTuple):
    evening: Evening | None
    """None for what was done outside any."""
    entries: list[CampaignLogEntry]


def _in_scene(play: Play, steps: Iterable[LoggedStep], players: bool, in_view: bool) -> Iterator[CampaignLogEntry]:
    log: Iterable[tuple[float, Event]] = ((step.time, event) for step in steps for event in step.events)
    if players and not in_view:
        # Until the party came, the scene was the GM's preparation.
        party = {who for who, creature in play.campaign.creatures.items() if creature.side == "heroes"}
        log = dropwhile(lambda logged: party.isdisjoint((logged[1].actor, *logged[1].targets)), log)
    for seconds, event in log:
        if shown := players_event(play, event) if players else event:
            yield CampaignLogEntry(datetime.fromtimestamp(seconds), play.scene_id, shown)


def log_parts(
    document: Document,
    *,
    players: bool = False,
    scene: str | None = None,
    since: float = 0,
    report: Report = unreported,
) -> list[LogPart]:
    """All that happened, or all in one scene, evening by evening."""
    plays = [document.play(key) for key in ([scene] if scene else document.campaign.scenes)]
    ends, in_view = [document.end_of_log(play.scene_id) for play in plays], document.screen.scene or document.scene_id
    logs = document.store.logs([last for last, _ in ends], report, since)
    entries: list[CampaignLogEntry] = []
    for play, (last, unfinished) in zip(plays, ends, strict=True):
        steps = [*logs[last], LoggedStep(time=time.time(), events=unfinished)]
        entries += _in_scene(play, steps, players, play.scene_id == in_view)
    entries.sort(key=lambda one: one.time)
    times, done = [each.time for each in entries], 0
    parts: list[LogPart] = []
    for evening in evenings_in_order(document.campaign):
        ended = datetime.fromtimestamp(evening.ended) if evening.ended else datetime.max
        end = start = max(done, bisect_right(times, ended))
        if evening.began:
            start = bisect_left(times, datetime.fromtimestamp(evening.began), done, end)
        else:
            # An evening that nobody started reaches back to the last long pause.
            while start > done and (times[start] if start < end else ended) - times[start - 1] <= PAUSE:
                start -= 1
        parts += _between_pauses(entries[done:start])
        parts += [LogPart(evening, entries[start:end])] if start < end else []
        done = end
    return parts + _between_pauses(entries[done:])


def _between_pauses(entries: list[CampaignLogEntry]) -> list[LogPart]:
    parts: list[LogPart] = []
    for each in entries:
        if not parts or each.time - parts[-1].entries[-1].time > PAUSE:
            parts.append(LogPart(None, []))
        parts[-1].entries.append(each)
    return parts


def _latest(parts: list[LogPart]) -> list[LogPart]:
    """The last evening, with whatever was done straight after it; or else the last play outside any."""
    ended = len(parts) > 1 and parts[-2].evening and not parts[-1].evening
    return parts[-2:] if ended and parts[-1].entries[0].time - parts[-2].entries[-1].time <= PAUSE else parts[-1:]


@lru_cache(maxsize=4096)
def as_typed(text: str) -> str:
    """One line that any Markdown reader shows as it was typed."""
    line = one_line(text).translate(_ESCAPES)
    mark = _LIST_MARK.match(line)
    return f"{mark[0]}\\{line[mark.end() :]}" if mark else line


@collecting_no_garbage()
def log_markdown(
    document: Document,
    *,
    players: bool = False,
    scene: str | None = None,
    last_evening: bool = False,
    report: Report = unreported,
) -> str:
    """The log, with each entry's arithmetic under it. It only reads, and may run on any thread."""
    campaign, parts = document.campaign, log_parts(document, players=players, scene=scene, report=report)
    lines = [f"# {as_typed(campaign.name)}"]
    for evening, entries in _latest(parts) if last_evening else parts:
        start, name = entries[0].time, f"Evening {evening.number}: " if evening else ""
        lines += ["", f"## {name}{start:%A} {start.day} {start:%B %Y}"]
        for key, in_scene in groupby(entries, key=lambda each: each.scene):
            played_in = named_for_players(campaign.scenes[key]) if players else campaign.scenes[key]
            lines += ["", f"### {as_typed(title_of(played_in))}", ""]
            for _, _, event in in_scene:
                sentence = f"**{as_typed(event.text)}**" if event.kind == "round" else as_typed(event.text)
                lines.append(f"- {sentence}{' *(private)*' if event.private else ''}")
                lines += [f"    - {as_typed(line.text)}" for line in event.lines]
    return "\n".join([*lines, *([] if parts else ["", "Nothing has happened yet."]), ""])
