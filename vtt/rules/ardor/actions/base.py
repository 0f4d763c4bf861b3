"""The one roll of the game, and the commands that are built on it."""

from abc import abstractmethod
from dataclasses import replace
from itertools import product
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from vtt.engine import (
    Adjustment,
    CreatureCommand,
    Die,
    Event,
    Giver,
    Line,
    Play,
    Refusal,
    Roll,
    Rolled,
    RollingCommand,
    plain,
)
from vtt.engine.conditions.bearing import roll_modifier
from vtt.errors import Refused
from vtt.rules.ardor.character.ranks import USUAL_TARGET, in_words
from vtt.rules.ardor.character.sheet import cant_act, sheet_of
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.content.catalog import skill_of
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES, Threat
from vtt.rules.ardor.rolls.pool import Choices, Pool, PoolDie, cant_pay, out_of_ammunition, pay_for, pool_of
from vtt.rules.ardor.rolls.reaction_window import ask_reaction, reaction_edge

DEGREES = ("a failure", "a single success", "a double success", "a triple success")


class TargetNumber(NamedTuple):
    """The face that a die must reach, and how that came about."""

    face: int
    lines: tuple[Line, ...] = ()


def line_about(play: Play, who: str, text: str, otherwise: str | None = None) -> Line:
    """A line that players read in full only when they know the numbers of the one whom it is about."""
    return plain(text) if play.numbers_known(who) else Line(text=text, safe=otherwise)


def ardor_line(play: Play, who: str, costs: tuple[str, ...], pool: Pool | None = None) -> tuple[Line, ...]:
    """What a character has just spent and earned."""
    parts = [f"−{len(costs)} Ardor ({', '.join(costs)})"] if costs else []
    if pool and pool.penalty and pool.earns:
        parts.append(f"+{pool.earns} Ardor (endure {pool.penalty.name})")
    text = f"{play.name(who)}: {', '.join(parts)}, leaving {sheet_of(play, who).ardor}"
    return (line_about(play, who, text),) if parts else ()


def _fell(play: Play, who: str, lead: str, pool: Pool, dice: tuple[Die, ...], faces: tuple[int, ...]) -> Line:
    """The `dice` are the pool's, and after them any from the GM."""
    pool = replace(pool, dice=(*pool.dice, *(PoolDie("Extra", die.sides) for die in dice[len(pool.sides) :])))
    fell = ", ".join(map(str, faces))
    return line_about(play, who, f"{lead}{pool.in_words()} → {fell}", f"{lead}{in_words(pool.sides)} → {fell}")


def _reading(needed: int, reached: int) -> str:
    """The caption of a pool's dice: '2 dice reach 4: a double success'."""
    dice = {0: "No die reaches", 1: "1 die reaches"}.get(reached, f"{reached} dice reach")
    return f"{dice} {needed}: {DEGREES[min(reached, MOST_SUCCESSES)]}"


def steps_between(play: Play, who: str, other: str) -> int | None:
    """The links that a missile crosses, from either side of a gate that is held; None with no line of sight."""
    sides = (play.scene.spans_of(play.place(each)) for each in (who, other))
    found = (play.graph.steps(here, there) for here, there in product(*sides))
    return min((steps for steps in found if steps is not None), default=None)


class CharacterAction(CreatureCommand):
    """Something that a character does."""

    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False

    def barred(self, play: Play) -> Refusal | None:
        try:
            for who in self.involves():
                play.place(who)
                sheet_of(play, who)
            return self._first_refusal(play)
        except Refused as refusal:
            return Refusal(str(refusal).rstrip("."), waivable=False)

    def _first_refusal(self, play: Play) -> Refusal | None:
        reason = self.impossible(play)
        return Refusal(reason, waivable=False) if reason else self.waivable(play)

    def impossible(self, play: Play) -> str | None:
        """Why this kind of action can't be carried out even on the GM's word. A `Refused` counts as this too."""
        return None

    def waivable(self, play: Play) -> Refusal | None:
        """Why this kind of action is forbidden, unless the GM waives it. Asked only of one that is possible."""
        return None


