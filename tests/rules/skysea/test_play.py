"""Seeded random play with every ability, in which the GM waives checks and edits the table in mid-prompt."""

import os
from contextlib import nullcontext, suppress
from random import Random

import pytest

from tests.support import random_play
from tests.support.skysea import PARTY, SPANS, foe, hero, staged
from vtt.document import Document
from vtt.engine.commands.creatures import Edit, Place, RemoveCreature
from vtt.engine.secrets import players_view
from vtt.errors import Refused
from vtt.model import SIDES, Campaign, Spot
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.rounds import camp_of, winner
from vtt.rules.skysea.combat.state import state_of
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Ability, Foe, Item

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("SKYSEA_PLAY_SEEDS", "10")))


def crowd(random):
    built = [name for name, ability in core(Ability).items() if ability.ours]
    cast = {
        name: hero(name, items=random.sample(sorted(core(Item)), 5), abilities=random.sample(built, 2), max_life=9)
        for name in random.sample(PARTY, 4)
    }
    for number, kind in enumerate(random.choices(sorted(core(Foe)), k=2) * 2):
        cast[f"foe-{number}"] = foe(kind, span=random.choice(("yard", "yard", "lane")))
    switches = {name: random.random() < 0.3 for name in ("first-aid", "late-step-ahead", "add-range", "lore-anywhere")}
    return staged(switches, **cast)


def meddling(play, random):
    who, kind = random.choice(list(play.scene.placements)), random.random()
    if kind < 0.2 and len(play.scene.placements) > 4:
        return RemoveCreature(who=who, for_good=random.random() < 0.5)
    if kind < 0.3:
        return Edit(key=("creatures", who), values={"side": random.choice(SIDES)}, title="Change side")
    if kind < 0.4:
        return Edit(key=("creatures", who), values={"status": random.choice(("present", "fled"))}, title="Flee")
    if kind < 0.7:
        pool = random.choice(("life", "life", "guard", "spirit", "stamina", "awareness"))
        return EditSheet(who=who, values={pool: random.choice((0, 3, 4))})
    if kind < 0.75:
        return EditSheet(who=who, values={"held": random.choice(((), ("sicklesword", "dagger"), ("bow",)))})
    return Place(who=who, to=Spot(span=random.choice([*SPANS, *["yard"] * 9]), height=random.choice((0, 0, 0, 2))))


def check_sound(document):
    play = document.play()
    state, placed = state_of(play), play.scene.placements
    for row in state.lasting:
        assert row.on in placed and row.by in placed and CONDITIONS[row.kind].holds(play, row), row
    for who, place in placed.items():
        assert (sheet_of(play, who).life == 0) == (sheet_of(play, who).soul is not None)
        assert not place.threshold or is_up(play, who)
    if fight := state.fight:
        assert all(camp_of(play, who) == ("foes" if fight.side == "foes" else "heroes") for who in fight.waiting)
        assert fight.waiting or winner(play), "the round is stuck"


def step(document, random):
    play, kind = document.play(), random.random()
    if kind < (0.3 if document.pending else 0.08):
        document.do(meddling(play, random))
    elif kind < 0.14 and not document.pending:
        who, target = random.sample(list(play.scene.placements), 2)
        barred = [each for each in play.ruleset.actions(play, who, target) if each.refusal and each.refusal.waivable]
        if barred:
            document.do(random.choice(barred).command, waive=True)
    else:
        name, gesture = random_play.gesture(document, random, edits=0)
        # An edit that is made again after a roll is reopened may no longer apply.
        with suppress(Refused) if name.startswith(("reopen", "Place", "Remove")) else nullcontext():
            gesture()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_stays_sound_whatever_is_done(seed):
    random = Random(seed)
    document = Document.in_memory(crowd(random).campaign)
    document.random = random
    for turn in range(120):
        step(document, random)
        if not document.pending:
            check_sound(document)
        if turn % 8 == 0:
            view = players_view(document.play())
            view.ruleset.round(view)
            for who in random.sample(list(view.scene.placements), min(2, len(view.scene.placements))):
                view.ruleset.summary(view, who)
                view.ruleset.actions(view, who, None)
    assert Campaign.model_validate_json(document.campaign.model_dump_json()) == document.campaign
