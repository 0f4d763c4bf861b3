"""The form for each kind of entry, and the part of it that a sheet shares with a foe."""

from collections.abc import Callable
from typing import get_args

from vtt.engine import OUTCOMES, Choice
from vtt.engine.library import token_art
from vtt.model import Campaign
from vtt.rules.skysea.content.ability_schema import Effect, RollName
from vtt.rules.skysea.content.ability_text import CIRCUMSTANCES, FOLLOW_UPS, GIFTS, TRIGGERS
from vtt.rules.skysea.content.bestiary import TEMPERAMENTS
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import (
    Ability,
    Arm,
    Armor,
    Calling,
    Challenge,
    Content,
    Foe,
    Group,
    Item,
    Lore,
    Origin,
    Property,
)
from vtt.rules.skysea.content.summaries import about
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, DEFENSES, DIE_SIZES, IDEALS, POOLS, REGARDS, Slot
from vtt.ui.skysea.inputs import (
    Amount,
    ChoiceInput,
    Flag,
    Form,
    Input,
    LineInput,
    Number,
    Paragraph,
    Perhaps,
    Repeated,
    Scores,
    Several,
    Words,
    words,
)
from vtt.words import capitalised

NONE = Choice(None, "None")
_DICE = [Choice(sides, f"d{sides}") for sides in DIE_SIZES]
_AMOUNTS = [sign + name for sign in ("", "-") for name in (*ATTRIBUTES, "roll")]


def _worded(meanings: dict[str, str]) -> list[Choice]:
    return [Choice(name, capitalised(text)) for name, text in meanings.items()]


def picks(campaign: Campaign, kind: type[Content]) -> list[Choice]:
    entries = sorted(every(campaign, kind).values(), key=lambda entry: entry.name.casefold())
    return [Choice(entry.id, entry.name, about(entry)) for entry in entries]


def add_numbers(form: Form) -> None:
    form.add_across("Attributes", {name: Number() for name in ATTRIBUTES})
    overrides: dict[str, Input] = {name: Number(int(name == "life"), 9999, "auto") for name in POOLS}
    overrides["armor"] = Number(0, 9999, "auto")
    overrides |= {die: ChoiceInput([Choice(None, "auto"), *_DICE]) for die in ACTION_DICE}
    form.add("overrides", "Maxima, dice", Scores(overrides, None), "Auto follows the book's formula.")


def add_gear(form: Form, campaign: Campaign) -> None:
    arms = picks(campaign, Arm)
    form.add("held", "In hand", Several(arms, repeats=True))
    form.add("stowed", "Stowed", Several(arms, repeats=True))
    form.add("worn", "Wearing", ChoiceInput([NONE, *picks(campaign, Armor)]))
    form.add("items", "Magic items", Several(picks(campaign, Item)))
    form.add("abilities", "Abilities", Several(picks(campaign, Ability)), "Besides those of origin, calling and gear.")


def add_nature(form: Form, campaign: Campaign) -> None:
    form.add("origin", "Origin", ChoiceInput([NONE, *picks(campaign, Origin)]))
    form.add("calling", "Calling", ChoiceInput([NONE, *picks(campaign, Calling)]))
    form.add("ideals", "Ideals", Several(words(IDEALS)))
    form.add("lore", "Lore", Several(picks(campaign, Lore)))
    form.add("regard", "Regard", ChoiceInput(words(REGARDS)), "How it treats the heroes when they try to persuade it.")
    form.add("size", "Size", Number(-5, 5), "A person is 0. Nobody holds a larger creature.")
    form.add("flies", "Flies", Flag("Flies"))
    form.add("clay", "Clay", Flag("Made of clay or stone"))
    form.add("heroic", "Heroic", Flag("Rolls Survive at 0 Life, as heroes do"))


def _foe(form: Form, campaign: Campaign) -> None:
    form.add("art", "Token", ChoiceInput([Choice("", "Its initial"), *words(token_art())]))
    add_numbers(form)
    add_gear(form, campaign)
    tempers = [Choice("", "Let the autopilot choose"), *words(TEMPERAMENTS)]
    form.add("temperament", "Temperament", ChoiceInput(tempers))
    form.add("tags", "Tags", Words(), "Words to search for, with commas between them.")
    add_nature(form, campaign)


def _magic(form: Form, campaign: Campaign) -> None:
    form.add("techniques", "Techniques", Several(picks(campaign, Ability)), "Abilities that come with it.")
    form.add("group", "Group", ChoiceInput(words(get_args(Group))), "Where the hero builder offers it.")
    charges = Form()
    per = ChoiceInput(words(("use", "evening")))
    charges.add_across("", {"dice": Number(1, 20), "sides": Number(2, 100), "per": per})
    form.add("charges", "Charges", Perhaps("It runs out", charges, {"dice": 1, "sides": 4}))


def _arm(form: Form, campaign: Campaign) -> None:
    numbers = {"hands": Number(0, 2), "strength": Number(), "one_handed_at": Number(blank="never"), "guard": Number()}
    form.add_across("Numbers", numbers)
    form.add("properties", "Properties", Several(words(get_args(Property))))
    form.add("stow", "Stowed on", ChoiceInput(words(get_args(Slot))), "The smallest slot that takes it.")
    form.add("ammunition", "Ammunition", LineInput(), "The name of its container, which takes a slot of its own.")
    _magic(form, campaign)


