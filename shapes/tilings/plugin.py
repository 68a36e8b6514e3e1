"""A tiling from a user's function. Its pitch and wrap step are measured on trial grids."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.own_code import extras
from mazesmith.core.randomness import Rng, Stream, stream
from mazesmith.shapes.assemble import banded_positions, wrapped
from mazesmith.shapes.tilings.own import cell_size_of, own_layout
from mazesmith.shapes.tilings.tiling import Grid, GridTiling

_TRIAL = 12  # columns and rows: a whole number of most repeats
_WRAP_STEPS = (1, 2, 3, 4, 6)  # the repeats that are tried, all of which divide the trial
_LEAST_PITCH = 1e-3  # cell sizes. With less, the layout does not grow with its grid.
_MOST_CELLS = 1_000_000  # lower than for a built-in tiling, as Python makes each polygon


def own_tiling(name: str, summary: str, cells: Callable[..., Iterable[Any]]) -> GridTiling:
    """Make a tiling from `cells(columns, rows)`, which returns polygons for `own_layout`."""

    def polygons_for(columns: int, rows: int, rng: Rng | None = None) -> list[Any]:
        return list(cells(columns, rows, **extras(cells, rng=rng or stream(0, Stream.LAYOUT))))

    trial = polygons_for(_TRIAL, _TRIAL)

    def layout_for(columns: int, rows: int, period: float = 0.0, rng: Rng | None = None) -> Layout:
        polygons = polygons_for(columns, rows, rng)
        try:
            return own_layout(polygons, cell_size_of(trial), period)
        except ValueError as error:
            raise OptionError(f"The {name} layout, at {columns}x{rows}: {error}") from None

    # The pitch is how much it grows for each further column and row.
    small = layout_for(_TRIAL, _TRIAL)
    large = layout_for(2 * _TRIAL, 2 * _TRIAL)
    size = np.ptp(small.bounds, axis=0)
    across, down = ((np.ptp(large.bounds, axis=0) - size) / _TRIAL).tolist()
    if min(across, down) < _LEAST_PITCH:
        raise OptionError(f"The {name} layout must grow wider with columns, and taller with rows.")
    width, height = size.tolist()

    def build(grid: Grid) -> Layout:
        period = grid.columns * across if grid.wrap else 0.0
        layout = layout_for(grid.columns, grid.rows, period, grid.rng)
        return replace(layout, positions=banded_positions(layout.centres, down))

    def closes(columns: int) -> bool:
        """Return whether gluing the sides leaves no outer wall in the middle half of its height."""
        period = columns * across
        tube = wrapped(layout_for(columns, _TRIAL, period), period)
        from_middle = np.abs(tube.midpoints(tube.boundary)[:, 1] / height - 0.5)
        return bool((from_middle > 0.25).all())

    wrap_step = None
    if closes(_TRIAL):
        wrap_step = next((step for step in _WRAP_STEPS if closes(_TRIAL + step)), None)
    return GridTiling(
        summary,
        build,
        pitch=(across, down),
        overhang=(width - _TRIAL * across, height - _TRIAL * down),
        wrap_step=wrap_step,
        narrowest=small.narrowest((1, 1)),
        most_cells=_MOST_CELLS * _TRIAL**2 // small.cells,
        is_random=bool(extras(cells, rng=None)),
    )
