"""What winning means in a scene, and whether that has been settled."""

from typing import Literal

from vtt.engine.clocks.coming import coming
from vtt.engine.commands.doors import with_doors_open
from vtt.engine.effects.creatures import ArriveEffect
from vtt.engine.people.census import free_places, headcount, heads, people_here
from vtt.engine.people.following import can_walk, decks_of
from vtt.engine.play import Play
from vtt.model import Scene
from vtt.words import counted


def victory_in_words(scene: Scene) -> str:
    """To follow 'The heroes win if they'."""
    return {
        "beating": "beat every foe",
        "holding": f"hold out for {counted(scene.win_count, 'round')}",
        "saving": f"get {counted(scene.win_count, 'person', 'people')} aboard",
    }[scene.win_by]


def wave_is_due(play: Play, rounds: int) -> bool:
    """Whether more foes come within so many rounds. Waves without end count only where winning is something else."""
    creatures = play.campaign.creatures
    return any(
        isinstance(effect, ArriveEffect)
        and effect.missing(play) is None
        and (effect.entry or any(creatures[who].side == "foes" for who in effect.creatures if who in creatures))
        for effect in coming(play, rounds, repeating=play.scene.win_by != "beating")
    )


def _can_board(play: Play, in_danger: int) -> int:
    """How many have a way to the party's deck, and a place on it. With no deck on the map, all are taken to."""
    decks = decks_of(play)
    if not decks:
        return in_danger
    opened, waiting = with_doors_open(play), (each for each in people_here(play) if each.fate == "in-danger")
    walkers = (each for each in waiting if can_walk(opened, play.place(each.id).span, *decks))
    ships = {ship.id: ship for ship in decks.values()}
    return min(heads(walkers), sum(free_places(play, ship) for ship in ships.values()))


def victor(play: Play, party_up: bool, foes_up: bool, rounds_left: int) -> Literal["heroes", "foes", "nobody"] | None:
    """Who has won; None while the fight goes on."""
    scene = play.scene
    if scene.win_by == "saving":
        saved, in_danger, _ = headcount(play.campaign, scene.id)
        if saved >= scene.win_count:
            return "heroes"
        if saved + in_danger < scene.win_count or not party_up:
            return "foes"
        # With no foe left and no clock running, the rest can board at their leisure.
        if foes_up or any(coming(play, rounds_left)):
            return None
        return "heroes" if saved + _can_board(play, in_danger) >= scene.win_count else "foes"
    if not party_up:
        return "foes" if foes_up or wave_is_due(play, rounds_left) else "nobody"
    if scene.win_by == "holding" and play.ruleset.effects.round_number(play) > scene.win_count:
        return "heroes"
    return None if foes_up or wave_is_due(play, rounds_left) else "heroes"
