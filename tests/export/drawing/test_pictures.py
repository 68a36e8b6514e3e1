"""Portraits, artwork, the organic style and bold names, judged in their pixels."""

import json
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
import shapely
import skimage.data
from judges import Page, assert_perfect, sized
from PIL import Image, ImageDraw
from scipy import ndimage

import mazesmith
from mazesmith.core.geometry.segments import joined
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.flowing import flow_of
from mazesmith.shapes.clipping import Terms, clipped
from mazesmith.shapes.tilings.square import square_grid
from mazesmith.shapes.tilings.table import LAYOUTS

SMILEY = """<svg viewBox="0 0 100 100"><circle cx="50" cy="50" r="48" fill="gold" stroke="#000"/>
<circle cx="33" cy="36" r="8" fill="blue"/><circle cx="67" cy="36" r="8" fill="blue"/>
<path d="M28 64Q50 84 72 64" fill="none" stroke="red" stroke-width="5"/></svg>"""


@pytest.fixture
def face():
    photo = Image.fromarray(skimage.data.astronaut()[20:230, 120:330])
    photo.save("face.png")
    return photo


def islands(flags):
    return ndimage.label(flags, np.ones((3, 3)))[1]


def ways(maze):
    return joined(*centre_lines(maze.layout, all_openings(maze))).densified(0.1).points


def test_a_portrait_has_the_tones_of_its_photograph(face):
    maze = mazesmith.make(shade="face.png", seed=1)
    page = Page(maze, cell_size=2, marks="none")
    (top, bottom), (left, right) = page.at(maze.layout.bounds)
    drawn = Image.fromarray(page.colours[top:bottom, left:right].astype(np.uint8))
    tones = (np.ravel(it.convert("L").resize((50, 50), Image.BOX)) for it in (drawn, face))
    assert maze.cells > 90 * 90
    assert np.corrcoef(*tones)[0, 1] >= 0.9


@pytest.mark.parametrize("layout", ["square", "hex", "triangle", "polar", "penrose"])
def test_no_passage_closes_in_the_dark(layout, face):
    maze = mazesmith.make(shade="face.png", **sized(layout, 12, 12), seed=1)
    page = Page(maze, marks="none")
    assert not page.black[page.at(ways(maze))].any()


def test_passages_lean_along_edges():
    stripes = np.tile(127 + 127 * np.sin(np.arange(200) / 5), (200, 1)).astype(np.uint8)
    Image.fromarray(stripes).save("stripes.png")
    maze = mazesmith.make(shade="stripes.png", grid="30x30", seed=1)
    assert np.mean(np.ptp(maze.passages, axis=1) == 30) > 0.65


def test_a_plotter_repeats_strokes_for_tone_on_a_layer_for_each_pen(cli, face):
    line = "make --grid 12x12 --cell-size 5 --machine plotter --solution --seed 1"
    cli(f"{line} -o plain.svg")
    assert cli(f"{line} --shade face.png --layers -o toned.svg").status == 0
    root = ET.parse("toned.svg").getroot()
    inkscape = "{http://www.inkscape.org/namespaces/inkscape}"
    layers = [it for it in root if it.get(f"{inkscape}groupmode") == "layer"]
    assert [{path.get("stroke") for path in it} for it in layers] == [{"#000000"}, {"#d62839"}]
    assert {it.get("fill") for it in root.iterfind(".//{*}path")} == {"none"}
    assert Path("toned.svg").stat().st_size > 3 * Path("plain.svg").stat().st_size


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_organic_style_neither_joins_nor_parts_a_passage(layout):
    maze = mazesmith.make(**sized(layout, 8, 8), braid=0.3, seed=6)
    organic, plain = (Page(maze, style=it, marks="none") for it in ("organic", "lines"))
    assert islands(organic.black) == islands(plain.black)
    assert len(np.unique(ndimage.label(~organic.black)[0][organic.at(flow_of(maze).ways)])) == 1
    assert not organic.black[organic.at(flow_of(maze).ways)].any()


