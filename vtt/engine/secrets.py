"""What the players may know. Their views and exports are drawn from a filtered copy, never from the campaign."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from vtt.engine.conditions.bearing import as_players_know
from vtt.engine.effects import ChallengeEffect
from vtt.engine.events import Event
from vtt.engine.known_map import known_map
from vtt.engine.party.goals import known_goals
from vtt.engine.people.known import known_people
from vtt.engine.play import Play
from vtt.engine.realm.known import known_islands, known_vessels
from vtt.engine.requests import Request, Roll
from vtt.geometry import plane
from vtt.model import Campaign, Clock, Creature, Note, Placement, Scene, without
from vtt.model.condition import ActiveCondition
from vtt.model.mentions import SOMEONE, Mention, named_in, reworded
from vtt.model.public_ids import without_unknown
from vtt.model.scenery import OwnPiece
from vtt.notes.links import notes_for_players
from vtt.words import is_file_name, unnumbered


def _known_name(play: Play, creature: Creature) -> str:
    """A copy that is the only one in view has no number, which would tell of the others."""
    stem = unnumbered(creature.name)
    if stem == creature.name or creature.in_party:
        return creature.name
    roster, copied = play.campaign.creatures.values(), False
    for other in (each for each in roster if each.name.startswith(stem) and each.id != creature.id):
        if unnumbered(other.name) == stem:
            if other.in_party or (other.id in play.scene.placements and _in_view(play, other.id)):
                return creature.name
            copied = True
    return stem if copied else creature.name


def _in_view(play: Play, who: str) -> bool:
    return play.creature(who).in_party or not (play.staged(who) or play.ruleset.unnoticed(play, who))


def _known_creature(play: Play, creature: Creature) -> Creature:
    shown = play.ruleset.players_creature(play, creature.id) if creature.sheet else creature
    if shown.active_conditions:
        shown = shown.but(active_conditions=tuple(map(as_players_know, shown.active_conditions)))
    if creature.in_party:
        return shown.but(notes="", temperament="")
    if "all" not in creature.revealed:
        shown = shown.but(notes="", belongings=())
    return shown.but(orders={}, temperament="", backstory="", player_notes="")


def _seen_scene(play: Play) -> Scene:
    scene = play.scene
    seen = {who: place.but(unseen=False) for who, place in scene.placements.items() if _in_view(play, who)}
    # The party's own footing is known, even where the GM has marked it unexplored or secret.
    footing = {key for who, place in seen.items() if play.creature(who).in_party for key in _footing(place)}
    known = known_map(scene, frozenset(key for key in footing if _is_unknown(scene, key)))
    placements = {who: _on_known_map(scene, known, place, seen) for who, place in seen.items()}
    placed = {who: place for who, place in placements.items() if place}
    if not scene.story_shared:
        known = known.but(read_aloud="", goal="", win_by="beating", win_count=5)
    known = named_for_players(known)
    return known.but(placements=placed, rules=scene.rules, clocks=_public(scene.clocks))


def named_for_players(scene: Scene) -> Scene:
    """A scene without the name of the file that it was made from."""
    if not scene.file_name:
        return scene
    bodies = {key: body.but(name=_unless_a_files(body.name, scene)) for key, body in scene.bodies.items()}
    return scene.but(name=_unless_a_files(scene.name, scene), bodies=bodies, file_name="")


def _unless_a_files(name: str, source: Scene | Note) -> str:
    return "" if is_file_name(name, source.file_name) else name


def _footing(place: Placement) -> list[str]:
    return [key for key in (place.span, place.feature, place.threshold) if key]


def _is_unknown(scene: Scene, key: str) -> bool:
    span, piece = scene.spans.get(key), scene.features.get(key)
    return bool((span and not span.known) or (piece and (piece.secret or not scene.spans[piece.span].known)))


def _on_known_map(scene: Scene, known: Scene, place: Placement, seen: Collection[str]) -> Placement | None:
    """Someone in the air may be in a span of sky that only a secret island made."""
    if place.behind and place.behind not in seen:
        place = place.but(behind=None)
    if place.threshold and place.threshold not in known.features:
        place = place.but(threshold=None)
    if place.came_from and place.came_from not in known.spans:
        place = place.but(came_from=None)
    if known.has(place):
        return place
    at, skies = plane.position(scene, place), (span for span in known.spans.values() if span.sky and span.outline)
    sky = min(skies, key=lambda span: plane.distance(span.outline, at), default=None)
    return place.but(span=sky.id, at=at) if sky else None


def _shared(note: Note, scene: Scene, creatures: Collection[str]) -> Note:
    """A shared note without pins to what the players can't see."""
    here = note.scene == scene.id
    span = scene.spans.get(note.span or "") if here else None
    return note.but(
        title=_unless_a_files(note.title, note),
        file_name="",
        scene=note.scene if here else None,
        span=span.id if span and span.explored else None,
        creature=note.creature if note.creature in creatures else None,
    )


