"""The typed values that travel through the stages."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze
from mazesmith.core.options import Kind, Options, Values, excludes, kinds, option
from mazesmith.export.drawing.options import Look, ShowOptions, StyleOptions
from mazesmith.export.drawing.page.options import SheetOptions
from mazesmith.export.solid.bodies import MeshOptions
from mazesmith.export.solid.forms.form import Form
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.generators.finishing.texture import TextureOptions
from mazesmith.generators.routes.difficulty import DifficultyOptions
from mazesmith.generators.routes.options import RouteOptions
from mazesmith.generators.table import CarvingOptions
from mazesmith.readers.puzzle import ReadingOptions
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.stairs import LevelOptions
from mazesmith.solvers.table import SolverOptions

CARVING_GROUPS = (
    LayoutOptions,
    ShapeOptions,
    LevelOptions,
    CarvingOptions,
    TextureOptions,
    RouteOptions,
    DifficultyOptions,
)
# But for those such as `font`, which may serve a title as well.
_CARVING_OPTIONS = [
    name
    for group in CARVING_GROUPS
    for name, declared in group.declared().items()
    if not declared.serves
]


def _parse_maze(value: object) -> Path | Maze:
    return value if isinstance(value, Maze) else kinds.parse_path(value)


@dataclass(frozen=True)
class SourceOptions(ReadingOptions):
    heading = "Instead of carving"

    maze: Path | Maze | None = option(
        None,
        Kind("FILE", _parse_maze, (), "FilePath | Maze"),
        "Use this maze: a saved one, a picture of one, or one as text.",
        excludes(
            *_CARVING_OPTIONS,
            why="With {}, {} can't change a maze that is already carved. Leave one out.",
        ),
        label="Your own maze",
    )


@dataclass(frozen=True)
class MazeRecipe(Options):
    """All that decides a maze."""

    cells: LayoutOptions = LayoutOptions()
    shape: ShapeOptions = ShapeOptions()
    stack: LevelOptions = LevelOptions()
    carving: CarvingOptions = CarvingOptions()
    texture: TextureOptions = TextureOptions()
    ends: EndOptions = EndOptions()
    route: RouteOptions = RouteOptions()
    difficulty: DifficultyOptions = DifficultyOptions()
    source: SourceOptions = SourceOptions()
    # Points of a model, in mm, at which walls did not come out at an earlier try.
    cramped_spots: tuple[Floats, ...] = field(default=(), compare=False)
    is_blind: bool = False  # whether its solver will see none of it

    def __post_init__(self) -> None:
        if self.route.route == "classical":  # which is sized by rings, and lies flat
            object.__setattr__(self, "cells", replace(self.cells, layout="polar"))

    @property
    def is_designed(self) -> bool:
        """Whether its way is designed, instead of left to the algorithm."""
        return self.route.is_designed or bool(self.difficulty.difficulty)

    @property
    def is_sized(self) -> bool:
        """Whether the number of cells is settled."""
        cells = self.cells
        return bool(cells.grid or cells.rings or self.source.maze or not cells.tiling)

    @property
    def may_have_an_exact_border(self) -> bool:
        """Whether it has a shape whose border is left open, and could be the shape's own."""
        shape = self.shape
        has_a_border = shape.outline or shape.mask or shape.text
        return bool(has_a_border and not (shape.border or self.cells.wrap or self.texture.weave))

    def for_an_object(self) -> "MazeRecipe":
        """Give a shape its own border, and join letters on a line, where those are left open."""
        if not self.may_have_an_exact_border:
            return self
        shape = self.shape
        if shape.text and not shape.lettering and not shape.invert:
            joined = self.changed(border="exact", lettering="bold")
            if self.is_designed or self.is_sized or self.ends.given:
                return joined
            return joined.changed(route="tour")  # or the way might run along that line alone
        return self.changed(border="exact")


@dataclass(frozen=True)
class OutputOptions(Options):
    """All that changes a file, and leaves the maze or the solid as it is."""

    mesh: MeshOptions = MeshOptions()
    look: Look = Look()
    solver: SolverOptions = SolverOptions()


def output_groups(solid: bool) -> tuple[type[Options], ...]:
    """Return the groups of output options. A solid is drawn at its own size, for no machine."""
    if solid:
        return MeshOptions, SheetOptions, StyleOptions, ShowOptions, SolverOptions
    return Look, SolverOptions


@dataclass(frozen=True)
class Recipe:
    """All that one command was asked for, parsed and checked."""

    command: str
    maze: MazeRecipe
    form: Form | None
    output: OutputOptions
    typed: Values  # as the user gave it, so that it can be tried again with changes

    def seeded(self) -> "Recipe":
        """Draw a seed if it has none, so that all that is tried for it has the same one."""
        return replace(self, maze=self.maze.changed(seed=self.maze.carving.drawn_seed()))
