"""What is done to several creatures as one step, in any game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from vtt.engine.command import Command, Giver, Refusal, perform
from vtt.engine.commands.creatures import Place, RemoveCreature
from vtt.engine.effects import Cause, CreatureEffect, Effect, apply_effects
from vtt.engine.effects.base import as_effects
from vtt.engine.effects.creatures import NumberEffect
from vtt.engine.events import Event, Line
from vtt.engine.play import Play
from vtt.engine.view_types import Action
from vtt.errors import Refused
from vtt.model import Record, Spot
from vtt.model.clock import MOST_EFFECTS
from vtt.model.record import AnyPart
from vtt.words import capitalised, listed

_MOST_NAMED = 3
_NOBODY = Refusal("None of them is in this scene.", waivable=False)


def group_name(play: Play, creatures: Sequence[str]) -> str:
    """'the party', 'Chom and Wandu' or '6 creatures'."""
    if len(creatures) > 1 and set(creatures) == set(party_of(play)):
        return "the party"
    return (
        listed([play.name(who) for who in creatures])
        if len(creatures) <= _MOST_NAMED
        else f"{len(creatures)} creatures"
    )


def party_of(play: Play) -> list[str]:
    return [each.id for each in play.present() if each.in_party and each.status != "fled"]


class GroupCommand(Command):
    """Those of `creatures` who have left the scene are passed over."""

    given_by: ClassVar[Giver] = "gm"
    creatures: tuple[str, ...]

    def here(self, play: Play) -> list[str]:
        return [who for who in dict.fromkeys(self.creatures) if who in play.scene.placements]

    def barred(self, play: Play) -> Refusal | None:
        return None if self.here(play) else _NOBODY


class AffectGroup(GroupCommand):
    """Effects, in which "whoever set it off" stands for the group."""

    tag: ClassVar[str] = "affect-group"
    effects: Annotated[tuple[AnyPart, ...], Field(max_length=MOST_EFFECTS)] = ()

    def label(self, play: Play) -> str:
        words = (self._words(play, effect) for effect in as_effects(self.effects))
        return f"{capitalised(group_name(play, self.here(play)))}: {'; '.join(words)}"

    def _words(self, play: Play, effect: Effect) -> str:
        if isinstance(effect, CreatureEffect) and effect.whom == "named" and effect.creatures == self.creatures:
            return effect.doing(play)
        return effect.words(play)

    def barred(self, play: Play) -> Refusal | None:
        missing = (effect.missing(play) for effect in as_effects(self.effects))
        reason = next(filter(None, missing), None) if self.effects else "Add an effect."
        return super().barred(play) or (Refusal(reason, waivable=False) if reason else None)

    async def run(self, play: Play) -> None:
        before, everyone = play.campaign, sorted(self.here(play), key=play.staged)
        numbers = as_effects(self.effects)
        seen = [who for who in everyone if not (play.staged(who) or play.ruleset.unnoticed(play, who))]
        if seen[1:] and all(isinstance(each, NumberEffect) and each.whom == "cause" for each in numbers):
            # The game writes each one's numbers under this.
            play.log(Event(text=self.but(creatures=tuple(seen)).label(play), targets=tuple(seen)))
        told = len(play.events)
        await apply_effects(play, self.effects, Cause(by=tuple(everyone)))
        if play.campaign == before and len(play.events) == told:
            raise Refused("That changes nothing for any of them.")


class HideGroup(GroupCommand):
    """Stage them unseen. The party is always in view."""

    tag: ClassVar[str] = "hide-group"

    def here(self, play: Play) -> list[str]:
        return [who for who in super().here(play) if not (play.creature(who).in_party or play.place(who).unseen)]

    def label(self, play: Play) -> str:
        return f"Hide {group_name(play, self.here(play))}"

    def barred(self, play: Play) -> Refusal | None:
        return None if self.here(play) else Refusal("They are unseen already, or of the party.", waivable=False)

    async def run(self, play: Play) -> None:
        for who in self.here(play):
            play.put(play.place(who).but(unseen=True))


class RemoveGroup(GroupCommand):
    tag: ClassVar[str] = "remove-group"

    def label(self, play: Play) -> str:
        return f"Remove {group_name(play, self.here(play))}"

    async def run(self, play: Play) -> None:
        for who in self.here(play):
            staged, told = play.staged(who), len(play.events)
            await RemoveCreature(who=who).run(play)
            if staged:
                play.events[told:] = [event.but(private=True) for event in play.events[told:]]


class Destination(Record):
    who: str
    to: Spot


class PlaceGroup(Command):
    """Put them anywhere, at no cost."""

    tag: ClassVar[str] = "place-group"
    given_by: ClassVar[Giver] = "gm"
    moves: tuple[Destination, ...]

    def label(self, play: Play) -> str:
        return f"Move {group_name(play, [move.who for move in self.moves])}"

    def barred(self, play: Play) -> Refusal | None:
        return next(filter(None, (Place(who=move.who, to=move.to).barred(play) for move in self.moves)), None)

    async def run(self, play: Play) -> None:
        for move in self.moves:
            await Place(who=move.who, to=move.to).run(play)


def own_move(play: Play, move: Destination) -> Action:
    """What dragging this one alone would do. A fall is barred: nobody jumps for being in a group."""
    if move.who not in play.scene.placements or not play.scene.has(move.to):
        return Action("move", "", Place(who=move.who, to=move.to), refusal=Refusal("It is no longer on the map", False))
    if play.creature(move.who).sheet is None:
        return Action("move", "Put here", Place(who=move.who, to=move.to))
    action = play.ruleset.move(play, move.who, move.to)
    return replace(action, refusal=Refusal("It would be a fall")) if action.danger and not action.refusal else action


class MoveGroup(Command):
    """Each moves by the game's rules, at its own cost. Whoever can't get there stays, unless the GM waives that."""

    tag: ClassVar[str] = "move-group"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    moves: tuple[Destination, ...]

    def label(self, play: Play) -> str:
        return f"Move {group_name(play, self.involves())}"

    def involves(self) -> tuple[str, ...]:
        return tuple(move.who for move in self.moves)

    def takes_part(self, play: Play) -> tuple[str, ...]:
        """They don't act on each other."""
        return ()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return self.involves() or None

    def own_moves(self, play: Play) -> Iterator[tuple[Destination, Action]]:
        return ((move, own_move(play, move)) for move in self.moves)

    def barred(self, play: Play) -> Refusal | None:
        refusals = []
        for _, action in self.own_moves(play):
            if action.refusal is None:
                return None
            refusals.append(action.refusal)
        return Refusal(refusals[0].reason, all(play.scene.has(move.to) for move in self.moves)) if refusals else _NOBODY

    async def run(self, play: Play) -> None:
        if play.waived:
            await PlaceGroup(moves=self.moves).run(play)
            return
        for move, action in self.own_moves(play):
            if action.refusal is None:
                # What the first sets off waits until the last has moved.
                await perform(play, action.command, allowed=True, interjected=True)
            elif move.who in play.scene.placements:
                why = (Line(text=action.refusal.reason),)
                play.log(Event(text=f"{play.name(move.who)} stays behind", lines=why, kind="move", actor=move.who))
