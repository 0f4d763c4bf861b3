"""The commands for the town: founding it, building, using its buildings, and moving its island."""

import math
from typing import ClassVar

from vtt.campaign.islands import island_named
from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.engine.effects.base import Cause, Effect, as_effects
from vtt.engine.footing import set_down
from vtt.engine.people.census import is_home, island_under, lore_in_words, town_island, town_scene
from vtt.engine.people.fates import settle
from vtt.engine.people.town import Workforce, benefits, days_to_go, finish, put_building, site_id, stands
from vtt.engine.realm.days import pass_days, put_island, stranding
from vtt.engine.realm.islands import days_left, party_in, scenes_on
from vtt.engine.realm.routes import days_between
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.free_space import room_in
from vtt.mapping.pieces import PIECES, feature_of
from vtt.model import Campaign, Feature, Scene, Span, Text, Town, TownBuilding, fresh_id, with_rows, without
from vtt.model.realm import FARTHEST
from vtt.words import counted, listed

_MOORING_LEAGUES = 4
"""How near to another island the town's comes."""


def building_named(play: Play, building: str) -> TownBuilding:
    if building not in play.campaign.buildings:
        raise Refused("That building is no longer among the town's.")
    return play.campaign.buildings[building]


def found_town(play: Play, town: Town) -> None:
    """A new town gets a copy of every plan. The saved who are on its island settle."""
    if (old := play.campaign.town) is None:
        plans = with_rows({}, *play.ruleset.building_plans(play.campaign), *play.campaign.buildings.values())
        play.campaign = play.campaign.but(buildings=plans)
        play.log(Event(text=f"{town.name} is the party's town", kind="round"))
    moving = [each for each in play.campaign.buildings.values() if old and old.scene != town.scene]
    for building in moving:
        _clear_site(play, building)
    island = play.campaign.islands.get(play.campaign.scenes[town.scene].island)
    if island and island.knowledge == "secret":
        put_island(play, island.but(knowledge="known"))
    play.campaign = campaign = play.campaign.but(town=town.but(island=island.id if island else ""))
    for building in (each for each in moving if each.state != "planned"):
        begin(play, building)
        if building.built:
            finish(play, play.campaign.buildings[building.id])
    saved = (each for each in campaign.people.values() if each.fate == "with-party")
    settle(play, *(each for each in saved if is_home(campaign, island_under(campaign, each))))


class FoundTown(Command):
    """Found the town, or give it another name or map."""

    tag: ClassVar[str] = "town.found"
    given_by: ClassVar[Giver] = "gm"
    name: Text
    scene: str

    def label(self, play: Play) -> str:
        return f"{'Edit' if play.campaign.town else 'Found'} {self.name}"

    def barred(self, play: Play) -> Refusal | None:
        scene = play.campaign.scenes.get(self.scene)
        if scene is None or scene.island not in play.campaign.islands:
            return Refusal("A town needs a scene on an island.", waivable=False)
        return None if self.name.strip() else Refusal("Give it a name.", waivable=False)

    async def run(self, play: Play) -> None:
        found_town(play, Town(name=self.name.strip(), scene=self.scene))


def _plots(scene: Scene) -> list[Span]:
    """The ground that can be built on: open, dry and known, if there is any such."""
    ground = [span for span in scene.ground_spans() if span.outline and not span.bridge]
    good = [span for span in ground if span.known and not span.roofed and span.ground not in ("water", "deck")]
    return good or ground


def _laid_out(scene: Scene, building: TownBuilding) -> list[Feature]:
    """Each piece goes where there is most room, and a wall along the rim that faces away from the town."""
    plots, pieces = _plots(scene), list[Feature]()
    for number, kind in enumerate(building.pieces if plots else ()):
        walled = {each.span for each in pieces}
        span = max(
            plots, key=lambda it: (it.id not in walled, plane.area(it.outline) / (1 + len(scene.features_in(it.id))))
        )
        piece = feature_of(
            kind if kind in PIECES else "house", site_id(building, number), span.id, room_in(scene, span.id)
        )
        if kind == "wall":
            middles = [plane.middle(each.outline) for each in plots]
            centre = (sum(x for x, _ in middles) / len(middles), sum(y for _, y in middles) / len(middles))
            rim = max(span.outline, key=lambda point: math.dist(point, centre))
            at = plane.tidy(plane.pulled_inside(span.outline, plane.between(rim, plane.middle(span.outline), 0.3)))
            piece = piece.but(at=at, angle=round(plane.bearing(centre, rim) + 90) % 360, size=1.4)
        pieces.append(piece.but(name=building.name))
        scene = scene.but(features=with_rows(scene.features, piece))
    return pieces


