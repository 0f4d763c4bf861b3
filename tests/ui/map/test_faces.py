"""Faces put together from parts."""

from itertools import product

import pytest
from PySide6.QtSvg import QSvgRenderer

from vtt.model import Campaign, Creature
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Calling, Origin
from vtt.ui.map.tokens.faces import Likeness, face_svg, likeness_of

CAMPAIGN = Campaign(ruleset="skysea")
ORIGINS, CALLINGS = every(CAMPAIGN, Origin), every(CAMPAIGN, Calling)
HERO = Creature(id="abi", name="Abi", side="heroes", sheet=Sheet(origin="mazr", calling="arbiter", animal="rat"))


def test_every_origin_calling_and_head_has_a_look_of_its_own(qapp):
    heads = [animal for origin in ORIGINS.values() for some in origin.animals.values() for animal in some]
    kinds = [*product(ORIGINS, CALLINGS, [""]), *(("mazr", "", head) for head in heads), ("<made up>", "$x", "")]
    for seed in "abc":
        faces = {face_svg(Likeness(seed, *kind)) for kind in kinds}
        assert len(faces) == len(kinds) and all(QSvgRenderer(face).isValid() for face in faces)


def test_a_party_of_one_kind_still_differs():
    assert len({face_svg(Likeness(f"face-{n}", "kanan", "champion")) for n in range(20)}) == 20


@pytest.mark.parametrize(
    ("changes", "seed"),
    [
        ({}, "abi"),
        ({"name": "Renamed"}, "abi"),
        ({"art": "no-such-drawing"}, "abi"),
        ({"art": "face-7", "side": "foes"}, "face-7"),
        ({"art": "chom"}, None),
        ({"side": "foes"}, None),
        ({"sheet": None}, None),
    ],
)
def test_who_gets_a_face(changes, seed):
    assert likeness_of(HERO.but(**changes)) == (seed and Likeness(seed, "mazr", "arbiter", "rat"))
