"""The pages on commands, on safety and on the file format say what the program does."""

import doctest
import re
import shlex
from pathlib import Path

from vtt.cli import COMMANDS, main
from vtt.document import transaction
from vtt.model import Campaign, Scene
from vtt.model.changes import TABLES
from vtt.storage import limits
from vtt.storage.campaign_file import backups, database
from vtt.storage.campaign_file.steps import Pending, Position, Step, Track

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_examples_of_commands_print_what_the_page_shows(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\$ vtt (.*)\n((?:[^$`].*\n)*)", page("commands.md"), re.MULTILINE)
    assert len(examples) > 10
    for line, shown in examples:
        status = main(shlex.split(line))
        printed = "".join(capsys.readouterr())
        assert status == (2 if shown.startswith("vtt:") else 0), printed
        assert doctest.OutputChecker().check_output(
            shown.strip().replace("\n...", "..."), printed.strip(), doctest.ELLIPSIS
        ), printed
    assert all(f"`{command}" in page("commands.md") for command in COMMANDS)


def test_the_format_page_has_every_table_and_field():
    text = page("file-format.md")
    assert all(statement in text for statement in database.SCHEMA)
    assert f"0x{database.APPLICATION_ID:X}" in text
    for kind in (Campaign, *TABLES[Campaign].values(), *TABLES[Scene].values(), Position, Track, Step, Pending):
        fields = kind.model_fields.keys() - TABLES.get(kind, {}).keys()
        assert not [name for name in fields if f"`{name}`" not in text], kind


def test_the_safety_page_has_every_limit():
    sizes = [value for name, value in vars(limits).items() if name.endswith("_BYTES")]
    for size in (*sizes, backups.BUDGET):
        assert limits.megabytes(size) in page("safety.md")
    for count in (limits.RECORDS, limits.EXPORT_VALUES, transaction.MOST_ANSWERS):
        assert f"{count:,}" in page("safety.md")
