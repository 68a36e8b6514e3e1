"""Step 8: cutting the floor between traced walls into cells.

A conforming Delaunay triangulation cuts it into triangles that no wall crosses. Those are merged
greedily, by union-find, into nearly convex cells about as wide as a passage.

Here a side is any wall of the layout, whether it stands or not. A gate is an open side between two
cells, and a gap is an open side on the outside. `cell` is the size of a cell, in pixels.
"""

from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import Delaunay

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import cross, norms
from mazesmith.core.graph import leader_of, pieces, unite
from mazesmith.core.layout import OUTSIDE, Layout
from mazesmith.core.pictures.filters import grown, sampled
from mazesmith.readers.pictures.floors.floor import Floor
from mazesmith.shapes.assemble import from_corners
from mazesmith.shapes.regroup import keep_cells, regrouped

# Triangles.
_LONGEST_SIDE = 0.9  # cells: walls are cut to this, so that no triangle is much longer than a cell
_MOST_SPLITS = 10  # rounds of halving the walls that the triangles miss, before giving up
_LEAST_AREA = 1e-6  # square pixels, doubled: a smaller triangle is three points in a line
_OVERHANG = 0.6  # passages outside the maze, within which a triangle is kept
_LONG_GAP = 2  # cells: a thin triangle behind a longer gap is a sliver, and no doorway
_THICK_WALL = 0.3  # passages: thicker walls are solid, so no hall can be a wall's core

# Cells.
BREAK = 0.33  # cells: a narrower opening is a break in a wall, unless the floor needs it
_NARROW = 0.6  # cells: what is narrower is too tight to stand as a gate or a cell of its own
_LARGEST_CELL = 1.5  # square cells: merging stops here, so that cells are of about one size
_SCRAP = 0.15  # square cells: a smaller part is merged even into a large cell
_MOST_CONCAVE = 1.08  # times a cell's area, which its hull may have, so lines across it stay inside
_MOST_NOOK_ROUNDS = 10  # each of which shortens every tight dead end by one cell
_FAR = 1e6  # pixels: more than any distance in a picture


class Walls:
    """The sides that stand. Each is known by its midpoint, which lasts as cells are merged."""

    def __init__(self, segments: Floats) -> None:
        self._midpoints = set(self._keys(segments))

    @staticmethod
    def _keys(segments: Floats) -> list[tuple[float, float]]:
        return [(x, y) for x, y in segments.mean(axis=1).tolist()]

    def add(self, layout: Layout, sides: list[int]) -> None:
        """Make these sides of a layout stand."""
        self._midpoints.update(self._keys(layout.vertices[layout.walls[sides]]))

    def standing(self, layout: Layout) -> Flags:
        """Flag the sides of a layout that stand."""
        keys = self._keys(layout.vertices[layout.walls])
        return np.array([key in self._midpoints for key in keys])

    def gates(self, layout: Layout) -> Ints:
        """Return the open sides between two cells."""
        return np.flatnonzero(~self.standing(layout) & (layout.sides[:, 1] != OUTSIDE))

    def gaps(self, layout: Layout) -> Ints:
        """Return the open sides on the outside."""
        return np.flatnonzero(~self.standing(layout) & (layout.sides[:, 1] == OUTSIDE))


def cut_into_cells(
    lines: shapely.Geometry, floor: Floor, ends: Floats, cell: float
) -> tuple[Layout, Walls]:
    """Return the cells between the lines of the walls, in pixels, and which sides stand."""
    layout, walls = _triangles(shapely.segmentize(lines, _LONGEST_SIDE * cell), floor)
    layout = _without_slivers(layout, walls, floor, cell)
    layout = _only_floor(layout, walls, ends, floor)
    widths = norms(layout.chords(np.arange(len(layout.walls)))) / cell
    walls.add(layout, _breaks(layout, walls, widths))
    layout = _merged(layout, walls, widths, cell)
    return _without_nooks(layout, walls, cell), walls


