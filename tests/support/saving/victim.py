"""A process to be killed at any moment: python -m tests.support.saving.victim JOB FILE SEED

It prints a line for each piece of the job that is shown as saved.
"""

import sys
import time
from contextlib import redirect_stdout, suppress
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

from tests.support.campaigns import write_note
from tests.support.random_play import gesture
from tests.support.saving.next_format import become_later_version, shout
from vtt.cli import main
from vtt.document import Document
from vtt.errors import Refused
from vtt.storage.campaign_file import file_store

FOES_IN_A_LIST = 20


def moves(document, seed):
    """Plays on for ever, the same way for the same seed, and yields after each gesture."""
    random = Random(seed)
    document.random.seed(seed)
    while True:
        kind = random.random()
        with suppress(Refused):
            if kind < 0.1:
                document.undo()
            elif kind < 0.15:
                write_note(document, "A handout", picture=document.add_picture(random.randbytes(100_000)))
            else:
                gesture(document, random)[1]()
        yield


def say():
    print(flush=True)


def play(path, seed):
    file_store.BACKUP_STEPS = 5
    document = Document.open(path, backups=True)
    for _ in moves(document, seed):
        while not document.saved:
            time.sleep(0.0005)
        say()


def import_foes(path, seed):
    source = path.with_suffix(".csv")
    for number in count():
        rows = (f"Raider {seed}-{number}-{row},1,2,0,0" for row in range(FOES_IN_A_LIST))
        source.write_text("\n".join(["Name,Agility,Strength,Will,Intellect", *rows]))
        with redirect_stdout(None):
            assert main(["import", str(path), str(source)]) == 0
        say()


def migrate(path, seed):
    def slowly(connection):
        # With so small a cache, SQLite writes to the file long before it commits.
        connection.execute("PRAGMA cache_size = 1")
        shout(connection)
        if Path(connection.execute("PRAGMA database_list").fetchone()[2]) == path.resolve():
            say()
            time.sleep(0.02)

    become_later_version(SimpleNamespace(setattr=setattr), *[slowly] * 5)
    Document.open(path)
    time.sleep(60)


def compact(path, seed):
    document = Document.open(path, backups=True)
    while True:
        say()
        document.store.compact(keep=10)


if __name__ == "__main__":
    job, file, seed = sys.argv[1:]
    {"play": play, "import": import_foes, "migrate": migrate, "compact": compact}[job](Path(file), int(seed))
