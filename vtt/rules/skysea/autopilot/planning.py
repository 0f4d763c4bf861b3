"""A creature's turn, chosen by its temperament. What is legal, and what an act would do, it asks the rules."""

from bisect import bisect_right

from vtt.engine import Play
from vtt.engine.tactics import Plan
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.autopilot import equipment, people, survival, terrain
from vtt.rules.skysea.autopilot.routes import Route, RouteStep, node_of, ways_of
from vtt.rules.skysea.autopilot.scoring import WORTH, WORTH_A_PUSH, guarding
from vtt.rules.skysea.autopilot.targets import (
    Enemy,
    ScoredAttack,
    any_shoot,
    best_strike,
    danger_to,
    enemies_of,
    marks_among,
    options_on,
)
from vtt.rules.skysea.autopilot.temperaments import BRUTE, temperament_of
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.state import fight_of, find, hidden_from, state_of
from vtt.rules.skysea.space.movement import flies, pinned
from vtt.rules.skysea.space.range import covers, friends_of, spot_range

PATIENCE = 10
"""The rounds after which everyone fights like a brute, or two careful sides would never meet."""
_WORTH_A_TURN = 0.25
_FLAIR = 0.8
"""Every other round, a foe favours the tricks that make it what it is over a slightly better plain blow."""
_SHY = 0.1
"""The caution at which someone thinks of leaving a melee."""
_PERCH = 2
"""The height that an archer climbs to."""
_SPARED = 0.5
"""The share of the harm that Evade avoids which doesn't just fall on a friend instead."""
_WAIT = 3
"""The rounds for which high ground is kept while the enemy has yet to come."""
_WARY = 0.25
"""The least caution of a flier, who has only to stay up to be safe."""


def plan_turn(play: Play, who: str) -> Plan:
    turn = PlannedTurn(play, who, terrain.doomed_spans(play, who))
    if not turn.sheet.life:
        return survival.hold_on(turn)
    return _TurnPlanner(turn, play).plan()


