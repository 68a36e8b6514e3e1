"""The answers of `solve` as lines of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import counted
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import Network
from mazesmith.core.places import Pixel, place_text
from mazesmith.core.steps import Step
from mazesmith.mazes.answers import Answer, Search
from mazesmith.mazes.pictures import PictureSolution, UncutPicture, is_traced
from mazesmith.solvers.table import SOLVERS

# Entries of a queue or stack in one line of a trace. More would wrap many times in a terminal.
_MOST_IN_A_LINE = 24

_HOLDER_HEADINGS = {
    None: "",
    "queue": "queue, from its front",
    "stack": "stack, from its bottom",
    "priority_queue": "priority queue, least first",
}


def answer_lines(answer: Answer, compare: bool) -> Iterator[str]:
    """Yield the way or the comparison, and then any traces and the list of routes."""
    if isinstance(answer.subject, UncutPicture):
        yield _pixel_headline(answer.subject, answer.searches[0].found)
        return
    wording = _Wording(answer, answer.subject)
    yield wording.headline()
    yield from wording.comparison() if compare else wording.way()
    for search in answer.searches:
        if search.steps is not None:
            yield ""
            yield from wording.trace(search.solver, search.steps)
    if answer.routes:
        yield ""
        yield from wording.routes(answer.routes)


def scenario_lines(answers: list[Answer]) -> Iterator[str]:
    """Yield a line for each scenario whose length is wrong, and then the count of the others."""
    for number, answer in enumerate(answers, start=1):
        if not answer.is_success:
            assert isinstance(answer.subject, Maze)
            headline = _Wording(answer, answer.subject).headline()
            yield f"Scenario {number} should have length {answer.expected_length}: {headline}"
    right = sum(answer.is_success for answer in answers)
    yield f"{right:,} of {counted(len(answers), 'scenario')} have the expected length."


def _pixel_headline(picture: UncutPicture, found: Solution) -> str:
    start = place_text(Pixel(*picture.start))
    goal = place_text(Pixel(*picture.goals[0]))
    if found.moves is None:
        return f"There is no path from {start} to {goal}."
    return f"{found.moves:,} pixels from {start} to {goal}."


@dataclass(frozen=True)
class _Wording:
    """The lines of an answer that has cells or nodes."""

    answer: Answer
    subject: Maze | Network

    @property
    def _first(self) -> Search:
        return self.answer.searches[0]

    def headline(self) -> str:
        """Sum up the first search in a sentence."""
        solver, found = self._first.solver, self._first.found
        goals = list(self.subject.goals)
        start = self._names([self.subject.start])
        if not goals:
            return f"{counted(len(found.visited), 'node')} visited from {start} by {solver}."
        if found.moves is None:
            goal = self._names(goals) if len(goals) == 1 else "any goal"
            if self._first.missed_a_way:
                return f"The wall follower went round in a circle, though there is a way to {goal}."
            return f"There is no path from {start} to {goal}."

        goal = self._names(found.path[-1:])
        length = ""
        if found.length is not None:
            length = f", length {round(found.length, 4):.12g}"
        elif isinstance(found, PictureSolution) and is_traced(self.subject):
            # Traced cells can't be seen in the picture, so the ends are given as pixels.
            assert found.pixels is not None
            start, goal = (place_text(Pixel(*end)) for end in found.pixels[[0, -1]].tolist())
            length = f", {found.pixel_length:,} pixels long"
        return (
            f"{counted(found.moves, 'move')} from {start} to {goal}{length}, "
            f"counting {self.answer.unit} ({solver} visited {len(found.visited):,})."
        )

    def way(self) -> Iterator[str]:
        """Yield the path if there is one; or with no goal, the order of visits."""
        found = self._first.found
        names = self._names(found.path if self.subject.goals else found.visited)
        if names:
            yield names

    def comparison(self) -> Iterator[str]:
        """Yield a table with a row for each solver."""
        heading = f"{'solver':<18}{'moves':>9}{'visited':>10}"
        if self._first.found.length is not None:
            heading += f"{'length':>11}"
        yield heading
        for search in self.answer.searches:
            found = search.found
            if search.missed_a_way:
                moves = "circled"
            elif found.moves is None:
                moves = "-"
            else:
                moves = f"{found.moves:,}"
            length = "" if found.length is None else f"{found.length:>11.6g}"
            yield f"{search.solver:<18}{moves:>9}{len(found.visited):>10,}{length}"

    def routes(self, routes: list[Solution]) -> Iterator[str]:
        """Yield a table with a row for each route."""
        has_lengths = self._first.has_lengths
        count = counted(len(routes), "route")
        if self.answer.has_more_routes:
            count = f"The first {count}"
        is_by_length = has_lengths and SOLVERS[self._first.solver].weighs
        yield f"{count}, {'least length' if is_by_length else 'fewest moves'} first:"
        length_heading = f"{'length':>10}" if has_lengths else ""
        yield f"{'moves':>7}{length_heading}  route"
        for route in routes:
            length = "" if route.length is None else f"{route.length:>10.6g}"
            yield f"{route.moves:>7,}{length}  {self._names(route.path)}"

    def trace(self, solver: str, steps: list[Step]) -> Iterator[str]:
        """Yield a table with a row for each step: the cell taken, and those left waiting."""
        holder = SOLVERS[solver].holder
        heading = f"{solver} takes"
        taken = [self._names([step.cell]) for step in steps]
        width = max(len(text) for text in (heading, *taken))
        yield f"step  {heading:<{width}}  {_HOLDER_HEADINGS[holder]}".rstrip()
        for number, (name, step) in enumerate(zip(taken, steps, strict=True), start=1):
            waiting = self._waiting(step, holder) if holder else ""
            yield f"{number:>4}  {name:<{width}}  {waiting}".rstrip()

    def _waiting(self, step: Step, holder: str) -> str:
        """List a queue or a stack. Of a long one, list the end from which the next is taken."""
        is_stack = holder == "stack"
        shown = step.waiting[-_MOST_IN_A_LINE:] if is_stack else step.waiting[:_MOST_IN_A_LINE]
        if step.costs:
            pairs = zip(shown, step.costs, strict=False)
            text = " | ".join(f"{self._names([cell])} ({cost:.6g})" for cell, cost in pairs)
        else:
            text = self._names(list(shown), " | ")
        hidden = len(step.waiting) - len(shown)
        if not hidden:
            return text or "(empty)"
        return f"({hidden:,} more) {text}" if is_stack else f"{text} ({hidden:,} more)"

    def _names(self, cells: Ints | list[int], separator: str = " -> ") -> str:
        """Name the cells, parted by spaces; or by `separator`, if any node's name has a space."""
        if isinstance(self.subject, Network):
            names = map(str, self.subject.names(cells))
            return separator.join(names) if self._has_spaces else " ".join(names)
        # One format for the whole path is far quicker than one for each of a million cells.
        places = self.subject.layout.places(cells)
        place_format = ",".join(["%d"] * places.shape[1])
        return " ".join([place_format] * len(cells)) % tuple(places.ravel().tolist())

    @cached_property
    def _has_spaces(self) -> bool:
        """Whether any node of the graph has a space in its name."""
        assert isinstance(self.subject, Network)
        return any(" " in str(node) for node in self.subject.nodes)
