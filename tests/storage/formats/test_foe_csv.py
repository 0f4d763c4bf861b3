import pytest

from tests.support.heroes import EMPTY, document_with, write_pack
from tests.support.mutation import clean, effort, text_mutants
from vtt.errors import BadInput
from vtt.rules import ruleset_named
from vtt.rules.skysea.content.bestiary import creature_of
from vtt.storage.formats import spreadsheet
from vtt.storage.formats.foe_csv import foes_from_file, foes_from_text

SKYSEA = ruleset_named("skysea")
HEADER = "Name,Agility,Strength,Will,Intellect,Life,Armor,Weapon\n"
PLAIN = HEADER + "Harbor thug,1,2,1,0,4,0,Club\nZoë,3,1,2,2,12,2,Shortsword\n"
RIGHT = [("Harbor thug", 1, 2, 1, 0, 4, 0, ("club",)), ("Zoë", 3, 1, 2, 2, 12, 2, ("shortsword",))]


def foes(text):
    return [entry.content for entry in foes_from_text(SKYSEA, EMPTY, text).entries]


def numbers(foe):
    return foe.name, foe.agility, foe.strength, foe.will, foe.intellect, *foe.overrides.values(), foe.held


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", ", ", "   ")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(HEADER, HEADER.upper()),
        PLAIN.replace("\n", ",,\n,,,,\n\n"),
        "sep=;\nFoes of the harbor;;\n\n" + PLAIN.replace(",", ";") + "Total;4;3;3;2;16;2;\n",
        PLAIN.replace("12", "12.0").replace(",3,", ",3E+00,").replace("Club", '" CLUB "'),
        PLAIN.replace("Harbor", "Har\0bor").replace("Zoë", "\x1b[32mZoe\u0308\x1b[0m"),
        "weapon,HP,Armour,name,INT,wil,Str,agi\nclub,4,0,Harbor thug,–,1,◆◆,1\nshortsword,12,2,Zoë,2,2,1,3",
        "| "
        + HEADER.replace(",", " | ")
        + "|---|---|\n"
        + "| "
        + PLAIN.removeprefix(HEADER).replace(",", " | ").replace("\nZ", "\n| Z"),
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    assert [numbers(foe) for foe in foes(text)] == RIGHT


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Zoë") for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        ("utf-8", "山田 🐉"),
        ("utf-16", "Портовый разбойник"),
    ],
)
def test_common_encodings(tmp_path, encoding, name):
    path = tmp_path / "foes.csv"
    path.write_bytes(PLAIN.replace("Zoë", name).encode(encoding))
    assert foes_from_file(SKYSEA, EMPTY, path).entries[1].content.name == name


def test_the_other_columns():
    (foe,) = foes(
        "Name;Str;Weapon;Shield;Worn;Attack;Abilities;Origin;Flies;Ideals;Temperament;Notes\n"
        'Guard;1;Spear;Light shield;heavy cuirass;D10;Keen Sense, riposte;Mazrian;x;Honour;guardian;"One;\ntwo"'
    )
    assert (foe.held, foe.stowed, foe.worn) == (("spear",), ("light-shield",), "heavy-cuirass")
    assert (foe.overrides, foe.abilities, foe.origin) == ({"attack": 10}, ("keen-sense", "riposte"), "mazr")
    assert (foe.flies, foe.ideals, foe.temperament, foe.text) == (True, ("honor",), "guardian", "One;\ntwo")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace(",12,", ",lots,"), "row 3, column F (Life): 'lots' is not a whole number from 1 to 9999"),
        ("Title\n\n" + PLAIN.replace(",3,", ",NaN,"), "row 5, column B (Agility): 'NaN' is not a whole number"),
        (PLAIN.replace(",12,", ',"1,000",'), "row 3, column F (Life): '1,000' is not"),
        (PLAIN.replace(",12,", ",2.5,"), "'2.5' is not a whole number"),
        (PLAIN.replace("Zoë", ""), "row 3, column A (Name): this cell can't be empty"),
        (PLAIN.replace("Zoë", "Zoë, the Grey"), "row 3, column I: 'Shortsword' has no heading"),
        (PLAIN.replace("Harbor", '"Harbor'), "row 2, column A: a quotation mark is never closed"),
        (PLAIN.replace("Strength", "Strenght"), "column C: unknown heading 'Strenght' (did you mean 'Strength'?)"),
        (PLAIN.replace("Will", "Str"), "there are two columns for Strength"),
        (PLAIN.removeprefix(HEADER), "no header in the first 100 rows"),
        (HEADER, "no row with values"),
        (" \n", "it is empty"),
        (HEADER + "A,1\n" * 2001, "row 2002: more than the limit of 2,000 rows"),
        (PLAIN + "Title\n" * 20_000, "more than the limit of 2,000 rows"),
        ("x" * (spreadsheet.MOST_BYTES + 1), "larger than the limit of 5 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_wrong_is_named_with_its_place(text, message):
    with pytest.raises(BadInput) as refusal:
        foes(text)
    assert message in str(refusal.value)


def test_every_bad_row_is_named_at_once_with_its_file(tmp_path):
    path = tmp_path / "foes.csv"
    path.write_text(PLAIN.replace("Club", "Club;" * 21).replace("12", "0").replace(";", "/"), encoding="utf-8")
    with pytest.raises(BadInput) as refusal:
        foes_from_file(SKYSEA, EMPTY, path)
    assert [line.split(", ")[0] for line in str(refusal.value).split("\n")] == [f"{path}: row 2", f"{path}: row 3"]


def test_what_is_passed_over_is_said():
    notes = foes_from_text(SKYSEA, EMPTY, "Name,Life,Loot\nBosses,,\nOgre,9,gold").notes
    assert notes == ("Columns not used: 'Loot'.", "Row 2 ('Bosses') was skipped as a title or a total.")


def test_a_mistyped_weapon_is_told_with_a_hint():
    notes = foes_from_text(SKYSEA, EMPTY, PLAIN.replace("Club", "Clubb")).notes
    assert notes == ("Row 2: 'Clubb' is not among the arms (did you mean 'club'?), so it is in the foe's notes.",)


def test_importing_again_replaces_the_campaigns_foes_but_not_those_that_ship():
    document = document_with()
    for life in (5, 7):
        document.do(foes_from_text(SKYSEA, document.campaign, f"Name,Life\nKulu,{life}\n竜,9\n鬼,8"))
    library = document.campaign.library
    assert {name: entry.content.overrides["life"] for name, entry in library.items()} == {
        "foes.kulu-2": 7,
        "foes.竜": 9,
        "foes.鬼": 8,
    }
    document.undo()
    assert document.campaign.library["foes.kulu-2"].content.overrides["life"] == 5


def test_a_row_may_use_a_pack_which_the_campaign_then_copies():
    write_pack()
    document = document_with()
    document.do(foes_from_text(SKYSEA, document.campaign, "Name,Weapon\nMate,Cutlass"))
    assert set(document.campaign.library) == {"foes.mate", "arms.cutlass"}


@pytest.mark.slow
def test_a_damaged_list_is_read_whole_or_refused(tmp_path):
    path, read = tmp_path / "foes.csv", 0
    for mutant in text_mutants(PLAIN.encode(), effort(150, 5000)):
        path.write_bytes(mutant.data)
        with clean(mutant, naming=path.name):
            for entry in foes_from_file(SKYSEA, EMPTY, path).entries:
                assert creature_of(EMPTY, entry.content).sheet.life > 0
            read += 1
    assert read > 10
