"""Reading one field of a saved maze's JSON, and checking its type, shape and range."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints

Table = dict[str, Any]  # a JSON object
Shape = tuple[int | None, ...]  # None stands for any length, and () for a single number

BEYOND_INT32 = 2**31
_LARGEST_REAL = 1e8  # cell sizes from the origin: beyond any maze, and far from overflowing


class DamageError(Exception):
    """A fault in the document, worded to follow "The saved maze is inconsistent: "."""


def read_table(table: Table, key: str) -> Table:
    value = table.get(key)
    if not isinstance(value, dict):
        raise DamageError(f"{key!r} is missing or is not an object")
    return value


def read_whole(table: Table, key: str, least: int, beyond: int) -> int:
    """Read a whole number from `least` up to, but not including, `beyond`."""
    return int(read_wholes(table, key, (), least, beyond))


def read_wholes(table: Table, key: str, shape: Shape, least: int, beyond: int) -> Ints:
    """Read an array of whole numbers from `least` up to, but not including, `beyond`."""
    array = _read_numbers(table, key, shape)
    if ((array < least) | (array >= beyond) | (array % 1 != 0)).any():
        raise DamageError(f"{key!r} must hold whole numbers from {least} to {beyond - 1}")
    return array.astype(np.int32)


def read_reals(table: Table, key: str, shape: Shape) -> Floats:
    """Read an array of coordinates or other measures."""
    array = _read_numbers(table, key, shape)
    if (np.abs(array) > _LARGEST_REAL).any():
        raise DamageError(f"{key!r} holds a number that is far too large")
    return array.astype(np.float64)


def _read_numbers(table: Table, key: str, shape: Shape) -> NDArray[Any]:
    """Read an array of finite numbers with this shape."""
    if key not in table:
        raise DamageError(f"{key!r} is missing")
    try:
        array = np.array(table[key])
    except ValueError:
        raise DamageError(f"the rows of {key!r} differ in length") from None
    if array.shape == (0,) and len(shape) == 2:  # an empty list doesn't show how wide its rows are
        array = array.reshape(0, shape[1] or 0)
    if array.dtype.kind not in "if" or not np.isfinite(array).all():
        raise DamageError(f"{key!r} holds something other than finite numbers")
    has_shape = array.ndim == len(shape) and all(
        wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
    )
    if not has_shape:
        raise DamageError(f"{key!r} has the wrong number of entries")
    return array
