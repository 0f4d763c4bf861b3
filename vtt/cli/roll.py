"""Roll a dice formula, or work out its exact odds."""

import json
import re
from argparse import ArgumentParser, Namespace
from random import Random

from vtt.dice import BadFormula, Distribution, distribution, parse, roll
from vtt.errors import BadInput

_BAR_WIDTH = 40


def arguments(parser: ArgumentParser) -> None:
    # Otherwise a formula that starts with a minus, such as -1+d6, would be taken for an option.
    parser._negative_number_matcher = re.compile(r"-[\d(d]")
    parser.add_argument("formula", metavar="EXPR", nargs="+", help="such as 2d6+1 or '{d8,d6}kh'")
    parser.add_argument("--seed", type=int, help="makes the roll repeatable")
    parser.add_argument("--odds", action="store_true", help="give the exact chance of every total")


def run(args: Namespace) -> int:
    text = " ".join(args.formula)
    try:
        formula = parse(text)
    except BadFormula as error:
        raise BadInput(f"can't read the formula {error}\n{error.pointing(text)}") from error
    odds = distribution(formula) if args.odds else None
    throw = roll(formula, Random(args.seed))
    if args.json:
        dice = [{"sides": die.dice.sides, "value": die.value, "kept": die.kept} for die in throw.fallen]
        result = {"total": throw.total, "reading": formula.reading, "comment": formula.comment, "dice": dice}
        result["totals"] = [value for value, _ in throw.each]
        if odds:
            result["odds"] = {str(total): str(chance) for total, chance in odds.chances.items()}
            result["unresolved"] = str(odds.unresolved)
        print(json.dumps(result))
        return 0
    print(f"{formula.reading} = {throw.result}" + (f"  # {formula.comment}" if formula.comment else ""))
    for faces in filter(None, throw.faces):
        print("dice:", *faces)
    if odds:
        _chart(odds)
    return 0


def _chart(odds: Distribution) -> None:
    chances = odds.chances
    likeliest = max(chances.values())
    for total, chance in chances.items():
        bar = "#" * round(_BAR_WIDTH * chance / likeliest)
        print(f"{total:>6}  {float(chance):>7.2%}  {bar:<{_BAR_WIDTH}}  {chance}")
    print(f"mean {odds.mean:.2f}")
    if odds.unresolved:
        print(f"Longer runs of explosions are left out: together, a chance of {float(odds.unresolved):.1e}.")
