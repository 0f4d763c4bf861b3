"""Short animations. The board already shows the result, so they never hold up input."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from vtt.engine import Event, Outcome
from vtt.geometry import plane
from vtt.model import Point, Scene
from vtt.ui.map.core import marks
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.labels import Box, Pill, around, grown, shouted, square
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.core.places import Home
from vtt.ui.map.tokens.figure import sprite, standing
from vtt.ui.map.tokens.painting import INK, TokenLook

if TYPE_CHECKING:
    from vtt.ui.map.side.painter import SidePainter

_MOST = 24
"""When more than this happens in one step, it is an edit of the whole map, and nothing moves."""
_LANDING = 0.75
"""The share of a fall's time that is spent in the air."""
_FLASH = 0.2
"""The share of a result's time for which a blow flashes."""


@dataclass(slots=True)
class Motion(ABC):
    seconds: float
    who: str | None = None
    """The token that it draws in place of the view."""
    began: float = 0.0
    """When it starts, which may be yet to come."""
    ground: Scene | None = None
    """The scene that the map paints in place of the board's, while part of that is on its way."""

    def share_at(self, now: float) -> float:
        return min(1.0, max(0.0, (now - self.began) / self.seconds))

    def paint_ground(self, painter: QPainter, view: BoardPainter, share: float, behind: bool) -> None:
        """What goes under the tokens: once `behind` the land, and once over it."""
        return

    def in_section(self, view: "SidePainter", share: float) -> "SidePainter":
        """The side view with its ground as it is at this moment."""
        return view

    @abstractmethod
    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        """`share` is how much of its time has passed."""

    @abstractmethod
    def extent(self, board_painter: BoardPainter) -> Box:
        """All that it ever covers."""


def draw_token(
    painter: QPainter,
    board_painter: BoardPainter,
    look: TokenLook,
    at: Point,
    size: float = 1.0,
    who: str | None = None,
) -> None:
    radius = board_painter.radii.get(who or "") or round(board_painter.radius * look.width)
    pixmap = sprite(look._replace(points=None), radius, board_painter.label_style.ratio, board_painter.board.pictures)
    box = QRectF(QPointF(), pixmap.deviceIndependentSize() * size)
    box.moveCenter(QPointF(*at))
    painter.drawPixmap(box, pixmap, pixmap.rect())


@dataclass(slots=True, kw_only=True)
class Glide(Motion):
    look: TokenLook
    start: Home
    end: Home

    def ends(self, board_painter: BoardPainter) -> tuple[Point, Point]:
        end = board_painter.centres.get(self.who or "") or board_painter.figure_at(self.who, self.end)
        return board_painter.figure_at(self.who, self.start), end

    def extent(self, board_painter: BoardPainter) -> Box:
        return grown(around(self.ends(board_painter)), board_painter.radius * max(1, self.look.width) * 4)

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        (ax, ay), (bx, by), eased = *self.ends(board_painter), share * share * (3 - 2 * share)
        hop = math.sin(share * math.pi) * board_painter.radius * 0.6 * board_painter.lift
        at = ax + (bx - ax) * eased, ay + (by - ay) * eased - hop
        draw_token(painter, board_painter, self.look, at, who=self.who)


@dataclass(slots=True, kw_only=True)
class FallMotion(Glide):
    gone: bool
    """Whether the token falls out of the scene."""

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        (ax, ay), (bx, by) = self.ends(board_painter)
        lands = self.end.ground is not None and not self.gone
        flight = min(1.0, share / _LANDING) if lands else share

        def at(part: float) -> Point:
            return ax + (bx - ax) * part * (2 - part), ay + (by - ay) * part**2.2

        if flight < 1:
            marks.line(painter, [at(flight * n / 8) for n in range(9)], marks.RED, 2, (2, 2))
        elif lands:
            dust = (share - _LANDING) / (1 - _LANDING)
            painter.setOpacity(1 - dust)
            foot = bx, by + board_painter.radius_of(self.who) * standing(board_painter.lift)
            marks.ring(painter, foot, board_painter.radius * (1.2 + 1.4 * dust), INK, 3, board_painter.squash)
        # From above, height shows only as nearness.
        near = min(4, self.start.elevation - self.end.elevation) * 0.22 * (1 - board_painter.lift)
        size = 1 - 0.7 * flight**2 if self.gone else 1 + near * (1 - flight**2)
        size += 0.25 * (1 - flight) * ("plunging" in self.look.marks)
        painter.setOpacity(1 - flight**3 if self.gone else 1)
        draw_token(painter, board_painter, self.look, at(flight), size, self.who)
        painter.setOpacity(1)


