"""Breaking a maze's words into the lines that suit its room."""

from collections.abc import Sequence

import numpy as np

from mazesmith.export.drawing.model import Point
from mazesmith.recipes.recipe import MazeRecipe


def with_lines_for(recipe: MazeRecipe, rooms: Sequence[Point]) -> MazeRecipe:
    """Break any words that shape the maze or hide in it, so as to be largest in the best room."""
    option = "text" if recipe.shape.text else "reveal_text"
    text = recipe.shape.text or recipe.route.reveal_text
    if not text or len(text.split()) == 1:
        return recipe
    from mazesmith.core.fonts.glyphs import Font
    from mazesmith.core.fonts.lines import best_breaking, breakings, size_in_ems

    font = Font.open(recipe.shape.font or recipe.route.font)

    def largest_em(lines: str) -> float:
        return float(np.divide(rooms, size_in_ems(lines, font)).min(axis=1).max())

    best = best_breaking((lines, largest_em(lines)) for lines in breakings(text, font))
    return recipe.changed(**{option: best})
