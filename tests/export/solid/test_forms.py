"""Rings, pots, plates, boxes and surfaces, judged on their reloaded meshes."""

import importlib.util
import json
import xml.etree.ElementTree as ET
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from judges import (
    as_manifold,
    assert_perfect,
    cross_section,
    expected_gaps,
    pierced_faces,
    reloaded,
    sized,
)
from manifold3d import Manifold
from svgelements import Path as SvgPath

import mazesmith
from mazesmith.core.fonts.glyphs import Font
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.crossings import crossing_faces
from mazesmith.export.solid.printability import lettering_notes
from mazesmith.export.solid.process import PROCESSES
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts


def overhang(mesh):
    hangs = mesh.face_normals[:, 2] < -np.sin(np.radians(45.1))
    return mesh.area_faces[hangs & (mesh.triangles_center[:, 2] > 0.001)].sum()


def radii_at(mesh, z):
    """The nearest and the farthest that the solid is from the axis, at one height."""
    cut = cross_section(mesh, z)
    return cut.distance(shapely.Point(0, 0)), np.hypot(*shapely.get_coordinates(cut).T).max()


@pytest.mark.parametrize("profile", ["flat", "comfort", "domed"])
def test_a_rings_profile_keeps_its_size_and_softens_its_edges(profile):
    mesh = reloaded(mazesmith.ring(ring_size="18mm", profile=profile, seed=1), genus=1)
    edge, near, middle = (np.array(radii_at(mesh, z)) for z in (0.005, 0.5, 4.5))
    assert 9 <= middle[0] <= 9.015
    assert edge[0] > near[0] + 0.15
    assert edge[1] < near[1] - 0.15
    assert (near[0] - middle[0] > 0.15) == (profile == "comfort")
    assert (middle[1] - near[1] > 0.28) == (profile == "domed")


def test_an_inscription_reads_the_right_way_from_inside():
    mesh = reloaded(
        mazesmith.ring(ring_size="18mm", inscription="FJ7", inscription_size=5, seed=1), genus=1
    )
    depth = np.hypot(mesh.triangles[..., 0], mesh.triangles[..., 1]) - 9
    floors = mesh.triangles[
        (np.abs(depth - 0.3) < 0.03).all(axis=1) & (np.abs(mesh.triangles_center[:, 2] - 4.5) < 3)
    ]
    # Looking out from the axis with z up, the right hand is clockwise.
    right = -9 * (np.arctan2(floors[..., 1], floors[..., 0]) % (2 * np.pi))
    cut = shapely.union_all(
        shapely.buffer(shapely.polygons(np.stack((right, floors[..., 2]), axis=2)), 1e-4)
    )
    letters = shapely.union_all(
        [shapely.Polygon(it * (1, -1)) for it in Font.open(bold=False).contours("FJ7")]
    )

    def boxed(shape):
        low, high = np.reshape(shape.bounds, (2, 2))
        return shapely.transform(shape, lambda xy: (xy - low) / (high - low))

    assert boxed(cut).symmetric_difference(boxed(letters)).area < 0.04


def test_weights_follow_from_the_volume(cli):
    result = json.loads(cli("ring --seed 1 -o a.stl --json").out)
    grams = trimesh.load_mesh("a.stl").volume / 1000 * np.array([1.24, 10.36, 15.6])
    assert list(result["weights"].values()) == pytest.approx(grams, abs=0.006)
    assert (result["parts"], result["size"][2]) == (1, 9)


@pytest.mark.parametrize("layout", wrapping_layouts())
@pytest.mark.sweep(keep=2)
def test_openwork_is_one_piece_with_whole_rims(layout):
    width = 14 if layout == "cairo" else 12
    solid = mazesmith.ring(relief="openwork", layout=layout, band_width=width, seed=1)
    mesh = reloaded(solid)
    assert mesh.euler_number < 0
    assert "Wires" in solid.notes[0]
    for z in (0.4, width - 0.4):
        assert len(cross_section(mesh, z).interiors) == 1


@pytest.mark.parametrize("relief", ["raised", "engraved"])
@pytest.mark.parametrize(
    ("layout", "top"), [*((it, None) for it in wrapping_layouts()), ("hex", 52), ("square", 16)]
)
@pytest.mark.sweep(keep=5)
def test_a_pot_needs_no_supports(layout, top, relief):
    size = {"diameter": 32, "height": 24, "top_diameter": top}
    mesh = reloaded(
        mazesmith.cylinder(layout=layout, relief=relief, floor=True, seed=2, **size), genus=0
    )
    assert overhang(mesh) < 0.01
    assert cross_section(mesh, 1).contains(shapely.Point(0, 0))
    assert 2 * radii_at(mesh, 23.999)[1] == pytest.approx(top or 32, abs=0.02)


