"""People follow, are carried, panic, fall, board, travel and sink; and what the players know of that."""

import pytest

from tests.support.rescue import HEROES, fates, put, rescue
from vtt.campaign.calendar import PassDays
from vtt.campaign.new_island import NewIsland
from vtt.campaign.people import ChangePeople, PutPerson
from vtt.campaign.people_effects import PeopleEffect, RegardEffect
from vtt.campaign.scenes import DuplicateScene
from vtt.campaign.travel import Travel
from vtt.cli.show import summary
from vtt.document import Document
from vtt.engine.command import drive
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.effects.base import Cause, apply_effects
from vtt.engine.effects.creatures import FallEffect, NumberEffect
from vtt.engine.people.census import headcount
from vtt.engine.people.helping import HelpPeople
from vtt.errors import BadInput, Refused
from vtt.mapping.edits.collapse import Collapse
from vtt.mapping.selection import Selection
from vtt.model import Creature, Person, Spot
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.samples import first_scene, sample


def helped(document, person, how, who="chom"):
    document.do(HelpPeople(who=who, person=person, how=how))


def span_of(document, who):
    return document.play().place(who).span


def answer_all(document):
    while document.request:
        document.answer(document.request.default)


def test_the_led_follow_and_board_as_far_as_there_are_places():
    document = rescue()
    helped(document, "folk", "lead")
    put(document, "chom", "quay")
    assert span_of(document, "folk") == "quay"
    put(document, "chom", "basket")
    assert fates(document, "Dockers") == {"with-party": 6, "in-danger": 4} and span_of(document, "folk") == "quay"
    assert headcount(document.campaign, "quay") == (6, 6, 0)
    document.undo()
    assert fates(document, "Dockers") == {"in-danger": 10}


def test_one_who_cant_walk_is_carried_and_only_one_at_a_time():
    document = rescue()
    with pytest.raises(Refused, match="must be carried"):
        helped(document, "hanno", "lead")
    helped(document, "hanno", "carry")
    with pytest.raises(Refused, match="carrying someone"):
        helped(document, "folk", "carry")
    helped(document, "folk", "lead")
    put(document, "chom", "basket")
    assert fates(document, "Hanno") == {"with-party": 1}


def test_people_panic_when_a_foe_comes_and_then_flee_without_a_turn():
    document = rescue()
    for who in HEROES:
        put(document, who, "quay")
    put(document, "kulu", "market")
    assert document.campaign.people["folk"].panicked
    seat = Seat(document)
    for _ in range(4):
        if document.play().ruleset.effects.round_number(document.play()) < 2:
            assert not {"folk", "hanno"} & {*seat.round.waiting, *seat.round.order}
            document.do(seat.round.advance.command, waive=True)
            answer_all(document)
    assert fates(document, "Dockers") == {"in-danger": 9, "lost": 1} and span_of(document, "folk") == "quay"
    assert fates(document, "Hanno") == {"lost": 1}


def test_the_friendly_are_calmed_with_no_roll():
    document = rescue(communities={"tell": {"regard": "friendly"}, "cult": {}})
    document.do(ChangePeople(person="folk", change="panic"))
    with pytest.raises(Refused, match="Calm them"):
        helped(document, "folk", "lead")
    helped(document, "folk", "calm")
    assert not document.campaign.people["folk"].panicked


