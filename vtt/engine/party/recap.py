"""An evening in a few lines, as the document makes it from the log."""

from typing import NamedTuple


class RecapPart(NamedTuple):
    heading: str
    sentences: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(each if each.endswith((".", "!", "?", "…")) else f"{each}." for each in self.sentences)


class Recap(NamedTuple):
    title: str
    parts: tuple[RecapPart, ...]
    markdown: str
    """The same, as the text of a note."""
