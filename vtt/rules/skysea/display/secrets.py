"""What the players know of foes, the round and the library."""

from typing import Any

from vtt.engine import Play
from vtt.model import Creature, Entry
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.state import Lasting, State, find, state_of
from vtt.rules.skysea.content.catalog import CORE, library_id
from vtt.rules.skysea.content.catalog import find as find_entry
from vtt.rules.skysea.content.schema import Ability, Arm, Challenge, Content, Foe
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, POOLS

SEEN_BY_GAZE = ("will", "intellect", "spirit", "awareness", "ideals")
"""What a Gaze reveals."""
_SECRET = (
    *ATTRIBUTES,
    *POOLS,
    *ACTION_DICE,
    "armor",
    "xp",
    "stowed",
    "worn",
    "items",
    "abilities",
    "flies",
    "ideals",
    "lore",
)
_STAND_IN = Sheet()


def players_creature(play: Play, who: str) -> Creature:
    creature, sheet = play.creature(who), sheet_of(play, who)
    if play.numbers_known(who) or creature.player:
        # That a crystal is spent shows; how long it will last doesn't.
        spent = {name: 0 for name, left in sheet.charges.items() if not left}
        return creature if spent == sheet.charges else creature.but(sheet=sheet.but(charges=spent))
    mine = stats(play, who)
    seen: dict[str, Any] = {name: getattr(sheet, name) for name in ("held", "size", "soul", "regard", "wielder")}
    seen["regard_by_origin"] = sheet.regard_by_origin
    seen |= {"life": _STAND_IN.life if sheet.life else 0, "clay": "clay" in mine.gifts, "secret": _SECRET}
    if "mind" in creature.revealed:
        seen |= {name: getattr(sheet, name) for name in SEEN_BY_GAZE}
        seen["overrides"] = {"spirit": mine.most["spirit"], "awareness": mine.most["awareness"]}
        seen["secret"] = tuple(name for name in _SECRET if name not in SEEN_BY_GAZE)
    return creature.but(sheet=_STAND_IN.but(**seen))


def unnoticed(play: Play, who: str) -> bool:
    unaware = {row.by for row in find(play, "hidden", who)}
    if not unaware or play.creature(who).in_party:
        return False
    party = [each.id for each in play.present() if each.in_party and is_up(play, each.id)]
    return bool(party) and all(each in unaware or sheet_of(play, each).wielder for each in party)


def _seen_row(play: Play, row: Lasting) -> Lasting:
    secret = sheet_of(play, row.by).secret
    return row.but(amount=0) if secret and row.kind in ("standing-fast", "bolstered", "commanded") else row


def players_scene(play: Play) -> State:
    state, scene = state_of(play), play.scene
    placed, fight = scene.placements, state.fight
    if fight:
        waiting, acted = (tuple(who for who in some if who in placed) for some in (fight.waiting, fight.acted))
        fight = fight.but(waiting=waiting, acted=acted)
    return state.but(
        fight=fight,
        lasting=tuple(_seen_row(play, row) for row in state.lasting if row.on in placed and row.by in placed),
        ground=tuple(
            thing.but(charges=None, owner=None)
            for thing in state.ground
            if thing.span in scene.spans and scene.spans[thing.span].explored
        ),
        engaged=tuple(each for each in state.engaged if each[0] in placed and each[1] in placed),
    )


def players_library(play: Play) -> dict[str, Entry]:
    """What the creatures in view are known to use, and abilities that a hero could learn."""
    campaign = play.campaign
    waiting: list[tuple[type[Content], str]] = [(Arm, thing.arm) for thing in state_of(play).ground]
    waiting += [
        used for each in campaign.creatures.values() if isinstance(each.sheet, Sheet) for used in each.sheet.uses()
    ]
    known: set[str] = set()
    while waiting:
        kind, name = waiting.pop()
        if library_id(kind, name) not in known and (entry := find_entry(campaign, kind, name)):
            known.add(library_id(kind, name))
            waiting += entry.needs()
    return {
        key: row
        for key, row in campaign.library.items()
        if not isinstance(row.content, Foe | Challenge)
        and (key in known or (isinstance(row.content, Ability) and row.content.requires and row.pack != CORE))
    }
