"""Whether a fight has come to a stand, with no way across and nothing to hit with."""

from vtt.engine import Play
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.autopilot.targets import enemies_of, options_on
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.damage import is_up

_WORTH_A_TRY = 0.05


def _gets_at_anyone(play: Play, who: str) -> bool:
    ways, place = ways_of(play, who), play.place(who)
    for enemy in enemies_of(play, who):
        route = ways.route(node_of(place), node_of(enemy.place))
        if route.arrives:
            return True
        options = options_on(play, who, route.steps[-1].to if route.steps else place, enemy, rocks=True)
        if any(estimate.harm(enemy.sheet.life) > _WORTH_A_TRY for _, estimate in options):
            return True
    return False


def is_stand_off(play: Play) -> bool:
    fighters = (each.id for each in play.present() if type(each.sheet) is Sheet and is_up(play, each.id))
    return not any(_gets_at_anyone(play, who) for who in fighters)
