"""The traditional labyrinths and the vortex, measured from where their ways really go."""

import math
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
import shapely

import mazesmith
from mazesmith.generators.table import ALGORITHMS

CHARTRES = "5 6 11 10 9 8 7 8 9 10 11 10 9 8 7 6 5 4 3 2 1 2 3 4 5 4 3 2 1 6 7"
QUARTERS = [1, 1, 2, 2, 1, *[1, 2, 1, 2, 1, 2, 1] * 3, 1, 2, 2, 1, 1]


def way_of(maze):
    """Return the centres along the way, which must pass every cell and touch no wall."""
    path = mazesmith.solve(maze).path
    assert len(path) == maze.cells
    assert shapely.LineString(maze.centres[path[:-1]]).distance(maze.walls()) > 0.3
    return maze.centres[path] @ (1, 1j)


def arcs_of(maze):
    """List the circuit and the angle of each stretch that runs round the centre."""
    points = way_of(maze)[:-1]
    rim = np.hypot(*shapely.get_coordinates(maze.walls()).T).max()
    circuits = rim - abs(points) + 0.5
    on_one = np.where(abs(circuits - circuits.round()) < 1e-3, circuits.round(), 0)
    arcs = []
    for circuit, run in groupby(zip(on_one, points, strict=True), key=lambda it: it[0]):
        angle = np.ptp(np.unwrap(np.angle([point for _, point in run])))
        if circuit and angle > 0.3:
            arcs.append((int(circuit), angle))
    return arcs


def test_eleven_circuits_are_chartres():
    arcs = arcs_of(mazesmith.make(layout="polar", route="labyrinth"))
    assert [circuit for circuit, _ in arcs] == list(map(int, CHARTRES.split()))
    assert [math.ceil(angle / (math.pi / 2)) for _, angle in arcs] == QUARTERS


@pytest.mark.parametrize("rings", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 17, 23])
def test_any_number_of_circuits_is_one_path_round_a_disc(rings):
    maze = mazesmith.make(layout="polar", route="labyrinth", rings=rings)
    points = way_of(maze)
    assert points[-1] == 0
    quadrants = np.histogram(np.angle(points[:-1]), 4, (-math.pi, math.pi))[0]
    assert np.ptp(quadrants) <= 3 + 0.15 * quadrants.mean()


@pytest.mark.parametrize(("rings", "order"), [(3, "123"), (7, "3214765")])
def test_the_classical_labyrinth_takes_its_circuits_in_order(rings, order):
    points = way_of(mazesmith.make(route="classical", rings=rings))
    is_left = points.real < 0.5
    tops = points[:-1][(is_left[1:] != is_left[:-1]) & (points.imag[:-1] < -0.6)]
    assert "".join(str(rings + 1 - round(abs(top - 0.5))) for top in tops) == order


@pytest.mark.parametrize("rings", [11, 15])
def test_larger_classical_labyrinths(rings):
    assert np.ptp(way_of(mazesmith.make(route="classical", rings=rings)).real) == pytest.approx(
        2 * rings, abs=0.1
    )


@pytest.mark.parametrize("across", [8, 9, 14, 21])
def test_a_square_labyrinth_has_like_quarters(across):
    points = way_of(mazesmith.make(route="labyrinth", grid=(across, across)))
    points -= across / 2 * (1 + 1j)
    rim = np.flatnonzero(np.maximum(abs(points.real), abs(points.imag)) == across / 2 - 0.5)
    quarter = next(step for step in rim[1:] if np.isclose(points[step], points[0] * 1j))
    for turn in (1, 2):
        assert np.allclose(
            points[turn * quarter : (turn + 1) * quarter], points[:quarter] * 1j**turn
        )


@pytest.mark.parametrize("flags", ["--rings 8", "--outline heart", "--layout hex", "--goal top"])
def test_the_classical_labyrinth_refuses_what_would_change_it(cli, flags):
    status, _, error = cli(f"make --route classical {flags}")
    assert status == 2
    assert flags.split()[0] in error


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("route", ["labyrinth", "classical"])
@pytest.mark.parametrize(
    ("form", "options"),
    [("plate", {"width": 30, "hole": 3}), ("ring", {"signet": True}), ("plate", {"cell_size": 8})],
)
def test_labyrinths_become_objects(form, options, route):
    solid = getattr(mazesmith, form)(layout="polar", route=route, process="cast", **options)
    way_of(solid.maze)
    assert not solid.notes


def share_of_walls_that_are_arcs(maze):
    layout = maze.layout
    inner = np.flatnonzero(maze.standing & (layout.sides[:, 1] >= 0))
    lengths = np.hypot(*layout.chords(inner).T)
    return lengths[layout.curvature[inner] != 0].sum() / lengths.sum()


@pytest.mark.sweep(keep=0)
@pytest.mark.parametrize(
    "options",
    [{"difficulty": "hard"}, {"outline": "heart"}, *({"algorithm": it} for it in ALGORITHMS)],
    ids=str,
)
def test_a_vortex_runs_round_its_whirls(options):
    maze = mazesmith.make(layout="vortex", grid="30x30", seed=3, **options)
    assert len(maze.passages) == maze.cells - 1
    assert share_of_walls_that_are_arcs(maze) > 0.72
    assert np.count_nonzero(abs(maze.layout.curvature) == 1) >= 3 * 6  # three eyes or more


def test_a_bias_frees_a_vortex():
    maze = mazesmith.make(layout="vortex", grid="30x30", bias="outward", seed=3)
    assert share_of_walls_that_are_arcs(maze) < 0.6


def test_an_organic_wall_is_one_stroke_of_a_plotter(cli):
    strokes = {}
    for flags in ("", "--style organic", "--style organic --pen-width 0.3"):
        status, _, notes = cli(f"make --machine plotter --seed 1 {flags} -o a.svg")
        assert (status, "too fine" in notes) == (0, "0.3" in flags)
        strokes[flags] = Path("a.svg").read_text().count("M")
    plain, organic, fine = strokes.values()
    assert organic <= plain + 5 < fine / 2


@pytest.mark.parametrize("start", ["bottom", "left"])
def test_an_oblong_labyrinth_keeps_its_grid(start):
    maze = mazesmith.make(route="labyrinth", grid="20x14", start=start)
    way_of(maze)
    assert np.ptp(maze.layout.bounds, axis=0).tolist() == [20, 14]
