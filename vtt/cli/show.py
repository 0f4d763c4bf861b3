"""Summarise a campaign."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from vtt.cli.shared import tell
from vtt.document import Document
from vtt.engine import Choose, Play, Roll
from vtt.engine.clocks.ticking import clocks_of
from vtt.engine.conditions.words import with_length
from vtt.engine.party.evenings import evenings_in_order
from vtt.engine.party.goals import goals_in_order, headline
from vtt.engine.party.xp_history import awards
from vtt.engine.realm.islands import days_left, scenes_on
from vtt.mapping.edits.backdrop import backdrop_report
from vtt.model import Campaign, Creature
from vtt.words import counted


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")


def run(args: Namespace) -> int:
    with Document.open(args.file, read_only=True) as document:
        tell(args, summary(document) if args.json else None, _lines(document))
    return 0


def summary(document: Document) -> dict[str, Any]:
    campaign, position = document.campaign, document.store.contents.position
    return {
        "name": campaign.name,
        "ruleset": campaign.ruleset,
        "day": campaign.day,
        "scene": document.play().scene.name,
        "steps": position.last - position.horizon,
        "waiting": _waiting(document),
        "scenes": [_scene(document.play(scene.id)) for scene in campaign.scenes_in_order()],
        "islands": [
            {
                **island.model_dump(mode="json", include={"id", "name", "at", "altitude", "sinking", "knowledge"}),
                "days_left": days_left(island),
                "sunk": island.sunk,
                "scenes": [scene.id for scene in scenes_on(campaign, island.id)],
            }
            for island in campaign.islands.values()
        ],
        "vessels": [vessel.model_dump(mode="json") for vessel in campaign.vessels.values()],
        "people": [each.model_dump(mode="json", exclude={"notes"}) for each in campaign.people.values()],
        "communities": [each.model_dump() for each in campaign.communities.values()],
        "town": _town(campaign),
        "roster": [{"id": each.id, "name": each.name, "side": each.side} for each in campaign.creatures.values()],
        "bestiary": document.ruleset.scenario_rules.bestiary(campaign),
        "clocks": [
            {
                **clock.model_dump(include={"id", "name", "segments", "ticks", "secret"}),
                "filled": clock.shown,
                "scene": key[1] if key[0] == "scenes" else None,
            }
            for key, clock in clocks_of(campaign, *campaign.scenes).items()
        ],
        "phase": campaign.phase,
        "goals": [goal.model_dump(exclude={"order"}) for goal in goals_in_order(campaign)],
        "possessions": [each.model_dump() for each in campaign.possessions.values()],
        "evenings": _evenings(campaign),
        "notes": [note.title for note in campaign.notes.values()],
    }


def _town(campaign: Campaign) -> dict[str, Any] | None:
    if campaign.town is None:
        return None
    return {
        **campaign.town.model_dump(),
        "population": sum(each.count for each in campaign.people.values() if each.fate == "settled"),
        "buildings": [
            {"id": each.id, "name": each.name, "built": each.built}
            for each in campaign.buildings.values()
            if each.state != "planned"
        ],
    }


def _evenings(campaign: Campaign) -> list[dict[str, Any]]:
    def when(seconds: float | None) -> str | None:
        return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds") if seconds else None

    awarded = awards(campaign)
    return [
        {
            "number": each.number,
            "began": when(each.began),
            "ended": when(each.ended),
            "first_day": each.first_day,
            "last_day": each.last_day if each.ended else campaign.day,
            "xp": awarded.get(each.number, {}),
        }
        for each in evenings_in_order(campaign)
    ]


def _scene(play: Play) -> dict[str, Any]:
    scene = play.scene
    ground = [span for span in scene.spans.values() if span.name or not span.sky]
    return {
        "id": scene.id,
        "name": scene.name,
        "spans": [span.model_dump(mode="json", include={"id", "name", "level", "sky"}) for span in ground],
        "creatures": [_creature(play, creature) for creature in play.present()],
        **backdrop_report(scene),
    }


def _creature(play: Play, creature: Creature) -> dict[str, Any]:
    place = play.place(creature.id)
    numbers = play.ruleset.scenario_rules.report(play, creature.id) if creature.sheet else {"conditions": []}
    return {
        "span": place.span,
        "height": place.height,
        **numbers,
        "active_conditions": [
            each.model_dump(mode="json", include={"name", "length", "modifier"}) for each in creature.active_conditions
        ],
        "id": creature.id,
        "name": creature.name,
        "side": creature.side,
    }


def _waiting(document: Document) -> str | None:
    request = document.request
    if isinstance(request, Roll):
        return f"A roll {request.why}"
    return request.question if isinstance(request, Choose) else None


def _lines(document: Document) -> Iterator[str]:
    campaign = document.campaign
    yield f"{campaign.name} ({document.ruleset.name}), day {campaign.day}"
    if aim := headline(campaign):
        yield aim
    if campaign.evenings:
        yield counted(len(campaign.evenings), "evening")
    if waiting := _waiting(document):
        yield f"Waiting for an answer: {waiting}"
    for clock in clocks_of(campaign, *campaign.scenes).values():
        yield f"Clock: {clock.title}, {clock.shown} of {clock.segments}"
    for scene in campaign.scenes_in_order():
        play, spans = document.play(scene.id), sum(not span.sky for span in scene.spans.values())
        yield ""
        current = " (current)" if scene.id == document.scene_id else ""
        yield f"{scene.name or scene.id}{current}: {counted(spans, 'span')}"
        for creature in play.present():
            life = play.ruleset.summary(play, creature.id).life if creature.sheet else None
            where = scene.spans[play.place(creature.id).span].name or "the open sky"
            line = f"  {creature.name} ({creature.side}), in {where}" + (f", {life.label} {life.value}" if life else "")
            yield "; ".join((line, *map(with_length, creature.active_conditions)))
    if foes := document.ruleset.scenario_rules.bestiary(campaign):
        yield ""
        yield f"Bestiary: {', '.join(foe['name'] for foe in foes)}"
