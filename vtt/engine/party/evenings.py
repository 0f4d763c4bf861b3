"""Evenings: each runs from its start to its end at the table, however many days pass in the story."""

from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.model import Campaign, with_rows
from vtt.model.party import JUST_NOW, Evening


def evenings_in_order(campaign: Campaign) -> list[Evening]:
    return sorted(campaign.evenings.values(), key=lambda evening: evening.number)


def last_evening(campaign: Campaign) -> Evening | None:
    return max(campaign.evenings.values(), key=lambda evening: evening.number, default=None)


def under_way(campaign: Campaign) -> Evening | None:
    last = last_evening(campaign)
    return last if last and last.ended is None else None


def this_evening(campaign: Campaign) -> Evening:
    """The evening under way; else the next, which can be ended though nobody thought to start it."""
    last = last_evening(campaign)
    if last and last.ended is None:
        return last
    number = last.number + 1 if last else 1
    return Evening(id=f"{number:04}", number=number, first_day=last.last_day if last else 1, last_day=campaign.day)


def _put(play: Play, evening: Evening) -> None:
    play.campaign = play.campaign.but(evenings=with_rows(play.campaign.evenings, evening))


def end_evening(play: Play) -> None:
    evening = this_evening(play.campaign)
    _put(play, evening.but(ended=JUST_NOW, last_day=play.campaign.day))
    play.log(Event(text=f"Evening {evening.number} ends", kind="round"))


def with_times(campaign: Campaign, now: float) -> Campaign:
    """The campaign with the time written in for an evening that has just begun or ended."""
    timed = [
        evening.but(**{name: now for name in ("began", "ended") if getattr(evening, name) == JUST_NOW})
        for evening in campaign.evenings.values()
        if JUST_NOW in (evening.began, evening.ended)
    ]
    return campaign.but(evenings=with_rows(campaign.evenings, *timed)) if timed else campaign


class StartEvening(Command):
    tag: ClassVar[str] = "start-evening"
    given_by: ClassVar[Giver] = "gm"

    def label(self, play: Play) -> str:
        return f"Start evening {this_evening(play.campaign).number}"

    def barred(self, play: Play) -> Refusal | None:
        evening = under_way(play.campaign)
        return Refusal(f"Evening {evening.number} is under way. End it first.", waivable=False) if evening else None

    async def run(self, play: Play) -> None:
        evening = this_evening(play.campaign)
        _put(play, evening.but(began=JUST_NOW, first_day=play.campaign.day))
        play.log(Event(text=f"Evening {evening.number} begins", kind="round"))


class EndEvening(Command):
    """The end of an evening where `Ruleset.evening_award` has nothing to give."""

    tag: ClassVar[str] = "end-evening"
    given_by: ClassVar[Giver] = "gm"

    def label(self, play: Play) -> str:
        return f"End evening {this_evening(play.campaign).number}"

    async def run(self, play: Play) -> None:
        end_evening(play)
