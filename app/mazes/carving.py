"""From a sized recipe to a maze: build the layout, carve it and finish it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from mazesmith.core import limits
from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Rng, Stream, stream
from mazesmith.generators.finishing.ends import choose_ends
from mazesmith.generators.finishing.texture import braided, woven
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.design import designed
from mazesmith.generators.routes.difficulty import pick
from mazesmith.generators.table import carve
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import Built, Purpose, build_layout, ink_of


def new_maze(recipe: MazeRecipe) -> Maze:
    maze = next(new_mazes(recipe, [recipe.carving.drawn_seed()]))
    maze = maze.changed(notes=(*recipe.idle_notes(), *maze.notes))
    maze.layout.forget_graph()
    if "wrap" in recipe.given and not len(maze.layout.seams):
        note = "The shape does not reach both sides of the grid, so nothing crosses the wrap."
        return maze.changed(notes=(*maze.notes, note))
    return maze


def new_mazes(recipe: MazeRecipe, seeds: Iterable[int]) -> Iterator[Maze]:
    """Carve one maze for each seed. They share a layout, unless that too is random."""
    built, tiling, route = None, recipe.cells.tiling, recipe.route
    for seed in seeds:
        if built is None or (tiling and tiling.is_random):
            built = layout_of(recipe, seed)
        settled = recipe.changed(seed=seed, grid=built.options.grid, rings=built.options.rings)
        if route.is_designed:
            yield _designed(settled, built, seed)
        else:
            yield pick(partial(_candidate, settled, built, seed), recipe.difficulty.difficulty)


def layout_of(recipe: MazeRecipe, seed: int) -> Built:
    route = recipe.route
    hidden = ink_of(route.reveal_text, route.reveal, route.font, route.invert, route.encoding)
    purpose = Purpose(bool(recipe.texture.weave), bool(route.route), hidden)
    with limits.at_most(limits.DESIGNED_CELLS if route.is_designed else limits.FLAT_CELLS):
        return build_layout(recipe.cells, recipe.shape, stream(seed, Stream.LAYOUT), purpose)


def _carved(recipe: MazeRecipe, built: Built, rngs: Callable[[Stream], Rng]) -> Maze:
    """A maze that has no ends yet."""
    opened = carve(built.layout, recipe.carving, rngs(Stream.CARVING))
    maze = Maze(built.layout, opened, 0, (), (), recipe=recipe.as_json(), notes=built.notes)
    return woven(maze, recipe.texture.weave, rngs(Stream.WEAVE))


def _candidate(recipe: MazeRecipe, built: Built, seed: int, number: int) -> Maze:
    rngs = partial(stream, seed, candidate=number)
    maze = braided(_carved(recipe, built, rngs), recipe.texture.braid, rngs(Stream.BRAID))
    ends = choose_ends(maze.layout, maze.graph, recipe.ends, rngs(Stream.DOORS))
    return maze.changed(**ends._asdict())


def _designed(recipe: MazeRecipe, built: Built, seed: int) -> Maze:
    level, braid = recipe.difficulty.difficulty, recipe.texture.braid
    brief = Brief(built.layout, recipe.route, recipe.ends, level, braid, built.letters, built.inked)
    carved = _carved(recipe, built, partial(stream, seed))
    return designed(carved, brief, partial(stream, seed, Stream.ROUTE))
