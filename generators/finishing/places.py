"""Resolving a place, given by name or position, to candidate cells and their doors."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import nearest
from mazesmith.core.geometry.boundary import outer_walls
from mazesmith.core.layout import Layout
from mazesmith.core.options import Kind, kinds

Place = str | tuple[int, int]

NO_DOOR = -1
SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}
NAMES = (*SIDES, *CORNERS, "centre", "farthest")

# A side is made of the outer walls that come this near to its extreme, in cell sizes.
_SIDE_DEPTH = 0.2


def parse_place(value: object, names: Collection[str] = NAMES) -> Place:
    if position := kinds.parse_pair(value, ","):
        return position
    try:
        return kinds.parse_name(value, names, {"center": "centre"})
    except ValueError as error:
        raise ValueError(f"{error} Or give a position as ROW,COL.") from None


PLACE = Kind("PLACE", parse_place, NAMES, "Sequence[int] | str")


@dataclass(frozen=True)
class Candidates:
    """Cells among which an end is chosen, each with the door that it would get."""

    cells: Ints
    doors: Ints

    def only(self, chosen: Ints) -> "Candidates":
        return Candidates(self.cells[chosen], self.doors[chosen])


@dataclass(frozen=True)
class Places:
    layout: Layout

    @cached_property
    def _outer(self) -> Ints:
        return outer_walls(self.layout)

    @cached_property
    def _middles(self) -> Floats:
        return self.layout.midpoints(self._outer)

    @cached_property
    def _normals(self) -> Floats:
        return self.layout.normals(self._outer)

    def find(self, place: Place) -> Candidates:
        """The candidates for a place. Raises ValueError, with advice, if there is no such place."""
        if not isinstance(place, str):
            return self._with_doors(np.array([self._at(place)]))
        if place in SIDES:
            return self._side(place)
        if place in CORNERS:
            return self._corner(place)
        if place == "centre":
            return Candidates(np.array([self._centre()]), np.array([NO_DOOR]))
        return self._with_doors(np.arange(self.layout.cells))

    def all_sides(self) -> Candidates:
        names = ("top", "bottom") if len(self.layout.seams) else SIDES
        return self._doors(np.concatenate([self._side(name).doors for name in names]))

    def _doors(self, walls: Ints) -> Candidates:
        return Candidates(self.layout.sides[walls, 0], walls)

    def _side(self, name: str) -> Candidates:
        if not len(self._outer):
            raise ValueError("a closed surface has no sides. Give ROW,COL or farthest.")
        if len(self.layout.seams) and name in ("left", "right"):
            raise ValueError("a maze that wraps has no left or right side. Use top or bottom.")
        facing = self._normals @ SIDES[name]
        reach = self._middles @ SIDES[name]
        reach[facing < min(0.3, facing.max())] = -np.inf
        return self._doors(self._outer[reach >= reach.max() - _SIDE_DEPTH])

    def _corner(self, name: str) -> Candidates:
        corner = self.layout.bounds[CORNERS[name], (0, 1)]
        cells = self.layout.sides[self._outer if len(self._outer) else slice(None), 0]
        return self._with_doors(np.array([cells[nearest(self.layout.centres[cells], corner)]]))

    def _centre(self) -> int:
        if self.layout.hub is not None:
            return self.layout.hub
        return nearest(self.layout.centres, self.layout.bounds.mean(axis=0))

    def _at(self, position: tuple[int, int]) -> int:
        positions = self.layout.positions
        in_row = np.flatnonzero(positions[:, 0] == position[0])
        if not len(in_row):
            raise ValueError(f"that is off the grid. Rows run from 0 to {positions[:, 0].max()}.")
        columns = positions[in_row, 1].tolist()
        if position[1] not in columns:
            column = min(columns, key=lambda column: abs(column - position[1]))
            hint = "" if self.layout.hub is None else " For the room or the middle, give centre."
            raise ValueError(f"there is no such cell. The nearest is {position[0]},{column}.{hint}")
        return int(in_row[columns.index(position[1])])

    def _with_doors(self, cells: Ints) -> Candidates:
        """Give each edge cell the door that faces most away from the middle, upright if tied."""
        away = np.sign(np.round(self._middles - self.layout.bounds.mean(axis=0), 6))
        merit = np.round((self._normals * away) @ (1, 1.5), 6)
        best_first = self._outer[np.argsort(-merit, kind="stable")]
        on_edge, first = np.unique(self.layout.sides[best_first, 0], return_index=True)
        doors = np.full(self.layout.cells, NO_DOOR, np.int32)
        doors[on_edge] = best_first[first]
        return Candidates(cells, doors[cells])
