"""The steps from the options for a layout and its shape to the layout itself."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.core.randomness import Rng
from mazesmith.shapes import likeness
from mazesmith.shapes.masks import cut
from mazesmith.shapes.masks.hidden import Hidden, hidden_cells, nearest_cells
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.room import with_room
from mazesmith.shapes.uncut import uncut_layout, with_size

if TYPE_CHECKING:
    from shapely import Geometry

    from mazesmith.shapes.artwork.photographs import Photograph

_FEWEST_FOR_SMOOTH = 10  # cells. Fewer have too few corners to follow a shape.
_THINNEST_TO_CLIP = 1.3  # cells across the lines of a mask. Thinner ones are widened instead.
_THINNEST_LONG_LINE = 2.0  # for letters or a large mask, whose cut cells would fall apart
_MOST_GIVEN_UP = 0.08  # the share of an exact shape that may be left empty, such as a thin tail
_RAGGED_WORTH = 0.75  # of a square cell, for drawing a letter in whole cells of another kind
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
    hidden: Hidden | None = None
    is_lost: bool = False  # the cells are too few to show their shape
    cells_in_a_stroke: float = math.inf  # of the letters, if its shape is words


class Purpose(NamedTuple):
    """What the carving will ask of the layout."""

    is_woven: bool = False
    reads_letters: bool = False  # the way passes them in order, so they are bridged in order
    hidden: Ink | None = None  # a picture that the solution draws
    needs_every_wall: bool = False  # to wind through given cells, or to follow a bias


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
    options = natural_options(options, shape, purpose)
    with limits.at_most(_most_cells(shape)):
        whole, outline = uncut_layout(options, shape, rng)

    # 3. Cut it to shape, through the cells or between them, and clear any room or plaque.
    clipped, is_lost = None, False
    if _is_clipped(whole, shape, ink, outline, purpose):
        clipped = _clip_if_it_holds(whole, shape, ink, purpose)
    if clipped:
        layout, notes, letters = clipped
    else:
        layout, notes, letters = _keep_whole_cells(whole, shape, ink, outline, purpose)
        is_lost = _has_lost_its_shape(layout, whole, ink, outline)
    if is_lost:
        exact = shape.changed(border="exact")
        may_be_exact = shape != exact and _is_clipped(whole, exact, ink, outline, purpose)
        notes += (likeness.lost_note(ink.name if ink else f"the {outline}", may_be_exact),)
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
        if not clipped and not layout.is_rectilinear:
            in_a_stroke *= _RAGGED_WORTH
    return Built(layout, options, notes, letters, hidden, is_lost, in_a_stroke)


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


def _is_clipped(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, outline: str | None, purpose: Purpose
) -> bool:
    """Tell whether the cells are to be clipped, so that the border is exactly the shape's."""
    if shape.artwork:
        return True
    if shape.border == "stepped" or whole.period or purpose.is_woven or not (ink or outline):
        return False
    if whole.cells > limits.CLIPPED_CELLS:
        return False
    if ink and ink.region and shape.border != "exact":
        return True
    if ink:
        is_long = ink.is_lettering or whole.cells > likeness.MOST_CELLS_JUDGED
        thinnest = _THINNEST_LONG_LINE if is_long else _THINNEST_TO_CLIP
        if ink.is_a_grid or ink.stroke * cut.placement(whole, ink)[0] < thinnest:
            return False
    # A vortex's cells would leave a ragged edge, and any cells would blur a picture's details.
    if whole.whirled or (outline and outlines.is_detailed(outline) and not shape.border):
        return True
    # Pulling the border smooth would bend a round layout's arcs.
    return shape.border == "exact" or (shape.border == "smooth" and whole.ringed)


def _clip_if_it_holds(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, purpose: Purpose
) -> _Shaped | None:
    """Clip the cells, or return None if they are too few or too thin and whole ones will do."""
    from mazesmith.shapes.clipping import FallsApartError

    try:
        return _clip_cells(whole, shape, ink, purpose)
    except FallsApartError:
        if shape.mask or not _must_be_clipped(shape):
            return None
        raise
    except TooFewCellsError:
        if _must_be_clipped(shape):
            raise
        return None


def _must_be_clipped(shape: ShapeOptions) -> bool:
    """Tell whether whole cells won't do. They do for an outline or a mask of no given border."""
    return bool(shape.border or not (shape.outline or shape.mask))


