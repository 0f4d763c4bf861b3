"""What a content pack holds. In a file, each entry is a table such as `[arms.spear]`."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from vtt.engine import Outcome
from vtt.model import Record, TaggedRecord, Text
from vtt.model.clock import Effects
from vtt.rules.skysea.content.ability_schema import AbilityEffect, Amount, Circumstance, Gift, RollName, Small, Trigger
from vtt.rules.skysea.terms import ACTION_DICE, ActionDie, Attribute, Defense, Derived, Ideal, Pool, Regard, Slot

Score = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=9999)]
Property = Literal[
    "blunted", "close", "massive", "ranged", "psychic", "no-attack",
    "shield",
    "shoddy",  # Burns when it blocks a flame.
    "natural",  # Claws and the like: never dropped, thrown or taken.
]  # fmt: skip
Group = Literal["arm", "artifact", "implement", "astra", "talisman", "phylactery", "other"]


class Content(TaggedRecord):
    """What every entry has."""

    kind: ClassVar[str]
    """The table that such entries stand under in a pack."""
    id: Annotated[str, Field(min_length=1, max_length=100)]
    name: Text
    text: Text = ""
    ours: bool = False
    """The entry was written for this program, and is not in the book."""

    def needs(self) -> list[tuple[type["Content"], str]]:
        """The entries that this one can't be played without."""
        return []

    def mentions(self) -> list[tuple[type["Content"], str]]:
        """Every entry that this one names."""
        return self.needs()


def _all(kind: type[Content], *ids: str | None) -> list[tuple[type[Content], str]]:
    return [(kind, one) for one in ids if one is not None]


class Charges(Record):
    """The dice that say how long an implement lasts."""

    dice: Annotated[int, Field(ge=1, le=20)] = 1
    sides: Annotated[int, Field(ge=2, le=100)] = 4
    per: Literal["use", "evening"] = "use"


class Gear(Content):
    """Something carried that may bring techniques."""

    group: Group = "other"
    techniques: tuple[str, ...] = ()
    charges: Charges | None = None

    def needs(self) -> list[tuple[type[Content], str]]:
        return _all(Ability, *self.techniques)


class Arm(Gear):
    """Anything held in the hand: a weapon, a shield, an artifact, the Kotharian spear."""

    tag: ClassVar[str] = "skysea.arm"
    kind: ClassVar[str] = "arms"
    group: Group = "arm"
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    strength: Score = 0
    one_handed_at: Score | None = None
    """The Strength at which one hand is enough."""
    stow: Slot = "back"
    """The smallest slot that takes the armament."""
    ammunition: Text = ""
    """The ammunition's container, which takes a belt slot."""
    guard: Score = 0
    properties: tuple[Property, ...] = ()

    def hands_at(self, strength: int) -> int:
        if "natural" in self.properties:
            return 0
        return 1 if self.one_handed_at is not None and strength >= self.one_handed_at else self.hands


class Armor(Content):
    tag: ClassVar[str] = "skysea.armor"
    kind: ClassVar[str] = "armor"
    armor: Score = 1
    strength: Score = 0
    stamina: Small = 0
    heavy: bool = False
    covers_skin: bool = False
    """More than a cuirass."""


class Item(Gear):
    """A magic item that takes no hand."""

    tag: ClassVar[str] = "skysea.item"
    kind: ClassVar[str] = "items"
    hosts: tuple[str, ...] = ()
    """The arms that the item can be worked into, one of which must be in hand to use it."""
    bonus: dict[Derived, Small] = Field(default_factory=dict)

    def mentions(self) -> list[tuple[type[Content], str]]:
        return self.needs() + _all(Arm, *self.hosts)


class Origin(Content):
    tag: ClassVar[str] = "skysea.origin"
    kind: ClassVar[str] = "origins"
    people: Text = ""
    """The word for one of the origin's people: 'Kananite'."""
    abilities: tuple[str, ...] = ()
    choose_one: tuple[str, ...] = ()
    animals: dict[str, tuple[Text, ...]] = Field(default_factory=dict)
    """The heads that go with each ability to choose from."""
    armor: Score = 0
    clay: bool = False
    highest: dict[Attribute, Score] = Field(default_factory=dict)
    """Limits on starting attributes, where they are not 3."""
    regard: dict[str, Regard] = Field(default_factory=dict)
    """How the origin's people first see those of other origins, by id."""
    healing: Score = 2
    """Life for each point of maximum Stamina at a rest."""
    lore: Score = 1
    """Picks on top of Intellect."""
    language: Text = ""
    item: Group | None = None
    """One item of this group on top of the calling's."""
    names: tuple[Text, ...] = ()

    def needs(self) -> list[tuple[type[Content], str]]:
        return _all(Ability, *self.abilities)

    def mentions(self) -> list[tuple[type[Content], str]]:
        return _all(Ability, *self.abilities, *self.choose_one)


