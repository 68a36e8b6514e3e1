"""The options of drawings. None of them changes a maze that is already carved."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from mazesmith.core.errors import OptionError
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Kind, Options, flag, option
from mazesmith.export.drawing.model import ACCENT, INK, PAPER
from mazesmith.export.drawing.paper import PAPER_SIZE

CELL_SIZE, MARGIN, DPI = 8.0, 12.0, 300
STYLES = ("lines", "hollow", "rounded", "corridors")


def _parse_background(value: object) -> str:
    is_clear = str(value).strip().lower() in ("none", "transparent")
    return "none" if is_clear else kinds.parse_colour(value)


_BACKGROUND = Kind("COLOUR", _parse_background)
LINE = Kind("TEXT", lambda it: unicodedata.normalize("NFC", " ".join(kinds.TEXT.parse(it).split())))


@dataclass(frozen=True)
class SizeOptions(Options):
    heading = "Size of the drawing"

    cell_size: float | None = option(
        None,
        kinds.LENGTH,
        f"From wall centre to wall centre. Default: {CELL_SIZE:g}.",
    )
    width: float | None = option(None, kinds.LENGTH, "The maze's width over its outer walls.")
    wall_width: float | None = option(
        None, kinds.LENGTH, "The width of the walls. Default: a share of the cell size."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cell_size and self.width:
            raise OptionError("--cell-size and --width both set the size. Give only one.")


@dataclass(frozen=True)
class StyleOptions(Options):
    heading = "Style"

    style: str = option("lines", kinds.choice(STYLES), "How the maze is drawn.")
    wall_colour: str = option(INK, kinds.COLOUR, "For walls, marks and words.")
    background: str = option(PAPER, _BACKGROUND, "A colour, or none.")
    solution_colour: str = option(ACCENT, kinds.COLOUR, "For the way through.")
    smooth: bool = option(False, kinds.SWITCH, "Round the corners of the way through.")
    marks: str = option(
        "arrows", kinds.choice(("arrows", "dots", "none")), "How the start and goal are marked."
    )
    start_picture: Path | None = option(None, kinds.FILE, "A picture or SVG to mark the start.")
    goal_picture: Path | None = option(None, kinds.FILE, "A picture or SVG to mark the goal.")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("wall_colour", "solution_colour"):
            if getattr(self, name) == self.background:
                raise OptionError(f"{flag(name)} is the same as --background. Change one of them.")

    @property
    def paper_colour(self) -> str | None:
        return None if self.background == "none" else self.background


@dataclass(frozen=True)
class ShowOptions(Options):
    heading = "What to show"

    solution: bool = option(False, kinds.SWITCH, "Draw the way through.")
    key: bool = option(False, kinds.SWITCH, "Also write the answer: a second page, or x-key.svg.")
    heatmap: bool = option(False, kinds.SWITCH, "Colour cells by their distance from the start.")
    animate: str | None = option(
        None, kinds.choice(("carve", "solve")), "Play the carving or the search, as SVG or GIF."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.heatmap and self.animate == "solve":
            raise OptionError("--heatmap and --animate solve both colour the cells. Give only one.")
        for name in ("solution", "animate"):
            if self.key and getattr(self, name):
                raise OptionError(f"{flag(name)} and --key don't go together. Give one.")


@dataclass(frozen=True)
class PageOptions(Options):
    heading = "Page"

    paper: str | None = option(
        None, PAPER_SIZE, "a3, a4, a5, letter, legal, or WxH such as 8.5x11in. The maze fills it."
    )
    landscape: bool = option(False, kinds.SWITCH, "Turn the paper on its side.")
    margin: float | None = option(None, kinds.GAP, f"The blank edge. Default on paper: {MARGIN:g}.")
    title: str | None = option(None, LINE, "Words at the head.")
    font: Path | None = option(None, kinds.FILE, "A TrueType or OpenType font for text and titles.")


@dataclass(frozen=True)
class SheetOptions(PageOptions):
    no_footer: bool = option(False, kinds.SWITCH, "Leave the seed off the foot of the paper.")
    dpi: int | None = option(None, kinds.whole(10, 2400), f"Of a PNG. Default: {DPI}.")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, needed in (("landscape", "paper"), ("no_footer", "paper"), ("font", "title")):
            if getattr(self, name) and not getattr(self, needed):
                raise OptionError(f"{flag(name)} goes with {flag(needed)}.")


@dataclass(frozen=True)
class MachineOptions(Options):
    heading = "Machine"

    machine: str | None = option(
        None, kinds.choice(("laser", "plotter", "router")), "Make paths for this machine."
    )
    kerf: float | None = option(None, kinds.GAP, "The width that the laser burns away. Default: 0.")
    ball: float | None = option(
        None, kinds.LENGTH, "Cut a closed maze for a ball or marble of this diameter."
    )
    sheet_thickness: float | None = option(
        None, kinds.LENGTH, "To count the layers of walls for a ball. Default: 3."
    )
    lid: bool = option(False, kinds.SWITCH, "Also write x-lid.svg, to cut from a clear sheet.")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.recipe():
            if name != "machine" and self.machine != "laser":
                raise OptionError(f"{flag(name)} goes with --machine laser.")
            if name in ("sheet_thickness", "lid") and not self.ball:
                raise OptionError(f"{flag(name)} goes with --ball.")
