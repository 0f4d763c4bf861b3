"""Abilities that a pack builds from parts: when they apply, are offered, or can be taken as an action."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial

from vtt.engine import Die, Option, Outcome, Play, Topic
from vtt.rules.skysea.abilities.from_packs.circumstances import unmet
from vtt.rules.skysea.abilities.from_packs.effects import Use, link
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour, behaviours
from vtt.rules.skysea.abilities.implements import spent, use_charge
from vtt.rules.skysea.actions.attacks import behind_cover, cant_attack_held, lies_helpless
from vtt.rules.skysea.actions.base import ActionRule, TakeAction, note_cost
from vtt.rules.skysea.character.sheet import amount_for, sheet_of
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.costs import Cost, cant_pay, cost_words, pay
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.state import held_by
from vtt.rules.skysea.content.ability_schema import Trigger
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Ability, Arm
from vtt.rules.skysea.rolls.check import Check, Marks, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.range import friendly, within

_HOOKS: dict[Trigger, tuple[str, ...]] = {
    "passive": ("shape", "after_roll"),
    "declared": ("declare", "after_roll"),
    "action": (),
    "attacked": ("roll_open",),
    "ally-attacked": ("roll_open",),
    "after-attack": ("after_roll",),
    "drops-foe": ("after_roll",),
    "after-attacked": ("after_attacked",),
    "dropped": ("after_attacked",),
    "turn-start": ("turn_starts",),
}


def _sharpen(ability: Ability, check: Check, *, modifier: bool = True) -> None:
    if isinstance(ability.extra_die, int):
        check.extra.append(Die("bonus", ability.extra_die))
    elif ability.extra_die:
        check.add_die(ability.extra_die)
    if modifier:
        check.add(ability.name, amount_for(sheet_of(check.play, check.by), ability.modifier))
    if isinstance(check, Attack):
        check.pierce += ability.pierce


def own_roll(
    play: Play, ability: Ability, owner: str, targets: Sequence[str], options: Sequence[str] = ()
) -> Check | None:
    """An ability's roll: against the targets, or a plain challenge when they are the owner or a friend."""
    if ability.roll is None:
        return None
    if ability.strikes is not None and targets:
        weapon = Arm(id=ability.id, name=ability.name, properties=ability.strikes)
        check: Check = Attack(
            play, owner, "ranged" if "ranged" in ability.strikes else "ability", weapon, targets, options=options
        )
    elif targets and not friendly(play.creature(owner), play.creature(targets[0])):
        check = Check(play, owner, ability.roll, "ability", targets, options=options)
    else:
        check = Check(play, owner, ability.roll, "ability", options=options).as_challenge(Marks())
    check.called = ability.name
    _sharpen(ability, check, modifier=ability.trigger not in ("attacked", "ally-attacked"))
    return check


async def carry_out(use: Use, check: Check | None, outcomes: dict[str, Outcome | None]) -> None:
    """Make the ability's own roll, if it has one, and apply its effects."""
    play, owner = use.play, use.owner
    others = [who for who in outcomes if who != owner]
    text = "{0} uses " + use.ability.name
    if check is None:
        say(play, text + (" on {1}" if others else ""), owner, *others)
    else:
        check.chain, text = use.chain, text + (" on {1}" if check.targets else "")
        check.when_told.append(lambda: setattr(use, "roll", check.result()))
        if isinstance(check, Attack):
            check.text = text
        outcome = await (check.resolve() if isinstance(check, Attack) else check.make(text))
        outcomes = {who: check.outcomes.get(who, outcome) for who in outcomes}
    use_charge(play, owner, use.ability.id)
    await use.apply(outcomes)


