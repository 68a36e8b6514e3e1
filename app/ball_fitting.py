"""Choosing as many cells as a ball can roll through, in a given room."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.randomness import fresh_seed
from mazesmith.export.geometry import balls
from mazesmith.fitting import is_sized, size_across
from mazesmith.generators.table import CarvingOptions
from mazesmith.making import make

_FEWEST_ACROSS, _MOST_ACROSS = 3, 100


def size_for_ball(
    recipe: Mapping[str, Any], width: float, height: float | None, wall_width: float, ball: float
) -> dict[str, Any]:
    """The room is in mm, between the middles of the outer walls. The fit holds for one seed."""
    if is_sized(recipe) or recipe.get("weave"):  # which is refused later, with its reason
        return {}
    seed = CarvingOptions.pick(recipe).seed
    chosen = {"seed": fresh_seed() if seed is None else seed}
    room = np.array([width, height or math.inf])
    cell = wall_width + ball + balls.play(ball)
    if max(width, height or 0) / cell > _MOST_ACROSS:
        raise OptionError(
            f"That --ball allows over {_MOST_ACROSS} cells across. Give --grid or --rings."
        )
    while (shortest := float(room.min())) / cell >= _FEWEST_ACROSS:
        chosen |= size_across(recipe, width / cell, height and height / cell)
        maze = balls.shut_in(make(**{**recipe, **chosen}))
        fitting = float(np.min(room / np.ptp(maze.layout.bounds, axis=0)))
        if (least := balls.least_cell(maze, wall_width, ball, fitting)) <= fitting:
            return chosen
        # One cell fewer; or if that is far from enough, nearly as many fewer as it will take.
        across = shortest / cell
        cell = shortest / min(across - 1, math.ceil(across * fitting / least) + 1)
    raise OptionError("That leaves no room for a maze. Give a larger --width or a smaller --ball.")
