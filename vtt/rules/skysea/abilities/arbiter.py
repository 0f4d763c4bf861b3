"""Gaze, and the scepters of Commandment, Osmosis and the Evil Eye."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from vtt.engine import Badge, Die, Field, Line, Option, Play, Roll, Rolled, Topic, plain
from vtt.engine.conditions.bearing import roll_modifier
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour, behaviour_named
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.conditions import Condition
from vtt.rules.skysea.combat.costs import FREE, SPIRIT, STAMINA, Cost, cant_pay, cost_words, pay
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import note, remark, say
from vtt.rules.skysea.combat.state import Lasting, find, hidden_from, start, stop, stop_where
from vtt.rules.skysea.display.badges import gazed_numbers
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.range import friendly, within
from vtt.rules.skysea.terms import DIE_SIZES, ActionDie
from vtt.words import listed


class Spellbound(Condition):
    kind, label, reverse, dismissal = "spellbound", "Spellbound", "gazing", "Look away"
    mark, modifier_name = "sight", "Gaze"
    text = "The Will of {1} is added to their rolls against this one, and taken from this one's against them."

    def holds(self, play: Play, row: Lasting) -> bool:
        return super().holds(play, row) and within(play, row.on, row.by, 2)

    def modifier(self, play: Play, row: Lasting, by: str, target: str, die: ActionDie) -> int:
        between = by != target and {by, target} == {row.on, row.by}
        return sheet_of(play, row.by).will * (1 if row.by == by else -1) if between else 0


def _free_cost(play: Play, who: str) -> Cost:
    return SPIRIT if behaviour_named(play, who, "evil-eye") else {"spirit": 1, "awareness": 1}


async def gaze(check: Check) -> None:
    play, who, target = check.play, check.by, check.target
    stop_where(play, lambda row: row.kind == "spellbound" and row.by == who and row.on != target)
    outcome = await check.make("{0} gazes into {1}'s soul")
    if outcome == "failure":
        return
    creature, sheet, shared = play.creature(target), sheet_of(play, target), play.creature(who).in_party
    if shared and not creature.in_party and "mind" not in creature.revealed:
        play.put(creature.but(revealed=(*creature.revealed, "mind")))
    if play.narrate:
        ideals = listed([ideal.title() for ideal in sheet.ideals]) or "no ideal"
        text = f"Holds to {ideals}. {gazed_numbers(sheet)}"
        note(play, target, Line(text=text, safe=text if shared or creature.in_party else None))
    if outcome == "success":
        start(play, Lasting(kind="spellbound", on=target, by=who))
        remark(play, target, "{0} is spellbound")


class Gaze(ActionRule):
    id = needs = "gaze"
    name, does, rank, cost, aims, reach = "Gaze", "{0} gazes at {1}", 14, SPIRIT, "anyone", 2

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return f"{play.name(act.aim)} must be able to see you." if hidden_from(play, act.who, act.aim) else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.check(play, act, "compel", "gaze"),)

    async def run(self, play: Play, act: TakeAction) -> None:
        await gaze(self.checks(play, act)[0])


class FreeGaze(Gaze):
    id, name, rank, stage = "free-gaze", "Free Gaze", 30, None
    remark = "no action"

    def price(self, play: Play, act: TakeAction) -> Cost:
        return _free_cost(play, act.who)


@behaviour("gaze")
class GazeReaction(Behaviour):
    reactions = (Topic("gaze", "Free Gaze", "Gaze at whoever has just rolled against you, to take your Will off it."),)

    def _offer(self, owner: str, other: str, check: Check, matters: bool) -> Iterator[Offer]:
        play, cost = check.play, _free_cost(check.play, owner)
        unseen = hidden_from(play, owner, other) or hidden_from(play, other, owner)
        if (owner, "gaze") in check.used or "gaze" in check.names or unseen or find(play, "spellbound", other, owner):
            return
        if not (is_up(play, owner) and is_up(play, other) and within(play, owner, other, 2)) or cant_pay(
            play, owner, cost
        ):
            return

        async def take() -> None:
            check.used.append((owner, "gaze"))
            look = Check(play, owner, "compel", "gaze", (other,))
            look.aside = True
            look.lines += pay(play, owner, cost)
            await gaze(look)

        label = f"Gaze at {play.name(other)}"
        yield Offer(Option(owner, "gaze", label, cost_words(cost), self.ability.text, matters=matters), take)

    def roll_open(self, owner: str, check: Check) -> Iterable[Offer]:
        play = check.play
        if owner == check.by or owner not in check.targets:
            return ()
        hostile = not friendly(play.creature(owner), play.creature(check.by))
        return self._offer(
            owner, check.by, check, hostile and check.could_be_spoiled(owner, sheet_of(play, owner).will)
        )

    def roll_late(self, check: Check) -> Iterable[Offer]:
        """A Gaze on one's own roll never stops the table, since its use depends on the foe's numbers."""
        return self._offer(check.by, check.target, check, True) if check.target != check.by else ()


class Commanded(Condition):
    """A Commandment. The amount is the turns that are left; `weak` is after a partial."""

    kind, label, upkeep = "commanded", "Commanded", True

    def whose(self, row: Lasting) -> str:
        return row.on

    def holds(self, play: Play, row: Lasting) -> bool:
        return is_up(play, row.on)

    def badges(self, play: Play, rows: list[Lasting]) -> list[Badge]:
        orders = (f"{_order(play, row)}" + (f" ({row.amount} more turns)" if row.amount else "") for row in rows)
        return [Badge(self.kind, self.label, "\n".join(orders), tuple(row.by for row in rows))]

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        who, cost = row.on, FREE if "weak" in row.traits else SPIRIT

        async def resist(sides: int) -> None:
            lines = pay(play, who, cost)
            roll = Roll(who, (Die("ideal", sides),), "to resist a commandment", "highest")
            opened, (modifier, named) = play.open_roll(who, roll.why), roll_modifier(play, who)
            dice, faces = await opened.throw(roll)
            face, fell = max(faces) + modifier + opened.adjustment.modifier, list(zip(dice, faces, strict=True))
            if row.by not in play.scene.placements:
                return
            spirit = sheet_of(play, row.by).spirit
            freed, reading = face > spirit, ", ".join(f"d{die.sides} → {each}" for die, each in fell)
            lines += [plain(reading), *named, *opened.adjustment.lines]
            lines += [Line(text=f"{face} {'beats' if freed else 'does not beat'} Spirit {spirit}")]
            say(
                play, "{0} " + ("throws off" if freed else "can't throw off") + " the commandment of {1}", who, row.by,
                lines=tuple(lines), outcome="success" if freed else "failure", reading=reading,
                dice=tuple(Rolled(sides=d.sides, face=each, name=d.name, kept=each == max(faces)) for d, each in fell),
            )  # fmt: skip
            if freed:
                stop(play, "commanded", who, row.by)

        def offers() -> Iterator[Offer]:
            if sheet_of(play, who).ideals and not cant_pay(play, who, cost):
                tip = "If an ideal opposes the command, the GM awards a die. It must beat the Arbiter's Spirit."
                for sides in DIE_SIZES:
                    option = Option(
                        who, "invoke", "Resist with an ideal", cost_words(cost) or "free", tip, str(sides), f"d{sides}"
                    )
                    yield Offer(option, partial(resist, sides))

        await window(
            play,
            "commanded",
            lambda: f"{play.name(who)} is under orders. {_order(play, row)}",
            offers,
            pass_label="Obey",
        )

    async def turn_ends(self, play: Play, row: Lasting) -> None:
        if row.amount > 1:
            start(play, row.but(amount=row.amount - 1))
        else:
            await self.end(play, row)
            remark(play, row.on, "The commandment on {0} runs out")


def _order(play: Play, row: Lasting) -> str:
    return f"{play.name(row.by)}: “{row.text}”" if row.text else f"Must obey {play.name(row.by)}."


class Commandment(ActionRule):
    id = needs = "scepter-of-commandment"
    name, does, rank, cost, aims, form = "Commandment", "{0} commands {1}", 17, STAMINA, "anyone", True
    flags: ClassVar[dict[str, str]] = {"foreign": "They don't understand the language (−2)"}

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "compel", "commandment")
        check.add("language", -2 * ("foreign" in act.options))
        return (check,)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(text="You shall not attack."),)

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return (Field("text", "Command", "text"),)

    async def run(self, play: Play, act: TakeAction) -> None:
        outcome, turns = await self.checks(play, act)[0].make(self.does), sheet_of(play, act.who).will
        if outcome != "failure" and turns:
            traits = ("weak",) if outcome == "partial" else ()
            row = Lasting(
                kind="commanded", on=act.aim, by=act.who, amount=turns, traits=traits, text=act.text.strip()[:300]
            )
            start(play, row)
            remark(play, act.aim, "{0} is bound. " + _order(play, row))


def _drain(play: Play, who: str, awareness: int = 0) -> None:
    """Spirit that isn't there is paid with Life."""
    loss = {"spirit": -1} if sheet_of(play, who).spirit else {"life": -2}
    change(play, who, **loss, awareness=awareness)


class Osmosis(ActionRule):
    id = needs = "scepter-of-osmosis"
    name, does, rank, cost, aims = "Osmosis", "{0} draws on {1}'s Spirit", 17, STAMINA, "foe"

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "compel", "osmosis")
        if not set(sheet_of(play, act.who).ideals).isdisjoint(sheet_of(play, act.aim).ideals):
            check.certain = "failure"
        return (check,)

    async def run(self, play: Play, act: TakeAction) -> None:
        outcome = await self.checks(play, act)[0].make(self.does)
        if outcome == "success":
            _drain(play, act.aim, awareness=-1)
            change(play, act.who, spirit=1)
        elif outcome == "partial":
            change(play, act.aim, awareness=-1)
        else:
            _drain(play, act.who)
