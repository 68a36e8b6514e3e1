"""The options that choose a layout, size it and give it a shape."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Kind, Options, flag, option
from mazesmith.shapes.outlines.table import OUTLINES
from mazesmith.shapes.tilings.table import LAYOUTS, wrapping_layouts
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling


def _parse_layout(value: object) -> str | Layout:
    if isinstance(value, Layout):
        return value
    if callable(value) or str(value) == "own":
        raise ValueError("pass the list of your polygons.")
    if isinstance(value, str) or not isinstance(value, Iterable):
        return kinds.parse_name(value, LAYOUTS)
    from mazesmith.shapes.tilings.own import own_layout

    return own_layout(value)


@dataclass(frozen=True)
class LayoutOptions(Options):
    heading = "Layout"

    layout: str | Layout = option(
        "square", Kind("NAME", _parse_layout, LAYOUTS), "The shape of the cells."
    )
    grid: tuple[int, int] | None = option(None, kinds.GRID, "Columns and rows, such as 20x15.")
    rings: int | None = option(None, kinds.whole(1), "Rings around a round layout's centre.")
    sectors: int | None = option(
        None, kinds.whole(3), "Keep this many cells in every ring of a polar layout."
    )
    sides: int | None = option(None, kinds.whole(3, 100), "The sides of a polygon. Default: 6.")
    wrap: bool = option(False, kinds.SWITCH, "Join the left side to the right.")

    def __post_init__(self) -> None:
        super().__post_init__()
        sizing = [name for name in self.recipe() if name != "layout"]
        if isinstance(self.layout, Layout):
            if sizing:
                raise OptionError(f"{flag(sizing[0])} can't change a layout of your own.")
            return
        if self.wrap and self.layout not in (wrapping := wrapping_layouts()):
            raise OptionError(
                f"The {self.layout} layout can't wrap. These can: {', '.join(wrapping)}."
            )
        takes = _takes(LAYOUTS[self.layout])
        for name in sizing:
            if name not in takes:
                takers = [layout for layout, tiling in LAYOUTS.items() if name in _takes(tiling)]
                raise OptionError(
                    f"The {self.layout} layout is sized by {flag(takes[0])}. "
                    f"{flag(name)} goes with --layout {', '.join(takers)}."
                )


def _takes(tiling: GridTiling | RoundTiling) -> tuple[str, ...]:
    return ("rings", *tiling.takes) if isinstance(tiling, RoundTiling) else ("grid", "wrap")


def _parse_outline(value: object) -> str:
    try:
        return kinds.parse_name(value, OUTLINES)
    except ValueError as error:
        raise ValueError(f"{error} For any other shape, give a picture as --mask.") from None


@dataclass(frozen=True)
class ShapeOptions(Options):
    heading = "Shape"

    outline: str | None = option(
        None,
        Kind("NAME", _parse_outline, OUTLINES),
        "Give the maze this shape; for others, use --mask.",
    )
    mask: Path | None = option(
        None, kinds.FILE, "A picture, SVG or text grid. Its ink gives the maze its shape."
    )
    text: str | None = option(None, kinds.TEXT, "Give the maze the shape of these words.")
    font: Path | None = option(None, kinds.FILE, "A TrueType or OpenType font for text and titles.")
    invert: bool = option(False, kinds.SWITCH, "Put the maze where the mask or text is blank.")
    islands: str | None = option(
        None,
        kinds.choice(("bridge", "largest")),
        "For a shape in pieces: bridge them (the default), or keep the largest.",
    )
    border: str | None = option(
        None,
        kinds.choice(("stepped", "smooth")),
        "It follows the cells, or the shape. Default: smooth for an animal, and else stepped.",
    )
    room: int | None = option(
        None, kinds.whole(1, 10_000), "Clear a central room this many cells across, as the goal."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        sources = [flag(name) for name in ("outline", "mask", "text") if getattr(self, name)]
        if len(sources) > 1:
            raise OptionError(f"{' and '.join(sources)} each give the maze a shape. Give only one.")
        if self.border and not sources:
            raise OptionError("--border goes with --outline, --mask or --text.")
        if self.font and not self.text:
            raise OptionError("--font goes with --text or --title.")
        for name in ("invert", "islands"):
            if getattr(self, name) and not (self.mask or self.text):
                raise OptionError(f"{flag(name)} goes with --mask or --text.")
