"""Graphs with a line for each edge: rows of a table, or `A - B`, each perhaps with a weight."""

import csv
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mazesmith.core.errors import InputError, counted
from mazesmith.core.options.kinds import parse_number
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.adjacency import network_of
from mazesmith.readers.text.symbols import FLOORS, MARKERS, WALLS

_DASHES = "\N{EN DASH}\N{EM DASH}\N{LEFT RIGHT ARROW}"
_ARROW = re.compile(r"\s*(?:(?<![<-])-+>|\N{RIGHTWARDS ARROW})\s*")
# A hyphen between two words may be part of a name, so the bare one comes last.
_JOINTS = (
    re.compile(rf"{_ARROW.pattern}|\s+(?:<-+>|-+|[{_DASHES}])\s+|<-+>|--|[{_DASHES}]"),
    re.compile(rf"{_ARROW.pattern}|-"),
)
_REMARK = re.compile(r"\s+(#|//) +[^\W\d]{2}.*")
_NUMBER = r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?"
_WEIGHED = re.compile(rf"(.*?\S)\s*(?:[:=,;(\[\t]\s*({_NUMBER})\s*[^\W\d]*[)\]]?|\s({_NUMBER}))")
_HEADINGS = re.compile(
    r"(?i)(from|to|source|target|src|dst|dest\w*|origin|u|v|(start|end|node|station|city|stop)"
    r"[ _]?\w?)"
)
_NUMBERING = re.compile(r"(?i)|#|n[or]\.?|number|index|row|line|route|(\w+[ _])?id")
_LONGEST_LINE = 200  # on average: this spares a large grid the reading
_GRID_SYMBOLS = set(WALLS + FLOORS + MARKERS + "|+")


class _Edge(NamedTuple):
    line: int
    first: str
    second: str
    weight: str = ""
    is_arrow: bool = False
    is_lone: bool = False  # a node by itself


def read_edge_list(text: str, directed: bool, name: str) -> Puzzle | None:
    """None unless every line but a title is an edge. An arrow always leads one way."""
    lines = {
        number: _REMARK.sub("", line).strip(" ")
        for number, line in enumerate(text.split("\n"), start=1)
        if line.strip(" \t,;") and not re.match(r"\s*(# \w|//)|sep=.$", line)
    }
    if sum(map(len, lines.values())) > _LONGEST_LINE * len(lines):
        return None
    for skipped in range(min(3, len(lines))):
        body, notes = (
            dict(list(lines.items())[skipped:]),
            [f"Skipped {counted(skipped, 'line')} of text."] * bool(skipped),
        )
        edges, is_headed = (joined, False) if (joined := _joined(body)) else _rows(body, notes)
        if len(edges) > skipped and _is_graph(edges, bool(joined), directed or is_headed):
            return _puzzle(edges, directed, name, notes)
    return None


def _joined(lines: dict[int, str]) -> list[_Edge]:
    """Lines such as `A - B`, `A -> B: 4` or `A - B - C`, and among them a few lone names."""
    joint = next((it for it in _JOINTS if all(map(it.search, lines.values()))), _JOINTS[0])
    lone = [_Edge(at, it, it, is_lone=True) for at, it in lines.items() if not joint.search(it)]
    if lone and (lone[0].line == min(lines) or 2 * len(lone) >= len(lines)):
        return []
    lines = {at: it for at, it in lines.items() if joint.search(it)}
    chains = {at: [it.strip() for it in joint.split(line)] for at, line in lines.items()}
    weighed = {at: _WEIGHED.fullmatch(it[-1]) for at, it in chains.items()}
    others = {name for it in chains.values() for name in it[:-1]}
    # A number after only a space may end a name, as in Terminal 2.
    are_names = not all(weighed.values()) or any(it[-1] in others for it in chains.values())
    edges = []
    for at, chain in chains.items():
        found, weight = weighed[at], ""
        if found and len(chain) == 2 and (found[2] or not are_names):
            chain[-1], weight = found[1], found[2] or found[3]
        arrows = (bool(_ARROW.fullmatch(it)) for it in joint.findall(lines[at]))
        edges += [
            _Edge(at, first, second, weight, next(arrows)) for first, second in pairwise(chain)
        ]
    is_list = len({it.first for it in edges if it.is_arrow and not it.weight}) == len(edges)
    if any(re.search(r"[,;:\t]", it.first + it.second) for it in edges + lone) or (
        is_list and _lists_words(edges)
    ):
        return []
    return edges + lone


def _lists_words(edges: list[_Edge]) -> bool:
    """Whether `A -> B C` names two neighbours, as an adjacency list does."""
    known = {it.first for it in edges}
    return not any(" " in it for it in known) and any(" " in it.second for it in edges)


