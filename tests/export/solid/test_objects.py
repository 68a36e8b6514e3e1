"""Finished objects, measured on their meshes as a reader gets them."""

import json
import math
import pickle
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
import trimesh
from judges import as_manifold, cross_section, page_text, reloaded
from PIL import Image

import mazesmith

SMALL_BOX = {"inner_diameter": 20, "inner_height": 30, "seed": 1}


def parts_of(solid):
    return [as_manifold(it.mesh) for it in solid.parts]


def radii(mesh, z):
    return np.hypot(*shapely.get_coordinates(cross_section(mesh, z)).T)


def overhang(mesh):
    hangs = mesh.face_normals[:, 2] < -math.sin(math.radians(46))
    return mesh.area_faces[hangs & (mesh.triangles_center[:, 2] > 0.3)].sum()


@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.sweep(keep=0)
def test_a_nested_box_is_proven_at_every_stage(inside):
    box = mazesmith.box(parts=3, inside=inside, verify=True, **SMALL_BOX)
    assert [it.name for it in box.parts] == ["container", "part-2", "sleeve"]
    assert [it[:8] for it in box.proofs] == ["Stage 1:"] * 2 + ["Stage 2:"] * 2
    assert overhang(reloaded(box, genus=0, bodies=3)) < 0.01
    first, second = (it.maze for it in box.guides)
    assert first.recipe["seed"] != second.recipe["seed"]
    again = mazesmith.box(**box.recipe | {"verify": False})
    assert np.array_equal(again.mesh.vertices, pickle.loads(pickle.dumps(box)).mesh.vertices)


@pytest.mark.parametrize("inside", [False, True])
def test_the_steps_in_words_open_the_box(inside):
    """They are played on the shut mesh, as a reader would: the sleeve is on top."""
    box = mazesmith.box(assembled=True, inside=inside, click="none", **SMALL_BOX)
    container, sleeve = parts_of(box)
    way = box.guides[0]
    turn, lift, most = 0.0, 0.0, 0.0
    step_angle, step_height = 360 / 2 / way.maze.recipe["grid"][0], way.scale[1]
    for step in way.steps[:-1]:
        amount = float(re.search(r"\d+", step)[0])
        if step.startswith("Turn"):
            exact = step_angle * round(amount / step_angle) if turn else amount
            turn += exact * (1 if "anticlockwise" in step else -1)
        else:
            exact = step_height * round(amount / step_height) if lift else amount
            lift += exact * (1 if step.startswith("Pull") else -1)
        most = max(most, (container ^ sleeve.rotate((0, 0, turn)).translate((0, 0, lift))).volume())
    assert most < 2.5  # the words are rounded to whole mm and degrees
    for more in range(0, 40, 2):
        assert (
            container ^ sleeve.rotate((0, 0, turn)).translate((0, 0, lift + more))
        ).volume() < 2.5
    wrong_way = sleeve.rotate((0, 0, -float(re.search(r"\d+", way.steps[0])[0])))
    assert (container ^ wrong_way).volume() > 5


def test_a_gift_sheet_has_every_stage(cli):
    flags = "--parts 3 --inner-diameter 20 --inner-height 34 --seed 1 --title"
    assert cli(f"box -o a.pdf --key {flags}", "For <Jo>").status == 0
    (sheet,) = pdfium.PdfDocument("a.pdf")
    text = page_text(sheet)
    assert re.search(
        r"For <Jo>.*sleeve off part 2.*1\. Turn anti.*part 2 off the container", text, re.S
    )
    assert text.count("Pull it off.") == 2


@pytest.mark.parametrize(("outside", "corners"), [("round", 0), (4, 4), (7, 7)])
def test_the_outside_has_its_shape(outside, corners):
    box = mazesmith.box(outside=outside, assembled=True, **SMALL_BOX)
    outline = cross_section(trimesh.Trimesh(*box.parts[1].mesh), 25).exterior
    if corners:
        assert len(shapely.simplify(outline, 1.5).coords) - 1 in (corners, corners + 1)
    else:
        assert np.ptp(np.hypot(*np.array(outline.coords).T)) < 0.02
    assert ("out of line" in " ".join(box.notes)) == (outside == 7)


