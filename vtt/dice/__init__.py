"""Dice notation, rolling and exact distributions."""

from vtt.dice.distribution import Distribution, distribution
from vtt.dice.formula import BadFormula, Dice, Formula
from vtt.dice.notation import parse
from vtt.dice.rolling import FormulaRoll, RolledDie, roll

__all__ = ["BadFormula", "Dice", "Distribution", "Formula", "FormulaRoll", "RolledDie", "distribution", "parse", "roll"]
