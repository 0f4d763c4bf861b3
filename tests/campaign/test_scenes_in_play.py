from contextlib import suppress
from random import Random

import pytest

from tests.support.mutation import effort
from vtt.campaign.calendar import PassDays
from vtt.campaign.scenes import DeleteScene, DuplicateScene, MoveScene
from vtt.campaign.travel import Travel, landings, party
from vtt.document import Document
from vtt.errors import Refused
from vtt.storage.references import faults, unplayable
from vtt.storage.samples import first_scene, sample


def fight_on(document, random):
    play = document.play()
    if request := document.request:
        document.answer(random.choice([request.default, *(option.id for option in request.options)]))
        return
    who = [creature.id for creature in play.present() if creature.sheet]
    actions = [play.ruleset.round(play).advance]
    if who:
        actions += play.ruleset.actions(play, random.choice(who), random.choice(who))
    if allowed := [action for action in actions if action and not action.refusal]:
        document.do(random.choice([allowed[0], random.choice(allowed)]).command)


def use_the_atlas(document, random):
    campaign = document.campaign
    scene = random.choice(list(campaign.scenes.values()))
    who = tuple(creature.id for creature in party(campaign) if random.random() < 0.7)
    travel = Travel(who=who, span=landings(campaign, scene)[0].id, days=random.randrange(2))
    document.show_scene(scene.id)
    others = DuplicateScene(scene=scene.id), DeleteScene(scene=scene.id), MoveScene(scene=scene.id, to=0), PassDays()
    document.do(random.choice([travel, travel, *others]))


def undo(document, random):
    document.undo()


@pytest.mark.parametrize("game", ["skysea", "ardor"])
@pytest.mark.slow
def test_travel_and_changes_to_scenes_in_mid_fight_leave_every_scene_playable(game):
    campaign = sample(game)
    for seed in range(effort(1, 30)):
        document, random = Document.in_memory(campaign, first_scene(campaign)), Random(seed)
        document.random.seed(seed)
        for _ in range(80):
            with suppress(Refused):
                random.choices((fight_on, use_the_atlas, undo), (12, 3, 1))[0](document, random)
            assert list(faults(document.campaign)) == []
            assert [fault for scene in document.campaign.scenes for fault in unplayable(document.play(scene))] == []
