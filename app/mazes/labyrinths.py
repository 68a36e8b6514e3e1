"""Which traditional labyrinth a recipe asks for, how large, and its layout."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.assemble import banded_positions
from mazesmith.shapes.labyrinths import classical, medieval, roman

# By where the entrance is, the quarter turns clockwise that take it there from the bottom.
_TURNS = {None: 0, "bottom": 0, "left": 1, "top": 2, "right": 3}
_USUALLY_ACROSS = 21
_MOST_OBLONG = 1.6  # its long side over its short one, beyond which its centre would be a hall
_MOST_RINGS = 100


class RoundPattern(NamedTuple):
    """A kind of labyrinth that is sized by its circuits."""

    build: Callable[[int, int | None], Layout]  # from those, and any room
    width_of: Callable[[int], float]  # in cell sizes
    circuits: range  # that it can have
    usual: int

    def at_most(self, circuits: int) -> int:
        """Return the most circuits that it can have up to these, or else its fewest."""
        return max(
            (count for count in self.circuits if count <= circuits), default=self.circuits[0]
        )

    def within(self, width: float) -> int:
        """Return the most circuits that fit in so many cell sizes, or else its fewest."""
        return self.at_most(sum(self.width_of(count) <= width for count in range(1, _MOST_RINGS)))


_MEDIEVAL = RoundPattern(medieval.medieval, medieval.width_of, range(1, _MOST_RINGS), usual=11)
_CLASSICAL = RoundPattern(
    lambda circuits, _: classical.classical(circuits),
    classical.width_of,
    range(classical.FEWEST_CIRCUITS, _MOST_RINGS, classical.STEP),
    usual=7,
)


def round_pattern(recipe: MazeRecipe) -> RoundPattern | None:
    if recipe.route.route == "classical":
        return _CLASSICAL
    is_round = recipe.cells.layout == "polar" and not recipe.cells.sectors
    return _MEDIEVAL if is_round and _leaves_it_whole(recipe) else None


def is_roman(recipe: MazeRecipe) -> bool:
    """Tell whether it is a labyrinth of squares whose grid suits four quarters."""
    if recipe.cells.layout != "square" or not _leaves_it_whole(recipe):
        return False
    columns, rows = recipe.cells.grid or (_USUALLY_ACROSS, _USUALLY_ACROSS)
    is_oblong = max(columns, rows) > _MOST_OBLONG * min(columns, rows) and "grid" in recipe.given
    return not is_oblong and min(columns, rows) >= max(roman.SMALLEST, (recipe.shape.room or 0) + 2)


def is_traditional(recipe: MazeRecipe) -> bool:
    """Tell whether its path follows a pattern, and is not wound at random."""
    return bool(round_pattern(recipe)) or is_roman(recipe)


def _leaves_it_whole(recipe: MazeRecipe) -> bool:
    """Tell whether it is a labyrinth that has no shape, ends or places of the user's own."""
    shape, ends = recipe.shape, recipe.ends
    if recipe.route.route != "labyrinth" or ends.start not in _TURNS:
        return False
    is_changed = shape.is_cut or shape.plaque or shape.shade or recipe.cells.wrap
    is_led = recipe.route.via or ends.goal not in (None, "centre")
    return not (is_changed or is_led or recipe.stack.count > 1)


def sized(recipe: MazeRecipe) -> MazeRecipe:
    """Give a traditional labyrinth its usual size, or the nearest that its pattern can have."""
    if pattern := round_pattern(recipe):
        if "rings" in recipe.given:
            return recipe
        return recipe.changed(rings=pattern.at_most(recipe.cells.rings or pattern.usual))
    if "grid" in recipe.given:
        return recipe
    across = min(recipe.cells.grid or [_USUALLY_ACROSS])
    return recipe.changed(grid=(across, across))


def layout_of(recipe: MazeRecipe) -> Layout:
    """Lay out a traditional labyrinth that has a size."""
    cells = recipe.cells
    quarters = _TURNS[str(recipe.ends.start) if recipe.ends.start else None]
    if pattern := round_pattern(recipe):
        assert cells.rings
        count = round(pattern.width_of(cells.rings) ** 2)
        limits.check_cells(count, limits.CLIPPED_CELLS, Message("Give fewer --rings."))
        return _turned(pattern.build(cells.rings, recipe.shape.room), quarters)
    assert cells.grid
    columns, rows = cells.grid[::-1] if quarters % 2 else cells.grid
    limits.check_cells(columns * rows, limits.DESIGNED_CELLS, Message("Give a smaller --grid."))
    return _turned(roman.roman(columns, rows, recipe.shape.room), quarters)


def _turned(layout: Layout, quarters: int) -> Layout:
    if not quarters:
        return layout
    turn = np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), quarters)
    centres = layout.centres @ turn
    vertices = layout.vertices @ turn
    return replace(layout, vertices=vertices, centres=centres, positions=banded_positions(centres))
