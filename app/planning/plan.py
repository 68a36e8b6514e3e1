"""What a planner decides, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.export.solid.forms.form import Form
from mazesmith.mazes.carving import Blank, blank_of
from mazesmith.recipes.recipe import MazeRecipe


@dataclass(frozen=True)
class MazePlan:
    """A maze that is yet to be carved."""

    blank: Blank
    keywords: Mapping[str, Any]  # which the maze reports as its recipe
    has_doors: bool = True  # or else its ends are only marked
    fits_a_vase: bool = False  # its rows have more or fewer cells, to suit the form's girth
    cell_size: float | None = None  # mm at which it is to be drawn, if not the usual size

    @classmethod
    def of(cls, recipe: MazeRecipe) -> "MazePlan":
        """Lay out the cells of a recipe, which the maze is to report as it stands."""
        blank = blank_of(recipe)
        return cls(blank, blank.recipe.as_json())

    @property
    def layout(self) -> Layout:
        return self.blank.built.layout

    def with_note(self, note: str) -> "MazePlan":
        built = self.blank.built._replace(notes=(*self.blank.built.notes, note))
        return replace(self, blank=self.blank._replace(built=built))


@dataclass(frozen=True)
class Plan:
    """All that is to be made, with nothing left open."""

    maze: MazePlan | Maze  # a Maze if the user brought one
    further_mazes: tuple[MazePlan, ...] = ()  # such as those of a box's outer stages
    form: Form | None = None  # with its sizes filled in
    keywords: Mapping[str, Any] = field(default_factory=dict)  # the solid's recipe
    # No keyword can name the user's own function or polygons, so the maze joins the keywords.
    reports_its_maze: bool = False
    notes: tuple[str, ...] = ()  # on the solid
    needs_choices: bool = False  # its way is to be designed, if chance leaves it too few
    made_into: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # as a Maze has it
