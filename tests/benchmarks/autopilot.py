"""The autopilot's long checks: `python -m tests.benchmarks.autopilot --help` lists them."""

import argparse
import sys
import tempfile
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
from tests.support.odds.sample_fights import FIGHTS, sample_fight
from vtt.analysis.fight import FightTally, play_fights
from vtt.analysis.workers import usual_jobs
from vtt.engine.victory import victory_in_words
from vtt.rules import ruleset_named
from vtt.rules.skysea.content.bestiary import from_stock

RIVALS = {"Random legal play": (RandomPlay, 0.9), "Charges the nearest, always counters": (Charger, 0.6)}
FIGHTS_A_LINE_UP = 20
SCENES = ("first-fight", *FIGHTS)
EARLIER = "be62bf9"
"""Its autopilot is the first release's, under the names and the rulings on gates that today's rules have."""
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
    results = Counter()
    for match in pool.map(partial(_match, revision, folder), range(fights // 10)):
        results += match
        print(f"{results.total()} of {fights}: won {results['won']}", end="\r", file=sys.stderr)
    print(f"Against {revision}: {dict(results)}, {results['won'] / results.total():.1%}; the aim is 65%")
    return results["won"] >= 0.65 * results.total()


def _tables():
    yield from map(sample_fight, ("harbor", "finale", "sisters"))
    yield four_against_six()
    for number in range(2):
        random = Random(f"follies {number}")
        scene, names = island(random, 2), ("storm-shrike", "dragon-rider", "kulu", "imperial-archer")
        yield table(scene, party(random, 4), [from_stock(EMPTY, name) for name in names], camps(scene, random))


def follies(fights, revision, folder):
    pilots, tables = (earlier_autopilot(revision, folder), SKYSEA.tactics), list(_tables())
    each = max(1, fights // len(tables))
    was, now = (sum((count_follies(start, pilot, each) for start in tables), Counter()) for pilot in pilots)
    total = each * len(tables)
    print(f"| In {total} fights | At {revision} | Now |\n|---|--:|--:|")
    for name, words in (FOLLIES | {"evade": "(No folly) Someone takes Evade as an action"}).items():
        print(f"| {words} | {was[name] / total:.1%} | {now[name] / total:.1%} |")
    return all(now[name] < 0.05 * total for name in FOLLIES)


def _sample_row(fights, scene):
    """A fight that is won with foes still up may go on, so its deaths are also counted with every foe to beat."""
    start = sample_fight(scene)
    tally = to_the_end = play_fights(start, 1, range(fights))
    if start.scene.win_by != "beating":
        whole = start.fork()
        whole.put(whole.scene.but(win_by="beating"))
        to_the_end = play_fights(whole, 1, range(fights))
    deaths = [each.died.total() / fights for each in (tally, to_the_end)]
    row = f"| {start.scene.name} | {victory_in_words(start.scene)} | {tally.share():.0%} | {tally.mean_rounds:.1f} |"
    fair = scene in ("first-fight", FIGHTS[-1]) or (tally.share() < 0.98 and max(deaths) <= 0.1)
    return f"{row} {deaths[0]:.2f} | {deaths[1]:.2f} |", fair


def sample_table(pool, fights, scenes):
    print("| Fight | To win | Won | Rounds | Deaths | Deaths, to the last foe |\n|---|---|--:|--:|--:|--:|")
    met = True
    for row, fair in pool.map(partial(_sample_row, fights), scenes or SCENES):
        print(row, flush=True)
        met = met and fair
    return met


def long_soak(pool, fights):
    line_ups = [[number] for number in range(max(1, fights // FIGHTS_A_LINE_UP))]
    tally = sum(pool.map(partial(soak, fights_each=FIGHTS_A_LINE_UP), line_ups), FightTally())
    print(f"{tally.runs:,} fights of {len(line_ups)} line-ups, with no exception and no broken invariant")
    print(f"Undecided: {tally.winners['undecided']} ({tally.share('undecided'):.2%}); {tally.mean_rounds:.1f} rounds")
    return tally.share("undecided") < 0.01


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("mirror", "earlier", "follies", "sample", "soak"))
    parser.add_argument("--against", default=EARLIER, help="the commit to compare with (%(default)s)")
    parser.add_argument("--fights", type=int, help="500 a rival, 180 for follies, 200 a scene, and 1,000 for soak")
    parser.add_argument("--jobs", type=int, default=usual_jobs(), help="processes (%(default)s)")
    parser.add_argument("--scene", action="append", choices=SCENES, help="for sample; all by default")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool, tempfile.TemporaryDirectory() as folder:
        met = {
            "mirror": lambda: mirror(pool, args.fights or 500),
            "earlier": lambda: earlier(pool, args.fights or 500, args.against, folder),
            "follies": lambda: follies(args.fights or 180, args.against, folder),
            "sample": lambda: sample_table(pool, args.fights or 200, args.scene),
            "soak": lambda: long_soak(pool, args.fights or 1_000),
        }[args.check]()
    raise SystemExit(0 if met else 1)
