"""Sheets and entries in a few words, for chips, lists and tooltips."""

from vtt.engine import OUTCOMES
from vtt.engine.effects.base import as_effects
from vtt.model import Campaign
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.content.ability_text import reading
from vtt.rules.skysea.content.catalog import find, name_of
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Build, Challenge, Content, Gear, Item, Lore
from vtt.rules.skysea.terms import signed
from vtt.words import counted, listed

ABOUT = {
    "life": "What a hit takes. At 0 a hero is dying, and a foe is out.",
    "guard": "Agility + Strength + the best armament in hand. An attack must beat it to hit.",
    "stamina": "Strength + Will. A Brace must beat it to succeed, and it pays for feats of strength.",
    "spirit": "Will + Intellect. A Compel must beat it to succeed, and it pays for ideals and magic.",
    "awareness": "Intellect + Agility. A Maneuver must beat it to succeed, and it pays for Evade and lore.",
    "attack": "4 + Agility + Strength, rounded down to a die. For melee, shots and Grab.",
    "brace": "4 + Strength + Will, rounded down to a die. For Hold, Shove, Stand Fast and Survive.",
    "compel": "4 + Will + Intellect, rounded down to a die. For Bolster, Deceive, Persuade and Return.",
    "maneuver": "4 + Intellect + Agility, rounded down to a die. For Evade, Hide, Outflank and Strike First.",
    "agility": "Agility. An attack that beats neither this nor Guard misses.",
    "strength": "Strength. A Brace that beats neither this nor Stamina fails. Heavy arms require it.",
    "will": "Will. A Compel that beats neither this nor Spirit fails.",
    "intellect": "Intellect. A Maneuver that beats neither this nor Awareness fails. It opens lore.",
    "armor": "Taken off the Life that a hit would cost. It is no help against falls and holds.",
    "xp": "An ability costs 10 XP, or 20 with an attribute point.",
}
DRIVES = {
    "fellowship": "You are there for other people.",
    "freedom": "Nobody ties you down.",
    "glory": "You mean to be sung about.",
    "honor": "You keep to your code, whatever it costs.",
    "justice": "You can't let a wrong stand.",
    "order": "You want a world that holds still.",
    "power": "You mean to be the one in charge.",
    "truth": "You have to know.",
}


def facts(entry: Content, *, brief: bool = False) -> str:
    """The numbers of an entry: '2 hands · Strength 1 · Guard +2'."""
    parts: list[object] = []
    if isinstance(entry, Arm) and brief:
        parts = [f"{'1–' * (entry.one_handed_at is not None)}{entry.hands}H", entry.guard and f"Guard +{entry.guard}"]
        parts += [name for name in entry.properties if name != "shield"][:1]
    elif isinstance(entry, Arm):
        parts = [
            entry.hands and counted(entry.hands, "hand"),
            entry.strength and f"Strength {entry.strength}",
            entry.one_handed_at is not None and f"1 hand at Strength {entry.one_handed_at}",
            entry.guard and f"Guard +{entry.guard}",
            ", ".join(entry.properties),
        ]
    elif isinstance(entry, Armor):
        stamina = entry.stamina and f"Stamina {signed(entry.stamina)}"
        parts = [f"Armor {entry.armor}", not brief and entry.strength and f"Strength {entry.strength}", stamina]
    elif isinstance(entry, Item):
        parts = [entry.group != "other" and entry.group.title()]
    elif isinstance(entry, Ability) and not brief:
        parts = [f"{name.title()} {score}" for name, score in entry.requires.items()]
    elif isinstance(entry, Challenge):
        parts = [listed([die.title() for die in entry.dice], "or"), f"{entry.threat}/{entry.difficulty}"]
    elif isinstance(entry, Lore):
        parts = [entry.intellect and f"Intellect {entry.intellect}"]
    return " · ".join(str(part) for part in parts if part)


def about(entry: Content) -> str:
    """An entry's name, numbers and rule, for a tooltip."""
    ours = "Our own; not in the book." if entry.ours else ""
    return "\n".join(filter(None, (entry.name, facts(entry), entry.text, ours)))


def particulars(campaign: Campaign, entry: Content) -> list[str]:
    """What an entry brings with it, or what comes of it: a line each."""
    if isinstance(entry, Challenge):
        lines = []
        for outcome in OUTCOMES:
            result = getattr(entry, outcome)
            others = [effect.title.lower() for effect in as_effects(result.effects)]
            losses = ", ".join([*(f"−{points} {pool.title()}" for pool, points in result.lose.items()), *others])
            lines.append(f"{outcome.title()}: {result.text} {losses}".strip())
        return lines + [f"Helped by {listed([name_of(campaign, Lore, n) for n in entry.lore], 'or')}."] * bool(
            entry.lore
        )
    if isinstance(entry, Ability):
        parts = reading(campaign, entry)
        return ["Its parts say:", *parts] if parts else []
    brought = [find(campaign, Ability, name) for kind, name in entry.needs() if kind is Ability]
    return [] if isinstance(entry, Build) else [f"{one.name}: {one.text}" for one in brought if one]


def traits(campaign: Campaign, sheet: Sheet, *, charges: bool) -> list[tuple[str, str]]:
    """What a creature has, each as a few words and its rule. What is secret is left out."""
    stats = stats_of(campaign, sheet)

    def named(gear: Gear) -> str:
        return f"{gear.name} ×{sheet.charges[gear.id]}" if charges and gear.id in sheet.charges else gear.name

    def arms(heading: str, some: tuple[Arm, ...]) -> tuple[str, str]:
        return f"{heading}: {', '.join(map(named, some)) or 'nothing'}", "\n\n".join(map(about, some))

    of_items = {name: item for item in stats.items for name in item.techniques}
    in_hand = {
        name: stats.techniques[name] for arm in stats.held for name in arm.techniques if name in stats.techniques
    }
    lore = [name_of(campaign, Lore, name) for name in sheet.lore]
    by_field = {
        "held": [arms("In hand", stats.held), *((f"◆ {one.name}", about(one)) for one in in_hand.values())],
        "abilities": [(f"★ {one.name}", about(one)) for one in stats.abilities if one.id not in of_items],
        "items": [
            (
                f"◆ {named(item)}",
                "\n".join([about(item), *(a.text for a in stats.abilities if a.id in item.techniques)]),
            )
            for item in stats.items
        ],
        "stowed": [arms("Stowed", stats.stowed)] if stats.stowed else [],
        "worn": [(stats.worn.name, about(stats.worn))] if stats.worn else [],
        "flies": [("Flies", "Rises by repositioning, and dives for free.")] if "flight" in stats.gifts else [],
        "lore": [(f"Lore: {len(lore)}", "\n".join(lore))] if lore else [],
    }
    return [chip for name, chips in by_field.items() if name not in sheet.secret for chip in chips]
