"""Catch Breath, Rest and Convalescence."""

from collections.abc import Collection, Iterable
from typing import ClassVar, Literal

from pydantic import Field

from vtt.engine import Command, Giver, Line, Play, Refusal
from vtt.engine.conditions.bearing import end_by_rest
from vtt.engine.people.census import is_home
from vtt.engine.people.town import benefits
from vtt.engine.realm.days import pass_days, stranding
from vtt.engine.realm.numbers import realm_numbers
from vtt.rules.skysea.actions.base import Count, state_words
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, write
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.damage import set_pools
from vtt.rules.skysea.combat.log import note, say
from vtt.rules.skysea.combat.state import fight_of, state_of, still_lasts
from vtt.rules.skysea.terms import DEFENSES, POOLS

Recovery = Literal["catch-breath", "rest", "convalesce"]
RECOVERIES: dict[Recovery, str] = {"catch-breath": "Catch Breath", "rest": "Rest", "convalesce": "Convalesce"}


async def calm_down(play: Play, everyone: Collection[str]) -> None:
    """End all that these creatures keep up in an action scene."""
    for row in state_of(play).lasting:
        if (row.on in everyone or row.by in everyone) and still_lasts(play, row):
            await CONDITIONS[row.kind].calm(play, row)


def count_scene(play: Play, everyone: Iterable[str]) -> None:
    for who in everyone:
        if play.creature(who).side == "heroes":
            write(play, who, scenes=min(9999, sheet_of(play, who).scenes + 1))


def catch_breath(play: Play, who: str) -> None:
    most = stats(play, who).most
    set_pools(play, who, guard=most["guard"], awareness=most["awareness"])
    write(play, who, guard_owed=0)


def life_for_stamina(play: Play, who: str) -> list[int]:
    """The Life that each point of maximum Stamina would buy at a rest, for as long as it buys any."""
    mine = stats(play, who)
    wounds = range(mine.most["life"] - sheet_of(play, who).life, 0, -mine.healing) if mine.healing else range(0)
    return [min(left, mine.healing) for left in wounds[: mine.most["stamina"]]]


def stamina_to_heal(play: Play, who: str) -> int:
    """The points worth giving: those that heal in full, or one to come to. The last is kept, unless under half Life."""
    mine, life, gains = stats(play, who), sheet_of(play, who).life, life_for_stamina(play, who)
    points = gains.count(mine.healing)
    if points and points == mine.most["stamina"] and 2 * (life + (points - 1) * mine.healing) >= mine.most["life"]:
        points -= 1
    return max(points, int(bool(gains) and not life))


def _rest(play: Play, who: str, spend: int) -> None:
    sheet, mine = sheet_of(play, who), stats(play, who)
    life = max(sheet.life, min(mine.most["life"], sheet.life + spend * mine.healing))
    write(play, who, stamina_spent=sheet.stamina_spent + spend, guard_owed=0, soul=None if life else sheet.soul)
    most = stats(play, who).most
    set_pools(play, who, life=life, **{str(pool): most[pool] for pool in (DEFENSES if life else ("spirit",))})
    if spend and play.narrate:
        text = f"{spend} maximum Stamina × {mine.healing} = {spend * mine.healing} Life"
        note(play, who, Line(text=text, safe=text if play.numbers_known(who) else None))


def _convalesce(play: Play, who: str) -> None:
    write(play, who, stamina_spent=0, guard_owed=0, soul=None)
    most = stats(play, who).most
    set_pools(play, who, **{str(pool): most[pool] for pool in POOLS})


def _care(play: Play) -> int:
    """The days that the town's buildings take off a convalescence in this scene."""
    return benefits(play.campaign)["convalescence"] if is_home(play.campaign, play.scene.island) else 0


def cant_recover(play: Play, who: str, kind: Recovery) -> str | None:
    sheet = sheet_of(play, who)
    fit = ("stable", "out") if kind == "rest" else ("stable", "out", "dying") if kind == "convalesce" else ()
    if (sheet.life or sheet.soul in fit) and play.place(who).stance != "plunging":
        return None
    return f"{play.name(who)} {state_words(play, who)}"


class Recover(Command):
    """Any number of creatures recover in one step."""

    tag: ClassVar[str] = "skysea.recover"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    kind: Recovery
    who: tuple[str, ...]
    healing: tuple[str, ...] = ()
    """The creatures who, at a rest, give as much maximum Stamina as is worth giving."""
    most: Count = 9
    """The most maximum Stamina that each of them gives."""
    amount: Count | None = None
    """The exact maximum Stamina that each creature gives, in place of `healing`."""
    giving: dict[str, Count] = Field(default_factory=dict)
    """The same, by creature."""
    days: Count = Field(default_factory=lambda: realm_numbers().convalescence_days)
    """How long a convalescence takes."""

    def label(self, play: Play) -> str:
        return RECOVERIES[self.kind]

    def involves(self) -> tuple[str, ...]:
        return self.who

    def spend(self, play: Play, who: str) -> int:
        if self.amount is not None:
            return self.amount
        if who in self.giving:
            return self.giving[who]
        return min(self.most, stamina_to_heal(play, who)) if who in self.healing else 0

    def barred(self, play: Play) -> Refusal | None:
        if not self.who:
            return Refusal("Nobody is chosen.", waivable=False)
        for who in self.who:
            if who not in play.scene.placements or type(play.creature(who).sheet) is not Sheet:
                return Refusal("That creature is not in this scene.", waivable=False)
            if self.kind == "rest" and self.spend(play, who) > (most := stats(play, who).most["stamina"]):
                return Refusal(f"{play.name(who)} has only {most} maximum Stamina to give.", waivable=False)
        for who in self.who:
            if reason := cant_recover(play, who, self.kind):
                return Refusal(f"{reason}.")
        if fight_of(play):
            return Refusal("A fight is under way.")
        if self.kind != "convalesce":
            return None
        if stranded := stranding(play.campaign, self._days(play)):
            return stranded
        town = play.campaign.town
        if town and not _care(play):
            return Refusal(f"Convalescence needs beds and attendants, such as a temple's in {town.name}.")
        return None

    def _days(self, play: Play) -> int:
        return max(min(1, self.days), self.days - _care(play))

    async def run(self, play: Play) -> None:
        everyone = list(dict.fromkeys(self.who))
        one, several = {"catch-breath": ("catches their breath", "catch their breath")}.get(
            self.kind, (f"{self.kind}s", self.kind)
        )
        say(play, "{1} " + (several if everyone[1:] else one), None, *everyone)
        await calm_down(play, everyone)
        for who in (who for who in everyone if who in play.scene.placements):
            self.restore(play, who)
        if self.kind == "convalesce":
            pass_days(play, self._days(play))

    def restore(self, play: Play, who: str) -> None:
        if self.kind == "rest":
            _rest(play, who, self.spend(play, who))
        elif self.kind == "convalesce":
            _convalesce(play, who)
        elif sheet_of(play, who).life:
            catch_breath(play, who)
        if self.kind != "catch-breath":
            end_by_rest(play, [who])
