"""BFS and DFS over a `neighbours(node)` function, whose graph may be endless."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.network import GraphSolution

Neighbours = Callable[[Hashable], Iterable[Hashable]]
Parents = dict[Hashable, Hashable]


def _breadth_first(neighbours: Neighbours, start: Hashable, parents: Parents) -> Iterator[Hashable]:
    queue = deque([start])
    while queue:
        yield (node := queue.popleft())
        for neighbour in neighbours(node):
            if neighbour not in parents:
                parents[neighbour] = node
                queue.append(neighbour)


def _depth_first(neighbours: Neighbours, start: Hashable, parents: Parents) -> Iterator[Hashable]:
    yield start
    trail = [(start, iter(neighbours(start)))]
    while trail:
        node, untried = trail[-1]
        for neighbour in untried:
            if neighbour not in parents:
                parents[neighbour] = node
                yield neighbour
                trail.append((neighbour, iter(neighbours(neighbour))))
                break
        else:
            trail.pop()


def search(neighbours: Neighbours, start: Hashable, goal: Hashable, solver: str) -> GraphSolution:
    """Search from the start to the goal. If the goal is None, visit every reachable node."""
    if solver not in ("bfs", "dfs"):
        raise OptionError(f"A function can be searched by bfs or dfs, not by {solver}.")
    parents: Parents = {start: start}
    visited = []
    for node in (_breadth_first if solver == "bfs" else _depth_first)(neighbours, start, parents):
        visited.append(node)
        if goal is not None and node == goal:
            path = [node]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return GraphSolution(path[::-1], visited)
        if len(parents) > limits.SEARCHED_NODES:
            raise OptionError(
                f"The search passed {limits.SEARCHED_NODES:,} nodes. Bound the graph."
            )
    return GraphSolution([], visited)
