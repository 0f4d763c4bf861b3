"""Who sits at the table."""

from typing import ClassVar

from vtt.engine.command import Command, Giver
from vtt.engine.play import Play
from vtt.model import Player, with_rows


class SeatPlayers(Command):
    """Replace the list of players, and say whose each creature is. Others keep their player if it remains."""

    tag: ClassVar[str] = "seat-players"
    given_by: ClassVar[Giver] = "gm"
    players: tuple[Player, ...]
    owners: dict[str, str | None]
    gm_real_dice: bool

    def label(self, play: Play) -> str:
        return "Change the players"

    async def run(self, play: Play) -> None:
        players = with_rows({}, *self.players)
        play.campaign = play.campaign.but(players=players, gm_real_dice=self.gm_real_dice)
        for creature in play.campaign.creatures.values():
            owner = self.owners.get(creature.id, creature.player)
            owner = owner if owner in players else None
            if owner != creature.player:
                play.put(creature.but(player=owner))
