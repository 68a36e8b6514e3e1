"""Users' own artwork and masks: what lies outside the maze looks as it did."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

import mazesmith
from mazesmith.core.pictures.bitmaps import on_white, rasterised
from mazesmith.core.pictures.opening import picture_in
from mazesmith.export.drawing.artwork import artwork_parts, with_doors
from mazesmith.export.drawing.formats.svg import svg_bytes
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import StyleOptions

FILES = Path(__file__).parents[1] / "files"
SIDE = 600
BODY = '<circle cx="110" cy="110" r="70" fill="#ffe080" stroke="#000" stroke-width="3"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
DETAILS = {
    "dots": '<circle cx="20" cy="20" r="1"/><circle cx="30" cy="24" r="0.8" fill="red"/>',
    "thin": '<path d="M10 10Q40 0 60 40" fill="none" stroke="#204080" stroke-width="0.5"/>',
    "rule": '<path d="M30 5L42 45L10 20H50L18 45Z" fill-rule="evenodd"/>',
    "skewed": '<path transform="skewX(30)" d="M5 5H25V35" fill="none" stroke="red" '
    'stroke-width="6" stroke-linecap="round"/>',
    "dashes": '<path d="M10 10H90" stroke="#000" stroke-width="4" stroke-dasharray="6"/>',
    "see-through": '<rect x="20" y="20" width="25" height="25" fill="blue" opacity="0.6"/>',
    "blur": f'{BLUR}<circle cx="30" cy="30" r="14" fill="green" filter="url(#f)"/>',
    "text": '<text x="5" y="30" font-size="24" font-family="sans-serif">little</text>',
}
PLAIN = ("dots", "thin", "rule", "skewed")
L_SHAPE = "M40 40H120V280H260V360H40Z"


def write_svg(body, page='viewBox="0 0 200 200"', name="a.svg"):
    Path(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>')
    return name


def cropped(picture):
    """Crop to all that is plainly not white, and bring to one size."""
    rows, columns = np.nonzero(np.asarray(picture).min(axis=2) < 235)
    box = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    return picture.crop(box).resize((SIDE, SIDE), Image.Resampling.BOX), box


def share_that_differs(file):
    """Render the file and the maze's artwork, and compare all the ink that is clear of the maze."""
    maze = mazesmith.make(artwork=file, seed=1)
    artwork = maze.layout.artwork
    layers, pictures = artwork_parts(maze, artwork, StyleOptions(), 1.0)
    (left, top), (right, bottom) = artwork.bounds + np.array([[-1], [1]])
    part = Drawing(0, 0, None, tuple(layers), pictures=pictures)
    page = Drawing(right - left, bottom - top, "#ffffff").holding(part, (-left, -top))
    drawn = on_white(rasterised(svg_bytes(page).decode(), "", 3 * SIDE))
    ours, box = cropped(drawn)
    theirs, _ = cropped(on_white(picture_in(Path(file).read_bytes(), "", None, 3 * SIDE)[0]))

    x, y = (np.linspace(box[at], box[at + 2], SIDE) * page.width / drawn.width for at in (0, 1))
    near_maze = shapely.union_all(maze.polygons()).buffer(0.15)
    near_maze |= shapely.multipoints(maze.layout.midpoints(np.array(maze.doors))).buffer(
        artwork.rim + 1
    )
    is_outside = ~shapely.contains_xy(near_maze, x[None] + left, y[:, None] + top)
    one, other = (np.asarray(it, int) for it in (ours, theirs))
    # An edge may move by a pixel, so each is compared with the range about it in the other.
    errors = [
        np.maximum(
            ndimage.minimum_filter(b, (3, 3, 1)) - a, a - ndimage.maximum_filter(b, (3, 3, 1))
        )
        for a, b in ((one, other), (other, one))
    ]
    is_inked = is_outside & (other.min(axis=2) < 200)
    assert is_inked.sum() > 30
    return ((np.max(errors, axis=(0, 3)) > 50) & is_outside).sum() / is_inked.sum(), maze


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("detail", DETAILS)
def test_a_vector_drawing_looks_as_it_did(detail):
    share, maze = share_that_differs(write_svg(BODY + DETAILS[detail]))
    assert share < 0.02
    assert (maze.layout.artwork.painting is None) == (detail in PLAIN)


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize("name", ["thin-lines.jpg", "spots-in-a-cutout.svg", "gradient-badge.svg"])
def test_a_file_looks_as_it_did(name):
    assert share_that_differs(FILES / name)[0] < 0.02


