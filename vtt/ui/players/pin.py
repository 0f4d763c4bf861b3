"""The PIN that locks the table-safe view. It is in the user's settings, so it holds for every campaign."""

import hashlib
import math
import secrets
import time
import unicodedata

from vtt.errors import BadInput, Refused
from vtt.ui import theme
from vtt.words import counted

SHORTEST, LONGEST = 4, 64
TRIES = 5
"""After so many wrong PINs in a row, each try must wait."""
WAIT_SECONDS = 30


def has_pin() -> bool:
    return bool(theme.settings().value("lock/pin"))


def is_locked() -> bool:
    """Whether every window must open table-safe."""
    return has_pin() and theme.settings().contains("lock/locked")


def lock() -> None:
    if has_pin():
        theme.settings().setValue("lock/locked", True)


def _hashed(pin: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", pin).strip().encode(errors="replace")
    return f"{salt}:{hashlib.scrypt(typed, salt=salt.encode(), n=2**14, r=8, p=1).hex()}"


def set_pin(pin: str) -> None:
    if len(pin.strip()) < SHORTEST:
        raise BadInput(f"A PIN needs at least {SHORTEST} digits or letters.")
    settings = theme.settings()
    settings.setValue("lock/pin", _hashed(pin, secrets.token_hex(16)))
    if not theme.save_settings():
        remove_pin()
        raise Refused(f"The PIN is not set, because {settings.fileName()} can't be written.")


def remove_pin() -> None:
    theme.settings().remove("lock")


def _number(key: str) -> int:
    written = str(theme.settings().value(key))
    return int(written) if written.isdecimal() else 0


def unlock(pin: str) -> None:
    """Raises Refused unless it is the PIN. Wrong tries are saved, so a restart doesn't give more."""
    settings, now = theme.settings(), time.time()
    wrong, wait = _number("lock/wrong"), _number("lock/tried") + WAIT_SECONDS - now
    if wrong >= TRIES and 0 < wait <= WAIT_SECONDS:
        raise Refused(f"Too many wrong tries. Wait {counted(math.ceil(wait), 'second')}.")
    kept = str(settings.value("lock/pin"))
    if has_pin() and _hashed(pin, kept.partition(":")[0]) != kept:
        settings.setValue("lock/wrong", wrong + 1)
        settings.setValue("lock/tried", int(now))
        raise Refused("That is not the PIN.")
    for key in ("locked", "wrong", "tried"):
        settings.remove(f"lock/{key}")
