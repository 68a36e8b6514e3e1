"""The layouts, outlines and algorithms that a book varies, where the user left them open."""

from typing import Any

from mazesmith.core.options import Values
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import RoundTiling

# Layouts and outlines that look well together, in an order in which neighbours differ. Other
# algorithms leave too direct a way to the middle of a round layout.
_MIX: tuple[dict[str, Any], ...] = (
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
_PLAIN_MIX = tuple({"layout": name} for name in ("square", "hex", "square", "triangle"))
_YOUNG_MIX = ({"layout": "square"}, {"layout": "hex"}, _MIX[1])
_BINDING = {"mask", "text", "outline", "artwork", "shade", "grid", "start", "goal", "room"}
_ALGORITHMS = ("backtracker", "hunt-and-kill", "growing-tree")
_IMPLIED_LAYOUTS = {
    "sides": "polygon",
    "sectors": "polar",
    "rings": "polar",
    "weave": "square",
    "wrap": "square",
    "bias": "square",
}

FEWEST_FOR_AN_OUTLINE = 17  # cells across


def implied(asked: Values) -> dict[str, str]:
    """The layout and algorithm that other options call for, such as polar for `rings`."""
    layouts = [layout for name, layout in _IMPLIED_LAYOUTS.items() if name in asked]
    if asked.get("bias") in ("around", "outward"):
        layouts = ["polar"]
    chosen = {"layout": layouts[0]} if layouts else {}
    if "mix" in asked:
        return chosen | {"algorithm": "growing-tree"}
    is_round = isinstance(LAYOUTS.get(asked.get("layout", chosen.get("layout"))), RoundTiling)
    return chosen | ({"algorithm": "backtracker"} if is_round else {})


def mixed(
    recipe: MazeRecipe, number: int, across: float, may_shrink: bool, is_young: bool = False
) -> MazeRecipe:
    """Fill in what was not given, for the puzzle of this number and so many cells across."""
    chosen: dict[str, Any] = {"algorithm": _ALGORITHMS[number % 3]}
    if "layout" not in recipe.given:
        is_bound = recipe.given & _BINDING
        # A tour's level scales with its cells, and a shape has as many only if they can shrink.
        is_tour = recipe.route.route == "tour"
        mix = _PLAIN_MIX if is_bound or (is_tour and not may_shrink) else _MIX
        if is_tour and recipe.difficulty.difficulty == "extreme":
            mix = tuple(it for it in mix if "outline" not in it)
        mix = _YOUNG_MIX[: 2 if is_bound else None] if is_young else mix
        chosen |= mix[number % len(mix)]
    if across < FEWEST_FOR_AN_OUTLINE and chosen.get("outline") not in ("hexagon", "circle"):
        chosen.pop("outline", None)
    return recipe.changed(**{name: it for name, it in chosen.items() if name not in recipe.given})
