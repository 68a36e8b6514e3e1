"""Wedges under the walls of a model, so that they print without supports wherever the model does.

A wall's foot is its top, swept down the surface. The flank between the two slopes at 45 degrees
from the vertical. Where the model leans out that would take too long a wedge, so the wall is lower.

    |__
    |  |   top
    | /    flank
    |/     foot
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.meshes.drape import Drape, tangents
from mazesmith.export.geometry.draped_lines import Mark
from mazesmith.export.solid.forms.surface.lines import Line, mark_field

DRAFT = (
    0.14  # mm by which the foot is wider than the top on every side, so that its edge is its own
)

_STEEPEST = np.radians(43)  # that a flank overhangs
_LONGEST = 0.36  # of a cell
_LOWEST = 0.4  # of their usual height, for walls where the model leans out
# The model's own overhang, in degrees, over which walls regain their height: it has supports there.
_SUPPORTED = (52, 68)
_OF_A_MARK = 0.8  # the share of a wedge that a mark needs, as it is lower
_STEPS = 5  # down a wedge


@dataclass(frozen=True, eq=False)
class Wedges:
    drape: Drape
    top: Line  # the middle of the walls
    marks: list[Mark]
    width: float
    height: float

    def heights(self, outward: Floats) -> Floats:
        """Return the height of the walls, where the surface faces these ways."""
        elevation = np.arcsin(outward[:, 2].clip(-1, 1))
        steepness = np.tan((_STEEPEST + elevation).clip(0, _STEEPEST))
        share = (self._longest * steepness / self.height).clip(_LOWEST, 1)
        regained = np.interp(-np.degrees(elevation), _SUPPORTED, (0, 1))
        return np.asarray(self.height * (share + (1 - share) * regained))

    def drops(self, outward: Floats) -> Floats:
        """Return the step from a wall's edge to the toe of its wedge, as (n, 3)."""
        elevation = np.arcsin(outward[:, 2].clip(-1, 1))
        flank = (_STEEPEST + elevation).clip(0.05, np.pi / 2)
        lengths = np.minimum(self.heights(outward) / np.tan(flank), self._longest)
        lengths *= np.interp(-np.degrees(elevation), (_SUPPORTED[1], 85), (1, 0))
        _, up = tangents(outward)
        return np.asarray(-lengths[:, None] * up)

    def foot(self, points: Floats, outward: Floats) -> Floats:
        """Return a field that is negative within the feet of the walls and the marks."""
        of_marks = [self._of_marks(step, points, outward) for step in range(_STEPS + 1)]
        of_walls = self._swept.field(self.width, points, outward)
        return np.asarray(np.min([of_walls, *of_marks], axis=0) - DRAFT)

    def flank_shares(self, points: Floats, outward: Floats) -> Floats:
        """Return how far up a flank each point is, from 0 at the foot to 1 at the top."""
        # A point lies at the first step of the sweep that reaches it.
        beyond = np.array(
            [
                np.minimum(
                    line.field(self.width, points, outward), self._of_marks(step, points, outward)
                )
                - DRAFT * step / _STEPS
                for step, line in enumerate(self._steps)
            ]
        )
        beyond = np.minimum.accumulate(beyond)
        step = np.count_nonzero(beyond > 0, axis=0).clip(1, _STEPS)
        before, after = (beyond[index, np.arange(len(points))] for index in (step - 1, step))
        between = (before / (before - after).clip(min=1e-9)).clip(0, 1)
        return np.asarray(1 - (step - 1 + between) / _STEPS)

    def _of_marks(self, step: int, points: Floats, outward: Floats) -> Floats:
        share = _OF_A_MARK * step / _STEPS
        moved = [
            mark._replace(centre=mark.centre + share * self.drops(mark.facing[None])[0])
            for mark in self.marks
        ]
        return mark_field(moved, points, outward)

    @cached_property
    def _swept(self) -> Line:
        return Line.joined(self._steps)

    @property
    def _longest(self) -> float:
        return max(_LONGEST * self.drape.cell_size, self.height / float(np.tan(_STEEPEST)))

    @cached_property
    def _steps(self) -> list[Line]:
        points, drops = self.top.tree.data, self.drops(self.top.outward)
        toes = self.drape.surface.nearest_facing(points + drops, self.top.outward)[0]
        shares = np.linspace(0, 1, _STEPS + 1)[1:]
        return [
            self.top,
            *(self.top.moved_to(points + share * (toes - points)) for share in shares),
        ]
