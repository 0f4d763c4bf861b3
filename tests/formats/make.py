"""Make the sample files of the current format: python -m tests.formats.make

Those of a format that has been released are never made again, since they stand for the files that people have.
"""

import gzip
import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.formats.facts import facts
from tests.support.random_play import gesture, reply, start
from vtt.cli import main
from vtt.document import Document
from vtt.engine import Roll
from vtt.engine.commands.creatures import Edit, Place
from vtt.engine.commands.players import SeatPlayers
from vtt.errors import Refused
from vtt.model import Player, Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.storage.campaign_file import database
from vtt.storage.formats import json_export
from vtt.ui.app import headless

FOES = "Name,Agility,Strength,Will,Intellect\nCloud crab,1,2,0,0\n"


def picture(path):
    from PySide6.QtGui import QColor, QImage

    image = QImage(48, 32, QImage.Format.Format_RGB32)
    image.fill(QColor("olive"))
    image.save(str(path))
    return path


def furnish(document, portrait):
    """What play alone would not put in a campaign."""
    hero = next(creature.id for creature in document.play().present() if creature.side == "heroes")
    name = document.add_picture(portrait)
    document.do(SeatPlayers(players=(Player(id="first", name="山田 é"),), owners={hero: "first"}, gm_real_dice=False))
    document.do(Edit(key=("creatures", hero), values={"portrait": name}, title="Choose a portrait"))
    note = {"title": "A handout 🐉", "text": "# Beware\n\nThe *stairs*.", "picture": name, "shared": True}
    document.do(Edit(key=("notes", "handout"), values=note, title="Write a note"))


def play(document, random, gestures):
    for _ in range(gestures):
        with suppress(Refused):
            gesture(document, random, edits=0.05)[1]()
    while document.pending:
        document.answer(reply(document.request, random))


def stop_at_a_counterattack(document):
    """The Kulu steps up to Chom, and misses."""
    hero, foe = "chom", "kulu"
    fresh = start("skysea")[0].creatures
    for who in (hero, foe):
        document.do(Edit(key=("creatures", who), values={"sheet": fresh[who].sheet}, title="Make whole"))
        document.do(Place(who=who, to=Spot(span="market")))

    def answer(request):
        if isinstance(request, Roll):
            return (1,) * len(request.dice)
        return None if any(option.offer == "counterattack" for option in request.options) else request.default

    document.do(TakeAction(who=foe, action="melee", target=hero), waive=True, answerer=answer)
    assert document.pending


def make(ruleset, folder, scratch):
    path, random = folder / f"{ruleset}.skysea", Random(1)
    Document.create(path, *start(ruleset)).close()
    (scratch / "foes.csv").write_text(FOES)
    for source in (picture(scratch / "Old fort.png"), *[scratch / "foes.csv"] * (ruleset == "skysea")):
        assert main(["import", str(path), str(source)]) == 0
    with Document.open(path) as document:
        document.random.seed(1)
        furnish(document, (scratch / "Old fort.png").read_bytes())
        play(document, random, 10)
        fork = next(document.steps()).id
        play(document, random, 4)
        document.rewind(fork)
        play(document, random, 10)
        if ruleset == "skysea":
            stop_at_a_counterattack(document)
        else:
            document.undo()
        json_export.export(document.store, scratch / "export.json")
        written = json.dumps(facts(document), ensure_ascii=False, indent=1)
    (folder / f"{ruleset}.facts.json").write_text(written + "\n", encoding="utf-8")
    (folder / f"{ruleset}.json.gz").write_bytes(gzip.compress((scratch / "export.json").read_bytes(), mtime=0))


if __name__ == "__main__":
    folder = Path(__file__).with_name(str(database.FORMAT))
    if folder.exists():
        sys.exit(f"{folder} exists already")
    headless()
    with tempfile.TemporaryDirectory() as scratch:
        for ruleset in ("skysea", "ardor"):
            make(ruleset, folder, Path(scratch))
