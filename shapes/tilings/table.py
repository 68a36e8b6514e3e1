"""The layouts by name."""

from mazesmith.shapes.tilings.cairo import CAIRO
from mazesmith.shapes.tilings.hex import HEX
from mazesmith.shapes.tilings.octagon import OCTAGON
from mazesmith.shapes.tilings.penrose import PENROSE
from mazesmith.shapes.tilings.polar import POLAR
from mazesmith.shapes.tilings.polygon import POLYGON
from mazesmith.shapes.tilings.square import SQUARE
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling
from mazesmith.shapes.tilings.triangle import TRIANGLE
from mazesmith.shapes.tilings.voronoi import VORONOI
from mazesmith.shapes.tilings.vortex import VORTEX

LAYOUTS: dict[str, GridTiling | RoundTiling] = {
    "square": SQUARE,
    "hex": HEX,
    "triangle": TRIANGLE,
    "polar": POLAR,
    "polygon": POLYGON,
    "octagon": OCTAGON,
    "cairo": CAIRO,
    "voronoi": VORONOI,
    "penrose": PENROSE,
    "vortex": VORTEX,
}


def wrapping_layouts() -> dict[str, GridTiling]:
    """Return the layouts whose left side can be joined to the right."""
    return {
        name: tiling
        for name, tiling in LAYOUTS.items()
        if isinstance(tiling, GridTiling) and tiling.wrap_step
    }
