"""Letting a maze's walls flow into curves, as if they were drawn freehand.

1. Make the walls, and the middle lines of the passages, into chains of beads.
2. Relax them. Each chain pulls itself straight, walls and passages push each other away, and a
   swirling current hides the grid.
3. If a wall has come too near to a passage's line, start again from 2 more gently. So no passage is
   ever joined or parted.
4. Smooth the walls by subdivision.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, Ints, spread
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

# Lengths are in cell sizes. Any change to these constants changes how an organic maze looks.

# The most between beads: about four to a wall. Closer beads bend more finely, and take longer.
_BEAD_SPACING = 0.26
# The least between the middle of a wall and that of a passage, in the result.
_LEAST_GAP = 0.085
# Beads nearer to a rim or a pin than this are on it.
_EPSILON = 1e-6

# Rounds of relaxation at full strength.
_ROUNDS = 36
# The first of those, in which the current runs. The rest let the chains settle.
_SWIRLING_ROUNDS = 20
# The shares of those rounds to try in turn. The last moves nothing, so it always does.
_STRENGTHS = (1, 0.6, 0.3, 0)
# The furthest that the forces move a bead in one round: little, so that none jumps over a chain.
_LONGEST_STEP = 0.07

# How far a wall and a passage push each other: just over the half cell that they begin apart.
_PUSH_RANGE = 0.54
# The share of any nearer approach that a round undoes.
_PUSH = 0.1
# Rounds for which one search for nearby beads serves. More is quicker, and misses more.
_ROUNDS_PER_SEARCH = 3
# How much further than _PUSH_RANGE it looks, for beads that approach meanwhile.
_SEARCH_MARGIN = 0.05
# The share of the way to its neighbours' mean that a bead moves. More straightens, and shrinks.
_TENSION = 0.15
# The same on the rim, whose corners no push rounds.
_RIM_TENSION = 0.4
# The share of the way back to where it began that a bead of the rim moves, to keep the shape.
_RIM_SPRING = 0.02
# How strongly a bend is spread along its chain, which rounds a corner without shrinking the curve.
_STIFFNESS = 0.25
# How far a chain's free end grows in a round. Without it, tension would wither the short walls.
_TIP_GROWTH = 0.022

# About how far the current carries a bead in all. More hides the grid better, and squeezes more.
_SWIRL = 0.7
# The current's wavelengths: several cells, so that neighbouring walls move together.
_SWIRL_WAVELENGTHS = (4.0, 8.0)
# The distances over which it dies down towards the rim, and towards a door or a mark.
_RIM_CALM = 2.2
_PIN_CALM = 1.6
# Sine waves in the noise, each in its own direction. Fewer would show as a pattern.
_WAVES = 9

# Inverse distance weighting, by which other things follow the beads.
_FOLLOWED_BEADS = 4
_FOLLOWING_POWER = 4  # high, so that the nearest bead counts by far the most
_FOLLOWING_SOFTENING = 0.01  # added to each distance, as a point may lie right on a bead


class Flow(NamedTuple):
    """A maze's walls as curves, and how all else moves with them."""

    walls: Strokes
    beads: Any  # a k-d tree of where the beads began
    moves: Floats  # (beads, 2)
    ways: Floats  # (n, 2): the beads of the passages, where they end

    def moved(self, strokes: Strokes) -> Strokes:
        """Carry anything that is drawn on the cells along with the walls."""
        strokes = strokes.densified(_BEAD_SPACING)
        distances, nearest = self.beads.query(strokes.points, _FOLLOWED_BEADS)
        weights = 1 / (distances + _FOLLOWING_SOFTENING) ** _FOLLOWING_POWER
        weights /= weights.sum(axis=1, keepdims=True)
        moves = np.einsum("nk,nkj->nj", weights, self.moves[nearest])
        return Strokes(strokes.points + moves, strokes.curvature, strokes.offsets)


class _Chains(NamedTuple):
    """The beads of the walls and then those of the passages, as they begin."""

    points: Floats  # (beads, 2)
    wall_beads: int  # how many are of walls
    wall_links: Ints  # (n, 2): pairs of beads
    passage_links: Ints
    is_rim: Flags  # (beads,)
    is_fixed: Flags  # (beads,)
    swirl: Floats  # (beads,): about how far the current carries each


