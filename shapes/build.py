"""From layout options to a layout: sizing it, wrapping it and cutting it to shape."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import pieces
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.pictures.artwork import placed
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import wrapped
from mazesmith.shapes.masks.cut import (
    FEWEST_ACROSS,
    cells_under,
    check_legible,
    edge_on,
    letters_on,
    lost_note,
    onto,
)
from mazesmith.shapes.masks.hidden import hidden_cells, nearest_cells, room_for
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.outlines.animals import ANIMALS
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.room import with_room
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import Grid, GridTiling, RoundTiling

_DEFAULT_SIZE = (20.0, 20.0)
_DEFAULT_RINGS = 10
_IN_A_SHAPE = 1.3  # times the room for a hidden picture, which must keep within the edge
_FEWEST_FOR_SMOOTH, _FEWEST_FOR_A_PUZZLE = 10, 25
_INSET = 0.2  # under a smooth border, cells are kept this far inside, so that most of them grow


class Built(NamedTuple):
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


def build_layout(options: LayoutOptions, shape: ShapeOptions, rng: Rng, purpose: Purpose) -> Built:
    ink, photo = shape_ink(shape, purpose.reads_letters), None
    size = ink.natural_size if ink else shape.outline and outlines.natural_size(shape.outline)
    most = limits.CLIPPED_CELLS if shape.artwork else limits.FLAT_CELLS
    if shape.shade:
        from mazesmith.shapes.artwork import photographs

        (photo, notes), most = (
            photographs.photograph(shape.shade, shape.encoding),
            limits.SHADED_CELLS,
        )
        size = photographs.natural_size(size or photo.size)
    with limits.at_most(most):
        whole, options, outline = _whole_layout(
            options, shape, ink, size or None, purpose.hidden, rng
        )
    is_exact = ink and ink.region and shape.border != "stepped"
    is_exact = is_exact and (shape.artwork or whole.cells <= limits.CLIPPED_CELLS)
    if ink and is_exact and not (whole.period or purpose.is_woven):
        built = _clipped(whole, options, shape, ink, purpose)
    else:
        built = _cut(whole, options, shape, ink, outline, purpose)
    if photo:
        layout, more = photographs.with_tone(built.layout, photo)
        built = built._replace(layout=layout, notes=(*built.notes, *notes, *more))
    if purpose.hidden:
        inked = hidden_cells(built.layout, purpose.hidden)
        built = built._replace(inked=inked, notes=built.notes + purpose.hidden.notes)
    return built


def _clipped(
    whole: Layout, options: LayoutOptions, shape: ShapeOptions, ink: Ink, purpose: Purpose
) -> Built:
    """With a border that is exactly the ink's region."""
    from mazesmith.shapes.clipping import clipped, in_one_region

    scale, shift = onto(whole, ink)
    check_legible(ink, 1 / scale)
    region, links = in_one_region(placed(ink.region, scale, shift))
    if (cut := clipped(whole, region) if region.area > 2 else None) is None:
        raise OptionError.about(
            "The cells are too few for a maze in {}. Give more or smaller cells (--grid, --rings, "
            "--cell-size).",
            ink.name,
        )
    layout, links = cut[0], links.union(cut[1])
    notes = (
        Message("Only {} cells fit in {}. Give more or smaller ones.", layout.cells, ink.name),
    )
    if shape.artwork:
        from mazesmith.shapes.artwork.drawings import read_artwork, with_artwork

        artwork = read_artwork(shape.artwork, shape.encoding).artwork
        layout = with_artwork(layout, artwork.placed(scale, shift), links)
    layout = with_room(layout, shape.room) if shape.room else layout
    letters = None
    if purpose.reads_letters and ink.letters:
        letters = letters_on(whole, ink)[nearest_cells(whole, layout.centres)]
    return Built(
        layout, options, ink.notes + notes * (layout.cells < _FEWEST_FOR_A_PUZZLE), letters
    )


def _cut(
    whole: Layout,
    options: LayoutOptions,
    shape: ShapeOptions,
    ink: Ink | None,
    outline: str | None,
    purpose: Purpose,
) -> Built:
    """Keep whole cells, and perhaps pull their border smooth."""
    layout, notes, letters = whole, tuple[str, ...](), None
    is_smooth = _is_smooth(shape, whole, ink, purpose.is_woven)
    inset = _INSET if is_smooth else 0.0
    if ink:
        letters = letters_on(whole, ink) if purpose.reads_letters and ink.letters else None
        kept, notes, letters = cells_under(whole, ink, shape.islands == "largest", inset, letters)
        layout = keep_cells(whole, kept)
    elif outline:
        kept = outlines.cells_within(whole, corners := outlines.fitted(outline, whole), inset)
        layout = keep_cells(whole, largest_piece(whole.graph, kept))
        if outlines.usual_width(corners) < FEWEST_ACROSS and not (
            is_smooth and layout.cells >= 3 * _FEWEST_FOR_SMOOTH
        ):
            notes = (lost_note(f"the {outline}"),)
    if shape.room:
        layout = with_room(layout, shape.room)
    if is_smooth and layout.cells < _FEWEST_FOR_SMOOTH:
        notes += ("So few cells can't follow the shape, and the border stays stepped.",)
    elif is_smooth:
        from mazesmith.shapes.outlines.smooth_border import smoothed

        edge = edge_on(whole, ink) if ink else outlines.edge_on(whole, str(outline))
        layout = smoothed(layout, edge)
    if letters is not None:
        letters = letters[nearest_cells(whole, layout.centres)]
    return Built(layout, options, notes, letters)


