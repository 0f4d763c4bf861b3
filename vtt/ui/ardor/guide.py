"""Ardor's first hints, which suit any scene with a cast."""

from vtt.seats import ChangeSet
from vtt.ui.guide.steps import Cue, GuideStep, Learner


def _hero(learner: Learner) -> Cue | None:
    """A cue to select a hero, unless one is."""
    seat = learner.seat
    heroes = [each.id for each in seat.play.present() if each.in_party and each.sheet]
    return learner.select(heroes[0], "Start with a hero.") if heroes and seat.selected not in heroes else None


def _roll(learner: Learner) -> Cue:
    text = (
        "Every roll is a pool: a skill's die, a tool's, and any aspects invoked. Click a skill on the sheet, and roll."
    )
    return _hero(learner) or Cue(text, learner.character)


def _invoke(learner: Learner) -> Cue:
    text = "An aspect adds its die for 1 Ardor, if the table agrees that it helps. Click one of the scene's, and roll."
    return _hero(learner) or Cue(text, learner.tracker.notes.parentWidget())


def _conflict(learner: Learner) -> Cue:
    text = "A conflict is combat, a parley or subterfuge, and gives everyone turns. Begin one."
    return Cue(text, learner.tracker.advance)


def _turn(learner: Learner) -> Cue:
    text = "Whoever is next is selected. Click a target, then a card; or drag the token to Dash to the next span."
    return Cue(text, learner.bar)


def _undo(learner: Learner) -> Cue:
    text = "All is saved as you go, and Undo takes anything back: try it. View › Journal has the GM's notes."
    return Cue(text, learner.top.undo)


def _has_rolled(learner: Learner, change: ChangeSet) -> bool:
    return any(event.dice for event in change.events)


STEPS = (
    GuideStep("A pool", _roll, _has_rolled),
    GuideStep("An aspect", _invoke, _has_rolled),
    GuideStep("A conflict", _conflict, lambda learner, change: bool(learner.seat.round.waiting)),
    GuideStep("A turn", _turn, lambda learner, change: any(event.actor for event in change.events)),
    GuideStep("Undo", _undo, Learner.has_undone),
)
