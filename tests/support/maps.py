"""Two small scenes in the tiny game: a hill, and a village with floors, a gate and a bridge."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.tiny import Pluck
from vtt.geometry.survey import survey
from vtt.mapping.pieces import deck_outline, feature_of
from vtt.model import Body, Campaign, Creature, Link, Placement, Scene, Span, link_id, with_rows


def _span(name, x, y, level=0, ground="grass"):
    outline = ((x, y), (x + 16, y), (x + 16, y + 16), (x, y + 16))
    return Span(id=name, name=name.title(), body="isle", level=level, ground=ground, outline=outline)


def hill(crowd=0):
    """West to east: a yard with a tower, a lane with a house, and a crag 3 up. A pit lies north of the crag."""
    spans = [
        _span("yard", 0, 0),
        _span("lane", 16, 0, ground="street"),
        _span("crag", 32, 0, 3, "rock"),
        _span("pit", 32, -16, ground="dirt"),
        Span(id="deck", name="Deck", body="ship", level=2, ground="deck", outline=deck_outline("skyreme", (-16, 8))),
    ]
    places = [
        Placement(id="ash", span="yard", at=(4, 12)),
        Placement(id="birch", span="lane", at=(20, 12)),
        Placement(id="crow", span="lane", at=(29, 13), height=4, stance="flying"),
        Placement(id="dock", span="pit", at=(40, -3)),
        *(Placement(id=f"elm-{n:03}", span="yard") for n in range(crowd)),
    ]
    scene = Scene(
        id="hill",
        name="The hill",
        bodies=with_rows({}, Body(id="isle"), Body(id="ship", kind="skyreme")),
        spans=with_rows({}, *spans),
        features=with_rows(
            {}, feature_of("tower", "tower", "yard", (11, 5)), feature_of("house", "house", "lane", (24, 4))
        ),
        placements=with_rows({}, *places),
    )
    creatures = [
        Creature(id=each.id, name=each.id.title().replace("-", " "), sheet=Pluck(), side="heroes" if n == 0 else "foes")
        for n, each in enumerate(places)
    ]
    return Campaign(ruleset="tiny", creatures=with_rows({}, *creatures), scenes={"hill": survey(scene)})


def box(name, x, y, wide, deep, **more):
    outline = ((x, y), (x + wide, y), (x + wide, y + deep), (x, y + deep))
    return Span(id=name, **{"name": name.title(), "body": "isle", "outline": outline, **more})


def way(a, b, start, end, **more):
    return Link(id=link_id(a, b), a=a, b=b, added=True, border=(start, end), **more)


def village(*more, without=(), open_sky=True):
    """A green and a market, with a gate between them, and a bridge to an islet. A reef lies far to the north."""
    spans = [
        box("green", 0, 0, 18, 22),
        box("market", 18, 0, 20, 22, ground="street"),
        box("crag", 18, -14, 20, 14, level=2, ground="rock"),
        box("islet", 54, 4, 13, 14, body="islet"),
        box("reef", 4, -52, 13, 12, body="reef", ground="sand"),
        box("bridge", 38, 9.5, 16, 3, body=None, bridge=True, ground="deck"),
        box("cellar", 22, 6, 13, 12, level=-1, roofed=True, ground="stone"),
        box("hall", 2, 3, 10, 8, roofed=True, ground="deck"),
        box("loft", 2, 3, 10, 8, level=1, roofed=True, ground="deck"),
        Span(
            id="basket",
            name="Basket",
            body="balloon",
            level=1,
            ground="deck",
            outline=deck_outline("balloon", (-10, 14)),
        ),
    ]
    links = [
        way("market", "cellar", (25, 15), (25, 15), kind="stairs"),
        way("green", "hall", (7, 12), (7, 10), door="shut"),
        way("hall", "loft", (4, 5), (4, 5), kind="ladder"),
    ]
    homes = {"ash": "market", "birch": "cellar", "cedar": "loft", "dock": "bridge", "elm": "reef", "fir": "basket"}
    spans = with_rows({}, *(each for each in (*spans, *more) if isinstance(each, Span) and each.id not in without))
    bodies = (
        Body(id=key, kind="balloon" if key == "balloon" else "island")
        for key in {s.body for s in spans.values()}
        if key
    )
    gate = feature_of("gate", "gate", "market", (19, 15)).but(angle=90.0, link=link_id("green", "market"))
    house = feature_of("house", "house", "islet", (62, 8)).but(angle=90.0)
    scene = Scene(
        id="village",
        name="The village",
        open_sky=open_sky,
        bodies=with_rows({}, *bodies),
        spans=spans,
        links=with_rows(
            {}, *(each for each in (*links, *more) if isinstance(each, Link) and {each.a, each.b} <= spans.keys())
        ),
        features=with_rows({}, *(each for each in (gate, house) if each.span in spans)),
        placements=with_rows({}, *(Placement(id=who, span=span) for who, span in homes.items() if span in spans)),
    )
    creatures = [
        Creature(id=who, name=who.title(), sheet=Pluck(), side="heroes" if who == "ash" else "foes")
        for who in scene.placements
    ]
    return Campaign(ruleset="tiny", creatures=with_rows({}, *creatures), scenes={"village": survey(scene)})


def wheel(view, at, notches, button=Qt.MouseButton.NoButton):
    turn = QPointF(0, 120 * notches).toPoint()
    event = QWheelEvent(
        QPointF(at),
        QPointF(view.mapToGlobal(at)),
        turn * 0,
        turn,
        button,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view, event)
