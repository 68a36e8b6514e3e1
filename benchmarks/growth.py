"""How each algorithm's time grows with ten times the cells: uv run python benchmarks/growth.py"""

import timeit
from functools import partial

import mazesmith
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Stream, stream
from mazesmith.generators.table import ALGORITHMS, CarvingOptions, carve


def seconds(layout: Layout, algorithm: str) -> float:
    job = partial(carve, layout, CarvingOptions(algorithm=algorithm), stream(1, Stream.CARVING))
    return min(timeit.repeat(job, number=1, repeat=3))


if __name__ == "__main__":
    small, large = (mazesmith.make(grid=(side, side)).layout for side in (316, 1000))
    for name in ALGORITHMS:
        print(f"{name:<15}{seconds(large, name) / seconds(small, name):5.1f} times as long")
