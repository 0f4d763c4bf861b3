"""Where a newcomer is put when nobody says."""

from itertools import permutations

from tests.support.maps import box
from tests.support.tiny import Pluck
from vtt.document import Document
from vtt.engine.commands.library import entrance
from vtt.model import Campaign, Creature, Placement, Scene, with_rows

SPANS = (
    box("bridge", 0, 0, 9, 3, bridge=True),
    box("hideout", 10, 0, 9, 9, secret=True),
    box("camp", 20, 0, 9, 9),
    box("meadow", 30, 0, 9, 9),
)


def test_heroes_start_on_known_firm_ground_away_from_foes_and_foes_join_those_who_are_seen():
    places = with_rows({}, Placement(id="lurker", span="hideout"), Placement(id="guard", span="camp"))
    foes = with_rows({}, *(Creature(id=who, name=who, side="foes", sheet=Pluck()) for who in places))
    for spans in permutations(SPANS):
        scene = Scene(
            id="isle", name="Isle", spans=with_rows({}, *(s.but(body=None) for s in spans)), placements=places
        )
        play = Document.in_memory(Campaign(ruleset="tiny", creatures=foes, scenes={"isle": scene})).play()
        assert [entrance(play, side).span for side in ("heroes", "foes")] == ["meadow", "camp"]
