import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from judges import VARIANTS, assert_perfect, network, sized

import mazesmith
from mazesmith.core.kernel import forced
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling

seeds = st.integers(0, 2**64)
algorithms = st.sampled_from(list(ALGORITHMS))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_every_algorithm_carves_every_layout_perfectly(algorithm, layout, wrap, heart):
    bias = (
        "around" if layout == "vortex" or isinstance(LAYOUTS[layout], RoundTiling) else "vertical"
    )
    for extras in ({}, {"mask": heart}, {"outline": "star", "bias": bias}, {"room": 2}):
        maze = mazesmith.make(
            **sized(layout, 16, 11), algorithm=algorithm, wrap=wrap, seed=1, **extras
        )
        assert_perfect(maze)
        moves = nx.shortest_path_length(network(maze), maze.start, maze.goals[0])
        assert mazesmith.solve(maze).moves == moves


@settings(max_examples=400)
@given(st.sampled_from(VARIANTS), algorithms, st.integers(1, 12), st.integers(1, 12), seeds)
def test_any_size_is_a_spanning_tree(variant, algorithm, columns, rows, seed):
    layout, wrap = variant
    assume(columns > 1 or layout not in ("triangle", "cairo"))
    size = sized(layout, (columns + 1) * LAYOUTS[layout].wrap_step if wrap else columns, rows)
    maze = mazesmith.make(**size, wrap=wrap, algorithm=algorithm, seed=seed)
    assert_perfect(maze)
    assert maze.start != maze.goals[0] or maze.cells == 1


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("layout", ["square", "hex", "triangle"])
@pytest.mark.parametrize("grid", [(1, 1), (1, 2), (2, 1), (9, 1), (1, 9)])
def test_single_rows_and_columns(algorithm, layout, grid):
    if (layout, grid) == ("triangle", (1, 9)):
        with pytest.raises(mazesmith.OptionError, match="2x9"):
            mazesmith.make(layout=layout, grid=grid)
        return
    maze = mazesmith.make(layout=layout, grid=grid, algorithm=algorithm, seed=0)
    assert maze.cells == grid[0] * grid[1]
    assert_perfect(maze)
    assert len(set(maze.doors) - {None}) == 2
    assert mazesmith.solve(maze).moves >= maze.cells - 3


@settings(max_examples=120)
@given(
    st.sampled_from(VARIANTS),
    algorithms,
    st.lists(st.text(".X", min_size=7, max_size=7), min_size=1, max_size=7),
    seeds,
)
def test_any_mask_is_a_spanning_tree(variant, algorithm, rows, seed):
    assume("." in "".join(rows))
    Path("mask.txt").write_text("\n".join(rows))
    layout, wrap = variant
    maze = mazesmith.make(
        **sized(layout, 12, 12), wrap=wrap, mask="mask.txt", algorithm=algorithm, seed=seed
    )
    assert_perfect(maze)
    mazesmith.save(maze, "maze.json", "maze.svg", solution=True)
    assert np.array_equal(mazesmith.load("maze.json").passages, maze.passages)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_compiled_and_interpreted_kernels_give_the_same_files(algorithm):
    Path("islands.txt").write_text("...XX...\n...XX...\n...XX...\n")
    textures = {"square": {"weave": 0.7, "braid": 0.5}, "hex": {"bias": "vertical"}}
    for layout in LAYOUTS:
        files = {}
        for mode in ("interpreted", "compiled"):
            with forced(mode):
                maze = mazesmith.make(
                    **sized(layout, 24, 20),
                    mask="islands.txt",
                    algorithm=algorithm,
                    seed=5,
                    **textures.get(layout, {}),
                )
                paths = mazesmith.save(maze, "a.json", "a.svg", solution=True)
            files[mode] = [path.read_bytes() for path in paths]
        assert files["compiled"] == files["interpreted"]


def test_a_million_cells_are_carved_and_solved():
    from scipy.sparse import coo_array, csgraph

    maze = mazesmith.make(grid=(1000, 1000), seed=1)
    matrix = coo_array((np.ones(999_999), tuple(maze.passages.T)), shape=(10**6, 10**6))
    moves = csgraph.dijkstra(matrix.tocsr(), directed=False, indices=maze.start)
    assert np.isfinite(moves).all()
    assert mazesmith.solve(maze).moves == moves[maze.goals[0]]


@pytest.mark.parametrize(("grid", "loaded"), [("40x40", False), ("400x400", True)])
def test_numba_is_loaded_only_for_large_mazes(grid, loaded):
    program = f"import mazesmith, sys; mazesmith.make(grid='{grid}'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{loaded}\n"


def test_without_numba_a_large_maze_is_the_same():
    program = (
        "import sys; sys.modules['numba'] = None; import mazesmith;"
        "mazesmith.save(mazesmith.make(grid='170x170', seed=3), 'slow.json')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    slow = mazesmith.load("slow.json")
    assert np.array_equal(slow.passages, mazesmith.make(grid="170x170", seed=3).passages)


def test_the_recipe_makes_the_maze_again(heart):
    maze = mazesmith.make(layout="hex", mask=heart, start="centre")
    again = mazesmith.make(**maze.recipe)
    assert np.array_equal(again.passages, maze.passages)
    assert (again.start, again.goals, again.doors) == (maze.start, maze.goals, maze.doors)


def test_moving_the_ends_leaves_the_passages_alone():
    plain, moved = mazesmith.make(seed=4), mazesmith.make(seed=4, start="left", goal="3,3")
    assert np.array_equal(plain.passages, moved.passages)
    assert not np.array_equal(plain.passages, mazesmith.make(seed=5).passages)
