"""Mazes on several levels: their graph, their drawings, their file and their trays."""

import json
from dataclasses import replace
from itertools import combinations, cycle, pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pypdfium2
import pytest
import shapely
from judges import as_manifold, assert_perfect, cross_section, network, page_text, reloaded, sized
from PIL import Image
from scipy import ndimage

import mazesmith
from mazesmith.core.errors import ProofError
from mazesmith.export.drawing.formats.png import png_bytes
from mazesmith.export.solid.forms.plate import trays
from mazesmith.export.solid.mesh import relief
from mazesmith.generators.table import ALGORITHMS
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.solvers.table import SOLVERS


def changes_of_level(maze):
    way = nx.shortest_path(network(maze), maze.start, maze.goals[0])
    return np.diff(maze.layout.levels[way])


@pytest.mark.parametrize(
    "options",
    [
        *({"algorithm": a, **sized(b, 8, 6)} for a, b in zip(ALGORITHMS, cycle(LAYOUTS))),
        {"grid": "9x9", "weave": 1, "room": 2},
        {"grid": "8x6", "wrap": True, "bias": "vertical", "difficulty": "easy"},
        {"outline": "heart", "grid": "12x12", "route": "tour", "difficulty": "medium"},
        {"grid": "7x7", "via": ["centre", (3, 2, 2)]},
    ],
    ids=str,
)
def test_one_perfect_maze_leads_up_and_down_from_the_first_level_to_the_last(options):
    maze = mazesmith.make(levels=3, seed=5, **options)
    assert_perfect(maze)
    layout, changes = maze.layout, changes_of_level(maze)
    assert (layout.levels[maze.start], changes.sum(), set(changes)) == (0, 2, {-1, 0, 1})
    assert np.array_equal(*layout.centres[maze.stairs.T])
    assert len(np.unique(maze.stairs)) == maze.stairs.size <= 4 * 8
    assert {mazesmith.solve(maze, solver=it).moves for it in SOLVERS} == {len(changes)}
    mazesmith.save(maze, "a.json", "a.svg", solution=True)
    mazesmith.save(mazesmith.load("a.json"), "b.json", "b.svg", solution=True)
    assert all(
        Path(f"a.{it}").read_bytes() == Path(f"b.{it}").read_bytes() for it in ("json", "svg")
    )


def test_stairs_braid_and_labyrinth():
    def make(**options):
        return mazesmith.make(levels=3, grid="9x9", seed=1, **options)

    assert [len(make(stairs=it).stairs) for it in (0, 0.5, 1)] == [2, 10, 54]
    assert mazesmith.stats(make(braid=1)).dead_ends == 0
    labyrinth = make(route="labyrinth")
    assert max(dict(network(labyrinth).degree).values()) == 2
    assert -1 in changes_of_level(labyrinth)
    assert "both up and down" in mazesmith.make(levels=2, grid="2x2").notes[0]


def test_places_have_a_level(cli):
    made = cli("make --levels 3 --grid 5x4 --start 2,1,1 --goal 3,4 --json -o a.json")
    assert [json.loads(made.out)[it] for it in ("start", "goals")] == [[2, 1, 1], [[3, 3, 4]]]
    assert "from 3,0,0 to 1,3,2" in cli("solve a.json --start 3,0,0 --goal 1,3,2").out
    assert "Level 3\n+--" in cli("make --maze a.json --solution").out
    cli("make --grid 4x4 -o flat.json")
    assert [json.loads(Path(it).read_text())["version"] for it in ("flat.json", "a.json")] == [1, 2]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("make --levels 2 --start 0,1,1", "levels run from 1 to 2"),
        ("make --levels 2 --via 1,1", "LEVEL,ROW,COL"),
        ("make --start 2,1,1", "has one level"),
        ("make --stairs 0.5", "goes with --levels"),
        ("make --levels 2 --reveal-text A", "break up the picture"),
        ("make --levels 2 -o a.txt", "no levels"),
        ("make --levels 20 --paper 50x50 -o a.svg", "--level-per-page"),
        ("ring --levels 2 -o a.stl", "for a plate"),
        ("plate --levels 2 -o a.stl", "--ball"),
        ("plate --levels 2 --ball 6 --lid -o a.stl", "have a cover"),
        ("plate --levels 2 --ball 6 --goal 1,2,2 -o a.stl", "out at the bottom"),
        ("plate --levels 2 --ball 6 --wall-height 5 -o a.stl", "6.3 or more"),
    ],
)
def test_refusals(cli, line, words):
    result = cli(line)
    assert (result.status, words in result.err) == (2, True), result.err


