"""The journal's pages."""

from vtt.model.record import Row, Text


class Note(Row):
    """Markdown text or a picture handout, perhaps pinned to something."""

    title: Text = ""
    text: Text = ""
    picture: str | None = None
    shared: bool = False
    scene: str | None = None
    span: str | None = None
    creature: str | None = None