def test_engraved_walls_are_grooves_and_resin_needs_no_slopes():
    size = {"diameter": 32, "height": 24, "process": "resin", "wall_height": 1, "seed": 2}
    raised, engraved = (mazesmith.cylinder(relief=it, **size) for it in ("raised", "engraved"))
    assert overhang(reloaded(raised)) > 100
    layer = np.pi * (16**2 - 15**2) * 24
    base = np.pi * (15**2 - 13.4**2) * 24
    assert (
        reloaded(raised).volume - base
        < 0.45 * layer
        < 0.55 * layer
        < reloaded(engraved).volume - base
    )


def on_plate(solid, points):
    return (points - solid.maze.layout.bounds.mean(axis=0)) * solid.scale * (1, -1)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_ball_rolls_through_that_maze_and_stays_in(layout):
    solid = mazesmith.plate(**sized(layout, 6, 6), ball=6, verify=True, seed=3)
    maze, mesh, floor = solid.maze, reloaded(solid, genus=0), 3.4
    cells, walls = maze.layout, cross_section(mesh, floor + 3)
    room = shapely.get_parts(shapely.box(-999, -999, 999, 999).difference(walls).buffer(-3))
    (inside,) = (
        it
        for it in room
        if it.distance(shapely.Point(on_plate(solid, cells.centres[maze.start]))) < 1
    )
    assert walls.convex_hull.contains(inside)
    middles = on_plate(solid, cells.midpoints(np.arange(len(cells.walls))))
    assert np.array_equal(shapely.contains_xy(inside, *middles.T), expected_gaps(maze))
    assert [len(cross_section(mesh, floor - depth).interiors) for depth in (0.2, 1.5, 1.9)] == [
        2,
        1,
        0,
    ]
    assert len(solid.proofs) == 2


def test_the_lid_fits_its_seat_and_clears_the_ball(cli):
    assert "a-lid.svg" in cli("plate --layout hex --grid 6x5 --ball 6 --lid -o a.stl -o a.3mf").err
    mesh = trimesh.load_mesh("a.stl")
    (seat,) = cross_section(mesh, mesh.bounds[1, 2] - 1.9).interiors
    left, top, right, bottom = SvgPath(ET.parse("a-lid.svg").find("{*}path").get("d")).bbox()
    play = np.ptp(np.reshape(seat.bounds, (2, 2)), axis=0) - (right - left, bottom - top)
    assert play == pytest.approx(0.4, abs=0.1)
    assert mesh.bounds[1, 2] - 2 - 3.4 > 6.3


def test_a_plate_of_a_word_or_a_text_maze_is_one_piece():
    reloaded(mazesmith.plate(text="Hi", seed=1), genus=0)
    Path("a.txt").write_text("S.#.\n#...\n.#.G\n")
    mesh = reloaded(mazesmith.plate(maze="a.txt", ball=6, width=60, verify=True), genus=0)
    assert mesh.extents[0] == pytest.approx(60, abs=0.02)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda solid: solid + Manifold.cube((99, 1, 6), True).translate((0, 0, 5)), "can't reach"),
        (lambda solid: solid - Manifold.cube((16, 16, 9)).translate((-8, -8, 3.5)), "pass a wall"),
        (lambda solid: solid.trim_by_plane((0, 0, -1), -6), "can leave"),
    ],
)
def test_the_plates_proof_can_fail(cli, monkeypatch, spoil, words):
    finished = relief.finished
    monkeypatch.setattr(relief, "finished", lambda it, genus: finished(spoil(it), None))
    status, _, err = cli("plate --grid 4x4 --ball 6 --verify --seed 1 -o a.stl")
    assert (status, list(Path().iterdir())) == (1, [])
    assert words in err


@pytest.mark.parametrize(
    ("layout", "nubs"), [("square", 1), ("square", 3), ("hex", 2), ("triangle", 2)]
)
@pytest.mark.sweep(keep=0)
def test_a_box_prints_without_supports_and_opens_by_its_solution(layout, nubs):
    solid = mazesmith.box(layout=layout, nubs=nubs, inner_height=44, verify=True, seed=1)
    mesh = reloaded(solid, genus=0, bodies=2)
    assert overhang(mesh) < 0.01
    container, sleeve = sorted(mesh.split(), key=lambda part: part.centroid[0])
    assert container.bounds[0, 2] == sleeve.bounds[0, 2] == 0
    assert container.bounds[1, 0] < sleeve.bounds[0, 0]
    radius = solid.recipe.get("inner_diameter", 30) / 2  # which grows, for a puzzle of hexagons
    assert radius <= radii_at(container, 20)[0] < radius + 0.015
    floor = (as_manifold(container) ^ Manifold.cube((1, 1, 99))).bounding_box()[5]
    assert container.bounds[1, 2] - floor == pytest.approx(44)
    assert len(solid.proofs) == 2


