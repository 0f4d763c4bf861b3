"""The autopilot's long checks: `python -m tests.benchmarks.autopilot mirror`, `earlier`, `follies` or `soak`."""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random

from tests.support.odds.arena import (
    EMPTY,
    Charger,
    RandomPlay,
    camps,
    four_against_six,
    island,
    mirror_match,
    party,
    soak,
    table,
)
from tests.support.odds.follies import FOLLIES, count_follies, earlier_autopilot
from vtt.analysis.fight import FightTally
from vtt.analysis.forecast import starting_table
from vtt.analysis.workers import usual_jobs
from vtt.engine import Play
from vtt.rules import ruleset_named
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.storage.samples import sample

RIVALS = {"Random legal play": (RandomPlay, 0.9), "Charges the nearest, always counters": (Charger, 0.6)}
FIGHTS_A_LINE_UP = 100
EARLIER = "be62bf9"
"""The last commit whose autopilot knew nothing of edges, ideals or the worth of height."""
SKYSEA = ruleset_named("skysea")
earlier_autopilot = cache(earlier_autopilot)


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


def _match(revision, folder, seed):
    return mirror_match(lambda random: earlier_autopilot(revision, folder), 10, seed, least_steepness=1)


def earlier(pool, fights, revision, folder):
    earlier_autopilot(revision, folder)
    results = sum(pool.map(partial(_match, revision, folder), range(fights // 10)), Counter())
    print(f"Against {revision}: {dict(results)}, {results['won'] / results.total():.1%}; the aim is 65%")
    return results["won"] >= 0.65 * results.total()


def _tables():
    yield starting_table(Play(SKYSEA, sample("skysea"), "harbor"))
    yield four_against_six()
    for number in range(4):
        random = Random(f"follies {number}")
        scene, names = island(random, 2), ("storm-shrike", "dragon-rider", "kulu", "imperial-archer")
        yield table(scene, party(random, 4), [from_stock(EMPTY, name) for name in names], camps(scene, random))


def follies(fights, revision, folder):
    """Each table is played twice, and the second time is timed, when the scores are known."""
    pilots, tables = (earlier_autopilot(revision, folder), SKYSEA.tactics), list(_tables())
    each = fights // len(tables)
    counts, seconds = [Counter(), Counter()], [0.0, 0.0]
    for start in tables:
        for index, pilot in enumerate(pilots):
            counts[index] += count_follies(start, pilot, each)
            began = time.process_time()
            count_follies(start, pilot, each)
            seconds[index] += time.process_time() - began
    total = each * len(tables)
    print(f"| In {total} fights | At {revision} | Now |\n|---|--:|--:|")
    for name, words in (FOLLIES | {"evade": "(No folly) Someone takes Evade as an action"}).items():
        print(f"| {words} | {counts[0][name] / total:.1%} | {counts[1][name] / total:.1%} |")
    print(f"CPU for a fight: {seconds[1] / seconds[0]:.2f}× ({1000 * seconds[1] / total:.0f} ms)")
    return all(counts[1][name] < 0.05 * total for name in FOLLIES)


def long_soak(pool, fights):
    line_ups = [[number] for number in range(max(1, fights // FIGHTS_A_LINE_UP))]
    tally = sum(pool.map(partial(soak, fights_each=FIGHTS_A_LINE_UP), line_ups), FightTally())
    print(f"{tally.runs:,} fights of {len(line_ups)} line-ups, with no exception and no broken invariant")
    print(f"Undecided: {tally.winners['undecided']} ({tally.share('undecided'):.2%}); {tally.mean_rounds:.1f} rounds")
    return tally.share("undecided") < 0.01


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("mirror", "earlier", "follies", "soak"))
    parser.add_argument("--against", default=EARLIER, help="the commit to compare with (%(default)s)")
    parser.add_argument("--fights", type=int, help="500 a rival, 180 for follies, and 10,000 for soak")
    args = parser.parse_args()
    with ProcessPoolExecutor(usual_jobs()) as pool, tempfile.TemporaryDirectory() as folder:
        met = {
            "mirror": lambda: mirror(pool, args.fights or 500),
            "earlier": lambda: earlier(pool, args.fights or 500, args.against, folder),
            "follies": lambda: follies(args.fights or 180, args.against, folder),
            "soak": lambda: long_soak(pool, args.fights or 10_000),
        }[args.check]()
    raise SystemExit(0 if met else 1)
