"""Making choices on a draft, what is still wrong with it, and the command that makes the hero."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.commands.creatures import AddCreature
from vtt.model import Campaign, Spot
from vtt.rules.skysea.character.creation.draft import (
    FREE_POINTS,
    HeroDraft,
    granted,
    hero_from,
    highest,
    origin_of,
    points_left,
    score,
    sheet_from,
)
from vtt.rules.skysea.character.creation.steps import STATS, Answer, Question, questions
from vtt.rules.skysea.character.sheet import stats_of
from vtt.rules.skysea.terms import ATTRIBUTES, Attribute
from vtt.words import counted

_DEPENDENT = ("trait", "animal", "arms", "armor", "calling_item", "origin_item", "lore")


class Fault(NamedTuple):
    step: int
    text: str


def cant_answer(draft: HeroDraft, question: Question, answer: Answer) -> str:
    """Why this answer can't be given, or given once more; empty when it can."""
    full = question.most != 1 and len(question.given(draft)) >= question.most
    return answer.barred or (f"All {question.most} are chosen. Take one back first." if full else "")


def give(campaign: Campaign, draft: HeroDraft, question: Question, answer: str, *, override: bool = False) -> HeroDraft:
    """The draft with an answer added, or put in place of the only one."""
    given = question.given(draft)
    replaces = question.most == 1 and not (override and question.key in ("arms", "lore"))
    draft = draft.but(**{question.key: (answer,) if replaces else (*given, answer)})
    return _tidied(campaign, draft, override) if question.key in ("origin", "trait", "calling") else draft


def take_back(
    campaign: Campaign, draft: HeroDraft, question: Question, answer: str, *, override: bool = False
) -> HeroDraft:
    """The draft without an answer, however often it was given."""
    draft = draft.but(**{question.key: tuple(each for each in question.given(draft) if each != answer)})
    return _tidied(campaign, draft, override) if question.key in ("origin", "trait", "calling") else draft


def _tidied(campaign: Campaign, draft: HeroDraft, override: bool) -> HeroDraft:
    """Drop what a change of origin or calling has closed, and give the answers that leave no choice."""
    if not override:
        room = {name: highest(campaign, draft, name) - granted(campaign, draft, name) for name in ATTRIBUTES}
        draft = draft.but(points={name: max(0, min(points, room[name])) for name, points in draft.points.items()})
    asked = {question.key: question for question in questions(campaign, draft)}
    for key in _DEPENDENT:
        question = asked.get(key)
        if question is None:
            draft = draft.but(**{key: ()})
            continue
        closed = {a.id for a in question.answers if a.foreign or (key == "animal" and a.barred)}
        still_open = [a.id for a in question.answers if override or a.id not in closed]
        kept = [each for each in question.given(draft) if each in still_open]
        kept = still_open[:1] if len(still_open) == 1 == question.fewest else kept
        draft = draft.but(**{key: tuple(kept if override else kept[: question.most])})
    return draft


def cant_set_score(campaign: Campaign, draft: HeroDraft, attribute: Attribute, wanted: int) -> str:
    """Why an attribute can't be set to a score; empty when it can."""
    name, most, least = attribute.title(), highest(campaign, draft, attribute), granted(campaign, draft, attribute)
    origin, more = origin_of(campaign, draft), wanted - score(campaign, draft, attribute)
    if wanted > most:
        who = origin.people or origin.name if origin and attribute in origin.highest else "new hero"
        return f"A {who}'s {name} is at most {most}."
    if wanted < least:
        return f"The calling gives {name} {least}."
    if more > max(0, points_left(campaign, draft)):
        return f"That takes more than the {FREE_POINTS} free points. Lower another attribute first."
    return ""


def with_score(campaign: Campaign, draft: HeroDraft, attribute: Attribute, wanted: int) -> HeroDraft:
    return draft.but(points=draft.points | {attribute: wanted - granted(campaign, draft, attribute)})


def _faults_in_stats(campaign: Campaign, draft: HeroDraft) -> Iterator[str]:
    for name in ATTRIBUTES:
        if refusal := cant_set_score(campaign, draft, name, score(campaign, draft, name)):
            yield refusal
    if left := points_left(campaign, draft):
        yield f"Spend {counted(left, 'more point')}." if left > 0 else f"Take back {counted(-left, 'point')}."


def _faults_in(draft: HeroDraft, question: Question) -> Iterator[str]:
    given, answers = question.given(draft), {answer.id: answer for answer in question.answers}
    for name in dict.fromkeys(given):
        if name not in answers:
            yield f"{question.title}: {name!r} is not on offer."
        elif answers[name].barred:
            yield f"{answers[name].label}: {answers[name].barred}"
        elif given.count(name) > 1 and not question.repeats:
            yield f"{answers[name].label} is chosen twice."
    if answers and len(given) < question.fewest:
        yield f"{question.title}: choose {question.fewest - len(given)}{' more' * bool(given)}."
    elif len(given) > question.most:
        yield f"{question.title}: take back {len(given) - question.most}."


def faults(campaign: Campaign, draft: HeroDraft) -> list[Fault]:
    """All that keeps a draft from being a hero by the book, in the order of the steps."""
    asked = questions(campaign, draft)
    found = [Fault(question.step, text) for question in asked for text in _faults_in(draft, question)]
    found += [Fault(STATS, text) for text in _faults_in_stats(campaign, draft)]
    for key in set(_DEPENDENT) - {question.key for question in asked}:
        found += [Fault(0, f"This origin and calling don't give {name!r}.") for name in getattr(draft, key)]
    return sorted(found, key=lambda fault: fault.step)


def warnings(campaign: Campaign, draft: HeroDraft) -> list[str]:
    """What is legal, but that a player would want to know first."""
    if not draft.calling or points_left(campaign, draft) > 0:
        return []
    stats = stats_of(campaign, sheet_from(campaign, draft))
    found = []
    if stats.dice["brace"] < 6:
        found.append("With a d4 Brace, Survive can't reach the 6 that it needs without an ideal die.")
    if stats.most["stamina"] == 0:
        found.append("With no Stamina, this hero can't Stand Fast or heal at a rest.")
    if stats.calling and stats.calling.armor_from and not stats.worn:
        found.append("This calling may start with armor, and none is chosen.")
    return found


class MakeHero(Command):
    """Add a hero from the builder. The GM's override is the waiving of its check."""

    tag: ClassVar[str] = "skysea.make-hero"
    given_by: ClassVar[Giver] = "gm"
    draft: HeroDraft
    portrait: str | None = None
    art: str = ""
    at: Spot | None = None

    def _adding(self, play: Play) -> AddCreature:
        hero = hero_from(play.campaign, self.draft).but(portrait=self.portrait, art=self.art)
        return AddCreature(creature=hero, at=self.at)

    def label(self, play: Play) -> str:
        return f"Make {self._adding(play).creature.name}"

    def barred(self, play: Play) -> Refusal | None:
        found = [fault.text for fault in faults(play.campaign, self.draft)]
        return self._adding(play).barred(play) or (Refusal(" ".join(found)) if found else None)

    async def run(self, play: Play) -> None:
        await self._adding(play).run(play)
