"""What --difficulty means.

A designed maze is given a number of real decisions: forks on the way at which a wrong turn leads
too far to be seen through at a glance. Any other maze is picked from candidates ranked by effort.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mazesmith.core.kernel import repeated
from mazesmith.core.maze import Maze
from mazesmith.core.options import Options, kinds, option
from mazesmith.solvers.figures import effort


class Decisions(NamedTuple):
    """The range of real decisions that a difficulty allows, and the number to aim for."""

    least: int
    aim: int
    most: int


# Mazes to pick among. More would spread the difficulties further apart, and take longer.
CANDIDATES = 32
# The rank of each difficulty among the candidates, from the least effort to the most.
LEVELS = {"easy": 0, "medium": 13, "hard": 25, "extreme": CANDIDATES - 1}

# Cells along a side of the square maze that _DECISIONS describes. Decisions grow with the width.
_REFERENCE_WIDTH = 30
_DECISIONS = {
    "easy": Decisions(least=0, aim=4, most=8),
    "medium": Decisions(least=12, aim=16, most=20),
    "hard": Decisions(least=22, aim=27, most=32),
    "extreme": Decisions(least=35, aim=40, most=999),
}
# The least share of those that a small maze gets, so that a box or a ball plate is still a puzzle.
_SMALL_SCALE = 0.3
# Cells. A maze too tiny to hold even that share gets its own cells over this number.
_TINY_SCALE_CELLS = 140
_ROUNDING_SLACK = 1e-9


@dataclass(frozen=True)
class DifficultyOptions(Options):
    heading = "Difficulty"

    difficulty: str | None = option(
        None,
        kinds.choice(LEVELS),
        f"Built into a designed route; else picked by effort among {CANDIDATES} mazes.",
    )


def pick(candidate: Callable[[int], Maze], difficulty: str | None) -> Maze:
    """Rank the numbered candidates by effort, and return the one for this difficulty.

    It is generated a second time, so that only one maze is in memory at once.
    """
    if difficulty is None:
        return candidate(0)
    with repeated():
        ranked = sorted(range(CANDIDATES), key=lambda number: effort(candidate(number)))
        return candidate(ranked[LEVELS[difficulty]])


def decisions_for(difficulty: str, cells: int) -> Decisions:
    """Return the real decisions that a maze of so many cells should have at this difficulty."""
    least_scale = min(_SMALL_SCALE, cells / _TINY_SCALE_CELLS)
    scale = max(math.sqrt(cells) / _REFERENCE_WIDTH, least_scale)
    reference = _DECISIONS[difficulty]
    least = round(reference.least * scale - _ROUNDING_SLACK)  # a half rounds down
    aim = round(reference.aim * scale)
    most = math.floor(reference.most * scale + _ROUNDING_SLACK)
    return Decisions(least, aim, max(most, aim))
