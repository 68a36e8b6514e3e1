"""Text files of every kind, as people really save them."""

import contextlib
import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazesmith

# 12 moves, from 0,1 to 4,5, by the markers or by the two gaps.
ROWS = ["#S#####", "#.#...#", "#.#.#.#", "#...#.#", "#####G#"]
GRID = "\n".join(ROWS) + "\n"
BITS = [[int(mark == "#") for mark in row] for row in ROWS]
THIN = """\
+   +---+---+
| S |       |
+   +   +   +
|       | G |
+---+---+   +
"""


def swapped(old, new):
    return GRID.translate(str.maketrans(old, new))


def bits(separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in BITS)


def c_rows(prefix=""):
    return ",\n".join(f"  {prefix}{{{', '.join(map(str, row))}}}" for row in BITS)


BLOCK_FILES = {
    **{f"wall {wall}": swapped("#", wall) for wall in "#WX%@*█"},
    "spaces": swapped(".", " "),
    "S and E": swapped("G", "E"),
    "A and B": swapped("SG.", "AB "),
    "pac-man": swapped("#SG.", "%P. "),
    "gaps": swapped("SG.", "   "),
    "doubled": "".join(2 * mark if mark != "\n" else mark for mark in swapped("#.SG", "█   ")),
    "doubled with markers": swapped("#", "█")
    .replace("█", "██")
    .replace(".", "  ")
    .replace("S", "S ")
    .replace("G", " G"),
    "spread out": "".join(" ".join(row) + "\n" for row in ROWS),
    "spread out on spaces": "".join(" ".join(row.replace(".", " ")) + "\n" for row in ROWS),
    "spreadsheet": "".join(",".join(row).replace(".", "") + "\n" for row in ROWS),
    **{
        f"bits {separator!r}": bits(separator)
        for separator in ("", " ", "  ", "\t", ",", ", ", ";")
    },
    "quoted": bits(",").replace("0", '"0"').replace("1", '"1"'),
    "floats": bits(" ").replace("0", "0.0").replace("1", "1.0"),
    "json": json.dumps(BITS),
    "json indented": json.dumps(BITS, indent=1),
    "json object": json.dumps({"grid": BITS, "start": [0, 1], "goal": [4, 5]}),
    "strings": f"maze = {ROWS!r}",
    "python": f"# the maze\nmaze = [  # rows\n{c_rows().replace('{', '[').replace('}', ']')},\n]",
    "numpy": str(np.array(BITS)),
    "tuples": repr(tuple(map(tuple, BITS))),
    "java": f"int[][] maze = new int[][] {{\n{c_rows('new int[] ')}\n}};",
    "c": f"/* 1 is a wall */\nint maze[5][7] = {{ // {{rows}}\n{c_rows()}\n}};",
    "c chars": "char m[5][7] = {"
    + ",".join("{" + ",".join(map(repr, row)) + "}" for row in ROWS)
    + "};",
    "long string": f'maze = """{GRID.rstrip()}"""\n',
    "lists of strings": "maze = [" + ", ".join(f"list({row!r})" for row in ROWS) + "]",
    "strings spread out": repr([" ".join(row) for row in ROWS]),
    "escaped blocks": json.dumps([row.replace("#", "█") for row in ROWS]),
    "quoted floats": json.dumps([[str(float(bit)) for bit in row] for row in BITS]),
    "printed rows": "".join(f"{row}\n" for row in BITS),
    "printed characters": "".join(f"{list(row)}\n" for row in ROWS),
    "exponents": bits(",").replace("0", "0E+00").replace("1", "1E+00"),
    "savetxt": "".join(" ".join(f"{bit:.18e}" for bit in row) + "\n" for row in BITS),
    "program": f"steps = [(0, 1), (1, 0)]\nprint('a')\nmaze = {BITS}\nnames = {{'R': (0, 1)}}",
    "numbered rows": ",0,1,2,3,4,5,6\n"
    + "".join(f"{at},{row}\n" for at, row in enumerate(bits(",").split())),
    "spreadsheet with margins": "".join(
        f",{','.join(row).replace('.', '')},\n" for row in [7 * ".", *ROWS, 7 * "."]
    ),
    "header": "5 7\n" + GRID,
    "header, columns first": "7 5\n" + bits(" "),
    "header and count": "1\n5 7\n" + bits("") + "0 0\n",
    "moving ai": "type octile\nheight 5\nwidth 7\nmap\n" + swapped("#", "T"),
}
THIN_FILES = {
    "plus": THIN,
    "o": THIN.replace("+", "o"),
    "narrow": "+  +--+--+\n|S |     |\n+  +  +  +\n|     |G |\n+--+--+  +\n",
    "gaps only": THIN.replace("S", " ").replace("G", " "),
    "dotted trail": THIN.replace("|       | G", "| . . . | G"),
    "unknown walls": THIN.replace("| G", ". G"),
}
SAVINGS = {
    "clean": lambda text: text.encode(),
    "crlf and bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", "   \n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: f"Exercise 3: a small maze\n\n{text}".encode(),
    "lower case": lambda text: text.lower().encode(),
    "indented": lambda text: "".join("    " + line for line in text.splitlines(True)).encode(),
    "fenced": lambda text: f"```text\n{text.rstrip()}\n```\n".encode(),
}


