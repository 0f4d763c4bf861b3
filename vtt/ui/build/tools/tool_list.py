"""All the tools, by name, in the groups of the toolbox."""

from vtt.mapping.pieces import PIECES, VESSELS
from vtt.ui.build.state import Bench
from vtt.ui.build.tools import ground, picking, placing
from vtt.ui.build.tools.base import BuildTool


def hand_tools(bench: Bench) -> dict[str, BuildTool]:
    return {
        "select": picking.Select(bench),
        "draw": ground.Pencil(bench),
        "stamp": ground.Stamper(bench),
        "cut": ground.Knife(bench),
        "island": picking.Island(bench),
        "raise": picking.Lift(bench),
        "paint": ground.Brush(bench),
        "links": picking.Links(bench),
    }


def terrain(bench: Bench) -> dict[str, placing.Placer]:
    in_the_sky = bench.seat.play.ruleset.in_the_sky
    return {
        **{piece: placing.PiecePlacer(bench, piece) for piece in PIECES if in_the_sky or piece != "mast"},
        "ladder": placing.Joiner(bench, "ladder", "ladder"),
        "bridge": placing.Joiner(bench, "bridge", "rope bridge"),
        **{kind: placing.Launcher(bench, kind) for kind in VESSELS if in_the_sky},
    }


def tokens(bench: Bench) -> dict[str, placing.TokenPlacer]:
    return {
        "hero": placing.TokenPlacer(bench, "Hero", "heroes"),
        "ally": placing.TokenPlacer(bench, "Ally", "allies"),
        "neutral": placing.TokenPlacer(bench, "Neutral", "neutral"),
        "foe": placing.TokenPlacer(bench, "Foe", "foes"),
        "marker": placing.TokenPlacer(bench, "Marker", None),
    }


class Kit:
    def __init__(self, bench: Bench) -> None:
        self.hand_tools, self.terrain, self.tokens = hand_tools(bench), terrain(bench), tokens(bench)
        bench.tools.update({**self.hand_tools, **self.terrain, **self.tokens})
