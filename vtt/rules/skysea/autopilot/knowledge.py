"""The table as one creature knows it. Plans are made on this, and never on the true one."""

from vtt.engine import Play
from vtt.engine.commands.creatures import lift
from vtt.engine.secrets import players_view
from vtt.rules.skysea.combat.state import find, stop_where


def _has_secrets(play: Play) -> bool:
    scene = play.scene
    return (
        not play.campaign.open_numbers
        or any(place.unseen for place in scene.placements.values())
        or (play.narrate and not all(span.known for span in scene.spans.values()))
    )


def known_to(play: Play, who: str) -> Play:
    """The party knows what the players know, and nobody knows where those are who hide from them."""
    creature = play.creature(who)
    view = (players_view(play) if creature.in_party and _has_secrets(play) else play).fork()
    if hiding := {row.on for row in find(view, "hidden", by=who)}:
        stop_where(view, lambda row: row.on in hiding or row.by in hiding)
        for other in sorted(hiding):
            view.put(lift(view.scene, other))
    return view
