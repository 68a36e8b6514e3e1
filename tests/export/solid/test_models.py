"""Mazes on models. Cells are few and large, to keep these quick."""

import json
import pickle
from functools import cache
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import trimesh
from judges import as_manifold, assert_perfect, network, pierced_faces, reloaded
from manifold3d import Manifold
from models import bracket, figure, quads_obj, vase
from PIL import Image
from scipy.spatial import KDTree

import mazesmith
from mazesmith import pipeline
from mazesmith.core.errors import ProofError
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.forms.surface import draped
from mazesmith.export.solid.forms.surface.wedges import Wedges
from mazesmith.export.solid.mesh.mending import mended
from mazesmith.export.solid.mesh.relief import to_mesh
from mazesmith.generators.table import ALGORITHMS

together = pytest.mark.xdist_group("models")


@cache
def egg():
    return mazesmith.surface("egg", size=44, seed=1, verify=True)


def covered(mesh, name="model.stl", **options):
    mesh.export(name)
    return mazesmith.surface(model=name, seed=1, verify=True, **options)


def mend(mesh):
    whole, notes = mended([Mesh(np.array(mesh.vertices), np.array(mesh.faces))], 40, "m")
    return trimesh.Trimesh(*whole), " ".join(notes)


@pytest.mark.parametrize("relief", ["raised", "engraved"])
@pytest.mark.sweep(keep=0)
def test_a_part_with_sharp_edges_keeps_its_holes_and_its_foot(relief):
    model = bracket()
    solid = covered(model, relief=relief, cell_size=5)
    mesh = reloaded(solid, genus=2)
    assert_perfect(solid.maze)
    assert not pierced_faces(mesh)
    assert (mesh.volume > model.volume) == (relief == "raised")
    feet = [it.area_faces[it.triangles[..., 2].max(axis=1) < 0.01].sum() for it in (mesh, model)]
    assert feet[0] == pytest.approx(feet[1], rel=0.01)
    assert "its foot" in " ".join(solid.notes)
    assert solid.maze.cells > 100  # the maze goes over the edges
    mazesmith.save(solid, "a.json")
    assert mazesmith.surface(maze="a.json").recipe["relief"] == relief


def test_a_thin_square_pot_has_its_maze_on_all_four_sides_and_needs_no_supports():
    pot = Manifold.cube((30, 30, 36)) - Manifold.cube((26.8, 26.8, 40)).translate((1.6, 1.6, 2))
    solid = covered(trimesh.Trimesh(*to_mesh(pot)))
    facing = solid.maze.layout.drape.facing
    assert min(np.sum(facing[:, axis] * side > 0.9) for axis in (0, 1) for side in (-1, 1)) >= 8
    assert_perfect(solid.maze)
    assert "supports" not in " ".join(solid.notes)


@pytest.mark.sweep(keep=0)
@together
def test_walls_stand_high_on_wedges_and_no_layer_begins_in_the_air():
    solid = egg()
    mesh = reloaded(solid)
    layers = [as_manifold(mesh).slice(z) for z in np.arange(0.1, mesh.extents[2], 0.2)]
    assert not [
        it for low, high in pairwise(layers) for it in high.decompose() if (it ^ low).is_empty()
    ]
    drape = solid.maze.layout.drape
    nearest, outward = drape.surface.nearest(mesh.triangles_center)
    heights = np.linalg.norm(mesh.triangles_center - nearest, axis=1)
    assert heights.max() > 0.3 * drape.cell_size
    hangs = (mesh.face_normals[:, 2] < -0.82) & (outward[:, 2] > -0.5)
    assert mesh.area_faces[hangs].sum() < 0.004 * mesh.area


def test_thin_limbs_stay_plain_and_y_may_be_up():
    turned = figure().apply_transform(
        trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))
    )
    solid = covered(turned.apply_scale(0.001), "model.glb", size=60)
    centres = solid.maze.layout.centres * solid.maze.layout.drape.cell_size
    assert reloaded(solid, genus=0).extents[2] == pytest.approx(60, abs=0.1)
    assert centres[:, 2].max() < 42  # under its aerial
    assert "too thin" in " ".join(solid.notes)


def test_the_inside_of_a_thin_vase_stays_plain():
    solid = covered(vase(thickness=0.9), wall_width=2, cell_size=6.5)
    x, y, z = solid.mesh.vertices.T
    assert solid.maze.cells > 50
    assert (np.hypot(x, y) > 10 + 3 * np.sin(z / 9))[z > 4].all()


@together
def test_cells_are_even_and_the_ends_are_far_apart_and_in_view():
    maze = egg().maze
    layout = maze.layout
    offsets = layout.drape.curves[:, None] - layout.centres[layout.sides][:, :, None]
    fans = np.linalg.norm(np.cross(offsets[:, :, 1:], offsets[:, :, :-1]), axis=3).sum(axis=2) / 2
    areas = np.bincount(layout.sides.ravel() + 1, fans.ravel())[1:]
    assert np.mean(np.abs(areas / np.median(areas) - 1) < 0.3) > 0.9
    assert np.median(areas) == pytest.approx(1, abs=0.1)
    assert (layout.drape.facing[[maze.start, *maze.goals], 2] > -0.3).all()
    assert mazesmith.solve(maze).moves > 0.5 * nx.diameter(network(maze))


@together
@pytest.mark.parametrize(
    "options",
    [*({"algorithm": it} for it in ALGORITHMS), {"route": "tour"}, {"difficulty": "hard"}],
    ids=str,
)
def test_any_carving_suits_a_model(options):
    assert_perfect(mazesmith.make(layout=egg().maze.layout, seed=1, **options))


