"""One search over all that a seat can see."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from vtt.campaign.scenes import title_of
from vtt.engine import Play
from vtt.engine.commands.journal import heading_of
from vtt.mapping.pieces import terrain_words
from vtt.model import Campaign, Note, Scene
from vtt.notes.links import Linked, as_words
from vtt.words import folded

MOST_HITS = 200
_EXCERPT = 140
_MARKS = re.compile(r"[#`|]|(?<!\w)\*+|\*+(?![\w*])|^> ?(\[!\w+\][-+]?)?|-{3,}", re.MULTILINE)
_folded = lru_cache(maxsize=20_000)(folded)

Kind = Literal["note", "scene", "span", "terrain", "creature", "entry", "log"]


class SearchResult(NamedTuple):
    kind: Kind
    key: str
    title: str
    place: str = ""
    text: str = ""
    scene: str | None = None


def pin_of(campaign: Campaign, note: Note) -> str:
    """What a note is pinned to, in words; empty when that is nothing, or is gone."""
    scene, creature = campaign.scenes.get(note.scene or ""), campaign.creatures.get(note.creature or "")
    span = scene.spans.get(note.span or "") if scene else None
    names = (creature.name if creature else "", span.name if span else "", title_of(scene) if scene else "")
    return " · ".join(filter(None, names))


def note_hit(campaign: Campaign, note: Note) -> SearchResult:
    return SearchResult("note", note.id, heading_of(note), pin_of(campaign, note) or note.folder, note.text, note.scene)


def what_it_is(campaign: Campaign, thing: Linked) -> str:
    """A thing's kind and place, to tell it from others of its name."""
    if thing.kind == "note":
        note = campaign.notes[thing.id]
        place = pin_of(campaign, note) or note.folder
    else:
        homes = (
            s
            for s in campaign.scenes.values()
            if s.id == thing.scene or (thing.kind == "creature" and thing.id in s.placements)
        )
        place = next(map(title_of, homes), "")
    return f"{thing.kind}, {place}" if place else thing.kind


def hit_of(play: Play, thing: Linked) -> SearchResult:
    """Where a link leads."""
    homes = (scene.id for scene in scenes_nearest_first(play) if thing.id in scene.placements)
    scene = thing.id if thing.kind == "scene" else next(homes, None) if thing.kind == "creature" else thing.scene
    return SearchResult(thing.kind, thing.id, thing.name, scene=scene)


def scenes_nearest_first(play: Play) -> list[Scene]:
    return sorted(play.campaign.scenes_in_order(), key=lambda scene: scene.id != play.scene_id)


def _everything(play: Play, log: Iterable[SearchResult]) -> Iterator[SearchResult]:
    campaign, scenes = play.campaign, scenes_nearest_first(play)
    yield from (note_hit(campaign, note) for note in campaign.notes.values())
    yield from (SearchResult("scene", scene.id, title_of(scene), scene=scene.id) for scene in scenes)
    homes = {who: scene for scene in reversed(scenes) for who in scene.placements}
    for who, creature in campaign.creatures.items():
        home, text = homes.get(who), " · ".join((*creature.conditions, *creature.belongings, creature.notes))
        yield SearchResult(
            "creature", who, creature.name, title_of(home) if home else "", text, home.id if home else None
        )
    for scene in scenes:
        for span in scene.spans.values():
            if span.name:
                yield SearchResult("span", span.id, span.name, title_of(scene), scene=scene.id)
        for feature in scene.features.values():
            if feature.name:
                yield SearchResult(
                    "terrain", feature.id, feature.name, title_of(scene), terrain_words(feature), scene.id
                )
    for entry in campaign.library.values():
        if name := getattr(entry.content, "name", ""):
            yield SearchResult("entry", entry.id, name, text=getattr(entry.content, "text", ""))
    yield from log


def excerpt(text: str, word: str = "") -> str:
    """A line's worth of a text, from a little before a word."""
    text = text if word else as_words(text)
    found = _folded(text).find(word) if word else 0
    start = text.find(" ", found - 14, found) + 1 or found if found > 14 else 0
    words = _MARKS.sub("", as_words(text[start : start + _EXCERPT])).split()
    return ("…" if start else "") + " ".join(words)


def search(play: Play, query: str, log: Iterable[SearchResult] = ()) -> list[SearchResult]:
    """What holds every word of the query, those with it in their names first. Texts are cut to an excerpt."""
    words = _folded(query).split()

    def holds(*texts: str) -> bool:
        return all(any(word in _folded(text) for text in texts) for word in words)

    found = (
        hit for hit in _everything(play, log) if holds(hit.title, hit.text, hit.place if hit.kind == "note" else "")
    )
    hits = sorted(islice(found, MOST_HITS), key=lambda hit: hit.kind == "log" or not holds(hit.title))
    return [hit._replace(text=excerpt(hit.text, words[0])) for hit in hits] if words else []
