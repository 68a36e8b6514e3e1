"""Paper, styles and the formats for print, read back by PDFium and resvg."""

import json
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from judges import VARIANTS, Page, ink_box, page_pixels, page_text, pdf_objects, sized
from PIL import Image
from scipy import ndimage

import mazesmith
from mazesmith.core.fonts.glyphs import default_font_file
from mazesmith.export.drawing.formats import pdf
from mazesmith.export.drawing.options import STYLES
from mazesmith.shapes.tilings.table import LAYOUTS

TITLE = '<Zoë & "Jo\'s"> (maze) \\ 100%'


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ("--paper a4", (210, 297)),
        ("--paper A3 --landscape", (420, 297)),
        ("--paper a5 --margin 0", (148, 210)),
        ("--paper letter --margin 1in", (215.9, 279.4)),
        ("--paper legal --title Long", (215.9, 355.6)),
        ("--paper 6x9in --cell-size 5", (152.4, 228.6)),
    ],
)
def test_the_maze_fills_the_page_within_its_margins(cli, flags, size):
    assert cli(f"make {flags} --seed 1 -o a.pdf -o a.svg").status == 0
    (page,) = pdfium.PdfDocument("a.pdf")
    assert np.array(page.get_size()) / 72 * 25.4 == pytest.approx(size, abs=0.01)
    assert ET.parse("a.svg").getroot().get("width") == f"{size[0]}mm"
    margin = 0 if "margin 0" in flags else 25.4 if "1in" in flags else 12
    gaps = np.abs(ink_box(page) - [(0, 0), size])
    assert (gaps > margin - 0.3).all()
    assert (gaps < margin + 11).all()
    assert "seed 1" in page_text(page)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_as_many_cells_as_fit_at_the_cell_size(cli, layout):
    common = f"make --layout {layout} --paper a5 --cell-size 6 --seed 2 -o a.svg"
    recipe = json.loads(cli(f"{common} --json").out)["recipe"]
    assert recipe == mazesmith.make(layout=layout, paper="a5", cell_size=6, seed=2).recipe
    if "rings" in recipe:
        more = f"--rings {recipe['rings'] + 2}"
    else:
        more = f"--grid {recipe['grid'][0] + 6}x{recipe['grid'][1] + 1}"
    assert "the paper has room for" in cli(f"{common} {more}").err


def test_true_scale_in_pdf_and_png():
    maze = mazesmith.make(grid="10x5", seed=1)
    look = {"paper": "a4", "marks": "none", "no_footer": True}
    mazesmith.save(maze, "a.pdf", "a.png", cell_size=10, wall_width=2, dpi=127, **look)
    (page,) = pdfium.PdfDocument("a.pdf")
    assert np.ptp(ink_box(page), axis=0) == pytest.approx((102, 52), abs=0.3)
    with Image.open("a.png") as picture:
        assert (picture.size, round(picture.info["dpi"][0])) == ((1050, 1485), 127)
        y, x = np.nonzero(np.asarray(picture.convert("L")) < 128)
    assert (np.ptp(x) + 1, np.ptp(y) + 1) == pytest.approx((510, 260), abs=1)
    mazesmith.save(maze, "b.pdf", width="15cm", **look)
    assert np.ptp(ink_box(pdfium.PdfDocument("b.pdf")[0])[:, 0]) == pytest.approx(150, abs=0.3)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.sweep(keep=16)
def test_the_keys_line_runs_from_start_to_goal_and_touches_no_wall(layout, style):
    maze = mazesmith.make(**sized(layout, 8, 8), seed=5)
    look = {"style": style, "marks": "none"}
    svg = Page(maze, solution=True, **look)
    mazesmith.save(
        maze, "a.pdf", key=True, cell_size=10, smooth=style in ("lines", "hollow"), **look
    )
    puzzle, key = (page_pixels(page, Page.PIXELS_PER_MM) for page in pdfium.PdfDocument("a.pdf"))
    walls, red = puzzle.max(axis=2) < 128, key[..., 0] - key[..., 1] > 80
    assert not (puzzle[..., 0] - puzzle[..., 1] > 80).any()
    assert not (red & walls).any()
    assert ndimage.label(red, np.ones((3, 3)))[1] == 1
    ends = [
        maze.layout.centres[cell] if door is None else maze.layout.midpoints(np.array([door]))[0]
        for cell, door in zip((maze.start, *maze.goals), maze.doors, strict=True)
    ]
    assert red[svg.at(np.array(ends))].all()
    # The PDF shows the same walls as the SVG.
    rows, columns = np.minimum(walls.shape, svg.black.shape)
    near = ndimage.binary_dilation(walls, iterations=2)[:rows, :columns]
    assert near[svg.black[:rows, :columns]].all()


@pytest.mark.parametrize("style", ["hollow", "rounded", "corridors"])
@pytest.mark.parametrize(("layout", "wrap"), VARIANTS)
@pytest.mark.sweep(keep=16)
def test_every_style_shows_that_maze(layout, wrap, style):
    """Seeded at the cells, paint must spread exactly along the passages."""
    maze = mazesmith.make(**sized(layout, 8, 8), wrap=wrap, seed=6)
    cells, page = maze.layout, Page(maze, cell_size=14, style=style, marks="none")
    open_floor = ~page.black
    if style == "corridors":
        open_floor = np.abs(page.colours - 217).max(axis=2) < 12
    gates = np.flatnonzero(~maze.standing)
    assert open_floor[page.at(cells.midpoints(gates))].all()
    # Cutting every passage must leave each cell on its own: so there is no other way between two.
    cut = np.zeros_like(open_floor)
    for a, b in cells.vertices[cells.walls[gates]]:
        cut[page.at(np.linspace(1.25 * a - 0.25 * b, 1.25 * b - 0.25 * a, 300))] = True
    open_floor &= ~ndimage.binary_dilation(cut)
    if style == "rounded":  # a rounded tip stops short of its vertex
        posts = np.ones_like(open_floor)
        posts[page.at(cells.vertices[cells.walls[gates].ravel()])] = False
        open_floor &= ndimage.distance_transform_edt(posts) > 0.22 * 14 * Page.PIXELS_PER_MM
    if style == "corridors" and cells.ringed:
        return  # a path need not pass through the centre of a cell in a ring
    regions = ndimage.label(open_floor)[0][page.at(cells.centres)]
    regions = regions[regions > 0]
    assert len(set(regions.tolist())) == len(regions) > 0.9 * maze.cells


