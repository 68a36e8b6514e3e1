"""The difficulty that is printed on each puzzle of a book, where the measurements bear it out."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from mazesmith.books.puzzles import Puzzle
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import counted
from mazesmith.core.messages import Message
from mazesmith.generators.routes.difficulty import LEVELS

_LEAST_RISE = 1.2  # in median effort, from one level to the next
_MOST_BLANK = 1 / 3  # of the labels. With more gone, the rest say little.
_NONE = -1


def levels_of(
    puzzles: Sequence[Puzzle], named: Sequence[str | None], by_rank: bool
) -> tuple[list[str | None], list[str]]:
    """What a puzzle was made as; or else, `by_rank`, its quarter among the book's efforts.

    Returns the labels, and notes on those that were left off.
    """
    names = list(LEVELS)
    asked = [it.recipe.get("difficulty", own) for it, own in zip(puzzles, named, strict=True)]
    is_ranked = np.array([by_rank and not it for it in asked])
    is_ranked &= [it.recipe.get("route") != "labyrinth" for it in puzzles]
    ranks = np.argsort(np.argsort([it.stats.effort or 0 for it in puzzles], kind="stable"))
    quarters = np.minimum(ranks * len(names) // max(len(puzzles) - 1, 1), len(names) - 1)
    wanted = np.where(is_ranked, quarters, [names.index(it) if it else _NONE for it in asked])

    levels = np.where([it.misses_level for it in puzzles], _NONE, wanted)
    notes = _unclear_step(puzzles, levels)
    if not notes or not is_ranked.any():
        levels = _uncontradicted(puzzles, levels)
    if notes or np.sum(is_ranked & (levels == _NONE)) > _MOST_BLANK * is_ranked.sum():
        levels = _uncontradicted(puzzles, np.where(is_ranked, _NONE, levels))
    if blank := int(np.sum(levels != wanted)):
        are_tours = all(it.is_tour for it in puzzles)
        cure = "Give more cells." if are_tours else "With --route=tour each level is built."
        why = "No difficulty is printed on {}: the measurements don't bear it out."
        notes.append(Message(f"{why} {cure}", counted(blank, "puzzle")))
    return [None if it == _NONE else names[it] for it in levels], notes


def _uncontradicted(puzzles: Sequence[Puzzle], levels: Ints) -> Ints:
    """Take off labels until none stands above a puzzle that measures as hard or harder.

    Tours are compared by real decisions. Others are by effort, and by moves and decisions together.
    """

    def no_more(figure: str) -> Flags:
        values = np.array([getattr(it.stats, figure) for it in puzzles])
        return np.asarray(values[:, None] <= values)

    is_tour = np.array([it.is_tour for it in puzzles])
    is_no_harder = np.where(
        is_tour[:, None] & is_tour,
        no_more("real_decisions"),
        no_more("effort") | (no_more("solution_moves") & no_more("decisions")),
    )
    clashes = is_no_harder & (levels[:, None] > levels) & (levels != _NONE)
    clashes, levels = clashes | clashes.T, levels.copy()
    counts = clashes.sum(axis=1)
    while counts.any():
        worst = counts.argmax()
        counts -= clashes[worst]
        counts[worst], levels[worst], clashes[:, worst] = 0, _NONE, False
    return levels


def _unclear_step(puzzles: Sequence[Puzzle], levels: Ints) -> list[str]:
    efforts = np.array([it.stats.effort for it in puzzles])
    levels = np.where([it.is_tour for it in puzzles], _NONE, levels)
    groups = {name: efforts[levels == level].tolist() for level, name in enumerate(LEVELS)}
    # A median of one or two puzzles says little.
    medians = [(name, median(group)) for name, group in groups.items() if len(group) > 2]
    return [
        f"The {harder} puzzles are not clearly harder than the {easier} ones: their median "
        f"efforts are {more:.0f} and {less:.0f}."
        for (easier, less), (harder, more) in pairwise(medians)
        if more < _LEAST_RISE * less
    ][:1]
