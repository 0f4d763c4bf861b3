"""Asking whether, and with what, someone reacts to a roll against them."""

from collections.abc import Iterator

from vtt.engine import Option, Play
from vtt.engine.conditions.bearing import roll_modifier
from vtt.errors import Refused
from vtt.rules.ardor.character.ranks import RANKS
from vtt.rules.ardor.character.sheet import able, sheet_of
from vtt.rules.ardor.content.catalog import on_the_list, rule, skill_of, skills_of
from vtt.rules.ardor.rolls.aspects import Ref, find, holder_name, is_free, within_call
from vtt.rules.ardor.rolls.chances import TIES_TO_REACTOR, Threat, spoils
from vtt.rules.ardor.rolls.pool import (
    Choices,
    brief,
    pool_of,
    still_there,
    use_of,
    used_as,
    usual,
    with_skill,
    with_substitute,
    with_tool,
)

REACT = "react"
EXTRA_REACTION = "extra-reaction"
USUAL_POOL = "usual"
OWN_POOL = "own-pool"
_TOO_SMALL = "Dice this small tend to lower the target, not raise it."


def suggested_reaction(play: Play, who: str, against: str) -> Choices:
    """The skill that the list says meets the other's, or else the same skill, with the best tool for it."""
    met_by = skill_of(play, against).met_by
    return usual(play, who, met_by if met_by and on_the_list(play, met_by) else against)


def reaction_edge(play: Play, who: str) -> int:
    """What is added to the highest die of someone's reaction."""
    return roll_modifier(play, who)[0] + play.house_rule(TIES_TO_REACTOR)


def _whether(play: Play, who: str, other: str, against: str, price: int, threat: Threat) -> Iterator[Option]:
    """The usual pool is `on` the other party only if it helps. If not, a standing order to react lets it go by."""
    if not able(play, who) or sheet_of(play, who).ardor < price:
        return
    offer, cost = (EXTRA_REACTION, f"{price} Ardor") if price else (REACT, "")
    choices, tip = suggested_reaction(play, who, against), rule("reactions")
    sides, edge = pool_of(play, who, choices).sides, reaction_edge(play, who)
    helps = spoils(threat, sides, edge)
    # The warning goes by one's own dice alone, since the other's may be secret.
    warning = "" if spoils(Threat((RANKS[-1],), threat.target), sides, edge) else _TOO_SMALL
    matters = helps or play.creature(who).orders.get(offer) != "always"
    label, on = f"React with {brief(play, who, choices)}", other if helps else None
    yield Option(who, offer, label, cost, warning or tip, USUAL_POOL, matters=matters, on=on)
    yield Option(who, offer, "React with another pool…", cost, tip, OWN_POOL, matters=matters)


def _changes(play: Play, who: str, other: str, now: Choices) -> Iterator[tuple[Option, Choices]]:
    """Each single change that can be made to a pool."""
    sheet = sheet_of(play, who)

    def change(offer: str, label: str, variant: str, words: str) -> Option:
        return Option(who, offer, label, variant=variant, variant_label=words)

    for skill in sorted(skills_of(play, sheet), key=lambda skill: -sheet.skill(skill.id)):
        words = f"{skill.name} d{sheet.skill(skill.id)}"
        yield change("skill", "Skill", skill.id, words), with_skill(play, who, now, skill.id)
    for aspect in sheet.aspects:
        yield change("substitute", "Substitute", aspect.name, aspect.title), with_substitute(who, now, aspect.name)
    for tool in sheet.tools:
        words = tool.title if tool.serves(now.skill) else f"{tool.title} · 1 Ardor"
        yield change("tool", "Tool", tool.name, words), with_tool(who, now, tool.name)
    yield change("tool", "Tool", "", "No tool"), now.but(tool=None)
    for ref in within_call(play, who, other):
        trait = find(play, ref)
        if trait is None or _secret(play, who, ref) or use_of(now, ref):
            continue
        variant = "/".join(ref.identity)
        words = trait.title if ref.holder == who else f"{trait.title} ({holder_name(play, ref)})"
        cost = "free" if is_free(trait) else "1 Ardor"
        yield change("invoke", "Invoke", variant, f"{words} · {cost}"), used_as(now, ref, "invoke")
        if ref.section == "scene" or ref.holder == who:
            yield change("endure", "Endure", variant, words), used_as(now, ref, "endure")
            yield change("ignore", "Ignore", variant, f"{words} · 1 Ardor"), used_as(now, ref, "ignore")


def _secret(play: Play, who: str, ref: Ref) -> bool:
    """Whether offering a trait to one of the party would tell the players something."""
    if ref.section == "scene" or not play.creature(who).in_party or play.creature(ref.holder).in_party:
        return False
    trait = find(play, ref)
    return play.staged(ref.holder) or not (play.numbers_known(ref.holder) or (trait and trait.in_plain_sight))


def _affordable(play: Play, who: str, choices: Choices, price: int) -> bool:
    try:
        return price + len(pool_of(play, who, choices).costs) <= sheet_of(play, who).ardor
    except Refused:
        return False


async def _build(play: Play, who: str, other: str, choices: Choices, price: int) -> Choices | None:
    """Let the reactor change the pool, one thing at a time, until they roll it."""
    results: dict[str, Choices] = {}

    def gather() -> Iterator[Option]:
        """The GM may have changed a sheet, or deleted someone, since the last time."""
        if not able(play, who):
            return
        now = still_there(play, who, other, choices)
        cost = price + len(pool_of(play, who, now).costs)
        roll = Option(who, "roll", f"Roll {brief(play, who, now)}", f"{cost} Ardor" if cost else "")
        for option, changed in ((roll, now), *_changes(play, who, other, now)):
            if option is roll or (changed != now and _affordable(play, who, changed, price)):
                results[option.id] = changed
                yield option

    question = f"What does {play.name(who)} react with?"
    while taken := await play.offer("reaction-pool", question, gather, must=True, between=(other, who)):
        choices = results[taken.id]
        if taken.offer == "roll":
            return choices
    return None


async def ask_reaction(
    play: Play, who: str, other: str, against: str, doing: str, price: int, threat: Threat
) -> Choices | None:
    """The pool that `who` meets a skill with; None if they don't. `price` is what reacting at all costs."""
    question = f"{doing}. Does {play.name(who)} react?"
    taken = await play.offer(
        "reaction",
        question,
        lambda: _whether(play, who, other, against, price, threat),
        pass_label="No reaction",
        between=(other, who),
    )
    if taken is None:
        return None
    choices = suggested_reaction(play, who, against)
    return await _build(play, who, other, choices, price) if taken.variant == OWN_POOL else choices
