"""The house rules, the offers that can have a standing order, and the rules reference of the window."""

import tomllib

from vtt.bundled import CONTENT
from vtt.engine import Play, Topic
from vtt.rules.skysea.abilities.hooks import behaviours
from vtt.rules.skysea.abilities.mastermind import LATE_STEP_AHEAD
from vtt.rules.skysea.actions.base import ACTION_RULES
from vtt.rules.skysea.character.sheet import HIGHER_ARMOR, Sheet
from vtt.rules.skysea.combat.attack import COUNTERATTACK
from vtt.rules.skysea.combat.costs import cost_words
from vtt.rules.skysea.combat.damage import NOBODY_DIES
from vtt.rules.skysea.combat.dying import FIRST_AID
from vtt.rules.skysea.combat.holds import HOLD, SHOVE
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Ability, Arm, Item
from vtt.rules.skysea.rolls.ideals_and_lore import LORE_ANYWHERE
from vtt.rules.skysea.space.range import ADD_RANGE

SWITCHES = (
    Topic(
        ADD_RANGE,
        "Range adds distance and height",
        "Range counts both the steps and the height between two creatures, instead of the larger.",
    ),
    Topic(LATE_STEP_AHEAD, "One Step Ahead after the roll", "A Mastermind sees the attack roll before deciding."),
    Topic(FIRST_AID, "First Aid", "An ally's Maneuver against 2 and 5 makes a dying hero stable on a success."),
    Topic(
        NOBODY_DIES,
        "Nobody dies",
        "At 0 Life a hero is stable, not dying. Whoever would plunge is blown back onto the nearest ground.",
    ),
    Topic(HIGHER_ARMOR, "Clay and cuirass don't stack", "A Shinarian takes the higher of natural and worn Armor."),
    Topic(LORE_ANYWHERE, "Recall lore on any roll", "Lore helps in conflicts too, and not only in challenges."),
)
_EVERYONE = (
    Topic("counterattack", "Counterattack", COUNTERATTACK),
    Topic("shove", "Free Shove", SHOVE),
    Topic("hold", "Free Hold", HOLD),
    Topic("close-attack", "Close attack after a Grab", "A melee attack with a close weapon, or unarmed."),
    Topic("advance", "Pay to advance", "Pay for a partial Run/Climb or Strike First."),
    Topic("catch-hold", "Catch hold", "Roll Maneuver to stay out of the Skysea."),
)


def reactions(play: Play, who: str) -> list[Topic]:
    if type(play.creature(who).sheet) is not Sheet:
        return []
    own = (topic for each in behaviours(play, who) for topic in each.reactions)
    return list({topic.id: topic for topic in (*_EVERYONE, *own)}.values())


def topics() -> list[Topic]:
    pages = tomllib.loads((CONTENT / "reference" / "skysea.toml").read_text(encoding="utf-8"))
    found = [Topic(key, page["name"], page["text"].strip()) for key, page in pages.items()]
    for rule in ACTION_RULES.values():
        if rule.text and rule.name and not rule.needs and rule.id not in pages:
            cost = f" Costs {cost_words(rule.cost)}." if rule.cost else ""
            found.append(Topic(rule.id, rule.name, rule.text + cost))
    for entry in (*core(Ability).values(), *core(Arm).values(), *core(Item).values()):
        if not entry.ours or (isinstance(entry, Ability) and entry.requires):
            ours = " (Our own; not in the book.)" if entry.ours else ""
            if all(topic.label != entry.name for topic in found):
                found.append(Topic(f"{entry.kind}.{entry.id}", entry.name, entry.text + ours))
    return found
