"""The aspects of each span, and of the scene as a whole, to edit."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget

from vtt.engine import Command
from vtt.rules.ardor.character.edits import SetSceneAspects
from vtt.rules.ardor.character.sheet import Aspect, Trait, named
from vtt.rules.ardor.combat.state import EVERYWHERE
from vtt.rules.ardor.content.catalog import rule
from vtt.rules.ardor.rolls.aspects import placed, terrain
from vtt.ui import theme
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.ardor.traits import TraitList
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import called, clear, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import name_order


class SceneAspectsDialog(CommandDialog):
    def __init__(self, seat: QtSeat, span: str, parent: QWidget) -> None:
        super().__init__(seat, parent, "Scene aspects", "Save")
        self.play = seat.play
        spans = [each for each in self.play.scene.spans.values() if not each.sky or placed(self.play, each.id)]
        names = {each.id: each.name or "Unnamed span" for each in sorted(spans, key=lambda each: name_order(each.name))}
        self._names = {EVERYWHERE: "The whole scene", **names}
        self._edited: dict[str, tuple[Trait, ...]] = {}
        self.places = called("Places", QListWidget())
        self.places.ensurePolished()
        self.places.addItems([name[:80] for name in self._names.values()])
        self.places.setFixedWidth(theme.px(200))
        self.aspects = TraitList("Aspects", Aspect)
        self.aspects.changed.connect(self._keep)
        self.terrain: dict[str, DieChip] = {}
        self._terrain = column()
        page = scrolling(frame(column(self._terrain, self.aspects, None, spacing=12)))
        self.lay_out(column(label(rule("scene"), "muted", wrap=True), row(self.places, page, spacing=14)), 760, 440)
        self.places.currentRowChanged.connect(self._show)
        self.places.setCurrentRow(list(self._names).index(span) if span in self._names else 0)

    @property
    def span(self) -> str:
        return list(self._names)[self.places.currentRow()]

    def _show(self) -> None:
        self.aspects.show_traits(self._edited.get(self.span, placed(self.play, self.span)))
        clear(self._terrain)
        about = "The map gives it. Click to give it another rank."
        self.terrain = {
            each.name: DieChip(each.name, each.rank, partial(self._take_over, each), about)
            for each in terrain(self.play, self.span)
        }
        if self.terrain:
            self._terrain.addWidget(heading("From the terrain"))
            self._terrain.addWidget(chip_flow(self.terrain.values()))

    def _take_over(self, aspect: Aspect) -> None:
        if named(self.aspects.traits(), aspect.name) is None:
            self.aspects.show_traits((*self.aspects.traits(), aspect))
            self._keep()

    def _keep(self) -> None:
        self._edited[self.span] = self.aspects.traits()
        self.check()

    def command(self) -> Command | None:
        changed = {span: some for span, some in self._edited.items() if some != placed(self.play, span)}
        return SetSceneAspects.model_validate({"aspects": changed}) if changed else None
