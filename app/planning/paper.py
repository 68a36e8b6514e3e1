"""Choosing as many cells as fit in a room on the page."""

import math

import numpy as np

from mazesmith.export.drawing.frame import PLAQUE
from mazesmith.export.drawing.levels import Spread
from mazesmith.export.drawing.marks import mark_size, reach
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, Look
from mazesmith.export.drawing.sheet import room_on_paper
from mazesmith.generators.finishing.ends import WIDE
from mazesmith.planning.ball import sized_across, sized_for_ball
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import ink_of, shape_ink
from mazesmith.shapes.masks.hidden import room_for
from mazesmith.shapes.tilings.tiling import RoundTiling

_CELLS_IN_A_STROKE, _FINEST_FOR_WORDS = 2.2, 3.2  # the second in mm
FINEST_FOR_STAIRS, _ACROSS_A_LEVEL = 5.0, 13  # mm, and cells
_ACROSS_A_PORTRAIT = 100  # cells
_BESIDE_ARTWORK = (0.08, 0.3)  # of its size, for its prize: as a rule, and at the most
_FINEST_TO_REVEAL = 2.0  # mm, since the way needs more room in a stroke than a maze does


def sized_for_drawing(recipe: MazeRecipe, look: Look) -> MazeRecipe:
    """If the size is left open, fill the paper, or fit the ball to the paper or the width."""
    if isinstance(story := recipe.shape.artwork, str) and not look.sheet.caption:
        look = look.changed(caption=look.sheet.say(story))
    if look.age:
        recipe = for_an_age(recipe, look.age.levels[0])
        look = look if look.sheet.paper or look.size.width else look.changed(paper="a4")
    paper, size, ball, wall = room_on_paper(look), look.size, look.tool.ball, look.wall_width
    if recipe.is_sized:
        return recipe
    if look.age and size.width and not paper and not ball:
        return sized_across(recipe, size.width / (size.cell_size or look.age.cell), None)
    if ball and wall and size.width:
        return sized_for_ball(recipe, size.width - wall, None, wall, ball)
    if paper is None:
        return recipe
    room = room_of_a_level(recipe, look, paper)
    if ball and wall and not size.cell_size:
        width, height = (mm - wall - 2 * (look.tool.kerf or 0) for mm in room)
        return sized_for_ball(recipe, width, height, wall, ball)
    for_words = cell_for_words(recipe, (size.width or room[0], room[1]))
    finest = (
        _FINEST_TO_REVEAL if recipe.route.reveal or recipe.route.reveal_text else _FINEST_FOR_WORDS
    )
    usual = look.age.cell if look.age else usual_cell(recipe, room)
    cell = size.cell_size or min(usual, max(for_words, finest))
    return sized_for_room(recipe, look, paper, cell)


def for_an_age(recipe: MazeRecipe, level: str) -> MazeRecipe:
    """A tour of this difficulty, as far as the recipe leaves those open."""
    route = recipe.route
    if recipe.source.maze or route.reveal or route.reveal_text or route.route == "labyrinth":
        return recipe
    return recipe.changed(route="tour", difficulty=recipe.difficulty.difficulty or level)


def usual_cell(recipe: MazeRecipe, room: Point) -> float:
    """Levels share the page, so their cells shrink as far as the letters of stairs allow."""
    if recipe.shape.shade:
        return min(max(min(room) / _ACROSS_A_PORTRAIT, _FINEST_TO_REVEAL), CELL_SIZE)
    if recipe.stack.count == 1:
        return CELL_SIZE
    across = _ACROSS_A_LEVEL * (2 if recipe.shape.is_cut else 1)
    return min(max(min(room) / across, FINEST_FOR_STAIRS), CELL_SIZE)


def room_of_a_level(recipe: MazeRecipe, look: Look, whole: Point) -> Point:
    """Its share of the whole room, less the tab that carries a laser's title."""
    room = Spread.within(whole, recipe.stack.count, look).share(whole)
    if look.tool.machine == "laser" and look.sheet.title:
        return room[0], room[1] - PLAQUE * min(look.size.width or room[0], room[0])
    return room


