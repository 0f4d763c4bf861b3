"""The effects on islands and vessels.

Each imports what it does only as it does it, since opening a campaign needs the classes alone.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import pydantic

from vtt.engine import Choice, Event, Field, Play
from vtt.engine.effects import Cause, Effect
from vtt.model import Island
from vtt.words import counted

IslandChange = Literal["rumoured", "known", "steady", "sink"]
_CHANGES: dict[IslandChange, str] = {
    "rumoured": "is rumoured",
    "known": "becomes known",
    "steady": "holds steady",
    "sink": "sinks",
}


def sinking_in(island: Island, days: int) -> Island:
    """The island with so many days left, at about the altitude that it has. With none, it is under."""
    if not days:
        return island.but(altitude=-1)
    rate = max(1, island.altitude // days + 1)
    return island.but(sinking=rate, altitude=min(max(island.altitude, rate * (days - 1)), rate * days - 1))


class IslandEffect(Effect):
    tag: ClassVar[str] = "effect.island"
    title: ClassVar[str] = "Reveal, steady or sink an island"
    island: str = ""
    """Empty for the scene's own."""
    change: IslandChange = "steady"
    days: Annotated[int, pydantic.Field(ge=0, le=365)] = 3

    def _island(self, play: Play) -> Island | None:
        return play.campaign.islands.get(self.island or play.scene.island)

    def words(self, play: Play) -> str:
        island = self._island(play)
        when = (f" in {counted(self.days, 'day')}" if self.days else " at once") * (self.change == "sink")
        return f"{island.title if island else 'a missing island'} {_CHANGES[self.change]}{when}"

    def fields(self, play: Play) -> Sequence[Field]:
        islands = (Choice(island.id, island.title) for island in play.campaign.islands.values())
        return [
            Field("island", "Island", "one", (Choice("", "The scene's own"), *islands)),
            Field("change", "It", "one", tuple(Choice(*pair) for pair in _CHANGES.items())),
            *[Field("days", "Days left", "number", high=365)] * (self.change == "sink"),
        ]

    def missing(self, play: Play) -> str | None:
        return None if self._island(play) else "Its island is no longer in the realm."

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.islands import change_island

        old = self._island(play)
        assert old is not None
        if self.change == "sink":
            change_island(play, old, old if old.sunk else sinking_in(old, self.days))
        elif self.change == "steady":
            change_island(play, old, old.but(sinking=0))
        elif old.knowledge != "known":
            change_island(play, old, old.but(knowledge=self.change))


class VesselEffect(Effect):
    tag: ClassVar[str] = "effect.vessel"
    title: ClassVar[str] = "Damage, mend or win a vessel"
    vessel: str = ""
    damage: Annotated[int, pydantic.Field(ge=-99, le=99)] = 1
    won: bool = False
    """It becomes the party's."""

    def words(self, play: Play) -> str:
        vessel = play.campaign.vessels.get(self.vessel)
        what = [f"{self.damage:+} damage".replace("-", "−")] * bool(self.damage or not self.won)
        return f"{vessel.title if vessel else 'a missing vessel'}: " + ", ".join(what + ["the party's"] * self.won)

    def fields(self, play: Play) -> Sequence[Field]:
        return (
            Field("vessel", "Vessel", "one", tuple(Choice(key, it.title) for key, it in play.campaign.vessels.items())),
            Field("damage", "Damage", "number", low=-99),
            Field("won", "It becomes the party's", "flag"),
        )

    def missing(self, play: Play) -> str | None:
        return None if self.vessel in play.campaign.vessels else "Its vessel is not in the campaign."

    async def apply(self, play: Play, cause: Cause) -> None:
        from vtt.campaign.vessels import put_vessel

        old = play.campaign.vessels[self.vessel]
        if self.won and not old.in_party:
            play.log(Event(text=f"{old.title} is the party's", notable=True))
        put_vessel(play, old.but(damage=max(0, old.damage + self.damage), in_party=old.in_party or self.won))
