import numpy as np
import pytest

import mazesmith
from mazesmith.core.kernel import forced
from mazesmith.solvers.bfs import distances
from mazesmith.solvers.trees import Tree


@pytest.mark.parametrize("mode", ["interpreted", "compiled"])
@pytest.mark.parametrize(
    "options",
    [{"grid": "1x1"}, {"grid": "9x7", "weave": 0.8}, {"layout": "hex", "algorithm": "prim"}],
    ids=str,
)
def test_a_tree_gives_the_distances_that_a_search_does(options, mode):
    maze = mazesmith.make(seed=3, **options)
    for start in (0, maze.cells // 2, maze.cells - 1):
        with forced(mode):
            swept = Tree.of(maze.cells, maze.passages).distances(start)
        assert np.array_equal(swept, distances(maze.graph, start))
