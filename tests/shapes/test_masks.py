from pathlib import Path

import numpy as np
import pytest
from judges import assert_perfect, sized
from PIL import Image, ImageDraw, ImageOps

import mazesmith
from mazesmith.core.geometry.boundary import boundary_loops
from mazesmith.shapes.tilings.table import LAYOUTS

ELL = ["..XXX", "..XXX", ".....", "....."]
ELL_CELLS = [[r, c] for r, row in enumerate(ELL) for c, mark in enumerate(row) if mark == "."]
PLAIN = "\n".join(ELL) + "\n"
ART = "\n".join(row.replace(".", "#").replace("X", " ").rstrip() for row in ELL)


def cells_of(path, **options):
    return mazesmith.make(mask=path, seed=1, **options).layout.positions.tolist()


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.lower().rstrip().encode(),
        PLAIN.replace("\n", "  \r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        f"\n\nMy letter\n\n{PLAIN}\n\n".encode(),
        "\n".join(ELL).replace("XXX", "").encode(),
        "\n".join(["XXXXXXX", *(f"X{row}X" for row in ELL), "XXXXXXX"]).encode(),
        "\n".join(" ".join(row) for row in ELL).encode(),
        "\n".join(";".join(row) for row in ELL).encode(),
        "\n".join("\t" + row for row in ELL).encode(),
        f"# cat\n{PLAIN}".encode(),
        f"Cat\n4 5\n{PLAIN}".encode(),
        b"LO\nVE\nLOVEL\nOVELO",
        b"#o...\n##...\n#####\n#####",
        ART.encode(),
        ART.replace("#", "X").encode(),
        ART.replace("#", "█").encode(),
        ART.replace("##\n", "/\\\n").encode(),
        PLAIN.replace(".", "#").replace("X", ".").encode(),
        PLAIN.replace(".", "1").replace("X", "0").encode(),
    ],
)
def test_text_grids_as_people_save_them(data):
    Path("mask").write_bytes(data)
    assert cells_of("mask") == ELL_CELLS


@pytest.mark.parametrize(
    ("text", "words"), [("..X\n.o.\n", "'o' at 1,1"), ("..X\n ...\n...\n", "' ' at 1,0")]
)
def test_a_stray_mark_in_a_grid_is_named(text, words):
    Path("mask.txt").write_text(text)
    with pytest.raises(mazesmith.InputError, match=words):
        mazesmith.make(mask="mask.txt")


def ell_picture():
    """The L as white on black, 20 pixels to a cell, in the corner of a large page."""
    page = np.zeros((300, 400), np.uint8)
    page[30:110, 50:150] = np.kron(
        [[mark == "." for mark in row] for row in ELL], np.full((20, 20), 255)
    )
    return Image.fromarray(page)


def coloured(ink, paper):
    return Image.composite(*(Image.new("RGBA", (400, 300), c) for c in (ink, paper)), ell_picture())


def two_tone():
    picture = coloured("yellow", "white")
    picture.paste("black", (50, 30, 90, 70))
    return picture


def dusty():
    picture = coloured("black", "white")
    picture.paste("black", (390, 290, 392, 292))
    return picture


def on_a_card():
    return ImageOps.expand(coloured("black", "white"), 20, (0, 0, 0, 0))


def sixteen_bit():
    return Image.fromarray(np.where(ell_picture(), 9000, 60000).astype(np.uint16))


PICTURES = {
    "grey.png": lambda: ImageOps.invert(ell_picture()),
    "one-bit.png": lambda: ImageOps.invert(ell_picture()).convert("1"),
    "sixteen-bit.png": sixteen_bit,
    "white-on-clear.png": lambda: coloured("white", (255, 255, 255, 0)),
    "black-on-clear.png": lambda: coloured("black", (0, 0, 0, 0)),
    "palette.png": lambda: coloured("white", (0, 0, 0, 0)).convert("P"),
    "pale.png": lambda: coloured("#ffffaa", "white"),
    "two-tone.png": two_tone,
    "dusty.png": dusty,
    "card.png": on_a_card,
    "on-beige.jpg": lambda: coloured("navy", "tan").convert("RGB"),
    "cmyk.jpg": lambda: coloured("red", "white").convert("CMYK"),
    "clear.webp": lambda: coloured("white", (0, 0, 0, 0)),
    "clear.gif": lambda: coloured("white", (0, 0, 0, 0)),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures_as_people_have_them(name):
    PICTURES[name]().save(name)
    assert cells_of(name, grid="5x4") == ELL_CELLS


def test_exif_rotation_is_honoured():
    exif = Image.Exif()
    exif[0x0112] = 6
    ImageOps.invert(ell_picture()).rotate(90, expand=True).save("phone.jpg", exif=exif)
    assert cells_of("phone.jpg", grid="5x4") == ELL_CELLS


def test_invert():
    ell_picture().save("light.png")
    assert cells_of("light.png", grid="5x4", invert=True) == ELL_CELLS
    assert "--invert" in mazesmith.make(mask="light.png").notes[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_proportions_are_kept(layout, heart):
    maze = mazesmith.make(**sized(layout, 90, 44), mask=heart, seed=1)
    width, height = np.ptp(maze.layout.bounds, axis=0)
    assert width / height == pytest.approx(320 / 289, rel=0.12)
    assert_perfect(maze)


def test_pieces_are_joined_by_the_shortest_bridges():
    Path("three.txt").write_text("...XX...XXXXX...\n" * 3)
    maze = mazesmith.make(mask="three.txt", seed=1)
    assert maze.cells == 27 + 2 + 5
    assert "3 pieces" in maze.notes[0]
    assert_perfect(maze)


def test_only_the_largest_piece_can_be_kept():
    Path("two.txt").write_text("...XX....\n" * 3)
    maze = mazesmith.make(mask="two.txt", islands="largest", seed=1)
    assert maze.cells == 12
    assert "dropped 9 cells" in maze.notes[0]


def test_hairlines_are_widened_to_a_cell():
    picture = Image.new("L", (900, 900), 255)
    ImageDraw.Draw(picture).circle((450, 450), 400, outline=0, width=3)
    picture.save("hoop.png")
    maze = mazesmith.make(mask="hoop.png", grid="20x20", seed=1)
    assert len(boundary_loops(maze.layout)) == 2
    assert mazesmith.stats(maze).junctions > 5
    assert "line art" in maze.notes[0] and "widened" in maze.notes[1]


def test_a_shape_that_does_not_reach_the_wrap_is_reported(heart):
    assert "wrap" in mazesmith.make(mask=heart, grid="40x15", wrap=True).notes[0]


def test_specks_are_dropped_and_reported():
    Path("speck.txt").write_text(".....XX.\n" + ".....XXX\n" * 4)
    maze = mazesmith.make(mask="speck.txt", seed=1)
    assert maze.cells == 25
    assert "1 speck" in maze.notes[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"XXX\nXXX\n", "no ink"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "damaged"),
        (bytes(range(256)), "neither text nor"),
        (b'{"format": "mazesmith"}', "`maze`"),
        (b"Nothing here but words.\n", "no grid"),
    ],
)
def test_bad_masks(data, words):
    Path("mask.png").write_bytes(data)
    with pytest.raises(mazesmith.InputError, match=words):
        mazesmith.make(mask="mask.png")


