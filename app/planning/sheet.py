"""The planner of a drawing: on paper, at a width, or with no size at all."""

import math
from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message
from mazesmith.export.drawing.ages import AGES
from mazesmith.export.drawing.model import Point
from mazesmith.export.drawing.options import CELL_SIZE, Look
from mazesmith.export.drawing.page.paper import larger_papers
from mazesmith.export.drawing.page.sheet import room_on_paper, turns_of
from mazesmith.export.options import smaller_ball
from mazesmith.mazes.carving import naturally_sized, with_a_grids_own_cells
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.ball import OVERSHOOT, most_across, roominess_for_a_ball
from mazesmith.planning.extent import USUAL_PAGE, cell_on_the_usual_page, default_cell
from mazesmith.planning.paper import (
    cell_for_words,
    fill_room,
    finest_cells,
    for_an_age,
    photograph_ratio,
    room_of_a_level,
    sized_for_room,
    usual_cell,
)
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import must_have_choices, no_room
from mazesmith.planning.search import (
    Found,
    Trial,
    guess_for_words,
    scaled_from,
    search,
    sized_across,
)
from mazesmith.planning.words import letterings, with_legible_words, with_lines_for, words_within
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.tiling import RoundTiling

_MOST_CUT_AWAY = 8  # cells of a grid for each that a shape keeps, in judging a limit beforehand
_SHORT_OF_THE_PAPER = 0.85
_WALL = 0.25  # cell sizes, which a width includes
_MORE_FOR_A_BALL = 1.3  # the most scale, since the first is about all that can fit
_LETTERS_BETWEEN_DOORS = 6  # in the longest word on a card
_TOO_LONG = Message("These letters need more than a page. As --plaque, the words would fit one.")
_NOT_ORGANIC = Message("Give fewer cells, or another --style.")


def plan_sheet(look: Look, recipe: MazeRecipe) -> Plan:
    """Choose the cells, the lines of any words and the turn of the paper."""
    if brought := existing_maze(recipe.source, recipe.ends):
        return Plan(brought)
    story = recipe.shape.artwork if isinstance(recipe.shape.artwork, str) else None
    hides_picture = bool(recipe.route.reveal or recipe.route.reveal_text)
    look = look.captioned(story, hides_picture)  # which takes room
    if hides_picture and look.sheet.fold and not recipe.ends.values() and _fills_a_card(recipe):
        recipe = recipe.changed(start="top")
    if look.age:
        recipe = for_an_age(recipe, look.age.difficulties[0])
    if look.tool.machine == "laser":
        recipe = recipe.for_an_object()
    recipe = with_legible_words(recipe)
    if not (look.sheet.paper or look.age or (look.tool.ball and look.size.width)):
        recipe = with_a_grids_own_cells(recipe)

    is_organic = look.style.style == "organic"
    if is_organic:
        _check_organic(recipe)
    maze = MazePlan.of(recipe) if recipe.is_sized else _chosen(recipe, look)
    if is_organic:
        limits.check_cells(maze.layout.cells, limits.FLOWING_CELLS, _NOT_ORGANIC)
    return Plan(maze, needs_choices=must_have_choices(recipe))


def _fills_a_card(recipe: MazeRecipe) -> bool:
    """Tell whether what is hidden leaves a card no width for marks at doors in its sides."""
    words = (recipe.route.reveal_text or "").split()
    return not words or max(map(len, words)) > _LETTERS_BETWEEN_DOORS


def _chosen(recipe: MazeRecipe, look: Look) -> MazePlan:
    """Choose cells that fit. With no size given, take the best that don't rather than none."""
    too_large = None
    for lettered in letterings(recipe):
        if look.sheet.paper:
            found = _on_paper(lettered, look)
        elif look.size.width:
            found = _at_a_width(lettered, look, look.size.width)
        else:
            found = _with_no_size(lettered, look)
            too_large = too_large or found
        if found and found.fits:
            return found.maze
    if too_large is None:
        raise _refusal(recipe, look)
    maze = too_large.maze
    return maze.with_note(_TOO_LONG) if recipe.shape.text and not recipe.shape.invert else maze


def _check_organic(recipe: MazeRecipe) -> None:
    """Refuse a size that is sure to be too large for the organic style, before it is laid out."""
    cells = recipe.cells
    count = math.prod(cells.grid or ())
    if cells.rings and isinstance(cells.tiling, RoundTiling):
        count = cells.tiling.cells(cells.rings, **cells.round_sizes)
    if not recipe.shape.is_cut or count > _MOST_CUT_AWAY * limits.FLOWING_CELLS:
        limits.check_cells(count * recipe.stack.count, limits.FLOWING_CELLS, _NOT_ORGANIC)


def _on_paper(recipe: MazeRecipe, look: Look) -> Found | None:
    """Fill the paper, turned as suits any words or photograph."""
    rooms = {}
    for turned in turns_of(look, recipe.stack.count):
        paper = room_on_paper(turned)
        assert paper
        width, height = room_of_a_level(recipe, turned, paper)
        rooms[min(look.size.width or width, width), height] = turned, paper
    recipe = with_lines_for(recipe, list(rooms))
    room = max(rooms, key=lambda room: _merit(recipe, room))
    look, paper = rooms[room]

    if look.tool.ball and not look.size.cell_size:
        return _for_a_ball(recipe, look, look.tool.ball, room)
    if cell := look.size.cell_size:
        maze = fill_room(recipe, look, paper, cell, finest=cell)
    else:
        usual = look.age.cell if look.age else usual_cell(recipe, room)
        cell = min(usual, cell_for_words(recipe, room))
        wanted, least = finest_cells(recipe, look)
        maze = fill_room(recipe, look, paper, max(cell, wanted), wanted)
        if maze is None and least < wanted:
            maze = fill_room(recipe, look, paper, wanted, least)
    return Found(maze, fits=True) if maze else None


