"""Laying a way that spells words: the path through each letter, and lines between those."""

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.paths import cheapest_path
from mazesmith.core.randomness import Rng
from mazesmith.generators.routes.ground import Ground, Way

_BESIDE_INK_COST = 6.0  # in moves: a line that ran along a stroke would thicken it
_SHUT = 1e6


def spelt(ground: Ground, letters: tuple[Ints, ...], start: int, goal: int, rng: Rng) -> Way:
    """Return a way through the letters in order. It is empty if these ends leave none."""
    is_ink = ground.mask(np.concatenate(letters))
    if is_ink[start] or is_ink[goal]:
        return []
    is_taken = is_ink | ground.mask([start, goal])
    way = [start]
    for cells in [*(letter.tolist() for letter in letters), [goal]]:
        line = _line(ground, way[-1], cells[0], is_ink, is_taken, rng)
        if not line:
            return []
        is_taken[line] = True
        way += line[1:-1] + cells
    return way


def _line(
    ground: Ground, source: int, target: int, is_ink: Flags, is_taken: Flags, rng: Rng
) -> Way:
    """Join two cells. The line may run under the letters' feet, and else keeps clear of them."""
    graph, heights = ground.graph, ground.carved.centres[:, 1]
    is_beside_ink = ground.mask(graph.edges[is_ink[graph.edges].any(axis=1)].ravel())
    is_under_the_feet = np.isin(heights - 1, heights[[source, target]])
    costs = 1 + _BESIDE_INK_COST * (is_beside_ink & ~is_under_the_feet) + _SHUT * is_taken
    costs = costs - 0.5 * is_under_the_feet + 0.01 * rng.random(ground.cells)
    line = cheapest_path(graph, costs[graph.neighbours], np.array([source]), np.array([target]))
    return [] if is_taken[line[1:-1]].any() else line
