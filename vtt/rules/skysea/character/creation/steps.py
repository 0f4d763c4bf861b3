"""The book's six steps as questions. The builder, the surprise and the check of a finished hero all ask these."""

from collections.abc import Iterator
from dataclasses import dataclass

from vtt.model import Campaign
from vtt.rules.skysea.character.armaments import fit_slots
from vtt.rules.skysea.character.creation.draft import (
    Chosen,
    HeroDraft,
    calling_of,
    carried,
    favoured,
    granted,
    origin_of,
    score,
)
from vtt.rules.skysea.content.catalog import every, find, name_of
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Calling, Content, Gear, Group, Item, Lore, Origin
from vtt.rules.skysea.content.summaries import DRIVES, about, facts
from vtt.words import listed

STEPS = ("Origin", "Ideals", "Calling", "Stats", "Equipment", "Lore")
ORIGIN, IDEALS, CALLING, STATS, EQUIPMENT, LORE = range(6)


@dataclass(frozen=True, slots=True)
class Answer:
    id: str
    label: str
    detail: str = ""
    tip: str = ""
    barred: str = ""
    """Why the book doesn't allow the answer, given the other choices."""
    foreign: bool = False
    """The answer belongs to another origin or calling, so nothing later can open it."""


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    """The field of a draft that holds the question's answers."""
    step: int
    title: str
    answers: tuple[Answer, ...]
    fewest: int = 1
    most: int = 1
    repeats: bool = False
    """The same answer may be given twice."""

    def given(self, draft: HeroDraft) -> Chosen:
        chosen: Chosen = getattr(draft, self.key)
        return chosen


def _answer(entry: Content, barred: str = "", foreign: str = "") -> Answer:
    return Answer(entry.id, entry.name, facts(entry, brief=True), about(entry), foreign or barred, bool(foreign))


def _with_abilities(campaign: Campaign, entry: Origin | Calling, detail: str) -> Answer:
    abilities = [about(ability) for name in entry.abilities if (ability := find(campaign, Ability, name))]
    return Answer(entry.id, entry.name, detail, "\n\n".join([about(entry), *abilities]))


def _origin_summary(origin: Origin) -> str:
    """What most sets an origin apart."""
    if origin.armor:
        return f"Armor {origin.armor}"
    if origin.item:
        return f"+1 {origin.item}"
    if origin.choose_one:
        return f"1 of {len(origin.choose_one)} abilities"
    return f"+{origin.lore - 1} lore" if origin.lore > 1 else origin.people


def _origin(campaign: Campaign, draft: HeroDraft) -> Iterator[Question]:
    origins = tuple(_with_abilities(campaign, each, _origin_summary(each)) for each in every(campaign, Origin).values())
    yield Question("origin", ORIGIN, "Origin", origins)
    origin = origin_of(campaign, draft)
    if origin and origin.choose_one:
        traits = [find(campaign, Ability, name) for name in origin.choose_one]
        yield Question("trait", ORIGIN, "Ability", tuple(_answer(trait) for trait in traits if trait))
    if origin and any(origin.animals.values()):
        goes_with = {animal: trait for trait, animals in origin.animals.items() for animal in animals}
        allowed = [animal for trait in draft.trait for animal in origin.animals.get(trait, ())]
        heads = tuple(
            Answer(animal, animal.capitalize(), barred=f"Goes with {name_of(campaign, Ability, trait)}.")
            if animal not in allowed
            else Answer(animal, animal.capitalize())
            for animal, trait in goes_with.items()
        )
        yield Question("animal", ORIGIN, "Head", heads, fewest=int(bool(allowed)))


def _calling(campaign: Campaign, draft: HeroDraft) -> Question:
    answers = []
    for calling in every(campaign, Calling).values():
        attribute = favoured(campaign, draft, calling)
        summary = [
            f"{attribute[:3].title()} {granted(campaign, draft.but(calling=(calling.id,)), attribute)}",
            *(name_of(campaign, Ability, name) for name in calling.abilities),
        ]
        answers.append(_with_abilities(campaign, calling, " · ".join(summary)))
    return Question("calling", CALLING, "Calling", tuple(answers))


def _too_weak(campaign: Campaign, draft: HeroDraft, gear: Arm | Armor) -> str:
    return f"Needs Strength {gear.strength}." if score(campaign, draft, "strength") < gear.strength else ""


def _cant_carry(campaign: Campaign, draft: HeroDraft, arm: Arm, given: Chosen) -> str:
    more = [] if arm.id in given else [arm]
    crowded = not fit_slots([*carried(campaign, draft), *more])
    return _too_weak(campaign, draft, arm) or ("No slot is left to stow it." if crowded else "")


