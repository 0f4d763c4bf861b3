import pytest

from vtt.notes.markup import blocks_of


def runs(text):
    def within(blocks):
        for block in blocks:
            yield from block.runs
            yield from within(block.blocks)

    return list(within(blocks_of(text)))


def words(text):
    return "".join(run.text for run in runs(text))


@pytest.mark.parametrize(
    "typed",
    ["Loot:\n3 silver\na key", "Roll 2d6*10 gold and 1d4*5", "(1+2)*3 and 4*(5)", "a_b_c &amp; <b>", "[1]: the cellar"],
)
def test_a_note_shows_what_was_typed(typed):
    assert words(typed) == typed


def test_items_keep_their_marks():
    marks = [block.mark for block in blocks_of("1. Hall\n5. Crypt\n9) Vault\n\n- [x] done\n- [ ] not\n+ 2 to hit")]
    assert marks == ["1.", "5.", "9)", "☑", "☐", "+"]


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_table_keeps_its_links_and_its_extra_cells(bar):
    (table,) = blocks_of(f"| d6 | Find |\n|---|---|\n| 1 | [[Key{bar}a key]] | spare |")
    number, key, spare = (cell.runs[0] for cell in table.blocks[1].blocks)
    assert (number.text, key.text, key.link.name, spare.text) == ("1", "a key", "Key", "spare")


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("2d6+1, then **d20** or 4dF", ["2d6+1", "d20", "4dF"]),
        ("2d6*10 gold and 1d4*5.", ["2d6*10", "1d4*5"]),
        ("Take 4d6kh3 + 2! Or 2d6!", ["4d6kh3 + 2", "2d6"]),
        ("Room D4, the 2nd, add6, a d0, [[d6]]", []),
    ],
)
def test_dice_are_found(typed, dice):
    assert [run.dice for run in runs(typed) if run.dice] == dice


def test_front_matter_and_callouts():
    properties, callout = blocks_of("---\ntags: [a]\n---\n> [!Warning]- A trap\n> It **bites**.")
    assert (properties.kind, properties.runs[0].text) == ("properties", "tags: [a]")
    assert (callout.mark, callout.runs[0].text) == ("warning", "A trap")
    assert [(run.text, set(run.styles)) for run in callout.blocks[0].runs][1] == ("bites", {"strong"})
