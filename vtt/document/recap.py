"""What happened in an evening, in a few lines made from the log."""

import re
from collections.abc import Iterator
from itertools import groupby

from vtt.campaign.scenes import title_of
from vtt.document.campaign_log import log_parts
from vtt.document.document import Document
from vtt.engine import Event
from vtt.engine.party.evenings import evenings_in_order
from vtt.engine.party.goals import goals_in_hand, goals_in_order
from vtt.engine.party.recap import Recap, RecapPart
from vtt.engine.party.xp_history import awards
from vtt.engine.secrets import named_for_players
from vtt.model import Campaign
from vtt.model.party import Evening
from vtt.storage.campaign_file.store import Report, unreported
from vtt.words import listed, one_line


def _in_a_note(text: str) -> str:
    """Text that a note shows as it was typed. Notes have no entities, which the exported log uses."""
    return re.sub(r"[\\`*_\[\]<>&|~#=]", r"\\\g<0>", one_line(text))


def _news(event: Event) -> Iterator[str]:
    if event.notable or (event.kind == "round" and not event.only_counts):
        yield event.text
    yield from (line.text for line in event.lines if line.notable)


def _outcome(campaign: Campaign, evening: Evening, players: bool) -> Iterator[RecapPart]:
    if evening.last_day > evening.first_day:
        yield RecapPart("Time", (f"From day {evening.first_day} to day {evening.last_day}",))
    if earned := awards(campaign).get(evening.number):
        yield RecapPart("XP", (listed([f"{name} {xp}" for name, xp in earned.items()]),))
    goals = [goal.text for goal in goals_in_hand(campaign)]
    goals += [
        f"(Secret) {goal.text}"
        for goal in goals_in_order(campaign)
        if goal.secret and goal.state == "open" and not players
    ]
    if goals and not any(each.ended and each.number > evening.number for each in campaign.evenings.values()):
        yield RecapPart("Still to do", tuple(goals))


def recap(document: Document, number: int, *, players: bool, report: Report = unreported) -> Recap:
    """An evening's recap; for 0, that of the last play before any evening. It may run on any thread."""
    campaign = document.campaign
    evenings = evenings_in_order(campaign)
    evening = next((each for each in evenings if each.number == number), None)
    since = max((each.ended or 0 for each in evenings if each.number < number), default=0)
    found = log_parts(document, players=players, since=since, report=report)
    if evening is None:
        found = found[: next((index for index, part in enumerate(found) if part.evening), None)][-1:]
    entries = (entry for part in found if part.evening == evening for entry in part.entries)
    news = [(entry.scene, sentence) for entry in entries for sentence in _news(entry.event)]
    scenes = {key: named_for_players(each) if players else each for key, each in campaign.scenes.items()}
    parts = [
        RecapPart(title_of(scenes[scene]), tuple(sentence for _, sentence in told))
        for scene, told in groupby(news, key=lambda each: each[0])
    ]
    parts += _outcome(campaign, evening, players) if evening else ()
    markdown = "\n\n".join(f"**{_in_a_note(part.heading)}:** {_in_a_note(part.text)}" for part in parts)
    return Recap(f"Recap of evening {number}" if evening else "Recap of the last game", tuple(parts), markdown)
