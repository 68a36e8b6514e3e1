"""The solvers by name, and the options that steer them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.core.options import Kind, Options, kinds, option
from mazesmith.core.options.common import WAY_IS_SHOWN
from mazesmith.core.steps import Replay, Step
from mazesmith.solvers import replay
from mazesmith.solvers.astar import astar, estimates
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.dead_end_filling import dead_end_filling
from mazesmith.solvers.dfs import dfs
from mazesmith.solvers.dijkstra import dijkstra, no_estimates
from mazesmith.solvers.problem import Problem
from mazesmith.solvers.wall_follower import wall_follower


@dataclass(frozen=True)
class Solver:
    solve: Callable[[Problem], Solution]
    summary: str
    holder: str | None = None  # in which cells wait: the key of its printed name
    replay: Callable[[Problem, list[int]], Replay] = replay.visits

    @property
    def weighs(self) -> bool:
        """Whether it finds the least length, rather than taking each move as one."""
        return self.holder == "priority_queue"

    def steps(self, problem: Problem, found: Solution) -> Iterator[Step]:
        """Yield each step of the search that found this solution."""
        for make_step in self.replay(problem, found.visited.tolist()):
            yield make_step()


SOLVERS = {
    "bfs": Solver(bfs, "the fewest moves", "queue", replay.queue),
    "dfs": Solver(dfs, "the first way that it finds, which may be long", "stack", replay.stack),
    "dijkstra": Solver(
        dijkstra,
        "the least length, where steps differ",
        "priority_queue",
        replay.priority_queue(no_estimates),
    ),
    "astar": Solver(
        astar,
        "the least length, visiting fewer cells",
        "priority_queue",
        replay.priority_queue(estimates),
    ),
    "wall-follower": Solver(wall_follower, "right hand on the wall; loops can defeat it"),
    "dead-end-filling": Solver(dead_end_filling, "fills dead ends until the way is left"),
}


def _parse_order(value: object) -> str:
    words = re.findall("[A-Z]+", str(value).upper())
    letters = "".join(word[0] for word in words) if len(words) == 4 else "".join(words)
    letters = letters.translate(str.maketrans("URDL", "NESW"))
    if sorted(letters) != sorted("NESW"):
        raise ValueError("give each of the four ways once, as in NESW or up,right,down,left.")
    return letters


_ORDER = Kind("WAYS", _parse_order, (), "Sequence[str]")
_ALIASES = {"a*": "astar", "a-star": "astar"}
SOLVER = Kind("NAME", lambda value: kinds.parse_name(value, SOLVERS, _ALIASES), SOLVERS)


@dataclass(frozen=True)
class SolverOptions(Options):
    heading = "Solving"
    bears_on = "way"

    solver: str | None = option(
        None,
        SOLVER,
        "How the way is found.",
        WAY_IS_SHOWN,
        usual="bfs; astar with --diagonal; dijkstra with costs",
    )
    diagonal: bool = option(
        False,
        kinds.SWITCH,
        "On a grid of blocks, allow diagonal steps that cut no corner.",
        WAY_IS_SHOWN,
        label="Diagonal steps",
    )
    order: str | None = option(
        None,
        _ORDER,
        "On squares, the order in which neighbours are tried, such as NESW or URDL.",
        WAY_IS_SHOWN,
        label="Order of neighbours",
    )

    def name_for(self, subject: Maze | Network | None) -> str:
        """Return the solver that is named, or else the one that finds the best way here."""
        if self.solver:
            return self.solver
        if self.diagonal:
            return "astar"
        return "dijkstra" if isinstance(subject, Maze) and subject.costs is not None else "bfs"
