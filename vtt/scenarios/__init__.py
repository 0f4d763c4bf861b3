"""Fights written down as TOML or JSON: reading them, playing them, and checking what they expect."""

from vtt.scenarios.playing import Played, play_file, play_scenario
from vtt.scenarios.reading import read
from vtt.scenarios.schema import Scenario, ScenarioFile
from vtt.scenarios.staging import stage

__all__ = ["Played", "Scenario", "ScenarioFile", "play_file", "play_scenario", "read", "stage"]
