"""Traps and wrong moves, and the mazes that are designed to have them."""

import math

import networkx as nx
import numpy as np
import pytest
import walkers
from judges import assert_perfect, network

import mazesmith
from mazesmith.core.kernel import forced
from mazesmith.generators.table import ALGORITHMS

# Traps, wrong moves and the least reach.
AT_30 = {
    "easy": ((0, 2), (0, math.inf), 0.9),
    "medium": ((4, 7), (70, 150), 0.8),
    "hard": ((8, 11), (180, 270), 0.8),
    "extreme": ((12, math.inf), (300, math.inf), 0.8),
}


def assert_in_proportion(maze, difficulty):
    stats = mazesmith.stats(maze)
    traps, moves, reach = AT_30[difficulty]
    area = stats.cells / 900
    assert traps[0] <= round(stats.traps / area**0.5, 6) <= traps[1]
    assert moves[0] <= round((stats.wrong_moves + 0.5) / area) <= moves[1] + 1
    assert stats.reach >= reach
    assert maze.notes == ()


@pytest.mark.parametrize("layout", ["square", "polar", "hex"])
def test_traps_match_their_definition(layout):
    for seed in range(4):
        maze = mazesmith.make(layout=layout, seed=seed)
        graph = nx.Graph(network(maze))
        way = nx.shortest_path(graph, maze.start, maze.goals[0])
        depths = nx.multi_source_dijkstra_path_length(graph, set(way), weight=lambda *_: 1)
        graph.remove_nodes_from(way)
        deepest = [max(map(depths.get, branch)) for branch in nx.connected_components(graph)]
        sight = math.ceil(maze.cells**0.5 / 2)
        assert mazesmith.stats(maze).traps == sum(depth > sight for depth in deepest)


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson", "hunt-and-kill"])
def test_wrong_moves_are_those_of_the_luckiest_walker(algorithm):
    mazes = [mazesmith.make(grid="24x20", algorithm=algorithm, seed=seed) for seed in range(8)]
    figures = [mazesmith.stats(maze).wrong_moves for maze in mazes]
    assert figures == pytest.approx([walkers.luckiest(maze) for maze in mazes], abs=0.51)
    assert any(figures)


@pytest.mark.parametrize("difficulty", AT_30)
@pytest.mark.parametrize(("seed", "algorithm"), list(enumerate(ALGORITHMS)))
@pytest.mark.sweep(keep=12)
def test_each_difficulty_is_built(seed, algorithm, difficulty):
    options = {"grid": "30x30", "algorithm": algorithm, "seed": seed}
    maze, plain = mazesmith.make(difficulty=difficulty, **options), mazesmith.make(**options)
    assert_perfect(maze)
    assert_in_proportion(maze, difficulty)
    assert mazesmith.stats(maze).decisions >= 15
    on_way, elsewhere = walkers.turning(maze)
    assert abs(on_way - elsewhere) < 0.12
    assert np.isin(maze.opened, plain.opened).mean() > 0.7  # two unrelated mazes share about half


@pytest.mark.parametrize("difficulty", ["medium", "hard", "extreme"])
@pytest.mark.parametrize(
    "options",
    [
        {"grid": "60x60"},
        {"grid": "50x18"},
        {"grid": "30x30", "layout": "hex"},
        {"grid": "40x24", "layout": "triangle"},
        {"rings": 16, "layout": "polar"},
        {"grid": "40x40", "outline": "heart"},
        {"grid": "30x30", "weave": 0.5},
        {"grid": "30x30", "braid": 0.3},
        {"grid": "22x22", "levels": 2},
    ],
    ids=str,
)
@pytest.mark.sweep(keep=9)
def test_difficulties_hold_in_proportion(options, difficulty):
    assert_in_proportion(mazesmith.make(difficulty=difficulty, seed=1, **options), difficulty)


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(
    ("habits", "sight"), [(walkers.UNSCORED, None), (walkers.COUNTED, 8), (walkers.COUNTED, 22)]
)
def test_walkers_with_other_habits_and_sights_find_the_same_order(habits, sight):
    def wasted(difficulty):
        mazes = (mazesmith.make(grid="30x30", difficulty=difficulty, seed=it) for it in range(5))
        return np.median([walkers.luckiest(maze, habits, sight) for maze in mazes])

    easy, medium, hard, extreme = map(wasted, AT_30)
    assert easy < medium < hard < extreme


@pytest.mark.parametrize("difficulty", ["hard", "extreme"])
@pytest.mark.parametrize(("grid", "levels"), [("16x16", 2), ("10x10", 3), ("6x6", 4)])
def test_half_of_the_stairs_lead_astray(grid, levels, difficulty):
    maze = mazesmith.make(grid=grid, levels=levels, difficulty=difficulty, seed=3)
    changes = np.diff(maze.positions[mazesmith.solve(maze).path, 0])
    assert {-1, 1} <= set(changes)
    assert 2 * np.count_nonzero(changes) <= len(maze.stairs)


def pulling(maze):
    """Count the moves wasted by someone who sees nothing, and tries pulling first."""
    return walkers.wasted(maze, lambda _, step, goal: -abs(goal[1] - step[1]), sight=0)


def test_a_box_is_designed_for_someone_who_pulls_blind():
    mazes = [mazesmith.box(difficulty=difficulty, seed=2).maze for difficulty in AT_30]
    wasted = [pulling(maze) for maze in mazes]
    assert wasted == sorted(set(wasted))
    assert wasted[0] < 0.15 * mazes[0].cells < 0.8 * mazes[-1].cells <= wasted[-1] + 0.5
    mazesmith.save(mazes[-1], "a.json")
    assert mazesmith.stats("a.json").wrong_moves == pytest.approx(wasted[-1], abs=0.51)


def test_a_ring_is_seen():
    maze = mazesmith.ring(difficulty="easy", seed=2).maze
    assert mazesmith.stats(maze).traps <= 1 < mazesmith.stats(maze).false_branches


def test_a_design_is_the_same_compiled_or_not():
    def design(mode):
        with forced(mode):
            return mazesmith.make(grid="12x12", layout="hex", difficulty="hard", seed=5).opened

    assert design("compiled").tolist() == design("interpreted").tolist()
