"""The one command for all that a creature does, and the `ActionRule` that each kind of action is."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import AliasChoices
from pydantic import Field as Limits

from vtt.engine import Field, Giver, Line, Play, Refusal, RollingCommand
from vtt.model import Spot, Text
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour_named, behaviours
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.costs import FREE, Cost, cant_pay, pay
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.holds import BREAK_FREE, in_magic_hold
from vtt.rules.skysea.combat.log import sentence
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import held_by, hidden_from, hiding_of, stop_these
from vtt.rules.skysea.combat.turns import (
    ACTION,
    MOVE,
    at_turn_start,
    begin_turn,
    end_turn,
    out_of_turn,
    reach_stage,
    turn_of,
)
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.space.range import adjacent_to, enemies_near, out_of_range, sheltered, within
from vtt.rules.skysea.terms import ActionDie, Defense, Pay

Count = Annotated[int, Limits(ge=0, le=9999)]
ACTION_RULES: dict[str, "ActionRule"] = {}


class TakeAction(RollingCommand):
    """A creature does something. `action` says what, and which of the other fields it reads."""

    tag: ClassVar[str] = "skysea.act"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    who: str
    action: str = Limits(validation_alias=AliasChoices("action", "deed"), serialization_alias="deed")
    """The id of an `ActionRule`. Files know it as `deed`."""
    ability: str | None = None
    """The ability, for an action that a pack built from parts."""
    target: str | None = None
    others: tuple[str, ...] | None = None
    """More targets, or those adjacent to the target. None takes the suggestion."""
    using: str | None = None
    second: str | None = None
    split: tuple[Count, Count] | None = None
    options: tuple[str, ...] = ()
    """Abilities declared beforehand, and the action's own flags."""
    to: Spot | None = None
    via: Spot | None = None
    """A Reposition before Run/Climb."""
    pay: Pay | None = None
    """The pool to pay from. None takes the last answer."""
    amount: Count = 0
    die: ActionDie | None = None
    threat: Count = 2
    difficulty: Count = 5
    held: tuple[str, ...] = ()
    text: Text = ""
    anew: bool = False
    """Start a new turn outside a fight, even if the last is unfinished."""
    free: bool = False
    """A move outside a fight, which costs nothing."""

    @property
    def aim(self) -> str:
        """The main target, of an action that has one."""
        assert self.target is not None
        return self.target

    def involves(self) -> tuple[str, ...]:
        return (self.who, *((self.target,) if self.target else ()), *(self.others or ()))

    def label(self, play: Play) -> str:
        rule = ACTION_RULES.get(self.action)
        known = [who for who in self.involves()[1:2] if who in play.campaign.creatures]
        verb = rule.verb(play, self) if rule else "{0} acts"
        return sentence(play, verb if known else verb.replace("{1}", "someone"), self.who, known)

    def ready(self, play: Play) -> Play:
        """The table as the action will find it."""
        return play if ACTION_RULES[self.action].stage is None else at_turn_start(play, self.who, anew=self.anew)

    def barred(self, play: Play) -> Refusal | None:
        if reason := self.not_there(play):
            return Refusal(reason, waivable=False)
        rule, ready = ACTION_RULES[self.action], self.ready(play)
        helpless = None if rule.for_the_fallen else cant_act(play, self.who, self.action)
        if reason := self._impossible_there(play) if ready is play else self.impossible(ready):
            return Refusal(helpless or reason, waivable=False)
        reason = helpless or self.waivable(ready)
        # Both are given, since the GM waives them together.
        if not helpless and rule.stage is not None and (untimely := out_of_turn(play, self.who)):
            reason = f"{untimely} {reason}" if reason else untimely
        return Refusal(reason) if reason else None

    def impossible(self, play: Play) -> str | None:
        """Why the action can't be carried out even on the GM's word: the shared reasons, then its rule's."""
        return self.not_there(play) or self._impossible_there(play)

    def _impossible_there(self, play: Play) -> str | None:
        rule = ACTION_RULES[self.action]
        return rule.not_granted(play, self) or rule.bad_aim(play, self) or rule.impossible(play, self)

    def waivable(self, play: Play) -> str | None:
        """Why the rules forbid a possible action, whoever's turn it is: the shared reasons and its rule's."""
        rule, who = ACTION_RULES[self.action], self.who
        stage = rule.stage_of(play, self)
        if stage and stage < ACTION and (turn := turn_of(play, who)) and turn.amount > stage:
            return f"{play.name(who)} has {'moved' if turn.amount == MOVE else 'begun the turn'}; this comes before."
        if held := held_by(play, who):
            if not in_magic_hold(play, who):
                if rule.maneuver:
                    return held
            elif stage == ACTION and not rule.in_magic_hold:
                return BREAK_FREE
        for target in rule.targets(play, self) if rule.aims_of(play, self) else ():
            if reason := rule.out_of_reach(play, self, target):
                return reason
        if reason := rule.waivable(play, self):
            return reason
        if self.others and not rule.several:
            if not rule.spreads(play, self):
                return "This has one target."
            for other in self.others:
                if (other == who and not rule.splashes) or not within(play, other, self.aim, 1):
                    return f"{play.name(other)} is not adjacent to {play.name(self.aim)}."
        if wanted := [option for option in self.options if option not in rule.flags]:
            fitting = [each.ability.id for each in rule.declarable(play, self)]
            for option in wanted:
                if option not in fitting:
                    return f"{name_of(play.campaign, Ability, option)} can't be used with this."
        return cant_pay(play, who, rule.whole_price(play, self))

    def not_there(self, play: Play) -> str | None:
        """Which of the rule, the creatures and the places that the action names doesn't exist."""
        if self.action not in ACTION_RULES:
            return "The rules have no such action."
        scene, creatures = play.scene, play.campaign.creatures
        for who in self.involves():
            if who not in scene.placements:
                return "That creature is not in this scene."
            if type(creatures[who].sheet) is not Sheet:
                return f"{play.name(who)} is only a marker."
        for spot in (self.to, self.via):
            if spot and not scene.has(spot):
                return "That place is no longer on the map."
        return None

    async def run(self, play: Play) -> None:
        rule, who = ACTION_RULES[self.action], self.who
        stage = rule.stage_of(play, self)
        if stage is not None:
            before, stood = play.campaign, is_up(play, who)
            await begin_turn(play, who, anew=self.anew)
            # What happened as the turn started may have left nothing to do it with, or to.
            if play.campaign is not before and (stood != is_up(play, who) or self.impossible(play)):
                reach_stage(play, who, 0)
                return
        reveals = stage == ACTION and not rule.stealthy
        if reveals and not rule.only_moves:
            play.spring_ambush(who)
        told, hiding = len(play.events), hiding_of(play, who)
        paid = pay(play, who, rule.price(play, self))
        await rule.run(play, self)
        note_cost(play, who, told, paid)
        if reveals and (hiding or play.springing):
            stop_these(play, hiding)
            play.end_ambush(who)
        if stage == ACTION:
            await end_turn(play, who)
        elif stage is not None:
            reach_stage(play, who, stage)


