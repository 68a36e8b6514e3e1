"""Seeded random streams.

Draw only `rng.random()` from them. It gives the same numbers under numba and in every numpy
release, which `shuffle` and `integers` don't promise.
"""

from enum import IntEnum

import numpy as np
from numpy.random import PCG64, Generator, SeedSequence

from mazesmith.core.arrays import Ints
from mazesmith.core.kernel import array_helper, helper

Rng = Generator


class Stream(IntEnum):
    """Each stage has its own stream, so that a change to one leaves the others alone."""

    LAYOUT = 0
    CARVING = 1
    DOORS = 2
    LINKS = 3
    BRAID = 4
    BOOK = 5
    ROUTE = 6
    STAGES = 7
    STAIRS = 8


def stream(seed: int, stage: Stream, candidate: int = 0) -> Rng:
    """Candidate 0 is the maze that the seed gives when no difficulty is asked for."""
    key = (int(stage), candidate) if candidate else (int(stage),)
    return Generator(PCG64(SeedSequence(seed, spawn_key=key)))


def fresh_seed() -> int:
    """A seed that is short enough to copy from the screen."""
    return int(Generator(PCG64()).random() * 1_000_000_000)


@helper
def below(count: int, rng: Rng) -> int:
    """A whole number from 0 to count - 1."""
    return int(rng.random() * count)


@array_helper
def shuffled(count: int, rng: Rng) -> Ints:
    """The numbers from 0 to count - 1 in random order (Fisher-Yates)."""
    order = np.arange(count, dtype=np.int32)
    for last in range(count - 1, 0, -1):
        other = below(last + 1, rng)
        order[last], order[other] = order[other], order[last]
    return order
