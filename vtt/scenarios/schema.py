"""The shape of a scenario file. A creature's and a step's own keys are the ruleset's to check."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, ValidationError, model_validator

from vtt import rules
from vtt.engine.adjustment import ExtraSides, FlatModifier
from vtt.errors import BadInput, did_you_mean, explain
from vtt.model import Record, Text
from vtt.model.record import Level

MOST_SPANS = 1_000
MOST_CREATURES = 1_000


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place before the message of any input error raised within."""
    try:
        yield
    except ValidationError as error:
        raise BadInput(f"{place}: {explain(error)}") from error
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from error


def as_list(value: object) -> object:
    """One item may be written without its brackets."""
    return [value] if isinstance(value, str | int) else value


Names = Annotated[tuple[str, ...], BeforeValidator(as_list)]
Faces = Annotated[tuple[Annotated[StrictInt, Field(ge=1, le=1_000)], ...], BeforeValidator(as_list)]


class _Strict(Record):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            raise ValueError("expected a table of keys and values")
        for key in data if cls.model_config.get("extra") == "forbid" else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}{did_you_mean(str(key), cls.model_fields)}")
        return data


class SpanData(_Strict):
    name: Text = ""
    level: Level = 0
    cover: StrictBool = False
    threshold: StrictBool = False
    high_ground: Annotated[StrictInt, Field(ge=0, le=100)] = 0
    sky: StrictBool = False
    over: Names = ()
    roofed: StrictBool = False
    bridge: StrictBool = False
    secret: StrictBool = False


class LinkData(Record):
    a: str
    b: str
    kind: Literal["open", "stairs", "ladder", "bridge", "threshold", "gap", "wall", "door", "shut-door", "secret"] = (
        "open"
    )

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, data: object) -> object:
        if not isinstance(data, list | tuple) or len(data) not in (2, 3):
            raise ValueError('a link is two spans and perhaps a kind, such as ["yard", "lane", "stairs"]')
        return dict(zip(("a", "b", "kind"), data, strict=False))


class ScenarioStep(_Strict):
    model_config = ConfigDict(extra="allow")

    rolls: dict[str, dict[str, Faces]] = Field(default_factory=dict)
    accept: Names = ()
    modifier: FlatModifier = 0
    extra_die: ExtraSides | None = None
    expect: dict[str, Any] | None = None

    @property
    def action(self) -> dict[str, Any]:
        """Who does what: the keys that the ruleset reads."""
        return dict(self.model_extra or {})

    @property
    def target(self) -> str | None:
        """The main target."""
        named = as_list(self.action.get("on"))
        return named[0] if isinstance(named, list) and named and isinstance(named[0], str) else None


class Scenario(_Strict):
    name: Text = ""
    set: dict[str, dict[str, Any]] = Field(default_factory=dict)
    house_rules: dict[str, StrictBool] = Field(default_factory=dict)
    step: tuple[dict[str, Any], ...] = ()
    """Checked one by one, so that an error can give the step's number."""


class ScenarioFile(_Strict):
    """Spans, links and creatures are checked as they are staged, so that an error can name them."""

    ruleset: str = rules.DEFAULT
    house_rules: dict[str, StrictBool] = Field(default_factory=dict)
    spans: Annotated[dict[str, Any], Field(min_length=1, max_length=MOST_SPANS)]
    links: tuple[Any, ...] = ()
    creatures: Annotated[dict[str, dict[str, Any]], Field(max_length=MOST_CREATURES)] = Field(default_factory=dict)
    scenario: Annotated[tuple[Scenario, ...], Field(min_length=1)]
