"""Placing a picture within a layout, for the solution to draw."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.shapes.masks.ink import Ink

_MARGIN = 2.0  # cells of paper about the picture
_FINER = 1.25  # than a mask, since the way must go into each stroke and come out again
_LEAST_STROKE = 2.4  # cells
_SHRINKING = 0.96


def room_for(ink: Ink) -> tuple[float, float]:
    """The width and height, in cells, at which the picture comes out well."""
    width, height = ink.size * max(ink.natural_scale * _FINER, 3 / ink.stroke) + 2 * _MARGIN
    return float(width), float(height)


def hidden_cells(layout: Layout, ink: Ink) -> Flags:
    """The cells under the ink, when it is centred and as large as lies within the shape."""
    low, high = layout.bounds
    middle = np.zeros(2) if layout.ringed else (low + high) / 2
    cell = float(np.max(ink.size / np.maximum(high - low - 2 * _MARGIN, 1)))  # in pixels
    edge = ink.edge[:: max(1, len(ink.edge) // 2000)] - ink.size / 2
    is_inner = np.ones(layout.cells, np.bool_)
    is_inner[layout.sides[layout.boundary, 0]] = False
    while ink.stroke >= _LEAST_STROKE * cell:
        points = edge / cell + middle
        under = nearest_cells(layout, points)
        if (is_inner[under] & (norms(points - layout.centres[under]) < 1.5)).mean() > 0.98:
            inked = ink.coverage((layout.centres - middle) * cell + ink.size / 2, cell) >= 0.5
            if inked.any():
                return inked
        cell /= _SHRINKING
    raise OptionError.about(
        "The cells are too few for the solution to draw {}: it needs about {:.0f} by {:.0f}. Give "
        "more or smaller cells (--grid, --rings, --cell-size), or {}.",
        ink.name,
        *(ink.size / ink.stroke * 1.1 * _LEAST_STROKE + 2 * _MARGIN),
        "put a line break between the words" if ink.is_lettering else "a picture with bolder lines",
    )


def nearest_cells(layout: Layout, points: Floats) -> Ints:
    from scipy.spatial import KDTree

    return np.asarray(KDTree(layout.centres).query(points)[1])
