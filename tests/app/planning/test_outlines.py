"""A maze keeps its shape, its letters and its plaque."""

import json
from pathlib import Path

import numpy as np
import ordinary
import pytest
import shapely
import svgelements
import trimesh
from PIL import Image, ImageDraw

import mazesmith
from mazesmith.shapes.masks.lettering import text_ink
from mazesmith.shapes.outlines.table import corners_of


def overlap(area, shape):
    """Intersection over union, at the scale and place at which the two agree best."""
    from scipy.optimize import minimize

    def unit(polygon):
        middle = shapely.get_coordinates(polygon.centroid)
        return shapely.transform(polygon, lambda xy: (xy - middle) / polygon.area**0.5)

    area, shape = unit(area), unit(shape)

    def loss(move):
        moved = shapely.transform(shape, lambda xy: xy * (1 + move[2]) + move[:2])
        return -area.intersection(moved).area / area.union(moved).area

    return -minimize(loss, np.zeros(3), method="Powell", options={"maxfev": 60}).fun


def seen_from_above(solid):
    mesh = solid.parts[0].mesh
    section = trimesh.Trimesh(mesh.vertices, mesh.faces).section((0, 0, 1), (0, 0, 0.1))
    largest = max(
        (shapely.Polygon(ring[:, :2]) for ring in section.discrete), key=lambda it: it.area
    )
    return shapely.transform(largest, lambda xy: xy * (1, -1))


def cut_out(file):
    (path,) = (it for it in svgelements.SVG.parse(file).elements() if it.id == "cut")
    rings = [[(it.end.x, it.end.y) for it in part] for part in path.as_subpaths()]
    return max(map(shapely.Polygon, rings), key=lambda it: it.area)


@pytest.mark.parametrize("layout", ordinary.LAYOUTS)
@pytest.mark.parametrize(
    "options",
    [
        {"outline": "heart", "ball": 6},
        {"outline": "heart", "ball": 6, "lid": True},
        {"outline": "star", "ball": 4.76, "printed_lid": True},
        {"outline": "star", "width": 50},
        {"outline": "cat", "width": 80, "relief": "engraved"},
        {"outline": "hexagon", "ball": 6, "levels": 2},
        {"outline": "circle", "width": 30},
    ],
    ids=str,
)
@pytest.mark.sweep(keep=2)
def test_a_plate_has_its_shapes_own_outline(layout, options):
    solid = mazesmith.plate(layout=layout, seed=2, verify="ball" in options, **options)
    assert overlap(seen_from_above(solid), shapely.Polygon(corners_of(options["outline"]))) >= 0.92


@pytest.mark.parametrize("layout", ordinary.LAYOUTS)
@pytest.mark.parametrize("flags", ["--outline heart --ball 6", "--outline star", "--outline duck"])
@pytest.mark.sweep(keep=4)
def test_a_laser_cuts_its_shapes_own_outline(cli, layout, flags):
    assert cli(f"make --machine laser --layout {layout} {flags} --seed 2 -o a.svg").status == 0
    assert overlap(cut_out("a-base.svg"), shapely.Polygon(corners_of(flags.split()[1]))) >= 0.92


def test_the_measure_of_overlap_fails_a_stepped_outline():
    solid = mazesmith.plate(layout="polar", outline="heart", rings=3, border="stepped", seed=1)
    assert overlap(seen_from_above(solid), shapely.Polygon(corners_of("heart"))) < 0.9


def test_a_mask_on_a_plate_has_its_own_outline():
    ordinary.draw_house("house.png")
    ink = shapely.Polygon(
        [(20, 190), (200, 30), (380, 190), (330, 190), (330, 380), (70, 380), (70, 190)]
    )
    house = ink.union(shapely.box(270, 50, 320, 150)).difference(shapely.box(165, 270, 235, 380))
    solid = mazesmith.plate(mask="house.png", layout="hex", width=80, seed=1)
    assert overlap(seen_from_above(solid), house) >= 0.92


