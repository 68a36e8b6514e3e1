"""Sizing and building a layout before it is cut to shape: a whole rectangle or disc of cells."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import cross
from mazesmith.core.graph import pieces
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import wrapped
from mazesmith.shapes.masks.hidden import room_for
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.islands import largest_piece
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.regroup import keep_cells
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import Grid, GridTiling, RoundTiling

Size = tuple[float, float]  # width and height, in cell sizes

_DEFAULT_SIZE = (20.0, 20.0)
_DEFAULT_RINGS = 10
_MOST_CELLS_TESTED = 2_000
# A hidden picture must keep within a shape's edge, so it gets this many times its usual room.
_ROOM_IN_A_SHAPE = 1.3


def with_size(
    options: LayoutOptions,
    shape: ShapeOptions,
    ink: Ink | None,
    natural_size: Size | None,
    hidden: Ink | None,
) -> LayoutOptions:
    """Fill in a missing grid or number of rings, to suit the shape and any hidden picture."""
    if isinstance(options.layout, Layout):
        return options
    tiling = LAYOUTS[options.layout]
    if isinstance(tiling, RoundTiling):
        rings = options.rings or _natural_rings(shape, ink, natural_size, hidden)
        return replace(options, rings=rings)
    if options.grid:
        return options
    width, height = _size_to_hold(hidden, natural_size)
    return replace(options, grid=tiling.grid_for(width, height, options.wrap))


def _natural_rings(
    shape: ShapeOptions, ink: Ink | None, natural_size: Size | None, hidden: Ink | None
) -> int:
    if shape.shade and natural_size:
        rings = round(min(natural_size) / 2)
    elif ink:
        rings = round(ink.radius * ink.natural_scale) + 1
    elif shape.outline:
        rings = round(outlines.natural_radius(shape.outline))
    else:
        rings = _DEFAULT_RINGS
    if hidden:
        radius = math.hypot(*room_for(hidden)) / 2
        if shape.is_cut:
            radius *= _ROOM_IN_A_SHAPE
        rings = max(rings, round(radius))
    return rings


def _size_to_hold(hidden: Ink | None, natural_size: Size | None) -> Size:
    """Return the shape's natural size, enlarged until any hidden picture fits in it."""
    if not hidden:
        return natural_size or _DEFAULT_SIZE
    if not natural_size:
        return room_for(hidden)
    shortfalls = _ROOM_IN_A_SHAPE * np.divide(room_for(hidden), natural_size)
    enlargement = max(1, shortfalls.max())
    return natural_size[0] * enlargement, natural_size[1] * enlargement


def uncut_layout(
    options: LayoutOptions, shape: ShapeOptions, rng: Rng
) -> tuple[Layout, str | None]:
    """Build the layout from options that have a size. Return it, and any outline still to cut.

    No outline is left where the tiling can follow it exactly, as triangles can a hexagon.
    """
    if isinstance(options.layout, Layout):
        return options.layout, shape.outline
    tiling = LAYOUTS[options.layout]
    if isinstance(tiling, RoundTiling):
        return _build_round(tiling, options), shape.outline

    assert options.grid
    columns, rows = options.grid
    limits.check_cells(columns * rows, tiling.most_cells, Message("Give a smaller --grid."))
    grid = Grid(columns, rows, options.wrap, rng)
    if shape.outline and not grid.wrap and shape.border != "smooth":
        exact = tiling.exact_outline(shape.outline, grid)
        if exact and (shape.border != "exact" or _is_convex(exact)):
            return exact, None
    return _build_grid(tiling, options.layout, grid), shape.outline


def _is_convex(layout: Layout) -> bool:
    """Tell whether the outer wall has no steps or notches."""
    import shapely

    tails, heads = layout.vertices[layout.walls[layout.boundary].T]
    area = abs(cross(tails, heads).sum()) / 2
    return bool(area > 0.999 * shapely.multipoints(tails).convex_hull.area)


def _build_round(tiling: RoundTiling, options: LayoutOptions) -> Layout:
    sizes = options.round_sizes
    cure = Message("Give fewer {}.", listed(map(Named, ("rings", *sizes))))
    limits.check_cells(tiling.cells(options.rings, **sizes), limits.FLAT_CELLS, cure)
    return tiling.build(options.rings, **sizes)


def _build_grid(tiling: GridTiling, name: str, grid: Grid) -> Layout:
    """Tile the grid and glue its sides if it wraps. Generators rely on its being in one piece."""
    if grid.wrap:
        _check_wrap(name, grid, tiling.wrap_step or 1)
    layout = tiling.build(grid)
    if grid.wrap:
        layout = wrapped(layout, grid.columns * tiling.pitch[0])

    # Large grids are spared the test, unless they are of a kind that is known to fall apart.
    is_in_doubt = grid.columns == 1 or len(layout.sealed) > 0 or layout.cells <= _MOST_CELLS_TESTED
    if not is_in_doubt or not pieces(layout.cells, layout.graph.edges).any():
        return layout
    if grid.columns == 1:
        raise OptionError.about(
            f"--grid=1x{grid.rows}: in a single column, {name} cells don't all share a wall. "
            f"The nearest grid that works is 2x{grid.rows}."
        )
    if not len(layout.sealed):
        raise OptionError(
            f"The cells of the {name} layout don't all share walls. Each must list a corner "
            "wherever a corner of another touches its side."
        )
    # An irregular cell may happen to have only walls that are too short to open.
    return keep_cells(layout, largest_piece(layout.graph, np.ones(layout.cells, np.bool_)))


def _check_wrap(name: str, grid: Grid, step: int) -> None:
    """Refuse a grid whose sides would not meet, and advise the nearest that would."""
    columns, rows = grid.columns, grid.rows
    if columns >= 2 and columns % step == 0:
        return
    fewer = columns - columns % step
    nearest = " or ".join(f"{count}x{rows}" for count in (fewer, fewer + step) if count > 1)
    need = f"a multiple of {step} columns" if step > 1 else "at least 2 columns"
    raise OptionError.about(
        f"--grid={columns}x{rows}: to wrap, the {name} layout needs {need}. Use {nearest}."
    )
