"""Skysea's autopilot. It has tastes but no rules: docs/odds.md says how it chooses."""

from collections.abc import Sequence

from vtt.engine import Choose, Command, Option, Play
from vtt.engine.tactics import Fate, Plan, Tactics
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.autopilot.temperaments import TEMPERAMENTS, temperament_of
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.rounds import EndRound, camp_of
from vtt.rules.skysea.combat.state import fight_of
from vtt.rules.skysea.combat.strike_first import StrikeFirst


class SkyseaTactics(Tactics):
    temperaments = tuple(each.topic for each in TEMPERAMENTS.values())
    expected_of_foes = frozenset({"counterattack"})
    assumptions = "Nobody talks, an ideal is worth a d8, and whoever is shoved at an edge goes over it."

    def plan(self, play: Play, who: str) -> Plan:
        # Loaded on first use, so that the window starts sooner.
        from vtt.rules.skysea.autopilot.planning import plan_turn

        return plan_turn(play, who)

    def react(self, play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
        from vtt.rules.skysea.autopilot.reactions import react

        return react(play, request, options)

    def reopen(self, play: Play, request: Choose, options: Sequence[Option]) -> Option | None:
        from vtt.rules.skysea.autopilot.reactions import invoke_ideal

        return invoke_ideal(play, options)

    def gm_call(self, play: Play, request: Choose) -> Option | None:
        from vtt.rules.skysea.autopilot.reactions import push_over

        return push_over(play, request)

    def stand_off(self, play: Play) -> bool:
        from vtt.rules.skysea.autopilot.stand_off import is_stand_off

        return is_stand_off(play)

    def new_scores(self) -> Sequence[object]:
        from vtt.rules.skysea.autopilot.kept_scores import new_scores

        return new_scores()

    def learn(self, play: Play, scores: Sequence[object]) -> None:
        from vtt.rules.skysea.autopilot.kept_scores import learn

        learn(play.campaign, scores)

    def temperament(self, play: Play, who: str) -> str:
        return temperament_of(play, who).topic.id

    def plain_attack(self, play: Play, who: str, target: str) -> Command | None:
        attacks = (TakeAction(who=who, action=action, target=target) for action in ("ranged", "melee", "jump-attack"))
        return next((act for act in attacks if not act.barred(play)), None)

    def waiting(self, play: Play) -> Sequence[str]:
        fight = fight_of(play)
        return fight.waiting if fight else ()

    def advance(self, play: Play) -> Command:
        return EndRound() if fight_of(play) else StrikeFirst()

    def round_number(self, play: Play) -> int:
        fight = fight_of(play)
        return fight.round if fight else 0

    def idle(self, play: Play, who: str) -> Command | None:
        return TakeAction(who=who, action="forego") if who in self.waiting(play) and is_up(play, who) else None

    def fate(self, play: Play, who: str) -> Fate:
        creature = play.campaign.creatures[who]
        sheet = creature.sheet
        if type(sheet) is not Sheet or sheet.wielder or (sheet.life and creature.status != "present"):
            return "away"
        if is_up(play, who):
            return "up"
        if who not in play.scene.placements:
            return "away"
        if sheet.soul == "gone":
            return "dead"
        return "dying" if camp_of(play, who) or play.place(who).stance == "plunging" else "down"


TACTICS = SkyseaTactics()
