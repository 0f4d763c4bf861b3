"""The effect that gives gear or teaches lore."""

from collections.abc import Sequence
from typing import ClassVar

from vtt.engine import Choice, Event, Field, Play
from vtt.engine.effects.base import Cause, CreatureEffect
from vtt.errors import Refused
from vtt.rules.skysea.character.armaments import fit_slots, lay, loose
from vtt.rules.skysea.character.edits import edited
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.content.catalog import adopt, every, find, library_id
from vtt.rules.skysea.content.schema import Arm, Armor, Content, Item, Lore

_KINDS: dict[str, type[Content]] = {kind.kind: kind for kind in (Arm, Armor, Item, Lore)}


class GainEffect(CreatureEffect):
    tag: ClassVar[str] = "effect.skysea-gain"
    title: ClassVar[str] = "Gain gear or lore"
    gain: str = ""
    """The library's id: 'arms.spear'."""

    def _content(self, play: Play) -> Content | None:
        table, _, name = self.gain.partition(".")
        return find(play.campaign, _KINDS[table], name) if table in _KINDS else None

    def doing(self, play: Play) -> str:
        content = self._content(play)
        return f"{content.name} lore" if isinstance(content, Lore) else content.name if content else "something missing"

    def own_fields(self, play: Play) -> Sequence[Field]:
        entries = (entry for kind in _KINDS.values() for entry in every(play.campaign, kind).values())
        things = (each for each in entries if not isinstance(each, Arm) or loose(each))
        return (Field("gain", "Gains", "one", tuple(Choice(library_id(type(it), it.id), it.name) for it in things)),)

    def missing(self, play: Play) -> str | None:
        return super().missing(play) if self._content(play) else "What it gives is not in the library."

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        content, sheet, name = self._content(play), sheet_of(play, who), play.name(who)
        assert content is not None
        values: dict[str, object] = {}
        text = f"{name} gets: {content.name}"
        if isinstance(content, Lore):
            if content.id in sheet.lore or sheet.intellect < content.intellect:
                why = "knows it already" if content.id in sheet.lore else f"needs Intellect {content.intellect}"
                raise Refused(f"{content.name}: {name} {why}.")
            values, text = {"lore": (*sheet.lore, content.id)}, f"{name} learns {content.name}"
        elif isinstance(content, Armor):
            if sheet.strength < content.strength:
                raise Refused(f"{content.name}: {name} needs Strength {content.strength}.")
            values = {"worn": content.id}
        elif not isinstance(content, Arm):
            if content.id in sheet.items:
                raise Refused(f"{content.name}: {name} has that already.")
            values = {"items": (*sheet.items, content.id)}
        elif fit_slots([*stats(play, who).stowed, content]):
            values = {"stowed": (*sheet.stowed, content.id)}
        else:
            lay(play, content.id, play.place(who).span, owner=who)
            text += ", which lies at their feet"
        play.campaign = adopt(play.campaign, [(type(content), content.id)])
        play.put(play.creature(who).but(sheet=edited(play.campaign, sheet, values)))
        play.log(Event(text=text, actor=who, private=not play.numbers_known(who)))
