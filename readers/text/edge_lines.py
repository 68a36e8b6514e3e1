"""Edges written with a dash or an arrow: `A - B`, `A -> B: 4` or `A - B - C`."""

import re
from itertools import pairwise

from mazesmith.readers.text.edges import NUMBER, Edge

_DASHES = "\N{EN DASH}\N{EM DASH}\N{LEFT RIGHT ARROW}"
_ARROW = re.compile(r"\s*(?:(?<![<-])-+>|\N{RIGHTWARDS ARROW})\s*")
# What may join two names. A bare hyphen may be part of a name, so it is the last resort.
_CLEAR_JOINT = re.compile(rf"{_ARROW.pattern}|\s+(?:<-+>|-+|[{_DASHES}])\s+|<-+>|--|[{_DASHES}]")
_BARE_JOINT = re.compile(rf"{_ARROW.pattern}|-")
# A name and a number. That is set off by a sign, as in `B: 4` or `B (4 km)`, or only by a space.
_NAME_AND_NUMBER = re.compile(
    rf"(?P<name>.*?\S)\s*"
    rf"(?:[:=,;(\[\t]\s*(?P<after_sign>{NUMBER})\s*[^\W\d]*[)\]]?|\s(?P<after_space>{NUMBER}))"
)


def edges_in_lines(lines: dict[int, str]) -> list[Edge]:
    """Read the numbered lines as edges and a few lone nodes. Return [] if they aren't."""
    joint = _choose_joint(list(lines.values()))
    joined = {number: line for number, line in lines.items() if joint.search(line)}
    lone = [
        Edge(number, line, line, is_lone=True)
        for number, line in lines.items()
        if number not in joined
    ]
    # A first line that is no edge is a title, for the caller to skip.
    if min(lines) not in joined or len(lone) >= len(joined):
        return []
    edges = _split_into_edges(joined, joint)
    has_separators = any(re.search(r"[,;:\t]", edge.first + edge.second) for edge in edges + lone)
    if has_separators or _is_adjacency_list(edges):
        return []
    return edges + lone


def _choose_joint(lines: list[str]) -> re.Pattern[str]:
    """Take bare hyphens as joints only if that alone makes every line an edge."""
    for joint in (_CLEAR_JOINT, _BARE_JOINT):
        if all(joint.search(line) for line in lines):
            return joint
    return _CLEAR_JOINT


def _split_into_edges(lines: dict[int, str], joint: re.Pattern[str]) -> list[Edge]:
    """Split each line into a chain of names. A chain of two may end in a weight."""
    chains = {
        number: [name.strip() for name in joint.split(line)] for number, line in lines.items()
    }
    spaced_numbers_are_weights = _end_in_weights(list(chains.values()))
    edges = []
    for number, chain in chains.items():
        weight = ""
        ending = _NAME_AND_NUMBER.fullmatch(chain[-1])
        if ending and len(chain) == 2 and (ending["after_sign"] or spaced_numbers_are_weights):
            chain[-1] = ending["name"]
            weight = ending["after_sign"] or ending["after_space"]
        signs = joint.findall(lines[number])
        for (first, second), sign in zip(pairwise(chain), signs, strict=True):
            edges.append(Edge(number, first, second, weight, is_arrow=bool(_ARROW.fullmatch(sign))))
    return edges


def _end_in_weights(chains: list[list[str]]) -> bool:
    """Tell whether every chain ends in a number that is no part of a name, as in "Terminal 2"."""
    sure_names = {name for chain in chains for name in chain[:-1]}
    return all(
        _NAME_AND_NUMBER.fullmatch(chain[-1]) and chain[-1] not in sure_names for chain in chains
    )


def _is_adjacency_list(edges: list[Edge]) -> bool:
    """Tell whether each node has one line, on which `A -> B C` names two neighbours."""
    if not all(edge.is_arrow and not edge.weight for edge in edges):
        return False
    sources = {edge.first for edge in edges}
    names_are_single_words = not any(" " in name for name in sources)
    lists_words = any(" " in edge.second for edge in edges)
    return len(sources) == len(edges) and names_are_single_words and lists_words
