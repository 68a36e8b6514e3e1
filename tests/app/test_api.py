"""The Python functions: their keywords, their errors, and what they return."""

import inspect
import json
import pickle
import pydoc
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
import write_keywords
from judges import SMALL

import mazesmith


def test_the_typed_keywords_are_those_that_are_declared():
    cure = "Run: uv run python tests/write_keywords.py"
    assert write_keywords.FILE.read_text() == write_keywords.source(), cure


def test_mypy_takes_good_calls_and_rejects_each_bad_one():
    good = [
        'maze = mazesmith.make(layout="hex", grid=(9, 7), cell_size="1cm", seed=None)',
        'mazesmith.save(mazesmith.surface("cube"), "a.stl", multi_material=["a", "b"])',
        "moves: int | None = mazesmith.solve(maze, start=(0, 0), solver='dfs').moves",
        "mazesmith.make(**maze.recipe)",
        "mazesmith.solve(source=maze, compare=True, solver=['bfs', 'dfs'])['dfs'].moves",
        "mazesmith.stats(source='a.png', invert=True), mazesmith.stats(maze=maze)",
        "mazesmith.load(source='a.txt'), mazesmith.load(path='a.txt')",
    ]
    bad = ['make(layuot="hex")', "make(algorithm=7)", "ring(ball=3)", "solve(maze, solvr='a')"]
    bad += ["save(maze, 'a.svg', key='yes')", "book('a.pdf', count=[])", "load('a', grid='2x2')"]
    lines = ["import mazesmith", *good, *(f"mazesmith.{it}" for it in bad)]
    Path("use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--no-error-summary", "use.py"]
    report = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    rejected = {lines[int(it.split(":")[1]) - 1] for it in report if ": error:" in it}
    assert rejected == set(lines[-len(bad) :])


def test_help_lists_the_keywords_with_their_meaning():
    words = " ".join(pydoc.plain(pydoc.render_doc(mazesmith.ring)).split())
    assert "wall_width: The width of the walls. Default: 0.8, or 0.6 in resin;" in words
    assert "--" not in words
    assert inspect.signature(mazesmith.ring).parameters["ring_size"].default == "US7"


def test_an_error_is_spelt_for_python_or_the_command_line(cli):
    with pytest.raises(mazesmith.OptionError) as caught:
        mazesmith.ring(wall_width=0.3)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert error.options == ("wall_width",)
        assert str(error).endswith("Give `wall_width=0.6` or more.")
        assert cli("ring --wall-width 0.3 -o a.stl").err == f"Error: {error.message}\n"
    assert error.message.endswith("Give --wall-width 0.6 or more.")
    with pytest.raises(mazesmith.OptionError, match="Did you mean algorithm"):
        mazesmith.make(algoritm="wilson")


def test_a_users_text_is_never_taken_for_an_option():
    Path(name := "--grid {}.txt").write_text("###\n###\n###\n")
    with pytest.raises(mazesmith.InputError) as caught:
        mazesmith.load(name)
    assert str(caught.value).startswith(f"{name} is all wall")
    assert caught.value.options == ("wall_chars",)


def test_a_maze_pickles():
    maze = mazesmith.make(outline="cat", weave=0.001, seed=1)
    mazesmith.save(maze, "a.json", "a.svg")
    mazesmith.save(again := pickle.loads(pickle.dumps(maze)), "b.json", "b.svg")
    assert again.notes == maze.notes != ()
    assert all(
        Path(f"a.{it}").read_bytes() == Path(f"b.{it}").read_bytes() for it in ("json", "svg")
    )


@pytest.mark.parametrize("form", SMALL)
def test_a_solid_pickles_with_its_colours(form):
    solid = getattr(mazesmith, form)(seed=1, **SMALL[form])
    for name, it in (("b", pickle.loads(pickle.dumps(solid))), ("a", solid)):
        mazesmith.save(it, f"{name}.3mf", multi_material="black,gold,red")
    assert Path("a.3mf").read_bytes() == Path("b.3mf").read_bytes()


def joins_each_cell_to_an_earlier(graph, rng):
    return [(cell, min(graph.neighbours_of(cell))) for cell in range(1, graph.cells)]


@pytest.mark.parametrize(
    ("form", "options"),
    [
        ("ring", {"ring_size": "US10", "cell_size": 2.5, "inscription": "Jo", "process": "cast"}),
        ("cylinder", {"diameter": 24, "height": 16, "floor": True, "layout": "voronoi"}),
        ("plate", {"ball": 6, "width": 50, "lid": True, "difficulty": "hard"}),
        ("plate", {"maze": "a.txt", "start": "1,1", "cell_size": 5}),
        ("plate", {"grid": "3x3", "algorithm": joins_each_cell_to_an_earlier}),
        ("box", {"fit_test": True, "inner_diameter": 20, "nubs": 1}),
        ("surface", {"shape": "torus", "diameter": 50, "cell_size": 7}),
        ("surface", {"shape": "mobius", "diameter": 50, "cell_size": 7, "seed": 1}),
        ("surface", {"shape": "cube", "diameter": 20, "algorithm": joins_each_cell_to_an_earlier}),
    ],
)
def test_a_solids_recipe_makes_it_again(form, options):
    Path("a.txt").write_text("#####\n#   #\n# # #\n#  E#\n#####\n")
    solid = getattr(mazesmith, form)(**options)
    again = getattr(mazesmith, solid.form)(**solid.recipe)
    assert np.array_equal(again.mesh.vertices, solid.mesh.vertices)


def test_the_printed_recipe_of_a_ring_has_its_size(cli):
    recipe = json.loads(cli("ring --ring-size US10 -o a.stl --json").out)["recipe"]
    mazesmith.save(mazesmith.ring(**recipe), "b.stl")
    bore = np.linalg.norm(trimesh.load_mesh("b.stl").vertices[:, :2], axis=1).min()
    assert 2 * bore == pytest.approx(19.76, abs=0.03)
    assert Path("a.stl").read_bytes() == Path("b.stl").read_bytes()
