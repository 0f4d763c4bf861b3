"""Odds, put into words."""

from fractions import Fraction

from vtt.analysis.odds import Odds
from vtt.analysis.odds_with_deadline import TRIES
from vtt.analysis.reaction_value import Prospect
from vtt.engine import OUTCOMES, Command, Play
from vtt.engine.advice import Advice, Chance
from vtt.words import percent

_MOST_NAMED = 6
_NOTICEABLE = 0.005


def _life_name(play: Play, who: str) -> str:
    life = play.ruleset.summary(play, who).life
    return life.label if life else "Life"


def _cost(play: Play, odds: Odds, who: str) -> str:
    name, life = play.name(who), _life_name(play, who)
    amounts = sorted(odds.losses.get(who, {}).items())
    if not amounts:
        return f"{name} can lose no {life}."
    listed = ", ".join(f"{loss}: {percent(float(chance))}" for loss, chance in amounts)
    drop = odds.loses(who, play.ruleset.life(play, who))
    return f"{name} loses {life} {percent(float(odds.loses(who)))} of the time ({listed})" + (
        f", and drops {percent(float(drop))}." if drop else ", and can't drop."
    )


def chances_of(odds: Odds) -> tuple[Chance, ...]:
    outcomes = odds.results.get("outcome", {})
    return tuple(Chance(outcome, float(outcomes.get(outcome, 0))) for outcome in OUTCOMES) if outcomes else ()


def advice(play: Play, command: Command, odds: Odds, sampled: bool) -> Advice | None:
    """A command's odds bar and tooltip; None when nothing is at stake."""
    chances = chances_of(odds)
    if not (chances or odds.losses):
        return None
    named, bar = command.involves(), ", ".join(f"{chance.outcome} {percent(chance.share)}" for chance in chances)
    lines = [f"The first contest: {bar}" if bar and len(named) > 2 else bar.capitalize()]
    if odds.losses:
        at_stake = dict.fromkeys([*(reversed(named) if len(named) == 2 else ()), *odds.losses])
        lines += [_cost(play, odds, who) for who in list(at_stake)[:_MOST_NAMED]]
    elif len(named) > 1:
        lines.append(f"Nobody can lose {_life_name(play, named[0])} by it.")
    lines.append(
        "Rerolls, follow-ups, falls and counterattacks are counted. Reactions are assumed to follow standing orders; "
        "with none, foes counter when they can and others pass."
    )
    if sampled:
        lines.append(f"The dice can fall in too many ways to count, so these are estimates, from {TRIES} tries.")
    elif odds.unresolved:
        bound = f"{float(odds.unresolved):.2%}" if odds.unresolved >= Fraction(1, 10_000) else "0.01%"
        lines.append(f"The longest chains were cut, so a chance may be too low by up to {bound}.")
    return Advice(chances, "\n".join(filter(None, lines)))


def _most_changed(passing: dict[str, float], taking: dict[str, float]) -> tuple[str, float, float] | None:
    pairs = [(who, passing.get(who, 0), taking.get(who, 0)) for who in sorted({*passing, *taking})]
    return max(
        (pair for pair in pairs if abs(pair[1] - pair[2]) >= _NOTICEABLE),
        key=lambda pair: abs(pair[1] - pair[2]),
        default=None,
    )


def _shift(before: float, after: float) -> str:
    return f"{percent(round(before, 6))} → {percent(round(after, 6))}"


def _main_difference(play: Play, passing: Prospect, taking: Prospect) -> str:
    if change := _most_changed(passing.drops, taking.drops):
        return f"{play.name(change[0])} drops: {_shift(*change[1:])}"
    if change := _most_changed(passing.wounded, taking.wounded):
        return f"{play.name(change[0])} loses {_life_name(play, change[0])}: {_shift(*change[1:])}"
    if change := _most_changed(passing.life_lost, taking.life_lost):
        return f"{play.name(change[0])} loses {change[1]:.1f} → {change[2]:.1f} {_life_name(play, change[0])}"
    if abs(passing.success - taking.success) >= _NOTICEABLE:
        return f"success: {_shift(passing.success, taking.success)}"
    return ""


def worth(play: Play, by: str | None, passing: Prospect, taking: Prospect) -> str:
    """The weightiest difference that an option makes, in a few words. Its cost is on the button already."""
    text = _main_difference(play, passing, taking)
    others = [{who: lost for who, lost in each.shield_lost.items() if who != by} for each in (passing, taking)]
    if not text and (change := _most_changed(*others)):
        who, before, after = change
        gain = f"{before - after:+.1f}".replace("-", "−")
        text = f"{play.name(who)}: {gain} {play.ruleset.summary(play, who).meters[0].label} on average"
    return f"{text} (about)" if text and (passing.sampled or taking.sampled) else text
