"""Creatures, spans and the round at a glance."""

from vtt.engine import Badge, CreatureSummary, Meter, Play
from vtt.model import SIDE_MEMBERS
from vtt.rules.skysea.character.regard import MEANINGS, regard_in_words
from vtt.rules.skysea.character.sheet import Sheet, kind_in_words, sheet_of, stats
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.log import names
from vtt.rules.skysea.combat.state import Lasting, fight_of, state_of
from vtt.rules.skysea.space.range import airborne, range_between
from vtt.rules.skysea.terms import POOLS, Kind, Pool, Soul

_SHORT: dict[Pool, str] = {"life": "Life", "guard": "Grd", "stamina": "Sta", "spirit": "Spi", "awareness": "Awa"}
_SOULS: dict[Soul, tuple[str, str]] = {
    "dying": ("Dying", "Must roll Survive on each turn."),
    "stable": ("Stable", "Unconscious, until healed or shocked awake."),
    "detached": ("Soul detached", "Must roll Return on each turn."),
    "gone": ("Gone", "Dead, unless the GM offers a bargain with Mot."),
    "out": ("Out", "Out of the fight."),
}


def _soul_badge(soul: Soul) -> Badge:
    return Badge(
        soul, *_SOULS[soul], mark="dying" if soul in ("dying", "detached") else "" if soul == "stable" else "down"
    )


def badges(play: Play, who: str) -> list[Badge]:
    sheet, place = sheet_of(play, who), play.place(who)
    found = [_soul_badge(sheet.soul)] if sheet.soul else []
    mine: dict[Kind, list[Lasting]] = {}
    caused: dict[Kind, list[str]] = {}
    for row in state_of(play).lasting:
        if row.on == who:
            mine.setdefault(row.kind, []).append(row)
        elif row.by == who and CONDITIONS[row.kind].reverse:
            caused.setdefault(row.kind, []).append(row.on)
    for kind, rows in mine.items():
        found += CONDITIONS[kind].badges(play, rows)
    for kind, others in caused.items():
        name, mark = CONDITIONS[kind].reverse, CONDITIONS[kind].mark
        found.append(
            Badge(name, name.capitalize(), f"{name.capitalize()}: {names(play, others)}.", tuple(others), mark)
        )
    if place.stance == "floating" and "afloat" not in mine and airborne(play, place):
        found.append(Badge("floating", "Floating", "Rises by repositioning, and can't dive."))
    if place.behind in play.scene.placements and place.behind:
        found.append(
            Badge("behind", f"Behind {play.name(place.behind)}", "No melee passes between them and the enemy.")
        )
    return found


def _who_they_are(play: Play, who: str) -> str:
    """A creature's kind and ideals: 'Kananite Wanderer · Freedom, Truth'."""
    sheet, mine = sheet_of(play, who), stats(play, who)
    kind = kind_in_words(mine.origin, mine.calling)
    side = SIDE_MEMBERS[play.creature(who).side]
    return " · ".join(filter(None, (kind or side, ", ".join(ideal.title() for ideal in sheet.ideals))))


def gazed_numbers(sheet: Sheet) -> str:
    return f"Will {sheet.will}, Intellect {sheet.intellect}, Spirit {sheet.spirit}, Awareness {sheet.awareness}"


def _mot_badge(sheet: Sheet) -> list[Badge]:
    terms = [
        f"Day {each.day}: {each.terms or 'returned to life.'}" for each in sheet.bargains if each.answer == "taken"
    ]
    return [Badge("chosen", "Mot's chosen", "\n".join(terms), art="condition-moon", for_good=True)] if terms else []


def _gaze_badge(play: Play, who: str, sheet: Sheet) -> list[Badge]:
    """What a Gaze has shown of a creature whose other numbers are secret."""
    if not sheet.secret or "will" in sheet.secret:
        return []
    ideals = ", ".join(ideal.title() for ideal in sheet.ideals) or "none"
    return [Badge("read", "Mind read", f"{gazed_numbers(sheet)}. Ideals: {ideals}.")]


def _regard_badge(play: Play, who: str, sheet: Sheet) -> list[Badge]:
    """That a foe is hostile to all goes without saying. In a fight, the kinship of origins is for its sheet only."""
    creature = play.creature(who)
    if creature.in_party or sheet.wielder or not sheet.life:
        return []
    words = sheet.regard.title() if creature.side == "foes" and fight_of(play) else regard_in_words(play, who)
    if creature.side == "foes" and words == "Hostile":
        return []
    return [Badge("regard", words, MEANINGS[sheet.regard], art=f"sign-{sheet.regard}")]


def summary(play: Play, who: str) -> CreatureSummary:
    sheet, most = sheet_of(play, who), stats(play, who).most
    placed = who in play.scene.placements
    life, *meters = (
        Meter(pool, pool.title(), _SHORT[pool], sheet.pool(pool), most[pool], pool, "shield" if pool == "guard" else "")
        for pool in POOLS
    )
    secret = "life" in sheet.secret
    return CreatureSummary(
        life=None if secret or sheet.wielder else life,
        meters=() if secret or sheet.wielder else tuple(meters),
        badges=(
            *(badges(play, who) if placed else ()),
            *_mot_badge(sheet),
            *_gaze_badge(play, who, sheet),
            *_regard_badge(play, who, sheet),
        ),
        down=sheet.life == 0,
        subtitle=_who_they_are(play, who),
        size=sheet.size,
    )


def relation(play: Play, who: str, other: str) -> str:
    reach = range_between(play, who, other)
    return f"Range {reach}" if reach else "Out of sight"
