"""Mazes as they are pasted out of exercises, documents and chats."""

import json
from pathlib import Path

import pytest

import mazesmith

ROWS = ["S..#", "##.#", "....", ".##G"]
EMOJI = str.maketrans("#.SG", "\u2b1b\u2b1c\U0001f7e9\U0001f7e5")
BOXES = """\
┌───┬───────┐
│ S │       │
│   │   ╷   │
│       │ G │
└───────┴───┘
"""


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def solved(cli, text, flags=""):
    Path("a.txt").write_text(text, "utf-8")
    return json.loads(cli(f"solve a.txt --json {flags}").out)


@pytest.mark.parametrize(
    "text",
    [
        "Try this:\n\n" + "\n".join(ROWS).translate(EMOJI).replace("\u2b1c", "\u2b1c\ufe0f"),
        "".join(f"> {row}\n" for row in ROWS),
        "maze = " + str([list(row) for row in ROWS]).replace("'", "\u2019"),
        table(" 0123", [f"{number}{row}" for number, row in enumerate(ROWS)]),
        table("ABCD", ROWS),
        table("    ", ROWS),
        table(ROWS[0], ROWS[1:]),
        "╔════╗\n" + "".join(f"║{row}║\n" for row in ROWS) + "╚════╝",
        "──────\n" + "\n".join(ROWS),
    ],
)
def test_a_dressed_up_grid_is_the_plain_one(cli, text):
    answer, plain = solved(cli, text), solved(cli, "\n".join(ROWS))
    assert (answer["path"], answer["visited"]) == (plain["path"], plain["visited"])


@pytest.mark.parametrize("text", [BOXES, "Figure 2\n┏━┳━━━┓\n┃ ╹ ╻ ┃\n┗━━━┻━┛", "╭┬─╮\n│╵╷│\n╰─┴╯"])
def test_box_drawing_has_thin_walls(cli, text):
    answer = solved(cli, text)
    assert answer["path"] == [[0, 0], [1, 0], [1, 1], [0, 1], [0, 2], [1, 2]]
    assert answer["unit"] == "cells"


@pytest.mark.parametrize(
    "text", ["A: B, C\nB: D\nC: D\nD:", "Graph:\nA -> [B, C]\nB -> [D]\nC -> [D]"]
)
def test_an_adjacency_list_in_lines(cli, text):
    assert solved(cli, text, "--goal D")["path"] == ["A", "B", "D"]


def test_numbered_rows_are_no_adjacency_list(cli):
    assert solved(cli, "0: 0 0 1\n1: 1 0 1\n2: 1 0 0")["unit"] == "blocks"


@pytest.mark.parametrize(
    ("ends", "start", "is_read"),
    [
        ("start = [0,2], destination = [2,0]", [0, 2], True),
        ("start = (1, 1), goal = (3, 3)", [0, 0], False),
        ("start = [0,2]; start = [2,2]", [0, 0], False),
    ],
)
def test_ends_in_code_are_taken_only_if_they_are_sure(cli, ends, start, is_read):
    answer = solved(cli, f"Input: maze = [[0,0,0],[0,1,0],[0,0,0]], {ends}")
    assert answer["start"] == start
    assert any("is not read" in note for note in answer["notes"]) != is_read
    assert mazesmith.load("a.txt", start=(2, 1)).start == 7


def test_ones_that_may_be_floor_bring_a_note(cli):
    assert "--wall-chars 0" in solved(cli, "100\n110\n011")["notes"][0]
    assert "--wall-chars" not in str(solved(cli, "1011\n1001\n1101")["notes"])


def test_neighbours_in_a_grid_are_tried_in_reading_order(cli):
    for text in ("...\n.S.\n..G", "+-+-+-+\n|     |\n+ + + +\n|  S  |\n+ + + +\n|    G|\n+-+-+-+"):
        assert solved(cli, text)["visited"][1:5] == [[0, 1], [1, 0], [1, 2], [2, 1]]


@pytest.mark.parametrize(
    ("text", "flags", "moves"),
    [
        (table("S   ", ["## #", "## G"]), "", 5),
        (table(ROWS[0], ROWS[1:]).replace(" |\n", "\n"), "", 6),
        (
            "┌───────┬───────┐\n│ S     │       │\n├───╴   ╵   ╶───┤\n│             G │\n└"
            + "─" * 15
            + "┘",
            "",
            4,
        ),
        ("┌───┬───┐\n│ S │ # │\n├───┼───┤\n│ . │ G │\n└───┴───┘", "", 2),
        ("\n".join(ROWS) + "\n\n┌───┬───┐\n│ # │ S │\n└───┴───┘", "", 6),
        ("\n".join(ROWS).replace("#", "\U0001f7e5"), "--wall-chars \U0001f7e5", 6),
        ("{'Bob\u2019s': ['hall'], 'hall': []}", "--goal hall", 1),
        ("hall: living room, kitchen\nliving room: garden", "--goal garden", 2),
    ],
)
def test_what_could_be_misread(cli, text, flags, moves):
    assert solved(cli, text, flags)["moves"] == moves


@pytest.mark.parametrize(
    "text",
    [
        "A: B 3, C 4\nB: C 1\nC: D 2",
        "A: B 3\nB: C 1",
        "┌───────┬───┐\n│ S     │   │\n├──     ╵   │\n│         G │\n└───────────┘",
    ],
)
def test_what_is_not_sure_is_refused(cli, text):
    Path("a.txt").write_text(text, "utf-8")
    assert cli("solve a.txt").status == 2


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("#####\n#S###\n     \n###E#\n#####\n", 4),
        ("#####\n#####\n     \n#####\n#####\n", 4),
        ("------ Puzzle 2 ------\n#####\n#S..#\n###E#\n----------\nanswer: 3\n----------", 3),
        ("*********\n#####\n#S..#\n###E#\n=========", 3),
        ("# seed=1\n93\nEE", 2),
        ("9, 5, 3\n12, 7, 14", 3),
        ("BB\nAA\nC6", 3),
        ("２　３\nＳ０１\n１０Ｇ", 3),
        ("#####\n#$..#\n###@#", 3),
        ("3 0 0\n1 0 1\n0 0 2", 4),
    ],
)
def test_grids_as_exercises_have_them(text, moves):
    Path("a.txt").write_text(text, "utf-8")
    assert mazesmith.solve(mazesmith.load("a.txt")).moves == moves


def test_the_advice_for_unknown_symbols_leads_to_the_answer(cli):
    Path("a.txt").write_text("#######\n#S.+.E#\n#..?..#\n#..?..#\n#.....#\n#######")
    walls = cli("solve a.txt").err.split("--wall-chars ")[-1].split("'")[1]
    assert cli("solve a.txt --wall-chars", walls).out.startswith("10 moves")
