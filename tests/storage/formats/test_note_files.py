import pytest

from tests.support import tiny
from vtt.errors import BadInput
from vtt.model import Note, with_rows
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.formats.note_files import note_files, read_notes, write_folder

PICTURE = b"\x89PNG and so on"
WELL = "---\ntags: [recap]\n---\n> [!note] Café\n> [[People/Hanno|the ferryman]] ![[map.png|200]]\n"


def read(path):
    return read_notes(path, lambda each: each.read_bytes())


@pytest.fixture
def vault(tmp_path):
    files = {"Well.md": WELL.encode(), "People/Hanno.MD": b"[a well](../Well.md)", "art/map.png": PICTURE}
    write_folder(files | {".trash/Old.md": b"x", ".obsidian/app.json": b"{}"}, tmp_path / "vault")
    return tmp_path / "vault"


def test_a_folder_goes_in_and_out_unchanged(vault, tmp_path):
    notes, pictures, notices = read(vault)
    assert notes == [
        Note(id="", title="Well", text=WELL, embedded={"map.png": picture_hash(PICTURE)}),
        Note(id="", title="Hanno", text="[[Well|a well]]", folder="People"),
    ]
    assert (pictures, notices) == ([PICTURE], [])
    campaign = tiny.campaign().but(notes=with_rows({}, *(note.but(id=note.title) for note in notes)))
    write_folder(note_files(campaign, {n.title: n.title for n in notes}, lambda _: PICTURE), tmp_path / "out")
    assert read(tmp_path / "out").notes == notes
    with pytest.raises(BadInput, match="in use"):
        write_folder({"Well.md": b""}, vault)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_note_as_windows_saves_it(vault, encoding):
    (vault / "Well.md").write_bytes(WELL.replace("\n", "\r\n").encode(encoding))
    assert read(vault / "Well.md").notes[0].text == WELL


def test_a_picture_from_outside_the_folder_is_left_out(vault):
    (vault.parent / "mine.png").write_bytes(PICTURE)
    (vault / "Well.md").write_text("![[../mine.png]]")
    _, pictures, notices = read(vault)
    assert (pictures, notices) == ([], ["Well.md: the picture ../mine.png is left out: it is not in the folder."])


def test_titles_that_no_file_can_have_keep_their_links():
    notes = Note(id="a", title="Who?", text="[[Act 1: start]]"), Note(id="b", title="Act 1: start", folder="../x")
    campaign = tiny.campaign().but(notes=with_rows({}, *notes, Note(id="c", title="who")))
    files = note_files(campaign, {key: note.title for key, note in campaign.notes.items()}, lambda _: None)
    assert files == {
        "Who.md": b"[[Folder/x/Act 1 start|Act 1: start]]",
        "Folder/x/Act 1 start.md": b"",
        "who 2.md": b"",
    }


def test_old_line_ends_keep_their_blank_lines(vault):
    (vault / "Well.md").write_bytes(b"> Aloud\r\rAside")
    assert read(vault / "Well.md").notes[0].text == "> Aloud\n\nAside"
