"""Several creatures in one step: a group challenge, and like foes attacking together."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from vtt.engine import Giver, Play, Refusal, RollingCommand
from vtt.engine.effects import Cause, apply_effects
from vtt.model import Text
from vtt.rules.skysea.actions.attacks import Armed
from vtt.rules.skysea.actions.base import ACTION_RULES, Count, TakeAction, state_words
from vtt.rules.skysea.actions.moves import best_die
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.cleanup import tidy
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import names, remark, say
from vtt.rules.skysea.combat.recovery import count_scene
from vtt.rules.skysea.combat.state import fight_of, hiding_of, stop_these
from vtt.rules.skysea.combat.turns import begin_turn, end_turn, out_of_turn, reach_stage
from vtt.rules.skysea.content import catalog
from vtt.rules.skysea.content.schema import Challenge
from vtt.rules.skysea.rolls.check import Check, Marks, warn
from vtt.rules.skysea.space.movement import steps_from
from vtt.rules.skysea.space.range import by_range, spot_range, within
from vtt.rules.skysea.terms import ActionDie

MOST_TOGETHER = 20


def _absent(play: Play, everyone: tuple[str, ...]) -> Refusal | None:
    if any(who not in play.scene.placements or type(play.creature(who).sheet) is not Sheet for who in everyone):
        return Refusal("That creature is not in this scene.", waivable=False)
    return None


class GroupChallenge(RollingCommand):
    """Everyone rolls against one challenge. It takes nobody's turn."""

    tag: ClassVar[str] = "skysea.group-challenge"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    who: tuple[str, ...]
    challenge: str | None = None
    """An entry, whose consequences are applied. Its name, dice and numbers are the defaults of the fields below."""
    text: Text = ""
    dice: tuple[ActionDie, ...] = ()
    """The action dice, of which each creature rolls its best."""
    threat: Count | None = None
    difficulty: Count | None = None
    consequences: bool = True
    filled_from: Annotated[str | None, Field(exclude=True)] = None
    """The entry whose defaults the fields hold, while a form is open."""

    def entry(self, play: Play) -> Challenge:
        return catalog.find(play.campaign, Challenge, self.challenge) or Challenge(id="challenge", name="Challenge")

    def marks(self, play: Play) -> Marks:
        entry = self.entry(play)
        threat = entry.threat if self.threat is None else self.threat
        return Marks(threat, entry.difficulty if self.difficulty is None else self.difficulty)

    def label(self, play: Play) -> str:
        return self.text.strip() or self.entry(play).name

    def involves(self) -> tuple[str, ...]:
        return self.who

    def rollers(self, play: Play) -> tuple[str, ...]:
        return self.who

    def barred(self, play: Play) -> Refusal | None:
        if not self.who:
            return Refusal("Nobody is chosen.", waivable=False)
        if self.challenge and not catalog.find(play.campaign, Challenge, self.challenge):
            return Refusal("That challenge is no longer in the library.", waivable=False)
        if absent := _absent(play, self.who):
            return absent
        marks = self.marks(play)
        if marks.difficulty < marks.threat:
            return Refusal("The difficulty can't be below the threat.")
        return next(
            (Refusal(f"{play.name(who)} {state_words(play, who)}.") for who in self.who if not is_up(play, who)), None
        )

    async def run(self, play: Play) -> None:
        entry, marks, everyone = self.entry(play), self.marks(play), list(dict.fromkeys(self.who))
        say(play, f"Challenge: {self.label(play)}", kind="round")
        for who in everyone:
            check = Check(play, who, best_die(play, who, self.dice or entry.dice), "challenge").as_challenge(marks)
            check.aside = len(everyone) > 1
            consequence = getattr(entry, await check.make("{0} rolls " + check.die.title()))
            if consequence.text:
                remark(play, who, consequence.text)
            if self.consequences:
                change(play, who, **{pool: -amount for pool, amount in consequence.lose.items()})
                await apply_effects(play, consequence.effects, Cause(self.label(play), (who,)))
        if not fight_of(play):
            count_scene(play, everyone)