def test_the_organic_style_hides_the_grid():
    walls = flow_of(mazesmith.make(grid="16x16", seed=1)).walls
    steps = np.diff(walls.points, axis=0)[~walls.begins[1:]]
    assert abs(np.mean(np.exp(4j * np.arctan2(*steps.T)))) < 0.4  # 1 on the grid, 0 at random


def test_artwork_keeps_its_details_and_the_passages_go_round_them():
    Path("smiley.svg").write_text(SMILEY)
    maze = mazesmith.make(artwork="smiley.svg", seed=1)
    assert_perfect(maze)
    page = Page(maze, marks="none", solution=True, solution_colour="lime")
    red, green, blue = np.moveaxis(page.colours, 2, 0)
    eyes, mouth = (blue > 200) & (red < 60), (red > 200) & (green < 60)
    assert [islands(it) for it in (eyes, mouth, (green > 200) & (red < 60))] == [2, 1, 1]
    assert not (eyes | mouth)[page.at(ways(maze))].any()


@pytest.mark.parametrize("animal", SUBJECTS)
@pytest.mark.sweep(keep=2)
def test_each_animal_has_a_sound_maze_a_prize_and_a_story(animal):
    maze = mazesmith.make(artwork=animal, grid="16x18", seed=2)
    assert_perfect(maze)
    page = Page(maze, marks="none", solution=True, solution_colour="lime")
    assert islands((page.colours[..., 1] > 200) & (page.colours[..., ::2].max(axis=2) < 40)) == 1
    mazesmith.save(maze, "a.svg", paper="a4")
    assert {"prize-1", "caption"} <= {it.get("id") for it in ET.parse("a.svg").getroot()}


def test_line_art_is_noted_and_can_be_filled():
    picture = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(picture).circle((200, 200), 180, outline=0, width=5)
    picture.save("hoop.png")
    lines, filled = (mazesmith.make(mask="hoop.png", grid="20x20", fill=it) for it in (False, True))
    assert "fill" in lines.notes[0] and not filled.notes
    assert filled.cells == pytest.approx(np.pi * 100, rel=0.1)


def test_bold_letters_are_the_default_for_a_route():
    usual, bold, plain = (
        mazesmith.make(text="li", route="tour", lettering=it, seed=1)
        for it in (None, "bold", "plain")
    )
    assert usual.passages.tolist() == bold.passages.tolist() != plain.passages.tolist()


@pytest.mark.parametrize("picture", [{"artwork": "cat"}, {"shade": "face.png"}])
def test_a_saved_maze_keeps_its_picture(picture, face):
    maze = mazesmith.make(grid="14x14", seed=1, **picture)
    mazesmith.save(maze, "a.json")
    Path("face.png").unlink()
    assert json.loads(Path("a.json").read_text())["version"] == 2
    first, again = (Page(it).colours for it in (maze, mazesmith.load("a.json")))
    assert np.abs(first - again).mean() < 0.1


def test_a_door_is_cut_through_a_thick_outline():
    hoop = '<circle cx="50" cy="50" r="40" fill="none" stroke="#000" stroke-width="8"/>'
    Path("a.svg").write_text(f'<svg viewBox="0 0 100 100">{hoop}</svg>')
    page = Page(mazesmith.make(artwork="a.svg", grid="14x14", seed=1), marks="none")
    assert ndimage.label(ndimage.binary_opening(~page.black))[1] == 1


def test_a_tight_neck_is_widened_and_loses_no_cells():
    dumbbell = shapely.union_all([shapely.box(0, 0, 4, 4), shapely.box(6, 0, 10, 4)])
    layout, links = clipped(square_grid(10, 4), dumbbell | shapely.box(4, 1.9, 6, 2.1), Terms())
    assert layout.cells >= 32 and links.area
