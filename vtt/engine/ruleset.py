"""The one interface through which a game joins the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, final

from vtt.engine.clocks.firing import fire_triggers
from vtt.engine.command import Command
from vtt.engine.conditions.bearing import count_rounds
from vtt.engine.effects.rules import EffectRules
from vtt.engine.footing import LostFooting, set_down
from vtt.engine.play import Play
from vtt.engine.view_types import Action, Badge, CreatureSummary, Round, Topic
from vtt.model import Campaign, Creature, Entry, Spot, TaggedRecord, TownBuilding

if TYPE_CHECKING:
    from vtt.engine.advice import OddsRules
    from vtt.engine.display.player_rules import PlayerRules
    from vtt.engine.display.sheet import SheetInWords
    from vtt.engine.library import Library
    from vtt.engine.tactics import Tactics


class ScenarioRules(ABC):
    """How a game is written down in scenarios and samples. Unusable data raises BadInput."""

    dice: frozenset[str]
    offers: frozenset[str]
    """The names that a step's `rolls` and `accept` may use."""
    result_keys: Mapping[str, object]
    """What each step's result takes from `Play.results`, with the value to give when it is missing."""

    @abstractmethod
    def equip(self, play: Play, who: str, data: Mapping[str, Any]) -> None:
        """Give a sheet to a creature already placed. `data` lacks the keys that all games share."""

    @abstractmethod
    def command(self, play: Play, step: Mapping[str, Any]) -> Command:
        """The command for a step, which lacks `rolls`, `accept` and `expect`."""

    @abstractmethod
    def report(self, play: Play, who: str) -> dict[str, Any]:
        """A creature as JSON data."""

    def offers_in(self, play: Play) -> frozenset[str]:
        """The names in `offers`, and any that the creatures' own content adds."""
        return self.offers

    def variant(self, step: Mapping[str, Any], offer: str) -> str | None:
        """Which variant of an accepted offer the step means; None takes the first."""
        return None

    def bestiary(self, campaign: Campaign) -> list[dict[str, Any]]:
        """The campaign's own foes, each reported like a creature, with its `name`."""
        return []