@behaviour(None)
class PackBehaviour(Behaviour):
    def __init__(self, ability: Ability, arms: tuple[str, ...]) -> None:
        super().__init__(ability, arms)
        self.cost = ability.cost
        self.reads_results = bool(re.search(r'"-?roll"[,}]', ability.model_dump_json()))
        if ability.cost and ability.trigger not in ("action", "declared"):
            self.reactions = (Topic(ability.id, ability.name, ability.text),)

    def does(self, hook: str) -> bool:
        one = self.ability
        acts = one.effects or one.success or one.partial or one.failure
        if one.trigger == "passive" and not (acts or one.modifier or one.extra_die or one.pierce):
            return False
        return hook in _HOOKS[one.trigger]

    def cant_use(self, play: Play, owner: str, other: str, weapon: Arm | None = None) -> str | None:
        """Why the ability's `arms`, `when` or charges don't allow it."""
        arms = self.ability.arms
        if arms and not (weapon.id in arms if weapon else any(arm in arms for arm in sheet_of(play, owner).held)):
            return "Needs its weapon in hand."
        word = unmet(play, self.ability.when, owner, other)
        return f"Only when: {word.replace('-', ' ')}." if word else spent(play, owner, self.ability.id)

    def goes_with(self, owner: str, other: str, check: Check) -> bool:
        one, mine = self.ability, isinstance(check, Attack) and check.by == owner
        if (one.on and not any(name in one.on for name in check.names)) or check.chain[-1:] == (link(owner, one),):
            return False
        weapon = check.weapon if isinstance(check, Attack) and mine else None
        return not (weapon and self.arms and weapon.id not in self.arms) and not self.cant_use(
            check.play, owner, other, weapon
        )

    # On the owner's rolls

    def shape(self, check: Check) -> None:
        if self.suits(check):
            self.declare(check)

    def suits(self, check: Check) -> bool:
        return self.goes_with(check.by, check.target, check)

    def declare(self, check: Check) -> None:
        check.used.append((check.by, self.ability.id))
        _sharpen(self.ability, check)

    async def after_roll(self, check: Check) -> None:
        one, play, owner = self.ability, check.play, check.by
        if one.trigger in ("passive", "declared"):
            if (owner, one.id) in check.used:
                use_charge(play, owner, one.id)
                use = Use(play, one, owner, check.chain, check.result())
                await use.apply(check.outcomes or {owner: None})
        elif isinstance(check, Attack):
            for target in check.dropped if one.trigger == "drops-foe" else check.targets:
                await self._trigger(owner, target, check, check.outcomes[target])

    # On attacks

    async def after_attacked(self, owner: str, attack: Attack) -> None:
        if self.ability.trigger == "after-attacked" or owner in attack.dropped:
            await self._trigger(owner, attack.by, attack, attack.outcomes[owner])

    async def _trigger(self, owner: str, other: str, attack: Attack, outcome: Outcome) -> None:
        one, play = self.ability, attack.play

        def offers() -> Iterator[Offer]:
            able = is_up(play, owner) or (one.trigger == "dropped" and owner in play.scene.placements)
            if able and (not one.outcomes or outcome in one.outcomes) and self.goes_with(owner, other, attack):
                use = partial(self._use, play, owner, other, attack.chain, outcome, attack.result())
                yield from self._offer(play, owner, use)

        question = f"{play.name(attack.by)}'s attack on {play.name(attack.target)} is a {attack.words[outcome]}"
        await window(play, "ability", lambda: question, offers)

    def roll_open(self, owner: str, check: Check) -> Iterator[Offer]:
        one, play = self.ability, check.play
        if (
            not isinstance(check, Attack)
            or (owner, one.id) in check.used
            or owner == check.by
            or not is_up(play, owner)
        ):
            return
        me = play.creature(owner)
        if one.trigger == "attacked":
            shielded = [owner] if owner in check.targets else []
        else:
            friends = (who for who in check.targets if who != owner and friendly(me, play.creature(who)))
            shielded = [who for who in friends if within(play, owner, who, one.range)]
        if not shielded or not self.goes_with(owner, check.by, check):
            return

        async def react() -> None:
            check.used.append((owner, one.id))
            use = await self._use(play, owner, check.by, check.chain, None, check.result())
            for who in shielded:
                check.against.setdefault(who, []).append(Modifier(one.name, use.amount(one.modifier)))

        most = 99 if one.roll or one.effects else -amount_for(sheet_of(play, owner), one.modifier, 99)
        matters = bool(one.effects) or any(check.could_be_spoiled(who, most) for who in shielded)
        yield from self._offer(play, owner, react, matters)

    async def turn_starts(self, play: Play, owner: str) -> None:
        def offers() -> Iterable[Offer]:
            use = partial(self._use, play, owner, owner, (), None, 0)
            return () if self.cant_use(play, owner, owner) else self._offer(play, owner, use)

        await window(play, "ability", lambda: f"{play.name(owner)}'s turn starts", offers)

    def _offer(
        self, play: Play, owner: str, take: Callable[[], Awaitable[object]], matters: bool = True
    ) -> Iterator[Offer]:
        """One with a cost is offered; one without applies itself."""
        one, price = self.ability, cost_words(self.cost)
        if not cant_pay(play, owner, self.cost):
            yield Offer(Option(owner, one.id, one.name, price, one.text, matters=matters), take, automatic=not price)

    async def _use(
        self, play: Play, owner: str, other: str, chain: tuple[str, ...], outcome: Outcome | None, roll: int
    ) -> Use:
        use, told = Use(play, self.ability, owner, chain, roll), len(play.events)
        paid = pay(play, owner, self.cost)
        if check := own_roll(play, self.ability, owner, (other,)):
            check.aside = True
        await carry_out(use, check, {other: outcome})
        note_cost(play, owner, told, paid)
        return use


