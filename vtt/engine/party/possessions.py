"""The party's shared list of possessions, which the players may keep."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.effects.base import Cause, Effect
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.engine.view_types import Field
from vtt.model import Campaign, Text, fresh_id, with_rows, without
from vtt.model.party import MOST_POSSESSED, Possession
from vtt.words import folded, one_line

MOST_KINDS = 500
LONGEST_NAME, LONGEST_NOTES = 100, 500


def possessions_in_order(campaign: Campaign) -> list[Possession]:
    return sorted(campaign.possessions.values(), key=lambda each: folded(each.name))


def _called(campaign: Campaign, name: str) -> Possession | None:
    wanted = folded(one_line(name))
    return next((each for each in campaign.possessions.values() if folded(each.name) == wanted), None)


def _put(play: Play, old: Possession | None, name: str, count: int, notes: str) -> None:
    table, count = play.campaign.possessions, max(0, min(MOST_POSSESSED, count))
    key = old.id if old else fresh_id(name, table)
    new = Possession(id=key, name=one_line(name), count=max(1, count), notes=notes)
    play.campaign = play.campaign.but(possessions=with_rows(table, new) if count else without(table, key))
    if by := count - (old.count if old else 0):
        text = f"The party {'gains' if by > 0 else 'parts with'} {new.but(count=abs(by)).title}"
        play.log(Event(text=text, kind="gm", notable=True))


def gain(play: Play, name: str, count: int, notes: str = "") -> None:
    """Add to whatever has that name, or with a negative count take from it."""
    if old := _called(play.campaign, name):
        _put(play, old, old.name, old.count + count, notes or old.notes)
    else:
        _put(play, None, name, count, notes)


class KeepPossession(Command):
    """Add to the list, or change the possession that is named. A count of 0 takes that off the list."""

    tag: ClassVar[str] = "keep-possession"
    given_by: ClassVar[Giver] = "anyone"
    possession: str = ""
    name: Text = ""
    count: Annotated[int, pydantic.Field(ge=0, le=MOST_POSSESSED)] = 1
    notes: Text = ""

    @classmethod
    def of(cls, old: Possession) -> "KeepPossession":
        return cls(possession=old.id, name=old.name, count=old.count, notes=old.notes)

    def label(self, play: Play) -> str:
        return f"{'Add' if not self.possession else 'Change' if self.count else 'Part with'} {self.name}"

    def barred(self, play: Play) -> Refusal | None:
        table = play.campaign.possessions
        faults = {
            "That is no longer among the party's possessions.": self.possession and self.possession not in table,
            "Say what it is.": not self.name.strip(),
            "Say how many.": not (self.possession or self.count),
            f"A name has at most {LONGEST_NAME} characters.": len(self.name) > LONGEST_NAME,
            f"The list holds at most {MOST_KINDS} things.": not self.possession and len(table) >= MOST_KINDS,
        }
        return next((Refusal(reason, waivable=False) for reason, found in faults.items() if found), None)

    async def run(self, play: Play) -> None:
        if self.possession:
            _put(play, play.campaign.possessions[self.possession], self.name, self.count, self.notes)
        else:
            gain(play, self.name, self.count, self.notes)


class PossessionEffect(Effect):
    tag: ClassVar[str] = "effect.possession"
    title: ClassVar[str] = "Give or take a possession"
    name: Text = ""
    count: Annotated[int, pydantic.Field(ge=-9999, le=9999)] = 1

    def words(self, play: Play) -> str:
        return f"the party {'loses' if self.count < 0 else 'gains'} {self.name or 'something'} ×{abs(self.count)}"

    def fields(self, play: Play) -> Sequence[Field]:
        return Field("name", "What", "text"), Field("count", "How many", "number", low=-9999, high=9999)

    def missing(self, play: Play) -> str | None:
        return None if self.name.strip() else "Say what the party gains or loses."

    async def apply(self, play: Play, cause: Cause) -> None:
        gain(play, self.name[:LONGEST_NAME], self.count)
