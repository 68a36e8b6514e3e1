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
from mazesmith.export.drawing.sheet import sheets
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.solid.bodies import Body, bodies_of
from mazesmith.export.solid.model import Guide, Solid
from mazesmith.generators.replay import carving_film
from mazesmith.output.drawn import Drawn, Files, filmed, found, way_through
from mazesmith.solvers.bfs import distances


@dataclass(frozen=True)
class Product(Drawn):
    """Each view is made once, for all the files that need it."""

    maze: Maze
    solid: Solid | None

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys((*(self.solid or self.maze).notes, *self.drawing_notes)))

    def with_output(self, **values: Any) -> "Product":
        return Product(self.maze, self.solid, output=self.output.changed(**values))

    @cached_property
    def search(self) -> Solution:
        return way_through(self.maze, self.output)

    @property
    def solution(self) -> Solution | None:
        """The way through, if it is to be shown."""
        return found(self.search, Named("solution")) if self.look.show.shows_way else None

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        maze, show = self.maze, self.look.show
        if show.overlay:
            return {"": overlay_drawing(*self.overlay)}
        findings = Findings(found(self.search, Named("key")) if show.key else self.solution)
        if show.animate == "solve":
            findings = filmed(maze, self.output, {self.output.solver.name: self.search}).popitem()[
                1
            ]
        elif show.animate:
            findings = findings._replace(film=carving_film(maze))
        if show.heatmap:
            findings = findings._replace(distances=distances(maze.graph, maze.start))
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
    def pages(self) -> Iterable[Drawing]:
        # A box's key shows each of its mazes, and is a sheet to give away.
        is_gift = self.solid and self.solid.guides and self.look.show.key
        return (it for name, it in self.sheets.items() if not is_gift or name.startswith("key"))

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        if self.look.show.overlay:
            return {"": partial(overlay_png, *self.overlay)}
        return self.each_sheet(write)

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
        inlays = colours and (len(colours) > 2 or self.look.show.shows_way)
        return bodies_of(self.solid, colours, found(self.search, "the inlay") if inlays else None)

    def shaded(self, side: int = 1000) -> bytes:
        """A PNG of the solid."""
        from mazesmith.export.solid.formats.shading import shaded_png

        assert self.solid
        return shaded_png(self.solid, self.bodies, side)
