"""The options of drawings. None of them changes a maze that is already carved.

Each bears on one aspect of a file, and each format says which aspects it has.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import (
    Condition,
    Kind,
    Options,
    excludes,
    idle_with,
    kinds,
    needs,
    option,
    shared,
)
from mazesmith.core.options.common import ENCODING, WAY_IS_SHOWN
from mazesmith.core.options.rules import Rule
from mazesmith.core.pictures.names import PICTURE
from mazesmith.core.places import WAY
from mazesmith.export.drawing.ages import AGES, Age
from mazesmith.export.drawing.machines.options import MachineOptions
from mazesmith.export.drawing.model import ACCENT, INK, PAPER, QUIET
from mazesmith.export.drawing.page.options import MARGIN, SheetOptions
from mazesmith.export.options import WIDTH, ScaleOptions

CELL_SIZE = 8.0  # mm
SHADED_CELL = 3.0  # mm: a portrait has many cells
STYLES = ("lines", "hollow", "rounded", "corridors", "organic")
# The options that an overlay refuses.
REDRAWING = (
    "cell_size",
    "wall_width",
    "width",
    "age",
    "style",
    "wall_colour",
    "background",
    "marks",
    "start_picture",
    "goal_picture",
    "ink",
    "key",
    "heatmap",
    "animate",
    "paper",
    "margin",
    "title",
    "caption",
    "fold",
    "language",
    "words",
    "dpi",
    "machine",
    "compare",
)
_BALL_WALL = 3.0  # mm: the thinnest that is chosen
_BESIDE_A_PIN = 2.5  # mm of sheet


def _parse_background(value: object) -> str:
    is_clear = str(value).strip().lower() in ("none", "transparent")
    return "none" if is_clear else kinds.parse_colour(value)


def _parse_speed(value: object) -> float:
    speed = kinds.parse_number(value)
    if speed is None or not 0.02 <= speed <= 4:  # browsers slow down a GIF that is any faster
        raise ValueError("give a number from 0.02 to 4.")
    return speed


def _shows_on_the_background(ink: str) -> Rule:
    """Return the rule that this colour differs from the background."""
    why = Message("{} is the same as --background. Change one of them.", Named(ink))
    differs = Condition(ink, lambda values: values[ink] != values["background"])
    return needs(differs, why=lambda _: why)


_WALLS_SHOW = _shows_on_the_background("wall_colour")
_WAY_SHOWS = _shows_on_the_background("solution_colour")


@dataclass(frozen=True)
class SizeOptions(ScaleOptions):
    heading = "Size of the drawing"
    bears_on = "paths"
    usually: ClassVar = {"cell_size": f"{CELL_SIZE:g}, or less to fit a page"}

    width: float | None = shared(None, WIDTH)


@dataclass(frozen=True)
class StyleOptions(Options):
    heading = "Style"
    bears_on = "ink"

    age: str | None = option(
        None,
        kinds.choice(AGES),
        "Choose the route, the cells, the lines and the difficulty for a solver of this age.",
        bears_on="paths",
    )
    style: str = option(
        "lines",
        kinds.choice(STYLES),
        "How the maze is drawn.",
        excludes(
            "animate=carve",
            when=lambda style: style != "lines",
            why="--animate=carve draws plain lines. Leave out --style.",
        ),
        excludes(
            "heatmap",
            "animate",
            when="corridors",
            why="--style=corridors hides the colours of cells. Give another style.",
        ),
        bears_on="paths",
    )
    wall_colour: str = option(INK, kinds.COLOUR, "For walls, marks and words.", _WALLS_SHOW)
    background: str = option(
        PAPER,
        Kind("COLOUR", _parse_background, examples=("none",)),
        "A colour, or none.",
        _WALLS_SHOW,
        _WAY_SHOWS,
    )
    solution_colour: str = option(
        ACCENT, kinds.COLOUR, "For the way through.", _WAY_SHOWS, WAY_IS_SHOWN
    )
    smooth: bool = option(
        False,
        kinds.SWITCH,
        "Round the corners of the way through.",
        WAY_IS_SHOWN,
        idle_with(
            "style=rounded",
            "style=corridors",
            "style=organic",
            because="the way is rounded already",
        ),
        bears_on="paths",
        label="Round off the solution",
    )
    marks: str = option(
        "arrows",
        kinds.choice(("arrows", "words", "dots", "none")),
        "How the start and goal are marked.",
        idle_with(
            Condition(
                "goal_picture", lambda values: values["start_picture"] and values["goal_picture"]
            ),
            because="both ends have a picture",
        ),
        bears_on="paths",
        label="Marks at the ends",
    )
    start_picture: str | Path | None = option(
        None, PICTURE, "A picture, SVG or built-in picture to mark the start."
    )
    goal_picture: str | Path | None = option(
        None, PICTURE, "A picture, SVG or built-in picture to mark the goal."
    )
    ink: str = option(
        "colour",
        kinds.choice(("colour", "black")),
        "In black, artwork is lines to colour in: for copiers, and for KDP's black ink.",
        excludes("heatmap", "animate", when="black"),
    )
    encoding: str | None = shared(None, ENCODING)
    least_dpi: float = 0  # set for a press. Artwork with fewer is drawn as it was traced.

    @property
    def has_figures(self) -> bool:
        """Whether the ends get pictures beside their words, for a child who can't read yet."""
        age = AGES.get(self.age or "")
        return bool(age and age.is_young and self.marks == "words" and "marks" not in self.given)

    @property
    def paper_colour(self) -> str | None:
        return None if self.background == "none" else self.background


