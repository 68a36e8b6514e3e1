import json
import math
import xml.etree.ElementTree as ET
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import VARIANTS, network, sized

import mazesmith
from mazesmith.core.kernel import forced
from mazesmith.solvers.table import SOLVERS

SHORTEST = ("bfs", "dijkstra", "astar", "dead-end-filling")
TEXTBOOK = {"A": "BC", "B": "ADE", "C": "AF", "D": "B", "E": "BF", "F": "CEG", "G": "F"}
TEXTBOOK = {node: list(neighbours) for node, neighbours in TEXTBOOK.items()}


def read(text, **options):
    Path("maze.txt").write_text(text)
    return mazesmith.load("maze.txt", **options)


@settings(max_examples=200)
@given(
    st.sampled_from(VARIANTS),
    st.sampled_from([0, 0.4, 1]),
    st.sampled_from([None, "centre"]),
    st.integers(0, 10**6),
)
def test_every_solver_against_networkx(variant, braid, goal, seed):
    layout, wrap = variant
    weave = 0.8 if layout == "square" and seed % 2 else None
    maze = mazesmith.make(
        **sized(layout, 12, 8), wrap=wrap, braid=braid, weave=weave, goal=goal, seed=seed
    )
    graph = network(maze)
    fewest = nx.shortest_path_length(graph, maze.start, maze.goals[0])
    for solver in SOLVERS:
        found = mazesmith.solve(maze, solver=solver)
        assert len(set(found.visited.tolist())) == len(found.visited)
        if found.circled:
            assert (solver, found.moves) == ("wall-follower", None)
            # From door to door, a wall that is not broken by a tunnel or a wrap always leads out.
            assert braid and (maze.doors[1] is None or weave or wrap)
            continue
        assert (found.path[0], found.path[-1]) == (maze.start, maze.goals[0])
        assert nx.is_simple_path(graph, found.path.tolist())
        assert found.moves == fewest if solver in SHORTEST or not braid else found.moves >= fewest


@pytest.mark.parametrize("solver", SOLVERS)
def test_compiled_and_interpreted_solvers_agree(solver):
    maze = mazesmith.make(layout="hex", braid=0.5, seed=1)
    with forced("compiled"):
        fast = mazesmith.solve(maze, solver=solver)
    with forced("interpreted"):
        slow = mazesmith.solve(maze, solver=solver)
    assert (fast.path.tolist(), fast.visited.tolist()) == (
        slow.path.tolist(),
        slow.visited.tolist(),
    )


@given(st.integers(0, 10**6))
def test_diagonal_lengths_against_networkx(seed):
    blocks = np.random.default_rng(seed).random((7, 9)) < 0.25
    blocks[0, 0] = blocks[-1, -1] = False
    graph = nx.grid_2d_graph(7, 9)
    graph.remove_nodes_from(map(tuple, np.argwhere(blocks)))
    for r, c in np.ndindex(6, 8):
        if not blocks[r : r + 2, c : c + 2].any():
            graph.add_edges_from(
                [((r, c), (r + 1, c + 1)), ((r + 1, c), (r, c + 1))], weight=2**0.5
            )
    maze = read(json.dumps(blocks.astype(int).tolist()), start="0,0", goal="6,8")
    lengths = nx.single_source_dijkstra_path_length(graph, (0, 0))
    for solver in (None, "dijkstra"):
        assert mazesmith.solve(maze, diagonal=True, solver=solver).length == pytest.approx(
            lengths.get((6, 8))
        )


def test_astar_visits_fewer_cells_than_dijkstra():
    maze = read("S" + "." * 9 + "\n" + ("." * 10 + "\n") * 8 + "." * 9 + "G\n")
    assert len(mazesmith.solve(maze, solver="astar").visited) == 19
    assert len(mazesmith.solve(maze, solver="dijkstra").visited) == 100


def test_the_wall_follower_keeps_right_and_notices_a_circle(cli):
    maze = read("##.##\n#...#\n#.#.#\n#...#\n##.##\n")
    assert [
        cell for cell in mazesmith.solve(maze, solver="wall-follower").path if cell // 5 == 2
    ] == [5 * 2 + 1]
    read("S....\n.....\n..G..\n.....\n.....\n")
    status, out, _ = cli("solve maze.txt --solver wall-follower")
    assert (status, out) == (
        1,
        "The wall follower went round in a circle, though there is a way to 2,2.\n",
    )
    assert "circled" in cli("solve maze.txt --compare").out


def test_compare_shows_that_dfs_is_not_shortest(cli):
    cli("make --braid 1 --seed 1 -o maze.json")
    status, out, _ = cli("solve maze.json --compare --json")
    moves = {row["solver"]: row["moves"] for row in json.loads(out)["solvers"]}
    assert (status, list(moves)) == (0, list(SOLVERS))
    assert moves["dfs"] > moves["bfs"] == json.loads(out)["moves"]


@pytest.mark.parametrize("solver", SHORTEST)
def test_the_nearest_goal_counts(solver):
    assert mazesmith.solve(read("G....S..G\n"), solver=solver).path.tolist() == [5, 6, 7, 8]


