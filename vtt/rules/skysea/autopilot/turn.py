"""A turn while it is being planned: the steps so far, and the table as they would leave it."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from vtt.engine import Command, Play, Reply, Request, drive, perform
from vtt.engine.commands.doors import SetDoor, door_to
from vtt.engine.people.helping import HelpPeople
from vtt.engine.requests import unasked
from vtt.engine.tactics import Plan, TriedStep
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.autopilot.knowledge import known_to
from vtt.rules.skysea.autopilot.routes import Node, Route, RouteStep, ground_of, node_of, ways_of
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.turns import at_turn_start, reach_stage
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.terms import Pay
from vtt.words import listed

_BARE = TakeAction(who="", action="forego")


def _noting(asked: list[Request], request: Request) -> Reply:
    asked.append(request)
    return unasked(request)


class PlannedTurn:
    def __init__(self, play: Play, who: str, doomed: frozenset[str] = frozenset()) -> None:
        self.who, self.narrate = who, play.narrate
        self.doomed = doomed
        """The spans that are about to go, and are not entered."""
        self.why = ""
        """The reason for the steps so far, where that matters more than the action's."""
        view = known_to(play, who)
        ready = at_turn_start(view, who)
        self.play = view if ready.campaign is view.campaign else ready.fork()
        if self.play is not view:
            # The turn has started, so what starts it must not happen again.
            reach_stage(self.play, who, 0)
        self.sheet, self.place = sheet_of(self.play, who), self.play.place(who)
        self._bare = _BARE.but(who=who)
        self._behaviours = [ability.behaviour for ability in stats(view, who).abilities]
        self._steps: list[Command] = []
        self._told: list[str] = []
        # To a forecast alone a staged creature is in the round, so its steps go otherwise on a fork.
        self._keeps_tries = play.whole_fight and not play.staged(who)
        self._tried: list[TriedStep | None] = []
        self._last_allowed: tuple[Command, Play] | None = None

    def has(self, behaviour: str) -> bool:
        return behaviour in self._behaviours

    def act(self, action: str, **fields: object) -> TakeAction:
        return self._bare.but(action=action, **fields)

    def allows(self, act: Command) -> bool:
        if act.barred(self.play):
            return False
        self._last_allowed = act, self.play
        return True

    def _try(self, acts: Iterable[Command]) -> tuple[Play | None, list[TriedStep]]:
        table, tried = self.play, []
        for act in acts:
            if act.barred(table):
                return None, []
            before, table, asked = table.campaign, table.fork(), list[Request]()
            drive(perform(table, act, allowed=True), partial(_noting, asked))
            tried.append(TriedStep(before, None if asked else table))
        return table, tried

    def after(self, *acts: Command) -> Play | None:
        """The table after steps that leave the action unspent; None if one is barred."""
        return self._try(acts)[0]

    def take(self, *acts: Command) -> bool:
        """Add steps to the plan, if the rules allow them all."""
        table, tried = self._try(acts)
        if table is not None:
            for act in acts:
                self._add(act)
            self.play, self.sheet, self.place = table, sheet_of(table, self.who), table.place(self.who)
            self._tried += tried
        return table is not None

    def _with_door(self, act: TakeAction, step: RouteStep) -> tuple[Command, ...]:
        """A move, after the opening of any door that it needs."""
        door = door_to(self.play, self.who, step.to.span)
        return (*door, act) if door and not self.allows(act) else (act,)

    def stepping(self, step: RouteStep) -> tuple[Command, ...]:
        """What it takes to make a step that is no Run/Climb."""
        return self._with_door(self.act(step.action, to=step.to, pay=self.pay_with), step)

    def move(self, step: RouteStep) -> bool:
        return self.is_safe(step) and self.take(*self.stepping(step))

    def routes(self, goals: Iterable[Node]) -> list[Route]:
        """The way to each goal, round the doomed spans unless it starts in one."""
        ways, start = ways_of(self.play, self.who), node_of(self.place)
        shunned = frozenset() if start[0] in self.doomed else self.doomed
        return [ways.route(start, goal, shunned) for goal in goals]

    def way_into(self, spans: Iterable[str]) -> Route | None:
        """The quickest way to the ground of any of these spans."""
        routes = self.routes(map(ground_of, spans))
        return min((route for route in routes if route.arrives), key=lambda route: route.cost, default=None)

    def is_safe(self, step: RouteStep) -> bool:
        return step.to.span not in self.doomed or self.place.span in self.doomed

    def run(self, step: RouteStep, why: str) -> Plan | None:
        """The finished plan with a Run/Climb, if that is allowed."""
        sheet, dice = self.sheet, stats(self.play, self.who).dice
        # A partial gets there only for a point of the die's own pool, which is worth about a die size.
        die = "brace" if sheet.stamina and not sheet.awareness and dice["brace"] + 2 >= dice["maneuver"] else None
        *door, act = self._with_door(self.act("run-climb", to=step.to, die=die), step)
        if not self.is_safe(step):
            return None
        if not door:
            return self.end(act, why) if self.allows(act) else None
        table = self.after(*door)
        return self.end(act, why) if table and not act.barred(table) and self.take(*door) else None

    def hurry(self, route: Route, why: str) -> Plan | None:
        """Go as far along a route as one turn allows. None when that leaves the action unspent."""
        steps = list(route.steps)
        while steps and steps[0].action != "run-climb" and self.move(steps[0]):
            steps.pop(0)
        spent = not (self.sheet.guard or self.sheet.awareness) and self.place.span not in self.doomed
        if spent and len(steps) > 1 and steps[0].action == "reposition":
            # Foregoing pays for a sure step in every round, which is quicker than runs that may fail.
            return self.forego(why)
        return self.run(steps[0], why) if steps else None

    @property
    def pay_with(self) -> Pay:
        """Guard keeps one alive, so Awareness goes first."""
        return "awareness" if self.sheet.awareness else "guard"

    def end(self, action: Command, why: str) -> Plan:
        """The finished plan, with the given action."""
        self._add(action)
        if not self.narrate:
            act, table = self._last_allowed or (None, self.play)
            tried = (*self._tried, TriedStep(table.campaign) if act is action else None)
            return Plan(tuple(self._steps), tried=tried if self._keeps_tries else ())
        told = ", then ".join(words for words, _ in groupby(self._told))
        space = "" if told.startswith("'") else " "
        return Plan(tuple(self._steps), f"{self.play.name(self.who)}{space}{told}: {self.why or why}.")

    def forego(self, why: str) -> Plan:
        short = self.sheet.guard < stats(self.play, self.who).most["guard"]
        return self.end(self.act("forego", pay="guard" if short else "awareness"), why)

    def _add(self, step: Command) -> None:
        self._steps.append(step)
        if self.narrate:
            self._told.append(self._words(step))

    def _words(self, step: Command) -> str:
        play = self.play
        words = step.label(play).removeprefix(play.name(self.who)).strip()
        if isinstance(step, HelpPeople):
            verb, _, rest = step.words(play).partition(" ")
            return f"{'carries' if step.how == 'carry' else f'{verb.lower()}s'} {rest}"
        if isinstance(step, SetDoor):
            return "opens the door"
        if not isinstance(step, TakeAction):
            return words
        if step.action in ("equip", "threshold"):
            verb, _, rest = ACTION_RULES[step.action].title(play, step).partition(" ")
            return f"{verb.lower()}s {rest}"
        if step.action == "shelter":
            return "steps out" if self.place.behind else words
        if step.action == "run-climb" and step.to:
            level = play.scene.elevation(step.to) == play.elevation(self.who)
            return words.replace("runs or climbs", "runs" if level else "climbs")
        declared = [name_of(play.campaign, Ability, option) for option in step.options]
        return f"{words} with {listed(declared)}" if declared else words
