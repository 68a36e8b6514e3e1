import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from judges import Page, assert_perfect, network, sized

import mazesmith
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS


def dead_ends(maze):
    return np.count_nonzero(np.bincount(maze.passages.ravel()) == 1)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_braiding_removes_that_share_of_dead_ends(layout, share):
    size = sized(layout, 20, 20) | {"algorithm": "prim", "seed": 1}
    plain, braided = mazesmith.make(**size), mazesmith.make(**size, braid=share)
    closed_in = np.count_nonzero(np.diff(plain.layout.graph.offsets) == 1)
    assert dead_ends(braided) == max(dead_ends(plain) - round(share * dead_ends(plain)), closed_in)
    assert braided.notes == ()
    assert np.array_equal(braided.passages[: plain.cells - 1], plain.passages)
    shortest = nx.shortest_path_length(network(braided), braided.start, braided.goals[0])
    assert mazesmith.solve(braided).moves == shortest


@given(
    st.sampled_from(list(ALGORITHMS)),
    st.sampled_from([{}, {"wrap": True}, {"outline": "heart"}, {"room": 3}]),
    st.integers(0, 10**6),
)
def test_a_woven_maze_is_perfect_and_its_tunnels_pass_under_straight_corridors(
    algorithm, extras, seed
):
    maze = mazesmith.make(grid="14x14", algorithm=algorithm, weave=1, seed=seed, **extras)
    assert_perfect(maze)
    assert len(maze.tunnels)
    cells, graph = maze.layout, network(maze)
    for a, b in maze.passages[len(maze.opened) :].tolist():
        if cells.hub not in (a, b):
            (under,) = np.flatnonzero((cells.centres == cells.centres[[a, b]].mean(0)).all(axis=1))
            assert set(graph[under]) == set(cells.graph.neighbours_of(under)) - {a, b}
    mazesmith.save(maze, "woven.json")
    assert np.array_equal(mazesmith.load("woven.json").passages, maze.passages)


def test_more_weave_makes_more_crossings():
    few, many = (len(mazesmith.make(weave=share, seed=1).tunnels) for share in (0.2, 1))
    assert 0 < 2 * few < many


@pytest.mark.parametrize("seed", range(4))
def test_the_drawing_shows_each_bridge_and_the_solution_goes_under(seed):
    maze = mazesmith.make(grid="12x12", weave=1, braid=0.2, seed=seed)
    page = Page(maze, marks="none", solution=True)
    centres, solution = maze.layout.centres, mazesmith.solve(maze)

    def lines_between(a, b):
        ink = page.black[page.at(np.linspace(centres[a], centres[b], 400))]
        return np.count_nonzero(np.diff(ink.astype(int)) == 1)

    passages = {frozenset(pair) for pair in maze.passages.tolist()}
    for a, b in maze.layout.graph.edges.tolist():
        mouth = any(frozenset((p, 2 * q - p)) in passages for p, q in ((a, b), (b, a)))
        assert lines_between(a, b) == (0 if frozenset((a, b)) in passages else 1 if mouth else 2)
    on_path = np.zeros(maze.cells, bool)
    on_path[solution.path] = True
    assert np.array_equal(page.red[page.at(centres)], on_path)
