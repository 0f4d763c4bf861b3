"""A Reposition and a melee attack in one step, for a target that is out of reach."""

from typing import ClassVar

from vtt.engine import Giver, Play, Refusal, RollingCommand
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.combat.cleanup import tidy
from vtt.rules.skysea.space.movement import steps_from
from vtt.rules.skysea.space.range import spot_range


class CloseIn(RollingCommand):
    tag: ClassVar[str] = "skysea.close-in"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    who: str
    target: str
    to: Spot

    @property
    def step(self) -> TakeAction:
        return TakeAction(who=self.who, action="reposition", to=self.to)

    @property
    def attack(self) -> TakeAction:
        return TakeAction(who=self.who, action="melee", target=self.target)

    def arrived(self, play: Play) -> Play:
        """The table as it would be after the move."""
        return play.with_moved(self.who, self.to)

    def label(self, play: Play) -> str:
        return self.attack.label(play).replace(" attacks ", " moves and attacks ", 1)

    def involves(self) -> tuple[str, ...]:
        return self.who, self.target

    def barred(self, play: Play) -> Refusal | None:
        return self.step.barred(play) or self.attack.barred(self.arrived(play))

    async def run(self, play: Play) -> None:
        before = play.campaign
        await self.step.run(play)
        await tidy(play, before)
        # The turn's start, or the move, may have put the attack out of the question.
        if (play.waived and not self.attack.impossible(play)) or not self.attack.barred(play):
            await self.attack.run(play)


def way_in(play: Play, who: str, target: str) -> CloseIn | None:
    """The move that brings a target into reach, on the highest ground that will do."""
    near = [to for to in steps_from(play, who) if spot_range(play, to, play.place(target)) == 1]
    tries = (CloseIn(who=who, target=target, to=to) for to in sorted(near, key=play.scene.elevation, reverse=True))
    return next((each for each in tries if not each.barred(play)), None)
