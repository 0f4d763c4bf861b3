"""What the players are shown doesn't hint at foes who are unseen."""

import pytest

from tests.support.random_play import start
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit
from vtt.engine.commands.dice import RollFormula
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.seats import SHARED_SCREEN, Seat


def stage(document, who, unseen=True):
    key = ("scenes", document.scene_id, "placements", who)
    document.do(Edit(key=key, values={"unseen": unseen}, title="Stage"))


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_a_copy_has_its_number_only_while_another_is_in_view(game):
    document = Document.in_memory(*start(game))
    players, play = Seat(document, SHARED_SCREEN), document.play()
    foe = next(each for each in players.play.present() if each.side == "foes")
    for name in ("Eel", "Eel", "Agent 47"):
        document.do(AddCreature(creature=play.creature(foe.id).but(name=name), at=play.place(foe.id).spot))
    document.do(RollFormula(formula="d6", by="eel-2"))
    for unseen, name in ((True, "Eel"), (False, "Eel 2")):
        stage(document, "eel", unseen)
        assert (players.play.name("eel-2"), players.play.name("agent-47")) == (name, "Agent 47")
        assert any(event.text.startswith(f"{name} rolls") for _, event in players.log(5))


def test_the_foes_round_reads_the_same_whoever_is_yet_to_act():
    document = Document.in_memory(*start("skysea"))
    players = Seat(document, SHARED_SCREEN)
    document.do(StrikeFirst(how="foes"))
    before = players.round.subtitle
    for who in players.round.waiting:
        stage(document, who)
    assert not players.round.waiting and players.round.subtitle == before
