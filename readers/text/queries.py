"""The queries that follow a maze in the input of a programming contest.

They are an optional label, an optional count, and then `row column row column` for each, on one
line or on two.
"""

from dataclasses import replace

from mazesmith.core.errors import InputError
from mazesmith.readers.puzzle import Puzzle, Query
from mazesmith.readers.text.lines import QUERY_NUMBERS, Lines, is_query, numbers_in


def with_queries(puzzle: Puzzle, text: Lines) -> Puzzle:
    """Read any queries at the cursor, move it past them, and add them to the puzzle."""
    if _is_label_of_queries(text):
        text.at += 1
    promised = _read_count(text)
    queries = _read_queries(text)
    if promised is not None and promised != len(queries):
        raise InputError(
            f"{text.name} promises {promised} queries after its grid, but has {len(queries)}. "
            "Each is a line of: row column row column."
        )
    return replace(puzzle, queries=tuple(queries))


def _is_label_of_queries(text: Lines) -> bool:
    """Tell whether the cursor is on words that come before a query, or before a count and one."""
    if not text.is_label():
        return False
    has_count = len(numbers_in(text.line(1))) == 1
    first_query = text.line(2 if has_count else 1)
    return is_query(first_query) and not text.is_row(first_query)


def _read_count(text: Lines) -> int | None:
    """Read a lone number, unless it belongs to the next grid."""
    numbers = numbers_in(text.line())
    if len(numbers) != 1 or text.is_header(1) or text.is_side():
        return None
    text.at += 1
    return numbers[0]


def _read_queries(text: Lines) -> list[Query]:
    queries: list[Query] = []
    while True:
        numbers = numbers_in(text.line())
        is_on_two_lines = len(numbers) == 2 and not text.is_header() and not text.is_header(1)
        if is_on_two_lines:
            numbers += numbers_in(text.line(1))
        if len(numbers) == QUERY_NUMBERS - 1 and queries:
            raise InputError(
                f"The query on line {text.index() + 1} of {text.name} has three "
                "numbers. Give: row column row column."
            )
        if len(numbers) != QUERY_NUMBERS:
            return queries
        row, column, goal_row, goal_column = numbers
        queries.append(Query((row, column), (goal_row, goal_column)))
        text.at += 2 if is_on_two_lines else 1
