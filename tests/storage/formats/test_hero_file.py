import json

import pytest

from tests.support.heroes import YARD, document_with, sheet, write_pack
from tests.support.mutation import clean, effort, json_mutants
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.library import KeepEntries
from vtt.errors import BadInput
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.edits import EditSheet
from vtt.storage import packs, samples
from vtt.storage.formats.hero_file import MOST_BYTES, hero_bytes, read_hero

PORTRAIT = b"\x89PNG\r\n\x1a\n" + bytes(20) + b"IEND\xaeB`\x82"


@pytest.fixture
def home_table():
    """A wounded Matreyu with a portrait, and an arm and an ability from a pack that then goes."""
    pack = write_pack()
    document = document_with("matreyu")
    values = {"stowed": ("cutlass",), "abilities": ("dirty-trick",), "life": 2, "xp": 7}
    sources = tuple(packs.entries_of(packs.installed("skysea")).values())
    document.do(KeepEntries(needed=sources, then=EditSheet(who="matreyu", values=values)))
    values = {"name": "山田 é 🐉", "portrait": document.add_picture(PORTRAIT), "belongings": ("Rope",)}
    document.do(Edit(key=("creatures", "matreyu"), values=values, title="Edit"))
    pack.unlink()
    return document


@pytest.fixture
def path(home_table, tmp_path):
    (tmp_path / "m.hero").write_bytes(
        hero_bytes(home_table.ruleset, home_table.campaign, "matreyu", home_table.picture)
    )
    return tmp_path / "m.hero"


def bring(document, path):
    """Import the hero, and return it."""
    before = document.campaign.creatures
    document.do(
        read_hero(document.ruleset, document.campaign, path).arrival(document.campaign, document.add_picture, YARD)
    )
    return next(hero for who, hero in document.campaign.creatures.items() if who not in before)


@pytest.mark.parametrize("resaved", [lambda data: data, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_a_hero_arrives_whole(home_table, path, resaved):
    path.write_bytes(resaved(path.read_bytes()))
    document = document_with()
    hero = bring(document, path)
    assert hero.but(id="matreyu") == home_table.campaign.creatures["matreyu"].but(notes="")
    assert document.picture(hero.portrait) == PORTRAIT
    assert "arms.cutlass" in document.campaign.library and "foes.sky-pirate" not in document.campaign.library
    document.undo()
    assert document.campaign == document_with().campaign


def test_the_campaigns_own_version_of_an_entry_stands_and_the_log_says_so(home_table, path):
    cutlass, document = home_table.campaign.library["arms.cutlass"], document_with()
    document.do(KeepEntries(entries=(cutlass.but(content=cutlass.content.but(guard=0)),), title="Make"))
    bring(document, path)
    assert document.campaign.library["arms.cutlass"].content.guard == 0
    assert any("has its own Cutlass" in line.text for logged in document.log() for line in logged.event.lines)


def test_the_other_games_hero_is_refused_in_words(path):
    ardor = Document.in_memory(samples.sample("ardor"))
    with pytest.raises(BadInput, match="for When Sky and Sea Were Not Named, and this campaign plays Ardor"):
        bring(ardor, path)
    who = next(hero.id for hero in ardor.campaign.creatures.values() if hero.side == "heroes")
    path.write_bytes(hero_bytes(ardor.ruleset, ardor.campaign, who, ardor.picture))
    with pytest.raises(BadInput, match="this hero is for Ardor, and this campaign plays When Sky"):
        bring(document_with(), path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=99), "exported by a newer version"),
        (lambda data: data.update(format="other"), "this is not an exported hero"),
        (lambda data: data.update(entries=[]), "creature.sheet: there is no 'cutlass' among the arms"),
        (lambda data: data.update(portrait="AAAA"), "portrait: the picture is damaged"),
        (lambda data: data["entries"][0].update(id="foes.x"), "[foes.x] it is filed under the wrong id"),
        (lambda data: data["creature"].update(sheet=None), "this is not a character sheet"),
        (lambda data: data["creature"]["sheet"].update(life=10**9), "creature.sheet.life"),
        (lambda data: data["creature"]["sheet"].update(held=["spear"] * 999), "more than the limit of 200"),
        (lambda data: data["creature"].update(notes="x" * MOST_BYTES), "larger than the limit of 20 MB"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(path, change, message):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))
    with pytest.raises(BadInput) as refusal:
        bring(document_with(), path)
    assert str(refusal.value).startswith(f"{path}: ") and message in str(refusal.value)


def test_a_file_cannot_pass_off_a_sheet_as_veiled(path):
    data = json.loads(path.read_bytes())
    data["creature"]["sheet"]["secret"] = ["life"]
    path.write_text(json.dumps(data))
    with pytest.raises(BadInput, match="secret"):
        bring(document_with(), path)


def test_vtt_import_takes_a_hero_and_a_list_of_foes(path, tmp_path, capsys):
    campaign, foes = tmp_path / "b.skysea", tmp_path / "foes.csv"
    document_with(path=campaign).close()
    foes.write_text("Name;Agility;Strength;Life;Weapon\nThug;1;2;5;Club\nOgre;0;x;9;")
    assert [main(["import", str(campaign), str(source)]) for source in (path, foes)] == [0, 2]
    assert "row 3, column C (Strength)" in capsys.readouterr().err
    foes.write_text("Name;Agility;Strength;Life;Weapon\nThug;1;2;5;Club")
    assert main(["import", str(campaign), str(foes)]) == 0
    capsys.readouterr()
    main(["show", str(campaign), "--json"])
    (thug,) = json.loads(capsys.readouterr().out)["bestiary"]
    assert (thug["name"], thug["life"], thug["guard"], thug["held"]) == ("Thug", 5, 4, ["club"])
    with Document.open(campaign) as document:
        assert [sheet(document, who).xp for who in document.campaign.creatures] == [7]


@pytest.mark.slow
def test_a_damaged_hero_plays_or_is_refused(path):
    played = 0
    for mutant in json_mutants(path.read_bytes(), effort(120, 4000)):
        path.write_bytes(mutant.data)
        with clean(mutant, naming=path.name):
            document = document_with("kulu")
            hero, play = bring(document, path), document.play()
            assert play.ruleset.summary(play, hero.id).life
            play.ruleset.actions(play, hero.id, "kulu")
            played += 1
    assert played > 10


def test_a_sorcerer_takes_the_flying_dagger_along_and_leaves_passing_guard_behind(tmp_path):
    home = document_with("wandu")
    home.do(EditSheet(who="wandu", values={"held": (), "stowed": ("dagger",), "items": ("mageblade",)}))
    guard = sheet(home, "wandu").guard
    home.do(TakeAction(who="wandu", action="mageblade"))
    home.do(TakeAction(who="wandu", action="stand-fast"))
    assert sheet(home, "wandu").stowed == () and sheet(home, "wandu").guard > guard
    (tmp_path / "w.hero").write_bytes(hero_bytes(home.ruleset, home.campaign, "wandu", home.picture))
    arrived = bring(document_with(), tmp_path / "w.hero").sheet
    assert (arrived.stowed, arrived.guard) == (("dagger",), guard)
