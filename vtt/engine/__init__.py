"""Commands, requests, reaction windows and the interface to a ruleset. It knows no game.

A rule is an `async` function that awaits `Roll` and `Play.offer`. No event loop is involved: `Run` and
`drive` step it by hand. Coroutines rather than generators, because mypy catches a forgotten `await`.
"""

from vtt.engine.command import Bar, Command, drive, perform
from vtt.engine.events import OUTCOMES, Event, Line, Outcome, Rolled, plain
from vtt.engine.play import Play
from vtt.engine.requests import PASS, Answerer, Choose, Die, Option, Reply, Request, Roll
from vtt.engine.ruleset import Ruleset, Script
from vtt.engine.runner import Answered, Issued, Misfit, Progress, Run
from vtt.engine.view_types import Action, Badge, Face, Field, Meter, Pick, Round, Topic

__all__ = [
    "OUTCOMES",
    "PASS",
    "Action",
    "Answered",
    "Answerer",
    "Badge",
    "Bar",
    "Choose",
    "Command",
    "Die",
    "Event",
    "Face",
    "Field",
    "Issued",
    "Line",
    "Meter",
    "Misfit",
    "Option",
    "Outcome",
    "Pick",
    "Play",
    "Progress",
    "Reply",
    "Request",
    "Roll",
    "Rolled",
    "Round",
    "Ruleset",
    "Run",
    "Script",
    "Topic",
    "drive",
    "perform",
    "plain",
]
