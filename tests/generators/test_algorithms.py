"""Each algorithm has its textbook character, and a seed keeps its maze."""

import numpy as np
import pytest
from judges import VARIANTS, assert_perfect, sized

import mazesmith
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts

# Measured with Daedalus, and from Walter Pullen's table for Kruskal: percent, and the tolerance.
DEAD_ENDS = {
    "backtracker": (10, 1.5),
    "hunt-and-kill": (10, 1.5),
    "division": (23, 4),
    "binary-tree": (25, 1.5),
    "sidewinder": (28, 1.5),
    "wilson": (29, 1.5),
    "aldous-broder": (29, 1.5),
    "kruskal": (30, 1.5),
    "eller": (30, 4),
    "prim": (36, 1.5),
}


def dead_ends(**options):
    passages = mazesmith.make(seed=1, **options).passages
    return 100 * np.mean(np.bincount(passages.ravel()) == 1)


def open_walls(maze, columns, rows):
    """Whether the way right, and the way down, is open from each cell of a square grid."""
    low, high = np.sort(maze.passages).T
    right, down = np.zeros((2, rows * columns), bool)
    right[low[high - low == 1]] = down[low[high - low == columns]] = True
    return right.reshape(rows, -1)[:, :-1], down.reshape(rows, -1)[:-1]


@pytest.mark.parametrize("algorithm", DEAD_ENDS)
@pytest.mark.sweep(keep=2)
def test_dead_end_shares(algorithm):
    share, tolerance = DEAD_ENDS[algorithm]
    assert dead_ends(grid="200x200", algorithm=algorithm) == pytest.approx(share, abs=tolerance)


@pytest.mark.parametrize(("layout", "share"), [("triangle", 25), ("hex", 32.17)])
def test_wilson_meets_the_limit_for_uniform_trees(layout, share):
    assert dead_ends(layout=layout, grid="300x300", algorithm="wilson") == pytest.approx(
        share, abs=0.6
    )


def test_growing_tree_follows_its_mix():
    newest, half, random = (
        dead_ends(grid="100x100", algorithm="growing-tree", mix=mix)
        for mix in ("newest", {"newest": 1, "random": 1}, "random")
    )
    assert newest == pytest.approx(10, abs=1.5)
    assert newest + 4 < half < random - 4
    oldest = mazesmith.make(grid="15x15", algorithm="growing-tree", mix="oldest", seed=1)
    root = int(np.intersect1d(*oldest.passages[:2])[0])
    row, column = divmod(root, 15)
    corner = mazesmith.make(**oldest.recipe | {"start": (row, column), "goal": "0,0"})
    assert mazesmith.solve(corner).moves == row + column


@pytest.mark.parametrize("seed", range(3))
def test_binary_tree_and_sidewinder_on_squares(seed):
    right, down = open_walls(mazesmith.make(grid="12x9", algorithm="binary-tree", seed=seed), 12, 9)
    assert right[0].all()
    assert down[:, -1].all()
    assert (right[1:] != down[:, :-1]).all()
    right, down = open_walls(mazesmith.make(grid="12x9", algorithm="sidewinder", seed=seed), 12, 9)
    assert right[0].all()
    assert np.array_equal(down.sum(axis=1), 1 + (~right[1:]).sum(axis=1))


@pytest.mark.parametrize("seed", range(3))
def test_division_makes_straight_cuts_all_the_way_down(seed):
    right, down = open_walls(mazesmith.make(grid="17x13", algorithm="division", seed=seed), 17, 13)
    regions = [(0, 0, 13, 17)]
    while regions:
        top, left, bottom, end = regions.pop()
        rows = np.flatnonzero(down[top : bottom - 1, left:end].sum(axis=1) == 1) + top + 1
        columns = np.flatnonzero(right[top:bottom, left : end - 1].sum(axis=0) == 1) + left + 1
        if len(rows):
            regions += [(top, left, rows[0], end), (rows[0], left, bottom, end)]
        elif len(columns):
            regions += [(top, left, bottom, columns[0]), (top, columns[0], bottom, end)]
        else:
            assert (bottom - top, end - left) == (1, 1)


def test_hunt_and_kill_resumes_at_the_first_cell_beside_the_maze():
    maze = mazesmith.make(grid="15x15", algorithm="hunt-and-kill", seed=2)
    graph, (first, second) = maze.layout.graph, maze.passages[:2].tolist()
    visited, (cell,) = set(first), set(first) & set(second)
    hunts = 0
    for passage in maze.passages[1:].tolist():
        (new,) = set(passage) - visited
        if set(graph.neighbours_of(cell)) <= visited:
            assert new == min({n for it in visited for n in graph.neighbours_of(it)} - visited)
            hunts += 1
        else:
            assert cell in passage
        visited.add(cell := new)
    assert hunts > 10


@pytest.mark.parametrize("algorithm", ["binary-tree", "sidewinder"])
@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_the_way_to_the_first_row_hardly_ever_turns_back(algorithm, layout, wrap):
    """Which is these two's character on squares. A uniform maze turns back on a third of moves."""
    size = sized(layout, 32, 24) | {"wrap": wrap, "seed": 1}
    cells = mazesmith.make(**size).layout
    top = tuple(cells.positions[cells.positions[:, 0] == 0][0].tolist())
    maze = mazesmith.make(**size, algorithm=algorithm, start="farthest", goal=top)
    steps = np.diff(cells.positions[mazesmith.solve(maze).path, 0])
    assert np.mean(steps > 0) <= {"penrose": 0.1, "vortex": 0.2}.get(layout, 0.04)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_eller_finishes_one_row_before_the_next(layout):
    maze = mazesmith.make(**sized(layout, 30, 30), algorithm="eller", seed=1)
    rows = maze.layout.positions[maze.passages, 0].min(axis=1)
    assert np.mean(rows < np.maximum.accumulate(rows)) < 0.05


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("layout", wrapping_layouts())
def test_the_seam_is_crossed_as_often_as_any_other_line(algorithm, layout):
    crossed = everywhere = 0
    for seed in range(8):
        maze = mazesmith.make(layout=layout, grid="8x10", wrap=True, algorithm=algorithm, seed=seed)
        cells = maze.layout
        crossed += np.mean(~maze.standing[cells.open_seams])
        everywhere += len(maze.opened) / len(cells.graph.edges)
    assert crossed > 0.5 * everywhere


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("layout", "biases"),
    [(name, ("horizontal", "vertical")) for name in ("square", "hex")]
    + [("polar", ("around", "outward"))],
)
def test_bias(algorithm, layout, biases):
    def share_along_rows(bias):
        maze = mazesmith.make(**sized(layout, 40, 40), algorithm=algorithm, bias=bias, seed=1)
        assert_perfect(maze)
        cells = maze.layout
        if layout == "polar":
            return np.mean(np.diff(cells.positions[maze.passages, 0]) == 0)
        return np.mean(np.diff(cells.positions[maze.passages, 1]) != 0)

    along, plain, across = map(share_along_rows, (biases[0], None, biases[1]))
    assert along - 0.03 > plain > across + 0.03
