"""A drawing in no format: layers of strokes and filled outlines, in mm, with y pointing down."""

from dataclasses import dataclass

from mazesmith.export.strokes import Strokes

INK, PAPER, ACCENT = "#000000", "#ffffff", "#d62839"


@dataclass(frozen=True)
class Layer:
    name: str
    strokes: Strokes
    colour: str
    width: float | None = None  # None fills the strokes as outlines
    sharp: bool = False  # square ends and corners, not round ones


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    background: str
    layers: tuple[Layer, ...]  # from the back to the front