@pytest.fixture
def solved(cli):
    def solve(data, flags=""):
        Path("maze").write_bytes(data if isinstance(data, bytes) else data.encode())
        status, out, err = cli(f"solve maze --json {flags}")
        return json.loads(out) if status < 2 else err

    return solve


@pytest.mark.parametrize("name", BLOCK_FILES | THIN_FILES)
def test_every_kind_however_it_is_saved(name):
    expected = ([0, 1], [4, 5], 12) if name in BLOCK_FILES else ([0, 0], [1, 2], 5)
    for way, saving in SAVINGS.items():
        Path("maze").write_bytes(saving((BLOCK_FILES | THIN_FILES)[name]))
        maze = mazesmith.load("maze")
        ends = maze.layout.positions[[maze.start, *maze.goals]].tolist()
        assert (*ends, mazesmith.solve(maze).moves) == expected, way


def test_the_json_answer(solved):
    result = solved("S.\n#G\n")
    assert (result["moves"], result["unit"]) == (2, "blocks")
    assert result["path"] == result["visited"] == [[0, 0], [0, 1], [1, 1]]
    assert solved(THIN)["unit"] == "cells"


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GRID.encode())))
    assert cli("solve -").out.startswith("12 moves from 0,1 to 4,5")


def test_leading_spaces_and_open_borders_are_floor(solved):
    assert solved("   #B\n # # \nA#   \n")["moves"] == 10
    assert solved(" #S#\n   #\n ###\n  G#\n")["moves"] == 7


def test_guessed_ends_are_reported_and_can_be_overridden(solved):
    guessed = solved("0 1 0\n0 1 0\n0 0 0\n")
    assert (guessed["moves"], len(guessed["notes"])) == (4, 2)
    assert "the last open cell: 2,2" in guessed["notes"][1]
    assert "a gap in the border" in solved(bits(""))["notes"][0]
    given = solved("0 1 0\n0 1 0\n0 0 0\n", "--start 0,0 --goal top-right")
    assert (given["moves"], given["notes"]) == (6, [])
    assert solved("1 0 1\n1 0 1\n1 1 1\n", "--wall-chars 0")["moves"] == 4


def test_a_short_row_is_wall_with_a_warning(solved):
    result = solved("S....\n###.\n.G...\n")
    assert result["moves"] == 7
    assert "Row 1 is short" in result["notes"][0]


def test_queries_and_several_mazes(solved, cli):
    first = "5 7\n" + bits(" ") + "\n2\n1 1 3 3\n\n 0 1  1 1\n"
    assert [query["moves"] for query in solved(first)["queries"]] == [4, 1]
    result = solved(first + "2 4\n0 0 1 0\n0 0 1 0\n0 0 1 1\n1 1 0 3\n1 3\nS.G\n")
    assert [query["moves"] for query in result["mazes"][1]["queries"]] == [2, None]
    assert result["mazes"][2]["moves"] == 2
    assert cli("solve maze -o a.svg").status == 1
    assert sorted(path.name for path in Path().glob("*.svg")) == [f"a-{n}.svg" for n in range(1, 6)]
    assert len(solved(GRID + "\n" + GRID)["mazes"]) == 2