class Calling(Content):
    tag: ClassVar[str] = "skysea.calling"
    kind: ClassVar[str] = "callings"
    attribute: Attribute
    """The attribute that starts at 2."""
    otherwise: Attribute | None = None
    """Starts at 2 instead, where the origin doesn't allow the first."""
    abilities: tuple[str, ...] = ()
    arms: Score = 1
    """How many arms the calling starts with."""
    arms_from: tuple[str, ...] = ()
    """Empty for any ordinary arm."""
    shields: bool = True
    armor_from: tuple[str, ...] = ()
    item: Group | None = None
    lore: Score = 0

    def needs(self) -> list[tuple[type[Content], str]]:
        return _all(Ability, *self.abilities)

    def mentions(self) -> list[tuple[type[Content], str]]:
        return self.needs() + _all(Arm, *self.arms_from) + _all(Armor, *self.armor_from)


class Lore(Content):
    tag: ClassVar[str] = "skysea.lore"
    kind: ClassVar[str] = "lore"
    intellect: Score = 0
    origins: tuple[str, ...] = ()
    """The origins that may take the calling; empty for all."""
    requires: str | None = None

    def mentions(self) -> list[tuple[type[Content], str]]:
        return _all(Origin, *self.origins) + _all(Lore, self.requires)


class Ability(Content):
    """An ability or a technique: a behaviour that the program has, or one built from parts."""

    tag: ClassVar[str] = "skysea.ability"
    kind: ClassVar[str] = "abilities"
    behaviour: str | None = None

    requires: dict[Attribute, Score] = Field(default_factory=dict)
    """The attributes needed to learn the ability with XP. With none, it can't be learnt."""
    origins: tuple[str, ...] = ()
    callings: tuple[str, ...] = ()
    ideals: tuple[Ideal, ...] = ()
    lore: tuple[str, ...] = ()
    """Any one of these four opens the ability to a hero. With none, it is open to all."""

    bonus: dict[Derived, Amount] = Field(default_factory=dict)
    """Bonuses to maxima and Armor. Of `when`, only hands-free, shield and no-heavy-armor limit them."""
    healing: Score = 0
    gifts: tuple[Gift, ...] = ()

    trigger: Trigger = "passive"
    on: tuple[RollName, ...] = ()
    """The rolls or attacks that the ability goes with; empty for all."""
    outcomes: tuple[Outcome, ...] = ()
    """How the attack must have ended, for the two `after` triggers; empty for any way."""
    when: tuple[Circumstance, ...] = ()
    arms: tuple[str, ...] = ()
    """The arms of which one must be the weapon, or in hand."""
    cost: dict[Defense, Score] = Field(default_factory=dict)
    """A triggered ability with a cost is offered; one without applies itself."""
    target: Literal["foe", "ally", "self", "foes"] = "foe"
    """An action's target. `foes` is one roll against all in range."""
    range: Annotated[int, Field(ge=1, le=99)] = 1
    roll: ActionDie | None = None
    """The ability's own roll: against the target, or a 2/5 challenge when that is the owner or an ally."""
    strikes: tuple[Property, ...] | None = None
    """Makes an action's Attack roll do an attack's damage, with these properties; `[]` is standard damage."""
    extra_die: ActionDie | Literal[4, 6, 8, 10, 12, 20] | None = None
    modifier: Amount = 0
    pierce: Score = 0
    """Armor that the attack ignores."""
    effects: tuple[AbilityEffect, ...] = ()
    """The effects that apply whatever the outcome."""
    success: tuple[AbilityEffect, ...] = ()
    partial: tuple[AbilityEffect, ...] = ()
    failure: tuple[AbilityEffect, ...] = ()
    """Effects by the outcome of the ability's own roll; with none, of the roll or attack that it goes with."""

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.roll and self.trigger in ("passive", "declared"):
            raise ValueError(f"a {self.trigger} ability changes another roll, and has no `roll` of its own")
        if self.cost and self.trigger == "passive":
            raise ValueError("a passive ability has no cost; give it a `trigger`, such as 'declared'")
        if self.strikes is not None and (self.roll, self.trigger) != ("attack", "action"):
            raise ValueError("`strikes` needs trigger = 'action' and roll = 'attack'")
        by_outcome = self.success or self.partial or self.failure
        if by_outcome and not self.roll and self.trigger in ("action", "turn-start", "attacked", "ally-attacked"):
            raise ValueError("with no `roll` there is no outcome; put what it does under `effects`")
        if self.bonus.keys() & set(ACTION_DICE):
            raise ValueError("`bonus` is for maxima and Armor; use `modifier` or `extra_die` for rolls")
        return self

    def mentions(self) -> list[tuple[type[Content], str]]:
        return (
            _all(Origin, *self.origins) + _all(Calling, *self.callings) + _all(Lore, *self.lore) + _all(Arm, *self.arms)
        )


