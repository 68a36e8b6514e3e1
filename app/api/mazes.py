"""The functions that carve mazes."""

from typing import Unpack

from mazesmith import pipeline
from mazesmith.api import keywords
from mazesmith.api.signatures import takes
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Named
from mazesmith.core.options import OptionSet
from mazesmith.export.drawing.options import Look
from mazesmith.mazes.fairness import FAIRNESS_OPTIONS, Fairness, FairnessRecipe, measure_fairness
from mazesmith.recipes.makers import FLAT
from mazesmith.recipes.recipe import MazeRecipe, OutputOptions, Recipe

_PAGE = ("paper", "landscape", "portrait", "margin", "title", "caption", "cell_size")
_MAKE = OptionSet(MazeRecipe)
_MAKE.options |= {name: Look.declared()[name] for name in (*_PAGE, "age")}


@takes(_MAKE)
def make(**options: Unpack[keywords.MakeKeywords]) -> Maze:
    """Carve a maze, such as `make(layout="hex", grid=(20, 15), algorithm="wilson", seed=7)`.

    Instead of `grid`, `paper` gives as many cells as fit, at `cell_size` and with `landscape`,
    `portrait`, `margin`, `title` and `caption`. Give those, and any `age`, to `save` as well.
    """
    values = _MAKE.read(options)
    recipe, page = MazeRecipe.of(values), [name for name in _PAGE if name in values]
    if page and (recipe.is_sized or "paper" not in page):
        raise OptionError.about("{} does not size this maze. Give it to save().", Named(page[0]))
    output = OutputOptions.of(values)
    return pipeline.produce(Recipe(FLAT, recipe, None, output, options), is_drawn=False).maze


@takes(FAIRNESS_OPTIONS)
def fairness(**options: Unpack[keywords.FairnessKeywords]) -> Fairness:
    """Carve one small layout many times, and count how often each possible maze comes up."""
    return measure_fairness(FairnessRecipe.of(FAIRNESS_OPTIONS.read(options)))