def _rows(lines: dict[int, str], notes: list[str]) -> tuple[list[_Edge], bool]:
    """Two columns of names, and the first column of numbers. Also whether a heading names them."""
    delimiter = next((it for it in "\t;,|" if all(it in line for line in lines.values())), " ")
    stripped = (it.strip("| ") for it in lines.values())
    try:
        table = [
            [it.strip() for it in row]
            for row in csv.reader(stripped, delimiter=delimiter, skipinitialspace=True)
        ]
    except csv.Error:
        return [], False
    if len(table) != len(lines) or not 2 <= min(map(len, table)) <= max(map(len, table)) <= (
        3 if delimiter == " " else 12
    ):
        return [], False
    width = max(map(len, table))
    is_size = sorted(table[0]) == sorted(map(str, (len(table) - 1, len(table[-1]))))
    if is_size and {it for row in table[1:] for it in row} <= {"0", "1"}:
        return [], False  # a narrow grid under its size
    rows = {
        at: [*row, *[""] * (width - len(row))]
        for at, row in zip(lines, table, strict=True)
        if set("".join(row)) - set("-:")
    }
    while rows and not any(it[0] for it in rows.values()) and (width := width - 1) > 1:
        rows = {at: it[1:] for at, it in rows.items()}
    for end in (min, max):  # a title, and a total
        while len(rows) > 1 and not rows[end(rows)][1]:
            notes.append(f"Skipped line {end(rows)}.")
            del rows[end(rows)]
    heading = next(iter(rows.values()), [])
    named = [at for at, it in enumerate(heading) if len(it) > 1 and _HEADINGS.fullmatch(it)]
    first, second = named if (is_headed := len(named) == 2 and len(rows) > 1) else (0, 1)
    if is_headed and heading[first].lower() in ("to", "target", "dst", "dest", "destination"):
        first, second = second, first
    if is_headed or (len(rows) > 1 and _is_heading(*rows.values())):
        notes.append(f"Took {', '.join(filter(None, rows.pop(min(rows))))} as a heading.")
    if delimiter == " " and not all(
        re.fullmatch(f"{_NUMBER}|", "".join(it[2:])) for it in rows.values()
    ):
        return [], False
    filled = [
        it
        for it in range(width)
        if it not in (first, second) and any(row[it] for row in rows.values())
    ]
    numeric = [
        it
        for it in filled
        if not (is_headed and _NUMBERING.fullmatch(heading[it]))
        and 2 * sum(bool(re.fullmatch(_NUMBER, row[it])) for row in rows.values()) >= len(rows)
    ]
    if len(filled) > len(numeric[:1]):
        weighed = f", and column {numeric[0] + 1} as weights" if numeric else ""
        nodes = (
            f"columns {first + 1} and {second + 1}"
            if first + second > 1
            else "the first two columns"
        )
        notes.append(f"Read {nodes} as nodes{weighed}. The others are not used.")
    are_symbols = all(re.fullmatch(r"\w?|\d+", it) for row in rows.values() for it in row)
    if len(filled) > 1 and are_symbols and not is_headed:
        return [], False  # a grid or a matrix
    return [
        _Edge(at, row[first], row[second], row[numeric[0]] if numeric else "")
        for at, row in rows.items()
    ], is_headed


def _is_heading(first: list[str], *rows: list[str]) -> bool:
    """It has the usual words, or words above numbers, or the counts of the nodes and the edges."""
    names = {it for row in rows for it in row[:2]}
    if first[1] == str(len(rows)) and first[0] == str(len(names)) and all(map(str.isdigit, names)):
        return True
    is_above_numbers = any(
        it and not re.fullmatch(_NUMBER, it) and all(re.fullmatch(_NUMBER, row[at]) for row in rows)
        for at, it in enumerate(first)
    )
    is_usual = all(map(_HEADINGS.fullmatch, first[:2]))
    return not names & {*first[:2]} and (is_usual or is_above_numbers or len(rows) > 2)


def _is_graph(edges: list[_Edge], is_joined: bool, is_declared: bool) -> bool:
    """Rule out narrow grids, and prose."""
    names = Counter(name for it in edges for name in it[1:3])
    if not all(re.search(r"\w", it) and len(it) <= 80 for it in names):
        return False
    symbols = set("".join(names) + "".join(it.weight for it in edges))
    is_grid = len(symbols - _GRID_SYMBOLS) < 2 and symbols & set(WALLS) and symbols & set(FLOORS)
    distinct = {it[1:3] for it in edges if it.first != it.second or it.is_lone}
    repeats = len(distinct) < 0.7 * len(edges)
    are_places = len(edges) > 1 and all(re.fullmatch(r"[A-Z][a-z]+( \w+)?", it) for it in names)
    is_linked = max(names.values()) > 1 or (is_joined and len(edges) == 1) or are_places
    return is_declared or bool(is_linked and not is_grid and not repeats and len(symbols) > 1)


def _puzzle(edges: list[_Edge], directed: bool, name: str, notes: list[str]) -> Puzzle:
    has_weights = any(it.weight for it in edges)
    onward: dict[str, dict[str, float | None]] = {it: {} for edge in edges for it in edge[1:3]}
    for line, first, second, text, is_arrow, is_lone in edges:
        if is_lone:
            notes.append(f"Line {line} is no edge. It is read as a node.")
            continue
        weight = parse_number(text.replace(",", "."))
        if has_weights and (
            weight is None or weight < 0 or re.fullmatch(r"[1-9]\d{,2},\d{3}", text)
        ):
            raise InputError(
                f"Line {line} of {name} has {repr(text) if text else 'nothing'} as its weight. "
                "Give every edge a plain number, 0 or more, or give none."
            )
        for here, there in ((first, second), (second, first))[: 1 if directed or is_arrow else 2]:
            if (earlier := onward[here].setdefault(there, weight)) != weight:
                onward[here][there] = min(earlier or 0, weight or 0)
                notes.append(f"Line {line} gives an edge again. The lesser weight is kept.")
    spellings = Counter(it.casefold() for it in onward)
    if alike := [it for it in onward if spellings[it.casefold()] > 1 and len(it) > 1]:
        notes.append(f"Names that differ only in case are different nodes: {', '.join(alike)}.")
    return Puzzle(network_of(onward, name), notes=tuple(dict.fromkeys(notes)))
