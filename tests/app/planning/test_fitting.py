"""What the planners choose: a puzzle that fits, or advice that works."""

import json
import re
from pathlib import Path

import numpy as np
import ordinary
import pytest
from PIL import Image

import mazesmith
from mazesmith.advice import advised
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError


def made(cli, line, *more, ending="svg"):
    result = cli(f"{line} --json -o a.{ending} -o a.json", *more)
    assert result.status == 0, result.err
    return json.loads(result.out)


def assert_puzzle(file="a.json"):
    stats = mazesmith.stats(file)
    assert stats.cells >= 24
    assert stats.decisions >= 3


@pytest.mark.parametrize(
    "line",
    [
        "box --layout voronoi",
        "box --layout hex --inner-diameter 22",
        "ring --spinner --layout hex",
        "ring --outline heart",
        "ring --band-width 4",
        "cylinder --cell-size 30",
        "surface cube --cell-size 30",
        "plate --levels 2 --ball 6 --outline star",
    ],
)
def test_a_size_that_was_not_given_grows_to_hold_a_puzzle(cli, line):
    figures = made(cli, f"{line} --seed 3", ending="stl")
    assert_puzzle()
    assert ordinary.shortfalls(figures) == []
    for name, value in re.findall(r"--(inner-diameter|band-width) (\d+)", line):
        assert figures[name.replace("-", "_")] == float(value)


def test_a_grid_that_is_given_stays_as_small_as_it_is():
    assert mazesmith.make(grid="2x2").cells == 4
    assert mazesmith.plate(grid="3x3").maze.cells == 9


@pytest.mark.sweep(keep=0)
def test_a_small_maze_is_designed_only_where_chance_leaves_too_few_choices(cli):
    routes = []
    for seed in range(25):
        figures = made(cli, f"make --paper a6 --cell-size 13 --seed {seed}")
        assert_puzzle()
        routes.append(figures["recipe"].get("route"))
        again = mazesmith.make(**figures["recipe"])
        assert np.array_equal(again.passages, mazesmith.load("a.json").passages)
    assert set(routes) == {None, "tour"}


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(
    "line",
    [
        "--text Amelia --route tour",
        "--reveal-text YES",
        "--levels 3",
        "--layout polar --outline star --title Twinkle",
        "--artwork elephant --age 6-8",
        "--machine laser --ball 10 --layout hex",
        "--shade heart.png",
    ],
)
def test_a_drawing_of_no_given_size_fits_a4_and_letter(cli, heart, line):
    figures = made(cli, f"make {line} --seed 1")
    size = re.search(r'height="([\d.]+)mm".* width="([\d.]+)mm"', Path("a.svg").read_text()[:400])
    assert figures["size"] == pytest.approx([float(size[2]), float(size[1])], abs=0.06)
    assert np.all(np.sort(figures["size"]) <= ordinary.PAGE)
    assert ordinary.shortfalls(figures) == []


def test_the_size_that_fits_a_page_is_kept_by_python_and_by_a_saved_maze(cli):
    first = cli("make --text Amelia --seed 1 -o a.svg -o a.json")
    assert re.search(r"2\d\d x \d\d mm", first.err)
    cli("make --maze a.json -o b.svg")
    mazesmith.save(mazesmith.make(text="Amelia", seed=1), "c.svg")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes() == Path("c.svg").read_bytes()
    assert made(cli, "make --grid 40x40")["size"][0] > 320


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize(
    "line",
    [
        "--text Amelia",
        "--ball 10 --outline heart",
        "--reveal-text HI",
        "--ball 12 --printed-lid",
        "--grid 50x50",
    ],
)
def test_a_plate_of_no_given_size_fits_the_bed(cli, line):
    figures = made(cli, f"plate {line} --seed 1", ending="stl")
    assert max(figures["size"]) <= ordinary.BED
    assert figures["notes"] == []


