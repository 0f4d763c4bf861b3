"""The map: plan, tilted and side views of a scene, drawn from a seat's play alone."""

from vtt.ui.map.plan.view import MapView
from vtt.ui.map.side.view import SideView

__all__ = ["MapView", "SideView"]