@pytest.mark.parametrize("colour", ["white", (0, 0, 0, 0)])
def test_a_blank_picture_is_refused(colour):
    Image.new("RGBA", (9, 9), colour).save("blank.png")
    with pytest.raises(mazesmith.InputError, match="no ink"):
        mazesmith.make(mask="blank.png")


@pytest.mark.parametrize(
    ("dtype", "ink", "paper"),
    [
        ("f4", 0, 1),
        ("f4", -3.5, 900),
        ("f4", 0, np.nan),
        ("i4", 0, 1),
        ("i4", 9, 2**30),
        ("u2", 100, 4095),
    ],
)
def test_deep_greys_are_scaled(dtype, ink, paper):
    disc = np.hypot(*np.mgrid[-40:40, -40:40]) < 30
    Image.fromarray(np.where(disc, ink, paper).astype(dtype)).save("deep.tif")
    Image.fromarray(~disc).save("plain.png")
    assert cells_of("deep.tif") == cells_of("plain.png")


@pytest.mark.parametrize("outlier", [-9999, 1e6])
def test_one_wild_pixel_does_not_hide_the_shape(outlier):
    disc = np.hypot(*np.mgrid[-40:40, -40:40]) < 30
    deep = np.where(disc, 0.1, 0.9).astype(np.float32)
    deep[(40, 40) if outlier < 0 else (0, 0)] = outlier
    Image.fromarray(deep).save("deep.tif")
    Image.fromarray(~disc).save("plain.png")
    assert cells_of("deep.tif") == cells_of("plain.png")


def test_a_picture_of_one_tone_says_that_it_has_no_shape():
    Image.fromarray(np.eye(9, dtype=np.uint8)).save("a.png")
    assert "one tone" in mazesmith.make(mask="a.png").notes[0]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("words.png", "404\nNotFound\n404", "is no picture"),
        ("words.txt", "not a picture", "holds no grid"),
        ("a.svg", "<svg>{}<text>\U0001d360\U00018b00</text></svg>", "no font here has"),
        ("a.svg", "<svg>{}<flowRoot><flowPara>Hi</flowPara></flowRoot></svg>", "flowed text"),
        ("a.svg", '<svg>{}<text style="shape-inside:url(#r)">Hi</text></svg>', "flowed text"),
    ],
)
@pytest.mark.parametrize("flag", ["--mask", "--start-picture"])
def test_what_cannot_be_drawn_as_it_was_meant_is_refused(cli, flag, name, text, words):
    Path(name).write_text(text.format('<circle r="9"/>'))
    status, _, err = cli(f"make {flag} {name} -o b.svg")
    assert status == 2
    assert words in err or (flag != "--mask" and "is not a picture" in err)


def test_svg_text_that_is_not_shown_does_not_matter():
    hidden = '<flowRoot><flowPara/></flowRoot><g style="display: none"><text>\u8ff7</text></g>'
    hidden += "<text><title>\u8ff7</title></text>"
    Path("a.svg").write_text(f'<svg viewBox="0 0 9 9"><circle r="9"/>{hidden}</svg>')
    assert mazesmith.make(mask="a.svg").notes == ()


@pytest.mark.parametrize("family", ["Arial", "sans-serif", "cursive", "fantasy"])
def test_svg_text_in_any_font_is_drawn(family):
    for name, font in (("a.svg", ""), ("b.svg", f'font-family="{family}"')):
        Path(name).write_text(f'<svg viewBox="0 0 40 20"><text y="15" {font}>Hi</text></svg>')
    assert cells_of("a.svg") == cells_of("b.svg")
