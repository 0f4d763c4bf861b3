"""What a game offers to one player at a seat of their own, who picks from it and never writes a command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from vtt.engine.command import Command
from vtt.engine.library import token_art
from vtt.engine.play import Play
from vtt.engine.view_types import Action, Choice, Field
from vtt.model import Entry


@dataclass(frozen=True, slots=True)
class FormSetting:
    """A field of a form, its value, and the command that another value would make."""

    field: Field
    value: object
    change: Callable[[Any], Command]
    page: str = ""
    """The step that the field belongs to, in a form that has steps."""
    longest: int = 200
    """The most characters of a text."""


@dataclass(frozen=True, slots=True)
class PlayerForm:
    """An action, with all that a player may set before it runs."""

    action: Action
    settings: tuple[FormSetting, ...] = ()
    verb: str = "Go"


def setting_for(command: Command, field: Field, page: str = "", longest: int = 200) -> FormSetting:
    """The setting for one of a command's own fields."""
    value = getattr(command, field.name)
    return FormSetting(field, value, lambda new: command.checked(**{field.name: new}), page, longest)


def drawing_field(belongs: Callable[[str], bool]) -> Field:
    """A choice among the token drawings that suit a game."""
    drawings = (Choice(art, art.replace("-", " ").capitalize(), art=art) for art in token_art() if belongs(art))
    return Field("art", "Drawing", "one", (Choice("", "A face by chance"), *drawings))


class PlayerRules:
    """By default a player has the actions and their fields, and nothing more."""

    def form(self, play: Play, command: Command) -> PlayerForm:
        action = play.ruleset.describe(play, command)
        own = (field for field in action.fields if not field.gm_only)
        return PlayerForm(action, tuple(setting_for(action.command, field) for field in own))

    def own_way(self, play: Play, who: str, action: Action) -> Action:
        """An action as it is offered to the player of this creature."""
        return action

    def moves(self, play: Play, who: str) -> Sequence[Action]:
        """The ways to the places next to a creature, barred or not. The label is the place, and the detail the cost."""
        return ()

    def advances(self, play: Play, who: str, stock: Sequence[Entry]) -> Sequence[Action]:
        """What a hero might buy with experience. `stock` is all that the GM's packs hold, secret or not."""
        return ()

    def when_gone(self, play: Play, who: str) -> str:
        """What the player of a hero who has died can do now; empty for one who has not."""
        return ""

    def new_hero(self, play: Play) -> Command | None:
        """The command that makes a hero, with nothing chosen yet. Its `form` has the game's own steps."""
        return None
