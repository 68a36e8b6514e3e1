"""Giving a whole layout its shape: by clipping its cells, or by keeping those within it."""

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
from mazesmith.shapes import likeness
from mazesmith.shapes.masks import cut
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.options import ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.room import with_room

if TYPE_CHECKING:
    from shapely import Geometry


_FEWEST_FOR_SMOOTH = 10  # cells. Fewer have too few corners to follow a shape.
_THINNEST_TO_CLIP = 1.3  # cells across the lines of a mask. Thinner ones are widened instead.
_THINNEST_LONG_LINE = 2.0  # for letters or a large mask, whose cut cells would fall apart
_MOST_GIVEN_UP = 0.08  # the share of an exact shape that may be left empty, such as a thin tail
_LEAST_REGION = 2  # cell areas. A region that is no larger can't hold a start and a goal.
# Cell sizes. Under a smooth border, cells are kept this far inside the shape, so that pulling the
# border onto its edge makes most of them larger and not smaller.
_SMOOTH_INSET = 0.2


class Purpose(NamedTuple):
    """What the carving will ask of the layout."""

    is_woven: bool = False
    reads_letters: bool = False  # the way passes them in order, so they are bridged in order
    hidden: Ink | None = None  # a picture that the solution draws
    needs_every_wall: bool = False  # to wind through given cells, or to follow a bias


class Shaped(NamedTuple):
    """A layout that has been cut to its shape."""

    layout: Layout
    notes: tuple[str, ...] = ()
    letters: Ints | None = None  # for each cell of the uncut layout, its letter in reading order
    is_clipped: bool = False
    is_lost: bool = False  # the cells are too few to show their shape


def cut_to_shape(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, outline: str | None, purpose: Purpose
) -> Shaped:
    """Cut a layout to its ink or its outline, through the cells or between them."""
    if _is_clipped(whole, shape, ink, outline, purpose):
        clipped = _clip_if_it_holds(whole, shape, ink, purpose)
        if clipped:
            return clipped._replace(is_clipped=True)
    shaped = _keep_whole_cells(whole, shape, ink, outline, purpose)
    if not _has_lost_its_shape(shaped.layout, whole, ink, outline):
        return shaped
    exact = shape.changed(border="exact")
    may_be_exact = shape != exact and _is_clipped(whole, exact, ink, outline, purpose)
    note = likeness.lost_note(ink.name if ink else f"the {outline}", may_be_exact)
    return shaped._replace(notes=(*shaped.notes, note), is_lost=True)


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
) -> Shaped | None:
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


def _clip_cells(whole: Layout, shape: ShapeOptions, ink: Ink | None, purpose: Purpose) -> Shaped:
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
        return Shaped(layout)
    return Shaped(layout, ink.notes, _letters(whole, ink, purpose))


@lru_cache(maxsize=1)  # a planner tries the same ink on many grids
def _traced(ink: Ink) -> "Geometry":
    from mazesmith.shapes.artwork.tracing import traced

    return traced(ink.pixels)


def _keep_whole_cells(
    whole: Layout, shape: ShapeOptions, ink: Ink | None, outline: str | None, purpose: Purpose
) -> Shaped:
    """Keep the cells that lie in the ink or the outline, and perhaps pull their border smooth."""
    is_smooth = _has_smooth_border(whole, shape, ink, purpose)
    inset = _SMOOTH_INSET if is_smooth else 0.0
    if ink:
        only_largest = shape.islands == "largest"
        letters = _letters(whole, ink, purpose)
        kept, notes, letters = cut.cells_under(whole, ink, only_largest, inset, letters)
        shaped = Shaped(keep_cells(whole, kept), notes, letters)
    elif outline:
        shaped = _keep_within_outline(whole, outline, inset)
    else:
        shaped = Shaped(whole)

    if shape.room:
        shaped = shaped._replace(layout=with_room(shaped.layout, shape.room))
    if not is_smooth:
        return shaped
    if shaped.layout.cells < _FEWEST_FOR_SMOOTH:
        return shaped

    from mazesmith.shapes.outlines.smooth_border import smoothed

    edge = cut.edge_on(whole, ink) if ink else outlines.edge_on(whole, str(outline))
    return shaped._replace(layout=smoothed(shaped.layout, edge))


def _keep_within_outline(whole: Layout, outline: str, inset: float) -> Shaped:
    inside = outlines.cells_within(whole, outlines.fitted(outline, whole), inset)
    return Shaped(keep_cells(whole, largest_piece(whole.graph, inside)))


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
