"""Finding the cells of a layout that a mask's ink covers."""

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import graph_of
from mazesmith.core.layout import Layout
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import in_one_piece

# In cells. A line this wide stays joined on every layout, and has room to branch.
_WIDENED_STROKE = 2.4
FEWEST_ACROSS = 2.2  # cells, in the usual width of a shape that can still be made out
_FEW = 60  # cells. A drawing of many thin lines is still plain.
_WORD_SPACE = 4.0  # between the end of a word and its beginning, round a wrap


def cells_under(
    layout: Layout, ink: Ink, only_largest: bool, inset: float, letters: Ints | None
) -> tuple[Flags, tuple[str, ...], Ints | None]:
    """Find the cells under the ink, centred and as large as fits.

    If each cell's nearest letter is given, they are bridged in that order. Returns the cells,
    notes, and the letters with -1 wherever there is none.
    """
    middle, cell = _fit(layout, ink)
    kept, notes = _covered(ink, (layout.centres - middle) * cell + ink.size / 2, cell, inset)
    is_coarse = ink.stroke < FEWEST_ACROSS * cell and kept.sum() < _FEW and not ink.given_scale
    if (kept.all() or (is_coarse and not ink.is_lettering)) and not ink.pixels.all():
        notes += (lost_note(ink.name),)
    graph = layout.graph
    if ink.is_lettering and len(layout.open_seams):
        graph = graph_of(layout.cells, graph.edges[: -len(layout.open_seams)])
    letters = None if letters is None else np.where(kept, letters, -1)
    kept, more_notes = in_one_piece(graph, kept, only_largest, letters)
    return kept, ink.notes + notes + more_notes, letters


def letters_on(layout: Layout, ink: Ink) -> Ints:
    """For each cell, the number of the nearest letter."""
    import shapely

    middle, cell = _fit(layout, ink)
    points = shapely.points((layout.centres - middle) * cell + ink.size / 2)
    outlines = shapely.STRtree([shapely.MultiLineString(it) for it in ink.letters])
    return np.asarray(outlines.nearest(points))


def lost_note(name: str) -> str:
    return f"The shape of {name} is lost in so few cells. Give more, or smaller ones."


def onto(layout: Layout, ink: Ink) -> tuple[float, Floats]:
    """The scale and then the shift that take the ink's pixels to their place on the layout."""
    middle, cell = _fit(layout, ink)
    return 1 / cell, middle - ink.size / 2 / cell


def edge_on(layout: Layout, ink: Ink) -> Floats:
    """Points along the edge of the ink, as it lies over the layout."""
    middle, cell = _fit(layout, ink)
    return (ink.edge - ink.size / 2) / cell + middle


def check_legible(ink: Ink, cell: float) -> None:
    if ink.is_lettering and ink.stroke < cell:
        raise OptionError.about(
            "The cells are too few to read {}. Give more or smaller cells (--grid, --rings, "
            "--cell-size), or fewer letters.",
            ink.name,
        )


def _covered(ink: Ink, points: Floats, cell: float, inset: float) -> tuple[Flags, tuple[str, ...]]:
    coverage = ink.coverage(points, cell)
    check_legible(ink, cell)
    is_thin = ink.stroke < cell and ink.given_scale is None
    if not coverage.any():
        raise OptionError.about(
            "The mask {} covers no cell. Give a larger --grid or --rings.", ink.name
        )
    kept = coverage >= 0.5
    is_sparse = ink.pixels.mean() < 0.3
    if coverage[kept].sum() >= coverage.sum() / 2 and not (is_thin and is_sparse):
        deep = coverage >= 0.5 + inset
        return deep if deep.any() else kept, ()
    note = "The mask's lines are thinner than a cell, so they were widened."
    return ink.coverage(points, _WIDENED_STROKE * cell) > 0, (note,)


def _fit(layout: Layout, ink: Ink) -> tuple[Floats, float]:
    """Fit the ink to the layout. Returns where its middle goes, and a cell's size in pixels."""
    if not layout.ringed:
        low, high = layout.bounds
        room = high - low
        if ink.is_lettering and layout.period:
            room[0] = max(layout.period - _WORD_SPACE, 1)
        return (low + high) / 2, float(np.max(ink.size / room))
    middle = np.zeros(2)
    return middle, ink.radius / float(norms(layout.midpoints(layout.boundary)).min())
