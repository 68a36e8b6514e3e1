"""Mazes as other libraries' objects, in and out, with no files."""

import io
import pickle
import re
import subprocess
import sys
from pathlib import Path

import networkx
import networkx as nx
import numpy as np
import pypdfium2
import pytest
import shapely
from judges import sized
from PIL import Image, ImageDraw

import mazesmith
from mazesmith.export.drawing.lesson.graph import _Chart
from mazesmith.export.drawing.options import Look
from mazesmith.shapes.tilings.table import LAYOUTS

pytestmark = pytest.mark.filterwarnings("ignore:No (start|goal) is marked")


@pytest.mark.sweep(keep=0)
def test_mypy_takes_the_examples_of_the_reference():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    files = [Path(f"example{it}.py") for it in range(3)]
    for file, code in zip(files, re.findall(r"```python\n(.*?)```", page, re.S), strict=True):
        file.write_text(code)
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", *files], capture_output=True)
    assert not done.returncode, done.stdout


@pytest.mark.parametrize("layout", LAYOUTS)
def test_walls_part_just_those_cells_that_are_not_neighbours(layout):
    maze = mazesmith.make(**sized(layout, 6, 5), braid=0.4, seed=2)
    cells, walls = np.array(maze.polygons()), maze.walls()
    assert shapely.contains_xy(cells, *maze.centres.T).all()
    assert shapely.union_all(cells).area == pytest.approx(shapely.area(cells).sum(), rel=1e-3)
    for a, b in maze.layout.graph.edges.tolist():
        gap = shapely.intersection(cells[a].buffer(0.01), cells[b].buffer(0.01))
        is_open = gap.difference(walls.buffer(0.05)).area > 0.002
        assert is_open == (b in maze.neighbours(a)) or maze.cells < 3


@pytest.mark.parametrize("shape", [{}, {"outline": "heart"}, {"room": 3}, {"braid": 1}], ids=str)
def test_an_array_has_the_same_ways(shape):
    maze = mazesmith.make(grid="11x11", seed=4, **shape)
    grid = maze.to_array()
    at = np.rint(2 * (maze.centres - maze.layout.bounds[0]))[:, ::-1].astype(int)
    found = mazesmith.solve(grid, start=at[maze.start], goal=at[maze.goals[0]])
    assert abs(found.moves - 2 * mazesmith.solve(maze).moves) <= 4 * ("room" in shape)
    assert np.array_equal(mazesmith.load(grid).to_array(), grid)
    if not shape:
        assert (grid.shape, grid.sum()) == ((23, 23), 23 * 23 - 121 - 120 - 2)


@pytest.mark.parametrize("other", [{"layout": "hex"}, {"weave": 1}, {"levels": 2}], ids=str)
def test_an_array_that_would_lose_something_is_refused(other):
    with pytest.raises(mazesmith.OptionError, match="only square cells"):
        mazesmith.make(grid="6x6", seed=1, **other).to_array()


def test_networkx_goes_out_and_comes_back():
    maze = mazesmith.make(levels=2, grid="5x5", braid=0.5, seed=1)
    graph, moves = maze.to_networkx(), mazesmith.solve(maze).moves
    assert nx.shortest_path_length(graph, maze.start, maze.goals[0]) == moves
    assert mazesmith.solve(graph).moves == mazesmith.stats(graph).solution_moves == moves
    assert graph.nodes[31]["position"] == (2, 1, 1) == tuple(maze.positions[31])
    weighted = nx.les_miserables_graph()
    found = mazesmith.solve(weighted, start="Napoleon", goal="Brujon", solver="dijkstra")
    assert found.length == nx.shortest_path_length(weighted, "Napoleon", "Brujon", "weight")
    again = pickle.loads(pickle.dumps(mazesmith.load(weighted))).to_networkx()
    assert nx.utils.graphs_equal(again, weighted)


def test_a_place_may_be_a_cells_number():
    maze = mazesmith.make(levels=2, grid="4x4", seed=1)
    assert mazesmith.solve(maze, start=maze.start).moves == mazesmith.solve(maze).moves
    assert mazesmith.solve(maze, start=0, goal=np.int32(21)).path[[0, -1]].tolist() == [0, 21]
    made = mazesmith.make(grid="5x5", start=0, goal=12, seed=1)
    assert mazesmith.make(**made.recipe).goals == made.goals == (12,)
    with pytest.raises(mazesmith.OptionError, match="from 0 to 31"):
        mazesmith.solve(maze, start=32)


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "dxf", "txt", "json"])
def test_render_gives_what_save_writes(format):
    maze = mazesmith.make(grid="4x4", seed=1)
    data = mazesmith.render(maze, format)
    assert not list(Path().iterdir())
    assert data == mazesmith.save(maze, f"a.{format}")[0].read_bytes()


def test_render_picks_a_part_and_a_solid_becomes_a_trimesh():
    maze = mazesmith.make(grid="4x4", seed=1)
    assert b'id="solution"' in mazesmith.render(maze, "svg", key=True, part="key")
    with pytest.warns(UserWarning, match="'key'"):
        assert b'id="solution"' not in mazesmith.render(maze, "svg", key=True)
    plate = mazesmith.plate(maze=maze)
    mesh = plate.to_trimesh()
    assert mesh.is_volume and mesh.volume == pytest.approx(plate.mesh.volume, rel=1e-4)
    assert len(mazesmith.render(plate, "stl")) == 84 + 50 * len(mesh.faces)