def cell_for_words(recipe: MazeRecipe, room: Point) -> float:
    """The largest cell at which any `text`, portrait or picture to reveal reads well."""
    shape, route = recipe.shape, recipe.route
    words = shape_ink(shape, bool(route.route)) if shape.text else None
    cell = usual_cell(recipe, room) if shape.shade else math.inf
    if words:
        cell = float(np.min(room / words.size)) * words.stroke / _CELLS_IN_A_STROKE
    if hidden := ink_of(route.reveal_text, route.reveal, route.font, route.invert, route.encoding):
        cell = min(cell, float(np.min(np.divide(room, room_for(hidden)))))
    return cell


def sized_for_room(recipe: MazeRecipe, look: Look, whole: Point, cell: float) -> MazeRecipe:
    """Fill the room with cells of this size, unless the size is settled."""
    if recipe.is_sized or not (tiling := recipe.cells.tiling):
        return recipe
    room = room_of_a_level(recipe, look, whole)
    width, height = _span(recipe, look, room, cell)
    if look.size.width:
        width = min(look.size.width, room[0]) / cell
    if recipe.shape.shade and not recipe.shape.is_cut:
        from mazesmith.shapes.artwork.photographs import photograph

        photo = photograph(recipe.shape.shade, recipe.shape.encoding)[0]
        ratio = photo.width / photo.height
        width, height = min(width, height * ratio), min(height, width / ratio)

    if isinstance(tiling, RoundTiling):
        layouts = (tiling.build(rings, **recipe.cells.round_sizes) for rings in (1, 2))
        one, two = (np.ptp(it.bounds, axis=0) for it in layouts)
        more = math.floor(np.min(((width, height) - one) / (two - one)))
        return recipe.changed(rings=max(1, more + 1))
    columns = math.floor((width - tiling.overhang[0]) / tiling.pitch[0])
    step = (tiling.wrap_step or 1) if recipe.cells.wrap else 1
    columns = max(2, step, columns - columns % step)
    if look.size.width:  # the columns are stretched to it, and the rows grow with them
        across = columns * tiling.pitch[0] + tiling.overhang[0] - tiling.ragged
        height = _span(recipe, look, room, look.size.width / across)[1]
    rows = max(1, math.floor((height - tiling.overhang[1]) / tiling.pitch[1]))
    return recipe.changed(grid=(columns, rows))


def _span(recipe: MazeRecipe, look: Look, room: Point, cell: float) -> list[float]:
    """The width and height that the walls and marks leave, in cell sizes."""
    span, tiling = np.array(room) / cell, recipe.cells.tiling
    wall = ((look.size.wall_width or 0) + 2 * (look.tool.kerf or 0)) / cell + 0.4
    edges = np.full(2, 2 * reach(look.style) * mark_size(float(span.max()), 1))
    if recipe.shape.artwork:  # the page shrinks to fit what sticks out, unless its cells are exact
        is_exact = look.size.cell_size is not None and look.sheet.paper is not None
        edges = edges * is_exact + _BESIDE_ARTWORK[is_exact] * span.min()
    moves_doors = recipe.ends.values() or recipe.shape.is_cut or recipe.shape.room
    moves_doors = moves_doors or recipe.route.is_designed
    is_plain = not moves_doors and span[0] < WIDE * (span[1] - edges[1] - 1.5)
    if tiling and tiling.square_cells and is_plain and look.style.style != "corridors":
        edges[0] = 0  # its doors are in the top and the bottom
    return [float(it) for it in span - np.maximum(edges, wall)]


def least_page(recipe: MazeRecipe, look: Look) -> Point:
    """A size in mm that the drawing will not be under, as far as that shows before carving."""
    cells, cell = recipe.cells, look.size.cell_size or CELL_SIZE
    is_open = recipe.shape.is_cut or recipe.shape.shade or look.age
    if look.sheet.paper or look.size.width or is_open or not cells.tiling:
        return 0, 0
    if isinstance(cells.tiling, RoundTiling):
        return (2 * (cells.rings or 1) * cell,) * 2
    width, height = np.multiply(cells.grid or (1, 1), cells.tiling.pitch).tolist()
    return width * cell, height * cell
