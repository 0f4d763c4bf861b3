"""Losing and regaining Life and defenses, and dropping at 0 Life."""

from collections.abc import Mapping
from typing import cast

from vtt.engine import Line, Play, plain
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, write
from vtt.rules.skysea.combat.log import note, remark
from vtt.rules.skysea.combat.state import find, stop, stop_where
from vtt.rules.skysea.terms import Pool, Soul, signed

NOBODY_DIES = "nobody-dies"


def is_up(play: Play, who: str) -> bool:
    """Whether a creature is in the scene, conscious, and neither surrendered, fled nor plunging."""
    campaign = play.campaign
    place = campaign.scenes[play.scene_id].placements.get(who)
    if place is None:
        return False
    creature = campaign.creatures[who]
    sheet = creature.sheet
    return type(sheet) is Sheet and sheet.life > 0 and creature.status == "present" and place.stance != "plunging"


def change(play: Play, who: str, why: str = "", /, **amounts: int) -> None:
    """Gain or lose Life and defenses, between 0 and their maxima, with all that follows at once."""
    had = sheet_of(play, who)
    life = amounts.get("life", 0)
    if had.life == 0:
        wakes = life > 0 and had.soul not in ("detached", "gone")
        amounts = {pool: amount for pool, amount in amounts.items() if amount < 0 or wakes}
    if line := shift_pools(play, who, amounts, why):
        note(play, who, line)
        _note_loss(play, who, had)
    if life < 0:
        if stop(play, "held", by=who):
            remark(play, who, "{0}'s hold ends")
        if had.life + life <= 0 and had.soul in (None, "stable"):
            collapse(play, who)
    elif had.soul and sheet_of(play, who).life:
        write(play, who, soul=None)
        remark(play, who, "{0} comes to")


def _note_loss(play: Play, who: str, had: Sheet) -> None:
    """Tell the newest entry of the Life, or else the Guard, that a creature with secret numbers has lost."""
    now, last = sheet_of(play, who), play.events[-1]
    lost = [f"−{by} {name}" for name, by in (("Life", had.life - now.life), ("Guard", had.guard - now.guard)) if by > 0]
    if lost and not play.numbers_known(who):
        play.events[-1] = last.but(losses=(*last.losses, (who, lost[0])))


def shift_pools(play: Play, who: str, amounts: Mapping[str, int], why: str) -> Line | None:
    sheet, values = sheet_of(play, who), {}
    for pool, amount in amounts.items():
        was = getattr(sheet, pool)
        now = max(0, was + amount)
        if amount > 0:
            now = max(was, min(now, stats(play, who).most[cast(Pool, pool)]))
        if now != was:
            values[pool] = now
    if not values:
        return None
    write(play, who, **values)
    if values.get("guard") == 0:
        stop(play, "wind", who)
    return changes_line(play, who, sheet, values, why) if play.narrate else None


def changes_line(play: Play, who: str, had: Sheet, values: Mapping[str, int], why: str = "") -> Line:
    head = f"{why}: {play.name(who)}'s" if why else f"{play.name(who)}'s"
    text = f"{head} " + ", ".join(f"{pool.title()} {getattr(had, pool)} → {now}" for pool, now in values.items())
    if play.numbers_known(who):
        return plain(text)
    losses = [
        f"{pool.title()} {signed(now - getattr(had, pool))}" for pool, now in values.items() if now < getattr(had, pool)
    ]
    return Line(text=text, safe=f"{head} {', '.join(losses)}" if losses else None)


def set_pools(play: Play, who: str, why: str = "", /, **values: int) -> None:
    """Set current values outright, past their maxima if need be."""
    had = sheet_of(play, who)
    values = {pool: min(9999, now) for pool, now in values.items() if now != getattr(had, pool)}
    if values:
        write(play, who, **values)
        if play.narrate:
            note(play, who, changes_line(play, who, had, values, why))


def shed_excess(play: Play, who: str, why: str) -> None:
    """Lose any Guard above the maximum."""
    most = stats(play, who).most["guard"]
    if sheet_of(play, who).guard > most:
        set_pools(play, who, why, guard=most)


def fate_at_zero(play: Play, who: str, sheet: Sheet) -> Soul:
    if play.creature(who).side != "heroes" and not sheet.heroic:
        return "out"
    return "stable" if play.house_rule(NOBODY_DIES) else "dying"


def collapse(play: Play, who: str) -> None:
    soul = fate_at_zero(play, who, sheet_of(play, who))
    write(play, who, life=0, guard=0, stamina=0, awareness=0, soul=soul)
    stop_where(play, lambda row: row.kind in ("held", "wind") and who in (row.on, row.by))
    leave_threshold(play, who)
    remark(play, who, "{0} is " + soul, notable=play.creature(who).in_party)


def leave_threshold(play: Play, who: str) -> None:
    place = play.scene.placements.get(who)
    if place and place.threshold:
        play.put(place.but(threshold=None))
        for other in play.scene.placements.values():
            if other.behind == who:
                play.put(other.but(behind=None))


def armor_of(play: Play, who: str) -> int:
    boons = sum(row.boon.armor for row in find(play, "boon", who) if row.boon and isinstance(row.boon.armor, int))
    return max(0, stats(play, who).armor + boons)
