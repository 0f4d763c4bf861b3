"""Whom a panel would hide if it lay on the map."""

from PySide6.QtCore import QMargins, QRect

from vtt.ui import theme
from vtt.ui.map.plan.camera_view import CameraView


def tokens_under(view: CameraView, boxes: list[QRect]) -> list[tuple[int, int]]:
    """How many each box would hide, and how many it might touch. It goes by their feet, so nobody need be seated."""
    lens, size = view.lens, max(theme.px(40), view.height() // 18)
    feet = [lens.to_screen(home.point, home.elevation).toPoint() for home in view.state.board.homes.values()]
    under, near = QMargins(0, 0, 0, size * 3 // 4), QMargins(size, size, size, 2 * size)
    return [(sum(map((box + under).contains, feet)), sum(map((box + near).contains, feet))) for box in boxes]
