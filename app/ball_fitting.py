"""Choosing as many cells as a ball can roll through, in a maze of a given width."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from mazesmith.core.errors import OptionError
from mazesmith.core.randomness import fresh_seed
from mazesmith.export import balls
from mazesmith.fitting import is_sized, size_across
from mazesmith.generators.table import CarvingOptions
from mazesmith.making import make

_FEWEST_ACROSS = 3


def size_for_ball(
    recipe: Mapping[str, Any], span: float, wall_width: float, ball: float
) -> dict[str, Any]:
    """`span` is in mm, between the middles of the outer walls. The fit holds for one seed."""
    if is_sized(recipe):
        return {}
    seed = CarvingOptions.pick(recipe).seed
    chosen = {"seed": fresh_seed() if seed is None else seed}
    across = span / (wall_width + ball + balls.play(ball))
    while across >= _FEWEST_ACROSS:
        chosen |= size_across(recipe, across)
        maze = balls.shut_in(make(**{**recipe, **chosen}))
        cell = span / float(np.ptp(maze.layout.bounds[:, 0]))
        if (least := balls.least_cell(maze, wall_width, ball, cell)) <= cell:
            return chosen
        across = min(across - 1, math.ceil(across * cell / least) + 1)
    raise OptionError("That leaves no room for a maze. Give a larger --width or a smaller --ball.")
