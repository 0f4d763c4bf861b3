"""An SVG rewritten so that it is only a drawing: the renderer would otherwise open any path that it names."""

import base64
import re
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from vtt.errors import BadInput
from vtt.storage.formats import SVG, format_in
from vtt.ui.pictures.decoding import ANIMATED, plain
from vtt.ui.pictures.headers import raster_kind

MOST_BYTES = 50 * 2**20
MOST_SHAPES = 200_000
"""Counted as drawn, so a shape that is used ten times counts ten."""
MOST_DEPTH = 100

_XLINK = "http://www.w3.org/1999/xlink"
_SVG = "{http://www.w3.org/2000/svg}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LINKED = "The SVG links to other files, which are left out. Embed them to see them."
_FOR_BROWSERS = (
    "The SVG has parts that only a browser draws (HTML or CSS variables). If it looks wrong, save it as a PNG."
)
_ANIMATIONS = {"animate", "animateColor", "animateMotion", "animateTransform", "set"}
_DROPPED = {"script", "foreignObject", "metadata", "font-face-uri", "video", "audio", "animation", *_ANIMATIONS}
_REFERENCE = re.compile(r"url\(\s*['\"]?#([^)'\"\s]+)")
_CSS_IMPORT = re.compile(r"@import[^;]*;?", re.IGNORECASE)


class Drawing(NamedTuple):
    source: str
    frame: bytes
    """The outermost element alone, which states the size."""
    notices: tuple[str, ...]
    embedded: tuple[bytes, ...]
    """The raster pictures inside it."""


def clean(data: bytes) -> Drawing:
    """The drawing without scripts, animation or links to anything outside itself."""
    cleaner = _Cleaner()
    root = cleaner.read(data, 0)
    box = re.fullmatch(r".*[\s,](\d?\.?\d+)[\s,]+(\d?\.?\d+)\s*", root.get("viewBox", "")[:200])
    if box and "width" not in root.attrib and max(sides := (float(box[1]), float(box[2]))) < 10:
        # resvg rounds a size to whole pixels, which would lose the proportions of so small a one.
        root.attrib |= {"width": str(100 * sides[0]), "height": str(100 * sides[1])}
    notices = (ANIMATED,) * cleaner.animated + (_LINKED,) * cleaner.linked
    notices += (_FOR_BROWSERS,) * (cleaner.html or b"var(--" in data)
    frame = ElementTree.tostring(Element("svg", root.attrib))
    return Drawing(ElementTree.tostring(root, "unicode"), frame, notices, tuple(cleaner.embedded))


def _parsed(data: bytes) -> Element:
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
    return root


def _too_many() -> BadInput:
    return BadInput(f"the SVG draws more than the limit of {MOST_SHAPES:,} shapes")


def _too_deep() -> BadInput:
    return BadInput(f"the SVG refers to itself, or is nested deeper than the limit of {MOST_DEPTH}")


class _Cleaner:
    def __init__(self) -> None:
        self.animated = self.linked = self.html = False
        self.embedded: list[bytes] = []
        self._named: dict[str, list[Element]] = {}
        self._counts: dict[Element, int] = {}

    def read(self, data: bytes, depth: int) -> Element:
        root = _parsed(data)
        self.strip(root, depth)
        self.count(root, depth)
        root.set("xmlns", _SVG.strip("{}"))
        root.set("xmlns:xlink", _XLINK)
        return root

    def strip(self, element: Element, depth: int) -> bool:
        """Clean an element and all within it. False when it must go altogether."""
        if depth > MOST_DEPTH:
            raise _too_deep()
        tag = element.tag = element.tag.removeprefix(_SVG)
        self.animated |= tag in _ANIMATIONS
        if tag in _DROPPED or tag.startswith("{"):
            return False
        target = (element.attrib.pop("href", "") or element.get(f"{{{_XLINK}}}href", "")).strip()
        element.attrib = {name: value for name, value in element.items() if name[0] != "{" or name == _SPACE}
        # Within a switch, HTML comes with plain text to draw instead.
        self.html |= tag != "switch" and element.find(f"{_SVG}foreignObject") is not None
        if tag == "image" or (tag == "feImage" and not target.startswith("#")):
            if not self._embed(element, target, depth):
                self.linked = True
                return False
        elif target.startswith("#"):
            element.set("xlink:href", target)
        elif tag == "use":
            self.linked = True
            return False
        elif tag == "style":
            element.text = _CSS_IMPORT.sub("", "".join(element.itertext()))
            del element[:]
        if name := element.get("id"):
            self._named.setdefault(name, []).append(element)
        element[:] = [child for child in element if self.strip(child, depth + 1)]
        return True

    def _embed(self, element: Element, target: str, depth: int) -> bool:
        start, _, text = target.partition(",")
        if not start.startswith("data:"):
            return False
        try:
            data = unquote_to_bytes(text)
            data = base64.b64decode(data + b"==") if start.endswith("base64") else data
        except ValueError:
            return False
        # Judged by content: an SVG inside an SVG could name files of its own.
        if format_in(data) is SVG:
            kind, data = "svg+xml", ElementTree.tostring(self.read(data, depth + 1))
        elif raster_kind(data):
            self.embedded.append(data := plain(data))
            kind = str(raster_kind(data))
        else:
            return False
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
