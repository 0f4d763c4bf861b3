"""Turns in a conflict, and what more than one action or reaction costs. Outside a conflict, every roll is free."""

from vtt.engine import Play, Refusal
from vtt.rules.ardor.character.sheet import able, has_sheet, sheet_of
from vtt.rules.ardor.combat.state import Conflict, Turn, change_conflict, conflict_of


def everyone(play: Play) -> tuple[str, ...]:
    """The characters in the scene, the party first: the list that the GM starts from."""
    present = [creature for creature in play.present() if has_sheet(play, creature.id)]
    return tuple(creature.id for creature in sorted(present, key=lambda creature: not creature.in_party))


def waiting(play: Play, conflict: Conflict) -> tuple[str, ...]:
    return tuple(who for who in conflict.order if who not in conflict.done and able(play, who))


def _own_turn(play: Play, who: str) -> Turn | None:
    conflict = conflict_of(play)
    return conflict.turn if conflict and conflict.turn and conflict.turn.who == who else None


def begin_turn(play: Play, who: str) -> None:
    """Begin a character's turn. Someone who was not in the order joins it."""
    if conflict := conflict_of(play):
        change_conflict(
            play,
            turn=Turn(who=who),
            order=tuple(dict.fromkeys((*conflict.order, who))),
            done=tuple(dict.fromkeys((*conflict.done, who))),
            reacted=tuple(other for other in conflict.reacted if other != who),
        )


def action_cost(play: Play, who: str) -> tuple[str, ...]:
    """What a character's next action costs, as `Pool.costs`."""
    turn = _own_turn(play, who)
    if turn is None or not turn.acted:
        return ()
    return ("act along with the Dash",) if turn.dashed else ("an extra action",)


def out_of_turn(play: Play, who: str) -> Refusal | None:
    """Why a character can't take an action now."""
    conflict, turn = conflict_of(play), _own_turn(play, who)
    if conflict is None:
        return None
    if turn is not None:
        if turn.acted and not turn.dashed and turn.extras >= sheet_of(play, who).vigor:
            return Refusal("No more extra actions than Vigor in a turn")
        return None
    if who in conflict.done:
        return Refusal(f"{play.name(who)} has had a turn this round")
    # Between the stages of a subterfuge the order is free, and a newcomer acts at once.
    if conflict.intruders or who not in conflict.order:
        return None
    # Someone whom the players can't see must not hold them up: the refusal would give them away.
    ahead = [other for other in waiting(play, conflict) if other == who or not play.staged(other)]
    return Refusal(f"It is {play.name(ahead[0])}'s turn") if ahead and ahead[0] != who else None


def spend_action(play: Play, who: str) -> None:
    if _own_turn(play, who) is None:
        begin_turn(play, who)
    if turn := _own_turn(play, who):
        extra = turn.acted and not turn.dashed
        change_conflict(play, turn=turn.but(acted=True, dashed=False, extras=turn.extras + extra))


def note_dash(play: Play, who: str) -> None:
    if turn := _own_turn(play, who):
        change_conflict(play, turn=turn.but(dashed=True))


def reaction_cost(play: Play, who: str) -> tuple[str, ...]:
    conflict = conflict_of(play)
    return ("an extra reaction",) if conflict and who in conflict.reacted else ()


def spend_reaction(play: Play, who: str) -> None:
    conflict = conflict_of(play)
    if conflict and who not in conflict.reacted:
        change_conflict(play, reacted=(*conflict.reacted, who))
