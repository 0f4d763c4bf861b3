"""Earning XP, and learning an ability: for 10 XP, or for 20 with the last attribute point that it requires."""

from itertools import groupby
from typing import ClassVar, NamedTuple

from vtt.engine import Command, CreatureCommand, Event, Giver, Play, Refusal, plain
from vtt.engine.party.evenings import end_evening
from vtt.engine.party.xp_history import note_xp
from vtt.model import Campaign
from vtt.rules.skysea.actions.base import Count
from vtt.rules.skysea.character.edits import edited
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, stats_of, write
from vtt.rules.skysea.combat.log import names, remark, say
from vtt.rules.skysea.content.catalog import find, name_of, need
from vtt.rules.skysea.content.schema import Ability, Calling, Lore, Origin
from vtt.rules.skysea.terms import ATTRIBUTES, Attribute
from vtt.words import counted, listed

COST = 10


class Price(NamedTuple):
    xp: int
    raises: Attribute | None
    refusal: Refusal | None
    closed: bool
    """More XP would not open the ability."""


def ways_in(campaign: Campaign, ability: Ability) -> list[str]:
    """The origins, callings, ideals and lore that open an ability; none when it is open to all."""
    return [
        *(name_of(campaign, Origin, origin) for origin in ability.origins),
        *(name_of(campaign, Calling, calling) for calling in ability.callings),
        *(ideal.title() for ideal in ability.ideals),
        *(name_of(campaign, Lore, lore) for lore in ability.lore),
    ]


def _is_open(sheet: Sheet, ability: Ability) -> bool:
    return (
        not (ability.origins or ability.callings or ability.ideals or ability.lore)
        or sheet.origin in ability.origins
        or sheet.calling in ability.callings
        or not set(sheet.ideals).isdisjoint(ability.ideals)
        or not set(sheet.lore).isdisjoint(ability.lore)
    )


def price(campaign: Campaign, sheet: Sheet, ability: Ability) -> Price:
    short = {name: score - getattr(sheet, name) for name, score in ability.requires.items()}
    too_low = [name for name, points in short.items() if points > 0]
    raises = too_low[0] if sum(short[name] for name in too_low) == 1 else None
    xp, refusal = COST * (2 if raises else 1), None
    if any(known.id == ability.id for known in stats_of(campaign, sheet).abilities):
        refusal = Refusal("Already known.", waivable=False)
    elif not ability.requires:
        refusal = Refusal(f"{ability.name} can't be learnt with XP.")
    elif not _is_open(sheet, ability):
        refusal = Refusal(f"Only through {listed(ways_in(campaign, ability), 'or')}.")
    elif too_low and not raises:
        needs = listed([f"{name.title()} {ability.requires[name]}" for name in too_low])
        refusal = Refusal(f"Needs {needs}: more than one point away.")
    if refusal is None and sheet.xp < xp:
        return Price(xp, raises, Refusal(f"Needs {xp - sheet.xp} more XP."), closed=False)
    return Price(xp, raises, refusal, closed=refusal is not None)


def learnt(campaign: Campaign, sheet: Sheet, ability: Ability) -> Sheet:
    """The sheet once it has paid for an ability, with what XP it has."""
    cost = price(campaign, sheet, ability)
    values: dict[str, object] = {"abilities": (*sheet.abilities, ability.id), "xp": max(0, sheet.xp - cost.xp)}
    if cost.raises:
        values[cost.raises] = getattr(sheet, cost.raises) + 1
    return edited(campaign, sheet, values)


