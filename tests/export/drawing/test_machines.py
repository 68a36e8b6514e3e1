"""Files for lasers, plotters and routers, read back by ezdxf and svgelements."""

import json
import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import ezdxf
import networkx as nx
import numpy as np
import pytest
import shapely
from ezdxf import bbox
from ezdxf import path as dxf_path
from judges import expected_gaps, sized
from PIL import Image
from svgelements import Path as SvgPath

import mazesmith
from mazesmith.shapes.tilings.table import LAYOUTS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def dxf_lines(file, layer, maze=None):
    """Return a layer's lines, and whether each is closed.

    With a maze, they are in its own coordinates at 10 mm to a cell.
    """
    document = ezdxf.readfile(file)
    audit = document.audit()
    assert (audit.errors, audit.fixes, document.units) == ([], [], ezdxf.units.MM)
    entities = document.modelspace().query(f'LWPOLYLINE[layer=="{layer}"]')
    paths = [dxf_path.make_path(entity) for entity in entities]
    lines = [np.array(list(path.flattening(0.002)))[:, :2] for path in paths]
    if maze:
        view_box = ET.parse(Path(file).with_suffix(".svg")).getroot().get("viewBox")
        page = np.array(view_box.split()[2:], float)
        middle = 10 * maze.layout.bounds.mean(axis=0)
        lines = [(line - page / 2) * (1, -1) + middle for line in lines]
    are_closed = [entity.closed for entity in entities]
    return np.array([shapely.LineString(line) for line in lines]), are_closed


