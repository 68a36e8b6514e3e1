"""Puzzles that move: their proofs, and the finished meshes played by other means."""

import math
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
import svgelements
import trimesh
from judges import as_manifold, cross_section, page_text, reloaded
from manifold3d import Manifold

import mazesmith
from mazesmith.core.errors import ProofError
from mazesmith.export.solid.forms.ball_tube import mesh as ball_tube
from mazesmith.export.solid.forms.plate import snap_lid
from mazesmith.export.solid.forms.plate.pegs import Peg
from mazesmith.export.solid.forms.ring import spinner
from mazesmith.export.solid.mesh.relief import to_mesh, to_shapely
from mazesmith.export.solid.proofs import nubs
from mazesmith.export.solid.proofs.skin import depth_at, skin_of
from mazesmith.shapes.tilings.table import wrapping_layouts

SPINNERS = [{"cell_size": 3.5}, {"clearance": 0.5}, {"layout": "triangle"}, {"grid": "12x3"}]


def overhang(mesh):
    hangs = mesh.face_normals[:, 2] < -math.sin(math.radians(46))
    return mesh.area_faces[hangs & (mesh.triangles_center[:, 2] > 0.01)].sum()


def parts_of(solid):
    return [as_manifold(it.mesh) for it in solid.parts]


def test_a_skin_gives_the_depth_of_a_point_even_at_an_edge():
    outline = shapely.box(0, 0, 6, 6).difference(shapely.box(3, 3, 7, 7))
    mesh = to_mesh(Manifold.cube((6, 6, 9)) - Manifold.cube((6, 6, 9)).translate((3, 3, 0)))
    skin = skin_of(mesh, np.ones(len(mesh.faces), bool))
    points = np.random.default_rng(1).uniform(-0.3, 6.3, (20_000, 2))
    distances = shapely.distance(outline.boundary, shapely.points(points))
    points, distances = points[distances < 0.2], distances[distances < 0.2]
    true = np.where(shapely.contains_xy(outline, *points.T), distances, 0)
    found = np.array([depth_at(skin, x, y, 4.5)[0] for x, y in points]).clip(min=0)
    assert np.percentile(np.abs(found - true), 99) < 0.05 and (found - true).max() < 0.1


@pytest.fixture
def searches(monkeypatch):
    """The bodies and the result of each search."""
    seen, shaken = [], nubs.shaken

    def watched(fixed, moving, *rest):
        seen.append((fixed.mesh, moving.mesh, shaken(fixed, moving, *rest)))
        return seen[-1][2]

    monkeypatch.setattr(nubs, "shaken", watched)
    return seen


