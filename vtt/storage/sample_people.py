"""The people and the town of a sample file."""

from collections.abc import Collection
from typing import Any

from vtt.campaign.town import begin, found_town
from vtt.engine import Play, Ruleset
from vtt.engine.people.fates import token_for
from vtt.engine.people.town import finish
from vtt.errors import BadInput, did_you_mean
from vtt.geometry import plane
from vtt.model import Campaign, Person, Placement, Town, with_rows
from vtt.model.record import as_bad_input

_Tables = dict[str, dict[str, Any]]


def _check(place: str, known: Collection[str], *names: str) -> None:
    for name in names:
        if name and name not in known:
            raise BadInput(f"{place}: there is no {name!r}{did_you_mean(name, known)}")


def with_people(ruleset: Ruleset, campaign: Campaign, people: _Tables, communities: _Tables) -> Campaign:
    with as_bad_input():
        campaign = campaign.checked(communities={key: {"id": key, **each} for key, each in communities.items()})
        on_map = ("span", "at", "unseen", "art")
        rows = {key: {k: v for k, v in each.items() if k not in on_map} | {"id": key} for key, each in people.items()}
        campaign = campaign.checked(people=rows)
    lore = ruleset.lore_names(campaign) if people else {}
    for key, written in people.items():
        person, place = campaign.people[key], f"people.{key}"
        _check(f"{place}.lore", lore or person.lore, *person.lore)
        _check(f"{place}.community", campaign.communities, person.community)
        _check(f"{place}.scene", campaign.scenes, person.scene)
        _check(f"{place}.island", campaign.islands, person.island)
        _check(f"{place}.vessel", campaign.vessels, person.vessel)
        _check(f"{place}.leader", campaign.creatures, person.leader)
        scene = next((each for each in campaign.scenes.values() if key in each.placements), None)
        if scene is None and ("span" in written or "at" in written):
            play = Play(ruleset, campaign, person.scene or campaign.scenes_in_order()[0].id)
            _place(play, person, written)
            campaign, scene = play.campaign, play.scene
        if scene := scene or campaign.scenes.get(person.scene):
            campaign = campaign.but(people=with_rows(campaign.people, person.but(scene=scene.id, island=scene.island)))
    return campaign


def _place(play: Play, person: Person, written: dict[str, Any]) -> None:
    with as_bad_input():
        place = Placement(
            id=person.id, **{"span": ""} | {k: written[k] for k in ("span", "at", "unseen") if k in written}
        )
        token = token_for(person, written.get("art", ""))
    under = plane.spans_at(play.scene, place.at) if place.at else []
    if not (place.span or under):
        raise BadInput(f"people.{person.id}: give a `span`, or an `at` that is on the map")
    _check(f"people.{person.id}.span", play.scene.spans, place.span)
    play.put(token)
    play.put(place.but(span=place.span or under[0].id))


def with_town(ruleset: Ruleset, campaign: Campaign, written: dict[str, Any]) -> Campaign:
    with as_bad_input():
        town = Town.model_validate({key: value for key, value in written.items() if key != "built"})
    _check("town.scene", campaign.scenes, town.scene or "?")
    play = Play(ruleset, campaign, town.scene)
    found_town(play, town)
    for name in written.get("built", ()):
        _check("town.built", play.campaign.buildings, name)
        begin(play, play.campaign.buildings[name])
        finish(play, play.campaign.buildings[name])
    return play.campaign
