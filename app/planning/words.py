"""Setting a maze's words to suit its room: their lines, their lettering and their cells."""

from collections.abc import Sequence

import numpy as np

from mazesmith.export.drawing.model import Point
from mazesmith.mazes.carving import hidden_ink, naturally_sized
from mazesmith.planning.puzzle import FEWEST_IN_A_STROKE
from mazesmith.planning.search import Trial, scaled_from
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.masks.cell_font import cell_ink
from mazesmith.shapes.masks.hidden import room_for


def with_lines_for(recipe: MazeRecipe, rooms: Sequence[Point]) -> MazeRecipe:
    """Break any words that shape the maze or hide in it, so as to be largest in the best room."""
    option = "text" if recipe.shape.text else "reveal_text"
    text = recipe.shape.text or recipe.route.reveal_text
    if not text or len(text.split()) == 1:
        return recipe
    from mazesmith.core.fonts.glyphs import Font
    from mazesmith.core.fonts.lines import best_breaking, breakings, size_in_ems

    font = Font.open(recipe.shape.font or recipe.route.font)
    hidden = None if recipe.shape.text else hidden_ink(recipe)
    is_spelt = hidden and hidden.spelling

    def largest_em(lines: str) -> float:
        size = room_for(cell_ink(lines)) if is_spelt else size_in_ems(lines, font)
        return float(np.divide(rooms, size).min(axis=1).max())

    best = best_breaking((lines, largest_em(lines)) for lines in breakings(text, font))
    return recipe.changed(**{option: best})


def with_legible_words(recipe: MazeRecipe) -> MazeRecipe:
    """Make words a tour, whose letters are bold, if the user left their cells and their way open.

    The bridges between plain letters make "Olivia" read as "OTMa".
    """
    shape = recipe.shape
    is_settled = recipe.is_sized or recipe.is_designed or shape.lettering or shape.invert
    if not shape.text or is_settled or not recipe.may_have_an_exact_border:
        return recipe
    return recipe.changed(route="tour")


def letterings(recipe: MazeRecipe) -> list[MazeRecipe]:
    """List the recipe, and then with plain letters if bold ones were only our choice.

    Those are narrower, and their whole cells have wider passages than cut ones.
    """
    shape = recipe.shape
    if not shape.text or "lettering" in recipe.given or "border" in recipe.given:
        return [recipe]
    is_bold = shape.lettering == "bold" or (recipe.route.route and not shape.invert)
    return [recipe, recipe.changed(lettering="plain", border="stepped")] if is_bold else [recipe]


def words_within(recipe: MazeRecipe, most_across: float) -> Trial | None:
    """Return the trial of words at their usual size, or at most so many cells across.

    Return None if those are sure to be too few, which saves laying any out.
    """
    usual = scaled_from(naturally_sized(recipe))
    words = shape_ink(recipe.shape, bool(recipe.route.route))
    assert words
    if most_across * words.stroke / words.size[0] < FEWEST_IN_A_STROKE:
        return None
    first = min(most_across / words.natural_size[0], 1)
    return lambda scale: usual(first * scale)
