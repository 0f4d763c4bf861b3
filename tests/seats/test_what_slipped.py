"""Secrets that once reached the players, each with what they now get."""

import json

import pytest

from tests.support.phones.fakes import seated, table_at
from tests.support.phones.tables import in_a_fight
from vtt.document import Document
from vtt.document.player_copy import known_to_players
from vtt.engine import Choose, Event, Option, plain
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.engine.commands.dice import RollFormula, UseRealDice
from vtt.engine.effects.creatures import NumberEffect
from vtt.engine.effects.table import NoteEffect
from vtt.engine.secrets import players_event, players_request
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.commands import Paste
from vtt.mapping.edits.clip import copied
from vtt.mapping.selection import Selection
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.references import faults


class Fight:
    def __init__(self, game):
        self.document, heroes, foes = in_a_fight(game)
        self.gm, self.screen = Seat(self.document), Seat(self.document, SHARED_SCREEN)
        self.hero, self.foe = heroes["ana"], foes[0]
        self.here = Spot(span=self.gm.play.place(self.hero).span)

    def add(self, name, at=None, **more):
        self.gm.do(AddCreature(creature=self.gm.play.creature(self.foe).but(name=name), at=at or self.here, **more))

    def edit(self, *key, **values):
        self.gm.do(Edit(key=key, values=values, title="Edit"))

    def disguise(self):
        self.add("Traitor")
        self.gm.do(Place(who="traitor", to=self.here, unseen=True))
        self.edit("creatures", "traitor", name="Pilgrim")
        self.gm.do(Place(who="traitor", to=self.here, unseen=False))

    def settle(self):
        while self.gm.prompt:
            self.gm.answer(self.gm.prompt.id, self.gm.request.default)


@pytest.fixture(params=["skysea", "ardor"])
def fight(request):
    return Fight(request.param)


def read(seat):
    return [words for _, event in seat.log(50) for words in (event.text, *(line.text for line in event.lines))]


def test_the_players_read_a_renamed_foe_under_its_present_name_and_the_gm_as_it_was(fight):
    fight.disguise()
    assert (read(fight.screen)[-1], read(fight.gm)[-1]) == ("Pilgrim joins", "Traitor joins")


def test_an_entry_without_references_reads_as_it_was_written(fight):
    fight.disguise()
    old = Event(text="Traitor joins", kind="gm", actor="traitor")
    assert players_event(fight.gm.play, old) == old


def test_a_number_that_is_called_like_a_renamed_foe_keeps_its_name(fight):
    fight.add("Guard")
    play = fight.document.play().fork(narrate=True)
    play.log(Event(text="Guard loses 2 Guard", lines=(plain("Guard 3 → 1"),), actor="guard"))
    play.put(play.creature("guard").but(name="Hanno"))
    event = players_event(play, play.events[0])
    assert (event.text, event.lines[0].text) == ("Hanno loses 2 Guard", "Guard 3 → 1")


def test_one_unseen_is_someone_in_a_sentence_and_a_line_about_it_is_left_out(fight):
    fight.add("Spy", unseen=True)
    play = fight.document.play().fork(narrate=True)
    question = f"{play.name('spy')} is falling. Catch Spy?"
    play.log(Event(text="A rope holds Spy", lines=(plain("Spy is hurt"), plain("It frays")), actor=fight.hero))
    asked = Choose("rescue", question, (Option(fight.hero, "catch", "Catch Spy"),), mentions=play.mentions([question]))
    request = players_request(play, asked)
    assert (request.question, request.options[0].label) == ("Someone is falling. Catch someone?", "Catch someone")
    play.put(play.place("spy").but(unseen=False))
    event = players_event(play, play.events[0])
    assert (event.text, event.lines, event.mentions) == ("A rope holds someone", (plain("It frays"),), ())


def test_a_players_own_words_are_no_test_of_who_is_there(fight):
    fight.add("Spy", unseen=True)
    fight.screen.do(RollFormula(formula="d1 # Spy", by=fight.hero))
    assert "(Spy)" in fight.screen.log(1)[0].event.text


def test_the_removal_of_one_unseen_stays_private_when_its_id_is_used_again(fight):
    fight.add("Spy", unseen=True)
    fight.gm.do(RemoveCreature(who="spy"))
    fight.add("Spy")
    assert [text for text in read(fight.screen) if "Spy" in text] == ["Spy joins"]


def test_no_id_keeps_an_old_name_in_a_copy_or_on_a_phone(fight):
    fight.disguise()
    fight.edit("notes", "n", title="Talk", text="[[Pilgrim]]", creature="traitor", shared=True)
    copy = known_to_players(fight.gm.play)
    assert "traitor" not in copy.model_dump_json() and not list(faults(copy))
    assert (copy.notes["talk"].creature, copy.notes["talk"].text) == ("pilgrim", "[[creature:pilgrim|Pilgrim]]")
    phone = seated(table_at(fight.document), "Ana")
    target = next(each["id"] for each in phone.page["act"]["targets"] if each["name"] == "Pilgrim")
    phone.say("aim", hero=None, target=target)
    assert phone.page["head"]["target"] == target and b"traitor" not in b"".join(phone.bytes)


