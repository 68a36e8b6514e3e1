"""From a sized recipe to a maze: lay out its cells, carve them and finish the result."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from mazesmith.core import limits
from mazesmith.core.levels import ONE_DIRECTION, goes_both_ways, stacked
from mazesmith.core.maze import Maze, Traits
from mazesmith.core.messages import Message, Remark
from mazesmith.core.randomness import Rng, Stream, stream
from mazesmith.generators.finishing.ends import choose_ends
from mazesmith.generators.finishing.places import Places, find_place
from mazesmith.generators.finishing.texture import braided, with_links
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.design import designed
from mazesmith.generators.routes.difficulty import DIFFICULTIES
from mazesmith.generators.table import carve
from mazesmith.mazes import labyrinths
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.borders import Purpose
from mazesmith.shapes.build import Built, build_layout, natural_options, shape_ink
from mazesmith.shapes.masks import cell_font
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.stairs import stair_count, with_stairs
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem

# Bounds on the tries at a way that goes both up and down, which keep a large maze quick.
_FEWEST_TRIES = 4
_MOST_TRIES = 200
_MOST_CELLS_TRIED = 3_000_000
_STAIRS_TO_DOUBLE_BACK = 3  # between two levels: down, up and down again

_NO_MARKS = Remark("Accents and apostrophes are left out. A --font keeps them, in far more cells.")
_NOT_IN_CELLS = (
    "The font of cells has no {}, so these words take an ordinary one, and far more cells."
)


class Blank(NamedTuple):
    """Cells that are ready to carve, on all their levels."""

    recipe: MazeRecipe  # with its seed and its size filled in
    built: Built

    @property
    def seed(self) -> int:
        return self.recipe.carving.drawn_seed()


def new_maze(recipe: MazeRecipe) -> Maze:
    return carved(blank_of(recipe))


def new_mazes(
    recipe: MazeRecipe, seeds: Iterable[int], flat: Built | None = None
) -> Iterator[Maze]:
    """Carve one maze for each seed. They share a layout, such as `flat`, unless that is random."""
    tiling = recipe.cells.tiling
    for seed in seeds:
        if flat is None or (tiling and tiling.is_random):
            flat = layout_of(recipe, seed)
        yield _maze_in(_blank(recipe, flat, seed))


def blank_of(recipe: MazeRecipe) -> Blank:
    """Lay out a recipe's cells, and draw its seed if it has none."""
    seed = recipe.carving.drawn_seed()
    return _blank(recipe, layout_of(recipe, seed), seed)


def carved(blank: Blank) -> Maze:
    """Carve a finished maze, with notes on the options that changed nothing."""
    recipe = blank.recipe
    maze = _maze_in(blank)
    notes = [*recipe.idle_notes(), *maze.notes]
    if "wrap" in recipe.given and not len(maze.layout.seams):
        notes.append(
            Message("No passage crosses the --wrap, as the shape does not reach both sides.")
        )
    maze = maze.changed(notes=tuple(notes))
    maze.layout.forget_graph()
    return maze


def naturally_sized(recipe: MazeRecipe) -> MazeRecipe:
    """Fill in the grid or the rings that suit its shape, or any picture that it hides."""
    if labyrinths.is_traditional(recipe):
        return labyrinths.sized(recipe)
    cells = natural_options(recipe.cells, recipe.shape, _purpose(recipe))
    return recipe.changed(grid=cells.grid, rings=cells.rings)


def with_a_grids_own_cells(recipe: MazeRecipe) -> MazeRecipe:
    """Size a maze whose mask is a text grid by that grid, since the user drew each cell."""
    ink = shape_ink(recipe.shape, has_route=False) if recipe.shape.mask else None
    return naturally_sized(recipe) if ink and ink.is_a_grid else recipe


def hidden_ink(recipe: MazeRecipe) -> Ink | None:
    """Read the words or the file that the solution is to draw, if there are any."""
    route = recipe.route
    if route.reveal:
        return read_mask(route.reveal, route.invert, route.encoding)
    if not route.reveal_text:
        return None
    is_plain = recipe.cells.layout == "square" and not (route.font or route.invert)
    lacking = cell_font.lacks(route.reveal_text)
    if is_plain and cell_font.can_set(route.reveal_text):
        ink = cell_font.cell_ink(route.reveal_text)
        return _with_note(ink, _NO_MARKS) if cell_font.loses_marks(route.reveal_text) else ink
    from mazesmith.shapes.masks.lettering import text_ink

    ink = text_ink(route.reveal_text, route.font, route.invert)
    if is_plain and lacking:
        return _with_note(ink, Remark(_NOT_IN_CELLS, " ".join(lacking)))
    return ink


@lru_cache(maxsize=4)  # an ink keeps its measurements
def _with_note(ink: Ink, note: str) -> Ink:
    return replace(ink, notes=(*ink.notes, note))


def _purpose(recipe: MazeRecipe) -> Purpose:
    route = recipe.route
    return Purpose(
        is_woven=bool(recipe.texture.weave),
        reads_letters=bool(route.route),
        hidden=hidden_ink(recipe),
        needs_every_wall=bool(
            route.is_one_path or route.reveal or route.reveal_text or recipe.carving.bias
        ),
    )