@pytest.mark.parametrize(
    ("flags", "size"),
    [("", [297, 210]), ("--portrait", [210, 297]), ("--landscape", [297, 210])],
)
def test_words_are_broken_at_spaces_and_turn_the_paper(cli, flags, size):
    figures = made(cli, f"make --paper a4 {flags}", "--text=Many Thanks")
    assert (figures["recipe"]["text"], figures["size"]) == ("Many\nThanks", size)


def test_a_photograph_turns_a_named_paper_and_no_other(cli):
    Image.linear_gradient("L").resize((300, 200)).save("wide.png")
    assert made(cli, "make --shade wide.png --paper a6")["size"] == [148, 105]
    assert made(cli, "make --shade wide.png --paper 105x148")["size"] == [105, 148]
    assert made(cli, "make --paper a6")["size"] == [105, 148]


def test_lines_that_were_typed_stay_as_they_are():
    assert mazesmith.make(text="A B\nC", paper="a4").recipe["text"] == "A B\nC"


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("box --layout voronoi --inner-diameter 25 --inner-height 30", "no room for a maze"),
        ("box --inner-diameter 8 --inner-height 9", "no room for a maze"),
        ("ring --band-width 3 --layout hex --process cast", "no room for a maze"),
        ("ring --band-width 1", "no room between the rims"),
        ("ring --grid 90x9", "would close the passages"),
        ("ring --cell-size 1", "would close the passages"),
        ("plate --layout polar --text Max --route tour --width 40", "too thin to hold a maze"),
        ("plate --width 30 --ball 6 --layout voronoi", "no room for a maze"),
        ("plate --grid 20x20 --width 60 --ball 6", "too narrow for that ball"),
        ("plate --plaque Maximilian --width 25 --hole 3", "too fine"),
        ("plate --wall-width 0.3 --base-thickness 0.2 --process fdm", "at the thinnest"),
        ("make --text Mohammed --age 4-6 --paper a4", "for this age"),
        ("make --grid 40x40 --cell-size 8 --paper a5", "the paper has room"),
        ("make --machine laser --ball 12 --width 50", "no room for a maze"),
        ("cylinder --diameter 6 --height 8", "no bore"),
        ("surface torus --diameter 10", "too small"),
    ],
)
def test_every_piece_of_advice_works_when_it_is_followed_once(cli, line, cause):
    command, *words = line.replace("torus", "--shape torus").split()
    options = dict(zip((it.removeprefix("--") for it in words[::2]), words[1::2], strict=True))
    output = "-o a.svg" if command == "make" else "-o a.stl"
    refused = cli(f"{line} {output}")
    assert refused.status == 2
    assert cause in refused.err
    assert not list(Path().iterdir())
    ways = ordinary.followed(options, refused.err)
    assert ways
    for changed in ways:
        result = cli(f"{command} {output}", *ordinary.words(changed))
        assert result.status == 0, (changed, result.err)


def test_the_refusal_of_a_name_offers_a_plaque_in_python_too():
    with pytest.raises(OptionError, match="the words as `plaque` instead of `text`"):
        mazesmith.make(text="Mohammed", age="4-6", paper="a4")


def test_advice_names_the_least_value_that_works_and_no_cure_that_fails():
    cures = [Cure("paper", "a3"), Cure.at_least("width", 20)]
    error = UnfitError.because("No.", cures)

    def attempt(changes, is_thorough):
        if changes.get("width", 0) < 73:
            raise error

    width = re.fullmatch(r"No. Give --width (\d+) or more.", advised(error, attempt).message)[1]
    assert 73 <= int(width) <= 76


def test_where_no_cure_works_none_is_given_a_value():
    error = UnfitError.because("No.", [Cure.at_least("width", 20)])

    def attempt(changes, is_thorough):
        raise error

    assert advised(error, attempt).message == "No. Give a larger --width."