def sealed_pockets(maze):
    """Count the areas of floor that walls of the usual width cut off from the rest."""
    floor = shapely.union_all(shapely.buffer(maze.polygons(), 1e-3))
    areas = shapely.area(shapely.get_parts(floor.difference(maze.walls().buffer(0.05))))
    return int(np.sum(areas > 0.01)) - 1


@pytest.mark.parametrize("layout", ordinary.LAYOUTS)
@pytest.mark.parametrize(
    "options",
    [
        {"text": "40", "route": "tour", "braid": 0.2},
        {"outline": "fish", "border": "exact"},
        {"outline": "rabbit", "border": "smooth"},
        {"artwork": "cat"},
    ],
    ids=str,
)
@pytest.mark.sweep(keep=5)
def test_a_smooth_border_leaves_no_sealed_pockets(layout, options):
    assert sealed_pockets(mazesmith.make(layout=layout, seed=219, **options)) == 0


@pytest.mark.parametrize(
    ("options", "is_lost"),
    [
        ({"outline": "circle", "layout": "polar", "rings": 2}, False),
        ({"outline": "circle", "grid": "8x8"}, False),
        ({"outline": "heart", "grid": "14x14"}, False),
        ({"outline": "star", "grid": "7x7", "border": "exact"}, False),
        ({"outline": "star", "grid": "7x7"}, True),
        ({"mask": "house.png", "grid": "6x6", "layout": "hex"}, True),
        ({"mask": "house.png", "grid": "9x9", "layout": "voronoi"}, True),
        ({"mask": "house.png", "grid": "20x20"}, False),
    ],
    ids=str,
)
def test_a_shape_is_said_to_be_lost_when_it_is(options, is_lost):
    ordinary.draw_house("house.png")
    notes = mazesmith.make(**options, seed=1).notes
    assert any("is lost" in note for note in notes) == is_lost


@pytest.mark.parametrize("text", ["Li", "LI", "Lil", "EL", "rn"])
def test_bold_letters_are_joined_only_below_the_line(text):
    ink = text_ink(text, None, False, is_bold=True)
    left, _, right, bottom = ink.region.bounds
    tallest = min(shapely.MultiLineString(letter).bounds[1] for letter in ink.letters)
    baseline = max(shapely.MultiLineString(letter).bounds[3] for letter in ink.letters)
    above = ink.region.intersection(shapely.box(left, tallest, right, baseline))
    assert len(shapely.get_parts(above)) == len(text)
    legs = ink.region.intersection(shapely.box(left, baseline + 9, right, baseline + 10))
    assert shapely.area(shapely.get_parts(legs)).max() < 1.6 * ink.stroke < bottom - baseline + 99


@pytest.mark.parametrize("layout", ordinary.LAYOUTS)
@pytest.mark.parametrize("outline", [None, "heart", "star"])
@pytest.mark.sweep(keep=7)
def test_a_plaque_stands_in_a_clearing_that_the_maze_goes_round(layout, outline):
    maze = mazesmith.make(plaque="Anne Marie", layout=layout, outline=outline, seed=1)
    floor = shapely.union_all(shapely.buffer(maze.polygons(), 1e-3))
    letters = maze.layout.plaque.letters
    assert floor.geom_type == "Polygon"
    assert any(shapely.Polygon(hole).contains(letters.convex_hull) for hole in floor.interiors)
    assert floor.distance(letters) > 0.15
    assert letters.bounds[2] - letters.bounds[0] > 0.2 * (floor.bounds[2] - floor.bounds[0])
    assert mazesmith.stats(maze).loops == 0
    doors = shapely.points(
        maze.layout.midpoints(np.array(maze.doors)[np.not_equal(maze.doors, None)].astype(int))
    )
    assert shapely.distance(floor.exterior, doors).max() < 0.01


