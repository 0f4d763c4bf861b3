"""The effects on the town, and those that its buildings need.

Each imports what it does only as it does it, since opening a campaign needs the classes alone.
"""

from collections.abc import Sequence
from typing import ClassVar

from vtt.engine import Choice, Event, Field, Play
from vtt.engine.effects import Cause, Effect
from vtt.errors import Refused
from vtt.model import Text, Town, VesselKind


class FoundEffect(Effect):
    tag: ClassVar[str] = "effect.found-town"
    title: ClassVar[str] = "Found the town here"
    name: Text = ""

    def words(self, play: Play) -> str:
        return f"{self.name or play.scene.name} becomes the party's town"

    def fields(self, play: Play) -> Sequence[Field]:
        return (Field("name", "Called", "text"),)

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.town import found_town

        if play.campaign.town:
            raise Refused("The party has a town already.")
        found_town(play, Town(name=self.name or play.scene.name, scene=play.scene_id))


class RuinEffect(Effect):
    tag: ClassVar[str] = "effect.ruin"
    title: ClassVar[str] = "Ruin a building"
    building: str = ""
    """Empty for the one that took the fewest days."""

    def words(self, play: Play) -> str:
        building = play.campaign.buildings.get(self.building)
        return f"{f'the {building.name.lower()}' if building else 'a building'} is ruined"

    def fields(self, play: Play) -> Sequence[Field]:
        buildings = (Choice(each.id, each.name) for each in play.campaign.buildings.values())
        return (Field("building", "Building", "one", (Choice("", "The least of them"), *buildings)),)

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.town import take_down

        standing = [each for each in play.campaign.buildings.values() if each.built and self.building in ("", each.id)]
        if not standing:
            raise Refused("No such building stands.")
        take_down(play, min(standing, key=lambda each: each.days), ruin=True)


class NewVesselEffect(Effect):
    tag: ClassVar[str] = "effect.new-vessel"
    title: ClassVar[str] = "The party gets a new vessel"
    kind: VesselKind = "balloon"

    def words(self, play: Play) -> str:
        return f"a new {self.kind}"

    def fields(self, play: Play) -> Sequence[Field]:
        return (Field("kind", "Kind", "one", (Choice("balloon", "Balloon"), Choice("skyreme", "Skyreme"))),)

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.vessels import new_vessel, put_vessel

        put_vessel(play, vessel := new_vessel(play.campaign, self.kind).but(island=play.scene.island))
        play.log(Event(text=f"{vessel.title} is the party's", notable=True))


class ChartEffect(Effect):
    tag: ClassVar[str] = "effect.chart"
    title: ClassVar[str] = "Chart the nearest rumoured island"

    def words(self, play: Play) -> str:
        return "the nearest rumoured island becomes known"

    def fields(self, play: Play) -> Sequence[Field]:
        return ()

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.islands import change_island
        from vtt.engine.realm.routes import leagues_between

        islands = play.campaign.islands
        rumoured = [each for each in islands.values() if each.knowledge == "rumoured" and not each.sunk]
        if not (rumoured and (here := islands.get(play.scene.island))):
            raise Refused("No island is rumoured.")
        nearest = min(rumoured, key=lambda each: leagues_between(here, each))
        change_island(play, nearest, nearest.but(knowledge="known"))
