"""How fast the odds and the forecast are: `python -m tests.benchmarks.odds`. See docs/developers/performance.md."""

import argparse
import platform
import time

from tests.support.odds import known_odds
from tests.support.odds.arena import four_against_six
from vtt.analysis.odds import exact_odds
from vtt.analysis.workers import Workers, usual_jobs
from vtt.model.record import read_fields_directly


def fastest(work, repeats=60):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def odds_against_icepool():
    cases = list(known_odds.cases())
    ours = fastest(lambda: [exact_odds(play, command).life_loss(target) for _, play, command, target, _ in cases])
    theirs = fastest(lambda: [known_odds.chances(die) for *_, model in cases for die in model()])
    return ours, theirs


def forecast(jobs, runs):
    """Seconds to the first estimate and to the end, from before the processes start."""
    table, started, first = four_against_six(), time.perf_counter(), None
    with Workers(jobs) as workers:
        for tally in workers.play(table, 1, runs):  # noqa: B007
            first = first or time.perf_counter() - started
        return first, time.perf_counter() - started, tally


def odds_rows():
    ours, theirs = odds_against_icepool()
    reached = f"{ours / theirs:.1f}× ({ours * 1e3:.1f} ms, {theirs * 1e3:.1f} ms)"
    yield "Odds of the four cases, against icepool", reached, "2× at most"


def cold_rows(runs):
    (_, one, alone), (first, two, together) = forecast(1, runs), forecast(2, runs)
    assert alone == together, "one worker and two disagree"
    yield "First estimate", f"{first:.1f} s", "about 1 s"
    yield f"{runs:,} fights of four against six, two workers", f"{two:.1f} s", "14 s for 1,000"
    yield "Two workers against one", f"{one / two:.2f}× ({one:.1f} s with one)", "1.7× at least"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000)
    parser.add_argument("--only", choices=("odds", "cold"))
    args = parser.parse_args()
    read_fields_directly()
    print("| Measure | Reached | Aim |\n|---|---|---|")
    for name, rows in {"odds": odds_rows(), "cold": cold_rows(args.runs)}.items():
        for row in rows if args.only in (None, name) else ():
            print(f"| {' | '.join(row)} |", flush=True)
    print(f"\n{usual_jobs()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}")


if __name__ == "__main__":
    main()