def test_a_firmer_click_stands_more_in_the_way():
    def overlap(click):
        container, sleeve = parts_of(
            mazesmith.box(click=click, fit_test=True, assembled=True, seed=1)
        )
        return (container ^ sleeve.rotate((0, 0, 6))).volume()

    assert 0 == overlap("none") < overlap("light") < overlap(None) < overlap("0.35")


def test_words_and_an_emblem_are_engraved_or_inlaid(heart):
    plain = mazesmith.box(outside="round", **SMALL_BOX)
    box = mazesmith.box(outside="round", emblem=heart, inscription="L", side_text="Jo", **SMALL_BOX)
    mazesmith.save(box, "a.stl", multi_material="black,gold")
    inlay, sleeve = (trimesh.load_mesh(f"a-{it}.stl") for it in ("inlay", "sleeve"))
    assert inlay.is_volume and inlay.volume > 20
    assert inlay.volume + sleeve.volume == pytest.approx(plain.parts[1].mesh.volume, abs=0.5)
    # Seen from beyond the end, the L's foot points right.
    pieces = shapely.get_parts(cross_section(inlay, 0.2))
    letter = max(pieces, key=lambda it: it.centroid.x)
    low, high = np.reshape(letter.bounds, (2, 2))
    assert letter.centroid.x > (low[0] + high[0]) / 2 and letter.centroid.y > (low[1] + high[1]) / 2


@pytest.mark.parametrize("relief", ["raised", "openwork"])
def test_no_edge_of_a_ring_that_a_finger_meets_is_sharp(relief):
    mesh = reloaded(mazesmith.ring(relief=relief, no_doors=True, seed=1))
    ends = np.hypot(*mesh.vertices[mesh.face_adjacency_edges, :2].T).T
    lengths = np.linalg.norm(np.diff(mesh.vertices[mesh.face_adjacency_edges], axis=1), axis=2)[
        :, 0
    ]
    is_exposed = (ends.max(axis=1) < ends.min() + 0.1) | (ends.min(axis=1) > ends.max() - 0.1)
    is_sharp = mesh.face_adjacency_convex & (np.degrees(mesh.face_adjacency_angles) > 60)
    assert lengths[is_exposed & is_sharp].sum() < 0.002 * lengths[is_exposed].sum()
    for z in (0.4, mesh.extents[2] - 0.4):  # both rims are whole
        assert cross_section(mesh, z).exterior.distance(shapely.Point(0, 0)) > 10.3


def test_a_court_ring_is_curved_inside_and_out():
    mesh = reloaded(mazesmith.ring(profile="court", seed=1), genus=1)
    edge, middle = radii(mesh, 0.5), radii(mesh, 4.5)
    assert edge.min() > middle.min() + 0.15 and edge.max() < middle.max() - 0.28


def test_a_ring_allows_for_shrinkage_and_polish(cli):
    flags = "ring --ring-size 18mm --process cast --seed 1 -o a.stl --json"
    plain, made = (
        json.loads(cli(f"{flags} {it}").out) for it in ("", "--shrinkage 2% --polish 0.1")
    )
    assert (made["inner_diameter"], made["cells"]) == (18, plain["cells"])
    assert made["modelled_inner_diameter"] == pytest.approx(17.8 / 0.98, abs=0.001)
    mesh = trimesh.load_mesh("a.stl")
    assert 2 * radii(mesh, 4.5).min() == pytest.approx(17.8 / 0.98, abs=0.03)
    assert mesh.extents[2] == pytest.approx(9.2 / 0.98, abs=0.001)


def test_an_inscription_has_the_size_that_is_asked_for():
    ring = mazesmith.ring(inscription="ADA", inscription_size=2.5, seed=1)
    assert ring.dimensions["inscription_height"] == pytest.approx(2.5)
    with pytest.raises(mazesmith.OptionError, match=r"inscription_size=7.[12]` or less"):
        mazesmith.ring(inscription="ADA", inscription_size=8, seed=1)


