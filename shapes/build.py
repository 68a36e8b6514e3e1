"""The steps from the options for a layout and its shape to the layout itself."""

import math
from typing import TYPE_CHECKING, NamedTuple

from mazesmith.core import limits
from mazesmith.core.arrays import Ints
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng
from mazesmith.shapes.borders import Purpose, cut_to_shape
from mazesmith.shapes.masks import cut
from mazesmith.shapes.masks.hidden import Hidden, hidden_cells, nearest_cells
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.uncut import uncut_layout, with_size

if TYPE_CHECKING:
    from mazesmith.shapes.artwork.photographs import Photograph

_RAGGED_WORTH = 0.75  # of a square cell, for drawing a letter in whole cells of another kind


class Built(NamedTuple):
    """A finished layout, with what was settled in building it."""

    layout: Layout
    options: LayoutOptions  # with the size filled in
    notes: tuple[str, ...]
    letters: Ints | None = None  # each cell's letter in reading order, or -1
    hidden: Hidden | None = None
    is_lost: bool = False  # the cells are too few to show their shape
    cells_in_a_stroke: float = math.inf  # of the letters, if its shape is words


def build_layout(options: LayoutOptions, shape: ShapeOptions, rng: Rng, purpose: Purpose) -> Built:
    """Build the layout that the options describe. Its graph is in one piece."""
    # 1. Read the pictures or words that give it a shape or shade it.
    ink = shape_ink(shape, purpose.reads_letters)
    photo = _read_photograph(shape)

    # 2. Choose any size that was left open, and tile a whole rectangle or disc.
    options = natural_options(options, shape, purpose)
    with limits.at_most(_most_cells(shape)):
        whole, outline = uncut_layout(options, shape, rng)

    # 3. Cut it to shape, through the cells or between them, and clear any room or plaque.
    shaped = cut_to_shape(whole, shape, ink, outline, purpose)
    layout, notes, letters = shaped.layout, shaped.notes, shaped.letters
    if shape.plaque:
        from mazesmith.shapes.plaque import with_plaque

        layout = with_plaque(layout, shape.plaque, shape.font)
    with_a_grain = options.tiling and options.tiling.with_a_grain
    if with_a_grain and not purpose.needs_every_wall:
        layout = with_a_grain(layout, rng)

    # 4. Lay over its cells what they carry: letters, tones and a hidden picture.
    if letters is not None:
        letters = letters[nearest_cells(whole, layout.centres)]
    if photo:
        layout, photo_notes = photo.laid_over(layout)
        notes += photo_notes
    hidden = None
    if purpose.hidden:
        hidden = hidden_cells(layout, purpose.hidden)
        notes += purpose.hidden.notes
    in_a_stroke = math.inf
    if ink and ink.is_lettering:
        in_a_stroke = ink.stroke * cut.placement(whole, ink)[0]
        if not shaped.is_clipped and not layout.is_rectilinear:
            in_a_stroke *= _RAGGED_WORTH
    return Built(layout, options, notes, letters, hidden, shaped.is_lost, in_a_stroke)


def natural_options(options: LayoutOptions, shape: ShapeOptions, purpose: Purpose) -> LayoutOptions:
    """Fill in a size that was left open, to suit the shape and any hidden picture."""
    ink = shape_ink(shape, purpose.reads_letters)
    natural_size = _natural_size(shape, ink, _read_photograph(shape))
    return with_size(options, shape, ink, natural_size, purpose.hidden)


def shape_ink(shape: ShapeOptions, has_route: bool) -> Ink | None:
    """Read the artwork, words or mask that give the maze its shape, if there are any."""
    if shape.artwork:
        from mazesmith.shapes.artwork.drawings import read_artwork

        return read_artwork(shape.artwork, shape.encoding).ink
    if shape.text:
        from mazesmith.shapes.masks.lettering import text_ink

        usual_lettering = "bold" if has_route and not shape.invert else "plain"
        is_bold = (shape.lettering or usual_lettering) == "bold"
        return text_ink(shape.text, shape.font, shape.invert, is_bold)
    if shape.mask:
        return read_mask(shape.mask, shape.invert, shape.encoding, shape.fill)
    return None


def _read_photograph(shape: ShapeOptions) -> "Photograph | None":
    if not shape.shade:
        return None
    from mazesmith.shapes.artwork.photographs import photograph

    return photograph(shape.shade, shape.encoding)


def _natural_size(
    shape: ShapeOptions, ink: Ink | None, photo: "Photograph | None"
) -> tuple[float, float] | None:
    """Return the width and height, in cell sizes, that suit the shape. None if any would do."""
    size = None
    if ink:
        size = ink.natural_size
    elif shape.outline:
        size = outlines.natural_size(shape.outline)
    if photo:
        return photo.natural_size(size)
    return size


def _most_cells(shape: ShapeOptions) -> int:
    if shape.shade:
        return limits.SHADED_CELLS
    if shape.artwork:
        return limits.CLIPPED_CELLS
    return limits.FLAT_CELLS