def test_a_private_roll_with_real_dice_is_asked_of_the_gm_alone(fight):
    fight.gm.do(UseRealDice(who=fight.hero, on=True))
    fight.gm.do(RollFormula(formula="d20 # the innkeeper lies", by=fight.hero, private=True))
    assert "innkeeper" in fight.gm.prompt.question and fight.screen.prompt is None
    with pytest.raises(Refused, match=r"^The table is waiting for an answer\.$"):
        fight.screen.do(RollFormula(formula="d6", by=fight.hero))
    assert fight.screen.step_label("undo") is None
    fight.gm.answer(fight.gm.prompt.id, (7,))
    assert fight.screen.step_label("undo") is None


def test_a_copy_of_a_foe_on_a_secret_piece_is_unseen(fight):
    scene = fight.gm.play.scene
    fight.edit("scenes", scene.id, "features", "niche", span=fight.here.span, threshold=1, secret=True)
    fight.add("Spy", fight.here.but(threshold="niche"))
    heart = plane.middle(scene.spans[fight.here.span].outline)
    fight.gm.do(Paste(clip=copied(fight.gm.play, Selection.of("creatures", "spy")), at=heart, duplicate=True))
    assert fight.gm.play.place("spy-2").unseen and "Spy" not in str(read(fight.screen))


def test_what_names_a_secret_by_its_id_does_not_in_a_copy(fight):
    fight.add("Spy", unseen=True)
    fight.edit("scenes", "lair", name="Lair")
    fight.edit("islands", "home", name="Home", visited=("lair",))
    raid = NumberEffect(whom="named", creatures=("spy", fight.hero))
    fight.edit("buildings", "tower", name="Tower", raid=(raid, NoteEffect(note="spy-plan")))
    raid, note = fight.screen.play.campaign.buildings["tower"].raid
    assert (raid.creatures, note.note) == ((fight.hero,), "unknown")
    assert known_to_players(fight.gm.play).islands["home"].visited == ()


def test_a_heros_file_has_the_players_notes_and_not_the_gms(fight):
    fight.edit("creatures", fight.hero, name="Eve", notes="The lost heir", player_notes="Owes Hanno")
    hero = json.loads(fight.gm.export().hero(fight.hero))["creature"]
    assert (hero["id"], hero["notes"], hero["player_notes"]) == ("eve", "", "Owes Hanno")


def test_a_files_name_is_not_shown_until_the_gm_has_given_another(fight):
    scene, name = fight.gm.play.scene_id, "mimic-lair_final"
    fight.edit("notes", "n", title=name, file_name=name, shared=True)
    fight.edit("scenes", scene, name=f"{name} 2", file_name=name)
    assert name not in fight.screen.play.campaign.model_dump_json()
    fight.edit("notes", "n", title="A chest")
    fight.edit("scenes", scene, name="A cave")
    assert (fight.screen.play.campaign.notes["n"].title, fight.screen.play.scene.name) == ("A chest", "A cave")


def test_whatever_an_unseen_foe_does_alone_it_is_not_named(fight):
    fight.add("Spy", unseen=True)
    start, tried = fight.document.campaign, 0
    for action in fight.gm.actions("spy"):
        fight.document = Document.in_memory(start, fight.gm.play.scene_id)
        fight.gm, screen = Seat(fight.document), Seat(fight.document, SHARED_SCREEN)
        if not action.refusal or action.refusal.waivable:
            tried += fight.gm.do(action.command, waive=True)
            fight.settle()
            assert not fight.gm.play.staged("spy") or "Spy" not in str(read(screen)), action.label
    assert tried > 2


def test_an_unseen_foe_in_a_gate_lets_a_players_hero_by_as_if_it_were_not_there():
    def after_each_move(ambush):
        fight = Fight("skysea")
        scene = fight.gm.play.scene
        gate = next(each for each in scene.features.values() if each.threshold and each.link)
        fight.gm.do(Place(who=fight.hero, to=Spot(span=scene.links[gate.link].other(gate.span))))
        if ambush:
            fight.add("Spy", Spot(span=gate.span, threshold=gate.id), unseen=True)
        moves = fight.screen.play.ruleset.player_rules.moves(fight.screen.play, fight.hero)
        for move in (each.command for each in moves if isinstance(each.command, TakeAction) and not each.refusal):
            if move.to and move.to.span == gate.span:
                document = Document.in_memory(fight.document.campaign, scene.id)
                document.random.seed(1)
                screen, barred = Seat(document, SHARED_SCREEN), move.barred(document.play())
                screen.do(move)
                told = [event.text for _, event in document.log() if event.private]
                assert told == ["Someone unseen lets it happen, and stays hidden"] * bool(barred)
                yield bool(barred), (screen.play.campaign, read(screen))

    (barred, with_ambush), (_, without) = (zip(*after_each_move(each), strict=True) for each in (True, False))
    assert any(barred) and with_ambush == without
