"""Files as GMs have them, through `vtt import` and `vtt check`."""

import pytest

from tests.support.workbooks import ods, xlsx
from vtt.cli import main
from vtt.document import Document

FOES = [["My foes"], [], ["Name", "Agility", "Weapon", "Notes"], ["Łowca żab", 2.0, "Bow", 'Says "hop",\nthen hops']]


@pytest.fixture
def bring(tmp_path, capsys):
    """Imports a file. Gives the campaign's foes by name, and all that was printed."""
    campaign = tmp_path / "game.skysea"
    main(["new", str(campaign)])

    def bring(name, data, *flags, status=0):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        assert main(["import", str(campaign), str(tmp_path / name), *flags]) == status
        with Document.open(campaign, read_only=True) as document:
            foes = {entry.content.name: entry.content for entry in document.campaign.library.values()}
        return foes, "".join(capsys.readouterr())

    return bring


@pytest.mark.parametrize("book", [xlsx, ods])
def test_foes_come_from_the_first_sheet_with_a_header_or_from_the_named_one(bring, book):
    data = book({"About": [["Act one"]], "Marsh": FOES, "Town": [["Name", "Life"], ["Thug", 4], ["Imp", 2.5]]})
    foes, said = bring("foes", data)
    assert [(name, foe.agility, foe.held, foe.text) for name, foe in foes.items()] == [
        ("Łowca żab", 2, ("bow",), 'Says "hop",\nthen hops')
    ]
    assert "'Marsh' was read" in said and "'Town'" in said
    assert "row 3, column B (Life): '2.5'" in bring("foes", data, "--sheet", "Town", status=2)[1]
    assert "no sheet 'Sea'" in bring("foes", data, "--sheet", "Sea", status=2)[1]
    assert "can't be read as a workbook" in bring("foes", data[:-40], status=2)[1]


def test_a_formula_that_failed_is_a_bad_cell(bring):
    row = '<row r="5"><c r="A5" t="str"><v>Imp</v></c><c r="B5" t="e"><f>1/0</f><v>#DIV/0!</v></c></row>'
    assert "row 5, column B (Agility): '#DIV/0!'" in bring("a.xlsx", xlsx({"A": FOES}, row), status=2)[1]


def test_a_stray_cell_at_the_far_end_of_a_sheet_is_refused_before_memory_is_spent(bring):
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert "limit of 2,000,000 cells" in bring("a.xlsx", xlsx({"A": FOES}, far), status=2)[1]
    blank = '<table:table-row table:number-rows-repeated="1048000">'
    blank += '<table:table-cell table:number-columns-repeated="16384"/>'
    assert len(bring("a.ods", ods({"A": FOES}, blank + "</table:table-row>"))[0]) == 1
    cell = '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    far = f'{blank}</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="16000"/>{cell}'
    assert "limit of 2,000,000 cells" in bring("a.ods", ods({"A": FOES}, far), status=2)[1]


def test_an_assumed_encoding_is_told_with_the_names_and_another_can_be_named(bring):
    data = "Name,Agility\nŁowca żab,2\n".encode("cp1250")
    foes, said = bring("a.csv", data, "--encoding", "Windows-1250")
    assert list(foes) == ["Łowca żab"] and "was assumed" not in said
    said = bring("a.csv", data)[1]
    assert all(words in said for words in ("cp1252", "£owca ¿ab", "--encoding"))
    for name in ("polish", "rot13", "utf-8"):
        assert name in bring("a.csv", data, "--encoding", name, status=2)[1]
    assert "was assumed" not in bring("a.csv", "Name,Agility\nŁowca żab,2\n")[1]


def test_a_pack_in_a_code_page_loads_and_is_told(tmp_path, capsys):
    pack, text = tmp_path / "pack.toml", '[foes.thief]\nname = "Разбойник"\n'
    for start, told in (("", True), ("# encoding: cp1251\n", False)):
        pack.write_bytes((start + text).encode("cp1251"))
        assert main(["check", str(pack)]) == 0
        assert ("which gives: Разбойник" in capsys.readouterr().out) == told


def test_every_column_of_prose_goes_into_the_notes(bring):
    foes, _ = bring("a.csv", "Name,Description,Agility,Notes,Comments\nGrok,Big,2,Lies,\n")
    assert foes["Grok"].text == "Big\n\nLies"


def test_what_the_gm_invented_goes_into_the_notes_with_a_notice(bring):
    rows = 'Name,Weapon,Abilities,Armor\nImp,"Club, Rusty cleaver",Slip and Slide,Bark\nArcher,Bow,,1\n'
    foes, said = bring("a.csv", rows)
    assert (foes["Imp"].held, foes["Archer"].held, foes["Archer"].text) == (("club",), ("bow",), "")
    assert foes["Imp"].text == "Armor: Bark\n\nWeapon: Rusty cleaver\n\nAbilities: Slip and Slide"
    assert "Row 2: 'Rusty cleaver' is not among the arms" in said


@pytest.mark.parametrize(
    ("name", "data", "seems"),
    [
        ("a.avif", b"\0\0\0\x1cftypavif\0\0\0\0", "an AVIF picture"),
        ("a.png", b"\0\0\0\x18ftypheic\0\0\0\0", "a HEIC picture"),
        ("a.json", '{"rects": [], "doors": []}', "another program's JSON"),
        ("a.html", "<!doctype html><p>Hello", "a web page"),
        ("a.pdf", "%PDF-1.7", "a PDF"),
        ("a.docx", b"PK\x03\x04\0\0word/document.xml", "a word processor's"),
        ("a.zip", b"PK\x03\x04\0\0", "a zip archive"),
        ("a.bin", bytes(range(1, 256)), "doesn't know"),
        ("a.txt", "Once upon a time", "text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_imported_is_told_what_it_seems_to_be_and_what_can_be(bring, name, data, seems):
    said = bring(name, data, status=2)[1]
    assert all(words in said for words in (name, seems, ".tiff", ".dd2vtt", ".hero", ".xlsx"))
