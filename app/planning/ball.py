"""The size of cell that a ball rolls through, whichever walls are opened."""

from mazesmith.core.geometry.ways import least_way_clearance
from mazesmith.core.layout import Layout
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import GridTiling

_MOST_ACROSS = 100  # cells: more make a toy that nobody would finish, and are slow to prove
_FOR_ROUNDING = 1.005


def ball_cell(layout: Layout, wall: float, ball: float) -> float:
    """Return a cell size in mm at which the ball is sure to get everywhere."""
    from mazesmith.export.geometry.balls import play

    plan = layout.plan
    narrowest = plan.narrowest((1, 1))
    if layout.repeats:  # it must also fall through the middle of any cell
        narrowest = min(narrowest, float(plan.clearances().min()))
    through_openings = (wall + ball + play(ball)) / narrowest
    past_corners = (wall + ball + play(ball) / 2) / (2 * least_way_clearance(plan))
    return max(through_openings, _FOR_ROUNDING * past_corners)


def most_across(recipe: MazeRecipe, width: float, wall: float, ball: float) -> float:
    """Return as many cell sizes as could possibly fit in this width, at which a search begins."""
    from mazesmith.export.geometry.balls import play

    tiling = recipe.cells.tiling
    narrowest = tiling.narrowest if tiling else 1.0
    across = width * narrowest / (wall + ball + play(ball))
    if recipe.shape.is_cut and not isinstance(tiling, GridTiling):
        across *= 1.4  # a shape is narrower than the rings that it is cut from
    return min(max(across + 1, 2), _MOST_ACROSS)