@lru_cache(maxsize=2)
def flow_of(maze: Maze) -> Flow:
    """Let a maze's walls flow. The result is cached, since each layer of a drawing asks for it."""
    limits.check_cells(maze.cells, limits.FLOWING_CELLS, Message("Give another --style."))
    chains = _chains_of(maze)  # 1. Make the chains.
    for strength in _STRENGTHS:
        points = _relax(chains, strength, seed=maze.start)  # 2. Relax them.
        if _keeps_apart(chains, points):  # 3. Check the gaps.
            break
    wall_points, passage_points = np.split(points, [chains.wall_beads])
    walls = Segments(wall_points, chains.wall_links, np.zeros(len(chains.wall_links)))
    walls = _subdivide(_subdivide(walls))  # 4. Smooth the walls.
    return Flow(joined(*walls), tree_of(chains.points), points - chains.points, passage_points)


def ripples(points: Floats, seed: int, wavelengths: tuple[float, float]) -> tuple[Floats, Floats]:
    """Return smooth noise at these points, (n,), and a current, (n, 2). Both are of size about 1.

    The noise is a sum of sine waves. The current runs along the crest of each, so it has no
    divergence: it swirls points about, without gathering them.
    """
    turns, shares, phases = stream(abs(seed), Stream.LAYOUT).random((3, _WAVES))
    directions = np.exp(1j * np.pi * (np.arange(_WAVES) + turns) / _WAVES)
    wave_vectors = directions * 2 * np.pi / np.interp(shares, (0, 1), wavelengths)
    angles = points @ (wave_vectors.real, wave_vectors.imag) + 2 * np.pi * phases  # (n, waves)
    deviation = (_WAVES / 2) ** 0.5  # of a sum of so many sines
    heights = np.sin(angles.astype(np.float32)) / deviation
    crests = np.column_stack((-directions.imag, directions.real))
    return heights.sum(axis=1), heights @ crests


def _chains_of(maze: Maze) -> _Chains:
    """Make a maze's walls and passages into chains, and settle how freely each bead moves."""
    layout = maze.layout
    openings = all_openings(maze)
    walls = _as_beads(standing_walls(layout, maze.standing))
    passages = _as_beads(centre_lines(layout, openings))
    wall_beads = len(walls.vertices)
    points = np.vstack((walls.vertices, passages.vertices))

    outer = np.flatnonzero(layout.sides[:, 1] == OUTSIDE)
    rim = _as_beads(Segments(layout.vertices, layout.walls[outer], layout.curvature[outer]))
    from_rim = tree_of(rim.vertices).query(points)[0]
    is_rim = from_rim < _EPSILON
    is_rim[wall_beads:] = False

    # Doors and marks stay where they are, and so does a rim that is curved or has a seam.
    pins = _pins(maze, openings.stops, gaps=outer[~maze.standing[outer]])
    from_pins = tree_of(pins).query(points)[0] if len(pins) else np.full(len(points), np.inf)
    is_fixed = from_pins < _EPSILON
    if len(layout.seams) or layout.curvature.any():
        is_fixed |= is_rim

    swirl = _SWIRL * _ease(from_rim / _RIM_CALM) * _ease(from_pins / _PIN_CALM)
    passage_links = passages.ends + wall_beads
    return _Chains(points, wall_beads, walls.ends, passage_links, is_rim, is_fixed, swirl)


def _pins(maze: Maze, stops: Ints, gaps: Ints) -> Floats:
    """Return the points that must not move: at marks and `stops`, and at the `gaps` in the rim."""
    layout = maze.layout
    marked = [cell for cell in (*maze.via, maze.start, *maze.goals) if cell != ELSEWHERE]
    doorposts = layout.vertices[layout.walls[gaps].ravel()]
    return np.vstack((layout.centres[[*stops, *marked]], layout.midpoints(gaps), doorposts))


def _ease(shares: Floats) -> Floats:
    """Rise smoothly from 0 to 1 as the shares do, and stay at 1 beyond."""
    return np.asarray(np.sin(shares.clip(0, 1) * np.pi / 2) ** 2)


def _as_beads(lines: Segments) -> Segments:
    """Cut segments into straight links of about _BEAD_SPACING or less."""
    used, ends = np.unique(lines.ends, return_inverse=True)
    vertices = lines.vertices[used]
    ends = ends.reshape(-1, 2)
    first, last = vertices[ends.T]
    link_counts = np.ceil(arcs.norms(last - first) / _BEAD_SPACING).astype(np.int64)

    # Each link leads from a tail to a head, which is a new bead unless it ends its segment.
    line, step = spread(link_counts)
    shares = (step + 1) / link_counts[line]
    head_points = arcs.part_way(first[line], last[line], lines.curvature[line], shares)
    is_new = step < link_counts[line] - 1
    heads = np.where(is_new, len(vertices) + np.cumsum(is_new) - 1, ends[line, 1])
    tails = np.where(step == 0, ends[line, 0], np.roll(heads, 1))
    links = np.column_stack((tails, heads)).astype(np.int32)
    return Segments(np.vstack((vertices, head_points[is_new])), links, np.zeros(len(links)))


