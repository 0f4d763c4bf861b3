"""The start of a turn: what to have in hand, and what to set going."""

from collections.abc import Iterator

from vtt.model import Spot
from vtt.rules.skysea.actions.equipment import hands_with
from vtt.rules.skysea.autopilot.scoring import WORTH, Outline
from vtt.rules.skysea.autopilot.targets import Enemy, options_on
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import less, loose, lying_in
from vtt.rules.skysea.character.sheet import Sheet, stats, stats_of
from vtt.rules.skysea.content import catalog
from vtt.rules.skysea.content.schema import Arm

_WORTH_A_SWAP = 0.2


def activate(turn: PlannedTurn, near: bool) -> None:
    """Vessel, when Stamina has run out; the Mageblade, when there is someone for it to cut."""
    sheet = turn.sheet
    if turn.has("vessel") and not sheet.stamina and sheet.spirit > 1:
        room = stats(turn.play, turn.who).most["stamina"]
        turn.take(turn.act("vessel", text="stamina", amount=min(room, sheet.spirit - 1)))
    if turn.has("mageblade") and near and sheet.awareness > 1:
        turn.take(turn.act("mageblade"))


def _other_hands(turn: PlannedTurn) -> Iterator[tuple[str, ...]]:
    play, mine = turn.play, stats(turn.play, turn.who)
    lying = (catalog.find(play.campaign, Arm, thing.arm) for thing in lying_in(play, turn.place.span))
    for arm in (*mine.stowed, *filter(None, lying)):
        if arm.id not in turn.sheet.held:
            yield hands_with(play, turn.who, arm)
    if turn.has("dark-magic") and any(map(loose, mine.held)):
        yield tuple(arm.id for arm in mine.held if not loose(arm))


def _otherwise_armed(turn: PlannedTurn) -> list[Sheet]:
    """Sheets with other arms in hand, to be scored. The key is all that a score reads beyond the build."""
    own, memo = turn.sheet, stats(turn.play, turn.who).memo
    key = "otherwise armed", own.life, own.size, *(thing.arm for thing in lying_in(turn.play, turn.place.span))
    sheets: list[Sheet] | None = memo.get(key)
    if sheets is None:
        sheets = memo[key] = [
            own.but(held=hands, stowed=less(own.stowed, *less(hands, *own.held))) for hands in _other_hands(turn)
        ]
    return sheets


def rearm(turn: PlannedTurn, enemy: Enemy, spot: Spot) -> None:
    """Change arms, if others would do clearly better from that spot, against an ordinary foe in this one's place."""
    play, own, enemy = turn.play, turn.sheet, enemy._replace(outline=Outline())

    def worth(sheet: Sheet) -> float:
        options = options_on(play, turn.who, spot, enemy, sheet=sheet)
        guard = stats_of(play.campaign, sheet).formula["guard"]
        best = next((each for each, estimate in options if estimate.act.action != "jump-attack"), 0)
        return best + guard * WORTH["guard"] / 2

    swaps = [(worth(sheet), sheet.held) for sheet in _otherwise_armed(turn)]
    least = worth(own) + _WORTH_A_SWAP if swaps else 0
    for gain, hands in sorted(swaps, reverse=True):
        if gain < least or turn.take(turn.act("equip", held=hands, pay=turn.pay_with)):
            return
