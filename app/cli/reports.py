"""The answers to one puzzle, as a JSON object and as lines to read."""

from collections.abc import Iterator
from typing import Any

from mazesmith.cli.answers import Answer
from mazesmith.core.errors import counted
from mazesmith.readers.puzzle import Puzzle


def as_json(puzzle: Puzzle, answers: list[Answer], compare: bool) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    for answer in answers:
        if answer.solver == answers[0].solver:
            entries.append(answer.as_json(in_full=answer.expected is None))
        if compare:
            row = answer.as_json(in_full=False) | {"cells_visited": len(answer.found.visited)}
            entries[-1].setdefault("solvers", []).append(row)
    return {"queries": entries} if puzzle.queries else entries[0]


def plain_lines(answers: list[Answer]) -> Iterator[str]:
    for answer in answers:
        yield answer.headline()
        yield from filter(None, [answer.trail()])


def comparison_lines(answers: list[Answer]) -> Iterator[str]:
    has_length = answers[0].found.length is not None
    for answer in answers:
        found = answer.found
        if answer.solver == answers[0].solver:
            yield answer.headline()
            yield f"{'solver':<18}{'moves':>9}{'visited':>10}" + f"{'length':>11}" * has_length
        moves = "circled" if answer.exists else "-" if found.moves is None else f"{found.moves:,}"
        length = "" if found.length is None else f"{found.length:>11.6g}"
        yield f"{answer.solver:<18}{moves:>9}{len(found.visited):>10,}{length}"


def scenario_lines(answers: list[Answer]) -> Iterator[str]:
    for number, answer in enumerate(answers, start=1):
        if not answer.is_right:
            yield f"Scenario {number} should have length {answer.expected}: {answer.headline()}"
    right = sum(answer.is_right for answer in answers)
    yield f"{right:,} of {counted(len(answers), 'scenario')} have the expected length."