class PoolAction(CharacterAction, RollingCommand):
    """An action that rolls a pool."""

    pool: Choices = Choices()
    other: str | None = None
    """The other party: the one who may react, or is healed."""
    reaction: Choices | None = None
    may_react: bool = True
    """Whether the other party is asked, when no `reaction` is given."""
    target: Annotated[int, Field(ge=1, le=20)] = USUAL_TARGET
    """The face to reach when nobody reacts."""

    only_moves: ClassVar[bool] = False
    """The action leaves an ambusher unseen."""
    purpose: ClassVar[str]
    """The roll's purpose, to follow 'rolls d8, d6'."""
    most: ClassVar[int] = 1
    """The successes that make a difference to whoever reacts."""
    takes_turn: ClassVar[bool] = True
    """False for a roll that is nobody's turn, and so costs neither an action nor a reaction."""

    @abstractmethod
    def doing(self, play: Play) -> str:
        """What follows the character's name, with no secret in it: 'attacks Bandit'."""

    async def follow(self, play: Play, successes: int) -> None:
        """What the roll brings about."""

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} {self.doing(play)}"

    def involves(self) -> tuple[str, ...]:
        return (self.who,) if self.other in (None, self.who) else (self.who, str(self.other))

    def purpose_in(self, play: Play) -> str:
        return self.purpose

    def reactor(self) -> str | None:
        return None if self.other == self.who else self.other

    def choices(self, play: Play) -> Choices:
        """The pool as it is rolled, with whatever the rule adds."""
        return self.pool

    def skill_to_meet(self, play: Play) -> str:
        """The skill from which a reaction is suggested."""
        return self.pool.skill

    def action_cost(self, play: Play) -> tuple[str, ...]:
        return turns.action_cost(play, self.who) if self.takes_turn else ()

    def reaction_cost(self, play: Play, who: str) -> tuple[str, ...]:
        return turns.reaction_cost(play, who) if self.takes_turn else ()

    def _first_refusal(self, play: Play) -> Refusal | None:
        pool, own = pool_of(play, self.who, self.choices(play)), super()._first_refusal(play)
        if own and not own.waivable:
            return own
        reaction = self._cant_react(play, pool)
        untimely = turns.out_of_turn(play, self.who) if self.takes_turn else None
        cost = len(pool.costs) + len(self.action_cost(play))
        own = own or out_of_ammunition(play, self.who, self.pool)
        return cant_act(play, self.who) or own or untimely or cant_pay(play, self.who, cost) or reaction

    def _cant_react(self, play: Play, pool: Pool) -> Refusal | None:
        if self.reaction is None:
            return None
        reactor = self.reactor()
        if reactor is None:
            raise Refused("There is nobody to react")
        # The actor pays first, and may use up a free invoke that the reactor counts on.
        paid = play.fork()
        pay_for(paid, self.who, self.choices(play), pool, 0)
        cost = len(pool_of(paid, reactor, self.reaction).costs) + len(self.reaction_cost(play, reactor))
        return cant_act(play, reactor) or cant_pay(play, reactor, cost)

    def out_of_reach(self, play: Play, other: str) -> Refusal | None:
        """Whether the skill carries from the character's span to another's."""
        here, there = play.place(self.who), play.place(other)
        if play.scene.same_span(here, there):
            return None
        skill = skill_of(play, self.pool.skill)
        if skill.close:
            return Refusal(f"{skill.name} needs the same span: Dash first")
        if skill.group == "combat" and steps_between(play, self.who, other) is None:
            return Refusal(f"No line of sight to {play.name(other)}")
        return None

    async def opposition(self, play: Play, threat: Threat) -> TargetNumber:
        """The target: the GM's number, or the highest die of a reaction."""
        reactor, choices = self.reactor(), self.reaction
        if reactor and choices is None and self.may_react:
            price = len(self.reaction_cost(play, reactor))
            choices = await ask_reaction(
                play, reactor, self.who, self.skill_to_meet(play), self.label(play), price, threat
            )
        if reactor is None or choices is None:
            return TargetNumber(self.target)
        pool, besides = pool_of(play, reactor, choices), self.reaction_cost(play, reactor)
        pay_for(play, reactor, choices, pool, len(besides))
        if self.takes_turn:
            turns.spend_reaction(play, reactor)
        roll = Roll(reactor, pool.to_roll, f"to react to {play.name(self.who)}", reads="highest")
        opened, (_, named) = play.open_roll(reactor, roll.why), roll_modifier(play, reactor)
        edge = reaction_edge(play, reactor)
        dice, faces = await opened.throw(roll)
        lines = (
            _fell(play, reactor, f"{play.name(reactor)} reacts: ", pool, dice, faces),
            *named,
            *opened.adjustment.lines,
            *ardor_line(play, reactor, (*besides, *pool.costs), pool),
        )
        return TargetNumber(max(faces) + edge + opened.adjustment.modifier, lines)

    async def run(self, play: Play) -> None:
        choices = self.choices(play)
        pool, besides = pool_of(play, self.who, choices), self.action_cost(play)
        label, given = self.label(play), play.take_adjustment(self.who) or Adjustment()
        if self.takes_turn and not self.only_moves:
            play.end_ambush(self.who)
        pay_for(play, self.who, choices, pool, len(besides))
        if self.takes_turn:
            turns.spend_action(play, self.who)
        opened = play.open_roll(self.who, self.purpose_in(play))
        # What the GM adds after the roll is left out, so that the reaction stands when the action is replayed.
        sides, bonus = (*pool.sides, *(die.sides for die in given.dice)), roll_modifier(play, self.who)[0]
        target = await self.opposition(play, Threat(sides, self.target, bonus + given.modifier, self.most))
        modifier, named = roll_modifier(play, self.who)
        needed = target.face - given.modifier - opened.adjustment.modifier - modifier
        roll = Roll(self.who, (*pool.to_roll, *given.dice), self.purpose_in(play), reads="count", at_least=needed)
        dice, faces = await opened.throw(roll)
        reached = sum(face >= needed for face in faces)
        successes = min(MOST_SUCCESSES, reached)
        play.results.update(successes=successes, outcome="success" if successes else "failure")
        if play.narrate:
            count = f"Target {target.face}, reached by {reached} of {len(faces)}"
            added = (*named, *given.lines, *opened.adjustment.lines)
            lines = (_fell(play, self.who, "", pool, dice, faces), *added, *target.lines, plain(count))
            play.log(
                Event(
                    text=f"{label}: {DEGREES[successes]}",
                    lines=(*lines, *ardor_line(play, self.who, (*besides, *pool.costs), pool)),
                    outcome="success" if successes else "failure",
                    actor=self.who,
                    targets=self.involves()[1:],
                    dice=tuple(
                        Rolled(sides=die.sides, face=face, name=die.name, kept=face >= needed)
                        for die, face in zip(dice, faces, strict=True)
                    ),
                    reading=_reading(needed, reached),
                )
            )
        await self.follow(play, successes)


class SkillTest(PoolAction):
    """Any roll whose meaning the GM decides."""

    tag: ClassVar[str] = "ardor-test"
    purpose: ClassVar[str] = "for a test"
    most: ClassVar[int] = MOST_SUCCESSES

    def doing(self, play: Play) -> str:
        reactor = self.reactor()
        verb = f"tests {skill_of(play, self.pool.skill).name}" if self.pool.skill else "makes a test"
        return f"{verb} against {play.name(reactor)}" if reactor else verb
