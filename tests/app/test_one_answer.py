"""The command line and Python give the same answers to the same questions."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageOps
from round_trips import make_trip

import mazesmith
from mazesmith.core import limits
from mazesmith.core.messages import flag
from mazesmith.studio import jobs

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROUND = {"layout": "polar", "rings": 6, "braid": 0.6, "seed": 4}
RAIL = "A,B,4\nA,C,9\nB,C,3\nC,D,1\n"


def write_input(name):
    if name == "grid.png":
        mazesmith.save(mazesmith.make(grid="7x6", braid=0.6, seed=3), name, dpi=70)
    elif name == "round.png":
        mazesmith.save(mazesmith.make(**ROUND), name, dpi=90)
    elif name == "light.png":
        write_input("round.png")
        ImageOps.invert(Image.open("round.png").convert("RGB")).save(name)
    elif name == "photo.jpg":
        make_trip(21, name)
    elif name == "text.txt":
        Path(name).write_text("11110\n10110\n11111\n", encoding="utf-16-le")
    else:
        Path(name).write_text(RAIL)
    return name


def as_flags(options):
    return [flag(name) if it is True else f"{flag(name)}={it}" for name, it in options.items()]


def printed(cli, name, options):
    result = cli(f"solve {name} --json", *as_flags(options))
    assert result.status == 0, result.err
    return json.loads(result.out)


TEXT = {"wall_chars": "0", "encoding": "utf-16-le"}
CASES = [
    ("grid.png", {}),
    ("grid.png", {"solver": "dfs", "order": "NESW"}),
    ("round.png", {}),
    ("round.png", {"solver": "dfs", "all_paths": True, "max_paths": 3}),
    ("light.png", {"invert": True, "solver": "astar"}),
    ("photo.jpg", {}),
    ("photo.jpg", {"solver": "dead-end-filling"}),
    ("text.txt", TEXT),
    ("text.txt", TEXT | {"diagonal": True, "start": "0,3"}),
    ("rail.csv", {"start": "A", "goal": "D"}),
    ("rail.csv", {"start": "A", "goal": "D", "directed": True, "solver": "dijkstra"}),
]


@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_both_give_the_same_answer(cli, name, options):
    answer = printed(cli, write_input(name), options | {"trace": True})
    found = mazesmith.solve(source=name, **options)
    searching = {key: it for key, it in options.items() if not key.endswith("_paths")}
    steps = list(mazesmith.steps(source=name, **searching))
    reading = {key: it for key, it in options.items() if key in mazesmith.load.options.options}
    subject = mazesmith.load(source=name, **reading)
    names = subject.names if isinstance(subject, mazesmith.Maze) else list

    assert (answer["moves"], answer.get("length")) == (found.moves, found.length)
    assert (answer["path"], answer["visited"]) == (names(found.path), names(found.visited))
    assert answer.get("paths") == (found.paths and [names(path) for path in found.paths])
    assert [step["cell"] for step in answer["trace"]] == names([step.cell for step in steps])
    if name.endswith((".png", ".jpg")):
        assert answer["pixels"] == found.pixels.tolist()
        assert (answer["unit"], answer["pixel_length"]) == (found.unit, found.pixel_length)
    if "directed" not in options:
        figures = json.loads(cli(f"stats {name} --json", *as_flags(reading)).out)
        assert vars(mazesmith.stats(source=name, **reading)).items() <= figures.items()


@pytest.mark.parametrize(
    ("name", "options"),
    [("round.png", {}), ("grid.png", {"solver": "dfs,bfs"}), ("rail.csv", {"goal": "D"})],
    ids=str,
)
def test_both_compare_alike(cli, name, options):
    rows = printed(cli, write_input(name), options | {"compare": True})["solvers"]
    found = mazesmith.solve(name, compare=True, **options)
    assert [(row["solver"], row["moves"], row["cells_visited"]) for row in rows] == [
        (solver, solution.moves, len(solution.visited)) for solver, solution in found.items()
    ]
    assert len(found) > 1


def test_python_names_several_solvers_only_to_compare_them():
    maze = mazesmith.make(grid="4x4", seed=1)
    assert list(mazesmith.solve(maze, compare=True, solver=["dfs", "A*"])) == ["dfs", "astar"]
    with pytest.raises(mazesmith.OptionError, match="go with `compare`"):
        mazesmith.solve(maze, solver="bfs,dfs")
    with pytest.raises(mazesmith.OptionError, match="one search"):
        mazesmith.steps(maze, solver="bfs,dfs")


def test_each_solver_draws_its_own_way_on_the_picture(cli):
    picture = Image.open(write_input("round.png")).convert("RGB")
    is_wall = np.asarray(picture).max(axis=2) < 100
    maze, lengths = mazesmith.load("round.png"), {}
    for solver in ("bfs", "dfs"):
        assert cli(f"solve round.png --solver {solver} -o a.png").status == 0
        assert Path("a.png").read_bytes() == mazesmith.render(
            maze, "png", overlay=True, solver=solver
        )
        found = mazesmith.solve(maze, solver=solver)
        is_drawn = (np.asarray(Image.open("a.png")) != np.asarray(picture)).any(axis=2)
        line = shapely.LineString(found.pixels).segmentize(1)
        x, y = np.rint(shapely.get_coordinates(line)).astype(int).T
        assert is_drawn[y, x].all()
        assert not is_wall[y, x][:-20].any()  # it ends on the goal's mark
        lengths[solver] = found.pixel_length
    assert lengths["dfs"] > 1.2 * lengths["bfs"]
    assert cli("solve round.png --compare -o race.svg").status == 0


def test_with_no_solver_named_the_way_is_the_shortest_in_the_picture(cli):
    maze = mazesmith.make(layout="hex", grid="12x10", braid=0.7, seed=2)
    mazesmith.save(maze, "a.png", dpi=100, marks="none")
    answer, fewest = printed(cli, "a.png", {}), printed(cli, "a.png", {"solver": "bfs"})
    assert answer["moves"] > fewest["moves"] and answer["pixel_length"] < fewest["pixel_length"]
    assert "--solver bfs" in answer["notes"][-1]
    assert mazesmith.solve(mazesmith.load("a.png")).moves == answer["moves"]
    assert cli("solve a.png --animate solve -o a.svg").status == 0
    job = jobs.Job("make", {"maze": "a.png", "overlay": True}, {"a.png": Path("a.png").resolve()})
    assert cli("solve a.png -o b.png").status == 0
    assert jobs.run(job._replace(format="png")).data == Path("b.png").read_bytes()


@pytest.mark.parametrize("why", ["woven", "the limit is 20", "would not keep to its walls"])
def test_a_picture_that_cannot_be_cut_into_cells_is_solved_in_pixels(cli, monkeypatch, why):
    if why == "woven":
        make_trip(23, name := "a.jpg")
    elif "limit" in why:
        name = write_input("round.png")
        monkeypatch.setattr(limits, "TRACED_CELLS", 20)
    else:
        make_trip(43, name := "a.jpg")
    answer, found = printed(cli, name, {}), mazesmith.solve(name)
    assert answer["unit"] == found.unit == "pixels"
    assert answer["moves"] == found.moves == found.pixel_length > 100
    assert answer["path"] == answer["pixels"] == found.path.tolist() == found.pixels.tolist()
    assert re.match(r"[\d,]+ pixels from \d+,\d+px", cli(f"solve {name} -o b.svg").out)
    assert "needs cells" in cli(f"solve {name} -o b.json").err
    with pytest.raises(mazesmith.OptionError, match=why) as caught:
        mazesmith.solve(name, solver="dfs")
    assert cli(f"solve {name} --solver dfs").err == f"Error: {caught.value.message}\n"
    with pytest.raises(mazesmith.OptionError, match=why):
        mazesmith.steps(name)


def test_arguments_go_by_place_or_by_either_keyword():
    maze = mazesmith.make(grid="4x4", seed=1)
    figures = mazesmith.stats(maze, 0, 5)
    assert figures == mazesmith.stats(source=maze, start=0, goal=5)
    assert figures == mazesmith.stats(maze=maze, start=0, goal=5) != mazesmith.stats(maze)
    assert mazesmith.load(path=io.StringIO(RAIL)).nodes == ("A", "B", "C", "D")
    assert mazesmith.render(item=maze, format="txt") == mazesmith.render(maze, "txt")
    with pytest.raises(mazesmith.OptionError, match="another name"):
        mazesmith.stats(maze, maze=maze)
    with pytest.raises(mazesmith.OptionError, match="open already"):
        mazesmith.solve(maze, invert=True)