class _TurnPlanner:
    def __init__(self, turn: PlannedTurn, true: Play) -> None:
        self.turn, self.who = turn, turn.who
        fight = fight_of(turn.play)
        self.round = fight.round if fight else 0
        self.temper = temperament_of(true, turn.who)
        if self.round > PATIENCE:
            self.temper = BRUTE._replace(flees=self.temper.flees)
        self.flair = _FLAIR if self.round % 2 and self.round <= PATIENCE and not true.creature(turn.who).in_party else 0
        self.win_by = true.scene.win_by
        self.enemies = enemies_of(turn.play, turn.who)
        self.marks = marks_among(turn.play, turn.who, self.enemies)
        self._ranges: dict[object, list[int]] = {}

    @property
    def play(self) -> Play:
        return self.turn.play

    def within(self, reach: int, spot: Spot | None = None) -> int:
        """How many enemies are so near."""
        play, spot = self.turn.play, spot or self.turn.place
        # A door that is opened in mid-turn changes ranges.
        key = node_of(spot), play.graph
        if key not in self._ranges:
            self._ranges[key] = sorted([spot_range(play, spot, enemy.place) or 99 for enemy in self.enemies])
        return bisect_right(self._ranges[key], reach)

    def friend_is_engaged(self) -> bool:
        return any(self.within(1, self.play.place(friend)) for friend in friends_of(self.play, self.who))

    def plan(self) -> Plan:
        turn, engaged = self.turn, self.within(1) > 0
        if turn.sheet.wielder:
            cuts = (turn.act("melee", target=enemy.id) for enemy in self.enemies)
            cut = next(filter(turn.allows, cuts), None)
            return turn.end(cut, "nobody in reach is weaker") if cut else turn.forego("nobody is in reach")
        if plan := survival.save_a_friend(turn, engaged):
            return plan
        if turn.place.span in turn.doomed and self.play.creature(self.who).in_party:
            people.take_along(turn, people.at_stake(self.play))
        if plan := terrain.get_clear(turn):
            return plan
        if self.play.campaign.people and not turn.why and (plan := self.see_to_people(engaged)):
            return plan
        engaged = self.within(1) > 0 if turn.why else engaged
        if not self.enemies:
            return self.brace("no enemy is in sight", 1)
        if find(self.play, "commanded", self.who):
            return self.brace("a commandment is taken to mean “You shall not attack”", self.within(2))
        if self.temper.flees and survival.has_had_enough(turn, self.enemies):
            return survival.get_away(turn, self.enemies)
        if engaged and (vanish := survival.vanish(turn)):
            return vanish
        self.prepare(engaged)
        if engaged and turn.place.behind and not best_strike(turn, self.marks, self.flair):
            turn.take(turn.act("shelter", target=turn.place.behind))
        if self.temper.caution and not (self.temper.climbs or self.temper.flees or self.temper.holds):
            terrain.hold_the_way(turn, self.marks)
        holds = self.temper.holds or (turn.place.threshold and self.temper.caution)
        if holds and (held := self.hold_ground(engaged)):
            return held
        if self.temper.climbs and not engaged and (climb := self.climb()):
            return climb
        if self.temper.caution and not turn.why and (behind := self.stay_behind()):
            return behind
        why = turn.why or self.take_position(engaged)
        strike = best_strike(turn, self.marks, self.flair)
        if strike and (strike.worth >= _WORTH_A_TURN or self.within(1)):
            return self.strike_or_guard(strike, why)
        if turn.why:
            return self.brace(why, self.within(2))
        if self.win_by == "holding" and self.play.creature(self.who).in_party and not self.friend_is_engaged():
            return self.brace("time is on the party's side", self.within(2))
        return self.keep_height(strike) or self.close_in(moved=bool(why))

    def see_to_people(self, engaged: bool) -> Plan | None:
        turn = self.turn
        if not self.play.creature(self.who).in_party:
            if engaged or self.temper.holds or self.temper.climbs or self.round > PATIENCE:
                return None
            return people.go_for_people(turn, self.enemies, self.nearest()[0] if self.marks else None)
        if self.win_by == "saving":
            plan = people.lead_aboard(turn, foes_near=self.within(3) > 0 or self.friend_is_engaged())
            if plan or turn.why:
                return plan
        if self.round <= PATIENCE and people.stand_guard(turn, self.enemies):
            turn.why = "these people must not be left alone"
        return None

    def prepare(self, engaged: bool) -> None:
        """Arms are chosen for close quarters when those are a step away, and else only by those who must shoot."""
        turn, near = self.turn, self.within(2) > 0
        equipment.activate(turn, near)
        if not (turn.sheet.stowed or state_of(self.play).ground or turn.has("dark-magic")):
            return
        if self.temper.climbs and self.has_a_shot():
            return
        route, enemy = self.nearest()
        if engaged or (route.arrives and len(route.steps) == 1 and not self.temper.climbs):
            equipment.rearm(turn, enemy, route.steps[-1].to if route.steps else turn.place)
        elif self.temper.climbs or turn.place.feature or not route.arrives:
            equipment.rearm(turn, enemy, turn.place)

    def has_a_shot(self) -> bool:
        """Whether a missile weapon in hand has a good mark from high ground, or from out of everyone's reach."""
        place, scene = self.turn.place, self.play.scene
        above = any(scene.elevation(place) > scene.elevation(enemy.place) for enemy in self.enemies)
        return (above or not self.within(1)) and any(
            each.act.action == "ranged" and worth >= _WORTH_A_TURN
            for enemy in self.marks
            for worth, each in options_on(self.play, self.who, place, enemy)
        )

    def nearest(self) -> tuple[Route, Enemy]:
        routes = zip(self.turn.routes([node_of(enemy.place) for enemy in self.marks]), self.marks, strict=True)
        return min(routes, key=lambda each: (not each[0].arrives, each[0].cost + 0.3 * each[1].toughness))

    # Terrain

    def moves(self) -> list[RouteStep]:
        """Where a Reposition could end."""
        turn = self.turn
        if pinned(self.play, self.who) or not (turn.sheet.guard or turn.sheet.awareness):
            return []
        steps = ways_of(self.play, self.who).steps(node_of(turn.place))
        return [step for step in steps if step.action == "reposition" and step.to.span not in turn.doomed]

    def gate_in(self, span: str) -> bool:
        scene = self.play.scene
        taken = {place.threshold for place in scene.placements.values()}
        return any(
            gate.threshold and gate.id not in taken and self.play.knows(self.who, gate)
            for gate in scene.features_in(span)
        )

    def take_gate(self, engaged: bool) -> None:
        turn = self.turn
        for step in () if engaged or turn.why or self.gate_in(turn.place.span) else self.moves():
            if not step.to.height and self.gate_in(step.to.span):
                turn.move(step)
                break
        for gate in ACTION_RULES["threshold"].offered(self.play, turn.act("threshold")):
            if turn.take(gate):
                break

    def hold_ground(self, engaged: bool) -> Plan | None:
        """A guardian takes a gate that is at hand, and otherwise waits for as long as no friend is in the fight."""
        turn = self.turn
        if not turn.place.threshold:
            self.take_gate(engaged)
        strike = best_strike(turn, self.marks, self.flair)
        if self.within(1):
            return self.strike_or_guard(strike, "a guardian holds its ground") if strike else None
        if self.friend_is_engaged() or (not turn.place.threshold and (self.within(2) or self.round > 2)):
            return None
        if strike and strike.worth >= _WORTH_A_TURN:
            return turn.end(strike.act, "that can be done without leaving the post")
        why = "the gate must be held" if turn.place.threshold else "a guardian lets the enemy come"
        return self.brace(why, self.within(2))

    def stay_behind(self) -> Plan | None:
        """Behind a friend's gate an archer shoots, and the rest wait until the enemy has come up to it."""
        turn, why = self.turn, "a friend holds the way"
        holder = terrain.screen_of(turn, self.marks) if self.round <= PATIENCE else None
        if holder is None:
            return None
        engaged = self.within(1, holder)
        if not self.temper.climbs:
            waits = not engaged and self.round <= _WAIT and not any_shoot(self.play, self.enemies)
            return self.brace(why, 0) if waits and not self.friend_is_engaged() else None
        if not engaged and self.round > _WAIT:
            return None
        terrain.get_behind(turn, holder, self.moves())
        strike = best_strike(turn, self.marks, self.flair)
        return turn.end(strike.act, why) if strike and strike.worth > 0 else self.brace(why, 0)

    def climb(self) -> Plan | None:
        """An archer who has time goes up whatever is at hand, until it is above the enemy and out of reach."""
        turn, place, scene = self.turn, self.turn.place, self.play.scene
        above_all = all(scene.elevation(place) > scene.elevation(enemy.place) for enemy in self.enemies)
        if place.height >= _PERCH or (above_all and not place.height) or (self.within(2) and not place.height):
            return None
        for step in ways_of(self.play, self.who).steps(node_of(place)):
            if step.to.feature and step.to.span == place.span and step.to.height > place.height:
                act = turn.act("run-climb", to=step.to)
                if step.action == "run-climb" and turn.allows(act):
                    return turn.end(act, "an archer up there shoots better, and is hard to reach")
        return None

    def keep_height(self, strike: ScoredAttack | None) -> Plan | None:
        """Whoever is above the enemy lets them come, unless a friend needs help or the enemy has the better bows."""
        turn, scene = self.turn, self.play.scene
        if not self.temper.caution or not turn.place.feature or self.round > PATIENCE:
            return None
        if any(scene.elevation(turn.place) <= scene.elevation(enemy.place) for enemy in self.marks):
            return None
        if strike and strike.worth > 0.1:
            return turn.end(strike.act, "that keeps the high ground")
        needed = any(self.within(2, self.play.place(friend)) for friend in friends_of(self.play, self.who))
        if needed or self.round > _WAIT or any_shoot(self.play, self.enemies):
            return None
        return self.brace("high ground is worth keeping", self.within(2))

    def swoop(self, spot: Spot, enemy: Enemy) -> Spot:
        """Where a flier's dive at an enemy would end: just above it."""
        lower = enemy.place.height + 1
        return Spot(span=spot.span, height=lower) if spot.span == enemy.place.span and spot.height > lower else spot

    def take_position(self, engaged: bool) -> str:
        """Go to the best place to strike from, if there is a better than this. Returns why; empty if it stays."""
        turn, play, caution = self.turn, self.play, self.temper.caution
        flier = flies(play, self.who)
        caution = max(caution, _WARY) if flier and self.round <= PATIENCE else caution
        if engaged and caution < _SHY:
            return ""
        price = WORTH[turn.pay_with] + 0.1 * engaged
        best: tuple[float, RouteStep | None, Spot | None] = (-99, None, None)
        for step in (None, *self.moves()):
            spot = step.to if step else turn.place
            for enemy in self.marks:
                rises = step is not None and spot.span == turn.place.span
                dived = self.swoop(spot, enemy) if flier and not rises else spot
                for end in (spot,) if dived is spot else (spot, dived):
                    options = options_on(play, self.who, end, enemy)
                    if options and (options[0][0] >= _WORTH_A_TURN or spot_range(play, end, enemy.place) == 1):
                        worth = options[0][0] - 0.02 * enemy.toughness - (price if step else 0)
                        if worth > best[0] and caution:
                            worth -= caution * (self.within(1, end) + 0.3 * self.within(2, end))
                        if worth > best[0]:
                            best = worth, step, None if end is spot else end
        _, step, dive = best
        was = play.scene.elevation(turn.place)
        if step and not turn.move(step):
            return ""
        if dive and turn.take(turn.act("dive", to=dive)):
            return "a dive is free, and ends in reach"
        if step is None:
            return ""
        if self.within(1):
            return "one step brings the enemy into reach"
        if play.scene.elevation(step.to) > was:
            return "aim is better from above"
        return "out of reach is safer" if engaged else "the chances are better from there"

    def close_in(self, *, moved: bool) -> Plan:
        turn, (route, enemy) = self.turn, self.nearest()
        steps, why = list(route.steps), f"that closes in on {self.play.name(enemy.id)}" if turn.narrate else ""
        while steps and (steps[0].action == "dive" or (steps[0].action == "reposition" and not moved)):
            if not turn.move(steps[0]):
                break
            moved = steps.pop(0).action == "reposition" or moved
        if steps and self.hurries(steps, moved) and (run := turn.run(steps[0], why)):
            return run
        strike = best_strike(turn, self.marks, self.flair, rocks=not (route.arrives and steps))
        if strike and strike.worth > (0.1 if steps else -0.3):
            return self.strike_or_guard(strike, why if route.arrives else "there is no way to get closer")
        if self.temper.hides and len(steps) > 1 and any_shoot(self.play, self.enemies) and (hide := self.hide()):
            return turn.end(hide, "cover keeps their missiles off")
        return self.brace(why if route.arrives else "there is no way to the enemy", self.within(2))

    def hurries(self, steps: list[RouteStep], moved: bool) -> bool:
        """Running to the enemy's side gives away the first blow, and running ahead of one's friends is worse."""
        if steps[0].action == "run-climb" or not moved:
            return True
        return len(steps) > 1 and (self.temper.runs or any_shoot(self.play, self.enemies))

    # The action

    def hide(self) -> TakeAction | None:
        turn = self.turn
        if not covers(self.play, self.who) or any(hidden_from(self.play, self.who, each.id) for each in self.marks):
            return None
        act = turn.act("hide")
        return act if turn.allows(act) else None

    def best_guard(self, threats: int) -> tuple[float, TakeAction] | None:
        """What the creature could do for itself, by how many enemies could get at it."""
        turn = self.turn
        windy = bool(find(self.play, "wind", self.who))
        for worth, estimate in guarding(self.play, turn.sheet, windy) if threats else ():
            act = estimate.act.but(who=self.who)
            if act.action != "evade" and turn.allows(act):
                fear = (0.7 if threats == 1 else 1) / (1 + 0.2 * stats(self.play, self.who).armor)
                return worth * fear * self.temper.defense + self.flair * bool(ACTION_RULES[act.action].needs), act
        return None

    def evasion(self) -> tuple[float, TakeAction] | None:
        """What Evade would spare a creature whose Guard is low. Alone, that only puts off the end."""
        turn, play = self.turn, self.play
        sheet, act = turn.sheet, turn.act("evade")
        if (sheet.guard > 2 and sheet.life > 2) or self.round > PATIENCE or not turn.allows(act):
            return None
        if not friends_of(play, self.who):
            return None
        spared = min(0.9, stats(play, self.who).dice["maneuver"] / 11) * danger_to(play, self.who, self.enemies)
        return spared * _SPARED * self.temper.defense - WORTH["awareness"], act

    def best_defense(self, threats: int, *, guards: bool = True) -> tuple[float, TakeAction] | None:
        means = filter(None, (self.best_guard(threats) if guards else None, self.evasion()))
        return max(means, key=lambda each: each[0], default=None)

    def brace(self, why: str, threats: int) -> Plan:
        guard = self.best_defense(threats)
        if guard and guard[0] > WORTH["guard"]:
            return self.turn.end(guard[1], why)
        if self.temper.hides and threats and self.enemies and (hide := self.hide()):
            return self.turn.end(hide, "a blow from hiding is surer")
        return survival.bolster(self.turn) or self.turn.forego(why)

    def strike_or_guard(self, strike: ScoredAttack, why: str) -> Plan:
        turn, sheet = self.turn, self.turn.sheet
        worn_down = 2 * sheet.guard <= stats(self.play, self.who).most["guard"]
        guards = worn_down or (turn.has("call-wind") and not find(self.play, "wind", self.who))
        if (guards or sheet.life <= 2) and self.round <= PATIENCE:
            guard = self.best_defense(self.within(1), guards=guards)
            if guard and guard[0] > strike.worth:
                return turn.end(guard[1], "defense is worth more now than a blow")
        shot_at = not self.within(1) and sheet.guard < 2 and any_shoot(self.play, self.enemies)
        if self.temper.hides and shot_at and (hide := self.hide()):
            return turn.end(hide, "Guard is worn down, and cover keeps their missiles off")
        return turn.end(strike.act, why or self.why_that(strike) if turn.narrate else "")

    def why_that(self, strike: ScoredAttack) -> str:
        play, enemy = self.play, strike.enemy
        if find(play, "held", self.who):
            return "nothing better can be done in a hold"
        if enemy.push >= WORTH_A_PUSH and strike.act.action in ("grab", "shove"):
            return "a Shove would force the gate" if enemy.place.threshold else "a Shove could send them over the edge"
        if hidden_from(play, self.who, enemy.id):
            return "a blow from hiding is surer"
        if play.elevation(self.who) > play.elevation(enemy.id):
            return "that makes the most of the high ground"
        rivals = len(self.enemies) > 1 and enemy is self.enemies[0]
        return f"{play.name(enemy.id)} looks the easiest to drop" if rivals else "nothing else in reach does more harm"
