"""The journal's pages."""

from typing import Literal

from pydantic import Field

from vtt.model.record import Row, Text

Linkable = Literal["note", "creature", "scene", "span"]


class Note(Row):
    """Markdown text or a picture handout, perhaps pinned to something."""

    title: Text = ""
    file_name: Text = ""
    """The picture that it was made from. The players don't read a title that is still this."""
    text: Text = ""
    picture: str | None = None
    shared: bool = False
    scene: str | None = None
    span: str | None = None
    creature: str | None = None
    embedded: dict[Text, str] = Field(default_factory=dict)
    """The pictures that the text shows with `![[name]]`: their hashes, by that name."""
    folder: Text = ""
    """Where it lay in an imported folder. Links may name it, and an export puts it there again."""


class FormerName(Row):
    """What something was called when notes linked to it, so that a rename breaks no link and rewrites no note."""

    name: Text
    address: str
    """The thing, as a link names it for certain: 'creature:kulu'."""
