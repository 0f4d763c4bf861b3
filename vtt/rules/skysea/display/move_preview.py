"""What dropping a token somewhere does, and how the drag previews it."""

from vtt.engine import Action, Command, Play, Refusal
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.actions.moves import RunClimb, Walk
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.costs import other_pay, usual_pay
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import fight_of
from vtt.rules.skysea.combat.turns import has_moved
from vtt.rules.skysea.rolls.check_text import roll_preview
from vtt.rules.skysea.space.falling import Fall, drop_to, edges, fall_words
from vtt.rules.skysea.space.movement import cant_step, flies, floats, pinned, steps_from


def _falls_to(play: Play, who: str, to: Spot) -> Fall | None:
    if play.scene.spans[to.span].sky and Fall(who=who, to=to).barred(play):
        # Further out is still a step off the nearest edge.
        sky = [edge for edge in edges(play, who, to.at) if play.scene.spans[edge.span].sky]
        to = sky[0] if sky and not floats(play, who) else to
    command, drop = Fall(who=who, to=to), drop_to(play, who, to)
    return command if (drop is None or drop > 0) and not flies(play, who) and not command.barred(play) else None


def move_command(play: Play, who: str, to: Spot) -> Command:
    """The command for a drop. It may be barred, and then says why."""
    place, fighting = play.place(who), fight_of(play) is not None
    if type(play.creature(who).sheet) is not Sheet or to.span not in play.scene.spans:
        return Place(who=who, to=to)
    to = play.scene.from_side(place, to)
    walk = Walk(who=who, to=to)
    if walk.stays(play) or role_of(play, who).flies_freely:
        return walk
    if not is_up(play, who):
        return Place(who=who, to=to)
    step = TakeAction(who=who, action="reposition", to=to)
    ready = step.ready(play)
    if to.span == place.span and to.height < place.height and flies(play, who):
        return step.but(action="dive")
    if not fighting and not walk.barred(play):
        return walk
    one_step = not cant_step(ready, who, place, to)
    jump = None if one_step else _falls_to(play, who, to)
    if one_step and fighting:
        return step.but(action="run-climb") if has_moved(ready, who) else step
    if jump or not fighting:
        return jump or step.but(free=True)
    climb, rule = step.but(action="run-climb"), ACTION_RULES["run-climb"]
    assert isinstance(rule, RunClimb)
    if not cant_step(ready, who, place, rule.end(ready, climb), climbing=True):
        return climb
    vias = [] if has_moved(ready, who) else steps_from(ready, who)
    ends = [(rule.end(ready, climb.but(via=via)), via) for via in vias]
    ways = [(end != to, via) for end, via in ends if not cant_step(ready, who, via, end, climbing=True)]
    if ways and not floats(play, who):
        return climb.but(via=min(ways, key=lambda way: way[0])[1])
    return step


def preview(play: Play, who: str, to: Spot) -> Action:
    command = move_command(play, who, to)
    refusal, detail, tip = command.barred(play), "", ""
    ends = None
    if isinstance(command, Fall):
        ends = command.to if command.to and command.to.span != to.span else None
        label, pin = fall_words(play, who, to), pinned(play, who)
        if pin:
            return Action(
                "move", pin.rstrip("."), TakeAction(who=who, action="reposition", to=to), refusal=Refusal(pin)
            )
        detail = "A Maneuver may catch hold" if drop_to(play, who, to) is None else "Jump down"
        label += ", off the nearest rim" if ends else ""
    elif isinstance(command, Walk):
        entering = to.threshold and to.threshold != play.place(who).threshold
        label = "Hold the threshold" if entering else "Move within the span" if command.stays(play) else "Move: free"
    elif isinstance(command, TakeAction):
        rule, pool = ACTION_RULES[command.action], usual_pay(command.ready(play), who)
        label, tip = f"Reposition: 1 {pool.title()} or {other_pay(pool).title()}", rule.text
        if isinstance(rule, RunClimb):
            label = f"Reposition (1 {pool.title()}), then Run/Climb" if command.via else "Needs Run/Climb"
            if not refusal:
                end = rule.end(play, command)
                partway = "" if end == to else f" · gets to height {end.height}"
                detail = f"{roll_preview(rule.checks(play, command)[0])} against 2 and 5{partway}"
        elif command.action == "dive":
            label = "Dive: free"
    else:
        label = "Move"
    return Action(
        "move",
        refusal.reason.rstrip(".") if refusal else label,
        command,
        detail,
        refusal,
        tip,
        danger=isinstance(command, Fall),
        ends=ends,
    )
