"""Strokes as compact SVG path data."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes

_STEPS_PER_MM = 1000
_LONGEST_MOVE = 1 << 31
# libxml2 refuses an attribute over 10 MB, and a point takes under 60 bytes.
_POINTS_PER_PATH = 150_000


def number(mm: float) -> str:
    """Write a length to a thousandth of a mm, with no needless zeros."""
    return _steps(round(mm * _STEPS_PER_MM))


def path_data(strokes: Strokes) -> Iterator[str]:
    """Yield one `d` attribute, or a few for a very large layer. A stroke stays whole if it can.

    Points are rounded first and subtracted afterwards, so relative moves gather no error.
    """
    first = 0
    while first < len(strokes):
        beyond = strokes.offsets[first] + _POINTS_PER_PATH
        last = max(first + 1, int(np.searchsorted(strokes.offsets, beyond, side="right")) - 1)
        yield from _split(strokes.between(first, last))
        first = last


def _split(strokes: Strokes) -> Iterator[str]:
    """Yield path data for the strokes, in several pieces only if a single stroke is too long."""
    points = np.rint(strokes.points * _STEPS_PER_MM).astype(np.int64)
    commands = _commands(strokes, points)
    for first in range(0, len(points), _POINTS_PER_PATH):
        resume = "M{} {}".format(*map(_steps, points[first - 1])) if first else ""
        yield resume + "".join(commands[first : first + _POINTS_PER_PATH].tolist())


def _commands(strokes: Strokes, points: Ints) -> NDArray[np.object_]:
    """Return the command that arrives at each point."""
    begins = strokes.begins
    moves = np.diff(points, axis=0, prepend=points[:1])
    curved = (strokes.curvature != 0) & ~begins
    straight = ~curved & ~begins
    commands = np.empty(len(points), object)
    x, y = points[begins].T
    commands[begins] = _formatted(x, "M{} ") + _formatted(y, "{}")
    if np.abs(moves).max() >= _LONGEST_MOVE:
        raise OptionError.about(
            "That drawing would be kilometres wide. Give a smaller --cell-size."
        )
    x, y = moves.T
    slanted, upright = straight & (x != 0) & (y != 0), straight & (x == 0) & (y != 0)
    level = straight & (y == 0)
    commands[slanted] = _formatted(x[slanted], "l{} ") + _formatted(y[slanted], "{}")
    commands[upright], commands[level] = _formatted(y[upright], "v{}"), _formatted(x[level], "h{}")
    if curved.any():
        radii = np.rint(_STEPS_PER_MM / strokes.curvature[curved]).astype(np.int64)
        x, y = moves[curved].T
        sweep_flags = np.where(radii > 0, _STEPS_PER_MM, 0)  # which are written as 1 and 0
        arcs = _formatted(np.abs(radii), "a{0} {0} 0 0 ") + _formatted(sweep_flags, "{} ")
        commands[curved] = arcs + _formatted(x, "{} ") + _formatted(y, "{}")
    first, last = strokes.offsets[:-1], strokes.offsets[1:] - 1
    is_closed = (points[first] == points[last]).all(axis=1) & (last - first < _POINTS_PER_PATH)
    commands[last[is_closed]] += "z"
    return commands


def _formatted(steps: Ints, template: str) -> NDArray[np.object_]:
    """Put each number into the template. Few are distinct, so each is spelt only once."""
    if not len(steps):
        return np.empty(0, object)
    ordered = np.sort(steps)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    words = np.array([template.format(_steps(value)) for value in distinct.tolist()], object)
    return words[np.searchsorted(distinct, steps)]


@lru_cache(maxsize=1 << 14)
def _steps(steps: int) -> str:
    return f"{steps / _STEPS_PER_MM:.3f}".rstrip("0").rstrip(".")
