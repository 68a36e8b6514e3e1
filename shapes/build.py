"""The steps from the options for a layout and its shape to the layout itself."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.randomness import Rng
from mazesmith.shapes.masks import cut
from mazesmith.shapes.masks.hidden import hidden_cells, nearest_cells
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.outlines.animals import ANIMALS
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.room import with_room
from mazesmith.shapes.uncut import uncut_layout, with_size

if TYPE_CHECKING:
    from mazesmith.shapes.artwork.photographs import Photograph

_FEWEST_FOR_SMOOTH = 10  # cells. Fewer have too few corners to follow a shape.
_FEWEST_FOR_A_PUZZLE = 25  # cells. Fewer in a clipped shape bring a note.
_FEWEST_FOR_A_LIKENESS = 30  # cells, with which a smooth border shows even a narrow outline
_LEAST_REGION = 2  # cell areas. A region that is no larger can't hold a start and a goal.
# Cell sizes. Under a smooth border, cells are kept this far inside the shape, so that pulling the
# border onto its edge makes most of them larger and not smaller.
_SMOOTH_INSET = 0.2


class Built(NamedTuple):
    """A finished layout, with what was settled in building it."""

    layout: Layout
    options: LayoutOptions  # with the size filled in
    notes: tuple[str, ...]
    letters: Ints | None = None  # each cell's letter in reading order, or -1
    inked: Flags | None = None  # the cells of the hidden picture


class Purpose(NamedTuple):
    """What the carving will ask of the layout."""

    is_woven: bool = False
    reads_letters: bool = False  # the way passes them in order, so they are bridged in order
    hidden: Ink | None = None  # a picture that the solution draws


class _Shaped(NamedTuple):
    """A layout that has been cut to its shape."""

    layout: Layout
    notes: tuple[str, ...] = ()
    letters: Ints | None = None  # as in `Built`, but for each cell of the uncut layout


def build_layout(options: LayoutOptions, shape: ShapeOptions, rng: Rng, purpose: Purpose) -> Built:
    """Build the layout that the options describe. Its graph is in one piece."""
    # 1. Read the pictures or words that give it a shape or shade it.
    ink = shape_ink(shape, purpose.reads_letters)
    photo = _read_photograph(shape)

    # 2. Choose any size that was left open, and tile a whole rectangle or disc.
    options = with_size(options, shape, ink, _natural_size(shape, ink, photo), purpose.hidden)
    with limits.at_most(_most_cells(shape)):
        whole, outline = uncut_layout(options, shape, rng)

    # 3. Cut it to shape, through the cells or between them, and clear any room.
    if ink and _can_clip(whole, shape, ink, purpose):
        layout, notes, letters = _clip_cells(whole, shape, ink, purpose)
    else:
        layout, notes, letters = _keep_whole_cells(whole, shape, ink, outline, purpose)

    # 4. Lay over its cells what they carry: letters, tones and a hidden picture.
    if letters is not None:
        letters = letters[nearest_cells(whole, layout.centres)]
    if photo:
        layout, photo_notes = photo.laid_over(layout)
        notes += photo_notes
    inked = None
    if purpose.hidden:
        inked = hidden_cells(layout, purpose.hidden)
        notes += purpose.hidden.notes
    return Built(layout, options, notes, letters, inked)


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


def ink_of(
    text: str | None, file: Path | None, font: Path | None, invert: bool, encoding: str | None
) -> Ink | None:
    """Read the words or the file that a solution is to draw, if there are any."""
    if text:
        from mazesmith.shapes.masks.lettering import text_ink

        return text_ink(text, font, invert)
    if file:
        return read_mask(file, invert, encoding)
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


def _can_clip(whole: Layout, shape: ShapeOptions, ink: Ink, purpose: Purpose) -> bool:
    """Return whether the cells are to be clipped, so that the border is exactly the shape's."""
    if not ink.region or shape.border == "stepped" or whole.period or purpose.is_woven:
        return False
    return bool(shape.artwork) or whole.cells <= limits.CLIPPED_CELLS


