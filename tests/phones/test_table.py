"""Who gets a seat, and what a phone is sent."""

import pytest

from tests.support.phones.fakes import FakePhone, rest, seated, table_at
from tests.support.phones.tables import document_of, in_a_fight, with_players
from vtt import folders
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit
from vtt.engine.commands.dice import RollFormula
from vtt.engine.commands.players import SeatPlayers
from vtt.model import Creature, Spot
from vtt.phones.keys import digest
from vtt.seats.player.pictures import token_name
from vtt.seats.player.seat import READ_ONLY

GAMES = ("skysea", "ardor")
TABS = ("act", "sheet", "map", "journal")


@pytest.fixture
def phones():
    return table_at(document_of(*with_players("skysea")[:2]))


def test_a_wrong_link_gets_nothing_and_the_right_one_only_the_names(phones):
    stranger, rude, guest = (FakePhone(phones) for _ in range(3))
    stranger.say("hello", link="guess", key="guess")
    rude.say("join", name="Ana")
    guest.say("hello", link=phones.keys.now.link)
    assert stranger.closed and rude.closed and stranger.page == rude.page == {"door": {"state": "unknown"}}
    assert guest.page == {"door": {"state": "names", "names": ["Ana", "Bo", "Cy"]}}
    guest.say("join", name="Ana")
    guest.say("pause")
    assert guest.closed and list(guest.page) == ["door"] and not phones.pause_wanted


def test_a_name_is_found_however_it_is_typed_and_a_new_one_makes_a_player(phones):
    assert seated(phones, " aná\u200b ").page["head"]["hero"]["name"] == "Chom"
    newcomer = seated(phones, "Zoë")
    assert newcomer.page["head"]["player"] == "Zoë" and newcomer.page["head"]["hero"] is None
    assert sorted(each.name for each in phones.players.values()) == ["Ana", "Bo", "Cy", "Zoë"]


def test_a_removed_phones_key_is_no_good_and_the_others_stay(phones):
    ana, bo, again = seated(phones, "Ana"), seated(phones, "Bo"), FakePhone(phones)
    phones.remove(digest(ana.page["key"]))
    again.say("hello", key=ana.page["key"])
    assert ana.closed and ana.page["door"]["state"] == "removed" and again.page == {"door": {"state": "unknown"}}
    assert phones.picture(ana.page["key"], ana.page["head"]["hero"]["picture"]) is None
    assert not bo.closed and len(phones.connected) == 1


def test_a_new_code_ends_the_old_one_but_unseats_nobody(phones):
    ana, waiting, late, old = seated(phones, "Ana"), FakePhone(phones), FakePhone(phones), phones.keys.now.link
    waiting.say("hello", link=old)
    waiting.say("join", name="Bo")
    phones.renew_link()
    late.say("hello", link=old)
    assert waiting.closed and late.closed and not phones.waiting and not ana.closed


def test_a_player_who_is_deleted_loses_their_phone_and_a_namesake_gets_no_whispers(phones):
    ana = seated(phones, "Ana")
    phones.whisper("ana", "You are the traitor")
    phones.gm.do(SeatPlayers(players=(), owners={}, gm_real_dice=False))
    rest(phones)
    assert ana.page["door"]["state"] == "removed" and seated(phones, "Ana").page["whispers"] == []


def test_seats_and_whispers_outlast_a_restart_and_stay_out_of_the_campaign_file(tmp_path):
    path = tmp_path / "jeribo.skysea"
    document = Document.create(path, with_players("skysea")[0])
    first = table_at(document)
    key, link = seated(first, "Ana").page["key"], first.keys.now.link
    first.whisper("ana", "The captain lies")
    document.close()
    (settings,) = (folders.settings() / "phones").iterdir()
    assert not any(word.encode() in path.read_bytes() for word in (key, digest(key), link, "captain lies"))
    assert key not in settings.read_text()
    document = Document.open(path)
    phone = FakePhone(table_at(document))
    phone.say("hello", key=key)
    assert phone.page["head"]["player"] == "Ana" and phone.page["whispers"][0]["text"] == "The captain lies"
    settings.write_text('{"seated": [')
    assert table_at(document).keys.now.seated == {}
    document.close()


def test_a_return_gets_the_whole_page_and_its_open_form(phones):
    ana, back = seated(phones, "Ana"), FakePhone(phones)
    ana.take("sheet", "backstory")
    ana.fill("backstory", "Born at sea")
    back.say("hello", key=ana.page["key"])
    assert ana.closed and back.field("backstory")["value"] == "Born at sea"
    assert back.page.keys() == ana.page.keys() - {"key"}


def test_a_whisper_reaches_one_player_and_a_pause_names_nobody(phones):
    ana, bo = seated(phones, "Ana"), seated(phones, "Bo")
    heard = len(bo.bytes)
    ana.say("whisper", text="I pocket the key")
    phones.whisper("ana", "Nobody saw")
    ana.say("pause")
    assert [(each["from_gm"], each["text"]) for each in ana.page["whispers"]] == [
        (False, "I pocket the key"),
        (True, "Nobody saw"),
    ]
    assert len(bo.bytes) == heard and phones.pause_wanted is True and phones.gm.log(5) == []


