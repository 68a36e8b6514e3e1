"""What waited in a solver's queue or stack, worked out again from the order of its visits.

The solvers themselves keep no record, so they stay as fast and as plain as in a textbook.
"""

from collections import deque
from collections.abc import Callable

from mazesmith.core.arrays import Floats
from mazesmith.core.steps import Replay, Step
from mazesmith.solvers.problem import Problem


def visits(problem: Problem, visited: list[int]) -> Replay:
    """Replay a solver that keeps nothing waiting."""
    for cell in visited:
        yield lambda: Step(cell)


def queue(problem: Problem, visited: list[int]) -> Replay:
    """Replay a breadth-first search."""
    waiting, seen = deque([problem.start]), {problem.start}
    for cell in visited:
        waiting.popleft()
        for neighbour in problem.onward(cell):
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append(neighbour)
        yield lambda: Step(cell, tuple(waiting))


def stack(problem: Problem, visited: list[int]) -> Replay:
    """Replay a depth-first search, whose stack holds the way from the start."""
    trail: list[int] = []
    for cell in visited:
        while trail and cell not in problem.onward(trail[-1]):
            trail.pop()
        trail.append(cell)
        yield lambda: Step(cell, tuple(trail))


def priority_queue(
    estimates: Callable[[Problem], Floats],
) -> Callable[[Problem, list[int]], Replay]:
    """Return the replay of a best-first search that has these estimates."""

    def replay(problem: Problem, visited: list[int]) -> Replay:
        rest = estimates(problem).tolist()
        so_far = {problem.start: 0.0}  # of the cells that wait
        settled: set[int] = set()

        def priority(waiting: int) -> tuple[float, float, int]:
            return so_far[waiting] + rest[waiting], rest[waiting], waiting

        def step() -> Step:
            order = sorted(so_far, key=priority)
            costs = tuple(round(priority(waiting)[0], 9) for waiting in order)
            return Step(cell, tuple(order), costs)

        for cell in visited:
            length = so_far.pop(cell)
            settled.add(cell)
            for neighbour in set(problem.onward(cell)) - settled:
                further = length + problem.length(cell, neighbour)
                so_far[neighbour] = min(further, so_far.get(neighbour, further))
            yield step

    return replay