def _clear_site(play: Play, building: TownBuilding, *, ruin: bool = False) -> None:
    """Take a building's pieces off the map, with any floors in them, or leave them as ruins."""
    from vtt.mapping.edits.resettle import finished

    if scene := town_scene(play.campaign):
        own = [each for number in range(12) if (each := scene.features.get(site_id(building, number)))]
        ruins = [feature_of("ruin", each.id, each.span, each.at) for each in own[:1] if ruin]
        features = with_rows(without(scene.features, *(each.id for each in own)), *ruins)
        if own:
            there = Play(play.ruleset, play.campaign, scene.id, narrate=False)
            after, falls = finished(scene, scene.but(features=features))
            there.put(after)
            set_down(there, falls)
            play.campaign = there.campaign


def begin(play: Play, building: TownBuilding) -> None:
    """Lay a building out. Until it stands, the map has a building site."""
    _clear_site(play, building)
    scene = town_scene(play.campaign)
    pieces = _laid_out(scene, building) if scene else []
    put_building(play, building.but(state="begun", site=tuple(pieces)))
    if scene and pieces:
        first = pieces[0]
        site = feature_of("crates", first.id, first.span, first.at).but(
            name=f"{building.name} (site)", angle=first.angle
        )
        play.put(scene.but(features=with_rows(scene.features, site)))


def take_down(play: Play, building: TownBuilding, *, ruin: bool) -> None:
    _clear_site(play, building, ruin=ruin)
    put_building(play, building.but(state="planned", worked=0, site=()))
    play.log(Event(text=f"{'Ruined' if ruin else 'Taken down'}: {building.name}", kind="round"))


class BeginBuilding(Command):
    tag: ClassVar[str] = "town.begin"
    given_by: ClassVar[Giver] = "gm"
    building: str
    at_once: bool = False
    """The GM overrules all that it needs."""

    def label(self, play: Play) -> str:
        return f"Build {building_named(play, self.building).name}"

    def barred(self, play: Play) -> Refusal | None:
        building, campaign = building_named(play, self.building), play.campaign
        if building.built or (building.state == "begun" and not self.at_once):
            return Refusal(f"That is {building.state} already.", waivable=False)
        if not stands(campaign):
            return Refusal("The town has no island above the clouds.", waivable=False)
        lacks = Workforce(play).lacks(building)
        needs = [f"{name} lore" for name in lore_in_words(play, lacks.lore)]
        needs += [f"the {campaign.buildings[each].name.lower()}" for each in lacks.after]
        needs += [counted(lacks.hands, "more hand")] * bool(lacks.hands)
        return Refusal(f"It needs {listed(needs)}.") if needs and not self.at_once else None

    async def run(self, play: Play) -> None:
        building = building_named(play, self.building)
        if building.state == "planned":
            # With its lack of hands waived, it makes do with those that there are.
            free = max(0, Workforce(play).free)
            begin(play, building.but(hands=min(building.hands, free)) if play.waived else building)
        if self.at_once:
            finish(play, building_named(play, self.building))
        else:
            days = counted(days_to_go(play.campaign, building), "day")
            play.log(Event(text=f"Work begins: {building.name}, {days}", kind="round"))


class TakeDownBuilding(Command):
    tag: ClassVar[str] = "town.take-down"
    given_by: ClassVar[Giver] = "gm"
    building: str
    ruin: bool = False
    for_good: bool = False
    """Its plan goes too."""

    def label(self, play: Play) -> str:
        return f"{'Ruin' if self.ruin else 'Take down'} {building_named(play, self.building).name}"

    async def run(self, play: Play) -> None:
        building = building_named(play, self.building)
        if building.state != "planned":
            take_down(play, building, ruin=self.ruin)
        if self.for_good:
            play.campaign = play.campaign.but(buildings=without(play.campaign.buildings, building.id))


