"""Layouts with no edge: the torus, and the net of a cube."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.cube import NET, on_cube
from mazesmith.core.layout import Layout
from mazesmith.shapes.assemble import point_keys
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.square import square_grid


def torus(flat: Layout, periods: Floats) -> Layout | None:
    """Glue opposite edges together to make a torus. None if they don't match."""
    middles = flat.midpoints(flat.boundary) / periods + 1e-7
    return _glued(flat, point_keys(middles % 1, 1e-5))


def cube_net(cells: int) -> Layout:
    """The glued net of a cube, with this many cells along each side of a face."""
    sheet = square_grid(4 * cells, 3 * cells)
    face = (sheet.centres // cells) @ (1, 1j)
    net = keep_cells(sheet, np.isin(face, [complex(*corner) for corner in NET]))
    inside = net.centres[net.sides[net.boundary, 0]] / cells
    places = on_cube(net.midpoints(net.boundary) / cells, inside)
    closed = _glued(net, np.rint(places * 2 * cells) @ (1, 5 * cells, 25 * cells**2))
    assert closed
    return closed


def _glued(flat: Layout, keys: np.ndarray) -> Layout | None:
    """Glue the outer walls that have equal keys. None unless they all pair up."""
    if (np.unique(keys, return_counts=True)[1] != 2).any():
        return None
    return replace(flat, seams=flat.boundary[np.argsort(keys, kind="stable")].reshape(-1, 2))
