"""What --difficulty means: the traps that a maze has, and the moves that they cost a walker."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from mazesmith.core.options import Options, kinds, option
from mazesmith.solvers.traps import most_cost

ANY = 10**9  # in place of a ceiling

_REFERENCE_CELLS = 900  # of the maze that the table below describes
_MARGIN = 0.1  # of a floor, by which a design aims to clear it
_INTO_THE_RANGE = 0.25  # and where there is a ceiling, the share of the way up to that
# Wrong moves, under which no maze is printed with a difficulty, however good it is for its size.
_FEWEST_FOR_A_LABEL = {"easy": 0, "medium": 4, "hard": 12, "extreme": 30}
_SLACK = 1e-9  # for rounding


class Challenge(NamedTuple):
    """The ranges in which a maze's traps and wrong moves should lie."""

    least_traps: int
    most_traps: int
    least_moves: int
    most_moves: int

    def narrowed(self) -> "Challenge":
        """Return ranges well within these, so that no maze is all but of the next difficulty."""
        if not self.least_traps and not self.least_moves:
            return Challenge(0, self.most_traps // 2, 0, 0)
        if not self.least_moves:
            return self
        margin = _MARGIN * self.least_moves
        if self.most_moves != ANY:
            margin = _INTO_THE_RANGE * (self.most_moves - self.least_moves)
        return self._replace(least_moves=math.ceil(self.least_moves + margin))


class Difficulty(NamedTuple):
    """One difficulty, as it is in a maze of 30x30."""

    challenge: Challenge
    blind_moves: tuple[int, int]  # the range of wrong moves for a walker who sees nothing
    reach: float  # that a tour aims for. A longer way leaves less room for traps.
    least_reach: float
    longest_way: float  # of a tour, as a share of the cells
    stairs_mislead: bool  # whether half of them should lead astray


DIFFICULTIES = {
    "easy": Difficulty(
        Challenge(least_traps=0, most_traps=2, least_moves=0, most_moves=ANY),
        blind_moves=(0, 135),
        reach=0.96,
        least_reach=0.9,
        longest_way=0.5,
        stairs_mislead=False,
    ),
    "medium": Difficulty(
        Challenge(least_traps=4, most_traps=7, least_moves=70, most_moves=150),
        blind_moves=(180, 360),
        reach=0.94,
        least_reach=0.8,
        longest_way=0.45,
        stairs_mislead=False,
    ),
    "hard": Difficulty(
        Challenge(least_traps=8, most_traps=11, least_moves=180, most_moves=270),
        blind_moves=(450, 630),
        reach=0.92,
        least_reach=0.8,
        longest_way=0.36,
        stairs_mislead=True,
    ),
    "extreme": Difficulty(
        Challenge(least_traps=12, most_traps=ANY, least_moves=300, most_moves=ANY),
        blind_moves=(720, ANY),
        reach=0.86,
        least_reach=0.8,
        longest_way=0.26,
        stairs_mislead=True,
    ),
}
# A designed route that is given no difficulty tours the whole shape, and is as hard as that allows.
USUAL = "hard"
USUAL_TOUR = DIFFICULTIES["easy"]


@dataclass(frozen=True)
class DifficultyOptions(Options):
    heading = "Difficulty"

    difficulty: str | None = option(
        None,
        kinds.choice(DIFFICULTIES),
        "Design the way and its false branches: the harder, the more long traps.",
    )


def challenge_for(difficulty: str, cells: int, is_blind: bool = False) -> Challenge:
    """Scale a difficulty to so many cells: its traps by the width, and its moves by the area."""
    area = cells / _REFERENCE_CELLS
    if is_blind:  # then every false branch is a trap, and their number says nothing
        least, most = DIFFICULTIES[difficulty].blind_moves
        return Challenge(0, ANY, round(least * area), _scaled(most, area))

    reference = DIFFICULTIES[difficulty].challenge
    width = math.sqrt(area)
    least_traps = math.ceil(reference.least_traps * width - _SLACK)
    most_traps = max(_scaled(reference.most_traps, width), least_traps, 1)
    # A small maze has few traps, and some habit is sure to miss over half of them.
    feasible = max(least_traps - 1, 0) / 2 * math.floor(most_cost(cells))
    least_moves = round(min(reference.least_moves * area, feasible))
    return Challenge(least_traps, most_traps, least_moves, _scaled(reference.most_moves, area))


def borne_out(asked: str, cells: int, traps: int, wrong_moves: int) -> str:
    """Return the hardest difficulty that these figures reach, up to the one that was asked for."""
    reached = "easy"
    for difficulty in DIFFICULTIES:
        wanted = challenge_for(difficulty, cells)
        least_moves = max(wanted.least_moves, _FEWEST_FOR_A_LABEL[difficulty])
        if traps >= wanted.least_traps and wrong_moves >= least_moves:
            reached = difficulty
        if difficulty == asked:
            break
    return reached


def _scaled(ceiling: int, scale: float) -> int:
    return ANY if ceiling == ANY else math.floor(ceiling * scale + _SLACK)
