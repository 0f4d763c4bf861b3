"""Every command that changes the map."""

from vtt.mapping.edits.collapse import BreakOff, Collapse, Reveal, ShiftGround
from vtt.mapping.edits.ground import Cut, Divide, Draw, Generate, Launch, Merge, Paint, Raise, Reshape, SetSky, Stamp
from vtt.mapping.edits.selection import AddToken, Conceal, Delete, Move, Paste
from vtt.mapping.edits.structures import AddRoom, FitDoors, KeepSecret, SetRoofs, Widen
from vtt.mapping.edits.terrain import AddLink, AddPiece, SetLinks, SetPieces

__all__ = [
    "AddLink",
    "AddPiece",
    "AddRoom",
    "AddToken",
    "BreakOff",
    "Collapse",
    "Conceal",
    "Cut",
    "Delete",
    "Divide",
    "Draw",
    "FitDoors",
    "Generate",
    "KeepSecret",
    "Launch",
    "Merge",
    "Move",
    "Paint",
    "Paste",
    "Raise",
    "Reshape",
    "Reveal",
    "SetLinks",
    "SetPieces",
    "SetRoofs",
    "SetSky",
    "ShiftGround",
    "Stamp",
    "Widen",
]