def layout_of(recipe: MazeRecipe, seed: int) -> Built:
    """Build the layout of one level, cut to its shape."""
    if labyrinths.is_traditional(recipe):
        recipe = labyrinths.sized(recipe)
        return Built(labyrinths.layout_of(recipe), recipe.cells, notes=())
    purpose = _purpose(recipe)
    if recipe.cells.grid and recipe.stack.count > 1:
        _check_levels(recipe, math.prod(recipe.cells.grid))
    with limits.at_most(_most_cells(recipe)):
        return build_layout(recipe.cells, recipe.shape, stream(seed, Stream.LAYOUT), purpose)


def _most_cells(recipe: MazeRecipe) -> int:
    return limits.DESIGNED_CELLS if recipe.is_designed else limits.FLAT_CELLS


def _check_levels(recipe: MazeRecipe, cells_on_each: int) -> None:
    fewer = Message("Give fewer --levels, or fewer cells on each.")
    limits.check_cells(recipe.stack.count * cells_on_each, _most_cells(recipe), fewer)


def _blank(recipe: MazeRecipe, flat: Built, seed: int) -> Blank:
    settled = recipe.changed(seed=seed, grid=flat.options.grid, rings=flat.options.rings)
    if recipe.stack.count == 1:
        return Blank(settled, flat)
    return Blank(settled, _on_levels(recipe, flat, seed))


def _on_levels(recipe: MazeRecipe, flat: Built, seed: int) -> Built:
    """Stack the layout, with stairs that keep off the cells that the user named."""
    _check_levels(recipe, flat.layout.cells)
    places = Places(stacked(flat.layout, recipe.stack.count))
    named = list(recipe.ends.values().items())
    named += [("via", place) for place in recipe.route.via or ()]
    found = [find_place(places, option, place).cells for option, place in named]
    reserved = [int(cells[0]) for cells in found if len(cells) == 1]
    difficulty = recipe.difficulty.difficulty
    to_mislead = bool(difficulty and DIFFICULTIES[difficulty].stairs_mislead)
    count = stair_count(flat.layout.cells, recipe.stack.stairs, to_mislead)
    layout = with_stairs(places.whole, count, reserved, stream(seed, Stream.STAIRS))
    return flat._replace(layout=layout, letters=None)


def _maze_in(blank: Blank) -> Maze:
    if labyrinths.is_traditional(blank.recipe):
        return _traditional(blank)
    if blank.recipe.is_designed:
        return _designed(blank)
    return _plain(blank)


def _climbs(blank: Blank) -> bool:
    """Tell whether the way should go both up and down, as it does if there are stairs enough."""
    stack = blank.recipe.stack
    if stack.count == 1:
        return False
    if stack.stairs is None:
        return True
    return stair_count(blank.built.layout.plan.cells, stack.stairs) >= _STAIRS_TO_DOUBLE_BACK


def _without_ends(blank: Blank, rngs: Callable[[Stream], Rng]) -> Maze:
    """Run the algorithm, and lay any stairs and tunnels."""
    recipe, built = blank
    traits = Traits(
        is_carved=True,
        is_blind=recipe.is_blind,
        hides_picture=bool(recipe.route.reveal or recipe.route.reveal_text),
        is_lettering=bool(recipe.shape.text),
        has_exact_border=recipe.shape.border == "exact" and not recipe.shape.text,
    )
    maze = Maze(
        built.layout,
        opened=carve(built.layout, recipe.carving, rngs(Stream.CARVING)),
        start=0,
        goals=(),
        doors=(),
        recipe=recipe.as_json(),
        notes=built.notes,
        traits=traits,
    )
    return with_links(maze, recipe.texture.weave, rngs(Stream.LINKS))


def _plain(blank: Blank) -> Maze:
    """Carve a maze whose way is left to chance.

    On levels it tries until the way goes both up and down. Each try goes on with the same streams.
    """
    recipe = blank.recipe
    rngs = cache(partial(stream, blank.seed))
    tries = min(_MOST_TRIES, _FEWEST_TRIES + _MOST_CELLS_TRIED // blank.built.layout.cells)
    for _ in range(tries):
        maze = braided(_without_ends(blank, rngs), recipe.texture.braid, rngs(Stream.BRAID))
        ends = choose_ends(maze, recipe.ends, rngs(Stream.DOORS))
        maze = maze.changed(**ends._asdict())
        if not _climbs(blank) or goes_both_ways(maze.layout, bfs(Problem.of(maze)).path):
            return maze
    return maze.changed(notes=(*maze.notes, ONE_DIRECTION))


def _traditional(blank: Blank) -> Maze:
    """Open the one path that the layout has, from its one door to its centre."""
    layout = blank.built.layout
    (door,) = set(layout.boundary.tolist()) - set(layout.sealed.tolist())
    maze = _without_ends(blank, partial(stream, blank.seed))
    return maze.changed(start=int(layout.sides[door, 0]), goals=(layout.hub,), doors=(door, None))


def _designed(blank: Blank) -> Maze:
    recipe, built = blank
    brief = Brief(
        built.layout,
        recipe.route,
        recipe.ends,
        recipe.difficulty.difficulty,
        recipe.texture.braid,
        built.letters,
        built.hidden.inked if built.hidden else None,
        _climbs(blank),
        recipe.is_blind,
        recipe.given,
        built.hidden.spelling if built.hidden else (),
    )
    maze = _without_ends(blank, partial(stream, blank.seed))
    return designed(maze, brief, partial(stream, blank.seed, Stream.ROUTE))
