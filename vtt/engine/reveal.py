"""Secrets that play gives away."""

from vtt.engine.play import Play
from vtt.model import Campaign, Placement, with_rows


def _explore(play: Play, place: Placement, came_from: str = "") -> None:
    """Make known the span that someone is in, the piece that they are on, and the way that they came by."""
    scene = play.scene
    span, piece, link = scene.spans[place.span], scene.feature_at(place), scene.link(came_from, place.span)
    if not span.known:
        play.put(play.scene.but(spans=with_rows(scene.spans, span.but(explored=True, secret=False))))
    if piece and piece.secret:
        play.put(play.scene.but(features=with_rows(scene.features, piece.but(secret=False))))
    if link and link.secret and not link.is_wall and place.stance == "standing":
        play.put(play.scene.but(links=with_rows(scene.links, link.but(secret=False))))


def bring_into_view(play: Play, who: str) -> None:
    """Reveal a staged creature, and the span that it is in."""
    play.put(play.place(who).but(unseen=False))
    _explore(play, play.place(who))


def reveal_attacker(play: Play, involved: tuple[str, ...]) -> None:
    """A staged creature that acts on the party, or is acted on by it, comes into view with its span."""
    staged = [who for who in involved if play.staged(who)]
    if staged and any(play.creature(who).in_party for who in involved):
        for who in staged:
            if not play.creature(involved[0]).in_party:
                play.spring_ambush(who)
            bring_into_view(play, who)


def copy_is_unseen(play: Play, original: Placement, span: str) -> bool:
    """Whether a copy must be unseen in a span: also where only its original's place keeps that from the players."""
    return original.unseen or (play.staged(original.id) and play.scene.spans[span].known)


def _piece(place: Placement) -> str | None:
    return place.feature or place.threshold


def explore_entered(play: Play, before: Campaign) -> None:
    """Reveal each place that one of the party has just entered."""
    earlier = before.scenes.get(play.scene_id)
    was = earlier.placements if earlier else {}
    for who, place in play.scene.placements.items():
        old = was.get(who)
        moved = old is not place and (old is None or old.span != place.span or _piece(old) != _piece(place))
        if moved and play.creature(who).in_party:
            _explore(play, place, old.span if old else "")
