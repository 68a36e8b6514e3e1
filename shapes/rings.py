"""Rings of cells about a central one: what round layouts have in common."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats, Ints, offsets_of, spread
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import from_corners

# A ring splits its cells in two when they would be this wide at their inner wall.
_SPLIT_WIDTH = 1.5


def ring_counts(first: int, girths: Floats) -> Ints:
    """The number of cells in each ring, given the length of each ring's inner wall."""
    counts = [first]
    for girth in girths[1:]:
        counts.append(counts[-1] * (2 if girth / counts[-1] >= _SPLIT_WIDTH else 1))
    return np.array(counts)


def ringed(counts: Ints, hub_radius: float, place: Callable[[Floats, Floats], Floats]) -> Layout:
    """Rings one cell deep. `place` maps radii and shares of a clockwise turn to points."""
    # Circle n is the inner wall of ring n + 1, with a vertex for each of that ring's cells.
    on_circle = np.append(counts, counts[-1])
    first = offsets_of(on_circle)
    circle, index = spread(on_circle)
    vertices = place(hub_radius + circle, index / on_circle[circle])

    ring, index = spread(counts)
    inner, outer = on_circle[ring], on_circle[ring + 1]
    splits = outer > inner
    out = index * (1 + splits)
    corners = np.column_stack(
        (
            first[ring] + (index + 1) % inner,
            first[ring] + index,
            first[ring + 1] + out,
            first[ring + 1] + (out + 1) % outer,
            first[ring + 1] + (out + 2) % outer,
        )
    )
    used = np.ones(corners.shape, np.bool_)
    used[:, 4] = splits
    layout = from_corners(
        vertices,
        np.concatenate((np.arange(counts[0]), corners[used])),
        np.vstack(([0.0, 0.0], place(hub_radius + ring + 0.5, (index + 0.5) / inner))),
        np.vstack(([0, 0], np.column_stack((ring + 1, index)))),
        offsets_of(np.append(counts[0], 4 + splits)),
    )
    return replace(layout, hub=0)
