"""Subterfuge in stages: at each, the most observant guard meets the least sneaky intruder."""

from typing import ClassVar

from vtt.engine import Event, Play, Refusal
from vtt.errors import Refused
from vtt.model import Spot
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.actions.moves import go, walks
from vtt.rules.ardor.character.sheet import able, sheet_of, shortened
from vtt.rules.ardor.combat.rounds import next_round, ongoing, planned_stages
from vtt.rules.ardor.combat.state import Stage, change_conflict, current_stage
from vtt.rules.ardor.content.catalog import SENSE, SNEAK
from vtt.rules.ardor.rolls.pool import aptitude, usual


def contenders(play: Play, stage: Stage) -> tuple[str | None, str | None]:
    """The least sneaky intruder and the most observant guard, of those who can still act."""
    intruders = [who for who in ongoing(play).intruders if able(play, who)]
    guards = [who for who in stage.guards if able(play, who)]
    return (
        min(intruders, key=lambda who: aptitude(play, who, SNEAK), default=None),
        max(guards, key=lambda who: aptitude(play, who, SENSE), default=None),
    )


def suggested_stages(play: Play, intruders: tuple[str, ...]) -> tuple[Stage, ...]:
    """The stages that the scene has planned, or else one for each span with guards in it, the nearest first."""
    planned = planned_stages(play)
    if not intruders or (planned and not any(who in stage.guards for stage in planned for who in intruders)):
        return planned
    posts: dict[str, list[str]] = {}
    for creature in play.present():
        if able(play, creature.id) and creature.opposes(play.creature(intruders[0])):
            posts.setdefault(play.place(creature.id).span, []).append(creature.id)
    links = walks(play, intruders[0])
    spans = play.scene.spans
    return tuple(
        Stage(
            name=shortened(spans[span].name) or "Post",
            guards=tuple(posts[span]),
            beyond=span if span in links else None,
        )
        for span in sorted(posts, key=lambda span: links.get(span, len(spans)))
    )


class SlipPast(PoolAction):
    """The roll that decides a stage for all the intruders."""

    tag: ClassVar[str] = "ardor-slip-past"
    purpose: ClassVar[str] = "to slip past"
    takes_turn: ClassVar[bool] = False

    def doing(self, play: Play) -> str:
        return f"tries to slip past {play.name(self.other)}" if self.other else "tries to slip past"

    def skill_to_meet(self, play: Play) -> str:
        """However the intruders go about it, the guard is keeping watch."""
        return SNEAK

    def impossible(self, play: Play) -> str | None:
        return None if current_stage(play) else "There is no stage to get past"

    def waivable(self, play: Play) -> Refusal | None:
        stage = current_stage(play)
        assert stage is not None
        intruder, guard = contenders(play, stage)
        if self.who != intruder:
            return Refusal("The least sneaky intruder rolls for them all")
        # Players may not know who that is, so naming no guard leaves it to the rule.
        return None if self.other in (None, guard) else Refusal("The most observant guard keeps this watch")

    async def run(self, play: Play) -> None:
        stage = current_stage(play)
        guard = contenders(play, stage)[1] if stage else None
        await PoolAction.run(self.but(other=self.other or guard), play)

    async def follow(self, play: Play, successes: int) -> None:
        stage, conflict = current_stage(play), ongoing(play)
        if stage is None:
            raise Refused("The stage is no longer there.")
        if not successes:
            change_conflict(play, spotted=True)
            play.log(Event(text=f"{stage.name}: the intruders are spotted", kind="round"))
            return
        next_round(play)
        change_conflict(play, stage=conflict.stage + 1, reacted=())
        for who in conflict.intruders:
            if stage.beyond in play.scene.spans and able(play, who) and play.place(who).span != stage.beyond:
                go(play, who, Spot(span=str(stage.beyond)), "slips through")
        last = "" if current_stage(play) else ", and are in"
        play.log(Event(text=f"{stage.name}: the intruders get past{last}", kind="round"))


def slip_past(play: Play) -> SlipPast | None:
    """The roll for the current stage, with the usual pool."""
    stage = current_stage(play)
    intruder, guard = contenders(play, stage) if stage else (None, None)
    if intruder is None:
        return None
    known = guard if guard and not sheet_of(play, guard).veiled else None
    return SlipPast(who=intruder, other=known, pool=usual(play, intruder, SNEAK))
