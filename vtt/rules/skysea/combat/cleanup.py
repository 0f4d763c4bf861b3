"""After every command, the GM's edits too: put right whatever it left unsound."""

from vtt.engine import Die, Play, Roll, drive
from vtt.engine.requests import unasked
from vtt.model import Campaign, Scene
from vtt.model.record import differing
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, stats_of, write
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.damage import collapse, fate_at_zero, is_up, leave_threshold, set_pools
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.rounds import keep_round
from vtt.rules.skysea.combat.state import Lasting, State, find, set_state, start, state_of
from vtt.rules.skysea.content.catalog import adopt
from vtt.rules.skysea.space.falling import fall
from vtt.rules.skysea.space.range import airborne, climbing, within
from vtt.rules.skysea.terms import POOLS
from vtt.words import counted


async def settle(play: Play, before: Campaign) -> None:
    await _settle_scene(play, before)
    if len(play.campaign.scenes) > 1 and play.narrate:
        _settle_elsewhere(play, before)


def _settle_elsewhere(play: Play, before: Campaign) -> None:
    """A creature that was deleted, edited or led away may have been in the middle of something in another scene."""
    here, changed = play.scene_id, differing(play.campaign.creatures, before.creatures)
    for scene in list(play.campaign.scenes.values()):
        state = scene.rules
        busy = scene.id != here and isinstance(state, State) and (state.fight or state.lasting)
        if busy and (scene is not before.scenes.get(scene.id) or any(who in scene.placements for who in changed)):
            other = Play(play.ruleset, play.campaign, scene.id, narrate=False)
            drive(_settle_scene(other, before), unasked)
            play.campaign = other.campaign


async def _settle_scene(play: Play, before: Campaign) -> None:
    await tidy(play, before)
    campaign = play.campaign
    await keep_round(play, before)
    if play.campaign is not campaign and state_of(play).lasting:
        await tidy(play, campaign)


async def tidy(play: Play, before: Campaign) -> None:
    """Put right all but the round. What ends may end more, so it goes on until nothing changes."""
    while play.campaign is not before:
        now, scene, earlier = play.campaign, play.scene, before.scenes.get(play.scene_id)
        changed = differing(now.creatures, before.creatures)
        for who in changed:
            if type(now.creatures[who].sheet) is Sheet:
                old = before.creatures.get(who)
                await _settle_sheet(play, who, old.sheet if old else None)
        if moved := differing(scene.placements, earlier.placements if earlier else {}):
            changed += moved + [who for who, place in scene.placements.items() if place.behind]
        for who in changed:
            place = play.scene.placements.get(who)
            if place and (place.stance != "standing" or place.height or place.threshold or place.behind):
                await _settle_place(play, who)
        if state_of(play).lasting or (earlier and len(earlier.placements) != len(scene.placements)):
            await _settle_lasting(play)
        if earlier and earlier.spans is not scene.spans:
            _settle_ground(play, earlier)
        before = now


async def _settle_sheet(play: Play, who: str, old: object) -> None:
    if who not in play.campaign.creatures:
        return
    sheet = sheet_of(play, who)
    if not sheet.life and sheet.soul is None:
        collapse(play, who)
    elif sheet.life and sheet.soul:
        write(play, who, soul=None)
    elif sheet.soul == "out" and isinstance(old, Sheet) and not old.heroic and sheet.heroic:
        write(play, who, soul=fate_at_zero(play, who, sheet))
    if isinstance(old, Sheet) and old.held != sheet.held:
        _shed_bonuses(play, who, old)
    if play.narrate and (not isinstance(old, Sheet) or old.uses() != sheet.uses()):
        play.campaign = adopt(play.campaign, sheet.uses())
        await charge(play, who)


def _shed_bonuses(play: Play, who: str, old: Sheet) -> None:
    """A maximum that came of something in hand has gone with it. Guard has rules of its own for that."""
    sheet, was, most = sheet_of(play, who), stats_of(play.campaign, old).most, stats(play, who).most
    over = [pool for pool in POOLS if pool != "guard" and most[pool] < min(was[pool], sheet.pool(pool))]
    set_pools(play, who, **{str(pool): most[pool] for pool in over})


async def charge(play: Play, who: str) -> None:
    """Roll for implements that have just been gained."""
    mine = stats(play, who)
    for gear in (*mine.held, *mine.stowed, *mine.items):
        if gear.charges and gear.id not in sheet_of(play, who).charges:
            dice = (Die("charges", gear.charges.sides),) * gear.charges.dice
            total = sum(await Roll(None, dice, f"for the charges of the {gear.name}", "sum"))
            write(play, who, charges=sheet_of(play, who).charges | {gear.id: total})
            lasts = counted(total, gear.charges.per)
            say(play, f"{{0}}'s {gear.name} is good for {lasts}", who, kind="gm", private=True)


async def _settle_place(play: Play, who: str) -> None:
    place = play.scene.placements.get(who)
    if place is None or type(play.creature(who).sheet) is not Sheet:
        return
    if place.threshold and not is_up(play, who):
        leave_threshold(play, who)
    shield = play.scene.placements.get(place.behind or "")
    if place.behind and not (shield and shield.threshold and within(play, who, shield.id, 1)):
        play.put(play.place(who).but(behind=None))
    sheet = sheet_of(play, who)
    if place.stance == "plunging":
        if not play.scene.spans[place.span].sky:
            play.put(play.place(who).but(stance="standing"))
        elif sheet.soul != "gone" and not find(play, "plunging", who):
            start(play, Lasting(kind="plunging", on=who, by=who))
    elif place.stance == "flying" and not sheet.life and not role_of(play, who).flies_freely:
        if airborne(play, place):
            await fall(play, who)
        else:
            play.put(play.place(who).but(stance="standing"))
    elif not sheet.life and climbing(play, place):
        await fall(play, who)
    elif (
        place.stance == "floating"
        and sheet.life
        and "flight" in stats(play, who).gifts
        and not find(play, "afloat", who)
    ):
        play.put(play.place(who).but(stance="flying"))


async def _settle_lasting(play: Play) -> None:
    for row in state_of(play).lasting:
        placed, condition = play.scene.placements, CONDITIONS[row.kind]
        if not (row.on in placed and row.by in placed and condition.holds(play, row)) and row in state_of(play).lasting:
            await condition.end(play, row)
    engaged, placed = state_of(play).engaged, play.scene.placements
    if engaged and any(a not in placed or b not in placed for a, b, _ in engaged):
        set_state(play, engaged=tuple(each for each in engaged if each[0] in placed and each[1] in placed))


def _settle_ground(play: Play, earlier: Scene) -> None:
    """Arms whose ground has gone fall to the span beneath, or are lost."""
    ground, spans = state_of(play).ground, play.scene.spans

    def floor(span: str) -> str | None:
        if span in spans:
            return None if spans[span].sky else span
        return next(filter(None, map(floor, earlier.spans[span].over if span in earlier.spans else ())), None)

    kept = tuple(thing.but(span=span) for thing in ground if (span := floor(thing.span)))
    if kept != ground:
        set_state(play, ground=kept)