@pytest.mark.parametrize(
    ("flags", "file"),
    [("", "a.svg"), ("--machine plotter", "a.svg"), ("--machine laser", "a-base.svg")],
)
def test_a_plaque_is_drawn_and_saved(cli, flags, file):
    cli(f"make --plaque Zoë --seed 1 {flags} -o a.svg -o a.json")
    drawn = Path(file).read_text()
    assert 'id="plaque"' in drawn
    saved = json.loads(Path("a.json").read_text())
    assert (saved["version"], saved["layout"]["plaque"]["text"]) == (3, "Zoë")
    assert cli(f"make --maze a.json {flags} -o a.svg").status == 0
    assert len(Path(file).read_text()) == pytest.approx(len(drawn), rel=0.02)
    saved["layout"]["plaque"]["letters"] = "words"
    Path("b.json").write_text(json.dumps(saved))
    assert "'plaque' is not" in cli("make --maze b.json -o b.svg").err


@pytest.mark.parametrize("relief", ["raised", "engraved", "openwork"])
def test_a_keyring_has_its_name_in_relief(relief):
    solid = mazesmith.plate(plaque="Alexandra", width=60, hole=4, relief=relief, seed=1)
    layout, (cell, _) = solid.maze.layout, solid.scale
    letters = layout.plaque.letters
    assert (letters.bounds[2] - letters.bounds[0]) * cell > 38
    inside = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(letters)))
    above = [(letters.centroid.x, letters.bounds[1] - 0.1)]
    points = (np.vstack((inside, above)) - layout.bounds.mean(axis=0)) * (cell, -cell)
    triangles = solid.mesh.vertices[solid.mesh.faces]
    tops = triangles[solid.mesh.unit_normals[:, 2] > 0.99]
    faces = shapely.polygons(tops[..., :2])
    *heights, ground = (tops[shapely.intersects_xy(faces, *it), 0, 2].max() for it in points)
    rise = np.subtract(heights, ground) * (-1 if relief == "engraved" else 1)
    assert rise.min() > 0.5


@pytest.mark.parametrize("command", ["plate", "cylinder --height 40"])
def test_an_engraved_plaque_is_inlaid_in_a_second_colour(cli, command):
    flags = "--plaque Ada --relief engraved --multi-material navy,gold --seed 1"
    assert cli(f"{command} {flags} -o a.glb").status == 0
    bodies = trimesh.load("a.glb").geometry
    assert len(bodies["inlay"].split()) == 3


def test_a_plaque_is_never_a_speck_or_hidden(cli):
    ring = Image.new("L", (600, 600), "white")
    ImageDraw.Draw(ring).ellipse((20, 20, 580, 580), outline="black", width=22)
    ring.save("ring.png")
    assert "no room within it" in cli("make --plaque Bartholomew --mask ring.png -o a.svg").err
    assert "would hide" in cli("plate --plaque Ben --levels 2 --ball 6 -o a.stl").err


@pytest.mark.sweep(keep=0)
def test_a_printed_lid_has_a_window_over_the_plaque():
    solid = mazesmith.plate(plaque="Ben", ball=6, printed_lid=True, verify=True, seed=1)
    lid = solid.parts[1].mesh
    mesh = trimesh.Trimesh(lid.vertices, lid.faces)
    rings = mesh.section((0, 0, 1), (0, 0, mesh.bounds[0, 2] + 0.1)).discrete
    words = solid.maze.layout.plaque.letters.envelope.area * solid.scale[0] ** 2
    windows = [shapely.Polygon(ring[:, :2]) for ring in rings]
    assert any(
        words <= it.area < 1.5 * words and it.area > 0.99 * it.envelope.area for it in windows
    )


def test_a_star_of_few_cells_has_its_own_border():
    assert mazesmith.make(outline="star", age="4-6", paper="a4", seed=5).recipe["border"] == "exact"


def test_a_logo_of_thin_lines_makes_a_plate():
    logo = Image.new("L", (600, 600), "white")
    pen = ImageDraw.Draw(logo)
    pen.ellipse((20, 20, 580, 580), outline="black", width=22)
    pen.line([(130, 420), (230, 170), (340, 420), (470, 170)], "black", 22)
    logo.save("logo.png")
    solid = mazesmith.plate(mask="logo.png", grid="56x56", seed=5)
    assert solid.maze.cells > 450  # none of its lines is left empty
