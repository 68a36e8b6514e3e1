"""Turning a tracing into a maze that can be drawn, cut and printed like any other.

The middle lines of its walls become the walls. The floor between them is cut into triangles, which
are merged into cells about as wide as a passage.
"""

from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import Delaunay
from skimage.morphology import skeletonize
from skimage.transform import ProjectiveTransform

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.graph import leader_of, pieces, unite
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.filters import (
    depth,
    grown,
    points_of,
    sampled,
    usual_width,
    without_specks,
)
from mazesmith.core.pictures.source import Source, projected
from mazesmith.readers.pictures.floor import Floor
from mazesmith.readers.pictures.middle_lines import neighbouring
from mazesmith.readers.pictures.tracing import Tracing
from mazesmith.shapes.assemble import banded_positions, from_corners
from mazesmith.shapes.regroup import keep_cells, regrouped

# In cell sizes.
_STEP, _BREAK, _NARROW, _LARGEST_CELL = 0.9, 0.33, 0.6, 1.5
_MOST_SPLITS = 10


def traced_maze(tracing: Tracing, source: Source) -> Maze:
    floor = tracing.floor
    if tracing.lines.bridges:
        raise InputError("That picture looks woven and fits no grid, so it can only be solved.")
    lines, cell = _wall_lines(floor, floor.rooms.only(tracing.on_floor))
    limits.check_cells(
        round(floor.inside.sum() / cell**2), limits.TRACED_CELLS, "Crop the picture."
    )
    layout, walls = _triangles(shapely.segmentize(lines, _STEP * cell), floor)
    ends = np.array([tracing.start.at, tracing.goal.at])
    layout = _merged(_reached(_peeled(layout, walls, floor, cell), walls, ends, floor), walls, cell)
    layout = _without_nooks(layout, walls, cell)
    is_wall = _are_walls(layout, walls)
    start, goal = (_cell_at(layout, it) for it in ends)
    gaps = np.flatnonzero(~is_wall & (layout.sides[:, 1] == OUTSIDE))
    widths = norms(layout.chords(gaps))
    doors: list[int | None] = []
    for end in ends:
        apart = norms(layout.midpoints(gaps) - end)
        is_near = (
            (apart < cell + widths / 2)
            & (widths > _BREAK * cell)
            & ~np.isin(gaps, [it for it in doors if it is not None])
        )
        doors.append(
            int(gaps[is_near][(widths - apart)[is_near].argmax()]) if is_near.any() else None
        )
    start, goal = (
        own if it is None else int(layout.sides[it, 0])
        for own, it in zip((start, goal), doors, strict=True)
    )
    is_open = ~is_wall & (layout.sides[:, 1] != OUTSIDE)
    is_open[[it for it in doors if it is not None]] = True

    to_cells, notes = _upright(floor, cell)
    centres = projected(to_cells, layout.centres)
    layout = replace(
        layout,
        vertices=np.round(projected(to_cells, layout.vertices), 4),
        centres=np.round(centres, 4),
        positions=banded_positions(centres),
        sealed=np.flatnonzero(~is_open),
    )
    (x, y), (across, down) = floor.to_picture(np.zeros(2)) + 0.5, 1 / floor.scan.scale
    to_pixels = np.array([[across, 0, x], [0, down, y], [0, 0, 1]]) @ np.linalg.inv(to_cells)
    return Maze(
        layout,
        np.arange(len(layout.edge_walls)),
        start,
        (goal,),
        tuple(doors),
        notes=(f"No grid fits the picture, so it is traced, as {layout.cells:,} cells.", *notes),
        source=replace(source, matrix=to_pixels, way_ends=(start, goal)),
    )


def _wall_lines(floor: Floor, open_floor: Flags) -> tuple[shapely.Geometry, float]:
    """Also returns the cell size, from one wall's line to the next."""
    bays = floor.rooms.only(floor.rooms.counts(floor.rim) > 0)
    solid = floor.inside & ~open_floor & ~bays
    thickness = min(usual_width(solid), 2 * floor.passage)
    solid &= depth(~open_floor & ~bays) < 1.5 * thickness + 2
    cell = floor.passage + thickness
    points, pairs = neighbouring(
        skeletonize(~without_specks(~solid, 0.1 * floor.passage**2, False))
    )
    lines = shapely.linestrings(points[pairs].astype(np.float64))
    for _ in range(2):  # a thick or ragged wall leaves spurs
        lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))
        ends = [shapely.get_coordinates(shapely.get_point(lines, it)) @ (1, 1j) for it in (0, -1)]
        _, at, counts = np.unique(np.concatenate(ends), return_inverse=True, return_counts=True)
        is_loose = (counts[at] == 1).reshape(2, -1).any(axis=0)
        lines = lines[~is_loose | (shapely.length(lines) > 0.6 * thickness + 0.12 * floor.passage)]
    whole = shapely.line_merge(shapely.multilinestrings(lines))
    return whole.simplify(max(1.3, 0.05 * cell)), cell


