"""From an empty sky to a fight on an island, and back, by mouse and keyboard alone."""

from PySide6.QtCore import Qt

from tests.support.sketching import CTRL, oval, straight
from tests.support.window import click, click_token, drag
from vtt.model import Spot

Key = Qt.Key
NAMES = ["Terraces", "Skyharbor", "Street", "Market", "Temple", "Olive wood"]
PLACES = dict(zip(NAMES, [(1, 0), (1, 16), (16, -2), (16, 17), (31, 0), (31, 16)], strict=True))


def build(gm):
    gm.stroke(oval(16, 8, 24, 17))
    for line in (((-12, 8), (44, 8)), ((8, -13), (8, 29)), ((24, -13), (24, 29))):
        gm.stroke(straight(*line))
    gm.key(Key.Key_V)
    for name, point in PLACES.items():
        gm.double_click(point)
        gm.type(name)
    gm.click(PLACES["Street"])
    gm.wheel(PLACES["Street"], 1)
    gm.click(PLACES["Temple"])
    gm.key(Key.Key_PageUp)
    gm.key(Key.Key_PageUp)
    for kind in ("Stairs", "Threshold"):
        gm.click(gm.at((11, 7.6), 1))
        gm.choose(kind)
    for tool, point in (("crates", (-2, 12)), ("tower", (20, 20)), ("skyreme", (54, 12))):
        gm.take(tool)
        gm.click(point)
    gm.take("bridge")
    gm.stroke([(35, 12), (42, 12), (48, 12)])
    gm.take("hero")
    gm.click((44.5, 12))
    gm.take("foe")
    gm.click((58, 12))


def pass_every_prompt(gm):
    while gm.window.document.request:
        gm.key(Key.Key_Return)


def test_a_six_span_island_is_built_played_on_and_undone(sketch):
    gm = sketch(ruleset="skysea")
    window, document = gm.window, gm.window.document
    empty = document.campaign
    document.random.seed(3)
    build(gm)

    assert gm.said == []
    spans = {span.name: span for span in gm.ground}
    assert {name: gm.span_at(point).name for name, point in PLACES.items()} == {name: name for name in NAMES}
    assert [spans[name].level for name in NAMES] == [0, 0, 1, 0, 2, 0]
    stairs = gm.scene.link(spans["Street"].id, spans["Market"].id)
    assert (stairs.kind, gm.scene.features["gate"].link) == ("stairs", stairs.id)
    assert gm.piece("crates").cover
    assert gm.piece("tower").height == 2
    deck = spans["Skyreme deck"]
    assert gm.scene.link(deck.id, "bridge") and gm.scene.link("bridge", spans["Olive wood"].id)
    assert len(spans) == 8 and gm.scene.placements["hero"].span == "bridge"

    gm.key(Key.Key_B, CTRL)
    gm.map.fit()
    gm.map.settle()
    drag(gm.map, gm.map.token_centre("hero"), gm.map.spot_centre(Spot(span=deck.id)))
    pass_every_prompt(gm)
    assert gm.scene.placements["hero"].span == deck.id
    click_token(window, "hero")
    click_token(window, "foe")
    click(next(card for card in window.action_bar.cards if card.action and "Unarmed" in card.action.label))
    pass_every_prompt(gm)
    rolls = [logged.event for logged in document.log() if logged.event.dice]
    assert (rolls[0].actor, rolls[0].targets) == ("hero", ("foe",))

    while document.undo_label:
        gm.undo()
    assert document.campaign == empty