@pytest.mark.parametrize("grid", [GRID, bits("")])
@pytest.mark.parametrize(
    "title",
    [
        "Maze\n-------",
        "### Maze ###",
        "Ex. 1",
        "Maze 10x10",
        "Go ((0,1)) to (4,5)",
        "('#' is wall)",
    ],
)
def test_titles_that_look_like_rows_or_arrays(solved, title, grid):
    result = solved(f"{title}\n{grid}")
    assert (result["start"], result["moves"]) == ([0, 1], 12)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("rows", [["SXG", " X ", "   ", "XXX"], ["SXG", " X ", "   "]])
def test_a_row_of_empty_cells_is_floor(solved, rows, separator):
    result = solved("".join(separator.join(row).replace(" ", "") + "\n" for row in rows))
    assert (result["moves"], result["notes"]) == (6, ["Row 2 is empty, and is taken as floor."])
    assert solved("\n".join(rows))["moves"] == 6


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (THIN + "\n" + THIN, [5, 5]),
        (f"Maze 1\n{THIN}Maze 2\n{THIN}", [5, 5]),
        (f"Maze 1\n{GRID}Maze 2\n{GRID}", [12, 12]),
        ("S..\n.#.\n..G\n\nS#.\n.G.\n...\n", [4, 2]),
        ("2\n3\n010\n010\n000\n10\n" + "0000000000\n" * 10, [4, 18]),
        (THIN + "2\n0 0 0 2\n0 0 1 0\n", [4, 1]),
        (GRID + "Queries:\n1 1 3 3\n", [4]),
        (bits(" ") + "\n0 1 1 1\n", [1]),
        (bits(",") + "0 1 1 1\n", [1]),
        (json.dumps({"Map": BITS, "source": [1, 1], "target": [3, 3]}), [4]),
    ],
)
def test_every_maze_and_query_is_answered(solved, text, moves):
    result = solved(text)
    assert [it["moves"] for it in result.get("mazes") or result["queries"]] == moves


@pytest.mark.parametrize(
    ("text", "moves", "words"),
    [
        (f"Input\n{GRID}\nOutput\n10\n", 12, "Skipped 3 lines"),
        (bits(" ") + "Start: (1, 1)\n", 12, "is not read"),
        (f"a = {BITS}\nb = [[0, 0], [0, 0]]", 12, "only the longest"),
        (json.dumps({"grid": BITS, "wall": 0}), 12, "Ignored 'wall'"),
        ("S,,,,\n1,,,,\n1,1,,1,1\n,,,,\n,,,,G\n", 8, "Row 3 is empty"),
        ("S   #\n#   G\n", 3, "as spacing"),
        (swapped("#", "O"), 8, "Found no wall"),
        ("000\n010\n\n010\n000\n", 5, "blank line 3"),
    ],
)
def test_what_is_left_unread_is_reported(solved, text, moves, words):
    result = solved(text)
    assert result["moves"] == moves
    assert words in " ".join(result["notes"])


def test_scenarios(solved, cli):
    terrain = "type octile\nheight 2\nwidth 4\nmap\n..G@\n....\n"
    lines = ["0\ta.map\t4\t2\t0\t0\t3\t1\t3.41421356", "0\ta.map\t4\t2\t2\t0\t3\t1\t1.41421356"]
    Path("a.scen").write_text("version 1\n" + "\n".join(lines))
    assert [it["matches"] for it in solved(terrain, "--scenarios a.scen")["queries"]] == [
        True,
        False,
    ]
    status, out, _ = cli("solve maze --scenarios a.scen")
    assert (status, out.splitlines()[-1]) == (1, "1 of 2 scenarios have the expected length.")
    assert "is for a map of 4x2" in solved(GRID, "--scenarios a.scen")


