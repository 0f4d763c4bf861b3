import pytest

from tests.support.clocks.ford import GAMES, Ford
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit, RemoveCreature
from vtt.engine.commands.roster import BringBackHero, ForgetHero
from vtt.seats import SHARED_SCREEN, Seat

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_a_deleted_hero_comes_back_whole_after_compact_and_a_restart(game, tmp_path):
    path = tmp_path / "ford.vtt"
    with Document.create(path, Ford(game).play.campaign, "ford") as document:
        portrait = document.add_picture(b"a face")
        document.do(Edit(key=("creatures", "ash"), values={"portrait": portrait, "notes": "Owes Mot"}, title="Edit"))
        document.do(Edit(key=("notes", "omen"), values={"creature": "ash"}, title="Pin"))
        whole = document.campaign
        document.do(RemoveCreature(who="ash", for_good=True))
        assert "Owes Mot" not in str(Seat(document, SHARED_SCREEN).play.campaign)
        document.store.compact(0)
    with Document.open(path) as document:
        assert document.undo_label is None and "ash" not in document.campaign.creatures
        document.do(BringBackHero(deleted="ash"))
        assert (document.campaign.creatures, document.campaign.notes) == (whole.creatures, whole.notes)
        assert document.picture(portrait) == b"a face" and not document.campaign.deleted_heroes
        assert document.play().place("ash").span == "bank"


def test_a_namesake_is_not_overwritten_and_foes_are_not_kept(game):
    ford = Ford(game)
    ash = ford.play.creature("ash")
    for who in ("ash", "birch", "crow"):
        ford.do(RemoveCreature(who=who, for_good=True))
    ford.do(AddCreature(creature=ash.but(notes="The second")))
    ford.do(BringBackHero(deleted="ash"))
    assert (ford.play.creature("ash").notes, ford.play.creature("ash-2").sheet) == ("The second", ash.sheet)
    ford.do(ForgetHero(deleted="birch"))
    assert not ford.play.campaign.deleted_heroes
