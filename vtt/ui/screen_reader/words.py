"""What is on the maps, in words to be heard. They come from a seat's own board and chart, and so keep its secrets."""

import re

from vtt.engine.realm.chart import ChartedIsland
from vtt.model import Span
from vtt.ui.map.core import captions
from vtt.ui.map.core.board import Board

_SIDES = {"heroes": "hero", "allies": "ally", "foes": "foe"}
_SIGNS = {"▲": "at height ", "▼": "at height −", " · ": ", "}


def spoken(*lines: str) -> str:
    """Sentences, with words in place of the map's signs."""
    text = re.sub("|".join(_SIGNS), lambda found: _SIGNS[found[0]], "\n".join(lines))
    return " ".join(line + "." * (line[-1] not in ".?!:") for line in map(str.strip, text.split("\n")) if line)


def creature_name(board: Board, who: str) -> str:
    """'Wandu, hero, selected, has acted, On Watchtower at height 2.'"""
    side, look = board.play.creature(who).side, board.looks[who]
    return spoken(
        captions.joined(
            board.play.name(who),
            _SIDES.get(side or "", side or ""),
            "selected" * (who == board.selected or who in board.group),
            "target" * (who == board.target),
            "down" * look.down,
            "has acted" * look.acted,
            "unseen by the players" * look.unseen,
            captions.spot_words(board, board.scene.placements[who]),
        )
    )


def span_name(span: Span) -> str:
    status = captions.span_status(span) if span.name else "Secret" * span.secret
    return spoken(captions.joined(captions.span_name(span), "span", f"level {span.level}", status))


def about_span(board: Board, span: Span) -> str:
    """Who and what is in it, and the ways out."""
    scene = board.scene
    here = [board.play.name(place.id) for place in scene.placements.values() if place.span == span.id]
    pieces = [
        captions.feature_title(each, span.level) + " (secret)" * each.secret for each in scene.features_in(span.id)
    ]
    ways = []
    for other, link in board.play.graph.ways(span.id).items():
        how = captions.joined(
            f"{link.door} door" if link.door else link.kind * (link.kind != "open"), "secret" * link.secret
        )
        ways.append(captions.span_name(scene.spans[other]) + f" ({how})" * bool(how))
    lists = {"Here": here, "Terrain": pieces, "Next to": list(dict.fromkeys(ways))}
    return spoken(
        *(f"{title}: {'; '.join(some)}" for title, some in lists.items() if some),
        *(captions.joined(badge.label, badge.tip, by=": ") for badge in board.span_badges.get(span.id, ())),
    )


def island_name(each: ChartedIsland) -> str:
    return spoken(captions.joined(each.island.title, each.words))
