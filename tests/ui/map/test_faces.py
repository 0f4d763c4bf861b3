"""Faces put together from parts."""

from itertools import product

import pytest
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.support.window import choose, click
from vtt.document import Document
from vtt.engine import CreatureSummary
from vtt.engine.people.fates import token_for
from vtt.model import Campaign, Creature, Person
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Calling, Origin
from vtt.storage.samples import sample
from vtt.ui.map.tokens.faces import Likeness, face_svg, likeness_of
from vtt.ui.map.tokens.painting import look_of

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


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_the_builder_deals_another_face_and_the_hero_keeps_it(table, game):
    window = table(Document.in_memory(sample(game)))
    before = set(window.seat.play.campaign.creatures)
    choose(window, "Table", "New hero")
    dialog = QApplication.activeModalWidget()
    if game == "skysea":
        click(dialog.surprise)
    else:
        QTest.keyClicks(dialog.name, "Ysolde")

    def art():
        return (dialog.name_and_portrait if game == "skysea" else dialog.creature).art

    first = art()
    click(next(each for each in dialog.findChildren(QPushButton) if each.text() == "Another face" and each.isVisible()))
    second = art()
    window.seat.do(dialog.command())
    (made,) = (each for who, each in window.seat.play.campaign.creatures.items() if who not in before)
    assert first != second == made.art == likeness_of(made).seed
    dialog.reject()


def test_each_crowd_has_faces_of_its_own(qapp):
    crowds = [token_for(Person(id="folk", name=name, count=9)) for name in ("Dockers", "Fishers", "Pilgrims")]
    faces = {face_svg(likeness_of(each)) for each in crowds}
    assert len(faces) == 3 and all(QSvgRenderer(face).isValid() for face in faces)
    assert [look_of(crowds[0], CreatureSummary(count=count)).emblem.art.crowd for count in (9, 1)] == [True, False]
