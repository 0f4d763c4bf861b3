"""The odds that the action bar, the strip and the map show. All come from what the seat itself sees."""

from functools import partial
from random import Random

from vtt.analysis.odds import Ledger, Odds, by_standing_orders
from vtt.analysis.odds_with_deadline import add_up
from vtt.analysis.reaction_value import Prospect, prospect
from vtt.engine import Choose, Command, Option, Play, Progress
from vtt.engine.branches import at_random, trial_of
from vtt.engine.commands.creatures import Place
from vtt.engine.secrets import players_view
from vtt.model import Campaign, Spot
from vtt.ui.advice import Advice, Adviser, percent
from vtt.ui.idle_tasks import IdleTask, IdleTasks
from vtt.ui.odds import words
from vtt.ui.seat import QtSeat


def _odds(play: Play, command: Command) -> IdleTask[tuple[Odds, bool]]:
    ledger, sampled = yield from add_up(trial_of(play, command), by_standing_orders(play), lambda: Ledger(play))
    return ledger.odds(), sampled


def _advice(play: Play, command: Command) -> IdleTask[Advice | None]:
    odds, sampled = yield from _odds(play, command)
    return words.advice(play, command, odds, sampled)


def _chance_to_hit(play: Play, who: str, target: str) -> IdleTask[str]:
    """Empty when there is no attack to make."""
    attack = play.ruleset.tactics.plain_attack(play, who, target) if play.ruleset.tactics else None
    if attack is None:
        return ""
    odds, _ = yield from _odds(play, attack)
    return percent(float(odds.results.get("outcome", {}).get("success", 0)))


def _nearest_enemy(play: Play, who: str) -> str | None:
    tactics, mover, span = play.ruleset.tactics, play.creature(who), play.place(who).span
    enemies = [
        (steps, abs(play.elevation(other.id) - play.elevation(who)), other.id)
        for other in play.present()
        if tactics and mover.opposes(other) and tactics.fate(play, other.id) == "up"
        if (steps := play.graph.steps(span, play.place(other.id).span)) is not None
    ]
    return min(enemies)[2] if enemies else None


def _comparison(play: Play, who: str, to: Spot, target: str | None) -> IdleTask[str]:
    moved = trial_of(play, Place(who=who, to=to))(at_random(Random(0)))
    target = target or _nearest_enemy(moved, who)
    if target is None or play.creature(target).sheet is None:
        return ""
    there = yield from _chance_to_hit(moved, who, target)
    here = yield from _chance_to_hit(play, who, target)
    if not (here or there):
        return ""
    feature = play.scene.feature_at(to)
    name = (feature and feature.name) or play.scene.spans[to.span].title
    return f"To hit {play.name(target)} from {name}: {there or 'no attack'}, from here: {here or 'no attack'}"


class OddsAdviser(Adviser):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self.tasks = IdleTasks(self)
        self.tasks.done.connect(self.ready)
        self._play = seat.play

    def _table(self) -> Play | None:
        """The table that the remembered odds are for; None when this audience gets no odds."""
        # Panels may hear of a change before this object would, so it looks for itself.
        if self._play is not self.seat.play:
            self._play = self.seat.play
            self.tasks.forget()
        return self._play if self.seat.sees_odds and self.seat.past is None else None

    def on_action(self, command: Command) -> Advice | None:
        play = self._table()
        if play is None or command.is_edit:
            return None
        return self.tasks.result(repr(command), lambda: _advice(play, command))

    def on_aim(self, who: str, target: str) -> str:
        play = self._table()
        chance = play and self.tasks.result((who, target), lambda: _chance_to_hit(play, who, target))
        return f"{chance} hit" if chance else ""

    def on_move(self, who: str, to: Spot) -> str:
        play = self._table()
        if play is None or play.creature(who).sheet is None:
            return ""
        spot, target = to.but(at=None), self.seat.target if who == self.seat.selected else None
        if spot == play.place(who).spot.but(at=None):
            return ""
        return self.tasks.result((who, spot, target), lambda: _comparison(play, who, spot, target)) or ""

    def on_option(self, option: Option) -> str:
        play, document = self._table(), self.seat.document
        request, unfinished = document.request, document.unfinished
        if play is None or unfinished is None or not isinstance(request, Choose):
            return ""
        if document.pending_scene != play.scene_id:
            return ""
        passing, taking = (
            self.tasks.result(("answer", answer), partial(self._prospect, *unfinished, answer))
            for answer in (request.default, option.id)
        )
        return words.worth(play, option.by, passing, taking) if passing and taking else ""

    def _prospect(self, before: Campaign, progress: Progress, answer: str) -> IdleTask[Prospect]:
        """For players the action is replayed without what they can't see; if it then no longer fits, no advice."""
        start = Play(self._play.ruleset, before, progress.issued.scene)
        known = players_view(start) if self.seat.for_players else start
        return prospect(start.ruleset, known.campaign, progress, answer)
