"""`[[Name]]` and `[[Name|words]]`: what they lead to, and what leads to a thing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from vtt.model import Campaign, Change, Creature, Note, Scene, Span, with_rows
from vtt.model.journal import FormerName, Linkable
from vtt.notes import front_matter

LINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*+\])++)\]\]")
COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_UNWRITABLE = re.compile(r"[\[\]|#\\\n]")


class NoteLink(NamedTuple):
    name: str
    heading: str
    words: str
    """What the reader sees."""

    @staticmethod
    def read(inside: str) -> "NoteLink":
        """From what is between the brackets. In a table, Obsidian puts a backslash before the bar."""
        target, _, words = inside.replace("\\|", "|").partition("|")
        name, _, heading = target.partition("#")
        return NoteLink(name.strip(), heading.strip(), words.strip() or target.strip().lstrip("#"))


class Linked(NamedTuple):
    """Something that a link can lead to."""

    kind: Linkable
    id: str
    name: str
    scene: str | None = None
    """For a span, its scene."""

    @property
    def address(self) -> str:
        """A name that nothing else has, and that no rename changes."""
        return f"{self.kind}:{self.scene}/{self.id}" if self.scene else f"{self.kind}:{self.id}"


def plain_name(name: str) -> str:
    """A name as it is compared: whatever its case, spacing and apostrophes, and without a file's ending."""
    name = unicodedata.normalize("NFKC", name).replace("’", "'")
    return " ".join(name.casefold().split()).removesuffix(".md")


@lru_cache(maxsize=8192)
def links_in(text: str) -> tuple[NoteLink, ...]:
    return tuple(NoteLink.read(found[2]) for found in LINK.finditer(text))


def as_words(text: str) -> str:
    """A text as it reads: no properties or comments, and each link as its words."""
    return LINK.sub(lambda found: "" if found[1] else NoteLink.read(found[2]).words, _body(text))


def _body(text: str) -> str:
    return COMMENT.sub("", front_matter.split(text)[1])


def _written(name: str, words: str, typed: str) -> str:
    bar = "\\|" if "\\|" in typed else "|"
    return f"[[{name}]]" if name == words else f"[[{name}{bar}{words}]]"


class LinkIndex:
    """The names in one campaign. Made from the players' view, it knows only what they do."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def things(self) -> list[Linked]:
        campaign = self.campaign
        scenes = campaign.scenes_in_order()
        spans = ((scene, span) for scene in scenes for span in scene.spans.values() if span.name)
        return [
            *(Linked("note", key, note.title) for key, note in campaign.notes.items()),
            *(Linked("creature", key, creature.name) for key, creature in campaign.creatures.items()),
            *(Linked("scene", scene.id, scene.name) for scene in scenes),
            *(Linked("span", span.id, span.name, scene.id) for scene, span in spans),
        ]

    def _longer_names(self, thing: Linked) -> Iterator[str]:
        yield thing.address
        if thing.scene:
            yield f"{self.campaign.scenes[thing.scene].name}/{thing.name}"
        elif thing.kind == "note":
            note = self.campaign.notes[thing.id]
            folders = note.folder.split("/") if note.folder else []
            yield from ("/".join([*folders[n:], note.title]) for n in range(len(folders)))
            yield from front_matter.aliases(note.text)

    @cached_property
    def _named(self) -> dict[str, list[Linked]]:
        """A thing's own name outranks another's alias, and that a former name."""
        own, longer, former = (defaultdict[str, list[Linked]](list) for _ in range(3))
        for thing in self.things:
            own[plain_name(thing.name)].append(thing)
            for name in {plain_name(name) for name in self._longer_names(thing)}:
                longer[name].append(thing)
        for each in self.campaign.former_names.values():
            former[plain_name(each.name)] += longer.get(plain_name(each.address), ())
        return {**former, **longer, **own, "": []}

    def find(self, link: NoteLink, source: Note | None = None) -> list[Linked]:
        """All that a link may mean. Of spans, those in its note's scene win, and of notes, those in its folder."""
        if not link.name:
            return [Linked("note", source.id, source.title)] if source else []
        names = f"{link.name}#{link.heading}", link.name, link.name.rpartition("/")[2]
        found = next(filter(None, (self._named.get(plain_name(name)) for name in names)), [])
        if source is None or len(found) < 2:
            return found
        # In a note called Hanno, [[Hanno]] is the creature.
        found = [each for each in found if (each.kind, each.id) != ("note", source.id)]
        near = [each for each in found if self._beside(each, source)]
        return [each for each in found if each in near or all(other.kind != each.kind for other in near)]

    def _beside(self, thing: Linked, source: Note) -> bool:
        if thing.kind == "note":
            return self.campaign.notes[thing.id].folder == source.folder
        return thing.scene is not None and thing.scene == source.scene

    def name_for(self, thing: Linked) -> str:
        """What to put in a link so that it means this thing alone."""
        names = (name for name in (thing.name, *reversed([*self._longer_names(thing)])) if not _UNWRITABLE.search(name))
        return next((name for name in names if self._named.get(plain_name(name)) == [thing]), thing.address)

    def link_to(self, thing: Linked) -> str:
        return _written(self.name_for(thing), re.sub(r"[\[\]\n]", "", thing.name), "")

    def leading_to(self, wanted: Callable[[Linked], bool]) -> list[Note]:
        """The backlinks: the notes that link to any such thing, other than to themselves."""
        return [
            note
            for note in self.campaign.notes.values()
            if any(
                wanted(each) and (each.kind, each.id) != ("note", note.id)
                for link in links_in(note.text)
                for each in self.find(link, note)
            )
        ]

    def with_present_names(self, note: Note) -> str:
        """A note's text for use outside the campaign, where former names mean nothing."""
        former = {plain_name(each.name) for each in self.campaign.former_names.values()}

        def renamed(found: re.Match[str]) -> str:
            link = NoteLink.read(found[2])
            things = self.find(link, note) if plain_name(link.name) in former else []
            if len(things) != 1 or plain_name(things[0].name) == plain_name(link.name):
                return found[0]
            heading = f"#{link.heading}" if link.heading else ""
            return found[1] + _written(self.name_for(things[0]) + heading, link.words, found[0])

        return LINK.sub(renamed, note.text) if former else note.text


