"""The effect that gives a condition."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import pydantic

from vtt.engine.conditions.bearing import give
from vtt.engine.conditions.known import known_conditions
from vtt.engine.conditions.words import length_words, what_it_does, with_length
from vtt.engine.effects.base import Cause, CreatureEffect
from vtt.engine.play import Play
from vtt.engine.view_types import Choice, Field
from vtt.model import Text
from vtt.model.condition import ActiveCondition, Length

_WORDS_ALONE = " "
"""No condition has this key."""
_LENGTHS: tuple[Length, ...] = (1, 2, 3, 4, 5, 6, 10, "rested", "removed")


class ConditionEffect(CreatureEffect):
    """Gives one of the known conditions; or else a `name` with no rules behind it."""

    tag: ClassVar[str] = "effect.condition"
    title: ClassVar[str] = "Gain a condition"
    condition: Text = ""
    length: Length | Literal[""] = ""
    """Empty for the condition's usual length."""
    name: Annotated[Text, pydantic.Field(max_length=200)] = ""

    @property
    def in_words_alone(self) -> bool:
        return self.condition == _WORDS_ALONE or (bool(self.name) and not self.condition)

    def given(self, play: Play) -> ActiveCondition | None:
        known = known_conditions(play).get(self.condition)
        return known and known.but(length=self.length or known.length)

    def doing(self, play: Play) -> str:
        given = self.given(play)
        return with_length(given) if given else self.name or "a condition"

    def own_fields(self, play: Play) -> Sequence[Field]:
        known = (Choice(key, each.name, what_it_does(play, each)) for key, each in known_conditions(play).items())
        which = Field("condition", "Condition", "one", (*known, Choice(_WORDS_ALONE, "Words alone")))
        if self.in_words_alone:
            return which, Field("name", "Words", "text")
        lengths = (Choice("", "as usual"), *(Choice(each, length_words(each)) for each in _LENGTHS))
        return which, Field("length", "Lasting", "one", lengths)

    def missing(self, play: Play) -> str | None:
        if self.in_words_alone:
            return super().missing(play) if self.name.strip() else "Name the condition."
        if self.given(play) is None:
            return "Its condition has been forgotten." if self.condition else "Choose a condition."
        return super().missing(play)

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        if given := self.given(play):
            give(play, who, given)
        else:
            play.ruleset.effects.add_condition(play, who, self.name.strip())
