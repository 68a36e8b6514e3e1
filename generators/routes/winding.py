"""Winding a way through as many of the wanted cells as it can take in.

One to three of its steps are replaced by a longer detour through free cells, again and again:

    a───b        a   b
            ─▶   │   │
    ·   ·        c───d

When none is left, detours that gain nothing move the free cells about until two of them meet.
"""

from itertools import pairwise

from mazesmith.core.arrays import Flags
from mazesmith.core.randomness import Rng, below, shuffled
from mazesmith.generators.routes.ground import Ground, Way

_FREE, _END = -1, -2
_MOST_DROPPED, _MOST_ADDED = 2, 4  # cells, in one detour
_SHAKES = 80


def wound(
    ground: Ground, way: Way, is_wanted: Flags, pinned: set[int], in_lanes: bool, rng: Rng
) -> Way:
    """`in_lanes` gives the long parallel runs of a classical labyrinth, and else it is a tangle."""
    coil = _Coil(ground, way, is_wanted, pinned, in_lanes, rng)
    coil.grow([way[index] for index in shuffled(len(way), rng)])
    left = [cell for cell in range(ground.cells) if is_wanted[cell]]
    for _ in range(_SHAKES):
        left = [cell for cell in dict.fromkeys(left) if coil.after[cell] == _FREE]
        left += [freed for cell in left for freed in coil.shake(cell) if is_wanted[freed]]
    way = way[:1]
    while coil.after[way[-1]] != _END:
        way.append(coil.after[way[-1]])
    return way


class _Coil:
    def __init__(
        self, ground: Ground, way: Way, is_wanted: Flags, pinned: set[int], in_lanes: bool, rng: Rng
    ) -> None:
        self.in_lanes = in_lanes
        self.around, self.pinned, self.rng = ground.around, pinned, rng
        # A stray cell may be crossed to reach two wanted ones.
        self.worth = [2 if it else -3 for it in is_wanted.tolist()]
        self.after = [_FREE] * ground.cells
        for cell, onward in pairwise([*way, _END]):
            self.after[cell] = onward

    def grow(self, waiting: Way) -> None:
        """Take every detour that gains. Going on from the newest cell is what makes lanes."""
        while waiting:
            if not self.in_lanes:
                other = below(len(waiting), self.rng)
                waiting[-1], waiting[other] = waiting[other], waiting[-1]
            cell = waiting.pop()
            if added := self._take_detour(cell, least_gain=1):
                waiting += [cell, *added]

    def shake(self, free: int) -> Way:
        """Take a detour beside this free cell, if one loses nothing. Returns the cells let go."""
        cell = self.around[free][below(len(self.around[free]), self.rng)][0]
        ahead = self._ahead(cell)
        if added := self._take_detour(cell, least_gain=0):
            self.grow([it for near in added + ahead for it, _ in self.around[near]])
        return [it for it in ahead if self.after[it] == _FREE]

    def _ahead(self, cell: int) -> Way:
        """The cells at which a detour from this one may come back."""
        ahead: Way = []
        while (cell := self.after[cell]) >= 0 and len(ahead) <= _MOST_DROPPED:
            ahead.append(cell)
            if cell in self.pinned:
                break
        return ahead

    def _take_detour(self, cell: int, least_gain: int) -> Way:
        """Search breadth first, so the shortest is taken. Returns the cells that it added."""
        after, worth, ahead = self.after, self.worth, self._ahead(cell)
        trails, seen = [[cell]] * bool(ahead), {cell}
        for trail in trails:
            steps = self.around[trail[-1]]
            turn = below(len(steps), self.rng)
            for onward, _ in sorted(steps[turn:] + steps[:turn], key=lambda it: not it[1]):
                if after[onward] == _FREE:
                    if len(trail) <= _MOST_ADDED and onward not in seen:
                        seen.add(onward)
                        trails.append([*trail, onward])
                elif len(trail) > 1 and onward in ahead:
                    added, dropped = trail[1:], ahead[: ahead.index(onward)]
                    gain = sum(worth[it] for it in added) - sum(worth[it] for it in dropped)
                    if gain >= least_gain:
                        for it in dropped:
                            after[it] = _FREE
                        for it, next_one in pairwise([*trail, onward]):
                            after[it] = next_one
                        return added
        return []
