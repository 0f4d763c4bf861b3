"""An SVG rewritten so that it is only a drawing: Qt's renderer would otherwise open any path that it names."""

import base64
import re
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from vtt.errors import BadInput
from vtt.ui.pictures.headers import raster_kind

MOST_BYTES = 50 * 2**20
MOST_SHAPES = 200_000
"""Counted as drawn, so a shape that is used ten times counts ten."""
MOST_DEPTH = 100

_XLINK = "http://www.w3.org/1999/xlink"
_SVG = "{http://www.w3.org/2000/svg}"
_ANIMATIONS = {"animate", "animateColor", "animateMotion", "animateTransform", "set"}
_DROPPED = {"script", "foreignObject", "metadata", "font-face-uri", "video", "audio", "animation", *_ANIMATIONS}
_REFERENCE = re.compile(r"url\(\s*['\"]?#([^)'\"\s]+)")
_CSS_IMPORT = re.compile(r"@import[^;]*;?", re.IGNORECASE)


class Drawing(NamedTuple):
    source: bytes
    animated: bool
    linked: bool
    """Whether the drawing named other files, which were left out."""
    embedded: tuple[bytes, ...]
    """The raster pictures inside it."""


def clean(data: bytes) -> Drawing:
    """The drawing without scripts, animation or links to anything outside itself."""
    if len(data) > MOST_BYTES:
        raise BadInput(f"the SVG is larger than the limit of {MOST_BYTES // 2**20} MB")
    if data.count(b"<") > 4 * MOST_SHAPES:
        raise _too_many()
    try:
        # Expat reads no external entity, and stops entities that multiply.
        root = ElementTree.fromstring(data.removeprefix(b"\xef\xbb\xbf").lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BadInput(f"the SVG can't be read: {error}") from None
    if root.tag.removeprefix(_SVG) != "svg":
        raise BadInput("this is a web page or other XML, not an SVG picture")
    cleaner = _Cleaner()
    cleaner.strip(root, 0)
    cleaner.count(root, 0)
    root.set("xmlns", _SVG.strip("{}"))
    root.set("xmlns:xlink", _XLINK)
    return Drawing(ElementTree.tostring(root), cleaner.animated, cleaner.linked, tuple(cleaner.embedded))


def _too_many() -> BadInput:
    return BadInput(f"the SVG draws more than the limit of {MOST_SHAPES:,} shapes")


def _too_deep() -> BadInput:
    return BadInput(f"the SVG refers to itself, or is nested deeper than the limit of {MOST_DEPTH}")


class _Cleaner:
    def __init__(self) -> None:
        self.animated = self.linked = False
        self.embedded: list[bytes] = []
        self._named: dict[str, list[Element]] = {}
        self._counts: dict[Element, int] = {}

    def strip(self, element: Element, depth: int) -> bool:
        """Clean an element and all within it. False when it must go altogether."""
        if depth > MOST_DEPTH:
            raise _too_deep()
        tag = element.tag = element.tag.removeprefix(_SVG)
        self.animated |= tag in _ANIMATIONS
        if tag in _DROPPED or tag.startswith("{"):
            return False
        target = (element.attrib.pop("href", "") or element.get(f"{{{_XLINK}}}href", "")).strip()
        element.attrib = {name: value for name, value in element.items() if not name.startswith("{")}
        if tag in ("image", "feImage"):
            if not self._embed(element, target):
                self.linked = True
                return False
        elif target.startswith("#"):
            element.set("xlink:href", target)
        elif tag == "use":
            self.linked = True
            return False
        elif tag == "a":
            element.tag = "g"
        elif tag == "style":
            element.text = _CSS_IMPORT.sub("", "".join(element.itertext()))
            del element[:]
        if name := element.get("id"):
            self._named.setdefault(name, []).append(element)
        element[:] = [child for child in element if self.strip(child, depth + 1)]
        return True

    def _embed(self, element: Element, target: str) -> bool:
        start, _, text = target.partition(",")
        if not start.startswith("data:") or not start.endswith("base64"):
            return False
        try:
            data = base64.b64decode(unquote(text) + "==")
        except ValueError:
            return False
        # Judged by content: an SVG inside an SVG could name files of its own.
        kind = raster_kind(data)
        if kind is None:
            return False
        self.embedded.append(data)
        element.set("xlink:href", f"data:image/{kind};base64,{base64.b64encode(data).decode()}")
        return True

    def count(self, element: Element, depth: int) -> int:
        """How many shapes drawing an element takes, through every reference."""
        if depth > MOST_DEPTH:
            raise _too_deep()
        if element not in self._counts:
            names = _REFERENCE.findall(" ".join(element.attrib.values()))
            names.append(element.get("xlink:href", "").removeprefix("#"))
            parts = [*element, *(other for name in names for other in self._named.get(name, ()))]
            is_paint = element.tag.endswith("Gradient")
            self._counts[element] = 0 if is_paint else 1 + sum(self.count(part, depth + 1) for part in parts)
            if self._counts[element] > MOST_SHAPES:
                raise _too_many()
        return self._counts[element]
