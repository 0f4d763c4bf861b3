"""The arithmetic of one roll, from its declaration to its outcomes. `check_text` has its words."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from vtt.engine import Adjustment, Die, Line, Outcome, Play, Roll
from vtt.engine.adjustment import OpenRoll
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviours, watchers
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.costs import cant_pay, pay
from vtt.rules.skysea.combat.state import hidden_from, state_of
from vtt.rules.skysea.rolls import check_text
from vtt.rules.skysea.rolls.ideals_and_lore import inspirations
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.terms import OPPOSED_BY, ActionDie

_FOR_DEAR_LIFE = ("survive", "return")
"""Conditions leave these rolls alone: a −1 would put the 6 that they need out of a d6's reach."""


class Modifier(NamedTuple):
    name: str
    amount: int


class Marks(NamedTuple):
    """A challenge's two numbers."""

    threat: int = 2
    difficulty: int = 5
    names: tuple[str, str] = ("threat", "difficulty")


def grade(result: int, low: int, high: int) -> Outcome:
    """Rolls beat, they don't meet; and success supersedes failure."""
    return "success" if result > high else "partial" if result > low else "failure"


class Check:
    """A roll against creatures, against a challenge, or against nothing. Abilities change it through its fields."""

    words: dict[Outcome, str] = {"success": "success", "partial": "partial", "failure": "failure"}  # noqa: RUF012
    kind = "action"
    called = ""
    """The roll's title, where that is not the first of its `names`."""
    tool = ""
    """The words that stand before the dice in the log."""
    challenge: Marks | None = None
    aside = False
    """A reaction, or one roll of many: its outcome is not the action's."""
    warned = False
    """The window before the roll was held already, for a whole group."""
    added: Die | None = None
    """A die that is added to the action die, except against those who are `unfooled`."""
    unfooled: Sequence[str] = ()
    surprised: Sequence[str] = ()
    """The unaware among several targets: against them alone the Maneuver die counts too."""
    lower: Die | None = None
    """The result is no higher than this die, unless a bonus die is."""
    foiled_at: Modifier | None = None
    """A named number: a result no higher than that fails, whatever the target's numbers."""
    nearby: Sequence[str] = ()
    """Those adjacent to the target, for an ability that spreads."""
    certain: Outcome | None = None
    """The outcome, whatever is rolled."""

    def __init__(
        self,
        play: Play,
        by: str,
        die: ActionDie,
        name: str,
        targets: Sequence[str] = (),
        *,
        edge: Iterable[Modifier] = (),
        options: Sequence[str] = (),
        chain: tuple[str, ...] = (),
    ) -> None:
        self.play, self.by, self.die, self.targets = play, by, die, targets
        self.names = [name, die]
        self.options = options
        self.chain = chain
        """The abilities whose effects led to this roll."""
        self.dice = [Die(die, stats(play, by).dice[die])]
        """The dice that are summed."""
        self.extra: list[Die] = []
        self.inspired: list[tuple[str, Die]] = []
        self.modifiers = [each for each in edge if each.amount]
        self.against: dict[str, list[Modifier]] = {}
        self.dodges: dict[str, int] = {}
        self.declared: list[Behaviour] = []
        self.used: list[tuple[str, str]] = []
        """Who has used which reaction on this roll."""
        self.on_roll: list[Callable[[Check], None]] = []
        """What was declared against the roll in the window before the roll."""
        self.when_told: list[Callable[[], None]] = []
        self.when_foiled: list[Callable[[], None]] = []
        self.lines: list[Line] = []
        self.outcomes: dict[str, Outcome] = {}
        self._own = self.best_extra = self._added = self._low = self._sly = self.best_bonus = 0
        self.thrown: list[tuple[Die, int]] = []
        self._rolls: list[Roll] = []
        self._shaped = False
        self._open: OpenRoll | None = None

    def as_challenge(self, marks: Marks) -> "Check":
        self.challenge = marks
        self.names.append("challenge")
        return self

    @property
    def target(self) -> str:
        return self.targets[0] if self.targets else self.by

    def add_die(self, die: ActionDie) -> None:
        """Roll another of the creature's action dice too, and keep the higher. It has only one of each."""
        if all(each.name != die for each in self.extra):
            self.extra.append(Die(die, stats(self.play, self.by).dice[die]))

    def add(self, name: str, amount: int) -> None:
        if amount:
            self.modifiers.append(Modifier(name, amount))

    def adjust(self, adjustment: Adjustment | None) -> "Check":
        """The roll with what the GM adds to it."""
        if adjustment:
            self.add("from the GM", adjustment.modifier)
            self.extra += adjustment.dice
            self.lines += adjustment.lines
        return self

    def shaped(self) -> "Check":
        """The roll with the dice and modifiers of the roller's abilities, passive and declared."""
        if not self._shaped:
            self._shaped, play = True, self.play
            for each in behaviours(play, self.by, "shape"):
                each.shape(self)
            for each in behaviours(play, self.by, "declare") if self.options else ():
                if each.ability.id in self.options and each.suits(self) and not cant_pay(play, self.by, each.cost):
                    self.declared.append(each)
                    each.declare(self)
        return self

    def undeclared(self) -> tuple[str, ...]:
        """The options that are left for the roll that follows."""
        return tuple(name for name in self.options if all(each.ability.id != name for each in self.declared))

    # What the roll comes to

    def own_modifiers(self) -> list[Modifier]:
        """Those that owe nothing to anyone else's sheet."""
        conditions = self.play.campaign.creatures[self.by].active_conditions
        if not conditions or self.names[0] in _FOR_DEAR_LIFE:
            return self.modifiers
        return [*self.modifiers, *(Modifier(each.name, each.modifier) for each in conditions)]

    def modifiers_against(self, target: str) -> list[Modifier]:
        play, by = self.play, self.by
        found = self.own_modifiers() + self.against.get(target, [])
        dodge, attack = self.dodges.get(target, 0), self.die == "attack"
        for row in state_of(play).lasting:
            if row.boon:
                boon = row.boon
                if row.on == by and (not boon.on or any(name in boon.on for name in self.names)):
                    found.append(Modifier(boon.name, int(boon.rolls)))
                if attack and row.on == target:
                    found.append(Modifier(boon.name, int(boon.attacks_against)))
            elif row.kind == "evading":
                dodge = max(dodge, row.amount) if attack and row.on == target else dodge
            elif (condition := CONDITIONS[row.kind]).modifier_name:
                found.append(Modifier(condition.modifier_name, condition.modifier(play, row, by, target, self.die)))
        if dodge:
            found.append(Modifier("Evade", -dodge))
        return found

    def kept(self, target: str) -> int:
        """What the dice come to."""
        sly = self._sly if target in self.surprised else 0
        best = max(self._own + (0 if target in self.unfooled else self._added), self.best_extra, sly)
        return max(min(best, self._low) if self._low else best, self.best_bonus)

    def result(self, target: str | None = None) -> int:
        target = target or self.target
        return self.kept(target) + sum([each.amount for each in self.modifiers_against(target)])

    def marks(self, target: str) -> tuple[int, int]:
        """The numbers to beat for a partial, and for a success."""
        if self.challenge:
            return self.challenge[:2]
        attribute, defense = OPPOSED_BY[self.die]
        sheet = sheet_of(self.play, target)
        return getattr(sheet, attribute), getattr(sheet, defense)

    def foiled(self, target: str) -> bool:
        return self.foiled_at is not None and self.result(target) <= self.foiled_at.amount

    def outcome(self, target: str) -> Outcome:
        if self.certain or self.foiled(target):
            return self.certain or "failure"
        return grade(self.result(target), *self.marks(target))

    @property
    def saves_a_life(self) -> bool:
        return self.names[0] in (*_FOR_DEAR_LIFE, "catch-hold", "rescue", "first-aid")

    @property
    def falls_short(self) -> bool:
        """Whether a higher die would be of use. It is not to one who catches hold or rescues, after a partial."""
        if not (self.targets or self.challenge) or self.target not in self.play.scene.placements:
            return False
        outcome = self.outcome(self.target)
        return outcome == "failure" or (outcome == "partial" and self.names[0] not in ("catch-hold", "rescue"))

    def could_be_spoiled(self, target: str, by: int) -> bool:
        """Whether taking this much off the roll would spare the target anything."""
        now = self.outcome(target)
        return by > 0 and now != "failure" and grade(self.result(target) - by, *self.marks(target)) != now

    # Rolling

    @property
    def unopposed(self) -> bool:
        """A maneuver against those who are unaware succeeds with no roll."""
        if self.die != "maneuver" or self.challenge or not self.targets:
            return False
        return all(hidden_from(self.play, self.by, target) for target in self.targets)

    async def roll(self) -> None:
        """Pay, throw the dice, and hold the reaction windows."""
        for each in self.shaped().declared:
            self.lines += pay(self.play, self.by, each.cost, each.ability.name)
        if not self.unopposed:
            self.adjust(self.play.take_adjustment(self.by))
            self._open = self._opened()
            if not self.warned and self.die == "attack":
                await warn([self])
            for declared in self.on_roll:
                declared(self)
            await self.throw()

    def _opened(self) -> OpenRoll:
        return self.play.open_roll(self.by, check_text.purpose(self) if self.play.narrate else "")

    async def throw(self) -> None:
        """Throw the dice, or throw them again, and leave the roll open."""
        opened, self._open = self._open or self._opened(), None
        self.thrown, self._rolls, self.best_extra, self._low, self.best_bonus = [], [], 0, 0, 0
        if self.added or len(self.dice) > 1:
            self._own = sum(await self._ask(self.by, self.dice, "sum"))
            self._added = sum(await self._ask(self.by, [self.added], "sum")) if self.added else 0
            self.best_extra = max(await self._ask(self.by, self.extra)) if self.extra else 0
        else:
            self._own = max(await self._ask(self.by, self.dice + self.extra))
        if self.surprised:
            self._sly = max(await self._ask(self.by, [Die("maneuver", stats(self.play, self.by).dice["maneuver"])]))
        for helper, die in self.inspired:
            self.best_bonus = max(self.best_bonus, *await self._ask(helper, [die]))
        if self.lower:
            await self.roll_lower(self.lower)
        play, late, so_far = self.play, partial(check_text.headline, self), partial(check_text.outcome_so_far, self)
        while self._reopens() and await window(play, "late-roll", late, self._late_offers, late=True):
            pass
        opened.landed = True
        if any(given := opened.adjustment):
            self.adjust(given)
            if given.dice:
                self.best_extra = max(self.best_extra, *await self._ask(self.by, list(given.dice)))
        rolled = partial(check_text.open_roll, self)
        while self.targets and await window(
            play,
            "open-roll",
            so_far,
            self._open_offers,
            rolled=rolled,
            pass_label="Let it stand",
            between=(self.by, *self.targets),
        ):
            pass

    async def roll_lower(self, die: Die) -> None:
        self.lower = die
        self._low = max(await self._ask(self.by, [die]))

    async def _ask(self, who: str, dice: list[Die], reads: str = "highest") -> tuple[int, ...]:
        why = check_text.purpose(self) if self.play.narrate else ""
        roll = Roll(who, tuple(dice), why, "sum" if reads == "sum" else "highest")
        self._rolls.append(roll)
        faces = await roll
        if self.play.narrate:
            self.thrown += zip(dice, faces, strict=True)
        return faces

    def _reopens(self) -> bool:
        """Whether late offers are made. A forecast makes them only where an ideal might be invoked."""
        play = self.play
        if not play.whole_fight:
            return play.narrate
        sheet = sheet_of(play, self.by)
        return bool(self.saves_a_life or (self.targets and sheet.ideals and sheet.spirit)) and self.falls_short

    def _open_offers(self) -> list[Offer]:
        return [offer for owner, each in watchers(self.play, "roll_open") for offer in each.roll_open(owner, self)]

    def _late_offers(self) -> Iterator[Offer]:
        yield from inspirations(self)
        for each in behaviours(self.play, self.by, "roll_late"):
            yield from each.roll_late(self)

    async def inspire(self, who: str, die: Die) -> None:
        """Add a bonus die to the open roll."""
        self.inspired.append((who, die))
        self.best_bonus = max(self.best_bonus, *await self._ask(who, [die]))

    def tell(self, text: str, *, final: bool = True) -> Outcome:
        """Settle the outcomes, and log the roll. Returns the outcome against the main target."""
        play, graded = self.play, self.targets or ((self.by,) if self.challenge else ())
        unaware = self.die == "maneuver" and not self.challenge
        self.outcomes = {
            who: "success" if unaware and hidden_from(play, self.by, who) else self.outcome(who) for who in graded
        }
        outcome = self.outcomes.get(self.target)
        if outcome and final and not self.aside:
            play.results.setdefault("outcome", outcome)
        if play.narrate:
            check_text.log_roll(self, text, outcome)
        elif self.outcomes and not play.whole_fight and not self._result_wanted():
            reading = self.consequences(), self.foiled(self.target)
            for roll in self._rolls:
                roll.read_as(reading)
        for then in (*self.when_told, *self.when_foiled) if self.foiled(self.target) else self.when_told:
            then()
        return outcome or "success"

    def consequences(self) -> Hashable:
        """All that follows from the dice, once they are told. The odds merge the falls that agree in it."""
        return tuple(self.outcomes.values())

    def _result_wanted(self) -> bool:
        """Whether something will still read the result itself."""
        play = self.play
        return bool(self.when_told) or any(
            each.reads_results for who in (self.by, *self.targets) for each in behaviours(play, who)
        )

    async def follow_through(self) -> None:
        for each in behaviours(self.play, self.by, "after_roll"):
            await each.after_roll(self)

    async def make(self, text: str) -> Outcome:
        """The whole roll. In the text, {0} is the roller and {1} the targets."""
        await self.roll()
        outcome = self.tell(text)
        await self.follow_through()
        return outcome


async def warn(checks: list[Check]) -> None:
    """The one window before any number of attacks are rolled."""
    if not checks:
        return
    play, question = checks[0].play, partial(check_text.warning, checks)

    def gather() -> list[Offer]:
        return [offer for owner, each in watchers(play, "before_roll") for offer in each.before_roll(owner, checks)]

    between = checks[0].by, *(target for check in checks for target in check.targets)
    while await window(play, "before-roll", question, gather, pass_label="Let it roll", between=between):
        pass
