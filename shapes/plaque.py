"""Clearing a place for words within a layout, so that the passages go round them.

1. Find the largest box of the words' proportions that leaves a margin of cells all round.
2. Take out the cells that reach into the box.
3. Set the words in the clearing that this leaves.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import TooFewCellsError
from mazesmith.core.errors import OptionError
from mazesmith.core.fonts.glyphs import Font
from mazesmith.core.fonts.lines import best_breaking, breakings, size_in_ems
from mazesmith.core.geometry.plain import cell_polygons
from mazesmith.core.layout import Layout
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.pictures.plaque import Plaque
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.regroup import keep_cells

# Cell sizes of maze between the box and the outer wall. Two rows leave a choice of ways round, and
# one row is taken only where two would make the words small.
_MARGINS = (1.9, 0.95)
_WORTH_A_ROW = 1.5  # the factor by which the narrower margin must enlarge the words

# The most that the words take, as shares of the maze's width and height.
_WIDEST = 0.8
_WIDEST_ROUND_A_BAND = 0.36  # so that they are seen whole from one side
_TALLEST_LINE = 0.24
_TALLEST = 0.5
_TALLEST_ON_A_STRIP = 0.14  # of its width: a long, low maze has little height to take a share of

_AIR = 0.16  # ems between the words and the walls
_HALF_A_WALL = 0.2  # cell sizes, at the thickest
_GRAZING = 0.12  # cell sizes by which the box may reach into a cell that stays
_LEAST_EM = 0.5  # cell sizes
# Words are a speck if they are under both of these shares of the maze's width.
_SPECK_EM = 0.04
_SPECK_WIDTH = 0.12
_AMPLE_CELLS = 1000  # with so many, more would not make room for the words
_SHRINKING = 0.96
_CELLS_KEPT = 0.6  # the least share of all the cells
_CELLS_JOINED = 0.9  # the least share of the cells outside the box that must still be joined
_PLACES_DOWN = (0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3)  # from the middle, as shares of the height


class _Setting(NamedTuple):
    """Words at a size and a place."""

    text: str
    size: Floats  # of their ink, in ems
    em: float  # in cell sizes
    middle: Floats

    @property
    def box(self) -> shapely.Geometry:
        """The rectangle that they need, up to the middle of the walls about them."""
        half = (self.size / 2 + _AIR) * self.em + _HALF_A_WALL
        return shapely.box(*(self.middle - half), *(self.middle + half))


def with_plaque(layout: Layout, text: str, font_file: Path | None) -> Layout:
    """Return the layout with a clearing, and with the words as large as it can hold them."""
    font = Font.open(font_file)
    cells = np.array(cell_polygons(layout))
    floor = shapely.union_all(shapely.buffer(cells, 1e-3, quad_segs=1))
    roomy, tight = (_best_setting(layout, floor, margin, text, font) for margin in _MARGINS)
    setting = tight if tight.em > _WORTH_A_ROW * roomy.em else roomy

    tree = shapely.STRtree(cells)
    width = float(np.ptp(layout.bounds[:, 0]))
    least_em = max(_LEAST_EM, width * min(_SPECK_EM, _SPECK_WIDTH / setting.size[0]))
    while setting.em >= least_em:
        is_cleared = np.zeros(layout.cells, np.bool_)
        is_cleared[tree.query(setting.box.buffer(-_GRAZING), "intersects")] = True
        kept = largest_piece(layout.graph, ~is_cleared) & ~is_cleared
        clearing = shapely.union_all(shapely.buffer(cells[~kept], 1e-3, quad_segs=1))
        is_enclosed = not clearing.intersects(floor.boundary.buffer(_HALF_A_WALL))
        is_whole = kept.sum() >= _CELLS_JOINED * np.sum(~is_cleared)
        if is_enclosed and is_whole and kept.mean() >= _CELLS_KEPT:
            widest = _WIDEST_ROUND_A_BAND * layout.period or np.inf
            letters = _letters(_centred_in(clearing, setting, widest), font)
            return replace(keep_cells(layout, kept), plaque=Plaque(text, letters))
        setting = setting._replace(em=_SHRINKING * setting.em)
    if layout.cells > _AMPLE_CELLS:
        raise OptionError.about(
            "The shape has no room within it for {!r}. Give a fuller one, or fewer letters.",
            text,
        )
    raise TooFewCellsError.about(
        "The cells are too few to go round {!r}. Give more (--grid, --rings), or fewer letters.",
        text,
    )


def _best_setting(
    layout: Layout, floor: shapely.Geometry, margin: float, text: str, font: Font
) -> _Setting:
    """Break the words into the lines that come out largest, within this margin."""
    room = floor.buffer(-margin)
    shapely.prepare(room)
    settings = {
        lines: _largest(layout, room, lines, font)
        for lines in breakings(text, font, at_hyphens=True)
    }
    return settings[best_breaking((lines, settings[lines].em) for lines in settings)]


def _largest(layout: Layout, room: shapely.Geometry, text: str, font: Font) -> _Setting:
    """Shrink the words until they fit the room, as near its middle as they can. Else em is 0."""
    size = size_in_ems(text, font)
    if room.is_empty:
        return _Setting(text, size, 0, np.zeros(2))
    width, height = np.ptp(layout.bounds, axis=0)
    widest = _WIDEST_ROUND_A_BAND * layout.period if layout.period else _WIDEST * width
    tallest = min(_TALLEST_LINE * len(text.splitlines()), _TALLEST) * height
    em = float(min(widest / size[0], max(tallest, _TALLEST_ON_A_STRIP * width) / size[1]))

    centroid = shapely.get_coordinates(room.centroid)[0]
    middles = [centroid + (0, share * height) for share in _PLACES_DOWN]
    middles.append(shapely.get_coordinates(shapely.maximum_inscribed_circle(room))[0])
    while em >= _LEAST_EM:
        for middle in middles:
            setting = _Setting(text, size, em, middle)
            if room.covers(setting.box):
                return setting
        em *= _SHRINKING
    return _Setting(text, size, 0, centroid)


def _centred_in(clearing: shapely.Geometry, setting: _Setting, widest: float) -> _Setting:
    """Move the words to the middle of the clearing, and make them as large as it holds."""
    middle = np.reshape(clearing.bounds, (2, 2)).mean(axis=0)
    centred = setting._replace(middle=middle, em=min(2 * setting.em, widest / setting.size[0]))
    while centred.em > _SHRINKING**3 * setting.em:
        if clearing.covers(centred.box):
            return centred
        centred = centred._replace(em=_SHRINKING * centred.em)
    return setting


def _letters(setting: _Setting, font: Font) -> shapely.Geometry:
    """Return the words as polygons, where they lie on the layout."""
    # A font's contours may overlap, and are filled by the non-zero rule, which shapely lacks.
    rings = CrossSection.non_zero(font.contours(setting.text)).to_polygons()
    closed = [np.vstack((ring, ring[:1])) for ring in rings]
    letters = shapely.build_area(shapely.MultiLineString(closed))
    middle = np.reshape(letters.bounds, (2, 2)).mean(axis=0)
    return placed(letters, setting.em, setting.middle - setting.em * middle)
