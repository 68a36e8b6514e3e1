"""A drawing in no format: layers of strokes, words and pictures, in mm, with y pointing down."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from mazesmith.core.geometry.strokes import Strokes

if TYPE_CHECKING:
    from mazesmith.core.fonts.glyphs import Font

INK, PAPER, ACCENT, QUIET = "#000000", "#ffffff", "#d62839", "#555555"
# Laser programs tell their operations apart by colour.
CUT, SCORE, HAIRLINE = "#ff0000", "#0000ff", 0.1
PEN_WIDTH = 0.35

HOLD_SECONDS = 2.5
_PLAYING_SECONDS, _SLOWEST_STEP = 8.0, 0.4

Point = tuple[float, float]
Cap = Literal["round", "square", "butt"]  # corners are sharp with square ends, and else round
Span = tuple[int, int | None]  # the animation steps at which a layer appears and disappears
ALWAYS: Span = (0, None)


@dataclass(frozen=True)
class Layer:
    name: str
    strokes: Strokes
    colour: str
    width: float | None = None  # of the line, if there is one
    cap: Cap = "round"
    filled: bool = False
    shown: Span = ALWAYS

    def shows_at(self, step: int) -> bool:
        first, beyond = self.shown
        return first <= step and (beyond is None or step < beyond)

    def placed(self, scale: Point, shift: Point = (0.0, 0.0)) -> "Layer":
        return replace(self, strokes=self.strokes.placed(scale, shift))


def merged(layers: Iterable[Layer]) -> tuple[Layer, ...]:
    """Make one of the layers of each name, so that each pen or colour is a single pass."""
    named: dict[str, list[Layer]] = {}
    for layer in layers:
        named.setdefault(layer.name, []).append(layer)
    return tuple(
        replace(
            min(same, key=lambda it: it.width or 0),
            strokes=Strokes.together([it.strokes for it in same]),
        )
        for same in named.values()
    )


@dataclass(frozen=True)
class Label:
    """One line of words."""

    name: str
    text: str
    at: Point  # on the baseline
    size: float  # of an em
    anchor: float = 0.5  # the share of its width that lies left of `at`
    colour: str = INK
    font: Path | None = None
    bold: bool = False
    language: str = "en"

    @property
    def typeface(self) -> "Font":
        changed = self.font.stat().st_mtime_ns if self.font and self.font.is_file() else 0
        return _open_font(self.font and self.font.absolute(), self.bold, self.language, changed)

    @property
    def width(self) -> float:
        return self.typeface.width(self.text) * self.size

    @property
    def middle(self) -> Point:
        return self.at[0] + (0.5 - self.anchor) * self.width, self.at[1]

    def within(self, width: float) -> "Label":
        return replace(self, size=self.size * min(1, width / max(self.width, 1e-9)))

    def outlines(self, tolerance: float = 0.0) -> Layer:
        contours = Strokes.straight(self.typeface.outlines(self.text, tolerance))
        shapes = contours.placed((self.size, self.size), self.middle)
        return Layer(self.name, shapes, self.colour, filled=True)


@lru_cache(maxsize=8)
def _open_font(path: Path | None, bold: bool, language: str, changed: int) -> "Font":
    from mazesmith.core.fonts.glyphs import Font

    return Font.open(path, bold, language)


class Picture(NamedTuple):
    png: bytes
    pixels: Point  # of detail, which are fewer than the PNG's if it was drawn from a coarser one
    name: str  # of its file, for messages
    corner: Point
    size: Point
    after: int = 0  # the number of layers that lie behind it


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    background: str | None
    layers: tuple[Layer, ...] = ()  # from the back to the front
    steps: int = 0  # of an animation. The picture after the last step is the still one.
    pictures: tuple[Picture, ...] = ()
    labels: tuple[Label, ...] = ()  # in front of them
    title: str | None = None
    notes: tuple[str, ...] = ()  # messages for the user
    anchors: tuple[Point, ...] = ()  # where the layout's points 0,0 and 1,1 lie, for each level
    has_pen_layers: bool = False  # an SVG groups what each pen draws
    speed: float = 1.0

    @property
    def step_seconds(self) -> float:
        """The duration of one step, rounded to a GIF's hundredths of a second."""
        return round(min(_PLAYING_SECONDS / max(self.steps, 1), _SLOWEST_STEP) / self.speed, 2)

    def holding(self, part: "Drawing", corner: Point) -> "Drawing":
        """This drawing with another laid on it."""

        def moved(point: Point) -> Point:
            return point[0] + corner[0], point[1] + corner[1]

        pictures = (
            it._replace(corner=moved(it.corner), after=it.after + len(self.layers))
            for it in part.pictures
        )
        return replace(
            self,
            layers=(*self.layers, *(it.placed((1, 1), corner) for it in part.layers)),
            steps=max(self.steps, part.steps),
            pictures=(*self.pictures, *pictures),
            labels=(*self.labels, *(replace(it, at=moved(it.at)) for it in part.labels)),
            notes=self.notes + part.notes,
            anchors=tuple(map(moved, part.anchors)),
        )

    def in_order(self) -> list[Layer | Picture]:
        """From the back to the front."""
        places: list[tuple[int, Layer | Picture]] = [
            *((it.after, it) for it in self.pictures),
            *enumerate(self.layers),
        ]
        return [it for _, it in sorted(places, key=lambda it: it[0])]

    def scaled(self, zoom: float) -> "Drawing":
        def moved(point: Point) -> Point:
            return point[0] * zoom, point[1] * zoom

        layers = (
            replace(it.placed((zoom, zoom)), width=it.width and it.width * zoom)
            for it in self.layers
        )
        pictures = (
            it._replace(corner=moved(it.corner), size=moved(it.size)) for it in self.pictures
        )
        labels = (replace(it, at=moved(it.at), size=it.size * zoom) for it in self.labels)
        size = self.width * zoom, self.height * zoom
        return Drawing(
            size[0],
            size[1],
            self.background,
            tuple(layers),
            self.steps,
            tuple(pictures),
            tuple(labels),
        )

    def fitted(self, room: Point) -> "Drawing":
        return self.scaled(min(room[0] / self.width, room[1] / self.height))

    def still(self, step: int | None = None) -> "Drawing":
        """One step of an animation, by default its last."""
        shown = (it for it in self.layers if it.shows_at(self.steps if step is None else step))
        return replace(self, layers=tuple(replace(it, shown=ALWAYS) for it in shown), steps=0)

    def labelled(self, *labels: Label) -> "Drawing":
        """Words that were left off are empty, and are skipped."""
        return replace(self, labels=self.labels + tuple(it for it in labels if it.text.strip()))
