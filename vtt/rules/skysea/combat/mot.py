"""A hero whose soul has drifted away: Mot's bargain, and failing that another hero for the player."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from vtt.engine import Action, CreatureCommand, Event, Giver, Play, Refusal, plain
from vtt.engine.commands.creatures import Place, RemoveCreature, lift
from vtt.engine.commands.roster import by_the_party
from vtt.model import Creature, Text
from vtt.rules.skysea.character.sheet import Bargain, Sheet, refreshed, sheet_of, write
from vtt.rules.skysea.combat.roles import role_of

Standing = Literal["undecided", "offered", "final"]
RULE = "Mot, the god of Death, may notice a soul that drifts away, and give it life again as one of his chosen."


def standing(creature: Creature) -> Standing | None:
    """Where a hero who is gone stands with Mot; None for anyone else."""
    sheet = creature.sheet
    if type(sheet) is not Sheet or sheet.soul != "gone" or creature.side != "heroes":
        return None
    answer = sheet.bargains[-1].answer if sheet.bargains else "taken"
    return "undecided" if answer == "taken" else "offered" if answer == "open" else "final"


def _settled(sheet: Sheet) -> tuple[Bargain, ...]:
    return tuple(each for each in sheet.bargains if each.answer != "open")


def _unless_gone(play: Play, who: str) -> Refusal | None:
    return None if standing(play.creature(who)) else Refusal(f"{play.name(who)} is not gone.", waivable=False)


class OfferBargain(CreatureCommand):
    """The GM's word on whether Mot takes notice, and on what he asks."""

    tag: ClassVar[str] = "skysea.offer-bargain"
    given_by: ClassVar[Giver] = "gm"
    terms: Text = ""
    noticed: bool = True

    def label(self, play: Play) -> str:
        return f"Mot {'offers a bargain to' if self.noticed else 'takes no notice of'} {play.name(self.who)}"

    def barred(self, play: Play) -> Refusal | None:
        return _unless_gone(play, self.who)

    async def run(self, play: Play) -> None:
        bargain = Bargain(terms=self.terms, day=play.campaign.day, answer="open" if self.noticed else "withheld")
        write(play, self.who, bargains=(*_settled(sheet_of(play, self.who)), bargain))
        play.log(Event(text=self.label(play), lines=(plain(self.terms),) * bool(self.terms), actor=self.who))


class AnswerBargain(CreatureCommand):
    tag: ClassVar[str] = "skysea.answer-bargain"
    given_by: ClassVar[Giver] = "owner"
    take: bool = True

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} {'takes' if self.take else 'refuses'} Mot's bargain"

    def barred(self, play: Play) -> Refusal | None:
        offered = standing(play.creature(self.who)) == "offered"
        return None if offered else Refusal(f"Mot is offering {play.name(self.who)} nothing.", waivable=False)

    async def run(self, play: Play) -> None:
        sheet = sheet_of(play, self.who)
        answered = sheet.bargains[-1].but(answer="taken" if self.take else "refused")
        sheet = sheet.but(bargains=(*_settled(sheet), answered))
        play.put(play.creature(self.who).but(sheet=refreshed(play.campaign, sheet) if self.take else sheet))
        text = self.label(play) + ", and returns to life" * self.take
        play.log(Event(text=text, actor=self.who, notable=True))
        if self.take:
            await self._leave_the_sky(play)

    async def _leave_the_sky(self, play: Play) -> None:
        """A hero who was lost to the Skysea comes back beside the party."""
        for scene in play.campaign.scenes.values():
            if self.who in scene.placements and scene.placements[self.who].stance == "plunging":
                play.put(lift(scene, self.who))
                if spot := by_the_party(play):
                    await Place(who=self.who, to=spot).run(play)


def successors(play: Play) -> list[Creature]:
    """The living heroes and allies whom nobody plays."""
    party = (each for each in play.campaign.creatures.values() if each.in_party and each.player is None)
    return [
        each for each in party if type(each.sheet) is Sheet and not each.sheet.soul and role_of(play, each.id).combatant
    ]


class LayToRest(CreatureCommand):
    """The hero leaves the party for the roster's deleted heroes, and their player may carry on with a successor."""

    tag: ClassVar[str] = "skysea.lay-to-rest"
    given_by: ClassVar[Giver] = "gm"
    successor: str | None = None

    def label(self, play: Play) -> str:
        return f"Lay {play.name(self.who)} to rest"

    def barred(self, play: Play) -> Refusal | None:
        if self.successor and self.successor not in (each.id for each in successors(play)):
            return Refusal("That successor is no longer free.", waivable=False)
        return _unless_gone(play, self.who)

    async def run(self, play: Play) -> None:
        hero = play.creature(self.who)
        await RemoveCreature(who=self.who, for_good=True).run(play)
        play.log(Event(text=f"{hero.name} is laid to rest", notable=True))
        if self.successor:
            play.put(play.creature(self.successor).but(side="heroes", player=hero.player))
            play.log(Event(text=f"{play.name(self.successor)} takes {hero.name}'s place", notable=True))


def describe_answer(play: Play, command: AnswerBargain) -> Action:
    bargains = sheet_of(play, command.who).bargains
    name, label = ("take-bargain", "Take Mot's bargain") if command.take else ("refuse-bargain", "Refuse Mot's bargain")
    asked = bargains[-1].terms if bargains else ""
    detail = (asked or "Return to life as one of his chosen") if command.take else "The hero is gone for good"
    return Action(name, label, command, detail, command.barred(play), RULE, card="Brace" if command.take else "Compel")


def answers(play: Play, who: str) -> Iterator[Action]:
    if standing(play.creature(who)) == "offered":
        yield from (describe_answer(play, AnswerBargain(who=who, take=take)) for take in (True, False))
