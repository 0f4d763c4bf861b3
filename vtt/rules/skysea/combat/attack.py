"""An attack, from the roll to the last counterattack. Abilities come in through hooks, and none is named here."""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial

from vtt.engine import Die, Line, Option, Outcome, Play
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviours
from vtt.rules.skysea.character.armaments import melee_arms
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.costs import FREE, Cost, cant_pay, cost_words, pay
from vtt.rules.skysea.combat.damage import armor_of, change, is_up
from vtt.rules.skysea.combat.holds import held_afar, shove_offer
from vtt.rules.skysea.combat.log import note
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import come_out, fight_of, find, hidden_from, set_state, state_of
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.range import on_high, out_of_range, range_between, sheltered

MOST_FREE_COUNTERS = 20
COUNTERATTACK = "Strike back at whoever missed you in melee. Your miss can be countered in turn."
_TEXTS = {
    "melee": "{0} attacks {1}",
    "counterattack": "{0} counterattacks {1}",
    "jump-attack": "{0} jumps down on {1}",
    "ranged": "{0} shoots at {1}",
    "throw": "{0} throws at {1}",
    "grab": "{0} grabs at {1}",
}
_FAMILY = {"counterattack": "melee", "jump-attack": "melee", "throw": "ranged"}


class Attack(Check):
    words = {"success": "hit", "partial": "block", "failure": "miss"}  # noqa: RUF012
    times = 1
    """The damage's multiplier, before Armor."""
    pierce = 0
    retry: Modifier | None = None
    """The modifier with which a miss is rolled again, once."""
    before_follow_ups: Callable[[Outcome], Awaitable[None]] | None = None
    answer: "Attack | None" = None
    exchanges = 0
    grappling = False
    """The attack follows a Grab."""

    def __init__(
        self,
        play: Play,
        by: str,
        name: str,
        weapon: Arm,
        targets: Sequence[str],
        *,
        sides: int | None = None,
        edge: Iterable[Modifier] = (),
        options: Sequence[str] = (),
        chain: tuple[str, ...] = (),
    ) -> None:
        super().__init__(play, by, "attack", name, targets, edge=edge, options=options, chain=chain)
        self.weapon, self.text = weapon, _TEXTS.get(name, "{0} attacks {1}")
        if play.narrate and name in _TEXTS and name != "grab":
            self.tool, self.called = f"{weapon.name}: ", "attack" if name in ("melee", "ranged") else ""
        family = _FAMILY.get(name, name)
        self.names.append(family)
        self.melee, self.ranged = family == "melee", family == "ranged"
        self.provokes = self.melee or name == "grab"
        properties = weapon.properties
        self.guard_damage = 0 if name == "grab" else 2 if "massive" in properties else 1
        self.most_life: int | None = None
        if name == "grab" or "psychic" in properties:
            self.most_life = 0
        elif "blunted" in properties:
            self.most_life = 2 if sheet_of(play, by).strength >= 3 else 1
        self.follow_ups: list[tuple[tuple[Outcome, ...], Callable[[], Attack]]] = []
        self.dropped: list[str] = []
        if sides:
            self.dice = [Die("attack", sides)]
        if self.ranged:
            self.shoot()
        unaware = [target for target in targets if hidden_from(play, by, target)]
        if len(unaware) == len(targets):
            self.add_die("maneuver")
        elif not self.extra:
            self.surprised = unaware

    def shoot(self) -> None:
        self.ranged, self.kind = True, "shot"
        self.add("range", -(range_between(self.play, self.by, self.target) or 1))
        if on_high(self.play, self.by, self.target):
            self.add_die("maneuver")

    def wielding(self, technique: Behaviour) -> bool:
        """Whether the attack is made with the technique's own weapon, in hand."""
        return "throw" not in self.names and (not technique.arms or self.weapon.id in technique.arms)

    def could_be_spoiled(self, target: str, by: int) -> bool:
        wounds = by > 0 and self.outcome(target) == "success" and self._wound(target, by)[0] < self._wound(target)[0]
        return wounds or super().could_be_spoiled(target, by)

    def consequences(self) -> Hashable:
        return tuple([self._wound(who)[0] if how == "success" else how for who, how in self.outcomes.items()])

    def _wound(self, target: str, less: int = 0) -> tuple[int, Line | None]:
        """The Life that a hit takes, with its arithmetic."""
        if self.most_life == 0:
            return 0, None
        result, guard = self.result(target) - less, sheet_of(self.play, target).guard
        armor = max(0, armor_of(self.play, target) - self.pierce)
        life = max(0, (result - guard) * self.times - armor)
        most = life if self.most_life is None else self.most_life * self.times
        if not self.play.narrate:
            return min(life, most), None
        excess = f"{result} − Guard {guard}" if self.times == 1 else f"({result} − Guard {guard}) × {self.times}"
        return min(life, most), Line(
            text=f"{excess} − Armor {armor} = {life} Life" + f", at most {most}" * (most < life)
        )

    async def _land(self, target: str, outcome: Outcome) -> None:
        play, guard, life, awareness = self.play, self.guard_damage, 0, 0
        if outcome == "success":
            life, line = self._wound(target)
            if line:
                note(play, target, line)
            if "psychic" in self.weapon.properties:
                guard, awareness = guard + 1, 1
        elif hooks := behaviours(play, self.by, "blocked"):
            question = f"{play.name(target)} blocks {play.name(self.by)}'s attack"
            if await window(
                play,
                "blocked",
                lambda: question,
                lambda: [o for h in hooks for o in h.blocked(self)],
                between=(self.by, target),
            ):
                return
        guard *= self.times
        for each in behaviours(play, target, "guard_spared"):
            guard -= each.guard_spared(self, outcome)
        stood = sheet_of(play, target).life
        change(play, target, life=-life, guard=-max(0, guard), awareness=-awareness)
        if 0 < stood <= life:
            self.dropped.append(target)

    async def _exchange(self) -> Outcome:
        play = self.play
        await self.roll()
        if self.retry and self.outcome(self.target) == "failure":
            self.tell(self.text, final=False)
            self.add(*self.retry)
            self.text, self.provokes = "{0} tries again at {1}", False
            await self.throw()
        outcome = self.tell(self.text)
        for target, result in self.outcomes.items():
            if result != "failure":
                await self._land(target, result)
        if self.before_follow_ups:
            await self.before_follow_ups(outcome)
        await self.follow_through()
        for target in self.targets:
            for each in behaviours(play, target, "after_attacked"):
                await each.after_attacked(target, self)
        if play.narrate and (self.melee or self.provokes):
            _engage(play, self.by, self.target)
        if (self.melee and outcome != "success") or (self.provokes and outcome == "failure"):
            await window(
                play, "after-attack", self._question, partial(self._answers, outcome), between=(self.by, self.target)
            )
        for outcomes, make in self.follow_ups:
            if outcome in outcomes and can_strike(play, self.by, self.target):
                again = make()
                again.warned = self.warned
                await again.resolve()
        return outcome

    async def resolve(self) -> Outcome:
        """The attack and the chain of counterattacks after it. A loop, since a chain may be long."""
        outcome, answer = await self._exchange(), self.answer
        while answer:
            await answer._exchange()
            answer = answer.answer
        return outcome

    def _question(self) -> str:
        attacker, target = self.play.name(self.by), self.play.name(self.target)
        missed = self.outcomes[self.target] == "failure"
        return f"{attacker} misses {target}" if missed else f"{target} blocks {attacker}"

    def _answers(self, outcome: Outcome) -> Iterator[Offer]:
        play, who, attacker = self.play, self.target, self.by
        fast = self.melee and bool(find(play, "standing-fast", who))
        if not (fast or outcome == "failure") or not can_strike(play, who, attacker):
            return
        if outcome == "failure" and self.provokes and not find(play, "held", who) and role_of(play, who).combatant:
            free = fast or "free-counter" in stats(play, who).gifts
            if self.exchanges < MOST_FREE_COUNTERS or not free:
                yield from self._counters(who, FREE if free else {"guard": 1})
        if fast:
            yield from shove_offer(play, who, attacker, "Shove back", self.chain)

    def _counters(self, who: str, cost: Cost) -> Iterator[Offer]:
        play = self.play
        if cant_pay(play, who, cost):
            return

        async def counter(weapon: Arm, *options: str) -> None:
            come_out(play, self.by)
            answer = Attack(play, who, "counterattack", weapon, (self.by,), options=options, chain=self.chain)
            answer.lines += pay(play, who, cost, "Counterattack")
            answer.exchanges, self.answer = self.exchanges + 1, answer
            come_out(play, who)

        first, *others = melee_arms(play, who)
        words = cost_words(cost) or "free"
        option = Option(who, "counterattack", "Counterattack", words, COUNTERATTACK, first.id, on=self.by)
        yield Offer(option, partial(counter, first))
        if not play.narrate:
            return
        trial = Attack(play, who, "counterattack", first, (self.by,))
        ways: list[tuple[str, str, str, Callable[[], Awaitable[None]]]] = [
            (each.ability.id, each.ability.name, cost_words(each.cost), partial(counter, first, each.ability.id))
            for each in behaviours(play, who, "declare")
            if each.suits(trial) and not cant_pay(play, who, each.cost)
        ]
        spare = {arm.id: arm for arm in others[:-1] if arm.id != first.id}
        ways += [(arm.id, arm.name, "", partial(counter, arm)) for arm in spare.values()]
        for variant, name, more, take in ways:
            label = "Counter with…" if ways[1:] else f"Counter with {name}"
            price = words if ways[1:] else " and ".join(filter(None, [cost_words(cost), more])) or "free"
            entry = f"{name} (+{more})" if more else name
            yield Offer(Option(who, "counterattack", label, price, COUNTERATTACK, variant, entry), take)


def _engage(play: Play, a: str, b: str) -> None:
    fight = fight_of(play)
    now = fight.round if fight else 0
    recent = [each for each in state_of(play).engaged if each[2] >= now - 1 and {each[0], each[1]} != {a, b}]
    set_state(play, engaged=(*recent[-60:], (a, b, now)))


def can_strike(play: Play, who: str, target: str) -> bool:
    """Whether a free melee attack is possible now."""
    if not (is_up(play, who) and is_up(play, target)):
        return False
    return not (out_of_range(play, who, target, 1) or sheltered(play, who, target) or held_afar(play, who))


def free_attack(
    play: Play, who: str, target: str, *edge: Modifier, options: Sequence[str] = (), chain: tuple[str, ...] = ()
) -> Attack:
    """A melee attack with the default weapon; a close one, for someone who is held."""
    weapon = melee_arms(play, who, close=bool(find(play, "held", who)))[0]
    return Attack(play, who, "melee", weapon, (target,), edge=edge, options=options, chain=chain)
