"""The planner of a flat maze on a plate: its ends, its cells, and walls that suit them."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.export.solid.process import rounded_down
from mazesmith.mazes.carving import layout_of
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.ball import sized_across, sized_for_ball
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.solids import ONLY_ON_A_SURFACE, solid_plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.plate.options import PlateOptions

# Counts of cells.
_USUALLY_ACROSS = 12  # so many fit on a printer's bed
_FEWEST_ACROSS = 4
_FEWEST_IN_A_STROKE = 1.7  # of a letter, which needs room for a passage that branches
_ACROSS_FOR_EACH_LEVEL = 1.5  # which makes a stack of trays about a cube
_FEWEST_ACROSS_A_TRAY = 4
_FEWEST_ACROSS_A_TRAY_OF_OTHER_CELLS = 6
_MOST_SHRINKING = 0.8  # from one try to the next, since a shape's cells don't shrink evenly

# The narrowest passages that are chosen for the user, in mm.
_FINEST_PASSAGE = 0.7
_FINEST_IN_WORDS = 0.5

# The proportions of a plate whose width is given.
_WALL_SHARE = 0.45  # of a cell
_WIDTH_TO_WALL_HEIGHT = 17
_WIDTH_TO_BASE = 30
_DEEPEST_SLOT = 2.5  # times its width
_MORE_BASE_FOR_A_LOOP = 0.4  # mm


def plan_plate(plate: "PlateOptions", recipe: MazeRecipe) -> Plan:
    """Choose as many cells as the plate's width or its ball allows, and then its walls."""
    with limits.at_most(limits.SOLID_CELLS):
        brought = existing_maze(recipe.source, recipe.ends)
        maze = brought or MazePlan.of(_sized(plate, _with_start(plate, recipe)))
    if not maze.layout.is_flat:
        raise OptionError(ONLY_ON_A_SURFACE)
    if plate.width and not plate.ball and not recipe.is_sized:
        plate = _with_walls_to_suit(plate, plate.width, maze.layout)
    return solid_plan(plate, recipe, maze)


def _with_start(plate: "PlateOptions", recipe: MazeRecipe) -> MazeRecipe:
    """Keep the doors away from the loop by which the plate hangs."""
    if not plate.hole or recipe.ends.values():
        return recipe
    if isinstance(recipe.cells.tiling, RoundTiling):
        return recipe.changed(start="bottom")
    if recipe.route.is_designed:  # which chooses its own ends
        return recipe
    return recipe.changed(start="left")


def _sized(plate: "PlateOptions", recipe: MazeRecipe) -> MazeRecipe:
    """Fill in the grid or the rings, unless the shape's own size will do."""
    if recipe.is_sized:
        return recipe
    if plate.ball and plate.width:
        room = plate.width - plate.edge
        return sized_for_ball(recipe, room, None, plate.wall, plate.ball + plate.slack)
    usual = _usually_across(plate, recipe)
    first_try = sized_across(recipe, usual, None) if usual else recipe
    if not plate.width:
        return first_try
    return _thinned_to_fit(plate, plate.width, recipe, first_try)


def _usually_across(plate: "PlateOptions", recipe: MazeRecipe) -> float | None:
    """Return the usual number of cells across, or None to leave that to the shape."""
    if recipe.shape.text:
        return None
    if recipe.shape.is_cut:
        return _USUALLY_ACROSS if plate.is_stack else None
    if not plate.is_stack:
        return _USUALLY_ACROSS
    has_squares = recipe.cells.tiling and recipe.cells.tiling.square_cells
    fewest = _FEWEST_ACROSS_A_TRAY if has_squares else _FEWEST_ACROSS_A_TRAY_OF_OTHER_CELLS
    return max(_ACROSS_FOR_EACH_LEVEL * (plate.levels or 1), fewest)


