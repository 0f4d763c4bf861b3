"""Ardor's autopilot, as the shared buttons and the forecast ask for it."""

from collections.abc import Sequence
from itertools import takewhile

from vtt.engine import Choose, Command, Option, Play, Topic
from vtt.engine.tactics import SPEND, Fate, Plan, Tactics
from vtt.rules.ardor.actions.attacks import INJURY_FOR
from vtt.rules.ardor.autopilot.turn import plan_turn
from vtt.rules.ardor.character.sheet import has_sheet, sheet_of
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.combat.rounds import NextRound, PassTurn, beaten
from vtt.rules.ardor.combat.state import conflict_of
from vtt.rules.ardor.display.action_list import attacks, beginning, stage_roll
from vtt.rules.ardor.rolls.reaction_window import REACT, USUAL_POOL

_KEPT_ARDOR = {"bold": 0, "wary": 1, "thrifty": 99}
_HARD_PRESSED = 2
"""The Vigor at which a further reaction is worth its Ardor."""


def _injury_to_stay_in(play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
    """The lightest injury that keeps a character in the conflict, when the loss would put them out."""
    loss, vigor = len(request.options) + 1, sheet_of(play, str(options[0].by)).vigor
    enough = [f"injury-d{rank}" for negated, rank in INJURY_FOR.items() if loss - negated < vigor <= loss]
    return next((option for option in options if option.offer in enough), None)


class ArdorTactics(Tactics):
    temperaments = (
        Topic("bold", "Bold", "Spends all its Ardor on extra actions and invokes."),
        Topic("wary", "Wary", "Buys extra actions and invokes, but keeps 1 Ardor for a reaction."),
        Topic("thrifty", "Thrifty", "Spends no Ardor."),
    )
    deadly = False
    has_costs = True
    assumptions = (
        "It plays the conflict that is under way, or else a combat with the nearest foes. "
        "Only aspects that plainly apply are invoked or endured, and nobody is compelled."
    )

    def temperament(self, play: Play, who: str) -> str:
        creature = play.creature(who)
        return creature.temperament if creature.temperament in _KEPT_ARDOR else "wary" if creature.in_party else "bold"

    def plan(self, play: Play, who: str) -> Plan:
        return plan_turn(play, who, _KEPT_ARDOR[self.temperament(play, who)])

    def free_plan(self, play: Play, who: str) -> Plan:
        return plan_turn(play, who, _KEPT_ARDOR["thrifty"])

    def react(self, play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
        if request.about == SPEND:
            return options[0]
        if request.about == "injury":
            return _injury_to_stay_in(play, request, options)
        helpful = next((option for option in options if option.variant == USUAL_POOL and option.on), None)
        if helpful is None or helpful.offer == REACT:
            return helpful
        who = str(helpful.by)
        pays = sheet_of(play, who).vigor <= _HARD_PRESSED and self.temperament(play, who) != "thrifty"
        return helpful if pays else None

    def plain_attack(self, play: Play, who: str, target: str) -> Command | None:
        return next((attack for attack in attacks(play, who, target) if not attack.waivable(play)), None)

    def waiting(self, play: Play) -> Sequence[str]:
        """Only as far as the other side's next turn: the GM's list may mix the sides."""
        conflict = conflict_of(play)
        if conflict is None:
            return ()
        up = turns.waiting(play, conflict)
        if conflict.intruders:
            return [who for who in up if who in conflict.intruders]
        return list(takewhile(lambda who: play.creature(who).in_party == play.creature(up[0]).in_party, up))

    def advance(self, play: Play) -> Command:
        conflict = conflict_of(play)
        if conflict is None:
            return beginning(play, "combat")
        # Whoever is left here is unseen, and waits for the GM.
        left = turns.waiting(play, conflict)
        return stage_roll(play) or (PassTurn(who=left[0]) if left else NextRound())

    def round_number(self, play: Play) -> int:
        conflict = conflict_of(play)
        return conflict.round if conflict else 0

    def idle(self, play: Play, who: str) -> Command | None:
        passing = PassTurn(who=who)
        return None if passing.barred(play) else passing

    def fate(self, play: Play, who: str) -> Fate:
        if not has_sheet(play, who) or who not in play.scene.placements or play.creature(who).status != "present":
            return "away"
        if sheet_of(play, who).out:
            return "down"
        conflict = conflict_of(play)
        if conflict is None:
            return "up" if play.creature(who).in_party or who in beginning(play, "combat").order else "away"
        outwitted = conflict.intruders and who in beaten(play, conflict)
        return "up" if who in conflict.order and not outwitted else "away"
