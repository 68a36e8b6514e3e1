"""The planner of a drawing: on paper, for an age, or for a laser's ball."""

import numpy as np

from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, Look
from mazesmith.export.drawing.page.sheet import room_on_paper
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.ball import sized_across, sized_for_ball
from mazesmith.planning.paper import (
    FINEST_TO_REVEAL,
    cell_for_words,
    for_an_age,
    room_of_a_level,
    sized_for_room,
    usual_cell,
)
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import RoundTiling

_FINEST_FOR_WORDS = 3.2  # mm, a little over what a pencil needs


def plan_sheet(look: Look, recipe: MazeRecipe) -> Plan:
    """Choose the cells that fill the paper, or that suit the age or the ball."""
    recipe = sized_for_drawing(recipe, look)
    return Plan(existing_maze(recipe.source, recipe.ends) or MazePlan.of(recipe))


def sized_for_drawing(recipe: MazeRecipe, look: Look) -> MazeRecipe:
    """Fill in the grid or the rings, and for an age the route. What is given stays."""
    if isinstance(recipe.shape.artwork, str) and not look.sheet.caption:
        look = look.changed(caption=look.sheet.say(recipe.shape.artwork))  # which takes room
    if look.age:
        recipe = for_an_age(recipe, look.age.difficulties[0])
        if not look.sheet.paper and not look.size.width:
            look = look.changed(paper="a4")
    paper = room_on_paper(look)
    if recipe.is_sized:
        return recipe

    width, ball, wall = look.size.width, look.tool.ball, look.wall_width
    if width and look.age and not paper and not ball:
        return sized_across(recipe, width / (look.size.cell_size or look.age.cell), None)
    if width and ball and wall:
        return sized_for_ball(recipe, width - wall, None, wall, ball)
    if paper is None:
        return recipe
    room = room_of_a_level(recipe, look, paper)
    if ball and wall and not look.size.cell_size:
        across, down = (mm - wall - 2 * (look.tool.kerf or 0) for mm in room)
        return sized_for_ball(recipe, across, down, wall, ball)
    return sized_for_room(recipe, look, paper, _cell_on_paper(recipe, look, room))


def _cell_on_paper(recipe: MazeRecipe, look: Look, room: Point) -> float:
    """Return the usual cell size, or a smaller one at which words or a picture can be read."""
    if look.size.cell_size:
        return look.size.cell_size
    usual = look.age.cell if look.age else usual_cell(recipe, room)
    legible = cell_for_words(recipe, (look.size.width or room[0], room[1]))
    hides_picture = recipe.route.reveal or recipe.route.reveal_text
    finest = FINEST_TO_REVEAL if hides_picture else _FINEST_FOR_WORDS
    return min(usual, max(legible, finest))


def least_page(recipe: MazeRecipe, look: Look) -> Point:
    """Return a size in mm that the drawing will not be under, as far as the recipe shows."""
    cells = recipe.cells
    is_fitted = look.sheet.paper or look.size.width or look.age
    if is_fitted or recipe.shape.is_cut or recipe.shape.shade or not cells.tiling:
        return 0, 0
    cell = look.size.cell_size or CELL_SIZE
    if isinstance(cells.tiling, RoundTiling):
        diameter = 2 * (cells.rings or 1) * cell
        return diameter, diameter
    width, height = np.multiply(cells.grid or (1, 1), cells.tiling.pitch).tolist()
    return width * cell, height * cell
