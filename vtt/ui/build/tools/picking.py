"""The tools that take hold of what is already there."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from vtt.mapping.commands import Raise
from vtt.mapping.pieces import terrain_words
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Feature
from vtt.ui import theme
from vtt.ui.build import drawing, overlay
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import aim
from vtt.ui.build.tools.base import BuildTool
from vtt.ui.build.tools.drags import Band, Drag, Facing, Lifting, Moving, Reshaping, facing_handle
from vtt.ui.map.input.tool import Pointer, Projection
from vtt.ui.widgets.keys import key_name


class Select(BuildTool):
    title, shortcut = "Select", "V"
    hint = (
        "Drag a thing to move it, or an edge to reshape it. Click a border for a wall or stairs. "
        f"{key_name('Shift')} adds more."
    )

    _edge: aim.GroundPoint | None = None

    def advice(self) -> str:
        chosen = self.build.selection
        if chosen.spans:
            return "The wheel, or a drag in the side view, raises and lowers it. Arrows nudge; double-click renames."
        if chosen.features:
            return "Drag to move it, or in the side view to change its height. R turns it; double-click renames."
        return self.hint

    def _cover(self) -> Feature | None:
        """The one selected piece, if it is cover."""
        chosen = self.build.selection
        piece = self.build.scene.features.get(chosen.features[0]) if chosen.features else None
        return piece if piece and piece.cover and len(chosen.items) == 1 else None

    def _on_handle(self, pointer: Pointer) -> Feature | None:
        if pointer.view.side or not (cover := self._cover()):
            return None
        _, tip = facing_handle(pointer.view, self.build.scene, cover)
        return cover if aim.apart(tip, pointer.position) <= theme.px(aim.GRIP + 3) else None

    def hover(self, pointer: Pointer) -> None:
        scene, self._edge = self.build.scene, None
        if self._on_handle(pointer):
            self.words = "Drag to give the cover a facing"
            return
        self._edge, self.lit = aim.edge_at(scene, pointer), aim.thing_at(self.build.scene, pointer).but(creatures=())
        if self.lit.features:
            self.words = f"{self.build.title(self.lit)}: {terrain_words(scene.features[self.lit.features[0]])}"
        elif self.lit.links:
            self.words = "Click to change the link" + (", drag to reshape" if self._edge else "")
        elif self._edge:
            self.words = "Drag to reshape"

    def begin(self, pointer: Pointer) -> Drag | None:
        build, thing = self.build, aim.thing_at(self.build.scene, pointer)
        self._edge = None
        if pointer.shift or pointer.control:
            return Band(build, pointer)
        if cover := self._on_handle(pointer):
            return Facing(build, pointer, cover)
        if edge := aim.edge_at(build.scene, pointer):
            return Reshaping(build, pointer, edge)
        if not (thing and build.selection.holds(thing)):
            build.select(thing)
        if not thing or (thing.creatures and (build.selection == thing or pointer.view.side)):
            return None
        if pointer.view.side:
            return Lifting(build, pointer, build.selection, whole=self._whole())
        return Drag(build, pointer) if thing.links else Moving(build, pointer, build.selection)

    def _whole(self) -> bool:
        return self.build.selection.is_whole(self.build.scene)

    def click(self, pointer: Pointer) -> None:
        thing = aim.thing_at(self.build.scene, pointer)
        if pointer.shift or pointer.control:
            self.build.toggle(thing)
        elif not self._on_handle(pointer):
            self.build.select(thing)
            if thing.links:
                self.open_menu(pointer)

    def double_click(self, pointer: Pointer) -> bool:
        thing = aim.thing_at(self.build.scene, pointer).but(links=())
        if not thing or pointer.shift or pointer.control or not aim.is_left(pointer):
            return False
        self.cancel()
        self.build.select(thing)
        self.build.rename_wanted.emit(pointer.view.side)
        return True

    def enter(self) -> None:
        self.build.rename_wanted.emit(False)

    def lifts(self, pointer: Pointer) -> Raise | None:
        if pointer.span in self.build.selection.spans:
            return Raise(what=self.with_selection(pointer.span), by=0, whole=self._whole())
        return super().lifts(pointer)

    def paint_own(self, painter: QPainter, view: Projection) -> None:
        if view.side:
            return
        if self._edge and self.words:
            drawing.knob(painter, view.to_screen(self._edge.at, self._edge.span.level), drawing.HOVERED)
        if (cover := self._cover()) and self.drag is None:
            foot, tip = facing_handle(view, self.build.scene, cover)
            drawing.line(painter, [foot, tip], drawing.CHOSEN, 1, Qt.PenStyle.DashLine)
            drawing.knob(painter, tip, drawing.HOVERED if cover.facing is None else drawing.CHOSEN, 6)


class IslandTool(BuildTool):
    title, shortcut = "Island", "I"
    hint = "Drag an island or vessel with everyone aboard. The wheel or the side view raises and sinks it; R turns it."
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, build: BuildState) -> None:
        super().__init__(build)
        if not build.seat.play.ruleset.in_the_sky:
            self.title = "Area"
            self.hint = "Drag all the ground that is joined, with everyone on it. The wheel raises it; R turns it."

    def _under(self, pointer: Pointer) -> Selection:
        scene = self.build.scene
        span = scene.spans.get(pointer.span or "")
        return Selection.of("spans", *spans_of(scene, span.body)) if span else Selection()

    def hover(self, pointer: Pointer) -> None:
        self.lit = self._under(pointer)
        self.words = self.build.title(self.lit) if self.lit else ""

    def begin(self, pointer: Pointer) -> Drag | None:
        build, body = self.build, self._under(pointer)
        if pointer.shift and body:
            build.toggle(body)
            return Drag(build, pointer)
        if not (body and build.selection.holds(body)):
            build.select(body)
        if not body:
            return None
        if pointer.view.side:
            return Lifting(build, pointer, build.selection, whole=True)
        return Moving(build, pointer, build.selection, join=False)

    def enter(self) -> None:
        self.build.select(self.build.selection.with_bodies(self.build.scene))

    def lifts(self, pointer: Pointer) -> Raise | None:
        return Raise(what=body, by=0, whole=True) if (body := self._under(pointer)) else None


class Lift(BuildTool):
    title, shortcut = "Raise", "U"
    hint = (
        f"Click a span to raise it; right-click or {key_name('Shift')}+click lowers it. "
        "Or drag up and down, or use the wheel."
    )
    cursor = Qt.CursorShape.SizeVerCursor

    def hover(self, pointer: Pointer) -> None:
        if pointer.span:
            self.lit = self.with_selection(pointer.span)
            self.words = drawing.level_words(self.build.scene.spans[pointer.span].level).capitalize()

    def begin(self, pointer: Pointer) -> Drag | None:
        return Lifting(self.build, pointer, self.with_selection(pointer.span)) if pointer.span else None

    def _step(self, pointer: Pointer, by: int) -> None:
        if pointer.span:
            self.build.do(Raise(what=self.with_selection(pointer.span), by=by))

    def click(self, pointer: Pointer) -> None:
        self._step(pointer, -1 if pointer.shift else 1)

    def right_click(self, pointer: Pointer) -> bool:
        self._step(pointer, -1)
        return True

    def enter(self) -> None:
        if spans := self.build.selection.spans:
            self.build.do(Raise(what=Selection.of("spans", *spans), by=1))

    def lifts(self, pointer: Pointer) -> Raise | None:
        return Raise(what=self.with_selection(pointer.span), by=0) if pointer.span else None


class Links(BuildTool):
    title, shortcut = "Links", "L"
    hint = (
        "Click a border to make it a wall, a gap, stairs, a ladder, a bridge or a threshold. "
        f"{key_name('Shift')} picks several."
    )
    cursor = Qt.CursorShape.PointingHandCursor

    def _under(self, pointer: Pointer) -> Selection:
        """The link that is pointed at, or else the nearest one of the span that is."""
        scene = self.build.scene
        own = [link for link in overlay.ground_links(scene) if pointer.span in (link.a, link.b) and link.border]
        gaps = {link.id: aim.apart(drawing.link_middle(pointer.view, scene, link), pointer.position) for link in own}
        link = pointer.link or min(gaps, key=gaps.__getitem__, default=None)
        return Selection.of("links", link) if link else Selection()

    def hover(self, pointer: Pointer) -> None:
        self.lit = self._under(pointer)
        self.words = self.build.title(self.lit) if self.lit else ""

    def begin(self, pointer: Pointer) -> Drag | None:
        return Drag(self.build, pointer) if self._under(pointer) else None

    def click(self, pointer: Pointer) -> None:
        build, link = self.build, self._under(pointer)
        if pointer.shift:
            build.select(Selection.of("links", *build.selection.links))
            build.toggle(link)
        else:
            build.select(Selection.of("links", *build.selection.links) if build.selection.holds(link) else link)
            self.open_menu(pointer)

    def enter(self) -> None:
        spans = self.build.selection.spans
        between = (link.id for link in self.build.scene.links.values() if link.a in spans and link.b in spans)
        if links := self.build.selection.links or tuple(between):
            self.build.select(Selection.of("links", *links))
            view = self.build.map_view
            self.build.menu_wanted.emit(view.mapToGlobal(view.rect().center()))
        else:
            self.build.seat.say("Select a link, or the spans on both sides of it.")

    def paint_own(self, painter: QPainter, view: Projection) -> None:
        if view.side or not self.build.show_graph:
            overlay.paint_link_names(painter, self.build.view(view.side).board_painter, self.build.scene)
