import numpy as np
import pytest
import shapely
from judges import VARIANTS, sized

import mazesmith


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_walls_enclose_each_cell_and_know_their_sides(layout, wrap):
    cells = mazesmith.make(**sized(layout, 8, 7), wrap=wrap, seed=1).layout
    everything = np.arange(len(cells.walls))
    middles, ends = cells.midpoints(everything), cells.vertices[cells.walls]
    lines = shapely.linestrings(np.stack((ends[:, 0], middles, ends[:, 1]), axis=1))
    faces = shapely.get_parts(shapely.polygonize(lines))
    assert len(faces) == cells.cells
    cell, face = shapely.STRtree(faces).query(shapely.points(cells.centres), "within")
    assert cell.tolist() == list(range(cells.cells))
    just_right = middles - 0.002 * cells.normals(everything)
    assert shapely.contains_xy(faces[face][cells.sides[:, 0]], *just_right.T).all()
    assert len({tuple(position) for position in cells.positions.tolist()}) == cells.cells


def test_square_cells_are_numbered_row_by_row():
    maze = mazesmith.make(grid=(5, 3), seed=1, start=(1, 2), goal="2,4")
    assert (maze.start, maze.goals) == (7, (14,))
    assert set(np.abs(maze.passages[:, 0] - maze.passages[:, 1]).tolist()) == {1, 5}


@pytest.mark.parametrize(("layout", "inner"), [("square", 4), ("hex", 6), ("triangle", 3)])
def test_a_wrapped_layout_has_no_sides(layout, inner):
    cells = mazesmith.make(layout=layout, grid=(6, 5), wrap=True, seed=1).layout
    middle_rows = np.isin(cells.positions[:, 0], (1, 2, 3))
    assert (np.diff(cells.graph.offsets)[middle_rows] == inner).all()


@pytest.mark.parametrize("layout", ["hex", "triangle"])
def test_an_odd_wrap_is_refused_with_the_nearest_that_tile(layout):
    with pytest.raises(mazesmith.OptionError, match="14x9 or 16x9"):
        mazesmith.make(layout=layout, grid="15x9", wrap=True)


def test_polar_cells_stay_about_square():
    cells = mazesmith.make(layout="polar", rings=60, seed=1).layout
    counts = np.bincount(cells.positions[:, 0])[1:]
    widths = 2 * np.pi * (np.arange(1, 61) + 0.5) / counts
    assert 0.75 < widths.min() < widths.max() < 1.65
    assert np.allclose(cells.bounds, [[-61, -61], [61, 61]])


@pytest.mark.parametrize("sectors", [3, 7, 40])
def test_sectors_keep_the_same_cells_in_every_ring(sectors):
    cells = mazesmith.make(layout="polar", rings=5, sectors=sectors, seed=1).layout
    assert np.bincount(cells.positions[:, 0]).tolist() == [1] + [sectors] * 5
    assert np.allclose(cells.bounds[0], -cells.bounds[1])
