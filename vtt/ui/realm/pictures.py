"""Small pictures of islands, each cut from a scene's own ground."""

from functools import cache
from random import Random

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QBitmap, QImage, QPainter, QRegion

from vtt.engine import Play, Ruleset
from vtt.engine.realm.chart import SceneGround
from vtt.engine.realm.islands import decks_of, is_under_way
from vtt.geometry import plane
from vtt.mapping.pieces import feature_of
from vtt.model import Body, Campaign, Scene, Span, with_rows, without
from vtt.ui.map.render import render
from vtt.ui.map.scenery.paints import tint

_SIZE = QSize(460, 400)
_PAUSE_MS = 10


def _plain_island(name: str, built_on: bool) -> Scene:
    random = Random(name)
    rim = tuple(plane.toward((0, 0), 30 * n, random.uniform(13, 18)) for n in range(12))
    building, side = random.choice(("temple", "tower", "house", "ruin")), random.choice((-1, 1))
    pieces = ((building, (2.0 * side, -2.0)), ("grove", (-7.0 * side, 3.0))) if built_on else ()
    return Scene(
        id=name,
        bodies={"isle": Body(id="isle")},
        spans={"top": Span(id="top", body="isle", outline=rim)},
        features=with_rows({}, *(feature_of(piece, piece, "top", at) for piece, at in pieces)),
    )


def _afloat(scene: Scene) -> Scene:
    """A plain island stands for an imported map, a picture or an empty scene."""
    if scene.walls or scene.backdrop or not scene.ground_spans():
        return _plain_island(scene.id, bool(scene.spans or scene.backdrop))
    # The campaign's vessels are drawn where they lie today.
    gone = set() if is_under_way(scene) else decks_of(scene, *filter(None, (b.vessel for b in scene.bodies.values())))
    spans = {
        key: span.but(over=tuple(each for each in span.over if each not in gone)) for key, span in scene.spans.items()
    }
    links = {key: link for key, link in scene.links.items() if gone.isdisjoint((link.a, link.b))}
    lost = (key for key, piece in scene.features.items() if piece.span in gone or piece.link not in (None, *links))
    return scene.but(open_sky=True, spans=without(spans, *gone), links=links, features=without(scene.features, *lost))


def _cutout(ruleset: Ruleset, scene: Scene, for_players: bool) -> QImage:
    play = Play(ruleset, Campaign(ruleset=ruleset.id).but(scenes={scene.id: scene}), scene.id)
    image = render(play, None, "tilt", _SIZE, labels=False, tokens=False, sky=False, for_players=for_players)
    return image.copy(QRegion(QBitmap.fromImage(image.createAlphaMask())).boundingRect())


def veiled(image: QImage, colour: str, alpha: float) -> QImage:
    """A picture in haze or in shadow, with its outline kept."""
    made = image.copy()
    with QPainter(made) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.fillRect(made.rect(), tint(colour, alpha))
    return made


@cache
def silhouette(ruleset: Ruleset) -> QImage:
    """What stands for an island whose ground is not known, or not drawn yet."""
    return veiled(_cutout(ruleset, _plain_island("rumour", True), True), "#7f88b0", 0.86)


class IslandPictures(QObject):
    """Each is drawn when it is first wanted, one at a time between frames."""

    ready = Signal()
    finished = Signal()
    """All that were wanted are drawn."""

    def __init__(self, ruleset: Ruleset, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.ruleset = ruleset
        self._made: dict[tuple[str, bool], tuple[SceneGround, QImage]] = {}
        self._wanted: dict[tuple[str, bool], SceneGround] = {}
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._make_next)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def of(self, ground: SceneGround) -> QImage | None:
        """None until it is drawn; `ready` then follows."""
        key = ground.id, ground.for_players
        was, image = self._made.get(key, (None, None))
        if was and was.looks_like(ground):
            return image
        self._wanted[key] = ground
        if not self._timer.isActive():
            self._timer.start()
        return None

    def _make_next(self) -> None:
        ground = self._wanted.pop(key := next(iter(self._wanted)))
        if self._wanted:
            self._timer.start()
        self._made[key] = ground, _cutout(self.ruleset, _afloat(ground.scene()), ground.for_players)
        self.ready.emit()
        if not self._wanted:
            self.finished.emit()