def assert_is_a_true_cheat(fixed, moving, search):
    """Its steps are small, and by exact booleans the parts never more than graze."""
    fixed, points = as_manifold(fixed), moving.vertices[:: len(moving.vertices) // 20]
    places = np.einsum("sij,kj->ski", search.cheat[..., :3], points) + search.cheat[:, None, :, 3]
    assert np.linalg.norm(np.diff(places, axis=0), axis=2).max() < 0.8
    shared = (fixed ^ as_manifold(moving).transform(pose) for pose in search.cheat[::4])
    assert all(2 * it.volume() < 0.1 * it.surface_area() + 1e-6 for it in shared)  # mean thickness


@pytest.mark.parametrize("options", SPINNERS, ids=str)
def test_the_search_catches_a_band_that_drops_into_a_row(monkeypatch, searches, options):
    monkeypatch.setattr(spinner, "_OVER_A_ROW", -9)
    with pytest.raises(ProofError, match="worked over a wall"):
        mazesmith.ring(spinner=True, verify=True, seed=3, **options)
    assert_is_a_true_cheat(*searches[0])


def test_the_search_catches_a_one_nub_sleeve_that_tips_off(monkeypatch, searches):
    monkeypatch.setattr("mazesmith.export.solid.forms.box.options._AGAINST_TIPPING", 0)
    with pytest.raises(ProofError, match="tipped off"):
        mazesmith.box(nubs=1, verify=True, seed=1)
    assert len(searches) == 1
    assert_is_a_true_cheat(*searches[0])


@pytest.mark.parametrize(
    "options", [*SPINNERS, *({"layout": it} for it in ("hex", "voronoi")), {"braid": 1}], ids=str
)
@pytest.mark.sweep(keep=1)
def test_spinners_hold(options):
    solid = mazesmith.ring(spinner=True, verify=True, seed=3, **options)
    assert re.search("shifts, turns and tilts together.*taken as rigid", solid.proofs[1])


def test_a_spinners_band_can_nowhere_shift_far():
    ring, band = parts_of(mazesmith.ring(spinner=True, cell_size=3.5, seed=3))
    _, _, low, _, _, high = band.bounding_box()
    band = band.translate((0, 0, -(low + high) / 2))
    for z in (2.6, 2.9, 9.2, 9.5):  # the rows into which a band of 2 mm would drop
        for turn in np.radians(range(0, 360, 24)):
            assert (
                ring ^ band.translate((0.8 * np.cos(turn), 0.8 * np.sin(turn), z))
            ).volume() > 0.3


def test_the_slicer_prints_a_spinners_band_round_its_ring(prusa_slicer):
    solid = mazesmith.ring(spinner=True, seed=1)
    mazesmith.save(solid, "a.3mf")
    command = "--export-gcode --center 100,100 --skirts 0 -o a.gcode a.3mf"
    subprocess.run([prusa_slicer, *command.split()], check=True, capture_output=True)
    band = solid.parts[1].mesh.vertices
    middle, radii = band[:, 2].mean(), {}
    for layer in Path("a.gcode").read_text().split(";LAYER_CHANGE")[1:]:
        points = np.array(re.findall(r"G1 X([\d.]+) Y([\d.]+) E", layer), float)
        radii[float(re.search(r";Z:([\d.]+)", layer)[1])] = np.hypot(*(points - 100).T)
    assert max(it.max() for it in radii.values()) < 13  # nothing lies beside it
    at_the_band, beside_it = (radii[min(radii, key=lambda z: abs(z - it))] for it in (middle, 1.6))
    assert np.sum(at_the_band > 11.3) > 50 and beside_it.max() < 11


@pytest.mark.parametrize("depth", [1, 2.5, 4])
@pytest.mark.sweep(keep=0)
def test_a_boxs_grooves_and_nubs_have_the_depth_that_is_given(depth):
    solid = mazesmith.box(groove_depth=depth, assembled=True, verify=True, seed=1)
    container, sleeve = (np.hypot(*it.mesh.vertices[:, :2].T) for it in solid.parts)
    floor = solid.dimensions["inner_diameter"] / 2 + 1.2
    is_high = solid.parts[0].mesh.vertices[:, 2] > 14
    assert container[is_high].max() == pytest.approx(floor + depth, abs=0.02)
    assert sleeve[sleeve > 1].min() == pytest.approx(floor + 0.4, abs=0.03)
    assert overhang(reloaded(mazesmith.box(groove_depth=depth, seed=1), bodies=2)) < 0.01


def test_a_wide_box_gets_deeper_grooves_if_its_maze_allows():
    wide = mazesmith.box(inner_diameter=60, seed=1)
    assert wide.dimensions["groove_depth"] == 2.4
    assert mazesmith.box(**wide.recipe).mesh.volume == wide.mesh.volume
    assert mazesmith.box(inner_diameter=60, grid="20x8", seed=1).dimensions["groove_depth"] == 1.6


LIDS = [
    {"layout": "polar", "rings": 3, "ball": 6},
    {"grid": "5x5", "ball": 6, "hole": 4},
    {"layout": "triangle", "width": 70, "ball": 4},
    {"layout": "voronoi", "width": 90, "ball": 3, "braid": 1},
    {"outline": "heart", "width": 60, "ball": 4, "hole": 3, "process": "resin"},
]


@pytest.mark.parametrize("options", LIDS, ids=str)
@pytest.mark.sweep(keep=2)
def test_a_lid_is_proven_and_has_no_thin_strand(options):
    solid = mazesmith.plate(printed_lid=True, verify=True, seed=1, **options)
    assert overhang(reloaded(solid, bodies=2)) < 0.01
    assert "fits one way" in solid.proofs[2] and "did not come off" in solid.proofs[3]
    roof = cross_section(trimesh.Trimesh(*solid.parts[1].mesh), 0.5)
    rings = shapely.get_rings(roof)
    gaps = shapely.distance(rings[:, None], rings)[np.triu_indices(len(rings), 1)]
    strand = 0.6 if options.get("process") else 0.8
    assert gaps.min() >= strand - 0.01
    assert len(shapely.get_parts(roof.buffer(-strand / 2 + 0.02))) == 1


def test_a_lids_springs_are_long_enough_for_pla():
    lid = mazesmith.plate(grid="6x6", ball=6, printed_lid=True, seed=1).parts[1].mesh
    roof = cross_section(trimesh.Trimesh(*lid), 0.5)
    closed = shapely.Polygon(roof.exterior).buffer(0.5).buffer(-0.5)
    slits = shapely.get_parts(closed.difference(shapely.Polygon(roof.exterior)).buffer(-0.1))
    to_the_catch = [max(np.ptp(np.reshape(it.bounds, (2, 2)), axis=0)) - 2.9 for it in slits]
    assert len(slits) == 4 and 1.5 * 1.6 * 0.6 / min(to_the_catch) ** 2 < 0.0085


def test_the_proof_sees_a_lid_with_no_key(monkeypatch):
    monkeypatch.setattr(snap_lid.SnapLid, "_key", shapely.Polygon())
    with pytest.raises(ProofError, match="fits in 4 ways"):
        mazesmith.plate(grid="4x4", ball=6, printed_lid=True, verify=True, seed=1)


def test_a_lasers_ball_maze_keeps_to_its_width(cli):
    line = "make --machine laser --ball 6 --grid 8x8 --seed 1 -o a.svg --width"
    status, _, err = cli(f"{line} 85")
    assert status == 2
    width = int(re.search(r"--width (\d+) or more", err)[1])
    assert cli(f"{line} {width}").status == 0
    shapes = svgelements.SVG.parse("a-base.svg", ppi=25.4).elements()
    left, _, right, _ = next(it for it in shapes if it.id == "cut").bbox()
    assert right - left == pytest.approx(width, abs=0.05)


@pytest.mark.parametrize("length", [12.4, 20, 60])
def test_a_peg_is_strained_no_more_than_pla_bears(length):
    outline = to_shapely(Peg(length).flat().project())
    root = outline.intersection(shapely.LineString([(0, 0), (0, length)])).bounds[1]
    barb = outline.intersection(shapely.box(0, 0, 9, 3)).bounds[2] - 2.25
    assert barb > 0.25 and 1.5 * 1.1 * barb / (root - 1.3) ** 2 <= 0.008


def test_the_cubes_windows_show_each_cell_and_pass_no_ball():
    solid = mazesmith.plate(levels=3, ball=6, assembled=True, seed=1)
    stack = Manifold.batch_hull(parts_of(solid)).project() - as_manifold(solid.mesh).project()
    shafts = shapely.get_parts(to_shapely(stack))
    shafts = shafts[shapely.area(shafts) > 4]
    assert len(shafts) == solid.maze.layout.plan.cells
    assert shapely.is_empty(shapely.buffer(shafts, -2)).all()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sweep(keep=1)
def test_the_cubes_guide_in_words_gets_the_ball_through(seed):
    """The words are played with gravity: the ball falls through any hole that it is over."""
    solid = mazesmith.plate(levels=3, ball=6, seed=seed, route="tour")
    maze, places = solid.maze, solid.maze.layout.places(np.arange(solid.maze.cells))
    cell_at = {tuple(place): cell for cell, place in enumerate(places.tolist())}
    passages = {frozenset(it) for it in maze.passages.tolist()}
    holes = {"up": dict(maze.stairs.tolist()), "down": dict(maze.stairs[:, ::-1].tolist())}
    holes["down"][maze.start] = None
    moves = {"left": (0, 0, -1), "right": (0, 0, 1), "front": (0, 1, 0), "back": (0, -1, 0)}
    cell, cover = maze.start, "up"
    for step in solid.guides[0].steps:
        if turn := re.search(r"cover (up|down)", step):
            cover = turn[1]
        if roll := re.match(r"Roll (\d+) cells? (?:to the )?(\w+)", step):
            for _ in range(int(roll[1])):
                onward = cell_at[tuple((places[cell] + moves[roll[2]]).tolist())]
                assert {cell, onward} in passages
                cell = holes[cover].get(onward, onward)
        else:
            cell = holes[cover].get(cell, cell)
    assert (cell, cover) == (maze.goals[0], "up")
    mazesmith.save(solid, "a.pdf", key=True)
    assert "1. Drop the ball in" in page_text(pdfium.PdfDocument("a.pdf")[0])


@pytest.mark.parametrize("layout", wrapping_layouts())
@pytest.mark.sweep(keep=0)
def test_a_ball_cylinder_is_proven_and_prints_without_supports(layout):
    solid = mazesmith.cylinder(ball=5, layout=layout, difficulty="hard", verify=True, seed=1)
    assert overhang(reloaded(solid, bodies=2)) < 0.01
    assert [it.mesh.vertices[:, 2].min() for it in solid.parts] == pytest.approx([0, 0], abs=1e-5)
    heights = solid.maze.layout.centres[[solid.maze.start, *solid.maze.goals], 1]
    assert heights[0] - heights[1] > 0.5 * np.ptp(solid.maze.layout.rims)
    assert len(solid.proofs) == 3


def test_a_real_sphere_passes_the_passages_of_a_ball_cylinder_and_none_of_its_walls():
    solid = mazesmith.cylinder(ball=6, assembled=True, diameter=50, height=60, seed=1)
    maze, layout, whole = solid.maze, solid.maze.layout, as_manifold(solid.mesh)
    floor = solid.dimensions["diameter"] / 2 - 1.6 - 6.5
    middle = np.mean(layout.rims)

    def overlaps(points, turn, out):
        for x, y in points.tolist():
            angle, z = math.tau * x / layout.period + turn, 30 - (y - middle) * solid.scale[1] - 1
            at = ((floor + out) * math.cos(angle), (floor + out) * math.sin(angle), z)
            yield (whole ^ Manifold.sphere(3, 24).translate(at)).volume()

    gates = layout.midpoints(maze.passage_walls[:, 0])
    turns = np.arange(-1.6, 1.6, 0.02)  # where the seam was cut
    turn = next(it for it in turns if all(each < 1e-3 for each in overlaps(gates, it, 3.1)))
    walls = layout.midpoints(np.flatnonzero(maze.standing))
    assert min(min(overlaps(walls, turn, out)) for out in (3.1, 4.4)) > 1


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("mesh._GRIP", 0.01, "comes off"),
        ("slots._WIDEST", 2.0, "get out of a slot"),
        ("sizes._WALL_HEIGHT", 0.06, "pass a wall"),
    ],
)
def test_the_ball_cylinders_proof_can_fail(monkeypatch, name, value, words):
    monkeypatch.setattr(f"{ball_tube.__package__}.{name}", value)
    with pytest.raises(ProofError, match=words):
        mazesmith.cylinder(ball=5, diameter=50, height=50, grid="7x3", verify=True, seed=1)


def test_no_layer_of_a_ball_cylinder_begins_in_the_air():
    for part in parts_of(mazesmith.cylinder(ball=4, layout="hex", height=60, seed=2)):
        layers = [part.slice(z) for z in np.arange(0.1, 57, 0.4)]
        assert all(
            not (it ^ low).is_empty() for low, high in pairwise(layers) for it in high.decompose()
        )


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(
    "shape",
    [
        {"text": "HI"},
        {"outline": "rabbit", "hole": 4},
        {"outline": "heart", "width": 100, "hole": 4},
    ],
    ids=str,
)
def test_a_lid_fits_a_plate_with_narrow_notches(shape):
    solid = mazesmith.plate(ball=5, printed_lid=True, assembled=True, seed=2, **shape)
    plate, lid = parts_of(solid)
    assert len(lid.decompose()) == 1
    assert (plate ^ lid).volume() < 0.01
    assert (plate ^ lid.translate((0, 0, 0.8))).volume() > 0.01