def test_read_only_phones_look_and_whisper_but_change_nothing(phones):
    ana, before = seated(phones, "Ana"), phones.gm.play.campaign
    phones.set_read_only(True)
    rest(phones)
    assert ana.page["head"]["locked"] == READ_ONLY == ana.take("sheet", "real-dice")
    ana.take("heroes", "new-hero")
    ana.pick("chance", "Fill")
    assert ana.submit() == READ_ONLY and ana.say("whisper", text="Let me act") is None
    assert phones.gm.play.campaign is before and not phones.requests


def secrets(gm, word):
    scene, span = gm.play.scene_id, next(iter(gm.play.scene.ground_spans())).id
    lurker = Creature(id="", name=f"Lurker {word}", sheet=gm.play.ruleset.blank_sheet())
    yield AddCreature(creature=lurker, at=Spot(span=span), unseen=True)
    yield Edit(key=("notes", word), values={"title": word, "text": word * 9}, title="Note")
    yield Edit(key=("scenes", scene, "clocks", word), values={"name": word, "secret": True}, title="Clock")
    for who in list(gm.play.scene.placements)[: len(word)]:
        yield Edit(key=("creatures", who), values={"notes": word}, title="Notes")
    yield RollFormula(formula=f"{len(word)}", private=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_bytes_sent_depend_on_no_secret(game):
    def evening(word):
        document, *_ = in_a_fight(game)
        table = table_at(document)
        ana = seated(table, "Ana")
        del ana.bytes[:]
        for tab in TABS:
            ana.say("look", tab=tab)
            sent = len(ana.bytes)
            for command in secrets(table.gm, word) if word else ():
                document.do(command)
                rest(table)
            assert len(ana.bytes) == sent
        ana.say("look", tab="act")
        ana.take("actions", "roll")
        ana.submit()
        return ana.bytes

    assert evening("") == evening("doom") == evening("treachery")


def test_a_seat_gets_only_the_pictures_that_it_may_see(phones):
    gm, ana = phones.gm, seated(phones, "Ana")
    key, picture = ana.page["key"], gm.add_picture(b"a letter")
    gm.do(Edit(key=("notes", "forgery"), values={"picture": picture}, title="Handout"))
    gm.do(next(secrets(gm, "doom")))
    unseen = next(each for each in gm.play.present() if gm.play.staged(each.id))
    assert phones.picture(key, ana.page["head"]["hero"]["picture"])() == b"\x89PNG Chom"
    for name in (f"handout/{picture}", "handout/", token_name(unseen), "drawing/../icons/skysea", "map/any"):
        assert phones.picture(key, name) is None
    gm.do(Edit(key=("notes", "forgery"), values={"shared": True}, title="Share"))
    assert phones.picture(key, f"handout/{picture}")() == picture.encode()


def test_a_shared_note_links_only_to_shared_notes_and_shows_its_own_pictures(phones):
    gm, ana = phones.gm, seated(phones, "Ana")
    seal = gm.add_picture(b"a seal")
    text = "**Read** [[Tides]] and [[The plot|this]] ![[seal.png]] %%a hint%%"
    gm.do(Edit(key=("notes", "a"), values={"text": text, "embedded": {"seal.png": seal}, "shared": True}, title="Note"))
    gm.do(Edit(key=("notes", "b"), values={"title": "Tides", "shared": True}, title="Note"))
    gm.do(Edit(key=("notes", "c"), values={"title": "The plot"}, title="Note"))
    ana.say("look", tab="journal", note="a")
    runs = ana.page["journal"]["note"]["blocks"][0]["runs"]
    assert runs[0]["styles"] == ["strong"]
    (link,) = (run["note"] for run in runs if run["note"])
    assert {"id": link, "title": "Tides"} in ana.page["journal"]["notes"]
    (picture,) = (run["picture"] for run in runs if run["picture"])
    assert phones.picture(ana.page["key"], picture)() == seal.encode()
    ana.say("look", tab="journal", note="c")
    assert ana.page["journal"]["note"] is None and not any(b"plot" in sent or b"a hint" in sent for sent in ana.bytes)


def test_a_blank_screen_hides_the_scene_from_phones_too(phones):
    ana = seated(phones, "Ana")
    phones.gm.do(RollFormula(formula="d6"))
    phones.gm.set_screen(blank=True)
    rest(phones)
    assert [ana.page["act"][part] for part in ("targets", "actions", "moves", "last")] == [[], [], [], []]
    assert ana.take("actions", "roll") == "That is no longer on offer."


def test_the_journal_has_the_public_clocks_and_follows_an_undone_roll(phones):
    ana, gm = seated(phones, "Ana"), phones.gm
    gm.do(Edit(key=("clocks", "raid"), values={"name": "The raid", "filled": 1}, title="Clock"))
    gm.do(RollFormula(formula="7"))
    ana.say("look", tab="journal")
    assert {"name": "The raid", "filled": 1, "segments": 4} in ana.page["journal"]["clocks"]
    assert len(ana.page["journal"]["log"]) == 1
    gm.turn("undo")
    rest(phones)
    assert ana.page["journal"]["log"] == []