@pytest.mark.parametrize("recipe", [{}, {"layout": "polar"}, {"levels": 2}, {"weave": 1}], ids=str)
def test_an_own_way_is_drawn_and_may_not_cross_a_wall(recipe):
    maze = mazesmith.make(seed=3, **recipe)
    way = mazesmith.solve(maze).path
    assert mazesmith.render(maze, "svg", path=way) == mazesmith.render(maze, "svg", solution=True)
    there_and_back = mazesmith.render(maze, "svg", path=[*way[3:9], *way[7:4:-1]])
    assert b'id="solution"' in there_and_back
    assert mazesmith.render(maze, "svg", path=maze.positions[way[:5]]) != there_and_back
    with pytest.raises(mazesmith.OptionError, match=f"no move from {way[0]} to {way[2]}"):
        mazesmith.render(maze, "svg", path=way[::2])


def test_grids_pictures_and_open_files_are_read():
    text = "S.#\n#..\n##G\n"
    rows = [list(it) for it in text.split()]
    for source in (io.StringIO(text), io.BytesIO(text.encode("utf-16")), rows, np.array(rows)):
        assert mazesmith.solve(source).moves == 4
    assert mazesmith.load(np.array([[1, 1], [0, 1]]), wall_chars="0").neighbours(0) == [1]
    maze = mazesmith.make(grid="6x5", seed=1)
    picture = Image.open(io.BytesIO(mazesmith.render(maze, "png", dpi=80)))
    assert mazesmith.stats(picture).solution_moves == mazesmith.solve(maze).moves
    with pytest.warns(UserWarning, match="first open cell"):
        mazesmith.solve(np.zeros((2, 2)))
    for bad in (np.zeros(3), np.zeros((0, 2)), np.array([[np.nan, 1], [2, 7]]), [], 7, None):
        with pytest.raises(mazesmith.MazeError):
            mazesmith.solve(bad)


def test_a_mask_may_be_an_array_a_picture_or_a_polygon():
    assert mazesmith.make(mask=np.tri(6, dtype=bool)).cells == 21
    ImageDraw.Draw(picture := Image.new("L", (300, 300), 255)).polygon([9, 9, 9, 290, 290, 290], 0)
    for mask in (picture, shapely.Polygon([(0, 0), (0, 3), (3, 3)])):
        maze = mazesmith.make(mask=mask, grid="20x20", seed=1)
        row, column = maze.positions.T
        assert 185 < maze.cells < 215 and (column <= row + 1).all()
    plate = mazesmith.plate(mask=np.tri(5))
    assert mazesmith.plate(**plate.recipe).mesh.volume == plate.mesh.volume


def test_chapters_may_be_dicts():
    chapters = [{"title": "Round", "layout": "polar", "count": 1}, {"title": "Flat", "count": 2}]
    Path("a.toml").write_text(
        "[[chapter]]\ntitle='Round'\nlayout='polar'\ncount=1\n[[chapter]]\ntitle='Flat'\ncount=2"
    )
    own, filed = (
        mazesmith.book(f"{n}.pdf", it, seed=1) for n, it in enumerate((chapters, "a.toml"))
    )
    assert own.read_bytes() == filed.read_bytes()
    assert len(pypdfium2.PdfDocument(own)) > 3
    with pytest.raises(mazesmith.OptionError, match=r"Chapter 1: .*layout"):
        mazesmith.book("b.pdf", [{"layuot": "hex"}])


@pytest.mark.parametrize(
    ("text", "onward"),
    [
        ("A - B\nB -> C\nC --> D", {"A": "B", "B": "A C", "C": "D", "D": ""}),
        ("A - B\nB - C # slow\nD", {"A": "B", "B": "A C", "C": "B", "D": ""}),
        ("line,from,to\nRed,A,B\nRed,B,C", {"A": "B", "B": "A C", "C": "B"}),
        ("id,from,to,km\n1,A,B,7\n2,B,C,8", {"A": "B", "B": "A C", "C": "B"}),
        ("Os,Bo\nVo,Fl", {"Os": "Bo", "Bo": "Os", "Vo": "Fl", "Fl": "Vo"}),
    ],
)
def test_edge_lists_as_people_write_them(text, onward):
    graph = mazesmith.load(io.StringIO(text))
    assert {it: " ".join(sorted(graph.neighbours(it))) for it in graph.nodes} == onward


@pytest.mark.parametrize(
    "text",
    [
        "km,to,from\n1e1,B,A\n5,C,B",
        "id,from,to,km\n1,A,B,10\n2,B,C,5",
        "from,to,km\nA,B,10\nB,C,5\nTotal,,15",
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_weights_are_found_wherever_they_stand(text):
    assert mazesmith.solve(io.StringIO(text), start="A", goal="C").length == 15


def test_an_edge_bows_round_a_node_that_it_does_not_call_at():
    graph = networkx.Graph([("west", "mid"), ("mid", "east"), ("west", "east")])
    networkx.set_node_attributes(graph, {"west": (0, 0), "mid": (1, 0), "east": (2, 0)}, "pos")
    chart = _Chart(mazesmith.load(graph), Look())
    assert np.hypot(*(chart._line(0, 2) - chart.points[1]).T).min() > 5
    assert np.allclose(chart._line(0, 2), chart._line(2, 0)[::-1])
