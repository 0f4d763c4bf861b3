"""A creature's sheet, and the numbers that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from pydantic import Field

from vtt.engine import Play
from vtt.errors import Refused
from vtt.model import Campaign, Creature, Record, TaggedRecord, Text
from vtt.rules.skysea.content.ability_schema import Amount
from vtt.rules.skysea.content.catalog import find
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Build, Calling, Foe, Item, Origin, Points
from vtt.rules.skysea.terms import POOLS, ActionDie, Derived, Pay, Pool, Regard, Soul, die_for

HIGHER_ARMOR = "higher-armor"


class Bargain(Record):
    """What came of a death: Mot's offer and its answer, or that he made none."""

    terms: Text = ""
    day: int = 1
    answer: Literal["open", "taken", "refused", "withheld"] = "open"


class Sheet(TaggedRecord, Build):
    """What is written down. Maxima, Armor and dice are worked out by `stats_of`."""

    tag: ClassVar[str] = "skysea.sheet"
    life: Points = 4
    guard: Points = 2
    stamina: Points = 2
    spirit: Points = 2
    awareness: Points = 2
    soul: Soul | None = None
    bargains: tuple[Bargain, ...] = ()
    xp: Points = 0
    animal: Text = ""
    regard_by_origin: dict[str, Regard] = Field(default_factory=dict)
    """What takes the place of `regard` for those of these origins."""
    stamina_spent: Points = 0
    """Maximum Stamina given for Life at rests."""
    guard_owed: Points = 0
    """Guard that letting go of an armament could not take, and that the next one drawn doesn't give."""
    charges: dict[str, Points] = Field(default_factory=dict)
    """The charges left, by implement. Kept from the players."""
    pay: Pay = "guard"
    """The last answer to 'Guard or Awareness?'."""
    scenes: Points = 0
    """Action scenes played since XP was last awarded."""
    wielder: str | None = None
    """The Sorcerer, on the sheet of a Mageblade's token."""
    secret: tuple[str, ...] = ()
    """The fields that hold stand-ins, in the players' view only."""

    def pool(self, name: Pool) -> int:
        value: int = getattr(self, name)
        return value

    def descent(self) -> tuple[str, str, str]:
        """What a face is put together by."""
        return self.origin or "", self.calling or "", self.animal


def kind_in_words(origin: Origin | None, calling: Calling | None) -> str:
    """An origin and a calling together: 'Kananite Wanderer'."""
    people = (origin.people or origin.name) if origin else ""
    return " ".join(filter(None, (people, calling.name if calling else "")))


@dataclass(frozen=True, slots=True, eq=False)
class Stats:
    """All that follows from a sheet's build."""

    most: dict[Pool, int]
    armor: int
    dice: dict[ActionDie, int]
    formula: dict[Derived, int]
    """What each number would be with no override."""
    held: tuple[Arm, ...]
    stowed: tuple[Arm, ...]
    worn: Armor | None
    items: tuple[Item, ...]
    origin: Origin | None
    calling: Calling | None
    abilities: tuple[Ability, ...]
    """The abilities from origin, calling, choice and magic items. The techniques of arms go with the weapon."""
    techniques: dict[str, Ability]
    """The techniques of the arms held and stowed."""
    gifts: frozenset[str]
    free_hands: int
    shield: bool
    heavy: bool
    healing: int
    memo: dict[object, Any] = field(default_factory=dict)
    """A cache for what other modules derive from the stats."""


def amount_for(build: Build, amount: Amount, roll: int = 0) -> int:
    """What one of a pack's amounts comes to for this creature."""
    if isinstance(amount, int):
        return amount
    name = amount.removeprefix("-")
    value: int = roll if name == "roll" else getattr(build, name)
    return value if name == amount else -value


def _arms(campaign: Campaign, names: tuple[str, ...]) -> tuple[Arm, ...]:
    return tuple(find(campaign, Arm, name) or Arm(id=name, name=name) for name in names)


def _abilities(campaign: Campaign, names: list[str]) -> dict[str, Ability]:
    return {name: ability for name in names if (ability := find(campaign, Ability, name))}