@pytest.mark.parametrize(
    "damage",
    [
        lambda it: it["layout"]["levels"].reverse(),
        lambda it: it["layout"]["stairs"][0].reverse(),
        lambda it: it["layout"]["stairs"].pop(),
        lambda it: it["layout"]["centres"][-1].reverse(),
    ],
)
def test_damaged_levels_are_refused(damage):
    mazesmith.save(mazesmith.make(levels=2, grid="4x3", seed=1), "a.json")
    damage(document := json.loads(Path("a.json").read_text()))
    Path("a.json").write_text(json.dumps(document))
    with pytest.raises(mazesmith.InputError, match="inconsistent"):
        mazesmith.load("a.json")


@pytest.mark.parametrize("layout", ["square", "hex", "polar"])
def test_a_flood_fill_of_each_level_finds_the_wings_of_the_maze(layout):
    maze = mazesmith.make(levels=3, seed=2, **sized(layout, 7, 6))
    maze, levels = maze.changed(doors=(None, None)), maze.layout.levels
    sheet = Product(maze, None, output=OutputOptions().changed(solution=True)).sheets[""]
    origin, unit = np.reshape(sheet.anchors, (-1, 2, 2)).swapaxes(0, 1)
    x, y = ((origin[levels] + maze.layout.centres * (unit - origin)[levels]) * 6).astype(int).T

    def drawn(name):
        only = replace(sheet, layers=tuple(it for it in sheet.layers if it.name == name), labels=())
        Path("a.png").write_bytes(png_bytes(only, 6 * 25.4))
        return np.asarray(Image.open("a.png").convert("L")) < 200

    flat = network(maze)
    flat.remove_edges_from(maze.stairs.tolist())
    regions = ndimage.label(~drawn("walls"))[0][y, x]
    found = {frozenset(np.flatnonzero(regions == it).tolist()) for it in set(regions)}
    assert found == set(map(frozenset, nx.connected_components(flat)))
    ink = ndimage.uniform_filter(drawn("marks") * 1.0, 30)[y, x]
    assert set(np.flatnonzero(ink > 0.02)) == {*maze.stairs.ravel(), maze.start, *maze.goals}
    assert (ink[maze.stairs[:, 0]] > 1.2 * ink[maze.stairs[:, 1]]).all()
    assert ndimage.label(drawn("solution"))[1] == np.count_nonzero(changes_of_level(maze)) + 1


@pytest.mark.sweep(keep=0)
def test_pages_books_and_animations(cli):
    cli("make --levels 3 --paper a5 --level-per-page --key --seed 1 -o a.pdf -o a.svg")
    texts = [page_text(it) for it in pypdfium2.PdfDocument("a.pdf")]
    assert [it.split()[1] for it in texts] == list("123123")
    assert all("same letter" in it for it in texts) and Path("a-key-level-3.svg").exists()
    result = cli("book --levels 2 --level-per-page --count 9 --kdp --paper 6x9in --jobs 1 -o b.pdf")
    assert result.status == 0, result.err
    pages = [page_text(it) for it in pypdfium2.PdfDocument("b.pdf")]
    assert sum("same letter" in it for it in pages) == 1 + 18  # the rules, and each level
    cli("make --levels 2 --grid 4x4 --seed 1 --animate carve --heatmap -o c.svg -o c.json")
    assert Path("c.svg").read_text().count('id="closed-') == 31 - 4  # a stair opens no wall
    cli("solve c.json --compare --solver bfs,dfs --animate solve -o d.svg")
    assert 'id="dfs-level-2"' in Path("d.svg").read_text()


