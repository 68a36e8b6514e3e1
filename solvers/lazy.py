"""BFS and DFS over a `neighbours(node)` function, whose graph may be endless."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.network import GraphSolution

Neighbours = Callable[[Hashable], Iterable[Hashable]]
Parents = dict[Hashable, Hashable]
Visits = Iterator[tuple[Hashable, Iterable[Hashable]]]  # each node, and the queue or stack after it


def _breadth_first(
    neighbours: Neighbours, start: Hashable, goal: Hashable, parents: Parents
) -> Visits:
    queue = deque([start])
    while queue:
        node = queue.popleft()
        if goal is None or node != goal:
            for neighbour in neighbours(node):
                if neighbour not in parents:
                    parents[neighbour] = node
                    queue.append(neighbour)
        yield node, queue


def _depth_first(neighbours: Neighbours, start: Hashable, _: Hashable, parents: Parents) -> Visits:
    trail = [start]
    yield start, trail
    untried = [iter(neighbours(start))]
    while trail:
        for neighbour in untried[-1]:
            if neighbour not in parents:
                parents[neighbour] = trail[-1]
                trail.append(neighbour)
                yield neighbour, trail
                untried.append(iter(neighbours(neighbour)))
                break
        else:
            del trail[-1], untried[-1]


def visits(
    neighbours: Neighbours, start: Hashable, goal: Hashable, solver: str, parents: Parents
) -> Visits:
    """Visit nodes up to the goal, or with none all that can be reached, and fill in `parents`."""
    if solver not in ("bfs", "dfs"):
        raise OptionError(f"A function can be searched by bfs or dfs, not by {solver}.")
    parents[start] = start
    order = _breadth_first if solver == "bfs" else _depth_first
    for node, waiting in order(neighbours, start, goal, parents):
        yield node, waiting
        if goal is not None and node == goal:
            return
        if len(parents) > limits.SEARCHED_NODES:
            raise OptionError(
                f"The search passed {limits.SEARCHED_NODES:,} nodes. Bound the graph."
            )


def search(neighbours: Neighbours, start: Hashable, goal: Hashable, solver: str) -> GraphSolution:
    """Search from the start, and trace the way back from the goal if it is found."""
    parents: Parents = {}
    visited = [node for node, _ in visits(neighbours, start, goal, solver, parents)]
    path = visited[-1:] if goal is not None and visited[-1] == goal else []
    while path and path[-1] != start:
        path.append(parents[path[-1]])
    return GraphSolution(path[::-1], visited)
