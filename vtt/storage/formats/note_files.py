"""Notes as Markdown files, alone or in a folder, the way that Obsidian keeps them."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from vtt.errors import BadInput
from vtt.model import Campaign, Note
from vtt.notes import front_matter
from vtt.notes.links import LINK, LinkIndex, NoteLink, plain_name
from vtt.storage import formats
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.campaign_file.store import Report, unreported
from vtt.storage.disk import cause, free_name, safe_name, write_whole
from vtt.storage.limits import MB, megabytes
from vtt.storage.text import assumption, decode, encoding_of, read_bytes
from vtt.words import counted

MOST_NOTES = 5_000
MOST_FILES = 50_000
MOST_NOTE_BYTES = 5 * MB
MOST_TEXT = 50 * MB
MOST_PICTURE_BYTES = 500 * MB
_MARKDOWN_LINK = re.compile(r'(!?)\[([^\[\]\n]*+)\]\((?:<([^<>\n]++)>|((?:[^()\n"]|\([^()\n]*+\))++))(?:"[^"\n]*")?\)')
_PICTURES = "Pictures"


class NotesRead(NamedTuple):
    notes: list[Note]
    pictures: list[bytes]
    notices: list[str]


def _files_in(folder: Path) -> Iterator[Path]:
    """Without hidden ones, such as Obsidian's settings and bin, and without following links out of the folder."""
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        if (count := count + len(names) + 1) > MOST_FILES:
            raise BadInput(f"it holds more than {MOST_FILES:,} files. Choose the folder of the notes themselves")
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if not path.is_symlink())


def _is_picture(name: str) -> bool:
    return formats.format_named(Path(name)) in formats.PICTURES


def _as_wiki_link(found: re.Match[str]) -> str:
    """Obsidian can be set to write `[words](Other%20note.md)`, which is the same link."""
    target = unquote(found[3] or found[4]).strip()
    name = target.partition("#")[0]
    if "://" in target or re.search(r"[\[\]|]", target):
        return found[0]
    if found[1] and _is_picture(name):
        return f"![[{name}]]"
    if not name.lower().endswith(".md"):
        return found[0]
    target = re.sub(r"^(\.\.?/)+", "", name[:-3]) + target[len(name) :]
    return f"[[{target}]]" if found[2] in ("", target) else f"[[{target}|{found[2]}]]"


class _Vault:
    """A folder of notes as it is read. Pictures are taken from within it, and from nowhere else."""

    def __init__(self, root: Path, picture: Callable[[Path], bytes], encoding: str | None) -> None:
        self.root, self._picture, self._encoding = root, picture, encoding
        self.pictures: dict[Path, bytes] = {}
        self.notices: list[str] = []

    @cached_property
    def _named(self) -> dict[str, list[Path]]:
        named: dict[str, list[Path]] = {}
        # A lone note may lie in a vast folder. What was found up to the limit is enough then.
        with suppress(BadInput):
            for path in _files_in(self.root):
                named.setdefault(plain_name(path.name), []).append(path)
        return named

    def _embedded(self, name: str, note: Path) -> str:
        wanted = plain_name(re.sub(r"^(\.\.?/)+", "", name.replace("\\", "/")))
        alike = self._named.get(wanted.rpartition("/")[2])
        if not alike:
            raise BadInput("it is not in the folder")
        path = min(alike, key=lambda p: (not plain_name(p.as_posix()).endswith(f"/{wanted}"), p.parent != note.parent))
        if path not in self.pictures:
            if sum(map(len, self.pictures.values())) > MOST_PICTURE_BYTES:
                raise BadInput(f"the pictures before it already come to {megabytes(MOST_PICTURE_BYTES)}")
            self.pictures[path] = self._picture(path)
        return picture_hash(self.pictures[path])

    def note(self, path: Path) -> Note:
        data = read_bytes(path, MOST_NOTE_BYTES)
        if kind := (b"\0" in data and formats.format_in(data)):
            raise BadInput(f"this is not Markdown: it seems to be {kind.name}")
        encoding = self._encoding or encoding_of(data)
        text = _MARKDOWN_LINK.sub(_as_wiki_link, decode(data, encoding))
        if not self._encoding and (assumed := assumption(data, encoding)):
            self.notices.append(f"{path.name}: {assumed}")
        embedded: dict[str, str] = {}
        for name in dict.fromkeys(NoteLink.read(found[2]).name for found in LINK.finditer(text) if found[1]):
            try:
                embedded |= {name: self._embedded(name, path)} if _is_picture(name) else {}
            except BadInput as error:
                self.notices.append(f"{path.name}: the picture {name[:80]} is left out: {error}.")
        place = unicodedata.normalize("NFC", path.relative_to(self.root).with_suffix("").as_posix())
        folder, _, title = place.rpartition("/")
        return Note(id="", title=title, text=text, embedded=embedded, folder=folder)


