"""Filling a room on the page with cells, for a single sheet and for a book alike."""

import math

import numpy as np

from mazesmith.export.drawing.frame import TITLE_TAB
from mazesmith.export.drawing.levels import Spread
from mazesmith.export.drawing.marks import WORD_BESIDE, mark_size, reach
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, Look
from mazesmith.generators.finishing.ends import WIDE
from mazesmith.mazes.carving import hidden_ink
from mazesmith.mazes.labyrinths import is_traditional, round_pattern
from mazesmith.planning.plan import MazePlan
from mazesmith.planning.puzzle import AMPLE_IN_A_STROKE
from mazesmith.planning.search import search
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.masks.hidden import room_for
from mazesmith.shapes.tilings.tiling import RoundTiling

# Cell sizes, in mm.
FINEST_FOR_A_PENCIL = 3.2  # a little over what it needs, since marks take some of the room
FINEST_FOR_STAIRS = 5.0  # in which a stair's letter can be read
FINEST_TO_REVEAL = 2.0  # the way needs more room in a stroke than a maze does
_FINEST_FOR_BRIDGES = 4.0
_FINEST_FOR_A_LASER = 6.2  # whose walls, a quarter of it, are then too thick to snap
_WALLS_TO_A_CELL = 2.5  # the least cell, in widths of a wall that the user gave

# Counts of cells.
_IN_A_BOLD_STROKE = 3.0  # so that a way can enter a letter and leave it by the same leg
_ACROSS_A_LEVEL = 13
_ACROSS_A_PORTRAIT = 100
_BESIDE_A_LABYRINTH = 8  # for its marks
_ROOM_FOR_A_WALL = 0.4  # beyond its given width
_WORD_OVERHANG = 0.6  # past the maze's side, over a door at a corner

# The room for an artwork's prize, as a share of its size.
_USUALLY_BESIDE_ARTWORK = 0.08
_MOST_BESIDE_ARTWORK = 0.3


def for_an_age(recipe: MazeRecipe, difficulty: str) -> MazeRecipe:
    """Make it a tour of this difficulty from the top down, as far as the recipe leaves those open.

    The word at a door in the side would take three of the few cells that fit across the page.
    """
    route, shape = recipe.route, recipe.shape
    if recipe.source.maze or route.reveal or route.reveal_text:
        return recipe
    if is_traditional(recipe):
        return recipe
    if not (recipe.is_sized or recipe.ends.values() or route.via or shape.text or shape.artwork):
        recipe = recipe.changed(start="top")
    if route.is_one_path:
        return recipe
    return recipe.changed(route="tour", difficulty=recipe.difficulty.difficulty or difficulty)


def usual_cell(recipe: MazeRecipe, room: Point) -> float:
    """Return the cell size in mm for this room. A portrait, levels and Chartres have finer."""
    if recipe.shape.shade:
        return min(max(min(room) / _ACROSS_A_PORTRAIT, FINEST_TO_REVEAL), CELL_SIZE)
    if pattern := round_pattern(recipe):
        return min(min(room) / (pattern.width_of(pattern.usual) + _BESIDE_A_LABYRINTH), CELL_SIZE)
    if recipe.stack.count == 1:
        return CELL_SIZE
    across = 2 * _ACROSS_A_LEVEL if recipe.shape.is_cut else _ACROSS_A_LEVEL
    return min(max(min(room) / across, FINEST_FOR_STAIRS), CELL_SIZE)


def finest_cells(recipe: MazeRecipe, look: Look) -> tuple[float, float]:
    """Return the smallest cell that is wanted, and the smallest that will do, in mm."""
    wanted = least = FINEST_FOR_A_PENCIL
    if recipe.shape.shade:
        wanted = least = FINEST_TO_REVEAL
    elif recipe.route.reveal or recipe.route.reveal_text:
        least = FINEST_TO_REVEAL
    if recipe.texture.weave:
        wanted = _FINEST_FOR_BRIDGES
    if recipe.stack.count > 1:
        wanted = FINEST_FOR_STAIRS * 1.1  # the cells of some layouts have less room in them
    if look.tool.machine == "laser" and not look.size.wall_width:
        wanted = _FINEST_FOR_A_LASER
    if look.age:
        least = look.age.finest_cell
    least = max(least, _WALLS_TO_A_CELL * (look.size.wall_width or 0))
    return max(wanted, least), least


def room_of_a_level(recipe: MazeRecipe, look: Look, whole: Point) -> Point:
    """Return one level's share of the whole room, less the tab that carries a laser's title."""
    width, height = Spread.within(whole, recipe.stack.count, look).share(whole)
    if look.tool.machine == "laser" and look.sheet.title:
        height -= TITLE_TAB * min(look.size.width or width, width)
    return width, height


