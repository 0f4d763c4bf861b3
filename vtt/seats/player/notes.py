"""A shared note as plain data, read as the window reads it."""

from vtt.engine.commands.journal import heading_of
from vtt.model import Campaign, Note
from vtt.notes.links import LinkIndex
from vtt.notes.markup import TextBlock, TextRun, blocks_of
from vtt.seats.player.fields import Data
from vtt.seats.player.pictures import handout_name

LONGEST_NOTE = 50_000


def note_data(campaign: Campaign, note: Note) -> Data:
    """`campaign` is the players' view, so a link can lead only to what they know."""
    index = LinkIndex(campaign)

    def run_data(run: TextRun) -> Data:
        linked = index.find(run.link, note) if run.link else []
        return {
            "text": run.text,
            "styles": sorted(run.styles),
            "note": next((each.id for each in linked if each.kind == "note"), None),
            "picture": handout_name(note.embedded.get(run.link.name) if run.link and run.embeds else None),
        }

    def block_data(block: TextBlock) -> Data:
        runs, blocks = list(map(run_data, block.runs)), list(map(block_data, block.blocks))
        return {"kind": block.kind, "mark": block.mark, "runs": runs, "blocks": blocks}

    text = note.text[:LONGEST_NOTE] + "\n\n…the rest is on the laptop." * (len(note.text) > LONGEST_NOTE)
    blocks = [block_data(block) for block in blocks_of(text) if block.kind != "properties"]
    return {"title": heading_of(note), "picture": handout_name(note.picture), "blocks": blocks}
