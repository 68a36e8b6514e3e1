"""The way in: reading a picture of a maze as a grid where one fits, and else by tracing it."""

import numpy as np
from PIL import Image

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.pictures.bitmaps import on_colour, on_white
from mazesmith.core.places import Pixel, Place, place_text
from mazesmith.readers.pictures.errors import ManyDoorsError, UnsureError
from mazesmith.readers.pictures.mazes.grids import GREEN_TO_RED, crisp_grid, is_whole, traced_grid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import GAP

# Grey levels. If no channel varies by this much, the picture is blank.
_LEAST_CONTRAST = 25
# Grey level. A transparent picture with nothing darker was drawn for a dark background.
_NEARLY_WHITE = 200
# Pixels. Narrower passages can't be traced, so the grid is the only reading of them.
_NARROWEST_TRACED = 3
# Blocks. From this size, a grid's share of wall says whether it really is one of blocks.
_LARGE_GRID = 50**2
# The least and the most share of wall in a maze of blocks. Beyond them, it is likelier thin lines.
_SPARSEST_BLOCKS = 0.15
_DENSEST_BLOCKS = 0.75


def read_picture(
    picture: Image.Image, invert: bool, ends: tuple[Place | None, Place | None], name: str
) -> Puzzle:
    """Read an RGBA picture. The puzzle holds a `Maze` if a grid fits, and else a `Tracing`.

    `invert` says that the walls are light. `ends` are the start and the goal that the user gave.
    """
    picture, is_on_black = _opaque(picture)
    invert = invert or is_on_black
    if np.ptp(picture.getextrema(), axis=1).max() < _LEAST_CONTRAST:
        raise InputError(f"The picture {name} is all one tone, so it shows no walls.")
    crisp = crisp_grid(picture, invert, name)
    if crisp and _needs_no_tracing(crisp):
        return crisp
    fallback = crisp if crisp and is_whole(crisp) else None
    return _read_by_tracing(picture, invert, ends, name, fallback)


def _opaque(picture: Image.Image) -> tuple[Image.Image, bool]:
    """Lay a picture on white, or on black if all of it is nearly white. Also say if on black."""
    least_alpha, _ = picture.getchannel("A").getextrema()
    if least_alpha == 255:
        return picture.convert("RGB"), False
    plain = on_white(picture)
    if np.min(plain.convert("L").getextrema()) < _NEARLY_WHITE:
        return plain, False
    return on_colour(picture, "black"), True


def _needs_no_tracing(grid: Puzzle) -> bool:
    """Tell whether a grid can stand as it is: its start is plain, or tracing could do no better."""
    if not grid.source or _is_thin_lines(grid):
        return False
    has_plain_start = grid.guesses[0] in (GAP, GREEN_TO_RED[0], None)
    return has_plain_start or grid.source.passage < _NARROWEST_TRACED


def _is_thin_lines(grid: Puzzle) -> bool:
    """Tell whether what was read as blocks is likelier to be the pixels of a line drawing."""
    if not isinstance(grid.subject, Maze):
        return False
    blocks = grid.subject.blocks
    if blocks is None or blocks.size < _LARGE_GRID:
        return False
    return not _SPARSEST_BLOCKS < blocks.mean() < _DENSEST_BLOCKS


def _is_cell(place: Place | None) -> bool:
    """Tell whether a place is a cell of a grid, and not a name or a pixel."""
    return isinstance(place, tuple) and not isinstance(place, Pixel)


def _read_by_tracing(
    picture: Image.Image,
    invert: bool,
    ends: tuple[Place | None, Place | None],
    name: str,
    fallback: Puzzle | None,
) -> Puzzle:
    """Trace a picture. Prefer a grid that fits the tracing, then `fallback`, then the tracing."""
    from mazesmith.readers.pictures.attempts import trace

    # A row and a column mean nothing until a grid is found, so corners stand in for them.
    start, goal = ends
    if _is_cell(start):
        start = "top-left"
    if _is_cell(goal):
        goal = "bottom-right"
    try:
        tracing = trace(picture, invert, start, goal, name)
    except UnsureError as error:
        if fallback and not isinstance(error, ManyDoorsError):
            return fallback
        raise

    notes = []
    if tracing.floor.scan.is_inverted and not invert:
        notes.append("The light lines are taken for the walls.")
    if grid := traced_grid(picture, tracing, name):
        return grid.noted(*notes)
    if fallback and not _is_thin_lines(fallback):
        return fallback
    _refuse_cell("start", ends[0], name)
    _refuse_cell("goal", ends[1], name)
    return Puzzle(
        tracing,
        notes=(*notes, *tracing.notes, *tracing.end_notes()),
        source=tracing.source(picture),
    )


def _refuse_cell(option: str, place: Place | None, name: str) -> None:
    """Refuse an end that is given as a cell, for a picture that fits no grid."""
    if place and _is_cell(place):
        raise OptionError.about(
            "{}: no grid fits {}, so it has no rows and columns until its ends are known. "
            "Give the pixel, as X,Ypx.",
            Named(option, place_text(place)),
            name,
        )