def test_the_comparison_sees_a_lost_detail(monkeypatch):
    from mazesmith.shapes.artwork import own_shapes

    whole = own_shapes.pieces_of
    monkeypatch.setattr(
        own_shapes, "pieces_of", lambda shown: [it for it in whole(shown) if it.colour != "#00ff00"]
    )
    spots = '<circle cx="20" cy="20" r="3"/><circle cx="34" cy="30" r="3" fill="#0f0"/>'
    assert share_that_differs(write_svg(BODY + spots))[0] > 0.02


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize("ending", ["svg", "png"])
def test_a_gradient_is_one_ground_and_is_saved(ending):
    file = FILES / "gradient-badge.svg"
    if ending == "png":
        on_white(rasterised(file.read_text(), "", 800)).save(file := "a.png")
    maze = mazesmith.make(artwork=file, seed=1)
    ring = shapely.union_all(maze.polygons()).area / maze.layout.artwork.silhouette.area
    assert ring == pytest.approx(1 - (35 / 95) ** 2, abs=0.02)
    mazesmith.save(maze, "a.json")
    assert json.loads(Path("a.json").read_text())["version"] == 3
    assert mazesmith.load("a.json").layout.artwork.painting.png == maze.layout.artwork.painting.png


def test_a_coarse_picture_is_traced_for_a_press():
    maze = mazesmith.make(artwork=FILES / "thin-lines.jpg", seed=1)
    for least_dpi, count in ((0, 1), (300, 0)):
        style = StyleOptions(least_dpi=least_dpi)
        assert len(artwork_parts(maze, maze.layout.artwork, style, 5.0)[1]) == count


def test_text_keeps_its_weight_and_width():
    def ink(attributes):
        name = write_svg(f'<text y="50" font-size="30" {attributes}>little</text>')
        picture, notes = picture_in(Path(name).read_bytes(), name, None, 400)
        return np.asarray(picture)[..., 3] > 127, notes

    regular, notes = ink('font-family="sans-serif"')
    assert not notes
    assert np.nonzero(regular)[1].max() / 2 < 72  # it is 53 in Helvetica, and 84 in a wide bold
    assert ink('font-family="sans-serif" font-weight="bold"')[0].sum() > 1.3 * regular.sum()
    unknown, notes = ink("style=\"font-family:'No Such Sans'\"")
    assert np.array_equal(unknown, regular)
    assert "No Such Sans, which is not installed" in notes[0]


def cells(file, **more):
    return mazesmith.make(mask=file, grid="20x20", seed=1, **more).cells


