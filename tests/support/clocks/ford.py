"""A small island in either game, for tests of clocks, triggers and effects."""

from vtt.document import Document
from vtt.engine import Choose, Roll
from vtt.engine.commands.clocks import SetClock, SetTrigger
from vtt.engine.commands.creatures import Place
from vtt.model import Clock, Spot, Trigger
from vtt.storage.samples import read_sample

GAMES = ("skysea", "ardor")
_SHEETS = {
    "skysea": ({"stock": "chom"}, {"stock": "wandu"}, {"stock": "kulu"}, {"stock": "kulu"}),
    "ardor": ({"vigor": 4}, {"vigor": 4}, {"vigor": 3}, {"vigor": 3}),
}


def _span(name, x, **more):
    return {"name": name, "outline": [(x, 0), (x + 16, 0), (x + 16, 16), (x, 16)], **more}


def tables(game):
    """West to east: Ash and Birch on the bank, the ford, and Crow on the hill with Dock unseen beside him."""
    ash, birch, crow, dock = _SHEETS[game]
    spans = {"bank": _span("Bank", 0), "ford": _span("Ford", 16), "hill": _span("Hill", 32)}
    scene = {"bodies": {"isle": {"name": "Isle"}}, "spans": spans, "open_sky": game == "skysea"}
    return {
        "name": "The ford",
        "scenes": {"ford": {"name": "The ford", **scene}, "camp": {"name": "Camp", **scene}},
        "creatures": {
            "ash": {"span": "bank", "name": "Ash", "side": "heroes", **ash},
            "birch": {"span": "bank", "name": "Birch", "side": "heroes", **birch},
            "crow": {"span": "hill", "name": "Crow", **crow},
            "dock": {"span": "hill", "name": "Dock", "unseen": True, **dock},
            "elm": {"scene": "camp", "span": "hill", "name": "Elm", **crow},
        },
        "notes": {"omen": {"title": "An omen", "text": "The water turns red."}},
    }


class Ford:
    """A document in which every die shows `face`, or its highest."""

    def __init__(self, game="skysea", document=None):
        self.document, self.face = document or Document.in_memory(read_sample(game, tables(game)), "ford"), 1

    def _dice(self, request):
        return tuple(min(self.face, die.sides) for die in request.dice) if isinstance(request, Roll) else None

    @property
    def play(self):
        return self.document.play()

    @property
    def asked(self):
        """The question, if a clock or a trigger is asking one."""
        request = self.document.request
        return request.question if isinstance(request, Choose) and request.about == "trigger" else None

    def do(self, command):
        self.document.do(command, answerer=self._dice)

    def say(self, word):
        assert self.asked
        self.document.answer(f"gm.{word}", answerer=self._dice)

    def arm(self, *effects, **fields):
        self.do(SetTrigger(trigger=Trigger(id="t", effects=effects, **fields)))

    def wind(self, *effects, name="Tide", in_campaign=False, **fields):
        self.do(SetClock(clock=Clock(id="", name=name, effects=effects, **fields), in_campaign=in_campaign))

    def put(self, who, span):
        self.do(Place(who=who, to=Spot(span=span)))

    def life(self, who):
        return self.play.ruleset.life(self.play, who)

    def next_round(self):
        """Start the fight, or pass all turns until the next round, or until a trigger asks."""
        rules = self.play.ruleset.effects
        start = rules.round_number(self.play)
        while rules.round_number(self.play) == start and not self.asked:
            self.do(_onward(self.play))

    def log(self):
        return [each.event.text for each in self.document.log()]


def _onward(play):
    from vtt.rules.ardor.combat.rounds import BeginConflict, NextRound
    from vtt.rules.skysea.combat.rounds import EndRound
    from vtt.rules.skysea.combat.strike_first import StrikeFirst

    fighting = play.ruleset.effects.round_number(play)
    if play.ruleset.id == "skysea":
        return EndRound() if fighting else StrikeFirst(how="heroes")
    return NextRound() if fighting else BeginConflict(order=("ash", "birch", "crow"))
