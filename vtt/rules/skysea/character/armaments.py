"""What is in hand, what is stowed, and what lies on the ground."""

from collections.abc import Sequence

from vtt.engine import Play
from vtt.model import Point
from vtt.rules.skysea.character.sheet import sheet_of, stats, stats_of, write
from vtt.rules.skysea.combat.damage import changes_line
from vtt.rules.skysea.combat.log import note, remark, say
from vtt.rules.skysea.combat.state import Lying, set_state, state_of, stop
from vtt.rules.skysea.content.catalog import find
from vtt.rules.skysea.content.schema import Arm

UNARMED = Arm(id="unarmed", name="Unarmed", hands=0, properties=("blunted", "close", "natural"))
ROCK = Arm(id="rock", name="Rock", properties=("blunted",))


def strikes(arm: Arm) -> bool:
    return "ranged" not in arm.properties and "no-attack" not in arm.properties


def shoots(arm: Arm) -> bool:
    return "ranged" in arm.properties and "no-attack" not in arm.properties


def loose(arm: Arm) -> bool:
    """Whether an armament can leave its owner."""
    return "natural" not in arm.properties


def melee_arms(play: Play, who: str, *, close: bool = False) -> list[Arm]:
    """What a creature can strike with, the default first."""
    held = stats(play, who).held
    return [*(arm for arm in held if strikes(arm) and (not close or "close" in arm.properties)), UNARMED]


def blocking_arm(play: Play, who: str) -> Arm | None:
    """The armament that a creature parries with."""
    return max(filter(loose, stats(play, who).held), key=lambda arm: arm.guard, default=None)


def fit_slots(arms: Sequence[Arm]) -> bool:
    """Whether one body can carry the arms: on the back, the belt and the leg, and in two free slots."""
    needs = [arm.stow for arm in arms if loose(arm)] + ["belt" for arm in arms if arm.ammunition]
    back, belt = needs.count("back"), needs.count("belt")
    return back <= 3 and back + belt <= 4 and len(needs) <= 5


def less(names: Sequence[str], *gone: str) -> tuple[str, ...]:
    """The arms, less one of each that is gone."""
    left = list(names)
    for name in gone:
        if name in left:
            left.remove(name)
    return tuple(left)


def rearm(play: Play, who: str, held: tuple[str, ...], stowed: tuple[str, ...] | None = None) -> None:
    """Change what is in hand. Current and maximum Guard move together, and no swap creates Guard."""
    had = sheet_of(play, who)
    new = had.but(held=held, stowed=had.stowed if stowed is None else stowed)
    shift = stats_of(play.campaign, new).formula["guard"] - stats(play, who).formula["guard"]
    if shift and "guard" in had.overrides:
        shift = max(shift, -had.overrides["guard"])
        new = new.but(overrides=had.overrides | {"guard": min(9999, had.overrides["guard"] + shift)})
    balance = had.guard - had.guard_owed + shift if shift > 0 else had.guard + shift
    if shift > 0 and had.life:
        new = new.but(guard=min(9999, max(had.guard, balance)), guard_owed=max(0, had.guard_owed - shift))
    elif shift < 0:
        new = new.but(guard=max(0, balance), guard_owed=min(9999, had.guard_owed + max(0, -balance)))
    play.put(play.creature(who).but(sheet=new))
    if new.guard != had.guard:
        if new.guard == 0:
            stop(play, "wind", who)
        if play.narrate:
            note(play, who, changes_line(play, who, had, {"guard": new.guard}))


def lay(
    play: Play, arm: str, span: str, charges: int | None = None, owner: str | None = None, at: Point | None = None
) -> None:
    """Put an armament on the ground, by default at its owner's feet. In open sky it is lost."""
    if not play.scene.spans[span].sky:
        creature = play.campaign.creatures.get(owner or "")
        place = play.scene.placements.get(owner or "")
        at = at or (place.at if place and place.span == span else None)
        thing = Lying(
            arm=arm, span=span, charges=charges, owner=owner if creature and creature.in_party else None, at=at
        )
        set_state(play, ground=(*state_of(play).ground, thing))


def leave(play: Play, who: str, arm: str, span: str) -> None:
    """Lay down an armament that has left a sheet, with its charges."""
    sheet = sheet_of(play, who)
    lay(play, arm, span, sheet.charges.get(arm), who)
    if arm in sheet.charges and arm not in (*sheet.held, *sheet.stowed):
        write(play, who, charges={name: left for name, left in sheet.charges.items() if name != arm})


def let_go(play: Play, who: str, arm: str, span: str | None) -> None:
    """Lose an armament from the hand, into a span or for good."""
    if arm in sheet_of(play, who).held:
        rearm(play, who, less(sheet_of(play, who).held, arm))
        if span:
            leave(play, who, arm, span)


def disarm(play: Play, who: str, arm: Arm | None) -> None:
    if arm:
        remark(play, who, "{0} loses the " + arm.name.lower())
        let_go(play, who, arm.id, play.place(who).span)


def lying_in(play: Play, span: str) -> list[Lying]:
    return [thing for thing in state_of(play).ground if thing.span == span]


def lift(play: Play, who: str, thing: Lying) -> None:
    """Take something off the ground. The caller puts it in a hand or a slot."""
    ground = list(state_of(play).ground)
    ground.remove(thing)
    set_state(play, ground=tuple(ground))
    if thing.charges is not None:
        write(play, who, charges=sheet_of(play, who).charges | {thing.arm: thing.charges})


def gather(play: Play, who: str) -> None:
    """Take back what one dropped or threw: into a free hand, or else a slot. What fits in neither stays."""
    for thing in state_of(play).ground:
        arm = find(play.campaign, Arm, thing.arm) if thing.owner == who else None
        if arm is None:
            continue
        sheet, mine = sheet_of(play, who), stats(play, who)
        in_hand = sheet.but(held=(*sheet.held, arm.id) if "shield" in arm.properties else (arm.id, *sheet.held))
        # A Sorcerer's Guard needs empty hands.
        hampers = stats_of(play.campaign, in_hand).formula["guard"] < mine.formula["guard"]
        holds = arm.hands_at(sheet.strength) <= mine.free_hands and arm.strength <= sheet.strength and not hampers
        if holds or fit_slots((*mine.held, *mine.stowed, arm)):
            say(play, f"{{0}} takes back the {arm.name.lower()}{'' if holds else ', and stows it'}", who, kind="move")
            lift(play, who, thing)
            rearm(play, who, in_hand.held if holds else sheet.held, sheet.stowed if holds else (*sheet.stowed, arm.id))
