"""The log of every scene in the order that it happened, and as Markdown."""

import html
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import dropwhile, groupby
from typing import NamedTuple

from vtt.campaign.scenes import title_of
from vtt.document.document import Document
from vtt.engine import Event
from vtt.engine.secrets import players_event
from vtt.words import one_line

BREAK = timedelta(hours=6)
"""A pause this long ends an evening."""


class CampaignLogEntry(NamedTuple):
    time: datetime
    scene: str
    event: Event


def _in_scene(document: Document, scene: str, players: bool) -> Iterator[CampaignLogEntry]:
    play, log = document.play(scene), document.log(None, scene=scene)
    if players and scene != (document.screen.scene or document.scene_id):
        # Until the party came, the scene was the GM's preparation.
        party = {who for who, creature in play.campaign.creatures.items() if creature.side == "heroes"}
        log = list(dropwhile(lambda logged: party.isdisjoint((logged.event.actor, *logged.event.targets)), log))
    for step, event in log:
        seconds = document.time_of(step) if step else None
        if shown := players_event(play, event) if players else event:
            yield CampaignLogEntry(datetime.fromtimestamp(seconds) if seconds else datetime.now(), scene, shown)


def evenings(document: Document, *, players: bool = False, scene: str | None = None) -> list[list[CampaignLogEntry]]:
    """All that happened, or all in one scene, evening by evening."""
    scenes = [scene] if scene else document.campaign.scenes
    found: list[list[CampaignLogEntry]] = []
    for each in sorted((one for key in scenes for one in _in_scene(document, key, players)), key=lambda one: one.time):
        if not found or each.time - found[-1][-1].time > BREAK:
            found.append([])
        found[-1].append(each)
    return found


def as_typed(text: str) -> str:
    """One line that any Markdown reader shows as it was typed."""
    line = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", html.escape(one_line(text), quote=False))
    return re.sub(r"^(\d*)([-+.)])(?=[ -]|$)", r"\1\\\2", line)


def log_markdown(
    document: Document, *, players: bool = False, scene: str | None = None, last_evening: bool = False
) -> str:
    """The log, with each entry's arithmetic under it."""
    campaign, all_evenings = document.campaign, evenings(document, players=players, scene=scene)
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
