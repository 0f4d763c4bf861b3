"""What the players' view holds of a foe."""

import pytest

from tests.support.skysea import PARTY, Table, foe, hero
from vtt.engine.secrets import players_event, players_view
from vtt.model import Spot
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.strike_first import StrikeFirst

OTHER = {
    "attributes": [1, 2, 3, 2],
    "max_life": 9,
    "guard": 0,
    "ideals": ["order"],
    "worn": "heavy-cuirass",
    "abilities": ["thrash"],
    "items": ["lightning-shells"],
    "notes": "Ticklish",
}


def table_with(**secrets):
    table = Table(**{name: hero(name) for name in PARTY}, kulu=foe(**secrets))
    table.do(StrikeFirst(how="heroes"))
    return table


def heard(table):
    events = (players_event(table.play, each.event) for each in table.document.log())
    return [text for event in events if event for text in (event.text, *(line.text for line in event.lines))]


def test_two_foes_that_differ_in_their_secrets_look_the_same_and_give_the_same_actions():
    one, other = (players_view(table_with(**secrets).play) for secrets in ({}, OTHER))
    assert one.campaign == other.campaign
    assert one.ruleset.summary(one, "kulu").life is None
    for who in PARTY:
        assert one.ruleset.actions(one, who, "kulu") == other.ruleset.actions(other, who, "kulu")
        assert one.ruleset.move(one, who, Spot(span="lane")) == other.ruleset.move(other, who, Spot(span="lane"))


@pytest.mark.slow
def test_the_same_reactions_are_offered_whatever_the_foes_numbers():
    for who in PARTY:
        asked = []
        for secrets in ({}, OTHER):
            table = table_with(**secrets)
            table.do(table.action("kulu", "melee", who).command, 6, waive=True)
            asked.append([table.asked()])
            if table.document.request:
                table.answer()
            asked[-1].append(table.asked())
        assert asked[0] == asked[1]


def test_players_read_the_dice_the_outcome_and_the_losses():
    table = table_with()
    table.act("wandu", "melee", "kulu", 6)
    assert heard(table)[-3:] == ["Wandu attacks Kulu: hit", "Unarmed: d6 → 6", "Kulu's Life −1, Guard −1"]


def test_a_gaze_reveals_the_mind_and_no_more():
    table = table_with(**OTHER)
    arbiter = next(who for who in PARTY if table.sheet(who).calling == "arbiter")
    table.act(arbiter, "gaze", "kulu", 4)
    seen = sheet_of(players_view(table.play), "kulu")
    assert (seen.will, seen.intellect, seen.spirit, seen.ideals) == (3, 2, 5, ("order",))
    assert {"life", "guard", "strength", "armor"} <= set(seen.secret) and seen.strength != 2
    assert "Holds to Order. Will 3, Intellect 2, Spirit 5, Awareness 2" in heard(table)


def test_the_gm_reveals_everything_but_the_charges():
    table = table_with(**OTHER)
    assert "abilities.thrash" not in players_view(table.play).campaign.library
    table.edit("kulu", revealed=("all",))
    view = players_view(table.play)
    assert sheet_of(view, "kulu") == table.sheet("kulu").but(charges={})
    assert "abilities.thrash" in view.campaign.library


def test_a_foe_that_is_hidden_from_the_whole_party_is_not_on_their_map():
    table = Table(chom=hero("chom"), wandu=hero("wandu"), thief=foe("cutpurse"))
    table.act("thief", "hide", None, 4)
    assert "thief" in players_view(table.play).scene.placements
    table.edit("wandu", status="fled")
    assert "thief" not in players_view(table.play).scene.placements
