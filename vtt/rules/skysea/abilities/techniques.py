"""The techniques of arms and artifacts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from vtt.engine import Option, Outcome, Play, Topic
from vtt.model import Spot
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.actions.attacks import Ranged
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import blocking_arm, disarm, fit_slots, lay, lift, loose, rearm
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import remark, say, span_name
from vtt.rules.skysea.combat.state import Lying, in_hold, state_of
from vtt.rules.skysea.content import catalog
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer
from vtt.rules.skysea.space.movement import pinned
from vtt.rules.skysea.space.range import spot_range


class InMelee(Behaviour):
    def applies(self, check: Check) -> bool:
        return isinstance(check, Attack) and check.melee and check.wielding(self)


@behaviour("thrust")
class Thrust(InMelee):
    def shape(self, check: Check) -> None:
        if isinstance(check, Attack) and self.applies(check):
            check.retry = Modifier(
                self.ability.name, self.ability.modifier if isinstance(self.ability.modifier, int) else 0
            )


@behaviour("stab")
class Stab(InMelee):
    def shape(self, check: Check) -> None:
        if isinstance(check, Attack) and self.applies(check) and (check.grappling or in_hold(check.play, check.by)):
            check.pierce += 1


@behaviour("stalwart")
class Stalwart(Behaviour):
    def guard_spared(self, attack: Attack, outcome: Outcome) -> int:
        return int(attack.ranged and outcome == "partial")


@behaviour("whirling-smash")
class WhirlingSmash(InMelee):
    def suits(self, check: Check) -> bool:
        return self.applies(check)

    def declare(self, check: Check) -> None:
        assert isinstance(check, Attack)
        edge = Modifier(self.ability.name, -1)
        check.add(*edge)
        again = partial(Attack, check.play, check.by, "melee", check.weapon, check.targets, edge=(edge,))
        check.follow_ups.append((("success",), again))


@behaviour("blade-hook")
class BladeHook(InMelee):
    reactions = (Topic("blade-hook", "Blade Hook", "When your attack is blocked, try to pull away what blocked it."),)

    def blocked(self, attack: Attack) -> Iterator[Offer]:
        play, who, target = attack.play, attack.by, attack.target
        if not self.applies(attack):
            return

        async def hook(arm: Arm | None) -> None:
            outcome = await Check(play, who, "brace", "blade-hook", (target,), chain=attack.chain).make(
                "{0} hooks at {1}'s guard"
            )
            if outcome == "success":
                disarm(play, target, arm)
            else:
                change(play, target if outcome == "partial" else who, guard=-1)

        first = blocking_arm(play, target)
        arms = {arm.id: arm for arm in (first, *stats(play, target).held) if arm and loose(arm)}
        choices: list[Arm | None] = [*arms.values()]
        for arm in choices or [None]:
            label = f"Blade Hook the {arm.name.lower()}" if arm else "Blade Hook"
            variant = arm.id if arm else ""
            option = Option(
                who, "blade-hook", label, "instead of 1 Guard", self.ability.text, variant, matters=bool(arm)
            )
            yield Offer(option, partial(hook, arm))


class Aim(Ranged):
    id = needs = "aim"
    name, does, rank, maneuver, text = "Aim", "{0} aims at {1}", 11, True, ""

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        technique = self.granted_by(play, act)
        return [
            arm for arm in super().arms(play, act) if technique and (not technique.arms or arm.id in technique.arms)
        ]

    def attack(self, play: Play, act: TakeAction, *edge: Modifier, name: str = "") -> Attack:
        return super().attack(play, act, *edge, name="ranged")

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return self.check(play, act, "maneuver"), self.attack(play, act)

    def title(self, play: Play, act: TakeAction) -> str:
        return self.name

    async def run(self, play: Play, act: TakeAction) -> None:
        check = self.check(play, act, "maneuver")
        outcome = await check.make(self.does)
        if outcome == "failure":
            remark(play, act.who, "{0} hesitates, and loses the shot")
        elif is_up(play, act.who) and not self.impossible(play, act):
            edge = Modifier("Aim", sheet_of(play, act.who).intellect if outcome == "success" else -2)
            await self.attack(play, act.but(options=check.undeclared()), edge).resolve()


class Fetch(ActionRule):
    """Fetch a thing from the ground. `using` is the thing, and `to` the span where it lies."""

    id = needs = "fetch"
    name, does, rank, group = "Fetch", "{0} sends the beast to fetch", 47, "Arms"

    def thing(self, play: Play, act: TakeAction) -> Lying | None:
        ground = (each for each in state_of(play).ground if each.arm == act.using)
        return next((each for each in ground if act.to is None or each.span == act.to.span), None)

    def arm(self, play: Play, act: TakeAction) -> Arm:
        return catalog.find(play.campaign, Arm, act.using) or Arm(id="thing", name="Thing")

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if self.thing(play, act) else "Nothing of the kind lies on the ground."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        thing, arm = self.thing(play, act), self.arm(play, act)
        if thing and spot_range(play, play.place(act.who), Spot(span=thing.span)) is None:
            return "It is out of sight."
        if arm.strength > sheet_of(play, act.who).will:
            return f"The {arm.name.lower()} is too heavy: it needs Will {arm.strength}."
        return pinned(play, act.who)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        spans = play.scene.spans
        seen = dict.fromkeys((each.arm, each.span) for each in state_of(play).ground if spans[each.span].known)
        return [act.but(using=arm, to=Spot(span=span)) for arm, span in seen][:20] or [act]

    def card(self, play: Play, act: TakeAction) -> str:
        return f"{act.using}:{act.to.span}" if act.to else ""

    def title(self, play: Play, act: TakeAction) -> str:
        return f"Fetch {self.arm(play, act).name.lower()}"

    def remarks(self, play: Play, act: TakeAction) -> str:
        return f"from {span_name(play, act.to.span)}" if act.to else ""

    async def run(self, play: Play, act: TakeAction) -> None:
        who, thing, arm = act.who, self.thing(play, act), self.arm(play, act)
        assert thing is not None
        sheet, mine = sheet_of(play, who), stats(play, who)
        say(play, f"{{0}}'s unseen beast fetches the {arm.name.lower()}", who)
        lift(play, who, thing)
        if arm.hands_at(sheet.strength) <= mine.free_hands and arm.strength <= sheet.strength:
            rearm(play, who, (*sheet.held, arm.id))
        elif fit_slots((*mine.held, *mine.stowed, arm)):
            rearm(play, who, sheet.held, (*sheet.stowed, arm.id))
            remark(play, who, "{0} stows it")
        else:
            lay(play, arm.id, play.place(who).span, thing.charges, thing.owner)
            remark(play, who, "It drops it at {0}'s feet")
