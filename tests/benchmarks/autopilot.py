"""The autopilot's long checks: `python -m tests.benchmarks.autopilot mirror` and `... soak`. Both are seeded."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.support.odds.arena import Charger, RandomPlay, mirror_match, soak
from vtt.analysis.fight import FightTally
from vtt.analysis.workers import usual_jobs

RIVALS = {"Random legal play": (RandomPlay, 0.9), "Charges the nearest, always counters": (Charger, 0.6)}
FIGHTS_A_LINE_UP = 100


def mirror(pool, fights):
    print("| Rival | Fights | Won | Lost | Undecided | Rate | Target |\n|---|---|---|---|---|---|---|")
    matches = pool.map(partial(mirror_match, fights=fights), [rival for rival, _ in RIVALS.values()])
    met = True
    for (name, (_, target)), results in zip(RIVALS.items(), matches, strict=True):
        rate = results["won"] / results.total()
        counts = " | ".join(
            str(count) for count in (results.total(), results["won"], results["lost"], results["undecided"])
        )
        print(f"| {name} | {counts} | {rate:.1%} | {target:.0%} |")
        met = met and rate >= target
    return met


def long_soak(pool, fights):
    line_ups = [[number] for number in range(max(1, fights // FIGHTS_A_LINE_UP))]
    tally = sum(pool.map(partial(soak, fights_each=FIGHTS_A_LINE_UP), line_ups), FightTally())
    print(f"{tally.runs:,} fights of {len(line_ups)} line-ups, with no exception and no broken invariant")
    print(f"Undecided: {tally.winners['undecided']} ({tally.share('undecided'):.2%}); {tally.mean_rounds:.1f} rounds")
    return tally.share("undecided") < 0.01


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("mirror", "soak"))
    parser.add_argument("--fights", type=int, help="500 a rival for mirror, and 10,000 for soak")
    args = parser.parse_args()
    with ProcessPoolExecutor(usual_jobs()) as pool:
        met = mirror(pool, args.fights or 500) if args.check == "mirror" else long_soak(pool, args.fights or 10_000)
    raise SystemExit(0 if met else 1)
