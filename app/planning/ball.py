"""Choosing as many cells as a ball can roll through, on a plate or a laser's sheet."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.mazes.carving import new_maze
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import GridTiling

_FEWEST_ACROSS = 3
_MOST_ACROSS = 100  # each try carves and measures a maze, which is slow beyond this
_TALLEST_SHAPE = 2  # times its width


def sized_for_ball(
    recipe: MazeRecipe, width: float, height: float | None, wall_width: float, ball: float
) -> MazeRecipe:
    """Fill a room with the smallest cells that the ball passes through.

    The room is in mm, between the middles of the outer walls. Which gaps are the tightest depends
    on the walls that stand, so this carves trial mazes, and the fit holds for one seed.
    """
    from mazesmith.export.geometry import balls

    if recipe.is_sized or recipe.texture.weave:  # which is refused later, with its reason
        return recipe
    recipe = recipe.changed(seed=recipe.carving.drawn_seed())
    room = np.array([width, height or math.inf])
    shortest = float(room.min())
    cell = wall_width + ball + balls.play(ball)
    if max(width, height or 0) / cell > _MOST_ACROSS:
        raise OptionError.about(
            f"That --ball allows over {_MOST_ACROSS} cells across. Give --grid or --rings."
        )
    while shortest / cell >= _FEWEST_ACROSS:
        trial = sized_across(recipe, width / cell, height and height / cell)
        misfit = _misfit(trial, room, wall_width, ball)
        if misfit is None:
            return trial
        # One cell fewer; or if that is far from enough, nearly as many fewer as it will take.
        fitting, needed = misfit
        across = shortest / cell
        cell = shortest / min(across - 1, math.ceil(across * fitting / needed) + 1)
    raise OptionError.about(
        "That leaves no room for a maze. Give a larger --width or a smaller --ball."
    )


def _misfit(
    recipe: MazeRecipe, room: Floats, wall_width: float, ball: float
) -> tuple[float, float] | None:
    """Return the cell size that fits the room and the one that the ball needs, if it sticks."""
    from mazesmith.export.geometry import balls

    # Designing is slow, so a size is first tried on a maze that is left as carved.
    trials = [recipe]
    if recipe.route.is_designed:
        trials.insert(0, replace(recipe, route=RouteOptions()).changed(difficulty=None))
    for trial in trials:
        maze = balls.shut_in(new_maze(trial))
        fitting = float(np.min(room / np.ptp(maze.layout.bounds, axis=0)))
        needed = balls.least_cell(maze, wall_width, ball, fitting)
        if needed > fitting:
            return fitting, needed
    return None


def sized_across(recipe: MazeRecipe, width: float, height: float | None) -> MazeRecipe:
    """Make it about so many cell sizes. With no height, only a shape is taller than wide."""
    tiling = recipe.cells.tiling
    if not isinstance(tiling, GridTiling):
        return recipe.changed(rings=max(1, round(min(width, height or width) / 2)))
    if not height:
        height = _TALLEST_SHAPE * width if recipe.shape.is_cut else width
    return recipe.changed(grid=tiling.grid_for(width, height, wrap=False))
