"""A hero in the making, and the sheet that it comes to."""

from itertools import combinations

from pydantic import Field

from vtt.model import Campaign, Creature, Record, Text
from vtt.rules.skysea.character.sheet import Sheet, refreshed, stats_of
from vtt.rules.skysea.content.catalog import find
from vtt.rules.skysea.content.schema import Arm, Calling, Origin
from vtt.rules.skysea.terms import ATTRIBUTES, Attribute, Ideal
from vtt.words import one_line

FREE_POINTS = 4
CALLING_POINTS = 2
HIGHEST = 3

Chosen = tuple[str, ...]


class HeroDraft(Record):
    """What has been chosen so far, legal or not. Each answer is a tuple of ids, empty until it is given."""

    name: Text = ""
    origin: Chosen = ()
    trait: Chosen = ()
    """The ability that the origin offers a choice of."""
    animal: Chosen = ()
    ideals: tuple[Ideal, ...] = ()
    calling: Chosen = ()
    points: dict[Attribute, int] = Field(default_factory=dict)
    """The attribute points given, on top of the calling's two."""
    arms: Chosen = ()
    armor: Chosen = ()
    calling_item: Chosen = ()
    origin_item: Chosen = ()
    grip: Chosen | None = None
    """The arms in hand; None leaves it to `grips`."""
    lore: Chosen = ()


def only(chosen: Chosen) -> str | None:
    return chosen[0] if chosen else None


def origin_of(campaign: Campaign, draft: HeroDraft) -> Origin | None:
    return find(campaign, Origin, only(draft.origin))


def calling_of(campaign: Campaign, draft: HeroDraft) -> Calling | None:
    return find(campaign, Calling, only(draft.calling))


def highest(campaign: Campaign, draft: HeroDraft, attribute: Attribute) -> int:
    origin = origin_of(campaign, draft)
    return origin.highest.get(attribute, HIGHEST) if origin else HIGHEST


def favoured(campaign: Campaign, draft: HeroDraft, calling: Calling) -> Attribute:
    """The attribute that a calling's points go to, given the origin."""
    fits = highest(campaign, draft, calling.attribute) >= CALLING_POINTS
    return calling.attribute if fits else calling.otherwise or calling.attribute


def granted(campaign: Campaign, draft: HeroDraft, attribute: Attribute) -> int:
    """The points that the calling puts in an attribute."""
    calling = calling_of(campaign, draft)
    if calling is None or attribute != favoured(campaign, draft, calling):
        return 0
    return min(CALLING_POINTS, highest(campaign, draft, attribute))


def score(campaign: Campaign, draft: HeroDraft, attribute: Attribute) -> int:
    return min(99, max(0, granted(campaign, draft, attribute) + draft.points.get(attribute, 0)))


def points_left(campaign: Campaign, draft: HeroDraft) -> int:
    room = sum(highest(campaign, draft, name) - granted(campaign, draft, name) for name in ATTRIBUTES)
    return min(FREE_POINTS, room) - sum(draft.points.values())


def carried(campaign: Campaign, draft: HeroDraft) -> list[Arm]:
    """The arms chosen, and those of the magic items that are held like arms."""
    names = (*draft.arms, *draft.calling_item, *draft.origin_item)
    return [arm for name in names if (arm := find(campaign, Arm, name))]


def _sheet(campaign: Campaign, draft: HeroDraft, held: Chosen) -> Sheet:
    arms = [arm.id for arm in carried(campaign, draft)]
    items = tuple(name for name in (*draft.calling_item, *draft.origin_item) if name not in arms)
    for name in held:
        arms.remove(name)
    return Sheet(
        origin=only(draft.origin),
        calling=only(draft.calling),
        animal=only(draft.animal) or "",
        abilities=draft.trait,
        ideals=draft.ideals,
        held=held,
        stowed=tuple(arms),
        worn=only(draft.armor),
        items=items,
        lore=draft.lore,
    ).but(**{str(name): score(campaign, draft, name) for name in ATTRIBUTES})


def grips(campaign: Campaign, draft: HeroDraft) -> list[Chosen]:
    """What two hands can hold of the arms carried. The first is the one to start with."""
    strength, arms = score(campaign, draft, "strength"), carried(campaign, draft)
    bare = stats_of(campaign, _sheet(campaign, draft, ()))
    needs_hands = any("hands-free" in ability.when for ability in bare.abilities)

    def merit(held: tuple[Arm, ...]) -> tuple[bool, bool, int, int]:
        armed = any({"no-attack", "shield", "psychic"}.isdisjoint(arm.properties) for arm in held)
        return needs_hands and not held, armed, max((arm.guard for arm in held), default=0), -len(held)

    ways = [held for count in range(3) for held in combinations(arms, count)]
    ways = [held for held in ways if sum(arm.hands_at(strength) for arm in held) <= 2]
    return list(dict.fromkeys(tuple(arm.id for arm in held) for held in sorted(ways, key=merit, reverse=True)))


def sheet_from(campaign: Campaign, draft: HeroDraft) -> Sheet:
    possible = grips(campaign, draft)
    held = draft.grip if draft.grip is not None and draft.grip in possible else possible[0]
    return refreshed(campaign, _sheet(campaign, draft, held))


def hero_from(campaign: Campaign, draft: HeroDraft) -> Creature:
    name = one_line(draft.name) or "Nameless"
    return Creature(id="hero", name=name, side="heroes", sheet=sheet_from(campaign, draft))
