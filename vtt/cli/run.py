"""Play scenario files, and report the expectations that fail."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from vtt.errors import BadInput
from vtt.scenarios import Played, play_file


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a scenario file, TOML or JSON")
    parser.add_argument("--odds", action="store_true", help="work out each step's exact odds before it is played")
    parser.add_argument("--seed", type=int, help="makes the dice that a step does not list repeatable")
    parser.add_argument("--save", metavar="CAMPAIGN", type=Path, help="play the one scenario into a new campaign")


def _play(args: Namespace) -> list[tuple[Path, Played]]:
    if args.save is None:
        return [(path, each) for path in args.files for each in play_file(path, odds=args.odds, seed=args.seed)]
    if len(args.files) > 1:
        raise BadInput("--save takes one file, with one scenario in it")
    from vtt.scenarios.saving import play_into

    return [(args.files[0], play_into(args.files[0], args.save, odds=args.odds, seed=args.seed))]


def run(args: Namespace) -> int:
    played = _play(args)
    if args.json:
        print(json.dumps({"scenarios": [each.report() for _, each in played]}))
    else:
        for _, each in played:
            _tell(each)
    for path, each in played:
        for failure in each.failures:
            print(f"{path}: {each.name}: {failure}", file=sys.stderr if args.json else sys.stdout)
    failed = sum(bool(each.failures) for _, each in played)
    if not args.json:
        print(f"{len(played) - failed} passed, {failed} failed")
    return 1 if failed else 0


def _tell(played: Played) -> None:
    print(f"{played.name or 'Scenario'}{' (FAILED)' if played.failures else ''}")
    for number, (step, told) in enumerate(zip(played.steps, played.told, strict=True), 1):
        lines = [f"Refused: {step['refused']}"] if step["refused"] else told or ["Nothing happens"]
        for key, chances in step.items():
            if chances and (key.endswith("odds") or key == "life_loss"):
                listed = ", ".join(f"{what}: {chance}" for what, chance in chances.items())
                lines = [*lines, f"({key.replace('_', ' ')}) {listed}"]
        print(f"  {number:>2}. " + "\n      ".join(lines))
