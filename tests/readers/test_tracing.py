"""Pictures that are solved in their pixels. benchmarks/pictures.py runs many more round trips."""

import json
import warnings
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import shapely
import skimage.data
from judges import assert_perfect, reloaded
from PIL import Image, ImageChops, ImageDraw, ImageOps
from round_trips import make_trip, solved, verdict

import mazesmith


def drawn(lines, size=(140, 140), width=3):
    """Lines on a grid of 30 pixels, each in black or in the colour that ends it."""
    picture = Image.new("RGB", size, "white")
    for line in lines:
        *points, colour = line if isinstance(line[-1], str) else (*line, "black")
        ImageDraw.Draw(picture).line([10 + 30 * it for it in points], colour, width)
    return picture


SIDES = [(0, 0, 0, 4), (1, 0, 4, 0, 4, 4, 1, 4)]
ZIGZAG = [*SIDES, (0, 1, 3, 1), (1, 2, 4, 2)]


@pytest.mark.parametrize("seed", range(6, 22))
@pytest.mark.sweep(keep=4)
def test_a_spoilt_picture_of_our_own_is_solved(seed):
    trip = make_trip(seed, "a.jpg")
    assert verdict(trip, *solved("a.jpg", *trip.flags)) == "right", trip.about


def test_a_meeting_of_coloured_walls_is_no_mark():
    trip = make_trip(2054, "a.jpg")
    assert verdict(trip, *solved("a.jpg", *trip.flags)) == "right"


