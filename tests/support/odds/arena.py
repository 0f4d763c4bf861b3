"""Seeded fights of random legal parties on generated islands, and two simple players to measure the autopilot by."""

from collections import Counter
from random import Random

from tests.support.heroes import random_hero
from vtt.analysis.fight import FightTally, SimulatedFight
from vtt.engine import Play
from vtt.engine.commands.creatures import add_creature
from vtt.engine.tactics import Plan, Planner
from vtt.mapping.generator.island import generate
from vtt.mapping.generator.recipe import ISLAND_KINDS, Recipe
from vtt.model import Campaign, Spot
from vtt.rules import ruleset_named
from vtt.rules.skysea.actions.base import ACTION_RULES
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import melee_arms, shoots
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.state import fight_of, hidden_from, state_of
from vtt.rules.skysea.combat.turns import ACTION
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Foe
from vtt.rules.skysea.display.action_list import offers
from vtt.rules.skysea.space.movement import steps_from
from vtt.rules.skysea.space.range import enemies_of, range_between

EMPTY = Campaign(ruleset="skysea", open_numbers=True)


def island(random, least_steepness=0):
    recipe = Recipe(
        seed=random.randrange(10**6),
        size=random.randint(4, 10),
        kind=random.choice(ISLAND_KINDS),
        steepness=random.randrange(least_steepness, 4),
    )
    return generate(recipe)


def camps(scene, random):
    """Two different spans of the island's ground."""
    return random.sample([span.id for span in scene.spans.values() if span.body == "island" and not span.sky], 2)


def table(scene, heroes, foes, spans):
    play = Play(ruleset_named("skysea"), EMPTY.but(scenes={scene.id: scene}), scene.id)
    for side, creatures, span in (("heroes", heroes, spans[0]), ("foes", foes, spans[1])):
        for creature in creatures:
            charges = dict.fromkeys((*creature.sheet.held, *creature.sheet.stowed, *creature.sheet.items), 2)
            sheet = creature.sheet.but(charges=charges)
            add_creature(play, creature.but(side=side, sheet=sheet), Spot(span=span))
    return play.fork()


def party(random, size):
    return [random_hero(EMPTY, random) for _ in range(size)]


def four_against_six():
    """Four ready heroes against six of the bestiary's rank and file, on a hilly town."""
    scene = generate(Recipe(seed=3))
    heroes = [from_stock(EMPTY, name) for name in ("chom", "wandu", "matreyu", "denya")]
    names = ("kulu", "kulu", "girtablin", "girtablin", "girtablin-spitter", "girtablin-spitter")
    return table(scene, heroes, [from_stock(EMPTY, name) for name in names], camps(scene, Random(1)))


class RandomPlay(Planner):
    """Repositions half of the time, takes any action that the bar offers and allows, and any reaction or none."""

    def __init__(self, random):
        self.random = random

    def plan(self, play, who):
        turn = PlannedTurn(play, who)
        if is_up(play, who) and self.random.random() < 0.5 and (spots := steps_from(turn.play, who)):
            turn.take(turn.act("reposition", to=self.random.choice(spots)))
        target = self.random.choice([None, *enemies_of(turn.play, who)])
        acts = list(offers(turn.play, who, target))
        self.random.shuffle(acts)
        for act in filter(turn.allows, acts):
            if ACTION_RULES[act.action].stage_of(turn.play, act) == ACTION:
                return turn.end(act, "")
            if act.action != "reposition":
                turn.take(act)
        return turn.forego("")

    def react(self, play, request, options):
        return self.random.choice([None, *options])


