"""Step 8: turning a tracing into a maze that can be drawn, cut and printed like any other.

The skeleton of its walls, pruned and simplified, becomes the walls, and `cells.py` cuts the floor
between them into cells. A homography undoes the slant of a photograph.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.filters import depth, pixel_graph, usual_width, without_pinholes
from mazesmith.core.pictures.source import Source, projected
from mazesmith.readers.pictures.floors.floor import Floor
from mazesmith.readers.pictures.mazes.cells import BREAK, cell_at, cut_into_cells
from mazesmith.readers.pictures.mazes.upright import squaring_matrix
from mazesmith.readers.pictures.tracing import Tracing
from mazesmith.shapes.assemble import banded_positions

# The lines of the walls.
_THICKEST_WALL = 2  # passages: anything thicker is a solid area
_RIND = 1.5  # walls: so much of a solid area is kept, so that its line follows its edge
_RIND_SLACK = 2  # pixels that are added to that, for thin walls
_PINHOLE = 0.1  # square passages: a smaller hole would put a loop in the skeleton
_SPUR_WALLS = 0.6  # walls: a shorter loose line is a spur that thinning left
_SPUR_PASSAGES = 0.12  # passages that are added to that, for ragged edges
_PRUNINGS = 2  # since a spur may fork
_TOLERANCE = 0.05  # cells by which a simplified wall may stray; it trades shape for fewer sides
_LEAST_TOLERANCE = 1.3  # pixels: the least that it may stray, to take out the steps of pixels

_DECIMALS = 4  # of a cell, to which points are rounded


def traced_maze(tracing: Tracing, source: Source) -> Maze:
    """Make a maze of a tracing that fits no grid. `source` is the tracing's own."""
    floor = tracing.floor
    if tracing.lines.bridges:
        raise InputError(
            "That picture looks woven and fits no grid, so its way can only be traced."
        )
    lines, cell = _wall_lines(floor, floor.rooms.only(tracing.on_floor))
    limits.check_cells(
        round(floor.inside.sum() / cell**2), limits.TRACED_CELLS, "Crop the picture."
    )
    ends = tracing.ends_on_floor
    layout, walls = cut_into_cells(lines, floor, ends, cell)

    doors = _doors(layout, walls.gaps(layout), ends, cell)
    start = _end_cell(layout, ends[0], doors[0])
    goal = _end_cell(layout, ends[1], doors[1])
    is_open = np.zeros(len(layout.walls), np.bool_)
    is_open[walls.gates(layout)] = True
    is_open[[door for door in doors if door is not None]] = True

    notes = [f"No grid fits the picture, so it is traced, as {layout.cells:,} cells."]
    to_cells = _rectifying_matrix(floor, cell)
    if to_cells is None:
        to_cells = np.diag([1 / cell, 1 / cell, 1])
    else:
        notes.append("Its four corners are set square, to undo the camera's slant.")
    centres = projected(to_cells, layout.centres)
    layout = replace(
        layout,
        vertices=np.round(projected(to_cells, layout.vertices), _DECIMALS),
        centres=np.round(centres, _DECIMALS),
        positions=banded_positions(centres),
        sealed=np.flatnonzero(~is_open),
    )
    to_pixels = floor.to_source @ np.linalg.inv(to_cells)
    return Maze(
        layout,
        np.arange(len(layout.edge_walls)),  # the walls are sealed, so every edge is a passage
        start,
        (goal,),
        tuple(doors),
        notes=tuple(notes),
        source=replace(source, matrix=to_pixels, way_ends=(start, goal)),
    )


def _wall_lines(floor: Floor, open_floor: Flags) -> tuple[shapely.Geometry, float]:
    """Return the middle lines of the walls, and a cell's size, from one such line to the next."""
    not_floor = ~open_floor & ~floor.rooms.only(floor.is_open)  # bays are no walls either
    solid = floor.inside & not_floor
    thickness = min(usual_width(solid), _THICKEST_WALL * floor.passage)
    solid &= depth(not_floor) < _RIND * thickness + _RIND_SLACK
    solid = without_pinholes(solid, _PINHOLE * floor.passage**2)
    points, pairs = pixel_graph(skeletonize(solid))
    lines = shapely.linestrings(points[pairs].astype(np.float64))
    for _ in range(_PRUNINGS):
        lines = _without_spurs(lines, _SPUR_WALLS * thickness + _SPUR_PASSAGES * floor.passage)
    cell = floor.passage + thickness
    merged = shapely.line_merge(shapely.multilinestrings(lines))
    return merged.simplify(max(_LEAST_TOLERANCE, _TOLERANCE * cell)), cell


def _without_spurs(lines: NDArray[Any], longest: float) -> NDArray[Any]:
    """Join lines from fork to fork, and drop the short ones that have a loose end."""
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))
    firsts = shapely.get_coordinates(shapely.get_point(lines, 0))
    lasts = shapely.get_coordinates(shapely.get_point(lines, -1))
    tips = np.vstack((firsts, lasts)) @ (1, 1j)  # as complex numbers, which are quick to sort
    _, place_of, counts = np.unique(tips, return_inverse=True, return_counts=True)
    is_loose = (counts[place_of] == 1).reshape(2, -1).any(axis=0)
    return np.asarray(lines[~is_loose | (shapely.length(lines) > longest)])


def _doors(layout: Layout, gaps: Ints, ends: Floats, cell: float) -> list[int | None]:
    """Choose for each end a wide gap near it in the outer wall, or None. No gap serves both."""
    widths = norms(layout.chords(gaps))
    is_free = widths > BREAK * cell
    doors: list[int | None] = []
    for end in ends:
        distances = norms(layout.midpoints(gaps) - end)
        near = np.flatnonzero(is_free & (distances < cell + widths / 2))
        if len(near):
            best = near[(widths - distances)[near].argmax()]
            is_free[best] = False
            doors.append(int(gaps[best]))
        else:
            doors.append(None)
    return doors


def _end_cell(layout: Layout, end: Floats, door: int | None) -> int:
    """Return the cell behind an end's door, or without one the cell that holds the end."""
    return cell_at(layout, end) if door is None else int(layout.sides[door, 0])


def _rectifying_matrix(floor: Floor, cell: float) -> Floats | None:
    """Return the homography that makes a rectangle, in cells, of a photograph with four corners."""
    matrix = squaring_matrix(floor) if floor.scan.is_photograph else None
    return None if matrix is None else np.diag([1 / cell, 1 / cell, 1]) @ matrix
