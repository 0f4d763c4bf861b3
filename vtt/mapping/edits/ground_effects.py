"""The effects on the map. Each gives the command that the GM would give by hand."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine import Choice, Field, Play
from vtt.engine.effects import Cause, Effect
from vtt.engine.effects.base import span_choices
from vtt.errors import Refused
from vtt.mapping.edits.collapse import BreakOff, Collapse, GroundCommand, Reveal, ShiftGround
from vtt.mapping.selection import Selection
from vtt.words import counted, listed


class GroundEffect(Effect):
    needs_map: ClassVar[bool] = True
    spans_only: ClassVar[bool] = False
    spans: tuple[str, ...] = ()
    pieces: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    @abstractmethod
    def command(self, what: Selection) -> GroundCommand: ...

    @abstractmethod
    def verb(self) -> str: ...

    def _live(self, play: Play) -> Selection:
        return Selection(spans=self.spans, features=self.pieces, links=self.links).within(play.scene)

    def words(self, play: Play) -> str:
        names = [Selection.of(*item).title(play.campaign, play.scene) for item in self._live(play).items]
        return f"{listed(names) or 'a missing place'}: {self.verb()}"

    def fields(self, play: Play) -> Sequence[Field]:
        scene = play.scene
        fields = [Field("spans", "Spans", "several", span_choices(play))]
        pieces = tuple(
            Choice(each.id, f"{each.name or each.piece.capitalize()} ({scene.spans[each.span].title})")
            for each in scene.features.values()
        )
        links = tuple(
            Choice(each.id, f"{scene.spans[each.a].title} – {scene.spans[each.b].title}")
            for each in scene.links.values()
            if (each.added or each.door or each.secret or each.kind != "open") and not scene.to_sky(each)
        )
        others = Field("pieces", "Pieces", "several", pieces), Field("links", "Ways", "several", links)
        return fields if self.spans_only else fields + [field for field in others if field.choices]

    def missing(self, play: Play) -> str | None:
        if self._live(play):
            return None
        return "Its place is no longer on the map." if self.spans or self.pieces or self.links else "Choose a place."

    def places(self, play: Play) -> tuple[str, ...]:
        scene, live = play.scene, self._live(play)
        return (*live.spans, *(scene.features[f].span for f in live.features), *(scene.links[w].a for w in live.links))

    async def apply(self, play: Play, cause: Cause) -> None:
        command = self.command(self._live(play))
        if refusal := command.barred(play):
            raise Refused(refusal.reason)
        await command.run(play)


class CollapseEffect(GroundEffect):
    tag: ClassVar[str] = "effect.collapse"
    title: ClassVar[str] = "Collapse"

    def command(self, what: Selection) -> GroundCommand:
        return Collapse(what=what)

    def verb(self) -> str:
        return "collapse"

    def ground_lost(self, play: Play) -> tuple[str, ...]:
        return self._live(play).spans


class BreakOffEffect(GroundEffect):
    tag: ClassVar[str] = "effect.break-off"
    title: ClassVar[str] = "Break off"
    spans_only: ClassVar[bool] = True

    def command(self, what: Selection) -> GroundCommand:
        return BreakOff(what=what)

    def verb(self) -> str:
        return "break off"

    def ground_lost(self, play: Play) -> tuple[str, ...]:
        return self._live(play).spans


class ShiftEffect(GroundEffect):
    tag: ClassVar[str] = "effect.shift"
    title: ClassVar[str] = "Sink or raise"
    spans_only: ClassVar[bool] = True
    by: Annotated[int, pydantic.Field(ge=-99, le=99)] = -1
    whole: bool = False

    def command(self, what: Selection) -> GroundCommand:
        return ShiftGround(what=what, by=self.by, whole=self.whole)

    def verb(self) -> str:
        return (
            f"{'rise' if self.by > 0 else 'sink'} {counted(abs(self.by), 'level')}" + ", with all the rest" * self.whole
        )

    def fields(self, play: Play) -> Sequence[Field]:
        own = (
            Field("by", "Levels up", "number", low=-99),
            Field("whole", "With all the ground that it is part of", "flag"),
        )
        return *super().fields(play), *own


class RevealPlaceEffect(GroundEffect):
    tag: ClassVar[str] = "effect.reveal-place"
    title: ClassVar[str] = "Reveal a place"

    def command(self, what: Selection) -> GroundCommand:
        return Reveal(what=what)

    def verb(self) -> str:
        return "revealed"
