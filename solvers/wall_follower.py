"""The wall follower: keep the right hand on the wall. Loops can lead it round in a circle."""

from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, spread
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import Graph, sorted_slots
from mazesmith.core.kernel import kernel
from mazesmith.core.layout import NO_WALL
from mazesmith.core.maze import Solution
from mazesmith.solvers.problem import Problem

_STAIR_BEARING = 4  # radians, which is more than any wall's


def wall_follower(problem: Problem) -> Solution:
    """Follow the right-hand wall. The path leaves out the detours that the walk came back from."""
    maze, graph = problem.maze, problem.graph
    if maze is None or problem.lengths is not None:
        raise OptionError(
            "The wall follower needs walls, and can't step diagonally or weigh costs."
        )
    layout, cells = maze.layout, spread(np.diff(graph.offsets))[0]

    def bearings(walls: Ints, cells: Ints | int) -> Floats:
        """Return the angles of openings. A stair counts as one more, just past the left."""
        return np.where(walls == NO_WALL, _STAIR_BEARING, layout.bearings(walls, cells))

    is_second_end = (graph.edges[graph.edge_ids, 0] != cells).astype(np.int32)
    bearing = bearings(maze.passage_walls[graph.edge_ids, is_second_end], cells)
    graph = sorted_slots(graph, bearing)
    # Coming in by the door, the first opening on the right is the next one anticlockwise from it.
    first = int(graph.offsets[problem.start])
    if maze.doors[0] is not None:
        own = bearing[cells == problem.start]
        behind = np.count_nonzero(own < bearings(np.array(maze.doors[:1]), problem.start))
        first += int(behind) % max(len(own), 1)
    visited, came_by = _follow(graph, problem.start, first, problem.is_goal)
    solution = problem.solution(visited, came_by)
    return replace(solution, circled=solution.moves is None and len(visited) > 1)


@kernel
def _follow(graph: Graph, start: int, first: int, is_goal: Flags) -> tuple[Ints, Ints]:
    """Walk from the slot `first`, always leaving by the slot after the one that led in."""
    visited = np.full(graph.cells, start, np.int32)
    seen = np.zeros(graph.cells, np.bool_)
    came_by = np.empty(graph.cells, np.int32)
    seen[start] = True
    cell, slot, count = start, first, 1
    while not is_goal[cell] and graph.offsets[cell] < graph.offsets[cell + 1]:
        cell, edge = graph.neighbours[slot], graph.edge_ids[slot]
        if not seen[cell]:
            seen[cell], came_by[cell], visited[count] = True, edge, cell
            count += 1
        slot = graph.offsets[cell]
        while graph.edge_ids[slot] != edge:
            slot += 1
        slot = slot + 1 if slot + 1 < graph.offsets[cell + 1] else graph.offsets[cell]
        if slot == first:  # about to take its very first step again
            break
    return visited[:count], came_by
