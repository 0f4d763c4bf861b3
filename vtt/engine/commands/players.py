"""Who sits at the table."""

from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.commands.creatures import Place
from vtt.engine.play import Play
from vtt.model import AnyPart, Player, Spot, with_rows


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


class AddPlayersHero(Command):
    """Run a game's command that makes a hero, and give the hero to the player who made it."""

    tag: ClassVar[str] = "add-players-hero"
    given_by: ClassVar[Giver] = "gm"
    player: str
    make: AnyPart
    at: Spot | None = None

    def label(self, play: Play) -> str:
        return self.make.label(play) if isinstance(self.make, Command) else ""

    def barred(self, play: Play) -> Refusal | None:
        if self.player not in play.campaign.players or not isinstance(self.make, Command):
            return Refusal("That player has left the table.", waivable=False)
        return self.make.barred(play)

    async def run(self, play: Play) -> None:
        assert isinstance(self.make, Command)
        before = play.campaign.creatures
        await self.make.run(play)
        for who in play.campaign.creatures.keys() - before.keys():
            play.put(play.creature(who).but(player=self.player))
            if self.at:
                await Place(who=who, to=self.at).run(play)
