import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import ordinary
import pytest
import trimesh

import mazesmith
from mazesmith import gallery_runner
from mazesmith.export.drawing.options import STYLES
from mazesmith.export.solid.forms.surface.options import SHAPES
from mazesmith.gallery.build import SHOWCASE
from mazesmith.gallery.recipes import read_recipes
from mazesmith.gallery.site import RECORD, locked_site
from mazesmith.generators.table import ALGORITHMS
from mazesmith.recipes.makers import maker_names
from mazesmith.shapes.tilings.table import LAYOUTS

RECIPES = """\
[defaults]
style = "rounded"
ring-size = "US9"

[[item]]
title = "../../<b>Heart</b>"
formats = ["svg", "json"]
mask = "../heart.png"
grid = [12, 12]
printed_title = "-Jo's $HOME"

[[item]]
title = "Pair"
grid = "4x4"
vary = { layout = ["hex", "triangle"], seed = [1, 2] }

[[item]]
title = "Ring"
command = "ring"
"""


@pytest.fixture
def build(cli, heart):
    def run(text=RECIPES, site="site", jobs=1):
        Path("recipes").mkdir(exist_ok=True)
        Path("recipes/a.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        status, out, err = cli(f"gallery recipes/a.toml -o {site} --jobs {jobs} --json")
        return (json.loads(out) | {"status": status}) if out else err

    return run


def contents(site="site"):
    files = (path for path in Path(site).rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def test_each_items_command_makes_its_files_again(build, cli, monkeypatch):
    assert build()["built"] == 6
    files = contents()
    monkeypatch.chdir("recipes")
    for entry in map(json.loads, files[RECORD].splitlines()[:-1]):
        assert cli("", *shlex.split(entry["facts"]["command"])[1:]).status == 0
        for name in entry["facts"]["downloads"]:
            assert Path(name).read_bytes() == files[f"{entry['group']}/{name}"]
    assert trimesh.load_mesh("ring.stl").extents[0] == pytest.approx(18.95 + 3.6, abs=0.02)


def test_the_same_bytes_at_any_job_count_however_the_file_is_saved(build):
    build(site="one")
    build(RECIPES.replace("\n", "\r\n").encode("utf-16"), site="two", jobs=2)
    assert contents("one") == contents("two")
    assert not any(bytes(Path.cwd()) in data for data in contents("one").values())


def test_titles_stay_text_and_lead_nowhere(build):
    build()
    assert sorted(path.name for path in Path().iterdir()) == ["heart.png", "recipes", "site"]
    assert "items/b-heart-b/b-heart-b.svg" in contents()
    assert not any(b"<b>" in data for data in contents().values())


def test_only_what_changed_is_built_again(build, heart, monkeypatch):
    build()
    stamps = {path: path.stat().st_mtime_ns for path in Path("site").rglob("*.*")}
    assert (build()["built"], build()["unchanged"]) == (0, 6)
    assert stamps == {path: path.stat().st_mtime_ns for path in stamps}
    heart.write_bytes(heart.read_bytes() + b"\0")
    assert build()["built"] == 1
    Path("site/items/ring/ring.stl").unlink()
    assert build()["built"] == 1
    assert build(RECIPES.replace("[1, 2]", "[1, 3]"))["built"] == 2
    monkeypatch.setattr("mazesmith.core.release.VERSION", "99")
    assert build()["built"] == 6


def test_only_files_that_a_build_wrote_are_removed_or_replaced(build):
    build()
    mine = [Path("site/notes.txt"), Path("site/items/ring/mine.stl"), Path("precious.txt")]
    for file in mine:
        file.write_text("mine")
    with Path("site", RECORD).open("a") as record:
        record.write('{"group": "x", "files": {"../precious.txt": 4, "notes.txt": 4}}\n{"cut')
    build(RECIPES[: RECIPES.index('[[item]]\ntitle = "Pair"')])
    assert [file.read_text() for file in mine] == ["mine"] * 3
    assert sorted(path.name for path in Path("site/items").iterdir()) == ["b-heart-b", "ring"]
    assert [path.name for path in Path("site/items/ring").iterdir()] == ["mine.stl"]
    Path("home").mkdir()
    Path("home/index.html").write_text("mine")
    assert "not written by a gallery" in build(site="home")
    assert contents("home") == {"index.html": b"mine"}


def test_an_item_that_fails_is_listed_and_stops_no_other(build):
    result = build(RECIPES.replace("../heart.png", "gone.png"))
    assert (result["status"], result["built"]) == (1, 5)
    assert "no file gone.png" in result["failed"][0]["error"]
    assert "no file gone.png" in Path("site/index.html").read_text()


def test_a_fault_in_one_item_stops_no_other(build, monkeypatch):
    make = gallery_runner._make

    def fail_at_the_first(item):
        return make(item) if item.family == 2 else 1 / 0

    monkeypatch.setattr(gallery_runner, "_make", fail_at_the_first)
    result = build('[[item]]\n[[item]]\ngrid = "3x3"')
    assert (result["status"], result["built"]) == (1, 1)
    assert "ZeroDivisionError" in result["failed"][0]["error"]


@pytest.mark.parametrize(
    ("defaults", "own", "kept"),
    [
        ('grid = "8x8"\nrings = 3', 'layout = "Polar"', {"rings"}),
        ('grid = "8x8"\nrings = 3', "", {"grid"}),
        ('outline = "heart"\ninvert = true', 'text = "A"', {"invert"}),
        ('algorithm = "prim"\nseed = 1\nstyle = "rounded"', 'maze = "a.json"', {"style"}),
        ('solution = true\nsolution_colour = "red"', "solution = false", set()),
        ('solution = true\nsolution_colour = "red"', "key = true", {"solution_colour"}),
        ("landscape = true\ninvert = true\ncell_size = 5", "width = 90", set()),
        ('layout = "polar"\ncell_size = 5', 'command = "box"\ngrid = "20x3"', set()),
    ],
)
def test_defaults_give_way_to_an_items_own_options(tmp_path, defaults, own, kept):
    def options(text):
        (tmp_path / "a.toml").write_text(text)
        return set(read_recipes(tmp_path / "a.toml", gallery_runner.runner(1)).items[0].options)

    assert options(f"[defaults]\n{defaults}\n[[item]]\n{own}") - options(f"[[item]]\n{own}") == kept


def test_a_shown_command_does_not_write_over_its_input(build):
    build('[[item]]\ntitle = "Heart"\nformats = ["png"]\nmask = "../heart.png"\ngrid = "9x9"')
    assert b"-o heart-maze.png" in contents()["items/heart/index.html"]


def test_an_interrupted_build_resumes(build, monkeypatch):
    make_item = gallery_runner.make_item

    def stop_at_the_ring(item):
        if item.command == "ring":
            raise KeyboardInterrupt
        return make_item(item)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(gallery_runner, "make_item", stop_at_the_ring)
        build()
    assert build()["built"] == 1
    resumed = contents()
    shutil.rmtree("site")
    build()
    assert contents() == resumed


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            'grid = "4x4"',
            'gird = "4x4"',
            "item 2 ('Pair'): there is no key 'gird' for make. Did you mean grid?",
        ),
        (
            '"triangle"',
            '"triangel"',
            "item 2 ('Pair'): layout = 'triangel': unknown name. Did you mean triangle?",
        ),
        ('"ring"', '"rign"', "Did you mean ring?"),
        ('"json"', '"stl"', "formats = 'stl'"),
        (
            "ring-size",
            "ring-sise",
            "defaults: there is no key 'ring_sise'. Did you mean ring_size?",
        ),
        ("[defaults]", "[default]", "Did you mean defaults?"),
        ("[1, 2]", "5", "vary.seed must be a list"),
        ("[1, 2]", str(list(range(1500))), "limit of 2,000"),
        (
            'title = "Ring"',
            "title = Ring",
            "not valid TOML: Invalid value (at line 18, column 9): title = Ring",
        ),
        ('grid = "4x4"', "braid = [0, 0.5]", "put it under [item.vary]"),
        ('grid = "4x4"', 'key = "true"', "true or false, without quotes"),
        ('grid = "4x4"', "printed_title = 2024", "printed_title = 2024: put it in quotes"),
        ("[defaults]", "[defaults.vary]", "vary can't be a default"),
        (RECIPES, "", "no recipes"),
    ],
)
def test_a_mistake_is_reported_before_anything_is_built(build, old, new, words):
    assert words in build(RECIPES.replace(old, new))
    assert not Path("site").exists()