@dataclass(slots=True, kw_only=True)
class ShotMotion(Motion):
    by: str
    at: str

    def extent(self, board_painter: BoardPainter) -> Box:
        return grown(
            around(marks.arc(board_painter.centres.get(self.by, (0, 0)), board_painter.centres.get(self.at, (0, 0)))), 6
        )

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        if self.by in board_painter.centres and self.at in board_painter.centres:
            path = marks.arc(board_painter.centres[self.by], board_painter.centres[self.at])
            head = 2 + round(share * (len(path) - 2))
            marks.line(painter, path[max(0, head - 5) : head], INK, 3)


@dataclass(slots=True, kw_only=True)
class Lunge(Motion):
    """A token darts at another, and back."""

    at: str

    def extent(self, board_painter: BoardPainter) -> Box:
        return square(board_painter.centres.get(self.who or "", (0, 0)), board_painter.radius_of(self.who) * 3)

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        if self.who and (start := board_painter.centres.get(self.who)):
            end = board_painter.centres.get(self.at, start)
            way = min(board_painter.radius_of(self.who) * 1.2, math.dist(start, end) / 2) * math.sin(share * math.pi)
            at = plane.toward(start, plane.bearing(start, end), way)
            draw_token(painter, board_painter, board_painter.board.looks[self.who], at, who=self.who)


@dataclass(slots=True, kw_only=True)
class ResultMotion(Motion):
    """What a step did to a creature rises from its token: how the roll came out, and what it lost or gained."""

    of: str
    outcome: Outcome | None = None
    words: str = ""
    still: bool = False
    """Animations are off, so it only shows and then goes."""

    def _letters(self, view: BoardPainter) -> Pill | None:
        size = round(max(view.radius * 0.78, 14 * view.label_style.scale))
        edge = "#a32f24" if self.words.startswith("−") else "#1f7a52"
        return shouted(self.words, edge, size, view.label_style.ratio) if self.words else None

    def extent(self, board_painter: BoardPainter) -> Box:
        letters = self._letters(board_painter)
        half = board_painter.radius_of(self.of) * 2 + board_painter.radius * 2.5 + (letters.wide if letters else 0)
        return square(board_painter.centres.get(self.of, (0, 0)), half)

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        share = 0.5 if self.still else share
        if not share or self.of not in board_painter.centres:
            return
        (x, y), radius = board_painter.centres[self.of], board_painter.radius_of(self.of)
        if self.words.startswith("−") and share < _FLASH:
            painter.setOpacity(1 - share / _FLASH)
            marks.burst(painter, (x, y), radius * (1.05 + 0.35 * share / _FLASH))
        painter.setOpacity(min(1, 5 * (1 - share)))
        letters, mark = self._letters(board_painter), max(7.0, board_painter.radius * 0.36) * bool(self.outcome)
        wide, high = 3.2 * mark + (letters.wide if letters else 0), max(3 * mark, letters.high if letters else 0)
        left = x - wide / 2
        if 0 <= x <= board_painter.size.width():
            left = max(0, min(left, board_painter.size.width() - wide))
        row = y - radius * (1 + 0.9 * (self.of in board_painter.board.calls)) - high * (0.3 + 0.6 * math.sqrt(share))
        row = max(row, min(y, high / 2))
        if self.outcome:
            marks.outcome(painter, (left + 1.5 * mark, row), mark, self.outcome)
        if letters:
            painter.drawPixmap(QPointF(left + 3.2 * mark, row - letters.high / 2), letters.pixmap)
        painter.setOpacity(1)


