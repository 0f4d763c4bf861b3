"""Commands, requests, reaction windows and the interface to a ruleset. It knows no game.

A rule is an `async` function that awaits `Roll` and `Play.offer`. No event loop is involved: `Run` and
`drive` step it by hand. Coroutines rather than generators, because mypy catches a forgotten `await`.
"""

from vtt.engine.adjustment import Adjustment
from vtt.engine.command import Command, CreatureCommand, Giver, Refusal, RollingCommand, drive, perform
from vtt.engine.events import OUTCOMES, Event, Line, Outcome, Rolled, plain
from vtt.engine.play import Play
from vtt.engine.requests import PASS, Answerer, Choose, Die, Option, Reply, Request, Roll
from vtt.engine.ruleset import Ruleset, ScenarioRules
from vtt.engine.runner import Answered, IssuedCommand, Progress, ReplayError, Run
from vtt.engine.view_types import Action, Badge, Choice, CreatureSummary, Field, Meter, Round, Topic
