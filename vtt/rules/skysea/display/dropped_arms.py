"""Arms on the ground, as things on the map."""

from collections import Counter

from vtt.engine import Action, Badge, Play
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.equipment import hands_with
from vtt.rules.skysea.character.edits import LayArm
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.state import fight_of, state_of
from vtt.rules.skysea.content.catalog import find, name_of
from vtt.rules.skysea.content.schema import Arm

_PREFIX = "lying:"
_TIP = "On the ground. Picking it up costs 1 Guard or Awareness."


def _art(arm: Arm | None) -> str:
    """The picture nearest to an armament, which may be a pack's own."""
    if arm is None:
        return "arm-blade"
    if "spear" in arm.name.lower():
        return "arm-spear"
    if arm.group != "arm" or ("blunted" in arm.properties and "shield" not in arm.properties):
        return "arm-staff"
    looks = {"shield": "arm-shield", "ranged": "arm-bow", "massive": "arm-club"}
    return next((art for quality, art in looks.items() if quality in arm.properties), "arm-blade")


def span_badges(play: Play) -> dict[str, list[Badge]]:
    """One badge for each kind of armament in a span, where the first of them lies."""
    ground = [thing for thing in state_of(play).ground if thing.span in play.scene.spans]
    points = {(thing.span, thing.arm): thing.at for thing in reversed(ground)}
    found: dict[str, list[Badge]] = {}
    for (span, arm), count in Counter((thing.span, thing.arm) for thing in ground).items():
        name = name_of(play.campaign, Arm, arm) + (f" ×{count}" if count > 1 else "")
        art = _art(find(play.campaign, Arm, arm))
        found.setdefault(span, []).append(Badge(_PREFIX + arm, name, _TIP, art=art, at=points[span, arm]))
    return found


def _picking_up(play: Play, who: str, arm: Arm) -> Action:
    held, options = hands_with(play, who, arm), () if fight_of(play) else ("stow",)
    act = TakeAction(who=who, action="equip", held=held, using=arm.id, options=options)
    card = play.ruleset.describe(play, act)
    return Action(f"pick-up:{who}", f"{play.name(who)} picks it up", act, card.detail, card.refusal, card.tip)


def thing_actions(play: Play, span: str, badge: str) -> list[Action]:
    """Picking it up, for each who is there and on their feet, and the GM's taking it away."""
    name = badge.removeprefix(_PREFIX)
    arm = find(play.campaign, Arm, name)
    here = [each.id for each in play.present() if type(each.sheet) is Sheet and play.place(each.id).span == span]
    found = [_picking_up(play, who, arm) for who in here if arm and is_up(play, who)]
    return [*found, Action("remove", "Take it off the map", LayArm(arm=name, span=span, remove=True))]