class PutBuilding(Command):
    """Change a building's terms, or add a plan."""

    tag: ClassVar[str] = "town.put-building"
    given_by: ClassVar[Giver] = "gm"
    building: TownBuilding

    def label(self, play: Play) -> str:
        return f"{'Edit' if self.building.id in play.campaign.buildings else 'Plan'} {self.building.name}"

    def barred(self, play: Play) -> Refusal | None:
        return None if self.building.name.strip() else Refusal("Give it a name.", waivable=False)

    async def run(self, play: Play) -> None:
        building = self.building
        put_building(play, building.but(id=building.id or fresh_id(building.name, play.campaign.buildings)))


def heroes_in_town(campaign: Campaign) -> dict[str, str]:
    """The heroes on the town's island, each with their scene."""
    island = town_island(campaign)
    scenes = scenes_on(campaign, island.id) if island else []
    return {who: scene.id for scene in scenes for who in party_in(campaign, scene)}


class UseBuilding(Command):
    """A hero in the town has one of a building's services."""

    tag: ClassVar[str] = "town.use"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    building: str
    service: int
    hero: str

    def label(self, play: Play) -> str:
        return f"Use the {building_named(play, self.building).name.lower()}"

    def _effect(self, play: Play) -> Effect | None:
        return dict(enumerate(as_effects(building_named(play, self.building).service))).get(self.service)

    def barred(self, play: Play) -> Refusal | None:
        building, effect, campaign = building_named(play, self.building), self._effect(play), play.campaign
        if not (effect and building.built and stands(campaign)):
            return Refusal("The town has no such service.", waivable=False)
        if self.hero not in heroes_in_town(campaign):
            return Refusal("That hero is not on the town's island.", waivable=False)
        if reason := effect.missing(play):
            return Refusal(reason, waivable=False)
        return Refusal(f"It is busy until day {building.ready_on}.") if building.ready_on > campaign.day else None

    async def run(self, play: Play) -> None:
        building, effect = building_named(play, self.building), self._effect(play)
        assert effect is not None
        put_building(play, building.but(ready_on=play.campaign.day + building.every))
        here, play.scene_id = play.scene_id, heroes_in_town(play.campaign)[self.hero]
        await effect.apply(play, Cause(building.name, (self.hero,)))
        play.scene_id = here


def voyage_days(campaign: Campaign, to: str) -> int:
    home = town_island(campaign)
    return days_between(home, campaign.islands[to], max(1, benefits(campaign)["travel"])) if home else 0


class MoveTown(Command):
    """The town's island goes to lie beside another, with all that is on it."""

    tag: ClassVar[str] = "town.move"
    given_by: ClassVar[Giver] = "gm"
    to: str

    def label(self, play: Play) -> str:
        return f"Take the town to {island_named(play, self.to).title}"

    def barred(self, play: Play) -> Refusal | None:
        campaign, end = play.campaign, island_named(play, self.to)
        if not benefits(campaign)["travel"] or is_home(campaign, self.to):
            return Refusal("The town's island can't go there.", waivable=False)
        days = voyage_days(campaign, self.to)
        if end.sunk or ((left := days_left(end)) and left <= days):
            return Refusal(f"{end.title} will be beneath the clouds: the voyage takes {counted(days, 'day')}.")
        return stranding(campaign, days)

    async def run(self, play: Play) -> None:
        pass_days(play, voyage_days(play.campaign, self.to))
        home, end = town_island(play.campaign), island_named(play, self.to)
        assert home is not None
        east, south = plane.toward(end.at, plane.bearing(end.at, home.at), _MOORING_LEAGUES)
        at = tuple(round(max(-FARTHEST, min(FARTHEST, leagues)), 1) for leagues in (east, south))
        put_island(play, home.but(at=at))
        put_island(play, end.but(knowledge="known"))
        play.log(Event(text=f"{home.title} comes to lie beside {end.title}", kind="round"))