def notes_for_players(view: Campaign) -> Campaign:
    """The players' view with its notes as they may have them: no properties, comments or links to the unknown.

    Links are looked up in the view alone, so one to a secret and one to nothing leave the very same words.
    """
    index = LinkIndex(view)

    def cleaned(note: Note) -> Note:
        embedded: dict[str, str] = {}

        def known(found: re.Match[str]) -> str:
            link = NoteLink.read(found[2])
            if found[1] and link.name in note.embedded:
                # A picture's file name may tell more than the picture does.
                embedded[name := f"picture {len(embedded) + 1}"] = note.embedded[link.name]
                return f"![[{name}]]"
            if not (things := index.find(link, note)):
                return link.words
            name = things[0].name if len(things) > 1 else things[0].address
            return _written(name, link.words, found[0])

        text = LINK.sub(known, _body(note.text))
        return (
            note.but(text=text, embedded=embedded, folder="")
            if text != note.text or note.embedded or note.folder
            else note
        )

    return view.but(notes={key: cleaned(note) for key, note in view.notes.items()}, former_names={})


def _renamed(changes: Iterable[Change]) -> Iterator[Linked]:
    for key, old, new in changes:
        if isinstance(old, Note) and isinstance(new, Note) and old.title != new.title:
            yield Linked("note", old.id, old.title)
        elif isinstance(old, Creature | Scene | Span) and isinstance(new, type(old)) and old.name != new.name:
            kind: Linkable = "span" if isinstance(old, Span) else "scene" if isinstance(old, Scene) else "creature"
            yield Linked(kind, old.id, old.name, key[1] if kind == "span" else None)


def with_former_names(before: Campaign, after: Campaign, changes: Iterable[Change]) -> Campaign:
    """The campaign after some changes, remembering each name that they took from under a link."""
    index, rows = LinkIndex(before), []
    for thing in _renamed(changes):
        name = plain_name(thing.name)
        used = ((link, note) for note in before.notes.values() for link in links_in(note.text))
        if name and any(name in plain_name(link.name) and thing in index.find(link, note) for link, note in used):
            rows.append(FormerName(id=f"{thing.address} {name[:200]}", name=thing.name, address=thing.address))
    return after.but(former_names=with_rows(after.former_names, *rows)) if rows else after
