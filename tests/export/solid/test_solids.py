import re
import subprocess
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from judges import expected_gaps, reloaded
from shapely.affinity import translate

import mazesmith
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.forms.ring.sizes import inner_diameter
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import faults
from mazesmith.shapes.tilings.table import wrapping_layouts

FORMS = {
    "ring": (mazesmith.ring, {"ring_size": "US7"}),
    "cylinder": (mazesmith.cylinder, {"diameter": 30, "height": 22}),
}


def wall_tops(mesh, radius):
    """The faces that lie at the outer radius, unrolled: x along the turn, from -1 to 2."""
    corners = mesh.triangles
    on_top = (np.abs(np.hypot(corners[..., 0], corners[..., 1]) - radius) < 0.02).all(axis=1)
    corners = corners[on_top]
    turn = np.unwrap(np.arctan2(corners[..., 1], corners[..., 0]) / (2 * np.pi), period=1)
    faces = shapely.polygons(np.stack((turn, corners[..., 2]), axis=2))
    once = shapely.union_all(shapely.buffer(faces, 1e-6, join_style="bevel"))
    tops = shapely.union_all([translate(once, shift) for shift in (-1, 0, 1, 2)])
    shapely.prepare(tops)
    return tops


@pytest.mark.parametrize("layout", wrapping_layouts())
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.sweep(keep=5)
def test_the_printed_maze_is_that_maze(form, layout):
    maker, size = FORMS[form]
    solid = maker(layout=layout, seed=7, **size)
    maze, cells, mesh = solid.maze, solid.maze.layout, reloaded(solid, genus=1)
    height, radius = (
        solid.dimensions.get("height") or solid.dimensions["band_width"],
        solid.dimensions["diameter"] / 2,
    )
    tops = wall_tops(mesh, radius)

    # Three points along every wall, the middle of every passage, and the centre of every cell.
    gaps, ends = expected_gaps(maze), cells.vertices[cells.walls]
    on_walls = [ends[~gaps, 0] * t + ends[~gaps, 1] * (1 - t) for t in (0.05, 0.5, 0.95)]
    passable = np.vstack((ends[gaps].mean(axis=1), cells.centres))
    points = np.vstack((*on_walls, passable))
    should_stand = np.arange(len(points)) < len(points) - len(passable)
    rim = solid.wall_width / 2
    z = np.interp(points[:, 1], cells.bounds[:, 1], (height - rim, rim))

    # Seen from outside, left to right is anticlockwise. How far the tube is turned is free.
    def fits(turn, which):
        x = points[which, 0] / cells.period + turn
        return np.array_equal(shapely.contains_xy(tops, x, z[which]), should_stand[which])

    likely = (it for it in np.arange(-0.3, 0.3, 0.0005) if fits(it, slice(None, None, 40)))
    assert any(fits(turn, slice(None)) for turn in likely)

    # The grooves are one region, which opens on each rim at one door.
    grooves = shapely.box(0, 0, 1, height).difference(tops)
    for level in (0.3, height - 0.3):
        openings = grooves.intersection(shapely.LineString([(0, level), (1, level)]))
        straddles = openings.bounds[0] == 0 and openings.bounds[2] == 1
        assert len(shapely.get_parts(openings)) == 1 + straddles
    assert cells.centres[maze.start, 1] > cells.centres[maze.goals[0], 1]
    assert gaps[cells.seams].any()


@pytest.mark.parametrize(
    ("size", "diameter"),
    [
        ("US5", 15.69),
        ("US7", 17.32),
        ("us 7 1/2", 17.73),
        ("US7.5", 17.73),
        ("US10", 19.76),
        ("EU52", 16.55),
        ("EU60", 19.10),
        ("UK-C", 12.73),
        ("UK-N", 17.11),
        ("UK N½", 17.31),
        ("JP1", 13.0),
        ("JP13", 17.0),
        ("17.3mm", 17.3),
        ("0.75in", 19.05),
    ],
)
@pytest.mark.sweep(keep=5)
def test_the_bore_is_never_under_size_and_barely_over(size, diameter):
    exact = inner_diameter(size)
    assert exact == pytest.approx(diameter, abs=0.006)
    mesh = reloaded(mazesmith.ring(ring_size=size, seed=1))
    edges = shapely.linestrings(mesh.vertices[mesh.edges_unique, :2])
    assert 2 * shapely.distance(edges, shapely.Point(0, 0)).min() >= exact
    radii = np.hypot(*mesh.vertices[np.abs(mesh.vertices[:, 2] - 4.5) < 4.22, :2].T)
    assert 2 * radii[radii < exact / 2 + 0.5].max() <= exact + 0.03


