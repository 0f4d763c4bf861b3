"""Conditions in words, as badges, and in a roll's arithmetic."""

from vtt.engine.effects.base import effects_in_words
from vtt.engine.play import Play
from vtt.engine.view_types import Badge
from vtt.model.condition import ActiveCondition, Length
from vtt.words import capitalised, counted

ICONS = ("flame", "drop", "flask", "spiral", "moon", "snow", "bolt", "eye", "net", "star", "heart", "ring")


def icon_of(condition: ActiveCondition) -> str:
    return f"condition-{condition.icon if condition.icon in ICONS else ICONS[-1]}"


def length_words(length: Length) -> str:
    return counted(length, "round") if isinstance(length, int) else f"until {length}"


def with_length(condition: ActiveCondition) -> str:
    """'Burning, 2 rounds'."""
    return f"{condition.name}, {length_words(condition.length)}"


def modifier_words(condition: ActiveCondition) -> str:
    return f"{condition.modifier:+}".replace("-", "−")


def what_it_does(play: Play, condition: ActiveCondition) -> str:
    """'−1 to rolls · −1 Life each turn'."""
    parts = [f"{modifier_words(condition)} to rolls"] * bool(condition.modifier)
    parts += [f"{effects_in_words(play, condition.each_turn)} each turn"] * bool(condition.each_turn)
    return " · ".join(parts)


def condition_badges(play: Play, who: str) -> list[Badge]:
    return [
        Badge(
            f"condition:{each.key}",
            f"{each.name} ({length_words(each.length)})",
            capitalised(what_it_does(play, each)),
            art=icon_of(each),
            rounds=each.rounds,
        )
        for each in play.creature(who).active_conditions
    ]