@pytest.mark.parametrize("solver", SOLVERS)
def test_no_path_is_an_answer(cli, solver):
    read("S.#.G\n..#..\n")
    assert cli(f"solve maze.txt --solver {solver} -o a.svg")[:2] == (
        1,
        "There is no path from 0,0 to 0,4.\n",
    )
    result = json.loads(cli(f"solve maze.txt --solver {solver} --json").out)
    assert (result["moves"], result["path"]) == (None, [])
    assert Path("a.svg").exists()


@pytest.mark.parametrize("graph", [TEXTBOOK, TEXTBOOK.get])
def test_a_dict_or_a_function(graph):
    assert mazesmith.solve(graph, start="A", goal="G").path == list("ACFG")
    assert mazesmith.solve(graph, start="A", goal="G", solver="dfs").path == list("ABEFG")
    assert mazesmith.solve(graph, start="A").visited == list("ABCDEFG")
    assert mazesmith.solve(graph, start="A", solver="dfs").visited == list("ABDEFCG")
    assert mazesmith.solve(graph, start="D", goal="D").moves == 0


def test_an_endless_graph():
    assert mazesmith.solve(lambda n: (n + 1, 2 * n), start=1, goal=100).moves == 8


@given(st.integers(0, 10**6))
def test_weights_against_networkx(seed):
    graph = nx.gnp_random_graph(9, 0.3, seed, directed=True)
    for (a, b), weight in zip(
        graph.edges, np.random.default_rng(seed).integers(0, 9, 99), strict=False
    ):
        graph[a][b]["weight"] = int(weight)
    adjacency = {a: {b: it["weight"] for b, it in graph[a].items()} for a in graph}
    found = mazesmith.solve(adjacency, start=0, goal=8, solver="dijkstra")
    assert found.length == nx.single_source_dijkstra_path_length(graph, 0).get(8)
    assert math.fsum(adjacency[a][b] for a, b in pairwise(found.path)) == (found.length or 0)


def test_stats_of_a_maze_counted_by_eye(cli):
    # The way on is down, but the long dead end to the right points more at the goal.
    read("S....\n.####\n.#..G\n...#.\n#.##.\n")
    assert json.loads(cli("stats maze.txt --json").out) == {
        "cells": 16,
        "dead_ends": 3,
        "junctions": 1,
        "loops": 0,
        "solution_moves": 8,
        "decisions": 2,
        "false_branches": 3,
        "deepest_false_branch": 4,
        "mean_false_branch": 2.3,
        "effort": 16,
        "reach": 0.562,  # nine cells: here the radius is under one
        "real_decisions": 1,
        "traps": 1,
        "wrong_moves": 0,  # from the goal, the trap is met only at the end
        "notes": [],
    }


def test_loops_are_counted():
    maze = mazesmith.make(braid=0.7, seed=1)
    assert mazesmith.stats(maze).loops == len(nx.cycle_basis(nx.Graph(network(maze))))


def test_difficulty_is_part_of_the_recipe_and_works_on_solids():
    easy, extreme = (mazesmith.ring(difficulty=level, seed=1) for level in ("easy", "extreme"))
    assert mazesmith.stats(easy).wrong_moves < mazesmith.stats(extreme).wrong_moves
    assert np.array_equal(mazesmith.make(**extreme.maze.recipe).passages, extreme.maze.passages)


def test_searches_are_drawn_side_by_side_at_one_pace(cli):
    Path("a.txt").write_text("S....\n.###.\n.G...")
    rows = json.loads(cli("solve a.txt --compare --solver dfs,bfs --json").out)["solvers"]
    assert [(it["solver"], it["moves"]) for it in rows] == [("dfs", 9), ("bfs", 3)]
    cli("solve a.txt --compare --solver dfs,bfs --animate solve -o a.svg")
    paths = {it.get("id"): it for it in ET.parse("a.svg").getroot()}
    shown = [paths[f"{it['solver']}-solution"][0].get("keyTimes").split(";")[1] for it in rows]
    visits = [it["cells_visited"] for it in rows]
    assert float(shown[0]) / float(shown[1]) == pytest.approx(visits[0] / visits[1], rel=0.01)
    assert sum(str(name).startswith("bfs-turn") for name in paths) == visits[1]


@pytest.mark.parametrize("order", ["NESW", "urdl", "up, right, down, left"])
def test_neighbours_are_tried_in_the_order_that_is_asked_for(cli, order):
    Path("a.txt").write_text("G....\n.....\n..S..\n.....")
    found = json.loads(cli("solve a.txt --json --order", order).out)
    assert found["visited"][1:5] == [[1, 2], [2, 3], [3, 2], [2, 1]]
    assert "each of the four" in cli("solve a.txt --order NNSW").err


def test_an_order_holds_across_a_wrap():
    def every_passage(graph, rng):
        return graph.edges

    maze = mazesmith.make(grid="4x3", wrap=True, algorithm=every_passage, start="1,0", goal="2,2")
    assert mazesmith.solve(maze, order="WSEN").visited[1:5].tolist() == [7, 8, 5, 0]
