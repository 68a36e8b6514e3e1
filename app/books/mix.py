"""The layouts, outlines and algorithms that a book varies, where the user left them open."""

from typing import Any

from mazesmith.books.recipe import Chapter
from mazesmith.core.options import Values
from mazesmith.export.drawing.ages import AGES
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling

_Mix = tuple[dict[str, Any], ...]  # options for successive puzzles, begun again when they run out

# Layouts and outlines that look well together, in an order in which neighbours differ. Other
# algorithms leave too direct a way to the middle of a round layout.
_FULL_MIX: _Mix = (
    {"layout": "square"},
    {"layout": "polar", "algorithm": "backtracker"},
    {"layout": "hex"},
    {"layout": "square", "outline": "heart"},
    {"layout": "triangle"},
    {"layout": "polygon", "sides": 6, "algorithm": "backtracker"},
    {"layout": "cairo"},
    {"layout": "hex", "outline": "star"},
    {"layout": "square"},
    {"layout": "triangle", "outline": "hexagon"},
    {"layout": "octagon"},
    {"layout": "polygon", "sides": 8, "algorithm": "backtracker"},
    {"layout": "voronoi"},
    {"layout": "square", "outline": "diamond"},
    {"layout": "hex", "outline": "heart"},
    {"layout": "penrose", "outline": "circle"},
)
_PLAIN_MIX: _Mix = (
    {"layout": "square"},
    {"layout": "hex"},
    {"layout": "square"},
    {"layout": "triangle"},
)
_YOUNG_PLAIN_MIX: _Mix = ({"layout": "square"}, {"layout": "hex"})
_YOUNG_MIX: _Mix = (*_YOUNG_PLAIN_MIX, {"layout": "polar", "algorithm": "backtracker"})
_ALGORITHMS = ("backtracker", "hunt-and-kill", "growing-tree")

# Bridges and stairs in a book for adults, by a puzzle's place in each round of the full mix.
_SQUARE = {"layout": "square", "outline": None, "sides": None}
_LINKS: dict[int, dict[str, Any]] = {
    2: _SQUARE | {"weave": 0.6},
    4: _SQUARE | {"levels": 2},
    8: _SQUARE | {"weave": 0.6},
    12: _SQUARE | {"layout": "hex", "levels": 2},
}
_LEAVE_ROOM_FOR_LINKS = {"seed", "algorithm", "difficulty", "route", "braid"}

# Any of these options settles a shape, a grid or an end, which only a plain mix is sure to suit.
_NEED_A_PLAIN_MIX = {
    "mask",
    "text",
    "plaque",
    "outline",
    "artwork",
    "shade",
    "grid",
    "start",
    "goal",
    "room",
}
# The layout that each option calls for. Of several, the first in this table wins.
_IMPLIED_LAYOUTS = {
    "sides": "polygon",
    "sectors": "polar",
    "rings": "polar",
    "weave": "square",
    "wrap": "square",
    "bias": "square",
}

FEWEST_FOR_AN_OUTLINE = 17  # cells across: with fewer, a heart or a star is hard to recognise
_SIMPLE_OUTLINES = ("hexagon", "circle")  # these are kept at any size


def implied_options(asked: Values) -> dict[str, str]:
    """Return the layout and algorithm that other options call for, such as polar for `rings`."""
    implied = {}
    if layout := _implied_layout(asked):
        implied["layout"] = layout
    tiling = LAYOUTS.get(asked.get("layout", layout))
    if "mix" in asked:
        implied["algorithm"] = "growing-tree"
    elif isinstance(tiling, RoundTiling):
        implied["algorithm"] = "backtracker"
    return implied


def _implied_layout(asked: Values) -> str | None:
    if asked.get("bias") in ("around", "outward"):
        return "polar"
    for name, layout in _IMPLIED_LAYOUTS.items():
        if name in asked:
            return layout
    return None


def vary(
    recipe: MazeRecipe, turn: int, cells_across: float, may_shrink: bool, is_young: bool = False
) -> MazeRecipe:
    """Fill in the layout, outline and algorithm whose turn it is, where the user gave none.

    `may_shrink` says whether the puzzle's cells can be made smaller than planned, and `is_young`
    whether it is for a young child.
    """
    chosen: dict[str, Any] = {"algorithm": _ALGORITHMS[turn % len(_ALGORITHMS)]}
    if "layout" not in recipe.given:
        mix = _choose_mix(recipe, may_shrink, is_young)
        chosen |= mix[turn % len(mix)]
    if cells_across < FEWEST_FOR_AN_OUTLINE and chosen.get("outline") not in _SIMPLE_OUTLINES:
        chosen.pop("outline", None)
    left_open = {name: value for name, value in chosen.items() if name not in recipe.given}
    return recipe.changed(**left_open)


def links_in_turn(chapter: Chapter, place: int, are_worksheets: bool) -> dict[str, Any]:
    """Return the options that give this puzzle of an adults' book bridges or stairs, if any."""
    maze, look, puzzles = chapter.maze, chapter.look, chapter.puzzles
    is_left_open = maze.given <= _LEAVE_ROOM_FOR_LINKS and not maze.route.is_one_path
    is_fixed = are_worksheets or puzzles.cell_size or look.given & {"style", "wall_width"}
    if look.age is not AGES["adult"] or is_fixed or not is_left_open:
        return {}
    links = _LINKS.get(place % len(_FULL_MIX), {})
    if "levels" in links and puzzles.per_page > 1:
        return {}
    return links


def _choose_mix(recipe: MazeRecipe, may_shrink: bool, is_young: bool) -> _Mix:
    needs_plain_mix = bool(recipe.given & _NEED_A_PLAIN_MIX)
    if is_young:
        return _YOUNG_PLAIN_MIX if needs_plain_mix else _YOUNG_MIX
    # Wrong moves grow with the cells, and a shape has as many only if they can shrink.
    if needs_plain_mix or (recipe.difficulty.difficulty and not may_shrink):
        return _PLAIN_MIX
    if recipe.difficulty.difficulty == "extreme":
        return tuple(options for options in _FULL_MIX if "outline" not in options)
    return _FULL_MIX