class Ruleset(ABC):
    """A game's rules. Methods that take a play only read it, unless they are async."""

    id: str
    name: str
    switches: tuple[Topic, ...] = ()
    """The house rules, all off by default."""
    in_the_sky: bool = True
    """The world is one of floating islands. If not, new scenes have no open sky, and there are no airships or realm."""
    cards: tuple[str, ...] = ()
    """The kinds of action, each of which keeps its card and its number key. A last card holds all the rest."""
    effects: EffectRules = EffectRules()

    @property
    @abstractmethod
    def scenario_rules(self) -> ScenarioRules: ...

    @property
    def library(self) -> "Library | None":
        """How this game's packs are read; None when it has none."""
        return None

    @property
    def tactics(self) -> "Tactics | None":
        """How creatures play themselves; None in a game without autopilot and forecast."""
        return None

    @property
    def odds(self) -> "OddsRules[Any] | None":
        """The game's own odds; None when it is told by success, partial and failure, and by the Life that is lost."""
        return None

    @property
    def player_rules(self) -> "PlayerRules":
        """What a player is offered on their own phone."""
        from vtt.engine.display.player_rules import PlayerRules

        return PlayerRules()

    @abstractmethod
    def blank_sheet(self) -> TaggedRecord:
        """The sheet of an ordinary person, for a token placed in a hurry."""

    @abstractmethod
    def summary(self, play: Play, who: str) -> CreatureSummary:
        """A creature that has a sheet, at a glance."""

    @abstractmethod
    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        """All that a creature might do, barred or not, the most useful first."""

    @abstractmethod
    def describe(self, play: Play, command: Command) -> Action:
        """One of this game's commands as an action, after the user has changed a field."""

    @abstractmethod
    def move(self, play: Play, who: str, to: Spot) -> Action:
        """What dropping a token there would do. The label is the preview: 'Needs Run/Climb'."""

    @abstractmethod
    def round(self, play: Play) -> Round: ...

    @abstractmethod
    def relation(self, play: Play, who: str, other: str) -> str:
        """How far another creature is, in a few words: 'Range 2'."""

    def card_name(self, play: Play, card: str) -> str:
        """What one of `cards` is called just now."""
        return card

    def life(self, play: Play, who: str) -> int:
        """What the token's ring shows. The odds ask at every ending, so a game may give it more cheaply."""
        meter = self.summary(play, who).life
        return meter.value if meter else 0

    def sheet_in_words(self, play: Play, who: str) -> "SheetInWords":
        """The whole sheet of a creature whose numbers are known, with the rule behind each thing."""
        from vtt.engine.display.sheet import at_a_glance

        return at_a_glance(self.summary(play, who))

    def table_actions(self, play: Play) -> Sequence[Action]:
        """What the whole table does in one step: a group challenge, a rest."""
        return ()

    def evening_award(self, play: Play) -> Action | None:
        """What ends an evening and gives its rewards; None when there are none to give."""
        return None

    def xp(self, play: Play, who: str) -> int:
        """A creature's XP, in a game that has any."""
        return 0

    def reactions(self, play: Play, who: str) -> Sequence[Topic]:
        """The offers for which a creature can have a standing order."""
        return ()

    def span_badges(self, play: Play) -> Mapping[str, Sequence[Badge]]:
        """What lies in, or hangs over, each span that has anything."""
        return {}

    def thing_actions(self, play: Play, span: str, badge: str) -> Sequence[Action]:
        """What anyone might do with a thing on the ground, barred or not."""
        return ()

    def scene_badges(self, play: Play) -> Sequence[Badge]:
        """What holds for the whole scene, to be listed on the players' screen."""
        return ()

    def lore_names(self, campaign: Campaign) -> Mapping[str, str]:
        """The lore that people can have, by id. In a game with no list, it is whatever the GM types."""
        return {}

    def lore_of(self, creature: Creature) -> Sequence[str]:
        return ()

    def people_names(self, campaign: Campaign) -> Sequence[str]:
        """Names for the people of a new island."""
        return ()

    def building_plans(self, campaign: Campaign) -> Sequence[TownBuilding]:
        """What a town can build; nothing in a game without towns."""
        return ()

    def reference(self) -> Sequence[Topic]:
        """The rules in our words, to look up in the window."""
        return ()

    def players_creature(self, play: Play, who: str) -> Creature:
        """Any creature that has a sheet, as players know it.

        Secret numbers give way to stand-ins that don't depend on them; `summary` then leaves those out.
        """
        creature = play.creature(who)
        return creature if play.numbers_known(who) else creature.but(sheet=self.blank_sheet())

    def players_scene(self, play: Play) -> TaggedRecord | None:
        """`Scene.rules` as players know it, given a play that holds only what they can see."""
        return play.scene.rules

    def players_library(self, play: Play) -> dict[str, Entry]:
        """The entries that players may have, given such a play: no bestiary, and nothing that only a secret uses."""
        return play.campaign.library

    def unnoticed(self, play: Play, who: str) -> bool:
        """Whether the rules hide this creature from the whole party."""
        return False

    async def settle(self, play: Play, before: Campaign) -> None:
        """After every command: put right what it disturbed, such as a hold on someone now deleted."""
        return

    @final
    async def fire_triggers(self, play: Play) -> None:
        """After `settle`: conditions, then clocks and triggers.

        It is the same in every game, and is here because effects are built on commands.
        """
        await count_rounds(play)
        await fire_triggers(play)

    async def lose_footing(self, play: Play, falls: Sequence[LostFooting], *, certain: bool = False) -> None:
        """The ground has gone from under these creatures. Unless the fall is `certain`, the GM may spare them it."""
        set_down(play, falls, certain=certain)
