"""The source stays easy to browse: names are used once, folders are small, and imports run one way."""

import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
SOURCE = sorted((ROOT / "vtt").rglob("*.py"))
MOST_LOOSE_FILES = 20


def test_no_class_name_is_used_twice():
    homes = defaultdict(list)
    for path in SOURCE:
        for name in re.findall(r"^ *class (\w+)[(:]", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(ROOT).as_posix())
    assert "Document" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("top", ["vtt", "tests"])
def test_no_folder_has_too_many_loose_files(top):
    counts = Counter(path.parent for path in (ROOT / top).rglob("*.py"))
    assert {folder: count for folder, count in counts.items() if count > MOST_LOOSE_FILES} == {}


def test_the_tests_mirror_the_source():
    """Apart from `formats`, which holds the files that each release saved."""
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").rglob("test_*.py")}
    assert [folder for folder in folders if not (ROOT / "vtt" / folder).is_dir()] == [Path("formats")]


def test_no_imports_form_a_circle():
    """Imports inside functions count, since those are what hide a circle. Those for type checking alone don't."""
    graph = grimp.build_graph("vtt", exclude_type_checking_imports=True, cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
    assert graph.direct_import_exists(importer="vtt.seats.viewer", imported="vtt.model")
