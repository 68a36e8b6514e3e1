"""Carving, solving and whole processes, beside their yardsticks."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from inputs import as_blocks
from PIL import Image
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from timing import Install, Row, best_of

import mazesmith
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Stream, stream
from mazesmith.generators.table import ALGORITHMS, CarvingOptions, carve
from mazesmith.solvers.bfs import distances

TARGETS = {"backtracker": 0.08, "prim": 0.15, "kruskal": 0.15, "wilson": 0.4, "aldous-broder": None}
A_MILLION = {
    "hex": {"grid": "1000x1000"},
    "triangle": {"grid": "1000x1000"},
    "polar": {"rings": 560},
}


@cache
def _weighted_grid() -> csr_array:
    edges = mazesmith.make(grid="1000x1000").layout.graph.edges
    weights = 1 + np.random.default_rng(1).random(len(edges))
    return csr_array((weights, edges.T), shape=(10**6, 10**6))


def yardstick_m() -> float:
    """Time the yardstick M. Take it beside each figure, since a shared machine drifts."""
    return best_of(3, partial(minimum_spanning_tree, _weighted_grid()))


def carving(layout: Layout, algorithm: str, seed: int = 1) -> None:
    carve(layout, CarvingOptions(algorithm=algorithm), stream(seed, Stream.CARVING))


def in_process() -> Iterator[Row]:
    maze = mazesmith.make(grid="1000x1000", seed=1)
    for name in ALGORITHMS:
        # A random walk's time depends on its luck, so this is the median of several seeds.
        seeds = range(1, 2 if name == "aldous-broder" else 6)
        times = [best_of(2, partial(carving, maze.layout, name, seed)) for seed in seeds]
        yield Row(
            f"carve 1000x1000, {name}", np.median(times) / yardstick_m(), "M", TARGETS.get(name, 1)
        )
    square = best_of(5, partial(mazesmith.make, grid="1000x1000", seed=1))
    yield Row("`make` 1000x1000: layout, carving, doors", square / yardstick_m(), "M", 0.35)
    for layout, size in A_MILLION.items():
        job = partial(mazesmith.make, layout=layout, seed=1, **size)
        ratio = best_of(5, job) / square * 1e6 / job().cells
        yield Row(f"`make` a million cells, {layout}", ratio, "\N{MULTIPLICATION SIGN} square", 2)
    graph = maze.graph
    matrix = csr_array((np.ones(len(graph.neighbours)), graph.neighbours, graph.offsets))
    theirs = best_of(5, partial(breadth_first_order, matrix, maze.start))
    ours = best_of(5, partial(distances, graph, maze.start))
    yield Row("BFS over a million cells", ours / theirs, "\N{MULTIPLICATION SIGN} SciPy", 2)


def beside_mazelib() -> Iterator[Row]:
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.generate.Kruskal import Kruskal
    from mazelib.generate.Wilsons import Wilsons

    for name, theirs in (
        ("backtracker", BacktrackingGenerator),
        ("kruskal", Kruskal),
        ("wilson", Wilsons),
    ):
        ours = best_of(5, partial(mazesmith.make, grid="100x100", algorithm=name, seed=1))
        ratio = best_of(1, theirs(100, 100).generate) / ours
        yield Row(f"mazelib at 100x100, {name}", ratio, "\N{MULTIPLICATION SIGN} our `make`")


def whole_processes(install: Install) -> Iterator[Row]:
    seconds, megabytes = install.mazesmith("make --grid 1000x1000 --seed 1 -o a.svg", runs=4)
    yield Row(f"process: 1000x1000 to SVG: {seconds:.1f} s", seconds / yardstick_m(), "M", 4)
    yield Row("… its file", install.size("a.svg") / 1e6, "MB", 6)
    yield Row("… its memory", megabytes, "MB", 400)
    install.mazesmith("make --grid 40x40 --seed 1 -o a.svg", runs=1)
    yield Row("the SVG of 40x40", install.size("a.svg") / 1e3, "kB", 12)
    seconds, _ = install.mazesmith(
        "cylinder --diameter 160 --height 250 --grid 120x60 --seed 1 -o a.stl"
    )
    yield Row("process: cylinder of 120x60 to STL", seconds / yardstick_m(), "M", 10)
    Image.fromarray(~as_blocks(1000)).save(install.folder / "a.png")
    yield Row(
        "process: solve a 2001x2001 picture",
        install.mazesmith("solve a.png", 4)[0] / yardstick_m(),
        "M",
        5,
    )


def ten_million(install: Install) -> Iterator[Row]:
    seconds, megabytes = install.mazesmith("make --grid 3163x3163 --seed 1 --solution -o a.svg", 1)
    yield Row("process: ten million cells, solved, to SVG", seconds, "s")
    yield Row("… its memory", megabytes, "MB", 3000)
