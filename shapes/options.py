"""The options that choose a layout, size it and give it a shape."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mazesmith.core.layout import Layout
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.options import (
    Condition,
    Kind,
    Options,
    Values,
    excludes,
    idle_with,
    kinds,
    needs,
    option,
    shared,
)
from mazesmith.core.options.common import ENCODING, FONT, INVERT
from mazesmith.core.options.rules import Breach, Rule
from mazesmith.core.pictures.names import PHOTOGRAPH, PICTURE
from mazesmith.shapes.masks.own import MASK, OwnMask
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling


def _parse_layout(value: object) -> str | Layout:
    """Parse the name of a layout, or build one from a list of polygons."""
    if isinstance(value, Layout):
        return value
    if callable(value) or str(value) == "own":
        raise ValueError("pass the list of your polygons.")
    if isinstance(value, str) or not isinstance(value, Iterable):
        return kinds.parse_name(value, LAYOUTS)
    from mazesmith.shapes.tilings.own import own_layout

    return own_layout(value)


def _only_where_taken(name: str) -> Rule:
    """Return the rule that allows a size option only with the layouts that take it."""

    def takers() -> list[str]:
        return [layout for layout, tiling in LAYOUTS.items() if name in tiling.takes]

    def why(breach: Breach) -> str:
        layout = breach.values["layout"]
        if layout not in LAYOUTS:
            return Message("{} can't change a layout of your own.", Named(name))
        if name == "wrap":
            return f"The {layout} layout can't wrap. These can: {', '.join(takers())}."
        own_size = Named(LAYOUTS[layout].takes[0])
        advice = Message("{} is sized by {}.", Named("layout", layout), own_size)
        others = [Named("layout", taker) for taker in takers()]
        if len(others) > 2:  # too many to list
            return Message("{} It takes no {}.", advice, Named(name))
        return Message("{} goes with {}. {}", Named(name), listed(others), advice)

    def is_taken(values: Values) -> bool:
        is_classical = values.get("route") == "classical"
        return ("polar" if is_classical else values["layout"]) in takers()

    return needs(Condition("layout", is_taken), why=why)


_WOVEN = Condition("weave", lambda values: values["weave"])
_ONE_MIDDLE = "{} and {} each take the middle of the maze. Give only one."
_ONE_SHAPE = "{} and {} each give the maze a shape. Give only one."


@dataclass(frozen=True)
class LayoutOptions(Options):
    heading = "Layout"

    layout: str | Layout = option(
        "square",
        Kind("NAME", _parse_layout, LAYOUTS, "str | Iterable[Any]"),
        "The shape of the cells.",
        excludes(
            _WOVEN,
            when=lambda layout: layout not in LAYOUTS or not LAYOUTS[layout].square_cells,
            why="--weave needs square cells. Use --layout=square, or leave it out.",
        ),
        label="Cells",
    )
    grid: tuple[int, int] | None = option(
        None,
        kinds.GRID,
        "Columns and rows, such as 20x15.",
        _only_where_taken("grid"),
        excludes("rings", "sectors", "sides"),
        label="Columns and rows",
        span=(3, 80),
    )
    rings: int | None = option(
        None,
        kinds.whole(1),
        "Rings around a round layout's centre.",
        _only_where_taken("rings"),
        span=(2, 30),
    )
    sectors: int | None = option(
        None,
        kinds.whole(3),
        "The cells in every ring of a polar layout.",
        _only_where_taken("sectors"),
        label="Cells in a ring",
        span=(4, 48),
    )
    sides: int | None = option(
        None,
        kinds.whole(3, 100),
        "The sides of a polygon.",
        _only_where_taken("sides"),
        usual="6",
        span=(3, 12),
    )
    wrap: bool = option(
        False,
        kinds.SWITCH,
        "Join the left side to the right.",
        _only_where_taken("wrap"),
        label="Join left to right",
    )

    @property
    def tiling(self) -> GridTiling | RoundTiling | None:
        """The named tiling, or None for a layout of the user's own."""
        return LAYOUTS.get(self.layout) if isinstance(self.layout, str) else None

    @property
    def round_sizes(self) -> dict[str, int]:
        """The size options given for a round layout, other than `rings`."""
        sizes = {"sectors": self.sectors, "sides": self.sides}
        return {name: size for name, size in sizes.items() if size}


