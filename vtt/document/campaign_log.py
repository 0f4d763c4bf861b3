"""The log of every scene in the order that it happened, and as Markdown."""

import re
import time
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import dropwhile, groupby
from typing import NamedTuple

from vtt.campaign.scenes import title_of
from vtt.document.document import Document
from vtt.engine import Event, Play
from vtt.engine.secrets import players_event
from vtt.storage.campaign_file.rows import collecting_no_garbage
from vtt.storage.campaign_file.steps import LoggedStep
from vtt.storage.campaign_file.store import Report, unreported
from vtt.words import one_line

BREAK = timedelta(hours=6)
"""A pause this long ends an evening."""
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", **{mark: f"\\{mark}" for mark in "\\`*_[]|~#$"}})
_LIST_MARK = re.compile(r"\d*(?=[-+.)](?:[ -]|$))")


class CampaignLogEntry(NamedTuple):
    time: datetime
    scene: str
    event: Event


def _in_scene(play: Play, steps: Iterable[LoggedStep], players: bool, in_view: bool) -> Iterator[CampaignLogEntry]:
    log: Iterable[tuple[float, Event]] = ((step.time, event) for step in steps for event in step.events)
    if players and not in_view:
        # Until the party came, the scene was the GM's preparation.
        party = {who for who, creature in play.campaign.creatures.items() if creature.side == "heroes"}
        log = dropwhile(lambda logged: party.isdisjoint((logged[1].actor, *logged[1].targets)), log)
    for seconds, event in log:
        if shown := players_event(play, event) if players else event:
            yield CampaignLogEntry(datetime.fromtimestamp(seconds), play.scene_id, shown)


def evenings(
    document: Document, *, players: bool = False, scene: str | None = None, report: Report = unreported
) -> list[list[CampaignLogEntry]]:
    """All that happened, or all in one scene, evening by evening."""
    plays = [document.play(key) for key in ([scene] if scene else document.campaign.scenes)]
    ends, in_view = [document.end_of_log(play.scene_id) for play in plays], document.screen.scene or document.scene_id
    logs = document.store.logs([last for last, _ in ends], report)
    entries: list[CampaignLogEntry] = []
    for play, (last, unfinished) in zip(plays, ends, strict=True):
        steps = [*logs[last], LoggedStep(time=time.time(), events=unfinished)]
        entries += _in_scene(play, steps, players, play.scene_id == in_view)
    found: list[list[CampaignLogEntry]] = []
    for each in sorted(entries, key=lambda one: one.time):
        if not found or each.time - found[-1][-1].time > BREAK:
            found.append([])
        found[-1].append(each)
    return found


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
    campaign, all_evenings = document.campaign, evenings(document, players=players, scene=scene, report=report)
    lines = [f"# {as_typed(campaign.name)}"]
    for evening in all_evenings[-1:] if last_evening else all_evenings:
        start = evening[0].time
        lines += ["", f"## {start:%A} {start.day} {start:%B %Y}"]
        for key, in_scene in groupby(evening, key=lambda each: each.scene):
            lines += ["", f"### {as_typed(title_of(campaign.scenes[key]))}", ""]
            for _, _, event in in_scene:
                sentence = f"**{as_typed(event.text)}**" if event.kind == "round" else as_typed(event.text)
                lines.append(f"- {sentence}{' *(private)*' if event.private else ''}")
                lines += [f"    - {as_typed(line.text)}" for line in event.lines]
    return "\n".join([*lines, *([] if all_evenings else ["", "Nothing has happened yet."]), ""])
