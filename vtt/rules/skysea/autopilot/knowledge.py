"""The table as one creature knows it. Plans are made on this, and never on the true one."""

from vtt.engine import Play
from vtt.engine.commands.creatures import lift
from vtt.engine.secrets import players_view
from vtt.rules.skysea.combat.state import find, stop_where


def _has_secrets(play: Play) -> bool:
    scene = play.scene
    if not play.narrate:
        return not play.campaign.open_numbers
    unseen = any(place.unseen for place in scene.placements.values())
    return not play.campaign.open_numbers or unseen or not all(span.known for span in scene.spans.values())


def known_to(play: Play, who: str) -> Play:
    """The party knows what the players know, and nobody knows where those are who hide from them."""
    creature = play.creature(who)
    view = (players_view(play) if creature.in_party and _has_secrets(play) else play).fork()
    hiding = {row.on for row in find(view, "hidden", by=who)}
    if creature.in_party:
        hiding |= {other for other, place in view.scene.placements.items() if place.unseen and view.staged(other)}
    if hiding:
        stop_where(view, lambda row: row.on in hiding or row.by in hiding)
        for other in sorted(hiding):
            view.put(lift(view.scene, other))
    return view
