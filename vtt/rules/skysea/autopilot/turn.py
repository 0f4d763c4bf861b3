"""A turn while it is being planned: the steps so far, and the table as they would leave it."""

from vtt.engine import Command, Play, drive, perform
from vtt.engine.people.helping import HelpPeople
from vtt.engine.requests import unasked
from vtt.engine.tactics import Plan
from vtt.model import Placement
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.autopilot.knowledge import known_to
from vtt.rules.skysea.autopilot.routes import Route, RouteStep
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.turns import at_turn_start, reach_stage
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.terms import Pay
from vtt.words import listed

_BARE = TakeAction(who="", action="forego")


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
        self._bare = _BARE.but(who=who)
        self._behaviours = [ability.behaviour for ability in stats(view, who).abilities]
        self._steps: list[Command] = []
        self._told: list[str] = []

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.play, self.who)

    @property
    def place(self) -> Placement:
        return self.play.place(self.who)

    def has(self, behaviour: str) -> bool:
        return behaviour in self._behaviours

    def act(self, action: str, **fields: object) -> TakeAction:
        return self._bare.but(action=action, **fields)

    def allows(self, act: Command) -> bool:
        return act.barred(self.play) is None

    def after(self, act: Command) -> Play | None:
        """The table after a step that leaves the action unspent; None if it is barred."""
        if not self.allows(act):
            return None
        table = self.play.fork()
        drive(perform(table, act), unasked)
        return table

    def take(self, act: Command) -> bool:
        """Add a step to the plan, if the rules allow it."""
        table = self.after(act)
        if table is not None:
            self._add(act)
            self.play = table
        return table is not None

    def move(self, step: RouteStep) -> bool:
        return self.is_safe(step) and self.take(self.act(step.action, to=step.to, pay=self.pay_with))

    def is_safe(self, step: RouteStep) -> bool:
        return step.to.span not in self.doomed or self.place.span in self.doomed

    def run(self, step: RouteStep, why: str) -> Plan | None:
        """The finished plan with a Run/Climb, if that is allowed."""
        act = self.act("run-climb", to=step.to)
        return self.end(act, why) if self.is_safe(step) and self.allows(act) else None

    def hurry(self, route: Route, why: str) -> Plan | None:
        """Go as far along a route as one turn allows. None when that leaves the action unspent."""
        steps = list(route.steps)
        while steps and steps[0].action != "run-climb" and self.move(steps[0]):
            steps.pop(0)
        return self.run(steps[0], why) if steps else None

    @property
    def pay_with(self) -> Pay:
        """Guard keeps one alive, so Awareness goes first."""
        return "awareness" if self.sheet.awareness else "guard"

    def end(self, action: Command, why: str) -> Plan:
        """The finished plan, with the given action."""
        self._add(action)
        told = f"{self.play.name(self.who)} {', then '.join(self._told)}: {self.why or why}." if self.narrate else ""
        return Plan(tuple(self._steps), told)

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
        if not isinstance(step, TakeAction):
            return words
        if step.action in ("equip", "threshold"):
            verb, _, rest = ACTION_RULES[step.action].title(play, step).partition(" ")
            return f"{verb.lower()}s {rest}"
        if step.action == "shelter":
            return "steps out"
        if step.action == "run-climb" and step.to:
            level = play.scene.elevation(step.to) == play.elevation(self.who)
            return words.replace("runs or climbs", "runs" if level else "climbs")
        declared = [name_of(play.campaign, Ability, option) for option in step.options]
        return f"{words} with {listed(declared)}" if declared else words