def alike(play: Play, who: str) -> list[str]:
    """A creature, and those of its side and kind who have yet to act."""

    def kind(each: str) -> tuple[object, ...]:
        creature, sheet = play.creature(each), sheet_of(play, each)
        build = sheet.agility, sheet.strength, sheet.will, sheet.intellect, sheet.abilities
        return creature.side, play.staged(each), creature.art or build

    if play.creature(who).side == "heroes" or not is_up(play, who):
        return [who]
    mine = kind(who)
    others = (each for each in by_range(play, who) if is_up(play, each) and kind(each) == mine)
    return [who, *(each for each in others if not out_of_turn(play, each))][:MOST_TOGETHER]


class Together(RollingCommand):
    """Several creatures attack in one go, with one window before all their rolls. Targets are dealt out in turn."""

    tag: ClassVar[str] = "skysea.together"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    who: tuple[str, ...]
    targets: tuple[str, ...]
    close_in: bool = True
    """Those with nobody in reach reposition first, if that brings someone into it."""

    def label(self, play: Play) -> str:
        return f"{names(play, self.who)} attack"

    def involves(self) -> tuple[str, ...]:
        return self.who + self.targets

    def takes_part(self, play: Play) -> tuple[str, ...]:
        return (*self.able(play), *self.targets)

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return None if self.adjustment else self.who or None

    def rollers(self, play: Play) -> tuple[str, ...]:
        return self.who

    def _attack(self, play: Play, who: str, turn: int) -> TakeAction | None:
        """One creature's attack, on the target whose turn it is or else the next that it can reach."""
        count, archer = len(self.targets), any(map(shoots, stats(play, who).held))
        for target in (self.targets[(turn + step) % count] for step in range(count)):
            for action in ["ranged"] * archer + ["melee"] * within(play, who, target, 1) if is_up(play, target) else ():
                act = TakeAction(who=who, action=action, target=target)
                if not act.barred(play):
                    return act
        return None

    def _approach(self, play: Play, who: str, turn: int) -> TakeAction | None:
        for to in steps_from(play, who) if self.close_in else ():
            if not any(is_up(play, each) and spot_range(play, to, play.place(each)) == 1 for each in self.targets):
                continue
            step, there = TakeAction(who=who, action="reposition", to=to), play.with_moved(who, to)
            if self._attack(there, who, turn) and not step.barred(play):
                return step
        return None

    def able(self, play: Play) -> Iterator[str]:
        return (who for who in dict.fromkeys(self.who) if self._attack(play, who, 0) or self._approach(play, who, 0))

    def barred(self, play: Play) -> Refusal | None:
        if not (self.who and self.targets):
            return Refusal("Choose attackers and targets.", waivable=False)
        if absent := _absent(play, self.involves()):
            return absent
        if next(self.able(play), None):
            return None
        return Refusal(out_of_turn(play, self.who[0]) or "None of them can reach a target.", waivable=False)

    async def run(self, play: Play) -> None:
        planned: list[tuple[TakeAction, Check]] = []
        for turn, who in enumerate(list(self.able(play))):
            if not self._attack(play, who, turn) and (step := self._approach(play, who, turn)):
                await step.run(play)
            if act := self._attack(play, who, turn):
                planned.append((act, ACTION_RULES[act.action].checks(play, act)[0]))
        await warn([check for _, check in planned])
        for turn, (act, warned) in enumerate(planned):
            who, before = act.who, play.campaign
            await begin_turn(play, who)
            reach_stage(play, who, 0)
            # An earlier attack may have dropped the target.
            now = act if is_up(play, act.aim) and not act.barred(play) else self._attack(play, who, turn)
            if now:
                rule = ACTION_RULES[now.action]
                assert isinstance(rule, Armed)
                attack = rule.attack(play, now)
                attack.warned, attack.aside, attack.on_roll = True, True, warned.on_roll
                hiding = hiding_of(play, who)
                play.spring_ambush(who)
                await attack.resolve()
                play.end_ambush(who)
                stop_these(play, hiding)
                await end_turn(play, who)
            await tidy(play, before)
