"""A small hilly scene in the tiny game, and views of it with no window round them."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.tiny import Pluck
from vtt.mapping.geometry.survey import survey
from vtt.mapping.pieces import deck_outline, feature_of
from vtt.model import Body, Campaign, Creature, Placement, Scene, Span, with_rows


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
