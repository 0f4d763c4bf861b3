"""Every kind of effect that a game offers, and triggers that are ready to use."""

from vtt.campaign.people_effects import PeopleEffect, RegardEffect
from vtt.campaign.realm_effects import IslandEffect, VesselEffect
from vtt.campaign.town_effects import ChartEffect, FoundEffect, NewVesselEffect, RuinEffect
from vtt.engine import Play
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects import Effect
from vtt.engine.effects.creatures import (
    ArriveEffect,
    FallEffect,
    MoveEffect,
    NumberEffect,
    RevealCreaturesEffect,
)
from vtt.engine.effects.table import NoteEffect, TickEffect
from vtt.engine.party.goals import GoalEffect, PhaseEffect
from vtt.engine.party.possessions import PossessionEffect
from vtt.mapping.edits.ground_effects import BreakOffEffect, CollapseEffect, RevealPlaceEffect, ShiftEffect
from vtt.model import Trigger
from vtt.words import unnumbered


def effect_kinds(play: Play) -> list[type[Effect]]:
    """In the order of the editor's menu."""
    rules = play.ruleset.effects
    kinds: list[type[Effect] | None] = [
        NumberEffect if rules.numbers else None,
        ConditionEffect,
        rules.challenge,
        MoveEffect,
        FallEffect,
        ArriveEffect,
        RevealCreaturesEffect,
        RevealPlaceEffect,
        CollapseEffect,
        BreakOffEffect if play.scene.open_sky else None,
        ShiftEffect,
        NoteEffect,
        TickEffect,
        GoalEffect if play.campaign.goals else None,
        PhaseEffect if play.campaign.phase else None,
        PossessionEffect,
        IslandEffect if play.campaign.islands else None,
        VesselEffect if play.campaign.vessels else None,
        PeopleEffect if play.campaign.people else None,
        RegardEffect if play.campaign.communities else None,
        *rules.own_effects,
        *((NewVesselEffect, ChartEffect, RuinEffect) if play.campaign.town else ()),
        FoundEffect if play.campaign.people and play.campaign.islands and not play.campaign.town else None,
    ]
    return [kind for kind in kinds if kind]


def filled_in(play: Play, effect: Effect, **likely: object) -> Effect:
    """The effect with the likely values that it has fields for, and the first choice wherever none is made."""
    effect = effect.but(**{name: value for name, value in likely.items() if name in type(effect).model_fields})
    for field in effect.fields(play):
        values = [choice.value for choice in field.choices]
        if field.kind == "one" and values and not getattr(effect, field.name) and "" not in values:
            effect = effect.but(**{field.name: values[0]})
    return effect


def likely_entry(play: Play) -> str:
    """The library's id for a kind of foe that is in the scene already, or else for any."""
    stock = play.ruleset.effects.stock(play)
    names = [unnumbered(each.name) for each in play.present() if each.side == "foes"]
    return max(stock, key=lambda entry: names.count(stock[entry]), default="")


def presets(play: Play, span: str, creature: str) -> dict[str, Trigger]:
    """Usual triggers by name, about a span and a creature."""
    rules, blank = play.ruleset.effects, Trigger(id="", span=span, creature=creature)
    soon = max(1, rules.round_number(play)) + 2
    harm = filled_in(play, NumberEffect(whom="cause"))
    test = filled_in(play, rules.challenge(whom="cause", failure=(harm,))) if rules.challenge else harm
    arrive = ArriveEffect(entry=likely_entry(play), span=span)
    unseen = tuple(who for who, place in play.scene.placements.items() if place.unseen)
    ambush = RevealCreaturesEffect(whom="named", creatures=unseen) if unseen else arrive
    made = {
        "Collapse": blank.but(round=soon, effects=(CollapseEffect(spans=(span,)),)),
        "Reinforcements": blank.but(round=soon, effects=(arrive,)),
        "Ambush": blank.but(when="enters", effects=(ambush,)),
        "Trap": blank.but(when="enters", effects=(test,)),
        "Hazard": blank.but(repeats=True, effects=(test.but(whom="span", span=span),)),
        "Last cry": blank.but(when="drops", effects=(arrive,)),
    }
    return {name: trigger.but(name=name) for name, trigger in made.items()}
