"""Letting days go by."""

from typing import Annotated, ClassVar

from pydantic import Field

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.realm.days import pass_days, stranding


class PassDays(Command):
    tag: ClassVar[str] = "atlas.pass-days"
    given_by: ClassVar[Giver] = "gm"
    days: Annotated[int, Field(ge=1, le=10_000)] = 1

    def label(self, play: Play) -> str:
        return "Next day" if self.days == 1 else f"{self.days} days pass"

    def barred(self, play: Play) -> Refusal | None:
        return stranding(play.campaign, self.days)

    async def run(self, play: Play) -> None:
        pass_days(play, self.days)
