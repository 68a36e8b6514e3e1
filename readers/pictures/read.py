"""Reading a picture of a maze: as a grid where one fits it, and else as its pixels."""

from PIL import Image

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.pictures.bitmaps import on_white
from mazesmith.core.places import Pixel, Place, place_text
from mazesmith.readers.pictures.grids import crisp_grid, is_whole, traced_grid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import GAP

_LIGHT = "The light lines are taken for the walls."
# The share of wall in a large grid of blocks. With less or more, it is likelier to be thin lines.
_SPARSE, _DENSE = 0.15, 0.75


def read_picture(
    picture: Image.Image, invert: bool, ends: tuple[Place | None, Place | None], name: str
) -> Puzzle:
    picture, is_white = _opaque(picture)
    invert = invert or is_white
    if max(high - low for low, high in picture.getextrema()) < 25:  # type: ignore[misc]
        raise InputError(f"The picture {name} is all one tone, so it shows no walls.")
    crisp = crisp_grid(picture, invert, name)
    source = crisp.source if crisp and not _is_thin_lines(crisp) else None
    if crisp and source and (crisp.guesses[0] in (GAP, None) or source.passage < 3):
        return crisp
    crisp = crisp if crisp and is_whole(crisp) else None
    return _traced(picture, invert, ends, name, crisp)


def _is_thin_lines(grid: Puzzle) -> bool:
    blocks = grid.subject.blocks if isinstance(grid.subject, Maze) else None
    return blocks is not None and blocks.size >= 50**2 and not _SPARSE < blocks.mean() < _DENSE


def _traced(
    picture: Image.Image,
    invert: bool,
    ends: tuple[Place | None, Place | None],
    name: str,
    crisp: Puzzle | None,
) -> Puzzle:
    from mazesmith.readers.pictures.floor import UnsureError
    from mazesmith.readers.pictures.tracing import traced

    # A row and a column mean nothing until a grid is found.
    cells = [isinstance(it, tuple) and not isinstance(it, Pixel) for it in ends]
    start, goal = (
        corner if is_cell else it
        for it, is_cell, corner in zip(ends, cells, ("top-left", "bottom-right"), strict=True)
    )
    try:
        tracing = traced(picture, invert, start, goal, name)
    except UnsureError:
        if crisp:
            return crisp
        raise
    notes = (_LIGHT,) * (tracing.floor.scan.is_inverted and not invert)
    if grid := traced_grid(picture, tracing, name):
        return grid.noted(*notes)
    if crisp and not _is_thin_lines(crisp):
        return crisp
    for end, place, is_cell in zip(("start", "goal"), ends, cells, strict=True):
        if place and is_cell:
            raise OptionError.about(
                "{}: no grid fits {}, so it has no rows and columns. Give the pixel, as X,Ypx.",
                *(Named(end, place_text(place)), name),
            )
    return Puzzle(
        tracing,
        notes=(*notes, *tracing.notes, *tracing.end_notes(), *tracing.cautions()),
        source=tracing.source(picture),
    )


def _opaque(picture: Image.Image) -> tuple[Image.Image, bool]:
    """On white paper; or on black, if all that it has is nearly white. Also says which."""
    alpha = picture.getchannel("A")
    if alpha.getextrema()[0] == 255:
        return picture.convert("RGB"), False
    if (plain := on_white(picture)).convert("L").getextrema()[0] < 200:  # type: ignore[operator]
        return plain, False
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).convert(
        "RGB"
    ), True
