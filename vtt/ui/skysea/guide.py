"""The steps of the easy fight in content/samples/first-fight.toml. Anyone's deed of the right kind passes a step."""

from vtt.model import Spot
from vtt.seats import ChangeSet, PromptOffer
from vtt.ui.bindings import PLAY_TURN
from vtt.ui.guide.steps import Cue, GuideStep, Learner
from vtt.ui.widgets.keys import key_name

_TERRACE, _MEADOW = Spot(span="terrace"), Spot(span="lane")
_GATE = Spot(span="yard", threshold="gate")


def _standing(learner: Learner, side: str) -> list[str]:
    return [each.id for each in learner.seat.play.present() if each.side == side and learner.is_up(each.id)]


def _astray(learner: Learner, *cast: str) -> Cue | None:
    """What to do when the first of the cast can't act as the step would have it."""
    seat = learner.seat
    if not all(map(learner.is_up, cast)):
        return _undo_or_skip(learner, "Someone whom this step needs is out of the fight.")
    if seat.round.side is not None and cast[0] not in seat.round.waiting:
        return Cue(f"It is not {seat.play.name(cast[0])}'s turn. End the round to move on.", learner.tracker.advance)
    return None


def _undo_or_skip(learner: Learner, why: str) -> Cue:
    return Cue(f"{why} No harm done: undo until that is put right, or skip the step.", learner.top.undo)


def _press(learner: Learner, number: int, text: str) -> Cue:
    card = learner.bar.cards[number - 1]
    if card.action is None or card.action.refusal:
        return _undo_or_skip(learner, card.action.note if card.action else "That can't be done from here.")
    return Cue(text, card)


def _strike(learner: Learner, who: str, target: str, why: str, card: str) -> Cue:
    """The three clicks of an attack."""
    seat = learner.seat
    if cue := _astray(learner, who, target) or learner.select(who, why):
        return cue
    if seat.target != target:
        return Cue(f"{why} {seat.play.name(who)} is selected: click {seat.play.name(target)} as the target.", target)
    return _press(learner, 1, card)


def _thief(learner: Learner) -> str:
    return "pup" if learner.is_up("pup") else "kulu"


def _attacker(learner: Learner, change: ChangeSet, kind: str) -> tuple[str, str] | None:
    """The hero who has just rolled against a foe, and that foe."""
    heroes, foes = _standing(learner, "heroes"), learner.seat.play.scene.placements
    rolls = (event for event in change.events if event.kind == kind and event.outcome and event.targets)
    return next(((e.actor, e.targets[0]) for e in rolls if e.actor in heroes and e.targets[0] in foes), None)


def _attack(learner: Learner) -> Cue:
    card = "Click the Attack card. Its bar shows the odds of a hit, a block and a miss; the log will show the sums."
    return _strike(learner, "matreyu", _thief(learner), "An attack is three clicks: who, at whom, and how.", card)


def _has_attacked(learner: Learner, change: ChangeSet) -> bool:
    return bool(_attacker(learner, change, "action") or _attacker(learner, change, "shot"))


def _high_ground(learner: Learner) -> Cue:
    if cue := _astray(learner, "wandu"):
        return cue
    if learner.seat.play.elevation("wandu") <= 0:
        text = "Height wins fights. Drag Wandu up to the High terrace. Before you let go, the map tells you the cost."
        return Cue(text, "wandu", _TERRACE)
    card = "Click the Attack card. From high ground she rolls a second die and keeps the higher."
    return _strike(learner, "wandu", _thief(learner), "She has moved, and can still act.", card)


def _has_shot_from_above(learner: Learner, change: ChangeSet) -> bool:
    pair, play = _attacker(learner, change, "shot"), learner.seat.play
    return pair is not None and play.elevation(pair[0]) > play.elevation(pair[1])


def _gate(learner: Learner) -> Cue:
    text = "Drag Chom into the gate. While he stands in it, no foe gets through on foot."
    return _astray(learner, "chom") or Cue(text, "chom", _GATE)


