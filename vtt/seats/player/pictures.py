"""The pictures that a player's seat may have, by the names that its pages give them."""

from hashlib import blake2s

from vtt.engine.library import descent_of, token_art
from vtt.model import Creature
from vtt.seats.player.seat import PlayerSeat


def token_name(creature: Creature) -> str:
    """The name changes with the creature's looks, so a page can keep what it has fetched."""
    face = creature.id, descent_of(creature)
    looks = repr((creature.name, creature.side, creature.art, face, creature.portrait, creature.sheet is None))
    return f"token/{blake2s(looks.encode(), digest_size=8).hexdigest()}"


def handout_name(picture: str | None) -> str:
    return f"handout/{picture}" if picture else ""


def pictured(seat: PlayerSeat, name: str) -> Creature | str | None:
    """The creature, or the hash of the picture, that a name stands for among what the seat sees now."""
    campaign, (kind, _, art) = seat.play.campaign, name.partition("/")
    if kind == "drawing" and art in token_art():
        return Creature(id="", name=art, side="heroes", art=art, sheet=seat.play.ruleset.blank_sheet())
    if kind == "handout":
        shared = (each for note in campaign.notes.values() for each in (note.picture, *note.embedded.values()))
        return next((each for each in shared if handout_name(each) == name), None)
    in_view = (each for each in campaign.creatures.values() if not seat.screen.blank or seat.may_play(each.id))
    return next((each for each in in_view if token_name(each) == name), None)
