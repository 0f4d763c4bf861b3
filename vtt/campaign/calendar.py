"""The passing of days, in which islands sink."""

from typing import Annotated, ClassVar

from pydantic import Field

from vtt.campaign.scenes import title_of
from vtt.engine import Command, Event, Giver, Play
from vtt.model import Scene

DEEPEST = -10_000


def altitude_after(scene: Scene, days: int) -> int:
    return min(-DEEPEST, max(DEEPEST, scene.altitude - scene.sinking * days))


def days_left(scene: Scene) -> int | None:
    """The days until a sinking island is beneath the clouds, which lie at altitude 0; None if it never will be."""
    return scene.altitude // scene.sinking + 1 if scene.sinking > 0 and scene.altitude >= 0 else None


def pass_days(play: Play, days: int) -> None:
    """Move the calendar on, and every sinking island down."""
    day = play.campaign.day + days
    play.campaign = play.campaign.but(day=day)
    play.log(Event(text=f"Day {day} dawns", kind="round"))
    for scene in play.campaign.scenes_in_order():
        if scene.sinking:
            play.put(sunk := scene.but(altitude=altitude_after(scene, days)))
            verb = "sinks" if scene.sinking > 0 else "rises"
            where = "beneath the clouds" if sunk.altitude < 0 <= scene.altitude else f"to altitude {sunk.altitude}"
            # Players know nothing of other scenes.
            play.log(Event(text=f"{title_of(scene)} {verb} {where}", kind="gm", private=scene.id != play.scene_id))


class PassDays(Command):
    tag: ClassVar[str] = "atlas.pass-days"
    given_by: ClassVar[Giver] = "gm"
    days: Annotated[int, Field(ge=1, le=10_000)] = 1

    def label(self, play: Play) -> str:
        return "Next day" if self.days == 1 else f"{self.days} days pass"

    async def run(self, play: Play) -> None:
        pass_days(play, self.days)
