"""How abilities and techniques plug in. They are derived from the sheet, so undo has nothing to unregister."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from vtt.engine import Outcome, Play, Topic
from vtt.model import Campaign
from vtt.model.record import differing
from vtt.rules.skysea.character.sheet import Sheet, Stats, stats, stats_of
from vtt.rules.skysea.combat.costs import FREE, Cost
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.rolls.reaction_window import Offer

if TYPE_CHECKING:
    from vtt.rules.skysea.combat.attack import Attack
    from vtt.rules.skysea.rolls.check import Check


class Behaviour:
    """One creature's ability at work. A subclass overrides the hooks that it needs; all do nothing by default.

    Actions are not hooks: an `ActionRule` names the behaviour that it `needs`.
    """

    cost: Cost = FREE
    """The cost of declaring the ability."""
    spreads = False
    """The declared ability also reaches those adjacent to the target."""
    reads_results = False
    """The ability uses the result of a roll by or against its owner after the outcome is told."""
    holds_from_afar = False
    """The owner can return a hold from afar."""
    reactions: tuple[Topic, ...] = ()
    """The offers that the ability makes, for standing orders."""

    def __init__(self, ability: Ability, arms: tuple[str, ...]) -> None:
        self.ability = ability
        self.arms = arms
        """The arms that the ability is a technique of, or is worked into; empty when it goes with any."""

    def does(self, hook: str) -> bool:
        return getattr(type(self), hook) is not getattr(Behaviour, hook)

    def shape(self, check: "Check") -> None:
        """Add dice or modifiers to the owner's roll. Also called for previews, so it changes only the check."""

    def suits(self, check: "Check") -> bool:
        """Whether the ability can be declared before this roll of the owner's."""
        return False

    def declare(self, check: "Check") -> None:
        """Like `shape`, for an ability that has been declared."""

    def before_roll(self, owner: str, checks: "list[Check]") -> Iterable[Offer]:
        """The owner's offers before anyone's rolls."""
        return ()

    def roll_open(self, owner: str, check: "Check") -> Iterable[Offer]:
        """The owner's offers while anyone's roll lies on the table."""
        return ()

    def roll_late(self, check: "Check") -> Iterable[Offer]:
        """The owner's roll lies on the table. These offers never stop it."""
        return ()

    def blocked(self, attack: "Attack") -> Iterable[Offer]:
        """The owner's attack is blocked. An offer that is taken replaces the damage."""
        return ()

    def guard_spared(self, attack: "Attack", outcome: Outcome) -> int:
        """How much the owner keeps of the Guard that an attack takes."""
        return 0

    async def after_roll(self, check: "Check") -> None:
        """The owner's roll has its outcomes; an attack has done its damage."""

    async def after_attacked(self, owner: str, attack: "Attack") -> None:
        """An attack on the owner has done its damage."""

    async def turn_starts(self, play: Play, owner: str) -> None:
        """The owner's turn starts, and expiries and upkeep are done."""


BEHAVIOURS: dict[str | None, type[Behaviour]] = {}
"""The behaviours, by the name that content gives. None is for abilities that are built from parts."""

B = TypeVar("B", bound=type[Behaviour])


def behaviour(name: str | None) -> Callable[[B], B]:
    def register(kind: B) -> B:
        BEHAVIOURS[name] = kind
        return kind

    return register


def _at_hand(of: Stats) -> list[Behaviour]:
    held = [arm.id for arm in of.held]
    hosts = {name: item.hosts for item in of.items for name in item.techniques}
    found = [(ability, hosts.get(ability.id, ())) for ability in of.abilities]
    for name, ability in of.techniques.items():
        if arms := tuple(arm.id for arm in of.held if name in arm.techniques):
            found.append((ability, arms))
    return [
        BEHAVIOURS.get(ability.behaviour, Behaviour)(ability, arms)
        for ability, arms in found
        if not arms or not set(arms).isdisjoint(held)
    ]


def _doing(of: Stats, hook: str) -> list[Behaviour]:
    found: list[Behaviour] | None = of.memo.get(hook)
    if found is None:
        found = of.memo[hook] = [each for each in _doing(of, "") if each.does(hook)] if hook else _at_hand(of)
    return found


def behaviours(play: Play, who: str, hook: str = "") -> list[Behaviour]:
    """The behaviours that a creature can use with what is in its hands; with `hook`, those that have it."""
    mine = stats(play, who)
    return mine.memo[hook] if hook in mine.memo else _doing(mine, hook)


def behaviour_named(play: Play, who: str, name: str) -> Behaviour | None:
    """The creature's ability that has this behaviour."""
    return next((each for each in behaviours(play, who) if each.ability.behaviour == name), None)


class _Watch(NamedTuple):
    campaign: Campaign
    behaviours: dict[str, list[Behaviour]]


_watches: dict[str, _Watch] = {}


def watchers(play: Play, hook: str) -> list[tuple[str, Behaviour]]:
    """The behaviours that have a hook, of everyone who is conscious. Only changed creatures are looked at again."""
    campaign, last = play.campaign, _watches.get(hook)
    creatures = campaign.creatures
    if last is None or last.campaign.library is not campaign.library:
        changed, found = list(creatures), {}
    else:
        changed, found = differing(creatures, last.campaign.creatures), last.behaviours
    if changed:
        found = dict(found)
        for who in changed:
            sheet = creatures[who].sheet
            if type(sheet) is Sheet and sheet.life and (mine := _doing(stats_of(campaign, sheet), hook)):
                found[who] = mine
            else:
                found.pop(who, None)
        _watches[hook] = _Watch(campaign, found)
    placed = campaign.scenes[play.scene_id].placements
    return [(who, each) for who in sorted(found) if who in placed for each in found[who]]
