"""Turns that are not spent on the enemy: holding on to life, saving a friend, and getting away."""

from vtt.engine.commands.creatures import Edit
from vtt.engine.tactics import Plan
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.autopilot.targets import Enemy
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.sheet import Sheet, stats
from vtt.rules.skysea.combat.rounds import camp_of
from vtt.rules.skysea.combat.state import find
from vtt.rules.skysea.space.range import friendly, friends_of, spot_range

_CLEAR_AWAY = 3
"""The range from which a coward is out of the fight."""


def hold_on(turn: PlannedTurn) -> Plan:
    plain = turn.act("survive" if turn.sheet.soul == "dying" else "return")
    spirited = plain.but(options=("spirit",))
    # An ideal's die is spent only once the roll has fallen short. That beats a Will of 1, and any use of a last point.
    sheet = turn.sheet
    spends = (sheet.will > 1 and sheet.spirit > 1 if sheet.ideals else sheet.will) and turn.allows(spirited)
    return turn.end(spirited if spends else plain, "the dying can do nothing else")


def save_a_friend(turn: PlannedTurn, engaged: bool) -> Plan | None:
    """A rescue and Lightning Shells are always worth the turn and a step; First Aid only with no enemy at hand."""
    play, me = turn.play, turn.play.creature(turn.who)
    means = ["rescue"] if find(play, "plunging") else []
    means += ["lightning-shells"] if turn.has("lightning-shells") else []
    means += ["first-aid"] if play.house_rule("first-aid") and not engaged else []
    for other in play.present() if means else ():
        sheet = other.sheet
        if type(sheet) is Sheet and friendly(me, other) and (not sheet.life or find(play, "plunging", other.id)):
            # A beaten foe stays beaten, so there is no life to save by catching it.
            worth_a_turn = (action for action in means if action != "rescue" or sheet.life or camp_of(play, other.id))
            for act in (turn.act(action, target=other.id) for action in worth_a_turn):
                if turn.allows(act) or _step_to_allow(turn, act):
                    return turn.end(act, "a friend's life hangs on it")
    return None


def _step_to_allow(turn: PlannedTurn, act: TakeAction) -> bool:
    """Take the step, if there is one, after which the rules allow an act."""
    refusal = act.barred(turn.play)
    for step in ways_of(turn.play, turn.who).steps(node_of(turn.place)) if refusal and refusal.waivable else ():
        there = None if step.action == "run-climb" else turn.after(*turn.stepping(step))
        if there and not act.barred(there) and turn.move(step):
            return True
    return False


def bolster(turn: PlannedTurn) -> Plan | None:
    """With nothing better to do and no Guard to regain, cheer on a friend whose Stand Fast came out low."""
    mine = stats(turn.play, turn.who)
    for row in find(turn.play, "standing-fast") if turn.sheet.guard >= mine.most["guard"] else ():
        if 2 * row.amount <= mine.dice["compel"] and turn.allows(act := turn.act("bolster", target=row.on)):
            return turn.end(act, "that Stand Fast came out low")
    return None


def vanish(turn: PlannedTurn) -> Plan | None:
    """Someone near the end of their Life hides behind a Blue Cloak, and leaves the front to friends."""
    play, who, sheet = turn.play, turn.who, turn.sheet
    if not turn.has("blue-cloak") or sheet.life > 2 or sheet.guard > 1 or not sheet.awareness:
        return None
    if find(play, "hidden", who) or find(play, "held", who) or not friends_of(play, who):
        return None
    cloaked = bool(find(play, "cloaked", who)) or turn.take(turn.act("blue-cloak"))
    hide = turn.act("hide")
    return turn.end(hide, "one more hit could be the last") if cloaked and turn.allows(hide) else None


def has_had_enough(turn: PlannedTurn, enemies: list[Enemy]) -> bool:
    life, most = turn.sheet.life, stats(turn.play, turn.who).most["life"]
    hurt = life < most and 2 * life <= most + 1
    return hurt or (len(enemies) > 1 and not friends_of(turn.play, turn.who))


def _quit(turn: PlannedTurn, status: str, verb: str, why: str) -> Plan:
    title = f"{turn.play.name(turn.who)} {verb}"
    return turn.end(Edit(key=("creatures", turn.who), values={"status": status}, title=title, logged=True), why)


def get_away(turn: PlannedTurn, enemies: list[Enemy]) -> Plan:
    def lead(spot: Spot) -> int:
        return min(spot_range(turn.play, spot, enemy.place) or _CLEAR_AWAY for enemy in enemies)

    if lead(turn.place) >= _CLEAR_AWAY:
        return _quit(turn, "fled", "flees", "a coward has had enough, and is clear away")
    ways, moved = ways_of(turn.play, turn.who), False
    for names in (("reposition",), ("reposition", "run-climb")):
        steps = [step for step in ways.steps(node_of(turn.place)) if step.action in names]
        step = max(steps, key=lambda step: lead(step.to), default=None)
        if step is None or lead(step.to) <= lead(turn.place):
            continue
        if len(names) == 1:
            moved = turn.move(step)
        elif run := turn.run(step, "a coward has had enough"):
            return run
    if moved:
        return turn.forego("a coward has had enough")
    return _quit(turn, "surrendered", "surrenders", "a coward has had enough, and has nowhere to run")
