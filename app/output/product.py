"""A maze or a solid that is ready for output, and the views of it that formats write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.pictured import Source
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.on_picture import overlay_drawing, way_in_picture
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.race import side_by_side
from mazesmith.export.drawing.sheet import sheets
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.solid.bodies import Body, bodies_of
from mazesmith.export.solid.model import Guide, Solid
from mazesmith.mazes.solving import solve_maze
from mazesmith.recipes.recipe import OutputOptions
from mazesmith.solvers.bfs import distances

Files = dict[str, bytes]  # by the ending that each adds to the name, such as "key", or ""


@dataclass(frozen=True)
class Product:
    """Each view is made once, for all the files that need it."""

    maze: Maze
    solid: Solid | None
    output: OutputOptions = OutputOptions()
    drawing_notes: list[str] = field(default_factory=list)  # gathered as the views are made

    @property
    def look(self) -> Look:
        return self.output.look

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys((*(self.solid or self.maze).notes, *self.drawing_notes)))

    def with_output(self, **values: Any) -> "Product":
        return Product(self.maze, self.solid, self.output.changed(**values))

    @cached_property
    def search(self) -> Solution:
        return solve_maze(self.maze, self.output.solver)

    @property
    def solution(self) -> Solution | None:
        """The way through, if it is to be shown."""
        return self._found(Named("solution")) if self.look.show.solution else None

    def _found(self, what: Named | str) -> Solution:
        if self.search.moves is None:
            raise OptionError.about(
                "No way was found from the start to a goal. Leave out {}.", what
            )
        return self.search

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        maze, show = self.maze, self.look.show
        if show.overlay:
            return {"": overlay_drawing(*self.overlay)}
        way = self._found(Named("key")) if show.key else self.solution
        findings = Findings(
            self.search if show.animate == "solve" else way,
            distances(maze.graph, maze.start) if show.heatmap else None,
        )
        pen = Pen(self.solid.scale, self.solid.wall_width) if self.solid else None
        if self.look.tool.machine:
            from mazesmith.export.drawing.machines.table import machine_sheets

            drawn = machine_sheets(maze, self.look, findings, pen)
        else:
            drawn = sheets(maze, self.look, findings, pen)
        if self.solid and self.solid.guides:
            drawn = self._with_guides(drawn[""], self.solid)
        self.drawing_notes.extend(self.output.idle_notes())
        self.drawing_notes.extend(note for sheet in drawn.values() for note in sheet.notes)
        inscription = self.solid.inscription if self.solid and not show.animate else None
        return drawn | ({"inscription": inscription} if inscription else {})

    @property
    def overlay(self) -> tuple[Source, Floats, str]:
        way = way_in_picture(self.maze, self.search, is_smooth=True)
        assert self.maze.source
        return self.maze.source, way, self.look.style.solution_colour

    def _with_guides(self, first: Drawing, box: Solid) -> dict[str, Drawing]:
        """A sheet for the maze of each stage, and as the key the steps that open them."""
        from mazesmith.export.drawing.guide import guide_pages

        def drawn(guide: Guide, look: Look) -> Drawing:
            way = guide.solution if look.show.solution else None
            return sheets(guide.maze, look, Findings(way), Pen(guide.scale, box.wall_width))[""]

        look = self.look.changed(key=False, animate=None)
        parts = {"": first} | {it.held: drawn(it, look) for it in box.guides[-2::-1]}
        if not self.look.show.key:
            return parts
        bare = Look(style=look.style).changed(solution=True)
        sections = [(it.heading, drawn(it, bare), it.steps) for it in box.guides]
        pages = enumerate(guide_pages(sections, look), start=1)
        return parts | {f"key-{number}".removesuffix("-1"): page for number, page in pages}

    @cached_property
    def bodies(self) -> list[Body]:
        assert self.solid
        colours = self.output.mesh.multi_material
        inlays = colours and (len(colours) > 2 or self.look.show.solution)
        return bodies_of(self.solid, colours, self._found("the inlay") if inlays else None)

    def shaded(self, side: int = 1000) -> bytes:
        """A PNG of the solid."""
        from mazesmith.export.solid.formats.shading import shaded_png

        assert self.solid
        return shaded_png(self.solid, self.bodies, side)

    def each_sheet(self, write: Callable[[Drawing], bytes]) -> Files:
        return {ending: write(sheet) for ending, sheet in self.sheets.items()}


@dataclass(frozen=True)
class Race(Product):
    """Several solvers' searches of the maze, by their names."""

    searches: Mapping[str, Solution] = field(default_factory=dict)

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        look = self.look.changed(animate="solve")
        drawing = side_by_side(self.maze, look, self.searches)
        return {"": drawing if self.look.show.animate else drawing.still()}
