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

# Cell sizes. A side is the outer walls this near to its extreme, so a rounded one has several.
_SIDE_DEPTH = 0.2
# The same for the cells of a layout that has no rim: about one row of them.
_SIDE_DEPTH_IN_VIEW = 1
# The cosine by which a wall must face a side to belong to it. It parts a slanted wall, as of a
# hexagon, from one that faces along the side.
_LEAST_FACING = 0.3
# The worth of a door that faces across, and of one that faces up or down, which wins at a corner.
_DOOR_WORTH = (1, 1.5)


@dataclass(frozen=True)
class Candidates:
    """Cells among which an end is chosen, each with the door that it would get."""

    cells: Ints
    doors: Ints  # an outer wall of each cell, or NO_DOOR

    @classmethod
    def without_doors(cls, cells: Ints | list[int]) -> "Candidates":
        return cls(np.array(cells), np.full(len(cells), NO_DOOR))

    def only(self, indices: Ints) -> "Candidates":
        """Return the candidates at these indices."""
        return Candidates(self.cells[indices], self.doors[indices])

    def door(self, index: int) -> int | None:
        """Return one candidate's door as a Maze holds it: None if there is none."""
        door = int(self.doors[index])
        return None if door == NO_DOOR else door


@dataclass(frozen=True)
class Places:
    """The places of a layout. Each is found on the plan of one level, and then moved to its own."""

    whole: Layout

    @property
    def plan(self) -> Layout:
        return self.whole.plan

    def find(self, place: Place) -> Candidates:
        """Find a place's candidates on the plan. Raise ValueError, with advice, if it has none."""
        if not isinstance(place, str):
            cell = self._cell_at(place)
            if not self.plan.takes_doors:
                return Candidates.without_doors([cell])
            return self._with_doors(np.array([cell]))
        if not self.plan.takes_doors:
            return Candidates.without_doors(_named_in_view(self.plan, place))
        if place in SIDES:
            return self._side(place)
        if place in CORNERS:
            return self._corner(place)
        if place == "centre":
            return Candidates.without_doors([self._centre()])
        return self._with_doors(np.arange(self.plan.cells))  # any cell may be the "farthest"

    def all_sides(self) -> Candidates:
        """Return the candidates of every side that the plan has."""
        names = ("top", "bottom") if len(self.plan.seams) else SIDES
        return self._behind(np.concatenate([self._side(name).doors for name in names]))

    def on_level(self, level: int, found: Candidates) -> Candidates:
        """Move candidates from the plan to a level. Those on a stair stay only if all are."""
        if not self.whole.repeats:
            return found
        cells = found.cells + level * self.plan.cells
        doors = np.where(
            found.doors == NO_DOOR, NO_DOOR, found.doors + level * len(self.plan.walls)
        )
        moved = Candidates(cells, doors)
        off_stairs = np.flatnonzero(~np.isin(cells, self.whole.stairs))
        return moved.only(off_stairs) if len(off_stairs) else moved

    @cached_property
    def _outer_walls(self) -> Ints:
        return outer_walls(self.plan)

    @cached_property
    def _outer_midpoints(self) -> Floats:
        return self.plan.midpoints(self._outer_walls)

    @cached_property
    def _outer_normals(self) -> Floats:
        return self.plan.normals(self._outer_walls)

    def _behind(self, doors: Ints) -> Candidates:
        """Return the cells behind these outer walls, each with that wall as its door."""
        return Candidates(self.plan.sides[doors, 0], doors)

    def _side(self, name: str) -> Candidates:
        """Return the cells whose outer walls face a side, and lie furthest towards it."""
        if not len(self._outer_walls):
            raise ValueError("a closed surface has no sides. Give ROW,COL or farthest.")
        if len(self.plan.seams) and name in ("left", "right"):
            raise ValueError("a maze that wraps has no left or right side. Use top or bottom.")
        facing = self._outer_normals @ SIDES[name]
        extent = self._outer_midpoints @ SIDES[name]
        extent[facing < min(_LEAST_FACING, facing.max())] = -np.inf
        return self._behind(self._outer_walls[extent >= extent.max() - _SIDE_DEPTH])

    def _corner(self, name: str) -> Candidates:
        """Return the cell of the rim that is nearest to a corner. With no rim, any cell will do."""
        corner = self.plan.bounds[CORNERS[name], (0, 1)]
        cells = self.plan.sides[:, 0]  # one for each wall
        if len(self._outer_walls):
            cells = cells[self._outer_walls]
        cell = cells[nearest(self.plan.centres[cells], corner)]
        return self._with_doors(np.array([cell]))

    def _centre(self) -> int:
        if self.plan.hub is not None:
            return self.plan.hub
        return nearest(self.plan.centres, self.plan.middle)

    def _cell_at(self, position: tuple[int, ...]) -> int:
        """Return the cell that has this number, or this row and column."""
        if len(position) == 1:
            return position[0]
        row, column = position[0], position[1]
        positions = self.plan.positions
        in_row = np.flatnonzero(positions[:, 0] == row)
        if not len(in_row):
            raise ValueError(f"that is off the grid. Rows run from 0 to {positions[:, 0].max()}.")
        columns = positions[in_row, 1].tolist()
        if column not in columns:
            closest = min(columns, key=lambda other: abs(other - column))
            hint = "" if self.plan.hub is None else " For the room or the middle, give centre."
            raise ValueError(f"there is no such cell. The nearest is {row},{closest}.{hint}")
        return int(in_row[columns.index(column)])

    def _with_doors(self, cells: Ints) -> Candidates:
        """Give each of these cells that is on the rim the door that faces most outwards."""
        outwards = np.sign(np.round(self._outer_midpoints - self.plan.bounds.mean(axis=0), 6))
        worth = np.round((self._outer_normals * outwards) @ _DOOR_WORTH, 6)
        best_first = self._outer_walls[np.argsort(-worth, kind="stable")]
        rim_cells, first_walls = np.unique(self.plan.sides[best_first, 0], return_index=True)
        doors = np.full(self.plan.cells, NO_DOOR, np.int32)
        doors[rim_cells] = best_first[first_walls]
        return Candidates(cells, doors[cells])


