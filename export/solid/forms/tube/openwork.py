"""Walls with no base between them, and the wires that hold them together."""

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats, Ints
from mazesmith.export.geometry.polygons import grown
from mazesmith.export.solid.forms.tube.walls import SUNK, Walls
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import repeated
from mazesmith.export.solid.mesh.posts import post, shoulder
from mazesmith.export.solid.mesh.struts import strutted, wire_lines

_SMALLEST_WINDOW = 0.15  # mm: half the width of a gap that is worth leaving open
_WIRE_SIDES = 8


def without_a_base(walls: Walls) -> tuple[Manifold, int]:
    """Build an unrolled tube that is all walls and wires. Also count the windows."""
    tube, shell, layout = walls.tube, walls.shell, walls.maze.layout
    closed, floored, windows = strutted(walls.maze)
    closed = closed[~np.isin(closed, _doors_in_a_rim(walls))]
    struts = layout.vertices[layout.walls[closed]] * walls.placing.scale
    rims = _rim_lines(walls)
    floors = _floors(walls, np.vstack((struts, rims)), floored)

    low = SUNK - shell.depth
    top = low + max(tube.wire, 2 * tube.softening + 0.1)
    half = tube.strut_width / 2
    wire = post(_WIRE_SIDES, [*shoulder(half, low, -0.7 * half), *shoulder(half, top, 0.7 * half)])
    # A rim's bar shows only at a door, where it is as thin as a wire, but deep.
    soft = min(tube.softening, 0.7 * half)
    bar = post(
        _WIRE_SIDES, [*shoulder(half, low, -soft), *shoulder(half, max(top, 0) + SUNK, soft)]
    )
    parts = [
        walls.standing(-shell.depth),
        walls.swept(struts, wire),
        walls.swept(rims, bar, is_drawn_out=False),
        relief.raised(walls.placing.area(floors), low + SUNK, 0),
    ]
    return relief.union(parts) ^ shell.room, windows


def _rim_lines(walls: Walls) -> Floats:
    """Return the lines of the bars that keep both rims whole, at the very edges. As (2, 2, 2)."""
    tube = walls.tube
    outward = (tube.wall_width - tube.strut_width) / 2 + tube.border + SUNK
    top, bottom = np.multiply(walls.maze.layout.rims, walls.placing.scale[1])
    return np.array([[(0, y), (walls.shell.period, y)] for y in (top - outward, bottom + outward)])


def _doors_in_a_rim(walls: Walls) -> Ints:
    """Return the doors that a rim's bar spans, which need no wire of their own."""
    layout = walls.maze.layout
    doors = np.array([door for door in walls.maze.doors if door is not None], np.int32)
    heights = layout.vertices[layout.walls[doors], 1]
    is_on_a_rim = np.all(np.any(np.isclose(heights[..., None], layout.rims), axis=2), axis=1)
    return doors[is_on_a_rim]


def _floors(walls: Walls, wires: Floats, floored: list[int]) -> shapely.Geometry:
    """Return the gaps that are no windows: outside the cells, and under an end with no door."""
    tube, layout, period = walls.tube, walls.maze.layout, walls.shell.period
    top, bottom = wires[-2:, 0, 1]
    shifts = np.array([(turn * period, 0) for turn in range(-2, 3)])
    frame = shapely.union_all(grown(shapely.linestrings(wires), tube.strut_width / 2))
    everything = repeated(shapely.union(frame, walls.ground), shifts.tolist())
    gaps = shapely.get_parts(shapely.box(-period, top, 2 * period, bottom).difference(everything))
    centres = np.delete(layout.centres, floored, axis=0) * walls.placing.scale + shifts[:, None]
    holding_a_cell, _ = shapely.STRtree(shapely.points(centres.reshape(-1, 2))).query(
        gaps, "contains"
    )
    is_window = np.isin(np.arange(len(gaps)), holding_a_cell)
    floors = shapely.union_all(grown(gaps[~is_window], 0.45 * tube.strut_width))
    return shapely.intersection(
        floors, shapely.box(-0.1 * period, top - 1, 1.1 * period, bottom + 1)
    )


def pierced(walls: Walls) -> tuple[Manifold, int]:
    """Build an unrolled tube whose labels have windows for passages. Also count those."""
    tube, layout, scale = walls.tube, walls.maze.layout, walls.placing.scale
    closed, floored, _ = strutted(walls.maze)
    wires = grown(shapely.linestrings(wire_lines(layout, closed) * scale), tube.strut_width / 2)
    frame = shapely.union_all([*wires, grown(walls.ground, SUNK)])
    gaps = shapely.get_parts(walls.plan.difference(frame))
    centres = shapely.multipoints(np.delete(layout.centres, floored, axis=0) * scale)
    is_window = shapely.intersects(gaps, centres) & ~shapely.is_empty(
        grown(gaps, -_SMALLEST_WINDOW)
    )
    windows = walls.placing.area(shapely.multipolygons(gaps[is_window]))
    holes = relief.raised(windows, -2 * walls.shell.depth, 2 * tube.wall_height)
    return walls.on_base() - holes, int(is_window.sum()) * tube.copies