class Build(Record):
    """What a creature is and has: the part of a sheet that a foe's entry gives too."""

    agility: Score = 1
    strength: Score = 1
    will: Score = 1
    intellect: Score = 1
    origin: str | None = None
    calling: str | None = None
    held: tuple[str, ...] = ()
    stowed: tuple[str, ...] = ()
    worn: str | None = None
    items: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    """The abilities chosen and learnt. Those that origin, calling and gear bring are not listed."""
    ideals: tuple[Ideal, ...] = ()
    lore: tuple[str, ...] = ()
    regard: Regard = "wary"
    overrides: dict[Derived, Points] = Field(default_factory=dict)
    """Maxima, Armor and dice that replace the formulas'."""
    flies: bool = False
    clay: bool = False
    size: Annotated[int, Field(ge=-5, le=5)] = 0
    """0 is a person's. Nobody holds a larger creature."""
    heroic: bool = False
    """At 0 Life the creature rolls Survive, as heroes do."""

    @model_validator(mode="after")
    def _real_dice(self) -> Self:
        for die in ACTION_DICE:
            if not 2 <= self.overrides.get(die, 4) <= 100:
                raise ValueError(f"the {die.title()} die needs 2 to 100 sides")
        return self

    def uses(self) -> list[tuple[type[Content], str]]:
        return [
            *_all(Origin, self.origin),
            *_all(Calling, self.calling),
            *_all(Arm, *self.held, *self.stowed),
            *_all(Armor, self.worn),
            *_all(Item, *self.items),
            *_all(Ability, *self.abilities),
            *_all(Lore, *self.lore),
        ]


class Foe(Content, Build):
    tag: ClassVar[str] = "skysea.foe"
    kind: ClassVar[str] = "foes"
    regard: Regard = "hostile"
    art: str = ""
    temperament: str = ""
    tags: tuple[Text, ...] = ()

    def needs(self) -> list[tuple[type[Content], str]]:
        return self.uses()


class Consequence(Record):
    """What comes of one outcome of a challenge."""

    text: Text = ""
    lose: dict[Pool, Score] = Field(default_factory=dict)
    effects: Effects = ()
    """Any other stakes of a challenge that was improvised and kept."""


class Challenge(Content):
    tag: ClassVar[str] = "skysea.challenge"
    kind: ClassVar[str] = "challenges"
    dice: Annotated[tuple[ActionDie, ...], Field(min_length=1)] = ("maneuver",)
    """The action dice, of which each creature rolls its best."""
    threat: Score = 2
    difficulty: Score = 5
    lore: tuple[str, ...] = ()
    """Lore that plainly helps."""
    success: Consequence = Consequence()
    partial: Consequence = Consequence()
    failure: Consequence = Consequence()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.difficulty <= self.threat:
            raise ValueError("the difficulty must be higher than the threat")
        return self

    def mentions(self) -> list[tuple[type[Content], str]]:
        return _all(Lore, *self.lore)


KINDS: dict[str, type[Content]] = {
    kind.kind: kind for kind in (Arm, Armor, Item, Origin, Calling, Lore, Ability, Foe, Challenge)
}
