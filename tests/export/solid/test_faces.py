"""Signets, slim bands, labels, lampshades and rollers, measured on their meshes."""

import json
import math
import pickle
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from judges import as_manifold, cross_section, expected_gaps, reloaded
from PIL import Image

import mazesmith
from mazesmith.core.geometry.heart import HEART
from mazesmith.export.solid.light_lettering import LightWords
from mazesmith.export.solid.mesh.relief import to_shapely
from mazesmith.export.solid.process import PROCESSES


def overhang(mesh):
    hangs = mesh.face_normals[:, 2] < -math.sin(math.radians(46))
    return mesh.area_faces[hangs & (mesh.triangles_center[:, 2] > 0.01)].sum()


def samples(maze):
    """The middles of the standing walls, and of the passages and the cells."""
    layout, gaps = maze.layout, expected_gaps(maze)
    middles = layout.midpoints(np.arange(len(layout.walls)))
    unmarked = np.delete(layout.centres, [maze.start, *maze.goals], axis=0)
    return middles[~gaps], np.vstack((middles[gaps], unmarked))


def about_the_middle(solid, points):
    return (points - solid.maze.layout.bounds.mean(axis=0)) * solid.scale


def unrolled(mesh, radius, facing=0.0):
    """What stands beyond a radius, as seen from outside: x in mm from a direction, and z."""
    corners = mesh.triangles
    corners = corners[(np.hypot(corners[..., 0], corners[..., 1]) > radius).all(axis=1)]
    angles = np.angle((corners[..., 0] + 1j * corners[..., 1]) * np.exp(-1j * facing))
    is_whole = np.ptp(angles, axis=1) < 1
    faces = shapely.polygons(np.stack((angles * radius, corners[..., 2]), axis=2)[is_whole])
    return shapely.union_all(shapely.buffer(faces, 1e-4, join_style="bevel"))


def facing(solid):
    """The direction from which its picture is taken, in radians from the x axis."""
    return math.radians(solid.view[1] - 90)


def likeness(one, other):
    """The share of two areas that is common to both, once they have the same middle and width."""

    def standard(area):
        low, high = np.reshape(area.bounds, (2, 2))
        return shapely.transform(area, lambda xy: (xy - (low + high) / 2) / (high - low)[0])

    one, other = standard(one), standard(other)
    return one.intersection(other).area / one.union(other).area


# Signets. They lie on their face, so that seen from above x is right and y is down the maze.


def test_a_cast_signet_has_a_true_bore_and_five_rings():
    signet = mazesmith.ring(layout="polar", process="cast", ring_size="18mm", seed=1)
    mesh = reloaded(signet, genus=1)
    assert signet.maze.layout.positions[:, 0].max() >= 5 and signet.notes == ()
    (bore,) = to_shapely(as_manifold(mesh).rotate((90, 0, 0)).project()).interiors
    middle = shapely.Polygon(bore).centroid
    assert 18 <= 2 * bore.distance(middle) <= 2 * bore.hausdorff_distance(middle) <= 18.03
    face = cross_section(mesh, 0.3).convex_hull
    assert np.ptp(np.reshape(face.bounds, (2, 2)), axis=0) == pytest.approx(16, abs=0.4)
    # No land is thinner than casting allows, and no groove narrower.
    assert signet.wall_width >= 0.3
    assert signet.maze.layout.narrowest(signet.scale) - signet.wall_width >= 0.8