@pytest.mark.sweep(keep=0)
def test_a_spinners_band_is_loose_and_proven(monkeypatch):
    spinner = mazesmith.ring(spinner=True, verify=True, seed=1)
    ring, band = parts_of(spinner)
    assert ring.min_gap(band, 1) == pytest.approx(0.3, abs=0.03)
    assert len(spinner.proofs) == 3
    monkeypatch.setattr("mazesmith.export.solid.forms.ring.spinner._HOLD", -0.1)
    with pytest.raises(mazesmith.MazeError, match="worked over a wall"):
        mazesmith.ring(spinner=True, verify=True, seed=1)


def test_a_material_gives_the_weight_and_the_look():
    plate = mazesmith.plate(grid="3x3", material="bronze", seed=1)
    assert plate.weights == {"bronze": pytest.approx(plate.mesh.volume * 8.8e-3)}
    mazesmith.save(mazesmith.plate(grid="3x3", material="pla", seed=1), "a.png")
    pixels = np.asarray(Image.open("a.png")).reshape(-1, 3).astype(int)
    blue = np.sort(pixels[pixels[:, 2] > pixels[:, 0] + 20, 2])
    assert len(blue) > 0.3 * len(pixels)
    assert np.median(blue) < 0.72 * blue[int(0.95 * len(blue))]  # most is floor, and darker


@pytest.mark.parametrize(
    ("options", "genus", "thickest"),
    [
        ({"layout": "polar", "width": 30, "process": "cast", "hole": 3}, 1, 3),
        ({"text": "Ada", "width": 60, "hole": 4}, 1, 4),
        ({"outline": "heart", "width": 40, "border": "smooth"}, 0, 4),
        ({"outline": "star", "width": 50, "relief": "engraved", "hole": 3}, 1, 4),
        ({"layout": "hex", "width": 35, "relief": "openwork", "hole": 3}, None, 4),
    ],
)
def test_a_small_plate_follows_from_its_width(options, genus, thickest):
    plate = mazesmith.plate(seed=1, **options)
    mesh = reloaded(plate, genus)
    assert mesh.extents[0] == pytest.approx(options["width"], abs=0.3)
    assert mesh.extents[2] < thickest
    assert not [it for it in plate.notes if "pieces" not in it and "Wires" not in it]
    assert mazesmith.plate(**plate.recipe).mesh.volume == plate.mesh.volume
    if genus:
        outline = cross_section(mesh, 0.2)
        hole = shapely.Polygon(outline.interiors[0])
        assert hole.area == pytest.approx(math.pi * options["hole"] ** 2 / 4, rel=0.04)
        assert hole.distance(outline.exterior) > 1.3
        if options.get("layout") == "polar":  # the loop joins the wall, at its full height
            (top,) = [
                it
                for it in shapely.get_parts(cross_section(mesh, mesh.extents[2] - 0.1))
                if it.distance(hole) < 0.1
            ]
            assert top.bounds[1] < 0 and hole.distance(top.exterior) > 1.3


def test_a_plate_that_was_good_keeps_its_cells_and_sizes():
    plate = mazesmith.plate(width=80, seed=1)
    assert (plate.maze.cells, plate.wall_width) == (144, 1.2)
    assert plate.mesh.size[2] == pytest.approx(4.6)


@pytest.mark.sweep(keep=0)
def test_advice_on_a_plates_width_works():
    with pytest.raises(mazesmith.OptionError) as refusal:
        mazesmith.plate(text="Annabel", width=40, seed=1)
    mazesmith.plate(text="Annabel", width=re.search(r"width=(\d+)", str(refusal.value))[1], seed=1)


def test_a_plates_inscription_reads_from_behind():
    mesh = reloaded(mazesmith.plate(grid="6x6", inscription="L", seed=1), genus=0)
    letter = shapely.Polygon(cross_section(mesh, 0.1).interiors[0])
    low, high = np.reshape(letter.bounds, (2, 2))
    assert letter.centroid.x > (low[0] + high[0]) / 2 and letter.centroid.y < (low[1] + high[1]) / 2


@pytest.mark.parametrize(("outline", "fullest"), [("star", 0.8), ("heart", 0.98)])
def test_a_lid_follows_the_outline(outline, fullest):
    plate = mazesmith.plate(outline=outline, width=80, ball=5, lid=True, seed=1)
    sheet = shapely.Polygon(plate.cutouts["lid"].layers[0].strokes.points)
    assert sheet.area < fullest * sheet.convex_hull.area


