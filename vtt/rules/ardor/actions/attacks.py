"""Attacks, the Vigor that they cost, and injuries."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from vtt.engine import Event, Option, Play, Refusal, plain
from vtt.model import Text
from vtt.rules.ardor.actions.base import CharacterAction, PoolAction, ardor_line, line_about
from vtt.rules.ardor.character.ranks import PERMANENT_FROM, Rank
from vtt.rules.ardor.character.sheet import (
    Harm,
    Injury,
    Name,
    change_ardor,
    free_name,
    has_sheet,
    injury_of,
    sheet_of,
    shortened,
    swapped,
    write,
)
from vtt.rules.ardor.combat.state import conflict_of
from vtt.rules.ardor.combat.turns import everyone
from vtt.rules.ardor.content.catalog import rule, skill_of
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES
from vtt.rules.ardor.rolls.pool import cant_pay

UNDESCRIBED = "Injury"
INJURY_FOR = {1: 8, 2: 12}
"""The rank of the injury that stands for one point of Vigor, or for two."""


def injure(
    play: Play,
    who: str,
    rank: int,
    harm: Harm | None,
    name: str | None,
    attacker: str | None,
    why: str,
    permanent: bool = False,
) -> None:
    """Give an injury. Without a name, it waits to be described."""
    injuries = sheet_of(play, who).injuries
    name = shortened(name or "")
    injury = Injury(
        name=free_name(injuries, name or UNDESCRIBED),
        rank=rank,
        harm=harm,
        permanent=permanent,
        described=bool(name),
        attacker=None if name else attacker,
    )
    write(play, who, injuries=(*injuries, injury))
    text = f"{play.name(who)} takes a d{rank} injury" + (f": {injury.name}" if name else "")
    play.log(Event(text=text, lines=(plain(why),), actor=who))


def _too_slight(rank: int, permanent: bool) -> Refusal | None:
    return Refusal(f"Only a d{PERMANENT_FROM} injury can be permanent") if permanent and rank < PERMANENT_FROM else None


def _injuries_in_place_of(who: str, loss: int) -> Iterator[Option]:
    for negated, rank in INJURY_FOR.items():
        if negated < loss:
            label = f"Take a d{rank} injury, lose {loss - negated} Vigor"
            yield Option(who, f"injury-d{rank}", label, tip=rule("harm"))


def lose_vigor(play: Play, who: str, loss: int) -> int:
    """Returns the part of the loss that there was no Vigor for."""
    vigor = sheet_of(play, who).vigor
    lost = min(loss, vigor)
    if lost:
        write(play, who, vigor=vigor - lost)
        conflict = conflict_of(play)
        out = " and gives way" if conflict and conflict.kind == "parley" else " and is out of the conflict"
        text = f"{play.name(who)} loses {lost} Vigor" + out * (lost == vigor)
        line = line_about(play, who, f"Vigor {vigor} → {vigor - lost}")
        play.log(Event(text=text, lines=(line,), actor=who, losses=((who, f"−{lost} Vigor"),), notable=lost == vigor))
    return loss - lost


async def suffer(
    play: Play, victim: str, loss: int, harm: Harm | None, injury: str | None = None, attacker: str | None = None
) -> None:
    """Lose Vigor, or take an injury in place of some of it. `injury` is the name of any that comes of it."""
    taken = await play.offer(
        "injury",
        f"{play.name(victim)} is about to lose {loss} Vigor.",
        partial(_injuries_in_place_of, victim, loss),
        pass_label=f"Lose {loss} Vigor",
        between=(attacker, victim) if attacker else (),
    )
    for negated, rank in INJURY_FOR.items():
        if taken and taken.offer == f"injury-d{rank}":
            loss -= negated
            injure(play, victim, rank, harm, injury, attacker, f"In place of {negated} Vigor")
    if beyond := lose_vigor(play, victim, loss):
        why = f"{beyond} more than the Vigor that was left"
        injure(play, victim, INJURY_FOR[min(beyond, 2)], harm, injury, attacker, why)


class PoolAttack(PoolAction):
    """An attack with a weapon or with words: each success costs the other a point of Vigor."""

    tag: ClassVar[str] = "ardor-attack"
    purpose: ClassVar[str] = "to attack"
    most: ClassVar[int] = MOST_SUCCESSES
    injury: Name | None = None
    """The attacker's description, given beforehand, of any injury that comes of it."""

    def harm(self, play: Play) -> Harm | None:
        if not self.pool.skill:
            return None
        return "mind" if skill_of(play, self.pool.skill).group == "social" else "body"

    def purpose_in(self, play: Play) -> str:
        return "to sway" if self.harm(play) == "mind" else self.purpose

    def doing(self, play: Play) -> str:
        verb = "presses" if self.harm(play) == "mind" else "attacks"
        return f"{verb} {play.name(self.other)}" if self.other else verb

    def impossible(self, play: Play) -> str | None:
        return "Choose a target" if self.reactor() is None else None

    def waivable(self, play: Play) -> Refusal | None:
        victim = str(self.other)
        if sheet_of(play, victim).out:
            return Refusal(f"{play.name(victim)} is out of the conflict")
        if play.in_ambush(victim) and play.creature(victim).opposes(play.creature(self.who)):
            return Refusal(f"{play.name(victim)} is unseen")
        return self.out_of_reach(play, victim)

    async def follow(self, play: Play, successes: int) -> None:
        await suffer(play, self.involves()[1], successes, self.harm(play), self.injury, self.who)


