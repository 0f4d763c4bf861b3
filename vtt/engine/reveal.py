"""Secrets that play gives away."""

from vtt.engine.play import Play
from vtt.model import Campaign, with_rows


def _explore(play: Play, span_id: str) -> None:
    span = play.scene.spans[span_id]
    if span.secret or not span.explored:
        play.put(play.scene.but(spans=with_rows(play.scene.spans, span.but(explored=True, secret=False))))


def bring_into_view(play: Play, who: str) -> None:
    """Reveal a staged creature, and the span that it is in."""
    play.put(play.place(who).but(unseen=False))
    _explore(play, play.place(who).span)


def reveal_attacker(play: Play, involved: tuple[str, ...]) -> None:
    """A staged creature that acts on the party, or is acted on by it, comes into view with its span."""
    staged = [who for who in involved if play.staged(who)]
    if staged and any(play.creature(who).in_party for who in involved):
        for who in staged:
            if not play.creature(involved[0]).in_party:
                play.spring_ambush(who)
            bring_into_view(play, who)


def explore_entered(play: Play, before: Campaign) -> None:
    """Reveal each span that one of the party has just entered."""
    earlier = before.scenes.get(play.scene_id)
    was = earlier.placements if earlier else {}
    for who, place in play.scene.placements.items():
        old = was.get(who)
        if old is not place and (old is None or old.span != place.span) and play.creature(who).in_party:
            _explore(play, place.span)
