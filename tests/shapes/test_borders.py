"""Smooth borders, and the animals that have them."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from judges import assert_perfect

import mazesmith
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.shapes.outlines.side_views import ANIMALS


def cell_polygons(layout):
    lines = shapely.linestrings(layout.vertices[layout.walls])
    own = (lines[(layout.sides == cell).any(axis=1)] for cell in range(layout.cells))
    return np.array([shapely.build_area(shapely.multilinestrings(it)) for it in own])


@pytest.mark.parametrize("layout", ["square", "hex", "triangle", "voronoi"])
@pytest.mark.parametrize("animal", ANIMALS)
def test_cells_neither_overlap_nor_pinch_a_passage(animal, layout):
    maze = mazesmith.make(outline=animal, layout=layout, grid="17x19", seed=1)
    assert_perfect(maze)
    cells = cell_polygons(maze.layout)
    assert shapely.contains_xy(cells, *maze.layout.centres.T).all()
    assert shapely.union_all(cells).area == pytest.approx(shapely.area(cells).sum())
    assert maze.layout.narrowest((1, 1)) > 0.449
    points, ends, _ = centre_lines(maze.layout, all_openings(maze))
    walls = shapely.multilinestrings(maze.layout.vertices[maze.layout.walls[maze.standing]])
    assert not walls.intersects(shapely.multilinestrings(points[ends]))


@pytest.mark.parametrize("shape", [{"outline": "duck"}, {"mask": "heart.png"}, {"text": "O"}])
def test_a_smooth_border_has_no_steps(shape, heart):
    def length(border):
        layout = mazesmith.make(**shape, grid="24x24", border=border, seed=1).layout
        return np.hypot(*layout.chords(layout.boundary).T).sum()

    assert length("smooth") < 0.88 * length("stepped")


@pytest.mark.parametrize("flags", ["--wrap", "--weave 0.5"])
def test_where_it_cannot_be_smooth_an_animal_is_stepped_unless_told_otherwise(cli, flags):
    assert cli(f"make --outline cat {flags} -o a.json").status == 0
    assert "can only be stepped" in cli(f"make --outline cat --border smooth {flags} -o a.json").err


def test_a_border_needs_a_shape_with_an_edge(cli):
    Path("a.txt").write_text("###\n###\n#\n")
    assert "a text grid" in cli("make --mask a.txt --border smooth").err
    assert "goes with --outline" in cli("make --border smooth").err


@pytest.mark.parametrize(("layout", "grid"), [("hex", "1x18"), ("triangle", "11x2")])
def test_too_few_cells_for_a_smooth_border_lose_the_shape_and_say_so(cli, layout, grid):
    result = cli(f"make --outline fish --layout {layout} --grid {grid} --style corridors -o a.svg")
    assert (result.status, "is lost" in result.err) == (0, True)