def test_a_signets_shoulders_are_smooth_and_swell_to_the_face():
    mesh = reloaded(mazesmith.ring(layout="polar", process="cast", seed=1))
    edges = mesh.vertices[mesh.face_adjacency_edges]
    lengths = np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1) * (edges[..., 2].min(axis=1) > 1)
    assert lengths[mesh.face_adjacency_angles > math.radians(40)].sum() < 1
    widths = [np.ptp(cross_section(mesh, z).bounds[1::2]) for z in np.arange(1, 20, 1.5)]
    assert (np.diff(widths) < 0).all() and widths[0] > 15 and widths[-1] < 5


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "polar"},
        {"layout": "polar", "mirror": True},
        {"outline": "heart", "layout": "hex", "face_size": 20},
        {"text": "K", "process": "cast"},
        {"signet": True, "grid": "8x6", "relief": "raised"},
        {"layout": "polygon", "sides": 8, "ring_size": "US12"},
    ],
)
@pytest.mark.sweep(keep=3)
def test_a_signets_face_bears_that_maze(options):
    signet = mazesmith.ring(seed=2, **options)
    metal = cross_section(reloaded(signet, genus=1), 0.2)
    turn = (-1, 1) if options.get("mirror") else (1, 1)
    walls, passages = (
        shapely.contains_xy(metal, *(about_the_middle(signet, it) * turn).T)
        for it in samples(signet.maze)
    )
    is_raised = options.get("relief") == "raised"
    assert (walls == is_raised).all() and (passages != is_raised).all()
    again = mazesmith.ring(**signet.recipe)
    assert again.mesh.volume == pickle.loads(pickle.dumps(signet)).mesh.volume


@pytest.mark.parametrize(
    "options", [{"text": "I"}, {"signet": True, "face_size": 12}, {"outline": "rabbit"}]
)
@pytest.mark.sweep(keep=1)
def test_a_narrow_face_leaves_the_shoulders_as_strong_as_the_back(options):
    signet = mazesmith.ring(ring_size="US12", process="cast", seed=1, **options)
    solid = as_manifold(signet.mesh).translate((0, 0, -2.3 - 21.38 / 2))
    half_plane = shapely.box(0, -99, 99, 99)
    areas = [
        (to_shapely(solid.rotate((0, turn, 0)).slice(0)) & half_plane).area
        for turn in range(0, 360, 15)
    ]
    assert min(areas) > 6.5


def test_a_signets_face_follows_the_outline():
    mesh = reloaded(mazesmith.ring(outline="heart", process="cast", seed=1))
    face = cross_section(mesh, 0.7)
    assert likeness(face, shapely.Polygon(HEART)) > 0.85
    assert face.area < 0.985 * face.convex_hull.area


@pytest.mark.parametrize("initials", ["AT", "JRH"])
def test_initials_too_thin_for_a_maze_stand_in_the_middle_of_one(initials):
    signet = mazesmith.ring(text=initials, process="cast", seed=1)
    assert signet.maze.layout.plaque.text == initials
    assert "in the middle" in signet.notes[0] and len(signet.notes) == 1


def test_a_signets_inscription_is_cut_under_its_face():
    mesh = reloaded(mazesmith.ring(layout="polar", inscription="L", seed=1), genus=1)
    # The bore is 2.3 mm from the face. Seen from it, the L has its stem left and its foot down.
    letter = shapely.Polygon(cross_section(mesh, 2.15).interiors[0])
    assert letter.centroid.x < 0 and letter.centroid.y < 0


def test_a_flat_maze_that_was_saved_goes_on_a_signet_and_on_a_pot():
    maze = mazesmith.make(layout="polar", rings=3, seed=1)
    mazesmith.save(maze, "a.json")
    for form in (mazesmith.ring, mazesmith.cylinder):
        solid = form(maze="a.json")
        reloaded(solid, genus=1)
        assert np.array_equal(solid.maze.standing, maze.standing)


# Bands


@pytest.mark.parametrize(("width", "rows"), [(6, 4), (9, 5), (4, 3)])
def test_a_wedding_band_is_slim(cli, width, rows):
    line = f"ring --band-width {width} --profile court --process cast --seed 1 -o a.stl -o a.json"
    figures = json.loads(cli(f"{line} --json --inscription", "Ada & Tom").out)
    radii = np.hypot(*trimesh.load_mesh("a.stl").vertices[:, :2].T)
    assert np.ptp(radii) == pytest.approx(figures["thickness"], abs=0.02)
    assert figures["thickness"] <= 2.3 and not figures.get("notes")
    assert 2 <= figures["inscription_height"] <= 2.35
    assert mazesmith.load("a.json").layout.positions[:, 0].max() + 1 >= rows