def _armor(form: Form, campaign: Campaign) -> None:
    form.add_across("Numbers", {"armor": Number(), "strength": Number(), "stamina": Number(-99)})
    form.add("heavy", "Heavy", Flag("Heavy: no Leaf on the Wind, and no riding the wind"))
    form.add("covers_skin", "Covers skin", Flag("Covers more than a cuirass does"))


def _item(form: Form, campaign: Campaign) -> None:
    form.add("bonus", "Adds to", Scores({name: Number(-99) for name in (*POOLS, "armor")}))
    form.add("hosts", "Worked into", Several(picks(campaign, Arm)), "One of these must be in hand to use it.")
    _magic(form, campaign)


def _effect() -> Form:
    form, boon = Form(), Form()
    form.add("to", "To", ChoiceInput(words(get_args(Effect.model_fields["to"].annotation))))
    form.add_across("Gains", {pool: Amount(_AMOUNTS) for pool in POOLS})
    form.add_across("Follow-up", {"then": ChoiceInput([NONE, *_worded(FOLLOW_UPS)]), "modifier": Amount(_AMOUNTS)})
    boon.add("name", "Name", LineInput())
    boon.add_across("Adds to", {name: Amount(_AMOUNTS) for name in ("rolls", "attacks_against", "armor")})
    boon.add("on", "Only these rolls", Several(words(get_args(RollName))))
    boon.add("rooted", "Rooted", Flag("Can't leave its place"))
    form.add("boon", "Condition", Perhaps("Until the owner's next turn", boon, {"name": "Marked"}))
    return form


def _ability(form: Form, campaign: Campaign) -> None:
    form.add("trigger", "Works", ChoiceInput(_worded(TRIGGERS)))
    form.add(
        "cost", "Costs", Scores({name: Number() for name in DEFENSES}), "With a cost, it is offered and not forced."
    )
    form.add("on", "With rolls", Several(words(get_args(RollName))), "With none, it goes with all of them.")
    form.add("when", "Only when", Several(_worded(CIRCUMSTANCES)))
    form.add("arms", "Only with", Several(picks(campaign, Arm)))
    form.add("outcomes", "Only after", Several(words(OUTCOMES)), "How the attack that sets it off must have ended.")
    extra = ChoiceInput([NONE, *words(ACTION_DICE), *_DICE])
    form.add_across("The roll gets", {"modifier": Amount(_AMOUNTS), "extra_die": extra, "pierce": Number()})
    targets = ChoiceInput(words(get_args(Ability.model_fields["target"].annotation)))
    form.add_across(
        "Its own roll", {"roll": ChoiceInput([NONE, *words(ACTION_DICE)]), "target": targets, "range": Number(1)}
    )
    strikes = Perhaps("Does an attack's damage, with these properties", Several(words(get_args(Property))), ())
    form.add("strikes", "Damage", strikes)
    for key, name in (("effects", "Always"), *((outcome, f"On a {outcome}") for outcome in OUTCOMES)):
        form.add(key, name, Repeated("an effect", _effect), "Amounts are gains: write a loss as a negative.")
    form.add("bonus", "Adds to", Scores({name: Amount(_AMOUNTS) for name in (*POOLS, "armor")}))
    form.add("gifts", "Gifts", Several(_worded(GIFTS)))
    form.add("healing", "Healing", Number(), "More Life for each point of Stamina at a rest.")
    form.add("requires", "To learn it", Scores({name: Number() for name in ATTRIBUTES}), "With none, XP can't buy it.")
    through = "Any one of these opens it to a hero. With none, it is open to all."
    for kind in (Origin, Calling, Lore):
        form.add(kind.kind, f"Through {kind.kind}", Several(picks(campaign, kind)), through)
    form.add("ideals", "Through ideals", Several(words(IDEALS)), through)
    form.changed.connect(lambda: _show_what_applies(form))


def _show_what_applies(form: Form) -> None:
    """Hide the rows that this trigger has no use for, unless they hold something."""
    trigger = form.inputs["trigger"].value()
    applies = {
        "cost": trigger != "passive",
        "on": trigger not in ("action", "turn-start"),
        "outcomes": trigger in ("after-attack", "after-attacked"),
        "strikes": trigger == "action" or form.inputs["strikes"].value() is not None,
    }
    for key, wanted in applies.items():
        form.rows.setRowVisible(form.inputs[key], wanted or bool(form.inputs[key].value()))


def _challenge(form: Form, campaign: Campaign) -> None:
    form.add("dice", "Dice", Several(words(ACTION_DICE)), "Each hero rolls the best of these.")
    form.add_across("Numbers", {"threat": Number(), "difficulty": Number()})
    form.add("lore", "Lore that helps", Several(picks(campaign, Lore)))
    for outcome in OUTCOMES:
        consequence = Form()
        consequence.add("text", "What happens", LineInput())
        consequence.add("lose", "Lose", Scores({pool: Number() for pool in POOLS}))
        form.add(outcome, outcome.title(), consequence)


EDITABLE: dict[type[Content], tuple[str, Callable[[Form, Campaign], None]]] = {
    Foe: ("foe", _foe),
    Arm: ("weapon or shield", _arm),
    Armor: ("armor", _armor),
    Item: ("magic item", _item),
    Ability: ("ability", _ability),
    Challenge: ("challenge", _challenge),
}
"""The kinds of entry that can be made in the window, each with its noun."""


def entry_form(kind: type[Content], campaign: Campaign) -> Form:
    form = Form(margin=6)
    form.add("name", "Name", LineInput())
    form.add("text", "Description", Paragraph())
    EDITABLE[kind][1](form, campaign)
    return form