def test_the_key_is_a_second_file_that_overlays_the_first(cli):
    assert "a-key.svg" in cli("make --paper a5 --key -o a.svg -o a.png --dpi 50").err
    puzzle, key = (
        {it.get("id"): it.get("d") for it in ET.parse(name).getroot()}
        for name in ("a.svg", "a-key.svg")
    )
    assert puzzle["walls"] == key["walls"]
    assert set(key) - set(puzzle) == {"solution"}
    assert Path("a-key.png").exists()
    assert "written twice" in cli("make --key -o b.svg -o b-key.svg").err


def test_titles_stay_text_and_fonts_are_embedded():
    mazesmith.save(mazesmith.make(seed=1), "a.pdf", "a.svg", paper="a4", title=TITLE)
    (page,) = pdfium.PdfDocument("a.pdf")
    assert TITLE in page_text(page)
    fonts = [pdfium.raw.FPDFTextObj_GetFont(it) for it in pdf_objects(page, "TEXT")]
    assert [pdfium.raw.FPDFFont_GetIsEmbedded(font) for font in fonts] == [1, 1]
    assert b"Helvetica" not in Path("a.pdf").read_bytes()
    assert ET.parse("a.svg").findtext("{*}title") == TITLE


def test_a_title_that_needs_shaping_is_outlined_and_can_still_be_found(monkeypatch):
    maze, look = mazesmith.make(seed=1), {"title": "Zoë AV", "font": default_font_file()}
    mazesmith.save(maze, "plain.pdf", **look)
    monkeypatch.setattr(pdf, "_is_simple", lambda text: False)
    mazesmith.save(maze, "shaped.pdf", **look)
    plain, shaped = (pdfium.PdfDocument(name)[0] for name in ("plain.pdf", "shaped.pdf"))
    assert page_text(shaped) == "Zoë AV"
    assert ink_box(shaped) == pytest.approx(ink_box(plain), abs=0.5)


def test_colours(cli):
    flags = "--wall-color navy --background fe9 --solution-colour #008000 --solution"
    cli(f"make --grid 4x4 {flags} -o a.pdf -o a.png")
    for pixels in (page_pixels(pdfium.PdfDocument("a.pdf")[0], 5), np.asarray(Image.open("a.png"))):
        colours, counts = np.unique(pixels.reshape(-1, 3), axis=0, return_counts=True)
        commonest = {tuple(it) for it in colours[np.argsort(-counts)[:3]].tolist()}
        assert commonest == {(0, 0, 128), (255, 238, 153), (0, 128, 0)}
    cli("make --grid 4x4 --background none -o b.png")
    assert Image.open("b.png").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("layout", ["square", "polar"])
def test_pictures_mark_the_ends_and_hide_no_wall(layout, heart):
    Path("ball.svg").write_text(
        '<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="blue"/></svg>'
    )
    maze = mazesmith.make(**sized(layout, 8, 8), seed=1)
    page = Page(maze, start_picture=heart, goal_picture="ball.svg")
    blue = page.colours[..., 2] - page.colours[..., 0] > 200
    for mark, cell in ((page.red, maze.start), (blue, maze.goals[0])):
        apart = np.subtract(
            ndimage.center_of_mass(mark), np.ravel(page.at(maze.layout.centres[cell]))
        )
        assert np.hypot(*apart) < 2.6 * 10 * Page.PIXELS_PER_MM
        assert not (ndimage.binary_dilation(mark) & page.black).any()
    mazesmith.save(maze, "a.pdf", paper="a5", start_picture=heart, goal_picture="ball.svg")
    assert len(pdf_objects(pdfium.PdfDocument("a.pdf")[0], "IMAGE")) == 2


def test_cells_too_small_for_a_pencil_bring_a_warning(cli):
    assert "pencil" in cli("make --paper a5 --grid 80x80 -o a.svg").err
    assert "pencil" not in cli("make --paper a5 --grid 30x30 -o a.svg").err
    with pytest.warns(UserWarning, match="pencil"):
        mazesmith.save(mazesmith.make(), "a.svg", cell_size=2)


@pytest.mark.parametrize("layout", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("width", [60, 100])
def test_a_width_on_paper_is_kept_and_the_rows_fit(cli, layout, width):
    flags = f"--layout {layout} --width {width} --marks none --no-footer --seed 1"
    assert cli(f"make --paper a4 {flags} -o a.pdf").status == 0
    across, down = np.ptp(ink_box(pdfium.PdfDocument("a.pdf")[0]), axis=0)
    assert across == pytest.approx(width, abs=0.6)
    assert layout == "polar" or 220 < down <= 266


def test_words_on_paper_get_cells_enough_to_be_read():
    assert mazesmith.make(text="Hello", paper="a4").recipe["grid"][0] >= 40


@pytest.mark.parametrize("word", ["None", "transparent"])
def test_a_clear_background_by_other_names(cli, word):
    cli(f"make --grid 2x2 --background {word} --dpi 30 -o a.png")
    assert Image.open("a.png").getpixel((0, 0))[3] == 0
