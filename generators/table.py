"""The algorithms by name, and the options that steer carving."""

from collections.abc import Callable
from dataclasses import dataclass

from mazesmith.core import kinds
from mazesmith.core.arrays import Ints
from mazesmith.core.graph import Graph
from mazesmith.core.options import Options, option
from mazesmith.core.randomness import Rng
from mazesmith.generators.backtracker import backtracker
from mazesmith.generators.kruskal import kruskal
from mazesmith.generators.wilson import wilson


@dataclass(frozen=True)
class Algorithm:
    """`carve` takes a connected graph and returns the edges of a spanning tree, in order."""

    carve: Callable[[Graph, Rng], Ints]
    summary: str


ALGORITHMS = {
    "backtracker": Algorithm(backtracker, "long winding passages and few dead ends"),
    "kruskal": Algorithm(kruskal, "many short dead ends"),
    "wilson": Algorithm(wilson, "every possible maze is equally likely"),
}


@dataclass(frozen=True)
class CarvingOptions(Options):
    heading = "Carving"

    algorithm: str = option("backtracker", kinds.choice(ALGORITHMS), "How passages are carved.")
    seed: int | None = option(
        None, kinds.whole(0), "The same seed gives the same maze. Drawn and printed if left out."
    )