def test_the_metal_under_an_inscription_is_as_thick_as_casting_needs():
    ring = mazesmith.ring(band_width=6, profile="court", process="cast", inscription="HEH", seed=1)
    mesh = reloaded(ring)
    normals, middles = mesh.face_normals, mesh.triangles_center
    radii = np.hypot(*middles[:, :2].T)
    outward = (normals[:, :2] * middles[:, :2]).sum(axis=1) / radii
    in_the_middle = np.abs(middles[:, 2] - 3) < 1
    deepest_cut = radii[in_the_middle & (outward < -0.95)].max()
    assert deepest_cut - 8.66 >= 0.5
    assert radii[in_the_middle & (outward > 0.95)].min() - deepest_cut >= 0.8


@pytest.mark.parametrize("process", ["cast", "fdm"])
def test_the_letters_of_an_inscription_are_a_groove_wide_and_a_groove_apart(process):
    groove = PROCESSES[process].groove
    letters = LightWords("Twiggy fill", None, PROCESSES[process]).at(2.8)
    parts = shapely.get_parts(letters)
    gaps = shapely.distance(parts[:, None], parts)[np.triu_indices(len(parts), 1)]
    assert len(parts) >= 11 and gaps.min() >= groove - 0.02
    assert 2 * letters.area / letters.length > 0.85 * groove


# Labels


@pytest.mark.parametrize(
    "options",
    [
        {"text": "EMMA"},
        {"text": "Emma", "diameter": 60},
        {"layout": "polar", "mirror": True},
        {"outline": "star", "layout": "triangle"},
        {"layout": "penrose", "process": "resin"},
    ],
)
@pytest.mark.sweep(keep=2)
def test_a_label_is_that_maze_undistorted_and_faces_the_viewer(options):
    pot = mazesmith.cylinder(seed=1, floor=True, **options)
    mesh = reloaded(pot, genus=0)
    outer = pot.dimensions["diameter"] / 2
    tops = unrolled(mesh, outer - 0.05, facing(pot))
    left, low, right, high = tops.bounds
    assert max(-left, right) / outer <= math.radians(75) and abs(left + right) < 1
    # Lengths are true half way up the walls.
    across = (outer - 0.05) / (outer - 0.6) * (-1 if options.get("mirror") else 1)
    walls, passages = (
        shapely.contains_xy(tops, *(about_the_middle(pot, it) * (across, -1) + (0, 40)).T)
        for it in samples(pot.maze)
    )
    assert walls.all() and not passages.any() and low > 0 and high < 80
    assert options.get("process") or overhang(mesh) < 0.01
    assert mazesmith.cylinder(**pot.recipe).mesh.volume == pot.mesh.volume


def test_a_label_has_its_true_outline_even_on_a_cone():
    cup = mazesmith.cylinder(outline="heart", diameter=50, top_diameter=90, seed=1)
    points = reloaded(cup).vertices
    radii = np.hypot(*points[:, :2].T)
    is_on_top = radii > 25 + points[:, 2] / 4 - 0.05
    around = np.angle((points[:, 0] + 1j * points[:, 1]) * np.exp(-1j * facing(cup))) * radii
    flat = np.column_stack((around, -points[:, 2] * math.hypot(1, 1 / 4)))[is_on_top]
    assert (
        likeness(shapely.multipoints(flat).convex_hull, shapely.Polygon(HEART).convex_hull) > 0.96
    )


def test_copies_of_a_label_are_alike_and_evenly_spaced():
    pot = as_manifold(reloaded(mazesmith.cylinder(outline="heart", repeat=3, height=50, seed=1)))
    assert (pot - pot.rotate((0, 0, 120))).volume() < 0.05 * (pot - pot.rotate((0, 0, 60))).volume()


