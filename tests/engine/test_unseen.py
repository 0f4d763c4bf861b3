"""A creature that is made unseen stays out of the players' log, also after it is revealed."""

import pytest

from tests.support.random_play import start
from vtt.engine import Play, drive, perform
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.requests import unasked
from vtt.engine.secrets import players_view
from vtt.mapping.edits.selection import AddToken
from vtt.model import Creature, Spot
from vtt.rules import ruleset_named


@pytest.mark.parametrize("game", ["skysea", "ardor"])
@pytest.mark.parametrize("kind", [AddCreature, AddToken])
@pytest.mark.parametrize(("side", "unseen"), [("foes", True), ("neutral", True), ("allies", False)])
def test_only_the_party_cannot_arrive_unseen(game, kind, side, unseen):
    play = Play(ruleset_named(game), *start(game))
    hero = next(each for each in play.present() if each.in_party)
    thief = Creature(id="new", name="Cutpurse", side=side, sheet=play.ruleset.blank_sheet())
    drive(perform(play, kind(creature=thief, at=Spot(span=play.place(hero.id).span), unseen=True)), unasked)
    assert [event.private for event in play.events] == [unseen]
    assert ("cutpurse" not in players_view(play).campaign.creatures) == unseen
