"""Choosing as many cells as a ball can roll through, in a given room."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.mazes.carving import new_maze
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import GridTiling

_FEWEST_ACROSS, _MOST_ACROSS = 3, 100
_TALLEST_SHAPE = 2  # times its width


def sized_for_ball(
    recipe: MazeRecipe, width: float, height: float | None, wall_width: float, ball: float
) -> MazeRecipe:
    """The room is in mm, between the middles of the outer walls. The fit holds for one seed."""
    from mazesmith.export.geometry import balls

    if recipe.is_sized or recipe.texture.weave:  # which is refused later, with its reason
        return recipe
    recipe = recipe.changed(seed=recipe.carving.drawn_seed())
    room = np.array([width, height or math.inf])
    cell = wall_width + ball + balls.play(ball)
    if max(width, height or 0) / cell > _MOST_ACROSS:
        raise OptionError.about(
            f"That --ball allows over {_MOST_ACROSS} cells across. Give --grid or --rings."
        )
    while (shortest := float(room.min())) / cell >= _FEWEST_ACROSS:
        trial = sized_across(recipe, width / cell, height and height / cell)
        # Designing is slow, so a size is first tried on a maze that is left as carved.
        plain = replace(trial, route=RouteOptions()).changed(difficulty=None)
        for each in [plain, trial] if trial.route.is_designed else [trial]:
            maze = balls.shut_in(new_maze(each))
            fitting = float(np.min(room / np.ptp(maze.layout.bounds, axis=0)))
            if (least := balls.least_cell(maze, wall_width, ball, fitting)) > fitting:
                break
        else:
            return trial
        # One cell fewer; or if that is far from enough, nearly as many fewer as it will take.
        across = shortest / cell
        cell = shortest / min(across - 1, math.ceil(across * fitting / least) + 1)
    raise OptionError.about(
        "That leaves no room for a maze. Give a larger --width or a smaller --ball."
    )


def sized_across(recipe: MazeRecipe, width: float, height: float | None) -> MazeRecipe:
    """Make it about so many cell sizes. With no height, only a shape is taller than wide."""
    if not isinstance(tiling := recipe.cells.tiling, GridTiling):
        return recipe.changed(rings=max(1, round(min(width, height or width) / 2)))
    height = height or width * (_TALLEST_SHAPE if recipe.shape.is_cut else 1)
    return recipe.changed(grid=tiling.grid_for(width, height, wrap=False))
