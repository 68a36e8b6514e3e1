"""The planner of a flat maze on a plate: its ends, its cells and its size."""

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.options import OptionSet
from mazesmith.export.options import smaller_ball
from mazesmith.export.solid.process import BED
from mazesmith.mazes.carving import naturally_sized, with_a_grids_own_cells
from mazesmith.mazes.labyrinths import is_traditional
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.ball import OVERSHOOT, most_across, roominess_for_a_ball
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.plate_walls import finest_pitch, roominess_at, with_walls_to_suit
from mazesmith.planning.puzzle import must_have_choices, no_room
from mazesmith.planning.search import Found, Trial, scaled_from, search, sized_across
from mazesmith.planning.solids import ONLY_ON_A_SURFACE, check_plaque, solid_plan
from mazesmith.planning.words import with_lines_for, words_within
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import RoundTiling

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.plate.options import PlateOptions

# Counts of cells.
_USUALLY_ACROSS = 12
_ACROSS_A_SHAPE_FOR_A_BALL = 16
_ACROSS_A_PLAQUE = 22  # so that the rows round it leave most of the width to the words
_DOWN_A_TAG = 12  # which is a plaque with a hole
_FOR_EXACT_LETTERS = 2.5  # across a stroke: with fewer, the cut cells are a row of stubs
_ACROSS_FOR_EACH_LEVEL = 1.5  # which makes a stack of trays about a cube
_FEWEST_ACROSS_A_TRAY = 4
_FEWEST_ACROSS_A_TRAY_OF_OTHER_CELLS = 6

# In mm.
_ON_THE_BED = BED - 2  # which leaves room for sharp corners
_BETWEEN_PARTS = 8.0
_FOR_PEGS = 20.0  # which lie behind the trays of a stack
_LOOP = 2.0  # diameters of its hole, by which a loop stands above the plate

_NAME = "plate"  # under which a maze records the plate that it was made into
_NOT_RECORDED = ("verify", "font")
_SIZES = {"width", "cell_size", "ball"}
_FOLLOWING_THE_SIZE = {"wall_width", "wall_height", "base_thickness"}


def plan_plate(plate: "PlateOptions", recipe: MazeRecipe) -> Plan:
    """Choose as many cells as the plate's size, its ball or the bed allows, and then its walls."""
    if not plate.width:
        recipe = with_a_grids_own_cells(recipe)
    maze: MazePlan | Maze
    with limits.at_most(limits.SOLID_CELLS):
        if brought := existing_maze(recipe.source, recipe.ends):
            plate, maze = _as_it_was_made(plate, brought), brought
        elif recipe.is_sized:
            maze = MazePlan.of(_with_start(plate, recipe).for_an_object())
        else:
            maze = _chosen(plate, _with_start(plate, recipe))
    if not maze.layout.is_flat:
        raise OptionError(ONLY_ON_A_SURFACE)

    plate = _within_the_bed(plate, maze.layout, bool(recipe.shape.text))
    plate = with_walls_to_suit(plate, maze.layout)
    _check_plaque(plate, maze.layout)
    plan = solid_plan(plate, recipe, maze)
    recorded = {name: value for name, value in plate.as_json().items() if name not in _NOT_RECORDED}
    return replace(plan, needs_choices=must_have_choices(recipe), made_into={_NAME: recorded})


def _as_it_was_made(plate: "PlateOptions", maze: Maze) -> "PlateOptions":
    """Give a saved plate the options that it was made with, where the user gives no others."""
    options = OptionSet(type(plate))
    try:
        recorded = options.parse(maze.made_into.get(_NAME, {}))
    except OptionError as error:
        raise InputError.about("The saved plate is damaged: {}", error.message) from None
    given = {name: value for name, value in plate.values().items() if name in plate.given}
    if plate.given & (_SIZES | {"process", "relief"}):
        recorded = {name: recorded[name] for name in recorded.keys() - _FOLLOWING_THE_SIZE}
    if "ball" in plate.given:
        recorded = {name: recorded[name] for name in recorded.keys() - _SIZES}
    kept = options.inherited(recorded, given)
    plate = replace(plate, **{name: recorded[name] for name in kept if name not in _NOT_RECORDED})
    plate.check()
    return plate


def _with_start(plate: "PlateOptions", recipe: MazeRecipe) -> MazeRecipe:
    """Keep the doors away from the loop by which it hangs."""
    if not plate.hole or recipe.ends.values():
        return recipe
    if isinstance(recipe.cells.tiling, RoundTiling) and not recipe.shape.plaque:
        return recipe.changed(start="bottom")
    if recipe.is_designed:  # which chooses its own ends
        return recipe
    return recipe.changed(start="left")


def _chosen(plate: "PlateOptions", recipe: MazeRecipe) -> MazePlan:
    """Choose the cells. A plate of no given size that can't fit the bed gets few."""
    recipe = with_lines_for(recipe, [(1.5, 1)] if plate.hole else [(1, 1)])
    found = _search(plate, recipe.for_an_object())
    if (
        recipe.shape.text
        and recipe.may_have_an_exact_border
        and not _is_exact_enough(recipe, found)
    ):
        stepped = _search(plate, recipe.changed(border="stepped"))  # whose passages are wider
        found = stepped if stepped and (stepped.fits or not (found and found.fits)) else found
    if found is None or (plate.width and not found.fits):
        raise _refusal(plate, recipe)
    return found.maze


def _is_exact_enough(recipe: MazeRecipe, found: Found | None) -> bool:
    """Tell whether letters with their own border do better than letters of whole cells would."""
    if not found or not found.fits:
        return False
    has_squares = recipe.cells.tiling and recipe.cells.tiling.square_cells
    return not has_squares or found.maze.blank.built.cells_in_a_stroke >= _FOR_EXACT_LETTERS


