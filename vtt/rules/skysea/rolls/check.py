"""One roll, from declaring it to its outcome against each target."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from vtt.engine import Die, Event, Line, Outcome, Play, Roll, Rolled, plain
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviours, watchers
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.costs import cant_pay, pay
from vtt.rules.skysea.combat.log import names, number, say
from vtt.rules.skysea.combat.state import hidden_from, state_of
from vtt.rules.skysea.rolls.ideals_and_lore import inspirations
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.terms import OPPOSED_BY, ActionDie, signed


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


def _highest(dice: list[str]) -> str:
    return f"{'highest' if dice[2:] else 'higher'} of {', '.join(dice)}" if dice[1:] else dice[0]


class Check:
    """A roll against creatures, against a challenge, or against nothing. Abilities change it through its fields."""

    words: dict[Outcome, str] = {"success": "success", "partial": "partial", "failure": "failure"}  # noqa: RUF012
    kind = "action"
    called = ""
    """Its title, where that is not its first name."""
    tool = ""
    """To stand before the dice in the log."""
    challenge: Marks | None = None
    aside = False
    """A reaction, or one roll of many: its outcome is not the action's."""
    warned = False
    """The window before the roll was held already, for a whole group."""
    added: Die | None = None
    """Added to the action die, except against those who are `unfooled`."""
    unfooled: Sequence[str] = ()
    surprised: Sequence[str] = ()
    """Of several targets, those against whom alone the Maneuver die counts too."""
    lower: Die | None = None
    """The result is no higher than this die, unless a bonus die is."""
    foiled_at: int | None = None
    """A result no higher than this fails, whatever the target's numbers."""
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
        """Summed."""
        self.extra: list[Die] = []
        self.inspired: list[tuple[str, Die]] = []
        self.modifiers = [each for each in edge if each.amount]
        self.against: dict[str, list[Modifier]] = {}
        self.dodges: dict[str, int] = {}
        self.declared: list[Behaviour] = []
        self.used: list[tuple[str, str]] = []
        """Who has used which reaction on this roll."""
        self.on_roll: list[Callable[[Check], None]] = []
        """What was declared against it in the window before the roll."""
        self.when_told: list[Callable[[], None]] = []
        self.when_foiled: list[Callable[[], None]] = []
        self.lines: list[Line] = []
        self.outcomes: dict[str, Outcome] = {}
        self._own = self._other = self._added = self._low = self._sly = self._inspiration = 0
        self._thrown: list[tuple[Die, int]] = []
        self._rolls: list[Roll] = []
        self._shaped = False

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

    def shaped(self) -> "Check":
        """With the dice and modifiers of the roller's abilities, passive and declared."""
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

    def modifiers_against(self, target: str) -> list[Modifier]:
        play, by = self.play, self.by
        found = self.modifiers + self.against.get(target, [])
        dodge, attack = self.dodges.get(target, 0), self.die == "attack"
        for row in state_of(play).lasting:
            if row.boon:
                boon = row.boon
                if row.on == by and (not boon.on or any(name in boon.on for name in self.names)):
                    found.append(Modifier(boon.name, int(boon.rolls)))
                if attack and row.on == target:
                    found.append(Modifier(boon.name, int(boon.attacks_against)))
            elif row.kind == "spellbound" and by != target and (row.on, row.by) in ((by, target), (target, by)):
                found.append(Modifier("Gaze", sheet_of(play, row.by).will * (1 if row.by == by else -1)))
            elif attack and row.on == target:
                if row.kind == "evading":
                    dodge = max(dodge, row.amount)
                elif row.kind == "held":
                    holder = sheet_of(play, row.by)
                    found.append(Modifier("held", holder.strength + (holder.will if "fated" in row.traits else 0)))
        if dodge:
            found.append(Modifier("Evade", -dodge))
        return found

    def kept(self, target: str) -> int:
        """What the dice come to."""
        best = max(self._own + (0 if target in self.unfooled else self._added), self._other)
        best = max(best, self._sly) if target in self.surprised else best
        return max(min(best, self._low) if self._low else best, self._inspiration)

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
        return self.foiled_at is not None and self.result(target) <= self.foiled_at

    def outcome(self, target: str) -> Outcome:
        if self.certain or self.foiled(target):
            return self.certain or "failure"
        return grade(self.result(target), *self.marks(target))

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
            if not self.warned and self.die == "attack":
                await warn([self])
            for declared in self.on_roll:
                declared(self)
            await self.throw()

    async def throw(self) -> None:
        """Throw the dice, or throw them again, and leave the roll open."""
        self._thrown, self._rolls, self._other, self._low, self._inspiration = [], [], 0, 0, 0
        if self.added or len(self.dice) > 1:
            self._own = sum(await self._ask(self.by, self.dice, "sum"))
            self._added = sum(await self._ask(self.by, [self.added], "sum")) if self.added else 0
            self._other = max(await self._ask(self.by, self.extra)) if self.extra else 0
        else:
            self._own = max(await self._ask(self.by, self.dice + self.extra))
        if self.surprised:
            self._sly = max(await self._ask(self.by, [Die("maneuver", stats(self.play, self.by).dice["maneuver"])]))
        for helper, die in self.inspired:
            self._inspiration = max(self._inspiration, *await self._ask(helper, [die]))
        if self.lower:
            await self.roll_lower(self.lower)
        play = self.play
        while play.narrate and await window(play, "late-roll", self._late_question, self._late_offers, late=True):
            pass
        while self.targets and await window(
            play, "open-roll", self._open_question, self._open_offers, rolled=self._lying
        ):
            pass

    async def roll_lower(self, die: Die) -> None:
        self.lower = die
        self._low = max(await self._ask(self.by, [die]))

    async def _ask(self, who: str, dice: list[Die], reads: str = "highest") -> tuple[int, ...]:
        roll = Roll(who, tuple(dice), self._why() if self.play.narrate else "", "sum" if reads == "sum" else "highest")
        self._rolls.append(roll)
        faces = await roll
        if self.play.narrate:
            self._thrown += zip(dice, faces, strict=True)
        return faces

    @property
    def title(self) -> str:
        return self.called or self.names[0].replace("-", " ").title().replace("Run Climb", "Run/Climb")

    def _why(self) -> str:
        seen = [target for target in self.targets if not self.play.staged(target)]
        return f"for {self.title}" + (f" against {names(self.play, seen)}" if seen else "")

    def _open_offers(self) -> list[Offer]:
        return [offer for owner, each in watchers(self.play, "roll_open") for offer in each.roll_open(owner, self)]

    def _open_question(self) -> str:
        play, outcome = self.play, self.words[self.outcome(self.target)]
        return (
            f"{play.name(self.by)}'s {self.title} on {names(play, self.targets)}: {self.reading()}, so far a {outcome}"
        )

    def _late_question(self) -> str:
        return f"{self.play.name(self.by)}'s {self.title}: {self.reading()}"

    def _late_offers(self) -> Iterator[Offer]:
        yield from inspirations(self)
        for each in behaviours(self.play, self.by, "roll_late"):
            yield from each.roll_late(self)

    async def inspire(self, who: str, die: Die) -> None:
        """Add a bonus die to the open roll."""
        self.inspired.append((who, die))
        self._inspiration = max(self._inspiration, *await self._ask(who, [die]))

    # Telling

    def dice_words(self) -> str:
        """'higher of d6, d8'."""
        own = " + ".join(f"d{die.sides}" for die in (*self.dice, *([self.added] if self.added else ())))
        extra, bonus = [f"d{die.sides}" for die in self.extra], [f"d{die.sides}" for _, die in self.inspired]
        extra += [f"d{stats(self.play, self.by).dice['maneuver']} on the unaware"] if self.surprised else []
        if self.lower:
            return _highest([f"lower of {_highest([own, *extra])} and d{self.lower.sides}", *bonus])
        return _highest([own, *extra, *bonus])

    def reading(self) -> str:
        faces = f" ({', '.join(str(face) for _, face in self._thrown)})" if self._thrown[1:] else ""
        return f"{self.dice_words()}{faces} → {self.kept(self.target)}"

    def preview(self) -> str:
        """The dice and modifiers, before the roll."""
        if self.shaped().unopposed:
            return "Unseen: succeeds with no roll"
        # In the players' view, what comes from a foe's sheet is only a stand-in.
        rows = (row for row in state_of(self.play).lasting if sheet_of(self.play, row.by).secret)
        unknown = [{"spellbound": "Gaze"}.get(row.kind, row.kind) for row in rows if row.on in (self.by, self.target)]
        modifiers = [
            each.name if each.name in unknown else f"{signed(each.amount)} {each.name}"
            for each in self.modifiers_against(self.target)
            if each.amount
        ]
        return " · ".join([self.dice_words(), *modifiers])

    def _sums(self, target: str) -> Iterator[Line]:
        several = f"{self.play.name(target)}: " if self.targets[1:] else ""
        if self.die == "maneuver" and self.targets and hidden_from(self.play, self.by, target):
            yield plain(f"{several}unaware, so it succeeds")
            return
        result = self.result(target)
        steps = [
            f"{'+' if each.amount > 0 else '−'} {abs(each.amount)} {each.name}"
            for each in self.modifiers_against(target)
            if each.amount
        ]
        if steps:
            yield Line(text=f"{several}{self.kept(target)} {' '.join(steps)} = {number(result)}")
        if target not in self.outcomes:
            return
        outcome = self.outcomes[target]
        low, high = self.challenge.names if self.challenge else (name.title() for name in OPPOSED_BY[self.die])
        low, high = (f"{name} {value}" for name, value in zip((low, high), self.marks(target), strict=True))
        verdict = {"success": f"beats {high}", "partial": f"beats {low}, not {high}"}.get(outcome)
        if self.foiled(target):
            verdict = f"doesn't beat Intellect {self.foiled_at}"
        elif self.certain:
            verdict = "can't succeed"
        text = f"{several}{number(result)} {verdict or f'beats neither {low} nor {high}'}"
        yield Line(text=text, safe=several + self.words[outcome] if several else None)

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
            self._log(text, outcome)
        elif self.outcomes and not self._result_wanted():
            gist = self.gist(), self.foiled(self.target)
            for roll in self._rolls:
                roll.read_as(gist)
        for then in (*self.when_told, *self.when_foiled) if self.foiled(self.target) else self.when_told:
            then()
        return outcome or "success"

    def gist(self) -> Hashable:
        """All that follows from the dice, once they are told. The odds merge the falls that agree in it."""
        return tuple(self.outcomes.values())

    def _result_wanted(self) -> bool:
        """Whether something will still read the result itself."""
        play = self.play
        return bool(self.when_told) or any(
            each.reads_results for who in (self.by, *self.targets) for each in behaviours(play, who)
        )

    def _lying(self) -> Event:
        return Event(text=self._late_question(), actor=self.by, dice=self._fallen(), reading=self.reading())

    def _fallen(self) -> tuple[Rolled, ...]:
        kept, summed = self.kept(self.target), self.added or self.dice[1:]
        return tuple(
            Rolled(
                sides=die.sides,
                face=face,
                name=die.name,
                kept=face == kept or bool(summed and kept > max(self._other, self._inspiration)),
            )
            for die, face in self._thrown
        )

    def _log(self, text: str, outcome: Outcome | None) -> None:
        dice = self._fallen()
        reading = self.reading() if dice else ""
        lines = [*self.lines, *([plain(self.tool + reading)] if dice else ())]
        lines += [line for target in self.targets or (self.by,) for line in self._sums(target)]
        self.lines = []
        if outcome and not self.targets[1:]:
            text += f": {self.words[outcome]}"
        details = {"lines": tuple(lines), "outcome": outcome, "dice": dice, "reading": reading, "kind": self.kind}
        say(self.play, text, self.by, *self.targets, **details)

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
    play = checks[0].play

    def question() -> str:
        if checks[1:]:
            return f"{names(play, [check.by for check in checks])} are about to attack"
        return f"{play.name(checks[0].by)} is about to attack {names(play, checks[0].targets)}"

    def gather() -> list[Offer]:
        return [offer for owner, each in watchers(play, "before_roll") for offer in each.before_roll(owner, checks)]

    while await window(play, "before-roll", question, gather, pass_label="Roll"):
        pass
