"""Shortcuts, and their names on this computer: on a Mac, Qt's Ctrl is ⌘ and its Alt is ⌥."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from vtt.ui.bindings import DOWN, UP

ON_A_MAC = sys.platform == "darwin"


def needs_fn(key: QKeySequence) -> bool:
    """Whether a Mac's own keyboard has it only behind the Fn key."""
    return bool(re.search(r"(F\d+|PgUp|PgDown|Home|End|Del)$", key.toString()))


def shortcuts(keys: str) -> list[QKeySequence]:
    """For keys with spaces between them, as Qt spells them or names its standard keys. The first is the one to show."""
    found: list[QKeySequence] = []
    for name in keys.split():
        # The standard key called Backspace is not that key.
        standard = None if name == "Backspace" else QKeySequence.StandardKey.__members__.get(name)
        found += QKeySequence.keyBindings(standard) if standard else [QKeySequence(name)]
    # Qt takes a key that one action has twice for ambiguous, and does nothing.
    found = list({key.toString(): key for key in found}.values())
    return sorted(found, key=needs_fn) if ON_A_MAC else found


def _native(key: QKeySequence) -> str:
    return key.toString(QKeySequence.SequenceFormat.NativeText)


def key_name(keys: str) -> str:
    """What a hint calls a shortcut, or a modifier such as 'Shift'."""
    if keys in ("Ctrl", "Alt", "Shift"):
        return _native(QKeySequence(f"{keys}+A")).removesuffix("A").removesuffix("+")
    return _native(shortcuts(keys)[0])


def rise_of(event: QKeyEvent) -> int:
    """1 for a key of UP, -1 for one of DOWN, and otherwise 0. Shift may be held, as it is to place a token freely."""
    modifiers = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    pressed = QKeySequence(event.key() | modifiers.value)
    return (pressed in shortcuts(UP)) - (pressed in shortcuts(DOWN))
