"""Pictures as people bring them: worksheets, cards, boards with no rim, outlined weaves."""

import random
from pathlib import Path

import networkx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from round_trips import solved

import mazesmith
from mazesmith.readers.pictures.floors import floor

FILES = Path(__file__).parents[1] / "files"
CELL, MARGIN = 36, 190
GREEN, RED = "#20a040", "#e03020"


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("two-entrances.png", 46),
        ("card-cropped.jpg", 16),
        ("card-on-dark-table.jpg", 16),
        ("rimless-blocks.png", 17),
        ("sheet.pdf", 18),
    ],
)
def test_a_file(name, moves):
    assert solved(FILES / name)[1]["moves"] == moves


def test_an_outlined_weave_is_followed_under_two_bridges_at_once():
    way = np.array(solved(FILES / "woven-outlines.svg")[1]["pixels"])
    steps = np.linspace(0, 1, 50)[:, None, None]
    points = (way[:-1] + steps * np.diff(way, axis=0)).swapaxes(0, 1).reshape(-1, 2)
    cells = dict.fromkeys(f"{y:.0f},{x:.0f}" for x, y in (points // 25).clip(0, 11))
    assert " ".join(cells) == (
        "0,7 0,6 1,6 2,6 2,5 2,4 3,4 4,4 4,3 4,2 4,1 5,1 6,1 6,2 6,3 7,3 7,4 8,4 9,4 10,4 11,4"
    )


def sheet_of(maze, paper="white"):
    picture = Image.new(
        "RGB", [CELL * (side // 2) + 2 * MARGIN for side in maze.to_array().T.shape], paper
    )
    pen = ImageDraw.Draw(picture)
    for line in maze.walls().geoms:
        pen.line([(MARGIN + CELL * x, MARGIN + CELL * y) for x, y in line.coords], "black", 4)
    return picture, pen


def mark(pen, maze):
    for cell, colour in ((maze.start, GREEN), (maze.goals[0], RED)):
        pen.circle((MARGIN + CELL * maze.centres[cell]).tolist(), 0.27 * CELL, colour)


@pytest.mark.sweep(keep=3)
@pytest.mark.parametrize("seed", range(18))
def test_the_way_stops_at_the_doors_of_a_worksheet(seed):
    rng = random.Random(seed)
    columns = rng.randint(8, 14)
    maze = mazesmith.make(grid=f"{columns}x10", seed=seed, start=(0, 2), goal=(9, columns - 3))
    picture, pen = sheet_of(maze)
    gap = rng.uniform(0.5, 1.3) * CELL
    for y, up, x in ((MARGIN - gap, -1, MARGIN), (MARGIN + 10 * CELL + gap, 1, MARGIN + 3 * CELL)):
        top, bottom = sorted((y, y + up * 2.5 * CELL))
        if seed % 3 == 0:  # a caption whose letters run together
            anchor = "ls" if up < 0 else "lt"
            pen.text((x, y), "Help the mouse", "black", font_size=40, anchor=anchor, stroke_width=3)
        elif seed % 3 == 1:  # a drawing in outline
            pen.rounded_rectangle((x, top, x + 5.5 * CELL, bottom), 20, outline="black", width=3)
            pen.circle((x + CELL, (top + bottom) / 2), 12, outline="black", width=3)
        else:  # a line to write on
            pen.line((x, y, x + 5 * CELL, y), "black", 3)
    picture.rotate(rng.choice([0, 3]), Image.Resampling.BICUBIC, fillcolor="white").save("a.png")
    status, answer = solved("a.png")
    assert status == 0, answer
    assert answer["moves"] == mazesmith.solve(maze).moves


@pytest.mark.sweep(keep=3)
@pytest.mark.parametrize("seed", range(18))
def test_a_card_on_a_table_or_cropped(seed):
    rng = random.Random(seed)
    side = rng.randint(5, 11)
    maze = mazesmith.make(grid=f"{side}x{side}", seed=seed, start=(0, side - 1), goal=(side - 1, 0))
    picture, pen = sheet_of(maze, "#e8e6dc")
    if seed % 3:
        mark(pen, maze)
    inset = MARGIN + (6 if seed % 3 == 2 else -rng.randint(3, 9))
    card = picture.crop((inset, inset, picture.width - inset, picture.height - inset))
    if seed % 3 < 2:
        picture = Image.new(
            "RGB", (picture.width, picture.height - 100), rng.choice(["#141418", "#40281c"])
        )
        picture.paste(card, (inset, inset - 50))
        table = picture.getpixel((0, 0))
        card = picture.rotate(rng.uniform(-12, 12), Image.Resampling.BICUBIC, fillcolor=table)
    card.filter(ImageFilter.GaussianBlur(0.7)).save("a.jpg", quality=85)
    status, answer = solved("a.jpg")
    assert status == 0, answer
    assert answer["moves"] == mazesmith.solve(maze).moves


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("seed", range(12))
def test_a_board_of_blocks_with_no_rim(seed):
    blocks = mazesmith.make(grid=f"{5 + seed % 4}x6", seed=seed, braid=0.5).to_array()[1:-1, 1:-1]
    colours = np.where(blocks[..., None], 40, 225).repeat(3, axis=2).astype(np.uint8)
    colours[0, 0], colours[-1, -1] = (60, 200, 60), (200, 50, 50)
    picture = Image.fromarray(colours.repeat(10 + 2 * seed, 0).repeat(10 + 2 * seed, 1))
    picture.save(file := ("a.png", "a.jpg")[seed % 2], quality=80)
    graph = networkx.grid_2d_graph(*blocks.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(blocks)))
    status, answer = solved(file)
    assert status == 0, answer
    assert answer["moves"] == networkx.shortest_path_length(graph, (0, 0), max(graph))


@pytest.mark.parametrize("fill", [None, "orange"])
def test_a_figure_that_leans_on_the_wall_is_no_part_of_the_maze(fill):
    maze = mazesmith.make(grid="10x10", seed=2, start=(0, 2), goal=(9, 7))
    picture, pen = sheet_of(maze)
    left, top = MARGIN + 1.5 * CELL, MARGIN - 2.4 * CELL
    pen.ellipse((left, top, left + 4 * CELL, top + 1.6 * CELL), fill, "black", 3)
    pen.line((left + 0.3 * CELL, top + CELL, left, MARGIN), "black", 4)
    picture.filter(ImageFilter.GaussianBlur(0.7)).save("a.png")
    assert solved("a.png")[1]["moves"] == mazesmith.solve(maze).moves


def test_no_way_goes_through_a_boards_margin():
    colours = np.full((7, 9, 3), 255, np.uint8)
    colours[1:5, 4] = colours[2:6, 6] = colours[3, 1:3] = 30
    colours[1, 1], colours[1, 7] = (60, 200, 60), (200, 50, 50)
    Image.fromarray(colours.repeat(20, 0).repeat(20, 1)).save("a.png")
    assert solved("a.png")[1]["moves"] == 14


def test_marks_outrank_doors():
    maze = mazesmith.make(grid="9x9", seed=3, start=(0, 1), goal=(8, 7))
    picture, pen = sheet_of(maze)
    pen.circle((MARGIN + 4.5 * CELL,) * 2, 9, "black")
    pen.circle((MARGIN + 7.5 * CELL, MARGIN + 2.5 * CELL), 10, outline="black", width=3)
    picture.filter(ImageFilter.GaussianBlur(0.7)).save("a.png")
    answer = solved("a.png")[1]
    assert (answer["start"], answer["goals"]) == ([4, 4], [[2, 7]])


def test_doubt_is_refused_and_what_was_understood_is_drawn(cli):
    picture, pen = sheet_of(mazesmith.make(grid="12x12", seed=3, start=(0, 1), goal=(11, 10)))
    pen.line((MARGIN, MARGIN + 7 * CELL + 3, MARGIN, MARGIN + 8 * CELL - 3), "white", 8)
    picture.save("a.png")
    status, _, err = cli("solve a.png -o plain.png")
    assert (status, Path("plain.png").exists()) == (2, False)
    assert "has 3 gaps" in err
    assert "--start and --goal" in err
    assert cli("solve a.png --overlay -o b.png").status == 2
    red, _, blue = np.moveaxis(np.asarray(Image.open("b.png").convert("RGB"), int), 2, 0)
    assert (blue - red > 100).sum() > 0.8 * (np.asarray(picture)[..., 0] < 100).sum()
    places = err.partition("ends: ")[2].partition(". ")[0].split(", ")
    assert cli(f"solve a.png --start {places[0]} --goal {places[1]}").status == 0


def test_the_check_sees_a_wall_that_the_reader_lost(monkeypatch):
    picture, pen = sheet_of(mazesmith.make(grid="9x9", seed=3, start=(0, 1), goal=(8, 7)))
    pen.line((MARGIN, MARGIN + 4 * CELL, MARGIN + 9 * CELL, MARGIN + 4 * CELL), "black", 4)
    picture.filter(ImageFilter.GaussianBlur(0.7)).save("a.png")
    assert "Found no way" in solved("a.png")[1]

    def with_a_slot(scan, ink):
        left, top = (scan.scale * (MARGIN + CELL * np.array([4.25, 0.5]))).astype(int)
        ink = ink.copy()
        ink[top : top + 8 * int(CELL * scan.scale[1]), left : left + int(scan.passage / 2)] = False
        return ink, 0

    monkeypatch.setattr(floor, "close_cracks", with_a_slot)
    status, message = solved("a.png")
    assert status == 2
    assert "seems to cross a wall" in message
