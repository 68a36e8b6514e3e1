import re
import subprocess
import sys

import numpy as np
import pytest
from judges import VARIANTS, Page, expected_gaps, sized, svg_root
from scipy import ndimage
from svgelements import Arc, Move
from svgelements import Path as SvgPath

import mazesmith
from mazesmith.export.drawing.formats import path_data


def paths(root):
    return {element.get("id"): element for element in root if element.tag.endswith("}path")}


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.sweep(keep=16)
def test_the_drawn_maze_is_that_maze(layout, wrap, masked, heart):
    mask = heart if masked else None
    maze = mazesmith.make(**sized(layout, 12, 11), wrap=wrap, mask=mask, seed=3)
    cells, page = maze.layout, Page(maze, marks="none")
    middles = cells.midpoints(np.arange(len(cells.walls)))
    assert np.array_equal(~page.black[page.at(middles)], expected_gaps(maze))

    # With doors and seams plugged, paint poured in fills exactly the cells that are joined.
    white = ~page.black
    for wall in {*maze.doors, *cells.seams.ravel().tolist()} - {None}:
        a, b = cells.vertices[cells.walls[wall]]
        plug = np.zeros_like(white)
        plug[page.at(np.linspace(a, b, 200))] = True
        white &= ~ndimage.binary_dilation(plug, np.ones((3, 3)))
    regions = ndimage.label(white)[0]
    filled = regions[page.at(cells.centres)]
    crossings = np.count_nonzero(expected_gaps(maze)[cells.seams[:, 0]])
    assert len(set(filled.tolist())) == 1 + crossings
    assert not {0, regions[0, 0]} & set(filled.tolist())


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sweep(keep=16)
def test_the_solution_runs_from_start_to_goal_and_touches_no_wall(layout, wrap, seed):
    maze = mazesmith.make(**sized(layout, 8, 9), wrap=wrap, seed=seed)
    cells, solution = maze.layout, mazesmith.solve(maze)
    page = Page(maze, marks="none", solution=True)
    assert not (ndimage.binary_dilation(page.red) & page.black).any()
    walls = cells.edge_walls[maze.opened[solution.edges]]
    ends = [cells.midpoints(np.array([maze.doors[0]]))[0], cells.centres[maze.goals[0]]]
    if maze.doors[1] is not None:
        ends[1] = cells.midpoints(np.array([maze.doors[1]]))[0]
    gates = np.vstack((ends, cells.midpoints(walls)))
    if layout == "vortex":  # whose turns are rounded, so the line passes beside a gate's middle
        cell = np.ptp(page.at(np.array([(0.0, 0.0), (1.0, 0.0)]))[1])
        assert ndimage.distance_transform_edt(~page.red)[page.at(gates)].max() < 0.15 * cell
    else:
        assert page.red[page.at(gates)].all()
    crossings = np.isin(walls, cells.seams).sum()
    line = paths(svg_root(maze, solution=True))["solution"].get("d")
    assert line.count("M") == 1 + crossings


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_no_wall_is_drawn_twice_and_strokes_are_as_few_as_can_be(layout, wrap):
    maze = mazesmith.make(**sized(layout, 12, 10), wrap=wrap, seed=4)
    cells, standing = maze.layout, np.flatnonzero(~expected_gaps(maze))
    drawn = SvgPath(paths(svg_root(maze, cell_size=10))["walls"].get("d"))
    chords = np.hypot(*cells.chords(standing).T)
    half = np.arcsin(chords * np.abs(cells.curvature[standing]) / 2)
    assert drawn.length(error=1e-4) == pytest.approx(10 * sum(chords / np.sinc(half / np.pi)), 1e-3)
    odd_vertices = np.count_nonzero(np.bincount(cells.walls[standing].ravel()) % 2)
    assert sum(isinstance(segment, Move) for segment in drawn) == odd_vertices / 2


def test_polar_walls_are_true_arcs_about_the_middle():
    root = svg_root(mazesmith.make(layout="polar", rings=6, seed=1), cell_size=10)
    middle = float(root.get("viewBox").split()[2]) / 2
    arcs = [part for part in SvgPath(paths(root)["walls"].get("d")) if isinstance(part, Arc)]
    assert {round(arc.rx) for arc in arcs} == set(range(10, 80, 10))
    assert max(abs(complex(arc.center) - middle * (1 + 1j)) for arc in arcs) < 0.02


def test_true_size_and_nothing_that_troubles_a_cutter():
    maze = mazesmith.make(grid="10x5", seed=1)
    root = svg_root(maze, cell_size="0.5in", wall_width="1mm", solution=True)
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert list(paths(root)) == ["solution", "walls", "marks"]
    walls = paths(root)["walls"]
    left, top, right, bottom = SvgPath(walls.get("d")).bbox()
    assert (right - left, bottom - top) == pytest.approx((127, 63.5), abs=0.002)
    assert (walls.get("stroke-width"), walls.get("fill")) == ("1", "none")
    for element in root.iter():
        assert not {"class", "style", "transform", "clip-path"} & set(element.attrib)
    assert list(paths(svg_root(maze, marks="none"))) == ["walls"]


@pytest.mark.parametrize("options", [{}, {"layout": "polar"}, {"start": "centre", "goal": "1,1"}])
def test_two_marks_stand_clear_of_the_walls_and_the_edge_of_the_page(options):
    maze = mazesmith.make(seed=1, **options)
    bare, marked = Page(maze, marks="none").black, Page(maze).black
    marks = marked & ~bare
    assert ndimage.label(marks, np.ones((3, 3)))[1] == 2
    assert not (ndimage.binary_dilation(marks) & bare).any()
    assert marks[2:-2, 2:-2].sum() == marks.sum()


def test_long_path_data_is_split_without_changing_the_picture(monkeypatch):
    maze = mazesmith.make(layout="hex", grid="12x12", seed=1)
    whole = Page(maze, solution=True)
    monkeypatch.setattr(path_data, "_POINTS_PER_PATH", 40)
    split = Page(maze, solution=True)
    assert len(paths(svg_root(maze))) > 10
    assert np.count_nonzero(whole.black != split.black) < 0.002 * whole.black.sum()
    assert np.count_nonzero(whole.red != split.red) < 0.002 * whole.red.sum()


def test_a_solid_is_drawn_unrolled_at_its_own_size():
    tube = mazesmith.cylinder(diameter=40, height=30, wall_height=1, wall_width=2, seed=1)
    walls = paths(svg_root(tube))["walls"]
    left, top, right, bottom = SvgPath(walls.get("d")).bbox()
    assert (right - left, bottom - top) == pytest.approx((38 * np.pi, 28), abs=0.002)
    assert walls.get("stroke-width") == "2"
    assert not re.search("[al]", walls.get("d"))


def test_a_gap_in_a_long_arc_is_one_cell_wide():
    maze = mazesmith.make(layout="polar", rings=8, sectors=5, seed=1)
    page = Page(maze, marks="none")
    angles = np.linspace(0, 2 * np.pi, 2000)
    rim = page.black[page.at(9 * np.column_stack((np.cos(angles), np.sin(angles))))]
    assert (~rim).mean() * 2 * np.pi * 9 == pytest.approx(0.9, abs=0.1)


def test_svgwrite_is_imported_only_when_an_svg_is_needed():
    program = """
import sys, mazesmith
maze = mazesmith.make(grid="3x3")
mazesmith.save(maze, "a.pdf", "a.dxf", "a.txt", "a.json")
assert "svgwrite" not in sys.modules
mazesmith.save(maze, "a.svg")
assert "svgwrite" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
