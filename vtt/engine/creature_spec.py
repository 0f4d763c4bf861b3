"""Creatures written down as data, in scenarios and samples: the keys that all games share."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, StrictBool

from vtt.engine.play import Play
from vtt.errors import BadInput, did_you_mean
from vtt.model import Creature, Feature, Order, Placement, Point, Record, Scene, Side, Stance, Text, link_id
from vtt.model.record import Level, as_bad_input


class _Person(Record):
    model_config = ConfigDict(extra="ignore")

    name: Text
    side: Side = "foes"
    art: str = ""
    notes: Text = ""
    conditions: tuple[Text, ...] = ()
    belongings: tuple[Text, ...] = ()
    player: str | None = None
    orders: dict[str, Order] = {}  # noqa: RUF012 (pydantic copies defaults)
    temperament: str = ""


class _Place(Record):
    model_config = ConfigDict(extra="ignore")

    span: str
    at: Point | None = None
    height: Level | None = None
    feature: str | None = None
    """The high ground to stand on. By default, the lowest in the span that reaches the height."""
    flying: StrictBool = False
    in_threshold: StrictBool | str = False
    behind: str | None = None
    unseen: StrictBool = False
    marker: StrictBool = False


SHARED_KEYS = frozenset({*_Person.model_fields, *_Place.model_fields})


def cast(play: Play, who: str, data: Mapping[str, Any]) -> None:
    """Add a creature to the roster and the scene. The ruleset makes its sheet from the keys that are left.

    `behind` may name someone who is cast later; `check_shelter` checks it once all are there.
    """
    with as_bad_input():
        person = _Person.model_validate({"name": who.replace("-", " ").replace("_", " ").capitalize(), **data})
        place = _Place.model_validate({"span": next(iter(play.scene.spans), ""), **data})
    placement = _placement(play.scene, who, place)
    play.put(Creature(id=who, **dict(person)))
    play.put(placement)
    own = {key: value for key, value in data.items() if key not in SHARED_KEYS}
    if not place.marker:
        play.ruleset.scenario_rules.equip(play, who, own)
    elif own:
        raise BadInput(f"{next(iter(own))}: a marker has no sheet")


def check_shelter(scene: Scene, who: str) -> None:
    """Raise BadInput unless the one whom a creature is behind stands in a threshold."""
    shield = scene.placements[who].behind
    if shield is None:
        return
    if shield not in scene.placements:
        raise BadInput(f"behind: there is no creature {shield!r}{did_you_mean(shield, scene.placements)}")
    if shield == who or scene.placements[shield].threshold is None:
        raise BadInput(f"behind: {shield!r} is not another creature in a threshold")


def _placement(scene: Scene, who: str, place: _Place) -> Placement:
    if place.span not in scene.spans:
        raise BadInput(f"span: there is no span {place.span!r}{did_you_mean(place.span, scene.spans)}")
    sky = scene.spans[place.span].sky
    footing = _footing(scene, place)
    height = place.height if place.height is not None else footing.height if footing else 0
    if height < 0 and not sky:
        raise BadInput("height: only in open sky can it be below 0")
    stance: Stance = "flying" if place.flying else "floating" if sky else "standing"
    gate = _threshold(scene, place)
    stood_at = gate or footing
    return Placement(
        id=who,
        span=place.span,
        at=place.at or (stood_at.at if stood_at and stood_at.span == place.span else None),
        height=height,
        feature=footing.id if footing else None,
        threshold=gate.id if gate else None,
        stance=stance,
        behind=place.behind,
        unseen=place.unseen,
    )


def _footing(scene: Scene, place: _Place) -> Feature | None:
    heights = {feature.id: feature for feature in scene.features_in(place.span) if feature.height}
    if place.feature is not None:
        if place.feature not in heights:
            hint = did_you_mean(place.feature, heights)
            raise BadInput(f"feature: {place.span!r} has no high ground {place.feature!r}{hint}")
        return heights[place.feature]
    if place.flying or not place.height or not heights:
        return None
    rising = sorted(heights.values(), key=lambda feature: feature.height)
    return next((feature for feature in rising if feature.height >= place.height), rising[-1])


def _threshold(scene: Scene, place: _Place) -> Feature | None:
    wanted = place.in_threshold
    if wanted is False:
        return None
    gates = [feature for feature in scene.features.values() if feature.threshold]
    if wanted is True:
        own = [gate for gate in gates if gate.span == place.span]
        if not own:
            raise BadInput(f"in_threshold: {place.span!r} has no threshold")
        return min(own, key=lambda gate: gate.link is not None)
    for gate in gates:
        if gate.link == link_id(place.span, wanted) or (gate.id, gate.span) == (wanted, place.span):
            return gate
    hint = "" if wanted in scene.spans else did_you_mean(wanted, scene.spans)
    raise BadInput(f"in_threshold: no threshold leads from {place.span!r} to {wanted!r}{hint}")
