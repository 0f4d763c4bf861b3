"""The dying once turns no longer matter: they roll Survive and Return until they are stable or gone."""

from vtt.engine import Play
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, write
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.rounds import camp_of
from vtt.rules.skysea.rolls.check import Marks

_MOST_ROLLS = 200
"""Only dice that are not random get this far."""


def resisting_death(play: Play) -> list[str]:
    """The party's dying, and those whose souls have detached."""
    party = (each for each in play.present() if each.in_party and type(each.sheet) is Sheet)
    return [each.id for each in party if camp_of(play, each.id) and not sheet_of(play, each.id).life]


def _will_helps(play: Play, who: str) -> bool:
    sheet = sheet_of(play, who)
    return bool(sheet.spirit and sheet.will) and stats(play, who).dice["brace"] + sheet.will > Marks().difficulty


def can_survive(play: Play, who: str) -> bool:
    """Whether Survive can succeed with no ideal die."""
    return _will_helps(play, who) or stats(play, who).dice["brace"] > Marks().difficulty


async def roll_to_the_end(play: Play, who: str) -> None:
    """Spirit adds Will to Survive for as long as it lasts. None is spent on Return, which never stabilises."""
    for _ in range(_MOST_ROLLS):
        if who not in resisting_death(play):
            return
        if sheet_of(play, who).soul == "dying":
            await TakeAction(who=who, action="survive", options=("spirit",) * _will_helps(play, who)).run(play)
        else:
            await TakeAction(who=who, action="return").run(play)


def spare(play: Play, who: str) -> None:
    if who in resisting_death(play):
        write(play, who, soul="stable")
        say(play, "The GM rules that {0} is stable", who, notable=True)
