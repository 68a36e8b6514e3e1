"""The options of a page: its paper, its margins, and the words printed on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mazesmith.core.options import Option, Options, excludes, kinds, needs, option, shared
from mazesmith.core.options.common import FONT, ON_LEVELS
from mazesmith.export.drawing.model import Label, Point
from mazesmith.export.drawing.page.paper import PAPER_SIZE, paper_size
from mazesmith.export.drawing.words import LANGUAGE, WORDS, filled_in, words_in

MARGIN = 12.0  # mm
CARD_MARGIN = 6.0
DPI = 300

LEVEL_PER_PAGE = Option(
    kinds.SWITCH, "Give each level its own page, or its own file.", label="A page for each level"
)
CAPTION = Option(
    kinds.LINE, "A line over the maze, or inside a card.", usual="a built-in picture's story"
)


@dataclass(frozen=True)
class PageOptions(Options):
    heading = "Page"
    bears_on = "paths"

    paper: str | None = option(
        None,
        PAPER_SIZE,
        "a0 to a6, letter, legal, tabloid, or WxH such as 8.5x11in. The maze fills it.",
    )
    landscape: bool = option(
        False,
        kinds.SWITCH,
        "Turn the paper on its side.",
        needs("paper", "fold"),
        label="Paper on its side",
    )
    portrait: bool = option(
        False,
        kinds.SWITCH,
        "Keep the paper upright, even where words or a photograph would fill it better.",
        needs("paper", "fold"),
        excludes("landscape"),
        label="Paper upright",
    )
    margin: float | None = option(
        None, kinds.GAP, "The blank edge.", usual=f"{MARGIN:g} on paper", span=(0, 40)
    )
    title: str | None = option(None, kinds.LINE, "Words at the head of a sheet, or a book's title.")
    font: Path | None = shared(None, FONT)
    language: str | None = option(None, LANGUAGE, "Of the words that are printed.", usual="en")
    words: Mapping[str, str] | None = option(
        None,
        WORDS,
        "Replace a printed word, such as start=Go; with no words, leave it off.",
        label="Printed words",
    )

    @property
    def page_size(self) -> Point:
        """The width and height of its paper in mm, or of A4 if it has none."""
        return paper_size(self.paper or "a4", self.landscape, self.portrait)

    def say(self, key: str, **blanks: object) -> str:
        """Return the words for this key: the user's own, or those of the language."""
        return filled_in({**words_in(self.language or "en"), **(self.words or {})}[key], blanks)

    def label(
        self,
        name: str,
        text: str,
        at: Point,
        size: float,
        ink: str,
        anchor: float = 0.5,
        bold: bool = False,
    ) -> Label:
        """Make a label in the page's font and language."""
        return Label(name, text, at, size, anchor, ink, self.font, bold, self.language or "en")


@dataclass(frozen=True)
class SheetOptions(PageOptions):
    caption: str | None = shared(None, CAPTION)
    level_per_page: bool = shared(False, LEVEL_PER_PAGE, needs(ON_LEVELS, "maze"))
    fold: bool = option(
        False,
        kinds.SWITCH,
        "Make a folded card: the maze on the front, --caption inside, the answer on the back.",
        excludes("machine", "animate", "heatmap", "key", "solution", "compare", "level_per_page"),
        bears_on="ink",
        label="Fold it as a card",
    )
    footer: bool = option(
        False,
        kinds.SWITCH,
        "Put the seed at the foot of a child's sheet too.",
        needs("paper"),
        excludes("no_footer", "fold"),
        bears_on="ink",
        label="Maze number at the foot",
    )
    no_footer: bool = option(
        False,
        kinds.SWITCH,
        "Leave the seed off the foot of the paper.",
        needs("paper"),
        bears_on="ink",
        label="No maze number at the foot",
    )
    dpi: int | None = option(
        None,
        kinds.whole(10, 2400),
        "Dots per inch in a PNG.",
        usual=str(DPI),
        bears_on="pixels",
        label="Dots per inch",
        span=(72, 600),
    )

    def __post_init__(self) -> None:
        if self.fold and not self.paper:
            object.__setattr__(self, "paper", "a4")

    @property
    def page_size(self) -> Point:
        """The width and height of its paper in mm; or of the front, if that is folded."""
        width, height = super().page_size
        if not self.fold:
            return width, height
        short, long = sorted((width, height))
        return (short, long / 2) if width > height else (long / 2, short)
