"""The answers of `solve` as JSON. docs/solving.md lists the keys."""

from typing import Any

from mazesmith.core.steps import Step
from mazesmith.mazes.answers import Answer, Search
from mazesmith.mazes.pictures import PictureSolution

Json = dict[str, Any]


def answers_json(mazes: list[list[Answer]], compare: bool) -> Json:
    """Return one answer as it is, and several under "queries" and "mazes"."""
    entries = [_maze_json(answers, compare) for answers in mazes]
    return entries[0] if len(entries) == 1 else {"mazes": entries}


def _maze_json(answers: list[Answer], compare: bool) -> Json:
    entries = [_answer_json(answer, compare) for answer in answers]
    return {"queries": entries} if answers[0].query else entries[0]


def _answer_json(answer: Answer, compare: bool) -> Json:
    first = answer.searches[0]
    names = answer.subject.names
    entry = _summary(answer, first)
    if answer.expected_length is None:  # a scenario file has thousands of queries
        entry["path"] = names(first.found.path)
        entry["visited"] = names(first.found.visited)
        if first.found.pixels is not None:
            entry["pixels"] = first.found.pixels.tolist()
    if compare:
        entry["solvers"] = [_comparison_row(answer, search) for search in answer.searches]
    if answer.routes is not None:
        entry["paths"] = [names(route.path) for route in answer.routes]
        entry["paths_complete"] = not answer.has_more_routes
        if first.has_lengths:
            entry["path_lengths"] = [route.length for route in answer.routes]
    if first.steps is not None:
        entry["trace"] = [_step_json(answer, step) for step in first.steps]
    return entry


def _summary(answer: Answer, search: Search) -> Json:
    """Return the keys of one search, but for the long lists."""
    subject, found = answer.subject, search.found
    ends: list[Any] = [subject.start, *subject.goals]
    start, *goals = subject.names(ends)
    entry = {
        "solver": search.solver,
        "start": start,
        "goals": goals,
        "moves": found.moves,
        "unit": answer.unit,
    }
    if found.length is not None:
        entry["length"] = found.length
    if isinstance(found, PictureSolution):
        entry["pixel_length"] = found.pixel_length
    if answer.expected_length is not None:
        entry["expected"] = answer.expected_length
        entry["matches"] = answer.is_success
    if found.circled:
        entry["circled"] = True
    return entry


def _comparison_row(answer: Answer, search: Search) -> Json:
    row = _summary(answer, search)
    row["cells_visited"] = len(search.found.visited)
    if search.steps is not None:
        row["trace"] = [_step_json(answer, step) for step in search.steps]
    return row


def _step_json(answer: Answer, step: Step) -> Json:
    cell, *waiting = answer.subject.names([step.cell, *step.waiting])
    entry = {"cell": cell, "waiting": waiting}
    if step.costs is not None:
        entry["costs"] = step.costs
    return entry
