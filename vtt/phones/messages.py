"""All that a phone can say. Anything else is refused before the window hears of it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from vtt.model import Record, Text
from vtt.seats.player.offers import LONGEST_WRITING, Listing
from vtt.words import one_line

LONGEST_WHISPER = 1000
Id = Annotated[Text, Field(max_length=1000)]
Serial = Annotated[int, Field(ge=0, lt=2**31)]
Share = Annotated[float, Field(ge=-1, le=2)]
Tab = Literal["act", "sheet", "map", "realm", "journal"]


def _a_name(text: str) -> str:
    if not (name := one_line("".join(letter for letter in text if letter.isprintable() or letter.isspace()))):
        raise ValueError("it needs a letter")
    return name


class Hello(Record):
    """The first message, with the link's key and any that the phone was given."""

    do: Literal["hello"]
    link: Id = ""
    key: Id = ""
    tab: Tab = "act"


class AskToJoin(Record):
    do: Literal["join"]
    name: Annotated[Text, Field(max_length=200), AfterValidator(_a_name)]


class StillHere(Record):
    """Asks only for a reply, by which the page knows that its socket is alive."""

    do: Literal["stay"]


class OpenTab(Record):
    do: Literal["look"]
    tab: Tab
    note: Id | None = None


class AimAt(Record):
    do: Literal["aim"]
    hero: Id | None
    target: Id | None


class TakeOffered(Record):
    do: Literal["take"]
    listing: Listing
    action: Id
    revision: Serial
    options: bool = False


class FillField(Record):
    do: Literal["set"]
    form: Serial
    field: Id
    value: bool | int | Annotated[Text, Field(max_length=LONGEST_WRITING)]
    on: bool = True


class SubmitForm(Record):
    do: Literal["submit"]
    form: Serial
    revision: Serial


class CloseForm(Record):
    do: Literal["close"]


class AnswerPrompt(Record):
    do: Literal["answer"]
    prompt: Serial
    reply: Id | Annotated[tuple[Serial, ...], Field(max_length=1000)] | None
    """An option, the faces of real dice, or None to have them rolled."""


class PassThisRound(Record):
    do: Literal["not-this-round"]
    prompt: Serial


class TakeLateOffer(Record):
    do: Literal["reopen"]
    request: Id
    option: Id
    revision: Serial


class UndoOwn(Record):
    do: Literal["undo"]
    revision: Serial


class PickCourse(Record):
    """The island to go to next; empty to take the choice back."""

    do: Literal["course"]
    island: Id


class PingMap(Record):
    """A point on the map's picture, as shares of its width and height."""

    do: Literal["ping"]
    x: Share
    y: Share


class WhisperToGM(Record):
    do: Literal["whisper"]
    text: Annotated[Text, Field(max_length=LONGEST_WHISPER, pattern=r"\S")]


class AskForPause(Record):
    do: Literal["pause"]


Tap = TakeOffered | SubmitForm | AnswerPrompt | PassThisRound | TakeLateOffer | UndoOwn | PickCourse
"""The messages that may change the campaign."""
Message = (
    Tap | Hello | AskToJoin | StillHere | OpenTab | AimAt | FillField | CloseForm | PingMap | WhisperToGM | AskForPause
)
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])
