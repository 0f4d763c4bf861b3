"""new, show, check, export and import: exit statuses, JSON keys, and a message instead of a traceback."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QColor, QImage

from tests.support.campaigns import played, reread
from tests.support.disk import garble, sql
from vtt.cli import COMMANDS, main, show
from vtt.document import Document
from vtt.storage.error_log import log_path

pytestmark = pytest.mark.slow


@pytest.fixture
def vtt(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder of its own. Gives the JSON or the text that it printed, or its complaint."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, status=0):
        assert main([*line.split(), *more]) == status, capsys.readouterr().err
        out, err = capsys.readouterr()
        assert not log_path().exists(), err
        return err if status == 2 else json.loads(out) if "--json" in line else out

    return run


@pytest.fixture
def game(tmp_path):
    played(tmp_path / "game.skysea", backups=True).close()
    return tmp_path / "game.skysea"


@pytest.mark.parametrize("ruleset", ["skysea", "ardor"])
def test_a_sample_is_sound_and_is_shown_with_the_promised_keys(vtt, ruleset):
    assert vtt(f"new game.skysea --sample --ruleset {ruleset} --json")["ruleset"] == ruleset
    assert vtt("check game.skysea --json") == {"file": "game.skysea", "ok": True, "faults": []}
    shown = vtt("show game.skysea --json")
    scene = next(scene for scene in shown["scenes"] if scene["name"] == shown["scene"])
    assert (scene["backdrop"], scene["doors"], shown["bestiary"]) == (None, [], [])
    hero = next(creature for creature in scene["creatures"] if creature["side"] == "heroes")
    own = {"life", "max_guard", "armor", "dice", "held"} if ruleset == "skysea" else {"vigor", "ardor", "skills"}
    assert hero.keys() >= {"name", "span", "conditions", *own}
    assert hero["span"] in [span["id"] for span in scene["spans"]]
    assert f"{hero['name']} (heroes)" in vtt("show game.skysea")
    assert ruleset != "skysea" or "harbor" in scene["name"].lower()


def test_an_empty_campaign_is_named_after_its_file(vtt):
    vtt("new", "山田 é/Deep water.skysea")
    shown = vtt("show --json", "山田 é/Deep water.skysea")
    assert (shown["name"], shown["ruleset"], len(shown["scenes"])) == ("Deep water", "skysea", 1)


def test_an_export_is_restored_whole(vtt, game):
    vtt("export game.skysea out.json")
    vtt("new back.skysea --from out.json")
    assert reread(game.with_stem("back")) == reread(game)
    assert vtt("show back.skysea --json")["waiting"] == "Ash the Bold missed."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new game.skysea", "game.skysea already exists"),
        ("new game.skysea --sample", "game.skysea already exists"),
        ("new game.skysea/inner.skysea", "can't be written"),
        ("new . --sample", "is a folder"),
        ("new x.skysea --ruleset ardour", "did you mean 'ardor'"),
        ("new x.skysea --from gone.json", "gone.json: can't be read"),
        ("new x.skysea --from game.skysea", "it seems to be a campaign"),
        ("new x.skysea --from junk.txt", "junk.txt: this is not an exported campaign"),
        (f"new {'x' * 300}.skysea", "can't be written"),
        ("show gone.skysea", "gone.skysea: there is no such file"),
        ("show junk.txt --json", "junk.txt: it is not a Skysea campaign"),
        ("check gone.skysea", "gone.skysea: there is no such file"),
        (f"check {'x' * 300}", "xxx"),
        ("check junk.txt", "junk.txt: it is not a Skysea campaign"),
        ("export game.skysea out.docx", "out.docx: its ending"),
        ("export game.skysea game.skysea", "the campaign's own file"),
        ("export game.skysea out.png --scene moon", "called 'moon'; there are 'The inn', 'The road'"),
        ("export game.skysea junk.txt/out.md", "can't be written"),
        (f"export game.skysea {'x' * 300}.md", "xxx.md"),
        ("import game.skysea gone.csv", "gone.csv: there is no such file"),
        ("import game.skysea junk.txt", "junk.txt"),
        ("import game.skysea game.skysea", "game.skysea"),
        (f"import game.skysea {'x' * 300}.csv", "xxx.csv"),
        ("shwo game.skysea", "did you mean 'show'"),
    ],
    ids=lambda text: text[:40],
)
def test_input_that_cannot_be_used_exits_with_2_and_changes_nothing(vtt, game, line, message):
    game.with_name("junk.txt").write_text("Dear diary, " * 20)
    before = {path: path.read_bytes() for path in game.parent.iterdir()}
    assert message in vtt(line, status=2)
    assert {path: path.read_bytes() for path in game.parent.iterdir()} == before


def test_damage_fails_the_check_and_names_the_newest_good_backup(vtt, game):
    sql(game, "UPDATE steps SET data = x'00' WHERE id = 2")
    assert vtt("check game.skysea --json", status=1)["faults"] == ["game.skysea: step 2: its bytes are garbled"]
    garble(game, b"The inn is a trap")
    assert "Its newest good backup is" in vtt("check game.skysea", status=1)
    assert "game.skysea is damaged: record" in vtt("show game.skysea", status=2)


def test_a_campaign_that_is_open_can_be_read_but_not_added_to(vtt, game):
    with Document.open(game):
        assert "Waiting for an answer" in vtt("show game.skysea")
        vtt("export game.skysea log.md")
        assert "open in another window" in vtt("import game.skysea log.md", status=2)


def test_a_picture_becomes_the_last_scene_and_the_current_one_stays(vtt, qapp):
    picture = QImage(64, 48, QImage.Format.Format_RGB32)
    picture.fill(QColor("olive"))
    picture.save("Old fort.png")
    vtt("new game.skysea")
    vtt("import game.skysea", "Old fort.png")
    shown = vtt("show game.skysea --json")
    assert (shown["scene"], shown["scenes"][-1]["backdrop"]) == ("First scene", {"width": 64, "height": 48})
    vtt("export game.skysea fort.skyscene --scene FORT")
    vtt("import game.skysea fort.skyscene")
    assert [scene["name"] for scene in vtt("show game.skysea --json")["scenes"]][1:] == ["Old fort", "Old fort 2"]
    vtt("check game.skysea")


def test_a_name_cannot_drive_the_terminal(vtt):
    vtt("new game.skysea --name", "Red\x1b[31m")
    assert "\x1b" not in vtt("show game.skysea")


def test_an_unexpected_error_is_a_short_message_and_a_log(game, capsys, monkeypatch):
    monkeypatch.setattr(show, "summary", lambda document: 1 / 0)
    assert main(["show", str(game), "--json"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert str(log_path()) in line and "Traceback" in log_path().read_text(encoding="utf-8")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert "--json" in capsys.readouterr().out


def test_a_map_is_exported_with_no_screen_and_a_terminal_that_knows_only_ascii(vtt):
    vtt("new game.skysea --sample")
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = [sys.executable, "-m", "vtt", "export", "game.skysea", "山.png"]
    done = subprocess.run(command, env=bare | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=False)
    assert (done.returncode, done.stderr, QImage("山.png").width()) == (0, b"", 1920)
