"""The form for each kind of entry, and the part of it that a sheet shares with a foe."""

from collections.abc import Callable
from typing import Any, get_args

from vtt.engine import OUTCOMES, Choice
from vtt.engine.library import token_art
from vtt.model import Campaign
from vtt.rules.skysea.content.ability_schema import AbilityEffect, RollName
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
from vtt.ui.forms.choices import AmountInput, ChipsInput, ChoiceInput, id_choices
from vtt.ui.forms.groups import Form, OptionalInput, ScoresInput, Values
from vtt.ui.forms.inputs import (
    FlagInput,
    Input,
    LineInput,
    NumberInput,
    OptionalNumberInput,
    ParagraphInput,
    WordsInput,
)
from vtt.ui.forms.lists import CardsInput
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
    form.add_across("Attributes", {name: NumberInput() for name in ATTRIBUTES})
    overrides: dict[str, Input[Any]] = {name: OptionalNumberInput("auto", int(name == "life"), 9999) for name in POOLS}
    overrides["armor"] = OptionalNumberInput("auto", 0, 9999)
    overrides |= {die: ChoiceInput([Choice(None, "auto"), *_DICE]) for die in ACTION_DICE}
    form.add("overrides", "Maxima, dice", ScoresInput(overrides, None), "Auto follows the book's formula.")


def add_gear(form: Form, campaign: Campaign) -> None:
    arms = picks(campaign, Arm)
    form.add("held", "In hand", ChipsInput(arms, repeats=True))
    form.add("stowed", "Stowed", ChipsInput(arms, repeats=True))
    form.add("worn", "Wearing", ChoiceInput([NONE, *picks(campaign, Armor)]))
    form.add("items", "Magic items", ChipsInput(picks(campaign, Item)))
    form.add(
        "abilities", "Abilities", ChipsInput(picks(campaign, Ability)), "Besides those of origin, calling and gear."
    )


def add_nature(form: Form, campaign: Campaign) -> None:
    form.add("origin", "Origin", ChoiceInput([NONE, *picks(campaign, Origin)]))
    form.add("calling", "Calling", ChoiceInput([NONE, *picks(campaign, Calling)]))
    form.add("ideals", "Ideals", ChipsInput(id_choices(IDEALS)))
    form.add("lore", "Lore", ChipsInput(picks(campaign, Lore)))
    form.add(
        "regard", "Regard", ChoiceInput(id_choices(REGARDS)), "How it treats the heroes when they try to persuade it."
    )
    form.add("size", "Size", NumberInput(-5, 5), "A person is 0. Nobody holds a larger creature.")
    form.add("flies", "Flies", FlagInput("Flies"))
    form.add("clay", "Clay", FlagInput("Made of clay or stone"))
    form.add("heroic", "Heroic", FlagInput("Rolls Survive at 0 Life, as heroes do"))


def _foe(form: Form, campaign: Campaign) -> None:
    form.add("art", "Token", ChoiceInput([Choice("", "Its initial"), *id_choices(token_art())]))
    add_numbers(form)
    add_gear(form, campaign)
    tempers = [Choice("", "Let the autopilot choose"), *id_choices(TEMPERAMENTS)]
    form.add("temperament", "Temperament", ChoiceInput(tempers))
    form.add("tags", "Tags", WordsInput(), "Words to search for, with commas between them.")
    add_nature(form, campaign)


def _magic(form: Form, campaign: Campaign) -> None:
    form.add("techniques", "Techniques", ChipsInput(picks(campaign, Ability)), "Abilities that come with it.")
    form.add("group", "Group", ChoiceInput(id_choices(get_args(Group))), "Where the hero builder offers it.")
    charges = Form()
    per = ChoiceInput(id_choices(("use", "evening")))
    charges.add_across("", {"dice": NumberInput(1, 20), "sides": NumberInput(2, 100), "per": per})
    form.add("charges", "Charges", OptionalInput("It runs out", charges, {"dice": 1, "sides": 4}))


def _arm(form: Form, campaign: Campaign) -> None:
    numbers = {
        "hands": NumberInput(0, 2),
        "strength": NumberInput(),
        "one_handed_at": OptionalNumberInput("never"),
        "guard": NumberInput(),
    }
    form.add_across("Numbers", numbers)
    form.add("properties", "Properties", ChipsInput(id_choices(get_args(Property))))
    form.add("stow", "Stowed on", ChoiceInput(id_choices(get_args(Slot))), "The smallest slot that takes it.")
    form.add("ammunition", "Ammunition", LineInput(), "The name of its container, which takes a slot of its own.")
    _magic(form, campaign)


def _armor(form: Form, campaign: Campaign) -> None:
    form.add_across("Numbers", {"armor": NumberInput(), "strength": NumberInput(), "stamina": NumberInput(-99)})
    form.add("heavy", "Heavy", FlagInput("Heavy: no Leaf on the Wind, and no riding the wind"))
    form.add("covers_skin", "Covers skin", FlagInput("Covers more than a cuirass does"))


