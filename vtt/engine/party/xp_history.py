"""Each hero's history of XP."""

from typing import TYPE_CHECKING

from vtt.engine.party.evenings import this_evening, under_way
from vtt.engine.play import Play
from vtt.model import Campaign, with_rows
from vtt.model.party import XPChange, XPHistory

if TYPE_CHECKING:
    from vtt.engine.display.sheet import SheetItem


def note_xp(play: Play, who: str, amount: int, why: str, *, awarded: bool = False) -> None:
    campaign = play.campaign
    if amount and play.creature(who).in_party:
        evening = this_evening(campaign).number if awarded or under_way(campaign) else 0
        old = campaign.xp_histories.get(who) or XPHistory(id=who)
        new = old.but(changes=(*old.changes, XPChange(amount=amount, why=why, evening=evening, awarded=awarded)))
        play.campaign = campaign.but(xp_histories=with_rows(campaign.xp_histories, new))


def awards(campaign: Campaign) -> dict[int, dict[str, int]]:
    """The XP that was awarded, by evening and then by the hero's name."""
    found: dict[int, dict[str, int]] = {}
    for who, history in campaign.xp_histories.items():
        deleted = campaign.deleted_heroes.get(who)
        if hero := campaign.creatures.get(who) or (deleted.creature if deleted else None):
            for change in (change for change in history.changes if change.awarded):
                evening = found.setdefault(change.evening, {})
                evening[hero.name] = evening.get(hero.name, 0) + change.amount
    return found


def history_in_words(campaign: Campaign, who: str, xp: int) -> tuple["SheetItem", ...]:
    """Newest first. A last line holds what is not accounted for, so that the lines add up to the hero's `xp`."""
    from vtt.engine.display.sheet import SheetItem

    changes = campaign.xp_histories[who].changes if who in campaign.xp_histories else ()
    lines = [
        (f"Evening {each.evening}" if each.evening else "Between evenings", each.amount, each.why) for each in changes
    ]
    if lines and (rest := xp - sum(each.amount for each in changes)):
        lines.insert(0, ("Earlier, or mended", rest, ""))
    return tuple(SheetItem(when, f"{amount:+}".replace("-", "−"), why) for when, amount, why in reversed(lines))
