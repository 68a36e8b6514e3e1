"""Placing a picture within a layout, for the solution to draw."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.shapes.masks.ink import Ink

# In cells.
_MARGIN = 2.0  # of paper about the picture
_LEAST_STROKE = 2.4  # the way must go into each stroke and come out again, which takes two
_USUAL_STROKE = 3  # where the size is ours to choose
_WITHIN_A_CELL = 1.5  # a point that is further from every centre is off the layout

_FINER = 1.25  # times as many cells across as the picture would get as a mask
_SHRINKING = 0.96  # at each try. Smaller steps fit more closely, and take longer.
_EDGE_SAMPLES = 2000  # about so many points of the picture's edge are tested
_MOSTLY_INSIDE = 0.98  # the share of those that must be on inner cells; a tip may stick out
_ADVICE_MARGIN = 1.1  # times the least size, so that the size that is advised is not borderline


def room_for(ink: Ink) -> tuple[float, float]:
    """Return the width and height, in cells, at which the picture comes out well."""
    scale = 1.0 if ink.spelling else max(ink.natural_scale * _FINER, _USUAL_STROKE / ink.stroke)
    width, height = ink.size * scale + 2 * _MARGIN
    return float(width), float(height)


class Hidden(NamedTuple):
    """The cells that a solution is to draw."""

    inked: Flags
    spelling: tuple[Ints, ...] = ()  # the cells of each letter, if the way can pass exactly those


def hidden_cells(layout: Layout, ink: Ink) -> Hidden:
    """Find the cells under the ink, when it is centred and as large as lies within the shape."""
    if ink.spelling:
        return _spelt_cells(layout, ink)
    return Hidden(_cells_under(layout, ink))


def _spelt_cells(layout: Layout, ink: Ink) -> Hidden:
    """Place a font of cells on square ones, with twice as many each way if there is room."""
    low, high = layout.bounds
    most = int(np.min((high - low - 2 * _MARGIN) / ink.size + 1e-6))
    for scale in range(most, 0, -1):
        corner = np.floor((low + high - scale * ink.size) / 2 + 1e-6)
        pixels = ink.pixels.repeat(scale, axis=0).repeat(scale, axis=1)
        points = np.argwhere(pixels)[:, ::-1] + corner + 0.5
        if _share_on_inner_cells(layout, points) < 1:
            continue
        inked = np.zeros(layout.cells, np.bool_)
        inked[nearest_cells(layout, points)] = True
        if scale > 1:
            return Hidden(inked)
        letters = (nearest_cells(layout, piece[:, ::-1] + corner + 0.5) for piece in ink.spelling)
        return Hidden(inked, tuple(letters))
    raise _too_few(ink, *room_for(ink))


def _cells_under(layout: Layout, ink: Ink) -> Flags:
    low, high = layout.bounds
    middle = np.zeros(2) if layout.ringed else (low + high) / 2
    room = np.maximum(high - low - 2 * _MARGIN, 1)
    cell = float(np.max(ink.size / room))  # in pixels, so that a larger cell is a smaller picture
    edge = ink.edge
    edge = edge[:: max(1, len(edge) // _EDGE_SAMPLES)] - ink.size / 2
    while ink.stroke >= _LEAST_STROKE * cell:
        if _share_on_inner_cells(layout, edge / cell + middle) > _MOSTLY_INSIDE:
            inked = ink.coverage((layout.centres - middle) * cell + ink.size / 2, cell) >= 0.5
            if inked.any():
                return inked
        cell /= _SHRINKING

    width, height = ink.size / ink.stroke * _ADVICE_MARGIN * _LEAST_STROKE + 2 * _MARGIN
    raise _too_few(ink, width, height)


def _too_few(ink: Ink, width: float, height: float) -> TooFewCellsError:
    return TooFewCellsError.about(
        "The cells are too few for the solution to draw {}: it needs about {:.0f} by {:.0f}. Give "
        "more (--grid, --rings), or {}.",
        ink.name,
        width,
        height,
        "fewer letters" if ink.is_lettering else "a picture with bolder lines",
    )


def _share_on_inner_cells(layout: Layout, points: Floats) -> float:
    """Return the share of the points that lie on a cell which has no outer wall."""
    is_inner = np.ones(layout.cells, np.bool_)
    is_inner[layout.sides[layout.boundary, 0]] = False
    cells = nearest_cells(layout, points)
    is_on_layout = norms(points - layout.centres[cells]) < _WITHIN_A_CELL
    return float((is_inner[cells] & is_on_layout).mean())


def nearest_cells(layout: Layout, points: Floats) -> Ints:
    """Return, for each of the (n, 2) points, the cell with the nearest centre."""
    from scipy.spatial import KDTree

    _, cells = KDTree(layout.centres).query(points)
    return np.asarray(cells)
