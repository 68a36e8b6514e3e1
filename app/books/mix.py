"""The layouts, outlines and algorithms that a book varies, where the user left them open."""

from collections.abc import Mapping
from typing import Any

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


def mixed(asked: Mapping[str, Any], number: int, across: float) -> dict[str, Any]:
    recipe: dict[str, Any] = {"algorithm": _ALGORITHMS[number % 3]}
    if "mix" in asked:
        asked = {"algorithm": "growing-tree", **asked}
    implied = [layout for name, layout in _IMPLIED_LAYOUTS.items() if name in asked]
    if "layout" in asked or implied:
        is_round = asked.get("bias") in ("around", "outward")
        recipe |= {"layout": "polar" if is_round else next(iter(implied), None)} | dict(asked)
        if isinstance(LAYOUTS.get(str(recipe["layout"]).lower()), RoundTiling):
            recipe["algorithm"] = asked.get("algorithm", "backtracker")
        return recipe
    mix = _MIX
    if {"mask", "text", "outline", "grid", "start", "goal", "room"} & set(asked):
        mix = tuple({"layout": name} for name in ("square", "hex", "square", "triangle"))
    chosen = dict(mix[number % len(mix)])
    if across < FEWEST_FOR_AN_OUTLINE and chosen.get("outline") not in ("hexagon", "circle"):
        chosen.pop("outline", None)
    return recipe | chosen | dict(asked)
