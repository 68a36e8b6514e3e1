from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from judges import VARIANTS, network, sized

import mazesmith


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_default_ends(layout, wrap):
    maze = mazesmith.make(**sized(layout, 12, 12), wrap=wrap, seed=2)
    cells = maze.layout
    assert maze.doors[0] in cells.boundary
    if cells.hub is not None:
        assert (maze.goals, maze.doors[1]) == ((cells.hub,), None)
    else:
        top, bottom = cells.midpoints(np.array(maze.doors))[:, 1]
        assert bottom - top > 0.85 * np.ptp(cells.bounds[:, 1])


@pytest.mark.parametrize(
    ("place", "rows", "columns", "has_door"),
    [
        ("top", [0], range(9), True),
        ("bottom", [6], range(9), True),
        ("left", range(7), [0], True),
        ("right", range(7), [8], True),
        ("top-left", [0], [0], True),
        ("Top Right", [0], [8], True),
        ("bottom_left", [6], [0], True),
        ("bottom-right", [6], [8], True),
        ("centre", [3], [4], False),
        ("center", [3], [4], False),
        ("2,5", [2], [5], False),
        ((0, 5), [0], [5], True),
    ],
)
@pytest.mark.parametrize("end", ["start", "goal"])
def test_places(end, place, rows, columns, has_door):
    maze = mazesmith.make(grid=(9, 7), seed=3, **{end: place})
    index = end == "goal"
    row, column = divmod((maze.start, *maze.goals)[index], 9)
    assert row in rows
    assert column in columns
    assert (maze.doors[index] is not None) == has_door
    assert maze.doors[not index] is not None


@pytest.mark.parametrize("seed", range(5))
def test_farthest(seed):
    both = mazesmith.make(grid="9x9", seed=seed, start="farthest", goal="farthest")
    assert mazesmith.solve(both).moves == nx.diameter(network(both))
    one = mazesmith.make(grid="9x9", seed=seed, start="4,4", goal="farthest")
    assert mazesmith.solve(one).moves == nx.eccentricity(network(one), 40)


def test_a_polar_maze_can_be_left_from_its_centre():
    maze = mazesmith.make(layout="polar", rings=4, start="centre", seed=1)
    assert maze.start == 0
    assert maze.doors[1] in maze.layout.boundary


@pytest.mark.parametrize("wrap", [False, True])
def test_no_door_opens_into_a_hole(wrap):
    # The hole touches the outside at one corner.
    Path("ring.txt").write_text(".X....\n..XX..\n..XX..\n......\n")
    maze = mazesmith.make(mask="ring.txt", start="2,1", goal="2,4", wrap=wrap, seed=1)
    assert maze.doors == (None, None)


def test_no_door_opens_into_a_hole_across_the_seam():
    Path("band.txt").write_text("......\n......\nX....X\n......\n......\n")
    maze = mazesmith.make(mask="band.txt", start="2,1", wrap=True, seed=1)
    assert maze.doors[0] is None
