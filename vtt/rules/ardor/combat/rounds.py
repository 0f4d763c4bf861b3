"""Beginning a conflict, moving it on, and ending it."""

from typing import ClassVar

from vtt.engine import Command, Event, Giver, Play, Refusal, plain
from vtt.engine.conditions.bearing import end_by_rest
from vtt.engine.standing_orders import ask_again
from vtt.errors import Refused
from vtt.model import Text
from vtt.rules.ardor.actions.attacks import injure
from vtt.rules.ardor.character.sheet import Harm, Points, able, change_ardor, has_sheet, lasting, sheet_of
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.combat.state import Conflict, Kind, Stage, StakesRank, change_conflict, conflict_of, keep, state_of
from vtt.words import listed

_NO_CONFLICT = Refusal("There is no conflict", waivable=False)


def ongoing(play: Play) -> Conflict:
    conflict = conflict_of(play)
    if conflict is None:
        raise Refused(f"{_NO_CONFLICT.reason}.")
    return conflict


def in_scene(play: Play, creatures: tuple[str, ...]) -> tuple[str, ...]:
    """The named creatures that are characters in the scene, each once."""
    return tuple(who for who in dict.fromkeys(creatures) if who in play.scene.placements and has_sheet(play, who))


def planned_stages(play: Play) -> tuple[Stage, ...]:
    """The stages that are still to be played: none once they have all been passed, or the alarm is raised."""
    state = state_of(play)
    if state.conflict is None or not state.conflict.intruders:
        return state.stages
    return () if state.conflict.spotted else state.stages[state.conflict.stage :]


class BeginConflict(Command):
    """A new conflict replaces one that is going on, and keeps its wounds and aspects: a parley can come to blows."""

    tag: ClassVar[str] = "ardor-begin-conflict"
    given_by: ClassVar[Giver] = "gm"
    kind: Kind = "combat"
    order: tuple[str, ...] = ()
    stakes: Text = ""
    stakes_rank: StakesRank = 0
    intruders: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    """The stages of a subterfuge that has intruders."""

    @property
    def in_stages(self) -> bool:
        return self.kind == "subterfuge" and bool(self.stages)

    def label(self, play: Play) -> str:
        return f"Begin {self.kind}"

    def barred(self, play: Play) -> Refusal | None:
        if not in_scene(play, self.order):
            return Refusal("Nobody takes part", waivable=False)
        if self.in_stages and not any(able(play, who) for who in self.intruders):
            return Refusal("Choose the intruders", waivable=False)
        if self.in_stages and any(who in stage.guards for stage in self.stages for who in self.intruders):
            return Refusal("An intruder can't also be a guard", waivable=False)
        return None

    async def run(self, play: Play) -> None:
        conflict = Conflict(
            kind=self.kind,
            order=in_scene(play, self.order),
            stakes=self.stakes.strip(),
            stakes_rank=self.stakes_rank,
            intruders=in_scene(play, self.intruders) if self.in_stages else (),
        )
        keep(play, conflict=conflict, stages=self.stages if self.in_stages else planned_stages(play))
        stakes = stakes_in_words(conflict)
        play.log(Event(text=f"{self.kind.capitalize()} begins", lines=(plain(stakes),) * bool(stakes), kind="round"))


def stakes_in_words(conflict: Conflict) -> str:
    injury = f"a d{conflict.stakes_rank} injury for each loser" if conflict.stakes_rank else ""
    stakes = "; ".join(filter(None, (conflict.stakes, injury)))
    return f"At stake: {stakes}" if stakes else ""


class PlanStages(Command):
    """Keep the stages of a subterfuge that is yet to be played."""

    tag: ClassVar[str] = "ardor-plan-stages"
    given_by: ClassVar[Giver] = "gm"
    stages: tuple[Stage, ...]

    def label(self, play: Play) -> str:
        return "Plan the stages"

    def barred(self, play: Play) -> Refusal | None:
        conflict = conflict_of(play)
        return Refusal("A subterfuge is under way", waivable=False) if conflict and conflict.intruders else None

    async def run(self, play: Play) -> None:
        keep(play, stages=self.stages)


class _InConflict(Command):
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False

    def barred(self, play: Play) -> Refusal | None:
        return None if conflict_of(play) else _NO_CONFLICT


class PassTurn(_InConflict):
    """Let a turn go by. It still renews the free reaction."""

    tag: ClassVar[str] = "ardor-pass-turn"
    given_by: ClassVar[Giver] = "owner"
    who: str

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} passes"

    def involves(self) -> tuple[str, ...]:
        return (self.who,)

    def barred(self, play: Play) -> Refusal | None:
        conflict = conflict_of(play)
        if conflict and self.who not in turns.waiting(play, conflict):
            return Refusal("No turn to pass", waivable=False)
        return super().barred(play) or turns.out_of_turn(play, self.who)

    async def run(self, play: Play) -> None:
        turns.begin_turn(play, self.who)
        change_conflict(play, turn=None)
        play.log(Event(text=self.label(play), actor=self.who))