def test_a_laser_cuts_each_floor_with_its_holes():
    maze = mazesmith.make(levels=3, grid="5x5", seed=1)
    sheets = Product(
        maze, None, output=OutputOptions().changed(machine="laser", ball=8, dowel=0)
    ).sheets

    def holes(name):
        (cut,) = (it.strokes for it in sheets[name].layers if it.name == "cut")
        widths = [np.ptp(it[:, 0]) for it in np.split(cut.points, cut.offsets[1:-1])]
        return sum(8.5 < it < 9.1 for it in widths), len(widths)

    assert (holes("base"), holes("lid")) == ((9, 12), (1, 2))


@pytest.mark.parametrize("options", [{"grid": "6x6"}, {"layout": "polar"}], ids=str)
def test_trays_stack_one_way_into_a_cube_that_leads_as_the_maze_does(options):
    solid = mazesmith.plate(levels=4, ball=6, seed=3, verify=True, assembled=True, **options)
    mesh, maze = reloaded(solid, bodies=8), solid.maze
    assert np.ptp(mesh.extents[: 2 + ("grid" in options)]) < 0.2 and len(solid.proofs) == 4
    trays_and_cover = (it for it in mesh.split() if it.extents[0] > 10)
    parts = sorted(trays_and_cover, key=lambda it: -it.bounds[0, 2])
    centres = (maze.layout.centres - maze.layout.bounds.mean(axis=0)) * solid.scale * (1, -1)
    found, box = nx.empty_graph(maze.cells), shapely.box(-60, -60, 60, 60)
    for level, tray in enumerate(parts[1:]):
        own, bed = np.flatnonzero(maze.layout.levels == level), tray.bounds[0, 2]
        for room in shapely.get_parts(box.difference(cross_section(tray, bed + 8)).buffer(-3)):
            nx.add_path(found, own[shapely.contains_xy(room, *centres[own].T)])
        holes = box.difference(cross_section(tray, bed + 0.5)).buffer(-3)
        falls = own[shapely.contains_xy(holes, *centres[own].T)]
        assert set(falls) == set(own) & {*maze.stairs[:, 0], *maze.goals}
        is_steep = (tray.face_normals[:, 2] < -0.71) & (tray.triangles_center[:, 2] > bed + 0.01)
        assert not is_steep.any()
    flat = network(maze)
    flat.remove_edges_from(maze.stairs.tolist())
    assert sorted(map(sorted, nx.connected_components(found))) == sorted(
        map(sorted, nx.connected_components(flat))
    )
    solids, floors = [as_manifold(it) for it in parts], [it.bounds[0, 2] for it in parts]
    for upper, lower in pairwise(range(5)):
        assert (solids[upper] ^ solids[lower]).volume() < 1e-6
        for turn in (90, 180, 270):
            assert (solids[upper].rotate((0, 0, turn)) ^ solids[lower]).volume() > 1
    for upper, lower in combinations(range(5), 2):
        lowered = solids[upper].translate((0, 0, floors[lower - 1] - floors[upper]))
        assert ((lowered ^ solids[lower]).volume() > 1) == (lower > upper + 1)


def test_a_socket_that_is_wider_than_the_ball_is_no_hole():
    assert len(mazesmith.plate(levels=2, ball=2, seed=1, verify=True).proofs) == 4


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it - relief.block((-15, -15, 1.7), (15, 15, 30)), "a wall leaks"),
        (lambda it: it + relief.block((-17, -17, 0.2), (17, 17, 1)), "can't get from the entrance"),
        (lambda it: it - relief.block((-17, -4, -1), (17, 4, 1.7)), "a hole is missing or astray"),
        (lambda it: it.rotate((0, 0, 180)), "does not fit"),
    ],
)
def test_the_proof_fails_on_a_wrong_tray(monkeypatch, change, words):
    build = trays._Stack._tray

    def spoilt(stack, part):
        mesh = build(stack, part)
        return relief.to_mesh(change(relief.to_manifold(mesh))) if part == 2 else mesh

    monkeypatch.setattr(trays._Stack, "_tray", spoilt)
    with pytest.raises(ProofError, match=words):
        mazesmith.plate(levels=2, ball=6, grid="4x4", seed=1, verify=True)
