"""Ids that records hold of each other: finding those that name nothing, and mending them."""

from collections.abc import Iterable, Iterator

from vtt.engine import Play
from vtt.engine.realm.islands import with_own_island
from vtt.model import Campaign, Change, Feature, Key, Link, Placement, Record, Scene, Span
from vtt.model.changes import apply, record_at
from vtt.storage.campaign_file.records import place_of
from vtt.storage.error_log import log_if_unexpected

_HOLDERS = ("spans", "links", "features", "placements")
_VITAL = {"id", "span", "a", "b"}
"""A record can't do without what these fields name."""


def _missing(campaign: Campaign, scene: Scene, record: Record | None) -> Iterator[tuple[str, str]]:
    """Each field that names nothing, with the id that it holds."""
    wanted: list[tuple[str, str | None, Iterable[str]]] = []
    if isinstance(record, Placement):
        wanted = [
            ("id", record.id, campaign.creatures),
            ("span", record.span, scene.spans),
            ("feature", record.feature, scene.features),
            ("threshold", record.threshold, scene.features),
            ("behind", record.behind, scene.placements),
        ]
    elif isinstance(record, Link):
        wanted = [("a", record.a, scene.spans), ("b", record.b, scene.spans)]
    elif isinstance(record, Feature):
        wanted = [("span", record.span, scene.spans), ("link", record.link, scene.links)]
    elif isinstance(record, Span):
        wanted = [("body", record.body, scene.bodies), *(("over", span, scene.spans) for span in record.over)]
    for field, name, table in wanted:
        if name is not None and name not in table:
            yield field, name


def _holders(campaign: Campaign) -> Iterator[tuple[Key, Scene, Record]]:
    for scene in campaign.scenes.values():
        yield from _holders_in(scene)


def _holders_in(scene: Scene) -> Iterator[tuple[Key, Scene, Record]]:
    for table in _HOLDERS:
        for row, record in getattr(scene, table).items():
            yield ("scenes", scene.id, table, row), scene, record


def _holders_hit(campaign: Campaign, changes: Iterable[Change]) -> Iterator[tuple[Key, Scene, Record | None]]:
    """The records that these changes could have left naming nothing."""
    emptied = set()
    for key, _, after in changes:
        if len(key) == 4 and key[1] in campaign.scenes:
            if after is None:
                emptied.add(key[1])
            else:
                yield key, campaign.scenes[key[1]], record_at(campaign, key)
        elif after is None and key[0] == "creatures":
            for scene in campaign.scenes.values():
                yield ("scenes", scene.id, "placements", key[1]), scene, scene.placements.get(key[1])
    for scene_id in sorted(emptied):
        yield from _holders_in(campaign.scenes[scene_id])


def _adrift(campaign: Campaign) -> list[Scene]:
    return [scene for scene in campaign.scenes.values() if scene.island and scene.island not in campaign.islands]


def faults(campaign: Campaign, changes: Iterable[Change] | None = None) -> Iterator[str]:
    """Each reference to nothing: in the whole campaign, or as far as these changes reach."""
    if not campaign.scenes:
        yield "scenes: a campaign needs at least one"
    for scene in _adrift(campaign):
        yield f"scenes/{scene.id}: island names {scene.island!r}, which does not exist"
    for key, scene, record in _holders(campaign) if changes is None else _holders_hit(campaign, changes):
        for field, name in _missing(campaign, scene, record):
            yield f"{place_of(key)}: {field} names {name!r}, which does not exist"


def unplayable(play: Play) -> Iterator[str]:
    """Any kind of part validates anywhere, and only a ruleset knows what its ids name. So ask it to read them."""
    ruleset, place = play.ruleset, f"scenes/{play.scene_id}"
    try:
        ruleset.round(play)
        ruleset.span_badges(play)
        for creature in play.present():
            if creature.sheet:
                place = f"creatures/{creature.id}"
                ruleset.summary(play, creature.id)
    except Exception as error:
        log_if_unexpected(error)
        yield f"{place}: the rules can't read it ({type(error).__name__}: {error})"


def mended(campaign: Campaign) -> Campaign:
    """The campaign without references to nothing, and without the records that can't do without theirs."""
    for scene in _adrift(campaign):
        campaign = with_own_island(campaign, scene)
    while True:
        changes = []
        for key, scene, record in _holders(campaign):
            missing = list(_missing(campaign, scene, record))
            if missing:
                changes.append(Change(key, record, _without(record, missing)))
        if not changes:
            return campaign
        campaign = apply(campaign, changes)


def _without(record: Record, missing: list[tuple[str, str]]) -> Record | None:
    for field, name in missing:
        if field in _VITAL:
            return None
        held = getattr(record, field)
        record = record.but(**{field: tuple(one for one in held if one != name) if isinstance(held, tuple) else None})
    return record


def pictures_named(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """The pictures that the shared records use, each with the place that names it."""
    for creature in campaign.creatures.values():
        if creature.portrait:
            yield creature.portrait, f"creatures/{creature.id}"
    for key, deleted in campaign.deleted_heroes.items():
        if deleted.creature.portrait:
            yield deleted.creature.portrait, f"deleted_heroes/{key}"
    for scene in campaign.scenes.values():
        if scene.backdrop:
            yield scene.backdrop.picture, f"scenes/{scene.id}"
        yield from ((f.picture, f"scenes/{scene.id}/features/{f.id}") for f in scene.features.values() if f.picture)
    yield from ((piece.picture, f"palette/{piece.id}") for piece in campaign.palette.values())
    for note in campaign.notes.values():
        if note.picture:
            yield note.picture, f"notes/{note.id}"
        yield from ((picture, f"notes/{note.id}") for picture in note.embedded.values())
