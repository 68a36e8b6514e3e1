"""The studio's forms and jobs, without a browser."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from mazesmith.studio.forms import commands
from mazesmith.studio.jobs import Job, run
from mazesmith.studio.samples import sample
from mazesmith.studio.schema import BY_PICTURE, PICTURES, field_states, schema
from mazesmith.studio.starters import STARTERS

FLAG = re.compile(r"(?<![\w-])--[a-z]|`")
# The same things, but small.
QUICKER = {
    "book": {"count": "2", "age": "9-12"},
    "laser": {"width": "120"},
    "model": {"size": "30"},
    "portrait": {"grid": "40x40"},
}


def preview(command="make", **options):
    return run(Job(command, {"seed": "7", **options}, {}))


def test_every_starter_and_every_built_in_choice_has_its_picture():
    wanted = {f"starter-{name}.webp" for name in STARTERS}
    for form in schema()["forms"].values():
        for field in (it for it in form["fields"] if it["name"] in BY_PICTURE):
            wanted |= {it["picture"] for it in field["choices"] if it["value"] != "faces"}
    assert wanted == {it.name for it in PICTURES.iterdir()}


@pytest.mark.parametrize("command", commands())
def test_a_form_speaks_of_no_flags_and_no_two_fields_are_called_alike(command):
    form = schema()["forms"][command]
    assert not FLAG.findall(json.dumps([form, field_states(command, {"seed": "1"})]))
    labels = [it["label"] for it in form["fields"]]
    assert len(set(labels)) == len(labels)
    assert set(form["first"]) <= {it["name"] for it in form["fields"]}


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.sweep(keep=3)
def test_a_starter_gives_the_files_that_it_lists(name):
    starter, uploads = STARTERS[name], {}
    options = {"seed": "7", **starter.options, **QUICKER.get(name, {})}
    for key, token in options.items():
        if str(token).startswith("sample:"):
            options[key] = own = token.removeprefix("sample:")
            uploads[own] = Path(own).absolute()
            uploads[own].write_bytes(sample(token))
    states = field_states(starter.command, options)
    assert set(starter.fields.split()) <= set(states)
    assert not any(states[it]["aside"] for it in starter.options)
    listed = run(Job(starter.command, options, uploads))["downloads"][starter.format]["files"]
    assert names_in(run(Job(starter.command, options, uploads, starter.format))) == listed


def names_in(download):
    is_bundle = download.name.endswith(".zip")
    return zipfile.ZipFile(io.BytesIO(download.data)).namelist() if is_bundle else [download.name]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("make", {"grid": "5x5", "key": True, "solution": True}),
        ("make", {"grid": "5x5", "weave": "1", "paper": "a5", "background": "none"}),
        ("make", {"grid": "4x4", "levels": "2", "key": True}),
        ("make", {"grid": "4x4", "animate": "solve"}),
        ("make", {"grid": "4x4", "machine": "laser", "ball": "6", "lid": True}),
        ("plate", {"grid": "4x4", "key": True, "multi_material": "red,blue"}),
        ("surface", {"shape": "egg", "size": "26", "cell_size": "6"}),
    ],
)
@pytest.mark.sweep(keep=2)
def test_every_format_that_is_offered_can_be_made(command, options):
    for format, offer in preview(command, **options)["downloads"].items():
        if command == "make" or format != "png":  # slow, and made for every solid alike
            download = run(Job(command, {"seed": "7", **options}, {}, format))
            assert names_in(download) == offer["files"], format


def test_of_two_rivals_the_newer_wins_and_the_older_is_only_set_aside():
    assert field_states("make", {"outline": "cat", "text": "Hi"})["outline"]["aside"]
    assert field_states("make", {"text": "Hi", "outline": "cat"})["text"]["aside"]
    round_maze = field_states("make", {"grid": "9x9", "layout": "polar"})
    assert round_maze["grid"]["off"] and not round_maze["rings"]["off"]
    assert "error" not in preview(grid="9x9", layout="polar")


def test_a_solid_shows_the_dimensions_that_matter():
    assert dict(preview("ring")["figures"])["Inner diameter"] == "17.3 mm"
    box = preview("box")
    assert dict(box["figures"])["Size when shut"].startswith("41.")
    assert [it["name"] for it in box["views"]] == ["solid", "shut", "answer"]


def test_what_cannot_be_seen_or_played_is_helped_or_explained():
    (page,) = preview(grid="3x3", wall_colour="white", background="none")["views"][0]["pages"]
    assert "#454b57" in page
    assert "10,000 cells" in preview(grid="101x100", style="lines")["unplayable"]