def cell_at(layout: Layout, point: Floats) -> int:
    """Return the convex cell that holds a point, or else the cell with the nearest centre."""
    first, second = layout.vertices[layout.walls.T]
    turns = cross(second - first, point - first)
    # A cell is ruled out if the point is beyond any of its sides. The last entry is for OUTSIDE.
    is_ruled_out = np.zeros(layout.cells + 1, np.bool_)
    is_ruled_out[layout.sides[turns < 0, 0]] = True
    is_ruled_out[layout.sides[turns > 0, 1]] = True
    distances = norms(layout.centres - point)
    distances[is_ruled_out[:-1]] += _FAR
    return int(distances.argmin())


def _triangles(lines: shapely.Geometry, floor: Floor) -> tuple[Layout, Walls]:
    """Cover the maze with triangles that have every segment of the lines as a side."""
    points, line_of = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    segments = np.stack((points[:-1], points[1:]), axis=1)[np.diff(line_of) == 0]
    corners, triangles, segments = _conforming_delaunay(segments)
    a, b, c = corners[triangles.T]
    areas = cross(b - a, c - a)
    centres = (a + b + c) / 3
    triangles[areas < 0] = triangles[areas < 0, ::-1]  # a layout's corners run clockwise
    is_inside = sampled(grown(floor.inside, _OVERHANG * floor.passage), centres)
    is_kept = is_inside & (np.abs(areas) > _LEAST_AREA)
    positions = np.zeros((is_kept.sum(), 2), np.int32)
    layout = from_corners(corners, triangles[is_kept], centres[is_kept], positions)
    return layout, Walls(segments)


def _conforming_delaunay(segments: Floats) -> tuple[Floats, Ints, Floats]:
    """Triangulate the ends of (n, 2, 2) segments, and halve each until it is a triangle's side.

    Return the corners, the triangles as three corners each, and the segments as they were cut.
    """
    too_tangled = InputError(
        "The walls of that picture are too tangled to trace. Give a clearer one."
    )
    if len(segments) <= 3:
        raise too_tangled
    for _ in range(_MOST_SPLITS):
        corners, ends = np.unique(segments.reshape(-1, 2), axis=0, return_inverse=True)
        triangles = Delaunay(corners, qhull_options="QJ").simplices
        sides = triangles[:, [[0, 1], [1, 2], [2, 0]]].astype(np.int64)
        # Each pair of corners becomes one number, whichever way round it is.
        side_keys = np.sort(sides) @ (len(corners), 1)
        segment_keys = np.sort(ends.reshape(-1, 2)) @ (len(corners), 1)
        is_missed = ~np.isin(segment_keys, side_keys)
        if not is_missed.any():
            return corners, triangles, segments
        missed = segments[is_missed]
        middles = missed.mean(axis=1)
        first_halves = np.stack((missed[:, 0], middles), axis=1)
        second_halves = np.stack((middles, missed[:, 1]), axis=1)
        segments = np.vstack((segments[~is_missed], first_halves, second_halves))
    raise too_tangled


def _without_slivers(layout: Layout, walls: Walls, floor: Floor, cell: float) -> Layout:
    """Peel off the thin triangles outside the outer wall, which a door would lead into."""
    while True:
        gaps = walls.gaps(layout)
        triangles = layout.sides[gaps, 0]
        centres = layout.centres[triangles]
        chords = layout.chords(gaps)
        inward = centres - layout.vertices[layout.walls[gaps, 0]]
        heights = 3 * cross(chords, inward) / norms(chords)  # a centroid is a third of the way up
        is_off_floor = sampled(floor.rooms.labels, centres) == 0
        is_long = norms(chords) > _LONG_GAP * cell
        is_sliver = (heights < _NARROW * cell) & (is_off_floor | is_long)
        is_kept = ~np.isin(np.arange(layout.cells), triangles[is_sliver])
        if is_kept.all() or not is_kept.any():
            return layout
        layout = keep_cells(layout, is_kept)


def _only_floor(layout: Layout, walls: Walls, ends: Floats, floor: Floor) -> Layout:
    """Drop the triangles in hollow walls and in bays of the outline, which no end leads to."""
    piece_of = pieces(layout.cells, layout.sides[walls.gates(layout)])
    is_floor = np.zeros(layout.cells, np.bool_)
    # Beside thick walls, a hall that is cut off from the ends is plainly floor all the same.
    if floor.scan.wall > _THICK_WALL * floor.passage:
        is_floor = np.isin(sampled(floor.rooms.labels, layout.centres), floor.halls)
    for end in ends:
        is_floor[cell_at(layout, end)] = True
    return keep_cells(layout, np.isin(piece_of, piece_of[is_floor]))


