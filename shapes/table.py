"""The layouts by name, and the options that choose and size one."""

from dataclasses import dataclass
from pathlib import Path

from mazesmith.core import kinds
from mazesmith.core.options import Options, option
from mazesmith.shapes.hex import HEX
from mazesmith.shapes.polar import POLAR
from mazesmith.shapes.square import SQUARE
from mazesmith.shapes.tiling import GridTiling, RoundTiling
from mazesmith.shapes.triangle import TRIANGLE

LAYOUTS: dict[str, GridTiling | RoundTiling] = {
    "square": SQUARE,
    "hex": HEX,
    "triangle": TRIANGLE,
    "polar": POLAR,
}


def wrapping_layouts() -> dict[str, GridTiling]:
    return {
        name: tiling
        for name, tiling in LAYOUTS.items()
        if isinstance(tiling, GridTiling) and tiling.wrap_step
    }


@dataclass(frozen=True)
class LayoutOptions(Options):
    heading = "Layout"

    layout: str = option("square", kinds.choice(LAYOUTS), "The shape of the cells.")
    grid: tuple[int, int] | None = option(None, kinds.GRID, "Columns and rows, such as 20x15.")
    rings: int | None = option(None, kinds.whole(1), "Rings around a round layout's centre.")
    sectors: int | None = option(
        None, kinds.whole(3), "Keep this many cells in every ring of a polar layout."
    )
    wrap: bool = option(False, kinds.SWITCH, "Join the left side to the right.")
    mask: Path | None = option(
        None, kinds.FILE, "A picture or text grid. Its ink gives the maze its shape."
    )
    invert: bool = option(False, kinds.SWITCH, "Put the maze where the mask is blank.")
