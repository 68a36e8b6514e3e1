"""Edge lists, every route, traces and animations."""

import io
import json
import random
from collections import deque
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import mazesmith
from mazesmith.core.pictures.bitmaps import on_white, rasterised
from mazesmith.export.drawing.formats.svg import svg_bytes
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions

EDGES = [("Elm Park", "Quay", 9), ("Elm Park", "Hill-on-Sea", 2), ("Hill-on-Sea", "Quay", 3)]
ENDS = ("--start", "Elm Park", "--goal", "Quay")


def written(form, head=""):
    return head + "".join(form.format(*it) + "\n" for it in EDGES)


@pytest.mark.parametrize(
    "text",
    [
        written("{},{},{}"),
        written('"{}","{}",{}.0', "from,to,minutes\r\n"),
        written("{};{};{},0;red", "Our railway;;;\n;;;\nVon;Nach;Minuten;Linie\n"),
        written("{}\t{}\t{}"),
        written("{} - {} {}"),
        written("{} \N{EN DASH} {}: {} min", "Lines:\n"),
        written("{} -- {} ({})", "# a comment\n"),
        written("| {} | {} | {} |", "| from | to | km |\n|---|---|---|\n"),
    ],
)
def test_an_edge_list_as_people_write_it(text):
    graph = mazesmith.load(io.StringIO(text)).to_networkx()
    assert not graph.is_directed()
    assert sorted(map(str, graph.edges(data="weight"))) == sorted(
        str((*it[:2], it[2] * 1.0)) for it in EDGES[:2]
    ) + [str(("Quay", "Hill-on-Sea", 3.0))]


@pytest.mark.parametrize(
    ("text", "nodes", "arcs"),
    [
        ("A-B\nB-C", "A B C", 4),
        ("A - B - C - D", "A B C D", 6),
        ("S - X\nX - G", "S X G", 4),
        ("A -> B\nA -> C", "A B C", 2),
        ("3 2\n1 2\n2 3", "1 2 3", 4),
        ("Gate 1 - Gate 2\nGate 2 - Gate 3", "Gate 1 Gate 2 Gate 3", 4),
    ],
)
def test_an_edge_list_without_weights(text, nodes, arcs):
    network = mazesmith.load(io.StringIO(text))
    assert (" ".join(network.nodes), len(network.graph.edges)) == (nodes, arcs)
    assert network.weights is None


def test_a_narrow_grid_is_no_edge_list_and_a_bad_weight_is_named():
    assert mazesmith.load(io.StringIO("S,0\n1,0\nG,0")).cells == 6
    with pytest.raises(mazesmith.InputError, match=r"Line 2 .* 'soon'"):
        mazesmith.load(io.StringIO("Elm,Quay,4\nQuay,Hill,soon\nHill,Elm,2"))


def test_the_lesson_on_the_command_line(cli):
    Path("a.csv").write_text(written("{},{},{}"))
    assert "Elm Park -> Hill-on-Sea -> Quay" in cli("solve a.csv --solver dijkstra", *ENDS).out
    answer = json.loads(cli("solve a.csv --all-paths --trace --json", *ENDS).out)
    assert answer["paths"] == [["Elm Park", "Quay"], ["Elm Park", "Hill-on-Sea", "Quay"]]
    assert (answer["path_lengths"], answer["paths_complete"]) == ([9, 5], True)
    assert answer["trace"][0] == {"cell": "Elm Park", "waiting": ["Quay", "Hill-on-Sea"]}
    cut = cli("solve a.csv --all-paths --max-paths 1", *ENDS)
    assert "limit of 1" in cut.err and "The first 1 route" in cut.out
    assert cli("solve a.csv --directed --start Quay --goal Hill-on-Sea").status == 1
    assert cli("solve a.csv --compare --animate solve -o a.gif -o a.pdf", *ENDS).status == 0
    assert Image.open("a.gif").n_frames > 2
    assert "is for mazes" in cli("solve a.csv --style hollow -o a.svg", *ENDS).err


