"""A new island in one step: its ground, its people, a danger, and a reason to go."""

import math
from random import Random
from typing import ClassVar

from vtt.campaign.islanders import populate
from vtt.campaign.scenes import Bundle, add_bundle, settle_in
from vtt.engine import Command, Giver, Play
from vtt.engine.effects.base import Cause
from vtt.engine.effects.creatures import ArriveEffect
from vtt.engine.realm.days import put_island
from vtt.engine.realm.islands import free_place, party_island
from vtt.engine.realm.numbers import IslandDanger, realm_numbers
from vtt.engine.realm.routes import days_between, speed_of, usual_vessel
from vtt.geometry import plane
from vtt.mapping.generator.recipe import ISLAND_KINDS, Recipe
from vtt.model import Campaign, Island, RealmPoint, Scene, Span, fresh_id
from vtt.words import numbered

_SPARE_DAYS = (2, 9)
"""How long a sinking one outlasts a journey to it that starts at once."""
_SINKING_SHARE = 0.7


class NewIsland(Command):
    """The same seed gives the same island. It is secret until the GM has looked it over."""

    tag: ClassVar[str] = "realm.new-island"
    given_by: ClassVar[Giver] = "gm"
    seed: int
    at: RealmPoint | None = None

    def label(self, play: Play) -> str:
        return "New island"

    async def run(self, play: Play) -> None:
        from vtt.mapping.generator.island import generate

        random, tables, campaign = Random(self.seed), realm_numbers(), play.campaign
        recipe = Recipe(seed=self.seed, size=random.randint(6, 9), kind=random.choice(ISLAND_KINDS))
        ground, danger = generate(recipe), random.choice(tables.dangers)
        name = numbered(ground.name, {island.name for island in campaign.islands.values()})
        island = Island(
            id=fresh_id(name, campaign.islands),
            name=name,
            at=self.at or free_place(campaign.islands.values()),
            knowledge="secret",
            reason=random.choice(tables.reasons[recipe.kind]),
            danger=danger.text,
        )
        put_island(play, _at_some_height(campaign, island, random))
        scene = await add_bundle(play, Bundle(scene=ground.but(name=name, island=island.id)))
        # Its log is left behind: nobody was there to see it made.
        there = Play(play.ruleset, play.campaign, scene)
        await _stage(there, danger)
        inland = inland_spans(there.scene)
        populate(there, inland[2:] or inland, random)
        await settle_in(there, scene, play.campaign)
        play.campaign = there.campaign


def _at_some_height(campaign: Campaign, island: Island, random: Random) -> Island:
    altitude, start = random.randint(14, 48), party_island(campaign)
    if random.random() > _SINKING_SHARE:
        return island.but(altitude=altitude)
    journey = days_between(start, island, speed_of(campaign, usual_vessel(campaign, start))) if start else 0
    days = journey + random.randint(*_SPARE_DAYS)
    sinking = max(1, altitude // days)
    return island.but(altitude=sinking * days - 1, sinking=sinking)


def inland_spans(scene: Scene) -> list[Span]:
    """The open ground of a generated island, the farthest from its lowest span first."""
    ground = [span for span in scene.ground_spans() if span.body == "island" and not (span.roofed or span.bridge)]
    shore = plane.middle(min(ground, key=lambda span: span.level).outline)
    return sorted(ground, key=lambda span: -math.dist(shore, plane.middle(span.outline)))


async def _stage(play: Play, danger: IslandDanger) -> None:
    """Put the danger's foes inland, unseen."""
    spans = inland_spans(play.scene)[:2]
    for number, (entry, count) in enumerate(danger.foes.items()):
        arrival = ArriveEffect(entry=entry, count=count, span=spans[number % len(spans)].id, unseen=True)
        if not arrival.missing(play):
            await arrival.apply(play, Cause())
