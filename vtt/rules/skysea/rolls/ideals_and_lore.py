"""Invoking an ideal and recalling lore on an open roll. The GM's choice of die is the option's variant."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from vtt.engine import Die, Option
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.costs import AWARENESS, SPIRIT, Cost, cant_pay, cost_words, pay
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.rolls.reaction_window import Offer
from vtt.rules.skysea.space.range import by_range, friendly
from vtt.rules.skysea.terms import DIE_SIZES
from vtt.words import listed

if TYPE_CHECKING:
    from vtt.rules.skysea.rolls.check import Check

LORE_ANYWHERE = "lore-anywhere"
_LORE_DICE = DIE_SIZES[:4]
_MOST_HELPERS = 12
_TIP = "Roll a bonus die of the size that the GM awards, and keep the higher."


def inspirations(check: "Check") -> Iterator[Offer]:
    play, by = check.play, check.by
    me, on = play.creature(by), check.target if check.falls_short else None
    friends = (who for who in by_range(play, by) if friendly(me, play.creature(who)) and is_up(play, who))
    helpers = (who for who in friends if sheet_of(play, who).ideals and not play.staged(who))
    for who in (by, *islice(helpers, _MOST_HELPERS)):
        if ideals := sheet_of(play, who).ideals:
            label = "Invoke " + listed([ideal.title() for ideal in ideals], "or") if play.narrate else ""
            yield from _bonus_dice(check, who, on, "invoke", "ideal", label, SPIRIT, DIE_SIZES)
    if sheet_of(play, by).lore and (check.challenge or play.house_rule(LORE_ANYWHERE)):
        yield from _bonus_dice(check, by, on, "recall", "lore", "Recall lore", AWARENESS, _LORE_DICE)


def _bonus_dice(
    check: "Check", who: str, on: str | None, offer: str, die: str, label: str, cost: Cost, sizes: Sequence[int]
) -> Iterator[Offer]:
    if (who, offer) in check.used or cant_pay(check.play, who, cost):
        return

    async def take(sides: int) -> None:
        check.used.append((who, offer))
        check.lines += pay(check.play, who, cost, offer.title())
        await check.inspire(who, Die(die, sides))

    options = _options(who, offer, label, cost_words(cost), sizes, on, on is not None and check.saves_a_life)
    for sides, option in zip(sizes, options, strict=True):
        yield Offer(option, partial(take, sides))


@lru_cache(maxsize=1024)
def _options(
    who: str, offer: str, label: str, price: str, sizes: Sequence[int], on: str | None, urgent: bool
) -> list[Option]:
    return [Option(who, offer, label, price, _TIP, str(sides), f"d{sides}", on=on, urgent=urgent) for sides in sizes]