def test_the_showcase_has_one_of_everything():
    items = read_recipes(SHOWCASE, gallery_runner.runner(1)).items
    assert {item.command for item in items} == set(maker_names())
    for name, all_of in {
        "layout": LAYOUTS,
        "algorithm": ALGORITHMS,
        "style": STYLES,
        "shape": SHAPES,
    }.items():
        assert {item.options.get(name) for item in items} >= set(all_of)


@pytest.mark.parametrize("part", range(8))
@pytest.mark.sweep(keep=0)
def test_the_showcase_is_made_with_no_note_of_a_shortfall(part):
    for item in read_recipes(SHOWCASE, gallery_runner.runner(1)).items[part::8]:
        made = gallery_runner.make_item(item)
        assert not made.error
        assert ordinary.shortfalls(made.facts) == [], item.title


def test_a_notebook_is_given_pictures():
    assert b"<svg" in mazesmith.make()._repr_svg_().encode()
    assert mazesmith.ring()._repr_png_().startswith(b"\x89PNG")


def test_defaults_for_a_laser_or_a_border_skip_the_items_that_cannot_take_them(cli):
    Path("a.toml").write_text(
        "[defaults]\nlid=true\nball=8\nstyle='rounded'\nborder='smooth'\noutline='heart'\nkerf=0.1\n"
        "[[item]]\nlayout='polar'\nrings=3\n[[item]]\ntitle='Cut'\nmachine='laser'\ngrid='6x6'"
    )
    assert cli("gallery a.toml -o site --jobs 1").status == 0
    assert {it.parent.name for it in Path("site").glob("items/*/*-lid.svg")} == {"cut"}


