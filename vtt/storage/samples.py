"""New campaigns: an empty one, and each ruleset's sample from `content/samples`. See docs/developers/samples.md."""

import tomllib
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field

from vtt.bundled import CONTENT
from vtt.campaign import effect_list  # noqa: F401 (effects need their classes)
from vtt.engine import Play
from vtt.engine.clocks.ticking import scheduled_in
from vtt.engine.clocks.words import fault_of
from vtt.engine.commands.creatures import lift
from vtt.engine.creature_spec import cast
from vtt.engine.realm.islands import free_place, with_islands
from vtt.engine.realm.numbers import realm_numbers
from vtt.errors import BadInput, did_you_mean
from vtt.geometry import plane
from vtt.mapping.pieces import PIECES, RoomKind, deck_outline, feature_of
from vtt.model import (
    Body,
    Campaign,
    Clock,
    Island,
    Link,
    LinkKind,
    Note,
    Placement,
    Point,
    Record,
    Scene,
    Span,
    Trigger,
    Vessel,
    link_id,
    with_rows,
    without,
)
from vtt.model.party import Phase
from vtt.model.record import as_bad_input
from vtt.rules import ruleset_named
from vtt.storage.sample_people import with_people, with_town

_Tables = dict[str, dict[str, Any]]


class _Open(Record):
    """A table whose other keys are fields of the record that it describes."""

    model_config = ConfigDict(extra="allow")

    @property
    def rest(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class _Body(Record):
    name: str = ""
    kind: Literal["island", "skyreme", "balloon"] = "island"
    vessel: str = ""
    ragged: bool = True


class _Span(_Open):
    body: str | None = None
    outline: tuple[Point, ...] = ()
    at: Point = (0.0, 0.0)


class _Feature(_Open):
    piece: str
    at: Point | None = None
    between: tuple[str, str] | None = None


class _Room(_Open):
    kind: RoomKind
    of: str
    """A building, for an inside; else the span or room that it is above or beneath."""


class _Scene(_Open):
    bodies: dict[str, _Body] = Field(min_length=1)
    spans: dict[str, _Span]
    links: tuple[tuple[str, str, LinkKind], ...] = ()
    features: dict[str, _Feature] = Field(default_factory=dict)
    rooms: dict[str, _Room] = Field(default_factory=dict)
    clocks: _Tables = Field(default_factory=dict)
    triggers: _Tables = Field(default_factory=dict)


class _Creature(_Open):
    scene: str | None = None
    at: Point | None = None
    waiting: bool = False
    """In the roster only, until an effect brings it on."""


class _Sample(Record):
    name: str
    house_rules: dict[str, bool] = Field(default_factory=dict)
    scenes: dict[str, _Scene] = Field(min_length=1)
    creatures: dict[str, _Creature] = Field(default_factory=dict)
    islands: _Tables = Field(default_factory=dict)
    vessels: _Tables = Field(default_factory=dict)
    people: _Tables = Field(default_factory=dict)
    communities: _Tables = Field(default_factory=dict)
    town: dict[str, Any] | None = None
    phase: Phase | None = None
    goals: _Tables = Field(default_factory=dict)
    possessions: _Tables = Field(default_factory=dict)
    notes: _Tables = Field(default_factory=dict)
    clocks: _Tables = Field(default_factory=dict)


def empty(ruleset_id: str, name: str) -> Campaign:
    """A campaign with one scene and nothing in it."""
    ruleset = ruleset_named(ruleset_id)
    scene = Scene(id="scene", name="First scene", open_sky=ruleset.in_the_sky)
    campaign = Campaign(name=name, ruleset=ruleset.id, scenes={scene.id: scene})
    if not ruleset.in_the_sky:
        return campaign
    island = Island(id="island", name="First island", at=free_place(()))
    return campaign.but(islands={island.id: island}, scenes={scene.id: scene.but(island=island.id)})


def first_scene(campaign: Campaign) -> str:
    """The id of the scene to start in: where the heroes are."""
    scenes = campaign.scenes_in_order()
    heroes = {who for who, creature in campaign.creatures.items() if creature.side == "heroes"}
    return next((scene for scene in scenes if heroes & scene.placements.keys()), scenes[0]).id


def from_the_start(campaign: Campaign) -> Campaign:
    """The campaign with its heroes where they would arrive in its first scene."""
    from vtt.campaign.travel import landings, travellers

    first = campaign.scenes_in_order()[0]
    span, going = landings(campaign, first)[0], travellers(campaign, first)
    scenes = [reduce(lift, going, scene) for scene in campaign.scenes.values()]
    first = first.but(placements=with_rows(first.placements, *(Placement(id=who, span=span.id) for who in going)))
    return campaign.but(scenes=with_rows({}, *scenes, first))


def sample(ruleset_id: str, name: str = "") -> Campaign:
    """The campaign that ships with a ruleset, or another of its samples by name."""
    path = CONTENT / "samples" / f"{name or ruleset_id}.toml"
    parts = [path] if path.is_file() else sorted(path.with_suffix("").glob("*.toml"))
    if not parts:
        raise BadInput(f"the ruleset {ruleset_named(ruleset_id).id!r} has no sample")
    try:
        return read_sample(ruleset_id, reduce(_with_part, parts, dict[str, Any]()))
    except BadInput as error:
        raise BadInput(f"{path if path.is_file() else path.with_suffix('')}: {error}") from error


def _with_part(data: dict[str, Any], path: Path) -> dict[str, Any]:
    """A long sample is a folder of files, each of which adds rows to the tables."""
    try:
        part = tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path.name}: {error}") from error
    for key in data.keys() & part.keys():
        if not isinstance(part[key], dict) or data[key].keys() & part[key].keys():
            raise BadInput(f"{path.name}: `{key}` repeats what an earlier file has")
        part[key] = data[key] | part[key]
    return data | part


