"""What ten times the cells cost: from 100,000 to a million, and on a solid from 720 to 7,200."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from inputs import write_inputs
from speed import carving
from timing import Install, Row, best_of, peak_bytes

import mazesmith
from mazesmith.generators.table import ALGORITHMS
from mazesmith.mazes.loading import open_puzzles
from mazesmith.readers.puzzle import ReadingOptions

SIDES = (316, 1000)
SCATTERED = ("kruskal", "growing-tree")  # they take cells from all over the maze
TIMES = "\N{MULTIPLICATION SIGN}"


def compared(name: str, jobs: list[Callable[[], object]], runs: int) -> Iterator[Row]:
    small, large = jobs
    yield Row(
        f"growth: {name}",
        best_of(runs, large) / best_of(2 * runs, small),
        f"{TIMES} time",
        15 if name in SCATTERED else 13,
    )
    yield Row("…", peak_bytes(large) / peak_bytes(small), f"{TIMES} memory", 11)


def growth(install: Install) -> Iterator[Row]:
    mazes = [mazesmith.make(grid=(side, side), seed=1) for side in SIDES]
    for name in ALGORITHMS:
        if name not in ("wilson", "aldous-broder"):
            yield from compared(name, [partial(carving, it.layout, name) for it in mazes], 5)
    # What the cache alone does to such work: a sweep over the edges in random order.
    edges = [it.layout.graph.edges for it in mazes]
    orders = [np.random.default_rng(1).permutation(len(it)) for it in edges]
    small, large = (
        best_of(9, partial(it.take, order, axis=0)) for it, order in zip(edges, orders, strict=True)
    )
    yield Row("growth: numpy fetching the same edges at random", large / small, f"{TIMES} time")
    # To the farthest cell, so that the whole maze is searched at both sizes.
    far = [mazesmith.make(maze=it, goal="farthest") for it in mazes]
    yield from compared("solving", [partial(mazesmith.solve, it) for it in far], 5)
    target = install.folder / "a.svg"
    yield from compared("SVG", [partial(mazesmith.save, it, target) for it in mazes], 3)

    # manifold3d's memory can't be traced, so these are whole processes.
    small, large = (
        install.mazesmith(
            f"cylinder --diameter {4 * x / 3} --height {4.2 * y} --grid {x}x{y} --seed 1 -o a.stl",
            2,
        )
        for x, y in ((38, 19), (120, 60))
    )
    yield Row("growth: STL, whole process", large[0] / small[0], f"{TIMES} time", 13)
    yield Row("…", large[1] / small[1], f"{TIMES} memory", 11)

    inputs = [write_inputs(side, install.folder) for side in SIDES]
    for name in inputs[0]:
        jobs = [partial(open_puzzles, files[name], ReadingOptions()) for files in inputs]
        yield from compared(f"reading {name}", jobs, 2)
