"""The planner of a flat layout that is bent to close on itself: a torus, a cube or a sphere."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core import limits
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Stream, stream
from mazesmith.planning.band import Size, grid_for
from mazesmith.planning.growth import grown_to_a_puzzle
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import has_room_for_choices, must_have_choices
from mazesmith.planning.solids import FEWER_CELLS, solid_plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.surfaces.closed import cube_net, torus
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import Grid

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.surface.options import BentSurface

_FACES = 6


def plan_closed(surface: "BentSurface", recipe: MazeRecipe) -> Plan:
    """Choose a grid that closes up, and glue its sides together."""
    return grown_to_a_puzzle(surface, recipe, lambda larger: _closed_plan(larger, recipe))


def _closed_plan(surface: "BentSurface", recipe: MazeRecipe) -> Plan | None:
    """Plan a surface of just this size, or return None if it holds no puzzle."""
    name = str(recipe.cells.layout)
    lay_out = _on_a_torus if surface.shape == "torus" else _on_six_faces
    layout, grid = lay_out(surface, name, recipe.cells.grid)
    if not recipe.is_sized and not has_room_for_choices(layout):
        return None
    surface.panel().clear_width(layout, surface.scale_for(layout))
    maze = MazePlan.of(recipe.changed(layout=layout, grid=None, wrap=False))
    keywords = {"shape": surface.shape, **maze.keywords, "layout": name, "grid": list(grid)}
    plan = solid_plan(surface, recipe, replace(maze, keywords=keywords), settled=["cell_size"])
    return replace(plan, needs_choices=must_have_choices(recipe))


def _on_a_torus(surface: "BentSurface", name: str, given: Size | None) -> tuple[Layout, Size]:
    """Return a layout that wraps both ways, and its grid."""
    tiling = wrapping_layouts()[name]
    endless = replace(tiling, overhang=(0, 0))
    columns, rows = given or grid_for(surface.panel(), endless, surface.cell_size)
    limits.check_cells(columns * rows, limits.SOLID_CELLS, FEWER_CELLS)

    # Some tilings repeat only after several columns, or two rows.
    step = tiling.wrap_step or 1
    in_whole_repeats = (max(4, columns - columns % step), max(2, rows - rows % 2))
    for size in ((columns, rows), in_whole_repeats):
        if min(size) < 2:
            continue
        flat = tiling.build(Grid(*size, wrap=True, rng=stream(0, Stream.LAYOUT)))
        closed = torus(flat, np.multiply(size, tiling.pitch))
        if closed is None:
            continue
        if given and size != given:
            cure = Cure("grid", f"{size[0]}x{size[1]}")
            raise UnfitError.because("That grid does not close round a torus.", [cure])
        return closed, size
    raise OptionError.about(
        "--layout={} can't close round a torus, since its rows don't repeat.", name
    )


def _on_six_faces(surface: "BentSurface", name: str, given: Size | None) -> tuple[Layout, Size]:
    """Return the net of a cube, and the grid of one face."""
    if not wrapping_layouts()[name].square_cells:
        raise OptionError.about("--layout={} can't cover six faces. Use --layout=square.", name)
    if given and given[0] != given[1]:
        raise OptionError.about(
            f"--grid gives the cells on one face, such as {given[0]}x{given[0]}."
        )
    across = given[0] if given else _cells_across_a_face(surface)
    limits.check_cells(_FACES * across**2, limits.SOLID_CELLS, FEWER_CELLS)
    return cube_net(across), (across, across)


def _cells_across_a_face(surface: "BentSurface") -> int:
    """Return the nearest whole number of cells that still leaves room for their passages."""
    panel = surface.panel()
    cell = surface.cell_size or panel.wall_width + panel.corridor
    across = max(1, math.floor(panel.width / cell + 0.5))
    if across > 1 and panel.width / across < min(cell, panel.least_cell):
        return across - 1
    return across
