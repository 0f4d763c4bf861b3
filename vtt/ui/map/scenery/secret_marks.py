"""How the GM is shown what the players don't know: stripes on the unexplored, and violet dashes round secrets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush

from vtt.model import Link, Span
from vtt.ui.map.core.camera import turned
from vtt.ui.map.scenery.faces import Face, Floor, SceneryItem, Stroke, polygon_of
from vtt.ui.map.scenery.land import Setting
from vtt.ui.map.scenery.paints import SECRET, SHADOW, brush, pen, tint
from vtt.ui.map.scenery.sketch import circle

_DASHES = (2.0, 1.4)


def _dashed(shape: Floor, unit: float) -> list[Face]:
    return [
        Floor(shape.shape, shape.z, brush("#7845b8", 0.28), pen(SHADOW, 0.5 * unit, 0.6)),
        Floor(shape.shape, shape.z, edge=pen(SECRET, 0.28 * unit, 1.0, _DASHES)),
    ]


def veil(span: Span, surface: SceneryItem, setting: Setting) -> SceneryItem:
    """What lies over the surface of a secret or unexplored span."""
    top, item = surface.top, SceneryItem(surface.z + 0.045, surface.v)
    assert top
    if span.secret:
        item.faces += _dashed(top, setting.unit)
    if not span.explored:
        stripes = QBrush(tint("#1c2330", 0.55), Qt.BrushStyle.BDiagPattern)
        item.faces += [Floor(top.shape, top.z, paint) for paint in (brush("#46506b", 0.3), stripes)]
    item.rough.append(item.faces[0])
    return item.close(0.3 * setting.unit)


def ring(thing: SceneryItem, setting: Setting) -> SceneryItem:
    """Round the foot of a secret piece, door or ladder."""
    left, right, far, near, _, _ = thing.box
    shape = polygon_of(circle((left + right) / 2, (far + near) / 2, min((right - left) * 0.55, 5 * setting.unit), 24))
    item = SceneryItem(thing.z, thing.v - 0.01, faces=_dashed(Floor(shape, thing.z), setting.unit))
    item.rough.append(item.faces[0])
    return item.close(0.3 * setting.unit)


def border(link: Link, level: int, setting: Setting) -> SceneryItem:
    """Along a secret link that has nothing built on it."""
    line = [(*turned(point, setting.turn), level * setting.rise) for point in link.border]
    strokes = (pen(SHADOW, 0.7 * setting.unit, 0.6), pen(SECRET, 0.45 * setting.unit, 1.0, _DASHES))
    item = SceneryItem(line[0][2] + 0.07, line[0][1], faces=[Stroke(line, each) for each in strokes])
    item.rough = item.faces
    return item.close(0.4 * setting.unit)