def _clip_cells(whole: Layout, shape: ShapeOptions, ink: Ink | None, purpose: Purpose) -> _Shaped:
    """Clip the cells to the ink or the outline, and put any artwork about them."""
    import shapely

    from mazesmith.shapes.clipping import Terms, cells_near, clipped, in_one_region

    if ink:
        scale, shift = cut.placement(whole, ink)
        cut.check_legible(ink, 1 / scale)
        region, name = placed(ink.region or _traced(ink), scale, shift), ink.name
    else:
        region = shapely.Polygon(outlines.fitted(str(shape.outline), whole))
        name = f"the {shape.outline}"
    if shape.islands == "largest":
        region = max(shapely.get_parts(region), key=lambda part: part.area)

    terms = Terms()
    if shape.border == "exact":
        most_given_up = 0 if shape.text else round(_MOST_GIVEN_UP * region.area)
        terms = Terms.for_an_object(cells_near(whole, region.convex_hull), most_given_up)
    region, island_links = in_one_region(region, terms)
    result = None
    if region.area > _LEAST_REGION:
        result = clipped(cells_near(whole, region), region, terms)
    if result is None:
        raise TooFewCellsError.about(
            "The cells are too few for a maze in {}. Give more (--grid, --rings).", name
        )
    layout, neck_links = result

    if shape.artwork:
        from mazesmith.shapes.artwork.doors import with_artwork
        from mazesmith.shapes.artwork.drawings import read_artwork

        artwork = read_artwork(shape.artwork, shape.encoding).artwork.placed(scale, shift)
        layout = with_artwork(layout, artwork, island_links.union(neck_links))
    if shape.room:
        layout = with_room(layout, shape.room)
    if not ink:
        return _Shaped(layout)
    return _Shaped(layout, ink.notes, _letters(whole, ink, purpose))


@lru_cache(maxsize=1)  # a planner tries the same ink on many grids
def _traced(ink: Ink) -> "Geometry":
    from mazesmith.shapes.artwork.tracing import traced

    return traced(ink.pixels)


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
        shaped = _keep_within_outline(whole, outline, inset)
    else:
        shaped = _Shaped(whole)

    if shape.room:
        shaped = shaped._replace(layout=with_room(shaped.layout, shape.room))
    if not is_smooth:
        return shaped
    if shaped.layout.cells < _FEWEST_FOR_SMOOTH:
        return shaped

    from mazesmith.shapes.outlines.smooth_border import smoothed

    edge = cut.edge_on(whole, ink) if ink else outlines.edge_on(whole, str(outline))
    return shaped._replace(layout=smoothed(shaped.layout, edge))


def _keep_within_outline(whole: Layout, outline: str, inset: float) -> _Shaped:
    inside = outlines.cells_within(whole, outlines.fitted(outline, whole), inset)
    return _Shaped(keep_cells(whole, largest_piece(whole.graph, inside)))


def _has_lost_its_shape(
    layout: Layout, whole: Layout, ink: Ink | None, outline: str | None
) -> bool:
    """Tell whether whole cells fail to show the shape. Words have a stricter test of their own."""
    if layout.cells > likeness.MOST_CELLS_JUDGED:
        return False
    if ink:
        is_exempt = ink.is_lettering or ink.pixels.all() or _is_cell_for_cell(whole, ink)
        return not is_exempt and cut.has_lost_its_shape(layout, whole, ink)
    if not outline:
        return False
    import shapely

    polygon = shapely.Polygon(outlines.fitted(outline, whole))

    def is_inside(points: Floats) -> Flags:
        return np.asarray(shapely.contains_xy(polygon, *points.T))

    return likeness.is_lost(layout, is_inside, np.reshape(polygon.bounds, (2, 2)))


def _is_cell_for_cell(whole: Layout, ink: Ink) -> bool:
    """Tell whether a text grid has about a cell for each of its characters, or more."""
    return ink.is_a_grid and cut.placement(whole, ink)[0] > 0.9


def _letters(whole: Layout, ink: Ink, purpose: Purpose) -> Ints | None:
    """Return each cell's nearest letter, if the way is to pass the letters in order."""
    if purpose.reads_letters and ink.letters:
        return cut.letters_on(whole, ink)
    return None


def _has_smooth_border(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, purpose: Purpose
) -> bool:
    """Return whether the border is to be smooth. A picture's is by default, where it can be."""
    if shape.border == "smooth" and ink and ink.is_a_grid:
        raise OptionError.about("--border=smooth can't be used on a text grid. Leave it out.")
    if whole.ringed or whole.whirled or whole.period or purpose.is_woven:
        return False
    if shape.border:
        return shape.border == "smooth"
    return shape.outline in SUBJECTS