def _clip_cells(whole: Layout, shape: ShapeOptions, ink: Ink, purpose: Purpose) -> _Shaped:
    """Clip the cells to the ink's region, and put any artwork about them."""
    from mazesmith.shapes.clipping import clipped, in_one_region

    scale, shift = cut.placement(whole, ink)
    cut.check_legible(ink, 1 / scale)
    region, island_links = in_one_region(placed(ink.region, scale, shift))
    result = clipped(whole, region) if region.area > _LEAST_REGION else None
    if result is None:
        raise OptionError.about(
            "The cells are too few for a maze in {}. Give more or smaller cells (--grid, --rings, "
            "--cell-size).",
            ink.name,
        )
    layout, neck_links = result
    too_few = Message("Only {} cells fit in {}. Give more or smaller ones.", layout.cells, ink.name)

    if shape.artwork:
        from mazesmith.shapes.artwork.drawings import read_artwork, with_artwork

        artwork = read_artwork(shape.artwork, shape.encoding).artwork.placed(scale, shift)
        layout = with_artwork(layout, artwork, island_links.union(neck_links))
    if shape.room:
        layout = with_room(layout, shape.room)
    notes = ink.notes
    if layout.cells < _FEWEST_FOR_A_PUZZLE:
        notes += (too_few,)
    return _Shaped(layout, notes, _letters(whole, ink, purpose))


def _keep_whole_cells(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, outline: str | None, purpose: Purpose
) -> _Shaped:
    """Keep the cells that lie in the ink or the outline, and perhaps pull their border smooth."""
    is_smooth = _has_smooth_border(whole, shape, ink, purpose)
    inset = _SMOOTH_INSET if is_smooth else 0.0
    if ink:
        only_largest = shape.islands == "largest"
        letters = _letters(whole, ink, purpose)
        kept, notes, letters = cut.cells_under(whole, ink, only_largest, inset, letters)
        shaped = _Shaped(keep_cells(whole, kept), notes, letters)
    elif outline:
        shaped = _keep_within_outline(whole, outline, inset, is_smooth)
    else:
        shaped = _Shaped(whole)

    if shape.room:
        shaped = shaped._replace(layout=with_room(shaped.layout, shape.room))
    if not is_smooth:
        return shaped
    if shaped.layout.cells < _FEWEST_FOR_SMOOTH:
        note = "So few cells can't follow the shape, and the border stays stepped."
        return shaped._replace(notes=(*shaped.notes, note))

    from mazesmith.shapes.outlines.smooth_border import smoothed

    edge = cut.edge_on(whole, ink) if ink else outlines.edge_on(whole, str(outline))
    return shaped._replace(layout=smoothed(shaped.layout, edge))


def _keep_within_outline(whole: Layout, outline: str, inset: float, is_smooth: bool) -> _Shaped:
    corners = outlines.fitted(outline, whole)
    inside = outlines.cells_within(whole, corners, inset)
    layout = keep_cells(whole, largest_piece(whole.graph, inside))
    is_narrow = outlines.usual_width(corners) < cut.FEWEST_ACROSS
    border_shows_it = is_smooth and layout.cells >= _FEWEST_FOR_A_LIKENESS
    if is_narrow and not border_shows_it:
        return _Shaped(layout, (cut.lost_note(f"the {outline}"),))
    return _Shaped(layout)


def _letters(whole: Layout, ink: Ink, purpose: Purpose) -> Ints | None:
    """Return each cell's nearest letter, if the way is to pass the letters in order."""
    if purpose.reads_letters and ink.letters:
        return cut.letters_on(whole, ink)
    return None


def _has_smooth_border(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, purpose: Purpose
) -> bool:
    """Return whether the border is to be smooth. An animal's is by default, where it can be."""
    obstacle = _obstacle_to_smoothing(whole, ink, purpose)
    if shape.border == "smooth" and obstacle:
        raise OptionError.about(f"--border=smooth can't be used on {obstacle}. Leave it out.")
    if shape.border:
        return shape.border == "smooth"
    return shape.outline in ANIMALS and not obstacle


def _obstacle_to_smoothing(whole: Layout, ink: Ink | None, purpose: Purpose) -> str | None:
    """Name what keeps the border from being smooth, if anything does."""
    if whole.ringed:
        return "a round layout"
    if whole.period:
        return "a maze that wraps"
    if purpose.is_woven:
        return "a woven maze"
    if ink and ink.given_scale == 1:
        return "a text grid"
    return None