@pytest.mark.parametrize(
    ("body", "page", "fill"),
    [
        (f'<path d="{L_SHAPE}"/>', "0 0 210 297", False),
        (f'<path d="{L_SHAPE}"/>', "60 100 400 400", False),
        (f'<path d="{L_SHAPE}"/>', "500 0 300 400", False),
        (
            f'<rect width="210" height="297" fill="#def"/><path d="{L_SHAPE}"/>',
            "0 0 210 297",
            False,
        ),
        (f'<path d="{L_SHAPE}"/><circle cx="500" r="50"/>', "0 0 300 400", False),
        (
            f'<path d="{L_SHAPE}" fill="none" stroke="red" stroke-width="0.001"/>',
            "0 0 300 400",
            True,
        ),
        (
            '<style>.a{stroke:red;stroke-width:0.001;fill:none}</style><rect width="999" '
            f'height="999" fill="#fff"/><path class="a" transform="scale(2)" d="{L_SHAPE}"/>',
            "0 0 600 800",
            True,
        ),
    ],
)
def test_an_svg_is_taken_as_it_was_meant(body, page, fill):
    whole = cells(write_svg(f'<path d="{L_SHAPE}"/>', 'viewBox="0 0 300 400"', "whole.svg"))
    assert cells(write_svg(body, f'viewBox="{page}"'), fill=fill) == pytest.approx(whole, abs=6)


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("seed", range(12))
def test_a_shape_is_read_under_uneven_light(seed):
    rng = np.random.default_rng(seed)
    picture = Image.new("L", (600, 700), 235)
    corners = [(120, 130), (260, 130), (260, 440), (480, 440), (480, 580), (120, 580)]
    is_outline = seed % 3 == 1
    ImageDraw.Draw(picture).polygon(corners, None if is_outline else 45, 45, 7)
    picture.save("even.png")
    if seed % 3 == 2:  # the sheet lies on a table
        sheet = picture.crop((50, 60, 550, 640))
        picture.paste(50, (0, 0, 600, 700))
        picture.paste(sheet, (50, 60))
    y, x = np.mgrid[0:1:700j, 0:1:600j]
    light = 1 - 0.4 * np.hypot(x - rng.random(), y - rng.random())
    light *= 1 - 0.13 * (1 + np.tanh(20 * (x * rng.uniform(-1, 1) + y - rng.random())))
    lit = np.asarray(picture.filter(ImageFilter.GaussianBlur(1))) * light + rng.normal(
        0, 3, x.shape
    )
    Image.fromarray((lit[..., None] * (1, 0.95, 0.85)).clip(0, 255).astype(np.uint8)).save("a.jpg")
    assert cells("a.jpg", fill=True) == pytest.approx(cells("even.png", fill=True), abs=8)


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("option", ["mask", "start_picture", "shade", "artwork"])
@pytest.mark.parametrize("kind", ["heic", "svgz", "pdf"])
def test_every_kind_of_picture_opens_wherever_one_does(option, kind):
    picture = Image.new("RGB", (160, 160), "white")
    picture.paste("black", (20, 20, 80, 140))
    picture.paste("black", (20, 80, 140, 140))
    picture.save("a.png")
    picture.save("a.pdf", quality=95)
    svg = write_svg('<path d="M20 20H80V80H140V140H20Z"/>', 'viewBox="0 0 160 160"')
    Path("a.svgz").write_bytes(gzip.compress(Path(svg).read_bytes()))
    Path("a.heic").write_bytes((FILES / "turned.heic").read_bytes())

    def seen(file):
        if option == "start_picture":
            mazesmith.save(mazesmith.make(grid="3x3", seed=1), "b.png", start_picture=file, dpi=100)
        else:
            mazesmith.save(mazesmith.make(grid="12x12", seed=1, **{option: file}), "b.png", dpi=100)
        return np.asarray(Image.open("b.png").convert("L").resize((6, 6)))

    assert np.abs(seen(f"a.{kind}").astype(int) - seen("a.png")).mean() < 8


TWO_HALVES = (
    '<rect x="10" y="10" width="180" height="120" fill="#fd8" stroke="#000" stroke-width="4"/>'
    '<path d="M100 12H188V128H100Z" fill="#bdf"/>'
    '<path d="M60 10V130" stroke="#000" stroke-width="5"/>'
    '<circle cx="100" cy="150" r="8"/>'
)


def test_black_ink_draws_no_line_across_a_passage():
    maze = mazesmith.make(artwork=write_svg(TWO_HALVES), seed=1)
    ink = with_doors(maze, maze.layout.artwork, StyleOptions(ink="black"))[-1].area
    assert ink.area
    assert not shapely.intersects(ink, shapely.points(maze.gates()[:, 0])).any()


@pytest.mark.sweep(keep=0)
def test_a_plate_holds_the_loose_parts_of_its_artwork(cli):
    assert cli(f"plate --artwork {write_svg(TWO_HALVES)} --seed 1 -o a.stl").status == 0
    assert mazesmith.check("a.stl").bodies == 1
