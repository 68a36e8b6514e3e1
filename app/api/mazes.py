"""The functions that make, solve and measure mazes."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Unpack, overload

from mazesmith import pipeline
from mazesmith.api import keywords
from mazesmith.api.signatures import takes
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.network import GraphSolution
from mazesmith.core.options import OptionSet
from mazesmith.export.drawing.options import Look
from mazesmith.export.solid.model import Solid
from mazesmith.generators.finishing.ends import EndOptions, moved_ends
from mazesmith.mazes.fairness import FAIRNESS_OPTIONS, Fairness, FairnessRecipe, measure_fairness
from mazesmith.mazes.solving import solve_maze, solve_network, with_pixels
from mazesmith.readers.text.adjacency import network_of
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.sizing.paper import sized_for_drawing
from mazesmith.solvers import lazy
from mazesmith.solvers.figures import Stats, measure
from mazesmith.solvers.table import SolverOptions

AnyGraph = Mapping[Any, Any] | Callable[[Any], Iterable[Any]]
Place = Sequence[int] | str | None

_PAGE = ("paper", "landscape", "margin", "title", "caption", "cell_size")
_MAKE, _SOLVE = OptionSet(MazeRecipe), OptionSet(SolverOptions, EndOptions)
_MAKE.options |= {name: Look.declared()[name] for name in (*_PAGE, "age")}


@takes(_MAKE)
def make(**options: Unpack[keywords.MakeKeywords]) -> Maze:
    """Carve a maze, such as `make(layout="hex", grid=(20, 15), algorithm="wilson", seed=7)`.

    Instead of `grid`, `paper` gives as many cells as fit, at `cell_size` and with `landscape`,
    `margin`, `title` and `caption`. Give those, and any `age`, to `save` as well.
    """
    values = _MAKE.read(options)
    recipe, page = MazeRecipe.of(values), [name for name in _PAGE if name in values]
    if page and (recipe.is_sized or "paper" not in page):
        raise OptionError.about("{} does not size this maze. Give it to save().", Named(page[0]))
    return pipeline.maze_of(sized_for_drawing(recipe, Look.of(values)))


@overload
def solve(
    subject: Maze | Solid,
    /,
    *,
    start: Place = None,
    goal: Place = None,
    **options: Unpack[keywords.SolveKeywords],
) -> Solution: ...
@overload
def solve(
    subject: AnyGraph,
    /,
    *,
    start: Hashable = None,
    goal: Hashable = None,
    **options: Unpack[keywords.SolveKeywords],
) -> GraphSolution: ...
@takes(_SOLVE)
def solve(subject: Any, /, *, start: Any = None, goal: Any = None, **options: Any) -> Any:
    """Find the way through a maze, an adjacency dict, or the graph of a `neighbours` function.

    In a graph the ends are nodes, and with no goal the answer is the order of visits.
    """
    solver = SolverOptions.of(_SOLVE.read(options))
    if isinstance(subject, Mapping):
        return solve_network(network_of(subject, "the graph"), start, goal, solver)
    if callable(subject):
        if start is None or solver.diagonal or solver.order:
            raise OptionError("A function is searched from start=NODE, with no diagonal or order.")
        return lazy.search(subject, start, goal, solver.name)
    ends = EndOptions.of(_SOLVE.read({"start": start, "goal": goal}))
    maze = moved_ends(maze_in(subject), ends)
    return with_pixels(maze, solve_maze(maze, solver))


def stats(maze: Maze | Solid) -> Stats:
    """Measure a maze: the figures that `mazesmith stats` prints."""
    return measure(maze_in(maze))


@takes(FAIRNESS_OPTIONS)
def fairness(**options: Unpack[keywords.FairnessKeywords]) -> Fairness:
    """Carve one small layout many times, and count how often each possible maze comes up."""
    return measure_fairness(FairnessRecipe.of(FAIRNESS_OPTIONS.read(options)))


def maze_in(item: object) -> Maze:
    if not isinstance(item, Maze | Solid):
        raise OptionError(f"Give a maze or a solid, not {type(item).__name__}.")
    return item.maze if isinstance(item, Solid) else item
