"""Wording a search step by step, and the list of every route, as JSON or as lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mazesmith.cli.answers import Answer
from mazesmith.core import limits
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.maze import Solution
from mazesmith.core.steps import Step
from mazesmith.mazes.solving import every_route
from mazesmith.solvers.all_paths import PathOptions
from mazesmith.solvers.table import SOLVERS

_HEADINGS = {
    "queue": "queue, from its front",
    "stack": "stack, from its bottom",
    "priority_queue": "priority queue, least first",
}
_MOST_IN_A_LINE = 24


@dataclass(frozen=True)
class Lesson:
    """What was asked for beyond the answers of each solver to one question."""

    answers: list[Answer]
    traces: list[list[Step]] | None
    routes: list[Solution] | None
    notes: list[str]

    @classmethod
    def of(cls, answers: list[Answer], trace: bool, options: PathOptions) -> "Lesson":
        first = answers[0]
        routes, notes = (
            every_route(first.problem, first.solver, options) if options.all_paths else (None, [])
        )
        return cls(answers, [_trace(it) for it in answers] if trace else None, routes, notes)

    def add_to(self, entry: dict[str, Any]) -> None:
        """`entry` is the answers' JSON."""
        names = self.answers[0].subject.names
        if self.routes is not None:
            entry["paths"] = [names(it.path) for it in self.routes]
            entry["paths_complete"] = not self.notes
            if self.answers[0].problem.lengths is not None:
                entry["path_lengths"] = [it.length for it in self.routes]
        for index, steps in enumerate(self.traces or ()):
            trace = [
                {"cell": names([it.cell])[0], "waiting": names(list(it.waiting))}
                | ({} if it.costs is None else {"costs": it.costs})
                for it in steps
            ]
            entry.setdefault("trace", trace)
            if "solvers" in entry:
                entry["solvers"][index]["trace"] = trace

    def lines(self) -> Iterator[str]:
        for answer, steps in zip(self.answers, self.traces or (), strict=False):
            yield from ("", *_trace_lines(answer, steps))
        if self.routes:
            yield from ("", *self._route_lines(self.answers[0], self.routes))

    def _route_lines(self, answer: Answer, routes: list[Solution]) -> Iterator[str]:
        has_length = answer.problem.lengths is not None
        order = "least length" if has_length and SOLVERS[answer.solver].weighs else "fewest moves"
        yield f"{'The first ' * bool(self.notes)}{counted(len(routes), 'route')}, {order} first:"
        yield f"{'moves':>7}" + f"{'length':>10}" * has_length + "  route"
        for route in routes:
            length = "" if route.length is None else f"{route.length:>10.6g}"
            yield f"{route.moves:>7,}{length}  {answer.words(route.path)}"


def _trace(answer: Answer) -> list[Step]:
    if (count := len(answer.found.visited)) > limits.TRACED_STEPS:
        raise OptionError.about(
            f"--trace shows at most {limits.TRACED_STEPS:,} steps, and {{}} takes {count:,}. "
            "Give a smaller maze, or a nearer --goal.",
            answer.solver,
        )
    return [
        it() for it in SOLVERS[answer.solver].replay(answer.problem, answer.found.visited.tolist())
    ]


def _trace_lines(answer: Answer, steps: list[Step]) -> Iterator[str]:
    holder, taken = SOLVERS[answer.solver].holder, [answer.words([it.cell]) for it in steps]
    head = f"{answer.solver} takes"
    width = max(map(len, (head, *taken)))
    yield f"step  {head:<{width}}  {_HEADINGS.get(holder or '', '')}".rstrip()
    for number, (name, step) in enumerate(zip(taken, steps, strict=True), start=1):
        # Of a long one, the end from which the next is taken.
        part = slice(-_MOST_IN_A_LINE, None) if holder == "stack" else slice(_MOST_IN_A_LINE)
        waiting = answer.words(list(step.waiting[part]), " | ")
        if step.costs:
            pairs = zip(step.waiting[part], step.costs, strict=False)
            waiting = " | ".join(f"{answer.words([it])} ({cost:.6g})" for it, cost in pairs)
        if (more := len(step.waiting) - _MOST_IN_A_LINE) > 0:
            waiting = f"({more:,} more) {waiting}" if part.start else f"{waiting} ({more:,} more)"
        yield f"{number:>4}  {name:<{width}}  {waiting or '(empty)' * bool(holder)}".rstrip()
