from itertools import combinations

import pytest

from vtt.model import Scene, Span
from vtt.model.graph import graph_of
from vtt.storage.samples import sample


def test_two_decks_over_one_street_are_a_step_apart():
    spans = [Span(id="street"), *(Span(id=deck, level=3, over=("street",)) for deck in ("bow", "stern"))]
    spans.append(Span(id="balloon", level=5, over=("bow",)))
    graph = graph_of(Scene(id="port", spans={span.id: span for span in spans}))
    assert [graph.steps("bow", other) for other in ("street", "balloon", "stern")] == [0, 0, 1]
    assert graph.steps("balloon", "street") == graph.steps("street", "balloon") == 0


@pytest.mark.parametrize("name", ["crash", "harbor", "finale"])
def test_spans_on_one_level_are_never_one_place(name):
    scene = sample("skysea").scenes[name]
    graph = graph_of(scene)
    for a, b in combinations(scene.ground_spans(), 2):
        assert graph.steps(a.id, b.id) == graph.steps(b.id, a.id)
        assert a.level != b.level or graph.steps(a.id, b.id) != 0


def test_equal_maps_share_a_graph_and_others_do_not():
    scene = sample("skysea").scenes["harbor"]
    copy = Scene.model_validate(scene.model_dump(mode="json"))
    link = next(iter(scene.links.values()))
    walled = scene.but(links=scene.links | {link.id: link.but(kind="wall")})
    assert graph_of(copy) is graph_of(scene)
    assert graph_of(walled).ways(link.a)[link.b].is_wall
    assert not graph_of(scene).ways(link.a)[link.b].is_wall