def _named_in_view(layout: Layout, name: str) -> Ints:
    """Return the cells in view that one who looks at the layout would call by this name."""
    cells = layout.cells_in_view
    if name == "farthest":
        return cells
    centres = layout.centres[cells]
    offsets = centres - layout.bounds.mean(axis=0)
    if name in SIDES:
        direction = np.array(SIDES[name]) @ layout.view_axes
        extent = offsets @ direction
        return np.asarray(cells[extent >= extent.max() - _SIDE_DEPTH_IN_VIEW])
    if name in CORNERS:
        direction = (2 * np.array(CORNERS[name]) - 1) @ layout.view_axes
        extent = offsets @ direction
        return np.asarray(cells[extent == extent.max()])
    from_middle = norms(centres - layout.middle)
    return np.asarray(cells[from_middle == from_middle.min()])


def find_place(places: Places, end: str, place: Place) -> Candidates:
    """Find the candidates for the "start", the "goal" or a "via", on their level."""
    try:
        level, on_plan = _split_level(places.whole, end, place)
        return places.on_level(level, places.find(on_plan))
    except ValueError as error:
        raise OptionError.about("{}: {}", Named(end, place_text(place)), error) from None


def _split_level(layout: Layout, end: str, place: Place) -> tuple[int, Place]:
    """Split a place into its level, counted from 0, and its place on the plan."""
    count = layout.level_count
    usual_level = {"start": 0, "goal": count - 1, "via": count // 2}[end]
    if isinstance(place, Pixel):
        raise ValueError("only a picture has pixels. Give ROW,COL or a name.")
    if isinstance(place, str):
        return usual_level, place

    if len(place) == 1:  # a cell's number
        if not 0 <= place[0] < layout.cells:
            raise ValueError(f"cells are numbered from 0 to {layout.cells - 1}.")
        level, cell = divmod(place[0], layout.plan.cells)
        return level, (cell,)

    if len(place) == 3:  # LEVEL,ROW,COL
        if 1 <= place[0] <= count:
            return place[0] - 1, place[1:]
        if count == 1:
            raise ValueError("this maze has one level. Give ROW,COL.")
        raise ValueError(f"levels run from 1 to {count}, as they are numbered on the page.")

    if end == "via" and count > 1:
        raise ValueError("say on which level it is, as LEVEL,ROW,COL.")
    return usual_level, place


def cells_at(layout: Layout, option: str, places: Iterable[object]) -> list[int]:
    """Return the cells of a long list of places, each a number or a position, given to `option`."""
    positions = layout.places(np.arange(layout.cells)).tolist()
    numbers = {tuple(position): cell for cell, position in enumerate(positions)}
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
