"""What waited in a solver's queue or stack, worked out again from the order of its visits.

The solvers themselves keep no record, so they stay as fast and as plain as in a textbook.
"""

from collections import deque
from collections.abc import Callable

from mazesmith.core.arrays import Floats
from mazesmith.core.steps import Replay, Step
from mazesmith.solvers.problem import Problem


def visits(problem: Problem, visited: list[int]) -> Replay:
    """For a solver that keeps nothing waiting."""
    for cell in visited:
        yield lambda: Step(cell)


def queue(problem: Problem, visited: list[int]) -> Replay:
    waiting, seen = deque([problem.start]), {problem.start}
    for cell in visited:
        waiting.popleft()
        for neighbour in problem.onward(cell):
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append(neighbour)
        yield lambda: Step(cell, tuple(waiting))


def stack(problem: Problem, visited: list[int]) -> Replay:
    """It holds the way from the start, as the call stack of a recursive search does."""
    trail: list[int] = []
    for cell in visited:
        while trail and cell not in problem.onward(trail[-1]):
            trail.pop()
        trail.append(cell)
        yield lambda: Step(cell, tuple(trail))


def priority_queue(
    estimates: Callable[[Problem], Floats],
) -> Callable[[Problem, list[int]], Replay]:
    def replay(problem: Problem, visited: list[int]) -> Replay:
        rest, so_far, settled = estimates(problem).tolist(), {problem.start: 0.0}, set[int]()

        def step() -> Step:
            order = sorted(so_far, key=lambda it: (so_far[it] + rest[it], rest[it], it))
            return Step(cell, tuple(order), tuple(round(so_far[it] + rest[it], 9) for it in order))

        for cell in visited:
            length = so_far.pop(cell)
            settled.add(cell)
            for neighbour in set(problem.onward(cell)) - settled:
                further = length + problem.length(cell, neighbour)
                so_far[neighbour] = min(further, so_far.get(neighbour, further))
            yield step

    return replay