class Injure(CharacterAction):
    """An injury that the story, or the stakes of a conflict, call for."""

    tag: ClassVar[str] = "ardor-injure"
    rank: Rank = 8
    harm: Harm | None = "body"
    name: Text = ""
    permanent: bool = False

    def waivable(self, play: Play) -> Refusal | None:
        return _too_slight(self.rank, self.permanent)

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} takes an injury"

    async def run(self, play: Play) -> None:
        injure(play, self.who, self.rank, self.harm, self.name, None, "By the GM's word", self.permanent)


class Describe(CharacterAction):
    """Say what a new injury is. That is the attacker's right, unless the victim pays for it."""

    tag: ClassVar[str] = "ardor-describe"
    injury: Text
    description: Text = ""
    permanent: bool = False
    attacker: str | None = None
    """The attacker; None when the injury came of no attack, and so is the GM's to describe."""
    by_victim: bool = False

    def involves(self) -> tuple[str, ...]:
        return (self.who,) if self.by_victim or self.attacker is None else (self.attacker, self.who)

    def label(self, play: Play) -> str:
        return f"Describe {play.name(self.who)}'s injury"

    def describer(self, play: Play) -> str:
        """The name of whoever describes the injury at no cost."""
        return play.name(self.attacker) if self.attacker else "The GM"

    def impossible(self, play: Play) -> str | None:
        injury_of(play, self.who, self.injury)
        return None if self.description.strip() else "Say what the injury is"

    def waivable(self, play: Play) -> Refusal | None:
        injury = injury_of(play, self.who, self.injury)
        return _too_slight(injury.rank, self.permanent) or cant_pay(play, self.who, self.by_victim)

    async def run(self, play: Play) -> None:
        old, injuries = injury_of(play, self.who, self.injury), sheet_of(play, self.who).injuries
        author = play.name(self.who) if self.by_victim else self.describer(play)
        name = free_name(swapped(injuries, old.name, None), shortened(self.description))
        new = old.but(name=name, permanent=self.permanent, described=True, attacker=None)
        write(play, self.who, injuries=swapped(injuries, old.name, new))
        change_ardor(play, self.who, -self.by_victim)
        whose = "their own" if self.by_victim else f"{play.name(self.who)}'s"
        lines = (
            plain(f"d{new.rank}" + (", permanent" if new.permanent else "")),
            *ardor_line(play, self.who, ("describe it",) * self.by_victim),
        )
        text = f"{author} describes {whose} injury: {name}"
        play.log(Event(text=text, lines=lines, actor=self.who, targets=self.involves()[:-1]))


def undescribed(play: Play) -> list[Describe]:
    """A command, still without its words, for each injury in the scene that waits for them."""
    here = everyone(play)
    return [
        Describe(who=creature.id, injury=injury.name, attacker=injury.attacker if injury.attacker in here else None)
        for creature in play.present()
        if has_sheet(play, creature.id)
        for injury in sheet_of(play, creature.id).injuries
        if not injury.described
    ]
