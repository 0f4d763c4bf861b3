"""Whatever the GM does with whichever tool, the scene stays valid and undo takes it all back."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.support.building import terrace
from tests.support.sketching import CTRL, NONE, SHIFT
from vtt.mapping.faults import faults

Key = Qt.Key
KEYS = [
    *((key, NONE) for key in (Key.Key_Delete, Key.Key_Return, Key.Key_Left, Key.Key_PageUp, Key.Key_PageDown)),
    *((key, NONE) for key in (Key.Key_R, Key.Key_X, Key.Key_M, Key.Key_H, Key.Key_G, Key.Key_Escape, Key.Key_Period)),
    *((key, CTRL) for key in (Key.Key_C, Key.Key_V, Key.Key_D, Key.Key_I, Key.Key_Z, Key.Key_Y, Key.Key_T)),
]


def gesture(gm, random):
    view = gm.side if random.random() < 0.2 else gm.map
    points = [QPoint(int(view.width() * random.uniform(0.2, 0.8)), int(view.height() * random.uniform(0.2, 0.7)))]
    for _ in range(random.randint(1, 5)):
        points.append(points[-1] + QPoint(random.randint(-70, 70), random.randint(-50, 50)))
    gm.take(random.choice([*gm.build_mode.toolbox.tiles, *["select"] * 12, "draw", "stamp", "cut", "island"]))
    gm.hover(points[0])
    modifier = SHIFT if random.random() < 0.15 else NONE
    if random.random() < 0.5:
        gm.click(points[0], modifier, view)
    else:
        gm.stroke(points, modifier, view)
    for _ in range(2):
        if menu := QApplication.activePopupWidget():
            gm.choose(random.choice([action.text() for action in menu.actions() if action.text()]))
        gm.map.setFocus()
        gm.key(*random.choice(KEYS))
    if menu := QApplication.activePopupWidget():
        gm.choose(menu.actions()[0].text())


@pytest.mark.parametrize(("seed", "ruleset"), [(1, "skysea"), (2, "ardor")])
def test_random_gestures(sketch, seed, ruleset):
    gm, random = sketch(terrace(), ruleset), Random(seed)
    document = gm.window.document
    start = document.campaign
    for _ in range(15):
        gesture(gm, random)
        while document.request:
            document.answer(random.choice([document.request.default, document.request.options[0].id]))
        assert faults(gm.scene, document.campaign.creatures) == []
    assert document.campaign != start
    while document.undo_label:
        document.undo()
    assert document.campaign == start
