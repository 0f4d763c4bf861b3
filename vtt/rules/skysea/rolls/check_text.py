"""A `Check` in words: its preview, the questions of its reaction windows, and its entry in the log."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vtt.engine import Event, Line, Outcome, Rolled, plain
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.log import names, number, say
from vtt.rules.skysea.combat.state import hidden_from, state_of
from vtt.rules.skysea.terms import OPPOSED_BY, signed

if TYPE_CHECKING:
    from vtt.rules.skysea.rolls.check import Check, Modifier


def roll_title(check: "Check") -> str:
    return check.called or check.names[0].replace("-", " ").title().replace("Run Climb", "Run/Climb")


def purpose(check: "Check") -> str:
    seen = [target for target in check.targets if not check.play.staged(target)]
    return f"for {roll_title(check)}" + (f" against {names(check.play, seen)}" if seen else "")


def warning(checks: "list[Check]") -> str:
    play = checks[0].play
    if checks[1:]:
        return f"{names(play, [check.by for check in checks])} are about to attack"
    return f"{play.name(checks[0].by)} is about to attack {names(play, checks[0].targets)}"


def headline(check: "Check", on: str = "") -> str:
    return f"{check.play.name(check.by)}'s {roll_title(check)}{on}: {_reading(check)}"


def outcome_so_far(check: "Check") -> str:
    on = f" on {names(check.play, check.targets)}"
    return f"{headline(check, on)}, so far a {check.words[check.outcome(check.target)]}"


def open_roll(check: "Check") -> Event:
    """The dice as they lie, to show beside a reaction window."""
    return Event(text=headline(check), actor=check.by, dice=_fallen(check), reading=_reading(check))


def roll_preview(check: "Check") -> str:
    """The dice and modifiers, before the roll."""
    if check.shaped().unopposed:
        return "Unseen: succeeds with no roll"
    # In the players' view, what comes from a foe's sheet is only a stand-in.
    rows = (row for row in state_of(check.play).lasting if sheet_of(check.play, row.by).secret)
    unknown = [CONDITIONS[row.kind].modifier_name for row in rows if row.on in (check.by, check.target)]
    modifiers = check.modifiers_against(check.target)
    shown = [name if name in unknown else f"{signed(amount)} {name}" for name, amount in modifiers if amount]
    return " · ".join([_dice_words(check), *shown])


def log_roll(check: "Check", text: str, outcome: Outcome | None) -> None:
    dice = _fallen(check)
    reading = _reading(check) if dice else ""
    lines = [*check.lines, *([plain(check.tool + reading)] if dice else ())]
    lines += [line for target in check.targets or (check.by,) for line in _sums(check, target)]
    check.lines = []
    if outcome and not check.targets[1:]:
        text += f": {check.words[outcome]}"
    details = {"lines": tuple(lines), "outcome": outcome, "dice": dice, "reading": reading, "kind": check.kind}
    say(check.play, text, check.by, *check.targets, **details)


def _highest(dice: list[str]) -> str:
    return f"{'highest' if dice[2:] else 'higher'} of {', '.join(dice)}" if dice[1:] else dice[0]


def _dice_words(check: "Check") -> str:
    """The dice of a roll: 'higher of d6, d8'."""
    own = " + ".join(f"d{die.sides}" for die in (*check.dice, *([check.added] if check.added else ())))
    extra, bonus = [f"d{die.sides}" for die in check.extra], [f"d{die.sides}" for _, die in check.inspired]
    extra += [f"d{stats(check.play, check.by).dice['maneuver']} on the unaware"] if check.surprised else []
    if check.lower:
        return _highest([f"lower of {_highest([own, *extra])} and d{check.lower.sides}", *bonus])
    return _highest([own, *extra, *bonus])


def _reading(check: "Check") -> str:
    faces = f" ({', '.join(str(face) for _, face in check.thrown)})" if check.thrown[1:] else ""
    return f"{_dice_words(check)}{faces} → {check.kept(check.target)}"


def _fallen(check: "Check") -> tuple[Rolled, ...]:
    kept = check.kept(check.target)
    summed = bool(check.added or check.dice[1:]) and kept > max(check.best_extra, check.best_bonus)
    return tuple(Rolled(sides=d.sides, face=face, name=d.name, kept=summed or face == kept) for d, face in check.thrown)


def _steps(modifiers: "list[Modifier]") -> str:
    return " ".join(f"{'+' if amount > 0 else '−'} {abs(amount)} {name}" for name, amount in modifiers if amount)


def _sums(check: "Check", target: str) -> Iterator[Line]:
    several = f"{check.play.name(target)}: " if check.targets[1:] else ""
    if check.die == "maneuver" and check.targets and hidden_from(check.play, check.by, target):
        yield plain(f"{several}unaware, so it succeeds")
        return
    result = check.result(target)
    if steps := _steps(check.modifiers_against(target)):
        # The players get no total, since it might hold a foe's number.
        own = _steps(check.own_modifiers()) if check.play.numbers_known(check.by) else ""
        start = f"{several}{check.kept(target)}"
        yield Line(text=f"{start} {steps} = {number(result)}", safe=f"{start} {own}" if own else None)
    if target not in check.outcomes:
        return
    outcome = check.outcomes[target]
    low, high = check.challenge.names if check.challenge else (name.title() for name in OPPOSED_BY[check.die])
    low, high = (f"{name} {value}" for name, value in zip((low, high), check.marks(target), strict=True))
    verdict = {"success": f"beats {high}", "partial": f"beats {low}, not {high}"}.get(outcome)
    if check.foiled_at and check.foiled(target):
        verdict = f"doesn't beat {check.foiled_at.name} {check.foiled_at.amount}"
    elif check.certain:
        verdict = "can't succeed"
    text = f"{several}{number(result)} {verdict or f'beats neither {low} nor {high}'}"
    yield Line(text=text, safe=several + check.words[outcome] if several else None)