def test_a_saved_plate_comes_back_as_the_same_plate(cli):
    pendant = "plate --layout polar --width 30 --hole 3 --process cast --inscription Jo --seed 1"
    first = made(cli, pendant, ending="stl")
    assert cli("plate --maze a.json -o b.stl").status == 0
    assert Path("a.stl").read_bytes() == Path("b.stl").read_bytes()
    wider = json.loads(cli("plate --maze a.json --width 60 -o c.stl --json").out)
    assert wider["passage_width"] > 2 * first["passage_width"]
    assert wider["recipe"]["hole"] == 3


def test_a_maze_from_a_drawing_gets_walls_that_suit_its_plate(cli):
    first = made(cli, "plate --layout polar --width 30 --seed 1", ending="stl")
    maze = mazesmith.make(layout="polar", rings=first["recipe"]["rings"], seed=1)
    again = mazesmith.plate(maze=maze, width=30).dimensions["passage_width"]
    assert again == pytest.approx(first["passage_width"], abs=1e-3)


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "polar", "via": ["centre"]},
        {"via": ["top", "top", "top"], "start": "top"},
        {"via": ["top-left"], "start": "top-left", "goal": "bottom-right"},
        {"via": ["right"], "outline": "cat", "grid": "14x14"},
        {"via": ["top", "left"], "outline": "rabbit", "layout": "triangle", "grid": "24x14"},
    ],
)
def test_a_named_place_takes_the_nearest_cell_that_will_do(options):
    for seed in range(3):
        maze = mazesmith.make(**options, seed=seed)
        way = mazesmith.solve(maze).path.tolist()
        assert len(set(maze.via)) == len(options["via"])
        assert [cell for cell in way[1:-1] if cell in maze.via] == list(maze.via)


@pytest.mark.parametrize("size", ["--grid 4400x4400", "--layout polar --rings 2000"])
@pytest.mark.parametrize("shape", ["", "--outline star"])
def test_the_limit_of_organic_is_checked_before_any_cell_is_laid(cli, monkeypatch, size, shape):
    monkeypatch.setattr("mazesmith.mazes.carving.build_layout", None)
    assert "another --style" in cli(f"make {size} {shape} --style organic -o a.svg").err


@pytest.mark.parametrize("text", ["Ada", "HAM"])
def test_a_loop_that_bridges_two_letters_passes_the_check(cli, text):
    line = "plate --seed 1014 --layout voronoi --relief openwork --width 125 --hole 3"
    made(cli, f"{line} --lettering plain --border stepped --text {text}", ending="stl")
    assert mazesmith.check("a.stl").sound


REQUESTS = range(500)


@pytest.mark.parametrize("seed", REQUESTS)
@pytest.mark.sweep(keep=4)
def test_an_ordinary_request_succeeds_at_once_or_after_its_advice(seed):
    outcome = ordinary.outcome(seed)
    assert outcome.faults == []
    command, options = ordinary.request(seed)
    if command != "book" and not ordinary.SIZES & options.keys():  # a book's paper is a size
        assert outcome.refusal == ""


@pytest.mark.sweep(keep=0)
def test_advice_for_a_random_layout_names_its_seed(cli):
    line = "cylinder --layout voronoi --plaque Mary --diameter 20 --height 9 -o a.stl"
    height, seed = re.search(r"--height (\S+) or more and --seed (\d+)", cli(line).err).groups()
    assert cli(f"{line.replace('--height 9', f'--height {height}')} --seed {seed}").status == 0


@pytest.mark.parametrize("width", [14, 16, 19])
def test_a_plaque_that_fits_a_band_fits_a_wider_one(width):
    assert mazesmith.ring(plaque="Elizabeth", band_width=width, seed=5).maze.layout.plaque


def test_words_too_long_for_a_page_bring_a_note_that_offers_a_plaque():
    assert "plaque" in mazesmith.make(text="Samantha", age="4-6", seed=1).notes[0]


def test_a_maze_that_is_saved_for_a_younger_age_brings_a_note(cli):
    cli("make --grid 40x40 -o a.json")
    assert "too small for this age" in cli("make --maze a.json --age 4-6 --paper a4 -o a.svg").err
