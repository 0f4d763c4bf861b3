"""The pictures for phones. Each is painted or encoded anew, so no file of the GM's goes out as it is."""

from functools import lru_cache, partial
from hashlib import blake2s

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter

from vtt.engine import Play, Ruleset
from vtt.engine.advice import Calculation
from vtt.engine.realm.chart import RealmChart
from vtt.errors import UserError
from vtt.geometry import plane
from vtt.model import Creature, Point, Scene, Span
from vtt.phones.painter import PaintedRealm
from vtt.seats.view import summary_of
from vtt.ui.idle_tasks import IdleTasks
from vtt.ui.map.core.backdrops import loading
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.camera import TILTED, Camera, Lens
from vtt.ui.map.core.labels import LabelStyle
from vtt.ui.map.core.places import Places
from vtt.ui.map.plan.ground_cache import Land
from vtt.ui.map.plan.painter import fitted
from vtt.ui.map.scenery.backdrop import Pictures, stored
from vtt.ui.map.scenery.build import Builder
from vtt.ui.map.scenery.sky import sky
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.pictures.decoding import decode, png
from vtt.ui.realm.painter import render_realm
from vtt.ui.realm.pictures import IslandPictures

_MAP = QSize(1800, 1500)
_REALM = QSize(1400, 1150)
_LAND_SHARE = 0.86
"""The rest is a margin, for those who fly off the edge."""
_TOKEN_SIDE = 144
_HANDOUT_SIDE = 2000


def _jpeg(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, QByteArray(b"jpeg"))
    writer.setQuality(82)
    writer.write(image)
    return bytes(buffer.data().data())


class PhoneMap:
    def __init__(self, data: bytes, lens: Lens, places: Places, floor: int | None) -> None:
        self.data, self._lens, self._places = data, lens, places
        self.name = f"map/{blake2s(data, digest_size=8).hexdigest()}"
        self.size = _MAP.width(), _MAP.height()
        cut = places.floors.cut(floor)
        in_view = (span for span in places.floors.spans.values() if cut.shows(span.id))
        self._highest_first: list[Span] = sorted(in_view, key=lambda span: -span.level)
        named = (span for span in self._highest_first if span.name)
        self.labels = [(span.name, self.shares(plane.middle(span.outline), span.level)) for span in named]

    def shares(self, point: Point, elevation: float) -> Point:
        x, y = self._lens.xy(point, elevation)
        return round(x / self.size[0], 4), round(y / self.size[1], 4)

    def point_at(self, shares: Point) -> tuple[Point, float]:
        position = QPointF(shares[0] * self.size[0], shares[1] * self.size[1])
        spans = (s for s in self._highest_first if plane.contains(s.outline, self._lens.to_plan(position, s.level)))
        level = next((span.level for span in spans), self._lens.camera.level)
        return self._lens.to_plan(position, level), level

    def feet(self, play: Play) -> dict[str, Point]:
        placed = play.scene.placements.values()
        spans = dict.fromkeys(place.span for place in placed)
        together = (self._places.homes([place for place in placed if place.span == span]) for span in spans)
        return {who: self.shares(home.point, home.elevation) for homes in together for who, home in homes.items()}


class PhonePictures(QObject):
    """The map is painted in idle time, only while a phone looks at it, and again only when the ground changes."""

    def __init__(self, pictures: Pictures, parent: QObject) -> None:
        super().__init__(parent)
        self._pictures = pictures
        self._ground: tuple[Scene, Places] | None = None
        self._builder = Builder(True)
        self._islands: IslandPictures | None = None
        self._realm: tuple[RealmChart, PaintedRealm] | None = None
        self.tasks = IdleTasks(self)
        self.handout = lru_cache(maxsize=4)(self._handout)

    def token(self, creature: Creature) -> bytes:
        return png(token_pixmap(creature, _TOKEN_SIDE, pictures=self._pictures).toImage())

    def _handout(self, picture: str) -> bytes:
        try:
            image = decode(stored(self._pictures, picture), _HANDOUT_SIDE)
        except UserError:
            return b""
        # A new image has none of the file's text fields, and black ink on clear gets its paper.
        paper = QImage(image.size(), QImage.Format.Format_RGB32)
        paper.fill(Qt.GlobalColor.lightGray if image.hasAlphaChannel() else Qt.GlobalColor.white)
        with QPainter(paper) as painter:
            painter.drawImage(0, 0, image)
        return _jpeg(paper)

    def realm(self, ruleset: Ruleset, chart: RealmChart) -> PaintedRealm | None:
        if self._islands is None:
            self._islands = IslandPictures(ruleset, self)
            self._islands.finished.connect(self.tasks.done)
        if self._realm is None or self._realm[0] != chart:
            image = None if self._islands.busy else render_realm(chart, self._islands, _REALM, 3.0)
            if image is None or self._islands.busy:
                return None
            data = _jpeg(image)
            self._realm = chart, PaintedRealm(f"realm/{blake2s(data, digest_size=8).hexdigest()}", data)
        return self._realm[1]

    def map(self, play: Play, who: str | None) -> PhoneMap | None:
        ground = play.scene.but(placements={}, rules=None, clocks={})
        if self._ground is None or self._ground[0] != ground:
            self._ground = ground, Places(ground)
            self.tasks.forget()
        floors, place = self._ground[1].floors, play.scene.placements.get(who or "")
        floor = floors.nearest(floors.showing(place.span, None) if place else None)
        bare = play.fork()
        bare.put(ground)
        return self.tasks.result(floor, partial(self._paint, bare, floor))

    def _paint(self, play: Play, floor: int | None) -> Calculation[PhoneMap]:
        scene, board = play.scene, Board(play, partial(summary_of, play), self._pictures, True)
        backdrop = scene.backdrop and loading(self._pictures, scene.backdrop.picture)
        while backdrop and not backdrop.done:
            yield
        scenery = self._builder.build(scene, 0, floor)
        yield
        camera = Camera(tilt=0 if scene.backdrop else TILTED)
        lens = Lens(fitted(board, scenery, camera, _MAP * _LAND_SHARE, LabelStyle(2, 1.0, 0)), _MAP, scenery.rise)
        image = QImage(_MAP, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.drawPixmap(image.rect(), sky(_MAP.width() // 4, _MAP.height() // 4, 1.0, scene, 0))
            yield from Land(scenery, None, scene.backdrop, backdrop.sizes if backdrop else []).paint(painter, lens)
        yield
        return PhoneMap(_jpeg(image), lens, board.places, floor)
