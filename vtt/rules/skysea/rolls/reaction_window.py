"""A reaction window: the offers that are put to the table, and taking one."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from vtt.engine import Event, Option, Play


class Offer(NamedTuple):
    """An option in a reaction window, with what taking it does."""

    option: Option
    take: Callable[[], Awaitable[object]]
    automatic: bool = False
    """A free benefit, which applies itself."""


async def window(
    play: Play,
    about: str,
    question: Callable[[], str],
    gather: Callable[[], Iterable[Offer]],
    *,
    late: bool = False,
    must: bool = False,
    pass_label: str = "Pass",
    rolled: Callable[[], Event] | None = None,
    between: tuple[str, ...] = (),
) -> bool:
    """Put offers to the table, and carry out the one that is taken. False when none is."""
    offers = list(gather())
    if not offers:
        return False
    for offer in offers:
        if offer.automatic:
            await offer.take()
            return True
    asked = False

    def options() -> list[Option]:
        nonlocal offers, asked
        # Asked again after an edit by the GM, which may have changed who can do what.
        offers, asked = list(gather()) if asked else offers, True
        return [offer.option for offer in offers]

    text = question() if play.narrate else ""
    dice = rolled() if rolled and play.narrate else None
    option = await play.offer(
        about, text, options, late=late, must=must, pass_label=pass_label, rolled=dice, between=between
    )
    if option is None:
        return False
    await next(offer for offer in offers if offer.option is option).take()
    return True
