"""What backups, typing and a long log cost: python -m tests.benchmarks.saving"""

import json
import os
import sqlite3
import tempfile
import time
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

from tests.benchmarks.campaigns import write
from tests.support.campaigns import bulk, create, rename, write_note
from tests.support.disk import until
from vtt.document import Document
from vtt.document.campaign_log import log_markdown
from vtt.engine.commands.creatures import Edit
from vtt.storage.campaign_file import backups

STEPS, PICTURES, BACKUPS, WORDS = 50_000, 10, 6, 800


def backed_up(path):
    """The bytes of the backups, against those of the campaign."""
    with create(path) as document:
        for seed in range(PICTURES):
            document.add_picture(Random(seed).randbytes(1_500_000))
    for number in range(BACKUPS - 1):
        with Document.open(path, backups=True) as document:
            until(lambda: document.store.last_backup)
            rename(document, f"Oak {number}")
    assert len(backups.listed(backups.folder_for(path))) == BACKUPS
    return sum(file.stat().st_size for file in backups.root().rglob("*") if file.is_file()), path.stat().st_size


def typed(path):
    """What the file grows by, against what was typed."""
    random, text = Random(1), bulk(size=20_000)
    with create(path) as document:
        write_note(document, text)
        document.flush()
        size, length = path.stat().st_size, len(text)
        for _ in range(WORDS):
            text += f" {random.randbytes(3).hex()}"
            document.do(Edit(key=("notes", "note"), values={"text": text}, title="Write", continues=True))
    return path.stat().st_size - size, len(text) - length


def exported(path):
    """The CPU time to export the log, against that to inflate and parse the same steps."""
    write(path, spans=50, tokens=100, steps=STEPS)
    start = time.process_time()
    with closing(sqlite3.connect(path)) as connection:
        for (data,) in connection.execute("SELECT data FROM steps"):
            json.loads(zlib.decompress(data))
    baseline = time.process_time() - start
    with Document.open(path, read_only=True) as document:
        start = time.process_time()
        assert log_markdown(document).count("\n- ") == STEPS
        return time.process_time() - start, baseline


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKYSEA_HOME"] = folder
        print("| What | Measured | Baseline | Ratio |\n|---|--:|--:|--:|")
        for title, measure, unit, scale in (
            (f"{BACKUPS} backups, against the campaign", backed_up, "MB", 1e6),
            (f"The file's growth after {WORDS} words, against their bytes", typed, "kB", 1e3),
            (f"Exporting the log of {STEPS:,} steps, against parsing them", exported, "s", 1),
        ):
            found, baseline = measure(Path(folder, f"{measure.__name__}.skysea"))
            print(f"| {title} | {found / scale:.1f} {unit} | {baseline / scale:.1f} {unit} | {found / baseline:.1f}× |")


if __name__ == "__main__":
    main()