class PackAction(ActionRule):
    """An ability whose trigger is `action`, with one target or none."""

    id, name, rank = "ability", "That ability", 18

    def granted_by(self, play: Play, act: TakeAction) -> PackBehaviour | None:
        mine = (each for each in behaviours(play, act.who) if isinstance(each, PackBehaviour))
        return next((each for each in mine if each.ability.id == act.ability and self.fits(each.ability)), None)

    def fits(self, ability: Ability) -> bool:
        return ability.trigger == "action" and (ability.target == "foes") == self.several

    def ability(self, play: Play, act: TakeAction) -> Ability:
        if granted := self.granted_by(play, act):
            return granted.ability
        return Ability(id="ability", name=name_of(play.campaign, Ability, act.ability or "it"))

    def bare(self, play: Play, who: str) -> Iterable[TakeAction]:
        mine = (each.ability for each in behaviours(play, who) if isinstance(each, PackBehaviour))
        return [TakeAction(who=who, action=self.id, ability=one.id) for one in mine if self.fits(one)]

    def not_granted(self, play: Play, act: TakeAction) -> str | None:
        if self.granted_by(play, act):
            return None
        return f"{play.name(act.who)} can't use {self.ability(play, act).name} as an action."

    def aims_of(self, play: Play, act: TakeAction) -> str:
        return {"ally": "friend", "self": ""}.get(self.ability(play, act).target, "foe")

    def reach_of(self, play: Play, act: TakeAction) -> int | None:
        return self.ability(play, act).range

    def suits_fallen(self, play: Play, target: str) -> bool:
        return lies_helpless(play, target) or super().suits_fallen(play, target)

    def price(self, play: Play, act: TakeAction) -> Cost:
        return self.ability(play, act).cost

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        granted, who = self.granted_by(play, act), act.who
        assert granted is not None
        one, targets = granted.ability, self.targets(play, act)
        if one.target == "ally" and not friendly(play.creature(who), play.creature(act.aim)):
            return f"{play.name(act.aim)} is not an ally."
        if one.roll == "maneuver" and (held := held_by(play, who)):
            return held
        if one.strikes is not None and targets:
            covered = behind_cover(play, who, targets[0]) if "ranged" in one.strikes else None
            if reason := cant_attack_held(play, who, Arm(id=one.id, name=one.name, properties=one.strikes)) or covered:
                return reason
        return granted.cant_use(play, who, targets[0] if targets else who)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = own_roll(play, self.ability(play, act), act.who, self.targets(play, act), act.options)
        return (check,) if check else ()

    def title(self, play: Play, act: TakeAction) -> str:
        return self.ability(play, act).name

    def verb(self, play: Play, act: TakeAction) -> str:
        return "{0} uses " + (name_of(play.campaign, Ability, act.ability) if act.ability else "an ability")

    async def run(self, play: Play, act: TakeAction) -> None:
        use, checks = Use(play, self.ability(play, act), act.who, ()), self.checks(play, act)
        await carry_out(use, checks[0] if checks else None, dict.fromkeys(self.targets(play, act) or (act.who,)))


class Sweep(PackAction):
    """One roll against every foe in range."""

    id, several = "sweep", True

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        return self.in_reach(play, act)