def _merit(recipe: MazeRecipe, room: Point) -> float:
    """Rate a room by how large any words or photograph come out in it. Others rate all alike."""
    if recipe.shape.shade and not recipe.shape.is_cut:
        return min(room[0] / photograph_ratio(recipe), room[1])
    if recipe.shape.text or recipe.route.reveal_text or recipe.route.reveal:
        return cell_for_words(recipe, room)
    return 0.0


def _at_a_width(recipe: MazeRecipe, look: Look, width: float) -> Found | None:
    """Keep the shape's usual cells, or take fewer if those would be too fine at this width."""
    recipe = with_lines_for(recipe, [(width, width)])
    if look.tool.ball:
        return _for_a_ball(recipe, look, look.tool.ball, (width, math.inf))
    wanted, least = finest_cells(recipe, look)
    found = _no_finer_than(wanted, recipe, look, width)
    if least < wanted and not (found and found.fits):
        return _no_finer_than(least, recipe, look, width)
    return found


def _no_finer_than(cell: float, recipe: MazeRecipe, look: Look, width: float) -> Found | None:
    def roominess(layout: Layout) -> float:
        return width / (float(np.ptp(layout.bounds[:, 0])) + _WALL) / cell

    if recipe.shape.text:
        trial = words_within(recipe, width / cell)
        return trial and search(trial, roominess, most_scale=1)
    first = sized_across(recipe, width / look.age.cell) if look.age else naturally_sized(recipe)
    return search(scaled_from(first), roominess)


def _for_a_ball(recipe: MazeRecipe, look: Look, ball: float, room: Point) -> Found | None:
    """Fill a room, which may have no height, with the smallest cells that the ball passes."""
    wall = look.wall_width or 0.0
    inner = np.array(room) - wall - 2 * (look.tool.kerf or 0)
    if look.size.width:
        inner[0] -= 2 * look.rim

    def roominess(layout: Layout) -> float:
        cell = float(np.min(inner / np.ptp(layout.bounds, axis=0)))
        return roominess_for_a_ball(layout, cell, wall, ball)

    across = most_across(recipe, inner[0], wall, ball)
    down = across * inner[1] / inner[0] if math.isfinite(inner[1]) else None
    if down and look.size.width:  # the cells are stretched to that, and must still fit the paper
        down = min(across, _SHORT_OF_THE_PAPER * down)
    return search(scaled_from(sized_across(recipe, across, down)), roominess, _MORE_FOR_A_BALL)


def _with_no_size(recipe: MazeRecipe, look: Look) -> Found | None:
    """Fit both A4 and Letter if a pencil or the ball allows, and else be as small as does well."""
    recipe = with_lines_for(recipe, [USUAL_PAGE, USUAL_PAGE[::-1]])
    trial = _usual_trial(recipe, look)
    wanted, _ = finest_cells(recipe, look)

    def roominess(layout: Layout) -> float:
        cell = cell_on_the_usual_page(layout, recipe, look)
        if ball := look.tool.ball:
            return roominess_for_a_ball(layout, cell / OVERSHOOT, look.wall_width or 0.0, ball)
        return cell / wanted

    if look.size.cell_size:
        return search(trial)
    found = search(trial, roominess, guess=guess_for_words(trial, roominess))
    if found is None or look.tool.ball:
        return found
    return found._replace(maze=_with_cell_size(found.maze, recipe, look, wanted))


def _usual_trial(recipe: MazeRecipe, look: Look) -> Trial:
    """Start from the shape's own size, or for an age from a page full of its cells."""
    has_words = recipe.shape.text or recipe.route.reveal_text or recipe.route.reveal
    if not look.age or has_words:
        return scaled_from(naturally_sized(recipe))
    cell = look.size.cell_size or look.age.cell
    return lambda scale: sized_for_room(recipe, look, USUAL_PAGE, cell / scale)


def _with_cell_size(maze: MazePlan, recipe: MazeRecipe, look: Look, finest: float) -> MazePlan:
    """Give the maze a cell size of its own, if the usual one would not fit or be too fine."""
    usual = default_cell(recipe, look)
    fitting = math.floor(100 * cell_on_the_usual_page(maze.layout, recipe, look)) / 100
    cell = max(min(usual, fitting), finest)
    return maze if cell == usual else replace(maze, cell_size=cell)


def _refusal(recipe: MazeRecipe, look: Look) -> UnfitError:
    cures = []
    if look.size.width:
        cures.append(Cure.at_least("width", look.size.width))
    if look.size.cell_size:
        cures.append(Cure.at_most("cell_size", look.size.cell_size))
    is_age_the_limit = look.age and not look.size.cell_size and not look.tool.ball
    if look.age and is_age_the_limit:
        cures += [Cure("age", name) for name, age in AGES.items() if age.cell < look.age.cell]
    if look.sheet.paper:
        cures += [Cure("paper", paper) for paper in larger_papers(look.sheet.paper)]
    if look.tool.ball:
        cures.append(smaller_ball(look.tool.ball))
    return no_room(recipe, cures, " for this age" if is_age_the_limit else "")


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
