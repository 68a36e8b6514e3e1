"""What a layout's file declares, so that the rest can size and build it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from mazesmith.core import limits
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng


class Grid(NamedTuple):
    """The arguments for building a tiling. Few need `wrap`, as the sides are glued afterwards."""

    columns: int
    rows: int
    wrap: bool
    rng: Rng


@dataclass(frozen=True)
class GridTiling:
    """A layout that is sized by columns and rows."""

    summary: str
    build: Callable[[Grid], Layout]
    pitch: tuple[float, float]  # from one column to the next, and from one row to the next
    overhang: tuple[float, float] = (0.0, 0.0)  # width and height beyond columns and rows at pitch
    wrap_step: int | None = None  # it wraps when the columns are a multiple of this
    narrowest: float = 1.0  # the tightest opening or cell, as Layout.narrowest measures it
    most_cells: int = limits.FLAT_CELLS
    ragged: float = 0.0  # cell sizes by which it may be narrower than its grid
    square_cells: bool = False  # so it can be woven, and can cover a cube
    is_random: bool = False  # its cells depend on the seed
    # Builds the named outline as large as the grid holds, if the cells can follow it exactly.
    exact_outline: Callable[[str, Grid], Layout | None] = lambda name, grid: None

    @property
    def takes(self) -> tuple[str, ...]:
        """The options that size it."""
        return ("grid", "wrap") if self.wrap_step else ("grid",)

    def grid_for(self, width: float, height: float, wrap: bool) -> tuple[int, int]:
        """The columns and rows that come nearest to this size."""
        rows = max(1, round((height - self.overhang[1]) / self.pitch[1]))
        if wrap and self.wrap_step:
            steps = round(width / self.pitch[0] / self.wrap_step)
            return max(2, self.wrap_step, steps * self.wrap_step), rows
        return max(1, round((width - self.overhang[0]) / self.pitch[0])), rows


@dataclass(frozen=True)
class RoundTiling:
    """A layout of rings about the origin."""

    summary: str
    build: Callable[..., Layout]  # rings, and the options that it takes as keywords
    cells: Callable[..., int]  # about how many cells `build` makes of the same arguments
    takes: tuple[str, ...] = ("rings",)  # the options that size it
    square_cells: ClassVar = False
    is_random: ClassVar = False
