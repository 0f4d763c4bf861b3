"""What effects, clocks and triggers need to know of a game."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from vtt.engine.events import Event
from vtt.engine.footing import straight_down
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import Creature, Entry, Spot, fresh_id

if TYPE_CHECKING:
    from vtt.engine.effects.base import Effect
    from vtt.engine.effects.challenge import ChallengeEffect


class EffectRules:
    """As it stands, a game with no numbers to change, no rounds, no challenges and no library."""

    numbers: Mapping[str, str] = {}
    """The names of the numbers that can be lost and gained, by id. The first is the one that harm takes."""
    strain: str = ""
    """The number that a near miss costs, in a game that has partial outcomes."""
    challenge: "type[ChallengeEffect] | None" = None
    calming: "ChallengeEffect | None" = None
    """What is rolled to calm people who panic."""
    own_effects: "tuple[type[Effect], ...]" = ()
    """Effects that only this game has."""

    def round_number(self, play: Play) -> int:
        """0 outside a fight."""
        return 0

    def has_had_turn(self, play: Play, who: str) -> bool:
        """In the round under way."""
        return False

    def may_act_again(self, play: Play, who: str) -> bool:
        """Whether the turn that the creature has had is still open, for extra actions."""
        return False

    def last_turn(self, play: Play, who: str) -> int | None:
        """The last round in which the creature's turn is over, or was missed; None outside a fight."""
        number = self.round_number(play)
        return number - (not self.has_had_turn(play, who)) if number else None

    def challenges(self, play: Play) -> "dict[str, ChallengeEffect]":
        """The library's challenges, by the ids of their entries."""
        kind, library = self.challenge, play.campaign.library
        return {key: row.content for key, row in library.items() if kind and isinstance(row.content, kind)}

    def challenge_entry(self, play: Play, challenge: "ChallengeEffect") -> Entry:
        """A challenge as a new entry of the library."""
        taken = {key.partition(".")[2] for key in self.challenges(play)}
        return Entry(id=f"challenges.{fresh_id(challenge.text, taken)}", content=challenge)

    def challenge_faced(self, play: Play, everyone: Sequence[str]) -> None:
        """After an improvised challenge."""

    def change(self, play: Play, who: str, number: str, amount: int, why: str) -> None:
        """Gain one of `numbers`, or with a negative amount lose it."""
        raise Refused("This game has no such number.")

    def mended(self, play: Play, versions: Sequence[Creature]) -> tuple[Creature, list[str]]:
        """A creature without one step's losses and gains, and those in words. Raises Refused if that can't be.

        `versions` are the creature before that step, after it, and after each step since. All have a sheet.
        """
        return versions[-1], []

    def add_condition(self, play: Play, who: str, name: str) -> None:
        """Give a condition that is words alone."""
        creature = play.creature(who)
        if name not in creature.conditions:
            play.put(creature.but(conditions=(*creature.conditions, name)))
            play.log(Event(text=f"{creature.name}: {name}", actor=who))

    def move(self, play: Play, who: str, to: Spot) -> None:
        """Put a creature on the ground somewhere, against its will and at no cost."""
        play.put(play.place(who).moved(to).but(stance="standing"))

    async def fall(self, play: Play, who: str) -> None:
        """Down from a height, or else to the floor beneath."""
        if fall := straight_down(play, who):
            await play.ruleset.lose_footing(play, [fall], certain=True)

    def stock(self, play: Play) -> Mapping[str, str]:
        """The names of the library's creatures, by id. The first is the likeliest to be wanted."""
        return {}

    def muster(self, play: Play, entry: str) -> Creature:
        """A fresh creature of the `stock`."""
        raise Refused("This game has no library.")

    def join(self, play: Play, who: str) -> None:
        """Give a newcomer a place in the fight, if there is one."""