@dataclass(slots=True, kw_only=True)
class Ping(Motion):
    point: Point
    elevation: float
    still: bool
    """Animations are off, so it only shows and then goes."""

    def extent(self, board_painter: BoardPainter) -> Box:
        return square(board_painter.xy(self.point, self.elevation), 76 * board_painter.label_style.scale)

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        at, squash = board_painter.xy(self.point, self.elevation), max(0.5, board_painter.squash)
        for wave in (0.15, 0.5) if self.still else ((share * 2 + n / 3) % 1 for n in range(3)):
            painter.setOpacity((1 - wave) * (1 if self.still else min(1, 4 * (1 - share))))
            marks.ring(
                painter,
                at,
                (8 + 60 * wave) * board_painter.label_style.scale,
                marks.GOLD,
                4 * board_painter.label_style.scale,
                squash,
            )
        painter.setOpacity(1)


def _change(was: TokenLook, now: TokenLook) -> str:
    """'−2 Life', or failing that '−1 Guard'. Numbers that the viewer doesn't know give nothing."""
    for before, after in ((was.life, now.life), (was.points, now.points)):
        if before and after and before.value != after.value:
            return f"{after.value - before.value:+} {after.label}".replace("-", "−")
    return ""


def _results(
    board: Board, looks: Mapping[str, TokenLook], events: Sequence[Event], moving: Container[str | None]
) -> Iterator[Motion]:
    outcomes: dict[str, Outcome] = {}
    lunges: dict[str, str] = {}
    told = dict(loss for event in events for loss in event.losses)
    for event in events:
        if event.outcome and event.actor in board.homes and event.actor:
            actor = board.play.creature(event.actor)
            foes = [who for who in event.targets if who in board.homes and actor.opposes(board.play.creature(who))]
            outcomes |= dict.fromkeys(foes or [actor.id], event.outcome)
            if foes and event.kind == "action" and actor.id not in moving:
                lunges[actor.id] = foes[0]
    yield from (Lunge(0.28, who, at=other) for who, other in lunges.items())
    for who, look in board.looks.items():
        was = looks.get(who, look)
        words = ("" if was is look else _change(was, look)) or (told.get(who, "") if look.life is None else "")
        if words or who in outcomes:
            yield ResultMotion(1.9, of=who, outcome=outcomes.get(who), words=words)


def motions_of(
    board: Board,
    homes: Mapping[str, Home],
    looks: Mapping[str, TokenLook],
    events: Sequence[Event],
    carried: str | None,
) -> list[Motion]:
    """What shows a step, given the homes and looks before it. A token that was `carried` is already there."""
    found: list[Motion] = []
    fallen: set[str] = set()
    for event in events:
        who = event.actor or ""
        if event.kind == "fall" and who in homes and who not in fallen:
            start, end, gone = homes[who], board.homes.get(who), who not in board.homes
            if end is None or end.elevation >= start.elevation:
                # The token fell out of the scene, or was thrown up first.
                end = end or start._replace(elevation=start.elevation - 5, ground=None)
                start = start._replace(elevation=max(start.elevation, end.elevation + 1))
            fallen.add(who)
            seconds = min(1.0, 0.55 + 0.1 * (start.elevation - end.elevation))
            found.append(
                FallMotion(seconds, who, look=board.looks.get(who, looks[who]), start=start, end=end, gone=gone)
            )
        elif event.kind == "shot" and who:
            found += [ShotMotion(0.3, by=who, at=target) for target in event.targets]
    if board.homes is not homes:
        for who, end in board.homes.items():
            if homes.get(who, end) != end and who != carried and who not in fallen:
                found.append(Glide(0.25, who, look=board.looks[who], start=homes[who], end=end))
    found += _results(board, looks, events, {each.who for each in found})
    if len(found) > _MOST:
        found = [each for each in found if each.who in fallen][:_MOST]
    now = time.monotonic()
    for each in found:
        each.began = now
    return found


def stilled(motions: Sequence[Motion]) -> list[Motion]:
    """What is left of a step's motions with animations off: its results."""
    return [replace(each, still=True) for each in motions if isinstance(each, ResultMotion)]