def _widest_first(gates: Ints, widths: Floats) -> Ints:
    return gates[np.argsort(-widths[gates], kind="stable")]


def _breaks(layout: Layout, walls: Walls, widths: Floats) -> list[int]:
    """Find the narrow gates that are only breaks in walls. `widths` are the sides', in cells.

    The floor has no need of those that Kruskal's algorithm leaves out of the widest spanning tree.
    """
    leaders = np.arange(layout.cells, dtype=np.int32)
    breaks = []
    for gate in _widest_first(walls.gates(layout), widths).tolist():
        is_needed = unite(leaders, *layout.sides[gate])
        if not is_needed and widths[gate] < BREAK:
            breaks.append(gate)
    return breaks


def _merged(layout: Layout, walls: Walls, widths: Floats, cell: float) -> Layout:
    """Merge triangles into cells: across the narrow gates first, and then across the widest."""

    def hull_of(vertices: set[int]) -> shapely.Geometry:
        return shapely.multipoints(layout.vertices[list(vertices)]).convex_hull

    # A merged cell's entries in these tables are those of its leader.
    corners, own_walls = _corners_and_walls(layout, walls)
    areas = [hull_of(vertices).area for vertices in corners]
    centres = layout.centres.copy()
    leaders = np.arange(layout.cells, dtype=np.int32)

    gates = _widest_first(walls.gates(layout), widths)
    is_narrow = widths < _NARROW
    narrow, wide = gates[is_narrow[gates]], gates[~is_narrow[gates]]
    for gate in [*reversed(narrow), *wide]:
        kept, other = sorted(leader_of(leaders, side) for side in layout.sides[gate])
        if kept == other or own_walls[kept] & own_walls[other]:  # no cell may hold a wall
            continue
        area = areas[kept] + areas[other]
        has_scrap = min(areas[kept], areas[other]) < _SCRAP * cell**2
        if not (area < _LARGEST_CELL * cell**2 or has_scrap or is_narrow[gate]):
            continue
        hull = hull_of(corners[kept] | corners[other])
        if hull.area < _MOST_CONCAVE * area:
            unite(leaders, kept, other)
            corners[kept] = corners[kept] | corners[other]
            own_walls[kept] |= own_walls[other]
            areas[kept] = area
            centres[kept] = hull.centroid.coords[0]
    becomes: Ints = np.array([leader_of(leaders, triangle) for triangle in range(layout.cells)])
    return regrouped(replace(layout, centres=centres), becomes)


def _corners_and_walls(layout: Layout, walls: Walls) -> tuple[list[set[int]], list[set[int]]]:
    """Return each cell's vertices, and those of its sides that stand."""
    corners: list[set[int]] = [set() for _ in range(layout.cells)]
    own_walls: list[set[int]] = [set() for _ in range(layout.cells)]
    stands = walls.standing(layout)
    for side, owners in enumerate(layout.sides.tolist()):
        for owner in owners:
            if owner == OUTSIDE:
                continue
            corners[owner].update(layout.walls[side].tolist())
            if stands[side]:
                own_walls[owner].add(side)
    return corners, own_walls


def _without_nooks(layout: Layout, walls: Walls, cell: float) -> Layout:
    """Join each tight dead end to the cell before it, so that no ball is asked to get into it."""
    for _ in range(_MOST_NOOK_ROUNDS):
        passages = layout.sides[walls.gates(layout)]
        is_dead_end = np.bincount(passages.ravel(), minlength=layout.cells) == 1
        is_nook = is_dead_end & (layout.clearances() < _NARROW * cell)
        walled_pairs = set(map(frozenset, layout.sides[walls.standing(layout)].tolist()))
        becomes = np.arange(layout.cells)
        for nook, before in np.vstack((passages, passages[:, ::-1])).tolist():
            if not is_nook[nook] or is_nook[before]:
                continue
            members = np.flatnonzero(becomes == before).tolist()
            if not any({nook, member} in walled_pairs for member in members):
                becomes[nook] = before
        if (becomes == np.arange(layout.cells)).all():
            break
        layout = regrouped(layout, becomes)
    return layout
