"""A roll as a form: on whom or what it is made, and all that goes into its pool."""

from collections.abc import Iterator, Mapping
from typing import Any

from vtt.engine import Choice, Field, Play
from vtt.engine.display.player_rules import FormSetting, setting_for
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate
from vtt.rules.ardor.actions.moves import Dash, next_spans
from vtt.rules.ardor.actions.subterfuge import SlipPast
from vtt.rules.ardor.character.sheet import sheet_of
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.state import EVERYWHERE, span_name
from vtt.rules.ardor.combat.turns import everyone
from vtt.rules.ardor.content.catalog import book, skills_of
from vtt.rules.ardor.display.action_list import healings, negate, put_on, removable, removable_elsewhere, sample_for
from vtt.rules.ardor.rolls.aspects import Ref, find, holder_name, is_free, within_call
from vtt.rules.ardor.rolls.pool import USES, Use, use_of, used_as, with_skill, with_substitute, with_tool

_MOST_LISTED = 60
_USE_TITLES = {
    "invoke": "Invoke: add its die, for 1 Ardor",
    "endure": "Endure: lose a die, and earn 1 Ardor",
    "ignore": "Ignore a penalty, for 1 Ardor",
}


def _one(name: str, label: str, choices: Mapping[Any, str]) -> Field:
    return Field(name, label, "one", tuple(Choice(*pair) for pair in list(choices.items())[:_MOST_LISTED]))


def _maneuver(play: Play, roll: Maneuver) -> Iterator[FormSetting]:
    aspect, here = roll.aspect, play.place(roll.who).span
    samples = tuple(Choice(each.aspect, each.aspect, each.how) for each in book().maneuvers)
    yield FormSetting(
        Field("sample", "Aspect", "one", samples),
        aspect.name,
        lambda name: sample_for(play, roll.who, roll.other, name),
    )
    yield FormSetting(
        Field("aspect", "Or in your own words", "text"),
        aspect.name,
        lambda name: roll.but(aspect=aspect.checked(name=name)),
    )
    holders = {
        **{("scene", span): f"Place: {span_name(play, span)}" for span in (here, *next_spans(play, roll.who))},
        ("scene", EVERYWHERE): "The whole scene",
        **{("aspects", who): play.name(who) for who in everyone(play)},
    }
    yield FormSetting(_one("on", "On", holders), (aspect.section, aspect.holder), lambda on: put_on(play, roll, *on))


def _aim(play: Play, roll: PoolAction) -> Iterator[FormSetting]:
    who = roll.who
    match roll:
        case Maneuver():
            yield from _maneuver(play, roll)
        case Negate():
            refs = (*removable(play, who, roll.other), *removable_elsewhere(play, who))
            aspects = _one("aspect", "Aspect", {ref: f"{ref.name}, on {holder_name(play, ref)}" for ref in refs})
            yield FormSetting(aspects, roll.aspect, lambda ref: negate(play, who, ref))
        case Heal():
            cases = {(each.patient, each.injury): each for each in healings(play, who, roll.other)}
            injuries = _one("injury", "Injury", {case: f"{play.name(case[0])}: {case[1]}" for case in cases})
            yield FormSetting(injuries, (roll.patient, roll.injury), cases.__getitem__)
        case Dash():
            spans = _one("to", "To", {span: span_name(play, span) for span in next_spans(play, who)})
            yield FormSetting(spans, roll.to.span, lambda span: roll.but(to=Spot(span=span)))
    if not isinstance(roll, Heal | SlipPast):
        nobody: dict[str | None, str] = {} if isinstance(roll, PoolAttack) else {None: "Nobody"}
        people = {other: play.name(other) for other in everyone(play) if other != who}
        yield setting_for(roll, _one("other", "Against", nobody | people))


def _calls(play: Play, roll: PoolAction, use: Use) -> FormSetting:
    traits = {
        ref: trait for ref in within_call(play, roll.who, roll.other)[:_MOST_LISTED] if (trait := find(play, ref))
    }
    in_pool = {
        Ref(section="tools", holder=roll.who, name=roll.pool.tool or ""),
        Ref(section="aspects", holder=roll.who, name=roll.pool.substitute or ""),
    }
    offered = tuple(
        Choice(ref, trait.title, detail=holder_name(play, ref) + " · free" * (use == "invoke" and is_free(trait)))
        for ref, trait in traits.items()
        if (ref not in in_pool if use == "invoke" else ref.section != "tools")
    )

    def change(wanted: tuple[Ref, ...]) -> PoolAction:
        pool = roll.pool.but(**{use: ()})
        for ref in wanted:
            pool = used_as(pool, ref, use)
        return roll.but(pool=pool)

    chosen = tuple(ref for ref in traits if use_of(roll.pool, ref) == use)
    return FormSetting(Field(use, _USE_TITLES[use], "several", offered), chosen, change)


def pool_settings(play: Play, roll: PoolAction) -> tuple[FormSetting, ...]:
    who, pool, sheet = roll.who, roll.pool, sheet_of(play, roll.who)
    best_first = sorted(skills_of(play, sheet), key=lambda skill: -sheet.skill(skill.id))
    skills = _one("skill", "Skill", {skill.id: f"{skill.name} d{sheet.skill(skill.id)}" for skill in best_first})
    tools = _one("tool", "Tool", {None: "No tool", **{tool.name: tool.title for tool in sheet.tools}})
    aspects: dict[str | None, str] = {None: "None", **{aspect.name: aspect.title for aspect in sheet.aspects}}
    return (
        *_aim(play, roll),
        FormSetting(skills, pool.skill, lambda skill: roll.but(pool=with_skill(play, who, pool, skill))),
        FormSetting(tools, pool.tool, lambda tool: roll.but(pool=with_tool(who, pool, tool))),
        *(_calls(play, roll, use) for use in USES),
        FormSetting(
            _one("substitute", "An aspect in place of the skill", aspects),
            pool.substitute,
            lambda aspect: roll.but(pool=with_substitute(who, pool, aspect)),
        ),
    )
