"""Array types, and the few array idioms that numpy has no word for."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_BLOCK_SIZE = 1 << 15  # items: enough to hide numpy's overhead, and few enough for the cache

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    """Lock an array against writing, and return it."""
    array.flags.writeable = False
    return array


def restore_read_only(owner: object, state: dict[str, Any]) -> None:
    """Restore a pickled object, and lock its arrays again. Use it as a class's `__setstate__`."""
    for value in state.values():
        if isinstance(value, np.ndarray):
            read_only(value)
    vars(owner).update(state)


def no_ints(*shape: int) -> Ints:
    """Return an empty int32 array whose rows have the given shape."""
    return np.empty((0, *shape), np.int32)


def blocks(count: int, size: int = _BLOCK_SIZE) -> Iterator[slice]:
    """Cut `count` items into slices that are short enough to be worked on within the cache."""
    return (slice(first, min(first + size, count)) for first in range(0, count, size))


def offsets_of(counts: Ints | Flags) -> Ints:
    """Return where each group starts, then the total: the counts [2, 3] give [0, 2, 5]."""
    return np.concatenate(([0], np.cumsum(counts)))


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Return each item's group, and its place in that group.

    The counts [2, 1] give the groups [0, 0, 1] and the places [0, 1, 0].
    """
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - offsets_of(counts)[group]
