"""Pictures in: mazes as pixels. Pictures out: heat maps, animations and the terminal."""

import contextlib
import io
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import VARIANTS, Page, sized, svg_root
from PIL import Image, ImageOps

import mazesmith
from mazesmith.solvers.bfs import distances


def as_blocks(maze, columns, rows):
    blocks = np.ones((2 * rows + 1, 2 * columns + 1), bool)
    blocks[1::2, 1::2] = False
    gaps = maze.layout.midpoints(np.flatnonzero(~maze.standing))
    blocks[tuple(np.rint(2 * gaps[:, ::-1]).astype(int).T)] = False
    return blocks


def picture_of(blocks, wall, passage):
    for axis in (0, 1):
        blocks = blocks.repeat(np.resize([wall, passage], blocks.shape[axis]), axis)
    return Image.fromarray(~blocks).convert("L")


@settings(max_examples=80)
@given(
    st.integers(3, 25),
    st.integers(3, 25),
    st.sampled_from(
        [(1, 1), (2, 2), (3, 3), (10, 10), (1, 2), (1, 4), (1, 9), (2, 14), (3, 8), (5, 20)]
    ),
    st.sampled_from([0, 1, 17]),
    st.sampled_from(["png", "jpg"]),
    st.integers(0, 999),
)
def test_a_picture_reads_back(columns, rows, widths, margin, kind, seed):
    maze = mazesmith.make(grid=(columns, rows), algorithm="wilson", seed=seed)
    blocks, moves = as_blocks(maze, columns, rows), mazesmith.solve(maze).moves
    ImageOps.expand(picture_of(blocks, *widths), margin, 255).save(f"maze.{kind}", quality=85)
    again = mazesmith.load(f"maze.{kind}")
    if widths[0] == widths[1]:
        assert np.array_equal(again.blocks, blocks)
        assert mazesmith.solve(again).moves == 2 * moves + 2
    else:
        assert sorted(map(sorted, again.passages.tolist())) == sorted(
            map(sorted, maze.passages.tolist())
        )
        assert mazesmith.solve(again).moves == moves


@pytest.mark.parametrize("scale", [3.4, 4.7, 7.25, 12.5])
@pytest.mark.parametrize(
    "smoothing", [Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]
)
@pytest.mark.sweep(keep=3)
def test_blocks_scaled_by_an_odd_factor(scale, smoothing):
    blocks = as_blocks(mazesmith.make(grid="20x15", seed=1), 20, 15)
    picture_of(blocks, 8, 8).resize((round(41 * scale), round(31 * scale)), smoothing).save(
        "maze.png"
    )
    assert np.array_equal(mazesmith.load("maze.png").blocks, blocks)


