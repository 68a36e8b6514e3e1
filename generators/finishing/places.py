"""Resolving a place, given by name or position, to candidate cells and their doors."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import nearest, norms
from mazesmith.core.geometry.boundary import outer_walls
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Named
from mazesmith.core.options.kinds import parse_wholes
from mazesmith.core.places import CORNERS, SIDES, Pixel, Place, place_text

NO_DOOR = -1

# A side is made of the outer walls that come this near to its extreme, in cell sizes.
_SIDE_DEPTH = 0.2


@dataclass(frozen=True)
class Candidates:
    """Cells among which an end is chosen, each with the door that it would get."""

    cells: Ints
    doors: Ints

    def only(self, chosen: Ints) -> "Candidates":
        return Candidates(self.cells[chosen], self.doors[chosen])


@dataclass(frozen=True)
class Places:
    """Places are found on the plan, and then moved to their level."""

    whole: Layout

    @property
    def layout(self) -> Layout:
        return self.whole.plan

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
        """The candidates on the plan. Raises ValueError, with advice, if there is no such place."""
        if not self.layout.takes_doors:
            cells = _in_view(self.layout, place) if isinstance(place, str) else [self._at(place)]
            return Candidates(np.array(cells), np.full(len(cells), NO_DOOR))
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
        return nearest(self.layout.centres, self.layout.middle)

    def _at(self, position: tuple[int, ...]) -> int:
        if len(position) == 1:
            return position[0]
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

    def on_level(self, level: int, found: Candidates) -> Candidates:
        """Move candidates from the plan to a level. Those on a stair stay only if all are."""
        if not self.whole.repeats:
            return found
        doors = found.doors + level * len(self.layout.walls) * (found.doors != NO_DOOR)
        moved = Candidates(found.cells + level * self.layout.cells, doors)
        free = np.flatnonzero(~np.isin(moved.cells, self.whole.stairs))
        return moved.only(free) if len(free) else moved


def _in_view(layout: Layout, name: str) -> Ints:
    """Return the cells in view that one who looks at the layout would call by this name."""
    cells = layout.cells_in_view
    if name == "farthest":
        return cells
    centres = layout.centres[cells]
    if name in SIDES:
        direction = np.array(SIDES[name]) @ layout.view_axes
        reach = (centres - layout.bounds.mean(axis=0)) @ direction
        return np.asarray(cells[reach >= reach.max() - 1])  # within one cell of the farthest
    if name in CORNERS:
        direction = (2 * np.array(CORNERS[name]) - 1) @ layout.view_axes
        merit = (centres - layout.bounds.mean(axis=0)) @ direction
    else:
        merit = -norms(centres - layout.middle)
    return np.asarray(cells[merit == merit.max()])


def find_place(places: Places, end: str, place: Place) -> Candidates:
    """The candidates for the "start", the "goal" or a "via".

    Unless the place says its level, they are on the first, the last and the middle one.
    """
    count, within = places.whole.level_count, place
    level = {"start": 1, "goal": count}.get(end, count // 2 + 1)
    try:
        if isinstance(place, Pixel):
            raise ValueError("only a picture has pixels. Give ROW,COL or a name.")
        if not isinstance(place, str) and len(place) == 1:
            if not 0 <= place[0] < places.whole.cells:
                raise ValueError(f"cells are numbered from 0 to {places.whole.cells - 1}.")
            above, cell = divmod(place[0], places.layout.cells)
            level, within = above + 1, (cell,)
        elif not isinstance(place, str) and len(place) == 3:
            level, within = place[0], place[1:]
        elif not isinstance(place, str) and end == "via" and count > 1:
            raise ValueError("say on which level it is, as LEVEL,ROW,COL.")
        if not 1 <= level <= count:
            numbers = f"levels run from 1 to {count}, as they are numbered on the page."
            raise ValueError(numbers if count > 1 else "this maze has one level. Give ROW,COL.")
        return places.on_level(level - 1, places.find(within))
    except ValueError as error:
        raise OptionError.about("{}: {}", Named(end, place_text(place)), error) from None


def cells_at(layout: Layout, option: str, places: Iterable[object]) -> list[int]:
    """For a long list of cells, each by its number or its position."""
    positions = layout.places(np.arange(layout.cells)).tolist()
    numbers = {tuple(it): cell for cell, it in enumerate(positions)}
    numbers |= {(cell,): cell for cell in range(layout.cells)}
    cells = []
    for place in places:
        key = parse_wholes([place] if isinstance(place, Integral) else place, ",")
        if key not in numbers:
            form = "LEVEL,ROW,COL" if layout.repeats else "ROW,COL"
            raise OptionError.about(
                "{}: {} is no cell. Give its number, or {}.", Named(option), place, form
            )
        cells.append(numbers[key])
    return cells
