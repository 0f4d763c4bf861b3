"""Who sits in a seat, and the one rule for what they may do."""

from collections.abc import Iterable
from typing import Literal

from vtt.model import Campaign, Record

FOR_THE_GM = "That is for the GM to do."


class Viewer(Record):
    """The GM, the screen that all the players share, or one player."""

    kind: Literal["gm", "screen", "player"]
    player: str | None = None

    def plays(self, campaign: Campaign, who: str | None) -> bool:
        """The GM plays anyone; the shared screen the heroes and whoever has a player; a player only their own."""
        creature = campaign.creatures.get(who or "")
        if creature is None or self.kind == "gm":
            return creature is not None
        if self.kind == "player":
            return creature.player is not None and creature.player == self.player
        return creature.side == "heroes" or creature.player is not None

    def may_act_for(self, campaign: Campaign, creatures: Iterable[str | None] | None) -> bool:
        """Whether this viewer may act for all these creatures. None, for them or among them, stands for the GM."""
        return self.kind == "gm" or (creatures is not None and all(self.plays(campaign, who) for who in creatures))


GM = Viewer.model_construct(kind="gm")
SHARED_SCREEN = Viewer.model_construct(kind="screen")
