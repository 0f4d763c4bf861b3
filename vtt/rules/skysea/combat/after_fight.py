"""All that follows a fight, in one step: its end, the fate of the dying, the recovery and the XP."""

from typing import ClassVar

from vtt.engine import Command, Giver, Play, Refusal, perform
from vtt.rules.skysea.character.advancement import AwardXP, heroes_of
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.last_rolls import roll_to_the_end, spare
from vtt.rules.skysea.combat.recovery import Recover, cant_recover
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.state import fight_of, set_state
from vtt.words import capitalised, listed


def scenes_played(play: Play) -> int:
    """The action scenes since XP was last awarded, with the fight that is under way. At least one."""
    counted = max((sheet_of(play, who).scenes for who in heroes_of(play)), default=0)
    return min(99, max(1, counted + bool(fight_of(play))))


class AfterFight(Command):
    """Any of the parts may be left out."""

    tag: ClassVar[str] = "skysea.after-fight"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    end: EndFight | None = None
    rolling: tuple[str, ...] = ()
    """The dying who roll until they are stable or gone."""
    spared: tuple[str, ...] = ()
    """The dying whom the GM rules stable."""
    recover: Recover | None = None
    award: AwardXP | None = None

    def label(self, play: Play) -> str:
        recovery = self.recover.label(play).lower() if self.recover else ""
        dying = "roll for the dying" if self.rolling else "spare the dying" * bool(self.spared)
        parts = ["end the fight" if self.end else "", dying, recovery, "award XP" if self.award else ""]
        parts += ["end the evening"] if self.award and self.award.evening_ends else []
        return capitalised(listed([part for part in parts if part]))

    def barred(self, play: Play) -> Refusal | None:
        if not (self.end or self.recover or self.award or self.rolling or self.spared):
            return Refusal("Choose a recovery, or award XP.", waivable=False)
        after = play.fork()
        if self.end and fight_of(play):
            set_state(after, fight=None)
        if self.rolling and fight_of(after):
            return Refusal("In a fight, the dying roll on their turns.", waivable=False)
        checks = ((self.end, play), (self.award, play), (self.recover, after))
        return next(filter(None, (part.barred(table) for part, table in checks if part)), None)

    async def run(self, play: Play) -> None:
        if self.end:
            await perform(play, self.end, allowed=True)
        for who in self.spared:
            spare(play, who)
        for who in self.rolling:
            await roll_to_the_end(play, who)
        if recover := self.recover:
            # Whoever was kept afloat comes down as the fight ends, and may be in no state to rest.
            here = (who for who in recover.who if who in play.scene.placements)
            if able := tuple(who for who in here if not cant_recover(play, who, recover.kind)):
                await recover.but(who=able).run(play)
        if self.award and not self.award.barred(play):
            await self.award.run(play)
