"""How each thing that lasts is shown, kept up and ended. Abilities add their own to CONDITIONS."""

from typing import ClassVar, Literal

from vtt.engine import Badge, Play
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.damage import is_up, shed_excess
from vtt.rules.skysea.combat.log import names
from vtt.rules.skysea.combat.state import Lasting, find, start, stop_where
from vtt.rules.skysea.space.range import same_span, within
from vtt.rules.skysea.terms import ActionDie, Kind

CONDITIONS: dict[Kind, "Condition"] = {}


class Condition:
    kind: ClassVar[Kind]
    label = ""
    """The badge of the one whom the condition is on; none when empty."""
    text = ""
    name = ""
    """The condition's name in scenarios and on the map, when that is not `kind`."""
    reverse = ""
    """The badge of the one who causes the condition."""
    mark: Literal["", "grip", "sight", "hidden", "swirl"] = ""
    """How the map draws the condition: on the `reverse` badge, where there is one."""
    brief = False
    """The condition ends as the next turn of its cause starts."""
    upkeep = False
    """The condition has an upkeep, which `turn_starts` takes."""
    needs_hands = False
    """Drawing or picking up an armament ends the condition."""
    dismissal = ""
    """The label of the action that ends the condition at will."""
    modifier_name = ""
    """What `modifier` is called in a roll's arithmetic; empty when the condition has none."""

    def __init_subclass__(cls) -> None:
        if "kind" in cls.__dict__:
            CONDITIONS[cls.kind] = cls()

    def whose(self, row: Lasting) -> str:
        """The creature whose turns the condition goes by."""
        return row.by

    def holds(self, play: Play, row: Lasting) -> bool:
        """Whether the condition goes on. Asked after every command, while both creatures are in the scene."""
        return is_up(play, row.by) and is_up(play, row.on)

    def modifier(self, play: Play, row: Lasting, by: str, target: str, die: ActionDie) -> int:
        """What the condition adds to anyone's roll against a target."""
        return 0

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        await self.end(play, row)

    async def turn_ends(self, play: Play, row: Lasting) -> None:
        return

    async def end(self, play: Play, row: Lasting) -> None:
        """End the condition. Either creature may be gone."""
        stop_where(play, lambda other: other is row)

    async def calm(self, play: Play, row: Lasting) -> None:
        """The action scene is over."""
        await self.end(play, row)

    def badges(self, play: Play, rows: list[Lasting]) -> list[Badge]:
        """The badges of the creature that all these rows are on."""
        others = tuple(row.by for row in rows if row.by != row.on)
        tip = self.text.replace("{1}", names(play, others)).replace("{n}", str(rows[0].amount))
        mark = "" if self.reverse else self.mark
        return [Badge(self.name or self.kind, self.label, tip, others, mark)] if self.label else []


class OpenTurn(Condition):
    """A turn that has started and not ended. The amount is how far it has got."""

    kind = "turn"


class Grip(Condition):
    """In the turn in which a hold runs out, Hold and Shove need no new Grab."""

    kind = "grip"

    async def turn_ends(self, play: Play, row: Lasting) -> None:
        await self.end(play, row)


class Evading(Condition):
    kind, label, brief = "evading", "Evading", True
    text = "Attacks lose {n} until the next turn."

    def holds(self, play: Play, row: Lasting) -> bool:
        return is_up(play, row.on) and not play.place(row.on).threshold


class StandingFast(Condition):
    kind, label, brief = "standing-fast", "Standing fast", True
    text = "Until the next turn: a free Shove after a melee block or miss, and counterattacks cost nothing."

    async def end(self, play: Play, row: Lasting) -> None:
        await super().end(play, row)
        if row.on in play.campaign.creatures and not find(play, "wind", row.on):
            shed_excess(play, row.on, "Stand Fast fades")


class Bolstered(Condition):
    kind, label, brief = "bolstered", "Bolstered", True
    text = "A Stand Fast in this round counts as at least {n}."


class Held(Condition):
    kind, label, reverse, brief, dismissal = "held", "Held", "holding", True, "Let go"
    mark, modifier_name = "grip", "held"
    text = "Held by {1}: can't counter, move or maneuver, and attacks on them gain the holder's Strength."

    def holds(self, play: Play, row: Lasting) -> bool:
        if "afar" in row.traits and same_span(play, row.on, row.by):
            return super().holds(play, row)
        return super().holds(play, row) and within(play, row.on, row.by, 1)

    def modifier(self, play: Play, row: Lasting, by: str, target: str, die: ActionDie) -> int:
        holder = sheet_of(play, row.by)
        return holder.strength + holder.will * ("fated" in row.traits) if die == "attack" and row.on == target else 0

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        await self.end(play, row)
        start(play, row.but(kind="grip"))


class Hidden(Condition):
    kind, label = "hidden", "Hidden"
    mark = "hidden"
    text = "Hidden from {1}, until after an action or a move."

    async def calm(self, play: Play, row: Lasting) -> None:
        return


class Covered(Condition):
    kind, label = "covered", "In cover"
    text = "Safe from the missiles of {1}, until either moves, or this one acts."


class Plunging(Condition):
    """A fall into the Skysea. The amount is 1 once the creature's side has had a round for a rescue."""

    kind, label = "plunging", "Plunging"
    text = "Falling into the Skysea. There is one round for a rescue."

    def holds(self, play: Play, row: Lasting) -> bool:
        return play.place(row.on).stance == "plunging" and sheet_of(play, row.on).soul != "gone"

    async def calm(self, play: Play, row: Lasting) -> None:
        return

    def badges(self, play: Play, rows: list[Lasting]) -> list[Badge]:
        return [Badge(self.kind, self.label, self.text, mark="plunging", rounds=1 - rows[0].amount)]


class Booned(Condition):
    kind, brief = "boon", True

    def badges(self, play: Play, rows: list[Lasting]) -> list[Badge]:
        return [
            Badge(f"boon:{row.boon.name}", row.boon.name, f"{row.text} Until {play.name(row.by)}'s next turn.".strip())
            for row in rows
            if row.boon
        ]