def _whole_layout(
    options: LayoutOptions,
    shape: ShapeOptions,
    ink: Ink | None,
    size: tuple[float, float] | None,
    hidden: Ink | None,
    rng: Rng,
) -> tuple[Layout, LayoutOptions, str | None]:
    """Build the uncut layout. Returns it, the sized options, and any outline left to cut."""
    outline = shape.outline
    if isinstance(options.layout, Layout):
        return options.layout, options, outline
    if isinstance(tiling := LAYOUTS[options.layout], RoundTiling):
        rings = round(min(size) / 2) if shape.shade and size else _natural_rings(ink, outline)
        if hidden:
            rings = max(rings, round(math.hypot(*room_for(hidden)) / 2 * _IN_A_SHAPE**shape.is_cut))
        options = replace(options, rings=options.rings or rings)
        return _build_round(tiling, options), options, outline
    if hidden and size:
        grown = max(1, *(_IN_A_SHAPE * np.divide(room_for(hidden), size)))
        size = size[0] * grown, size[1] * grown
    elif hidden:
        size = room_for(hidden)
    columns, rows = options.grid or tiling.grid_for(*size or _DEFAULT_SIZE, options.wrap)
    limits.check_cells(columns * rows, tiling.most_cells, Message("Give a smaller --grid."))
    options, grid = replace(options, grid=(columns, rows)), Grid(columns, rows, options.wrap, rng)
    is_stepped = not grid.wrap and shape.border != "smooth"
    if outline and is_stepped and (exact := tiling.exact_outline(outline, grid)):
        return exact, options, None
    return _build_grid(tiling, str(options.layout), grid), options, outline


def _is_smooth(shape: ShapeOptions, whole: Layout, ink: Ink | None, is_woven: bool) -> bool:
    obstacles = {
        "a round layout": whole.ringed,
        "a maze that wraps": whole.period,
        "a woven maze": is_woven,
        "a text grid": ink and ink.given_scale == 1,
    }
    obstacle = next((name for name, is_met in obstacles.items() if is_met), None)
    if obstacle and shape.border == "smooth":
        raise OptionError.about(f"--border=smooth can't be used on {obstacle}. Leave it out.")
    return shape.border == "smooth" or (shape.outline in ANIMALS and not (shape.border or obstacle))


def shape_ink(shape: ShapeOptions, has_route: bool) -> Ink | None:
    if shape.artwork:
        from mazesmith.shapes.artwork.drawings import read_artwork

        return read_artwork(shape.artwork, shape.encoding).ink
    if shape.text:
        from mazesmith.shapes.masks.lettering import text_ink

        is_bold = shape.lettering == "bold" or (
            has_route and not shape.lettering and not shape.invert
        )
        return text_ink(shape.text, shape.font, shape.invert, is_bold)
    return read_mask(shape.mask, shape.invert, shape.encoding, shape.fill) if shape.mask else None


def ink_of(
    text: str | None, file: Path | None, font: Path | None, invert: bool, encoding: str | None
) -> Ink | None:
    if text:
        from mazesmith.shapes.masks.lettering import text_ink

        return text_ink(text, font, invert)
    return read_mask(file, invert, encoding) if file else None


def _natural_rings(ink: Ink | None, outline: str | None) -> int:
    if ink:
        return round(ink.radius * ink.natural_scale) + 1
    return round(outlines.natural_radius(outline)) if outline else _DEFAULT_RINGS


def _build_round(tiling: RoundTiling, options: LayoutOptions) -> Layout:
    extras = options.round_sizes
    fewer = listed(map(Named, ("rings", *extras)))
    cells = tiling.cells(options.rings, **extras)
    limits.check_cells(cells, limits.FLAT_CELLS, Message("Give fewer {}.", fewer))
    return tiling.build(options.rings, **extras)


def _build_grid(tiling: GridTiling, name: str, grid: Grid) -> Layout:
    if grid.wrap:
        _check_wrap(name, grid.columns, grid.rows, tiling.wrap_step or 1)
    layout = tiling.build(grid)
    if grid.wrap:
        layout = wrapped(layout, grid.columns * tiling.pitch[0])
    # Generators rely on a graph that is in one piece.
    may_fall_apart = grid.columns == 1 or len(layout.sealed)
    if not may_fall_apart or not pieces(layout.cells, layout.graph.edges).any():
        return layout
    if grid.columns == 1:
        raise OptionError.about(
            f"--grid=1x{grid.rows}: in a single column, {name} cells don't all share a wall. "
            f"The nearest grid that works is 2x{grid.rows}."
        )
    # An irregular cell may happen to have only walls that are too short to open.
    return keep_cells(layout, largest_piece(layout.graph, np.ones(layout.cells, np.bool_)))


def _check_wrap(name: str, columns: int, rows: int, step: int) -> None:
    if columns < 2 or columns % step:
        fewer = columns - columns % step
        nearest = " or ".join(f"{count}x{rows}" for count in (fewer, fewer + step) if count > 1)
        need = f"a multiple of {step} columns" if step > 1 else "at least 2 columns"
        raise OptionError.about(
            f"--grid={columns}x{rows}: to wrap, the {name} layout needs {need}. Use {nearest}."
        )