@pytest.mark.sweep(keep=0)
def test_a_printed_lid_shows_the_ball_and_keeps_it_in(monkeypatch):
    options = {"layout": "polar", "rings": 3, "ball": 6, "printed_lid": True, "verify": True}
    plate = mazesmith.plate(seed=1, **options)
    assert overhang(reloaded(plate, bodies=2)) < 0.01
    roof = cross_section(trimesh.Trimesh(*plate.parts[1].mesh), 0.5)
    slots = shapely.polygons(list(roof.interiors))
    assert shapely.area(slots).sum() > 0.2 * roof.area
    assert shapely.is_empty(shapely.buffer(slots, -2.8)).all()
    monkeypatch.setattr("mazesmith.export.solid.forms.plate.snap_lid._GRIP", 0.01)
    with pytest.raises(mazesmith.MazeError, match="falls off"):
        mazesmith.plate(seed=1, **options)


def test_a_bangle_and_a_roller_have_their_bores():
    bangle = reloaded(mazesmith.cylinder(inner_diameter=62, height=14, profile="court", seed=1), 1)
    assert 2 * radii(bangle, 7).min() == pytest.approx(62, abs=0.03)
    roller = reloaded(mazesmith.cylinder(inner_diameter=8, diameter=30, height=20, seed=1), 1)
    assert (2 * radii(roller, 7).min(), roller.extents[0]) == pytest.approx((8, 30), abs=0.04)


def test_a_vase_has_its_curve_even_cells_and_no_overhang():
    vase = mazesmith.cylinder(silhouette="34,56,44,26", height=75, floor_hole=6, seed=1)
    mesh = reloaded(vase, genus=1)
    # The foot leans far out, so the walls there are lower.
    for z, diameter in ((0.3, 33.2), (25, 56), (74.7, 26)):
        assert 2 * radii(mesh, z).max() == pytest.approx(diameter, abs=0.5)
    assert 2 * radii(mesh, 0.5).min() == pytest.approx(6, abs=0.05)
    assert overhang(mesh) < 0.01 and vase.notes == ()
    counts = np.bincount(vase.maze.layout.positions[:, 0])[::-1]
    girths = [radii(mesh, 75 * (row + 0.5) / len(counts)).max() for row in range(len(counts))]
    widths = np.divide(girths, counts)
    assert widths.max() < 1.5 * widths.min()
    assert mazesmith.cylinder(**vase.recipe).mesh.volume == vase.mesh.volume


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("box --parts 6", "from 2 to 5"),
        ("box --outside 2", "round, fluted"),
        ("box --click 3", "from 0 to 0.4"),
        ("box --parts 3 --fit-test", "--fit-test"),
        ("box --emblem none.png", "none.png"),
        ("box --inscription Pneumonoultramicroscopicsilicovolcanoconiosis", "too fine to engrave"),
        ("ring --shrinkage 0.02", "a percentage"),
        ("ring --spinner --profile court", "raised walls of one height"),
        ("ring --verify", "Give --spinner"),
        ("plate --relief openwork --ball 5", "walls on a base"),
        ("plate --printed-lid", "goes with --ball"),
        ("cylinder --silhouette 30,90 --height 30", "--height 37 or more"),
        ("cylinder --silhouette 30", "from 2 to 50 diameters"),
        ("cylinder --floor-hole 58", "leaves no floor"),
        ("cylinder --inner-diameter 30 --diameter 31", "Give --diameter 34"),
    ],
)
def test_what_cannot_be_made_is_refused(cli, command, words):
    status, _, err = cli(f"{command} -o a.stl")
    assert (status, Path("a.stl").exists()) == (2, False)
    assert words in err


def test_openwork_wires_are_thick_enough_for_fdm_by_default():
    size = {"diameter": 24, "height": 14, "relief": "openwork", "seed": 1}
    plain, named = (mazesmith.cylinder(process=it, **size).mesh.volume for it in (None, "fdm"))
    assert plain == named
