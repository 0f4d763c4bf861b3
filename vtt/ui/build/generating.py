"""The generator's dialog: a few choices, and the island that they give, redrawn as they change."""

from random import randrange

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QSizePolicy, QSlider, QSpinBox, QWidget

from vtt.engine import Play
from vtt.mapping.commands import Generate
from vtt.mapping.generator.island import generate
from vtt.mapping.generator.recipe import FEWEST_SPANS, ISLAND_KINDS, MAINLAND_KINDS, MOST_SPANS, STEEPNESS, Recipe
from vtt.mapping.selection import Selection
from vtt.model import Campaign
from vtt.ui import theme
from vtt.ui.build.state import BuildState
from vtt.ui.map.render import render
from vtt.ui.widgets import Elided, button, column, default_button, frame, heading, label, row
from vtt.ui.widgets.dialog import Dialog
from vtt.words import counted

_SEEDS = 1_000_000_000


class _Picture(QWidget):
    """Drawn when it is painted, so that a slider pays only for the islands that are seen."""

    def __init__(self) -> None:
        super().__init__()
        self.play: Play | None = None
        self.floor: int | None = None
        self._drawn: tuple[Play, QSize, QPixmap] | None = None
        self.setMinimumSize(theme.px(420), theme.px(300))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.play is None:
            return
        if self._drawn is None or self._drawn[:2] != (self.play, self.size()):
            image = render(self.play, None, "tilt", self.size() * self.devicePixelRatioF(), floor=self.floor)
            self._drawn = self.play, self.size(), QPixmap.fromImage(image)
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._drawn[2])


class GeneratorDialog(Dialog):
    def __init__(self, build: BuildState) -> None:
        in_the_sky = build.seat.play.ruleset.in_the_sky
        super().__init__(build.window, "Generate an island" if in_the_sky else "Generate a place")
        self.build, self._kinds = build, ISLAND_KINDS if in_the_sky else MAINLAND_KINDS
        usual = Recipe() if in_the_sky else Recipe(kind="keep", size=10, steepness=1)
        self.picture, self.name, self.summary = _Picture(), Elided(role="title"), label(role="muted", wrap=True)
        self.kinds, kinds = self._choices([kind.capitalize() for kind in self._kinds], self._kinds.index(usual.kind))
        self.slopes, slopes = self._choices(list(STEEPNESS), usual.steepness)
        self.spans = QSlider(Qt.Orientation.Horizontal)
        self.spans.setRange(FEWEST_SPANS, MOST_SPANS)
        self.spans.setValue(usual.size)
        self.spans.setAccessibleName("Size")
        self.spans.setPageStep(4)
        self.seed = QSpinBox(minimum=0, maximum=_SEEDS, value=randrange(1, 10_000))
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("The same seed and choices always give the same map.")
        self.another = button("Another", lambda: self.seed.setValue(randrange(1, 10_000)), about="Try another seed")
        self.add = default_button("Add to the scene", self._add)
        choices = column(
            self.name,
            self.summary,
            *(heading("Kind"), kinds, heading("Size"), self.spans),
            *(heading("Steepness"), slopes, heading("Seed"), row(self.seed, self.another)),
            None,
            row(button("Cancel", self.reject), self.add),
            spacing=10,
        )
        side = frame(choices)
        side.setFixedWidth(theme.px(260))
        self.setLayout(row(self.picture, side, margin=14, spacing=14))
        self.resize(QSize(theme.px(1180), theme.px(700)).boundedTo(build.window.size() * 0.88))
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show)
        for changed in (self.kinds.idToggled, self.slopes.idToggled, self.spans.valueChanged, self.seed.valueChanged):
            changed.connect(lambda *_: self._soon.start())
        self._show()
        self.another.setFocus()

    def _choices(self, names: list[str], chosen: int) -> tuple[QButtonGroup, QGridLayout]:
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(theme.px(4))
        for index, name in enumerate(names):
            choice = button(name)
            choice.setCheckable(True)
            choice.setChecked(index == chosen)
            group.addButton(choice, index)
            grid.addWidget(choice, *divmod(index, min(3, (len(names) + 1) // 2)))
        return group, grid

    @property
    def recipe(self) -> Recipe:
        kind, steepness = self._kinds[self.kinds.checkedId()], self.slopes.checkedId()
        size, open_sky = self.spans.value(), self.build.scene.open_sky
        return Recipe(seed=self.seed.value(), size=size, kind=kind, steepness=steepness, open_sky=open_sky)

    def _show(self) -> None:
        scene, ruleset = generate(self.recipe), self.build.seat.play.ruleset
        self.picture.play = Play(ruleset, Campaign(ruleset=ruleset.id, scenes={scene.id: scene}), scene.id)
        ground = scene.ground_spans()
        # From outside, a cave would look like any other island.
        chambers = (span.level for span in ground if span.roofed and self.recipe.kind == "cave")
        self.picture.floor = max(chambers, default=None)
        counts = counted(len(ground), "span"), counted(len({span.level for span in ground}), "level")
        self.name.setText(scene.name)
        self.summary.setText(" · ".join((*counts, counted(len(scene.features), "piece"))))
        self.picture.setAccessibleName(f"{scene.name}: {', '.join(span.name for span in ground)}")
        self.picture.update()

    def _add(self) -> None:
        build = self.build
        if build.do(Generate(recipe=self.recipe)):
            build.select(Selection())
            build.take("select")
            build.map_view.fit()
            self.accept()
