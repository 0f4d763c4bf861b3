"""The one check on do, answer, undo, reopen and cancel, and what a seat hands out."""

import json
from random import Random

import pytest

from tests.support import random_play, tiny
from vtt.campaign.scenes import DeleteScene
from vtt.document import Document
from vtt.engine import PASS, Choose, Command, Option
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.dice import RollFormula
from vtt.errors import Refused, UserError
from vtt.model import Creature, Placement, Player, with_rows
from vtt.model.record import read_part
from vtt.rules.ardor.actions.moves import marches
from vtt.rules.skysea.combat.recovery import Recover
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.seats import GM, SHARED_SCREEN, Seat, Viewer
from vtt.seats.snapshot import snapshot

ANA, BO = Viewer(kind="player", player="ana"), Viewer(kind="player", player="bo")


def refused(words="for the GM"):
    return pytest.raises(Refused, match=words)


@pytest.fixture
def document():
    """Ana plays Ash and Bo plays Cedar, and everyone rolls real dice."""
    campaign = tiny.campaign()
    cedar = Creature(id="cedar", name="Cedar", side="heroes", sheet=tiny.Pluck(), player="bo")
    inn = campaign.scenes["inn"]
    inn = inn.but(placements=with_rows(inn.placements, Placement(id="cedar", span="yard")))
    return Document.in_memory(
        campaign.but(
            gm_real_dice=True,
            players={name: Player(id=name, name=name.title(), real_dice=True) for name in ("ana", "bo")},
            creatures=with_rows(campaign.creatures, campaign.creatures["ash"].but(player="ana"), cedar),
            scenes=with_rows(campaign.scenes, inn),
        )
    )


@pytest.fixture
def seats(document):
    return [Seat(document, viewer) for viewer in (GM, SHARED_SCREEN, ANA, BO)]


def test_real_dice_are_typed_by_whoever_plays_the_roller(seats):
    gm, screen, ana, bo = seats
    ana.do(tiny.Jab(by="ash", on="birch"))
    assert [seat.prompt.dice for seat in seats] == [(6,), (6,), (6,), ()]
    assert (bo.prompt.waiting, bo.prompt.question) == ("Waiting for Ash (Ana)", "")
    for reply in ((6,), None):
        with refused():
            bo.answer(bo.prompt.id, reply)
    screen.answer(screen.prompt.id, (6,))
    assert gm.prompt is None


def test_players_neither_take_nor_pass_a_foes_reaction(seats):
    gm, screen, ana, _ = seats
    ana.do(tiny.Jab(by="ash", on="birch"))
    ana.answer(ana.prompt.id, (1,))
    assert [offer.title for offer in gm.prompt.offers] == ["Birch: Riposte"]
    for seat in (screen, ana):
        assert (seat.prompt.waiting, seat.prompt.offers, seat.request) == ("Waiting for the GM", (), None)
        for reply in ("birch.riposte", PASS):
            with refused():
                seat.answer(seat.prompt.id, reply)
        with refused():
            seat.cancel()
    gm.cancel()
    assert ana.prompt is None


class AskAll(Command):
    tag = "tiny.ask-all"
    is_edit = False

    def label(self, play):
        return "Ask"

    async def run(self, play):
        answer = await Choose("all", "Who?", tuple(Option(who, "go", "Go") for who in ("ash", "cedar", "birch")))
        play.campaign = play.campaign.but(name=answer)


def test_a_player_passes_only_for_their_own(seats):
    gm, _, ana, bo = seats
    gm.do(AskAll())
    seen_by_bo = bo.prompt.id
    ana.answer(ana.prompt.id, PASS)
    assert (ana.prompt.offers, ana.prompt.waiting) == ((), "Waiting for Cedar (Bo)")
    with refused():
        bo.answer(seen_by_bo, "ash.go")
    bo.answer(seen_by_bo, PASS)
    assert [offer.by for offer in gm.prompt.offers] == ["birch"]
    gm.answer(gm.prompt.id, PASS)
    assert gm.play.campaign.name == PASS


def test_an_answer_meant_for_an_earlier_prompt_is_refused(seats):
    gm = seats[0]
    gm.do(RollFormula(formula="d6!"))
    first = gm.prompt
    gm.answer(first.id, (6,))
    assert gm.prompt.question == first.question
    with refused("moved on"):
        gm.answer(first.id, (6,))
    gm.answer(gm.prompt.id, (1,))
    with refused("moved on"):
        gm.answer(first.id, (6,))


def test_a_command_from_an_old_view_is_refused_but_secrets_dont_age_a_view(seats):
    gm, _, ana, _ = seats
    seen = ana.revision
    gm.do(Edit(key=("creatures", "birch"), values={"notes": "A spy"}, title="Notes"))
    gm.show_scene("inn")
    ana.do(RollFormula(formula="3"), revision=seen)
    with refused("moved on"):
        ana.do(RollFormula(formula="3"), revision=seen)


