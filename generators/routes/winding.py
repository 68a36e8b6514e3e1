"""Winding a way through as many of the wanted cells as it can take in.

1. Replace one to three of its steps by a longer detour through free cells, again and again:

       a───b        a   b
               ─▶   │   │
       ·   ·        c───d

2. When none is left, shake it: take detours that gain nothing, which move the free cells about.
   Where two of them meet, 1 can go on.
"""

from itertools import pairwise
from operator import itemgetter

from mazesmith.core.arrays import Flags
from mazesmith.core.randomness import Rng, below, shuffled
from mazesmith.generators.routes.ground import Ground, Way

# In place of the cell that comes next on the way.
_FREE = -1  # the cell is not on the way
_END = -2  # the cell is the goal

# Cells that one detour may drop from the way, and may add. More reach further, and search longer.
_MOST_DROPPED = 2
_MOST_ADDED = 4
# What a cell on the way is worth. One stray cell may be crossed to reach two wanted ones, not one.
_WANTED_WORTH = 2
_STRAY_WORTH = -3
# Times that each free cell is shaken. More leave fewer cells out, and take longer.
_SHAKES = 80

_is_carved = itemgetter(1)  # of an exit


def wind(
    ground: Ground, way: Way, is_wanted: Flags, pinned: set[int], rng: Rng, *, in_lanes: bool
) -> Way:
    """Return the way, lengthened to take in the wanted cells. It keeps its `pinned` cells.

    `in_lanes` gives the long parallel runs of a classical labyrinth. Otherwise it is a tangle.
    """
    winder = _Winder(ground, way, is_wanted, pinned, rng, in_lanes)
    winder.grow([way[index] for index in shuffled(len(way), rng)])  # 1. Take detours.

    left_out = [cell for cell in range(ground.cells) if is_wanted[cell]]
    for _ in range(_SHAKES):  # 2. Shake.
        left_out = [cell for cell in dict.fromkeys(left_out) if winder.is_free(cell)]
        dropped = []
        for cell in left_out:
            dropped += winder.shake(cell)
        left_out += [cell for cell in dropped if is_wanted[cell]]
    return winder.way_from(way[0])


class _Winder:
    """A way held as a linked list, so that a detour is quick to splice in."""

    def __init__(
        self, ground: Ground, way: Way, is_wanted: Flags, pinned: set[int], rng: Rng, in_lanes: bool
    ) -> None:
        self.exits = ground.exits
        self.pinned = pinned
        self.rng = rng
        self.in_lanes = in_lanes
        self.worth = [_WANTED_WORTH if wanted else _STRAY_WORTH for wanted in is_wanted.tolist()]
        self.next_cell = [_FREE] * ground.cells
        self._link([*way, _END])

    def is_free(self, cell: int) -> bool:
        return self.next_cell[cell] == _FREE

    def way_from(self, start: int) -> Way:
        way = [start]
        while self.next_cell[way[-1]] != _END:
            way.append(self.next_cell[way[-1]])
        return way

    def grow(self, waiting: list[int]) -> None:
        """Take every detour that gains, from these cells and from all that are added.

        Going on from the newest cell is what makes lanes. Going on from a random one tangles.
        """
        while waiting:
            if not self.in_lanes:
                index = below(len(waiting), self.rng)
                waiting[-1], waiting[index] = waiting[index], waiting[-1]
            cell = waiting.pop()
            if added := self._take_detour(cell, least_gain=1):
                waiting += [cell, *added]

    def shake(self, free_cell: int) -> list[int]:
        """Take a detour beside a free cell, if one loses nothing. Return the cells it drops."""
        exits = self.exits[free_cell]
        cell, _ = exits[below(len(exits), self.rng)]
        ahead = self._cells_ahead(cell)
        if added := self._take_detour(cell, least_gain=0):
            changed = added + ahead
            self.grow([neighbour for near in changed for neighbour, _ in self.exits[near]])
        return [passed for passed in ahead if self.is_free(passed)]

    def _cells_ahead(self, cell: int) -> list[int]:
        """Return the next cells of the way, at which a detour from this one may rejoin it."""
        ahead: list[int] = []
        while len(ahead) <= _MOST_DROPPED:
            cell = self.next_cell[cell]
            if cell in (_FREE, _END):
                break
            ahead.append(cell)
            if cell in self.pinned:
                break
        return ahead

    def _take_detour(self, cell: int, least_gain: int) -> list[int]:
        """Take the shortest detour from this cell that gains enough. Return the cells it adds."""
        ahead = self._cells_ahead(cell)
        if not ahead:
            return []
        next_cell = self.next_cell
        seen = {cell}
        trails = [[cell]]
        for trail in trails:  # a breadth-first search: the list is its queue
            for neighbour, _ in self._exits_to_try(trail[-1]):
                if next_cell[neighbour] == _FREE:
                    if len(trail) <= _MOST_ADDED and neighbour not in seen:
                        seen.add(neighbour)
                        trails.append([*trail, neighbour])
                elif len(trail) > 1 and neighbour in ahead:
                    added = trail[1:]
                    dropped = ahead[: ahead.index(neighbour)]
                    if self._worth_of(added) - self._worth_of(dropped) >= least_gain:
                        self._unlink(dropped)
                        self._link([*trail, neighbour])
                        return added
        return []

    def _exits_to_try(self, cell: int) -> list[tuple[int, bool]]:
        """Return a cell's exits from a random one round, but the algorithm's passages first."""
        exits = self.exits[cell]
        first = below(len(exits), self.rng)
        return sorted(exits[first:] + exits[:first], key=_is_carved, reverse=True)

    def _worth_of(self, cells: list[int]) -> int:
        return sum(self.worth[cell] for cell in cells)

    def _link(self, cells: list[int]) -> None:
        for cell, following in pairwise(cells):
            self.next_cell[cell] = following

    def _unlink(self, cells: list[int]) -> None:
        for cell in cells:
            self.next_cell[cell] = _FREE
