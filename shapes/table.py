"""The layouts by name."""

from mazesmith.shapes.cairo import CAIRO
from mazesmith.shapes.hex import HEX
from mazesmith.shapes.octagon import OCTAGON
from mazesmith.shapes.penrose import PENROSE
from mazesmith.shapes.polar import POLAR
from mazesmith.shapes.polygon import POLYGON
from mazesmith.shapes.square import SQUARE
from mazesmith.shapes.tiling import GridTiling, RoundTiling
from mazesmith.shapes.triangle import TRIANGLE
from mazesmith.shapes.voronoi import VORONOI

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
}


def wrapping_layouts() -> dict[str, GridTiling]:
    return {
        name: tiling
        for name, tiling in LAYOUTS.items()
        if isinstance(tiling, GridTiling) and tiling.wrap_step
    }