def _thinned_to_fit(
    plate: "PlateOptions", width: float, recipe: MazeRecipe, trial: MazeRecipe
) -> MazeRecipe:
    """Take fewer and fewer cells than `trial` has, until their passages can be made."""
    words = shape_ink(recipe.shape, bool(recipe.route.route)) if recipe.shape.text else None
    fewest: float = _FEWEST_ACROSS
    if words:
        fewest = _FEWEST_IN_A_STROKE * float(words.size[0]) / words.stroke
    across = math.inf
    while True:
        layout = layout_of(trial, recipe.carving.drawn_seed()).layout
        crowding = _crowding(plate, width, layout, is_lettering=bool(words))
        if crowding <= 1:
            return trial
        span = float(np.ptp(layout.bounds[:, 0]))
        likely = max(math.ceil(span / crowding) + 1, _MOST_SHRINKING * span)
        across = min(across - 1, likely, span - 0.5)
        if across < fewest:
            wider = math.ceil(width * crowding * fewest / span) + 2
            raise OptionError.about(
                f"That leaves no room for a maze. Give --width={wider} or more."
            )
        down = None
        if words and isinstance(recipe.cells.tiling, GridTiling):
            down = across * float(words.size[1] / words.size[0]) + 2
        trial = sized_across(recipe, across, down)


def _crowding(plate: "PlateOptions", width: float, layout: Layout, is_lettering: bool) -> float:
    """Return the room that a wall and a passage need, as a share of the room that they have."""
    if plate.wall_width:
        wall = plate.wall_width
        passage = plate.least_passage
    else:
        wall = _finest_wall(plate)
        finest = _FINEST_IN_WORDS if is_lettering else _FINEST_PASSAGE
        passage = max(finest, _usual_passage(plate))
    return (wall + passage) / max(_tightest_opening(plate, width, layout, wall), 1e-3)


def _with_walls_to_suit(plate: "PlateOptions", width: float, layout: Layout) -> "PlateOptions":
    """Fill in the walls and the base, in proportion to the width and the cells."""
    process = plate.usual
    wall = plate.wall_width
    if not wall:
        opening = _tightest_opening(plate, width, layout, plate.wall)
        in_proportion = min(rounded_down(_WALL_SHARE * opening), plate.usual_wall)
        leaving_a_passage = rounded_down(opening - _usual_passage(plate))
        wall = max(min(in_proportion, leaving_a_passage), _finest_wall(plate))

    if plate.relief == "engraved":
        slot = wall
    else:
        slot = _tightest_opening(plate, width, layout, wall) - wall
    deepest = min(_DEEPEST_SLOT, process.slenderest) * slot
    height = min(plate.height, width / _WIDTH_TO_WALL_HEIGHT, deepest)

    thinnest_base = process.wall + 0.2
    thickest_base = plate.usual_base + _MORE_BASE_FOR_A_LOOP if plate.hole else plate.usual_base
    base = min(max(width / _WIDTH_TO_BASE, thinnest_base), thickest_base)
    return replace(
        plate,
        wall_width=wall,
        wall_height=plate.wall_height or max(rounded_down(height), process.relief),
        base_thickness=plate.base_thickness or round(base + plate.cut_from_base, 1),
    )


def _finest_wall(plate: "PlateOptions") -> float:
    """Return the thinnest wall to choose. An engraved one is a groove."""
    if plate.relief == "engraved":
        return plate.usual.groove + 0.1
    return plate.usual.wall


def _usual_passage(plate: "PlateOptions") -> float:
    """Return the process's narrowest passage. Between engraved lines, that is material."""
    return plate.usual.wall if plate.relief == "engraved" else plate.usual.groove


def _tightest_opening(plate: "PlateOptions", width: float, layout: Layout, wall: float) -> float:
    """Return the tightest opening at this width in mm, from wall centre to wall centre."""
    room = width - (plate.edge - plate.wall + wall)
    return room / float(np.ptp(layout.bounds[:, 0])) * layout.narrowest((1, 1))
