"""The book's six steps as a form, for a player who makes a hero at their own seat."""

from collections.abc import Iterator
from functools import partial
from random import Random

from vtt.engine import Action, Choice, Field, Play
from vtt.engine.display.player_rules import FormSetting, PlayerForm, drawing_field, setting_for
from vtt.model import Campaign
from vtt.rules.skysea.character.creation import choices
from vtt.rules.skysea.character.creation.choices import MakeHero
from vtt.rules.skysea.character.creation.draft import HIGHEST, highest, points_left, score, sheet_from
from vtt.rules.skysea.character.creation.random_hero import filled_in
from vtt.rules.skysea.character.creation.steps import STATS, STEPS, Question, questions
from vtt.rules.skysea.character.sheet import stats_of
from vtt.rules.skysea.content.summaries import ABOUT
from vtt.rules.skysea.terms import ATTRIBUTES, Attribute
from vtt.words import counted

_LAST_PAGE = "Name"
Nth = tuple[str, int]
"""An answer, and how often it was given before."""


def _one(campaign: Campaign, make: MakeHero, question: Question) -> FormSetting:
    draft, given = make.draft, question.given(make.draft)

    def change(answer: str) -> MakeHero:
        if answer:
            return make.but(draft=choices.give(campaign, draft, question, answer))
        return make.but(draft=choices.take_back(campaign, draft, question, given[0])) if given else make

    offered = [Choice("", "None")] * (question.fewest == 0)
    offered += [Choice(a.id, a.label, a.tip, a.barred, a.detail) for a in question.answers if not a.foreign]
    field = Field(question.key, question.title, "one", tuple(offered))
    return FormSetting(field, given[0] if given else "", change, STEPS[question.step])


def _several(campaign: Campaign, make: MakeHero, question: Question) -> FormSetting:
    draft, given = make.draft, question.given(make.draft)
    held = tuple((answer, given[:index].count(answer)) for index, answer in enumerate(given))

    def change(wanted: tuple[Nth, ...]) -> MakeHero:
        if len(wanted) > len(held):
            return make.but(draft=choices.give(campaign, draft, question, wanted[-1][0]))
        return make.but(draft=draft.but(**{question.key: tuple(answer for answer, _ in wanted)}))

    offered = [
        Choice(
            (answer.id, nth),
            f"Another {answer.label.lower()}" if nth else answer.label,
            answer.tip,
            "" if (answer.id, nth) in held else choices.cant_answer(draft, question, answer),
            answer.detail,
        )
        for answer in question.answers
        if not answer.foreign
        for nth in range(min(question.most, given.count(answer.id) + 1) if question.repeats else 1)
    ]
    title = f"{question.title}: {len(given)} of {question.most}"
    return FormSetting(Field(question.key, title, "several", tuple(offered)), held, change, STEPS[question.step])


def _scores(campaign: Campaign, make: MakeHero) -> Iterator[FormSetting]:
    draft = make.draft

    def change(name: Attribute, wanted: int) -> MakeHero:
        return make.but(draft=choices.with_score(campaign, draft, name, wanted))

    for name in ATTRIBUTES:
        offered = tuple(
            Choice(wanted, str(wanted), ABOUT[name], choices.cant_set_score(campaign, draft, name, wanted))
            for wanted in range(max(HIGHEST, highest(campaign, draft, name)) + 1)
        )
        title = f"{name.title()} · {counted(points_left(campaign, draft), 'point')} left"
        field = Field(name, title, "one", offered)
        yield FormSetting(field, score(campaign, draft, name), partial(change, name), STEPS[STATS])


def _numbers(campaign: Campaign, make: MakeHero) -> str:
    stats = stats_of(campaign, sheet_from(campaign, make.draft))
    dice = (f"{die.title()} d{sides}" for die, sides in stats.dice.items())
    return " · ".join((*(f"{pool.title()} {most}" for pool, most in stats.most.items()), *dice))


def hero_form(play: Play, make: MakeHero) -> PlayerForm:
    campaign, draft = play.campaign, make.draft
    asked = [(_one if each.most == 1 else _several)(campaign, make, each) for each in questions(campaign, draft)]
    by_chance = Field("chance", "In a hurry?", "one", (Choice(True, "Fill in the rest by chance"),))
    settings = (
        *sorted([*asked, *_scores(campaign, make)], key=lambda setting: STEPS.index(setting.page)),
        FormSetting(
            Field("name", "Name", "text"),
            draft.name,
            lambda name: make.but(draft=draft.checked(name=name)),
            _LAST_PAGE,
            60,
        ),
        FormSetting(by_chance, None, lambda _: make.but(draft=filled_in(campaign, draft, Random())), _LAST_PAGE),
        setting_for(make, drawing_field(lambda art: not art.startswith("ardor-")), _LAST_PAGE),
    )
    detail = "\n".join([_numbers(campaign, make), *choices.warnings(campaign, draft)]) if draft.calling else ""
    action = Action("new-hero", draft.name.strip() or "A new hero", make, detail, make.barred(play))
    return PlayerForm(action, settings, "Make the hero")
