"""Building the town, and what its buildings give."""

import pytest

from tests.support.rescue import HEROES, rescue
from vtt.campaign.calendar import PassDays
from vtt.campaign.town import BeginBuilding, FoundTown, MoveTown, TakeDownBuilding, UseBuilding
from vtt.campaign.town_board import town_board
from vtt.campaign.travel import Travel
from vtt.cli.show import summary
from vtt.engine.commands.creatures import Place
from vtt.engine.realm.routes import leagues_between, speed_of
from vtt.errors import Refused
from vtt.mapping.faults import faults
from vtt.model import Spot
from vtt.rules.skysea.combat.recovery import Recover
from vtt.seats import SHARED_SCREEN, Seat


def town(*built):
    document = rescue(town={"name": "Newhaven", "scene": "green", "built": list(built)})
    document.show_scene("green")
    document.do(Travel(who=HEROES, span="plot-0-0"))
    return document


def pieces(document):
    return sorted(each.piece for each in document.campaign.scenes["green"].features.values())


def test_a_building_takes_lore_hands_and_days_and_then_stands_on_the_map():
    document = town()
    with pytest.raises(Refused, match="Medicine lore"):
        document.do(BeginBuilding(building="infirmary"))
    document.do(BeginBuilding(building="temple"))
    document.do(BeginBuilding(building="workshop"))
    with pytest.raises(Refused, match="4 more hands"):
        document.do(BeginBuilding(building="granary"))
    assert pieces(document) == ["crates", "crates"]
    document.do(PassDays(days=4))
    assert {each["name"]: each["built"] for each in summary(document)["town"]["buildings"]} == {
        "Temple": False,
        "Workshop": True,
    }
    document.do(PassDays())
    assert pieces(document) == ["house", "temple"]
    document.do(TakeDownBuilding(building="temple", ruin=True))
    assert pieces(document) == ["house", "ruin"]


def test_the_gm_can_waive_what_is_lacking():
    document = town()
    document.do(BeginBuilding(building="helm"), waive=True)
    document.do(PassDays(days=12))
    assert document.campaign.buildings["helm"].built


def test_the_board_says_whose_lore_is_missing_but_not_to_players_who_dont_know():
    document = rescue()

    def lacks(play, name):
        return next(card.lacks for card in town_board(play).cards if card.building.id == name)

    assert lacks(document.play(), "observatory") == ("Astrology: Ilu, in danger on Tell",)
    assert lacks(Seat(document, SHARED_SCREEN).play, "observatory") == ("Astrology: nobody known",)
    assert {card.building.id for card in town_board(document.play()).cards if card.stage == "ready"} == {
        "temple",
        "workshop",
    }


def test_convalescence_needs_a_temple_which_shortens_it():
    rest = Recover(kind="convalesce", who=HEROES)
    with pytest.raises(Refused, match="beds and attendants"):
        town().do(rest)
    document = town("temple")
    document.do(rest)
    assert document.campaign.day == 3


def test_a_service_gives_gear_and_is_then_busy():
    document, use = town("workshop"), UseBuilding(building="workshop", service=0, hero="chom")
    had = document.campaign.creatures["chom"].sheet.stowed
    document.do(use)
    assert document.campaign.creatures["chom"].sheet.stowed == (*had, "spear")
    with pytest.raises(Refused, match="until day 4"):
        document.do(use)


def test_the_whole_town_with_its_harbor_its_raid_and_its_voyage():
    document = town(*rescue().campaign.buildings)
    campaign = document.campaign
    assert not list(faults(campaign.scenes["green"])) and pieces(document).count("wall") == 4
    assert speed_of(campaign, campaign.vessels["wren"]) == 16 and campaign.islands["home"].sinking == 0
    for building in ("observatory", "shipyard", "forge", "library"):
        document.do(UseBuilding(building=building, service=0, hero="chom"))
    assert document.campaign.islands["far"].knowledge == "known" and len(document.campaign.vessels) == 2
    document.do(MoveTown(to="far"))
    islands = document.campaign.islands
    assert document.campaign.day == 6 and leagues_between(islands["home"], islands["far"]) == 4
    document.do(Place(who="kulu", to=Spot(span="plot-2-1"), unseen=True))
    life = document.campaign.creatures["kulu"].sheet.life
    document.do(Seat(document).round.advance.command, waive=True)
    while document.request:
        document.answer(document.request.default)
    assert document.campaign.creatures["kulu"].sheet.life == life - 1 and not document.play().staged("kulu")


def test_buildings_move_with_the_town_to_another_map():
    document = town("temple")
    document.do(FoundTown(name="Newhaven", scene="upper"))
    assert not pieces(document) and document.campaign.scenes["upper"].features


def test_players_far_from_the_town_see_its_work_and_its_benefits():
    document = rescue(town={"name": "Newhaven", "scene": "green", "built": ["skyharbor"]})
    document.do(BeginBuilding(building="temple"))
    seen = Seat(document, SHARED_SCREEN).play
    assert town_board(seen).next_done == 5 and town_board(seen).facts == town_board(document.play()).facts
    assert speed_of(seen.campaign, seen.campaign.vessels["wren"]) == 16
