from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.secrets import players_view
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.compels import lose_regard
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.character.regard import regard_for
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.storage.samples import sample


def meeting(*names):
    """A Kananite, a Mazrian and a Zordin hero, and these strangers."""
    campaign = sample("skysea", "first-fight")
    scene = campaign.scenes["first-fight"].but(placements={}, rules=None)
    document = Document.in_memory(campaign.but(creatures={}, scenes={scene.id: scene}))
    for name in ("chom", "satiah", "denya", *names):
        document.do(AddCreature(creature=from_stock(document.campaign, name), at=Spot(span="yard")))
    return document


def regards(play, who):
    return [regard_for(play, who, hero) for hero in ("chom", "satiah", "denya")]


def test_regard_starts_from_the_table_of_origins_and_decides_who_can_persuade():
    play = meeting("villager", "imperial-archer", "kulu").play()
    assert regards(play, "villager") == ["wary", "hostile", "wary"]
    assert regards(play, "imperial-archer") == ["hostile", "friendly", "hostile"]
    assert regards(play, "kulu") == ["hostile"] * 3
    assert TakeAction(who="satiah", action="persuade", target="imperial-archer").barred(play) is None
    assert "hostile" in TakeAction(who="satiah", action="persuade", target="villager").barred(play).reason


def test_the_gms_word_holds_for_all_and_a_lost_notch_raises_nobody():
    document = meeting("villager", "imperial-archer")
    document.do(EditSheet(who="villager", values={"regard": "friendly"}))
    play = document.play()
    assert regards(play, "villager") == ["friendly"] * 3
    lose_regard(play, "imperial-archer", "satiah")
    assert regards(play, "imperial-archer") == ["hostile", "wary", "hostile"]


def test_regard_is_on_the_token_and_on_both_sheets():
    play = meeting("villager", "kulu").play()
    for view in (play, players_view(play)):
        assert [each.label for each in view.ruleset.summary(view, "villager").badges] == ["Wary; hostile to Satiah"]
        assert not view.ruleset.summary(view, "kulu").badges
    block = next(each for each in play.ruleset.sheet_in_words(play, "chom").left if each.title == "Regard")
    assert [(each.name, each.text) for each in block.parts] == [
        ("Wary to Chom", "Villager"),
        ("Hostile to Chom", "Kulu"),
    ]
