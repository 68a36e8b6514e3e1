"""Reshaping the false branches by simulated annealing, until they hold the traps that are wanted.

1. Open a random wall off the way, which makes one loop.
2. Close a passage on that loop, but none of the way, which leaves the maze perfect again.
3. Keep this swap if the maze is as good as before, or by chance if it is a little worse. Otherwise
   undo it.

A maze is the worse for each of the algorithm's passages that it lacks, and for its shortfall.
"""

from typing import NamedTuple

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import Pulse, beat, helper, kernel
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.routes.forest import (
    BRANCHES,
    PROGRESS,
    TRAPS,
    WINDING,
    WRONG_MOVES,
    Forest,
    hangs_from,
    is_on_way,
    is_top,
    measure_cell,
    measure_winding,
    rehang,
    tally,
)

_TRIES_PER_CELL = 2  # in a round
_COLD_TRIES_PER_CELL = 12
_HEAT = 1.6  # passages of the algorithm's that one swap may lose for no gain, by chance
_DEEPEST_CUT = 4  # sure depths, that a loop may be closed above where it was opened
# What a move weighs that one walker lacks. It weighs more as the share that is lacking grows, since
# only the luckiest walker counts.
_LACK_WEIGHT = 0.3
_GREAT_LACK_WEIGHT = 1.5
_TRAP_WEIGHT = 8  # so that a trap which is lacking is worth the moves lost in splitting another
_ROUNDING = 1e-6  # that may gather in the totals


class Aim(NamedTuple):
    """What the totals of a forest should come to."""

    branches: int  # at least
    least_traps: int
    most_traps: int
    least_moves: Floats  # (walkers,)
    most_moves: float  # of the first walker
    most_winding: float  # either way, so that the way can't be told from the rest by its turns


@helper
def shortfall(forest: Forest, aim: Aim) -> float:
    """Measure how far the totals are from the aim, roughly in cells that would have to move."""
    totals = forest.totals
    branches = max(aim.branches - totals[BRANCHES], 0)
    traps = max(aim.least_traps - totals[TRAPS], totals[TRAPS] - aim.most_traps, 0)
    branches += _TRAP_WEIGHT * traps
    branches += max(aim.least_traps - totals[PROGRESS] - _ROUNDING, 0)
    moves = max(totals[WRONG_MOVES] - aim.most_moves, 0)
    for walker in range(len(aim.least_moves)):
        lack = aim.least_moves[walker] - totals[WRONG_MOVES + walker]
        if lack > 0:
            moves += lack * (_LACK_WEIGHT + _GREAT_LACK_WEIGHT * lack / aim.least_moves[walker])
    winding = max(abs(totals[WINDING]) - aim.most_winding, 0)
    return float(branches * forest.measures.sure_depth + moves + winding)


@kernel
def measure_all(graph: Graph, forest: Forest, leaves_first: Ints) -> None:
    """Fill in the depths and totals of a new forest."""
    for cell in leaves_first:
        measure_cell(graph, forest, cell)
        measure_winding(graph, forest, cell)
        if is_top(forest, cell):
            tally(forest, cell, 1)


@kernel
def anneal(
    graph: Graph, forest: Forest, aim: Aim, worths: Floats, schedule: Floats, rng: Rng, pulse: Pulse
) -> float:
    """Make swaps until the aim is met or the rounds are over. Return the shortfall that is left.

    `worths` has what each edge is worth as a passage, and `schedule` what a unit of shortfall is
    worth in each round.
    """
    left = shortfall(forest, aim)
    for number in range(len(schedule)):
        for _ in range(_TRIES_PER_CELL * graph.cells):
            left = _try_a_swap(graph, forest, aim, worths, schedule[number], _HEAT, left, rng)
        if not beat(pulse, number):
            return left
        if left == 0:
            break
    # With no heat, swaps only put back passages that the traps can do without.
    for _ in range(_COLD_TRIES_PER_CELL * graph.cells):
        left = _try_a_swap(graph, forest, aim, worths, schedule[-1], 0.0, left, rng)
    return left


@helper
def _try_a_swap(
    graph: Graph,
    forest: Forest,
    aim: Aim,
    worths: Floats,
    urgency: float,
    heat: float,
    before: float,
    rng: Rng,
) -> float:
    """Try one swap in a forest whose shortfall is `before`, and return what it is then."""
    cell = below(graph.cells, rng)  # 1. Open a wall.
    if is_on_way(forest, cell):
        return before
    slot = graph.offsets[cell] + below(graph.offsets[cell + 1] - graph.offsets[cell], rng)
    parent, edge = graph.neighbours[slot], graph.edge_ids[slot]
    if parent == forest.parents[cell] or forest.parents[parent] == cell:
        return before

    cut = _cell_to_cut(forest, cell, worths, rng)  # 2. Close a passage.
    old_parent, old_edge = forest.parents[cut], forest.edges[cut]
    luck = rng.random()
    allowance = heat * luck * luck * luck + worths[edge] - worths[old_edge]
    if allowance + urgency * before < 0 or hangs_from(forest, parent, cut):
        return before
    rehang(graph, forest, cut, cell, parent, edge)

    after = shortfall(forest, aim)  # 3. Keep the swap, or undo it.
    if urgency * (after - before) <= allowance:
        return after
    rehang(graph, forest, cell, cut, old_parent, old_edge)
    return before


@helper
def _cell_to_cut(forest: Forest, cell: int, worths: Floats, rng: Rng) -> int:
    """Go some way up from a cell: most often a short way, or to a passage that is worth nothing."""
    draw = rng.random()
    for _ in range(int(draw * draw * draw * draw * _DEEPEST_CUT * forest.measures.sure_depth)):
        if is_top(forest, cell) or (worths[forest.edges[cell]] == 0 and below(2, rng) == 0):
            break
        cell = forest.parents[cell]
    return cell