def read_sample(ruleset_id: str, data: dict[str, Any]) -> Campaign:
    """A campaign from the tables of a sample file."""
    ruleset = ruleset_named(ruleset_id)  # First, because scenes may hold its parts.
    with as_bad_input():
        written = _Sample.model_validate(data)
        scenes = [_scene(name, order, scene) for order, (name, scene) in enumerate(written.scenes.items())]
        notes = [Note(id=name, **note) for name, note in written.notes.items()]
        clocks = with_rows({}, *(Clock(id=name, **clock) for name, clock in written.clocks.items()))
    campaign = Campaign(
        name=written.name, ruleset=ruleset_id, scenes=with_rows({}, *scenes), notes=with_rows({}, *notes), clocks=clocks
    )
    campaign = campaign.but(house_rules=written.house_rules, phase=written.phase)
    with as_bad_input():
        campaign = campaign.checked(
            goals={key: {"id": key, "order": n, **goal} for n, (key, goal) in enumerate(written.goals.items())},
            possessions={key: {"id": key, **each} for key, each in written.possessions.items()},
        )
    if ruleset.in_the_sky:
        campaign = _with_realm(campaign, written)
    for who, creature in written.creatures.items():
        scene_id = _known(creature.scene or scenes[0].id, campaign.scenes, f"creatures.{who}.scene")
        play = Play(ruleset, campaign, scene_id)
        _add_creature(play, who, creature)
        campaign = play.campaign
    campaign = with_people(ruleset, campaign, written.people, written.communities)
    if written.town is not None:
        campaign = with_town(ruleset, campaign, written.town)
    for scene in campaign.scenes:
        play = Play(ruleset, campaign, scene)
        for key, record in scheduled_in(play).items():
            if fault := fault_of(play, record):
                raise BadInput(f"{'.'.join(key)}: {fault}")
    return campaign


def _with_realm(campaign: Campaign, written: _Sample) -> Campaign:
    """An island with no `at` gets a free place, and a vessel has the numbers of its kind unless it gives its own."""
    islands: dict[str, Island] = {}
    vessels: dict[str, Vessel] = {}
    with as_bad_input():
        for name, fields in written.islands.items():
            islands[name] = Island(id=name, **{"at": free_place(islands.values())} | fields)
        for name, fields in written.vessels.items():
            usual = realm_numbers().vessels[Vessel(id=name, **fields).kind]
            vessels[name] = Vessel(id=name, **usual.model_dump() | fields)
    placed: list[tuple[str, Scene | Vessel]] = [("scenes", each) for each in campaign.scenes.values()]
    for table, each in [*placed, *(("vessels", each) for each in vessels.values())]:
        if each.island:
            _known(each.island, islands, f"{table}.{each.id}.island")
    for scene in campaign.scenes.values():
        for body in scene.bodies.values():
            if body.vessel:
                _known(body.vessel, vessels, f"scenes.{scene.id}.bodies.{body.id}.vessel")
    return with_islands(campaign.checked(islands=islands, vessels=vessels))


def _known(name: str, known: dict[str, Any], place: str) -> str:
    if name not in known:
        raise BadInput(f"{place}: there is no {name!r}{did_you_mean(name, known)}")
    return name


def _scene(scene_id: str, order: int, written: _Scene) -> Scene:
    from vtt.geometry.survey import survey

    bodies = [Body(id=name, **body.model_dump(exclude={"ragged"})) for name, body in written.bodies.items()]
    spans = [span for body in bodies for span in _spans(scene_id, written, body)]
    scene = Scene(id=scene_id, order=order, bodies=with_rows({}, *bodies), spans=with_rows({}, *spans), **written.rest)
    scene = survey(scene).but(
        clocks=with_rows({}, *(Clock(id=name, **clock) for name, clock in written.clocks.items())),
        triggers=with_rows({}, *(Trigger(id=name, **trigger) for name, trigger in written.triggers.items())),
    )
    for a, b, kind in written.links:
        a, b = sorted(_known(end, scene.spans, f"scenes.{scene_id}.links") for end in (a, b))
        ends = plane.closest_ends(scene.spans[a].outline, scene.spans[b].outline)
        link = scene.link(a, b) or Link(id=link_id(a, b), a=a, b=b, added=True, border=ends)
        scene = scene.but(links=with_rows(scene.links, link.but(kind=kind)))
    for name, feature in written.features.items():
        scene = _furnished(scene, name, feature)
    return _with_bridges_and_rooms(scene, written)