def test_a_shut_box_must_be_twisted_over_its_click_and_then_solved():
    """A search over every position of the sleeve, which knows nothing of the maze."""
    solid = mazesmith.box(inner_diameter=20, fit_test=True, assembled=True, seed=1)
    parts = sorted(reloaded(solid, bodies=2).split(), key=lambda part: part.bounds[0, 2])
    container, sleeve = map(as_manifold, parts)
    assert container.min_gap(sleeve, 1) > 0.1

    def overlap(turn, lift):
        return (
            container ^ sleeve.rotate((0, 0, 1.5 * turn)).translate((0, 0, 0.4 * lift))
        ).volume()

    def comes_off(force):
        seen, waiting = {(0, 0)}, [(0, 0)]
        while waiting:
            turn, lift = waiting.pop()
            if 0.4 * lift > 17:
                return True
            for at in (
                (turn, lift - 1),
                ((turn - 1) % 120, lift),
                ((turn + 1) % 120, lift),
                (turn, lift + 1),
            ):
                if at not in seen and overlap(*at) < force:
                    waiting.append(at)
                seen.add(at)
        return False

    assert (comes_off(force=0.001), comes_off(force=0.3)) == (False, True)
    assert overlap(0, 5) > 5


def test_a_single_nub_clicks_even_if_the_sleeve_is_shifted_sideways():
    solid = mazesmith.box(nubs=1, fit_test=True, assembled=True, seed=1)
    parts = sorted(reloaded(solid, bodies=2).split(), key=lambda part: part.bounds[0, 2])
    container, sleeve = map(as_manifold, parts)
    x, y, _ = min(parts[1].vertices, key=lambda it: np.hypot(*it[:2]))
    shifted = sleeve.translate((*(0.39 * np.array([x, y]) / np.hypot(x, y)), 0))
    overlaps = [(container ^ shifted.rotate((0, 0, turn))).volume() for turn in range(15)]
    assert overlaps[0] < 1e-3 < 0.03 < max(overlaps) < 0.3
    assert overlaps[-1] < 1e-3


@pytest.mark.parametrize(("diameter", "nubs"), [(4, 1), (7, 2)])
def test_the_nubs_of_a_slim_box_neither_bind_nor_lift_off_the_sleeve(diameter, nubs):
    sizes = {"inner_diameter": diameter, "inner_height": 25, "clearance": 0.15, "grid": "4x2"}
    reloaded(mazesmith.box(**sizes, nubs=nubs, verify=True, seed=1), genus=0, bodies=2)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("forms.box.options._CLICKS", {"normal": -0.2}, "click is missing"),
        ("forms.box.grooves._BESIDE_A_PARKED_NUB", -0.45, "jams"),
        ("forms.box.options._AGAINST_TIPPING", 0, "tipped off"),
    ],
)
def test_the_boxs_proof_can_fail(cli, monkeypatch, name, value, words):
    monkeypatch.setattr(f"mazesmith.export.solid.{name}", value)
    status, _, err = cli("box --fit-test --nubs 1 --verify --seed 1 -o a.stl")
    assert (status, words in err) == (1, True)


SURFACES = [
    ("torus", "square"),
    ("torus", "hex"),
    ("mobius", "square"),
    ("mobius", "triangle"),
    ("cube", "square"),
    ("sphere", "square"),
]


@pytest.mark.parametrize(("shape", "layout"), SURFACES)
@pytest.mark.sweep(keep=2)
def test_one_maze_covers_the_whole_surface(shape, layout):
    solid = mazesmith.surface(shape, layout=layout, diameter=70, cell_size=5.5, seed=1)
    maze, mesh = solid.maze, reloaded(solid, genus=int(shape in ("torus", "mobius")))
    assert_perfect(maze)
    assert not maze.standing[maze.layout.seams].all()
    assert mesh.bounds[0, 2] == 0
    assert 62 < mesh.extents.max() < 70.01
    # The walls of a perfect maze are one piece. The two marks stand apart.
    mazesmith.save(solid, "a.stl", "a.json", multi_material="black,gold")
    assert trimesh.load_mesh("a-walls.stl").body_count == 2 + 1
    assert np.array_equal(mazesmith.load("a.json").standing, maze.standing)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.sweep(keep=3)
