"""A creature in a panel: its token, and where it is."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.seat import QtSeat


def paint_token(painter: QPainter, box: QRect, seat: QtSeat, who: str) -> None:
    ratio = painter.device().devicePixelRatioF() * painter.transform().m11()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(box, token_pixmap(seat.play.creature(who), box.width(), pictures=seat.picture, ratio=ratio))


def whereabouts(seat: QtSeat, who: str) -> str:
    """Conditions, then elevation and place: 'Hidden · ▲2 Watchtower'."""
    if who not in seat.play.scene.placements:
        return "Not on this map"
    scene, place = seat.play.scene, seat.play.place(who)
    feature = scene.feature_at(place)
    span = scene.spans[place.span]
    where = (feature and feature.name) or span.name or ("Open sky" if span.sky else "")
    elevation = scene.elevation(place)
    height = f"{'▲' if elevation > 0 else '▼'}{abs(elevation)} " if elevation else ""
    badges = [badge.label for badge in seat.summary(who).badges]
    unseen = place.unseen and seat.play.staged(who)
    return " · ".join(filter(None, ["Unseen" * unseen, *badges, height + where]))