def test_players_undo_only_their_own(seats):
    gm, screen, ana, bo = seats
    ana.do(tiny.Jab(by="ash", on="birch"))
    ana.answer(ana.prompt.id, (6,))
    assert [seat.step_label("undo") for seat in seats] == ["Ash jabs", "Ash jabs", "Ash jabs", None]
    with refused():
        bo.turn("undo")
    ana.turn("undo")
    with refused():
        bo.turn("redo")
    gm.do(Edit(key=("creatures", "ash"), values={"name": "Elm"}, title="Rename"))
    with refused():
        screen.turn("undo")


def test_a_roll_is_reopened_only_by_the_one_who_has_the_offer(seats):
    _, _, ana, bo = seats
    ana.do(tiny.Jab(by="ash", on="birch"))
    ana.answer(ana.prompt.id, (3,))
    (late,) = ana.late_offers()
    assert bo.late_offers() == []
    with refused():
        bo.reopen(late.request, late.offer.variants[0].id)
    assert ana.reopen(late.request, late.offer.variants[0].id)


def test_what_is_the_gms_alone(seats):
    gm, screen, *_ = seats
    gm.do(Edit(key=("scenes", "inn", "placements", "birch"), values={"unseen": True}, title="Stage"))
    for attempt in (
        lambda: screen.do(tiny.Jab(by="ash", on="birch")),
        lambda: screen.do(tiny.Jab(by="ash", on="cedar"), waive=True),
        lambda: screen.do(RollFormula(formula="d6", private=True)),
        lambda: screen.show_scene("road"),
        lambda: screen.set_screen(blank=False),
        screen.timeline,
    ):
        with refused():
            attempt()


def test_players_play_on_in_the_held_scene_while_the_gm_prepares_another(seats):
    gm, screen, ana, _ = seats
    gm.set_screen(scene="inn")
    revision = ana.revision
    gm.show_scene("road")
    gm.do(RollFormula(formula="1"))
    assert (ana.revision, ana.log(5)) == (revision, [])
    ana.do(tiny.Jab(by="ash", on="birch"))
    ana.answer(ana.prompt.id, (6,))
    assert (gm.play.scene_id, len(screen.log(5)) > 0, gm.shown_to_players().scene_id) == ("road", True, "inn")
    ana.turn("undo")
    assert (gm.play.scene_id, screen.log(5)) == ("road", [])
    gm.do(DeleteScene(scene="inn"))
    assert not screen.play.scene.spans


def test_players_neither_play_the_foes_round_nor_rest_the_party():
    document = Document.in_memory(*random_play.start("skysea"))
    gm, screen, random = Seat(document), Seat(document, SHARED_SCREEN), Random(1)
    heroes = tuple(each.id for each in gm.play.present() if each.side == "heroes")
    with refused():
        screen.do(Recover.model_construct(who=heroes))
    allowed = {}
    while len(allowed) < 2:
        if document.request:
            document.answer(random_play.reply(document.request, random))
        else:
            allowed |= {gm.round.side: screen.may_do(EndRound())} if gm.round.side else {}
            document.do(gm.round.advance.command)
    assert allowed == {"heroes": True, "foes": False} and not screen.may_do(PlayRound())


def test_the_shared_screen_moves_the_party_and_one_player_does_not():
    document = Document.in_memory(*random_play.start("ardor"))
    march = marches(document.play())[0]
    assert Seat(document, SHARED_SCREEN).may_do(march) and not Seat(document, ANA).may_do(march)


@pytest.mark.parametrize("ruleset", ["skysea", "ardor"])
@pytest.mark.slow
def test_all_that_a_seat_hands_out_turns_into_json(ruleset):
    document, random, prompts = Document.in_memory(*random_play.start(ruleset)), Random(3), 0
    document.random.seed(3)
    seats = Seat(document), Seat(document, SHARED_SCREEN)
    for _ in range(25):
        try:
            random_play.gesture(document, random, edits=0)[1]()
        except UserError:
            continue
        for seat in seats:
            hero = next(each.id for each in seat.play.present() if each.side == "heroes")
            record = snapshot(seat, hero)
            data = json.loads(json.dumps(record.as_data()))
            assert [read_part(each["command"]) for each in data["actions"]] == [each.command for each in record.actions]
            prompts += data["prompt"] is not None
    assert prompts


def test_what_the_players_are_shown_outlives_a_restart(tmp_path):
    with Document.create(tmp_path / "a.skysea", tiny.campaign()) as document:
        gm = Seat(document)
        gm.set_screen(scene="inn", blank=True, table_safe=True)
        gm.show_scene("road")
    with Document.open(tmp_path / "a.skysea") as document:
        screen = Seat(document, SHARED_SCREEN)
        assert (screen.play.scene_id, screen.screen.blank, screen.screen.table_safe) == ("inn", True, True)