def cell_for_words(recipe: MazeRecipe, room: Point) -> float:
    """Return the largest cell at which any words, portrait or hidden picture read well."""
    shape, route = recipe.shape, recipe.route
    cell = usual_cell(recipe, room) if shape.shade else math.inf
    words = shape_ink(shape, bool(route.route)) if shape.text else None
    if words:
        in_a_stroke = _IN_A_BOLD_STROKE if words.region else AMPLE_IN_A_STROKE
        cell = float(np.min(room / words.size)) * words.stroke / in_a_stroke
    if hidden := hidden_ink(recipe):
        needed = np.add(room_for(hidden), _ROOM_FOR_A_WALL + 0.01)
        cell = min(cell, float(np.min(room / needed)))
    return cell


def fill_room(
    recipe: MazeRecipe, look: Look, whole: Point, cell: float, finest: float
) -> MazePlan | None:
    """Fill the room with cells of this size, or as little finer as makes a puzzle, if any does."""

    def trial(scale: float) -> MazeRecipe:
        return sized_for_room(recipe, look, whole, cell / scale)

    found = search(trial, most_scale=cell / finest)
    return found.maze if found else None


def sized_for_room(recipe: MazeRecipe, look: Look, whole: Point, cell: float) -> MazeRecipe:
    """Fill the room with cells of this size, unless their number is given."""
    tiling = recipe.cells.tiling
    if recipe.is_sized or not tiling:
        return recipe
    look = look.suited_to_its_age()
    room = room_of_a_level(recipe, look, whole)
    width, height = _span(recipe, look, room, cell)
    if look.size.width:
        width = min(look.size.width, room[0]) / cell
    if recipe.shape.shade and not recipe.shape.is_cut:
        ratio = photograph_ratio(recipe)
        width, height = min(width, height * ratio), min(height, width / ratio)

    if pattern := round_pattern(recipe):
        rings = pattern.within(min(width, height))
        return recipe.changed(rings=rings if look.size.cell_size else min(rings, pattern.usual))
    if isinstance(tiling, RoundTiling):
        return recipe.changed(rings=_rings_within(recipe, tiling, (width, height)))
    columns = math.floor((width - tiling.overhang[0]) / tiling.pitch[0])
    step = (tiling.wrap_step or 1) if recipe.cells.wrap else 1
    columns = max(2, step, columns - columns % step)
    if look.size.width:  # the columns are stretched to it, and the rows grow with them
        across = columns * tiling.pitch[0] + tiling.overhang[0] - tiling.ragged
        _, height = _span(recipe, look, room, look.size.width / across)
    rows = max(1, math.floor((height - tiling.overhang[1]) / tiling.pitch[1]))
    return recipe.changed(grid=(columns, rows))


def photograph_ratio(recipe: MazeRecipe) -> float:
    """Return the width of the recipe's photograph over its height."""
    from mazesmith.shapes.artwork.photographs import photograph

    assert recipe.shape.shade
    photo, _ = photograph(recipe.shape.shade, recipe.shape.encoding)
    return photo.width / photo.height


def _rings_within(recipe: MazeRecipe, tiling: RoundTiling, span: Point) -> int:
    """Count the rings that fit in so many cell sizes, from the growth of the first two."""

    def size_with(rings: int) -> np.ndarray:
        return np.asarray(np.ptp(tiling.build(rings, **recipe.cells.round_sizes).bounds, axis=0))

    first = size_with(1)
    further = math.floor(np.min((span - first) / (size_with(2) - first)))
    return max(1, 1 + further)


def _span(recipe: MazeRecipe, look: Look, room: Point, cell: float) -> Point:
    """Return the width and height that the walls and marks leave of the room, in cell sizes."""
    span = np.array(room) / cell
    wall = ((look.size.wall_width or 0) + 2 * (look.tool.kerf or 0)) / cell + _ROOM_FOR_A_WALL
    mark = mark_size(float(span.max()), 1)
    borders = np.full(2, 2 * reach(look.style) * mark)
    if recipe.shape.artwork:
        if look.size.cell_size is not None and look.sheet.paper is not None:
            borders += _MOST_BESIDE_ARTWORK * span.min()
        else:  # the drawing shrinks to fit whatever sticks out
            borders[:] = _USUALLY_BESIDE_ARTWORK * span.min()
    elif look.style.marks == "words":
        is_from_the_top = recipe.ends.start == "top" and not recipe.ends.goal
        borders[0] = 2 * _WORD_OVERHANG if is_from_the_top else borders[0] + 2 * WORD_BESIDE * mark
    elif _has_doors_above_and_below(recipe, look, span[0] / max(span[1] - borders[1] - 1.5, 1e-9)):
        borders[0] = 0
    width, height = (span - np.maximum(borders, wall)).tolist()
    return width, height


def _has_doors_above_and_below(recipe: MazeRecipe, look: Look, ratio: float) -> bool:
    """Tell whether it is a plain, upright grid of squares, in which nothing moves the ends."""
    tiling, shape = recipe.cells.tiling, recipe.shape
    if not tiling or not tiling.square_cells or look.style.style == "corridors":
        return False
    hidden = hidden_ink(recipe)
    if hidden and hidden.spelling:
        return recipe.ends.start == "top" and not recipe.ends.goal
    if ratio >= WIDE:
        return False
    return not (recipe.ends.values() or shape.is_cut or shape.room or recipe.is_designed)
