"""What a campaign holds, in terms that don't depend on its format."""

import hashlib

from vtt.engine import Choose


def facts(document):
    campaign, request = document.campaign, document.request
    return {
        "name": campaign.name,
        "scene in view": document.play().scene.name,
        "players": [player.name for player in campaign.players.values()],
        "roster": [f"{creature.name} ({creature.side})" for creature in campaign.creatures.values()],
        "library": [entry.id for entry in campaign.library.values()],
        "notes": {note.title: _digest(note.text.encode()) for note in campaign.notes.values()},
        "pictures": [_digest(document.picture(name)) for name in document.store.picture_names()],
        "scenes": {scene.name: _scene(document, scene) for scene in campaign.scenes_in_order()},
        "steps": [step.label for step in document.steps()],
        "redo": document.redo_label,
        "futures": [future.steps for future in document.futures()],
        "asked": sorted({option.by for option in request.options}) if isinstance(request, Choose) else None,
    }


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _scene(document, scene):
    play = document.play(scene.id)
    # A bridge counts as the one link that it was in format 1, not as a span with two links and a threshold.
    spans = [span for span in scene.spans.values() if not span.bridge]
    bridges = len(scene.spans) - len(spans)
    return {
        "spans": ", ".join(f"{span.name} {span.level}" for span in spans if not span.sky),
        "counts": f"{len(spans)} spans, {len(scene.links) - bridges} links, {len(scene.features) - bridges} features",
        "backdrop": scene.backdrop and f"{scene.backdrop.width} × {scene.backdrop.height}",
        "creatures": [_creature(play, creature) for creature in play.present()],
        # A waiting action's entries are written afresh by the rules of the day.
        "log": [logged.event.text for logged in document.log(scene=scene.id) if logged.step],
    }


def _creature(play, creature):
    place = play.place(creature.id)
    life = play.ruleset.life(play, creature.id) if creature.sheet else None
    return f"{creature.name} in {place.span} at height {place.height}, with {life}"
