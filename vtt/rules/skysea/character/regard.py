"""How a creature is inclined to treat each hero."""

from vtt.engine import Play
from vtt.rules.skysea.character.sheet import Sheet, sheet_of
from vtt.rules.skysea.terms import REGARDS, Regard
from vtt.words import listed

MEANINGS: dict[Regard, str] = {
    "hostile": "Sees an enemy, and can't be persuaded.",
    "wary": "Keeps its guard up: −2 to Persuade it.",
    "friendly": "Trusts, and is glad to help.",
}


def notch(regard: Regard, by: int) -> Regard:
    return REGARDS[max(0, min(2, REGARDS.index(regard) + by))]


def regard_for(play: Play, who: str, other: str) -> Regard:
    sheet = sheet_of(play, who)
    return sheet.regard_by_origin.get(sheet_of(play, other).origin or "", sheet.regard)


def regard_in_words(play: Play, who: str) -> str:
    """The regard for the party, and for the heroes who are seen otherwise: 'Wary; hostile to Satiah'."""
    sheet = sheet_of(play, who)
    apart: dict[Regard, list[str]] = {}
    for hero in play.campaign.creatures.values() if sheet.regard_by_origin else ():
        if hero.side == "heroes" and type(hero.sheet) is Sheet:
            apart.setdefault(regard_for(play, who, hero.id), []).append(hero.name)
    apart.pop(sheet.regard, None)
    return "; ".join([sheet.regard.title(), *(f"{regard} to {listed(names)}" for regard, names in apart.items())])
