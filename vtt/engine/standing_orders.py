"""Standing orders, and which requests need a person."""

from vtt.engine.play import Play
from vtt.engine.requests import PASS, Choose, Option, Roll
from vtt.model import Campaign, Order


def _order(campaign: Campaign, option: Option) -> Order:
    creature = campaign.creatures.get(option.by or "")
    return creature.orders.get(option.offer, "ask") if creature else "ask"


def worth_asking(campaign: Campaign, request: Choose) -> list[Option]:
    """The options to put before people: those that could matter, and that no order rules out."""
    if request.default != PASS:
        return list(request.options)
    return [option for option in request.options if option.matters and _order(campaign, option) in ("ask", "always")]


def standing_answer(campaign: Campaign, request: Choose) -> str | None:
    """The answer that needs nobody; None when the table must be asked."""
    options = worth_asking(campaign, request)
    if request.late or not options:
        return request.default
    if request.default != PASS and len(options) == 1:
        return request.default
    return next((option.id for option in options if _order(campaign, option) == "always"), None)


def ask_again(play: Play) -> None:
    """A round, or the fight, is over: "not this round" goes back to asking."""
    for creature in [each for each in play.present() if "not this round" in each.orders.values()]:
        play.put(
            creature.but(orders={key: order for key, order in creature.orders.items() if order != "not this round"})
        )


def uses_real_dice(campaign: Campaign, request: Roll) -> bool:
    """Whether a person rolls these dice and types the faces."""
    creature = campaign.creatures.get(request.by or "")
    player = campaign.players.get(creature.player or "") if creature else None
    return player.real_dice if player else campaign.gm_real_dice
