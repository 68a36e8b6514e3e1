"""Graphs with a line for each edge: telling one from a grid or from prose, and building it.

`edge_lines.py` reads lines such as `A - B`, and `edge_tables.py` the rows of a table.
"""

import re
from collections import Counter

from mazesmith.core.errors import InputError, counted
from mazesmith.core.options.kinds import parse_number
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.text.adjacency import network_of
from mazesmith.readers.text.edge_lines import edges_in_lines
from mazesmith.readers.text.edge_tables import read_edge_table
from mazesmith.readers.text.edges import Edge
from mazesmith.readers.text.symbols import FLOORS, MARKERS, WALLS

_LONGEST_MEAN_LINE = 200  # characters: more than an edge needs, and it spares large grids the work
_MOST_TITLE_LINES = 2  # with more skipped, a few lines of any text might pass for a graph
_LONGEST_NAME = 80  # characters; anything longer is prose
_LEAST_DISTINCT_SHARE = 0.7  # of the edges. The rows of a narrow grid repeat more than edges do.

_COMMENT_LINE = re.compile(r"\s*(# \w|//)|sep=.$")  # or the line by which Excel names a delimiter
_TRAILING_COMMENT = re.compile(r"\s+(#|//) +[^\W\d]{2}.*")
_PROPER_NAME = re.compile(r"[A-Z][a-z]+( \w+)?")
_AMBIGUOUS_COMMA = re.compile(r"[1-9]\d{,2},\d{3}")  # 1,250 may be a thousand times 1.250
_GRID_SYMBOLS = set(WALLS + FLOORS + MARKERS + "|+")


def read_edge_list(text: str, name: str, directed: bool) -> Puzzle | None:
    """Read a list of edges. Return None unless every line but a title is an edge.

    An arrow leads one way even if the graph is not `directed`.
    """
    numbered = [
        (number, _TRAILING_COMMENT.sub("", line).strip(" "))
        for number, line in enumerate(text.split("\n"), start=1)
        if line.strip(" \t,;") and not _COMMENT_LINE.match(line)
    ]
    if sum(len(line) for _, line in numbered) > _LONGEST_MEAN_LINE * len(numbered):
        return None
    for skipped in range(min(_MOST_TITLE_LINES + 1, len(numbered))):
        edges, notes = _find_edges(dict(numbered[skipped:]), directed)
        if len(edges) > skipped:
            if skipped:
                notes.insert(0, f"Skipped {counted(skipped, 'line')} of text.")
            return _build_puzzle(edges, directed, name, notes)
    return None


def _find_edges(lines: dict[int, str], directed: bool) -> tuple[list[Edge], list[str]]:
    """Read these lines as edges, with notes. There are none unless they look like a graph."""
    if edges := edges_in_lines(lines):
        if _is_graph(edges, has_joints=True, is_declared=directed):
            return edges, []
    elif table := read_edge_table(lines):
        is_declared = directed or table.names_its_nodes
        if _is_graph(table.edges, has_joints=False, is_declared=is_declared):
            return table.edges, table.notes
    return [], []


def _is_graph(edges: list[Edge], has_joints: bool, is_declared: bool) -> bool:
    """Rule out narrow grids, and prose. A heading or --directed declares that it is a graph."""
    mentions = Counter(node for edge in edges for node in edge.nodes)
    if not all(re.search(r"\w", node) and len(node) <= _LONGEST_NAME for node in mentions):
        return False
    if is_declared:
        return True
    if _looks_like_a_grid(edges):
        return False
    if max(mentions.values()) > 1:
        return True
    # No two edges meet, so it takes some other sign.
    if len(edges) == 1:
        return has_joints
    return all(_PROPER_NAME.fullmatch(node) for node in mentions)


def _looks_like_a_grid(edges: list[Edge]) -> bool:
    """Tell whether the "edges" repeat a lot, or are written in a grid's symbols."""
    distinct = {edge.nodes for edge in edges if edge.first != edge.second or edge.is_lone}
    if len(distinct) < _LEAST_DISTINCT_SHARE * len(edges):
        return True
    symbols = set("".join(edge.first + edge.second + edge.weight for edge in edges))
    has_walls_and_floor = bool(symbols & set(WALLS)) and bool(symbols & set(FLOORS))
    strange_symbols = symbols - _GRID_SYMBOLS
    return len(symbols) == 1 or (has_walls_and_floor and len(strange_symbols) <= 1)


def _build_puzzle(edges: list[Edge], directed: bool, name: str, notes: list[str]) -> Puzzle:
    has_weights = any(edge.weight for edge in edges)
    adjacency: dict[str, dict[str, float | None]] = {
        node: {} for edge in edges for node in edge.nodes
    }
    for edge in edges:
        if edge.is_lone:
            notes.append(f"Line {edge.line} is no edge. It is read as a node.")
            continue
        weight = _parse_weight(edge, name) if has_weights else None
        ways = [(edge.first, edge.second)]
        if not directed and not edge.is_arrow:
            ways.append((edge.second, edge.first))
        for source, target in ways:
            earlier = adjacency[source].setdefault(target, weight)
            if earlier != weight:
                adjacency[source][target] = min(earlier or 0, weight or 0)
                notes.append(f"Line {edge.line} gives an edge again. The lesser weight is kept.")
    if alike := _alike_but_for_case(list(adjacency)):
        notes.append(f"Names that differ only in case are different nodes: {', '.join(alike)}.")
    return Puzzle(network_of(adjacency, name), notes=tuple(dict.fromkeys(notes)))


def _parse_weight(edge: Edge, name: str) -> float:
    weight = parse_number(edge.weight.replace(",", "."))
    if weight is None or weight < 0 or _AMBIGUOUS_COMMA.fullmatch(edge.weight):
        shown = repr(edge.weight) if edge.weight else "nothing"
        raise InputError(
            f"Line {edge.line} of {name} has {shown} as its weight. "
            "Give every edge a plain number, 0 or more, or give none."
        )
    return weight


def _alike_but_for_case(nodes: list[str]) -> list[str]:
    """List the names that differ from another only in case. Single letters often do on purpose."""
    spellings = Counter(node.casefold() for node in nodes)
    return [node for node in nodes if spellings[node.casefold()] > 1 and len(node) > 1]