@pytest.mark.sweep(keep=0)
@together
def test_it_is_saved_solved_and_built_again(cli):
    mazesmith.save(egg(), "egg.json")
    assert json.loads(Path("egg.json").read_text())["version"] == 2
    moves = json.loads(cli("solve egg.json --json").out)["moves"]
    assert moves == nx.shortest_path_length(
        network(egg().maze), egg().maze.start, *egg().maze.goals
    )
    for again in (mazesmith.surface(maze="egg.json"), mazesmith.surface(**egg().recipe)):
        assert again.mesh.volume == pytest.approx(egg().mesh.volume, rel=1e-3)
    assert "goes with `mazesmith surface`" in cli("plate --maze egg.json -o a.stl").err


@together
def test_the_colours_add_up_and_the_inlay_follows_the_way():
    solid = pickle.loads(pickle.dumps(egg()))
    files = mazesmith.save(solid, "egg.stl", multi_material="black,white,red")
    bodies = [trimesh.load_mesh(it) for it in files[1:]]
    assert all(it.is_volume for it in bodies)
    assert sum(it.volume for it in bodies) == pytest.approx(solid.mesh.volume, rel=2e-3)
    layout, way = solid.maze.layout, mazesmith.solve(solid.maze).path
    apart = KDTree(bodies[2].vertices).query(layout.centres * layout.drape.cell_size)[0]
    assert set(np.flatnonzero(apart < 1.8)) == set(way)


@together
def test_the_key_shows_the_way_and_the_picture_does_not():
    files = mazesmith.save(egg(), "egg.png", key=True)
    pixels = [np.asarray(Image.open(it).convert("RGB")).astype(int) for it in files]
    reds = [(it[..., 0] - it[..., 1] > 120).mean() for it in pixels]
    assert ([it.name for it in files], reds[0], reds[1] > 0.01) == (
        ["egg.png", "egg-key.png"],
        0,
        True,
    )


@together
@pytest.mark.parametrize(("shift", "fault"), [(5, "a wall has a gap"), (-5, "passage is blocked")])
def test_the_proof_fails_on_a_wrong_mesh(monkeypatch, shift, fault):
    field, maze = draped.wall_field, egg().maze

    def spoilt(line, width, marks, points, outward):
        return field(line, width, marks, points, outward) + shift * (points[:, 2] - 30).clip(0, 1)

    monkeypatch.setattr(draped, "wall_field", spoilt)
    with pytest.raises(ProofError, match=fault):
        mazesmith.surface(maze=maze, process="resin")


@together
def test_the_proof_fails_where_wedges_fill_the_passages(monkeypatch):
    maze, drops = egg().maze, Wedges.drops
    monkeypatch.setattr(Wedges, "drops", lambda *given: 4 * drops(*given))
    with pytest.raises(ProofError, match="passage is blocked"):
        mazesmith.surface(maze=maze)


def test_a_narrow_passage_under_a_wedge_does_not_have_the_maze_laid_anew(monkeypatch):
    monkeypatch.setattr(pipeline, "_MOST_REPLANS", 0)
    solid = mazesmith.surface("egg", size=70, cell_size=4.9, seed=1, verify=True)
    assert f"All {solid.maze.cells - 1} passages are open" in solid.proofs[1]


def test_a_models_own_faces_can_be_the_cells():
    Path("ring.obj").write_text(quads_obj(24, 10))
    ring = mazesmith.surface(model="ring.obj", layout="faces", size=70, seed=1, verify=True)
    assert set(np.bincount(ring.maze.layout.sides.ravel() + 1)[1:]) == {4}
    reloaded(ring, genus=1)
    assert mazesmith.surface("dodecahedron", layout="faces", size=30, verify=True).maze.cells == 12


def test_what_can_be_mended_is_mended_and_said():
    ball = trimesh.creation.icosphere(3, 20)
    flipped = np.where(np.arange(len(ball.faces))[:, None] % 7, ball.faces, ball.faces[:, ::-1])
    speck = trimesh.creation.box().apply_translation((17, 17, 17))
    cases = {
        "inside out": (ball.vertices, ball.faces[:, ::-1]),
        "faced the wrong way": (ball.vertices, flipped),
        "Filled 1 hole": (ball.vertices, ball.faces[(ball.faces != 0).all(axis=1)]),
        "Joined 2": ball + trimesh.creation.box((30, 4, 4)),
        "loose piece": ball + speck,
        "": (ball.triangles.reshape(-1, 3), np.arange(ball.faces.size).reshape(-1, 3)),
    }
    for said, case in cases.items():
        mesh, notes = mend(trimesh.Trimesh(*case, process=False) if type(case) is tuple else case)
        assert (mesh.is_volume, mesh.body_count, said in notes) == (True, 1, True)
        assert mesh.volume == pytest.approx(ball.volume, rel=0.01)


def test_what_cannot_be_mended_is_refused_with_the_cause():
    ball = trimesh.creation.icosphere(2, 20)
    bowl = trimesh.Trimesh(ball.vertices, ball.faces[ball.triangles_center[:, 2] < 0])
    pair = ball + ball.copy().apply_translation((50, 0, 0))
    for mesh, cause in ((bowl, "holes are too large"), (pair, "2 pieces that don't touch")):
        with pytest.raises(mazesmith.InputError, match=cause):
            mend(mesh)
    with pytest.raises(mazesmith.OptionError, match="no room for a maze"):
        covered(trimesh.creation.cylinder(1, 60))