def _triangles(lines: shapely.Geometry, floor: Floor) -> tuple[Layout, set[complex]]:
    """Triangles that no wall crosses. Also returns the middle of each wall."""
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    ends = np.stack((points[:-1], points[1:]), axis=1)[np.diff(line) == 0]
    for _ in range(_MOST_SPLITS if len(ends) > 3 else 0):
        corners, walls = np.unique(ends.reshape(-1, 2), axis=0, return_inverse=True)
        triangles = Delaunay(corners, qhull_options="QJ").simplices
        sides = np.sort(triangles[:, [[0, 1], [1, 2], [2, 0]]].astype(np.int64)) @ (len(corners), 1)
        is_missing = ~np.isin(np.sort(walls.reshape(-1, 2)) @ (len(corners), 1), sides)
        if not is_missing.any():
            break
        first, middle, last = (
            ends[is_missing, 0],
            ends[is_missing].mean(axis=1),
            ends[is_missing, 1],
        )
        ends = np.vstack(
            (ends[~is_missing], np.stack((first, middle), 1), np.stack((middle, last), 1))
        )
    else:
        raise InputError("The walls of that picture are too tangled to trace. Give a clearer one.")
    a, b, c = corners[triangles.T]
    areas, centres = cross(b - a, c - a), (a + b + c) / 3
    triangles[areas < 0] = triangles[areas < 0, ::-1]
    is_kept = (np.abs(areas) > 1e-6) & sampled(grown(floor.inside, 0.6 * floor.passage), centres)
    positions = np.zeros((is_kept.sum(), 2), np.int32)
    layout = from_corners(corners, triangles[is_kept], centres[is_kept], positions)
    return layout, set((ends.mean(axis=1) @ (1, 1j)).tolist())


def _middles(layout: Layout) -> list[complex]:
    return list((layout.vertices[layout.walls].mean(axis=1) @ (1, 1j)).tolist())


def _are_walls(layout: Layout, walls: set[complex]) -> Flags:
    return np.array([it in walls for it in _middles(layout)])


def _cell_at(layout: Layout, point: Floats) -> int:
    """The one that holds the point, or else the nearest."""
    first, second = layout.vertices[layout.walls.T]
    turns = cross(second - first, point - first)
    is_astray = np.zeros(layout.cells + 1, np.bool_)
    is_astray[layout.sides[turns < 0, 0]] = is_astray[layout.sides[turns > 0, 1]] = True
    return int(np.argmin(norms(layout.centres - point) + 1e6 * is_astray[:-1]))


def _peeled(layout: Layout, walls: set[complex], floor: Floor, cell: float) -> Layout:
    """Without the slivers along the outside of the outer wall, which a door would lead into."""
    while True:
        gaps = np.flatnonzero(~_are_walls(layout, walls) & (layout.sides[:, 1] == OUTSIDE))
        own, chords = layout.sides[gaps, 0], layout.chords(gaps)
        inward = layout.centres[own] - layout.vertices[layout.walls[gaps, 0]]
        is_thin = 3 * cross(chords, inward) / norms(chords) < _NARROW * cell
        is_astray = is_thin & (sampled(floor.rooms.labels, layout.centres[own]) == 0)
        is_astray |= is_thin & (norms(chords) > 2 * cell)
        if not is_astray.any() or len(set(own[is_astray].tolist())) == layout.cells:
            return layout
        layout = keep_cells(layout, ~np.isin(np.arange(layout.cells), own[is_astray]))


def _reached(layout: Layout, walls: set[complex], ends: Floats, floor: Floor) -> Layout:
    """Without the triangles in hollow walls and in the bays of the outline."""
    is_open = ~_are_walls(layout, walls) & (layout.sides[:, 1] != OUTSIDE)
    piece = pieces(layout.cells, layout.sides[is_open])
    # Beside thick walls, a part that is cut off from the ends is plainly floor all the same.
    is_floor = np.isin(sampled(floor.rooms.labels, layout.centres), floor.halls)
    is_floor &= floor.scan.wall > 0.3 * floor.passage
    is_floor[[_cell_at(layout, it) for it in ends]] = True
    return keep_cells(layout, np.isin(piece, piece[is_floor]))


