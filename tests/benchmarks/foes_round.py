"""How long input is held up during a foes' round. See docs/developers/performance.md.

xvfb-run -s "-screen 0 1920x1080x24" uv run python -m tests.benchmarks.foes_round
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from itertools import cycle, pairwise
from random import Random
from statistics import median

from vtt.ui.app import application  # isort: skip

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from tests.benchmarks.window import row
from tests.support.window import open_window
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature
from vtt.model.record import read_fields_directly
from vtt.rules.ardor.display.action_list import beginning
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.storage.samples import sample
from vtt.ui.odds import playing_ahead
from vtt.ui.odds.autopilot_controls import AutopilotControls

SCENES = {"skysea": "harbor", "ardor": "keep"}
_SETTLING_SECONDS = 0.3


def before_the_foes_round(game, count, seed):
    """A sample's fight with more of its foes. The autopilot has not met them yet, since the campaign is a new one."""
    document = Document.in_memory(sample(game), SCENES[game])
    document.random, play = Random(seed), document.play()
    foes = [each for each in play.present() if each.side == "foes" and not play.staged(each.id)]
    for foe, _ in zip(cycle(foes), range(count - len(foes))):
        place = play.place(foe.id)
        document.do(AddCreature(creature=foe, at=place.spot.but(at=None, threshold=None), stance=place.stance))
    play = document.play()
    if game == "skysea":
        document.do(StrikeFirst(how="foes"))
    else:
        seen = (each for each in play.present() if each.sheet and not play.staged(each.id))
        order = tuple(each.id for each in sorted(seen, key=lambda each: each.side != "foes"))
        document.do(beginning(play, "combat").but(order=order))
    return document


def longest_wait(window, act, clock):
    """The longest gap between a quick timer's ticks, until the act is over and shown. Prompts are read, and passed."""
    seat, thinking = window.seat, window.findChild(AutopilotControls).thinking
    loop, ticks, busy_at = QEventLoop(), [], time.perf_counter()

    def tick():
        nonlocal busy_at
        ticks.append(clock())
        if len(ticks) == 1:
            act()
        elif not thinking.busy:
            if time.perf_counter() < busy_at + _SETTLING_SECONDS:
                return
            if seat.pending:
                seat.answer(seat.prompt.id, seat.request.default)
            else:
                loop.quit()
        busy_at = time.perf_counter()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
    timer.start()
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks))


def one_round(game, foes, seed, clock, *, on_a_thread=True):
    """The longest wait in the round, and in undoing it."""
    document = before_the_foes_round(game, foes, seed)
    window = open_window(document, (1366, 768))
    sys.excepthook = sys.__excepthook__
    document.thinker = document.thinker if on_a_thread else None
    QTest.qWait(500)
    gc.collect()
    gc.freeze()
    playing = longest_wait(window, window.findChild(AutopilotControls).round_button.click, clock)
    turns = sum(event.text.startswith("The autopilot plays") for _, event in document.log())
    assert turns >= min(10, foes), f"only {turns} foes had a turn"
    undoing = longest_wait(window, document.undo, clock)
    window.close()
    return playing, undoing


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--foes", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=5, help="how many rounds the medians are of")
    parser.add_argument("--cpu", action="store_true", help="in CPU time, on a busy machine")
    args = parser.parse_args()
    clock, playing_ahead.WARM_AFTER_MS = time.process_time if args.cpu else time.perf_counter, None
    read_fields_directly()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYSEA_HOME"] = home
        application()
        print("| What | Measured | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
        for game in SCENES:
            rounds = [one_round(game, args.foes, seed, clock) for seed in range(args.rounds)]
            playing, undoing = map(median, zip(*rounds, strict=True))
            plain = median(one_round(game, args.foes, seed, clock, on_a_thread=False)[0] for seed in range(args.rounds))
            what = f"Longest wait in a round of {args.foes} foes, {game.title()}"
            row(f"{what}, against undoing it", playing, undoing, 2)
            row(f"{what}, against playing it on the window's thread", playing, plain)


if __name__ == "__main__":
    main()
