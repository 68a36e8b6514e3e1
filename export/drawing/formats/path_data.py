"""Strokes as compact SVG path data."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.strokes import Strokes

_STEPS_PER_MM = 1000
_PAIRED = 1 << 32  # makes one number of a move's x and y, which sorts faster
# libxml2 refuses an attribute over 10 MB, and a point takes under 60 bytes.
_POINTS_PER_PATH = 150_000


def number(mm: float) -> str:
    return _steps(round(mm * _STEPS_PER_MM))


def path_data(strokes: Strokes) -> Iterator[str]:
    """One `d` attribute, or a few for a very large layer. Every stroke stays whole if it can.

    Points are rounded first and subtracted afterwards, so relative moves gather no error.
    """
    first = 0
    while first < len(strokes):
        beyond = strokes.offsets[first] + _POINTS_PER_PATH
        last = max(first + 1, int(np.searchsorted(strokes.offsets, beyond, side="right")) - 1)
        yield from _split(strokes.between(first, last))
        first = last


def _split(strokes: Strokes) -> Iterator[str]:
    """Path data for the strokes, in several pieces only if a single stroke is too long."""
    points = np.rint(strokes.points * _STEPS_PER_MM).astype(np.int64)
    commands = _commands(strokes, points)
    for first in range(0, len(points), _POINTS_PER_PATH):
        resume = "M{} {}".format(*map(_steps, points[first - 1])) if first else ""
        yield resume + "".join(commands[first : first + _POINTS_PER_PATH].tolist())


def _commands(strokes: Strokes, points: Ints) -> NDArray[np.object_]:
    """The command that arrives at each point. Few are distinct, so each is spelt only once."""
    begins = strokes.begins
    moves = np.diff(points, axis=0, prepend=points[:1])
    curved = (strokes.curvature != 0) & ~begins
    straight = ~curved & ~begins
    commands = np.empty(len(points), object)
    x, y = points[begins].T
    commands[begins] = _formatted(x, lambda x: f"M{_steps(x)} ") + _formatted(y, _steps)
    if np.abs(moves).max() >= _PAIRED // 2:
        raise OptionError.about(
            "That drawing would be kilometres wide. Give a smaller --cell-size."
        )
    commands[straight] = _formatted(moves[straight, 0] * _PAIRED + moves[straight, 1], _line)
    if curved.any():
        radii = np.rint(_STEPS_PER_MM / strokes.curvature[curved]).astype(np.int64)
        x, y = moves[curved].T
        commands[curved] = (
            _formatted(radii, _arc) + _formatted(x, _steps) + " " + _formatted(y, _steps)
        )
    first, last = strokes.offsets[:-1], strokes.offsets[1:] - 1
    is_closed = (points[first] == points[last]).all(axis=1) & (last - first < _POINTS_PER_PATH)
    commands[last[is_closed]] += "z"
    return commands


def _formatted(values: NDArray[np.number], spell: Callable[..., str]) -> NDArray[np.object_]:
    ordered = np.sort(values)
    distinct = ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]
    words = np.array([spell(value) for value in distinct.tolist()], object)
    return words[np.searchsorted(distinct, values)]


def _line(move: int) -> str:
    x = round(move / _PAIRED)
    y = move - x * _PAIRED
    if x and y:
        return f"l{_steps(x)} {_steps(y)}"
    return f"v{_steps(y)}" if y else f"h{_steps(x)}"


def _arc(radius: int) -> str:
    return f"a{_steps(abs(radius))} {_steps(abs(radius))} 0 0 {int(radius > 0)} "


def _steps(steps: int) -> str:
    return f"{steps / _STEPS_PER_MM:.3f}".rstrip("0").rstrip(".")