def note_cost(play: Play, who: str, start: int, lines: list[Line]) -> None:
    """Put a cost at the head of the entry that it was paid for."""
    for index, event in enumerate(play.events[start:] if lines else (), start):
        if event.actor == who and event.kind != "gm":
            play.amend(index, lines=(*lines, *event.lines))
            return


class ActionRule:
    """A kind of action. Subclassing with an `id` registers it."""

    id: ClassVar[str]
    name = ""
    text = ""
    """The rule, in our words. An ability's comes from its entry."""
    does = ""
    """The action's name in the history: '{0} stands fast'."""
    group = ""
    rank = 50
    """The action's place in the action bar, where the lowest comes first."""
    needs = ""
    """The behaviour of the ability that grants the action."""
    stage: int | None = ACTION
    """Where the action falls in a turn; None for what can be done at any time."""
    cost: Cost = FREE
    aims: Literal["", "foe", "friend", "anyone"] = ""
    reach: int | None = 1
    """The greatest range; None for anywhere in sight."""
    touches = False
    """The action doesn't pass to or from those behind a threshold."""
    several = False
    """`others` are more targets."""
    splashes = False
    """`others` are adjacent to the target."""
    maneuver = False
    """The action is a maneuver, which the held can't make."""
    in_magic_hold = False
    """The action is open to someone whom magic holds."""
    for_the_fallen = False
    """The action is taken by those who are not up."""
    stealthy = False
    """The action doesn't end hiding."""
    only_moves = False
    """The action leaves an ambusher unseen."""
    flags: ClassVar[dict[str, str]] = {}
    """The action's own options, with their labels."""
    form = False
    remark = ""

    def __init_subclass__(cls) -> None:
        if "id" in cls.__dict__:
            ACTION_RULES[cls.id] = cls()

    # What a subclass decides

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        """Why this kind of action can't be carried out even on the GM's word. `TakeAction` has the shared reasons."""
        return None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        """Why this kind of action is forbidden, unless the GM waives it. Asked only of one that is possible."""
        return None

    def price(self, play: Play, act: TakeAction) -> Cost:
        return self.cost

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        """The action's roll, and any that follows for which an ability can be declared."""
        return ()

    async def run(self, play: Play, act: TakeAction) -> None:
        await self.checks(play, act)[0].make(self.does)

    def bare(self, play: Play, who: str) -> Iterable[TakeAction]:
        """The acts that `offered` is asked about, before they have a target."""
        return (TakeAction(who=who, action=self.id),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        """The forms of a bare act that are worth showing; none, when it makes no sense for this creature."""
        return (act,)

    def title(self, play: Play, act: TakeAction) -> str:
        return self.name

    def verb(self, play: Play, act: TakeAction) -> str:
        return self.does

    def remarks(self, play: Play, act: TakeAction) -> str:
        """The words that follow the dice and the cost on the action's card."""
        return self.remark

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        """The form's fields, beside targets and options."""
        return ()

    def card(self, play: Play, act: TakeAction) -> str:
        """The part of an id that tells the action's offered forms apart."""
        return ""

    def rank_of(self, play: Play, act: TakeAction) -> int:
        return self.rank

    def stage_of(self, play: Play, act: TakeAction) -> int | None:
        return self.stage

    def reach_of(self, play: Play, act: TakeAction) -> int | None:
        return self.reach

    def aims_of(self, play: Play, act: TakeAction) -> str:
        return self.aims

    def granted_by(self, play: Play, act: TakeAction) -> Behaviour | None:
        return behaviour_named(play, act.who, self.needs) if self.needs else None

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        """The creatures to suggest for `others`."""
        return adjacent_to(play, act.target) if act.target and not self.several else []

    # What all actions share

    def others(self, play: Play, act: TakeAction) -> Sequence[str]:
        if act.others is not None:
            return act.others
        if not (self.several or self.spreads(play, act)):
            return ()
        return [who for who in self.suggested(play, act) if who != act.target and (self.splashes or who != act.who)]

    def in_reach(self, play: Play, act: TakeAction) -> list[str]:
        """The enemies that could be targets too."""
        return [
            who for who in enemies_near(play, act.who) if who != act.target and not self.out_of_reach(play, act, who)
        ]

    def targets(self, play: Play, act: TakeAction) -> Sequence[str]:
        main = (act.target,) if act.target else ()
        return (*main, *self.others(play, act)) if self.several else main

    def check(self, play: Play, act: TakeAction, die: ActionDie, name: str = "") -> Check:
        return Check(play, act.who, die, name or self.id, self.targets(play, act), options=act.options)

    def challenge(self, play: Play, act: TakeAction, die: ActionDie) -> Check:
        """The action's roll against the threat and difficulty that it names."""
        return Check(play, act.who, die, self.id, options=act.options).as_challenge(Marks(act.threat, act.difficulty))

    def spreads(self, play: Play, act: TakeAction) -> bool:
        if self.splashes or not act.options:
            return self.splashes
        return any(each.spreads and each.ability.id in act.options for each in behaviours(play, act.who, "declare"))

    def declarable(self, play: Play, act: TakeAction) -> list[Behaviour]:
        """The abilities that could be declared with the action."""
        mine = behaviours(play, act.who, "declare")
        checks = self.checks(play, act) if mine else ()
        return [each for each in mine if any(each.suits(check) for check in checks)]

    def whole_price(self, play: Play, act: TakeAction) -> Cost:
        """The action's cost, with that of the declared abilities."""
        if not act.options:
            return self.price(play, act)
        total: dict[Defense, int] = dict(self.price(play, act))
        for each in behaviours(play, act.who, "declare"):
            for pool, amount in each.cost.items() if each.ability.id in act.options else ():
                total[pool] = total.get(pool, 0) + amount
        return total

    def not_granted(self, play: Play, act: TakeAction) -> str | None:
        if self.needs and not self.granted_by(play, act):
            mine = stats(play, act.who)
            owned = [one for one in (*mine.abilities, *mine.techniques.values()) if one.behaviour == self.needs]
            owned = [one for one in owned if act.ability in (None, one.id)]
            return "Needs its weapon in hand." if owned else f"{play.name(act.who)} doesn't have {self.name}."
        return None

    def bad_aim(self, play: Play, act: TakeAction) -> str | None:
        aims = self.aims_of(play, act)
        if aims and not self.targets(play, act):
            return "Nobody to aim at." if aims != "friend" else "No ally is here."
        if not aims and act.target not in (None, act.who):
            return f"{self.title(play, act)} has no target."
        named = act.involves()[1:]
        return "A target is named twice." if len(named) > 1 and len(set(named)) < len(named) else None

    def out_of_reach(self, play: Play, act: TakeAction, target: str) -> str | None:
        who = act.who
        if target == who:
            return "That takes someone else."
        if not is_up(play, target) and not self.suits_fallen(play, target):
            return f"{play.name(target)} {state_words(play, target)}."
        if hidden_from(play, target, who):
            return f"{play.name(target)} is hidden from {play.name(who)}."
        return self.too_far(play, act, target) or (sheltered(play, who, target) if self.touches else None)

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return out_of_range(play, act.who, target, self.reach_of(play, act))

    def suits_fallen(self, play: Play, target: str) -> bool:
        """Whether someone who is not up can still be the action's target. Those who surrender can."""
        return play.creature(target).status == "surrendered" and sheet_of(play, target).life > 0


def cant_act(play: Play, who: str, action: str) -> str | None:
    if not is_up(play, who):
        return f"{play.name(who)} {state_words(play, who)}."
    role = role_of(play, who)
    return role.no_such_action if role.actions and action not in role.actions else None


def state_words(play: Play, who: str) -> str:
    """Why a creature is not up: 'is dying'."""
    creature, soul = play.creature(who), sheet_of(play, who).soul
    if soul != "gone" and play.place(who).stance == "plunging":
        return "is plunging"
    if creature.status != "present":
        return f"has {creature.status}"
    return {"stable": "is unconscious", "detached": "is dead, unless the soul returns"}.get(
        soul or "", f"is {soul or 'out'}"
    )
