"""Pinches on a touchpad or a touch screen, for whatever zooms."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QWidget

from vtt.ui.widgets import keys


class Pinch(NamedTuple):
    factor: float
    centre: QPointF
    """In the widget."""


def take_pinches(widget: QWidget) -> None:
    # On a Mac, Qt would swallow the touchpad's events to make a gesture whose centre, unlike elsewhere, is not global.
    if not keys.ON_A_MAC:
        widget.grabGesture(Qt.GestureType.PinchGesture)


def pinch_in(widget: QWidget, event: QEvent) -> Pinch | None:
    if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
        # Its `position` is in the window, whichever widget gets it.
        return Pinch(1 + event.value(), widget.mapFromGlobal(event.globalPosition()))
    if isinstance(event, QGestureEvent) and isinstance(
        pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture
    ):
        scaled = pinch.changeFlags() & QPinchGesture.ChangeFlag.ScaleFactorChanged
        return Pinch(pinch.scaleFactor() if scaled else 1.0, widget.mapFromGlobal(pinch.centerPoint()))
    return None
