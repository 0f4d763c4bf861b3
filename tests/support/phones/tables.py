"""Campaigns with players, and ways to wait for what crosses a socket."""

import time
from functools import cache
from random import Random

from tests.support.random_play import start
from vtt.document import Document
from vtt.engine.commands.creatures import Place, RemoveCreature
from vtt.model import Player, Spot, with_rows
from vtt.rules.ardor.combat.rounds import BeginConflict
from vtt.seats import Seat

NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Fay")


def with_players(ruleset, count=3):
    """The sample, with the first heroes in its scene dealt out to players. Also its scene, and each player's hero."""
    campaign, scene = start(ruleset)
    players = [Player(id=name.lower(), name=name) for name in NAMES[:count]]
    heroes = [
        campaign.creatures[who] for who in campaign.scenes[scene].placements if campaign.creatures[who].side == "heroes"
    ]
    dealt = [hero.but(player=player.id) for hero, player in zip(heroes, players, strict=False)]
    campaign = campaign.but(players=with_rows({}, *players), creatures=with_rows(campaign.creatures, *dealt))
    return campaign, scene, {hero.player: hero.id for hero in dealt}


def document_of(campaign, scene, seed=1):
    document = Document.in_memory(campaign, scene)
    document.random = Random(seed)
    return document


def until(holds, seconds=15):
    """Run the window until something holds."""
    from PySide6.QtWidgets import QApplication

    end = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < end, "it never came to hold"
        QApplication.processEvents()
        time.sleep(0.002)
    return found


def in_a_fight(ruleset, count=3, seed=1):
    """A document in which the players' heroes and two foes share a span, and a hero is to act."""
    campaign, scene, heroes, foes = _fight(ruleset, count, seed)
    return document_of(campaign, scene, seed), heroes, foes


@cache
def _fight(ruleset, count, seed):
    campaign, scene, heroes = with_players(ruleset, count)
    document = document_of(campaign, scene, seed)
    gm, span = Seat(document), campaign.scenes[scene].placements[heroes["ana"]].span
    seen = gm.shown_to_players().present()
    foes = [each.id for each in seen if each.side == "foes" and gm.play.place(each.id).stance == "standing"][:2]
    for who in list(gm.play.scene.placements):
        gm.do(Place(who=who, to=Spot(span=span)) if who in (*heroes.values(), *foes) else RemoveCreature(who=who))
    gm.do(
        BeginConflict(kind="combat", order=(*heroes.values(), *foes))
        if ruleset == "ardor"
        else gm.round.advance.command
    )
    while gm.prompt or heroes["ana"] not in gm.round.waiting:
        gm.answer(gm.prompt.id, gm.request.default) if gm.prompt else gm.do(gm.round.advance.command)
    return document.campaign, scene, heroes, foes