class _Neighbours:
    """The beads that pull on each bead. Only others of the rim pull on one of the rim."""

    def __init__(self, chains: _Chains) -> None:
        links = np.vstack((chains.wall_links, chains.passage_links))
        beads, neighbours = np.vstack((links, links[:, ::-1])).T
        is_pulled = ~chains.is_rim[beads] | chains.is_rim[neighbours]
        self.beads = beads[is_pulled]
        self.neighbours = neighbours[is_pulled]

        degrees = np.bincount(self.beads, minlength=len(chains.points))
        self.weights = np.where(degrees > 1, 1 / degrees.clip(1), 0)[:, None]
        is_tip = (degrees[self.beads] == 1) & ~chains.is_rim[self.beads]
        self.tips = self.beads[is_tip]  # the free ends of chains
        self.stems = self.neighbours[is_tip]  # the bead before each tip

    def laplacian(self, values: Floats) -> Floats:
        """Return the mean of each bead's neighbours' values, less its own; 0 at a free end."""
        differences = values[self.neighbours] - values[self.beads]
        return self.weights * sums(self.beads, differences, len(values))


def _relax(chains: _Chains, strength: float, seed: int) -> Floats:
    """Return where the beads lie after this share of the rounds of relaxation."""
    neighbours = _Neighbours(chains)
    tips, stems = neighbours.tips, neighbours.stems
    is_rim = chains.is_rim
    tension = np.where(is_rim, _RIM_TENSION, _TENSION)[:, None]
    swirl_per_round = (chains.swirl / _SWIRLING_ROUNDS)[:, None]

    points = chains.points.copy()
    for round_number in range(round(_ROUNDS * strength)):
        if round_number % _ROUNDS_PER_SEARCH == 0:
            near_walls, near_passages = _near_pairs(points, chains.wall_beads)
        steps = _pushes(points, near_walls, near_passages)
        steps[is_rim] = _RIM_SPRING * (chains.points - points)[is_rim]
        steps[tips] += _TIP_GROWTH * unit(points[tips] - points[stems])
        bends = neighbours.laplacian(points)
        steps += tension * bends - _STIFFNESS * neighbours.laplacian(bends)
        steps[chains.is_fixed] = 0
        points += steps * np.minimum(_LONGEST_STEP / arcs.norms(steps).clip(1e-9), 1)[:, None]

        if round_number < _SWIRLING_ROUNDS * strength:
            _, current = ripples(points, seed, _SWIRL_WAVELENGTHS)
            points += current * swirl_per_round
    return points


def _near_pairs(points: Floats, wall_beads: int) -> tuple[Ints, Ints]:
    """Find the pairs that may push each other. Return the wall's bead and the passage's of each."""
    walls, passages = tree_of(points[:wall_beads]), tree_of(points[wall_beads:])
    radius = _PUSH_RANGE + _SEARCH_MARGIN
    pairs = walls.sparse_distance_matrix(passages, radius, output_type="ndarray")
    return pairs["i"], pairs["j"] + wall_beads


def _pushes(points: Floats, walls: Ints, passages: Ints) -> Floats:
    """Return how far each bead is pushed, by these pairs of a wall's bead and a passage's."""
    offsets = points[walls] - points[passages]
    distances = arcs.norms(offsets).clip(1e-3)
    pushes = offsets * (_PUSH * np.maximum(_PUSH_RANGE / distances - 1, 0))[:, None]
    return sums(walls, pushes, len(points)) - sums(passages, pushes, len(points))


def _keeps_apart(chains: _Chains, points: Floats) -> bool:
    """Say whether, with the beads at these points, every wall is clear of every passage's line."""
    import shapely

    walls = shapely.STRtree(shapely.linestrings(points[chains.wall_links]))
    passages = shapely.linestrings(points[chains.passage_links])
    return len(walls.query(passages, "dwithin", _LEAST_GAP)[0]) == 0


def _subdivide(lines: Segments) -> Segments:
    """Take one step of subdivision towards a cubic B-spline. Ends and junctions stay."""
    vertices, ends = lines.vertices.copy(), lines.ends
    middles = vertices[ends].mean(axis=1)
    is_bend = np.bincount(ends.ravel(), minlength=len(vertices)) == 2
    middle_sums = sums(ends.ravel(), middles.repeat(2, axis=0), len(vertices))
    vertices[is_bend] = (vertices / 2 + middle_sums / 4)[is_bend]
    new_vertices = len(vertices) + np.arange(len(ends), dtype=np.int32)
    halves = np.column_stack((ends[:, 0], new_vertices, new_vertices, ends[:, 1])).reshape(-1, 2)
    return Segments(np.vstack((vertices, middles)), halves, np.zeros(len(halves)))