class Charger(Planner):
    """Takes the shortest path to the nearest enemy, attacks with its best weapon, and always counters."""

    def __init__(self, random):
        """It leaves nothing to chance."""

    def plan(self, play, who):
        turn = PlannedTurn(play, who)
        if not turn.sheet.life:
            return Plan((turn.act("survive" if turn.sheet.soul == "dying" else "return"),))
        ways = ways_of(turn.play, who)
        seen = [enemy for enemy in enemies_of(play, who) if not hidden_from(play, enemy, who)]
        routes = {enemy: ways.route(node_of(turn.place), node_of(play.place(enemy))) for enemy in seen}
        if not routes:
            return turn.forego("")
        target = min(seen, key=lambda enemy: (not routes[enemy].arrives, routes[enemy].cost))
        steps = list(routes[target].steps)
        self.draw_best(turn)
        while steps and steps[0].action != "run-climb" and turn.move(steps[0]):
            steps.pop(0)
        attacks = [turn.act("melee", target=target, using=max(melee_arms(turn.play, who), key=deadliness).id)]
        attacks.append(turn.act("melee", target=target))
        if any(shoots(arm) and "psychic" not in arm.properties for arm in stats(turn.play, who).held):
            near = (range_between(turn.play, who, target) or 99) <= 2 or not steps
            attacks[:0] = [turn.act("ranged", target=target)] * near
        choices = [
            *attacks,
            *(turn.act("run-climb", to=step.to) for step in steps[:1]),
            turn.act("shove", target=target),
        ]
        return turn.end(next(filter(turn.allows, choices), turn.act("forego")), "")

    def draw_best(self, turn):
        def best(play):
            return max(map(deadliness, [*stats(play, turn.who).held, *melee_arms(play, turn.who)]))

        for act in ACTION_RULES["equip"].offered(turn.play, turn.act("equip")) if turn.sheet.stowed else ():
            if not act.options and (after := turn.after(act)) and best(after) > best(turn.play):
                turn.take(act)
                return

    def react(self, play, request, options):
        return next((option for option in options if option.offer in ("counterattack", "advance", "catch-hold")), None)


def deadliness(arm):
    scores = {"no-attack": -9, "psychic": -5, "blunted": -3, "ranged": -1, "massive": 1}
    return sum(scores.get(each, 0) for each in arm.properties) + 0.1 * arm.guard


def mirror_match(rival, fights, seed=0, least_steepness=0):
    """How the autopilot does against a rival with the same party: wins, losses and undecided fights.

    Each start is played twice, with the sides swapped. Every ten fights have a new party and island.
    """
    results = Counter()
    for pair in range(fights // 2):
        if pair % 5 == 0:
            random = Random(f"mirror {seed}/{pair}")
            scene, team = island(random, least_steepness), party(random, random.randint(3, 5))
        start = table(scene, team, team, camps(scene, random))
        for own, other in (("heroes", "foes"), ("foes", "heroes")):
            (winner,) = SimulatedFight(start, random, **{other: rival(random)}).tally().winners
            results[{own: "won", other: "lost"}.get(winner, winner)] += 1
    return results


def check_invariants(play):
    scene, fight = play.scene, fight_of(play)
    for who, place in scene.placements.items():
        sheet, most = sheet_of(play, who), stats(play, who).most
        assert all(0 <= sheet.pool(pool) <= most[pool] for pool in ("life", "stamina", "spirit", "awareness")), who
        raised = any(row.on == who and row.kind in ("wind", "standing-fast") for row in state_of(play).lasting)
        assert sheet.guard >= 0 and (raised or sheet.guard <= most["guard"]), who
        assert (sheet.life == 0) == (sheet.soul is not None), who
        assert place.height >= 0 or scene.spans[place.span].sky, who
        assert place.stance != "standing" or not scene.spans[place.span].sky, who
        assert place.feature is None or scene.features[place.feature].span == place.span, who
        assert place.threshold is None or is_up(play, who), who
    for gate, count in Counter(place.threshold for place in scene.placements.values() if place.threshold).items():
        assert count <= scene.features[gate].threshold, gate
    for row in state_of(play).lasting:
        assert row.on in scene.placements and row.by in scene.placements, row
        assert row.kind != "held" or is_up(play, row.by), row
    assert fight is None or (set(fight.waiting) <= set(scene.placements) and not set(fight.waiting) & set(fight.acted))


def soak(line_ups, fights_each):
    """Random parties against bestiary foes or one another. Each line-up fights from several places of its island."""
    total = FightTally()
    for number in line_ups:
        random = Random(f"soak {number}")
        scene, heroes = island(random), party(random, random.randint(2, 5))
        kinds = [from_stock(EMPTY, name) for name in random.sample(sorted(core(Foe)), random.randint(1, 3))]
        foes = party(random, len(heroes)) if number % 3 == 0 else random.choices(kinds, k=random.randint(2, 6))
        for attempt in range(fights_each):
            fight = SimulatedFight(table(scene, heroes, foes, camps(scene, random)), random, watch=check_invariants)
            try:
                total += fight.tally()
                for creature in fight.play.present():
                    Sheet.model_validate(dict(creature.sheet))
            except Exception as error:
                error.add_note(f"In fight {attempt} of line-up {number}")
                raise
    return total