@pytest.mark.parametrize("size", ["7", "US", "US40", "US7.1", "UK-7", "EU5", "3mm", "nanmm"])
def test_bad_ring_sizes(size):
    with pytest.raises(mazesmith.OptionError, match="`ring_size="):
        mazesmith.ring(ring_size=size)


def test_a_cylinder_has_the_dimensions_asked_for():
    solid = mazesmith.cylinder(
        diameter="5cm", height=31, base_thickness=2, wall_height=1.5, grid="20x4", seed=1
    )
    mesh = reloaded(solid, genus=1)
    assert solid.maze.cells == 80
    assert mesh.bounds == pytest.approx(np.array([[-25, -25, 0], [25, 25, 31]]), abs=0.011)
    assert mesh.bounds[0, 2] == 0
    radii = np.hypot(*mesh.vertices[:, :2].T)
    assert set(np.round(radii, 1).tolist()) >= {21.5, 23.5, 25.0}
    # Bending moves only vertices, so a face left too wide would sag.
    upright = np.abs(mesh.face_normals[:, 2]) < 0.5
    tops = mesh.triangles_center[upright & (radii[mesh.faces] > 24.9).all(axis=1)]
    assert np.hypot(*tops[:, :2].T).min() > 24.98


def test_a_masked_maze_stands_on_a_plain_tube(heart):
    reloaded(mazesmith.cylinder(mask=heart, layout="hex", seed=1))


def test_a_wide_mask_keeps_its_proportions_on_a_cylinder():
    Path("bar.txt").write_text(("#" * 20 + "\n") * 2)
    solid = mazesmith.cylinder(mask="bar.txt", wrap=True, seed=1)
    mesh = reloaded(solid, genus=1)
    heights = mesh.vertices[np.hypot(*mesh.vertices[:, :2].T) > 29.9, 2]
    assert np.ptp(heights) == pytest.approx(np.pi * 57.6 / 10, abs=4)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cell_size": 1.15}, "passage of"),
        ({"wall_width": 0.6}, "nozzle"),
    ],
)
def test_what_will_not_print_or_show_is_noted(options, words):
    assert words in " ".join(mazesmith.ring(seed=1, **options).notes)


@pytest.mark.parametrize("layout", wrapping_layouts())
def test_the_defaults_need_no_note(layout):
    assert mazesmith.ring(layout=layout, seed=1).notes == ()


def test_a_saved_ring_maze_makes_the_same_ring():
    mazesmith.save(mazesmith.ring(layout="triangle", seed=2), "a.stl", "a.json")
    mazesmith.save(mazesmith.ring(maze="a.json"), "b.stl")
    assert Path("a.stl").read_bytes() == Path("b.stl").read_bytes()


def box(shift=(0, 0, 0)):
    cube = trimesh.creation.box().apply_translation(shift)
    return Mesh(np.array(cube.vertices), np.array(cube.faces))


def two_boxes(shift):
    a, b = box(), box(shift)
    return Mesh(np.vstack((a.vertices, b.vertices)), np.vstack((a.faces, b.faces + 8)))


@pytest.mark.parametrize(
    ("mesh", "genus", "words"),
    [
        (Mesh(box().vertices, box().faces[1:]), 0, "not closed"),
        (Mesh(box().vertices, box().faces[:, ::-1]), 0, "inside out"),
        (two_boxes((3, 0, 0)), 0, "2 pieces"),
        (two_boxes((1 + 1e-9, 1 + 1e-9, 0)), 0, "more than two faces"),
        (two_boxes((1, 1, 1)), 0, "genus"),
        (box(), 1, "genus is 0"),
    ],
)
def test_the_check_finds_each_kind_of_fault(mesh, genus, words):
    assert faults(box(), 0) == []
    assert words in "; ".join(faults(mesh, genus))


def test_a_mesh_that_fails_is_never_written(cli, monkeypatch):
    whole = relief.sewn
    monkeypatch.setattr(relief, "sewn", lambda *a: whole(*a).trim_by_plane((1, 0, 0), 0))
    result = cli("ring -o ring.stl -o ring.svg")
    assert (result.status, list(Path().iterdir())) == (2, [])
    assert "genus" in result.err


@pytest.mark.parametrize(("layout", "form"), list(zip(wrapping_layouts(), cycle(FORMS))))
@pytest.mark.sweep(keep=2)
def test_prusa_slicer_finds_one_manifold_part(form, layout, prusa_slicer):
    mazesmith.save(FORMS[form][0](layout=layout, seed=7), "solid.stl")
    report = subprocess.check_output([prusa_slicer, "--info", "solid.stl"], text=True)
    assert re.search(r"^manifold = yes$", report, re.M)
    assert re.search(r"^number_of_parts = +1$", report, re.M)
    assert not re.search("degenerate|fixed|reversed|removed", report)
