"""What a release promises: its names, its seeds, and the files that users saved with it."""

import hashlib
import json
from collections import defaultdict
from itertools import chain
from pathlib import Path

import pytest

import mazesmith
from mazesmith.cli.dispatch import commands
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS

RELEASED = Path(__file__).parent / "released"
PINNED = json.loads((RELEASED / "seeds.json").read_text())
SOLIDS = json.loads((RELEASED / "solid-seeds.json").read_text())


def fingerprint(maze):
    pairs = sorted(map(sorted, maze.passages.tolist()))
    return hashlib.sha256(json.dumps([pairs, maze.start, maze.goals]).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("recipe", "expected"), PINNED, ids=str)
def test_a_seed_keeps_its_maze_between_releases(recipe, expected):
    assert fingerprint(mazesmith.make(**recipe)) == expected


@pytest.mark.parametrize(("form", "recipe", "expected"), SOLIDS, ids=str)
def test_a_seed_keeps_its_solids_maze(form, recipe, expected):
    assert fingerprint(getattr(mazesmith, form)(**recipe).maze) == expected


def test_every_layout_algorithm_and_outline_is_pinned():
    named = {recipe.get(key) for recipe, _ in PINNED for key in ("layout", "algorithm", "outline")}
    assert named >= {*LAYOUTS, *ALGORITHMS, *OUTLINES}


def public_names():
    options = {it.name: it.options.options.values() for it in commands()}
    choices = defaultdict(set)
    for it in chain.from_iterable(options.values()):
        choices[it.name] |= set(it.kind.choices)
    return {
        "python": mazesmith.__all__,
        **{name: sorted(it.name for it in own) for name, own in options.items()},
        **{f"--{name}": sorted(them) for name, them in sorted(choices.items()) if them},
    }


def test_no_name_comes_or_goes_by_accident():
    pinned = json.loads((RELEASED / "names.json").read_text())
    for key, names in json.loads((RELEASED / "names-added.json").read_text()).items():
        pinned[key] = sorted([*pinned.get(key, []), *names])
    assert public_names() == pinned


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("artwork", 4),
        ("blocks-from-text", 6),
        ("classical", 40),
        ("costs", 5),
        ("cube", 21),
        ("hidden-message", 45),
        ("illustrated", 7),
        ("keyring", 35),
        ("levels", 12),
        ("masked", 15),
        ("medieval", 75),
        ("model", 6),
        ("painting", 6),
        ("plaque", 35),
        ("plate", 7),
        ("portrait", 9),
        ("round", 27),
        ("signet", 46),
        ("smooth", 9),
        ("thin-walls-from-text", 5),
        ("vortex", 19),
        ("woven", 13),
        ("wrapped", 9),
    ],
)
def test_a_saved_maze_opens_whole(name, moves):
    file = RELEASED / "mazes" / f"{name}.json"
    maze = mazesmith.load(file)
    assert mazesmith.solve(maze).moves == moves
    mazesmith.save(maze, "a.json", "a.svg", solution=True)
    stored, again = (json.loads(it.read_text()) for it in (file, Path("a.json")))
    assert {key: again[key] for key in stored} | {"version": stored["version"]} == stored


def test_a_gallery_file_builds_the_same_mazes(cli):
    result = cli("gallery -o site --jobs 1", RELEASED / "recipes/gallery.toml")
    assert result.status == 0, result.err
    made = sorted(Path("site").glob("items/*/*.json"))
    assert [fingerprint(mazesmith.load(it)) for it in made] == [
        "ec669421d8ab7ed6",
        "3cba4339ed8e3689",
        "3d30a5509a71c0c8",
        "8ffa719fbe122eb6",
    ]


def test_a_book_file_gives_the_same_puzzles(cli):
    result = cli("book -o a.pdf --jobs 1 --json", RELEASED / "recipes/book.toml")
    recipes = [it["recipe"] for it in json.loads(result.out)["puzzles"]]
    assert [fingerprint(mazesmith.make(**it)) for it in recipes] == [
        "dda8690e75936f92",
        "a698e1197b07c642",
        "5a74e9ce29ea7e17",
        "75bdb407b23f96ab",
    ]


def test_a_gallery_file_of_gifts_builds_them_all(cli):
    assert cli("gallery -o site --jobs 1", RELEASED / "recipes/gifts.toml").status == 0
    assert {file.name for file in Path("site").glob("items/*/*")} >= {
        "card.pdf",
        "to-play.html",
        "seal.stl",
    }


def test_a_class_file_gives_each_pupil_a_sheet(cli):
    result = cli("book -o a.pdf --jobs 1 --json", RELEASED / "recipes/class.toml")
    assert [it["recipe"]["plaque"] for it in json.loads(result.out)["puzzles"]] == ["Ada", "Bo"]
