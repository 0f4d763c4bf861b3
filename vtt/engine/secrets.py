"""What the players may know. Their views and exports are drawn from a filtered copy, never from the campaign."""

from collections.abc import Collection, Mapping

from vtt.engine.events import Event, plain
from vtt.engine.play import Play
from vtt.model import Campaign, Clock, Creature, Note, Scene


def _known_creature(play: Play, creature: Creature) -> Creature:
    shown = play.ruleset.players_creature(play, creature.id) if creature.sheet else creature
    if creature.in_party:
        return shown.but(notes="", temperament="")
    if "all" not in creature.revealed:
        shown = shown.but(notes="", belongings=())
    return shown.but(orders={}, temperament="")


def _seen_scene(play: Play) -> Scene:
    scene = play.scene
    seen = {
        who: place.but(unseen=False)
        for who, place in scene.placements.items()
        if play.creature(who).in_party or not (play.staged(who) or play.ruleset.unnoticed(play, who))
    }
    scene = scene.but(
        placements={who: place if place.behind in seen else place.but(behind=None) for who, place in seen.items()}
    )
    dark = {span.id for span in scene.spans.values() if not span.explored and not span.sky}
    if not dark:
        return scene
    # The party's own footing is known, even where the GM has marked the span unexplored.
    used = {feature for place in seen.values() for feature in (place.feature, place.threshold)}
    return scene.but(
        spans={key: span.but(name="", ground="rock") if key in dark else span for key, span in scene.spans.items()},
        links={key: link.but(kind="open") if {link.a, link.b} <= dark else link for key, link in scene.links.items()},
        features={key: each for key, each in scene.features.items() if each.span not in dark or key in used},
    )


def _shared(note: Note, scene: Scene, creatures: Collection[str]) -> Note:
    """A shared note without pins to what the players can't see."""
    here = note.scene == scene.id
    span = scene.spans.get(note.span or "") if here else None
    return note.but(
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


def players_view(play: Play) -> Play:
    """The party and the scene in view, as the players know them. Other scenes are left out."""
    campaign, scene = play.campaign, _seen_scene(play)
    scene = scene.but(clocks=_public(scene.clocks), triggers={})
    creatures = {
        who: _known_creature(play, creature)
        for who, creature in campaign.creatures.items()
        if who in scene.placements or creature.side == "heroes"
    }
    view: Campaign = campaign.but(
        creatures=creatures,
        scenes={scene.id: scene},
        clocks=_public(campaign.clocks),
        notes={key: _shared(note, scene, creatures) for key, note in campaign.notes.items() if note.shared},
    )
    seen = Play(play.ruleset, view, scene.id)
    seen.put(scene.but(rules=play.ruleset.players_scene(seen)))
    seen.campaign = seen.campaign.but(library=play.ruleset.players_library(seen))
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
    if play.campaign.open_numbers:
        return event
    return event.but(lines=tuple(plain(line.safe) for line in event.lines if line.safe))