def _merged(layout: Layout, walls: set[complex], cell: float) -> Layout:
    """Also adds to `walls` the small breaks in them, where the floor has no need of the gap."""
    lengths = norms(layout.chords(np.arange(len(layout.walls)))) / cell
    is_inner, middles = layout.sides[:, 1] != OUTSIDE, _middles(layout)
    gates = np.flatnonzero(is_inner & ~_are_walls(layout, walls))
    gates, leaders = (
        gates[np.argsort(-lengths[gates], kind="stable")],
        np.arange(layout.cells, dtype=np.int32),
    )
    for gate in gates.tolist():
        if not unite(leaders, *layout.sides[gate]) and lengths[gate] < _BREAK:
            walls.add(middles[gate])

    is_wall, leaders = _are_walls(layout, walls), np.arange(layout.cells, dtype=np.int32)
    corners: list[set[int]] = [set() for _ in range(layout.cells + 1)]
    barred: list[set[int]] = [set() for _ in range(layout.cells + 1)]
    for wall, (pair, sides) in enumerate(
        zip(layout.walls.tolist(), layout.sides.tolist(), strict=True)
    ):
        for side in sides:
            corners[side].update(pair)
            barred[side].update([wall] * int(is_wall[wall]))
    areas = [shapely.multipoints(layout.vertices[list(it)]).convex_hull.area for it in corners[:-1]]
    centres, gates = layout.centres.copy(), gates[~is_wall[gates]]
    is_narrow = lengths[gates] < _NARROW
    for gate in np.append(gates[is_narrow][::-1], gates[~is_narrow]).tolist():
        a, b = sorted(leader_of(leaders, it) for it in layout.sides[gate])
        area = areas[a] + areas[b]
        is_small = area < _LARGEST_CELL * cell**2 or min(areas[a], areas[b]) < 0.15 * cell**2
        if a != b and (is_small or lengths[gate] < _NARROW) and not barred[a] & barred[b]:
            hull = shapely.multipoints(layout.vertices[list(corners[a] | corners[b])]).convex_hull
            if hull.area < 1.08 * area:
                unite(leaders, a, b)
                corners[a], barred[a] = corners[a] | corners[b], barred[a] | barred[b]
                areas[a], centres[a] = area, hull.centroid.coords[0]
    becomes: Ints = np.array([leader_of(leaders, it) for it in range(layout.cells)])
    return regrouped(replace(layout, centres=centres), becomes)


def _without_nooks(layout: Layout, walls: set[complex], cell: float) -> Layout:
    """A tight dead end joins the cell before it, so that no ball is asked to get into it."""
    for _ in range(_MOST_SPLITS):
        is_wall = _are_walls(layout, walls)
        gates = layout.sides[~is_wall & (layout.sides[:, 1] != OUTSIDE)]
        is_nook = np.bincount(gates.ravel(), minlength=layout.cells) == 1
        is_nook &= layout.clearances() < _NARROW * cell
        barred = set(map(frozenset, layout.sides[is_wall].tolist()))
        becomes = np.arange(layout.cells)
        for nook, other in np.vstack((gates, gates[:, ::-1])).tolist():
            beside = np.flatnonzero(becomes == other).tolist() if is_nook[nook] else []
            if beside and not is_nook[other] and not any({nook, it} in barred for it in beside):
                becomes[nook] = other
        if (becomes == np.arange(layout.cells)).all():
            break
        layout = regrouped(layout, becomes)
    return layout


def _upright(floor: Floor, cell: float) -> tuple[Floats, tuple[str, ...]]:
    """The matrix from pixels to cell sizes. A photograph with four corners is made a rectangle."""
    hull = shapely.multipoints(points_of(floor.inside & grown(~floor.inside, 1))).convex_hull
    quad = shapely.orient_polygons(hull.simplify(0.06 * hull.area**0.5))
    corners = shapely.get_coordinates(quad)[:-1]
    if (
        not floor.scan.is_photograph
        or len(corners) != 4
        or abs(floor.inside.sum() / quad.area - 1) > 0.08
    ):
        return np.diag([1 / cell, 1 / cell, 1]), ()
    corners = np.roll(corners, -corners.sum(axis=1).argmin(), axis=0)
    width, height = norms(np.roll(corners, -1, axis=0) - corners).reshape(2, 2).mean(axis=0) / cell
    square = ProjectiveTransform.from_estimate(
        corners, [(0, 0), (width, 0), (width, height), (0, height)]
    )
    return square.params, ("Its four corners are set square, to undo the camera's slant.",)
