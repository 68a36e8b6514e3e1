import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mazesmith.core.graph import pieces


@pytest.mark.parametrize("cells", [1, 2, 40, 900])
def test_pieces_are_those_that_scipy_finds(cells):
    edges = np.random.default_rng(cells).integers(cells, size=(cells * 2 // 3, 2))
    links = coo_array((np.ones(len(edges)), tuple(edges.T)), (cells, cells))
    assert pieces(cells, edges).tolist() == connected_components(links, directed=False)[1].tolist()
