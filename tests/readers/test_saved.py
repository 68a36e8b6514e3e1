import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import VARIANTS, sized

import mazesmith


def saved(**options):
    mazesmith.save(mazesmith.make(seed=1, **options), "maze.json")
    return json.loads(Path("maze.json").read_text())


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_a_saved_maze_opens_whole_without_its_mask(layout, wrap, heart):
    maze = mazesmith.make(**sized(layout, 12, 10), wrap=wrap, mask=heart, seed=1)
    first = mazesmith.save(maze, "a.json", "a.svg", solution=True)
    heart.unlink()
    second = mazesmith.save(mazesmith.load("a.json"), "b.json", "b.svg", solution=True)
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


def test_the_documented_keys():
    document = saved(grid="2x1")
    assert (document["format"], document["version"], document["cells"]) == ("mazesmith", 1, 2)
    assert (document["passages"], document["start"], document["goals"]) == ([[0, 1]], 0, [1])
    assert document["recipe"]["seed"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_maze_saved_again_by_an_editor(encoding):
    document = saved()
    text = json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
    Path("maze.json").write_bytes(text.encode(encoding))
    assert mazesmith.load("maze.json").passages.tolist() == document["passages"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 4}, "later mazesmith"),
        ({"format": "other"}, "not a saved maze"),
        ({"start": 9}, "'start' must hold whole numbers from 0 to 8"),
        ({"passages": [[0, 8]] * 8}, "don't agree"),
        ({"doors": [None]}, "'doors'"),
        ({"cells": 10**9}, "wrong number"),
    ],
)
def test_inconsistent_files_say_what_is_wrong(change, words):
    Path("maze.json").write_text(json.dumps(saved(grid="3x3") | change))
    with pytest.raises(mazesmith.InputError, match=words):
        mazesmith.load("maze.json")


def test_a_file_that_is_cut_short():
    saved()
    Path("maze.json").write_bytes(Path("maze.json").read_bytes()[:900])
    with pytest.raises(mazesmith.InputError, match="cut short"):
        mazesmith.load("maze.json")


@settings(max_examples=200)
@given(st.sampled_from(VARIANTS), st.data())
def test_any_damage_gives_a_maze_or_a_clear_error(variant, data):
    document = holder = saved(**sized(variant[0], 4, 2), wrap=variant[1])
    key = data.draw(st.sampled_from([*document, *["layout"] * 9]))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4)):
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder if isinstance(holder, dict) else range(len(holder))))
        )
    odd = [None, True, "x", [], {}, [[1]], 0.5, float("nan"), 1e300, 10**30]
    holder[key] = data.draw(st.integers(-2, 12) | st.sampled_from(odd))
    Path("maze.json").write_text(json.dumps(document))
    with contextlib.suppress(mazesmith.InputError):
        maze = mazesmith.load("maze.json")
        solvable = mazesmith.solve(maze).moves is not None
        assert mazesmith.save(maze, "maze.svg", solution=solvable)[0].stat().st_size
