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
from mazesmith.export.drawing.lesson.race import side_by_side
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.on_picture import overlay_drawing, overlay_png
from mazesmith.export.drawing.options import Look
from mazesmith.mazes.pictures import for_overlay
from mazesmith.mazes.solving import own_way, problem_of, problem_to_search, search_film, solve_maze
from mazesmith.recipes.recipe import OutputOptions

# What makes each file, by the ending that it adds to the name, such as "key", or "".
# They are functions, so that the files can be listed without being made.
Files = dict[str, Callable[[], bytes]]


@dataclass(frozen=True, kw_only=True)
class Drawn:
    """Something to draw, with the options of its files."""

    output: OutputOptions = OutputOptions()
    drawing_notes: list[str] = field(default_factory=list)  # gathered as the views are made

    @property
    def look(self) -> Look:
        return self.output.look

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        """Each drawing, by the ending that it adds to the name of a file."""
        raise NotImplementedError

    @property
    def pages(self) -> Iterable[Drawing]:
        """The sheets that a PDF has."""
        return self.sheets.values()

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        """Return the PNG files. They are the sheets, unless a subclass has pixels of its own."""
        return self.each_sheet(write)

    def each_sheet(self, write: Callable[[Drawing], bytes]) -> Files:
        """Return a file for each sheet, in the format that `write` gives."""
        return {ending: partial(write, sheet) for ending, sheet in self.sheets.items()}


def way_through(subject: Maze | Network, output: OutputOptions) -> Solution:
    """Return the way to draw: the user's own, or else the solver's."""
    show = output.look.show
    if show.path:
        return own_way(subject, show.path, output.solver)
    solution = solve_maze(subject, output.solver)
    if show.overlay and isinstance(subject, Maze):
        return for_overlay(subject, solution)
    return solution


def found(search: Solution, what: Named | str) -> Solution:
    """Return the search if it found a way, and otherwise refuse `what`, which needs one."""
    if search.moves is None:
        raise OptionError.about("No way was found from the start to a goal. Leave out {}.", what)
    return search


def filmed(
    subject: Maze | Network, output: OutputOptions, searches: Mapping[str, Solution]
) -> dict[str, Findings]:
    """Prepare each solver's search for animation, at the pace of the longest."""
    problem = problem_to_search(problem_of(subject, output.solver), output.solver)
    pace = max(len(search.visited) for search in searches.values())
    return {
        solver: Findings(search, None, pace, search_film(problem, solver, search, pace))
        for solver, search in searches.items()
    }


@dataclass(frozen=True)
class Race(Drawn):
    """Several solvers' searches of a maze, by their names."""

    maze: Maze
    searches: Mapping[str, Solution]

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        findings = filmed(self.maze, self.output, self.searches)
        return {"": side_by_side(self.maze, self.look, findings)}


@dataclass(frozen=True)
class Chart(Drawn):
    """A graph, with several solvers' searches, or else with the one that its options ask for."""

    network: Network
    searches: Mapping[str, Solution] | None = None

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        from mazesmith.export.drawing.lesson.graph import graph_sheets

        network = self.network
        output = self.output
        show = self.look.show
        if self.searches or show.animate:
            searches = self.searches or {
                output.solver.name_for(network): way_through(network, output)
            }
            return graph_sheets(network, self.look, filmed(network, output, searches))
        if not (show.shows_way or show.key):
            return graph_sheets(network, self.look, {"": Findings()})
        if not (network.goals or show.path):
            raise OptionError("This graph has no goal. Give it one: load(…, start=…, goal=…).")
        way = found(way_through(network, output), Named("key" if show.key else "solution"))
        return graph_sheets(network, self.look, {"": Findings(way)})


@dataclass(frozen=True)
class Overlay(Drawn):
    """A picture that can't be cut into cells, with the way that was traced in it."""

    source: Source

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        assert self.source.way is not None
        return {"": overlay_drawing(self.source, self.source.way, self.look.style.solution_colour)}

    def png(self, write: Callable[[Drawing], bytes]) -> Files:
        assert self.source.way is not None
        colour = self.look.style.solution_colour
        return {"": partial(overlay_png, self.source, self.source.way, colour)}