def _with_bridges_and_rooms(scene: Scene, written: _Scene) -> Scene:
    """They are made as Build makes them, and then given ids that the file can refer to."""
    from vtt.mapping.edits.bridges import from_link
    from vtt.mapping.edits.resettle import finished
    from vtt.mapping.edits.rooms import add_floor, add_inside

    made = scene
    for a, b, kind in written.links:
        if kind == "bridge":
            laid = from_link(made, made.links[link_id(a, b)])
            (bridge,) = laid.spans.keys() - made.spans.keys()
            made = _renamed(laid, laid.spans[bridge], f"{a}-{b}")
    for name, room in written.rooms.items():
        place = f"scenes.{scene.id}.rooms.{name}.of"
        if room.kind == "inside":
            made, span = add_inside(made, made.features[_known(room.of, made.features, place)])
        else:
            made, span = add_floor(made, made.spans[_known(room.of, made.spans, place)], room.kind)
        made = _renamed(made, span.checked(**room.rest), name)
    return scene if made is scene else finished(scene, made)[0]


def _renamed(scene: Scene, span: Span, name: str) -> Scene:
    """The scene with another id for a new span, which only its links and pieces refer to."""
    links: dict[str, Link] = {}
    for link in scene.links.values():
        if span.id in (link.a, link.b):
            a, b = (name if end == span.id else end for end in (link.a, link.b))
            border = link.border if a < b else link.border[::-1]
            links[link.id] = link.but(id=link_id(a, b), a=min(a, b), b=max(a, b), border=border)
    features = (
        each.but(
            span=name if each.span == span.id else each.span,
            link=links[each.link].id if each.link in links else each.link,
        )
        for each in scene.features.values()
    )
    return scene.but(
        spans=with_rows(without(scene.spans, span.id), span.but(id=name)),
        links=with_rows(without(scene.links, *links), *links.values()),
        features=with_rows({}, *features),
    )


def _spans(scene_id: str, written: _Scene, body: Body) -> list[Span]:
    from vtt.geometry.ragged import ragged

    first = next(iter(written.bodies))
    own = {
        name: span
        for name, span in written.spans.items()
        if _known(span.body or first, written.bodies, f"scenes.{scene_id}.spans.{name}.body") == body.id
    }
    outlines = {name: span.outline for name, span in own.items()}
    if body.kind != "island":
        outlines = {name: span.outline or deck_outline(body.kind, span.at) for name, span in own.items()}
    elif written.bodies[body.id].ragged:
        outlines = ragged(outlines)
    ground = {} if body.kind == "island" else {"ground": "deck"}
    return [Span(id=name, body=body.id, outline=outlines[name], **ground | span.rest) for name, span in own.items()]


def _span_under(scene: Scene, at: Point | None, place: str) -> str:
    found = plane.spans_at(scene, at) if at else []
    if not found:
        raise BadInput(f"{place}: give a `span`, or an `at` that is on the map")
    return found[0].id


def _furnished(scene: Scene, name: str, written: _Feature) -> Scene:
    place = f"scenes.{scene.id}.features.{name}"
    at, fields = written.at, written.rest
    if written.between:
        span, other = written.between
        link = scene.links[_known(link_id(span, other), scene.links, f"{place}.between")]
        at, angle = plane.doorway(scene, link, span)
        fields = {"span": span, "link": link.id, "angle": angle} | fields
    span = _known(fields.get("span") or _span_under(scene, at, place), scene.spans, f"{place}.span")
    at = written.at or at or plane.middle(scene.spans[span].outline)
    feature = feature_of(_known(written.piece, PIECES, f"{place}.piece"), name, span, at)
    return scene.but(features=with_rows(scene.features, feature.checked(**fields)))


def _add_creature(play: Play, who: str, written: _Creature) -> None:
    """A creature's span follows from its point, or from the feature that it is on or in."""
    data = written.rest
    perch = play.scene.features.get(str(data.get("feature") or data.get("in_threshold")))
    span = data.get("span") or (perch.span if perch else _span_under(play.scene, written.at, f"creatures.{who}"))
    try:
        cast(play, who, data | {"span": span, "at": written.at})
    except BadInput as error:
        raise BadInput(f"creatures.{who}: {error}") from error
    if written.waiting:
        play.put(lift(play.scene, who))
