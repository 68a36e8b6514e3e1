"""From a sized recipe to a maze: build the layout, carve it and finish it."""

from collections.abc import Iterable, Iterator
from functools import partial

from mazesmith.core.maze import Maze
from mazesmith.core.randomness import Stream, stream
from mazesmith.generators.finishing.ends import choose_ends
from mazesmith.generators.finishing.texture import add_texture
from mazesmith.generators.routes.difficulty import pick
from mazesmith.generators.table import carve
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import Built, build_layout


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
    built, tiling, is_woven = None, recipe.cells.tiling, bool(recipe.texture.weave)
    for seed in seeds:
        if built is None or (tiling and tiling.is_random):
            built = build_layout(recipe.cells, recipe.shape, stream(seed, Stream.LAYOUT), is_woven)
        settled = recipe.changed(seed=seed, grid=built.options.grid, rings=built.options.rings)
        yield pick(partial(_candidate, settled, built, seed), recipe.difficulty.difficulty)


def _candidate(recipe: MazeRecipe, built: Built, seed: int, number: int) -> Maze:
    layout, rngs = built.layout, partial(stream, seed, candidate=number)
    opened = carve(layout, recipe.carving, rngs(Stream.CARVING))
    opened, tunnels, notes = add_texture(layout, opened, recipe.texture, rngs)
    maze = Maze(layout, opened, 0, (), (), tunnels, recipe.as_json(), built.notes + notes)
    ends = choose_ends(layout, maze.graph, recipe.ends, rngs(Stream.DOORS))
    return maze.changed(**ends._asdict())
