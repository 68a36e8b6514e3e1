"""What a layout's file declares, so that the rest can size and build it.

To add a layout, copy `cairo.py`:

1. Write a function from a `Grid` to a `Layout`. It works out the corners of each cell, clockwise on
   the page with y pointing down, and hands them to `from_equal_polygons` in `shapes/assemble.py`.
2. Describe it in a `GridTiling`, of which only `summary`, `build` and `pitch` are required.
3. List that in `LAYOUTS`, in `table.py`.

Shapes, rooms, levels and every algorithm then work on it. Lengths are in cell sizes: scale the
cells to an area of about 1, and note that a wall shorter than `SHORTEST_OPENING` is never opened.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from mazesmith.core import limits
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng


class Grid(NamedTuple):
    """The arguments for building a tiling, which usually has `columns * rows` cells."""

    columns: int
    rows: int
    wrap: bool  # few tilings need it, as the caller glues the sides afterwards
    rng: Rng  # the only source of chance that a tiling may use


@dataclass(frozen=True)
class GridTiling:
    """A layout that is sized by columns and rows.

    `pitch` and `overhang` give its size without building it, so that it can be fitted to a page:

        width = columns * pitch[0] + overhang[0]
        height = rows * pitch[1] + overhang[1]
    """

    summary: str  # a few words for `mazesmith list` and the studio
    build: Callable[[Grid], Layout]
    pitch: tuple[float, float]  # from one column to the next, and from one row to the next
    overhang: tuple[float, float] = (0.0, 0.0)  # what sticks out where its edges are not straight
    # The columns after which its pattern repeats, so that the left side fits the right. It wraps
    # when the columns are a multiple of this, and never if this is None.
    wrap_step: int | None = None
    narrowest: float = 1.0  # the tightest opening or cell, as `Layout.narrowest` measures it
    most_cells: int = limits.FLAT_CELLS  # lower for a tiling that is slow to build
    ragged: float = 0.0  # by how much its width may fall short of the formula's
    square_cells: bool = False  # so it can be woven, and can cover a cube
    is_random: bool = False  # its cells depend on the seed
    # Builds the named outline as large as the grid holds, if the cells can follow it exactly.
    exact_outline: Callable[[str, Grid], Layout | None] = lambda name, grid: None
    # Seals walls of the finished layout, where its passages are to run mostly one way.
    with_a_grain: Callable[[Layout, Rng], Layout] | None = None

    @property
    def takes(self) -> tuple[str, ...]:
        """The options that size it."""
        return ("grid", "wrap") if self.wrap_step else ("grid",)

    def grid_for(self, width: float, height: float, wrap: bool) -> tuple[int, int]:
        """Return the columns and rows that come nearest to this size."""
        rows = max(1, round((height - self.overhang[1]) / self.pitch[1]))
        if wrap and self.wrap_step:
            # Round a wrap, what sticks out on one side fills the gaps in the other.
            repeats = max(1, round(width / self.pitch[0] / self.wrap_step))
            columns = max(2, repeats * self.wrap_step)
        else:
            columns = max(1, round((width - self.overhang[0]) / self.pitch[0]))
        return columns, rows


@dataclass(frozen=True)
class RoundTiling:
    """A layout of rings about the origin, each one cell size deep. See `polar.py`."""

    summary: str
    build: Callable[..., Layout]  # rings, and the options that it takes as keywords
    cells: Callable[..., int]  # about how many cells `build` makes of the same arguments
    takes: tuple[str, ...] = ("rings",)  # the options that size it
    # As `build`, but with no narrow cells or openings, for a small object.
    with_wide_cells: Callable[..., Layout] | None = None
    narrowest: ClassVar = 1.0  # at most: that of a layout depends on its rings
    square_cells: ClassVar = False
    is_random: ClassVar = False
    with_a_grain: ClassVar = None
