"""Skysea as scenarios and samples write it. docs/scenarios.md lists the keys."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, StrictInt

from vtt.engine import Command, Giver, Play, Ruleset, ScenarioRules
from vtt.errors import BadInput, did_you_mean
from vtt.model import Campaign, Placement, Record, Scene, Span, Spot, Text
from vtt.model.record import as_bad_input
from vtt.rules.skysea.abilities.hooks import behaviours
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.character.armaments import ROCK, UNARMED
from vtt.rules.skysea.character.edits import edited
from vtt.rules.skysea.character.sheet import Sheet, refreshed, sheet_of, stats, stats_of
from vtt.rules.skysea.combat.damage import fate_at_zero
from vtt.rules.skysea.combat.recovery import RECOVERIES, Recover
from vtt.rules.skysea.content.bestiary import creature_of, from_stock
from vtt.rules.skysea.content.catalog import CORE, adopt, every, find
from vtt.rules.skysea.content.schema import Ability, Arm, Foe, Item
from vtt.rules.skysea.display.badges import badges
from vtt.rules.skysea.space.falling import Fall
from vtt.rules.skysea.space.movement import downward, toward, upward
from vtt.rules.skysea.space.range import friendly
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, DIE_SIZES, POOLS, ActionDie, Pay

Whole = Annotated[StrictInt, Field(ge=0, le=9999)]
Names = Annotated[tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
_LISTS = ("held", "stowed", "items", "abilities", "ideals", "lore")


class _SkyseaStep(Record):
    by: str
    do: str
    on: Names = ()
    using: Names = ()
    split: tuple[Whole, ...] | None = None
    options: Names = Field((), alias="with")
    to: str | None = None
    pay: Pay = "guard"
    held: Names | None = None
    amount: Whole | None = None
    die: ActionDie | None = None
    threat: Whole | None = None
    difficulty: Whole | None = None
    bonus_die: StrictInt | None = None
    text: Text = ""


_STEP_KEYS = [field.alias or name for name, field in _SkyseaStep.model_fields.items()]


class SkyseaLook(Command):
    """A step that changes nothing."""

    tag: ClassVar[str] = "skysea.look"
    given_by: ClassVar[Giver] = "gm"

    def label(self, play: Play) -> str:
        return "Look"

    async def run(self, play: Play) -> None:
        return


def _known(place: str, kind: str, name: str, known: Any) -> None:
    if name not in known:
        raise BadInput(f"{place}: there is no {kind} {name!r}{did_you_mean(name, known)}")


def _read(play: Play, data: Mapping[str, Any]) -> _SkyseaStep:
    for key in data:
        if key not in _STEP_KEYS:
            raise BadInput(f"unknown key {key!r}{did_you_mean(key, _STEP_KEYS)}")
    with as_bad_input():
        step = _SkyseaStep.model_validate(data)
    for place, who in (("by", step.by), *(("on", who) for who in step.on)):
        _known(place, "creature", who, play.scene.placements)
    for place, name in (*(("using", name) for name in step.using), *(("held", name) for name in step.held or ())):
        if name not in (UNARMED.id, ROCK.id) and not find(play.campaign, Arm, name):
            _known(place, "armament", name, every(play.campaign, Arm))
    flags = {flag for rule in ACTION_RULES.values() for flag in rule.flags}
    for name in step.options:
        if name not in flags and not find(play.campaign, Ability, name):
            _known("with", "option", name, [*flags, *every(play.campaign, Ability)])
    if step.bonus_die not in (None, *DIE_SIZES):
        raise BadInput(f"bonus_die: there is no d{step.bonus_die}")
    return step


def _needs(step: _SkyseaStep, key: str) -> Any:
    value = getattr(step, key)
    if value in (None, ()) and not (key == "held" and value == ()):
        raise BadInput(f"{key}: {step.do} needs it")
    return value


def _spot(play: Play, step: _SkyseaStep) -> Spot:
    to, place = _needs(step, "to"), play.place(step.by)
    if to not in play.scene.spans and to in ("up", "down"):
        return upward(play, step.by, place) if to == "up" else downward(play, place)
    _known("to", "span", to, [*play.scene.spans, "up", "down"])
    return Spot(span=to) if step.do == "fall" else toward(play, step.by, place, to)


def _action_named(play: Play, step: _SkyseaStep) -> tuple[str, str | None]:
    """The action that `do` names, with the ability when a pack built it."""
    if step.do == "dark-magic" and step.on and friendly(play.creature(step.by), play.creature(step.on[0])):
        return "untether", None
    named = [name for name in ACTION_RULES if name not in ("ability", "sweep")]
    if step.do in named:
        return step.do, None
    gear = find(play.campaign, Item, step.do) or find(play.campaign, Arm, step.do)
    ability = find(play.campaign, Ability, step.do) or find(
        play.campaign, Ability, next(iter(gear.techniques), None) if gear else None
    )
    if ability is None:
        _known("do", "action", step.do, [*named, *RECOVERIES, "fall", "look", *every(play.campaign, Ability)])
    assert ability is not None
    built = "sweep" if ability.target == "foes" else "ability"
    return next((rule.id for rule in ACTION_RULES.values() if rule.needs == ability.behaviour), built), ability.id


def _act(play: Play, step: _SkyseaStep) -> TakeAction:
    name, ability = _action_named(play, step)
    rule, options = ACTION_RULES[name], step.options
    act = TakeAction(
        who=step.by, action=name, ability=ability, pay=step.pay, die=step.die, text=step.text, amount=step.amount or 0
    )
    if name == "strike-first" and (step.threat, step.difficulty) != (None, None):
        options += ("fixed",)
    using = [ROCK.id if name == "throw" and arm == UNARMED.id else arm for arm in step.using]
    act = act.but(
        target=next(iter(step.on), None),
        others=step.on[1:] if step.on else None,
        using=next(iter(using), None),
        second=next(iter(using[1:]), None),
        # Any other number of dice or weapons is a bad split, which is refused.
        split=step.split if len(step.split or (4, 4)) == 2 and len(using) <= 2 else (0, 0),
        options=options,
        threat=2 if step.threat is None else step.threat,
        difficulty=5 if step.difficulty is None else step.difficulty,
    )
    if name in ("reposition", "run-climb"):
        return act.but(to=_spot(play, step))
    if name == "equip":
        return act.but(held=_needs(step, "held"))
    if name == "dive":
        return act.but(amount=max(1, play.place(step.by).height) if step.amount is None else step.amount)
    if name == "vessel":
        _known("to", "defense to fill", _needs(step, "to"), POOLS)
        return act.but(text=step.to, amount=1 if step.amount is None else step.amount)
    if name == "threshold" and step.to != "out":
        gates = (each.to for each in rule.offered(play, act) if each.to)
        link = play.scene.link(play.place(step.by).span, step.to) if step.to else None
        fitting = (to for to in gates if play.scene.features[to.threshold or ""].link == (link.id if link else None))
        return act.but(to=next(fitting, Spot(span=play.place(step.by).span, threshold="none")))
    if name == "fetch":
        return act.but(using=_needs(step, "using")[0], to=Spot(span=_spot(play, step).span) if step.to else None)
    if rule.aims and not step.on and name not in ("hide", "untether", "ability", "sweep"):
        _needs(step, "on")
    return act


def _from_stock(play: Play, who: str, name: object) -> Sheet:
    stock, creature = from_stock(play.campaign, str(name)), play.creature(who)
    looks = {key: getattr(creature, key) or getattr(stock, key) for key in ("art", "temperament", "notes", "backstory")}
    play.put(creature.but(**looks))
    assert isinstance(stock.sheet, Sheet)
    return stock.sheet


def _sheet_values(play: Play, data: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: [value] if key in _LISTS and isinstance(value, str) else value for key, value in data.items()}
    if "attributes" in values:
        scores = values.pop("attributes")
        if not isinstance(scores, list | tuple) or len(scores) != len(ATTRIBUTES):
            raise BadInput("attributes: give four numbers: Agility, Strength, Will, Intellect")
        values = dict(zip(ATTRIBUTES, scores, strict=True)) | values
    if values.get("worn") == "":
        values["worn"] = None
    # A magic item that is carried like a weapon may be listed with the others.
    items = values.get("items")
    if isinstance(items, list) and (
        arms := [each for each in items if isinstance(each, str) and find(play.campaign, Arm, each)]
    ):
        values["items"] = [each for each in items if each not in arms]
        hand = "stowed" if values.get("held") else "held"
        carried = [*values.get("held", ()), *values.get("stowed", ())]
        values[hand] = [*values.get(hand, ()), *(arm for arm in arms if arm not in carried)]
    return values


class SkyseaScenarioRules(ScenarioRules):
    dice = frozenset({*ACTION_DICE, "ideal", "lore", "cloak", "explosion", "bonus"})
    result_keys: ClassVar[Mapping[str, object]] = {"outcome": None}  # type: ignore[misc]
    offers = frozenset({
        "counterattack", "hold", "shove", "close-attack", "blade-hook", "leaf-on-the-wind", "one-step-ahead", "gaze",
        "fates-grasp", "untether", "invoke", "recall", "catch-hold", "all-catch-hold",
        "advance", "over-the-edge", "soften", "douse",
    })  # fmt: skip

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def offers_in(self, play: Play) -> frozenset[str]:
        """The game's offers, and those of abilities that packs built."""
        able = (each.id for each in play.present() if each.sheet)
        return self.offers | {topic.id for who in able for each in behaviours(play, who) for topic in each.reactions}

    def equip(self, play: Play, who: str, data: Mapping[str, Any]) -> None:
        values = _sheet_values(play, data)
        stock = values.pop("stock", values.pop("from", None))
        sheet = Sheet() if stock is None else _from_stock(play, who, stock)
        if play.place(who).stance == "flying":
            values.setdefault("flies", True)
        given = edited(play.campaign, sheet, values)
        sheet = refreshed(play.campaign, given)
        if given.life == 0 and "life" in values:
            soul = given.soul or fate_at_zero(play, who, sheet)
            sheet = sheet.but(guard=0, stamina=0, awareness=0, soul=soul)
        sheet = sheet.but(**{str(pool): given.pool(pool) for pool in POOLS if pool in values})
        mine = stats_of(play.campaign, sheet)
        gear = (*mine.held, *mine.stowed, *mine.items)
        full = {each.id: each.charges.dice * each.charges.sides for each in gear if each.charges}
        play.campaign = adopt(play.campaign, sheet.uses())
        play.put(play.creature(who).but(sheet=sheet.but(charges=full | sheet.charges)))

    def command(self, play: Play, step: Mapping[str, Any]) -> Command:
        read = _read(play, step)
        if read.do == "look":
            return SkyseaLook()
        if read.do == "fall":
            return Fall(
                who=read.by, to=_spot(play, read) if read.to not in (None, "down", play.place(read.by).span) else None
            )
        if read.do in RECOVERIES:
            return Recover(kind=read.do, who=(read.by, *read.on), amount=read.amount or 0)
        return _act(play, read)

    def variant(self, step: Mapping[str, Any], offer: str) -> str | None:
        if offer in ("invoke", "recall") and step.get("bonus_die"):
            return str(step["bonus_die"])
        if offer == "over-the-edge" and step.get("to"):
            return str(step["to"])
        return str(step.get("pay", "guard")) if offer == "advance" else None

    def report(self, play: Play, who: str) -> dict[str, Any]:
        sheet, mine, place = sheet_of(play, who), stats(play, who), play.place(who)
        return {
            **{pool: sheet.pool(pool) for pool in POOLS},
            **{f"max_{pool}": mine.most[pool] for pool in POOLS},
            "armor": mine.armor,
            "dice": [mine.dice[die] for die in ACTION_DICE],
            "attributes": [getattr(sheet, name) for name in ATTRIBUTES],
            "span": place.span,
            "height": place.height,
            "held": list(sheet.held),
            "stowed": list(sheet.stowed),
            "regard": sheet.regard,
            "xp": sheet.xp,
            "conditions": sorted(
                {badge.id for badge in badges(play, who)}
                | ({"in-threshold"} if place.threshold else set())
                | ({"hidden"} if place.unseen else set())
            ),
        }

    def bestiary(self, campaign: Campaign) -> list[dict[str, Any]]:
        reports = []
        for row in campaign.library.values():
            if isinstance(row.content, Foe) and row.pack != CORE:
                foe = creature_of(campaign, row.content)
                scene = Scene(id="", spans={"": Span(id="")}, placements={foe.id: Placement(id=foe.id, span="")})
                play = Play(self.ruleset, campaign.but(creatures={foe.id: foe}, scenes={"": scene}), "")
                reports.append({**self.report(play, foe.id), "name": foe.name, "span": None})
        return reports