@pytest.mark.parametrize("form", ["cylinder", "plate"])
def test_the_way_through_a_name_enters_its_letters(form):
    maze = getattr(mazesmith, form)(text="Mia", seed=1).maze
    heights = maze.layout.centres[mazesmith.solve(maze).path, 1]
    assert np.ptp(heights) > 0.5 * np.ptp(maze.layout.bounds[:, 1])


def test_long_words_run_up_a_slim_tube():
    tube = mazesmith.cylinder(text="Anna", diameter=30, height=110, seed=1)
    left, low, right, high = unrolled(reloaded(tube), 14.95, facing(tube)).bounds
    assert high - low > 2 * (right - left)


def test_a_pots_inscription_is_underneath_and_a_bangles_inside():
    pot = mazesmith.cylinder(diameter=40, height=20, floor=True, inscription="L", seed=1)
    mesh = reloaded(pot, genus=0)
    letter = shapely.Polygon(cross_section(mesh, 0.1).interiors[0])
    assert letter.centroid.x > 0 > letter.centroid.y  # mirrored, from above
    assert not cross_section(mesh, 1.85).interiors  # the floor is no thinner for it
    plain, bangle = (
        mazesmith.cylinder(inner_diameter=60, height=14, profile="court", inscription=it, seed=1)
        for it in (None, "Ada")
    )
    cut = (as_manifold(plain.mesh) - as_manifold(bangle.mesh)).bounding_box()
    assert 0.3 < plain.mesh.volume - bangle.mesh.volume < 5 and cut[0] < -30


@pytest.mark.parametrize(
    ("options", "narrowest"),
    [
        ({"silhouette": (30, 40, 22, 30), "height": 50}, 16.4),
        ({"diameter": 40, "top_diameter": 30, "height": 20}, 24.4),
    ],
)
def test_the_inner_diameter_is_the_narrowest(options, narrowest):
    solid = mazesmith.cylinder(seed=1, **options)
    measured = 2 * np.hypot(*solid.mesh.vertices[:, :2].T).min()
    assert solid.dimensions["inner_diameter"] == pytest.approx(narrowest)
    assert measured == pytest.approx(narrowest, abs=0.05)


# Light and clay


def test_a_lampshade_has_a_thin_skin_needs_no_supports_and_is_shown_lit():
    shade = mazesmith.cylinder(relief="translucent", seed=1)
    mesh = reloaded(shade, genus=1)
    radii = np.unique(np.round(np.hypot(*mesh.vertices[:, :2].T), 1))
    assert overhang(mesh) < 0.01 and shade.notes == ()
    assert 0.8 <= radii[radii > radii[0] + 0.2][0] - radii[0] <= 0.95 and np.ptp(radii) > 2.5
    mazesmith.save(shade, "a.png")
    grey = np.asarray(Image.open("a.png").convert("L"))
    dark, light = np.percentile(grey[450:750, 400:600], (10, 90))
    assert grey[0, 0] < 40 and light > 2 * dark and light > 170


@pytest.mark.sweep(keep=0)
def test_the_slicer_fills_a_lampshades_skin_with_two_perimeters(prusa_slicer):
    mazesmith.save(mazesmith.cylinder(relief="translucent", outline="circle", seed=1), "a.stl")
    command = "--export-gcode --center 100,100 --layer-height 0.2 -o a.gcode a.stl"
    subprocess.run([prusa_slicer, *command.split()], check=True, capture_output=True)
    plain_layer = Path("a.gcode").read_text().split(";LAYER_CHANGE")[15]
    points = np.array(re.findall(r"G1 X([\d.]+) Y([\d.]+) E", plain_layer), float)
    length = np.hypot(*np.diff(points, axis=0).T).sum()
    assert length / (math.pi * 55.5) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(("form", "ratio"), [("ring", 2), ("cylinder", 3)])
