"""Counting the autopilot's follies, and loading an earlier autopilot from the project's history to compare it with."""

import importlib
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

from vtt.analysis.fight import SimulatedFight
from vtt.engine.tactics import Planner
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.space.falling import lands_softly
from vtt.rules.skysea.space.movement import flies
from vtt.rules.skysea.space.range import enemies_of, friends_of, range_between

ROOT = Path(__file__).parents[3]
PACKAGE = "vtt.rules.skysea.autopilot"
FOLLIES = {
    "sniper": "An archer on high ground puts the weapon away without a shot",
    "jump": "A flier makes a jump attack that can hurt it",
    "yo-yo": "A flier pays to rise, and dives straight back",
    "cliff": "Someone climbs a cliff, with a walk of three steps or fewer to its top",
    "no-evade": "Someone a blow from dropping foregoes, with a friend up, and could Evade",
    "no-ideal": "A hero drops with Spirit, and dies with no ideal invoked",
}


def earlier_autopilot(revision, folder):
    """The tactics as they were at a commit, on today's rules. Its scores are kept apart from today's."""

    def git(*words):
        return subprocess.run(["git", "-C", ROOT, *words], capture_output=True, check=True, encoding="utf-8").stdout

    try:
        paths = git("ls-tree", "--name-only", revision, PACKAGE.replace(".", "/") + "/").split()
    except (OSError, subprocess.CalledProcessError):
        paths = []
    if not paths:
        raise SystemExit(
            f"This check needs git, and a commit {revision} that has the package {PACKAGE}. Run it in a clone with "
            "its whole history (git fetch --unshallow), or name another commit with --against."
        )
    package = Path(folder, "earlier_autopilot")
    package.mkdir(exist_ok=True)
    for path in paths:
        source = git("show", f"{revision}:{path}").replace(PACKAGE, package.name).replace('"scoring"', '"earlier"')
        (package / Path(path).name).write_text(source, encoding="utf-8")
    sys.path.insert(0, str(folder))
    return importlib.import_module(package.name).TACTICS


def _climbs_for_nothing(play, who, start, to):
    """Whether a Run/Climb starts up a cliff, when each top that it could lead to is three steps' walk away at most."""
    scene = play.scene
    if start.height or to.feature or flies(play, who) or scene.elevation(to) <= scene.elevation(start):
        return False
    tops = {
        span
        for span, link in play.graph.ways(start.span).items()
        if link.kind == "open" and scene.spans[span].level >= scene.elevation(to) and to.span in (span, start.span)
    }
    ways, reached = ways_of(play, who), {node_of(start)}
    for _ in range(3):
        reached |= {step.node for node in reached for step in ways.steps(node) if step.action == "reposition"}
    return bool(tops) and tops <= {node[0] for node in reached}


class Observer(Planner):
    """Plays as the given tactics do, and notes what is `seen` in one fight: follies, and the actions taken."""

    def __init__(self, tactics):
        self.tactics, self.seen, self._shot, self._risen = tactics, set(), set(), set()
        self.gm_call, self.could_invoke, self.invoked = tactics.gm_call, set(), set()

    def reopen(self, play, request, options):
        taken = self.tactics.reopen(play, request, options)
        self.invoked |= {taken.on} if taken and taken.urgent else set()
        return taken

    def react(self, play, request, options):
        return self.tactics.react(play, request, options)

    def plan(self, play, who):
        plan, place, sheet = self.tactics.plan(play, who), play.place(who), sheet_of(play, who)
        risen, at = who in self._risen, place
        self._risen.discard(who)
        if not sheet.life and sheet.ideals and sheet.spirit:
            self.could_invoke.add(who)
        for step in plan.steps:
            action, to = getattr(step, "action", ""), getattr(step, "to", None)
            bows = {arm.id for arm in stats(play, who).held if shoots(arm)}
            if action == "ranged":
                self._shot.add(who)
            crosses = to is not None and to.span != at.span
            found = {
                "sniper": action == "equip"
                and place.feature
                and bows
                and bows.isdisjoint(step.held or ())
                and who not in self._shot,
                "jump": action == "jump-attack" and flies(play, who) and not lands_softly(play, who),
                "yo-yo": action == "dive" and risen,
                "cliff": action == "run-climb" and _climbs_for_nothing(play, who, at, to),
                "no-evade": plan.steps == (step,) and action == "forego" and self._cornered(play, who, sheet),
            }
            self.seen |= {action, *(folly for folly, so in found.items() if so)}
            rises = action == "reposition" and flies(play, who) and not crosses and to.height > at.height
            risen = rises or (risen and action in ("forego", "stand-fast", "evade"))
            at = to or at
        if risen:
            self._risen.add(who)
        return plan

    def _cornered(self, play, who, sheet):
        if sheet.life > 2 or sheet.guard > 1 or not friends_of(play, who):
            return False
        turn = PlannedTurn(play, who)
        threatened = any(range_between(turn.play, who, enemy) == 1 for enemy in enemies_of(turn.play, who))
        return threatened and turn.allows(turn.act("evade"))


def count_follies(table, tactics, fights):
    """In how many fights each folly and each action was seen."""
    counts = Counter()
    for number in range(fights):
        observer = Observer(tactics)
        fight = SimulatedFight(table, Random(f"follies {number}"), observer, observer)
        if fight.tally().died.keys() & (observer.could_invoke - observer.invoked):
            observer.seen.add("no-ideal")
        counts.update(observer.seen)
    return counts
