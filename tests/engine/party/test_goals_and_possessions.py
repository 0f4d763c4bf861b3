import tomllib

import pytest

from tests.support.random_play import start
from vtt.bundled import CONTENT
from vtt.document import Document
from vtt.engine.commands.clocks import SetOff
from vtt.engine.party.goals import DeleteGoal, KeepGoal, SetPhase, headline
from vtt.engine.party.possessions import KeepPossession
from vtt.errors import BadInput, Refused
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.samples import read_sample

WRITTEN = """
phase = "rescue"
goals.wall = { text = "Raise a wall", phase = "defend" }
goals.folk = { text = "Save the folk" }
goals.spy = { text = "Unmask the spy", secret = true }
possessions.rope = { name = "Rope", count = 2 }
clocks.dawn = { name = "Dawn", effects = [
  { part = "effect.goal", goal = "folk" }, { part = "effect.goal", goal = "folk", state = "failed" },
  { part = "effect.phase", phase = "defend" }, { part = "effect.possession", name = "rope", count = -5 },
] }
"""


def written(text=WRITTEN):
    return read_sample(
        "ardor", tomllib.loads((CONTENT / "samples/ardor.toml").read_text("utf-8")) | tomllib.loads(text)
    )


def test_a_sample_declares_them_and_effects_move_them_on():
    document = Document.in_memory(written())
    players = Seat(document, SHARED_SCREEN)
    assert headline(players.play.campaign) == "Rescue: Save the folk" and list(players.play.campaign.goals) == ["folk"]
    document.do(SetOff(key=("clocks", "dawn")))
    campaign = players.play.campaign
    assert (headline(campaign), campaign.goals["folk"].state, campaign.possessions) == (
        "Defend: Raise a wall",
        "done",
        {},
    )
    assert "The party parts with Rope ×2" in [event.text for _, event in players.log(20)]


def test_a_sample_is_told_of_a_wrong_phase():
    with pytest.raises(BadInput, match=r"goals\.a\.phase"):
        written('goals.a = { text = "A", phase = "retreat" }')


def test_a_secret_goal_leaves_no_trace_with_the_players():
    document = Document.in_memory(written())
    players = Seat(document, SHARED_SCREEN)
    before = players.play.campaign, players.log(20)
    document.do(KeepGoal.of(document.campaign.goals["spy"]).but(state="failed"))
    document.do(KeepGoal(text="Doom", secret=True))
    document.do(DeleteGoal(goal="spy"))
    assert (players.play.campaign, players.log(20)) == before
    with pytest.raises(Refused):
        players.do(SetPhase(phase="attack"))


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_players_keep_the_possessions(game):
    campaign, scene = start(game)
    players = Seat(Document.in_memory(campaign.but(possessions={}), scene), SHARED_SCREEN)
    for name in ("Crème jar", " creme  JAR"):
        players.do(KeepPossession(name=name, count=2))
    (jar,) = players.play.campaign.possessions.values()
    assert jar.title == "Crème jar ×4"
    players.do(KeepPossession.of(jar).but(count=0))
    assert not players.play.campaign.possessions
    with pytest.raises(Refused, match="no longer"):
        players.do(KeepPossession.of(jar))
