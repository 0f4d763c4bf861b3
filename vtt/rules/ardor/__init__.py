"""Ardor: pools of step dice, aspects, Vigor and injuries. docs/ardor.md says which rules are our reading."""

from vtt.rules.ardor.ruleset import Ardor

RULESET = Ardor()
