"""A creature's turn: whether it may take one, what happens as it starts, and as it ends."""

from vtt.engine import Play, drive
from vtt.engine.requests import unasked
from vtt.model import Campaign
from vtt.rules.skysea.abilities.hooks import behaviours
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import Lasting, fight_of, find, set_state, start, state_of, still_lasts
from vtt.rules.skysea.terms import Trait

OPENING, ACTIVATION, ARMS, MOVE, ACTION = range(1, 6)
"""The parts of a turn, in their order."""
_TURN = Lasting.model_construct(kind="turn", on="", by="")


def out_of_turn(play: Play, who: str) -> str | None:
    """Why it is not this creature's turn. Neutrals, and those whom the GM has staged, act when the GM says."""
    fight = fight_of(play)
    if fight is None or who in fight.waiting:
        return None
    creature = play.creature(who)
    if who in fight.acted:
        return f"{creature.name} has acted this round."
    if creature.side == "neutral" or play.staged(who):
        return None
    # A foe who came into view during its turn may finish that turn.
    if not creature.in_party and turn_of(play, who):
        return None
    if creature.in_party == (fight.side == "foes"):
        return "It is the foes' round." if creature.in_party else "It is the heroes' round."
    if reason := role_of(play, who).out_of_turn(play, who):
        return reason
    if fight.side == "first":
        return f"{creature.name} didn't strike first."
    return f"{creature.name} acts in a later round."


def turn_of(play: Play, who: str) -> Lasting | None:
    rows = find(play, "turn", who)
    return rows[0] if rows else None


def has_moved(play: Play, who: str) -> bool:
    turn = turn_of(play, who)
    return turn is not None and "moved" in turn.traits


def reach_stage(play: Play, who: str, stage: int, *traits: Trait) -> None:
    """Leave the turn open, with the action unspent."""
    turn = turn_of(play, who) or _TURN
    if turn is _TURN or stage > turn.amount or traits:
        traits = tuple(dict.fromkeys(turn.traits + traits))
        start(play, turn.but(on=who, by=who, amount=max(turn.amount, stage), traits=traits))


def _own(play: Play, who: str) -> list[Lasting]:
    return [row for row in state_of(play).lasting if CONDITIONS[row.kind].whose(row) == who]


async def begin_turn(play: Play, who: str, *, anew: bool = False) -> None:
    """Expiries, then upkeep, then abilities. Nothing, if the turn has started already."""
    if _starts_quietly(play, who):
        return
    if fight_of(play) is None:
        for row in find(play, "turn"):
            if anew or row.on != who:
                await end_turn(play, row.on)
    if turn_of(play, who):
        return
    rows = _own(play, who)
    for row in (*(r for r in rows if CONDITIONS[r.kind].brief), *(r for r in rows if CONDITIONS[r.kind].upkeep)):
        if still_lasts(play, row):
            await CONDITIONS[row.kind].turn_starts(play, row)
    for each in behaviours(play, who, "turn_starts"):
        if is_up(play, who):
            await each.turn_starts(play, who)


async def end_turn(play: Play, who: str) -> None:
    state, turn = state_of(play), turn_of(play, who)
    if fight := state.fight:
        waiting = tuple([other for other in fight.waiting if other != who])
        fight = fight.but(waiting=waiting, acted=fight.acted if who in fight.acted else (*fight.acted, who))
    if fight or turn:
        set_state(play, fight=fight, lasting=tuple([row for row in state.lasting if row is not turn]))
    for row in _own(play, who):
        if still_lasts(play, row):
            await CONDITIONS[row.kind].turn_ends(play, row)


def _starts_quietly(play: Play, who: str) -> bool:
    """Whether `begin_turn` would plainly do nothing."""
    state, due = state_of(play), False
    if state.lasting and state.fight is None:
        return False
    for row in state.lasting:
        if row.kind == "turn" and row.on == who:
            return True
        due = due or CONDITIONS[row.kind].whose(row) == who
    return not (due or behaviours(play, who, "turn_starts"))


_last: tuple[Campaign, tuple[str, str, bool], Play] | None = None


def at_turn_start(play: Play, who: str, *, anew: bool = False) -> Play:
    """The table once the turn has started, which is what an action is judged by. Only to read."""
    global _last
    if _starts_quietly(play, who):
        return play
    last, key = _last, (play.scene_id, who, anew)
    if last and last[0] is play.campaign and last[1] == key:
        return last[2]
    ready = play.fork()
    drive(begin_turn(ready, who, anew=anew), unasked)
    _last = play.campaign, key, ready
    return ready