@pytest.mark.parametrize(
    ("text", "flags", "path"),
    [
        ('{"A": ["B"], "B": ["C"]}', "--goal C", ["A", "B", "C"]),
        ("graph = {\n  # mine\n  'A': {'B'},\n  'B': ('C',),\n}\n", "--goal C", ["A", "B", "C"]),
        ("g = {'A': set(['B']), 'B': None}\nseen = {}", "--goal B", ["A", "B"]),
        ('{"maze": ["hall"], "hall": []}', "--goal hall", ["maze", "hall"]),
        ('{"1": [2], "2": [3]}', "--goal 3", ["1", "2", "3"]),
        ("{1: [2], 2: [3]}", "--start 2 --goal 3", [2, 3]),
        ("{(0, 0): [(0, 1)], (0, 1): []}", "--goal 0,1", [[0, 0], [0, 1]]),
        ('{"A": {"B": 1, "C": 5}, "B": {"C": 1}}', "--goal C --solver dijkstra", ["A", "B", "C"]),
        ("{'A': [('B', 1), ('C', 5)], 'B': [('C', 1)]}", "--goal C", ["A", "C"]),
    ],
)
def test_adjacency_lists(solved, text, flags, path):
    assert solved(text, flags)["path"] == path


def test_with_no_goal_the_answer_is_the_order_of_visits(solved, cli):
    assert solved('{"A": ["C", "B"], "C": ["D"]}')["visited"] == list("ACBD")
    assert cli("solve maze --solver dfs")[:2] == (0, "4 nodes visited from A by dfs.\nA C D B\n")


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (GRID, "--start 0,0", "--start 0,0 is inside a wall"),
        (GRID, "--goal 9,1", "--goal 9,1: that is off the grid"),
        (GRID + "0 0 1 1\n", "", "Query 1: start 0,0 is inside a wall"),
        (GRID + "3\n1 1 1 3\n", "", "promises 3 queries"),
        (GRID.replace("#.#.#.#", "#*#*#.#"), "", "'*' at 2,1"),
        (GRID.replace("#.#.#.#", "#.#?#.?"), "", "--wall-chars '#?'"),
        (GRID.replace("#.#.#.#", "#.#S#.#"), "", "2 start markers"),
        (GRID.replace("#.#.#.#", "#."), "", "differ too much"),
        (GRID.replace("#.#.#.#", "oh dear me"), "", "line 3"),
        ("9 7\n" + GRID, "", "says 9 rows of 7"),
        ("3 7\n" + GRID, "", "says 3 rows of 7"),
        ("1000000000 7\n" + GRID, "", "the limit is"),
        ("0,1,0\n0,,0\n0,0,0\n", "", "no value at 1,1"),
        ("2 1 0\n0 1 0\n0 0 2\n", "", "'2' at 0,0"),
        (GRID + "1 1 3 3\n1 1 3\n1 1 1 3\n", "", "line 7 of maze has three"),
        ("[[0, 1], [0, 2]]", "", "'2' at 1,1"),
        ("[[0, 1], [0, 0]", "", "cut short"),
        (THIN[:-14], "", "cut short"),
        (THIN.replace("| S |", "| S  |"), "", "not in line"),
        (THIN, "--diagonal", "thin walls"),
        ("111\n111\n", "", "all wall"),
        ("Dear diary,\nnothing today.\n", "", "Found no maze"),
        ('{"A": ["B"], "A": ["C"]}', "", "twice"),
        ('{"A": {"B": -1}}', "", "0 or more"),
        ('{"A": ["B"]}', "--goal b", "Did you mean B?"),
        ('{"A": ["B"]}', "--goal B --solver wall-follower", "needs walls"),
        ('{"A": ["B"]}', "--goal B -o a.dxf", "can only be a picture"),
        ("{'A': [print(1)]}", "", "damaged"),
    ],
)
def test_doubt_gets_a_message_and_not_a_guess(solved, text, flags, words):
    assert words in solved(text, flags)


def passages(maze):
    return sorted(map(sorted, maze.layout.positions[maze.passages].tolist()))


def ends(maze):
    return maze.layout.positions[[maze.start, *maze.goals]].tolist()


