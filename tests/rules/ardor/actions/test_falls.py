"""Ground that goes from under the party, and leaves a pit two levels deep."""

import pytest

from tests.support.keep import HEROES, fall, keep, sheet
from vtt.engine import PASS
from vtt.mapping.edits.collapse import Collapse
from vtt.mapping.selection import Selection


def collapsing():
    document = keep("road")
    document.do(Collapse(what=Selection.of("spans", "road")))
    return document


def vigor(document):
    return sorted(sheet(document, who).vigor for who in HEROES)


def test_one_question_covers_everyone_and_each_success_saves_a_point():
    document = collapsing()
    assert all(document.play().name(who) in document.request.question for who in HEROES)
    fall(document, 4, 4, 4, 3)
    document.answer("gm.break-fall")
    assert document.request.about == "injury"
    document.answer(document.request.options[0].id)
    assert vigor(document) == [2, 2, 2, 2]
    assert [each.rank for who in HEROES for each in sheet(document, who).injuries] == [8]


@pytest.mark.parametrize(("answer", "left"), [("gm.fall", 1), ("gm.unharmed", 3)])
def test_the_gm_can_deny_the_roll_or_spare_them(answer, left):
    document = collapsing()
    document.answer(answer)
    while document.request:
        document.answer(PASS)
    assert vigor(document) == [left] * 4
