"""A sheet without the losses and gains of one old step."""

from collections.abc import Sequence
from typing import cast

from vtt.engine import Play
from vtt.engine.commands.mending import NumberThen, amount_back, refuse_later_drop
from vtt.errors import Refused
from vtt.model import Creature
from vtt.rules.skysea.character.sheet import Sheet, stats_of
from vtt.rules.skysea.terms import POOLS


def mended(play: Play, versions: Sequence[Creature]) -> tuple[Creature, list[str]]:
    creature, sheets = versions[-1], [cast(Sheet, each.sheet) for each in versions]
    name, before, after, now = creature.name, sheets[0], sheets[1], sheets[-1]
    if before.xp != after.xp and before.abilities != after.abilities:
        raise Refused(f"That XP bought {name} an ability. Take the ability off the sheet instead.")
    # Against the maxima before any Stamina was given at a rest, which is a loss of its own.
    wholes = [stats_of(play.campaign, sheet.but(stamina_spent=0)).most for sheet in sheets]
    back = {
        pool: amount_back(
            f"{name}'s {pool.title()}",
            [NumberThen(sheet.pool(pool), most[pool]) for sheet, most in zip(sheets, wholes, strict=True)],
        )
        for pool in POOLS
    }
    if before.life > after.life:
        refuse_later_drop(name, "Life", [sheet.life for sheet in sheets])
    if any(back.values()) and now.soul in ("detached", "gone"):
        raise Refused(f"{name}'s soul has left the body.")
    given = min(after.stamina_spent - before.stamina_spent, *(sheet.stamina_spent for sheet in sheets[1:]))
    xp = amount_back(f"{name}'s XP", [NumberThen(sheet.xp) for sheet in sheets])
    new = now.but(stamina_spent=now.stamina_spent - given, xp=min(9999, now.xp + xp))
    most = stats_of(play.campaign, new).most
    if new.stamina_spent and back["stamina"] > 0:
        back["stamina"] = max(0, min(back["stamina"], most["stamina"] - now.stamina))
    if not now.life + back["life"]:
        # Someone who stays down has no defenses to get back.
        back = {pool: amount if pool == "spirit" else min(0, amount) for pool, amount in back.items()}
    new = new.but(**{pool: max(0, min(9999, now.pool(pool) + amount)) for pool, amount in back.items()})
    if xp < 0:
        new = new.but(scenes=min(9999, now.scenes + max(0, before.scenes - after.scenes)))
    pairs = {pool.title(): (now.pool(pool), new.pool(pool)) for pool in POOLS}
    pairs |= {
        "maximum Stamina": (stats_of(play.campaign, now).most["stamina"], most["stamina"]),
        "XP": (now.xp, new.xp),
    }
    return creature.but(sheet=new), [
        f"{title} {old} → {value}" for title, (old, value) in pairs.items() if old != value
    ]
