"""A form's fields as plain data, and the check of each value that comes back for one."""

from hashlib import blake2s

from vtt.engine import Choice, Command
from vtt.engine.display.player_rules import FormSetting
from vtt.errors import Refused
from vtt.model.record import as_bad_input

Data = dict[str, object]
NOT_ON_OFFER = "That is no longer on offer."


def choice_id(choice: Choice) -> str:
    """A name that outlasts the list's changing, and that only an offered value has."""
    return blake2s(repr(choice.value).encode(errors="replace"), digest_size=6).hexdigest()


def _is_chosen(setting: FormSetting, choice: Choice) -> bool:
    if setting.field.kind == "several":
        return isinstance(setting.value, tuple) and choice.value in setting.value
    return choice.value == setting.value


def field_data(setting: FormSetting) -> Data:
    field = setting.field
    choices = [
        {
            "id": choice_id(choice),
            "label": choice.label,
            "detail": choice.detail,
            "barred": choice.barred,
            "chosen": (chosen := _is_chosen(setting, choice)),
            "tip": choice.tip if chosen else "",
            "picture": choice.art and f"drawing/{choice.art}",
        }
        for choice in field.choices
    ]
    return {
        "name": field.name,
        "label": field.label,
        "kind": field.kind,
        "page": setting.page,
        "choices": choices,
        "value": None if field.kind in ("one", "several") else setting.value,
        "low": field.low,
        "high": setting.longest if field.kind == "text" else field.high,
    }


def _picked(setting: FormSetting, name: str, on: bool) -> object:
    choice = next((each for each in setting.field.choices if choice_id(each) == name), None)
    if choice is None:
        raise Refused(NOT_ON_OFFER)
    if choice.barred and on and not _is_chosen(setting, choice):
        raise Refused(choice.barred)
    if setting.field.kind == "one":
        return choice.value
    now = setting.value if isinstance(setting.value, tuple) else ()
    return tuple(dict.fromkeys((*now, choice.value))) if on else tuple(each for each in now if each != choice.value)


def with_value(setting: FormSetting, value: str | int | bool, on: bool) -> Command:
    """The command with a value that its field allows. For a choice, `value` is its id and `on` ticks or unticks it."""
    field = setting.field
    allowed: object
    match field.kind, value:
        case (("one" | "several"), str()):
            allowed = _picked(setting, value, on)
        case "flag", bool():
            allowed = value
        case "number", int() if not isinstance(value, bool):
            if not field.low <= value <= field.high:
                raise Refused(f"{field.label} is from {field.low} to {field.high}.")
            allowed = value
        case "text", str():
            if len(value) > setting.longest:
                raise Refused(f"{field.label} has room for {setting.longest:,} characters.")
            allowed = value
        case _:
            raise Refused(NOT_ON_OFFER)
    with as_bad_input():
        return setting.change(allowed)