def wall_middles(maze):
    return 10 * maze.layout.midpoints(np.arange(len(maze.layout.walls)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_laser_cuts_that_maze_and_a_base_to_glue_it_to(layout):
    maze = mazesmith.make(**sized(layout, 8, 8), seed=2)
    mazesmith.save(maze, "a.dxf", "a.svg", machine="laser", cell_size=10, wall_width=2, kerf=0.3)
    cuts, closed = dxf_lines("a.dxf", "CUT", maze)
    assert all(closed)
    walls = shapely.build_area(shapely.multilinestrings(cuts))
    assert np.array_equal(shapely.contains_xy(walls, *wall_middles(maze).T), ~expected_gaps(maze))

    scores = dxf_lines("a-base.dxf", "SCORE", maze)[0]
    (edge,) = dxf_lines("a-base.dxf", "CUT", maze)[0]
    scored = max(scores, key=lambda line: line.length)
    assert shapely.distance(scored, walls.boundary) == pytest.approx(0.15, abs=0.03)
    assert shapely.distance(scores, edge).min() > 0.15
    assert shapely.Polygon(edge).buffer(0.04).contains(walls)
    assert shapely.Polygon(edge).bounds == pytest.approx(walls.bounds, abs=0.5)


def test_the_kerf_is_allowed_for_and_loose_pieces_are_counted(cli):
    flags = "--grid 10x10 --cell-size 10 --wall-width 2 --machine laser --seed 1 --json -o a.dxf"
    for kerf, braid in ((0, 0), (0.4, 1)):
        (note,) = json.loads(cli(f"make {flags} --kerf {kerf} --braid {braid}").out)["notes"]
        cuts = dxf_lines("a.dxf", "CUT")[0]
        assert np.ptp(shapely.total_bounds(cuts)[::2]) == pytest.approx(102 + kerf)
        maze = mazesmith.make(grid="10x10", braid=braid, seed=1)
        standing = nx.Graph(maze.layout.walls[~expected_gaps(maze)].tolist())
        assert f" {nx.number_connected_components(standing)} loose pieces" in note


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_plotter_draws_each_wall_once(layout):
    maze = mazesmith.make(**sized(layout, 10, 10), seed=2)
    mazesmith.save(maze, "a.dxf", "a.svg", machine="plotter", cell_size=10)
    lines = dxf_lines("a.dxf", "WALLS", maze)[0]
    apart = shapely.distance(shapely.multilinestrings(lines), shapely.points(wall_middles(maze)))
    assert np.array_equal(apart < 0.02, ~expected_gaps(maze))
    assert shapely.union_all(lines).length == pytest.approx(shapely.length(lines).sum())


@pytest.mark.parametrize(
    ("algorithm", "side"), [("backtracker", 40), ("kruskal", 40), ("prim", 90)]
)
@pytest.mark.sweep(keep=1)
def test_the_pen_travels_less_than_by_always_going_to_the_nearest_stroke(algorithm, side):
    maze = mazesmith.make(grid=(side, side), algorithm=algorithm, seed=1)
    mazesmith.save(maze, "a.svg", machine="plotter")
    strokes = SvgPath(ET.parse("a.svg").find("{*}path").get("d")).as_subpaths()
    ends = np.array([(complex(stroke[0].end), complex(stroke[-1].end)) for stroke in strokes])
    ours = np.abs(ends[1:, 0] - ends[:-1, 1]).sum()
    pen = ends[0, 1]
    left = ends[1:]
    greedy = 0
    while len(left):
        stroke, end = divmod(np.abs(left - pen).argmin(), 2)
        greedy += abs(left[stroke, end] - pen)
        pen = left[stroke, 1 - end]
        left = np.delete(left, stroke, axis=0)
    assert ours < 0.95 * greedy


@pytest.mark.parametrize("style", ["lines", "rounded"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_router_follows_every_passage_and_crosses_no_wall(layout, style):
    maze = mazesmith.make(**sized(layout, 8, 8), seed=2)
    mazesmith.save(maze, "walls.dxf", "walls.svg", machine="plotter", cell_size=10)
    with pytest.warns(UserWarning, match="A bit of up to") as notes:
        mazesmith.save(maze, "a.dxf", "a.svg", machine="router", cell_size=10, style=style)
    bit = float(str(notes[0].message).split()[5])
    paths = shapely.multilinestrings(dxf_lines("a.dxf", "PASSAGES", maze)[0])
    walls = shapely.multilinestrings(dxf_lines("walls.dxf", "WALLS", maze)[0])
    assert shapely.distance(paths, walls) > bit / 2
    assert (
        shapely.distance(paths, shapely.points(wall_middles(maze)[expected_gaps(maze)])).max() < 1.5
    )
    assert paths.buffer(0.02).geom_type == "Polygon"


@pytest.mark.parametrize(
    "flags",
    [
        "laser --title A&B --solution --style rounded",
        "plotter --title A&B --paper a5 --key --style hollow",
        "plotter --style corridors --layout hex",
        "plotter --weave 1",
        "router --title A&B --layout polar",
    ],
)
def test_nothing_but_plain_paths(cli, flags):
    assert cli(f"make --machine {flags} -o a.svg -o a.dxf").status == 0
    allowed = {"d", "id", "fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"}
    for file in Path().glob("*.svg"):
        elements = [
            element for element in ET.parse(file).getroot() if not element.tag.endswith("defs")
        ]
        assert {element.tag.split("}")[1] for element in elements} == {"path"}
        assert all(set(element.attrib) <= allowed for element in elements)
        assert all(
            element.get("fill") == "none" or element.get("id") == "engrave" for element in elements
        )
    assert {entity.dxftype() for entity in ezdxf.readfile("a.dxf").modelspace()} == {"LWPOLYLINE"}


def test_another_process_writes_the_same_bytes():
    for run in "12":
        command = f"-m mazesmith make --layout polar --seed 1 --title T -o {run}.dxf -o {run}.pdf"
        environment = os.environ | {"PYTHONHASHSEED": run}
        subprocess.run([sys.executable, *command.split()], check=True, env=environment)
    for extension in ("dxf", "pdf"):
        assert Path(f"1.{extension}").read_bytes() == Path(f"2.{extension}").read_bytes()


def test_the_tab_for_a_title_is_joined_to_an_arch(cli):
    picture = Image.new("L", (200, 200))
    picture.paste(255, (40, 40, 160, 200))
    picture.save("arch.png")
    cli("make --mask arch.png --grid 15x15 --machine laser --title I --seed 1 -o a.dxf")
    assert dxf_lines("a-base.dxf", "CUT")[1] == [True]


def test_the_paper_has_room_for_the_tab(cli):
    assert cli("make --paper a4 --cell-size 10 --machine laser --title Hi -o a.svg").status == 0


@pytest.mark.parametrize(("machine", "marks"), [("laser", "arrows"), ("router", "dots")])
def test_marks_that_a_machine_does_not_draw_are_refused(cli, machine, marks):
    assert "takes only --marks" in cli(f"make --machine {machine} --marks {marks} -o a.svg").err


@pytest.mark.parametrize("shape", ["--layout polar", "--layout triangle", "--outline duck"])
def test_a_ball_reaches_every_passage_and_stays_in(cli, shape):
    flags = "--width 200 --machine laser --ball 8 --sheet-thickness 4 --lid --kerf 0.2 --seed 1"
    flags += " --dowel 0"
    result = json.loads(cli(f"make {shape} {flags} -o a.dxf --json").out)
    assert result["cells"] > 25
    assert "cut 3 layers" in result["notes"][-1]
    walls = shapely.build_area(shapely.multilinestrings(dxf_lines("a.dxf", "CUT")[0]))
    assert walls.bounds[2] - walls.bounds[0] == pytest.approx(200.2, abs=0.1)
    # One piece with one hole in it, so the rim is closed.
    (floor,) = walls.buffer(-0.1).interiors
    rooms = sorted(
        shapely.get_parts(shapely.Polygon(floor).buffer(-4.1)), key=lambda room: -room.area
    )
    assert rooms[0].area > 0.995 * sum(shapely.area(rooms))
    hole, edge = dxf_lines("a-base.dxf", "CUT")[0]
    assert rooms[0].contains(hole.centroid)
    assert hole.length / np.pi == pytest.approx(0.7 * 8 - 0.2, abs=0.1)
    assert dxf_lines("a-lid.dxf", "CUT")[0][0].hausdorff_distance(edge) < 0.02


def test_a_ball_that_is_too_large_is_refused_with_a_width_that_works(cli):
    flags = "make --layout polar --rings 6 --machine laser --ball 12 --seed 1 -o a.svg --width"
    width = re.search(r"--width (\d+)", cli(flags, 200).err)[1]
    assert (cli(flags, width).status, cli(flags, int(width) - 2).status) == (0, 2)


def test_a_plate_of_a_given_width_gets_the_cells_that_its_ball_allows():
    command = "-m mazesmith plate --layout polar --width 140 --ball 10 --lid --verify -o a.dxf"
    done = subprocess.run([sys.executable, *command.split()], capture_output=True, text=True)
    assert (done.returncode, "leaked" in done.stderr) == (0, False)
    assert dxf_lines("a-lid.dxf", "CUT")[1] == [True]


@pytest.mark.parametrize(("paper", "grid"), [("a4", [12, 18]), ("300x100", [19, 5])])
def test_a_ball_maze_fills_its_paper(cli, paper, grid):
    result = cli(f"make --machine laser --ball 10 --paper {paper} --seed 1 -o a.svg --json")
    assert json.loads(result.out)["recipe"]["grid"] == grid


@pytest.mark.parametrize("command", ["plate -o a.stl", "make --machine laser -o a.svg"])
def test_a_ball_cannot_take_a_tunnel(cli, command):
    assert "--weave" in cli(f"{command} --ball 10 --width 200 --weave 0.5").err


def test_a_dxf_has_its_extents_and_words_that_do_not_overlap():
    maze = mazesmith.make(layout="polar", rings=5, seed=1)
    mazesmith.save(maze, "a.dxf", machine="laser", title="\u00e7a \u00c5")
    document = ezdxf.readfile("a-base.dxf")
    drawn = bbox.extents(document.modelspace())
    extents = [*document.header["$EXTMIN"], *document.header["$EXTMAX"]]
    assert extents == pytest.approx([*drawn.extmin, *drawn.extmax], abs=0.01)
    words = document.modelspace().query('*[layer=="ENGRAVE"]')
    assert shapely.MultiLineString(
        [shapely.LinearRing(word.get_points("xy")) for word in words]
    ).is_simple
    assert len(words) > 4


@pytest.mark.parametrize("shape", ["--layout polar --width 200", "--outline heart --paper a4"])
def test_dowels_and_bolts_go_through_every_layer(cli, shape):
    flags = f"make {shape} --machine laser --ball 8 --lid --seed 1 --json"
    made = json.loads(cli(f"{flags} -o a.dxf").out)
    plain = json.loads(cli(f"{flags} --dowel 0 -o b.svg").out)
    assert (made["cells"], made["start"]) == (plain["cells"], plain["start"])
    assert re.search(r"dowels of 3 by 15 mm.*bolts of M3 by 20 mm", " ".join(made["notes"]))
    layers = [dxf_lines(f"a{suffix}.dxf", "CUT")[0] for suffix in ("", "-base", "-lid")]
    holes = [[ring for ring in rings if ring.length < 11] for rings in layers]
    assert len(holes[0]) >= 8
    for hole in holes[0]:
        assert all(min(hole.hausdorff_distance(other) for other in own) < 0.01 for own in holes)
        assert min(hole.distance(other) for other in layers[0] if other is not hole) > 2.3
