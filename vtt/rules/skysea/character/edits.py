"""The GM's edits of a sheet, and of what lies on the ground."""

from typing import Any, ClassVar

from vtt.engine import Command, Event, Giver, Line, Play, Refusal
from vtt.engine.party.xp_history import note_xp
from vtt.errors import refuse_unknown
from vtt.model import Campaign, Point
from vtt.model.record import as_bad_input
from vtt.rules.skysea.character.armaments import lay, lying_in
from vtt.rules.skysea.character.sheet import Sheet, first_regard, sheet_of, stats_of
from vtt.rules.skysea.combat.state import set_state, state_of
from vtt.rules.skysea.content.catalog import adopt, find, name_of, need
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.terms import DERIVED, POOLS, Derived

OVERRIDES: dict[str, Derived] = {f"max_{name}" if name in POOLS else name: name for name in DERIVED}
"""The keys that override a formula: max_life and the like, armor, and the four dice."""


def edited(campaign: Campaign, sheet: Sheet, values: dict[str, Any]) -> Sheet:
    """The sheet with these values. A current value that is not given moves with its maximum."""
    refuse_unknown(values, [*Sheet.model_fields, *OVERRIDES])
    fields = {key: value for key, value in values.items() if key not in OVERRIDES}
    overrides = sheet.overrides | {OVERRIDES[key]: value for key, value in values.items() if key in OVERRIDES}
    if values.get("max_stamina") is not None:
        fields.setdefault("stamina_spent", 0)
    fields.setdefault("overrides", {name: value for name, value in overrides.items() if value is not None})
    if "regard" in values:
        fields.setdefault("regard_by_origin", {})
    elif isinstance(origin := values.get("origin", False), str | None):
        fields.setdefault("regard_by_origin", first_regard(campaign, origin))
    with as_bad_input():
        new = sheet.checked(**fields)
    for kind, name in set(new.uses()) - set(sheet.uses()):
        need(campaign, kind, name)
    was, now = stats_of(campaign, sheet).most, stats_of(campaign, new).most
    moved: dict[str, int] = {
        pool: max(min(1, now[pool]) if pool == "life" else 0, sheet.pool(pool) + now[pool] - was[pool])
        for pool in POOLS
        if pool not in values and now[pool] != was[pool] and sheet.life > 0
    }
    return new.but(**moved)


def _title(key: str) -> str:
    return key.replace("max_", "maximum ").replace("_", " ").title().replace("Maximum", "maximum").replace("Xp", "XP")


def _shown(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in value.items()]
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


class EditSheet(Command):
    """Set any fields of a sheet, or keys of OVERRIDES; None takes an override away."""

    tag: ClassVar[str] = "skysea.edit-sheet"
    given_by: ClassVar[Giver] = "owner"
    who: str
    values: dict[str, Any]

    def _what(self) -> str:
        return _title(next(iter(self.values))) if len(self.values) == 1 else "sheet"

    def label(self, play: Play) -> str:
        return f"Edit {play.name(self.who)}'s {self._what()}"

    def involves(self) -> tuple[str, ...]:
        """A player may keep their own sheet, but not the charges."""
        return () if "charges" in self.values else (self.who,)

    async def run(self, play: Play) -> None:
        old = sheet_of(play, self.who)
        new = edited(play.campaign, old, self.values)
        creature = play.creature(self.who)
        play.put(creature.but(sheet=new))
        note_xp(play, self.who, new.xp - old.xp, "Changed by hand")
        lines = []
        for key in self.values:
            was, now = (self._read(play.campaign, sheet, key) for sheet in (old, new))
            text = f"{_title(key)} {_shown(was)} → {_shown(now)}"
            if was != now:
                lines.append(Line(text=text, safe=text if creature.in_party else None))
        secret = "charges" in self.values or not creature.in_party
        text = f"{creature.name}'s {self._what()} is edited"
        play.log(Event(text=text, lines=tuple(lines), kind="gm", actor=self.who, private=secret))

    @staticmethod
    def _read(campaign: Campaign, sheet: Sheet, key: str) -> object:
        if key in OVERRIDES:
            return (stats_of(campaign, sheet).formula | sheet.overrides)[OVERRIDES[key]]
        return getattr(sheet, key)


class LayArm(Command):
    """The GM puts an armament on the ground of a span, or takes one away."""

    tag: ClassVar[str] = "skysea.lay-arm"
    given_by: ClassVar[Giver] = "gm"
    arm: str
    span: str
    remove: bool = False
    at: Point | None = None

    def label(self, play: Play) -> str:
        return f"{'Remove' if self.remove else 'Lay down'} {name_of(play.campaign, Arm, self.arm)}"

    def barred(self, play: Play) -> Refusal | None:
        span = play.scene.spans.get(self.span)
        if span is None or span.sky:
            return Refusal("There is no ground there.", waivable=False)
        if self.remove:
            lies = any(thing.arm == self.arm for thing in lying_in(play, self.span))
            return None if lies else Refusal("None lies there.", waivable=False)
        known = find(play.campaign, Arm, self.arm)
        return None if known else Refusal("That is no longer in the library.", waivable=False)

    async def run(self, play: Play) -> None:
        if self.remove:
            ground = list(state_of(play).ground)
            ground.remove(next(thing for thing in lying_in(play, self.span) if thing.arm == self.arm))
            set_state(play, ground=tuple(ground))
        else:
            play.campaign = adopt(play.campaign, [(Arm, self.arm)])
            lay(play, self.arm, self.span, at=self.at)