def test_every_algorithm_on_a_closed_surface(algorithm):
    for shape, grid in (("cube", "3x3"), ("torus", "12x4")):
        assert_perfect(mazesmith.surface(shape, grid=grid, algorithm=algorithm, seed=1).maze)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("ring --process fdm --wall-width 0.7", "--wall-width 0.8"),
        ("ring --process cast --relief openwork --wall-width 0.8", "--wall-width 0.9"),
        ("ring --process cast --inscription A --base-thickness 1", "--base-thickness 1.3"),
        ("surface sphere --process fdm --diameter 30 --wall-width 1", "--wall-width 1.15"),
        ("plate --grid 4x4 --ball 6 --cell-size 7", "--cell-size 8"),
        ("plate --grid 4x4 --ball 6 --lid --wall-height 5", "--wall-height 6.3"),
        ("plate --grid 2x2 --ball 25.4 --wall-height 9", "--wall-height 16"),
        ("box --cell-size 3", "--cell-size 4.7"),
        ("ring --layout hex --process fdm --cell-size 1", "--cell-size 2.1"),
        ("surface cube --diameter 13 --cell-size 1", "--cell-size 1.5"),
        ("surface torus --diameter 20", "--diameter 24"),
        ("surface torus --grid 8x4 --band-width 50", "--band-width 32"),
        ("box --fit-test --layout cairo", "--layout square"),
    ],
)
def test_a_refusal_names_a_value_that_works(cli, line, advice):
    status, _, err = cli(f"{line} --seed 1 -o a.stl")
    assert (status, advice in err) == (2, True), err
    assert cli(f"{' '.join(line.split()[:-2])} {advice} --seed 1 -o a.stl").status == 0


@pytest.mark.parametrize("seed", [*range(5), 27])
@pytest.mark.sweep(keep=1)
def test_a_slice_of_the_sweep(seed):
    file = Path(__file__).parents[3] / "benchmarks" / "soundness.py"
    sweep = importlib.util.module_from_spec(
        spec := importlib.util.spec_from_file_location("sweep", file)
    )
    spec.loader.exec_module(sweep)
    assert sweep.outcome(seed) == "sound"


def test_an_inscription_can_be_proofread_and_may_have_a_heart():
    ring = mazesmith.ring(inscription="A \u2665\ufe0f T", process="cast", seed=1)
    reloaded(ring, genus=1)
    assert [it.name for it in mazesmith.save(ring, "a.svg")] == ["a.svg", "a-inscription.svg"]
    words = ring.inscription.layers[1].strokes
    assert len(words) == 4  # the A has a hole
    assert np.ptp(words.points[:, 1]) == pytest.approx(ring.dimensions["inscription_height"])


@pytest.mark.parametrize(("has_skirt", "holds"), [(True, True), (False, False)])
def test_a_sleeve_with_one_nub_jams_when_it_is_tilted(monkeypatch, has_skirt, holds):
    """In three dimensions, and with no nub: the bore alone must stop it turning over."""
    if not has_skirt:
        monkeypatch.setattr("mazesmith.export.solid.forms.box.options._AGAINST_TIPPING", 0)
    solid = mazesmith.box(nubs=1, fit_test=True, assembled=True, seed=1)
    container, sleeve = (trimesh.Trimesh(*it.mesh) for it in solid.parts)
    nub = sleeve.vertices[np.hypot(*sleeve.vertices[:, :2].T) < 17][:, 2].mean()
    rim = container.bounds[1, 2]
    bore = as_manifold(sleeve) - Manifold.cylinder(99, 18.15, quality=200)
    bore = bore.translate((-18, 0, -nub))

    def least_overlap(tilt):
        tilted = bore.rotate((0, tilt, 0))
        places = ((18 + shift, 0, rim - 2.7) for shift in np.linspace(-2, 2, 41))
        return min((as_manifold(container) ^ tilted.translate(it)).volume() for it in places)

    assert (max(map(least_overlap, range(0, 24, 4))) > 1) == holds


@pytest.mark.parametrize("seed", [3, 5])
@pytest.mark.sweep(keep=1)
def test_a_mobius_strip_does_not_cut_itself(seed):
    assert pierced_faces(reloaded(mazesmith.surface("mobius", seed=seed))) == 0


