import json
import shutil
from contextlib import suppress

import pytest

from tests.support.heroes import PIRATES, YARD, document_with, write_pack
from tests.support.mutation import clean, effort, toml_mutants
from vtt import folders
from vtt.bundled import CONTENT
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.commands.library import ForgetEntries, KeepEntries, with_entries
from vtt.errors import BadInput, Refused
from vtt.rules.skysea.content.bestiary import creature_of
from vtt.rules.skysea.content.library import LIBRARY
from vtt.storage import packs

ENTRIES = {"abilities.dirty-trick", "arms.cutlass", "foes.sky-pirate"}


def loaded():
    return packs.entries_of(packs.installed("skysea"))


def faults():
    return [fault for pack in packs.installed("skysea") for fault in pack.faults]


def muster_all(document):
    """Put one of each of the packs' foes in the yard, as the library panel does."""
    sources = loaded()
    for entry in (entry for entry in sources.values() if entry.id.startswith("foes.")):
        foe = creature_of(with_entries(document.campaign, sources.values()), entry.content)
        document.do(
            KeepEntries(
                needed=(entry, *LIBRARY.behind(entry.content, sources)), then=AddCreature(creature=foe, at=YARD)
            )
        )


def test_what_ships_passes_the_checks_of_a_users_pack():
    (pack,) = packs.check(CONTENT / "skysea")
    assert pack.faults == []
    assert len(pack.entries) == sum(len(LIBRARY.shipped(table)) for table in LIBRARY.tables)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("a/pack.toml", "utf-8-sig"), ("a.toml", "utf-16"), ("山田 é/deep/A.TOML", "cp1252"), ("a.toml.txt", "utf-8")],
)
def test_files_from_windows_editors_load(name, encoding):
    write_pack(PIRATES.replace("\n", "\r\n"), name, encoding)
    assert set(loaded()) == ENTRIES
    assert loaded()["abilities.dirty-trick"].content.text == "Sand in the eyes, à la Zoë."
    assert loaded()["arms.cutlass"].pack == "Sky pirates"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            '["cutlass"]',
            '["cutlas"]',
            "[foes.sky-pirate] there is no 'cutlas' among the arms (did you mean 'cutlass'?)",
        ),
        ('["cutlass"]', '["iron-orb"]', "there is no 'iron-orb' among the arms (it is among the items)"),
        ('["cutlass"]', '[""]', "there is no '' among the arms"),
        ('["cutlass"]', '"cutlass"', "[foes.sky-pirate] held: expected a list in brackets"),
        ("\nagility = 2", "\nagilty = 2", "[foes.sky-pirate] agilty: unknown key (did you mean 'agility'?)"),
        ("\nagility = 2", "\nagility = nan", "agility: expected a whole number"),
        ("\nagility = 2", "\nagility = 100", "agility: it should be less than or equal to 99"),
        ("\nagility = 2", "\nagility = true", "agility: expected a whole number"),
        ("\nagility = 2", '\nart = "../../x"', "art: '../../x' is not known"),
        ('"action"', '"acton"', "[abilities.dirty-trick] trigger: 'acton' is not known (did you mean 'action'?)"),
        ('"action"', '"passive"', "a passive ability changes another roll"),
        ("guard = -2", "gaurd = -2", "success[1].gaurd: unknown key (did you mean 'guard'?)"),
        ('roll = "maneuver"', 'behaviour = "os.system"', "[abilities.dirty-trick]"),
        ("life = 3", "life = 0", "overrides.life: it should be at least 1"),
        ('name = "Cutlass"', "", "[arms.cutlass] name: this key is required"),
        ('"Cutlass"', "“Cutlass”", "(at line 15, column 8); use straight quotes"),
        ("[foes.", "[foe.", "[foe] unknown table (did you mean 'foes'?)"),
        ("[foes.sky-pirate]", "[[foes]]", "head each entry with its id"),
        ('["close"]', "[" * 3000, "nested too deeply"),
        ('["close"]', str(["close"] * 101), "properties: more than the limit of 100 items"),
        ("life = 3", "a." * 100_000 + "b = 1", "line 25: nested too deeply"),
        ("guard = 2", "guard = " + "9" * 5000, "too many digits"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_pack_is_named_and_the_others_load(old, new, fault):
    assert old in PIRATES
    path = write_pack(PIRATES.replace(old, new))
    write_pack('[foes.goat]\nname = "Goat"', "goats.toml")
    (said,) = faults()
    assert said.startswith(f"{path}: ") and fault in said
    assert set(loaded()) == {"foes.goat"}


def test_a_long_text_is_not_taken_for_a_dotted_key():
    story = "It bites. " * 200
    write_pack(f'# {story}\n[foes.a]\nname = "A"\ntext = """\n{story}"""\n[foes.b]\nname = "B"\ntext = \'{story}\'')
    assert [entry.content.text for entry in loaded().values()] == [story, story]


def test_packs_may_lean_on_each_other_and_fall_together():
    write_pack('[foes.mate]\nname = "Mate"\nheld = ["cutlass"]', "crew.toml")
    write_pack()
    assert set(loaded()) == ENTRIES | {"foes.mate"}
    write_pack(PIRATES + "oops")
    assert loaded() == {} and len(faults()) == 2


def test_two_packs_cannot_share_an_id():
    write_pack()
    write_pack('[arms.cutlass]\nname = "Other"', "zoo.toml")
    assert faults() == [f"{folders.packs() / 'zoo.toml'}: [arms.cutlass] this id is taken in the pack 'Sky pirates'"]


def test_limits(monkeypatch):
    write_pack("".join(f'[lore.l{n}]\nname = "L"\n' for n in range(packs.MOST_ENTRIES + 1)), "many.toml")
    write_pack("#" * (packs.MOST_BYTES + 1), "vast.toml")
    assert [fault.split(": ")[-1] for fault in faults()] == [
        "more than the limit of 5,000 entries",
        "larger than the limit of 4 MB",
    ]


def test_a_pack_cannot_link_to_a_file_outside_it(tmp_path):
    (tmp_path / "private.toml").write_text('[foes.secret]\nname = "Secret"')
    link = write_pack().parent / "link.toml"
    with suppress(OSError):
        link.symlink_to(tmp_path / "private.toml")
    if not link.is_symlink():
        pytest.skip("this system makes no links")
    assert "a link to a file outside the pack" in faults()[0]


def test_the_campaign_keeps_what_it_uses_when_the_pack_changes_or_goes(tmp_path):
    write_pack()
    with document_with(path=tmp_path / "a.skysea") as document:
        muster_all(document)
        write_pack(PIRATES.replace("guard = 2", "guard = 9"))
        muster_all(document)
    shutil.rmtree(folders.packs())
    with Document.open(tmp_path / "a.skysea") as document:
        play = document.play()
        assert [foe.sheet.guard for foe in play.present()] == [5, 5]
        assert "Dirty Trick" in [action.label for action in play.ruleset.actions(play, "sky-pirate", None)]
        with pytest.raises(Refused, match="Sky pirate still uses Cutlass"):
            document.do(ForgetEntries(entry="arms.cutlass", name="Cutlass"))


def test_vtt_check(tmp_path, capsys):
    path = tmp_path / "pack.toml"
    path.write_text(PIRATES, encoding="utf-8")
    assert main(["check", str(tmp_path)]) == 0
    path.write_text(PIRATES.replace('["dirty-trick"]', '["dirty-trik"]'), encoding="utf-8")
    capsys.readouterr()
    assert main(["check", str(tmp_path), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["faults"] == [
        f"{path}: [foes.sky-pirate] there is no 'dirty-trik' among the abilities (did you mean 'dirty-trick'?)"
    ]


@pytest.mark.slow
def test_a_damaged_pack_plays_or_is_refused():
    path, played = write_pack(), 0
    for mutant in toml_mutants(PIRATES.encode(), effort(100, 4000)):
        path.write_bytes(mutant.data)
        with clean(mutant, naming="pirates"):
            if found := faults():
                raise BadInput(found[0])
            muster_all(document := document_with("chom"))
            play = document.play()
            for foe in play.present():
                assert play.ruleset.summary(play, foe.id).life and play.ruleset.actions(play, foe.id, None)
            played += 1
    assert played > 5
