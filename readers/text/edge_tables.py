"""Edges as the rows of a table: two columns of names, and perhaps one of weights."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from mazesmith.readers.text.edges import NUMBER, Edge

_Rows = dict[int, list[str]]  # the cells of each row, by the number of its line

_DELIMITERS = "\t;,|"  # the first that every line has is taken, or else the space
_MOST_COLUMNS = 12  # a wider table is likelier to be a grid
_MOST_SPACED_COLUMNS = 3  # with more words, a line is likelier to be prose

# The headings of a column of nodes, and those among them that name an edge's far end.
_NODE_HEADING = re.compile(
    r"(?i)(from|to|source|target|src|dst|dest\w*|origin|u|v|(start|end|node|station|city|stop)"
    r"[ _]?\w?)"
)
_TARGET_HEADINGS = ("to", "target", "dst", "dest", "destination")
# The headings, a blank one included, of a column whose numbers only count the rows.
_NUMBERING_HEADING = re.compile(r"(?i)|#|n[or]\.?|number|index|row|line|route|(\w+[ _])?id")


class EdgeTable(NamedTuple):
    """The edges in a table, and how they were read."""

    edges: list[Edge]
    names_its_nodes: bool  # its heading picks the two columns, so it is surely a graph
    notes: list[str]


def read_edge_table(lines: dict[int, str]) -> EdgeTable | None:
    """Read lines, given by their numbers, as a table of edges. Return None if they aren't one."""
    delimiter = _choose_delimiter(list(lines.values()))
    rows = _parse_rows(lines, delimiter)
    if not rows:
        return None
    notes = _drop_title_and_total(rows)

    top_row, *other_rows = rows.values()
    named_columns = _named_node_columns(top_row) if other_rows else None
    if named_columns or (other_rows and _is_heading(top_row, other_rows)):
        del rows[min(rows)]
        notes.append(f"Took {', '.join(filter(None, top_row))} as a heading.")
    body = list(rows.values())
    if delimiter == " " and not all(_is_number_or_blank("".join(row[2:])) for row in body):
        return None  # prose

    first, second = named_columns or (0, 1)
    spare_columns = [
        column
        for column in range(len(top_row))
        if column not in (first, second) and any(row[column] for row in body)
    ]
    if len(spare_columns) > 1 and not named_columns and _holds_only_symbols(body):
        return None  # a grid or a matrix
    weights = _find_weight_column(spare_columns, body, top_row if named_columns else None)
    if any(column != weights for column in spare_columns):
        notes.append(_describe_columns(first, second, weights))
    edges = [
        Edge(number, row[first], row[second], "" if weights is None else row[weights])
        for number, row in rows.items()
    ]
    return EdgeTable(edges, named_columns is not None, notes)


def _choose_delimiter(lines: list[str]) -> str:
    for delimiter in _DELIMITERS:
        if all(delimiter in line for line in lines):
            return delimiter
    return " "


def _parse_rows(lines: dict[int, str], delimiter: str) -> _Rows | None:
    """Split the lines into rows of one width, without ruled lines or an empty left margin."""
    stripped = (line.strip("| ") for line in lines.values())
    try:
        reader = csv.reader(stripped, delimiter=delimiter, skipinitialspace=True)
        table = [[cell.strip() for cell in row] for row in reader]
    except csv.Error:
        return None
    if len(table) != len(lines):  # a quote was left open
        return None
    width = max(map(len, table))
    widest = _MOST_SPACED_COLUMNS if delimiter == " " else _MOST_COLUMNS
    if min(map(len, table)) < 2 or width > widest or _is_grid_under_its_size(table):
        return None

    rows = {}
    for number, row in zip(lines, table, strict=True):
        is_ruled_line = set("".join(row)) <= set("-:")
        if not is_ruled_line:
            rows[number] = row + [""] * (width - len(row))
    margin = 0
    while width - margin > 2 and not any(row[margin] for row in rows.values()):
        margin += 1
    return {number: row[margin:] for number, row in rows.items()}


def _is_grid_under_its_size(table: list[list[str]]) -> bool:
    """Tell whether the first row gives the size of a narrow grid of 0 and 1 below it."""
    size = [str(len(table) - 1), str(len(table[-1]))]
    cells = {cell for row in table[1:] for cell in row}
    return sorted(table[0]) == sorted(size) and cells <= {"0", "1"}


def _drop_title_and_total(rows: _Rows) -> list[str]:
    """Remove, in place, the rows at the top and the bottom that have no second cell. Note each."""
    notes = []
    for outermost in (min, max):
        while len(rows) > 1:
            number = outermost(rows)
            if rows[number][1]:
                break
            del rows[number]
            notes.append(f"Skipped line {number}.")
    return notes


def _named_node_columns(heading: list[str]) -> tuple[int, int] | None:
    """Find the columns of the source and the target, if just two headings name nodes."""
    # A single u or v may be a node's own name.
    named = [
        column
        for column, word in enumerate(heading)
        if len(word) > 1 and _NODE_HEADING.fullmatch(word)
    ]
    if len(named) != 2:
        return None
    left, right = named
    if heading[left].lower() in _TARGET_HEADINGS:
        return right, left
    return left, right


def _is_heading(top_row: list[str], rows: Sequence[list[str]]) -> bool:
    """Tell whether the top row counts the nodes and edges, or has words that are no nodes."""
    nodes = {name for row in rows for name in row[:2]}
    counts = [str(len(nodes)), str(len(rows))]
    if top_row[:2] == counts and all(name.isdigit() for name in nodes):
        return True
    if nodes & set(top_row[:2]):
        return False
    has_usual_words = all(_NODE_HEADING.fullmatch(word) for word in top_row[:2])
    has_word_above_numbers = any(
        not _is_number_or_blank(word) and all(_is_number(row[column]) for row in rows)
        for column, word in enumerate(top_row)
    )
    # Among three or more edges, one that touches no other is unlikely.
    return has_usual_words or has_word_above_numbers or len(rows) > 2


def _find_weight_column(
    columns: list[int], rows: list[list[str]], heading: list[str] | None
) -> int | None:
    """Find the first of these columns that is at least half numbers, but no row count."""
    for column in columns:
        if heading and _NUMBERING_HEADING.fullmatch(heading[column]):
            continue
        numbers = sum(_is_number(row[column]) for row in rows)
        if 2 * numbers >= len(rows):
            return column
    return None


def _describe_columns(first: int, second: int, weights: int | None) -> str:
    """Write the note that says which columns were read."""
    if {first, second} == {0, 1}:
        note = "Read the first two columns as nodes"
    else:
        note = f"Read columns {first + 1} and {second + 1} as nodes"
    if weights is not None:
        note += f", and column {weights + 1} as weights"
    return f"{note}. The others are not used."


def _holds_only_symbols(rows: list[list[str]]) -> bool:
    """Tell whether every cell is blank, one letter, or a whole number."""
    return all(re.fullmatch(r"\w?|\d+", cell) for row in rows for cell in row)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell))


def _is_number_or_blank(cell: str) -> bool:
    return not cell or _is_number(cell)
