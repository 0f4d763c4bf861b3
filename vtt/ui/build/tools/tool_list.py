"""All the tools, by name, in the groups of the toolbox."""

from vtt.mapping.pieces import ROOM_KINDS, VESSELS, palette
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools import ground, picking, placing
from vtt.ui.build.tools.base import BuildTool
from vtt.ui.own_scenery.tools import EraserTool, LetteringTool, RoadTool


def editing_tools(build: BuildState) -> dict[str, BuildTool]:
    return {
        "select": picking.Select(build),
        "draw": ground.DrawTool(build),
        "stamp": ground.StampTool(build),
        "cut": ground.CutTool(build),
        "island": picking.IslandTool(build),
        "raise": picking.Lift(build),
        "paint": ground.Brush(build),
        "links": picking.Links(build),
    }


def terrain(build: BuildState) -> dict[str, placing.Placer]:
    in_the_sky = build.seat.play.ruleset.in_the_sky
    return {
        **{piece: placing.PiecePlacer(build, piece) for piece in palette(in_the_sky)},
        "ladder": placing.LinkPlacer(build, "ladder", "ladder"),
        "bridge": placing.LinkPlacer(build, "bridge", "rope bridge"),
        **{kind: placing.VesselPlacer(build, kind) for kind in VESSELS if in_the_sky},
    }


def tokens(build: BuildState) -> dict[str, placing.TokenPlacer]:
    return {
        "hero": placing.TokenPlacer(build, "Hero", "heroes"),
        "ally": placing.TokenPlacer(build, "Ally", "allies"),
        "neutral": placing.TokenPlacer(build, "Neutral", "neutral"),
        "foe": placing.TokenPlacer(build, "Foe", "foes"),
        "marker": placing.TokenPlacer(build, "Marker", None),
    }


class ToolList:
    def __init__(self, build: BuildState) -> None:
        self.editing_tools, self.terrain, self.tokens = editing_tools(build), terrain(build), tokens(build)
        self.rooms = {str(kind): placing.RoomPlacer(build, kind) for kind in ROOM_KINDS}
        self.markings = {"road": RoadTool(build), "lettering": LetteringTool(build), "erase": EraserTool(build)}
        build.tools.update({**self.markings, **self.editing_tools, **self.terrain, **self.rooms, **self.tokens})
