"""What stands in while the camera moves."""

from PySide6.QtCore import QPointF

from tests.support.window import settle
from vtt.document import Document
from vtt.storage.samples import first_scene, sample
from vtt.ui.map.plan import view as plan_view
from vtt.ui.shell.window import MainWindow


def test_panels_look_the_same_while_the_map_moves_and_follow_the_table_at_once(qtbot, monkeypatch):
    monkeypatch.setattr(plan_view, "_REST_MS", 60_000)
    campaign = sample("skysea")
    window = MainWindow(Document.in_memory(campaign, first_scene(campaign))).appear()
    settle()
    view, (who, card) = window.map_view, next(iter(window.tracker.heroes.buttons.items()))
    window.seat.select(None)
    settle()

    def face():
        corner = card.mapTo(view, card.rect().topLeft())
        return view.grab(card.rect().translated(corner).adjusted(10, 0, -10, 0)).toImage()

    still = face()
    for _ in range(3):
        view.set_camera(view.lens.panned(QPointF(30, 10)))
    assert window.tracker.graphicsEffect() and face() == still
    window.seat.select(who)
    assert face() != still
    view.zoom(1.2)
    view.settle()
    assert not any(panel.graphicsEffect() for panel in view.overlays)
    window.close()
