"""Letting a maze's walls flow into curves, as if they were drawn freehand.

Walls and the middle lines of the passages are chains of beads. Each chain pulls itself straight,
the two sorts push each other away, and a swirling current hides the grid. No wall gets past a
passage's line, so no passage is joined or parted.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, spread
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.segments import Segments, joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.geometry.walls import standing_walls
from mazesmith.core.layout import OUTSIDE
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.topology import sums, unit
from mazesmith.core.messages import Message
from mazesmith.core.randomness import Stream, stream
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines

# In cell sizes.
_SPACING, _REACH, _LEAST_GAP = 0.26, 0.54, 0.17
_WAVES, _SWIRL = (4.0, 8.0), 0.7
_GROWTH = 0.022
_ROUNDS, _SWIRLING = 36, 20
_TENSION, _STIFFNESS, _PUSH, _LONGEST_STEP = 0.15, 0.25, 0.1, 0.07


class Flow(NamedTuple):
    walls: Strokes
    beads: Any  # a tree of where they began
    moves: Floats
    ways: Floats  # the beads of the passages, where they end

    def moved(self, strokes: Strokes) -> Strokes:
        """Carry anything that is drawn on the cells along with the walls."""
        strokes = strokes.densified(_SPACING)
        apart, near = self.beads.query(strokes.points, 4)
        weights = 1 / (apart + 0.01) ** 4
        moves = np.einsum("nk,nkj->nj", weights / weights.sum(1, keepdims=True), self.moves[near])
        return Strokes(strokes.points + moves, strokes.curvature, strokes.offsets)


@lru_cache(maxsize=2)
def flow_of(maze: Maze) -> Flow:
    layout = maze.layout
    limits.check_cells(maze.cells, limits.FLOWING_CELLS, Message("Give another --style."))
    openings = all_openings(maze)
    walls, ways = (
        _beads(standing_walls(maze.layout, maze.standing)),
        _beads(centre_lines(layout, openings)),
    )
    count, points = len(walls.vertices), np.vstack((walls.vertices, ways.vertices))
    outer = np.flatnonzero(layout.sides[:, 1] == OUTSIDE)
    rim = _beads(Segments(layout.vertices, layout.walls[outer], layout.curvature[outer])).vertices
    from_rim = tree_of(rim).query(points)[0]

    # Doors and marks stay where they are, and so does a rim that is a picture's or a seam.
    marked = [
        *openings.stops,
        *(it for it in (*maze.via, maze.start, *maze.goals) if it != ELSEWHERE),
    ]
    gaps = outer[~maze.standing[outer]]
    pins = np.vstack(
        (layout.centres[marked], layout.midpoints(gaps), *layout.vertices[layout.walls[gaps].T])
    )
    from_pins = tree_of(np.vstack((pins, [(1e9, 1e9)]))).query(points)[0]
    is_rim = (from_rim < 1e-6) & (np.arange(len(points)) < count)
    is_fixed = (from_pins < 1e-6) | is_rim & bool(len(layout.seams) or layout.curvature.any())
    swirl = _SWIRL * _eased(from_rim / 2.2) * _eased(from_pins / 1.6)
    links = np.vstack((walls.ends, ways.ends + count))
    for strength in (1, 0.6, 0.3, 0):
        moved = _relaxed(points, links, count, is_rim, is_fixed, swirl, strength, maze.start)
        if _keeps_apart(moved, links[: len(walls.ends)], links[len(walls.ends) :]):
            break
    smooth = _halved(_halved(walls._replace(vertices=moved[:count])))
    return Flow(joined(*smooth), tree_of(points), moved - points, moved[count:])


def ripples(points: Floats, seed: int, wavelengths: tuple[float, float]) -> tuple[Floats, Floats]:
    """Smooth noise of about 1, and a current of about 1 that runs along its contours."""
    turns, shares, phases = stream(abs(seed), Stream.LAYOUT).random((3, 9))
    across = np.exp(1j * np.pi * (np.arange(9) + turns) / 9)
    waves = across * 2 * np.pi / np.interp(shares, (0, 1), wavelengths)
    angles = points @ (waves.real, waves.imag) + 2 * np.pi * phases
    heights = np.sin(angles.astype(np.float32)) / 4.5**0.5
    return heights.sum(axis=1), heights @ np.column_stack((-across.imag, across.real))


def _eased(shares: Floats) -> Floats:
    return np.asarray(np.sin(shares.clip(0, 1) * np.pi / 2) ** 2)


def _beads(lines: Segments) -> Segments:
    used, ends = np.unique(lines.ends, return_inverse=True)
    vertices, ends = lines.vertices[used], ends.reshape(-1, 2)
    first, last = vertices[ends.T]
    counts = np.ceil(arcs.norms(last - first) / _SPACING).astype(np.int64)
    line, step = spread(counts)
    is_last = step == counts[line] - 1
    inner = arcs.part_way(first[line], last[line], lines.curvature[line], (step + 1) / counts[line])
    heads = np.where(is_last, ends[line, 1], len(vertices) + np.cumsum(~is_last) - 1)
    tails = np.where(step == 0, ends[line, 0], np.roll(heads, 1))
    links = np.column_stack((tails, heads)).astype(np.int32)
    return Segments(np.vstack((vertices, inner[~is_last])), links, np.zeros(len(links)))


def _relaxed(
    start: Floats,
    links: Any,
    walls: int,
    is_rim: Flags,
    is_fixed: Flags,
    swirl: Floats,
    strength: float,
    seed: int,
) -> Floats:
    """The first so many beads are those of walls."""
    tails, heads = np.vstack((links, links[:, ::-1])).T
    tails, heads = (it[~is_rim[tails] | is_rim[heads]] for it in (tails, heads))
    degrees = np.bincount(tails, minlength=len(start))
    rates = ((degrees > 1) / degrees.clip(1))[:, None]
    tips, stems = (it[(degrees[tails] == 1) & ~is_rim[tails]] for it in (tails, heads))
    points, is_free = start.copy(), ~is_fixed[:, None]
    for number in range(round(_ROUNDS * strength)):
        if number % 3 == 0:
            near = tree_of(points[:walls]).sparse_distance_matrix(
                tree_of(points[walls:]), _REACH + 0.05, output_type="ndarray"
            )
            wall, way = near["i"], near["j"] + walls
        offsets = points[wall] - points[way]
        apart = arcs.norms(offsets).clip(1e-3)
        pushes = offsets * (_PUSH * np.maximum(_REACH / apart - 1, 0))[:, None]
        steps = sums(wall, pushes, len(points)) - sums(way, pushes, len(points))
        steps[is_rim] = 0.02 * (start - points)[is_rim]
        bends = rates * sums(tails, points[heads] - points[tails], len(points))
        steps[tips] += _GROWTH * unit(points[tips] - points[stems])  # or short walls would wither
        # Evening out the bends rounds a corner without shrinking the whole curve.
        evened = rates * sums(tails, bends[heads] - bends[tails], len(points))
        steps += np.where(is_rim, 0.4, _TENSION)[:, None] * bends - _STIFFNESS * evened
        points += (
            is_free * steps * np.minimum(_LONGEST_STEP / arcs.norms(steps).clip(1e-9), 1)[:, None]
        )
        if number < _SWIRLING * strength:
            points += ripples(points, seed, _WAVES)[1] * (swirl / _SWIRLING)[:, None]
    return points


def _keeps_apart(points: Floats, walls: Any, ways: Any) -> bool:
    import shapely

    tree = shapely.STRtree(shapely.linestrings(points[walls]))
    return not tree.query(shapely.linestrings(points[ways]), "dwithin", _LEAST_GAP / 2).size


def _halved(lines: Segments) -> Segments:
    """One step of subdivision towards a cubic spline. Ends and junctions stay."""
    vertices, ends = lines.vertices.copy(), lines.ends
    middles = vertices[ends].mean(axis=1)
    is_bend = np.bincount(ends.ravel(), minlength=len(vertices)) == 2
    pulls = sums(ends.ravel(), middles.repeat(2, axis=0), len(vertices))
    vertices[is_bend] = (vertices / 2 + pulls / 4)[is_bend]
    new = len(vertices) + np.arange(len(ends), dtype=np.int32)
    halves = np.column_stack((ends[:, 0], new, new, ends[:, 1])).reshape(-1, 2)
    return Segments(np.vstack((vertices, middles)), halves, np.zeros(len(halves)))