def next_round(play: Play) -> None:
    """Start the next round. Whoever has not had a turn loses it, as if they had passed."""
    conflict = ongoing(play)
    reacted = tuple(who for who in conflict.reacted if who in conflict.done)
    change_conflict(play, round=conflict.round + 1, done=(), turn=None, reacted=reacted)
    ask_again(play)


class NextRound(_InConflict):
    tag: ClassVar[str] = "ardor-next-round"

    def label(self, play: Play) -> str:
        return "Next round"

    async def run(self, play: Play) -> None:
        next_round(play)
        play.log(Event(text=f"Round {ongoing(play).round}", kind="round"))


class Reorder(_InConflict):
    """The GM's list: who takes part, and in what order."""

    tag: ClassVar[str] = "ardor-reorder"
    is_edit: ClassVar[bool] = True
    order: tuple[str, ...]

    def label(self, play: Play) -> str:
        return "Change the turn order"

    async def run(self, play: Play) -> None:
        change_conflict(play, order=in_scene(play, self.order))


def fallen(play: Play) -> tuple[str, ...]:
    return tuple(who for who in turns.everyone(play) if sheet_of(play, who).out)


def fallen_of_the_party(play: Play) -> tuple[str, ...]:
    return tuple(who for who in fallen(play) if play.creature(who).in_party)


def recover(play: Play, revived: tuple[str, ...]) -> None:
    """Vigor returns, and temporary aspects end. Whoever was put out stays beaten, unless they are `revived`."""
    left = [who for who in fallen(play) if who not in revived]
    for who in turns.everyone(play):
        sheet = sheet_of(play, who).recovered()
        play.put(play.creature(who).but(sheet=sheet.but(vigor=0) if who in left else sheet))
    spans = {span: lasting(aspects) for span, aspects in state_of(play).aspects.items()}
    keep(play, aspects={span: aspects for span, aspects in spans.items() if aspects})


def heroes_in(play: Play, conflict: Conflict) -> list[str]:
    return [who for who in in_scene(play, conflict.order) if play.creature(who).side == "heroes"]


class EndConflict(_InConflict):
    tag: ClassVar[str] = "ardor-end-conflict"
    is_edit: ClassVar[bool] = True
    losers: tuple[str, ...] = ()
    """Who takes the injury that was at stake."""
    recover: bool = True
    revived: tuple[str, ...] = ()
    """Who gets up again, of those who were put out. The rest stay beaten."""
    award: Points = 0
    """The Ardor that the GM gives each hero who took part. The game has no XP."""

    def label(self, play: Play) -> str:
        conflict = conflict_of(play)
        return f"End the {conflict.kind if conflict else 'conflict'}"

    async def run(self, play: Play) -> None:
        ask_again(play)
        conflict = ongoing(play)
        keep(play, conflict=None, stages=planned_stages(play))
        lines = (plain("Vigor returns, and temporary aspects end"),) * self.recover
        play.log(Event(text=f"The {conflict.kind} ends", lines=lines, kind="round"))
        harm: Harm = "mind" if conflict.kind == "parley" else "body"
        for who in in_scene(play, self.losers) if conflict.stakes_rank else ():
            injure(play, who, conflict.stakes_rank, harm, None, None, "The stakes of the conflict")
        if self.recover:
            recover(play, self.revived)
        if self.award and (heroes := heroes_in(play, conflict)):
            for who in heroes:
                change_ardor(play, who, self.award)
            text = f"The GM awards {listed([play.name(who) for who in heroes])} {self.award} Ardor"
            play.log(Event(text=text, targets=tuple(heroes)))


class TakeBreather(Command):
    """A breather outside a conflict, after rolls that were made without one. Beaten foes stay beaten."""

    tag: ClassVar[str] = "ardor-recover"
    given_by: ClassVar[Giver] = "gm"

    def label(self, play: Play) -> str:
        return "Everyone recovers"

    def barred(self, play: Play) -> Refusal | None:
        return Refusal("Not during a conflict") if conflict_of(play) else None

    async def run(self, play: Play) -> None:
        recover(play, fallen_of_the_party(play))
        play.log(Event(text=self.label(play), lines=(plain("Vigor returns, and temporary aspects end"),), kind="round"))
        end_by_rest(play, turns.everyone(play))


def beaten(play: Play, conflict: Conflict) -> tuple[str, ...]:
    """The side that has lost, once it has: spotted intruders, or those of whom nobody is left standing."""
    if conflict.intruders:
        stages = state_of(play).stages
        guards = tuple(who for stage in stages for who in stage.guards)
        return conflict.intruders if conflict.spotted else in_scene(play, guards) * (conflict.stage >= len(stages))
    party = tuple(who for who in conflict.order if play.creature(who).in_party)
    others = tuple(who for who in conflict.order if who not in party)
    foes = tuple(who for who in others if play.creature(who).side == "foes") or others
    return next((side for side in (foes, party) if side and not any(able(play, who) for who in side)), ())
