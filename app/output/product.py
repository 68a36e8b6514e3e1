"""A maze or a solid that is ready for output, and the views of it that formats write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.pictures.source import Source
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.on_picture import overlay_drawing, overlay_png, way_in_picture
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import sheets
from mazesmith.export.drawing.walls.styles import Pen
from mazesmith.export.solid.bodies import Body, bodies_of
from mazesmith.export.solid.model import Guide, Solid
from mazesmith.generators.replay import carving_film
from mazesmith.output.drawn import Drawn, Files, filmed, found, way_through
from mazesmith.solvers.bfs import distances


def is_key(ending: str) -> bool:
    """Tell whether the sheet with this ending to its file's name is a page of the answer key."""
    return ending.startswith("key")


# A guide's levels are those of a ball cube, whose stairs are holes.
_FOR_A_BALL = {
    "stairs_down": "A hole to the level below.",
    "stairs_up": "A hole to the level above.",
}


@dataclass(frozen=True)
class Product(Drawn):
    """A maze, any solid that was made of it, and the options of their files.

    Each view is made once, for all the files that need it.
    """

    maze: Maze
    solid: Solid | None

    @property
    def notes(self) -> list[str]:
        """The notes from making it, and from the views that are drawn so far, each once."""
        made = self.solid or self.maze
        return list(dict.fromkeys([*made.notes, *self.drawing_notes]))

    def with_output(self, **values: Any) -> "Product":
        """Return the same maze and solid, with these output options changed."""
        return Product(self.maze, self.solid, output=self.output.changed(**values))

    @cached_property
    def search(self) -> Solution:
        """The result of looking for the way through, whether or not there is one."""
        return way_through(self.maze, self.output)

    @property
    def solution(self) -> Solution | None:
        """The way through, if it is to be shown."""
        return found(self.search, Named("solution")) if self.look.show.shows_way else None

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        """Its drawings, by the ending that each adds to a file's name. The main one adds ""."""
        if self.look.show.overlay:
            return {"": overlay_drawing(*self.overlay)}
        drawn = self._maze_sheets()
        if self.solid and self.solid.guides:
            unkeyed = {ending: sheet for ending, sheet in drawn.items() if not is_key(ending)}
            drawn = self._guided_sheets(unkeyed, self.solid)
        self.drawing_notes.extend(self.output.idle_notes())
        self.drawing_notes.extend(note for sheet in drawn.values() for note in sheet.notes)
        if self.solid and self.solid.inscription and not self.look.show.animate:
            return drawn | {"inscription": self.solid.inscription}
        return drawn

    @property
    def is_drawn(self) -> bool:
        """Whether any file or picture has needed its sheets so far."""
        return "sheets" in vars(self)

    def draw(self) -> Drawing:
        """Draw all the sheets, unless that is done already, and return the main one."""
        return self.sheets[""]

    @property
    def pages(self) -> Iterable[Drawing]:
        if self.solid and self.solid.guides and self.look.show.key:
            # Its key shows each of its mazes, and is a sheet to give away.
            return [sheet for ending, sheet in self.sheets.items() if is_key(ending)]
        return self.sheets.values()

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        if self.look.show.overlay:
            return {"": partial(overlay_png, *self.overlay)}
        return self.each_sheet(write)

    @property
    def overlay(self) -> tuple[Source, Floats, str]:
        """The picture that the maze was read from, the way in its pixels, and the way's colour."""
        way = way_in_picture(self.maze, self.search, is_smooth=True)
        assert self.maze.source
        return self.maze.source, way, self.look.style.solution_colour

    @cached_property
    def bodies(self) -> list[Body]:
        """The solid's meshes: one for each part, or for each colour of each part."""
        assert self.solid
        colours = self.output.mesh.multi_material
        inlay = None
        # The first two colours are for the base and the walls, and a third is for the way.
        if colours and (len(colours) > 2 or self.look.show.shows_way):
            inlay = found(self.search, "the inlay")
        return bodies_of(self.solid, colours, inlay)

    def shaded(self, side: int = 1000) -> bytes:
        """Return a PNG of the solid, so many pixels across."""
        from mazesmith.export.solid.formats.shading import shaded_png

        assert self.solid
        return shaded_png(self.solid, self.bodies, side)

    def _findings(self) -> Findings:
        """Work out what is to be drawn on the maze: its solution, an animation, a heat map."""
        show = self.look.show
        findings = Findings(self.solution)
        if show.key or self.look.sheet.fold:
            findings = Findings(found(self.search, Named("key" if show.key else "fold")))
        if show.animate == "solve":
            solver = self.output.solver.name_for(self.maze)
            findings = filmed(self.maze, self.output, {solver: self.search})[solver]
        elif show.animate:
            findings = findings._replace(film=carving_film(self.maze))
        if show.heatmap:
            findings = findings._replace(distances=distances(self.maze.graph, self.maze.start))
        return findings

    def _maze_sheets(self) -> dict[str, Drawing]:
        """Draw the maze, for the eye or for a machine. That of a solid is at its true size."""
        findings = self._findings()
        pen = Pen(self.solid.scale, self.solid.wall_width) if self.solid else None
        if self.look.tool.machine:
            from mazesmith.export.drawing.machines.table import machine_sheets

            return machine_sheets(self.maze, self.look, findings, pen)
        return sheets(self.maze, self.look, findings, pen)

    def _guided_sheets(self, main_sheets: dict[str, Drawing], solid: Solid) -> dict[str, Drawing]:
        """Return a sheet for each maze of a puzzle, and as any key, the steps that solve it."""
        from mazesmith.export.drawing.page.guide import guide_pages

        def draw(guide: Guide, look: Look) -> Drawing:
            way = guide.solution if look.show.solution else None
            return sheets(guide.maze, look, Findings(way), Pen(guide.scale, solid.wall_width))[""]

        look = self.look.changed(key=False, animate=None)
        drawn = dict(main_sheets)
        for guide in reversed(solid.guides[:-1]):  # the last is that of the main sheet's maze
            drawn[guide.name] = draw(guide, look)
        if self.look.show.key:
            solved = Look(style=look.style).changed(solution=True, words=_FOR_A_BALL)
            sections = [(guide.heading, draw(guide, solved), guide.steps) for guide in solid.guides]
            for number, page in enumerate(
                guide_pages(sections, look, *solid.instructions), start=1
            ):
                drawn["key" if number == 1 else f"key-{number}"] = page
        return drawn
