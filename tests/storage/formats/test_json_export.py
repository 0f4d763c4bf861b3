import codecs
import json

import pytest

from tests.support.campaigns import played, reread, whole
from vtt.errors import BadInput
from vtt.storage.campaign_file.check import check
from vtt.storage.formats import json_export

pytestmark = pytest.mark.slow


@pytest.fixture
def exported(tmp_path):
    with played(tmp_path / "game.skysea") as document:
        json_export.export(document.store, tmp_path / "out.json")
    return tmp_path / "out.json"


def restored(source):
    json_export.restore(source, source.with_name("back.skysea"))
    assert check(source.with_name("back.skysea")) == []
    return reread(source.with_name("back.skysea"))


def test_it_holds_the_records_the_history_the_pictures_and_the_prompt(exported):
    assert json.loads(exported.read_bytes())["campaign"]["creatures"]["ash"]["name"] == "Ash the Bold"
    assert restored(exported) == reread(exported.with_name("game.skysea"))


def test_a_compacted_campaign_goes_out_and_comes_back(tmp_path):
    with played(tmp_path / "game.skysea") as document:
        document.store.compact(keep=2)
        json_export.export(document.store, tmp_path / "out.json")
        assert restored(tmp_path / "out.json") == whole(document)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, separators=(",", ":")).encode(),
    ],
)
def test_one_that_an_editor_has_saved_again_is_the_same_campaign(exported, resave):
    exported.write_bytes(resave(exported.read_text(encoding="utf-8")))
    assert restored(exported) == reread(exported.with_name("game.skysea"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"skysea-campaign"', '"recipes"', "not an exported campaign"),
        ('"version": ', '"version": 9', "newer version of Skysea"),
        ('"day": 1', '"day": "soon"', "day: Input should be a valid integer"),
        ('"span_metres": 15.0', '"span_metres": NaN', "scenes.inn.span_metres"),
        ('"span": "yard"', '"span": "moon"', "placements/ash: span names 'moon'"),
        ('"id": "birch"', '"id": "ash"', "'ash' is filed under 'birch'"),
        ('"span": "yard"', f'"span": "{"x" * 9999}"', "span names 'x+…x+'"),
        ('"steps": [', '"steps": ["AAAA",', "step 1"),
        ('"pictures": {', '"pictures": {"../../escape": "AAAA",', "picture ../../escape"),
        ('"day": 1', '"day": ' + "[" * 9999, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_one_is_refused_with_the_place_and_makes_no_file(exported, old, new, message):
    exported.write_text(exported.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput, match=rf"out\.json: .*{message}"):
        restored(exported)
    assert sorted(path.name for path in exported.parent.iterdir()) == ["game.skysea", "out.json"]


def test_one_past_the_limits_is_refused_both_ways(exported, monkeypatch):
    monkeypatch.setattr(json_export, "EXPORT_VALUES", 50)
    with pytest.raises(BadInput, match="limit of 50 values"):
        restored(exported)
    with played(exported.with_name("other.skysea")) as document, pytest.raises(BadInput, match="Compact the campaign"):
        json_export.export(document.store, exported)
