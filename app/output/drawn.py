"""Anything that is written as sheets: a maze, a graph, several searches, or a marked picture."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.network import Network
from mazesmith.core.pictures.source import Source
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.on_picture import overlay_drawing, overlay_png
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.race import side_by_side
from mazesmith.mazes.solving import own_way, problem_of, search_film, solve_maze
from mazesmith.recipes.recipe import OutputOptions

# What makes each file, by the ending that it adds to the name, such as "key", or "".
# They are functions, so that the files can be listed without being made.
Files = dict[str, Callable[[], bytes]]


@dataclass(frozen=True, kw_only=True)
class Drawn:
    output: OutputOptions = OutputOptions()
    drawing_notes: list[str] = field(default_factory=list)  # gathered as the views are made

    @property
    def look(self) -> Look:
        return self.output.look

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        raise NotImplementedError

    @property
    def pages(self) -> Iterable[Drawing]:
        """The sheets that a PDF has."""
        return self.sheets.values()

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        """Its sheets, unless it has pixels of its own."""
        return self.each_sheet(write)

    def each_sheet(self, write: Callable[[Drawing], bytes]) -> Files:
        return {ending: partial(write, sheet) for ending, sheet in self.sheets.items()}


def way_through(subject: Maze | Network, output: OutputOptions) -> Solution:
    """The user's own, or else the solver's."""
    if path := output.look.show.path:
        return own_way(subject, path, output.solver)
    return solve_maze(subject, output.solver)


def found(search: Solution, what: Named | str) -> Solution:
    if search.moves is None:
        raise OptionError.about("No way was found from the start to a goal. Leave out {}.", what)
    return search


def filmed(
    subject: Maze | Network, output: OutputOptions, searches: Mapping[str, Solution]
) -> dict[str, Findings]:
    """Each solver's search, at the pace of the longest."""
    problem = problem_of(subject, output.solver)
    pace = max(len(it.visited) for it in searches.values())
    return {
        name: Findings(it, None, pace, search_film(problem, name, it, pace))
        for name, it in searches.items()
    }


@dataclass(frozen=True)
class Race(Drawn):
    """Several solvers' searches of a maze, by their names."""

    maze: Maze
    searches: Mapping[str, Solution]

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        return {
            "": side_by_side(self.maze, self.look, filmed(self.maze, self.output, self.searches))
        }


@dataclass(frozen=True)
class Chart(Drawn):
    """A graph, with its own search or with these."""

    network: Network
    searches: Mapping[str, Solution] | None = None

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        from mazesmith.export.drawing.graph import graph_sheets

        network, output, show = self.network, self.output, self.look.show
        if self.searches or show.animate:
            searches = self.searches or {output.solver.name: way_through(network, output)}
            return graph_sheets(network, self.look, filmed(network, output, searches))
        if not (show.shows_way or show.key):
            return graph_sheets(network, self.look, {"": Findings()})
        if not (network.goals or show.path):
            raise OptionError("This graph has no goal. Give it one: load(…, start=…, goal=…).")
        way = found(way_through(network, output), Named("key" if show.key else "solution"))
        return graph_sheets(network, self.look, {"": Findings(way)})


@dataclass(frozen=True)
class Overlay(Drawn):
    """A picture that fits no grid, with the way that was traced in it."""

    source: Source

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        assert self.source.way is not None
        return {"": overlay_drawing(self.source, self.source.way, self.look.style.solution_colour)}

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        assert self.source.way is not None
        colour = self.look.style.solution_colour
        return {"": partial(overlay_png, self.source, self.source.way, colour)}
