"""How long the window's forecast takes to reach ±5 points, by the pause between a change and the asking.

`python -m tests.benchmarks.asking`. See docs/developers/performance.md.
"""

import time
from random import Random

from vtt.ui.app import headless  # isort: skip

from tests.support.odds.arena import four_against_six
from tests.support.odds.sample_fights import FIGHTS, sample_fight
from vtt.analysis.fight import SimulatedFight
from vtt.analysis.forecast import starting_table
from vtt.analysis.workers import WARMING_SECONDS
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit
from vtt.model import Spot
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.storage.samples import sample
from vtt.ui.odds import playing_ahead
from vtt.ui.odds.forecaster import Forecaster
from vtt.ui.seat import QtSeat

PAUSES = (0, 2, 5)


def wait(app, done):
    started = time.perf_counter()
    while not done(time.perf_counter() - started):
        app.processEvents()
        time.sleep(0.01)
    return time.perf_counter() - started


def ask(app, forecaster, runs_on=0):
    forecaster.start()
    seconds = wait(app, lambda _: forecaster.tally and forecaster.tally.margin <= playing_ahead.MARGIN)
    wait(app, lambda more: seconds + more >= runs_on or forecaster.work is None)
    forecaster.cancel()
    return seconds


def times(app, table, pauses, new_foe=None):
    """A first forecast, which leaves new processes as warm as playing ahead would; and then one after each pause."""
    seat = QtSeat(Document.in_memory(table.campaign, table.scene_id), parent=app)
    forecaster, who = Forecaster(seat, seat), next(iter(table.scene.placements))
    yield ask(app, forecaster, WARMING_SECONDS)
    for pause in pauses:
        # Other dice, as a change that matters would bring other fights.
        playing_ahead.SEED += 1
        seat.do(Edit(key=("creatures", who), values={"notes": str(pause)}, title="Notes"))
        wait(app, lambda seconds, pause=pause: seconds >= pause)
        yield ask(app, forecaster)
    if new_foe:
        beside = next(table.place(each.id) for each in table.present() if each.side == "foes")
        seat.do(AddCreature(creature=new_foe, at=Spot(span=beside.span)))
        yield ask(app, forecaster)
    forecaster.close()
    playing_ahead.SEED = 1


def in_round_two(table):
    seen = []
    SimulatedFight(table, Random(0), watch=lambda play: seen.append(play.fork())).tally()
    return next((play for play in seen if play.ruleset.tactics.round_number(play) == 2), seen[0])


def main():
    app, columns = headless(), ["Cold", *(f"After {pause} s" for pause in PAUSES), "New foe", "In round 2"]
    print(f"| Scene | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    others = four_against_six(), Document.in_memory(sample("ardor")).play()
    for table in (*map(sample_fight, FIGHTS), *map(starting_table, others)):
        new_foe = from_stock(table.campaign, "cloud-squid") if table.ruleset.id == "skysea" else None
        seconds = [*times(app, table, PAUSES, new_foe), *[None] * (not new_foe)]
        seconds += [*times(app, in_round_two(table), (0,))][-1:]
        print(f"| {table.scene.name} | {' | '.join(f'{each:.1f} s' if each else '' for each in seconds)} |", flush=True)


if __name__ == "__main__":
    main()
