"""A Skysea table for tests of the rules: a few spans, creatures from stock, and dice that fall as told."""

from vtt.document import Document
from vtt.engine import PASS, Roll
from vtt.engine.commands.creatures import Edit
from vtt.engine.standing_orders import worth_asking
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.state import fight_of
from vtt.scenarios import stage
from vtt.scenarios.schema import ScenarioFile

PARTY = ("chom", "wandu", "matreyu", "satiah", "denya", "etana")
SPANS = {
    "yard": {"cover": True, "threshold": True, "high_ground": 2},
    "lane": {},
    "far": {},
    "ledge": {"level": 1},
    "cliff": {"level": 3},
    "court": {},
    "void": {"sky": True},
}
LINKS = [
    ["yard", "lane"],
    ["lane", "far"],
    ["yard", "ledge"],
    ["yard", "cliff"],
    ["yard", "court", "threshold"],
    ["yard", "void"],
]


def hero(stock, **more):
    return {"stock": stock, "side": "heroes", **more}


def foe(stock="kulu", **more):
    return {"stock": stock, **more}


def staged(house_rules=None, **creatures):
    creatures = {who: {"span": "yard", **data} for who, data in creatures.items()}
    data = {"spans": SPANS, "links": LINKS, "creatures": creatures, "house_rules": house_rules or {}, "scenario": [{}]}
    file = ScenarioFile.model_validate(data)
    return stage(file, file.scenario[0])


class Table:
    """A document. Each die shows the next of `faces`, or `otherwise` (at most its sides) when they have run out."""

    def __init__(self, play=None, **creatures):
        self.document = Document.in_memory((play or staged(**creatures)).campaign)
        self.faces, self.otherwise = [], 1

    def _dice(self, request):
        if not isinstance(request, Roll):
            return None
        return tuple(self.faces.pop(0) if self.faces else min(self.otherwise, die.sides) for die in request.dice)

    @property
    def play(self):
        return self.document.play()

    @property
    def fight(self):
        return fight_of(self.play)

    def sheet(self, who):
        return sheet_of(self.play, who)

    def conditions(self, who):
        return self.play.ruleset.scenario_rules.report(self.play, who)["conditions"]

    def do(self, command, *faces, waive=False):
        self.faces = list(faces)
        self.document.do(command, waive, answerer=self._dice)

    def act(self, who, rule, target=None, *faces, **more):
        self.do(TakeAction(who=who, action=rule, target=target, **more), *faces)

    def edit(self, who, **values):
        self.do(Edit(key=("creatures", who), values=values, title="Edit"))

    def asked(self):
        """What people are stopped for, as creature.offer."""
        request = self.document.request
        options = worth_asking(self.document.campaign, request) if request else ()
        return list(dict.fromkeys(f"{option.by or 'gm'}.{option.offer}" for option in options))

    def answer(self, start=PASS, *faces):
        """Take the first option whose id starts so."""
        self.faces += faces
        ids = [option.id for option in self.document.request.options]
        self.document.answer(next(each for each in (PASS, *ids) if each.startswith(start)), answerer=self._dice)

    def pass_all(self):
        while self.document.request:
            self.answer(self.document.request.default)

    def action(self, who, action_id, target=None):
        return next(each for each in self.play.ruleset.actions(self.play, who, target) if each.id == action_id)

    def log(self):
        """Each entry, with its lines."""
        return [[each.event.text, *(line.text for line in each.event.lines)] for each in self.document.log()]