def _holds_gate(learner: Learner, change: ChangeSet) -> bool:
    return any(learner.seat.play.place(who).threshold for who in _standing(learner, "heroes"))


def _reaction(learner: Learner) -> Cue:
    """Whoever stands fast may answer any blow that doesn't hit, and the thieves' dice can't hit Chom."""
    seat = learner.seat
    if seat.prompt and _asks_hero(learner, seat.prompt.offers) and learner.strip.buttons:
        text = "Play stops wherever someone may react, and the strip says what each choice does. Take the first."
        return Cue(text, learner.strip.buttons[0])
    if seat.prompt:
        return learner.answer()
    if learner.is_up("chom") and any(badge.id == "standing-fast" for badge in seat.summary("chom").badges):
        card = "Click the Attack card, and see what Chom can do about it."
        return _strike(learner, "kulu", "chom", "The GM plays the foes in the same way.", card)
    text = "The kulu is coming. Click the Brace card: by standing fast, Chom gets to answer its blow."
    return _astray(learner, "chom") or learner.select("chom") or _press(learner, 2, text)


def _asks_hero(learner: Learner, offers: tuple[PromptOffer, ...]) -> bool:
    return any(offer.by in _standing(learner, "heroes") for offer in offers)


def _has_reacted(learner: Learner, change: ChangeSet) -> bool:
    asked, seat = learner.asked, learner.seat
    answered = asked is not None and asked != seat.prompt and not learner.has_undone(change)
    return bool(answered and asked and _asks_hero(learner, asked.offers))


def _fall(learner: Learner) -> Cue:
    play = learner.seat.play
    high = next((who for who in _standing(learner, "heroes") if play.elevation(who) > 1), None)
    if high:
        text = f"Now a mistake. Drag {play.name(high)} off the terrace to the Meadow, read the warning, and let go."
        return Cue(text, high, _MEADOW)
    text = (
        f"A fall needs height. Hold {key_name('Shift')}, which moves anyone anywhere for free, "
        "and drag Wandu to the High terrace."
    )
    return Cue(text, "wandu", _TERRACE) if learner.is_up("wandu") else _undo_or_skip(learner, "Wandu is out.")


def _undo(learner: Learner) -> Cue:
    text = (
        f"That hurt. Click Undo, or press {key_name('Undo')}. "
        "Nothing here asks “are you sure?”, since anything can be taken back."
    )
    return Cue(text, learner.top.undo)


def _finish(learner: Learner) -> Cue:
    seat = learner.seat
    ready = [who for who in _standing(learner, "heroes") if who in seat.round.waiting or seat.round.side is None]
    if not _standing(learner, "heroes"):
        return _undo_or_skip(learner, "The heroes are all knocked out.")
    if not ready:
        return Cue("Play the thieves' turns if you like, or end their round.", learner.tracker.advance)
    who = seat.selected if seat.selected and seat.selected in ready else ready[0]
    if cue := learner.select(who, "Now win the fight."):
        return cue
    card = learner.bar.cards[0]
    if card.action is None or card.action.refusal:
        return Cue(
            f"{seat.play.name(who)} can't reach a thief. Try another hero, or end the round.", learner.tracker.advance
        )
    text = "Now win the fight. With no target, the Attack card takes the nearest."
    return Cue(f"{text} {key_name(PLAY_TURN)} plays a turn for you.", card)


def _has_won(learner: Learner, change: ChangeSet) -> bool:
    return not (learner.seat.pending or _standing(learner, "foes"))


STEPS = (
    GuideStep("Attack", _attack, _has_attacked),
    GuideStep("High ground", _high_ground, _has_shot_from_above),
    GuideStep("A gate", _gate, _holds_gate),
    GuideStep("A reaction", _reaction, _has_reacted, answers=True),
    GuideStep("A fall", _fall, lambda learner, change: any(event.kind == "fall" for event in change.events)),
    GuideStep("Undo", _undo, Learner.has_undone),
    GuideStep("The rest", _finish, _has_won),
)
