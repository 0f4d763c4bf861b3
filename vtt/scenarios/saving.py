"""A scenario played into a new campaign, a step of history for each of its steps."""

from pathlib import Path

from vtt.document import Document
from vtt.engine import Answerer, Command
from vtt.errors import BadInput
from vtt.scenarios.ground_steps import COLLAPSE
from vtt.scenarios.layout import laid_out
from vtt.scenarios.playing import Played, play_scenario, title
from vtt.scenarios.reading import read
from vtt.scenarios.schema import at
from vtt.scenarios.staging import scene_of, stage


def play_into(path: Path, campaign: Path, *, odds: bool = False, seed: int | None = None) -> Played:
    """Play a file's one scenario. The campaign is made only once the whole scenario has proved usable."""
    file = read(path)
    steps: list[tuple[Command, Answerer]] = []
    with at(str(path)):
        if len(file.scenario) != 1:
            raise BadInput(f"--save takes a file with one scenario, and this has {len(file.scenario)}")
        scenario, scene = file.scenario[0], laid_out(scene_of(file))
        if any(step.get("do") == COLLAPSE for step in scenario.step):
            scene = scene.but(open_sky=scene_of(file).open_sky)
        with at(title(scenario, 1)):
            play = stage(file, scenario, scene)
            start = play.campaign
            played = play_scenario(play, scenario, odds=odds, seed=seed, on_step=lambda *step: steps.append(step))
    with Document.create(campaign, start) as document:
        for command, answerer in steps:
            document.do(command, answerer=answerer)
        document.flush()
    return played