def test_the_shadow_of_openwork_is_the_maze(form, ratio):
    solid = getattr(mazesmith, form)(relief="openwork", seed=1)
    mesh, layout = reloaded(solid), solid.maze.layout
    radius = layout.period * solid.scale[0] / math.tau
    corners = mesh.triangles
    around = np.unwrap(np.arctan2(corners[..., 1], corners[..., 0])) * radius
    faces = shapely.polygons(np.stack((around, corners[..., 2]), axis=2))
    shadow = shapely.union_all(shapely.buffer(faces, 1e-4, join_style="bevel"))
    # What is left of it without the walls is wires, which are thin and few.
    half = solid.wall_width / ratio / 2 + 0.03
    wires = shapely.get_parts(shadow.difference(shadow.buffer(-half).buffer(half + 0.3)))
    windows = 1 - mesh.euler_number // 2 - 1
    assert np.sum(shapely.area(wires) > 0.3) >= 1 and 2 <= windows <= 0.08 * layout.cells
    assert len(solid.notes) <= 2


def test_openwork_gets_finer_walls_for_a_grid_that_needs_them():
    ring = mazesmith.ring(relief="openwork", grid="30x5", seed=1)
    assert ring.wall_width < 1.6 and "will look like walls" in ring.notes[1]


@pytest.mark.parametrize("relief", ["raised", "engraved"])
def test_a_rollers_walls_taper_alike_on_all_sides(relief):
    sizes = {"inner_diameter": 8, "diameter": 30, "height": 40}
    mesh = reloaded(mazesmith.cylinder(mirror=True, relief=relief, seed=1, **sizes), genus=1)
    middles = mesh.triangles_center
    radii = np.hypot(*middles[:, :2].T)
    outward = (mesh.face_normals[:, :2] * middles[:, :2]).sum(axis=1) / radii
    is_outside = (radii > 10) & (np.abs(middles[:, 2] - 20) < 18) & (mesh.area_faces > 0.01)
    assert outward[is_outside].min() > 0.65  # nothing is steeper than about 45 degrees
    up, down = (
        mesh.area_faces[is_outside & (it * mesh.face_normals[:, 2] > 0.5)] for it in (1, -1)
    )
    assert up.sum() == pytest.approx(down.sum(), rel=0.15)


@pytest.mark.parametrize("form", ["cylinder", "plate"])
def test_a_mirrored_solid_is_the_mirror_image_and_its_drawing_is_not(form):
    options = {"plaque": "F", "seed": 1}
    if form == "cylinder":
        options |= {"inner_diameter": 8, "diameter": 30, "height": 50}
    plain, image = (getattr(mazesmith, form)(mirror=it, **options) for it in (False, True))
    assert mazesmith.render(plain.maze, "svg") == mazesmith.render(image.maze, "svg")
    if form == "plate":
        one, other = (cross_section(reloaded(it), it.mesh.size[2] - 0.1) for it in (plain, image))
    else:
        ahead = shapely.box(-35, 0, 35, 50)
        one, other = (unrolled(reloaded(it), 14.95, facing(it)) & ahead for it in (plain, image))
    assert likeness(one, shapely.transform(other, lambda xy: xy * (-1, 1))) > 0.95
    assert likeness(one, other) < 0.6


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("ring --layout polar --spinner", "goes round the band"),
        ("ring --outline heart --relief openwork", "goes round the band"),
        ("ring --layout polar --rings 9", "--face-size"),
        ("ring --signet --face-size 3", "--face-size"),
        ("ring --relief translucent", "raised"),
        ("cylinder --relief translucent --inscription Ada", "Add --floor"),
        ("cylinder --text Tom --diameter 35 --height 35", "as --plaque"),
        ("cylinder --repeat 2 --wrap", "don't go together"),
    ],
)
def test_what_cannot_be_made_is_refused(cli, command, words):
    status, _, err = cli(f"{command} -o a.stl")
    assert (status, Path("a.stl").exists()) == (2, False)
    assert words in err