@pytest.mark.parametrize("seed", range(30))
def test_all_paths_are_those_of_networkx_in_order(seed):
    rng = random.Random(seed)
    if seed % 3:
        graph = subject = nx.gnp_random_graph(7, 0.5, seed, directed=seed % 3 == 1)
        nx.set_edge_attributes(graph, {it: rng.randrange(4) for it in graph.edges}, "weight")
        start, goal = 0, 6
    else:
        subject = mazesmith.make(grid="5x5", braid=1, algorithm="wilson", seed=seed)
        graph, start, goal = subject.to_networkx(), subject.start, subject.goals[0]
    every = sorted(nx.all_simple_paths(graph, start, goal))
    for solver, weight in (("bfs", None), ("dijkstra", "weight")):
        found = mazesmith.solve(subject, start=start, goal=goal, solver=solver, all_paths=True)
        paths = [list(it) for it in found.paths]
        assert sorted(paths) == every
        costs = [sum(graph.edges[e].get(weight, 1) for e in nx.utils.pairwise(it)) for it in paths]
        assert costs == sorted(costs)


def test_steps_are_those_of_a_textbook_search():
    maze = mazesmith.make(layout="hex", grid="6x6", braid=0.7, seed=1)
    queue, seen, expected = deque([maze.start]), {maze.start}, []
    while (cell := queue.popleft()) not in maze.goals:
        queue += [it for it in maze.neighbours(cell) if it not in seen]
        seen |= {*queue}
        expected.append((cell, tuple(queue)))
    expected.append((cell, tuple(queue)))
    assert [(it.cell, it.waiting) for it in mazesmith.steps(maze)] == expected
    for solver in ("bfs", "dfs"):
        ends = {"start": maze.start, "goal": maze.goals[0], "solver": solver}
        assert list(mazesmith.steps(maze.neighbours, **ends)) == list(mazesmith.steps(maze, **ends))
    assert [*list(mazesmith.steps(maze, solver="dfs"))[-1].waiting] == [
        *mazesmith.solve(maze, solver="dfs").path
    ]
    for solver in ("dijkstra", "astar"):
        steps = list(mazesmith.steps(maze, solver=solver))
        assert [it.waiting[0] for it in steps[:-1]] == [it.cell for it in steps[1:]]
    assert next(mazesmith.steps(lambda n: [n + 1], start=0)).waiting == (1,)


def test_only_a_backtracker_backs_up():
    maze = mazesmith.make(grid="6x6", seed=1)
    steps = list(mazesmith.steps(maze, carving=True))
    assert sum(it.backing_up for it in steps) == 35 == len(steps) - 36
    assert all(b.cell in maze.neighbours(a.cell) for a, b in nx.utils.pairwise(steps))
    prim = list(mazesmith.steps(mazesmith.make(grid="6x6", algorithm="prim", seed=1), carving=True))
    assert sorted(it.cell for it in prim) == list(range(36))
    assert not any(it.waiting or it.backing_up for it in prim)


@pytest.mark.parametrize("animate", ["carve", "solve"])
def test_a_gif_shows_each_step_as_its_svg_does(animate):
    maze = mazesmith.make(layout="polar", rings=2, seed=1)
    gif = Image.open(io.BytesIO(mazesmith.render(maze, "gif", animate=animate, speed=0.5)))
    sheet = Product(maze, None, output=OutputOptions().changed(animate=animate)).sheets[""]
    assert gif.info["duration"] == pytest.approx(2000 * sheet.step_seconds, abs=10)
    assert {"stack" if animate == "carve" else "queue", "entries-1"} <= {
        it.name for it in sheet.layers
    }
    for step in (0, 3, sheet.steps):
        gif.seek(step)
        still = svg_bytes(sheet.still(step), gif.size).decode()
        apart = np.asarray(on_white(rasterised(still, "")), int) - np.asarray(gif.convert("RGB"))
        assert np.mean(np.abs(apart).max(axis=2) > 90) < 0.002
    assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
