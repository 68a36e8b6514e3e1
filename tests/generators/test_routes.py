"""Designed routes, judged with networkx and plain numpy."""

import json
import math
import shlex
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from judges import assert_perfect, network, svg_root
from PIL import Image, ImageDraw

import mazesmith
from mazesmith.recipes.quoting import command_line
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS


def way_of(maze):
    return nx.shortest_path(network(maze), maze.start, maze.goals[0])


def reach(maze):
    centres = maze.layout.centres
    apart = np.linalg.norm(centres[:, None] - centres[way_of(maze)], axis=2).min(axis=1)
    return np.mean(apart <= 0.12 * math.sqrt(maze.cells))


def deep_branches(maze):
    """For each real decision, its cell and the cells that hang from it."""
    way, graph = way_of(maze), nx.Graph(network(maze))
    graph.remove_edges_from(nx.utils.pairwise(way))
    hanging = {cell: nx.single_source_shortest_path_length(graph, cell) for cell in way}
    depth = max(3, math.sqrt(maze.cells) / 4)
    return {cell: list(it) for cell, it in hanging.items() if max(it.values()) >= depth}


@pytest.mark.parametrize("layout", ["square", "polar", "triangle"])
def test_the_new_figures_match_their_definitions(layout):
    for seed in range(4):
        maze = mazesmith.make(layout=layout, algorithm="wilson", seed=seed)
        stats = mazesmith.stats(maze)
        assert stats.real_decisions == len(deep_branches(maze))
        assert stats.reach == pytest.approx(reach(maze), abs=0.001)


@pytest.mark.parametrize(
    "shape", [*({"layout": it} for it in LAYOUTS), *({"outline": it} for it in OUTLINES)], ids=str
)
def test_tours_and_labyrinths_use_the_whole_shape(shape):
    tour = mazesmith.make(route="tour", seed=2, **shape)
    assert_perfect(tour)
    assert reach(tour) >= 0.9
    assert len(way_of(tour)) <= tour.cells / 2
    path = mazesmith.make(route="labyrinth", seed=2, **shape)
    assert len(path.passages) + 1 == len(way_of(path)) >= 0.9 * path.cells
    assert tour.notes == path.notes == ()
    if path.layout.ringed:
        assert path.goals == (path.layout.hub,)


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "binary-tree"])
def test_a_tour_keeps_most_of_the_algorithms_passages(algorithm):
    plain, tour = (
        set(mazesmith.make(grid="30x30", algorithm=algorithm, seed=1, route=route).opened.tolist())
        for route in (None, "tour")
    )
    assert len(plain & tour) > 0.75 * len(plain)  # two unrelated mazes share about half


def test_a_fish_is_solved_from_mouth_to_tail():
    maze = mazesmith.make(outline="fish", route="tour", seed=3)
    (left, right), across = maze.layout.bounds[:, 0], maze.layout.centres[:, 0]
    assert across[maze.start] < left + 2 and across[maze.goals[0]] > right - 3
    assert None not in maze.doors


@pytest.mark.parametrize("route", ["tour", "labyrinth"])
@pytest.mark.sweep(keep=1)
def test_the_way_reads_the_words(route):
    maze = mazesmith.make(text="HHH\nHHH\nHHH", route=route, seed=1)
    (left, top), size = maze.layout.bounds[0], np.ptp(maze.layout.bounds, axis=0)
    x, y = ((maze.layout.centres[way_of(maze)] - (left, top)) / size).T
    # Only the middle of each letter counts, since the bridges pass between the lines.
    is_inside = (np.abs(y[:, None] - (0.125, 0.5, 0.875)).min(axis=1) < 0.07) & (
        np.abs(x * 3 % 1 - 0.5) < 0.3
    )
    letters = (3 * (y * 3).astype(int) + (x * 3).astype(int))[is_inside]
    assert list(dict.fromkeys(letters.tolist())) == list(range(9))


@pytest.mark.parametrize("texture", [{"weave": 0.8}, {"braid": 0.5}, {"wrap": True}, {"room": 4}])
def test_a_tour_goes_with_other_options(texture):
    maze = mazesmith.make(grid="24x24", route="tour", difficulty="hard", seed=4, **texture)
    stats = mazesmith.stats(maze)
    assert stats.reach >= 0.8 and 7 <= stats.traps <= 8
    assert nx.is_connected(graph := nx.Graph(network(maze)))
    assert set(map(frozenset, nx.utils.pairwise(way_of(maze)))) <= set(
        map(frozenset, nx.bridges(graph))
    )
    assert bool(stats.loops) == ("braid" in texture)
    assert bool(len(maze.tunnels)) == ("weave" in texture)
    mazesmith.save(maze, "a.svg", solution=True)


@pytest.mark.parametrize("route", ["tour", "labyrinth"])
@pytest.mark.parametrize("grid", ["1x1", "2x1", "1x7", "2x2", "3x3", "2x9"])
def test_tiny_grids_still_give_a_way(route, grid):
    maze = mazesmith.make(grid=grid, route=route, seed=1)
    assert mazesmith.solve(maze).moves == len(way_of(maze)) - 1


def test_a_difficulty_that_does_not_fit_is_said():
    (note,) = mazesmith.make(grid="12x1", route="tour", difficulty="hard", seed=1).notes
    assert "has 0 traps" in note


@pytest.mark.parametrize("route", [None, "tour", "labyrinth"])
def test_the_way_passes_the_places_in_order(route):
    places = [(12, 3), (2, 12), (13, 13), (7, 7)]
    maze = mazesmith.make(grid="16x16", via=places, route=route, seed=5)
    passed = [tuple(it) for it in maze.layout.positions[way_of(maze)].tolist()]
    assert [it for it in passed if it in places] == places
    assert maze.layout.positions[list(maze.via)].tolist() == list(map(list, places))


