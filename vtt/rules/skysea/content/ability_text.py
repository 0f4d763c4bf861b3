"""An ability's parts read out in words, so that its author can see that it does what they meant."""

from vtt.engine import OUTCOMES
from vtt.model import Campaign
from vtt.rules.skysea.content.ability_schema import AbilityEffect, Amount, Boon
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Ability, Arm
from vtt.rules.skysea.terms import POOLS, signed
from vtt.words import listed

TRIGGERS = {
    "passive": "Always",
    "declared": "Declared before a roll",
    "action": "As the turn's action",
    "attacked": "When attacked, after the roll",
    "ally-attacked": "When an ally is attacked",
    "after-attack": "After attacking",
    "after-attacked": "After being attacked",
    "drops-foe": "On dropping a foe",
    "dropped": "On being dropped to 0 Life",
    "turn-start": "As the turn starts",
}
CIRCUMSTANCES = {
    "on-high": "above the target",
    "below": "below the target",
    "hidden": "hidden from the target",
    "flying": "flying",
    "in-threshold": "in a threshold",
    "in-cover": "in a span with cover",
    "standing-fast": "standing fast",
    "wind": "the wind is called",
    "wounded": "wounded",
    "unhurt": "unhurt",
    "hands-free": "both hands are free",
    "shield": "a shield is in hand",
    "no-heavy-armor": "not in heavy armor",
    "moved": "having moved this turn",
    "ally-near": "an ally is within reach",
    "alone": "no ally is within reach",
    "holding": "holding someone",
    "held": "held",
    "target-held": "the target is held",
    "target-wounded": "the target is wounded",
    "target-unguarded": "the target has no Guard",
    "target-flying": "the target is flying",
    "target-spellbound": "the target is spellbound",
}
GIFTS = {
    "flight": "flies",
    "soft-landing": "takes no harm from falls onto ground",
    "sure-climb": "advances on a partial Run/Climb at no cost",
    "free-counter": "counterattacks at no cost",
    "bite": "needs no free hand to Grab or Hold",
    "true-sight": "sees through a Blue Cloak",
    "clay": "is made of clay",
    "unshakable": "is never lifted or pushed over an edge",
}
FOLLOW_UPS = {
    "attack": "faces a free attack",
    "hold": "faces a free Hold",
    "shove": "faces a free Shove",
    "disarm": "is disarmed",
    "lift": "is lifted a span",
    "ground": "is brought down",
    "vanish": "loses sight of the owner",
    "expose": "is no longer hidden",
    "release": "is freed from holds",
}
_WHOM = {"target": "the target", "self": "the owner", "allies": "each ally in range", "foes": "each foe in range"}
_AGAINST = {"foe": "against a foe", "foes": "against every foe", "ally": "for an ally", "self": ""}
_ENDINGS = {"success": "a hit", "partial": "a block", "failure": "a miss"}


def _signed(amount: Amount) -> str:
    if isinstance(amount, int):
        return signed(amount)
    return ("−" if amount.startswith("-") else "+") + amount.removeprefix("-").title().replace("Roll", "the roll")


def _change(amount: Amount, pool: str) -> str:
    sign, size = _signed(amount)[0], _signed(amount)[1:]
    what = f"{size} {pool.title()}" if isinstance(amount, int) else f"{pool.title()} equal to {size}"
    return f"{'gains' if sign == '+' else 'loses'} {what}"


def _rolls(names: tuple[str, ...]) -> str:
    return listed([name.replace("-", " ").title() for name in names], "or")


def _boon(boon: Boon) -> str:
    parts = (
        boon.rolls and f"{_signed(boon.rolls)} to {_rolls(boon.on) or 'all'} rolls",
        boon.attacks_against and f"{_signed(boon.attacks_against)} to attacks on it",
        boon.armor and f"{_signed(boon.armor)} Armor",
        boon.rooted and "can't leave its place",
    )
    does = ", ".join(str(part) for part in parts if part)
    return f"is {boon.name}{f' ({does})' * bool(does)} until the owner's next turn"


def _effect(effect: AbilityEffect) -> str:
    does = [_change(getattr(effect, pool), pool) for pool in POOLS if getattr(effect, pool)]
    if effect.boon:
        does.append(_boon(effect.boon))
    if effect.then:
        does.append(FOLLOW_UPS[effect.then] + f" at {_signed(effect.modifier)}" * bool(effect.modifier))
    return f"{_WHOM[effect.to]} {listed(does) or 'is not affected'}"


def _occasion(campaign: Campaign, ability: Ability) -> str:
    parts = (
        TRIGGERS[ability.trigger],
        ability.on and f"on {_rolls(ability.on)}",
        ability.outcomes and f"if it was {listed([_ENDINGS[outcome] for outcome in ability.outcomes], 'or')}",
        ability.arms and f"with {listed([name_of(campaign, Arm, arm) for arm in ability.arms], 'or')}",
        ability.when and f"while {listed([CIRCUMSTANCES[when] for when in ability.when])}",
        ability.cost and f"for {listed([f'{points} {name.title()}' for name, points in ability.cost.items()])}",
    )
    return ", ".join(str(part) for part in parts if part) + "."


def reading(campaign: Campaign, ability: Ability) -> list[str]:
    """A sentence for each part. None for an ability that the program plays by its `behaviour`."""
    if ability.behaviour:
        return []
    lines = [_occasion(campaign, ability)]
    if ability.roll:
        aimed = ability.target != "self"
        reach = f"{_AGAINST[ability.target]} at range {ability.range}{' or less' * (ability.range > 1)}" * aimed
        versus = "as a 2/5 challenge" * (ability.target in ("ally", "self"))
        lines.append(" ".join(filter(None, (f"Roll {ability.roll.title()}", reach, versus))) + ".")
    if ability.strikes is not None:
        lines.append(f"It does {listed(list(ability.strikes)) or 'standard'} damage.")
    if die := ability.extra_die:
        lines.append(f"Roll {f'a d{die}' if isinstance(die, int) else die.title()} too, and keep the higher.")
    if ability.modifier:
        lines.append(f"{_signed(ability.modifier)} to the roll.")
    if ability.pierce:
        lines.append(f"It ignores {ability.pierce} Armor.")
    for heading, effects in (("Then", ability.effects), *((f"{o.title()}:", getattr(ability, o)) for o in OUTCOMES)):
        if effects:
            lines.append(f"{heading} {'; '.join(map(_effect, effects))}.")
    bonuses = [f"{_signed(n)} {'maximum ' * (name in POOLS)}{name.title()}" for name, n in ability.bonus.items()]
    lasting = [*(f"has {bonus}" for bonus in bonuses), *(GIFTS[gift] for gift in ability.gifts)]
    lasting += [f"heals {ability.healing} more Life for each Stamina at a rest"] * bool(ability.healing)
    return lines + [f"The owner {listed(lasting)}."] * bool(lasting)