@pytest.mark.parametrize("widths", [(2, 14), (8, 8)])
@pytest.mark.parametrize("change", ["frame", "rule", "stretch", "blur"])
def test_a_maze_as_a_worksheet_has_it(widths, change):
    maze = mazesmith.make(grid="12x9", seed=1)
    page = ImageOps.expand(picture_of(as_blocks(maze, 12, 9), *widths), 40, 255)
    if change == "frame":
        page = ImageOps.expand(page, 2, 0)
    elif change == "rule":
        page.paste(0, (40, 10, page.width - 40, 12))
    elif change == "stretch":
        page = page.resize((page.width * 3 // 2, page.height))
    else:
        page = page.reduce(2 if widths[0] == 2 else 8)
        page = page.resize((10 * page.width, 10 * page.height), Image.Resampling.BILINEAR)
    page.save("maze.png")
    moves = mazesmith.solve(maze).moves
    expected = 2 * moves + 2 if widths[0] == widths[1] else moves
    assert mazesmith.solve(mazesmith.load("maze.png")).moves == expected


def test_a_doubtful_picture_is_refused_or_reported():
    blocks = as_blocks(mazesmith.make(grid="9x9", seed=1), 9, 9)
    picture_of(np.tile(np.pad(blocks, 4), 2), 6, 6).save("two.png")
    with pytest.raises(mazesmith.InputError, match="2 mazes"):
        mazesmith.load("two.png")
    assert np.array_equal(mazesmith.load("two.png", start="195,33px").blocks, blocks)
    picture_of(blocks, 1, 1).resize((28, 28), Image.Resampling.BILINEAR).save("small.png")
    with pytest.raises(mazesmith.InputError, match="larger picture"):
        mazesmith.load("small.png")


def rendered(maze, width, **options):
    mazesmith.save(maze, "maze.svg", **options)
    Path("maze.png").write_bytes(resvg_py.svg_to_bytes(svg_path="maze.svg", width=width, dpi=96))
    return "maze.png"


@pytest.mark.parametrize("width", [333, 500, 777, 1500])
@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.sweep(keep=3)
def test_our_own_drawing_with_its_arrows_and_solution(width, solution):
    maze = mazesmith.make(grid="20x16", seed=1)
    again = mazesmith.load(rendered(maze, width, solution=solution))
    assert np.array_equal(again.standing, maze.standing)
    assert "20x16 cells with thin walls" in again.notes[0]


@pytest.mark.parametrize("widths", [(2, 12), (6, 6)])
def test_light_walls_are_found_or_named(widths):
    maze = mazesmith.make(grid="9x9", seed=1)
    dark = ImageOps.expand(picture_of(as_blocks(maze, 9, 9), *widths), 9, 255)
    dark.save("dark.png")
    ImageOps.invert(dark).save("a.png")
    found, named = mazesmith.load("a.png"), mazesmith.load("a.png", invert=True)
    assert "light" in " ".join(found.notes)
    assert found.standing.tolist() == named.standing.tolist()
    assert found.standing.tolist() == mazesmith.load("dark.png").standing.tolist()


@settings(max_examples=40)
@given(st.integers(1, 30), st.integers(1, 30), st.integers(1, 5), st.integers(0, 999))
@pytest.mark.sweep(keep=0)
def test_noise_never_crashes_the_reader(columns, rows, scale, seed):
    """Noise may or may not hold a maze, but a file that is cut short never does."""
    rng, file = np.random.default_rng(seed), io.BytesIO()
    picture_of(rng.random((rows, columns)) < rng.random(), scale, 1 + seed % 7).save(file, "png")
    Path("whole.png").write_bytes(file.getvalue())
    with contextlib.suppress(mazesmith.InputError):
        assert mazesmith.stats(mazesmith.load("whole.png")).cells > 0
    Path("cut.png").write_bytes(file.getvalue()[:50])
    with pytest.raises(mazesmith.InputError, match=r"cut\.png"):
        mazesmith.load("cut.png")


def test_blocks_are_drawn_as_blocks():
    Path("maze.txt").write_text("S.#.\n#...\n.#.G\n")
    maze = mazesmith.load("maze.txt")
    page = Page(maze, marks="none", solution=True, diagonal=True)
    assert np.array_equal(page.black[page.at(maze.layout.centres)], maze.blocks.ravel())
    assert page.red[page.at(np.array([3.0, 2.0]))].all()


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
def test_the_heat_map_darkens_with_distance(layout, wrap):
    maze = mazesmith.make(**sized(layout, 8, 8), wrap=wrap, seed=1)
    page = Page(maze, marks="none", heatmap=True)
    lightness = page.colours[page.at(maze.layout.centres)] @ (0.3, 0.59, 0.11)
    ordered = lightness[np.argsort(distances(maze.graph, maze.start))]
    assert (np.diff(ordered) <= 0).all()
    assert 255 > ordered[0] > ordered[-1] + 80


@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
@pytest.mark.sweep(keep=4)
def test_an_animated_svg_shows_the_finished_maze_where_it_is_not_played(layout, wrap):
    maze = mazesmith.make(**sized(layout, 8, 8), wrap=wrap, seed=1)
    still, animated = Page(maze).colours, Page(maze, animate="carve").colours
    assert np.abs(animated[:, : still.shape[1]] - still).max() < 40  # the stack stands beside it
    timings = [it for it in svg_root(maze, animate="solve").iter() if it.tag.endswith("animate")]
    assert len(timings) >= 2 * min(100, len(mazesmith.solve(maze).visited))
    assert {it.get("repeatCount") for it in timings} == {"indefinite"}


def frames_at_centres(maze, **options):
    page = Page(maze, cell_size=8)
    mazesmith.save(maze, "a.gif", marks="none", **options)
    with Image.open("a.gif") as gif:
        y, x = np.array(page.at(maze.layout.centres)) * gif.height // page.black.shape[0]
        for index in range(gif.n_frames):
            gif.seek(index)
            yield np.asarray(gif.convert("RGB")).astype(int)[y, x]


def is_orange(colours):
    return (colours[:, 0] > 230) & (colours[:, 2] < 120)


def test_a_gif_of_the_carving_follows_the_passages():
    maze = mazesmith.make(layout="hex", grid="4x4", seed=1)
    *frames, last = frames_at_centres(maze, animate="carve")
    walk = [int(it.sum(axis=1).argmin()) for it in frames]  # of the dot, which is darkest
    steps = [sorted(it) for it in pairwise(walk)]
    firsts = [it for at, it in enumerate(steps) if it not in steps[:at]]
    assert firsts == np.sort(maze.passages).tolist()
    assert len(steps) == 2 * len(firsts)  # it comes back along each
    assert last.min() > 230


@pytest.mark.parametrize("solver", ["bfs", "dfs"])
def test_a_gif_of_the_search_follows_the_solver(solver):
    maze = mazesmith.make(grid="5x4", braid=1, seed=1)
    *frames, _ = frames_at_centres(maze, animate="solve", solver=solver)
    lit = [int(np.flatnonzero(is_orange(frame))[0]) for frame in frames]
    assert lit == mazesmith.solve(maze, solver=solver).visited.tolist()


def test_with_no_file_the_maze_is_shown_in_the_terminal(cli):
    status, out, err = cli("make --grid 4x3 --seed 5")
    cli("make --grid 4x3 --seed 5 -o maze.txt")
    assert (status, out) == (0, Path("maze.txt").read_text())
    assert "seed 5" in err
    plain, solved = (
        cli(f"make --layout polar --rings 4 --seed 5 {more}").out for more in ("", "--solution")
    )
    assert all("\u2800" < mark <= "\u28ff" for mark in set(plain) - set(" \n"))
    assert len(plain.splitlines()) > 15
    assert plain != solved
    assert "needs a file" in cli("make --heatmap").err
