"""Mazes in text as people write them: without posts, with items, with costs, under settings."""

import random
from pathlib import Path

import networkx
import pytest

import mazesmith

GRID = "#######\n#S..#.#\n#.#...#\n#...#G#\n#######\n"


def solved(text, **options):
    Path("a.txt").write_text(text)
    return mazesmith.solve("a.txt", **options)


def without_posts(maze, width, is_underscored):
    blocks = maze.to_array()
    lines = []
    for top in range(0, len(blocks), 2):
        walls = [
            ("_" if is_underscored else "-") * width if it else " " * width
            for it in blocks[top, 1::2]
        ]
        bars = ["|" if it else " " for it in blocks[top - 1, ::2]] if top else None
        if bars and not is_underscored:
            lines.append((" " * width).join(bars))
        posts = bars if bars and is_underscored else [" "] * (len(walls) + 1)
        lines.append("".join(post + wall for post, wall in zip(posts, [*walls, ""], strict=True)))
    return "\n".join(line.rstrip() for line in lines)


@pytest.mark.parametrize("is_underscored", [False, True])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_walls_without_posts(width, is_underscored):
    for seed in range(8):
        maze = mazesmith.make(grid=f"{4 + seed}x5", seed=seed, braid=0.3)
        text = "Maze 1\n" + without_posts(maze, width, is_underscored)
        for options in ({}, {"wall_chars": "-_|"}):
            assert solved(text, **options).moves == mazesmith.solve(maze).moves


def test_items_between_posts():
    text = "+--+--+--+\n|S  cccc |\n+--+--+ {}+\n|G cccccc|\n+--+--+--+\n"
    assert [solved(text.format(item)).moves for item in "c$o"] == [5, 5, 5]


@pytest.mark.parametrize("seed", range(10))
def test_costs_are_those_of_the_cells_that_are_entered(seed):
    rng = random.Random(seed)
    wall = rng.choice(["-1", "#", "inf"])
    rows = [[str(rng.choice([1, 1, 2, 5, 9, 30, 2.5])) for _ in range(6)] for _ in range(5)]
    rows[2][rng.randrange(6)] = wall
    graph = networkx.grid_2d_graph(5, 6)
    graph.remove_node((2, rows[2].index(wall)))
    least = networkx.dijkstra_path_length(
        graph, (0, 0), (4, 5), lambda _, to, __: float(rows[to[0]][to[1]])
    )
    text = "\n".join(rng.choice([" ", ", ", "\t"]).join(row) for row in rows)
    assert solved(text).length == solved(text, solver="astar").length == least
    mazesmith.save(mazesmith.load("a.txt"), "a.json")
    assert mazesmith.solve("a.json").length == least


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("1, 9, 1\n1, -1, 1\n1, 1, 1", 4),
        ("[[1,3,1],[1,5,1],[4,2,1]]", 6),
        ("1963\n1381\n2136", 13),
        ("rows: 2\ncols: 4\n---\n1 3 1 2\n1 9 5 1", 7),
        ("1.0,2.5,1.0,1.0\n1.0,9.5,0.5,1.0\n3.0,1.0,1.0,1.0", 6),
        ("#######\n#S191G#\n#1###1#\n#11111#\n#######", 8),
    ],
)
def test_grids_of_costs(text, length):
    assert solved(text).length == length


@pytest.mark.parametrize("floor", ".-")
@pytest.mark.parametrize(
    "head", ["w: 7\nh: 5\n-------\n", "x: 0\n0: floor\n===\n", "---\nname = A\nsize: 7\n---\n"]
)
def test_settings_and_a_rule_above_a_grid(head, floor):
    Path("a.txt").write_text(head + GRID.replace(".", floor))
    assert mazesmith.load("a.txt").blocks.shape == (5, 7)


@pytest.mark.parametrize(
    "text",
    [GRID.replace("S..", "S.k"), GRID.replace(".", "~"), GRID.replace("#...#\n#.", "#cc.#\n#.")],
)
def test_one_odd_symbol_on_the_floor(text):
    assert solved(text).moves == 6


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRID.replace("S..#.#\n#.#.", "S~~#.#\n#.#."), "what '~' at 1,2"),  # it may be water
        (GRID.replace("#######\n#S", "###?###\n#S"), "what '\\?' at 0,3"),
        ("3 5\n#####\n#abc d\n#####", "line 3"),
        (" --- ---\n| S  |  |\n ---\n| G     |\n --- ---", "thin walls that don't line up"),
        ("n/a,2,3,4\n1,2,1,7\n1,1,3,12\n5,5,5,5", "Line 1 .* has 'N/A'"),
        ("1,2,3,4\n1,2,1\n1,1,3,12\n5,5,5,5", "some rows have 4 cells and some 3"),
    ],
)
def test_a_refusal_names_the_true_fault(text, words):
    with pytest.raises(mazesmith.InputError, match=words):
        solved(text)