def _public(clocks: Mapping[str, Clock]) -> dict[str, Clock]:
    """The public clocks' faces, without what they will bring."""
    return {
        key: Clock(id=key, name=clock.name, segments=clock.segments, filled=clock.shown, ticks=clock.ticks)
        for key, clock in clocks.items()
        if not clock.secret
    }


def _known_palette(campaign: Campaign, scene: Scene) -> dict[str, OwnPiece]:
    """The GM's pieces that stand in plain sight under their own names."""
    seen = {(feature.picture, feature.name) for feature in scene.features.values()} if campaign.palette else set()
    return {key: piece for key, piece in campaign.palette.items() if (piece.picture, piece.name) in seen}


def players_view(play: Play) -> Play:
    """The party and the scene in view, as the players know them. Other scenes are left out."""
    campaign, scene = play.campaign, _seen_scene(play)
    creatures = {
        who: _known_creature(play, creature)
        for who, creature in campaign.creatures.items()
        if who in scene.placements or creature.side == "heroes"
    }
    for who in {unnumbered(each.name): who for who, each in creatures.items()}.values():
        if (name := _known_name(play, creatures[who])) != creatures[who].name:
            creatures[who] = creatures[who].but(name=name)
    islands = known_islands(campaign)
    scene = scene.but(island=play.scene.island if play.scene.island in islands else "")
    view: Campaign = campaign.but(
        islands=islands,
        vessels=known_vessels(campaign, islands),
        course=campaign.course if campaign.course in islands else "",
        creatures=creatures,
        **known_people(campaign, scene, islands),
        deleted_heroes={},
        goals=known_goals(campaign),
        xp_histories={who: row for who, row in campaign.xp_histories.items() if who in creatures},
        scenes={scene.id: scene},
        palette=_known_palette(campaign, scene),
        clocks=_public(campaign.clocks),
        notes={key: _shared(note, scene, creatures) for key, note in campaign.notes.items() if note.shared},
    )
    seen = Play(play.ruleset, notes_for_players(view), scene.id)
    seen.put(scene.but(rules=play.ruleset.players_scene(seen)))
    library = play.ruleset.players_library(seen)
    if prepared := [key for key, row in library.items() if isinstance(row.content, ActiveCondition | ChallengeEffect)]:
        library = without(library, *prepared)
    view = seen.campaign.but(library=library)
    # A building's effects may be aimed at anything.
    buildings = {key: without_unknown(each, view) for key, each in view.buildings.items() if each.service or each.raid}
    seen.campaign = view.but(buildings=view.buildings | buildings) if buildings else view
    return seen


def players_event(play: Play, event: Event) -> Event | None:
    """An event as the players read it, given the unfiltered play; None when they don't."""
    named = [who for who in (event.actor, *event.targets) if who]
    if event.private or any(play.staged(who) for who in named):
        return None
    placed = play.scene.placements
    if event.kind == "gm" and any(who not in placed for who in named):
        return None
    if event.kind == "move" and event.actor in placed and play.ruleset.unnoticed(play, event.actor):
        return None
    if not play.campaign.open_numbers:
        event = event.but(lines=tuple(line.but(text=line.safe) for line in event.lines if line.safe))
    if event.note and not ((note := play.campaign.notes.get(event.note)) and note.shared):
        event = event.but(note=None)
    if event.losses:
        event = event.but(losses=tuple(each for each in event.losses if not play.staged(each[0])))
    return _in_players_words(play, event) if event.mentions else event


def _is_unseen(play: Play, mention: Mention) -> bool:
    return mention.unseen or play.staged(mention.who)


def players_words(play: Play, text: str, mentions: Sequence[Mention]) -> str:
    """A text with each creature under the name that it has now, or as someone whom the players don't know."""

    def word(mention: Mention) -> str:
        now = play.campaign.creatures.get(mention.who)
        if _is_unseen(play, mention):
            return SOMEONE
        return _known_name(play, now) if now and (now.in_party or now.id in play.scene.placements) else mention.name

    return reworded(text, mentions, word)


def _in_players_words(play: Play, event: Event) -> Event:
    """A line about someone unseen is left out whole."""
    words = partial(players_words, play, mentions=event.mentions)
    seen = {each.name for each in event.mentions if not _is_unseen(play, each)}
    unseen = {each.who: each.name for each in event.mentions if each.name not in seen}
    lines = tuple(
        line.but(text=words(line.text), safe=line.safe and words(line.safe))
        for line in event.lines
        if not named_in([line.text], unseen)
    )
    return event.but(text=words(event.text), reading=words(event.reading), lines=lines, mentions=())


def players_request(play: Play, request: Request) -> Request:
    """A request in the players' words, given the unfiltered play."""
    if not request.mentions:
        return request
    words = partial(players_words, play, mentions=request.mentions)
    if isinstance(request, Roll):
        return replace(request, why=words(request.why), mentions=())
    options = tuple(
        replace(each, label=words(each.label), tip=words(each.tip), variant_label=words(each.variant_label))
        for each in request.options
    )
    question, pass_label = words(request.question), words(request.pass_label)
    return replace(request, question=question, pass_label=pass_label, options=options, mentions=())