@pytest.mark.parametrize(("led", "left"), [(False, {"in-danger": 5, "lost": 5}), (True, {"in-danger": 10})])
def test_a_collapse_takes_half_of_those_whom_nobody_leads(led, left):
    document = rescue()
    if led:
        helped(document, "folk", "lead")
    document.do(Collapse(what=Selection.of("spans", "market")))
    answer_all(document)
    assert fates(document, "Dockers") == left and fates(document, "Hanno") == {"lost": 1}


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        (NumberEffect(whom="span", span="market", number="life", amount=-2), {"in-danger": 8, "lost": 2}),
        (FallEffect(whom="named", creatures=("folk",)), {"in-danger": 5, "lost": 5}),
        (PeopleEffect(change="lost", count=3), {"in-danger": 7, "lost": 3}),
        (PeopleEffect(whom="island", change="saved"), {"with-party": 10}),
        (RegardEffect(community="tell"), {"in-danger": 10}),
    ],
)
def test_effects_reach_people(effect, left):
    play = rescue().play()
    drive(apply_effects(play, [effect], Cause()), lambda request: request.default)
    assert fates(play, "Dockers") == left and not any(event.text.startswith("Skipped") for event in play.events)


def test_those_with_a_place_settle_and_the_rest_go_under():
    document = rescue()
    helped(document, "folk", "lead")
    voyage = Travel(who=HEROES, span="plot-0-0", days=2, vessel="wren")
    with pytest.raises(Refused, match="4 must stay"):
        document.do(voyage, scene="green")
    document.do(voyage.but(people={"folk": 5, "hanno": 1}), scene="green")
    document.do(PassDays(days=3))
    assert fates(document, "Dockers") == {"settled": 5, "lost": 5} and fates(document, "Ilu") == {"lost": 1}
    shown = summary(document)
    assert shown["town"]["population"] == 18
    assert {"name": "Hanno", "count": 1, "lore": ["medicine"], "fate": "settled"}.items() <= next(
        each for each in shown["people"] if each["id"] == "hanno"
    ).items()
    assert "Ilu" not in Seat(document, SHARED_SCREEN).play.campaign.model_dump_json()


def test_followers_walk_to_the_next_scene_still_in_danger():
    document = rescue()
    helped(document, "folk", "lead")
    document.do(Travel(who=HEROES, span="top"), scene="upper")
    assert (
        headcount(document.campaign, "upper") == (0, 10, 0) and "folk" in document.campaign.scenes["upper"].placements
    )


def test_players_know_only_those_in_sight():
    seat = Seat(rescue(), SHARED_SCREEN)
    text = seat.play.campaign.model_dump_json()
    assert not any(secret in text for secret in ("Ilu", "A spy", "The cult"))
    assert headcount(seat.play.campaign, "quay") == (0, 11, 0)
    assert {"lead:folk", "carry:hanno"} <= {action.id for action in seat.actions("chom")}


def test_a_new_island_and_a_copied_scene_have_people_of_their_own():
    document = rescue()
    had = set(document.campaign.people)
    document.do(NewIsland(seed=3))
    new = [each for key, each in document.campaign.people.items() if key not in had]
    assert len(new) >= 3 and all(each.id in document.campaign.scenes[each.scene].placements for each in new)
    document.do(DuplicateScene(scene="quay"))
    assert fates(document, "Dockers") == {"in-danger": 20}


def test_a_newcomer_never_takes_the_id_of_someone_off_the_map():
    document = rescue()
    document.do(AddCreature(creature=Creature(id="", name="Settlers"), at=Spot(span="quay")))
    assert "settlers" not in document.campaign.creatures


def test_ardor_has_people_too():
    campaign = sample("ardor")
    document = Document.in_memory(campaign, first_scene(campaign))
    hero = next(each.id for each in document.play().present() if each.side == "heroes")
    in_danger = headcount(document.campaign, document.scene_id).in_danger
    person = Person(id="", name="Pilgrims", count=5, panicked=True)
    document.do(PutPerson(person=person, at=Spot(span=span_of(document, hero))))
    helped(document, "pilgrims", "calm", hero)
    answer_all(document)
    document.do(ChangePeople(person="pilgrims", change="saved", count=2))
    assert headcount(document.campaign, document.scene_id) == (2, in_danger + 3, 0)


def test_a_samples_mistake_is_named():
    with pytest.raises(BadInput, match=r"people\.a\.lore: .*medicine"):
        rescue(people={"a": {"name": "A", "lore": ["medcine"]}})
