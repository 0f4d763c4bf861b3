"""Small campaigns of the tiny game, and short ways to play in them."""

from random import Random

from tests.support import tiny
from vtt.document import Document
from vtt.engine import Roll
from vtt.engine.commands.creatures import Edit


def create(path, **options):
    return Document.create(path, tiny.campaign(), **options)


def rename(document, name, who="ash"):
    document.do(Edit(key=("creatures", who), values={"name": name}, title=f"Rename to {name[:20]}", logged=True))


def name_of(document, who="ash"):
    return document.campaign.creatures[who].name


def write_note(document, text, **more):
    document.do(Edit(key=("notes", "note"), values={"text": text, **more}, title="Write a note"))


def bulk(seed=0, size=30_000):
    """Text that neither compresses nor fits in the pages that a file has spare."""
    return Random(seed).randbytes(size // 2).hex()


def rolling(*faces):
    """Has the next dice fall like this, and leaves the choices to the table."""
    left = list(faces)
    return lambda request: (left.pop(0),) if isinstance(request, Roll) and left else None


def jab(document, *faces, by="ash", on="birch"):
    """On less than 4 it misses, and stops to offer a riposte."""
    document.do(tiny.Jab(by=by, on=on), answerer=rolling(*faces))


def numbers(document, who):
    return document.campaign.creatures[who].sheet


def log(document):
    return [logged.event.text for logged in document.log()]


def played(path, **options):
    """An open campaign with some of everything: history, a future, a picture, a note and a waiting prompt."""
    document = create(path, **options)
    rename(document, "Ash the Bold")
    jab(document, 5)
    document.rewind(next(step.id for step in document.steps() if step.depth == 1))
    write_note(document, "The inn is a trap.", picture=document.add_picture(b"\x89PNG not really"))
    jab(document, 6, by="birch", on="ash")
    jab(document, 1)
    document.flush()
    return document


def whole(document):
    """Everything in a campaign, to compare two."""
    store = document.store
    steps = [store.step(number) for number in range(1, store.contents.position.last + 1)]
    return store.contents, document.request, steps, {name: store.picture(name) for name in store.picture_names()}


def reread(path):
    with Document.open(path, read_only=True) as document:
        return whole(document)
