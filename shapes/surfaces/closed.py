"""Layouts with no edge: the torus, and the net of a cube."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.cube import NET, on_cube
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import point_keys
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.square import square_grid

# Shares of a period.
_SAME_PLACE = 1e-5  # within which the middles of two walls are glued
_NUDGE = 1e-7  # takes a wall that rounding left just short of a period round to 0


def torus(flat: Layout, periods: Floats) -> Layout | None:
    """Glue opposite edges together to make a torus. Return None if they don't match."""
    middles = flat.midpoints(flat.boundary) / periods + _NUDGE
    return _glued(flat, point_keys(middles % 1, _SAME_PLACE))


def cube_net(cells: int) -> Layout:
    """Build the glued net of a cube, with this many cells along each side of a face."""
    sheet = square_grid(4 * cells, 3 * cells)
    is_face = np.zeros((4, 3), np.bool_)
    for column, row in NET:
        is_face[column, row] = True
    rows, columns = (sheet.positions // cells).T
    net = keep_cells(sheet, is_face[columns, rows])

    # Two outer walls are glued if folding takes their middles to one place.
    inside = net.centres[net.sides[net.boundary, 0]] / cells
    places = on_cube(net.midpoints(net.boundary) / cells, inside)
    # Whole coordinates from -2 * cells to 2 * cells, as the digits of one number.
    digits = np.rint(places * 2 * cells)
    base = 5 * cells
    closed = _glued(net, digits @ (1, base, base**2))
    assert closed
    return closed


def _glued(flat: Layout, keys: np.ndarray) -> Layout | None:
    """Glue the outer walls that have equal keys. Return None unless they all pair up."""
    _, counts = np.unique(keys, return_counts=True)
    if (counts != 2).any():
        return None
    return replace(flat, seams=flat.boundary[np.argsort(keys, kind="stable")].reshape(-1, 2))
