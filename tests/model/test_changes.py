import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.support import tiny
from vtt.model import Campaign, Creature, Scene, Span, fresh_id, with_rows, without
from vtt.model.changes import apply, diff

ids = st.sampled_from("abcde")


def table(make):
    return st.lists(make, max_size=4).map(lambda rows: with_rows({}, *rows))


spans = table(st.builds(Span, id=ids, level=st.integers(0, 2)))
scenes = table(st.builds(Scene, id=ids, name=ids, spans=spans))
campaigns = st.builds(Campaign, ruleset=st.just("tiny"), name=ids, scenes=scenes)


@given(campaigns, campaigns)
def test_a_difference_leads_there_and_back_in_the_same_order(before, after):
    changes = list(diff(before, after))
    assert apply(before, changes).model_dump_json() == after.model_dump_json()
    assert apply(after, [change.undone() for change in changes]).model_dump_json() == before.model_dump_json()


def test_a_change_names_only_the_record_that_changed_and_shares_the_rest():
    before = tiny.campaign()
    inn = before.scenes["inn"]
    after = before.but(scenes=with_rows(before.scenes, inn.but(placements=without(inn.placements, "ash"))))
    changes = list(diff(before, after))
    assert [change.key for change in changes] == [("scenes", "inn", "placements", "ash")]
    assert apply(before, changes).scenes["inn"].spans is inn.spans


def test_a_campaign_is_rebuilt_from_its_records_and_from_json():
    campaign = tiny.campaign()
    assert apply(None, diff(None, campaign)) == campaign == Campaign.model_validate_json(campaign.model_dump_json())


def test_pasted_text_is_made_storable():
    assert Creature(id="a", name="a\0b\ud800 山田 🙂").name == "ab\ufffd 山田 🙂"


def test_a_checked_copy_is_validated():
    with pytest.raises(ValidationError, match="level"):
        Span(id="a").checked(level=10**9)


def test_ids_are_readable_and_free():
    assert [fresh_id("Dragon rider", {"dragon-rider"}), fresh_id("山田", ())] == ["dragon-rider-2", "id"]
