"""Finding the cells of a layout that a mask's ink covers."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import Graph, graph_of
from mazesmith.core.layout import Layout
from mazesmith.shapes.likeness import is_lost
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import in_one_piece

NO_LETTER = -1

# In cells.
_WIDENED_STROKE = 2.4  # a line this wide stays joined on every layout, and has room to branch
_WORD_SPACE = 4.0  # between the end of a word and its beginning, round a wrap

_SPARSE = 0.3  # the share of ink in a picture, under which thin strokes are lines and not a texture


class _Fit(NamedTuple):
    """Where the ink lies on a layout."""

    middle: Floats  # the point of the layout that the ink's middle is on
    cell: float  # the size of a cell, in pixels


def cells_under(
    layout: Layout, ink: Ink, only_largest: bool, inset: float, letters: Ints | None
) -> tuple[Flags, tuple[str, ...], Ints | None]:
    """Find the cells under the ink, centred and as large as fits, and make them one piece.

    If each cell's nearest letter is given, they are bridged in that order. Returns the cells,
    notes, and the letters with NO_LETTER wherever there is no ink.
    """
    fit = _fit(layout, ink)
    check_legible(ink, fit.cell)
    kept, notes = _covered_cells(ink, _centres_in_pixels(layout, ink, fit), fit.cell, inset)
    if letters is not None:
        letters = np.where(kept, letters, NO_LETTER)
    graph = _graph_for_bridges(layout, ink)
    kept, joining_notes = in_one_piece(graph, kept, only_largest, letters, ink.is_lettering)
    return kept, ink.notes + notes + joining_notes, letters


def letters_on(layout: Layout, ink: Ink) -> Ints:
    """Return, for each cell, the number of the nearest letter."""
    import shapely

    points = shapely.points(_centres_in_pixels(layout, ink, _fit(layout, ink)))
    letters = shapely.STRtree([shapely.MultiLineString(contours) for contours in ink.letters])
    return np.asarray(letters.nearest(points))


def has_lost_its_shape(layout: Layout, whole: Layout, ink: Ink) -> bool:
    """Tell whether a layout that was cut from the whole one fails to show the ink."""
    scale, shift = placement(whole, ink)

    def is_ink(points: Floats) -> Flags:
        return np.asarray(ink.coverage((points - shift) / scale, 1) >= 0.5)

    return is_lost(layout, is_ink, np.array([shift, shift + ink.size * scale]))


def placement(layout: Layout, ink: Ink) -> tuple[float, Floats]:
    """Return the scale and then the shift that take the ink's pixels to the layout."""
    middle, cell = _fit(layout, ink)
    return 1 / cell, middle - ink.size / 2 / cell


def edge_on(layout: Layout, ink: Ink) -> Floats:
    """Return points along the edge of the ink, as it lies over the layout."""
    middle, cell = _fit(layout, ink)
    return (ink.edge - ink.size / 2) / cell + middle


def check_legible(ink: Ink, cell: float) -> None:
    """Refuse letters whose strokes are thinner than a cell of so many pixels."""
    if ink.is_lettering and ink.stroke < cell:
        raise TooFewCellsError.about(
            "The cells are too few to read {}. Give more (--grid, --rings), or the words as "
            "--plaque instead of --text.",
            ink.name,
        )


def _fit(layout: Layout, ink: Ink) -> _Fit:
    """Centre the ink on the layout, as large as fits."""
    if layout.ringed:
        radius = float(norms(layout.midpoints(layout.boundary)).min())
        return _Fit(np.zeros(2), ink.radius / radius)
    low, high = layout.bounds
    room = high - low
    if ink.is_lettering and layout.period:
        room[0] = max(layout.period - _WORD_SPACE, 1)
    return _Fit((low + high) / 2, float(np.max(ink.size / room)))


def _centres_in_pixels(layout: Layout, ink: Ink, fit: _Fit) -> Floats:
    return (layout.centres - fit.middle) * fit.cell + ink.size / 2


def _covered_cells(
    ink: Ink, centres: Floats, cell: float, inset: float
) -> tuple[Flags, tuple[str, ...]]:
    """Find the cells that are at least half ink, or else widen its lines. Also return notes."""
    coverage = ink.coverage(centres, cell)
    if not coverage.any():
        raise TooFewCellsError.about(
            "The mask {} covers no cell. Give a larger --grid or --rings.", ink.name
        )
    kept = coverage >= 0.5
    loses_most_ink = coverage[kept].sum() < coverage.sum() / 2
    is_thin = ink.stroke < cell and ink.given_scale is None
    if loses_most_ink or (is_thin and ink.pixels.mean() < _SPARSE):
        note = "The mask's lines are thinner than a cell, so they were widened."
        return ink.coverage(centres, _WIDENED_STROKE * cell) > 0, (note,)
    # Behind a straight edge, a cell that lies `inset` deeper is covered by so much more.
    is_deep = coverage >= 0.5 + inset
    if is_deep.any():
        return is_deep, ()
    return kept, ()


def _graph_for_bridges(layout: Layout, ink: Ink) -> Graph:
    """Return the graph along which pieces are joined. A word's end is not joined to its start."""
    seams = len(layout.open_seams)
    if ink.is_lettering and seams:
        return graph_of(layout.cells, layout.graph.edges[:-seams])
    return layout.graph
