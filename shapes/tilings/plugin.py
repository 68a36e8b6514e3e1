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
from mazesmith.shapes.tilings.tiling import GridTiling

_TRIAL = 12  # columns and rows: a whole number of most repeats
_WRAP_STEPS = (1, 2, 3, 4, 6)
_MOST_CELLS = 1_000_000


def own_tiling(name: str, summary: str, cells: Callable[..., Iterable[Any]]) -> GridTiling:
    """Make a tiling from `cells(columns, rows)`, which returns polygons for `own_layout`."""

    def drawn(columns: int, rows: int, rng: Rng | None = None) -> list[Any]:
        return list(cells(columns, rows, **extras(cells, rng=rng or stream(0, Stream.LAYOUT))))

    trial = drawn(_TRIAL, _TRIAL)

    def built(columns: int, rows: int, period: float = 0.0, rng: Rng | None = None) -> Layout:
        polygons = drawn(columns, rows, rng)
        try:
            return own_layout(polygons, cell_size_of(trial), period)
        except ValueError as error:
            raise OptionError(f"The {name} layout, at {columns}x{rows}: {error}") from None

    small, large = built(_TRIAL, _TRIAL), built(2 * _TRIAL, 2 * _TRIAL)
    size = np.ptp(small.bounds, axis=0)
    across, down = ((np.ptp(large.bounds, axis=0) - size) / _TRIAL).tolist()
    if min(across, down) < 1e-3:
        raise OptionError(f"The {name} layout must grow wider with columns, and taller with rows.")

    def in_rows(layout: Layout) -> Layout:
        return replace(layout, positions=banded_positions(layout.centres, down))

    def closes(columns: int) -> bool:
        """Whether gluing the sides leaves outer walls only along the top and the bottom."""
        tube = wrapped(built(columns, _TRIAL, columns * across), columns * across)
        return bool((np.abs(tube.midpoints(tube.boundary)[:, 1] / size[1] - 0.5) > 0.25).all())

    steps = _WRAP_STEPS if closes(_TRIAL) else ()
    return GridTiling(
        summary,
        lambda it: in_rows(built(it.columns, it.rows, it.wrap * it.columns * across, it.rng)),
        pitch=(across, down),
        overhang=(float(size[0] - _TRIAL * across), float(size[1] - _TRIAL * down)),
        wrap_step=next((step for step in steps if closes(_TRIAL + step)), None),
        narrowest=small.narrowest((1, 1)),
        most_cells=_MOST_CELLS * _TRIAL**2 // small.cells,
        is_random=bool(extras(cells, rng=None)),
    )
