"""What an edit would do, shown before the button is let go."""

from functools import cached_property

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from vtt.errors import UserError
from vtt.geometry import plane
from vtt.mapping.edits.base import MapEdit, in_words
from vtt.mapping.edits.resettle import followed
from vtt.mapping.floors import ground_at
from vtt.model import Scene, Span
from vtt.ui import theme
from vtt.ui.build import art, drawing
from vtt.ui.build.state import BuildState
from vtt.ui.map.input.tool import Projection, polygon
from vtt.ui.map.scenery.paints import ground_colour, tint

_MOST_DRAWN = 6
"""More pieces than this are shown as dots, to keep a drag quick."""


class EditPreview:
    """The edit is tried when it is first painted, so a quick drag pays only for the frames that are seen."""

    def __init__(self, build: BuildState, edit: MapEdit) -> None:
        self.build, self.edit, self.scene = build, edit, build.scene

    @cached_property
    def _tried(self) -> tuple[Scene, str]:
        try:
            with in_words():
                return followed(self.scene, self.edit.applied_to(self.scene)), ""
        except UserError as error:
            return self.scene, str(error)

    @property
    def refusal(self) -> str:
        return self._tried[1]

    def paint(self, painter: QPainter, view: Projection) -> None:
        scene, draft = self.scene, self._tried[0]
        changed = [span for span in draft.spans.values() if span is not scene.spans.get(span.id) and span.outline]
        for span in sorted(changed, key=lambda span: span.level):
            drawing.patch(painter, self._shape(view, span), drawing.HOVERED, tint(ground_colour(span.ground), 0.7))
        if view.side:
            return
        for span in [span for span in changed if not span.host][:_MOST_DRAWN]:
            self._paint_plumb_line(painter, view, span)
        self._paint_links(painter, view, draft)
        self._paint_pieces(painter, view, draft)
        for place in draft.placements.values():
            if place is not scene.placements.get(place.id) and draft.has(place):
                at = view.to_screen(plane.position(draft, place), draft.elevation(place))
                drawing.ring(painter, at, theme.px(10), drawing.HOVERED)

    def _paint_links(self, painter: QPainter, view: Projection, draft: Scene) -> None:
        """The links that change, and the ladders and bridges that would part."""
        scene = self.scene
        for link in draft.links.values():
            if link != scene.links.get(link.id) and link.a in draft.spans and link.b in draft.spans:
                drawing.line(painter, drawing.link_line(view, draft, link), drawing.CHOSEN, 4)
        for link in scene.links.values():
            if link.added and link.id not in draft.links and link.kind in ("ladder", "stairs", "bridge"):
                ends = [draft.spans.get(end) for end in (link.a, link.b)]
                if all(end and not (end.host or end.bridge) for end in ends):
                    drawing.warning(painter, drawing.link_middle(view, scene, link), f"{link.kind.capitalize()}: parts")
        for span in scene.spans.values():
            if span.bridge and span.id not in draft.spans:
                drawing.patch(painter, polygon(view, span.outline, span.level), drawing.WRONG)
                drawing.warning(painter, view.to_screen(plane.middle(span.outline), span.level), "The bridge parts")

    def _paint_plumb_line(self, painter: QPainter, view: Projection, span: Span) -> None:
        """A tilted view can't tell high from far, so ground that is above other ground shows where."""
        heart = plane.middle(span.outline)
        below = (other for other in ground_at(self._tried[0], heart) if other.level < span.level)
        if under := next(below, None):
            foot = view.to_screen(heart, under.level)
            drawing.patch(
                painter, polygon(view, span.outline, under.level), drawing.HOVERED, tint(drawing.DARK, 0.3), 1
            )
            drawing.line(painter, [view.to_screen(heart, span.level), foot], drawing.HOVERED, 1, Qt.PenStyle.DashLine)
            drawing.pill(painter, foot, f"Over {under.name}", size=10)

    def _shape(self, view: Projection, span: Span) -> QPolygonF:
        if not view.side:
            return polygon(view, span.outline, span.level)
        old = self.scene.spans.get(span.id)
        if old is None:
            return QPolygonF(polygon(view, span.outline, span.level).boundingRect().adjusted(0, 0, 0, theme.px(10)))
        rise = view.to_screen((0, 0), span.level).y() - view.to_screen((0, 0), old.level).y()
        return view.span_shape(span.id).translated(QPointF(0, rise))

    def _paint_pieces(self, painter: QPainter, view: Projection, draft: Scene) -> None:
        pieces = [piece for piece in draft.features.values() if piece != self.scene.features.get(piece.id)]
        pieces = [piece for piece in pieces if piece.span in draft.spans and not draft.spans[piece.span].bridge]
        if len(pieces) > _MOST_DRAWN:
            for piece in pieces:
                drawing.knob(painter, view.to_screen(piece.at, draft.spans[piece.span].level), drawing.HOVERED, 3)
        elif pieces:
            map_view = self.build.map_view
            painter.setOpacity(0.8)
            art.paint_pieces(painter, map_view.camera, map_view.size(), draft, pieces)
            painter.setOpacity(1)