@settings(max_examples=80)
@given(
    st.integers(1, 9),
    st.integers(1, 9),
    st.sampled_from([None, "heart", "star"]),
    st.booleans(),
    st.integers(0, 999),
)
def test_thin_walls_written_and_read_back(columns, rows, outline, solution, seed):
    maze = mazesmith.make(grid=(columns, rows), outline=outline, braid=seed % 2, seed=seed)
    mazesmith.save(maze, "maze.txt", solution=solution)
    again = mazesmith.load("maze.txt")
    assert (passages(again), ends(again), again.notes) == (passages(maze), ends(maze), ())
    assert np.count_nonzero(again.standing) == np.count_nonzero(maze.standing)


WRITERS = [
    lambda rows: "\n".join("".join(map(str, row)) for row in rows),
    lambda rows: "\n".join(" ".join(map(str, row)) for row in rows),
    lambda rows: "\n".join(";".join(map(str, row)) for row in rows),
    lambda rows: "\n".join("".join(".#"[bit] for bit in row) for row in rows),
    lambda rows: (
        f"{len(rows)} {len(rows[0])}\n" + "\n".join(" ".join(map(str, row)) for row in rows)
    ),
    lambda rows: (
        f"{len(rows)} {len(rows[0])}\n" + "\n".join("".join(map(str, row)) for row in rows)
    ),
    lambda rows: (
        f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n"
        + "\n".join("".join(".@"[bit] for bit in row) for row in rows)
    ),
    json.dumps,
    lambda rows: json.dumps(rows).replace("[", "{").replace("]", "}"),
]


@settings(max_examples=400)
@given(st.integers(1, 7), st.integers(2, 7), st.sampled_from(WRITERS), st.integers(0, 999))
def test_blocks_written_and_read_back(rows, columns, write, seed):
    blocks = np.random.default_rng(seed).random((rows, columns)) < 0.4
    blocks[-1, -2:] = False
    Path("theirs").write_text(write(blocks.astype(int).tolist()))
    maze = mazesmith.load("theirs")
    assert np.array_equal(maze.blocks, blocks)
    for path in mazesmith.save(maze, "ours.txt", "ours.json"):
        again = mazesmith.load(path)
        assert (again.blocks.tolist(), ends(again)) == (blocks.tolist(), ends(maze))


SAMPLES = [
    *(BLOCK_FILES | THIN_FILES).values(),
    '{"A": {"B": 3}, "B": {}}',
    f"5 7\n{GRID}1\n1 1 3 3\n",
]


@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=False))
def test_damage_gives_an_answer_or_a_clear_error(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, junk = (
            rng.randrange(len(text) + 1),
            rng.choice(["", *"\n\n  01#+-|[]{}(),;:'\"9Sßé█\t"]),
        )
        text = text[:at] + junk + text[at + rng.choice([0, 0, 1, 1, 5, 999]) :]
    Path("maze").write_text(text)
    with contextlib.suppress(mazesmith.MazeError):
        maze = mazesmith.load("maze")
        assert mazesmith.stats(maze).solution_moves == mazesmith.solve(maze, solver="astar").moves


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_full_blocks_in_encodings_that_have_no_mark(solved, encoding):
    assert solved(swapped("#", "█").encode(encoding))["moves"] == 12


@pytest.mark.parametrize("label", ['say "hi"', "a}", "back\\", "it's \"{"])
def test_a_graphs_labels_may_hold_quotes_and_brackets(cli, label):
    Path("a.json").write_text(json.dumps({label: ["B"], "B": [label, "C"]}))
    assert json.loads(cli("solve a.json --goal C --json").out)["path"] == [label, "B", "C"]


@pytest.mark.parametrize(("depth", "status"), [(100, 0), (101, 2)])
def test_json_may_nest_as_deep_as_the_limit(cli, depth, status):
    extra = '{"a": ' * (depth - 1) + "1" + "}" * (depth - 1)
    Path("a.json").write_text(f'{{"extra": {extra}, "grid": [[0, 0], [1, 0]]}}')
    assert cli("solve a.json").status == status
