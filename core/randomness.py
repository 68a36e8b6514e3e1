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
    """The stages that draw numbers. Each has its own stream, so a change to one spares the rest."""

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
    """Return the random numbers of one stage.

    A design makes several attempts, and a book several puzzles: each is a `candidate`.
    """
    key = (int(stage), candidate) if candidate else (int(stage),)
    return Generator(PCG64(SeedSequence(seed, spawn_key=key)))


def fresh_seed() -> int:
    """Draw a new seed, short enough to copy from the screen."""
    return int(Generator(PCG64()).random() * 1_000_000_000)


@helper
def below(count: int, rng: Rng) -> int:
    """Draw a whole number from 0 to count - 1."""
    return int(rng.random() * count)


@array_helper
def shuffled(count: int, rng: Rng) -> Ints:
    """Return the numbers from 0 to count - 1 in random order, by the Fisher-Yates shuffle."""
    order = np.arange(count, dtype=np.int32)
    for last in range(count - 1, 0, -1):
        other = below(last + 1, rng)
        order[last], order[other] = order[other], order[last]
    return order