def _arms(campaign: Campaign, draft: HeroDraft, calling: Calling) -> Question:
    # The only arm is replaced by the next one chosen, so it takes no room from it.
    rest = draft.but(arms=()) if calling.arms == 1 else draft
    answers = []
    for arm in every(campaign, Arm).values():
        if arm.group != "arm" and arm.id not in calling.arms_from:
            continue
        unlisted = bool(calling.arms_from) and arm.id not in calling.arms_from
        foreign = f"Not for the {calling.name}." * (unlisted or ("shield" in arm.properties and not calling.shields))
        answers.append(_answer(arm, _cant_carry(campaign, rest, arm, rest.arms), foreign))
    return Question("arms", EQUIPMENT, "Arms", tuple(answers), calling.arms, calling.arms, repeats=calling.arms > 1)


def _armor(campaign: Campaign, draft: HeroDraft, calling: Calling) -> Question:
    foreign = f"Not for the {calling.name}."
    answers = tuple(
        _answer(armor, _too_weak(campaign, draft, armor), "" if armor.id in calling.armor_from else foreign)
        for armor in every(campaign, Armor).values()
    )
    return Question("armor", EQUIPMENT, "Armor", answers, fewest=0)


def _magic(campaign: Campaign, draft: HeroDraft, key: str, title: str, group: Group) -> Question:
    rest = draft.but(**{key: ()})

    def barred(gear: Gear) -> str:
        if gear.id in (*rest.calling_item, *rest.origin_item):
            return "Already carried."
        if isinstance(gear, Item) and gear.hosts and draft.arms and set(gear.hosts).isdisjoint(draft.arms):
            return f"Is worked into a {listed([name_of(campaign, Arm, name).lower() for name in gear.hosts], 'or')}."
        return _cant_carry(campaign, rest, gear, ()) if isinstance(gear, Arm) else ""

    def answer(gear: Gear) -> Answer:
        techniques = [about(one) for name in gear.techniques if (one := find(campaign, Ability, name))]
        return Answer(gear.id, gear.name, "", "\n\n".join([about(gear), *techniques]), barred(gear))

    gear: list[Gear] = [*every(campaign, Arm).values(), *every(campaign, Item).values()]
    return Question(key, EQUIPMENT, title, tuple(answer(each) for each in gear if each.group == group))


def _lore(campaign: Campaign, draft: HeroDraft, origin: Origin, calling: Calling | None) -> Question:
    intellect, known = score(campaign, draft, "intellect"), every(campaign, Lore)

    def native(lore: Lore) -> bool:
        return not lore.origins or origin.id in lore.origins

    def answer(lore: Lore) -> Answer:
        first = name_of(campaign, Lore, lore.requires) if lore.requires else ""
        lacks = [f"Intellect {lore.intellect}"] * (lore.intellect > intellect)
        lacks += [first] * bool(lore.requires and lore.requires not in draft.lore)
        places = listed([name_of(campaign, Origin, name) for name in lore.origins])
        foreign = "" if native(lore) else f"Taught only in {places}."
        barred = foreign or (f"Needs {listed(lacks)}." if lacks else "")
        tip = about(lore) + (f"\nRequires {first}." if first else "")
        return Answer(lore.id, lore.name, f"Intellect {lore.intellect}", tip, barred, bool(foreign))

    within_reach: set[str | None] = {None}
    while more := {
        lore.id
        for lore in known.values()
        if lore.id not in within_reach
        and lore.requires in within_reach
        and native(lore)
        and lore.intellect <= intellect
    }:
        within_reach |= more
    picks = min(intellect + origin.lore + (calling.lore if calling else 0), len(within_reach) - 1)
    answers = tuple(map(answer, sorted(known.values(), key=lambda lore: lore.intellect)))
    return Question("lore", LORE, "Lore", answers, picks, picks)


def questions(campaign: Campaign, draft: HeroDraft) -> list[Question]:
    """All that can be asked of this draft, in the book's order. Stats are points, and not a question."""
    origin, calling = origin_of(campaign, draft), calling_of(campaign, draft)
    ideals = tuple(Answer(ideal, ideal.title(), tip=drive) for ideal, drive in DRIVES.items())
    asked = [*_origin(campaign, draft), Question("ideals", IDEALS, "Ideals", ideals, most=2), _calling(campaign, draft)]
    if calling:
        asked += [_arms(campaign, draft, calling), _armor(campaign, draft, calling)]
    if calling and calling.item:
        asked.append(_magic(campaign, draft, "calling_item", calling.item.title(), calling.item))
    if origin and origin.item:
        title = f"{origin.people or origin.name} {origin.item}"
        asked.append(_magic(campaign, draft, "origin_item", title, origin.item))
    if origin:
        asked.append(_lore(campaign, draft, origin, calling))
    return asked
