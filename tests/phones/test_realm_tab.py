"""The realm on a phone."""

from tests.campaign.test_realm import REALM
from tests.support.phones.fakes import seated, table_at
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.storage.samples import read_sample


def test_a_player_chooses_among_the_islands_that_the_party_knows_of():
    document = Document.in_memory(read_sample("skysea", REALM), "quay")
    phone = seated(table_at(document), "Ana")
    document.do(Edit(key=("creatures", "chom"), values={"player": next(iter(document.campaign.players))}, title="Seat"))
    phone.say("look", tab="realm")
    assert [(each["name"], each["open"]) for each in phone.page["realm"]["islands"]] == [("Home", False), ("Far", True)]
    assert (
        phone.say("course", island="lair")
        == phone.say("course", island="nowhere")
        == "The party knows of no such island."
    )
    assert phone.say("course", island="far") is None
    assert document.campaign.course == "far" and phone.page["realm"]["islands"][1]["chosen"]
    assert not any(secret in sent for sent in phone.bytes for secret in (b"Lair", b"Eels", b"ambush", b"Shore"))
