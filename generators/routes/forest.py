"""The false branches as a forest that hangs on a way, with running totals of what they cost.

A cell's depth is the number of cells on the longest path from it, away from the way. A branch is
known by its top: its one cell that is next to the way. A change is passed up from parent to parent
only as far as it makes a difference, so it never takes more steps than its branch is deep.
"""

from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.graph import Graph
from mazesmith.core.kernel import by_item, helper
from mazesmith.solvers.traps import MOVES_PER_CELL, NO_PARENT

# The places in `Forest.totals`.
BRANCHES = 0
TRAPS = 1
PROGRESS = 2  # the branches' shares of the sure depth, each cubed so that the deepest count most
WINDING = 3  # by how much the branches' corridors turn more than the way's, summed over their cells
WRONG_MOVES = 4  # of the first walker. Those of the others follow.


class Measures(NamedTuple):
    """How branches are judged."""

    sight: int
    sure_depth: int  # at which a branch is a trap even to someone who sees further
    most_cost: int  # of one trap
    fork_of_edge: Ints  # (edges,): for one that leaves the way, its row of `chances`
    chances: Floats  # (forks, walkers): that each walker takes each fork
    directions: Floats  # (slots, 3): of each move in the graph, of length 1
    turning: float  # of the way, in the mean: 0 is straight on, and 1 a right angle


class Forest(NamedTuple):
    """The cells off the way, each with a parent that is one move nearer to it."""

    parents: Ints  # (cells,): NO_PARENT on the way
    edges: Ints  # (cells,): the edge to the parent
    depths: Ints  # (cells,)
    unseen: Ints  # (cells,): those from this one on that a walker enters
    windings: Floats  # (cells,): each one's part of that total
    totals: Floats
    measures: Measures

    @property
    def interpreted(self) -> "Forest":
        """What a kernel is given when it is not compiled."""
        forest = Forest(*_by_item(self))
        return forest._replace(measures=Measures(*_by_item(self.measures)))


def _by_item(values: tuple[Any, ...]) -> list[Any]:
    return [by_item(each) if isinstance(each, np.ndarray) else each for each in values]


@helper
def is_on_way(forest: Forest, cell: int) -> bool:
    return bool(forest.parents[cell] == NO_PARENT)


@helper
def is_top(forest: Forest, cell: int) -> bool:
    return is_on_way(forest, forest.parents[cell])


@helper
def hangs_from(forest: Forest, cell: int, ancestor: int) -> bool:
    """Tell whether the path from a cell to the way passes `ancestor`."""
    while not is_on_way(forest, cell) and forest.depths[cell] < forest.depths[ancestor]:
        cell = forest.parents[cell]
    return cell == ancestor


@helper
def rehang(graph: Graph, forest: Forest, cut: int, cell: int, parent: int, edge: int) -> None:
    """Cut a cell from its parent, and hang all that comes loose on `parent`, by its `cell`.

    `edge` joins `cell` to `parent`. The path from `cell` up to `cut` is turned round.
    """
    old_parent = forest.parents[cut]
    if is_on_way(forest, old_parent):
        tally(forest, cut, -1)
    forest.parents[cut] = cut  # so that it is nobody's child
    _pass_up(graph, forest, old_parent)

    child, new_parent = cell, parent
    while new_parent != cut:
        above, edge_above = forest.parents[child], forest.edges[child]
        forest.parents[child], forest.edges[child] = new_parent, edge
        child, new_parent, edge = above, child, edge_above

    child = cut
    while child != parent:
        measure_cell(graph, forest, child)
        child = forest.parents[child]
    if is_on_way(forest, parent):
        tally(forest, cell, 1)
    _pass_up(graph, forest, parent)

    measure_winding(graph, forest, cut)
    measure_winding(graph, forest, old_parent)
    measure_winding(graph, forest, cell)
    measure_winding(graph, forest, parent)


@helper
def measure_winding(graph: Graph, forest: Forest, cell: int) -> None:
    """Work out by how much more than the way a cell of a corridor turns, and update the total."""
    if is_on_way(forest, cell):
        return
    openings, first, second = 0, 0, 0
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        neighbour = graph.neighbours[slot]
        if forest.parents[neighbour] == cell or forest.parents[cell] == neighbour:
            openings, first, second = openings + 1, second, slot
    winding = 0.0
    if openings == 2:
        directions = forest.measures.directions
        winding = 1 - forest.measures.turning
        for axis in range(3):
            winding += directions[first, axis] * directions[second, axis]
    forest.totals[WINDING] += winding - forest.windings[cell]
    forest.windings[cell] = winding


@helper
def _pass_up(graph: Graph, forest: Forest, cell: int) -> None:
    """Measure a cell whose children have changed, and then those above it that change too."""
    has_changed = True
    while has_changed and not is_on_way(forest, cell):
        if is_top(forest, cell):
            tally(forest, cell, -1)
            measure_cell(graph, forest, cell)
            tally(forest, cell, 1)
            return
        has_changed = measure_cell(graph, forest, cell)
        cell = forest.parents[cell]


@helper
def measure_cell(graph: Graph, forest: Forest, cell: int) -> bool:
    """Work out a cell's depth and unseen cells from its children's. Say if either changed."""
    depth, unseen = 1, 0
    for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
        child = graph.neighbours[slot]
        if forest.parents[child] == cell:
            depth = max(depth, forest.depths[child] + 1)
            unseen += forest.unseen[child]
    if depth > forest.measures.sight:
        unseen += 1
    has_changed = depth != forest.depths[cell] or unseen != forest.unseen[cell]
    forest.depths[cell], forest.unseen[cell] = depth, unseen
    return bool(has_changed)


@helper
def tally(forest: Forest, top: int, sign: int) -> None:
    """Add a branch to the totals, or with a sign of -1 take it off them."""
    measures, totals = forest.measures, forest.totals
    share = min(forest.depths[top], measures.sure_depth) / measures.sure_depth
    totals[BRANCHES] += sign
    totals[PROGRESS] += sign * share * share * share
    if forest.unseen[top] == 0:
        return
    totals[TRAPS] += sign
    cost = min(MOVES_PER_CELL * forest.unseen[top], measures.most_cost)
    fork = measures.fork_of_edge[forest.edges[top]]
    for walker in range(len(totals) - WRONG_MOVES):
        totals[WRONG_MOVES + walker] += sign * cost * measures.chances[fork, walker]