def _search(plate: "PlateOptions", recipe: MazeRecipe) -> Found | None:
    """Search for cells that fit the width; or else all the parts on the bed, or else each."""
    is_lettering = bool(recipe.shape.text)
    if width := plate.width:
        roominess_at_width = partial(_roominess, plate, width=width, is_lettering=is_lettering)
        if is_lettering and not plate.ball:
            narrowest = recipe.cells.tiling.narrowest if recipe.cells.tiling else 1.0
            within = words_within(recipe, width * narrowest / finest_pitch(plate, is_lettering))
            return within and search(within, roominess_at_width, most_scale=1)
        return search(_trial(plate, recipe), roominess_at_width)
    trial = _trial(plate, recipe)
    found = None
    for room in _rooms_on_the_bed(plate):

        def roominess(layout: Layout, room: Floats = room) -> float:
            return _roominess(plate, layout, _widest(plate, layout, room), is_lettering)

        found = search(trial, roominess)
        if found is None or found.fits:
            break
    return found


def _trial(plate: "PlateOptions", recipe: MazeRecipe) -> Trial:
    """Return the sizes to try, beginning with the one that is wanted."""
    shape, route = recipe.shape, recipe.route
    if plate.ball and plate.width:
        across = most_across(recipe, plate.width - plate.edge, plate.wall, plate.ball + plate.slack)
        return scaled_from(sized_across(recipe, across))
    if shape.text or route.reveal or route.reveal_text or is_traditional(recipe):
        return scaled_from(naturally_sized(recipe))
    if shape.plaque:
        is_round = isinstance(recipe.cells.tiling, RoundTiling)
        is_a_tag = plate.hole and not shape.is_cut and not is_round
        return scaled_from(
            sized_across(recipe, _ACROSS_A_PLAQUE, _DOWN_A_TAG if is_a_tag else None)
        )
    if shape.is_cut and not plate.ball:
        return scaled_from(naturally_sized(recipe))
    return scaled_from(sized_across(recipe, _usually_across(plate, recipe)))


def _usually_across(plate: "PlateOptions", recipe: MazeRecipe) -> float:
    if recipe.shape.is_cut:
        return _USUALLY_ACROSS if plate.is_stack else _ACROSS_A_SHAPE_FOR_A_BALL
    if not plate.is_stack:
        return _USUALLY_ACROSS
    has_squares = recipe.cells.tiling and recipe.cells.tiling.square_cells
    fewest = _FEWEST_ACROSS_A_TRAY if has_squares else _FEWEST_ACROSS_A_TRAY_OF_OTHER_CELLS
    return max(_ACROSS_FOR_EACH_LEVEL * (plate.levels or 1), fewest)


def _roominess(plate: "PlateOptions", layout: Layout, width: float, is_lettering: bool) -> float:
    """Return the size that the cells have at this width, over the size that they need."""
    cell = (width - plate.edge) / float(np.ptp(layout.bounds[:, 0]))
    if plate.cell_size:
        return cell / plate.cell_size
    if plate.ball:
        sure = cell if plate.width else cell / OVERSHOOT
        return roominess_for_a_ball(layout, sure, plate.wall, plate.ball + plate.slack)
    return roominess_at(plate, width, layout, is_lettering)


def _rooms_on_the_bed(plate: "PlateOptions") -> list[Floats]:
    """Return the room for one part if all lie on the bed together, and then if it lies alone."""
    alone = np.array([_ON_THE_BED, _ON_THE_BED - _LOOP * (plate.hole or 0)])
    if plate.is_stack and not plate.assembled:
        columns = math.ceil(math.sqrt((plate.levels or 1) + 1))
        return [(alone - (0, _FOR_PEGS) + _BETWEEN_PARTS) / columns - _BETWEEN_PARTS, alone]
    if plate.printed_lid:
        return [(alone + _BETWEEN_PARTS) / (2, 1) - _BETWEEN_PARTS, alone]
    return [alone]


def _widest(plate: "PlateOptions", layout: Layout, room: Floats) -> float:
    """Return the greatest width at which the plate fits a room, in mm."""
    span = np.ptp(layout.bounds, axis=0)
    return float(np.min((room - plate.edge) / span) * span[0] + plate.edge)


def _within_the_bed(plate: "PlateOptions", layout: Layout, is_lettering: bool) -> "PlateOptions":
    """Give a plate of no given size a width, if its usual cells would be too large for the bed."""
    if plate.width or plate.cell_size or plate.ball:
        return plate
    (room,) = _rooms_on_the_bed(plate)
    width = math.floor(_widest(plate, layout, room))
    usual_width = plate.usual_cell(layout) * float(np.ptp(layout.bounds[:, 0])) + plate.edge
    if usual_width <= width:
        return plate
    while width < usual_width and roominess_at(plate, width, layout, is_lettering) < 1:
        width = math.ceil(1.02 * width)
    return replace(plate, width=float(width))


def _check_plaque(plate: "PlateOptions", layout: Layout) -> None:
    if plate.width:
        cell = (plate.width - plate.edge) / float(np.ptp(layout.bounds[:, 0]))
        check_plaque(plate, layout, cell, [Cure.at_least("width", plate.width)])
    elif plate.cell_size:
        check_plaque(plate, layout, plate.cell_size, [Cure.at_least("cell_size", plate.cell_size)])


def _refusal(plate: "PlateOptions", recipe: MazeRecipe) -> UnfitError:
    cures = []
    if plate.width:
        cures.append(Cure.at_least("width", plate.width))
    if plate.ball:
        cures.append(smaller_ball(plate.ball))
    return no_room(recipe, cures)
