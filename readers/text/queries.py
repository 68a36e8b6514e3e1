"""The queries that follow a maze in a contest's input."""

from dataclasses import replace

from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.lines import Lines, numbers_in


def with_queries(puzzle: Puzzle, text: Lines) -> Puzzle:
    """An optional count, then `row column row column`, on one line or on two."""
    if text.is_label() and any(
        len(numbers_in(text.line(ahead))) == 4 and not text.is_row(text.line(ahead))
        for ahead in (1, 1 + (len(numbers_in(text.line(1))) == 1))
    ):
        text.at += 1
    promised = None
    if len(numbers_in(text.line())) == 1 and not text.is_header(1) and not text.is_side():
        (promised,), text.at = numbers_in(text.line()), text.at + 1
    queries: list[Query] = []
    while True:
        numbers, lines = numbers_in(text.line()), 1
        if len(numbers) == 2 and not text.is_header() and not text.is_header(1):
            numbers, lines = numbers + numbers_in(text.line(1)), 2
        if len(numbers) == 3 and queries:
            raise InputError(
                f"The query on line {text.filled[text.at] + 1} of {text.name} has three "
                "numbers. Give: row column row column."
            )
        if len(numbers) != 4:
            break
        queries.append(Query((numbers[0], numbers[1]), (numbers[2], numbers[3])))
        text.at += lines
    if promised not in (None, len(queries)):
        raise InputError(
            f"{text.name} promises {promised} queries after its grid, but has {len(queries)}. "
            "Each is a line of: row column row column."
        )
    return replace(puzzle, queries=tuple(queries))
