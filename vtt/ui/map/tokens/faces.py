"""Faces put together from parts, by origin and calling."""

import re
import tomllib
from functools import cache
from random import Random, randrange
from string import Template
from typing import Any, NamedTuple

from vtt.bundled import RESOURCES
from vtt.engine.library import FACE, descent_of, token_art
from vtt.model import Creature

_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><g fill="none" stroke="#1a1512" stroke-width="1.8" '
    'stroke-linejoin="round" stroke-linecap="round">{}</g></svg>'
)
_HUDDLE = ("translate(1 6) scale(.58)", "translate(26 6) scale(.58)", "translate(11 22) scale(.66)")
_SHOULDERS = '<path d="M12 53Q17 44 32 44T52 53Q44 61 32 61T12 53Z" fill="$cloth"/>'


class Likeness(NamedTuple):
    """All that a face follows from."""

    seed: str
    origin: str = ""
    calling: str = ""
    animal: str = ""
    crowd: bool = False


def likeness_of(creature: Creature) -> Likeness | None:
    """For whoever was given a face, and for any of the party who has no drawing. A crowd has three."""
    if creature.art == "villager" and creature.sheet is None:
        return Likeness(creature.name, crowd=True)
    given = FACE.fullmatch(creature.art)
    if not (given or (creature.in_party and creature.sheet and creature.art not in token_art())):
        return None
    return Likeness(creature.art if given else creature.id, *descent_of(creature))


def new_face() -> str:
    """A creature's `art`, for a face by chance."""
    return f"face-{randrange(1_000_000)}"


@cache
def _parts() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "faces.toml").read_text(encoding="utf-8"))


def face_svg(likeness: Likeness) -> bytes:
    if not likeness.crowd:
        return _FRAME.format(_face(likeness)).encode()
    faces = (f'<g transform="{place}">{_face(Likeness(likeness.seed + place))}</g>' for place in _HUDDLE)
    return _FRAME.format("".join(faces)).encode()


def _face(likeness: Likeness) -> str:
    people, callings, animals = (_parts()[name] for name in ("people", "callings", "animals"))
    lists = people["any"] | people.get(likeness.origin, {}) | callings["any"] | callings.get(likeness.calling, {})

    def pick(slot: str, among: list[str]) -> str:
        # Each slot has chance of its own, so that a new calling leaves the features as they were.
        return Random(f"{likeness.seed}:{slot}").choice(among)

    layers = ["head", "eyes", "mouth", "top", "hat"]
    named = next((word for word in likeness.animal.lower().split() if word in animals), None)
    if named or lists.get("animals"):
        lists, layers = lists | animals[named or pick("animal", list(animals))], ["head"]
    behind, _, front = zip(*(pick(slot, lists[slot]).rpartition("|") for slot in layers), strict=True)
    drawn = "".join((*behind, _SHOULDERS, pick("dress", lists["dress"]), *front))
    drawn = re.sub("<both>(.*?)</both>", r'\1<g transform="matrix(-1 0 0 1 64 0)">\1</g>', drawn)
    colours = {slot: pick(slot, lists[slot]) for slot in ("skin", "hair", "cloth", "glow")}
    return Template(drawn).substitute(colours)
