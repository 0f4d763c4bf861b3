"""When Sky and Sea Were Not Named. docs/rules.md lists the rules and the file that holds each."""

from vtt.rules.skysea.ruleset import Skysea

RULESET = Skysea()
