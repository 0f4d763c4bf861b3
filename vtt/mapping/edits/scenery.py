"""Commands for the GM's own scenery: the palette's pictures, roads, lettering and strokes."""

from typing import ClassVar

from vtt.engine import Command, Giver, Play
from vtt.errors import Refused
from vtt.model import fresh_id, with_rows, without
from vtt.model.scenery import Marking, OwnPiece

MOST_MARKINGS = 5_000
_NOUNS = {"road": "a road", "lettering": "lettering", "stroke": "a stroke"}


class KeepPiece(Command):
    """Put a picture in the palette, or with an id, change one that is there."""

    tag: ClassVar[str] = "scenery.keep-piece"
    given_by: ClassVar[Giver] = "gm"
    piece: OwnPiece

    def label(self, play: Play) -> str:
        return f"Keep {self.piece.name} in the palette"

    async def run(self, play: Play) -> None:
        palette = play.campaign.palette
        piece = self.piece.but(id=self.piece.id or fresh_id(self.piece.name, palette))
        play.campaign = play.campaign.but(palette=with_rows(palette, piece))


class DropPiece(Command):
    """Take a picture out of the palette. Pieces that were placed from it stay."""

    tag: ClassVar[str] = "scenery.drop-piece"
    given_by: ClassVar[Giver] = "gm"
    piece: str

    def label(self, play: Play) -> str:
        return "Take a piece out of the palette"

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(palette=without(play.campaign.palette, self.piece))


class AddMarking(Command):
    """Draw on the map. A marking that has an id replaces the one that is there."""

    tag: ClassVar[str] = "scenery.mark"
    given_by: ClassVar[Giver] = "gm"
    marking: Marking

    def label(self, play: Play) -> str:
        return f"{'Change' if self.marking.id else 'Draw'} {_NOUNS[self.marking.kind]}"

    async def run(self, play: Play) -> None:
        scene, marking = play.scene, self.marking
        if any(span and span not in scene.spans for span, _ in marking.points):
            raise Refused("That ground is no longer on the map.")
        if not marking.id and len(scene.markings) >= MOST_MARKINGS:
            raise Refused(f"A scene holds at most {MOST_MARKINGS:,} roads, letterings and strokes. Erase some.")
        # Ids are numbered for each kind, so that a stroke's tells nothing of secret lettering.
        marking = marking.but(id=marking.id or fresh_id(marking.kind, scene.markings))
        play.put(scene.but(markings=with_rows(scene.markings, marking)))


class EraseMarkings(Command):
    tag: ClassVar[str] = "scenery.erase"
    given_by: ClassVar[Giver] = "gm"
    markings: tuple[str, ...]

    def label(self, play: Play) -> str:
        kinds = [play.scene.markings[key].kind for key in self.markings if key in play.scene.markings]
        if not kinds:
            raise Refused("There is nothing there to erase.")
        return (
            f"Erase {_NOUNS[kinds[0]] if len(kinds) == 1 else 'the strokes' if {*kinds} == {'stroke'} else 'markings'}"
        )

    async def run(self, play: Play) -> None:
        play.put(play.scene.but(markings=without(play.scene.markings, *self.markings)))
