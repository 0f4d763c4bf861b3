"""Ardor's sample keep, with dice that fall as a test says."""

from functools import cache
from random import Random

from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.rules.ardor.character.edits import SetSheet
from vtt.rules.ardor.character.sheet import sheet_of
from vtt.storage.samples import sample

HEROES = ("edda", "osric", "tamsin", "wren")


class LoadedDice(Random):
    """Gives the faces that were put in, in order, and fails when a roll asks for another."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def randint(self, low, high):
        assert self.faces, f"nobody expected a d{high} to be rolled"
        assert self.faces[0] <= high, f"a d{high} has no face {self.faces[0]}"
        return self.faces.pop(0)


@cache
def _campaign():
    return sample("ardor")


def keep(heroes_in=None):
    document = Document.in_memory(_campaign())
    document.random = LoadedDice()
    for who in HEROES if heroes_in else ():
        document.do(Place(who=who, to=Spot(span=heroes_in)))
    return document


def fall(document, *faces):
    """The next faces: a reaction's first, then the pool's, each from the largest die down."""
    assert not document.random.faces, "the last faces were not all rolled"
    document.random.faces = list(faces)


def sheet(document, who):
    return sheet_of(document.play(), who)


def rewrite(document, who, **changes):
    document.do(SetSheet(who=who, sheet=sheet(document, who).checked(**changes)))


def ranks(traits):
    return {trait.name: trait.rank for trait in traits}