@dataclass(frozen=True)
class ShowOptions(Options):
    heading = "What to show"

    solution: bool = option(
        False,
        kinds.SWITCH,
        "Draw the way through.",
        excludes("key"),
        bears_on="way",
        label="Draw the solution in the file",
    )
    key: bool = option(
        False,
        kinds.SWITCH,
        "Also write the answer: a second page, or x-key.svg.",
        excludes("animate"),
        bears_on="paths",
        label="Add the answer key",
    )
    path: tuple[object, ...] | None = option(
        None,
        WAY,
        "Draw this way instead of the solver's: its cells, such as 0,0 0,1 1,1.",
        excludes("animate=solve", "solver", "order", "compare"),
        bears_on="way",
        label="Your own way",
    )
    overlay: bool = option(
        False,
        kinds.SWITCH,
        "Draw the way on the picture that the maze was read from.",
        needs("maze"),
        excludes(*REDRAWING, why="{} keeps the picture as it is. Leave out {}."),
        bears_on="ink",
        label="Draw on the photograph",
    )
    heatmap: bool = option(
        False,
        kinds.SWITCH,
        "Colour cells by their distance from the start.",
        excludes("animate=solve", why="{} and {} both colour the cells. Give only one."),
        bears_on="ink",
        label="Colour by distance",
    )
    animate: str | None = option(
        None,
        kinds.choice(("carve", "solve")),
        "Play the carving or the search, as SVG or GIF.",
        bears_on="motion",
        label="Animation",
    )
    speed: float = option(
        1.0,
        Kind("TIMES", _parse_speed, (), "float | str"),
        "Play it so many times as fast: 0.25 is slow.",
        needs("animate"),
        bears_on="motion",
        span=(0.1, 4),
    )

    @property
    def shows_way(self) -> bool:
        return self.solution or bool(self.path and not self.key)


@dataclass(frozen=True)
class Look(Options):
    """All the options of one drawing."""

    size: SizeOptions = SizeOptions()
    sheet: SheetOptions = SheetOptions()
    style: StyleOptions = StyleOptions()
    show: ShowOptions = ShowOptions()
    tool: MachineOptions = MachineOptions()

    @property
    def age(self) -> Age | None:
        return AGES.get(self.style.age or "")

    def suited_to_its_age(self) -> "Look":
        """Mark a child's start and goal in words, unless other marks are asked for."""
        is_for_a_child = self.age and self.style.age != "adult" and not self.tool.machine
        if is_for_a_child and "marks" not in self.style.given:
            return self.changed(marks="words")
        return self

    def suited_to(self, maze: Maze) -> "Look":
        """Fill in the defaults that follow from the age, and from the maze's artwork."""
        artwork = maze.layout.artwork
        usual: dict[str, str] = {}
        stays_plain = maze.is_woven or maze.blocks is not None or self.show.animate == "carve"
        if self.age and self.age.is_young and not self.tool.machine and not stays_plain:
            usual["style"] = "rounded"
        if self.style.ink == "black" and not maze.traits.hides_picture:
            usual["solution_colour"] = QUIET
        given = self.style.given | self.sheet.given
        captioned = self.captioned(artwork.story if artwork else None, maze.traits.hides_picture)
        return captioned.suited_to_its_age().changed(
            **{name: usual[name] for name in usual.keys() - given}
        )

    def captioned(self, story: str | None, hides_picture: bool) -> "Look":
        """Say what to do, over a maze on paper that has no caption. A card has its own inside."""
        sheet = self.sheet
        if not sheet.paper or self.tool.machine == "laser" or (sheet.caption and not sheet.fold):
            return self
        key = "colour_in" if hides_picture else story
        return self.changed(caption=sheet.say(key) if key else None)

    @property
    def has_a_footer(self) -> bool:
        """Whether the settings stand at the foot of the paper, as they don't for a child."""
        sheet = self.sheet
        is_wanted = sheet.footer or self.style.age in (None, "adult")
        return bool(sheet.paper and is_wanted and not (sheet.no_footer or sheet.fold))

    @property
    def wall_width(self) -> float | None:
        """The wall width in mm, or None if it is a share of the cell size."""
        if self.size.wall_width or not self.tool.ball:
            return self.size.wall_width
        return max(_BALL_WALL, round(self.tool.ball / 6, 1))

    @property
    def rim(self) -> float:
        """How much wider than its other walls a ball maze's outer one is, to hold the dowels."""
        if not self.tool.pin:
            return 0.0
        rim = max(self.tool.pin + 2 * _BESIDE_A_PIN - (self.wall_width or 0), 0)
        # On paper it lies in the margin, so that the maze keeps its room.
        margin = MARGIN if self.sheet.margin is None else self.sheet.margin
        if self.sheet.paper and rim >= margin:
            return 0.0
        return rim
