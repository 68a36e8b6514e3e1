"""The difficulty that is printed on each puzzle of a book."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from mazesmith.generators.routes.difficulty import LEVELS

_LEAST_RISE = 1.2  # in median effort, from one level to the next


def levels_of(efforts: Sequence[int], named: Sequence[str | None]) -> list[str | None]:
    """What its chapter names; or else its quarter, among all the book's efforts."""
    levels = list(named)
    for rank, index in enumerate(sorted(range(len(efforts)), key=efforts.__getitem__)):
        quarter = min(rank * len(LEVELS) // max(len(efforts) - 1, 1), len(LEVELS) - 1)
        levels[index] = named[index] or list(LEVELS)[quarter]
    return levels


def level_notes(efforts: Sequence[int], levels: Sequence[str | None]) -> Iterator[str]:
    groups = {
        level: [effort for effort, own in zip(efforts, levels, strict=True) if own == level]
        for level in LEVELS
    }
    # A median of one or two puzzles says little.
    medians = [(level, median(group)) for level, group in groups.items() if len(group) > 2]
    for (easier, less), (harder, more) in pairwise(medians):
        if more < _LEAST_RISE * less:
            yield (
                f"The {harder} puzzles are not clearly harder than the {easier} ones: their median "
                f"efforts are {more:.0f} and {less:.0f}. Give them more cells, or a fuller shape."
            )
            return