def test_the_sweep_and_the_check_both_see_a_strip_that_cuts_itself(monkeypatch):
    monkeypatch.setattr("mazesmith.export.solid.mesh.soundness.crossing_faces", lambda *_: [])
    mesh = reloaded(mazesmith.surface("mobius", seed=3))
    monkeypatch.setattr("mazesmith.export.solid.mesh.soundness.crossing_faces", crossing_faces)
    assert pierced_faces(mesh) > 0
    assert "cuts itself" in mazesmith.check("solid.stl").faults[0]


LONG = "Forever and always, my own dearest Annabel"


@pytest.mark.parametrize(
    ("form", "options", "words"),
    [
        ("ring", {"process": "cast", "band_width": 6, "inscription": LONG}, "Give fewer letters"),
        ("ring", {"process": "cast", "inscription": "Ada"}, None),
        ("ring", {"process": "fdm", "wall_height": 2}, "ledges of 2 mm"),
        ("ring", {"goal": "centre"}, None),
        ("ring", {"via": "centre"}, "round a mark narrows to"),
        (
            "plate",
            {"layout": "polar", "rings": 6, "width": 30, "process": "cast"}
            | {"wall_width": 1.2, "wall_height": 3},
            "0.34 mm are 3 mm deep",
        ),
        ("plate", {"layout": "polar", "width": 30, "process": "cast"}, None),
        ("cylinder", {"diameter": 30, "height": 20, "layout": "hex"}, None),
        ("surface", {"shape": "sphere", "diameter": 25}, "Print it with supports"),
        ("box", {"fit_test": True, "inner_height": 70}, "--inner-height changes nothing"),
        ("box", {"fit_test": True, "assembled": True}, None),
    ],
)
def test_the_run_says_what_the_process_may_spoil(form, options, words):
    notes = getattr(mazesmith, form)(seed=1, **options).notes
    assert words in " ".join(notes) if words else notes == ()


def test_the_islands_of_openwork_are_those_that_a_slicer_meets():
    solid = mazesmith.cylinder(relief="openwork", diameter=40, height=30, seed=1)
    layers = [as_manifold(solid.mesh).slice(z) for z in np.arange(0.1, 30, 0.2)]
    aloft = [
        it for low, high in pairwise(layers) for it in high.decompose() if (it ^ low).is_empty()
    ]
    assert f"{len(aloft)} islands would start in mid-air" in solid.notes[-1]


@pytest.mark.parametrize(("size", "letters"), [("UK-Z", 25), ("UK-Z+1", 26), ("uk z+2½", 27.5)])
def test_british_sizes_go_on_past_z(size, letters):
    diameter = mazesmith.ring(ring_size=size, band_width=5).dimensions["inner_diameter"]
    assert diameter == pytest.approx((37.5 + 1.25 * letters) / np.pi)


def test_advice_on_an_inscription_names_what_holds_it_back():
    def notes(words, **options):
        return " ".join(mazesmith.ring(process="cast", inscription=words, seed=1, **options).notes)

    assert "Give fewer letters" in notes("Not all those who wander are lost, Ada", band_width=6)
    assert "--band-width" in notes("Björn, gaze", band_width=3)


def test_hairlines_in_an_inscription_bring_a_note():
    letter = shapely.box(0, 0, 0.6, 3) | shapely.box(0, 0, 3, 0.2)
    (note,) = lettering_notes(PROCESSES["cast"], letter, "")
    assert note.startswith("21% of the lettering is finer")


def test_a_tight_sleeve_brings_a_note():
    assert "may bind" in mazesmith.box(clearance=0.2, inner_height=32, seed=1).notes[0]


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize("width", [3, 3.5, 4])
def test_a_slim_band_has_whole_rims_and_marks_that_can_be_cast(width):
    ring = mazesmith.ring(band_width=width, profile="court", process="cast", seed=3)
    assert (ring.maze.doors, list(ring.notes)) == ((None, None), [])


def test_a_hard_ball_cylinder_grows_or_says_that_it_is_easier():
    maze = mazesmith.cylinder(ball=8, difficulty="hard", seed=5).maze
    assert maze.cells >= 120
    assert mazesmith.stats(maze).wrong_moves >= 12
    small = mazesmith.cylinder(ball=8, difficulty="hard", diameter=60, height=80, seed=5)
    assert any("too few" in note for note in small.notes)


def test_a_narrow_initial_stands_in_a_round_maze():
    assert mazesmith.ring(text="J", process="cast", seed=1).maze.layout.plaque.text == "J"


def test_a_name_breaks_at_its_hyphen():
    maze = mazesmith.make(plaque="Maximilian-Alexander", grid="14x14", seed=1)
    assert maze.layout.plaque.letters.bounds[3] - maze.layout.plaque.letters.bounds[1] > 2
