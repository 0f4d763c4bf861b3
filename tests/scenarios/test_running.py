"""`vtt run`, on a game that is neither of those that ship."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.support import tiny
from vtt import folders
from vtt.cli import main
from vtt.document import Document
from vtt.geometry.survey import survey
from vtt.model import graph_of
from vtt.scenarios import read
from vtt.scenarios.layout import laid_out
from vtt.scenarios.staging import scene_of

CASES = Path(__file__).parents[1] / "cases"
TABLE = """
ruleset = "tiny"
links = [["yard", "lane", "threshold"]]
spans = { yard = { high_ground = 2 }, lane = {} }
creatures.ash = { side = "heroes", span = "yard" }
creatures.birch = { span = "yard", name = "Björk 白樺" }
[[scenario]]
name = "a scuffle"
"""
JAB = '[[scenario.step]]\nby = "ash"\ndo = "jab"\non = "birch"\n'


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags, name="fight.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        status = main(["run", str(path), "--json", *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out)["scenarios"][0]["steps"] if out else None, err

    return run


def test_offers_are_taken_once_and_leftovers_are_reported(run):
    script = 'rolls.ash.jab = [1, 2, 6]\nrolls.birch.jab = [3]\naccept = ["birch.riposte", "ash.riposte"]'
    status, (step,), _ = run(TABLE + JAB + script)
    assert (status, step["outcome"], step["unused"], step["unscripted"]) == (0, "failure", ["ash.jab"], [])
    assert step["creatures"]["birch"]["pluck"] == 3


def test_dice_that_are_not_listed_follow_the_seed(run):
    plays = [run(TABLE + JAB * 6, "--seed", seed)[1] for seed in ("1", "1", "2")]
    assert plays[0] == plays[1] != plays[2]
    assert plays[0][0]["unscripted"] == ["ash.jab"]


def test_a_refused_step_changes_nothing_and_has_every_key(run):
    _, (allowed,), _ = run(TABLE + JAB, "--odds")
    status, (step,), _ = run(TABLE + 'set.birch.span = "lane"\n' + JAB + "rolls.ash.jab = [6]", "--odds")
    assert (status, step["refused"], step["unused"]) == (0, "Too far away.", ["ash.jab"])
    assert step.keys() == allowed.keys()
    assert step["creatures"]["birch"]["pluck"] == 3


def test_odds_are_worked_out_with_every_offer_declined(run):
    _, (step,), _ = run(TABLE + JAB + 'rolls.ash.jab = [2]\naccept = ["ash.luck"]', "--odds")
    assert step["outcome"] == "success"
    assert step["odds"] == {"success": "1/2", "partial": "0", "failure": "1/2"}
    assert step["life_loss"] == {"0": "1/2", "1": "1/2"}


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('rolls.ash.jab = [6]\nexpect.outcome = "failure"', 'outcome: expected "failure", got "success"'),
        ("rolls.ash.jab = [6]\nexpect.birch.pluck = 3", "birch.pluck: expected 3, got 2"),
        ('rolls.ash.jab = [6]\nexpect.birch.has = ["out"]', "birch is out: expected true, got false"),
        ("rolls.ash.jab = [6, 6]\nexpect = {}", 'unused: expected [], got ["ash.jab"]'),
        ("expect.refused = true", "expected a refusal"),
        ('expect.life_loss = { 0 = "1" }', "life_loss: expected"),
    ],
)
def test_a_failed_expectation_exits_1(run, lines, fault):
    status, _, err = run(TABLE + JAB + lines)
    assert status == 1
    assert f"fight.toml: a scuffle: step 1: {fault}" in err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (TABLE[:70], "not valid TOML"),
        ('{"spans": {', "not valid JSON"),
        ('{"spans": {}, "spans": {}}', "given twice"),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        ('{"a":' * 50_000, "nested too deeply"),
        (TABLE + JAB + "x = " + "[" * 40 + "]" * 40, "nested too deeply"),
        (b" " * 5_000_000, "larger than the limit"),
        (TABLE.replace("tiny", "skysee"), "did you mean 'skysea'"),
        (TABLE.replace("links", "link"), "unknown key 'link' (did you mean 'links'?)"),
        (TABLE.replace("high_ground", "highground"), "span 'yard': unknown key 'highground' (did you mean"),
        (TABLE.replace("= 2", "= nan"), "span 'yard': high_ground"),
        (TABLE.replace("lane = {}", "lane = { level = 99999999999 }"), "span 'lane': level"),
        (TABLE.replace("lane = {}", 'lane = { over = "lane" }'), "span 'lane': its level must be above"),
        (TABLE.replace('"lane", ', '"lame", '), "link 1: there is no span 'lame' (did you mean 'lane'?)"),
        (TABLE.replace('"threshold"', '"tunnel"'), "link 1: kind"),
        (TABLE + "set.brich.pluck = 1", "did you mean 'birch'"),
        (TABLE + 'set.ash.span = "yrd"', "creature 'ash': span: there is no span 'yrd'"),
        (TABLE + 'set.ash.behind = "birch"', "not another creature in a threshold"),
        (TABLE + 'set.ash.in_threshold = "moon"', "no threshold leads"),
        (TABLE + "set.ash.pluck = -1", "creature 'ash': pluck"),
        (TABLE + "house_rules.easy = true", "no house rule 'easy'"),
        (TABLE + JAB + JAB + "rolls.ash.jab = [7]", "'a scuffle': step 2: rolls.ash.jab: a d6 has no face 7"),
        (TABLE + JAB + "rolls.ash.jab = [0]", "step 1: rolls.ash.jab"),
        (TABLE + JAB + "rolls.ash.jab = [true]", "step 1: rolls.ash.jab"),
        (TABLE + JAB + "rolls.ash.jba = [1]", "did you mean 'jab'"),
        (TABLE + JAB + 'accept = ["birch.ripost"]', "did you mean 'riposte'"),
        (TABLE + JAB + 'accept = ["riposte"]', "creature.offer"),
        (TABLE + JAB + 'expect.outcom = "success"', "did you mean 'outcome'"),
        (TABLE + JAB + "expect.ash.pluk = 1", "did you mean 'pluck'"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_unusable_input_exits_2_with_file_place_and_cause(run, text, message):
    status, steps, err = run(text)
    assert (status, steps) == (2, None)
    assert "fight.toml: " in err
    assert message in err


def test_a_file_reads_the_same_however_it_was_saved(run):
    text = TABLE + JAB + "rolls.ash.jab = 5"
    plain = run(text)
    assert plain[0] == 0
    assert run(text.replace("\n", "\r\n").encode("utf-8-sig")) == plain
    assert run(text.encode("utf-16")) == plain
    assert run(json.dumps(tomllib.loads(text)), name="fight.txt") == plain


def test_a_file_may_be_fenced_or_have_points_in_its_numbers(run):
    text = TABLE + JAB + "rolls.ash.jab = [4]\n"
    pointed = json.dumps(tomllib.loads(text)).replace("[4]", "[4.0]")
    assert run(text) == run(f"```toml\n{text}```\n") == run(pointed, name="fight.json")
    assert "not valid JSON" in run("// mine\n" + pointed, name="fight.json")[2]


def test_expected_odds_are_compared_as_fractions(run):
    assert run(TABLE + JAB + 'expect.odds = { success = "3/6", partial = 0, failure = "1/2" }')[0] == 0
    assert run(TABLE + JAB + 'expect.odds = { success = "1/3", failure = "2/3" }')[0] == 1
    status, _, message = run(TABLE + JAB + 'expect.odds = { success = "1/0" }')
    assert status == 2 and "expect.odds.success: write a fraction" in message


def test_the_example_in_the_manual_passes(run):
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    status, (step,), _ = run(page.split("```toml")[1].split("```")[0])
    assert (status, step["outcome"], step["unscripted"]) == (0, "success", [])


def test_an_installed_pack_can_be_tried_out(run, home):
    pack = folders.packs() / "mine"
    pack.mkdir(parents=True)
    (pack / "pack.toml").write_text('[arms.pike]\nname = "Pike"\nguard = 5\n')
    text = (
        'spans.yard = {}\ncreatures.ash = { held = ["pike"] }\n[[scenario]]\n[[scenario.step]]\nby = "ash"\ndo = "look"'
    )
    assert run(text)[1][0]["creatures"]["ash"]["max_guard"] == 7


def test_save_makes_a_campaign_with_a_step_for_each(run, tmp_path):
    saved = tmp_path / "fight.skysea"
    _, steps, _ = run(TABLE + JAB + 'rolls.ash.jab = [2]\naccept = ["ash.luck"]\n' + JAB * 2, "--save", str(saved))
    with Document.open(saved) as document:
        for step in reversed(steps):
            assert {who: tiny.RULESET.scenario_rules.report(document.play(), who) for who in step["creatures"]} == step[
                "creatures"
            ]
            document.undo()
        assert document.undo_label is None
    assert run(TABLE + JAB, "--save", str(saved))[0] == 2


def test_an_unusable_scenario_saves_nothing(run, tmp_path):
    assert run(TABLE + JAB + JAB + "rolls.ash.jab = [9]", "--save", str(tmp_path / "fight.skysea"))[0] == 2
    assert run(TABLE + "[[scenario]]", "--save", str(tmp_path / "fight.skysea"))[0] == 2
    assert not list(tmp_path.glob("*.skysea*"))


@pytest.mark.parametrize("name", ["basics", "terrain"])
def test_the_saved_map_keeps_its_graph_when_the_editor_surveys_it(name):
    bare = scene_of(read(CASES / f"{name}.toml"))
    surveyed = survey(laid_out(bare))
    ground = {key: span for key, span in bare.spans.items() if not span.sky}
    for key, link in bare.links.items():
        if {link.a, link.b} <= ground.keys():
            assert surveyed.links[key].kind == link.kind
        else:
            shore = link.a if link.a in ground else link.b
            assert any(surveyed.spans[other].sky for other in graph_of(surveyed).ways(shore))
    assert all(surveyed.spans[key].over == span.over for key, span in ground.items())