def _parse_outline(value: object) -> str:
    try:
        return kinds.parse_name(value, OUTLINES)
    except ValueError as error:
        advice = "For any other shape, give a picture as --mask."
        raise ValueError(Message("{} " + advice, error)) from None


@dataclass(frozen=True)
class ShapeOptions(Options):
    heading = "Shape"

    outline: str | None = option(
        None,
        Kind("NAME", _parse_outline, OUTLINES),
        "Give the maze this shape; for others, use --mask.",
        excludes("mask", "text", "artwork", why=_ONE_SHAPE),
        label="Shape",
    )
    mask: Path | OwnMask | None = option(
        None,
        MASK,
        "A picture, SVG or text grid. Its ink gives the maze its shape.",
        excludes("text", "artwork", why=_ONE_SHAPE),
        label="Shape from a picture",
    )
    fill: bool = option(
        False,
        kinds.SWITCH,
        "Take a mask of line art as the area inside its lines.",
        needs("mask", "artwork"),
        idle_with("artwork", because="artwork is always filled"),
        label="Fill line art",
    )
    artwork: str | Path | None = option(
        None,
        PICTURE,
        "A picture, SVG or built-in picture that stays as drawn, with the maze inside it.",
        excludes("text", why=_ONE_SHAPE),
        excludes("wrap", _WOVEN, "invert", "border", "islands", why="{} can't be used with {}."),
        label="Illustration",
    )
    shade: str | Path | None = option(
        None,
        PHOTOGRAPH,
        "A photograph that the walls draw by their width.",
        excludes("artwork", _WOVEN, why="{} can't be used with {}."),
        label="Photograph",
    )
    text: str | None = option(
        None, kinds.TEXT, "Give the maze the shape of these words.", label="Name or words"
    )
    plaque: str | None = option(
        None,
        kinds.TEXT,
        "Words that stand in a clearing, with the passages going round. Any name fits.",
        excludes("text", "room", "reveal", "reveal_text", why=_ONE_MIDDLE),
        label="Name in the middle",
    )
    lettering: str | None = option(
        None,
        kinds.choice(("plain", "bold")),
        "Letters as the font has them; or thickened, spaced, and joined along the baseline.",
        needs("text"),
        usual="bold with --route or on a plate or a laser, and else plain",
    )
    font: Path | None = shared(None, FONT)
    invert: bool = shared(False, INVERT)
    encoding: str | None = shared(None, ENCODING)
    islands: str | None = option(
        None,
        kinds.choice(("bridge", "largest")),
        "For a shape in pieces: bridge them, or keep the largest.",
        needs("mask", "text"),
        excludes("outline"),
        usual="bridge",
        label="Loose pieces",
    )
    border: str | None = option(
        None,
        kinds.choice(("stepped", "smooth", "exact")),
        "The outer wall follows the cells, is drawn towards the shape, or is the shape's own.",
        needs("outline", "mask", "text"),
        excludes(
            "wrap",
            _WOVEN,
            when=lambda border: border != "stepped",
            why="{} can only be stepped on a maze with {}.",
        ),
        usual="exact on a plate or a laser, smooth for a figure or bold letters, else stepped",
        label="Outer wall",
    )
    room: int | None = option(
        None,
        kinds.whole(1, 10_000),
        "Clear a central room this many cells across, as the goal.",
        label="Room in the middle",
        span=(1, 9),
    )

    @property
    def is_cut(self) -> bool:
        """Whether the maze has a shape, and is not the layout's whole rectangle or disc."""
        return bool(self.outline or self.mask or self.text or self.artwork)
