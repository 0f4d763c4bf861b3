"""What a player may ask for and only the GM may do: a place at the table, and a hero."""

from typing import NamedTuple

from vtt.engine import Action
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.library import entrance
from vtt.engine.commands.players import AddPlayersHero, SeatPlayers
from vtt.errors import Refused
from vtt.model import Player, fresh_id
from vtt.model.campaign import PLAYER_COLOURS
from vtt.seats.seat import Seat
from vtt.words import folded


def player_called(gm: Seat, name: str) -> Player | None:
    return next((each for each in gm.play.campaign.players.values() if folded(each.name) == folded(name)), None)


def add_player(gm: Seat, name: str) -> Player:
    campaign = gm.play.campaign
    taken = [each.colour for each in campaign.players.values()]
    player = Player(
        id=fresh_id(name, campaign.players), name=name, colour=min(PLAYER_COLOURS.values(), key=taken.count)
    )
    gm.do(SeatPlayers(players=(*campaign.players.values(), player), owners={}, gm_real_dice=campaign.gm_real_dice))
    return player


class HeroRequest(NamedTuple):
    """A player's wish to play one of the party, or a hero that they have made."""

    player: Player
    action: Action

    @property
    def text(self) -> str:
        label = self.action.label
        wish = f"asks to {label[:1].lower()}{label[1:]}" if self._claim else f"has made a hero: {label}"
        return f"{self.player.name} {wish}."

    @property
    def _claim(self) -> Edit | None:
        return self.action.command if isinstance(self.action.command, Edit) else None

    def grant(self, gm: Seat) -> None:
        play = gm.play
        if claim := self._claim:
            hero = play.creature(claim.key[-1])
            if hero.player is not None:
                raise Refused(f"{hero.name} has a player already.")
            gm.do(claim)
        else:
            # While the players are held on one scene, the GM's may be another.
            at = entrance(play, "heroes") if gm.screen.scene in (None, play.scene_id) else None
            gm.do(AddPlayersHero(player=self.player.id, make=self.action.command, at=at))