def test_a_second_build_waits_for_the_first():
    Path("a.toml").write_text('[[item]]\ngrid = "3x3"\nseed = 1\n')
    command = [sys.executable, "-m", "mazesmith", "gallery", "a.toml", "-o", "site"]
    with locked_site(Path("site"), pytest.fail):
        second = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert second.stderr.readline() == "Waiting for another build in site.\n"
        assert not Path("site/items").exists()
    assert "1 item built" in second.communicate(timeout=60)[1]


@pytest.mark.parametrize("lines", [0, 2])
def test_a_rebuild_repairs_a_folder_whose_record_was_lost(build, lines):
    changed = RECIPES.replace("4x4", "5x5")
    build(changed, site="fresh")
    build()
    record = Path("site", RECORD)
    record.write_bytes(b"".join(record.read_bytes().splitlines(keepends=True)[:lines]))
    Path("site/items/ring/.mazesmith-00.part").write_text("half")
    assert build(changed)["failed"] == []
    assert contents() == contents("fresh")


def test_the_run_gives_the_notes_of_its_items(cli):
    Path("a.toml").write_text("[[item]]\ntitle='Tom'\noutline='cat'\ngrid='6x6'")
    assert "Tom: The shape of the cat is lost" in cli("gallery a.toml -o site --jobs 1").err


def built(cli, text, site):
    Path("a.toml").write_text(text, "utf-8")
    result = cli(f"gallery a.toml -o {site} --jobs 1")
    assert result.status == 0, result.err
    return {it.name: it for it in Path(site, "items").iterdir()}, result.err


def test_an_address_does_not_depend_on_the_other_items(cli):
    keys = ['title = "迷路"', 'title = "Лабиринт"', 'title = "迷路 2"', "seed = 4", "seed = 5"]
    items = [f'[[item]]\ngrid = "3x3"\n{it}\n' for it in keys]
    every = built(cli, "".join(items), "every")[0]
    some = built(cli, "".join(items[:0:-2]), "some")[0]
    assert (len(every), len(some)) == (5, 2)
    for slug, folder in some.items():
        assert (folder / f"{slug}.svg").read_bytes() == (every[slug] / f"{slug}.svg").read_bytes()


def test_an_item_that_gets_its_maze_from_its_position_is_told_its_seed(cli):
    (first,), said = built(cli, '[[item]]\ngrid = "5x5"\n', "a")
    seed = said.split("seed = ")[1].split(".")[0]
    (second,), said = built(cli, f'[[item]]\ngrid = "5x5"\nseed = {seed}\n', "b")
    assert "seed" not in said
    files = (Path("a/items", first, f"{first}.svg"), Path("b/items", second, f"{second}.svg"))
    assert files[0].read_bytes() == files[1].read_bytes()


def test_a_default_format_skips_the_items_that_cannot_take_it(cli):
    text = '[defaults]\nformats = ["stl"]\n[[item]]\ntitle = "Flat"\n'
    items = built(cli, text + '[[item]]\ntitle = "Ring"\ncommand = "ring"\n', "site")[0]
    assert (items["flat"] / "flat.svg").exists()
    assert (items["ring"] / "ring.stl").exists()
    assert "Inner diameter" in (items["ring"] / "index.html").read_text("utf-8")


def build_one(cli, recipe):
    Path("a.toml").write_text(f'[[item]]\ngrid = "5x5"\n{recipe}')
    result = cli("gallery a.toml -o site --jobs 1")
    return result, {file.name: file.read_bytes() for file in Path("site/items").glob("*/*.svg")}


def test_an_item_that_fails_keeps_its_last_good_page(cli, heart):
    _, before = build_one(cli, 'title = "A"\nmask = "heart.png"')
    result, after = build_one(cli, 'title = "A"\nmask = "haert.png"')
    assert (result.status, after) == (1, before)
    assert "items/a/index.html" in Path("site/index.html").read_text()


def test_an_address_keeps_its_maze(cli):
    lines = ["vary.style = ['lines']\n", "vary.layout = ['hex', 'square']\n"]
    _, before = build_one(cli, 'title = "Wrap"\n' + "".join(lines))
    result, after = build_one(cli, 'title = "wrap!"\n' + "".join(lines[::-1]))
    assert len(before) == 4
    assert after == before
    assert "keeps its maze" in result.err
