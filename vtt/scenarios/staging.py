"""The table as a scenario starts: its spans, links and creatures."""

from vtt.engine import Play
from vtt.engine.commands.library import with_entries
from vtt.engine.creature_spec import cast, check_shelter
from vtt.errors import BadInput, did_you_mean
from vtt.model import Campaign, Feature, Link, Scene, Span, fresh_id, link_id
from vtt.rules import ruleset_named
from vtt.scenarios.schema import LinkData, Scenario, ScenarioFile, SpanData, at
from vtt.storage import packs

SCENE = "scenario"
_LINKS: dict[str, dict[str, object]] = {
    "threshold": {},
    "door": {"door": "open"},
    "shut-door": {"door": "shut"},
    "secret": {"secret": True},
}
"""The words for a link that are not its `kind`."""


def stage(file: ScenarioFile, scenario: Scenario, scene: Scene | None = None) -> Play:
    """A fresh table, with the scenario's `set` laid over the creatures. `scene` stands in for the bare graph."""
    ruleset = ruleset_named(file.ruleset)
    switches = {**file.house_rules, **scenario.house_rules}
    known = [switch.id for switch in ruleset.switches]
    for switch in switches:
        if switch not in known:
            raise BadInput(f"house_rules: there is no house rule {switch!r}{did_you_mean(switch, known)}")
    for who in scenario.set:
        if who not in file.creatures:
            raise BadInput(f"set: there is no creature {who!r}{did_you_mean(who, file.creatures)}")
    name = scenario.name or "Scenario"
    scene = (scene or scene_of(file)).but(name=name)
    campaign = Campaign(name=name, ruleset=ruleset.id, house_rules=switches, scenes={SCENE: scene})
    if ruleset.library:
        campaign = with_entries(campaign, packs.entries_of(packs.installed(ruleset.id)).values())
    play = Play(ruleset, campaign, SCENE)
    for who, data in file.creatures.items():
        with at(f"creature {who!r}"):
            cast(play, who, {**data, **scenario.set.get(who, {})})
    for who in file.creatures:
        with at(f"creature {who!r}"):
            check_shelter(play.scene, who)
    return play.fork(narrate=True)


def scene_of(file: ScenarioFile) -> Scene:
    """The graph that the rules read, with no shapes."""
    spans: dict[str, Span] = {}
    features: dict[str, Feature] = {}

    def add(span: str, name: str, piece: str, **parts: object) -> None:
        key = fresh_id(f"{span} {name}", features)
        features[key] = Feature.model_validate({"id": key, "span": span, "name": name, "piece": piece, **parts})

    written: dict[str, SpanData] = {}
    for key, table in file.spans.items():
        with at(f"span {key!r}"):
            written[key] = SpanData.model_validate(table)
    for key, data in written.items():
        with at(f"span {key!r}"):
            for beneath in data.over:
                _check_span(file, beneath)
                if not written[beneath].sky and written[beneath].level >= data.level:
                    raise BadInput(f"its level must be above that of {beneath!r}, which it lies over")
            if data.sky and (data.over or data.high_ground):
                raise BadInput("open sky has no ground, so it has no high ground and lies over nothing")
            if data.sky and (data.roofed or data.bridge):
                raise BadInput("open sky has no roof, and is no bridge")
        name = data.name or key.replace("-", " ").replace("_", " ").capitalize()
        kind = {"sky": data.sky, "roofed": data.roofed, "bridge": data.bridge, "secret": data.secret}
        spans[key] = Span(id=key, name=name, level=0 if data.sky else data.level, over=data.over).but(**kind)
        if data.cover:
            add(key, "Cover", "crates", cover=True)
        if data.threshold or data.bridge:
            add(key, "Doorway", "gate", threshold=1)
        if data.high_ground:
            add(key, "Tower", "tower", height=data.high_ground)
    links: dict[str, Link] = {}
    for number, items in enumerate(file.links, 1):
        with at(f"link {number}"):
            link = LinkData.model_validate(items)
            key = link_id(link.a, link.b)
            _check_span(file, link.a)
            _check_span(file, link.b)
            if link.a == link.b:
                raise BadInput(f"it joins {link.a!r} to itself")
            if key in links:
                raise BadInput(f"{link.a!r} and {link.b!r} are linked already")
        links[key] = Link(
            id=key,
            a=link.a,
            b=link.b,
        ).but(**_LINKS.get(link.kind, {"kind": link.kind}))
        if link.kind == "threshold":
            add(link.a, "Gate", "gate", threshold=1, link=key)
    for bridge in [span for span in spans.values() if span.bridge and not span.over]:
        sky = fresh_id(f"below {bridge.id}", spans)
        spans[sky] = Span(id=sky, name="Open sky", sky=True)
        links[link_id(bridge.id, sky)] = Link(id=link_id(bridge.id, sky), a=bridge.id, b=sky)
    return Scene(id=SCENE, spans=spans, links=links, features=features)


def _check_span(file: ScenarioFile, span: str) -> None:
    if span not in file.spans:
        raise BadInput(f"there is no span {span!r}{did_you_mean(span, file.spans)}")