def read_notes(
    source: Path, picture: Callable[[Path], bytes], encoding: str | None = None, report: Report = unreported
) -> NotesRead:
    """A file or a folder as notes that have no ids yet. `picture` reads and checks one, or raises BadInput."""
    whole = source.is_dir()
    paths = [p for p in _files_in(source) if formats.format_named(p) is formats.MARKDOWN] if whole else [source]
    if not paths:
        raise BadInput("there are no Markdown notes (.md) in this folder")
    if len(paths) > MOST_NOTES:
        raise BadInput(f"there are {len(paths):,} notes, and the limit is {MOST_NOTES:,}")
    # A lone note's pictures may be anywhere in its vault.
    source, paths = source.absolute(), [path.absolute() for path in paths]
    root = source if whole else next((p for p in source.parents if (p / ".obsidian").is_dir()), source.parent)
    vault, notes, size = _Vault(root, picture, encoding), [], 0
    for done, path in enumerate(paths):
        report(done, len(paths))
        try:
            notes.append(vault.note(path))
        except BadInput as error:
            if not whole:
                raise
            vault.notices.append(f"{path.relative_to(root)} is left out: {error}.")
            continue
        if (size := size + len(notes[-1].text)) > MOST_TEXT:
            raise BadInput(f"the notes come to more than {megabytes(MOST_TEXT)}")
    if not notes:
        raise BadInput(vault.notices[0])
    more = [f"There are {counted(len(vault.notices) - 8, 'more such notice')}."] * (len(vault.notices) > 8)
    return NotesRead(notes, list(vault.pictures.values()), vault.notices[:8] + more)


def _free(name: str, ending: str, taken: set[str]) -> str:
    """A path that no other file of the export has, even where case doesn't count."""
    path, number = name + ending, 1
    while plain_name(path) in taken:
        path = f"{name} {(number := number + 1)}{ending}"
    taken.add(plain_name(path))
    return path


def note_files(
    campaign: Campaign, titles: Mapping[str, str], picture: Callable[[str], bytes | None]
) -> dict[str, bytes]:
    """The notes that have `titles`, and their pictures, by path. Links follow where a file can't have its title."""
    index, taken, files = LinkIndex(campaign), set[str](), {}
    paths, stored = dict[str, str](), dict[str, str]()
    for key, title in titles.items():
        folders = [safe_name(name, "Folder") for name in campaign.notes[key].folder.split("/") if name]
        paths[key] = _free("/".join([*folders, safe_name(re.sub(r"[\[\]#^]", " ", title), "Note", 120)]), ".md", taken)

    def embed(name: str, digest: str) -> str:
        if digest not in stored:
            data = picture(digest) or b""
            ending = (formats.format_in(data) or formats.PNG).endings[0]
            stem = safe_name(re.sub(r"[\[\]#^]", " ", Path(name).stem), "Picture")
            files[path := _free(f"{_PICTURES}/{stem}", ending, taken)] = data
            stored[digest] = path.partition("/")[2]
        return stored[digest]

    def rewritten(note: Note, found: re.Match[str]) -> str:
        link, bar = NoteLink.read(found[2]), "\\|" if "\\|" in found[0] else "|"
        if found[1] and link.name in note.embedded:
            return f"![[{embed(link.name, note.embedded[link.name])}{(bar + link.words) * ('|' in found[0])}]]"
        things = index.find(link, note) if link.name else []
        if len(things) == 1 and things[0].kind == "note" and things[0].id in paths:
            target = paths[things[0].id].removesuffix(".md")
            if not f"/{plain_name(target)}".endswith(f"/{plain_name(link.name)}"):
                return f"{found[1]}[[{target}{f'#{link.heading}' * bool(link.heading)}{bar}{link.words}]]"
        return found[0]

    for key, path in paths.items():
        note = campaign.notes[key]
        text = LINK.sub(partial(rewritten, note), index.with_present_names(note))
        if note.picture:
            body = front_matter.split(text)[1]
            text = f"{text.removesuffix(body)}![[{embed(f'{titles[key]}.png', note.picture)}]]\n\n{body}"
        files[path] = text.encode()
    return files


def write_folder(files: Mapping[str, bytes], folder: Path, report: Report = unreported) -> None:
    """Only into a new or empty folder, so that no note of the user's own is ever replaced."""
    try:
        # The Finder leaves a file of its own in a folder that it has shown.
        if folder.exists() and (not folder.is_dir() or any(each.name != ".DS_Store" for each in folder.iterdir())):
            raise BadInput(f"{folder} is in use, and has been left as it is. Choose a new or empty folder.")
        for done, (name, data) in enumerate(files.items()):
            report(done, len(files))
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
    except OSError as error:
        raise BadInput(f"{folder} can't be written: {cause(error)}") from error


def write_note(files: Mapping[str, bytes], path: Path) -> None:
    """One note and its pictures. A picture never replaces a different one of the same name."""
    *pictures, (_, text) = files.items()
    try:
        for name, data in pictures:
            if (target := path.parent / name).exists() and target.read_bytes() != data:
                target = free_name(target)
                text = text.replace(f"![[{Path(name).name}".encode(), f"![[{target.name}".encode())
            target.parent.mkdir(exist_ok=True)
            write_whole(target, data)
    except OSError as error:
        raise BadInput(f"{path.parent / _PICTURES} can't be written: {cause(error)}") from error
    write_whole(path, text)
