"""The realm on a player's phone."""

from vtt.campaign.town_board import town_board
from vtt.engine import Play
from vtt.engine.realm.chart import RealmChart
from vtt.seats.player.fields import Data


def realm_page(chart: RealmChart) -> Data:
    """The islands, the party's own first and then the nearest, and its vessels."""
    islands = sorted(chart.islands.values(), key=lambda each: (each.island.sunk, not each.here, each.days_away or 0))
    return {
        "day": chart.day,
        "islands": [
            {
                "id": each.island.id,
                "name": each.island.title,
                "words": " · ".join(filter(None, ("Rumoured" * each.guessed, each.words))),
                "reason": each.island.reason,
                "chosen": each.island.id == chart.course,
                "open": each.can_be_chosen,
            }
            for each in islands
        ],
        "vessels": [{"name": each.vessel.title, "words": each.words} for each in chart.vessels.values()],
    }


def town_cards(play: Play) -> list[Data]:
    if play.campaign.town is None:
        return []
    board = town_board(play)
    cards: list[Data] = [
        {
            "name": f"{card.building.name} · {card.status}",
            "words": ". ".join(filter(None, (card.gives, card.needs, *(f"Lacks: {each}" for each in card.lacks)))),
        }
        for card in board.cards
    ]
    return [{"name": board.title, "words": board.facts}, *cards]
