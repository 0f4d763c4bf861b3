"""Healing an injury of the body or the mind."""

from typing import ClassVar

from vtt.engine import Die, Event, Play, Refusal, Roll, plain
from vtt.model import Text
from vtt.rules.ardor.actions.base import PoolAction, TargetNumber
from vtt.rules.ardor.character.ranks import lowered, raised
from vtt.rules.ardor.character.sheet import Aspect, Harm, free_name, injury_of, sheet_of, swapped, write
from vtt.rules.ardor.content.catalog import on_the_list, skill_of
from vtt.rules.ardor.rolls.aspects import Ref
from vtt.rules.ardor.rolls.chances import Threat
from vtt.rules.ardor.rolls.pool import Choices

HEALED_BY: dict[Harm | None, tuple[str, ...]] = {"body": ("heal",), "mind": ("empathy",), None: ("heal", "empathy")}
SCAR_RANK = 8
"""Where a permanent injury stops, and becomes an aspect."""


class Heal(PoolAction):
    """A roll to heal an injury. `other` is the patient; None heals oneself."""

    tag: ClassVar[str] = "ardor-heal"
    purpose: ClassVar[str] = "to heal"
    injury: Text

    @property
    def patient(self) -> str:
        return self.other or self.who

    def reactor(self) -> None:
        return None

    def doing(self, play: Play) -> str:
        whose = "their own" if self.patient == self.who else f"{play.name(self.patient)}'s"
        return f"tends {whose} {self.injury}"

    def choices(self, play: Play) -> Choices:
        """Whoever heals themselves endures the injury."""
        injury = injury_of(play, self.patient, self.injury)
        if self.patient != self.who:
            return self.pool
        return self.pool.but(endure=(*self.pool.endure, Ref(section="injuries", holder=self.who, name=injury.name)))

    def waivable(self, play: Play) -> Refusal | None:
        harm = injury_of(play, self.patient, self.injury).harm
        skills = [skill for skill in HEALED_BY[harm] if on_the_list(play, skill)]
        if skills and self.pool.substitute is None and self.pool.skill not in skills:
            return Refusal(f"{self.injury} needs {' or '.join(skill_of(play, skill).name for skill in skills)}")
        return self.out_of_reach(play, self.patient)

    async def opposition(self, play: Play, threat: Threat) -> TargetNumber:
        injury = injury_of(play, self.patient, self.injury)
        roll = Roll(self.patient, (Die("injury", injury.rank),), f"for {injury.name}")
        opened = play.open_roll(self.patient, roll.why)
        _, faces = await opened.throw(roll)
        fell = plain(f"{injury.title} → {', '.join(map(str, faces))}")
        return TargetNumber(max(faces) + opened.adjustment.modifier, (fell, *opened.adjustment.lines))

    async def follow(self, play: Play, successes: int) -> None:
        injury, sheet = injury_of(play, self.patient, self.injury), sheet_of(play, self.patient)
        rank = lowered(injury.rank, successes) if successes else raised(injury.rank)
        if successes and injury.permanent and (rank is None or rank <= SCAR_RANK):
            scar = Aspect(name=free_name(sheet.aspects, injury.name), rank=SCAR_RANK)
            write(play, self.patient, aspects=(*sheet.aspects, scar))
            rank, news, steps = None, "is part of them now", f"d{injury.rank} injury → d{SCAR_RANK} aspect"
        elif rank is None:
            news, steps = "is healed", f"d{injury.rank} → gone"
        elif rank == injury.rank:
            news, steps = "can get no worse", f"It stays d{rank}"
        else:
            news, steps = "mends" if successes else "gets worse", f"d{injury.rank} → d{rank}"
        left = None if rank is None else injury.but(rank=rank)
        write(play, self.patient, injuries=swapped(sheet.injuries, injury.name, left))
        play.log(
            Event(text=f"{play.name(self.patient)}'s {injury.name} {news}", lines=(plain(steps),), actor=self.patient)
        )
