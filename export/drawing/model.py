"""A drawing in no format: layers of strokes and filled outlines, in mm, with y pointing down."""

from dataclasses import dataclass

from mazesmith.export.strokes import Strokes

INK, PAPER, ACCENT = "#000000", "#ffffff", "#d62839"


STEP_SECONDS, HOLD_SECONDS = 0.08, 2.5

Span = tuple[int, int | None]  # the steps of an animation from which, and until which, it shows
ALWAYS: Span = (0, None)


@dataclass(frozen=True)
class Layer:
    name: str
    strokes: Strokes
    colour: str
    width: float | None = None  # of the line, if there is one
    sharp: bool = False  # square ends and corners, not round ones
    filled: bool = False
    shown: Span = ALWAYS

    def shows_at(self, step: int) -> bool:
        first, beyond = self.shown
        return first <= step and (beyond is None or step < beyond)


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    background: str
    layers: tuple[Layer, ...]  # from the back to the front
    steps: int = 0  # of an animation. The picture after the last step is the still one.