def _item(form: Form, campaign: Campaign) -> None:
    form.add("bonus", "Adds to", ScoresInput({name: NumberInput(-99) for name in (*POOLS, "armor")}))
    form.add("hosts", "Worked into", ChipsInput(picks(campaign, Arm)), "One of these must be in hand to use it.")
    _magic(form, campaign)


def _effect() -> Form:
    form, boon = Form(), Form()
    form.add("to", "To", ChoiceInput(id_choices(get_args(AbilityEffect.model_fields["to"].annotation))))
    form.add_across("Gains", {pool: AmountInput(_AMOUNTS) for pool in POOLS})
    form.add_across("Follow-up", {"then": ChoiceInput([NONE, *_worded(FOLLOW_UPS)]), "modifier": AmountInput(_AMOUNTS)})
    boon.add("name", "Name", LineInput())
    boon.add_across("Adds to", {name: AmountInput(_AMOUNTS) for name in ("rolls", "attacks_against", "armor")})
    boon.add("on", "Only these rolls", ChipsInput(id_choices(get_args(RollName))))
    boon.add("rooted", "Rooted", FlagInput("Can't leave its place"))
    form.add("boon", "Condition", OptionalInput("Until the owner's next turn", boon, {"name": "Marked"}))
    return form


def _ability(form: Form, campaign: Campaign) -> None:
    form.add("trigger", "Works", ChoiceInput(_worded(TRIGGERS)))
    form.add(
        "cost",
        "Costs",
        ScoresInput({name: NumberInput() for name in DEFENSES}),
        "With a cost, it is offered and not forced.",
    )
    form.add("on", "With rolls", ChipsInput(id_choices(get_args(RollName))), "With none, it goes with all of them.")
    form.add("when", "Only when", ChipsInput(_worded(CIRCUMSTANCES)))
    form.add("arms", "Only with", ChipsInput(picks(campaign, Arm)))
    form.add(
        "outcomes", "Only after", ChipsInput(id_choices(OUTCOMES)), "How the attack that sets it off must have ended."
    )
    extra = ChoiceInput([NONE, *id_choices(ACTION_DICE), *_DICE])
    form.add_across("The roll gets", {"modifier": AmountInput(_AMOUNTS), "extra_die": extra, "pierce": NumberInput()})
    targets = ChoiceInput(id_choices(get_args(Ability.model_fields["target"].annotation)))
    form.add_across(
        "Its own roll",
        {"roll": ChoiceInput([NONE, *id_choices(ACTION_DICE)]), "target": targets, "range": NumberInput(1)},
    )
    strikes = OptionalInput(
        "Does an attack's damage, with these properties", ChipsInput(id_choices(get_args(Property))), ()
    )
    form.add("strikes", "Damage", strikes)
    for key, name in (("effects", "Always"), *((outcome, f"On a {outcome}") for outcome in OUTCOMES)):
        form.add(key, name, CardsInput("an effect", _effect), "Amounts are gains: write a loss as a negative.")
    form.add("bonus", "Adds to", ScoresInput({name: AmountInput(_AMOUNTS) for name in (*POOLS, "armor")}))
    form.add("gifts", "Gifts", ChipsInput(_worded(GIFTS)))
    form.add("healing", "Healing", NumberInput(), "More Life for each point of Stamina at a rest.")
    form.add(
        "requires",
        "To learn it",
        ScoresInput({name: NumberInput() for name in ATTRIBUTES}),
        "With none, XP can't buy it.",
    )
    through = "Any one of these opens it to a hero. With none, it is open to all."
    for kind in (Origin, Calling, Lore):
        form.add(kind.kind, f"Through {kind.kind}", ChipsInput(picks(campaign, kind)), through)
    form.add("ideals", "Through ideals", ChipsInput(id_choices(IDEALS)), through)
    form.show_rows_by(_rows_that_apply)


def _rows_that_apply(values: Values) -> dict[str, bool]:
    """Whether the ability's trigger has a use for each of the rows that depend on it."""
    trigger = values["trigger"]
    return {
        "cost": trigger != "passive",
        "on": trigger not in ("action", "turn-start"),
        "outcomes": trigger in ("after-attack", "after-attacked"),
        "strikes": trigger == "action" or values["strikes"] is not None,
    }


def _challenge(form: Form, campaign: Campaign) -> None:
    form.add("dice", "Dice", ChipsInput(id_choices(ACTION_DICE)), "Each hero rolls the best of these.")
    form.add_across("Numbers", {"threat": NumberInput(), "difficulty": NumberInput()})
    form.add("lore", "Lore that helps", ChipsInput(picks(campaign, Lore)))
    for outcome in OUTCOMES:
        consequence = Form()
        consequence.add("text", "What happens", LineInput())
        consequence.add("lose", "Lose", ScoresInput({pool: NumberInput() for pool in POOLS}))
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
    form.add("text", "Description", ParagraphInput())
    EDITABLE[kind][1](form, campaign)
    return form
