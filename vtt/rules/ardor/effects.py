"""How effects happen in Ardor."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine import Choice, Command, Event, Field, Outcome, Play
from vtt.engine.effects import ChallengeEffect, EffectRules
from vtt.engine.footing import set_down, straight_down
from vtt.model import Creature
from vtt.rules.ardor.actions.attacks import lose_vigor
from vtt.rules.ardor.actions.base import SkillTest, line_about
from vtt.rules.ardor.actions.falls import hit_the_ground
from vtt.rules.ardor.actions.maneuvers import PRONE
from vtt.rules.ardor.character import mending
from vtt.rules.ardor.character.ranks import USUAL_TARGET
from vtt.rules.ardor.character.sheet import Aspect, SkillId, able, change_ardor, sheet_of, shortened, write
from vtt.rules.ardor.combat.state import change_conflict, conflict_of
from vtt.rules.ardor.content.bestiary import stock_characters
from vtt.rules.ardor.content.catalog import skill_list, skill_of
from vtt.rules.ardor.rolls.aspects import USUAL_RANK, Ref, find, put_aspect
from vtt.rules.ardor.rolls.pool import usual


class _ForcedTest(SkillTest):
    """A test that an effect calls for."""

    takes_turn: ClassVar[bool] = False


class ArdorChallenge(ChallengeEffect):
    tag: ClassVar[str] = "effect.ardor-challenge"
    title: ClassVar[str] = "A test"
    outcomes: ClassVar[Mapping[str, str]] = {"failure": "Failure", "success": "Success"}
    grades: ClassVar[Mapping[str, Mapping[str, int]]] = {
        name: {"target": target} for name, target in (("Easy", 3), ("Usual", USUAL_TARGET), ("Hard", 6), ("Dire", 8))
    }
    skill: SkillId = "dash"
    target: Annotated[int, pydantic.Field(ge=1, le=20)] = USUAL_TARGET

    def terms(self, play: Play) -> str:
        skill, opponent = skill_of(play, self.skill).name, self.opponent(play)
        if opponent:
            return skill if play.staged(opponent) else f"{skill} against {play.name(opponent)}"
        return f"{skill} against {self.target}"

    def ways(self, play: Play) -> Mapping[str, Mapping[str, object]]:
        return {skill.name: {"skill": skill.id} for skill in skill_list(play)}

    def bare_roll(self, play: Play, who: str) -> Command:
        return _ForcedTest(who=who, pool=usual(play, who, self.skill), target=self.target, other=self.opponent(play))

    def own_fields(self, play: Play) -> Sequence[Field]:
        skills = tuple(Choice(skill.id, skill.name) for skill in skill_list(play))
        target = Field("target", "Target", "number", low=1, high=20)
        return Field("skill", "Skill", "one", skills), target, Field("text", "Called", "text")

    async def roll(self, play: Play, who: str) -> Outcome | None:
        if not able(play, who):
            return None
        await self.bare_roll(play, who).run(play)
        return "success" if play.results["successes"] else "failure"


class ArdorEffects(EffectRules):
    numbers: Mapping[str, str] = {"vigor": "Vigor", "ardor": "Ardor"}
    challenge = ArdorChallenge
    calming = ArdorChallenge.model_construct(skill="command")
    mended = staticmethod(mending.mended)

    def round_number(self, play: Play) -> int:
        conflict = conflict_of(play)
        return conflict.round if conflict else 0

    def has_had_turn(self, play: Play, who: str) -> bool:
        conflict = conflict_of(play)
        return conflict is not None and who in conflict.done

    def may_act_again(self, play: Play, who: str) -> bool:
        conflict = conflict_of(play)
        return bool(conflict and conflict.turn and conflict.turn.who == who)

    def change(self, play: Play, who: str, number: str, amount: int, why: str) -> None:
        had = sheet_of(play, who)
        if number == "ardor":
            change_ardor(play, who, amount)
        elif amount < 0:
            lose_vigor(play, who, -amount)
            return
        else:
            write(play, who, vigor=max(had.vigor, min(had.max_vigor, had.vigor + amount)))
        name, was, now = self.numbers[number], getattr(had, number), getattr(sheet_of(play, who), number)
        if now != was:
            text = f"{play.name(who)} {'gains' if now > was else 'loses'} {name}"
            play.log(Event(text=text, lines=(line_about(play, who, f"{name} {was} → {now}"),), actor=who))

    def add_condition(self, play: Play, who: str, name: str) -> None:
        """Words alone are a temporary aspect."""
        ref = Ref(section="aspects", holder=who, name=shortened(name))
        if find(play, ref) is None:
            put_aspect(play, ref, Aspect(name=ref.name, rank=USUAL_RANK, temporary=True))
            play.log(Event(text=f"{play.name(who)} is now {ref.name}", actor=who))

    async def fall(self, play: Play, who: str) -> None:
        """With no roll to break it: such a fall is most often the stake of a roll that has failed."""
        if fall := straight_down(play, who):
            set_down(play, [fall], certain=True)
            await hit_the_ground(play, fall)
        if who in play.scene.placements:
            self.add_condition(play, who, PRONE)

    def stock(self, play: Play) -> Mapping[str, str]:
        return {each.id: each.name for each in sorted(stock_characters(play), key=lambda each: each.side != "foes")}

    def muster(self, play: Play, entry: str) -> Creature:
        return next(each for each in stock_characters(play) if each.id == entry)

    def join(self, play: Play, who: str) -> None:
        if (conflict := conflict_of(play)) and play.creature(who).sheet and who not in conflict.order:
            change_conflict(play, order=(*conflict.order, who))
