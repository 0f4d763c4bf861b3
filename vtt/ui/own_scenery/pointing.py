"""Which road, lettering or stroke is under the pointer, and a line as the hand draws it."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF

from vtt.geometry import plane
from vtt.model import Scene
from vtt.model.scenery import Marking
from vtt.ui import theme
from vtt.ui.map.input.tool import Pointer
from vtt.ui.own_scenery.marked import lettering_shape


def level_of(scene: Scene, marking: Marking, span: str) -> int:
    return scene.spans[span].level if span in scene.spans else marking.level


def _is_at(scene: Scene, marking: Marking, pointer: Pointer) -> bool:
    view, here = pointer.view, pointer.position
    if marking.kind == "lettering":
        at = QPointF(*pointer.plan_at(level_of(scene, marking, marking.span)))
        return (not marking.span or view.shows(marking.span)) and lettering_shape(marking).boundingRect().contains(at)
    shown = ((span, at) for span, at in marking.points if not span or view.shows(span))
    line = [view.to_screen(at, level_of(scene, marking, span)) for span, at in shown]
    reach = max(theme.px(7), marking.width * view.scale / 2)
    if marking.kind == "road" or len(line) < 2:
        return any(QLineF(at, here).length() <= reach for at in line)
    xy = here.x(), here.y()
    return math.dist(plane.nearest_on(pairwise((at.x(), at.y()) for at in line), xy), xy) <= reach


def markings_at(scene: Scene, pointer: Pointer, kinds: Container[str]) -> Iterator[Marking]:
    """The uppermost first."""
    for kind in ("stroke", "lettering", "road") if not pointer.view.side else ():
        found = (each for each in reversed(scene.markings.values()) if each.kind == kind and kind in kinds)
        yield from (each for each in found if _is_at(scene, each, pointer))


def smoothed(line: list[QPointF]) -> list[QPointF]:
    """A hand's line with its corners cut twice."""
    for _ in range(2 if len(line) > 2 else 0):
        line = [line[0], *(a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)), line[-1]]
    return line
