"""The one vocabulary of effects. docs/architecture.md lists them, and says how to add one."""

from vtt.engine.effects.base import Cause, CreatureEffect, Effect, apply_effects, effects_in, effects_in_words
from vtt.engine.effects.challenge import ChallengeEffect
from vtt.engine.effects.rules import EffectRules

__all__ = [
    "Cause",
    "ChallengeEffect",
    "CreatureEffect",
    "Effect",
    "EffectRules",
    "apply_effects",
    "effects_in",
    "effects_in_words",
]
