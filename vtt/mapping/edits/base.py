"""What all edits of the map have in common."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import ClassVar

from pydantic import ValidationError

from vtt.engine import Command, Giver, Play
from vtt.errors import BadInput, Refused, explain
from vtt.mapping.selection import Selection
from vtt.model import Scene


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a value that is out of range, or a shape that rounding has tangled, into a message for the GM."""
    from shapely.errors import GEOSException

    try:
        yield
    except ValidationError as error:
        raise BadInput(explain(error)) from error
    except GEOSException as error:
        raise Refused("Those edges are too tangled to work out. Try again a little to one side.") from error


class MapEdit(Command):
    """One gesture in Build mode. Geometry is imported where it is used, so that opening a campaign stays quick."""

    given_by: ClassVar[Giver] = "gm"

    @abstractmethod
    def applied_to(self, scene: Scene) -> Scene:
        """The scene with this change and none of what follows from it: cheap enough to preview. Raises Refused."""

    def carries(self, scene: Scene) -> Collection[str]:
        """The spans that take those aboard with them, rather than dropping away beneath them."""
        return ()

    async def run(self, play: Play) -> None:
        from vtt.mapping.edits.resettle import rebuild

        with in_words():
            await rebuild(play, self.applied_to(play.scene), self.carries(play.scene))


class SelectionEdit(MapEdit):
    """An edit of things that were picked."""

    what: Selection

    def live(self, scene: Scene) -> Selection:
        """What is left of the selection."""
        if not (live := self.what.within(scene)):
            raise Refused("That is no longer on the map.")
        return live

    def title(self, play: Play) -> str:
        return self.what.title(play.campaign, play.scene)
