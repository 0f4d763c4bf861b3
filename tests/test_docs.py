"""The manual's links lead somewhere, and the paths and names that it gives exist."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLDERS = ("vtt", "tests", "content", "resources", "docs", "packaging", ".ci", ".github")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in prose(PAGES[0])] == []


def quoted(page):
    return re.findall(r"`([^`\n]+)`", prose(page))


@cache
def project_files():
    return [path for top in FOLDERS for path in (ROOT / top).rglob("*") if "__pycache__" not in path.parts]


@cache
def source():
    return {path: path.read_text(encoding="utf-8") for path in project_files() if path.suffix == ".py"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_paths_exist(page):
    """A path may start from any folder. One with a <blank> or a * must fit some file."""
    known = "".join(f"/{path.relative_to(ROOT).as_posix()}\n" for path in project_files())
    known += "".join(f"/{top}\n" for top in FOLDERS)
    words = [word for text in quoted(page) for word in text.split() if word.strip("/")]
    paths = [
        word for word in words if word.endswith((".py", "/")) or word.startswith(tuple(f"{top}/" for top in FOLDERS))
    ]
    paths += [word.replace(".", "/") + ".py" for word in words if word.startswith("tests.")]
    patterns = {path: re.sub(r"<\w+>|\\\*", "[^/\n]*", re.escape(path.strip("/"))) for path in paths}
    assert [path for path, pattern in patterns.items() if not re.search(f"/{pattern}\n", known)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_names_from_the_code_exist(page):
    """Any name on a developers' page; in the user's manual, those that are spelt as only code is."""
    for_developers = page.name in ("architecture.md", "CONTRIBUTING.md") or page.parent.name == "developers"
    spelling = r"[A-Za-z_][\w.]*" if for_developers else r"([A-Z][a-z]+){2,}[\w.]*"
    names = [text for text in quoted(page) if re.fullmatch(spelling, text) and not text.endswith((".py", ".toml"))]
    assert [name for name in names if not words_of_the_code().issuperset(name.split("."))] == []


@cache
def words_of_the_code():
    return set(re.findall(r"\w+", " ".join(source().values())))


def test_the_attack_is_followed_through_real_functions():
    stops = re.findall(r"`([\w/]+\.py)`: `([\w.]+)`", prose(ROOT / "docs" / "architecture.md"))
    assert len(stops) > 10
    for file, name in stops:
        for part in name.split("."):
            assert re.search(rf"(class|def) {part}\b", source()[ROOT / "vtt" / file]), (file, name)