class Learn(CreatureCommand):
    tag: ClassVar[str] = "skysea.learn"
    given_by: ClassVar[Giver] = "owner"
    ability: str

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} learns {name_of(play.campaign, Ability, self.ability)}"

    def barred(self, play: Play) -> Refusal | None:
        ability = find(play.campaign, Ability, self.ability)
        if ability is None:
            return Refusal("That ability is no longer in the library.", waivable=False)
        return price(play.campaign, sheet_of(play, self.who), ability).refusal

    async def run(self, play: Play) -> None:
        sheet, creature = sheet_of(play, self.who), play.creature(self.who)
        new = learnt(play.campaign, sheet, need(play.campaign, Ability, self.ability))
        play.put(creature.but(sheet=new))
        note_xp(play, self.who, new.xp - sheet.xp, f"Learnt {name_of(play.campaign, Ability, self.ability)}")
        names = {"xp": "XP"} | {name: name.title() for name in ATTRIBUTES}
        changed = [key for key in names if getattr(sheet, key) != getattr(new, key)]
        sums = [f"{names[key]} {getattr(sheet, key)} → {getattr(new, key)}" for key in changed]
        lines = tuple(plain(text) for text in sums)
        play.log(Event(text=self.label(play), lines=lines, actor=self.who, private=not creature.in_party, notable=True))


def heroes_of(play: Play) -> list[str]:
    """The campaign's heroes, in whatever scene."""
    return [who for who, each in play.campaign.creatures.items() if each.side == "heroes" and type(each.sheet) is Sheet]


class AwardXP(Command):
    """XP, and as a rule the end of the evening, which implements that last so many have one less of."""

    tag: ClassVar[str] = "skysea.award-xp"
    given_by: ClassVar[Giver] = "gm"
    who: tuple[str, ...]
    scenes: Count = 1
    bonus: Count = 0
    best: str | None = None
    """The hero who gets 1 more, for the best roleplaying."""
    setback: str | None = None
    """The hero who gets 1 more, for the worst setback, defeat or run of bad dice."""
    evening_ends: bool = True

    def earned(self, who: str) -> int:
        return self.scenes + self.bonus + (who == self.best) + (who == self.setback) if who in self.who else 0

    def label(self, play: Play) -> str:
        return "Award XP"

    def _why(self, who: str) -> str:
        parts = {
            counted(self.scenes, "action scene"): self.scenes,
            f"{self.bonus} extra": self.bonus,
            "best roleplaying": who == self.best,
            "worst setback": who == self.setback,
        }
        return ", ".join(words for words, given in parts.items() if given)

    def barred(self, play: Play) -> Refusal | None:
        if not self.who or not set(self.who) <= set(heroes_of(play)):
            return Refusal("Choose the heroes who played.", waivable=False)
        if {self.best, self.setback} - {None, *self.who}:
            return Refusal("The awards for roleplaying and for a setback must go to one of them.", waivable=False)
        return None

    async def run(self, play: Play) -> None:
        everyone = list(dict.fromkeys(self.who))
        shares = {xp: list(some) for xp, some in groupby(sorted(everyone, key=self.earned), self.earned)}
        told = (f"{names(play, some)} {'earn' if some[1:] else 'earns'} {xp} XP" for xp, some in shares.items())
        say(play, "; ".join(told))
        for who in everyone:
            sheet = sheet_of(play, who)
            xp = min(9999, sheet.xp + self.earned(who))
            honours = " + 1 roleplaying" * (who == self.best) + " + 1 setback" * (who == self.setback)
            scenes = counted(self.scenes, "scene")
            remark(play, who, f"{{0}}: {sheet.xp} + {scenes} + {self.bonus} bonus{honours} = {xp} XP")
            write(play, who, xp=xp, scenes=0)
            note_xp(play, who, xp - sheet.xp, self._why(who), awarded=True)
        if self.evening_ends:
            for who in heroes_of(play):
                _wear(play, who)
            end_evening(play)


def _wear(play: Play, who: str) -> None:
    mine, charges = stats(play, who), dict(sheet_of(play, who).charges)
    for gear in (*mine.held, *mine.stowed, *mine.items):
        if gear.charges and gear.charges.per == "evening" and charges.get(gear.id):
            charges[gear.id] -= 1
            write(play, who, charges=dict(charges))
            if not charges[gear.id]:
                remark(play, who, f"{{0}}'s {gear.name} has run out", notable=True)