def _work_out(campaign: Campaign, sheet: Sheet) -> Stats:
    origin, calling = find(campaign, Origin, sheet.origin), find(campaign, Calling, sheet.calling)
    held, stowed = _arms(campaign, sheet.held), _arms(campaign, sheet.stowed)
    worn = find(campaign, Armor, sheet.worn)
    items = tuple(item for name in sheet.items if (item := find(campaign, Item, name)))
    innate = [*(origin.abilities if origin else ()), *(calling.abilities if calling else ()), *sheet.abilities]
    abilities = _abilities(campaign, innate + [name for item in items for name in item.techniques])
    techniques = _abilities(campaign, [name for arm in held + stowed for name in arm.techniques])
    at_work = abilities | _abilities(campaign, [name for arm in held for name in arm.techniques])
    free_hands = max(0, 2 - sum(arm.hands_at(sheet.strength) for arm in held))
    shield, heavy = any("shield" in arm.properties for arm in held), bool(worn and worn.heavy)

    natural, cuirass = origin.armor if origin else 0, worn.armor if worn else 0
    formula: dict[Derived, int] = {
        "life": 4,
        "guard": sheet.agility + sheet.strength + max((arm.guard for arm in held), default=0),
        "stamina": sheet.strength + sheet.will + (worn.stamina if worn else 0),
        "spirit": sheet.will + sheet.intellect,
        "awareness": sheet.intellect + sheet.agility,
        "armor": max(natural, cuirass) if campaign.house_rules.get(HIGHER_ARMOR) else natural + cuirass,
        "attack": die_for(sheet.agility + sheet.strength),
        "brace": die_for(sheet.strength + sheet.will),
        "compel": die_for(sheet.will + sheet.intellect),
        "maneuver": die_for(sheet.intellect + sheet.agility),
    }
    holds: dict[str, bool] = {"hands-free": free_hands == 2, "shield": shield, "no-heavy-armor": not heavy}
    bonuses: list[Mapping[Derived, Amount]] = [
        item.bonus for item in items if not item.hosts or any(arm.id in item.hosts for arm in held)
    ]
    bonuses += [one.bonus for one in at_work.values() if all(holds.get(when, True) for when in one.when)]
    for bonus in bonuses:
        for name, amount in bonus.items():
            formula[name] = max(0, formula[name] + amount_for(sheet, amount))
    final = formula | sheet.overrides
    final["stamina"] -= sheet.stamina_spent

    gifts: set[str] = {gift for ability in at_work.values() for gift in ability.gifts}
    gifts |= {"flight"} if sheet.flies else set()
    gifts |= {"clay"} if sheet.clay or (origin and origin.clay) else set()
    return Stats(
        most={pool: max(0, final[pool]) for pool in POOLS},
        armor=final["armor"],
        dice={die: max(2, final[die]) for die in ("attack", "brace", "compel", "maneuver")},
        formula=formula,
        held=held,
        stowed=stowed,
        worn=worn,
        items=items,
        origin=origin,
        calling=calling,
        abilities=tuple(abilities.values()),
        techniques=techniques,
        gifts=frozenset(gifts),
        free_hands=free_hands,
        shield=shield,
        heavy=heavy,
        healing=(origin.healing if origin else 2) + sum(ability.healing for ability in at_work.values()),
    )


def build_key(sheet: Sheet) -> tuple[object, ...]:
    """All of a sheet that its stats depend on."""
    return (
        sheet.agility, sheet.strength, sheet.will, sheet.intellect, sheet.origin, sheet.calling, sheet.held,
        sheet.stowed, sheet.worn, sheet.items, sheet.abilities, sheet.flies, sheet.clay, sheet.stamina_spent,
        *sheet.overrides.items(),
    )  # fmt: skip


# Every rule asks for stats, so they are remembered. An entry keeps alive what its key has the id of.
_known: dict[tuple[object, ...], tuple[Stats, object, object]] = {}
_by_sheet: dict[int, tuple[Stats, object, object, Sheet]] = {}
_MOST_SHEETS = 2000
_NO_PART_OF_BUILD = frozenset({*POOLS, "soul", "pay"})


def stats_of(campaign: Campaign, sheet: Sheet) -> Stats:
    seen = _by_sheet.get(id(sheet))
    if seen and seen[1] is campaign.library and seen[2] is campaign.house_rules:
        return seen[0]
    if len(_by_sheet) >= _MOST_SHEETS:
        _by_sheet.clear()
    key = (id(campaign.library), id(campaign.house_rules), build_key(sheet))
    known = _known.get(key)
    if known is None:
        if len(_known) > 4000:
            _known.clear()
        known = _known[key] = (_work_out(campaign, sheet), campaign.library, campaign.house_rules)
    _by_sheet[id(sheet)] = (*known, sheet)
    return known[0]


def refreshed(campaign: Campaign, sheet: Sheet) -> Sheet:
    """The sheet with Life and every defense at its maximum."""
    most = stats_of(campaign, sheet).most
    return sheet.but(**{str(pool): most[pool] for pool in POOLS}, soul=None, guard_owed=0)


def first_regard(campaign: Campaign, origin: str | None) -> dict[str, Regard]:
    """An origin's row in the book's table of regard."""
    found = find(campaign, Origin, origin)
    return found.regard if found else {}


def muster(campaign: Campaign, foe: Foe) -> Creature:
    """A fresh creature from a foe's entry. The campaign must have, or ship, what the entry needs."""
    sheet = refreshed(campaign, Sheet(**{name: getattr(foe, name) for name in Build.model_fields}))
    sheet = sheet.but(regard_by_origin=first_regard(campaign, foe.origin))
    return Creature(id=foe.id, name=foe.name, sheet=sheet, art=foe.art, temperament=foe.temperament, notes=foe.text)


def sheet_of(play: Play, who: str) -> Sheet:
    creatures = play.campaign.creatures
    sheet = creatures[who].sheet if who in creatures else None
    if type(sheet) is not Sheet:
        raise Refused(f"{play.name(who)} is only a marker.")
    return sheet


def stats(play: Play, who: str) -> Stats:
    campaign = play.campaign
    # The most asked question of all, so the usual answer is found without a call.
    seen = _by_sheet.get(id(campaign.creatures[who].sheet)) if who in campaign.creatures else None
    if seen and seen[1] is campaign.library and seen[2] is campaign.house_rules:
        return seen[0]
    return stats_of(campaign, sheet_of(play, who))


def write(play: Play, who: str, **changes: Any) -> None:
    """Change fields of a sheet, and nothing that follows from them."""
    old = sheet_of(play, who)
    new = old.but(**changes)
    if _NO_PART_OF_BUILD.issuperset(changes) and (seen := _by_sheet.get(id(old))) and len(_by_sheet) < _MOST_SHEETS:
        _by_sheet[id(new)] = seen[0], seen[1], seen[2], new
    play.put(play.creature(who).but(sheet=new))
