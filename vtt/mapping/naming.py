"""Names and ids for new ground, until the GM gives better ones."""

import re

from vtt.model import Body, Scene, Span, fresh_id, with_rows
from vtt.words import numbered

_STEMS = {
    "grass": "Meadow",
    "forest": "Wood",
    "street": "Street",
    "stone": "Court",
    "sand": "Sands",
    "rock": "Crag",
    "dirt": "Yard",
    "water": "Pool",
    "deck": "Deck",
}


def stock_name(scene: Scene, ground: str) -> str:
    return numbered(_STEMS.get(ground, "Span"), {span.name for span in scene.spans.values()})


def has_stock_name(span: Span) -> bool:
    return re.fullmatch(rf"{_STEMS.get(span.ground, 'Span')}( \d+)?", span.name) is not None


def with_new_span(scene: Scene, like: Span, name: str | None = None) -> tuple[Scene, str]:
    """The scene with a copy of a span under a new id, and that id. Ids say nothing of names, which may be secret."""
    span = like.but(id=fresh_id("span", scene.spans), name=stock_name(scene, like.ground) if name is None else name)
    return scene.but(spans=with_rows(scene.spans, span)), span.id


def with_new_body(scene: Scene, like: Body | None = None) -> tuple[Scene, str]:
    like = like or Body(id="", name="Island")
    name = numbered(like.name, {body.name for body in scene.bodies.values()})
    body = like.but(id=fresh_id(like.kind, scene.bodies), name=name)
    return scene.but(bodies=with_rows(scene.bodies, body)), body.id
