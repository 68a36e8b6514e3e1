"""Outlines, rooms, words, SVG masks, and layouts and generators of one's own."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
import shapely
from judges import assert_perfect, sized
from PIL import Image

import mazesmith
from mazesmith.core.fonts import installed as fonts
from mazesmith.core.fonts.glyphs import default_font_file
from mazesmith.core.fonts.runs import visual_runs
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.outlines.side_views import ANIMALS
from mazesmith.shapes.outlines.table import OUTLINES, corners_of
from mazesmith.shapes.tilings.table import LAYOUTS


def region(maze):
    cells = maze.layout
    lines = shapely.linestrings(cells.vertices[cells.walls[cells.boundary]])
    return shapely.build_area(shapely.multilinestrings(lines))


@pytest.mark.sweep(keep=30)
@pytest.mark.parametrize("outline", [*(it for it in OUTLINES if it not in ANIMALS), "duck"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_outline_on_every_layout(outline, layout):
    maze = mazesmith.make(layout=layout, outline=outline, seed=1)
    assert_perfect(maze)
    assert maze.notes == ()
    if (layout, outline) != ("hex", "hexagon"):  # that one stands on a corner
        found, ideal = region(maze), shapely.Polygon(corners_of(outline))
        scale, middle = (found.area / ideal.area) ** 0.5, ideal.centroid.coords[0]
        ideal = shapely.transform(
            ideal, lambda xy: (xy - middle) * scale + found.centroid.coords[0]
        )
        assert found.intersection(ideal).area > 0.9 * ideal.area
    assert_perfect(mazesmith.make(**sized(layout, 2, 1), outline=outline, seed=1))


@pytest.mark.parametrize("side", [1, 2, 5, 6])
def test_straight_sides_where_the_cells_allow(side):
    def make(layout, outline, columns, rows):
        return mazesmith.make(layout=layout, outline=outline, grid=(columns, rows), seed=1)

    triangle = make("triangle", "triangle", 2 * side - 1, side)
    hexagon = make("triangle", "hexagon", 4 * side - 1, 2 * side)
    assert (triangle.cells, hexagon.cells) == (side**2, 6 * side**2)
    for maze in (triangle, hexagon):
        assert region(maze).area == pytest.approx(region(maze).convex_hull.area)
    assert make("hex", "triangle", side, side).cells == side * (side + 1) // 2
    assert make("hex", "hexagon", 2 * side + 1, 2 * side + 1).cells == 3 * side * (side + 1) + 1


@pytest.mark.parametrize("sides", [3, 4, 5, 6, 9, 40])
def test_polygon_walls_are_parallel_or_square_to_a_side(sides):
    maze = mazesmith.make(layout="polygon", sides=sides, rings=5, seed=1)
    assert_perfect(maze)
    shape = region(maze)
    assert shape.length**2 / shape.area == pytest.approx(4 * sides * np.tan(np.pi / sides))
    x, y = maze.layout.chords(np.arange(len(maze.layout.walls))).T
    angles = np.arctan2(y, x)
    off = [np.abs(np.sin(2 * (angles - 2 * np.pi * side / sides))) for side in range(sides)]
    assert np.min(off, axis=0).max() < 1e-6


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_passage_or_door_is_too_short(layout):
    maze = mazesmith.make(layout=layout, braid=1, seed=1)
    assert np.hypot(*maze.layout.chords(np.flatnonzero(~maze.standing)).T).min() >= 0.45


def test_voronoi_follows_the_seed():
    a, b, c = (mazesmith.make(layout="voronoi", seed=seed).layout.centres for seed in (1, 1, 2))
    assert np.array_equal(a, b)
    assert not np.allclose(a, c)


@pytest.mark.parametrize(
    ("options", "cleared"),
    [
        ({"grid": "9x9", "room": 3}, 9),
        ({"grid": "10x10", "room": 4}, 16),
        ({"layout": "hex", "grid": "9x9", "room": 3}, 7),
        ({"layout": "polar", "rings": 5, "room": 3}, 7),
    ],
)
def test_a_room_is_one_cell_and_the_goal(options, cleared):
    maze, plain = mazesmith.make(**options, seed=1), mazesmith.make(**options | {"room": None})
    assert maze.cells == plain.cells - cleared + 1
    assert maze.doors[1] is None
    assert maze.layout.centres[maze.goals[0]] == pytest.approx(plain.layout.bounds.mean(0), abs=0.3)


def test_a_room_moves_off_a_hollow_middle():
    Path("hoop.txt").write_text(
        ("." * 17 + "\n") * 6 + "......XXXXX......\n" * 3 + ("." * 17 + "\n") * 6
    )
    assert_perfect(mazesmith.make(mask="hoop.txt", room=3, seed=1))


def test_a_word_is_one_maze_with_its_holes():
    maze = mazesmith.make(text="Bob", font=default_font_file(), seed=1)
    assert_perfect(maze)
    assert maze.notes == ()
    shape = region(maze)
    assert len(shape.interiors) == 4
    doors = shapely.points(maze.layout.midpoints(np.array(maze.doors)))
    assert shapely.distance(doors, shape.exterior).max() < 1e-9


def test_a_letter_comes_from_the_next_font_or_is_named(monkeypatch):
    assert mazesmith.make(text="AЖ", font="DejaVu Sans").cells > mazesmith.make(text="A").cells
    assert mazesmith.make(text="AЖ").cells > mazesmith.make(text="A").cells
    monkeypatch.setattr(fonts, "installed", tuple)
    with pytest.raises(mazesmith.OptionError, match=r"'Щ'\. Leave it out"):
        mazesmith.make(text="AЩ")


def test_accents_give_the_same_maze_however_they_are_typed():
    composed, apart = (mazesmith.make(text=text, seed=1) for text in ("Zo\u00eb", "Zoe\u0308"))
    assert np.array_equal(composed.passages, apart.passages)


HEBREW, ARABIC = "\u05d3\u05e0\u05d4", "\u0633\u0644\u0627\u0645"


@pytest.mark.parametrize(
    ("text", "on_the_page"),
    [
        (f"Hi {HEBREW}!", f"Hi {HEBREW[::-1]}!"),
        (f"{HEBREW} 12", f"12 {HEBREW[::-1]}"),
        (f"{HEBREW} 8.4.26!", f"!8.4.26 {HEBREW[::-1]}"),
        (f"{HEBREW} 50%, 1:30", f"1:30 ,50% {HEBREW[::-1]}"),
        (f"To {HEBREW} 12 {ARABIC}.", f"To {ARABIC[::-1]} 12 {HEBREW[::-1]}."),
        ("2026", "2026"),
    ],
)
def test_mixed_directions_are_put_in_reading_order(text, on_the_page):
    assert (
        "".join(run[::-1] if is_reversed else run for run, is_reversed in visual_runs(text))
        == on_the_page
    )


def test_each_script_is_shaped_on_its_own():
    assert visual_runs(f"{HEBREW} {ARABIC}") == [(ARABIC, True), (f"{HEBREW} ", True)]


def test_a_shape_in_too_few_cells_brings_a_note(heart):
    assert (
        "the cat is lost in so few cells"
        in mazesmith.ring(outline="cat", grid="36x5", wrap=True).notes[0]
    )
    assert "is lost in" in mazesmith.make(mask=heart, grid="4x4").notes[0]
    for shape in ({"outline": "cat"}, {"mask": heart}):
        assert mazesmith.make(grid="14x14", **shape).notes == ()


ELL = '<path d="M0 0h2v2h3v2H0z" {}/>'
ELL_CELLS = [[r, c] for r in range(4) for c in range(5) if r > 1 or c < 2]


def svg(body, attributes='viewBox="0 0 5 4"', prolog=""):
    return f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'


def embedded_ell():
    picture, file = Image.new("L", (500, 400), 0), io.BytesIO()
    picture.paste(255, (200, 0, 500, 200))
    picture.save(file, "png")
    data = base64.b64encode(file.getvalue()).decode()
    return f'<image width="5" height="4" href="data:image/png;base64,{data}"/>'


SVGS = {
    "plain": svg(ELL.format("")),
    "white": svg(ELL.format('fill="white"')),
    "no size": svg(ELL.format(""), ""),
    "no namespace": f'\n <svg viewBox="0,0,5,4" width="100%">{ELL.format("")}</svg>',
    "strokes": svg('<path d="M1 0v3h4" fill="none" stroke="currentColor" stroke-width="2"/>'),
    "tiny on a white page": svg(
        '<rect width="100%" height="100%" fill="#fff"/>'
        + ELL.format('transform="translate(500 90)"'),
        'width="210mm" height="297mm"',
    ),
    "use and style": svg(
        "<style>.a{fill:gold}</style><defs>"
        + ELL.format('id="e"')
        + '</defs><use class="a" href="#e"/>'
    ),
    "entities": svg(ELL.format('fill="&ink;"'), prolog='<!DOCTYPE svg [<!ENTITY ink "red">]>'),
    "embedded": svg(embedded_ell()),
}


@pytest.mark.parametrize("name", SVGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.sweep(keep=6)
def test_svg_masks_as_people_have_them(name, encoding):
    Path("mask.svg").write_text(SVGS[name], encoding)
    maze = mazesmith.make(mask="mask.svg", grid="5x4", seed=1)
    assert maze.layout.positions.tolist() == ELL_CELLS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (svg('<image width="5" height="4" href="heart.png"/>'), "reads no other file"),
        (svg('<filter id="f"><feImage href="heart.png"/></filter>'), "reads no other file"),
        (svg('<image href="data:image/svg+xml,x"/>'), "reads no other file"),
        (svg("&a;", prolog='<!DOCTYPE svg [<!ENTITY a SYSTEM "heart.png">]>'), "external"),
        (svg("&b;", prolog='<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "nested"),
        (svg("<g>" * 500 + "</g>" * 500), "levels deep"),
        (svg(ELL.format(""))[:-9], "damaged"),
        (svg(""), "no ink"),
    ],
)
def test_bad_svg_masks(text, words, heart):
    Path("mask.svg").write_text(text)
    with pytest.raises(mazesmith.InputError, match=words):
        mazesmith.make(mask="mask.svg")


BRICKS = [
    [(x, y), (x, y + 10), (x + 20, y + 10), (x + 20, y)]
    for y in range(0, 60, 10)
    for x in range(y % 20, 100, 20)
]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_layout_of_ones_own(algorithm):
    maze = mazesmith.make(layout=BRICKS, algorithm=algorithm, seed=1)
    assert_perfect(maze)
    assert len(maze.layout.graph.edges) == 6 * 4 + 5 * 9
    mazesmith.save(maze, "bricks.svg", "bricks.json", solution=True)
    assert mazesmith.load("bricks.json").recipe["layout"] == "own"


@pytest.mark.parametrize(
    ("polygons", "words"),
    [
        ([], "at least one"),
        ([BRICKS[0], BRICKS[0]], "0 and 1 overlap"),
        ([BRICKS[0], BRICKS[3]], "polygon 1 can't be reached"),
        ([[(0, 0), (1, 1), (1, 0), (0, 1)]], "crosses itself"),
        ([[(0, 0), (1, 1)]], "three or more"),
        ([1, 2], "three or more"),
    ],
)
def test_bad_polygons(polygons, words):
    with pytest.raises(mazesmith.OptionError, match=words):
        mazesmith.make(layout=polygons)


def flood(graph, rng):
    reached = [0]
    for cell in reached:
        for neighbour in graph.neighbours_of(cell):
            if neighbour not in reached:
                reached.append(neighbour)
                yield cell, neighbour


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_generator_of_ones_own(layout):
    assert_perfect(mazesmith.make(**sized(layout, 6, 6), algorithm=flood))


@pytest.mark.parametrize(
    ("passages", "words"),
    [
        ([(0, 3)], "not a pair of neighbouring"),
        ([(0, 1)], "3 pieces"),
        ([(0, 1), (1, 0)], "twice"),
        (None, "must return"),
    ],
)
def test_bad_generators(passages, words):
    with pytest.raises(mazesmith.OptionError, match=words):
        mazesmith.make(grid="2x2", algorithm=lambda graph, rng: passages)


def test_a_word_round_a_cylinder_has_a_beginning_and_an_end():
    layout = mazesmith.make(text="Ada", grid="50x30", wrap=True, seed=1).layout
    assert not len(layout.seams)
    assert np.ptp(layout.bounds[:, 0]) <= 46


def test_a_file_that_is_no_font_is_refused(heart):
    with pytest.raises(mazesmith.InputError, match="not a TrueType"):
        mazesmith.make(text="A", font=heart)


def test_a_cell_that_hides_a_side_from_its_middle_is_refused():
    cup = [(0, 0), (1, 0), (1, 2), (2, 2), (2, 0), (3, 0), (3, 3), (0, 3)]
    with pytest.raises(mazesmith.OptionError, match="polygon 0 is too bent"):
        mazesmith.make(layout=[cup, [(1, 0), (2, 0), (2, 2), (1, 2)]])
