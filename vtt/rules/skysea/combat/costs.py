"""'Guard or Awareness?': the last answer is taken unasked, and the other stays on offer afterwards."""

from vtt.engine import Choice, Option, Play
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.damage import other_pay
from vtt.rules.skysea.terms import Pay

PAY = (Choice(None, "As last time"), Choice("guard", "Guard"), Choice("awareness", "Awareness"))


async def choose_pool(play: Play, act: TakeAction, usual: Pay, *, regain: bool = False, amount: int = 1) -> Pay:
    who, pool = act.who, act.pay
    if pool is None and play.narrate and (regain or sheet_of(play, who).pool(other_pay(usual)) >= amount):
        other = other_pay(usual)
        label = f"{'Regain' if regain else 'Pay'} {other.title()} instead"
        option = Option(who, f"{other}-instead", label, tip="The answer is remembered for next time.")
        if await play.offer("pay", "Guard or Awareness?", lambda: [option], late=True):
            pool = other
    if pool and pool != sheet_of(play, who).pay:
        write(play, who, pay=pool)
    return pool or usual
