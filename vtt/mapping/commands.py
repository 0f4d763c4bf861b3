"""Every command of Build mode."""

from vtt.mapping.edits.ground import Cut, Divide, Draw, Generate, Launch, Merge, Paint, Raise, Reshape, SetSky, Stamp
from vtt.mapping.edits.selection import AddToken, Conceal, Delete, Move, Paste
from vtt.mapping.edits.terrain import AddLink, AddPiece, SetLinks, SetPieces

__all__ = [
    "AddLink",
    "AddPiece",
    "AddToken",
    "Conceal",
    "Cut",
    "Delete",
    "Divide",
    "Draw",
    "Generate",
    "Launch",
    "Merge",
    "Move",
    "Paint",
    "Paste",
    "Raise",
    "Reshape",
    "SetLinks",
    "SetPieces",
    "SetSky",
    "Stamp",
]
