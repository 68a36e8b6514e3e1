"""From a sized recipe to a maze: build the layout, carve it and finish it."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from mazesmith.core import limits
from mazesmith.core.levels import ONE_DIRECTION, goes_both_ways, stacked
from mazesmith.core.maze import Maze, Traits
from mazesmith.core.messages import Message
from mazesmith.core.randomness import Rng, Stream, stream
from mazesmith.generators.finishing.ends import choose_ends
from mazesmith.generators.finishing.places import Places, find_place
from mazesmith.generators.finishing.texture import braided, with_links
from mazesmith.generators.routes.brief import Brief
from mazesmith.generators.routes.design import designed
from mazesmith.generators.routes.difficulty import pick
from mazesmith.generators.table import carve
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import Built, Purpose, build_layout, ink_of
from mazesmith.shapes.stairs import stair_count, with_stairs
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem

_MOST_TRIES, _MOST_CELLS_TRIED = 200, 3_000_000  # for a way that goes both up and down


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
        whole = _on_levels(recipe, built, seed)
        if route.is_designed:
            yield _designed(settled, whole, seed)
        else:
            yield pick(partial(_candidate, settled, whole, seed), recipe.difficulty.difficulty)


def layout_of(recipe: MazeRecipe, seed: int) -> Built:
    route = recipe.route
    hidden = ink_of(route.reveal_text, route.reveal, route.font, route.invert, route.encoding)
    purpose = Purpose(bool(recipe.texture.weave), bool(route.route), hidden)
    if recipe.cells.grid and recipe.stack.count > 1:
        _check_levels(recipe, math.prod(recipe.cells.grid))
    with limits.at_most(_most_cells(recipe)):
        return build_layout(recipe.cells, recipe.shape, stream(seed, Stream.LAYOUT), purpose)


def _most_cells(recipe: MazeRecipe) -> int:
    return limits.DESIGNED_CELLS if recipe.route.is_designed else limits.FLAT_CELLS


def _check_levels(recipe: MazeRecipe, cells: int) -> None:
    fewer = Message("Give fewer --levels, or fewer cells on each.")
    limits.check_cells(recipe.stack.count * cells, _most_cells(recipe), fewer)


def _on_levels(recipe: MazeRecipe, built: Built, seed: int) -> Built:
    """Stack the layout, with stairs that keep off the cells that the user named."""
    if (count := recipe.stack.count) == 1:
        return built
    _check_levels(recipe, built.layout.cells)
    places = Places(stacked(built.layout, count))
    named = [*recipe.ends.values().items(), *(("via", it) for it in recipe.route.via or ())]
    found = (find_place(places, *it).cells for it in named)
    reserved = [int(it[0]) for it in found if len(it) == 1]
    layout = with_stairs(places.whole, recipe.stack.stairs, reserved, stream(seed, Stream.STAIRS))
    return built._replace(layout=layout, letters=None)


def _climbs(recipe: MazeRecipe, built: Built) -> bool:
    """Whether the way should go both up and down: always, unless too few stairs were asked for."""
    share = recipe.stack.stairs
    has_stairs = share is None or stair_count(built.layout.plan.cells, share) > 2
    return recipe.stack.count > 1 and has_stairs


def _carved(recipe: MazeRecipe, built: Built, rngs: Callable[[Stream], Rng]) -> Maze:
    """A maze that has no ends yet."""
    opened = carve(built.layout, recipe.carving, rngs(Stream.CARVING))
    traits = Traits(
        is_carved=True,
        hides_picture=bool(recipe.route.reveal or recipe.route.reveal_text),
        is_lettering=bool(recipe.shape.text),
    )
    maze = Maze(
        built.layout, opened, 0, (), (), recipe=recipe.as_json(), notes=built.notes, traits=traits
    )
    return with_links(maze, recipe.texture.weave, rngs(Stream.LINKS))


def _candidate(recipe: MazeRecipe, built: Built, seed: int, number: int) -> Maze:
    """On levels, carve until the way goes both up and down. Each try goes on with the streams."""
    rngs = cache(partial(stream, seed, candidate=number))
    for _ in range(min(_MOST_TRIES, 4 + _MOST_CELLS_TRIED // built.layout.cells)):
        maze = braided(_carved(recipe, built, rngs), recipe.texture.braid, rngs(Stream.BRAID))
        ends = choose_ends(maze.layout, maze.graph, recipe.ends, rngs(Stream.DOORS))
        maze = maze.changed(**ends._asdict())
        if not _climbs(recipe, built) or goes_both_ways(maze.layout, bfs(Problem.of(maze)).path):
            return maze
    return maze.changed(notes=(*maze.notes, ONE_DIRECTION))


def _designed(recipe: MazeRecipe, built: Built, seed: int) -> Maze:
    brief = Brief(
        *(built.layout, recipe.route, recipe.ends, recipe.difficulty.difficulty),
        *(recipe.texture.braid, built.letters, built.inked, _climbs(recipe, built)),
    )
    carved = _carved(recipe, built, partial(stream, seed))
    return designed(carved, brief, partial(stream, seed, Stream.ROUTE))
