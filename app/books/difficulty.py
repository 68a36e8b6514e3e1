"""The difficulty that is printed on each puzzle of a book, where the measurements bear it out.

Within this file a difficulty is a grade: its place in the list of difficulties, from 0 for easy.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from mazesmith.books.puzzles import Puzzle
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import counted
from mazesmith.core.messages import Message
from mazesmith.generators.routes.difficulty import LEVELS

_DIFFICULTIES = list(LEVELS)
_UNGRADED = -1
_LEAST_RISE = 1.2  # the ratio of median efforts from which one difficulty is clearly above the last
_FEWEST_FOR_A_MEDIAN = 3  # puzzles: the median of one or two says little
_MOST_UNGRADED = 1 / 3  # of the ranked puzzles: with more of their labels gone, the rest say little


def label_difficulties(
    puzzles: Sequence[Puzzle], of_chapters: Sequence[str | None], by_rank: bool
) -> tuple[list[str | None], list[str]]:
    """Return the difficulty to print on each puzzle, if any, and notes on those that are left off.

    It is the one that the puzzle was made as, or else its chapter's (`of_chapters` has that for
    each puzzle), or else, if `by_rank`, the quarter of the book in which its effort lies.
    """
    wanted, is_ranked = _wanted_grades(puzzles, of_chapters, by_rank)
    grades = np.where([puzzle.misses_difficulty for puzzle in puzzles], _UNGRADED, wanted)

    unclear_step = _find_unclear_step(puzzles, grades)
    if unclear_step and is_ranked.any():
        ranks_mislead = True
    else:
        grades = _without_contradictions(puzzles, grades)
        lost = np.sum(is_ranked & (grades == _UNGRADED))
        ranks_mislead = bool(lost > _MOST_UNGRADED * is_ranked.sum())
    if ranks_mislead:
        grades = _without_contradictions(puzzles, np.where(is_ranked, _UNGRADED, grades))

    notes = [unclear_step] if unclear_step else []
    if left_off := int(np.sum(grades != wanted)):
        notes.append(_left_off_note(puzzles, left_off))
    labels = [None if grade == _UNGRADED else _DIFFICULTIES[grade] for grade in grades]
    return labels, notes


def _wanted_grades(
    puzzles: Sequence[Puzzle], of_chapters: Sequence[str | None], by_rank: bool
) -> tuple[Ints, Flags]:
    """Return the grade that each puzzle should have, and whether that comes from its rank."""
    efforts = [puzzle.stats.effort or 0 for puzzle in puzzles]
    ranks = np.argsort(np.argsort(efforts, kind="stable"))
    last_rank = max(len(puzzles) - 1, 1)
    quarters = np.minimum(ranks * len(_DIFFICULTIES) // last_rank, len(_DIFFICULTIES) - 1)

    grades = np.full(len(puzzles), _UNGRADED)
    is_ranked = np.zeros(len(puzzles), bool)
    for index, (puzzle, of_chapter) in enumerate(zip(puzzles, of_chapters, strict=True)):
        if difficulty := puzzle.difficulty or of_chapter:
            grades[index] = _DIFFICULTIES.index(difficulty)
        elif by_rank and puzzle.route != "labyrinth":  # a path with no choices has no difficulty
            grades[index] = quarters[index]
            is_ranked[index] = True
    return grades, is_ranked


def _without_contradictions(puzzles: Sequence[Puzzle], grades: Ints) -> Ints:
    """Take off grades until none stands above that of a puzzle that measures as hard or harder.

    This is a greedy vertex cover: the puzzle in the most contradictions loses its grade first.
    """
    is_graded_higher = (grades[:, None] > grades) & (grades != _UNGRADED)
    contradicts = is_graded_higher & _is_no_harder(puzzles)
    contradicts = contradicts | contradicts.T
    counts = contradicts.sum(axis=1)
    grades = grades.copy()
    while counts.any():
        worst = counts.argmax()
        grades[worst] = _UNGRADED
        counts -= contradicts[worst]
        counts[worst] = 0
        contradicts[:, worst] = False
    return grades


def _is_no_harder(puzzles: Sequence[Puzzle]) -> Flags:
    """Tell for each pair whether the row's puzzle measures no harder than the column's: (n, n).

    Two tours are compared by real decisions. Any other puzzle is no harder if it takes no more
    effort, or if it has both no more moves and no more decisions.
    """

    def has_no_more(figure: str) -> Flags:
        values = np.array([getattr(puzzle.stats, figure) for puzzle in puzzles])
        return np.asarray(values[:, None] <= values)

    is_tour = np.array([puzzle.is_tour for puzzle in puzzles])
    both_are_tours = is_tour[:, None] & is_tour
    has_no_longer_way = has_no_more("solution_moves") & has_no_more("decisions")
    return np.where(
        both_are_tours, has_no_more("real_decisions"), has_no_more("effort") | has_no_longer_way
    )


def _find_unclear_step(puzzles: Sequence[Puzzle], grades: Ints) -> str | None:
    """Return a note on the first difficulty that takes barely more effort than the one before.

    Tours are left out, since their difficulty is counted in real decisions.
    """
    efforts = np.array([puzzle.stats.effort for puzzle in puzzles])
    is_tour = np.array([puzzle.is_tour for puzzle in puzzles])
    medians = {}
    for grade, difficulty in enumerate(_DIFFICULTIES):
        group = efforts[(grades == grade) & ~is_tour].tolist()
        if len(group) >= _FEWEST_FOR_A_MEDIAN:
            medians[difficulty] = median(group)
    for easier, harder in pairwise(medians):
        if medians[harder] < _LEAST_RISE * medians[easier]:
            return (
                f"The {harder} puzzles are not clearly harder than the {easier} ones: their median "
                f"efforts are {medians[harder]:.0f} and {medians[easier]:.0f}."
            )
    return None


def _left_off_note(puzzles: Sequence[Puzzle], count: int) -> str:
    problem = "No difficulty is printed on {}: the measurements don't bear it out."
    if all(puzzle.is_tour for puzzle in puzzles):
        cure = "Give more cells."
    else:
        cure = "With --route=tour each level is built."
    return Message(f"{problem} {cure}", counted(count, "puzzle"))
