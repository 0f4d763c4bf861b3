"""Colours, type, icons and the UI scale, and the settings that choose them."""

import re
from contextlib import suppress
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from vtt import folders
from vtt.bundled import RESOURCES
from vtt.storage.disk import patiently

THEMES = ("Dark", "Light", "High contrast")
SCALES = (90, 100, 115, 130, 150, 200)

_COLOURS = {
    "ground": ("#151a23", "#e4dccb", "#000000"),
    "panel": ("#1c2330", "#f1ebdd", "#000000"),
    "card": ("#262f40", "#fffcf4", "#141414"),
    "edge": ("#262f40", "#dcd2bc", "#d0d0d0"),
    "line": ("#3a465c", "#c4b89f", "#d0d0d0"),
    "hover": ("#313c52", "#f7ecd2", "#383838"),
    "chosen": ("#453d30", "#f5dca6", "#4d3d00"),
    "ink": ("#efe8d8", "#232833", "#ffffff"),
    "muted": ("#9ba6b8", "#59606d", "#e6e6e6"),
    "faint": ("#717d92", "#7f7c74", "#a8a8a8"),
    "bronze": ("#e0a94e", "#96600c", "#ffd23f"),
    "on_bronze": ("#151a23", "#fffcf4", "#000000"),
    "gold": ("#e0a94e", "#e0a94e", "#ffd23f"),
    "hero": ("#4aa3e8", "#2277be", "#4db8ff"),
    "hero_tint": ("#1f3b5c", "#c9e0f4", "#002f5c"),
    "ally": ("#45b8a0", "#1b8570", "#2fe0bd"),
    "neutral": ("#a79f8c", "#7b735f", "#d9d2bf"),
    "foe": ("#d9594c", "#bd3a2d", "#ff6657"),
    "foe_tint": ("#52292b", "#f4d0c8", "#5c0d00"),
    "success": ("#4fc58f", "#187a4c", "#3dffa5"),
    "partial": ("#e8c257", "#8d6b00", "#ffe34d"),
    "failure": ("#e0685c", "#b8372a", "#ff8073"),
    "life": ("#ff7b7b", "#d03a45", "#ff8585"),
    "guard": ("#7eb2e8", "#2a6db2", "#8cc8ff"),
    "stamina": ("#e8995a", "#ad5714", "#ffb066"),
    "spirit": ("#b992e8", "#7845b8", "#d5adff"),
    "awareness": ("#62cfba", "#127c6b", "#5cffe0"),
}
_SIDES = {"heroes": "hero", "allies": "ally", "neutral": "neutral", "foes": "foe"}
_SERIFS = ("Georgia", "DejaVu Serif", "Noto Serif", "Times New Roman")


class _Look(QObject):
    changed = Signal()
    theme = 0
    scale = 100
    animations = True


signals = _Look()


def settings() -> QSettings:
    return QSettings(str(folders.settings() / "settings.ini"), QSettings.Format.IniFormat)


def _write_settings() -> None:
    written = settings()
    written.sync()
    if written.status() == QSettings.Status.AccessError:
        raise PermissionError


def save_settings() -> bool:
    """Whether the settings are now on the disk. Otherwise Qt keeps what changed, and tries at their next use."""
    with suppress(PermissionError):
        patiently(_write_settings)
        return True
    return False


def colour(name: str) -> QColor:
    return QColor(_COLOURS[name][signals.theme])


def side_colour(side: str) -> QColor:
    return colour(_SIDES[side])


def px(length: float) -> int:
    """A length at the UI scale."""
    return round(length * signals.scale / 100)


def animations() -> bool:
    return signals.animations


@cache
def _serif() -> str:
    return next((family for family in _SERIFS if QFontDatabase.hasFamily(family)), "serif")


def font(size: float, bold: bool = False, serif: bool = False) -> QFont:
    """The interface's type, `size` pixels high before scaling."""
    made = QFont(_serif()) if serif else QApplication.font()
    made.setPixelSize(max(1, px(size)))
    made.setBold(bold)
    return made


def icon(name: str, tint: str = "ink") -> QIcon:
    """An icon of resources/icons, in a theme colour or in '#rrggbb'."""
    return _icon(name, tint if tint.startswith("#") else colour(tint).name(), colour("faint").name())


@cache
def _icon(name: str, tint: str, disabled: str) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", tint.encode())
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    made, grey = QIcon(pixmap), pixmap.copy()
    with QPainter(grey) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(grey.rect(), QColor(disabled))
    made.addPixmap(grey, QIcon.Mode.Disabled)
    return made


def stylesheet(scale: float = 1.0) -> str:
    """The stylesheet for the current theme; `scale` enlarges it beyond the UI scale."""
    folder = RESOURCES / "style"
    sheet = (folder / "app.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"\b(\d+)px", lambda length: f"{max(1, px(int(length[1]) * scale))}px", sheet)
    colours = {name: values[signals.theme] for name, values in _COLOURS.items()}
    return Template(sheet).substitute(colours, folder=folder.as_posix(), serif=f'"{_serif()}"')


def _palette() -> QPalette:
    palette, role = QPalette(colour("card"), colour("panel")), QPalette.ColorRole
    for name, roles in {
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "ground": (role.Base, role.ToolTipBase),
        "panel": (role.AlternateBase,),
        "bronze": (role.Highlight, role.Link, role.Accent),
        "on_bronze": (role.HighlightedText,),
        "faint": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    return palette


def apply(app: QApplication) -> None:
    """Dress the application as the settings say. A setting that makes no sense gets its default."""
    saved = settings()
    name, scale = str(saved.value("look/theme")), str(saved.value("look/scale"))
    signals.theme = THEMES.index(name) if name in THEMES else 0
    signals.scale = next((each for each in SCALES if str(each) == scale), 100)
    signals.animations = str(saved.value("look/animations")).lower() != "false"
    sheet = stylesheet()
    if sheet != app.styleSheet():
        app.setPalette(_palette())
        app.setFont(font(13))
        app.setStyleSheet(sheet)
        signals.changed.emit()
