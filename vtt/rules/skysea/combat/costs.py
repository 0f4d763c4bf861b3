"""What actions cost, paying for them, and the question 'Guard or Awareness?'."""

from collections.abc import Mapping

from vtt.engine import Choice, Line, Option, Play
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.damage import shift_pools
from vtt.rules.skysea.terms import Defense, Pay
from vtt.words import listed

Cost = Mapping[Defense, int]
FREE: Cost = {}
STAMINA: Cost = {"stamina": 1}
SPIRIT: Cost = {"spirit": 1}
AWARENESS: Cost = {"awareness": 1}

PAY = (Choice(None, "As last time"), Choice("guard", "Guard"), Choice("awareness", "Awareness"))


async def choose_pool(
    play: Play, who: str, pool: Pay | None, usual: Pay, *, regain: bool = False, amount: int = 1
) -> Pay:
    """The pool to pay from. With none named, `usual` is taken unasked, and the other stays on offer afterwards."""
    if pool is None and play.narrate and (regain or sheet_of(play, who).pool(other_pay(usual)) >= amount):
        other = other_pay(usual)
        label = f"{'Regain' if regain else 'Pay'} {other.title()} instead"
        option = Option(who, f"{other}-instead", label, tip="The answer is remembered for next time.")
        if await play.offer("pay", "Guard or Awareness?", lambda: [option], late=True):
            pool = other
    if pool and pool != sheet_of(play, who).pay:
        write(play, who, pay=pool)
    return pool or usual


def cost_words(cost: Cost) -> str:
    return listed([f"{amount} {pool.title()}" for pool, amount in cost.items() if amount])


def cant_pay(play: Play, who: str, cost: Cost) -> str | None:
    sheet = sheet_of(play, who)
    for pool, amount in cost.items():
        if sheet.pool(pool) < amount:
            return f"Needs {amount} {pool.title()}."
    return None


def pay(play: Play, who: str, cost: Cost, why: str = "") -> list[Line]:
    """Take a cost. The caller puts the lines under the entry that it was paid for."""
    line = shift_pools(play, who, {pool: -amount for pool, amount in cost.items()}, why) if cost else None
    return [line] if line else []


def usual_pay(play: Play, who: str) -> Pay:
    """The last answer to 'Guard or Awareness?', unless that has run out."""
    sheet = sheet_of(play, who)
    return sheet.pay if sheet.pool(sheet.pay) or not sheet.pool(other_pay(sheet.pay)) else other_pay(sheet.pay)


def other_pay(pool: Pay) -> Pay:
    return "awareness" if pool == "guard" else "guard"
