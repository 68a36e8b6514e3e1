"""Judging whether a ball rolls through a layout's cells, whichever walls are opened."""

from mazesmith.core.geometry.ways import passes_every_way
from mazesmith.core.layout import Layout
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import GridTiling

# Cells of no given size grow in steps until the ball rolls, and may overshoot by this factor.
OVERSHOOT = 1.04

_MOST_ACROSS = 100  # cells: more make a toy that nobody would finish, and are slow to prove
_FOR_ROUNDING = 1.005
_CAUGHT = 0.97  # the roominess of cells whose openings are wide enough, but not their corners


def roominess_for_a_ball(layout: Layout, cell: float, wall: float, ball: float) -> float:
    """Return the size of the cells, in mm, over the size that the ball needs."""
    from mazesmith.export.geometry.balls import play

    plan = layout.plan
    narrowest = plan.narrowest((1, 1))
    if layout.repeats:  # it must also fall through the middle of any cell
        narrowest = min(narrowest, float(plan.clearances().min()))
    room = cell * narrowest / (wall + ball + play(ball))
    if room < 1:
        return room
    radius = _FOR_ROUNDING * (wall + ball + play(ball) / 2) / 2 / cell
    return room if passes_every_way(plan, radius) else _CAUGHT


def most_across(recipe: MazeRecipe, width: float, wall: float, ball: float) -> float:
    """Return as many cell sizes as could possibly fit in this width, at which a search begins."""
    from mazesmith.export.geometry.balls import play

    tiling = recipe.cells.tiling
    narrowest = tiling.narrowest if tiling else 1.0
    across = width * narrowest / (wall + ball + play(ball))
    if recipe.shape.is_cut and not isinstance(tiling, GridTiling):
        across *= 1.4  # a shape is narrower than the rings that it is cut from
    return min(max(across + 1, 2), _MOST_ACROSS)
