"""Draw the pictures that the studio chooses by: uv run python docs/draw_studio_pictures.py"""

import contextlib
import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps

import mazesmith
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.export.drawing.options import STYLES
from mazesmith.export.solid.forms.surface.options import SHAPES
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling
from mazesmith.studio.jobs import Job, run
from mazesmith.studio.samples import sample
from mazesmith.studio.starters import STARTERS

FOLDER = Path(__file__).parent.parent / "app/studio/pictures"
GROUND = (246, 245, 241)
# What the card shows, where that differs from what the starter opens on.
SHOWN = {"hidden-message": {"key": False, "solution": True, "paper": False, "landscape": False}}
SHOWN["laser"] = {"machine": False, "ball": False, "rings": "7", "wall_width": "3"} | {
    "wall_colour": "#6b4423",
    "background": "#e6c79c",
    "marks": "dots",
}
SHOWN["card"] = {"fold": False, "paper": "a5", "solution": True}
SHOWN["labyrinth"] = {"paper": False}
SHOWN["animal"] = {"key": False, "paper": False, "grid": "15x17"}


def cropped(picture: Image.Image) -> Image.Image:
    blank = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    return picture.crop(ImageChops.difference(picture, blank).getbbox())


def keep(name: str, picture: Image.Image, size: tuple[int, int], edge: int, ground: object) -> None:
    inner = ImageOps.pad(picture, (size[0] - 2 * edge, size[1] - 2 * edge), color=ground)
    ImageOps.expand(inner, edge, ground).save(FOLDER / f"{name}.webp", quality=78, method=6)


def draw_tile(name: str, item: object, **options: object) -> None:
    picture = Image.open(io.BytesIO(mazesmith.render(item, "png", **options))).convert("RGB")
    picture = cropped(picture)
    picture.putdata(
        [(255, 255, 255) if it == GROUND else it for it in picture.get_flattened_data()]
    )
    keep(name, picture, (104, 104), 2, "white")


def draw_tiles() -> None:
    plain = {"marks": "none", "wall_colour": "1d3557"}
    for name, tiling in LAYOUTS.items():
        is_round, across = (
            isinstance(tiling, RoundTiling),
            10 if name in ("penrose", "vortex") else 5,
        )
        size = {"rings": 3} if is_round else {"grid": tiling.grid_for(across, across, wrap=False)}
        draw_tile(f"layout-{name}", mazesmith.make(layout=name, seed=7, **size), **plain)
    for name in OUTLINES:
        maze = mazesmith.make(outline=name, grid="16x16", border="smooth", seed=7)
        draw_tile(f"outline-{name}", maze, wall_width=2.2, **plain)
    for name in SUBJECTS:
        draw_tile(
            f"artwork-{name}", mazesmith.make(artwork=name, grid="12x12", seed=7), marks="none"
        )
    for name in STYLES:
        draw_tile(f"style-{name}", mazesmith.make(grid="4x4", seed=7), style=name, **plain)
    for name in SHAPES:
        draw_tile(f"shape-{name}", mazesmith.surface(name, seed=7), multi_material="1d6f73,f6ecd4")


def draw_starter(name: str) -> None:
    starter = STARTERS[name]
    options = {"seed": "7", **starter.options, "key": False, **SHOWN.get(name, {})}
    options = {key: it for key, it in options.items() if it}
    uploads = {}
    for key, token in options.items():
        if str(token).startswith("sample:"):
            options[key] = token.removeprefix("sample:")
            uploads[options[key]] = Path(options[key]).absolute()
            uploads[options[key]].write_bytes(sample(token))
    if "worksheets" in options:
        mazesmith.book("class.pdf", **options)
        sheets = [
            page.render().to_pil().convert("RGB") for page in pypdfium2.PdfDocument("class.pdf")
        ]
        ground = (233, 231, 225)
        picture = Image.new("RGB", (2 * sheets[0].width + 30, sheets[0].height), ground)
        for number, sheet in enumerate(sheets[:2]):
            picture.paste(sheet, (number * (sheet.width + 30), 0))
    elif starter.command == "book":
        mazesmith.book("book.pdf", **options | {"cover": "cover.pdf"})
        whole = pypdfium2.PdfDocument("cover.pdf")[0].render().to_pil().convert("RGB")
        picture, ground = whole.crop((whole.width // 2, 0, *whole.size)), GROUND
    else:
        made = run(Job(starter.command, options, uploads, "png"))
        picture = Image.open(io.BytesIO(made.data)).convert("RGB")
        is_page = "paper" in options
        ground = (233, 231, 225) if is_page else picture.getpixel((0, 0))
        picture = picture if is_page else cropped(picture)
    keep(f"starter-{name}", picture, (480, 384), 20, ground)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for starter in STARTERS:
            draw_starter(starter)
        draw_tiles()
