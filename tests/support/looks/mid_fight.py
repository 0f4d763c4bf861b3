"""Both games in mid-fight, with 14 tokens."""

from itertools import cycle
from random import Random

from tests.support.random_play import start
from vtt.document import Document
from vtt.engine import Choose
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.creatures import AddCreature
from vtt.model import Spot
from vtt.rules.ardor.display.action_list import beginning
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.seats import Seat

TOKENS = 14


def pass_all(document):
    while isinstance(request := document.request, Choose):
        document.answer(request.default)


def crowded(ruleset):
    """The sample, with more of its foes, before the fight."""
    document = Document.in_memory(*start(ruleset))
    document.random = Random(5)
    seat = Seat(document)
    foes = cycle([each for each in seat.play.present() if each.side == "foes"])
    while len(seat.play.scene.placements) < TOKENS:
        foe = next(foes)
        place = seat.play.place(foe.id)
        seat.do(AddCreature(creature=foe, at=Spot(span=place.span, height=place.height), stance=place.stance))
    seat.leave()
    return document


def mid_fight(ruleset):
    """Skysea after the foes' first round, with the heroes patched up, and Ardor at the start of a combat."""
    document = crowded(ruleset)
    if ruleset == "skysea":
        party = [each.id for each in document.campaign.creatures.values() if each.side == "heroes"]
        healed = (EditSheet(who=who, values={"life": 3, "guard": 3, "stamina": 2, "awareness": 2}) for who in party)
        for command in (StrikeFirst(how="foes"), PlayRound(), *healed):
            document.do(command)
            pass_all(document)
    else:
        seat = Seat(document)
        seat.do(beginning(seat.play, "combat").but(order=tuple(seat.play.scene.placements)))
        seat.leave()
    return document
