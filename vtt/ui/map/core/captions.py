"""What the map says about things: in labels, in tooltips, and to a screen reader."""

from vtt.mapping.pieces import PIECES, terrain_words
from vtt.model import Feature, Note, Span, Spot
from vtt.ui.map.core.board import Board
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.tokens.painting import height_words
from vtt.words import one_line

_MOST_BADGES = 3


def joined(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def span_name(span: Span) -> str:
    return one_line(span.name) or ("Open sky" if span.sky else "Unnamed span" if span.explored else "Unexplored")


def span_status(span: Span) -> str:
    return joined("Secret" * span.secret, "" if span.explored else "Unexplored")


def span_height(span: Span) -> str:
    return "" if span.sky else height_words(span.level)


def lasting_in(board: Board, span: str) -> str:
    """A span's badges, but for the things that lie there."""
    return listed([badge.label for badge in board.span_badges.get(span, ()) if not badge.art])


def feature_name(feature: Feature) -> str:
    return one_line(feature.name) or (PIECES[feature.piece].name if feature.piece in PIECES else "Terrain")


def feature_title(feature: Feature, level: int) -> str:
    """A piece's name, and the elevation of its top or else what it is to the rules."""
    if feature.height:
        return joined(feature_name(feature), height_words(level + feature.height), by=" ")
    return joined(feature_name(feature), "threshold" if feature.threshold else "cover" if feature.cover else "")


def listed(labels: list[str]) -> str:
    more = len(labels) - _MOST_BADGES
    shown = [*labels[: _MOST_BADGES - 1], f"and {more + 1} more"] if more > 0 else labels
    return "\n".join(map(one_line, shown))


def conditions(board: Board, who: str) -> str:
    return listed(["Unseen"] * board.looks[who].unseen + [badge.label for badge in board.badges.get(who, ())])


def note_title(note: Note) -> str:
    return one_line(note.title) or "Untitled note"


def spot_words(board: Board, spot: Spot) -> str:
    """'On Watchtower ▲2', 'In Gate', 'Over Market ▲3', 'Market'."""
    span, features = board.scene.spans[spot.span], board.scene.features
    height = height_words(span.level + spot.height)
    if spot.feature in features:
        return joined("On", feature_name(features[spot.feature]), height, by=" ")
    if spot.threshold in features:
        return joined("In", feature_name(features[spot.threshold]), by=" ")
    return joined("Over" if spot.height > 0 and not span.sky else "", span_name(span), height, by=" ")


def footing(board: Board, who: str) -> str:
    """Where a creature is, if that is more than on the ground."""
    place = board.scene.placements[who]
    return spot_words(board, place) if place.feature or place.threshold or place.height else ""


def about_token(board: Board, who: str) -> str:
    """The caption beside the target, or beside anyone while all labels show."""
    relation = board.relation(who) if who != board.target and not board.building else ""
    where = footing(board, who) if who == board.target or board.homes[who].aloft else ""
    return joined(relation, where, conditions(board, who), by="\n")


def state_of(board: Board, who: str, rules: bool = True) -> list[str]:
    """A line for a creature's numbers, and one for each badge, perhaps with its rule."""
    summary = board.summary(who)
    meters = [each for each in (summary.life, *summary.meters) if each]
    return [
        joined(*(f"{each.label} {each.value}" + ("" if each.most is None else f"/{each.most}") for each in meters)),
        *(joined(badge.label, badge.tip * rules, by=": ") for badge in summary.badges),
    ]


def about_creature(board: Board, who: str) -> str:
    return joined(
        joined(board.play.name(who), "unseen by the players" * board.looks[who].unseen),
        joined(spot_words(board, board.scene.placements[who]), board.relation(who)),
        *state_of(board, who),
        by="\n",
    )


def about_selection(board: Board) -> str:
    """The selection in words, for a screen reader."""
    if board.selected is None:
        return f"{len(board.homes)} creatures. N selects the next, T targets the next, and W moves."
    target = board.target and f"Target: {about_creature(board, board.target)}"
    return joined(f"Selected: {about_creature(board, board.selected)}", target or "", by="\n")


def about(board: Board, pointer: Pointer) -> str:
    """The tooltip for whatever is under the pointer."""
    scene = board.scene
    if pointer.creature:
        return about_creature(board, pointer.creature)
    if pointer.feature:
        feature = scene.features[pointer.feature]
        return joined(f"{feature_name(feature)}: {terrain_words(feature)}", "secret" * feature.secret)
    if pointer.link and ((link := scene.links[pointer.link]).kind != "open" or link.door or link.secret):
        what = f"{link.door} door" if link.door else "way" if link.kind == "open" else link.kind
        ends = f"between {span_name(scene.spans[link.a])} and {span_name(scene.spans[link.b])}"
        return joined(f"{what.capitalize()} {ends}", "secret" * link.secret)
    if pointer.span is None:
        return ""
    span, share = scene.spans[pointer.span], board.heat.get(pointer.span)
    return joined(
        joined(
            span_name(span),
            f"level {span.level}",
            "secret" * span.secret,
            "" if span.explored or not span.name else "unexplored",
        ),
        *(joined(badge.label, badge.tip, by=": ") for badge in board.span_badges.get(span.id, ())),
        "" if share is None else joined(board.heat_caption, f"{share:.0%}", by=": "),
        by="\n",
    )
