"""A drawing in no format: layers of strokes, words and pictures, in mm, with y pointing down."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from mazesmith.core.geometry.strokes import Strokes

if TYPE_CHECKING:
    from mazesmith.core.fonts.glyphs import Font

INK = "#000000"
PAPER = "#ffffff"
ACCENT = "#d62839"  # the way through
QUIET = "#555555"  # words of less weight

# Laser programs tell their operations apart by colour.
CUT = "#ff0000"
SCORE = "#0000ff"
HAIRLINE = 0.1  # mm: the width of a line that a machine follows
PEN_WIDTH = 0.35  # mm: of a plotter's fine pen

BASELINE_DROP = 0.35  # ems: words look centred on a point if their baseline is this far below it

HOLD_SECONDS = 2.5  # for which an animation rests on its finished picture
_PLAYING_SECONDS = 8.0  # that all its steps take, at the usual speed
_SLOWEST_STEP = 0.4  # seconds: an animation of few steps ends sooner, rather than crawl

Point = tuple[float, float]
Cap = Literal["round", "square", "butt"]  # corners are sharp with square ends, and else round
Span = tuple[int, int | None]  # the animation steps at which a layer appears and disappears
ALWAYS: Span = (0, None)


@dataclass(frozen=True)
class Layer:
    """Strokes of one colour, which are drawn as lines, filled, or both."""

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
        """Scale the strokes and then shift them. The line keeps its width."""
        return replace(self, strokes=self.strokes.placed(scale, shift))

    def scaled(self, zoom: float, shift: Point = (0.0, 0.0)) -> "Layer":
        """Scale the strokes and the width of their line, and then shift them."""
        width = None if self.width is None else self.width * zoom
        return replace(self, strokes=self.strokes.placed((zoom, zoom), shift), width=width)


def merged(layers: Iterable[Layer]) -> tuple[Layer, ...]:
    """Join the layers that share a name, so that each pen or colour is a single pass.

    A joined layer has the thinnest line of those that it is made of.
    """
    by_name: dict[str, list[Layer]] = {}
    for layer in layers:
        by_name.setdefault(layer.name, []).append(layer)
    joined = []
    for namesakes in by_name.values():
        thinnest = min(namesakes, key=lambda layer: layer.width or 0)
        strokes = Strokes.together([layer.strokes for layer in namesakes])
        joined.append(replace(thinnest, strokes=strokes))
    return tuple(joined)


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
        """The opened font."""
        path = self.font.absolute() if self.font else None
        modified = path.stat().st_mtime_ns if path and path.is_file() else 0
        return _open_font(path, self.bold, self.language, modified)

    @property
    def width(self) -> float:
        return self.typeface.width(self.text) * self.size

    @property
    def middle(self) -> Point:
        """The middle of the baseline."""
        return self.at[0] + (0.5 - self.anchor) * self.width, self.at[1]

    def within(self, width: float) -> "Label":
        """Shrink the words, if need be, to be no wider than this."""
        return replace(self, size=self.size * min(1, width / max(self.width, 1e-9)))

    def outlines(self, tolerance: float = 0.0) -> Layer:
        """Return the letters as filled shapes, simplified by up to `tolerance` ems."""
        contours = Strokes.straight(self.typeface.outlines(self.text, tolerance))
        shapes = contours.placed((self.size, self.size), self.middle)
        return Layer(self.name, shapes, self.colour, filled=True)


@lru_cache(maxsize=8)
def _open_font(path: Path | None, bold: bool, language: str, modified: int) -> "Font":
    """Open a font. `modified` only keys the cache, so that a changed file is read again."""
    from mazesmith.core.fonts.glyphs import Font

    return Font.open(path, bold, language)


class Picture(NamedTuple):
    """A bitmap, and its place in a drawing."""

    png: bytes
    pixels: Point  # of detail, which are fewer than the PNG's if it was drawn from a coarser one
    name: str  # of its file, for messages
    corner: Point  # the top left
    size: Point
    after: int = 0  # the number of layers that lie behind it


@dataclass(frozen=True)
class Drawing:
    """A rectangle, and all that is drawn on it: a figure, or a whole page."""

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
        usual = min(_PLAYING_SECONDS / max(self.steps, 1), _SLOWEST_STEP)
        return round(usual / self.speed, 2)

    def holding(self, part: "Drawing", corner: Point) -> "Drawing":
        """Return this drawing with another laid on it. The anchors become those of the other."""

        def moved(point: Point) -> Point:
            return point[0] + corner[0], point[1] + corner[1]

        layers = tuple(layer.placed((1, 1), corner) for layer in part.layers)
        pictures = tuple(
            picture._replace(corner=moved(picture.corner), after=picture.after + len(self.layers))
            for picture in part.pictures
        )
        labels = tuple(replace(label, at=moved(label.at)) for label in part.labels)
        return replace(
            self,
            layers=self.layers + layers,
            steps=max(self.steps, part.steps),
            pictures=self.pictures + pictures,
            labels=self.labels + labels,
            notes=self.notes + part.notes,
            anchors=tuple(moved(anchor) for anchor in part.anchors),
        )

    def in_order(self) -> list[Layer | Picture]:
        """Return the layers and pictures, from the back to the front."""
        # The sort is stable, so a picture comes before the layer that has its depth.
        by_depth: list[tuple[int, Layer | Picture]] = []
        by_depth += [(picture.after, picture) for picture in self.pictures]
        by_depth += enumerate(self.layers)
        by_depth.sort(key=lambda entry: entry[0])
        return [part for _, part in by_depth]

    def scaled(self, zoom: float) -> "Drawing":
        """Enlarge all that is drawn. The title, notes, anchors and speed are not kept."""

        def zoomed(point: Point) -> Point:
            return point[0] * zoom, point[1] * zoom

        layers = tuple(layer.scaled(zoom) for layer in self.layers)
        pictures = tuple(
            picture._replace(corner=zoomed(picture.corner), size=zoomed(picture.size))
            for picture in self.pictures
        )
        labels = tuple(
            replace(label, at=zoomed(label.at), size=label.size * zoom) for label in self.labels
        )
        width, height = zoomed((self.width, self.height))
        return Drawing(width, height, self.background, layers, self.steps, pictures, labels)

    def fitted(self, room: Point) -> "Drawing":
        """Scale the drawing to be as large as fits in the room."""
        return self.scaled(min(room[0] / self.width, room[1] / self.height))

    def still(self, step: int | None = None) -> "Drawing":
        """Return one step of an animation, by default its last."""
        if step is None:
            step = self.steps
        layers = (replace(layer, shown=ALWAYS) for layer in self.layers if layer.shows_at(step))
        return replace(self, layers=tuple(layers), steps=0)

    def labelled(self, *labels: Label) -> "Drawing":
        """Add labels, except blank ones: those are words that the user has left off."""
        printed = tuple(label for label in labels if label.text.strip())
        return replace(self, labels=self.labels + printed)
