"""Declining a reaction for the rest of the round, from any seat."""

from collections.abc import Iterable

from vtt.engine.commands.creatures import Edit
from vtt.seats.prompt import PromptOffer
from vtt.seats.seat import Seat


def may_pass_this_round(seat: Seat) -> bool:
    """Whether all that the seat is asked about may come up again in this round."""
    offers = seat.prompt.offers if seat.prompt and seat.prompt.pass_label else ()
    return bool(offers) and all(offer.recurs for offer in offers) and seat.round.side is not None


def pass_this_round(seat: Seat, offers: Iterable[PromptOffer]) -> None:
    """Decline these offers until the round is over, which answers the open question too."""
    declined: dict[str, list[str]] = {}
    for each in offers:
        declined.setdefault(each.by or "", []).append(each.offer)
    for who, names in declined.items():
        creature = seat.play.creature(who)
        orders = {**creature.orders, **dict.fromkeys(names, "not this round")}
        seat.do(Edit(key=("creatures", who), values={"orders": orders}, title=f"{creature.name}: not this round"))