TRAPS = {
    "a door that is blurred shut": (7072, "refused"),
    "an outer wall that thins": (7281, "refused"),
    "a dot beyond a bridge": (8027, "refused"),
    "a weave of faint outlines": (8271, "refused"),
    "a ring beside another corridor": (40302, "refused"),
    "a pale ring, and a ghost of JPEG's": (50767, "right"),
    "faint corridors": (8139, "refused"),
    "a pinch like a bridge": (8252, "right"),
    "a goal given in the only room": (8424, "right"),
    "dots that fill the doors": (8568, "right"),
    "bridges where faint lines are left out": (10521, "right"),
    "a goal whose ring shuts its door": (20439, "refused"),
    "pale hollow walls, read as light ones": (30088, "refused"),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_what_is_not_seen_is_not_made_up(trap):
    seed, expected = TRAPS[trap]
    trip = make_trip(seed, "a.jpg")
    assert verdict(trip, *solved("a.jpg", *trip.flags)) == expected


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("seed", [10187, 10906, 20027, 20410, 20416, 30037, 30274])
def test_outlines_that_touch_are_no_bridge(seed):
    trip = make_trip(seed, "a.jpg")
    assert verdict(trip, *solved("a.jpg", *trip.flags)) == "right"


def test_the_judge_finds_a_way_that_is_wrong():
    trip = make_trip(1, "a.jpg")
    way = solved("a.jpg", *trip.flags)[1]["pixels"]
    assert "wrong" in verdict(trip, 0, {"pixels": [way[0], way[-1]]})
    assert "wrong" in verdict(trip, 0, {"pixels": way[: len(way) // 2]})


def test_a_faint_wall_is_a_wall(cli):
    drawn([*ZIGZAG, (0, 3, 3, 3, "#bbbbbb")]).save("a.png")
    assert solved("a.png")[1]["moves"] == 15
    cli("make --grid 20x20 --seed 1 --cell-size 3 --dpi 60 -o m.png")
    assert solved("m.png")[1]["moves"] == 141


def test_marks_come_before_doors_and_green_starts():
    picture = drawn(ZIGZAG)
    for at, colour in (((115, 115), "lime"), ((55, 25), "red")):
        ImageDraw.Draw(picture).circle(at, 7, colour)
    picture.save("a.png")
    answer = solved("a.png")[1]
    assert (answer["start"], answer["goals"]) == ([3, 3], [[0, 1]])
    assert answer["pixels"][0] == pytest.approx((115, 115), abs=2)
    assert "green mark" in " ".join(answer["notes"])


def test_no_path_is_said_and_the_way_never_goes_round_the_outside():
    drawn([*SIDES, (0, 1, 3, 1), (0, 2, 4, 2), (1, 3, 4, 3)]).rotate(
        20, 3, True, fillcolor="white"
    ).save("a.png")
    status, answer = solved("a.png")
    assert (status, answer["moves"], answer["pixels"]) == (1, None, [])


def test_three_doors_are_listed_for_the_user_to_choose():
    drawn([(0, 0, 0, 4), (1, 0, 4, 0, 4, 1), (4, 2, 4, 4, 1, 4), *ZIGZAG[2:]]).save("a.png")
    assert "has 3 gaps" in solved("a.png")[1]


@pytest.mark.parametrize("style", ["lines", "hollow"])
def test_bridges_are_followed_in_cells(style):
    maze = mazesmith.make(grid="9x9", weave=0.8, seed=2)
    mazesmith.save(maze, "a.png", style=style, dpi=100)
    again = mazesmith.load("a.png")
    assert sorted(map(sorted, again.passages.tolist())) == sorted(
        map(sorted, maze.passages.tolist())
    )


def test_a_photograph_of_no_maze_is_refused():
    Image.fromarray(skimage.data.coins()).save("a.png")
    assert solved("a.png")[0] == 2


def test_an_svg_is_solved_and_drawn_on(cli):
    cli("make --layout polar --rings 5 --seed 1 -o a.svg")
    result = cli("solve a.svg --json -o b.svg -o b.pdf")
    assert json.loads(result.out)["unit"] == "cells"
    assert "<image" in Path("b.svg").read_text() and Path("b.pdf").exists()
    assert "X,Ypx" in cli("solve a.svg --start 1,1").err
    assert "dfs visited" in cli("solve a.svg --solver dfs").out


@pytest.mark.parametrize("layout", ["square", "hex"])
def test_the_overlay_is_on_the_upright_picture_and_touches_no_wall(cli, layout):
    cli(f"make --layout {layout} --grid 8x6 --seed 1 --dpi 90 -o a.png")
    upright, exif = Image.open("a.png").convert("RGB"), Image.Exif()
    exif[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save("b.png", exif=exif)
    assert ImageOps.exif_transpose(Image.open("b.png")).size == upright.size
    way = json.loads(cli("solve b.png --overlay --json -o c.png").out)["pixels"]
    before, after = np.asarray(upright), np.asarray(Image.open("c.png"))
    is_changed = (before != after).any(axis=2)
    assert (
        before[is_changed].min() > 200 and is_changed[tuple(np.transpose(way)[::-1])].mean() > 0.9
    )
    x, y = way[len(way) // 2]
    half = solved("b.png", "--goal", f"{x},{y}px")[1]["pixels"]
    assert half[0] == way[0] and half[-1] == pytest.approx((x, y), abs=16)
    assert "outside" in cli("solve b.png --goal 9000,1px").err
    maze = mazesmith.load("b.png")
    mazesmith.save(maze, "d.png", overlay=True)
    assert mazesmith.solve(maze).pixels.tolist() == way
    assert np.array_equal(Image.open("d.png"), after)


def test_a_traced_maze_becomes_a_plate_and_a_laser_file(cli):
    cli("make --grid 6x5 --style organic --seed 3 --dpi 120 -o a.png")
    maze = mazesmith.load("a.png")
    assert "traced" in maze.notes[0] and None not in maze.doors
    assert_perfect(maze)
    plate = mazesmith.plate(maze="a.png", ball=6, verify=True)
    assert reloaded(plate, genus=0).extents.max() < 160 and len(plate.proofs) == 2
    assert "2 loose pieces" in cli("make --maze a.png --machine laser -o b.svg -o b.json").err
    assert mazesmith.load("b.json").passages.tolist() == maze.passages.tolist()


def on_ruled_paper(picture):
    paper = Image.new("RGB", picture.size, "white")
    for at in range(0, picture.width, 22):
        ImageDraw.Draw(paper).line([0, at, picture.width, at], "#a0c0e0")
        ImageDraw.Draw(paper).line([at, 0, at, picture.height], "#a0c0e0")
    return ImageChops.darker(picture, paper)


@pytest.mark.parametrize("kind", ["broken", "ruled", "rainbow", "bold border", "white on nothing"])
def test_walls_of_other_kinds(kind):
    maze = mazesmith.make(grid="7x7", seed=2)
    picture = Image.new("RGBA", (500, 500), (255, 255, 255, 255 * (kind != "white on nothing")))
    layout, colours = maze.layout, cycle(["crimson", "teal", "orange", "slateblue"])
    for wall in np.flatnonzero(maze.standing):
        ends, is_outer = 40 + 60 * layout.vertices[layout.walls[wall]], wall in layout.boundary
        ends += (ends[::-1] - ends) * 0.06 * (kind == "broken")
        colour, width = {
            "rainbow": (next(colours), 3),
            "bold border": ("black", 7) if is_outer else ("#aaaaaa", 2),
            "white on nothing": ("white", 2),
        }.get(kind, ("black", 3))
        ImageDraw.Draw(picture).line(ends.ravel().tolist(), colour, width)
    (on_ruled_paper(picture.convert("RGB")) if kind == "ruled" else picture).save("a.png")
    cells = (np.array(solved("a.png")[1]["pixels"]) - 40).clip(0, 419) // 60 @ (1, 7)
    way = mazesmith.solve(maze).path
    assert {*cells} <= {*way} and {cells[0], cells[-1]} == {way[0], way[-1]}


def test_coloured_letters_are_marks():
    picture = drawn([(0, 0, 4, 0, 4, 4, 0, 4, 0, 0), *ZIGZAG[2:]])
    for at, letter, colour in (((115, 115), "S", "green"), ((55, 25), "E", "red")):
        ImageDraw.Draw(picture).text(at, letter, colour, anchor="mm", font_size=20)
    picture.save("a.png")
    assert [solved("a.png")[1][it] for it in ("start", "goals")] == [[3, 3], [[0, 1]]]


def test_a_drawing_in_felt_pens_of_many_colours_keeps_every_wall():
    strokes = {
        "black": [(1, 1), (1, 5), (4, 5)],
        "blue": [(2, 1), (5, 1), (5, 5)],
        "purple": [(2, 1), (2, 2)],
        (230, 120, 30): [(1, 3), (3, 3), (3, 2)],
        "green": [(5, 4), (2, 4)],
    }
    page = Image.new("RGB", (1200, 1200), "white")
    for colour, points in strokes.items():
        ImageDraw.Draw(page).line([(200 * x, 200 * y) for x, y in points], colour, 12)
    light = np.linspace(0.95, 0.7, 1200)[:, None]
    Image.fromarray((np.asarray(page) * light).astype(np.uint8)).save("a.jpg")
    with warnings.catch_warnings(action="ignore"):
        way = shapely.LineString(np.divide(mazesmith.solve("a.jpg").pixels, 200))
    assert not any(way.intersects(shapely.LineString(it)) for it in strokes.values())


@pytest.mark.sweep(keep=0)
def test_the_outlines_of_hollow_walls_are_not_walked_from_one_doorpost_to_the_other():
    make_trip(30088, "a.jpg")
    assert solved("a.jpg")[0] == 2
