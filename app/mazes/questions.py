"""What can be asked about a puzzle, declared once for the command line and for Python."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from mazesmith.core.errors import OptionError
from mazesmith.core.options import Options, OptionSet, Values, excludes, kinds, option
from mazesmith.export.drawing.lesson.race import NOT_IN_A_RACE
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import with_nodes_as_ends
from mazesmith.readers.puzzle import GraphReadingOptions, ReadingOptions
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.table import SOLVER, SOLVERS, SolverOptions


@dataclass(frozen=True)
class CompareOptions(Options):
    heading = "More than one answer"

    compare: bool = option(
        False,
        kinds.SWITCH,
        "Run every solver, or those of --solver A,B. With -o, side by side.",
        excludes("scenarios", *NOT_IN_A_RACE),
        excludes("animate=carve", why="--compare shows searches. Give --animate=solve."),
    )


@dataclass(frozen=True)
class TaskOptions(CompareOptions):
    """The command line's extras. A program has `steps`, and can loop over its own scenarios."""

    scenarios: Path | None = option(
        None,
        kinds.FILE,
        "Run and check a Moving AI scenario file on this map.",
        excludes("start", "goal", "all_paths", "trace"),
    )
    trace: bool = option(
        False, kinds.SWITCH, "Print each step: the cell taken, and the queue or stack after it."
    )


def _parse_solvers(value: object) -> tuple[str, ...]:
    """Parse a list of names, or text with commas between them, and drop any repeats."""
    names = value if isinstance(value, list | tuple) and value else str(value).split(",")
    return tuple(dict.fromkeys(SOLVER.parse(name) for name in names))


_SOLVER_LIST = SOLVER._replace(parse=_parse_solvers, annotation="Sequence[str] | str")


def question_options(*more_groups: type[Options]) -> OptionSet:
    """Return the options of one search, and after them those of the other groups."""
    options = OptionSet(SolverOptions, EndOptions, GraphReadingOptions, *more_groups)
    return with_nodes_as_ends(options).amend("solver", kind=_SOLVER_LIST)


@dataclass(frozen=True)
class Question:
    """All that decides the answer, apart from the puzzle itself."""

    start: Any  # as it was given: a place in a maze, a node of a graph, or None
    goal: Any
    reading: ReadingOptions
    rules: SolverOptions  # of moving; the solvers are named below
    named_solvers: tuple[str, ...]
    task: TaskOptions
    routes: PathOptions

    @classmethod
    def of(cls, values: Values) -> Self:
        """Build it from the parsed values of `question_options`."""
        task = TaskOptions.of(values)
        named_solvers = values.get("solver", ())
        if named_solvers and task.compare != (len(named_solvers) > 1):
            raise OptionError.about(
                "Two or more solvers go with --compare: --compare --solver={}.", "bfs,dfs"
            )
        diagonal = bool(values.get("diagonal") or task.scenarios)
        return cls(
            start=values.get("start"),
            goal=values.get("goal"),
            reading=GraphReadingOptions.of(values),
            rules=SolverOptions(diagonal=diagonal, order=values.get("order")),
            named_solvers=named_solvers,
            task=task,
            routes=PathOptions.of(values),
        )

    @property
    def searches(self) -> list[SolverOptions]:
        """The options of each search to run. Where the solver is left open, they name none."""
        if self.named_solvers or self.task.compare:
            return [replace(self.rules, solver=name) for name in self.named_solvers or SOLVERS]
        return [self.rules]
