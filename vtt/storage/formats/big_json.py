"""JSON files that carry pictures: large, and so checked for size before they are parsed."""

import base64
import binascii
import json
import re
from typing import Any

from vtt.errors import BadInput
from vtt.storage.formats import FileFormat, glimpse, wrong_kind
from vtt.storage.text import decode

MOST_VALUES = 3_000_000
_OPEN_END = re.compile(r'\s*|"(?:[^"\\]++|\\.)*+\\?', re.DOTALL)
"""What follows the fault in a file that is cut short: nothing, or a string with no end."""


def parse_object(data: bytes, *wanted: FileFormat, most_values: int = MOST_VALUES) -> dict[str, Any]:
    """`wanted` is what the file should be, for the message when it is no JSON at all."""
    if not glimpse(data).startswith((b"{", b"[")):
        raise wrong_kind(data, *wanted)
    # A few bytes of brackets become a hundred bytes of objects.
    if sum(map(data.count, (b",", b"[", b"{"))) > most_values:
        raise BadInput(f"it holds more than the limit of {most_values:,} values")
    try:
        parsed = json.loads(decode(data), strict=False)
    except json.JSONDecodeError as error:
        cut_short = _OPEN_END.fullmatch(error.doc, error.pos)
        cause = "the file is cut short" if cut_short else f"this is not valid JSON ({error.msg.lower()})"
        raise BadInput(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise BadInput("its lists are nested too deeply") from None
    except ValueError:
        raise BadInput("it holds a number with too many digits") from None
    if not isinstance(parsed, dict):
        raise BadInput("expected one JSON object, in braces")
    return parsed


def from_base64(text: str) -> bytes | None:
    """The bytes, with or without padding, line breaks and a `data:` prefix; None for any other text."""
    bare = "".join(text[text.find(",") + 1 if text.startswith("data:") else 0 :].split()).rstrip("=")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)
    except (binascii.Error, ValueError):
        return None
