"""Difficulty: the real decisions that a designed maze is given, or else a pick by effort."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mazesmith.core.errors import counted
from mazesmith.core.kernel import repeated
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.core.options import Options, kinds, option
from mazesmith.solvers.figures import effort

CANDIDATES = 32
# Each level's place among the candidates, from the least effort to the most.
LEVELS = {"easy": 0, "medium": 13, "hard": 25, "extreme": CANDIDATES - 1}
# Real decisions at 30x30: the least, the aim and the most. They grow with a maze's width.
_DECISIONS = {
    "easy": (0, 4, 8),
    "medium": (12, 16, 20),
    "hard": (22, 27, 32),
    "extreme": (35, 40, 999),
}
_SMALL_SCALE = 0.3  # a box or a ball plate has few cells, and should still be a puzzle


@dataclass(frozen=True)
class DifficultyOptions(Options):
    heading = "Difficulty"

    difficulty: str | None = option(
        None,
        kinds.choice(LEVELS),
        f"Built into a designed route; else picked by effort among {CANDIDATES} mazes.",
    )


def pick(candidate: Callable[[int], Maze], level: str | None) -> Maze:
    """Rank the candidates by effort, and return the one for this level.

    It is generated a second time, so that only one maze is in memory at once.
    """
    if level is None:
        return candidate(0)
    with repeated():
        ranked = sorted(range(CANDIDATES), key=lambda number: effort(candidate(number)))
        return candidate(ranked[LEVELS[level]])


class Decisions(NamedTuple):
    """The real decisions of one level, for a maze of one size."""

    least: int
    aim: int
    most: int

    def note(self, level: str, count: int, is_direct: bool) -> str:
        wanted = f"at least {self.least}" if count < self.least else f"at most {self.most}"
        cure = "Add --route=tour." if is_direct else "Give more cells or a fuller shape."
        has = counted(count, "real decision")
        return Message(f"This maze has {has}, and --difficulty={level} asks for {wanted}. {cure}")


def decisions_for(level: str, cells: int) -> Decisions:
    scale = max(math.sqrt(cells) / 30, min(_SMALL_SCALE, cells / 140))
    least, aim, most = (it * scale for it in _DECISIONS[level])
    return Decisions(round(least - 1e-9), round(aim), max(math.floor(most + 1e-9), round(aim)))