def test_places_are_marked_saved_and_quoted(cli):
    made = json.loads(cli("make --via centre --via 2,3 --seed 1 -o a.json --json").out)
    maze = mazesmith.load("a.json")
    assert maze.via == mazesmith.make(**made["recipe"]).via
    assert maze.via == mazesmith.make(via="centre; 2,3", seed=1).via
    assert mazesmith.make(via=(2, 3), seed=1).via == maze.via[1:]
    words = shlex.split(command_line("make", made["recipe"], ["b.json"]))
    assert cli("", *words[1:]).status == 0
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()

    def outlines(maze):
        return svg_root(maze).find(".//*[@id='marks']").get("d").upper().count("Z")

    assert outlines(maze) == outlines(maze.changed(via=())) + 4  # two discs, and a digit in each


def test_places_are_studs_on_a_solid():
    maze = mazesmith.make(grid="6x6", via="centre", seed=1)
    marked, plain = (mazesmith.plate(maze=it).mesh.volume for it in (maze, maze.changed(via=())))
    assert marked > plain + 0.1


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--via 40,2", "--via 40,2: that is off the grid"),
        ("--via top --via up", "--via top; up: unknown name"),
        ("--via farthest", "unknown name"),
        ("--via 2,2 --via 2,2", "--via 2,2 can't be met: that is an earlier place"),
        ("--start 0,0 --via 0,0", "that is the start"),
        ("--grid 9x1 --start 0,0 --goal 0,4 --via 0,7", "could only leave there as it came"),
        ("--start 0,0 --goal 19,0 --via 19,19 --via 0,19", "--via 0,19 can't be met: no way"),
        ("--route labyrinth --difficulty hard", "leave out --difficulty"),
        ("--route labyrinth --braid 0.5", "leave out --braid"),
        ("--reveal-text A --weave 0.5", "Leave out --weave"),
        ("--route tour --reveal-text A", "Give only one"),
        ("--reveal-text HELLO --grid 12x12", "too few for the solution to draw 'HELLO'"),
        ("--route tour --grid 1000x1000", "the limit is 500,000"),
    ],
)
def test_what_cannot_be_designed_is_refused_with_the_reason(cli, flags, words):
    status, _, err = cli(f"make {flags} --seed 1 -o a.svg")
    assert (status, Path("a.svg").exists()) == (2, False)
    assert words in err


@pytest.mark.parametrize(("layout", "least"), [("square", 0.95), ("hex", 0.95), ("triangle", 0.8)])
def test_the_solution_draws_the_picture(layout, least):
    picture = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(picture).ellipse((0, 0, 399, 399), outline=0, width=80)
    picture.save("ring.png")
    maze = mazesmith.make(layout=layout, grid="100x60", reveal="ring.png", seed=1)
    assert_perfect(maze)
    low, high = maze.layout.bounds
    radii = np.linalg.norm(maze.layout.centres - (low + high) / 2, axis=1)
    radii /= (high - low).min() / 2 - 2
    ink, way = (radii > 0.6) & (radii < 1), way_of(maze)
    assert ink[way].sum() >= least * ink.sum()
    assert ink[way].mean() >= 0.85


def test_the_key_fills_the_picture_and_the_puzzle_hides_it():
    maze = mazesmith.make(reveal_text="YES", seed=1)
    mazesmith.save(maze, "a.json")
    mazesmith.save(mazesmith.load("a.json"), "a.png", key=True, dpi=30, solution_colour="red")
    red = [
        np.mean(np.ptp(np.asarray(Image.open(it).convert("RGB")), axis=2) > 100)
        for it in ("a.png", "a-key.png")
    ]
    assert red[0] == 0 and red[1] > 0.7 * len(way_of(maze)) / maze.cells > 0.25

    # Corridors turn about as often on the way as off it.
    def straightness(cells):
        graph, centres = nx.Graph(network(maze)), maze.layout.centres
        pairs = [list(graph[it]) for it in cells if graph.degree[it] == 2]
        return np.mean([np.abs(centres[a] - centres[b]).max() == 2 for a, b in pairs])

    way = set(way_of(maze))
    assert abs(straightness(way) - straightness(set(range(maze.cells)) - way)) < 0.1
    assert "may show" in mazesmith.make(reveal_text="I", algorithm="prim", seed=1).notes[0]


def test_a_small_ball_plate_has_traps():
    plate = mazesmith.plate(
        layout="polar", width=90, ball=6, difficulty="hard", verify=True, seed=1
    )
    assert mazesmith.stats(plate.maze).traps >= 2


def test_a_labyrinth_goes_on_a_ring():
    maze = mazesmith.ring(route="labyrinth", seed=1).maze
    assert len(way_of(maze)) >= 0.9 * maze.cells


@pytest.mark.parametrize("seed", range(1, 5))
def test_places_that_can_be_met_are_met_whatever_the_seed(seed):
    assert len(mazesmith.make(via="10,7;10,11;16,12;17,17;5,2;11,14", seed=seed).via) == 6


def test_text_says_where_the_places_are(cli):
    for output in ("", "-o a.txt"):
        assert "passes: 1,7." in cli(f"make --grid 10x6 --via 1,7 --seed 1 {output}").err


def test_a_word_on_paper_keeps_every_stroke():
    maze = mazesmith.make(reveal_text="EMMA", paper="a4", seed=1)
    rows, columns = maze.layout.positions[way_of(maze)].T
    top, bottom = rows.min(), rows.max()
    middle_bar = (np.abs(rows - (top + bottom) / 2) < 1.1) & (columns < 0.2 * columns.max())
    assert len(set(columns[middle_bar])) > 0.13 * columns.max()
    assert maze.notes == ()
