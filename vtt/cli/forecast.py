"""Play a scene's fight many times on autopilot."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from vtt.analysis.balance import DIFFICULTIES, TRIAL_RUNS, balance
from vtt.analysis.fight import FightTally
from vtt.analysis.forecast import (
    MOST_RUNS,
    USUAL_RUNS,
    assumptions,
    party_by_risk,
    places_by_risk,
    report,
    starting_table,
)
from vtt.analysis.workers import Workers, usual_jobs
from vtt.cli.shared import named, tell
from vtt.document import Document
from vtt.engine import Play
from vtt.engine.commands.autopilot import tactics_of
from vtt.engine.victory import victory_in_words
from vtt.errors import BadInput, Refused
from vtt.model.record import read_fields_directly
from vtt.words import counted

MOST_JOBS = 60


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")
    parser.add_argument("--scene", metavar="NAME", help="by default, the current one")
    parser.add_argument("--runs", metavar="N", type=int, help=f"fights to play ({USUAL_RUNS}); with --within, at most")
    parser.add_argument("--within", metavar="N", type=float, help="stop once the interval is ±N points")
    parser.add_argument("--seed", metavar="N", type=int, help="gives the same result again, with any --jobs")
    parser.add_argument("--jobs", metavar="N", type=int, default=usual_jobs(), help="processes (%(default)s)")
    parser.add_argument("--balance", choices=DIFFICULTIES, help="also propose more or fewer foes for this difficulty")


def _tables(args: Namespace) -> tuple[Play, Play]:
    """The scene in its campaign, and the table that its fights start from."""
    with Document.open(args.file, read_only=True) as document:
        campaign = document.unfinished[0] if document.unfinished else document.campaign
        scene = document.scene_id
        if args.scene is not None:
            scene = named(args.scene, campaign.scenes, f"scene in {args.file}")
        play = Play(document.ruleset, campaign, scene)
        try:
            return play, starting_table(play)
        except Refused as refusal:
            raise BadInput(f"{args.file}: scene {campaign.scenes[scene].name!r}: {refusal}") from refusal


def run(args: Namespace) -> int:
    if args.runs is None:
        args.runs = USUAL_RUNS if args.within is None else MOST_RUNS
    if args.within is not None and not 0.1 <= args.within <= 50:
        raise BadInput(f"--within must be from 0.1 to 50 points, not {args.within:g}")
    for name, value, most in (("--runs", args.runs, MOST_RUNS), ("--jobs", args.jobs, MOST_JOBS)):
        if not 1 <= value <= most:
            raise BadInput(f"{name} must be from 1 to {most:,}, not {value}")
    read_fields_directly()
    whole, play = _tables(args)
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    with Workers(0 if args.jobs == 1 else args.jobs) as workers:
        tally = _last(workers.play(play, seed, args.runs, within=(args.within or 0) / 100), args.runs)
        data, lines = {**report(play, tally), "seed": seed}, list(_lines(play, tally, seed))
        if args.balance:
            runs = min(args.runs, TRIAL_RUNS)
            change, trial = balance(
                whole, DIFFICULTIES[args.balance], lambda table: _last(workers.play(table, seed, runs), runs)
            )
            data["balance"] = {"change": change.label(play), "runs": runs, "heroes_win": trial.winners["heroes"]}
            lines.append(f"Nearest to {args.balance}: {change.label(play)}. Heroes then win {_with_interval(trial)}.")
    tell(args, data, [*lines, assumptions(play)])
    return 0


def _last(tallies: Iterator[FightTally], runs: int) -> FightTally:
    """The final tally. A terminal is shown the progress on the way."""
    tally, watched = FightTally(), sys.stderr.isatty()
    for tally in tallies:
        if watched:
            print(
                f"\r{tally.runs:,} of {runs:,}: heroes win {tally.share():4.0%} ± {100 * tally.margin:2.0f}",
                end="",
                file=sys.stderr,
            )
    if watched:
        print("\r" + " " * 50 + "\r", end="", file=sys.stderr)
    return tally


def _with_interval(tally: FightTally) -> str:
    low, high = tally.interval()
    return f"{tally.share():.1%} (95% interval: {low:.1%} to {high:.1%})"


def _lines(play: Play, tally: FightTally, seed: int) -> Iterator[str]:
    yield f"{play.scene.name}: {counted(tally.runs, 'fight')}, seed {seed}"
    if play.scene.win_by != "beating":
        yield f"To win, the heroes must {victory_in_words(play.scene)}"
    yield f"Heroes win {_with_interval(tally)}"
    yield f"Foes win {tally.share('foes'):.1%}; undecided {tally.share('undecided'):.1%}"
    yield f"Rounds: {tally.mean_rounds:.1f} on average; nine in ten fights end within {tally.rounds_within(0.9)}"
    for who in party_by_risk(play, tally):
        drops, dies = tally.dropped[who] / tally.runs, tally.died[who] / tally.runs
        yield f"  {play.name(who)}: drops {drops:.1%}" + f", dies {dies:.1%}" * tactics_of(play).deadly
    if places := places_by_risk(play, tally):
        yield "Where they drop: " + ", ".join(f"{name} {share:.1%}" for _, name, share in places[:5])
