"""Difficulty: picking among a fixed number of candidates by their measured effort."""

from collections.abc import Callable
from dataclasses import dataclass

from mazesmith.core.maze import Maze
from mazesmith.core.options import Options, kinds, option
from mazesmith.solvers.figures import effort

CANDIDATES = 32
# Each level's place among the candidates, from the least effort to the most.
LEVELS = {"easy": 0, "medium": 13, "hard": 25, "extreme": CANDIDATES - 1}


@dataclass(frozen=True)
class DifficultyOptions(Options):
    heading = "Difficulty"

    difficulty: str | None = option(
        None,
        kinds.choice(LEVELS),
        f"Picked by effort among {CANDIDATES} mazes; in a book, one level.",
    )


def pick(candidate: Callable[[int], Maze], level: str | None) -> Maze:
    """Rank the candidates by effort, and return the one for this level.

    It is generated a second time, so that only one maze is in memory at once.
    """
    if level is None:
        return candidate(0)
    ranked = sorted(range(CANDIDATES), key=lambda number: effort(candidate(number)))
    return candidate(ranked[LEVELS[level]])
