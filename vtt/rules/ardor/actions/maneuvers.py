"""Maneuvers make temporary aspects, and remove them."""

from typing import ClassVar

from vtt.engine import Event, Play, Refusal, plain
from vtt.rules.ardor.actions.base import CharacterAction, PoolAction
from vtt.rules.ardor.character.ranks import Rank
from vtt.rules.ardor.character.sheet import Aspect, cant_act, named, sheet_of, shortened
from vtt.rules.ardor.combat.state import EVERYWHERE, conflict_of
from vtt.rules.ardor.content.catalog import SNEAK, skill_of
from vtt.rules.ardor.rolls.aspects import USUAL_RANK, Ref, find, found_out, holder_name, put_aspect
from vtt.words import capitalised

PRONE = "Prone"


class _OnAspect(PoolAction):
    purpose: ClassVar[str] = "for a maneuver"
    aspect: Ref
    """The aspect, whose holder need not be `other`: one hides oneself, and the guard reacts."""

    def involves(self) -> tuple[str, ...]:
        holder = () if self.aspect.section == "scene" else (self.aspect.holder,)
        return tuple(dict.fromkeys((*super().involves(), *holder)))

    def skill_to_meet(self, play: Play) -> str:
        """In a subterfuge, a guard meets a trick by noticing it, whatever skill is behind it."""
        conflict = conflict_of(play)
        trick = conflict and conflict.kind == "subterfuge" and skill_of(play, self.pool.skill).group != "stealth"
        return SNEAK if trick else self.pool.skill

    def _place(self, play: Play) -> str:
        return "themselves" if self._on(self.who) else holder_name(play, self.aspect)

    def _on(self, who: str) -> bool:
        return self.aspect.section != "scene" and self.aspect.holder == who

    def impossible(self, play: Play) -> str | None:
        on_span = self.aspect.section == "scene" and self.aspect.holder in (EVERYWHERE, *play.scene.spans)
        return None if on_span or self.aspect.section == "aspects" else "An aspect needs a character or a span to be on"

    def waivable(self, play: Play) -> Refusal | None:
        return self.out_of_reach(play, self.aspect.holder) if self.aspect.section == "aspects" else None

    def _tell(self, play: Play, text: str, line: str) -> None:
        play.log(Event(text=text, lines=(plain(line),), actor=self.who, targets=self.involves()[1:]))


class Maneuver(_OnAspect):
    tag: ClassVar[str] = "ardor-maneuver"
    rank: Rank = USUAL_RANK

    def doing(self, play: Play) -> str:
        return f"tries to make {self._place(play)} {shortened(self.aspect.name) or '…'}"

    def impossible(self, play: Play) -> str | None:
        return super().impossible(play) if self.aspect.name.strip() else "Name the aspect"

    async def follow(self, play: Play, successes: int) -> None:
        if not successes:
            return
        ref = self.aspect.but(name=shortened(self.aspect.name))
        old = find(play, ref)
        if isinstance(old, Aspect) and not old.temporary:
            # A lasting aspect must not be worn down, or swept away with the conflict.
            made = old.but(free=True, known=old.known or found_out(play, self.who, ref))
        else:
            made = Aspect(name=ref.name, rank=self.rank, temporary=True, free=True)
        put_aspect(play, ref, made)
        holder = holder_name(play, ref)
        self._tell(play, f"{capitalised(holder)} is now {made.name}", "Its first invoke is free")


class Negate(_OnAspect):
    """A maneuver that removes an aspect."""

    tag: ClassVar[str] = "ardor-negate"

    def doing(self, play: Play) -> str:
        return f"tries to rid {self._place(play)} of {self.aspect.name}"

    def impossible(self, play: Play) -> str | None:
        found = isinstance(find(play, self.aspect), Aspect)
        return super().impossible(play) if found else f"There is no {self.aspect.name} to remove"

    def waivable(self, play: Play) -> Refusal | None:
        aspect, too_far = find(play, self.aspect), super().waivable(play)
        assert isinstance(aspect, Aspect)
        return too_far if aspect.temporary else Refusal(f"{aspect.name} is no temporary aspect")

    async def follow(self, play: Play, successes: int) -> None:
        if successes:
            put_aspect(play, self.aspect, None)
            holder = holder_name(play, self.aspect)
            self._tell(play, f"{capitalised(holder)} is no longer {self.aspect.name}", "The aspect is gone")


class StandUp(CharacterAction):
    """A quick move, and so free."""

    tag: ClassVar[str] = "ardor-stand-up"

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} stands up"

    def impossible(self, play: Play) -> str | None:
        return None if named(sheet_of(play, self.who).aspects, PRONE) else f"{play.name(self.who)} is not {PRONE}"

    def waivable(self, play: Play) -> Refusal | None:
        return cant_act(play, self.who)

    async def run(self, play: Play) -> None:
        put_aspect(play, Ref(section="aspects", holder=self.who, name=PRONE), None)
        play.log(Event(text=self.label(play), lines=(plain("A quick move: free"),), actor=self.who))
