"""The manual's own layout and generator, and plugins that are wrong."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from judges import assert_perfect

import mazesmith
from mazesmith.plugins import VARIABLE
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.studio.schema import schema

MANUAL = (Path(__file__).parents[2] / "docs/extending.md").read_text()


@pytest.fixture
def plugins(monkeypatch):
    Path("plugins").mkdir()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.S):
        Path(name).write_text(code)
    monkeypatch.setenv("MAZESMITH_PLUGINS", "plugins")


def test_they_are_listed_wrapped_and_saved_like_the_others(cli, plugins, monkeypatch):
    listed = json.loads(cli("list --json").out)
    assert (listed["layouts"][-1], listed["algorithms"][-1]) == ("bricks", "lichen")
    fields = {it["name"]: it for it in schema()["forms"]["ring"]["fields"]}
    layout, algorithm = fields["layout"], fields["algorithm"]
    assert [it["choices"][-1]["value"] for it in (layout, algorithm)] == ["bricks", "lichen"]
    maze = mazesmith.make(layout="bricks", algorithm="lichen", grid="5x4", wrap=True, seed=1)
    assert_perfect(maze)
    assert (maze.cells, len(maze.layout.graph.edges)) == (20, 20 + 2 * 15)
    assert maze.layout.positions[7].tolist() == [1, 2]
    mazesmith.save(maze, "a.json")
    monkeypatch.delenv("MAZESMITH_PLUGINS")
    assert mazesmith.load("a.json").cells == 20
    assert "bricks" not in cli("list").out


def test_a_solver_is_compared_traced_and_checked(cli, plugins):
    cli("make --grid 8x8 --seed 1 -o a.json")
    rows = json.loads(cli("solve a.json --compare --trace --json").out)["solvers"]
    assert (rows[-1]["solver"], rows[-1]["moves"]) == ("greedy", rows[0]["moves"])
    assert len(rows[-1]["trace"]) == rows[-1]["cells_visited"] < rows[0]["cells_visited"]
    mazesmith.register("leap", solve=lambda graph, start, goals: [(start, goals[0])])
    with pytest.raises(mazesmith.OptionError, match="not a cell that it has reached"):
        mazesmith.solve(mazesmith.load("a.json"), solver="leap")


def test_one_call_registers_a_random_layout_and_a_generator_that_sees_centres():
    def cells(columns, rows, rng):
        xs = np.arange(columns + 1) + 0.3 * rng.random(columns + 1)
        for y, x in np.ndindex(rows, columns):
            yield [(xs[x], y), (xs[x + 1], y), (xs[x + 1], y + 1), (xs[x], y + 1)]

    def carve(graph, rng, centres):
        first, second = centres[graph.edges].swapaxes(0, 1)
        return graph.edges[(abs(first - second)[:, 1] < 0.1) | (first[:, 0] < centres[1, 0] - 0.1)]

    mazesmith.register("planks", cells=cells)
    for _ in range(2):
        mazesmith.register("comb", carve=carve)
    one, again, other = (
        mazesmith.make(layout="planks", algorithm="comb", grid="4x3", seed=it) for it in (1, 1, 2)
    )
    assert_perfect(one)
    assert np.array_equal(one.centres, again.centres)
    assert not np.array_equal(one.centres, other.centres)
    assert mazesmith.book("a.pdf", layout="planks", grid="5x5", count=2, jobs=2).exists()
    with pytest.raises(mazesmith.InputError, match="taken"):
        mazesmith.register("prim", carve=carve)


def test_an_installed_package_offers_them(plugins):
    Path("plugins/moss-1.dist-info").mkdir()
    Path("plugins/moss-1.dist-info/METADATA").write_text("Name: moss\nVersion: 1")
    points = "[mazesmith.plugins]\nmoss = lichen\nwall = bricks:cells"
    Path("plugins/moss-1.dist-info/entry_points.txt").write_text(points)
    line = [
        sys.executable,
        *["-m", "mazesmith", "make", "--algorithm=moss", "--layout", "wall", "-o", "a.json"],
    ]
    subprocess.run(line, env=os.environ | {"PYTHONPATH": "plugins", VARIABLE: ""}, check=True)
    assert mazesmith.load("a.json").recipe["algorithm"] == "moss"


def test_workers_have_them_and_a_gallery_sees_them_change(cli, plugins, monkeypatch):
    Path("a.toml").write_text("[[item]]\nlayout='bricks'\nalgorithm='lichen'\nvary.seed=[1,2]")
    assert json.loads(cli("gallery a.toml -o site --jobs 2 --json").out)["built"] == 2
    with Path("plugins/lichen.py").open("a") as file:
        file.write("# changed")
    monkeypatch.setenv("MAZESMITH_PLUGINS", "./plugins")
    assert json.loads(cli("gallery a.toml -o site --jobs 1 --json").out)["built"] == 2


def test_a_layout_whose_sides_do_not_fit_does_not_wrap(cli, plugins):
    code = Path("plugins/bricks.py").read_text()
    Path("plugins/ragged.py").write_text(code.replace("range(columns)", "range(columns - y % 2)"))
    assert cli("make --layout ragged -o a.svg").status == 0
    assert {"bricks", "ragged"} & set(wrapping_layouts()) == {"bricks"}


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("a", "def carve(", "SyntaxError"),
        ("a", "raise SystemExit(0)", "line 1: SystemExit"),
        ("a", "x = 1", "must define either"),
        ("a", "def carve(graph, rng):\n    yield 1 / 0", "a.py, line 2: ZeroDivisionError"),
        ("a", "def carve(graph, rng): pass", "must return a list"),
        ("a", "def carve(graph, rng): return []", "pieces"),
        ("a", "def cells(columns, rows): return [1]", "polygon 0 is not"),
        ("a", "def cells(columns, rows): return [[(0, 0), (1, 0), (0, 1)]]", "must grow"),
        ("prim", "def carve(graph, rng): pass", "is taken"),
        ("missing", None, "no Python file"),
    ],
)
def test_a_faulty_plugin_gets_one_message(cli, monkeypatch, name, code, words):
    if code:
        Path(f"{name}.py").write_text(code)
    monkeypatch.setenv("MAZESMITH_PLUGINS", f"{name}.py")
    status, _, err = cli("make --algorithm a")
    assert (status, err.count("\n")) == (2, 1)
    assert words in err


def test_sides_that_are_parted_differently_still_wrap(cli, monkeypatch):
    Path("basket.py").write_text(
        "def cells(columns, rows):\n"
        "    for x, y, half in __import__('numpy').ndindex(columns, rows, 2):\n"
        "        corners = [(0, half), (2, half), (2, half + 1), (0, half + 1)]\n"
        "        yield [(2 * x + it[(x + y) % 2], 2 * y + it[1 - (x + y) % 2]) for it in corners]"
    )
    monkeypatch.setenv("MAZESMITH_PLUGINS", "basket.py")
    layout = mazesmith.make(layout="basket", grid="4x3", wrap=True).layout
    assert len(layout.seams) == 6
    assert cli("cylinder --layout basket --diameter 20 --height 20 -o a.stl").status == 0
